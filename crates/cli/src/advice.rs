//! What to try when a limit has ended a search.

use loyd::{Algorithm, Budget, Limit, Outcome, Puzzle};
use loyd_api::PuzzleInput;

use crate::output::{STRONG, message};

/// Gives the commands that could still answer, for `puzzle`, which `input` named.
pub fn after_limit(puzzle: &Puzzle, outcome: &Outcome, wanted_proof: bool, input: &PuzzleInput) {
    if matches!(outcome.limit, None | Some(Limit::Cancelled)) {
        return;
    }
    let flags = input.rules.iter().map(|(key, value)| format!(" --{key}={}", shell_word(&value)));
    let (kind, named) = (outcome.kind, shell_word(&input.puzzle) + &flags.collect::<String>());
    let help = |purpose, command| message(format_args!("{STRONG}help:{STRONG:#} {purpose}:\n  loyd {command}"));
    if wanted_proof && kind.algorithms().contains(&Algorithm::Beam) {
        help("for a solution that is not proved shortest", format!("solve {named}"));
    }
    // Keys that need tables are taken on trust, because building them could pass the limit that was just met.
    let needs_tables = || puzzle.reserve_space(&Budget::new().with_memory_limit(0)).is_err();
    if outcome.limit == Some(Limit::Memory) && !kind.has_routes() && (needs_tables() || puzzle.keyed().is_ok()) {
        help("to search on disk", format!("explore {named} --until-goal --work-dir loyd-work"));
    }
}

/// `text` as one word of a shell command, with no control character left to reach the terminal.
pub fn shell_word(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "-_./:,".contains(letter)) {
        return text.to_owned();
    }
    if !text.contains(char::is_control) {
        return format!("'{}'", text.replace('\'', r"'\''"));
    }
    let escaped = text.chars().map(|letter| match letter {
        '\n' | '\t' | '\r' | '\'' | '\\' => letter.escape_default().to_string(),
        _ if letter.is_control() => format!(r"\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("$'{}'", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::shell_word;

    #[test]
    fn words_are_quoted_only_as_needed() {
        let quoted = ["boards/a.txt", "1 2/3 0", "it's", "AB\n.\u{1b}"].map(shell_word);
        assert_eq!(quoted, ["boards/a.txt", "'1 2/3 0'", r"'it'\''s'", r"$'AB\n.\u001b'"]);
    }
}
