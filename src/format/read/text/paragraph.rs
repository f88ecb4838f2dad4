//! The rows that belong together. A grid is read as soon as it is complete, unless there is doubt
//! about its rows; then it waits for the paragraph to end.

use std::mem;

use itertools::Itertools;

use super::super::alphabet::Spacing;
use super::super::beside::numbers;
use super::super::draft::{Draft, whole_side, wrong_length};
use super::super::entry::{Hints, Reading};
use super::super::error::{Cause, Locator, MAX_BYTES, ReadError};
use super::cut::Cut;
use super::row::Row;
use super::square;
use crate::format::Format;
use crate::model::{GridError, Shape};

/// Past this many waiting rows, a paragraph is settled as it stands.
const MAX_ROWS: usize = 4 * 9 * 10;

#[derive(Default)]
pub(super) struct Paragraph {
    pub rows: Vec<Row>,
    /// What lies above the next row.
    gap: bool,
    border: Option<char>,
    /// The numbers that stand above it, which may give the shape of a box.
    heading: Vec<usize>,
    /// Whether it touches a one-line puzzle, so that its lines may be damaged ones.
    pub is_in_list: bool,
}

impl Paragraph {
    /// The row whose width is the median, among those that cannot be borders.
    fn typical(&self) -> Option<&Row> {
        let mut rows = self.rows.iter().min_set_by_key(|row| row.is_doubtful);
        rows.sort_unstable_by_key(|row| row.width);
        rows.get(rows.len() / 2).copied()
    }

    fn width(&self) -> usize {
        self.typical().map_or(0, |row| row.width)
    }

    /// The rows, without lines of dashes or the like that are surely borders of this grid.
    fn body(&self) -> Vec<&Row> {
        let is_border = |row: &Row| {
            let is_other = |blank| Some(blank) != row.blank && ".0_ ".contains(blank);
            let has_other = || {
                self.rows.iter().any(|sure| !sure.is_doubtful && sure.blank.is_some_and(is_other))
            };
            row.is_doubtful
                && row.blank.is_some()
                && (has_other() || row.width != self.width() && row.blank != Some(' '))
        };
        self.rows.iter().filter(|row| !is_border(row)).collect()
    }

    /// Whether the first row counts up, or has the one border beneath it, as in a Markdown table.
    fn may_have_head(&self, hints: &Hints) -> bool {
        let mut ruled = self
            .rows
            .iter()
            .positions(|row| row.border_above.is_some() || row.is_doubtful && row.has_bars);
        self.rows[0].names_columns(hints) || ruled.next() == Some(1) && ruled.next().is_none()
    }

    /// A gap ends a paragraph unless that is a grid with rows to come.
    pub fn push_gap(&mut self, hints: &Hints, out: &mut Vec<Reading>) {
        if self.is_in_list
            || self.body().len() >= self.width()
            || self.square(hints).is_some_and(|grid| grid.is_ok())
        {
            self.close(hints, out);
        }
        (self.gap, self.is_in_list) = (!self.rows.is_empty(), false);
    }

    pub fn push_border(&mut self, look: char, hints: &Hints, out: &mut Vec<Reading>) {
        // The bottom of one frame and the top of the next.
        if self.border.is_some() && self.rows.iter().all(|row| row.has_bars) {
            self.close(hints, out);
        }
        self.border = Some(look);
    }

    /// Takes a puzzle that is one line.
    #[inline]
    pub fn push_whole(&mut self, reading: Reading, hints: &Hints, out: &mut Vec<Reading>) {
        if !self.rows.is_empty() {
            self.is_in_list |= !self.gap;
            self.close(hints, out);
        }
        out.push(reading);
        self.is_in_list = true;
    }

