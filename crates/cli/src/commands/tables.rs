use indicatif::HumanBytes;
use loyd::{Error, ErrorCode, Size, TableFile, Tables};
use loyd_api::{Limits, counted};
use serde_json::json;

use crate::exit::{Exit, Failure};
use crate::output::{self, CAUTION, FAINT, Output, STRONG};
use crate::{limits, table_cache};

const AFTER_HELP: &str = "\
Tables build themselves when a search needs them, so none of this is required.
They are kept in LOYD_CACHE_DIR, or else in the platform's cache folder.

Examples:
  loyd tables build 4x4
  loyd tables list";

/// Manage the cache of pattern databases for sliding tiles
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct TablesCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build the strongest tables for one size of board
    #[command(after_help = "Example:\n  loyd tables build 4x4")]
    Build {
        /// ROWSxCOLUMNS, of at most 25 cells
        size: String,

        #[command(flatten)]
        limits: Limits,
    },
    /// List the tables in the cache
    #[command(after_help = "Example:\n  loyd tables list")]
    List,
    /// Delete the tables in the cache
    #[command(after_help = "Example:\n  loyd tables clear")]
    Clear,
}

impl TablesCommand {
    pub fn run(self, output: &mut Output) -> Result<Exit, Failure> {
        let tables = table_cache::tables();
        let Some(folder) = tables.folder().map(|folder| folder.display().to_string()) else {
            let error = Error::new(ErrorCode::Io, "there is no cache folder for this user");
            return Err(error.with_help("set LOYD_CACHE_DIR to a folder").into());
        };
        let cache = Cache { tables, folder };
        match self.action {
            Action::Build { size, limits } => cache.build(size.parse()?, &limits, output),
            Action::List => cache.list(output),
            Action::Clear => cache.clear(output),
        }
    }
}

struct Cache {
    tables: Tables,
    folder: String,
}

impl Cache {
    fn build(&self, size: Size, limits: &Limits, output: &mut Output) -> Result<Exit, Failure> {
        let limit = match self.tables.build(size, &limits::context(limits).budget) {
            Ok(()) => None,
            Err(error) => Some(error.limit().ok_or(error)?),
        };
        if output.is_json() {
            let (status, reason) =
                (if limit.is_some() { "limit" } else { "done" }, limit.map(|limit| limit.to_string()));
            output.json_line(
                &json!({"status": status, "size": size.to_string(), "folder": self.folder, "reason": reason}),
            )?;
        } else if let Some(limit) = limit {
            output::message(format_args!("{CAUTION}stopped:{CAUTION:#} {limit} before the {size} tables were built"));
        } else {
            writeln!(output, "The strongest {size} tables are ready in {}", self.folder)?;
        }
        Ok(if limit.is_some() { Exit::Limit } else { Exit::Done })
    }

    fn list(&self, output: &mut Output) -> Result<Exit, Failure> {
        let files = self.tables.list()?;
        let width = files.iter().map(|file| file.name.len()).max().unwrap_or_default();
        for TableFile { name, bytes, current, .. } in &files {
            if output.is_json() {
                output.json_line(&json!({"name": name, "folder": self.folder, "bytes": bytes, "current": current}))?;
            } else {
                let (name, size) = (name.escape_debug().to_string(), HumanBytes(*bytes).to_string());
                let remark = if *current { "" } else { "  unfinished, damaged or from another version" };
                writeln!(output, "{STRONG}{name:width$}{STRONG:#}  {size:>10}{FAINT}{remark}{FAINT:#}")?;
            }
        }
        if !output.is_json() {
            writeln!(output, "{} in {}", summary(&files), self.folder)?;
        }
        Ok(Exit::Done)
    }

    fn clear(&self, output: &mut Output) -> Result<Exit, Failure> {
        let files = self.tables.clear()?;
        if output.is_json() {
            let (deleted, bytes) = (files.len(), total_bytes(&files));
            output.json_line(&json!({"status": "done", "folder": self.folder, "deleted": deleted, "bytes": bytes}))?;
        } else {
            writeln!(output, "{} deleted from {}", summary(&files), self.folder)?;
        }
        Ok(Exit::Done)
    }
}

fn total_bytes(files: &[TableFile]) -> u64 {
    files.iter().map(|file| file.bytes).sum()
}

fn summary(files: &[TableFile]) -> String {
    match files.len() {
        0 => "No tables".into(),
        count => format!("{} ({})", counted(count as u64, "table"), HumanBytes(total_bytes(files))),
    }
}
