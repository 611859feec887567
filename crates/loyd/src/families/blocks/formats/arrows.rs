//! Klotski boards drawn with arrows: `<>` is a wide piece, `^` over `v` a tall one, `1` the 2x2, each `2` a small one.

use super::letter;
use crate::error::ErrorCode;
use crate::families::blocks::EMPTY_MARKS;
use crate::text::layout::Table;
use crate::text::parse_error::ParseResult;

/// Gives each piece a letter, if `table` is drawn with arrows.
pub fn convert<'a>(table: &mut Table<'a>) -> ParseResult<'a, ()> {
    let is_mark = |cell: &&str| {
        matches!(*cell, "<" | ">" | "^" | "v" | "V" | "1" | "2" | "" | "." | "#" | "-") || EMPTY_MARKS.contains(cell)
    };
    if !table.cells.iter().all(is_mark) || !table.cells.iter().any(|&cell| matches!(cell, "<" | ">" | "^")) {
        return Ok(());
    }
    let mut labelled = table.cells.clone();
    let mut labels = (1..).map_while(letter);
    for (index, cell) in table.size.cells().enumerate() {
        let (towards, partners) = match labelled[index] {
            "<" => ((0, 1), &[">"][..]),
            "^" => ((1, 0), &["v", "V"][..]),
            "2" => ((0, 0), &["2"][..]),
            ">" | "v" | "V" if labelled[index].as_ptr() == table.cells[index].as_ptr() => ((0, 0), &[][..]),
            "1" => {
                labelled[index] = "A";
                continue;
            }
            _ => continue,
        };
        let beside = table.size.offset(cell, towards).map(|beside| table.size.index(beside));
        let Some(other) = beside.filter(|&other| partners.contains(&table.cells[other])) else {
            let fault = table.error_at(index, ErrorCode::BadCell, format!("the arrow at {cell} has no other half"));
            return Err(fault.help("a wide piece is <>, and a tall one is ^ over v"));
        };
        let Some(label) = labels.next() else {
            return Err(table.error_at(
                index,
                ErrorCode::TooLarge,
                "a board of arrows has more pieces than the limit of 26",
            ));
        };
        (labelled[index], labelled[other]) = (label, label);
    }
    table.cells = labelled;
    Ok(())
}