    /// An error here is past a limit, and ends the reading.
    pub fn push(
        &mut self,
        mut row: Row,
        hints: &Hints,
        out: &mut Vec<Reading>,
    ) -> Result<(), ReadError> {
        let (width, count) = (self.width(), self.rows.len());
        // Amid a grid, prose of about a row's width is a row with a fault.
        let is_amid = (2..width).contains(&count) && !self.gap && row.width.abs_diff(width) <= 1;
        let is_footer =
            count > 0 && !row.has_bars && self.rows[0].has_bars && row.names_columns(hints);
        // A spaced line of sixteen with a repeat is more often a row with a slip.
        let is_whole = match row.whole {
            Some(side) => {
                hints.side == Some(side)
                    || row.repeats > 0 && (side > 4 || row.cut == Cut::Characters)
            }
            None => row.width > 36 && row.repeats > 4 && hints.side != Some(row.width),
        };
        if !row.is_gridlike && !is_amid || is_footer {
            self.close(hints, out);
            self.is_in_list = false;
            self.note_heading(&row.text);
        } else if is_whole && (self.is_in_list || row.width != width || self.are_whole()) {
            self.push_whole(read_whole(&row, hints), hints, out);
        } else {
            if self.is_heading_of(&row, hints) {
                mem::take(&mut self.rows)
                    .iter()
                    .for_each(|heading| self.note_heading(&heading.text));
            } else if self.gap && row.width.abs_diff(width) > 1
                || count * row.text.len() > MAX_BYTES
            {
                self.close(hints, out);
            }
            (row.gap_above, row.border_above) = (mem::take(&mut self.gap), self.border.take());
            self.rows.push(row);
            if width.min(count) > Shape::MAX_SIDE {
                return Err(Cause::Grid(GridError::TooLarge(width)).on_line(self.rows[0].line));
            }
            self.settle(hints, out);
        }
        Ok(())
    }

    /// Whether the waiting lines are only numbers or the columns' names, given the row after them.
    fn is_heading_of(&self, row: &Row, hints: &Hints) -> bool {
        let is_framed = row.has_bars || self.border.is_some();
        let is_short = |first: &Row| {
            first.is_number()
                && (!row.is_doubtful || first.width < 4 || self.gap)
                && (2 * first.width <= row.width || row.has_bars)
                && !(self.is_in_list && first.width > 4)
        };
        match &self.rows[..] {
            [first] if is_framed && !first.has_bars && first.names_columns(hints) => true,
            rows => (1..=3).contains(&rows.len()) && rows.iter().all(is_short),
        }
    }

    fn note_heading(&mut self, text: &str) {
        if !text.contains(|c: char| c.is_alphabetic() && c != 'x') || text.contains("ox") {
            self.heading.extend(numbers(text).take(4));
            self.heading.drain(..self.heading.len().saturating_sub(4));
        }
    }

    /// Reads the rows if they are complete, after ending any grid that they have outgrown.
    fn settle(&mut self, hints: &Hints, out: &mut Vec<Reading>) {
        let (width, height) = (self.width(), self.body().len());
        let is_over = height > width + usize::from(self.may_have_head(hints));
        if let Some(start) =
            self.rows.iter().rposition(|row| row.gap_above).filter(|&at| at > 0 && is_over)
        {
            let rest = self.rows.split_off(start);
            self.close(hints, out);
            self.rows = rest;
            self.rows[0].gap_above = false;
        } else if self.rows.len() >= MAX_ROWS
            || is_over && height.is_multiple_of(width) && self.are_even()
        {
            return self.close(hints, out);
        }
        // Its last row may be yet to come, if the first is the columns' names or one was typed twice.
        let is_even = self.rows.chunk_by(|_, row| !row.gap_above).map(<[Row]>::len).all_equal();
        if height >= 4
            && is_even
            && let Some(Ok(entry)) = self.square(hints)
        {
            let is_doubtful =
                self.body().iter().any(|row| row.is_doubtful) || entry.puzzle.clash().is_some();
            if !is_doubtful && !(entry.line == self.rows[0].line && self.may_have_head(hints)) {
                out.push(self.noted(Ok(entry), hints));
                *self = Self::default();
            }
        }
    }

    fn square(&self, hints: &Hints) -> Option<Reading> {
        let (body, typical) = (self.body(), self.typical()?);
        let may_be = typical.cut == Cut::Fields || body.len().abs_diff(typical.width) <= 1;
        may_be.then(|| self.square_of(&body, false, hints))?
    }

    fn square_of(&self, rows: &[&Row], is_complete: bool, hints: &Hints) -> Option<Reading> {
        let cut = self.typical().filter(|_| rows.len() > 1)?.cut;
        let read = |rows| square::read(rows, cut, is_complete, hints);
        let names = || rows[0].cells(hints).iter().filter(|cell| !cell.is_empty()).count();
        let has_head = rows.len() > 4 && self.may_have_head(hints) && names() < rows.len();
        has_head.then(|| read(&rows[1..])).flatten().or_else(|| read(rows))
    }

