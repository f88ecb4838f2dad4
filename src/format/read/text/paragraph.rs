//! The rows that belong together. A grid is read as soon as it is complete, unless there is doubt
//! about its rows; then it waits for the paragraph to end.

use std::mem;

use itertools::Itertools;

use super::borders::border;
use super::row::{MIN_SIDE, Row};
use super::square;
use crate::format::read::beside::numbers;
use crate::format::read::entry::{Hints, Reading};
use crate::format::read::error::{Cause, MAX_BYTES};
use crate::format::read::out::Out;
use crate::model::Shape;

/// Past this many waiting rows, a paragraph is settled as it stands.
const MAX_ROWS: usize = 1080;

/// The most lines of numbers above a grid, and the most of their numbers that are looked at.
const MAX_HEADING_LINES: usize = 3;
const MAX_HEADING_NUMBERS: usize = 4;

#[derive(Default)]
pub(super) struct Paragraph {
    rows: Vec<Row>,
    /// That of the [typical](square::typical) row.
    width: usize,
    /// What lies above the next row.
    gap: bool,
    border: Option<char>,
    /// The numbers that stand above it, which may give the shape of a box.
    heading: Vec<usize>,
    follows: Follows,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Follows {
    #[default]
    Other,
    /// A one-line puzzle, without a gap, so that its lines may be damaged ones.
    List,
    /// A grid, so that it may be that grid's map.
    Grid,
}

impl Paragraph {
    pub fn is_amid_grid(&self) -> bool {
        self.rows.len() > 1
    }

    #[inline]
    pub fn may_be_map(&self) -> bool {
        self.follows == Follows::Grid && self.rows.first().is_some_and(|row| row.repeats > 0)
    }

    /// Takes a puzzle that is one line.
    #[inline]
    pub fn push_whole(&mut self, reading: Reading, hints: &Hints, out: &mut Out) {
        if !self.rows.is_empty() {
            self.close_before(!self.gap, hints, out);
        }
        out.push(reading, hints);
        self.follows = Follows::List;
    }

    /// Takes a cleaned line that holds no run.
    pub fn push_line(&mut self, number: usize, text: &str, hints: &Hints, out: &mut Out) {
        // Three tabs may be a spreadsheet's row of blanks.
        if text.trim().is_empty() && text.matches('\t').count() < MIN_SIDE - 1 {
            self.push_gap(hints, out);
        } else if let Some(look) = border(text, hints.characters()) {
            self.push_border(look, hints, out);
        } else {
            self.push_row(Row::new(number, text, hints), hints, out);
        }
    }

    /// A gap ends a paragraph unless that is a grid with rows to come.
    fn push_gap(&mut self, hints: &Hints, out: &mut Out) {
        let is_full = self.height() >= self.width || square::as_yet(&self.rows, hints).is_some();
        if self.follows == Follows::List || is_full {
            self.close(hints, out);
        }
        if self.follows == Follows::List {
            self.follows = Follows::Other;
        }
        self.gap = !self.rows.is_empty();
        out.gap(hints);
    }

    fn push_border(&mut self, look: char, hints: &Hints, out: &mut Out) {
        // The bottom of one frame and the top of the next.
        if self.border.is_some() && self.rows.iter().all(|row| row.has_bars) {
            self.close(hints, out);
        }
        self.border = Some(look);
    }

    pub fn push_row(&mut self, mut row: Row, hints: &Hints, out: &mut Out) {
        let count = self.rows.len();
        let fits = row.width.abs_diff(self.width) <= 1;
        // Amid a grid, words of about a row's width are a row with a fault.
        let is_amid = (2..self.width).contains(&count) && !self.gap && fits;
        let is_footer = count > 0 && self.rows[0].has_bars && row.is_caption();
        if !row.is_gridlike && !is_amid || is_footer {
            return self.push_title(&row, hints, out);
        }
        let may_be_row =
            self.follows != Follows::List && row.width == self.width && !self.are_whole();
        if row.is_surely_whole(hints) && !may_be_row {
            return self.push_whole(row.read_whole(hints), hints, out);
        }
        let follows_heading = (1..=MAX_HEADING_LINES).contains(&count)
            && self.rows.iter().all(|first| self.is_heading(first, &row));
        if follows_heading {
            for heading in mem::take(&mut self.rows) {
                self.note_heading(&heading.text);
                out.title(heading.line, &heading.text);
            }
        } else if self.gap && !fits || count * row.text.len() > MAX_BYTES {
            self.close(hints, out);
        }
        row.gap_above = mem::take(&mut self.gap);
        row.border_above = self.border.take();
        self.rows.push(row);
        self.settle(hints, out);
    }

    fn push_title(&mut self, title: &Row, hints: &Hints, out: &mut Out) {
        self.close(hints, out);
        // In a list, a word with many blanks is what is left of a puzzle.
        let is_stump = |word: &str| {
            word.matches("..").count() > 1
                && word.chars().all(|c| c == '.' || c.is_ascii_digit())
                && word.contains(|c: char| c.is_ascii_digit())
        };
        if self.follows == Follows::List {
            if let Some(stump) = title.text.split(' ').find(|word| is_stump(word)) {
                let cause = Cause::symbol(stump, "a whole puzzle");
                return out.push(Err(cause.on_line(title.line)), hints);
            }
            self.follows = Follows::Other;
        }
        self.note_heading(&title.text);
        out.title(title.line, &title.text);
    }

