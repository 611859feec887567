//! Empty cells that show only as a gap in lined-up columns.
//!
//! ```text
//!  1  2  3        x x x
//!  4     5      x 4 7 7 x
//! 10 11 12        x x x
//! ```

use super::axes::counts;
use super::lines::Alphabet;
use super::rows::{MAX_SIDE, Rows};
use crate::text::numbers::TileSet;
use crate::text::parse_error::{ParseResult, offset_in};

/// Puts an empty cell in each gap of rows that were cut at spaces. Rows that do not line up are left ragged.
pub(crate) fn restore_gaps(mut rows: Rows<'_>) -> ParseResult<'_, Rows<'_>> {
    rows.spans.retain(|(_, span)| !span.is_empty());
    let lengths = || rows.spans.iter().map(|(_, span)| span.len());
    let widest = lengths().max().unwrap_or_default();
    let missing: usize = lengths().map(|length| widest - length).sum();
    let has_exits = rows.alphabet == Alphabet::Numbers && rows.has_exits();
    let may_have_gaps = match rows.alphabet {
        Alphabet::Numbers => missing == 1 || has_exits,
        Alphabet::Labels => !rows.cells.iter().any(|cell| [".", "_", "@", "0"].contains(cell)),
        Alphabet::Words(_) => false,
    };
    if !may_have_gaps || widest > MAX_SIDE || rows.spans.len() < 2 {
        return Ok(rows);
    }
    for edge in [Edge::Right, Edge::Left] {
        if let Some(aligned) = aligned(&rows, edge, widest, has_exits)? {
            // A tiles row that has lost a number also has a gap; then there is one blank too many.
            let is_sound = rows.alphabet == Alphabet::Labels || has_exits || TileSet::of(&aligned.cells).is_complete();
            return Ok(if is_sound || is_data_frame(&aligned) { aligned } else { rows });
        }
    }
    Ok(rows)
}

/// A printed data frame has a gap above its row numbers.
fn is_data_frame(rows: &Rows<'_>) -> bool {
    let ["", names @ ..] = rows.row(0) else { return false };
    let are_headings = counts(names.iter()) || names.iter().all(|name| name.starts_with(char::is_alphabetic));
    rows.spans.len() > 2 && are_headings && counts(rows.cells.iter().step_by(names.len() + 1).skip(1))
}

/// The side of its cells on which a column lines up.
#[derive(Clone, Copy)]
enum Edge {
    Left,
    Right,
}

/// The character column of `edge` for each of `cells`, which are slices of `line`.
fn stops<'a>(line: &'a str, cells: &'a [&'a str], edge: Edge) -> impl Iterator<Item = usize> {
    let (mut byte, mut column) = (0, 0);
    cells.iter().map(move |cell| {
        let start = offset_in(line, cell).unwrap_or(byte);
        let end = if matches!(edge, Edge::Right) { start + cell.len() } else { start };
        column += line[byte..end].chars().count();
        byte = end;
        column
    })
}

fn aligned<'a>(rows: &Rows<'a>, edge: Edge, widest: usize, is_open: bool) -> ParseResult<'a, Option<Rows<'a>>> {
    let stops_of = |row: usize| stops(rows.spans[row].0, rows.row(row), edge);
    let mut columns = std::collections::BTreeSet::new();
    (0..rows.spans.len()).for_each(|row| columns.extend(stops_of(row).take(MAX_SIDE)));
    let mut columns: Vec<_> = columns.into_iter().collect();
    if is_open || rows.alphabet == Alphabet::Labels {
        // No row need be full, so the columns are those of an even pitch.
        let Some(pitch) = columns.windows(2).map(|pair| pair[1] - pair[0]).min() else { return Ok(None) };
        let (first, last) = (columns[0], columns[columns.len() - 1]);
        if pitch < 2 || (last - first) / pitch > MAX_SIDE || columns.iter().any(|stop| (stop - first) % pitch != 0) {
            return Ok(None);
        }
        columns = (first..=last).step_by(pitch).collect();
    } else if columns.len() != widest {
        return Ok(None);
    }
    let mut aligned = Rows::new(rows.alphabet);
    for (row, &(line, _)) in rows.spans.iter().enumerate() {
        let mut cells = rows.row(row).iter().zip(stops_of(row)).peekable();
        let length = line.chars().count();
        for &stop in &columns {
            match cells.next_if(|&(_, own)| own == stop) {
                Some((cell, _)) => aligned.push(cell)?,
                // With no spaces to show for it, the gap could have been anywhere in the row.
                None if stop + usize::from(matches!(edge, Edge::Left)) > length => {}
                None => aligned.push(&line[..0])?,
            }
        }
        aligned.end_row(line)?;
    }
    Ok(Some(aligned))
}