    /// The grids that these rows make, one above another.
    fn squares(&self, rows: &[&Row], hints: &Hints) -> Option<Vec<Reading>> {
        let mut sides = [rows.len(), 9, self.width()]
            .into_iter()
            .filter(|&side| side > 1 && rows.len().is_multiple_of(side));
        sides.find_map(|side| {
            let grids = rows
                .chunks(side)
                .map(|rows| self.square_of(rows, true, hints).ok_or(rows))
                .collect_vec();
            let fault = |rows| Err(square::fault(rows, side, hints));
            grids
                .iter()
                .any(Result::is_ok)
                .then(|| grids.into_iter().map(|grid| grid.unwrap_or_else(fault)).collect())
        })
    }

    fn are_even(&self) -> bool {
        self.width() >= 4 && self.body().iter().filter(|row| row.width != self.width()).count() <= 1
    }

    /// Whether most of the lines could be puzzles on their own.
    fn are_whole(&self) -> bool {
        2 * self.rows.iter().filter(|row| row.whole.is_some()).count() > self.rows.len()
    }

    pub fn close(&mut self, hints: &Hints, out: &mut Vec<Reading>) {
        if self.rows.is_empty() {
            return self.border = None;
        }
        let (body, width) = (self.body(), self.width());
        let sure = body.iter().copied().filter(|row| !row.is_doubtful).collect_vec();
        let is_aside = |row: &&Row| match self.is_in_list {
            true => row.is_number() && row.width <= 5 && (row.width < 5 || out.is_empty()),
            false => {
                row.width < 4 && !row.has_bars
                    || sure.len() == 1
                        && (row.width <= 5 && !row.text.trim().contains([' ', ','])
                            || row.names_columns(hints))
            }
        };
        let lines = sure.iter().copied().filter(|row| !is_aside(row)).collect_vec();
        let is_list = self.are_whole()
            && (body.len() != width || body.iter().filter(|row| row.repeats > 0).count() > 1);
        let is_ragged =
            lines.len() <= 2 || width > 16 || !lines.iter().map(|row| row.width).all_equal();
        // Doubtful lines may all be rows or all borders, or the first may be a lid.
        let lidless = &body[usize::from(body.first().is_some_and(|row| row.is_doubtful))..];
        let grids = [&body, &sure, lidless].into_iter().find_map(|rows| self.squares(rows, hints));
        match grids.filter(|_| !is_list) {
            Some(readings) => {
                out.extend(readings.into_iter().map(|reading| self.noted(reading, hints)))
            }
            None if is_list
                || self.is_in_list && is_ragged
                || lines.len() <= usize::from(width > 16) =>
            {
                out.extend(lines.iter().map(|row| read_whole(row, hints)));
            }
            None => out.push(Err(square::fault(&body, width, hints))),
        }
        *self = Self::default();
    }

    /// Programs differ on whether a heading such as `3 2` gives the rows of a box first.
    fn noted(&self, mut reading: Reading, hints: &Hints) -> Reading {
        if let Ok(entry) = &mut reading
            && hints.shape.is_none()
            && !self.rows[0].has_bars
        {
            let shape = entry.puzzle.shape();
            let is_other = |&(a, b): &(&usize, &usize)| {
                Shape::new(*a, *b).is_ok_and(|own| own != shape && own.side() == shape.side())
            };
            let stated = self.heading.iter().tuple_windows().find(is_other);
            entry.notes.extend(stated.map(|(a, b)| {
                format!("boxes of {shape} are assumed, though the heading suggests --box {a}x{b}")
            }));
        }
        reading
    }
}

/// Reads a line that must be a whole puzzle.
pub(super) fn read_whole(row: &Row, hints: &Hints) -> Reading {
    let (mut cells, locator) = (row.cells(hints), Locator::new(&row.text, row.line));
    cells.pop_if(|last| last.is_empty() && whole_side(row.width).is_none());
    if whole_side(cells.len()).is_none()
        && hints.shape.is_none_or(|shape| shape.area() != cells.len())
    {
        return Err(wrong_length(cells.len(), locator.of(row.text.trim_start()), hints));
    }
    let spacing = if row.cut == Cut::Characters { Spacing::Compact } else { Spacing::Spaced };
    let locate = &|index: usize| locator.of(cells[index]);
    Draft { cells: &cells, boxes: None, format: Format::Line, spacing, locate }.read(hints)
}