    /// Whether a waiting line is only a number or the columns' names, given the row after it.
    fn is_heading(&self, first: &Row, row: &Row) -> bool {
        let is_list = self.follows == Follows::List || row.whole.is_some();
        let is_short = first.width <= 6 && !first.has_bars && (first.is_number() || !is_list);
        let is_narrower =
            2 * first.width <= row.width && (!row.may_be_border || first.width < MIN_SIDE);
        is_short && (is_narrower || row.has_bars) || first.is_caption() && row.has_bars
    }

    /// Keeps the numbers of a line such as `3 2` or `boxes: 3x2`.
    pub fn note_heading(&mut self, text: &str) {
        let has_words = text.contains(|c: char| c.is_alphabetic() && c != 'x');
        if !has_words || text.to_ascii_lowercase().contains("box") {
            self.heading.extend(numbers(text).take(MAX_HEADING_NUMBERS));
            self.heading.drain(..self.heading.len().saturating_sub(MAX_HEADING_NUMBERS));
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
    fn settle(&mut self, hints: &Hints, out: &mut Out) {
        self.width = square::typical(&self.rows).width;
        let height = self.height();
        let is_too_high = height > self.width + usize::from(square::may_have_head(&self.rows));
        let is_stack_of_grids = || {
            self.width >= MIN_SIDE
                && height.is_multiple_of(self.width)
                && self.rows.iter().filter(|row| row.width != self.width).count() <= 1
        };
        if is_too_high && let Some(start @ 1..) = self.rows.iter().rposition(|row| row.gap_above) {
            let rest = self.rows.split_off(start);
            self.close(hints, out);
            self.rows = rest;
            self.rows[0].gap_above = false;
            self.settle(hints, out);
        } else if self.rows.len() >= MAX_ROWS || is_too_high && is_stack_of_grids() {
            self.close(hints, out);
        } else if let Some(entry) = square::as_yet(&self.rows, hints)
            && square::is_sure(&entry, &self.rows)
        {
            self.hand_over(vec![Ok(entry)], hints, out);
        }
    }

    pub fn close(&mut self, hints: &Hints, out: &mut Out) {
        self.close_before(false, hints, out);
    }

    /// `precedes_list` is whether a one-line puzzle comes straight after the rows.
    fn close_before(&mut self, precedes_list: bool, hints: &Hints, out: &mut Out) {
        if self.rows.is_empty() {
            self.border = None;
            return;
        }
        let Self { rows, width, .. } = &*self;
        let repeating = rows.iter().filter(|row| row.repeats > 0).count();
        let is_list = self.are_whole()
            && (rows.len() != *width && *width <= Shape::MAX_SIDE || repeating > 1);
        if !is_list && let Some(grids) = square::read(rows, hints) {
            return self.hand_over(grids, hints, out);
        }
        let is_in_list = self.follows == Follows::List || precedes_list;
        let (asides, lines): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| row.may_be_border || self.is_aside(row, is_in_list, hints));
        asides.iter().for_each(|row| out.title(row.line, &row.text));
        let is_ragged =
            lines.len() < 3 || *width > 16 || lines.iter().any(|row| row.width != *width);
        let is_lone = lines.len() <= usize::from(*width > hints.side.unwrap_or(16));
        if is_list || is_lone || is_in_list && is_ragged {
            lines.iter().for_each(|row| out.push(row.read_whole(hints), hints));
        } else {
            out.push(Err(square::fault(&square::body(rows), *width)), hints);
        }
        *self = Self::default();
    }

    /// Whether a line that made no grid is a number or a word, rather than a damaged puzzle.
    fn is_aside(&self, row: &Row, is_in_list: bool, hints: &Hints) -> bool {
        if is_in_list {
            // Before a list there may be a count of its puzzles, which is longer than a year.
            let most_digits = if self.follows == Follows::List { 4 } else { 5 };
            return row.is_number() && row.width <= most_digits;
        }
        let is_slight = row.width < MIN_SIDE && !row.has_bars && hints.side != Some(row.width);
        is_slight || self.rows.len() == 1 && (row.is_short_word() || row.names_columns)
    }

    fn hand_over(&mut self, grids: Vec<Reading>, hints: &Hints, out: &mut Out) {
        for grid in grids {
            match self.check_heading(grid, hints) {
                Err(error) if error.is_map() && self.follows == Follows::Grid => {
                    out.retract(error, hints);
                    self.follows = Follows::Other;
                }
                grid => {
                    self.follows = if grid.is_ok() { Follows::Grid } else { Follows::Other };
                    out.push(grid, hints);
                }
            }
        }
        self.rows.clear();
        *self = Self { rows: mem::take(&mut self.rows), follows: self.follows, ..Self::default() };
    }

    /// Programs differ on whether a heading such as `3 2` gives the rows of a box first.
    fn check_heading(&self, reading: Reading, hints: &Hints) -> Reading {
        let entry = reading?;
        let usual = entry.puzzle.shape();
        let is_open = hints.shape.is_none()
            && hints.boxes.is_none()
            && !hints.is_latin
            && !self.rows[0].has_bars
            && usual.has_usual_boxes();
        let mut stated = self.heading.iter().tuple_windows().flat_map(|(&a, &b)| Shape::new(a, b));
        match stated.find(|&shape| is_open && shape != usual && shape.side() == usual.side()) {
            Some(stated) => Err(Cause::HeadingBoxes { stated, usual }.on_line(entry.line)),
            None => Ok(entry),
        }
    }
}
