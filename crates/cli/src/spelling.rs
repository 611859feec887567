//! Spelling keys and options as flags.

use std::sync::LazyLock;

use clap::CommandFactory;
use loyd_api::Spelling;

use crate::advice::shell_word;

/// Writes `` `kind: jump` `` as `--kind jump`, and `` `time_limit` `` as `--time-limit`.
pub struct Flags;

impl Spelling for Flags {
    fn spell(&self, name: &str, value: Option<&str>) -> Option<String> {
        static INTERFACE: LazyLock<clap::Command> = LazyLock::new(crate::Cli::command);
        let long = name.replace('_', "-");
        let mut flags = INTERFACE.get_subcommands().flat_map(clap::Command::get_arguments);
        let value = value.map(|value| format!(" {}", shell_word(value))).unwrap_or_default();
        flags.any(|flag| flag.get_long() == Some(&long)).then(|| format!("--{long}{value}"))
    }
}
