//! Parsing the command line, where clap alone would misread it or give no help.

use std::ffi::OsString;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use loyd::Key;

use crate::advice::shell_word;

pub fn parse<T: Parser>(arguments: Vec<OsString>) -> T {
    let arguments = with_bare_flags_completed(arguments);
    let parsed = T::try_parse_from(&arguments)
        .or_else(|error| T::try_parse_from(arguments.iter().map(with_hyphen_hidden)).map_err(|_| error));
    parsed.unwrap_or_else(|error| with_quoting_tip(error, &arguments).exit())
}

/// A board that begins with `-1` or an empty cell would pass for a flag. The reader drops a byte-order mark before it.
fn with_hyphen_hidden(argument: &OsString) -> OsString {
    let is_board = |text: &&str| {
        let is_flag = text.trim_start_matches('-').starts_with(char::is_lowercase);
        text.starts_with('-') && text.contains(['/', ' ', '\n']) && !is_flag
    };
    argument.to_str().filter(is_board).map_or_else(|| argument.clone(), |board| format!("\u{feff}{board}").into())
}

/// The value of `--walls` and of some keys is optional, so the next argument is theirs only if it could be one.
fn with_bare_flags_completed(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let flags = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    for index in 0..flags {
        let next = arguments.get(index + 1).map(|next| next.to_string_lossy().to_ascii_lowercase()).unwrap_or_default();
        let name = arguments[index].to_str().and_then(|flag| flag.strip_prefix("--"));
        let bare_value = match Key::all().find(|key| Some(key.name) == name) {
            Some(key) => key.bare_value.filter(|_| key.words.split(' ').all(|word| word != next)),
            None => (name == Some("walls") && next.parse::<i64>().is_err()).then_some("1"),
        };
        bare_value.into_iter().for_each(|value| arguments[index].push(format!("={value}")));
    }
    arguments
}

/// A board or moves typed without quotes arrive as many arguments.
fn with_quoting_tip(mut error: clap::Error, arguments: &[OsString]) -> clap::Error {
    let is_flag = |word: &str| {
        word.strip_prefix('-').is_some_and(|rest| rest.starts_with(|next: char| next == '-' || next.is_alphabetic()))
    };
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    let (Some(ContextValue::String(stray)), Some(command)) = (error.get(ContextKind::InvalidArg), words.get(1)) else {
        return error;
    };
    let takes_puzzle =
        ["solve", "verify", "hint", "review", "analyze", "analyse", "render", "show", "explore"].contains(&&**command);
    if error.kind() != ErrorKind::UnknownArgument || is_flag(stray) || !takes_puzzle {
        return error;
    }
    let typed: Vec<&str> = words[2..].iter().map(|word| &**word).take_while(|word| !is_flag(word)).collect();
    let example = match &**command {
        "verify" | "review" => "'1 2 3/4 0 6/7 5 8' 'D R'".into(),
        _ if typed.len() > 1 => shell_word(&typed.join(" ")),
        _ => "'1 2 3/4 0 6/7 5 8'".into(),
    };
    let tip = format!("put quotes round a board or moves with spaces, and / between rows: loyd {command} {example}");
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}
