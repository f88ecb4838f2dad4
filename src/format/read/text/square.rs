//! Reading rows as a grid: try each cut, and accept only a square over one alphabet.

use itertools::Itertools;

use super::borders::drawn_boxes;
use super::cut::{Cut, is_bar};
use super::row::{EMPTY, MIN_SIDE, Row, counts_up};
use crate::format::Format;
use crate::format::read::custom;
use crate::format::read::draft::Draft;
use crate::format::read::entry::{Entry, Hints, Reading};
use crate::format::read::error::{Cause, Locator, ReadError, offset};

/// Whether a paragraph has ended, so that a picture may be cut in ways that no single row suggests.
#[derive(Clone, Copy, PartialEq)]
enum Ended {
    Yes,
    No,
}

/// The row whose width is the median, among those that cannot be borders.
pub(super) fn typical(rows: &[Row]) -> &Row {
    if rows.iter().all(|row| !row.may_be_border && row.width == rows[0].width) {
        return &rows[0];
    }
    let mut sure = rows.iter().min_set_by_key(|row| row.may_be_border);
    sure.sort_unstable_by_key(|row| row.width);
    sure[sure.len() / 2]
}

/// Whether a line of dashes or the like is surely no row of this grid.
pub(super) fn is_border(row: &Row, rows: &[Row]) -> bool {
    let Some(own) = row.blank.filter(|_| row.may_be_border) else { return false };
    let mut others = rows.iter().filter(|row| !row.may_be_border).filter_map(|row| row.blank);
    others.any(|blank| blank != own && ".0_ ".contains(blank))
        || own != EMPTY && row.width != typical(rows).width
}

pub(super) fn body(rows: &[Row]) -> Vec<&Row> {
    rows.iter().filter(|row| !is_border(row, rows)).collect()
}

/// Whether the first row counts up, or has the one border beneath it, as in a Markdown table.
pub(super) fn may_have_head(rows: &[Row]) -> bool {
    let is_ruled = |row: &Row| row.border_above.is_some() || row.may_be_border && row.has_bars;
    rows[0].names_columns || rows.iter().positions(is_ruled).eq([1])
}

/// The puzzle that the rows make so far.
pub(super) fn as_yet(rows: &[Row], hints: &Hints) -> Option<Entry> {
    if rows.len() < hints.side.map_or(MIN_SIDE, |side| side.min(MIN_SIDE)).max(2) {
        return None;
    }
    let likely = typical(rows);
    // Names of rows make them wider than the grid is high, and so do a spreadsheet's empty margins.
    let has_margin = likely.cut == Cut::Fields && likely.has_empty_cell();
    let are_named = |rows: &[Row]| counts_up(rows.iter().filter_map(Row::first_cell));
    let has_names = rows.len() + 2 >= likely.width && (are_named(rows) || are_named(&rows[1..]));
    if rows.len() < likely.width && !has_margin && !has_names {
        return None;
    }
    with_head(&body(rows), rows, Ended::No, hints)?.ok()
}

/// Whether no later row could change a grid. One could if the first is the columns' names, one may be
/// a border, or one was typed twice.
pub(super) fn is_sure(entry: &Entry, rows: &[Row]) -> bool {
    rows.chunk_by(|_, row| !row.gap_above).map(<[Row]>::len).all_equal()
        && !rows.iter().any(|row| row.may_be_border && !is_border(row, rows))
        && !(entry.line == rows[0].line && may_have_head(rows))
        && entry.puzzle.clash().is_none()
}

/// The grids that a whole paragraph makes, one above another.
pub(super) fn read(rows: &[Row], hints: &Hints) -> Option<Vec<Reading>> {
    if let Some(entry) = samurai(rows, hints) {
        return Some(vec![Ok(entry)]);
    }
    let grids = |lines: &[&Row]| {
        let sides = [lines.len(), 9, typical(rows).width];
        sides.into_iter().find_map(|side| stacked(lines, side, rows, hints))
    };
    // The doubtful lines may all be borders, or the first may be a lid, but only if nothing then clashes.
    let fitting = |lines: &[&Row]| {
        let clashes =
            |grid: &Reading| grid.as_ref().is_ok_and(|entry| entry.puzzle.clash().is_some());
        grids(lines).filter(|grids| !grids.iter().any(clashes))
    };
    let body = body(rows);
    let sure = rows.iter().filter(|row| !row.may_be_border).collect_vec();
    let lidless = &body[usize::from(body.first()?.may_be_border)..];
    grids(&body).or_else(|| fitting(&sure)).or_else(|| fitting(lidless))
}

