//! The subcommands, one to a file.

mod analyze;
mod book;
mod explore;
mod generate;
mod hint;
mod list;
mod render;
mod serve;
mod show;
mod solve;
mod tables;
mod verify;

use crate::exit::{Exit, Failure};
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Verify(verify::Verify),
    Render(render::Render),
    Generate(generate::Generate),
    Hint(hint::Hint),
    Analyze(analyze::Analyze),
    Explore(explore::Explore),
    Serve(serve::Serve),
    Book(book::BookCommand),
    Show(show::Show),
    List(list::List),
    Tables(tables::TablesCommand),
}

impl Command {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        match self {
            Self::Solve(command) => command.run(output),
            Self::Verify(command) => command.run(output),
            Self::Render(command) => command.run(output),
            Self::Generate(command) => command.run(output),
            Self::Hint(command) => command.run(output),
            Self::Analyze(command) => command.run(output),
            Self::Explore(command) => command.run(output),
            Self::Serve(command) => command.run(output),
            Self::Book(command) => command.run(output),
            Self::Show(command) => command.run(output),
            Self::List(command) => command.run(output),
            Self::Tables(command) => command.run(output),
        }
    }
}
