//! The first rows of what may be a table, and what their fields hold.

use csv::ByteRecord;

use super::flat::flat_columns;
use super::head::{is_telling, puzzle_in, trimmed};
use super::parser::{Glance, Parsed, Parser};
use crate::format::read::claim::Content;
use crate::format::read::entry::Hints;
use crate::format::read::error::ReadError;
use crate::format::read::lines::{Lines, Position};
use crate::format::read::role::Role;

/// The most lines that are searched for a first puzzle.
const LOOK_AHEAD: usize = 100;

/// A longer field is data, and no name.
const MAX_NAME: usize = 60;

/// The rows under one delimiter, up to the first that has a puzzle.
pub(super) struct Samples {
    pub delimiter: u8,
    pub rows: Vec<Sample>,
    /// Whether more rows follow, or a quote that hides them.
    pub goes_on: bool,
}

pub(super) struct Sample {
    pub start: Position,
    pub end: Position,
    pub fields: ByteRecord,
    pub is_comment: bool,
    /// What each field holds.
    pub contents: Vec<Content>,
}

impl Samples {
    pub fn take(
        lines: &mut Lines,
        delimiter: u8,
        may_be_one_column: bool,
        hints: &Hints,
    ) -> Result<Self, ReadError> {
        let mut parser = Parser::new(lines, delimiter);
        let mut samples = Self { delimiter, rows: Vec::new(), goes_on: true };
        for _ in 0..LOOK_AHEAD {
            let start = parser.lines().position();
            let glance = parser.glance()?;
            // Of comments, only the first line may be a header, as NumPy writes it.
            let may_be_header = samples.rows.is_empty() && parser.is_parted()?;
            match glance {
                Glance::End => return Ok(Self { goes_on: false, ..samples }),
                Glance::Fields => {}
                Glance::Comment if may_be_header => {}
                Glance::Comment | Glance::Gap | Glance::Filler => {
                    parser.lines().next()?;
                    continue;
                }
            }
            let mut fields = ByteRecord::new();
            if let Parsed::OpenQuote = parser.parse(&mut fields)? {
                break;
            }
            if fields.len() == 1 && !may_be_one_column {
                return Ok(Self { goes_on: false, ..samples });
            }
            let is_comment = glance == Glance::Comment;
            let content =
                |field| if is_comment { Content::Other } else { content_of(field, hints) };
            let contents = fields.iter().map(content).collect();
            let end = parser.lines().position();
            samples.rows.push(Sample { start, end, fields, is_comment, contents });
            if samples.are_enough(hints) {
                break;
            }
        }
        Ok(samples)
    }

    fn are_enough(&self, hints: &Hints) -> bool {
        let is_named_grid = |(name, content): (&[u8], &Content)| {
            *content != Content::Other
                && Role::among(&hints.columns, &trimmed(name)) == Role::Puzzle
        };
        match &self.rows[..] {
            [.., last] if last.has_blanks() => true,
            [only] => only.fields.len() == 1 && !is_telling(&only.fields, hints),
            [header, _] if flat_columns(&header.fields).is_some() => true,
            [header, .., last] => {
                last.fields.len() == 1
                    || header.fields.iter().zip(&last.contents).any(is_named_grid)
            }
            [] => false,
        }
    }

    /// The first line after `start` at which a table could begin. A stray quote in a title may hide one.
    pub fn next_try(&self, start: Position) -> usize {
        let is_one_line = |row: &&Sample| row.end.line == row.start.line + 1;
        let last = self.rows.iter().take_while(is_one_line).last();
        last.map_or(0, |row| row.start.line).max(start.line + 1)
    }
}

/// A faulty grid counts only if it is mostly cells, since a long name may look like one.
fn content_of(field: &[u8], hints: &Hints) -> Content {
    let letters = || field.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    match Content::of(puzzle_in(field, hints).as_ref()) {
        Content::FaultyGrid if field.len() <= MAX_NAME && letters() >= 3 => Content::Other,
        content => content,
    }
}

impl Sample {
    pub fn has_grid(&self) -> bool {
        self.contents.iter().any(|&content| content != Content::Other)
    }

    fn has_blanks(&self) -> bool {
        self.contents.iter().any(|content| matches!(content, Content::Puzzle | Content::Mask))
    }

    /// Whether it starts with its number or its date, as a row without a puzzle still may.
    pub fn is_numbered(&self) -> bool {
        self.fields[0].first().is_some_and(u8::is_ascii_digit) && !self.is_prose()
    }

    pub fn is_prose(&self) -> bool {
        self.fields.iter().skip(1).any(|field| field.starts_with(b" "))
    }

    /// Whether it could be a row of a spreadsheet's grid.
    pub fn is_cells(&self) -> bool {
        self.fields.len() >= 4 && self.fields.iter().all(|field| field.len() <= 4)
    }
}