/// A samurai whose holes are spaces, so that its rows differ in length.
fn samurai(rows: &[Row], hints: &Hints) -> Option<Entry> {
    const LENGTHS: [usize; 7] = [18, 18, 21, 9, 21, 18, 18];
    let cells = |row: &Row| row.text.matches(|c: char| !c.is_whitespace() && c != '|').count();
    if !rows.iter().map(cells).eq(LENGTHS.iter().flat_map(|&length| [length; 3])) {
        return None;
    }
    let cells =
        rows.iter().flat_map(|row| row.text.matches(|c: char| !c.is_whitespace() && c != '|'));
    custom::samurai(&cells.collect_vec(), rows[0].line, hints)
}

/// The lines as grids of so many each, if any of those is a square.
fn stacked(lines: &[&Row], side: usize, all: &[Row], hints: &Hints) -> Option<Vec<Reading>> {
    if side < 2 || !lines.len().is_multiple_of(side) {
        return None;
    }
    let grid = |lines| with_head(lines, all, Ended::Yes, hints).ok_or_else(|| fault(lines, side));
    let grids = lines.chunks(side).map(grid).collect_vec();
    grids.iter().any(Result::is_ok).then(|| grids.into_iter().map(Result::flatten).collect())
}

/// The grid below the columns' names, or else that of all the lines.
fn with_head(lines: &[&Row], all: &[Row], ended: Ended, hints: &Hints) -> Option<Reading> {
    let read = |lines| by_any_cut(lines, typical(all).cut, ended, hints);
    let names = || lines[0].cells().iter().filter(|cell| !cell.is_empty()).count();
    let has_head = lines.len() > MIN_SIDE && may_have_head(all) && names() < lines.len();
    if has_head && let Some(reading) = read(&lines[1..]) {
        return Some(reading);
    }
    if lines.len() < 2 { None } else { read(lines) }
}

/// The reading by the likely cut or by another that works, unless two give different puzzles.
fn by_any_cut(rows: &[&Row], likely: Cut, ended: Ended, hints: &Hints) -> Option<Reading> {
    let is_picture =
        ended == Ended::Yes && rows.iter().all(|row| row.has_bars && row.blank != Some('.'));
    let is_tried =
        |&cut: &Cut| cut != likely && (is_picture || rows.iter().any(|row| row.cut == cut));
    let others =
        [Cut::Bars, Cut::Words, Cut::Characters, Cut::Columns].into_iter().filter(is_tried);
    let mut best: Option<(Cut, Reading)> = None;
    for cut in [likely].into_iter().chain(others) {
        let Some(cells) = square(rows, cut, hints) else { continue };
        match (&best, read_cells(rows, &cells, cut, hints)) {
            (Some((first, Ok(one))), Ok(other))
                if one.puzzle.as_slice() != other.puzzle.as_slice() =>
            {
                return Some(Err(Cause::TwoReadings(first.name(), cut.name()).on_line(one.line)));
            }
            (Some((_, Ok(_))), _) => {}
            (_, reading) if reading.is_ok() || cut == likely => best = Some((cut, reading)),
            _ => {}
        }
    }
    best.map(|(_, reading)| reading)
}

