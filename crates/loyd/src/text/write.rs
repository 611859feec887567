//! Writing a puzzle in the forms that are read.

use super::outline::key_line;
use super::{Content, Format};
use crate::error::{Error, ErrorCode};
use crate::families::{Model, with_family};
use crate::keyword::keyword_enum;
use crate::puzzle::Puzzle;

keyword_enum! {
    /// A way to write a puzzle.
    #[non_exhaustive]
    pub enum Form as "form" {
        /// Keys, the board and the goal, on lines of their own.
        Canonical,
        /// One line for a batch: rows joined by `/`, or a JSON object if the rules need keys.
        Line,
        /// Nested arrays or a block list, or an object with the canonical text if the rules need keys.
        Json,
        /// The nine hex digits of a Klotski board.
        Code,
        /// The 36 letters of a Rush Hour board.
        RushHour,
    }
}

impl Puzzle {
    /// The puzzle in `form`, which reads back with the same board and rules. The name, and labels that the form
    /// cannot hold, are lost. It fails if the form cannot hold the rest.
    ///
    /// ```
    /// let puzzle = loyd::catalogue::get("huarong-dao").unwrap();
    /// assert_eq!(puzzle.write_as(loyd::Form::Code)?, "1A9BF0C00");
    /// # Ok::<(), loyd::Error>(())
    /// ```
    pub fn write_as(&self, form: Form) -> Result<String, Error> {
        let canonical = self.to_string();
        if form == Form::Canonical {
            return Ok(canonical);
        }
        let short = with_family!(&self.model, family => family.write_form(form)).or_else(|| match form {
            Form::Line => Some(board_rows(&canonical, " ", str::to_owned).join("/")),
            Form::Json if self.kind().content() != Content::Labels => {
                let as_json =
                    |cell: &str| if cell.parse::<i64>().is_ok() { cell.into() } else { format!("\"{cell}\"") };
                Some(format!("[[{}]]", board_rows(&canonical, ",", as_json).join("],[")))
            }
            _ => None,
        });
        let holds =
            match (short.filter(|text| text.parse().is_ok_and(|read: Self| read.essence() == self.essence())), form) {
                (Some(text), _) => return Ok(text),
                (None, Form::Line | Form::Json) => return Ok(serde_json::json!({"puzzle": canonical}).to_string()),
                (None, Form::Code) => "a 5x4 Klotski with the usual pieces, goal and metric",
                (None, _) => "a 6x6 board on rails, in the slides metric, where one car must reach the right edge",
            };
        let error = Error::new(ErrorCode::Unsupported, format!("the {form} form holds only {holds}"));
        Err(error.with_help("use `as: line` or `as: json`, which hold any puzzle"))
    }

    /// The canonical text with no name and with pieces labelled in reading order.
    fn essence(&self) -> String {
        let relabelled = with_family!(&self.model, family => family.relabelled().map(Model::from));
        Self::unnamed(relabelled.unwrap_or_else(|| self.model.clone())).to_string()
    }
}

/// The rows of the board in `canonical`, with each cell `written` and `separator` in place of spaces.
fn board_rows(canonical: &str, separator: &str, written: fn(&str) -> String) -> Vec<String> {
    let rows = canonical
        .lines()
        .skip_while(|line| line.is_empty() || key_line(line).is_some())
        .take_while(|line| !line.is_empty());
    rows.map(|row| row.split_whitespace().map(written).collect::<Vec<_>>().join(separator)).collect()
}
