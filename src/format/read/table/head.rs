//! What all rows of a table share, and how one of them is read.

use std::borrow::Cow;
use std::ops::Range;

use csv::ByteRecord;
use itertools::Itertools;

use super::Row;
use crate::format::Format;
use crate::format::read::alphabet::Spacing;
use crate::format::read::beside::Beside;
use crate::format::read::draft::Draft;
use crate::format::read::entry::{Entry, Hints, MIN_CELLS, Reading, has_blanks};
use crate::format::read::error::{Cause, Place};
use crate::format::read::json::read_field;
use crate::format::read::lines::text_of;
use crate::format::read::role::Role;
use crate::format::read::text::is_row;
use crate::model::excerpt;

/// A line of more words, under a header that it does not fit, is prose.
const MAX_STUB_WORDS: usize = 2;

#[derive(PartialEq)]
pub(in crate::format) struct Head {
    pub delimiter: u8,
    /// As it was written, if there is one.
    pub header: Option<ByteRecord>,
    /// None without a header.
    pub names: Vec<String>,
    pub(super) roles: Vec<Role>,
    pub width: usize,
    /// One column, or one for each cell.
    pub puzzle: Range<usize>,
}

pub(super) fn trimmed(field: &[u8]) -> Cow<'_, str> {
    match text_of(field) {
        Cow::Borrowed(text) => text.trim().into(),
        Cow::Owned(text) => text.trim().to_owned().into(),
    }
}

pub(super) fn names(header: &ByteRecord) -> Vec<String> {
    header.iter().map(|name| trimmed(name).into()).collect()
}

/// The puzzle in a field, even a faulty one.
pub(super) fn puzzle_in(field: &[u8], hints: &Hints) -> Option<Reading> {
    read_field(&trimmed(field), Place { line: 1, column: 1 }, hints, 0).pop()
}

/// Whether some field is plainly the name of a column of puzzles or of rules.
pub(super) fn is_telling(fields: &ByteRecord, hints: &Hints) -> bool {
    let is_telling = |field: &[u8]| {
        let name = trimmed(field);
        let word = name.trim_start_matches(['#', ' ']);
        let is_sought = [&hints.columns.puzzle, &hints.columns.answer]
            .into_iter()
            .flatten()
            .any(|own| **own == *name);
        is_sought || !word.contains(' ') && matches!(Role::of(word), Role::Puzzle | Role::Rules)
    };
    let is_padded_title = fields.len() > 1 && fields.iter().skip(1).all(<[u8]>::is_empty);
    !is_padded_title && fields.iter().any(is_telling)
}

