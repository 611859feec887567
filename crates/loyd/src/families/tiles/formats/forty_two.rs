//! The tiles files of the school 42, whose generator writes a verdict and a size above the board. Their goal is `snail`.

/// Whether `line` is the comment with which such a file begins.
pub fn is_verdict(line: &str) -> bool {
    let Some(comment) = line.trim_ascii().strip_prefix('#') else { return false };
    let verdict = comment.trim_matches([' ', ',', ';', '.']);
    ["this puzzle is solvable", "this puzzle is unsolvable"].iter().any(|known| known.eq_ignore_ascii_case(verdict))
}

pub fn is_file(lines: &[&str]) -> bool {
    let mut lines =
        lines.iter().map(|line| line.trim_ascii()).filter(|line| !line.is_empty() && !line.starts_with("```"));
    let is_size = |line: &str| {
        line.split('#').next().is_some_and(|size| size.trim_matches([' ', '\t', ',', ';']).parse::<u16>().is_ok())
    };
    lines.next().is_some_and(is_verdict) && lines.find(|line| !line.starts_with('#')).is_some_and(is_size)
}
