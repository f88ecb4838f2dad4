//! The rows that belong together. A grid is read as soon as it is complete, unless there is doubt
//! about its rows; then it waits for the paragraph to end.

use std::mem;

use itertools::Itertools;

use super::row::Row;
use super::{Hints, MAX_BYTES, Reading, numbers, square};
use crate::model::Shape;

/// Past this many waiting rows, a paragraph is settled as it stands.
const MAX_ROWS: usize = 1080;

#[derive(Default)]
pub(super) struct Paragraph {
    pub rows: Vec<Row>,
    /// That of the [typical](square::typical) row.
    width: usize,
    /// What lies above the next row.
    gap: bool,
    border: Option<char>,
    /// The numbers that stand above it, which may give the shape of a box.
    heading: Vec<usize>,
    /// Whether it comes straight after a one-line puzzle, so that its lines may be damaged ones.
    follows_list: bool,
}

impl Paragraph {
    /// A gap ends a paragraph unless that is a grid with rows to come.
    pub fn push_gap(&mut self, hints: &Hints, out: &mut Vec<Reading>) {
        let is_full = self.height() >= self.width || square::as_yet(&self.rows, hints).is_some();
        if self.follows_list || is_full {
            self.close(false, hints, out);
        }
        (self.gap, self.follows_list) = (!self.rows.is_empty(), false);
    }

    pub fn push_border(&mut self, look: char, hints: &Hints, out: &mut Vec<Reading>) {
        // The bottom of one frame and the top of the next.
        if self.border.is_some() && self.rows.iter().all(|row| row.has_bars) {
            self.close(false, hints, out);
        }
        self.border = Some(look);
    }

    /// Takes a puzzle that is one line.
    #[inline]
    pub fn push_whole(&mut self, reading: Reading, hints: &Hints, out: &mut Vec<Reading>) {
        if !self.rows.is_empty() {
            self.close(!self.gap, hints, out);
        }
        out.push(reading);
        self.follows_list = true;
    }

    pub fn push(&mut self, mut row: Row, hints: &Hints, out: &mut Vec<Reading>) {
        let (count, fits) = (self.rows.len(), row.width.abs_diff(self.width) <= 1);
        // Amid a grid, prose of about a row's width is a row with a fault.
        let is_amid = (2..self.width).contains(&count) && !self.gap && fits;
        let is_footer = count > 0 && self.rows[0].has_bars && row.is_caption();
        if !row.is_gridlike && !is_amid || is_footer {
            self.close(false, hints, out);
            self.follows_list = false;
            return self.note_heading(&row.text);
        }
        let may_be_row = !self.follows_list && row.width == self.width && !self.are_whole();
        if row.is_surely_whole(hints) && !may_be_row {
            return self.push_whole(row.read_whole(hints), hints, out);
        }
        if (1..=3).contains(&count) && self.rows.iter().all(|first| self.is_heading(first, &row)) {
            mem::take(&mut self.rows).iter().for_each(|first| self.note_heading(&first.text));
        } else if self.gap && !fits || count * row.text.len() > MAX_BYTES {
            self.close(false, hints, out);
        }
        (row.gap_above, row.border_above) = (mem::take(&mut self.gap), self.border.take());
        self.rows.push(row);
        self.settle(hints, out);
    }

    /// Whether a waiting line is only a number or the columns' names, given the row after it.
    fn is_heading(&self, first: &Row, row: &Row) -> bool {
        let is_list = self.follows_list || row.whole.is_some();
        let is_short = first.width <= 6 && !first.has_bars && (first.is_number() || !is_list);
        let is_wide = 2 * first.width <= row.width && (!row.is_doubtful || first.width < 4);
        is_short && (is_wide || row.has_bars) || first.is_caption() && row.has_bars
    }

    pub fn note_heading(&mut self, text: &str) {
        if !text.contains(|c: char| c.is_alphabetic() && c != 'x') || text.contains("ox") {
            self.heading.extend(numbers(text).take(4));
            self.heading.drain(..self.heading.len().saturating_sub(4));
        }
    }

    fn height(&self) -> usize {
        self.rows.iter().filter(|row| !square::is_border(row, &self.rows)).count()
    }

    /// Whether most of the lines could be puzzles on their own.
    fn are_whole(&self) -> bool {
        2 * self.rows.iter().filter(|row| row.whole.is_some()).count() > self.rows.len()
    }

    /// Reads the rows if they are complete, after ending any grid that they have outgrown.
    fn settle(&mut self, hints: &Hints, out: &mut Vec<Reading>) {
        self.width = square::typical(&self.rows).width;
        let (height, rows) = (self.height(), &self.rows);
        let is_over = height > self.width + usize::from(square::may_have_head(rows));
        let is_even = || rows.iter().filter(|row| row.width != self.width).count() <= 1;
        let is_stack = || self.width >= 4 && height.is_multiple_of(self.width) && is_even();
        if is_over && let Some(start @ 1..) = rows.iter().rposition(|row| row.gap_above) {
            let rest = self.rows.split_off(start);
            self.close(false, hints, out);
            self.rows = rest;
            self.rows[0].gap_above = false;
            self.settle(hints, out);
        } else if rows.len() >= MAX_ROWS || is_over && is_stack() {
            self.close(false, hints, out);
        } else if let Some((entry, true)) = square::as_yet(rows, hints) {
            out.push(self.noted(Ok(entry), hints));
            *self = Self::default();
        }
    }

    pub fn close(&mut self, precedes_list: bool, hints: &Hints, out: &mut Vec<Reading>) {
        let (rows, width) = (&self.rows, self.width);
        if rows.is_empty() {
            return self.border = None;
        }
        let is_in_list = self.follows_list || precedes_list;
        let is_aside = |row: &Row| match is_in_list {
            // Before a list there may be a count of its puzzles.
            true => row.is_number() && row.width < 5 + usize::from(!self.follows_list),
            false => row.is_slight() || rows.len() == 1 && (row.is_word() || row.names_columns),
        };
        let lines = rows.iter().filter(|row| !row.is_doubtful && !is_aside(row)).collect_vec();
        let repeating = rows.iter().filter(|row| row.repeats > 0).count();
        let is_list =
            self.are_whole() && (rows.len() != width && width <= Shape::MAX_SIDE || repeating > 1);
        let is_ragged = lines.len() < 3 || width > 16 || lines.iter().any(|row| row.width != width);
        let is_few = lines.len() <= usize::from(width > hints.side.unwrap_or(16));
        match square::read(rows, hints).filter(|_| !is_list) {
            Some(grids) => out.extend(grids.into_iter().map(|grid| self.noted(grid, hints))),
            None if is_list || is_few || is_in_list && is_ragged => {
                out.extend(lines.iter().map(|row| row.read_whole(hints)));
            }
            None => out.push(Err(square::fault(&square::body(rows), width, hints))),
        }
        *self = Self::default();
    }

    /// Programs differ on whether a heading such as `3 2` gives the rows of a box first.
    fn noted(&self, reading: Reading, hints: &Hints) -> Reading {
        let mut entry = reading?;
        let own = entry.puzzle.shape();
        let is_open = hints.shape.is_none() && !self.rows[0].has_bars;
        let stated = self.heading.iter().tuple_windows().flat_map(|(&a, &b)| Shape::new(a, b));
        for shape in stated.filter(|&shape| is_open && shape != own && shape.side() == own.side()) {
            let note = format!("boxes of {own} are assumed; the heading suggests --box {shape}");
            entry.notes.push(note);
        }
        Ok(entry)
    }
}
