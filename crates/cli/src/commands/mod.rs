//! The subcommands, one to a file.

mod analyze;
mod book;
mod completions;
mod explore;
mod generate;
mod hint;
mod list;
mod man;
mod render;
mod review;
mod serve;
mod show;
mod solve;
mod tables;
mod verify;

use crate::exit::{Exit, Failure};
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::SolveCommand),
    Verify(verify::VerifyCommand),
    Hint(hint::HintCommand),
    Review(review::ReviewCommand),
    Analyze(analyze::AnalyzeCommand),
    Generate(generate::GenerateCommand),
    Render(render::Render),
    Book(book::BookCommand),
    Serve(serve::Serve),
    Explore(explore::Explore),
    List(list::List),
    Show(show::Show),
    Tables(tables::TablesCommand),
    Completions(completions::Completions),
    Man(man::ManPage),
}

impl Command {
    /// `interface` describes the whole command line, for the commands that print it.
    pub fn run(self, interface: fn() -> clap::Command, output: &mut Output) -> Result<Exit, Failure> {
        match self {
            Self::Solve(command) => command.run(output),
            Self::Verify(command) => command.run(output),
            Self::Render(command) => command.run(output),
            Self::Generate(command) => command.run(output),
            Self::Hint(command) => command.run(output),
            Self::Review(command) => command.run(output),
            Self::Analyze(command) => command.run(output),
            Self::Explore(command) => command.run(output),
            Self::Serve(command) => command.run(output),
            Self::Book(command) => command.run(output),
            Self::Show(command) => command.run(output),
            Self::List(command) => command.run(output),
            Self::Tables(command) => command.run(output),
            Self::Completions(command) => command.run(interface(), output),
            Self::Man(command) => command.run(interface(), output),
        }
    }
}
