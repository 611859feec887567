use std::io;
use std::path::{Path, PathBuf};

use loyd::analysis::{Analysis, ExportError, GraphFormat, StateMap};
use loyd::{Budget, Error, ErrorCode, Limit};
use loyd_api::Analyze;

use crate::batch::{self, Answer};
use crate::exit::{Exit, Failure};
use crate::output::{Output, warn};
use crate::{analysis_report, input, limits, save};

/// Explore every reachable state, and report figures, difficulty and flaws
#[derive(clap::Args)]
#[command(
    visible_alias = "analyse",
    mut_arg("puzzle", batch::puzzle_unless_batch),
    after_help = "\
Counting a maze's routes stops after a fixed amount of work. Give --time-limit to count for that long instead.

Examples:
  loyd analyze huarong-dao
  loyd analyze klondike-1898 --repair
  loyd analyze schoenbrunn --graph states.dot
  loyd analyze --batch levels.jsonl --json"
)]
pub struct AnalyzeCommand {
    /// Analyze one puzzle from each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["puzzle", "graph"])]
    batch: Option<String>,

    /// Write the state graph to a .dot, .graphml or .json file
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,

    #[command(flatten)]
    request: Analyze,
}

impl AnalyzeCommand {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        if let Some(path) = &self.batch {
            let settings = (&self.request.input.rules, &self.request.limits);
            return batch::run(path, settings, output, |puzzle, _, context| {
                self.request.answer(puzzle, false, context).map(Analysis::without_map)
            });
        }
        let puzzle = input::load(&self.request.input)?;
        let destination = self.graph.as_deref().map(|path| Ok::<_, Error>((path, format_for(path)?))).transpose()?;
        let context = limits::context(&self.request.limits);
        let analysis = self.request.answer(&puzzle, destination.is_some(), &context)?;
        let mut exit = output.earn(analysis.exit());
        if output.is_json() {
            output.json_line(&analysis)?;
        } else {
            analysis_report::write(output, &puzzle, &analysis)?;
        }
        let Some((path, format)) = destination else { return Ok(exit) };
        // A reader that has left standard output must not cost the file.
        let flushed = output.flush();
        let cut_short =
            analysis.map().map_or(Ok(analysis.limit), |map| write_graph(map, path, format, &context.budget))?;
        if let Some(limit) = cut_short {
            warn(format_args!("{} was not written: {limit}", path.display()));
            exit = output.earn(Exit::Limit);
        }
        flushed.map(|()| exit)
    }
}

impl Answer for Analysis {
    fn exit(&self) -> Exit {
        if self.complete { Exit::Done } else { Exit::Limit }
    }

    fn write(&self, output: &mut Output, heading: &str) -> Result<(), Failure> {
        writeln!(output, "{heading}: {}", analysis_report::summary(self))
    }
}

fn format_for(path: &Path) -> Result<GraphFormat, Error> {
    let format = match path.extension().unwrap_or_default().to_string_lossy() {
        extension if extension.eq_ignore_ascii_case("gv") => Ok(GraphFormat::Dot),
        extension => extension.parse(),
    };
    let format = format.map_err(|_| {
        Error::new(ErrorCode::BadValue, format!("cannot tell the graph's format from the name {}", path.display()))
            .with_help("end the name with .dot, .graphml or .json")
    })?;
    save::check_destination(path).map(|()| format)
}

/// Writes the file whole, or gives the limit that kept it from being written.
fn write_graph(map: &StateMap, path: &Path, format: GraphFormat, budget: &Budget) -> Result<Option<Limit>, Error> {
    let mut cut_short = None;
    let saved = save::save(path, |file| {
        map.write(format, file, budget).map_err(|error| {
            if let ExportError::Limit(limit) = error {
                cut_short = Some(limit);
            }
            io::Error::other(error)
        })
    });
    if cut_short.is_some() { Ok(cut_short) } else { saved.map(|()| None) }
}
