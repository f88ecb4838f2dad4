//! Reading rows as a grid: try each cut, and accept only a square over one alphabet.

use itertools::Itertools;

use super::super::alphabet::Spacing;
use super::super::draft::Draft;
use super::super::entry::{Hints, Reading};
use super::super::error::{Cause, Locator, ReadError, offset};
use super::cut::{Cut, is_bar};
use super::row::{Row, counts_up};
use crate::format::Format;

/// The grid that these rows make, or `None` if they are no square. `likely` is their usual cut.
pub(super) fn read(
    rows: &[&Row],
    likely: Cut,
    is_complete: bool,
    hints: &Hints,
) -> Option<Reading> {
    let is_picture = is_complete && rows.iter().all(|row| row.has_bars && row.blank != Some('.'));
    let others = [Cut::Bars, Cut::Words, Cut::Characters, Cut::Columns].into_iter();
    let others = others
        .filter(|&cut| cut != likely && (is_picture || rows.iter().any(|row| row.cut == cut)));
    let reading = |cut| Some((cut, read_cells(rows, &square(rows, cut, hints)?, cut, hints)));
    let (first, others) = (reading(likely), others.filter_map(reading));
    let mut puzzles = others.filter_map(|(cut, reading)| Some((cut, reading.ok()?)));
    let (cut, entry) = match first {
        Some((cut, Ok(entry))) => (cut, entry),
        faulty => match puzzles.next() {
            Some(puzzle) => puzzle,
            None => return faulty.map(|(_, reading)| reading),
        },
    };
    Some(match puzzles.find(|(_, other)| other.puzzle.as_slice() != entry.puzzle.as_slice()) {
        Some((other, _)) => Err(Cause::TwoReadings(cut.name(), other.name()).on_line(entry.line)),
        None => Ok(entry),
    })
}

/// The cells by one cut, without empty margins and the rows' names, if that leaves a square.
fn square<'a>(rows: &[&'a Row], cut: Cut, hints: &Hints) -> Option<Vec<&'a str>> {
    let side = rows.len();
    let cells = |row: &&'a Row| {
        cut.apply(&row.text, side, hints.characters()).filter(|cells| cells.len() >= side)
    };
    let mut lines: Vec<_> = rows.iter().map(cells).collect::<Option<_>>()?;
    if lines.iter().all(|line| line.len() == side + 1)
        && counts_up(lines.iter().map(|line| line[0]))
    {
        lines.iter_mut().for_each(|line| _ = line.remove(0));
    }
    // Where blanks are empty fields too, only the expected side tells a margin from a blank column.
    let is_written = |row: &&Row| row.blank.is_some_and(|blank| blank != ' ');
    let is_full = |line: &Vec<&str>| line.iter().filter(|cell| !cell.is_empty()).count() >= side;
    let is_expected = hints.side == Some(side) || side == 9 && lines[0].len() <= 11;
    if is_expected || rows.iter().any(is_written) || lines.iter().all(is_full) {
        let margins =
            lines.iter().map(|line| line.iter().take_while(|cell| cell.is_empty()).count());
        let is_left = lines.iter().all(|line| line[side..].iter().all(|cell| cell.is_empty()));
        let margin = if is_left { 0 } else { margins.min()? };
        for line in &mut lines {
            while line.len() > side + margin && line.pop_if(|cell| cell.is_empty()).is_some() {}
            line.drain(..margin.min(line.len() - side));
        }
    }
    let has_margin = 2 * rows.iter().copied().filter(is_written).count() > side
        && lines.iter().all(|line| line[side - 1].is_empty());
    (!has_margin && lines.iter().all(|line| line.len() == side)).then(|| lines.concat())
}

/// What is wrong with rows that are no square, and are mostly `width` cells wide.
pub(super) fn fault(rows: &[&Row], width: usize, hints: &Hints) -> ReadError {
    let Some(row) = rows.iter().find(|row| row.width != width) else {
        return Cause::RowCount { found: rows.len(), side: width }.on_line(rows[0].line);
    };
    let (cells, end) = (row.cells(hints), &row.text[row.text.trim_end().len()..]);
    let place = Locator::new(&row.text, row.line).of(cells.get(width).unwrap_or(&end));
    Cause::RowLength { found: row.width, expected: width }.at(place)
}

fn read_cells(rows: &[&Row], cells: &[&str], cut: Cut, hints: &Hints) -> Reading {
    let is_boxed = rows[0].has_bars || rows[1..].iter().any(|row| row.border_above.is_some());
    let format = if is_boxed { Format::Boxed } else { Format::Rows };
    let (format, spacing) = match cut {
        Cut::Fields => (Format::Csv, Spacing::Numbers),
        Cut::Characters => (format, Spacing::Compact),
        _ => (format, Spacing::Spaced),
    };
    let row = |index: usize| rows[index / rows.len()];
    let locate = &|index| Locator::new(&row(index).text, row(index).line).of(cells[index]);
    Draft { cells, boxes: drawn_boxes(rows, cells, cut, hints), format, spacing, locate }
        .read(hints)
}

/// The rows and columns of the boxes that the borders draw, if they draw any.
fn drawn_boxes(rows: &[&Row], cells: &[&str], cut: Cut, hints: &Hints) -> Option<[usize; 2]> {
    let (side, text) = (rows.len(), &rows[0].text);
    let bar = |(a, b): (&&str, &&str)| {
        let between = text.get(offset(text, a) + a.len()..offset(text, b))?;
        let look = between.trim_matches(|c| !is_bar(c, hints.characters()));
        (!look.is_empty() || cut == Cut::Characters && !between.is_empty()).then_some(look)
    };
    let borders = rows[1..].iter().map(|row| row.border_above.or(row.gap_above.then_some(' ')));
    match (
        period(borders.collect()),
        period(cells[..side].iter().tuple_windows().map(bar).collect()),
    ) {
        (Some(rows), columns) => Some([rows, columns.unwrap_or(side / rows)]),
        (None, columns) => columns.map(|columns| [side / columns, columns]),
    }
}

/// The distance between box borders, given what lies between each two cells. Where every cell has a
/// border, theirs look different.
fn period<Look: PartialEq>(between: Vec<Option<Look>>) -> Option<usize> {
    let thick = between.iter().positions(|look| look.is_some() && *look != between[0]);
    let (period, side) = (thick.clone().next()? + 1, between.len() + 1);
    (side.is_multiple_of(period) && thick.eq((period - 1..side - 1).step_by(period)))
        .then_some(period)
}