impl Head {
    pub(in crate::format::read) fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own == name)
    }

    pub(super) fn is_header(&self, fields: &ByteRecord) -> bool {
        self.header.as_ref() == Some(fields)
    }

    /// Whether the lines of one row have others among them, as when a stray quote is closed by the next.
    pub(super) fn has_later_rows(&self, text: &[u8], hints: &Hints) -> bool {
        let is_row = |line: &[u8]| {
            let fields = line.split(|&byte| byte == self.delimiter).collect_vec();
            let Some(field) = fields.get(self.puzzle.start).filter(|_| fields.len() > 1) else {
                return false;
            };
            let run = field.trim_ascii().iter().copied().filter(|&byte| byte != b'"').collect_vec();
            let is_prose = fields.iter().skip(1).any(|field| field.starts_with(b" "));
            !is_prose
                && !run.contains(&b' ')
                && puzzle_in(&run, hints).is_some_and(|reading| has_blanks(&reading))
        };
        text.split(|byte| b"\r\n".contains(byte)).skip(1).any(is_row)
    }

    /// Whether these fields, parsed from this text, are a row rather than prose or another form.
    pub(super) fn has_row(
        &self,
        fields: &ByteRecord,
        text: &[u8],
        is_after_gap: bool,
        hints: &Hints,
    ) -> bool {
        let is_full = fields.len() == self.width;
        let own = fields.get(self.puzzle.start).unwrap_or_default();
        // The usual case, which must not cost a second reading.
        if is_full && !is_after_gap && own.len() >= MIN_CELLS && !own.contains(&b' ') {
            return true;
        }
        if self.puzzle.len() > 1 {
            return fields.len() > self.width / 2;
        }
        if puzzle_in(own, hints).is_some() {
            return fields.len() > 1 || self.width == 1 || !is_after_gap;
        }
        let line = trimmed(text);
        let has_puzzle =
            fields.iter().filter_map(|field| puzzle_in(field, hints)).any(|r| has_blanks(&r));
        let is_stub = line.split(' ').count() <= MAX_STUB_WORDS;
        let is_header = !has_puzzle && fields.len() > 1 && is_telling(fields, hints);
        if is_header || text.contains(&0) {
            false
        } else if is_after_gap {
            is_full && self.width > 1 && !has_puzzle && !is_row(&line, hints)
        } else if self.header.is_none() && self.width > 1 {
            is_full && !has_puzzle
        } else if fields.len() == 1 {
            is_stub && !has_puzzle
        } else {
            is_full || has_puzzle || is_stub || !line.contains(", ")
        }
    }

    pub(in crate::format::read) fn read(&self, row: &Row, hints: &Hints) -> Reading {
        let Row { line, swallows, .. } = *row;
        if let Some(last) = swallows {
            return Err(Cause::StrayQuote(last).on_line(line));
        }
        let fields = row.fields.iter().map(trimmed).collect_vec();
        let beside = self.beside(&fields, hints);
        let reading = self.read_puzzle(&fields, line, &beside.hints(hints));
        let is_named = self.roles.get(self.puzzle.start) == Some(&Role::Puzzle);
        let reading = if is_named { reading } else { beside.check_solved(reading) };
        let entry = beside.apply(reading, hints).map_err(|error| error.in_record(line))?;
        Ok(Entry { line, ..entry })
    }

    fn beside(&self, fields: &[Cow<str>], hints: &Hints) -> Beside {
        let run = fields.get(self.puzzle.start).map_or("", |run| run);
        let mut beside = Beside::default();
        for (column, field) in fields.iter().enumerate() {
            let role = self.roles.get(column).copied().unwrap_or(Role::Other);
            let name = self.names.get(column).map_or("", String::as_str);
            if self.puzzle.contains(&column) || role == Role::Ignored || field.is_empty() {
                continue;
            }
            beside.add_neighbour(run, field);
            // Only a name could tell what a second grid is for.
            let is_grid = field.len() == run.len() && field != run && role == Role::Other;
            match is_grid.then(|| puzzle_in(field.as_bytes(), hints)).flatten() {
                Some(Ok(entry)) if entry.puzzle.givens().next().is_none() => {}
                Some(Ok(entry)) if entry.has_blanks() && name.is_empty() => {
                    beside.add_unread(name, field)
                }
                Some(Ok(_)) => {}
                _ => beside.add(role, name, field),
            }
        }
        beside
    }

    fn read_puzzle(&self, fields: &[Cow<str>], line: usize, hints: &Hints) -> Reading {
        let start = Place { line, column: 1 };
        if self.puzzle.len() > 1 {
            let cells = fields.iter().take(self.puzzle.end).skip(self.puzzle.start);
            let cells = &cells.map(|cell| &**cell).collect_vec();
            let spacing = Spacing::Numbers;
            return Draft { cells, boxes: None, format: Format::Line, spacing, locate: &|_| start }
                .read(hints);
        }
        let field = fields.get(self.puzzle.start).map_or("", |field| field);
        let is_number =
            field.len() > 7 && !field.starts_with(['0', '.']) && field.parse::<f64>().is_ok();
        match read_field(field, start, hints, 0).into_iter().at_most_one() {
            Err(_) => Err(Cause::SecondPuzzle.at(start)),
            Ok(None | Some(Err(_))) if is_number && hints.whole_side(field.len()).is_none() => {
                Err(Cause::Number(excerpt(field)).at(start))
            }
            Ok(Some(reading)) => reading,
            Ok(None) => {
                let column = match self.names.get(self.puzzle.start) {
                    Some(name) => format!("{:?}", excerpt(name)),
                    None => "of puzzles".into(),
                };
                Err(Cause::MissingField { found: excerpt(field), column }.at(start))
            }
        }
    }
}
