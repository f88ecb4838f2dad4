//! Reading rows as a grid: try each cut, and accept only a square over one alphabet.

use itertools::Itertools;

use super::cut::{Cut, is_bar, nine_digits};
use super::row::{Row, counts_up};
use super::{Cause, Draft, Entry, Hints, Locator, ReadError, Reading, Spacing, offset};
use crate::format::Format;

/// The row whose width is the median, among those that cannot be borders.
pub(super) fn typical(rows: &[Row]) -> &Row {
    if rows.iter().all(|row| !row.is_doubtful && row.width == rows[0].width) {
        return &rows[0];
    }
    let mut sure = rows.iter().min_set_by_key(|row| row.is_doubtful);
    sure.sort_unstable_by_key(|row| row.width);
    sure[sure.len() / 2]
}

/// Whether a line of dashes or the like is surely no row of this grid.
pub(super) fn is_border(row: &Row, rows: &[Row]) -> bool {
    let Some(own) = row.blank.filter(|_| row.is_doubtful) else { return false };
    let mut others = rows.iter().filter(|row| !row.is_doubtful).filter_map(|row| row.blank);
    others.any(|blank| blank != own && ".0_ ".contains(blank))
        || own != ' ' && row.width != typical(rows).width
}

pub(super) fn body(rows: &[Row]) -> Vec<&Row> {
    rows.iter().filter(|row| !is_border(row, rows)).collect()
}

/// Whether the first row counts up, or has the one border beneath it, as in a Markdown table.
pub(super) fn may_have_head(rows: &[Row]) -> bool {
    let is_ruled = |row: &Row| row.border_above.is_some() || row.is_doubtful && row.has_bars;
    rows[0].names_columns || rows.iter().positions(is_ruled).eq([1])
}

/// The puzzle that the rows make so far, and whether it is sure. Its last row may be yet to come, if
/// the first is the columns' names, one may be a border, or one was typed twice.
pub(super) fn as_yet(rows: &[Row], hints: &Hints) -> Option<(Entry, bool)> {
    let likely = rows.get(3).map(|_| typical(rows))?;
    let lacks_name = |row: &Row| row.text.bytes().find(|byte| !b"| ".contains(byte)) == Some(b'.');
    let is_high = rows.len() + usize::from(!rows.iter().any(lacks_name)) >= likely.width;
    let may_be_padded =
        likely.cut == Cut::Fields && nine_digits(&likely.text, Cut::Fields, &[]).is_none();
    let body = (may_be_padded || is_high).then(|| body(rows))?;
    let entry = with_head(&body, rows, false, hints)?.ok()?;
    let is_even = rows.chunk_by(|_, row| !row.gap_above).map(<[Row]>::len).all_equal();
    let is_doubtful = body.iter().any(|row| row.is_doubtful) || entry.puzzle.clash().is_some();
    let is_sure = is_even && !is_doubtful && !(entry.line == rows[0].line && may_have_head(rows));
    Some((entry, is_sure))
}

/// The grids that a whole paragraph makes, one above another.
pub(super) fn read(rows: &[Row], hints: &Hints) -> Option<Vec<Reading>> {
    let stack = |lines: &[&Row], side: usize| {
        let grid =
            |lines| with_head(lines, rows, true, hints).ok_or_else(|| fault(lines, side, hints));
        let grids = (side > 1 && lines.len().is_multiple_of(side))
            .then(|| lines.chunks(side).map(grid).collect_vec())?;
        grids.iter().any(Result::is_ok).then(|| grids.into_iter().map(Result::flatten).collect())
    };
    // Doubtful lines may all be rows or all borders, or the first may be a lid.
    let (body, sure) = (body(rows), rows.iter().filter(|row| !row.is_doubtful).collect_vec());
    let lidless = &body[usize::from(body.first()?.is_doubtful)..];
    let sides = |lines: &[&Row]| [lines.len(), 9, typical(rows).width].into_iter();
    let choices = [&body, &sure, lidless];
    choices.into_iter().find_map(|lines| sides(lines).find_map(|side| stack(lines, side)))
}

fn with_head(lines: &[&Row], all: &[Row], is_complete: bool, hints: &Hints) -> Option<Reading> {
    let read = |lines| by_any_cut(lines, typical(all).cut, is_complete, hints);
    let names = || lines[0].cells(hints).iter().filter(|cell| !cell.is_empty()).count();
    let has_head = lines.len() > 4 && may_have_head(all) && names() < lines.len();
    has_head.then(|| read(&lines[1..])).flatten().or_else(|| read(lines.get(1).and(Some(lines))?))
}

fn by_any_cut(rows: &[&Row], likely: Cut, is_complete: bool, hints: &Hints) -> Option<Reading> {
    let is_picture = is_complete && rows.iter().all(|row| row.has_bars && row.blank != Some('.'));
    let is_tried =
        |&cut: &Cut| cut != likely && (is_picture || rows.iter().any(|row| row.cut == cut));
    let others =
        [Cut::Bars, Cut::Words, Cut::Characters, Cut::Columns].into_iter().filter(is_tried);
    let read = |cut| Some((cut, read_cells(rows, &square(rows, cut, hints)?, cut, hints)));
    let mut readings = [likely].into_iter().chain(others).filter_map(read).collect_vec();
    readings.retain(|(cut, reading)| *cut == likely || reading.is_ok());
    readings.sort_by_key(|(_, reading)| reading.is_err());
    match &readings[..] {
        [(one, Ok(a)), .., (other, Ok(b))] if a.puzzle.as_slice() != b.puzzle.as_slice() => {
            Some(Err(Cause::TwoReadings(one.name(), other.name()).on_line(a.line)))
        }
        _ => readings.into_iter().next().map(|(_, reading)| reading),
    }
}

/// The cells by one cut, without empty margins and the rows' names, if that leaves a square.
fn square<'a>(rows: &[&'a Row], cut: Cut, hints: &Hints) -> Option<Vec<&'a str>> {
    let side = rows.len();
    let cells = |row: &&'a Row| cut.apply(&row.text, side, hints.characters());
    let mut lines: Vec<_> = rows.iter().map(cells).collect::<Option<_>>()?;
    let widths =
        lines.iter().map(Vec::len).minmax().into_option().filter(|&(min, _)| min >= side)?;
    if widths == (side + 1, side + 1) && counts_up(lines.iter().map(|line| line[0])) {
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
    let (format, spacing) =
        if cut == Cut::Fields { (Format::Csv, Spacing::Numbers) } else { (format, cut.spacing()) };
    let row = |index: usize| rows[index / rows.len()];
    let locate = &|index| Locator::new(&row(index).text, row(index).line).of(cells[index]);
    let boxes = drawn_boxes(rows, cells, cut, hints);
    Draft { cells, boxes, format, spacing, locate }.read(hints)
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
    let bars = cells[..side].iter().tuple_windows().map(bar);
    match (period(borders.collect()), period(bars.collect())) {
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
