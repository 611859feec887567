use clap_complete::Shell;

use crate::exit::{Exit, Failure};
use crate::output::Output;

/// Print a script that completes loyd's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd completions bash > ~/.local/share/bash-completion/completions/loyd
  loyd completions fish > ~/.config/fish/completions/loyd.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut interface: clap::Command, output: &mut Output) -> Result<Exit, Failure> {
        // The generator panics if it cannot write, so it is given memory to write to.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface, "loyd", &mut script);
        write!(output, "{}", String::from_utf8_lossy(&script))?;
        Ok(Exit::Done)
    }
}
