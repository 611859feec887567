use clap_mangen::Man;

use crate::exit::{Exit, Failure};
use crate::output::Output;

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loyd man | man -l -
  loyd man > ~/.local/share/man/man1/loyd.1")]
pub struct ManPage {}

impl ManPage {
    /// One page for all commands, so that there is one file to install.
    pub fn run(self, interface: clap::Command, output: &mut Output) -> Result<Exit, Failure> {
        let mut interface = interface.disable_help_subcommand(true);
        interface.build();
        let (whole, mut page) = (Man::new(interface.clone()), Vec::new());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_synopsis_section(&mut page)?;
        writeln!(output, "{}.SH DESCRIPTION", String::from_utf8_lossy(&page))?;
        write_examples(output, &interface)?;
        interface.get_subcommands().try_for_each(|command| write_command(output, command))?;
        Ok(Exit::Done)
    }
}

fn write_command(output: &mut Output, command: &clap::Command) -> Result<(), Failure> {
    let (man, mut sections) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut sections)?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    writeln!(output, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    for line in String::from_utf8_lossy(&sections).lines() {
        match line.strip_prefix(".SH ") {
            Some("SYNOPSIS" | "DESCRIPTION" | "OPTIONS") => writeln!(output, ".PP")?,
            Some(heading) => writeln!(output, ".SS {heading}")?,
            None => writeln!(output, "{line}")?,
        }
    }
    write_examples(output, command)?;
    command.get_subcommands().try_for_each(|inner| write_command(output, inner))
}

fn write_examples(output: &mut Output, command: &clap::Command) -> Result<(), Failure> {
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    let escaped = examples.to_string().replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq");
    writeln!(output, ".PP\n.nf\n{escaped}\n.fi")
}
