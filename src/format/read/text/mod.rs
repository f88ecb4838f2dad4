//! Free text, the only form that is cleaned. A line is a comment, a whole puzzle ([`line`]), a border,
//! a title, or a [`row`] of a [`paragraph`].

mod borders;
mod clean;
mod cut;
mod line;
mod paragraph;
mod row;
mod square;

use itertools::Itertools;

pub(super) use self::clean::{LONGER_THAN_A_ROW, is_comment};
use self::clean::{clean, closing_comment, section_name};
use self::paragraph::Paragraph;
use self::row::Row;
use super::draft::read_plain;
use super::entry::{Form, Hints, MIN_CELLS, Reading};
use super::error::{Cause, Place};
use super::out::Out;
use super::role::Role;
use super::{custom, variant};

/// What this crate, or a data frame, writes in place of a grid.
pub(super) const PLACEHOLDERS: [&str; 9] =
    ["no solution", "unknown", "error", "\"\"", "NaN", "None", "null", "N/A", "NA"];

/// A field or a list that is shorter is no puzzle, not even a damaged one.
pub(super) const MIN_FIELD: usize = MIN_CELLS - 1;

#[derive(Default)]
pub(super) struct Text {
    paragraph: Paragraph,
    section: Section,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    /// There has been no `[Puzzle]`.
    #[default]
    None,
    Puzzle,
    /// One such as `[State]`, which holds a player's progress or the solution.
    Other,
}

impl Text {
    /// Whether lines are passed over, whatever their form.
    #[inline]
    pub fn is_skipping(&self) -> bool {
        self.section == Section::Other
    }

    /// Whether the next lines may show the latest puzzle to be misread.
    #[inline]
    pub fn may_retract(&self) -> bool {
        self.paragraph.may_be_map()
    }

    /// Whether a grid has begun, and lacks some rows.
    pub fn is_amid_grid(&self) -> bool {
        self.paragraph.is_amid_grid()
    }

    /// Takes a puzzle that is one line.
    #[inline]
    pub fn push_whole(&mut self, reading: Reading, hints: &Hints, out: &mut Out) {
        self.paragraph.push_whole(reading, hints, out);
    }

    /// Takes a line if it is a [plain](Row::plain) row, which no other form could start with.
    #[inline]
    pub fn push_plain(&mut self, number: usize, line: &[u8], hints: &Hints, out: &mut Out) -> bool {
        Row::plain(number, line, hints)
            .map(|row| self.paragraph.push_row(row, hints, out))
            .is_some()
    }

    pub fn push(&mut self, number: usize, line: &str, hints: &Hints, out: &mut Out) {
        if let Some(name) = section_name(line) {
            self.enter(name);
            out.title(number, line);
        }
        if self.is_skipping() {
            return;
        }
        let text = &*clean(line, hints);
        if is_comment(text) && !hints.owns(line) {
            self.paragraph.note_heading(text);
            out.title(number, line);
        } else if custom::heads_layer(line, hints) {
            self.close(hints, out);
            out.readings.pop();
            let what =
                "the rows of a layer, which are read only on the grid's own line or from JSON";
            out.readings.push(Err(Cause::Obstacle(what.into()).on_line(number)));
        } else if let Some(reading) = read_line(line, text, number, hints) {
            self.push_whole(reading, hints, out);
        } else if PLACEHOLDERS.contains(&text) {
            self.push_whole(Err(Cause::StandIn(text.into()).on_line(number)), hints, out);
        } else {
            if let Some(comment) = closing_comment(line).filter(|_| !hints.owns(line)) {
                out.title(number, comment);
            }
            self.paragraph.push_line(number, text, hints, out);
        }
    }

    fn enter(&mut self, section: &str) {
        self.section = match self.section {
            _ if ["puzzle", "puzzles"].iter().any(|name| name.eq_ignore_ascii_case(section)) => {
                Section::Puzzle
            }
            Section::None => Section::None,
            _ if matches!(Role::of(section), Role::Rules | Role::Kind) => Section::Puzzle,
            Section::Puzzle | Section::Other => Section::Other,
        };
    }

    pub fn close(&mut self, hints: &Hints, out: &mut Out) {
        self.paragraph.close(hints, out);
    }
}

/// The puzzle that stands whole on a line, given the line and its cleaned text.
fn read_line(line: &str, text: &str, number: usize, hints: &Hints) -> Option<Reading> {
    if hints.form == Some(Form::Rows) {
        return None;
    }
    if let Some(entry) = custom::line(line.trim(), number, hints) {
        return Some(Ok(entry));
    }
    let start = Place { line: number, column: 1 };
    let foreign = (!hints.owns(line)).then(|| variant::read_among_words(line, start, hints));
    foreign.flatten().or_else(|| line::read(line, text, number, hints))
}

/// Reads a line that must be one puzzle.
pub(super) fn read_whole(line: &str, number: usize, hints: &Hints) -> Reading {
    let text = &*clean(line, hints);
    read_line(line, text, number, hints)
        .unwrap_or_else(|| Row::new(number, text, hints).read_whole(hints))
}

/// Whether a line could be a row of a grid, and so holds no whole puzzle among other fields.
pub(super) fn is_row(line: &str, hints: &Hints) -> bool {
    // NumPy writes a digit as 5.000000000000000000e+00, and pencil marks repeat no symbol.
    let is_cell =
        |word: &str| word.len() <= MIN_FIELD || word.contains("e+") || word.chars().all_unique();
    line.split([',', ';', '\t', '|', ' ']).all(is_cell)
        && Row::new(0, &clean(line, hints), hints).is_gridlike
}

/// The puzzles in a table's field or a JSON string, which starts at `start`.
pub(super) fn read_field(field: &str, start: Place, hints: &Hints) -> Vec<Reading> {
    if let Some(entry) = read_plain(field.as_bytes(), start.line, hints) {
        return vec![Ok(entry)];
    }
    if let Some(reading) = variant::read_field(field, start, hints) {
        return vec![reading];
    }
    if field.len() < MIN_FIELD.min(hints.side.map_or(usize::MAX, |side| side.saturating_pow(2))) {
        return Vec::new();
    }
    let hints = &Hints { form: None, ..hints.clone() };
    let mut text = Text::default();
    let mut out = Out::default();
    for line in field.lines() {
        text.push(start.line, line, hints, &mut out);
    }
    text.close(hints, &mut out);
    out.take_footer(hints);
    let placed = |reading: Reading| reading.map_err(|error| error.after(start.column));
    out.readings.into_iter().map(placed).collect()
}
