use loyd::catalogue::ENTRIES;
use serde_json::json;

use crate::exit::{Exit, Failure};
use crate::output::{FAINT, Output, STRONG};

/// List the puzzles in the catalogue
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loyd list")]
pub struct List {}

impl List {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let width = ENTRIES.iter().map(|entry| entry.name.len()).max().unwrap_or_default();
        for entry in ENTRIES {
            let puzzle = entry.puzzle();
            let (name, kind, size, about) = (entry.name, puzzle.kind(), puzzle.size().to_string(), entry.about);
            if output.is_json() {
                let text = puzzle.to_string();
                output.json_line(&json!({"name": name, "kind": kind, "size": size, "about": about, "puzzle": text}))?;
            } else {
                writeln!(output, "{STRONG}{name:width$}{STRONG:#}  {FAINT}{kind:6} {size:5}{FAINT:#}  {about}")?;
            }
        }
        Ok(Exit::Done)
    }
}
