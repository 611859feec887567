//! Spelling the keys and options that the libraries name in backticks as flags.

use loyd::Error;

use crate::advice::shell_word;

/// `text` with `` `kind: jump` `` as `--kind jump`, and `` `time_limit` `` as `--time-limit`.
pub fn as_flags(text: &str) -> String {
    let spell = |(index, part): (usize, &str)| {
        let (name, value) = part.split_once(": ").map_or((part, None), |(name, value)| (name, Some(value)));
        match index % 2 {
            0 => part.into(),
            _ if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') => {
                format!("`{part}`")
            }
            _ => format!(
                "--{}{}",
                name.replace('_', "-"),
                value.map_or(String::new(), |value| format!(" {}", shell_word(value)))
            ),
        }
    };
    if text.matches('`').count() % 2 == 1 { text.into() } else { text.split('`').enumerate().map(spell).collect() }
}

pub fn with_flags(error: &Error) -> Error {
    error.help().into_iter().fold(error.clone(), |error, help| error.with_help(as_flags(help)))
}