/// The cells by one cut, without empty margins and the rows' names, if that leaves a square.
fn square<'a>(rows: &[&'a Row], cut: Cut, hints: &Hints) -> Option<Vec<&'a str>> {
    let side = rows.len();
    let cells = |row: &&'a Row| {
        let is_known = cut == row.cut && cut != Cut::Bars;
        let cells = if is_known {
            row.cells()
        } else {
            cut.apply(&row.text, Some(side), hints.characters())?
        };
        (cells.len() >= side).then_some(cells)
    };
    let mut lines: Vec<_> = rows.iter().map(cells).collect::<Option<_>>()?;
    remove_names(&mut lines, rows, cut, hints);

    // Where blanks are empty fields too, only the expected side tells a margin from a blank column.
    let writing_blanks = rows.iter().filter(|row| row.blank > Some(EMPTY)).count();
    let is_full = |line: &Vec<&str>| line.iter().filter(|cell| !cell.is_empty()).count() >= side;
    let is_expected = hints.side == Some(side) || side == 9 && lines[0].len() <= side + 2;
    if is_expected || writing_blanks > 0 || lines.iter().all(is_full) {
        remove_margins(&mut lines);
    }
    let is_square = lines.iter().all(|line| line.len() == side);
    let ends_in_margin =
        || 2 * writing_blanks > side && lines.iter().all(|line| line[side - 1].is_empty());
    (is_square && !ends_in_margin()).then(|| lines.concat())
}

/// Names stand before the rows and perhaps after them. They count up, or stand outside a frame.
fn remove_names(lines: &mut [Vec<&str>], rows: &[&Row], cut: Cut, hints: &Hints) {
    let side = lines.len();
    let width = lines[0].len();
    if !(side + 1..=side + 2).contains(&width) || lines.iter().any(|line| line.len() != width) {
        return;
    }
    let is_outside = |(row, line): (&&Row, &Vec<&str>)| {
        let after = &row.text[offset(&row.text, line[0]) + line[0].len()..];
        after.starts_with(' ') && after.trim_start().starts_with(|c| is_bar(c, hints.characters()))
    };
    let are_names = counts_up(lines.iter().map(|line| line[0]))
        || cut != Cut::Bars && rows.iter().zip(&*lines).all(is_outside);
    let are_repeated = lines.iter().all(|line| line[0] == line[width - 1]);
    if are_names && (width == side + 1 || are_repeated) {
        for line in lines {
            line.remove(0);
            line.truncate(side);
        }
    }
}

fn remove_margins(lines: &mut [Vec<&str>]) {
    let side = lines.len();
    let indent = |line: &Vec<&str>| line.iter().take_while(|cell| cell.is_empty()).count();
    let is_flush = lines.iter().all(|line| line[side..].iter().all(|cell| cell.is_empty()));
    let margin = if is_flush { 0 } else { lines.iter().map(indent).min().unwrap_or(0) };
    for line in lines {
        while line.len() > side + margin && line.pop_if(|cell| cell.is_empty()).is_some() {}
        line.drain(..margin.min(line.len() - side));
    }
}

fn read_cells(rows: &[&Row], cells: &[&str], cut: Cut, hints: &Hints) -> Reading {
    let is_boxed = rows[0].has_bars || rows[1..].iter().any(|row| row.border_above.is_some());
    let format = match cut {
        Cut::Fields => Format::Csv,
        _ if is_boxed => Format::Boxed,
        _ => Format::Rows,
    };
    let locate = &|index: usize| {
        let row = rows[index / rows.len()];
        Locator::new(&row.text, row.line).of(cells[index])
    };
    let boxes = drawn_boxes(rows, cells, cut, hints.characters())
        .map_err(|cause| cause.on_line(rows[0].line))?;
    Draft { cells, boxes, format, spacing: cut.spacing(), locate }.read(hints)
}

/// What is wrong with rows that are no square, and are mostly `width` cells wide.
pub(super) fn fault(rows: &[&Row], width: usize) -> ReadError {
    if let Some(row) = rows.iter().find(|row| row.text.contains(char::REPLACEMENT_CHARACTER)) {
        return Cause::Encoding.on_line(row.line);
    }
    let Some(row) = rows.iter().find(|row| row.width != width) else {
        let cause = match rows.len() {
            found if width == 2 * found && found >= MIN_SIDE => Cause::SideBySide(found),
            found => Cause::RowCount { found, side: width },
        };
        return cause.on_line(rows[0].line);
    };
    let end = &row.text[row.text.trim_end().len()..];
    let place = Locator::new(&row.text, row.line).of(row.cells().get(width).unwrap_or(&end));
    Cause::RowLength { found: row.width, expected: width }.at(place)
}
