//! The reader that users see. [`crate::format`] finds the puzzles in a text, and here each one with
//! unread rules is refused unless it has one solution.

use std::fmt;
use std::io::BufRead;
use std::iter::FusedIterator;
use std::path::Path;
use std::str::FromStr;

use super::Solver;
use crate::format::{Cause, Columns, Entries, Entry, Form, Hints, ReadError, Record, Records};
use crate::model::{Grid, Puzzle, Rule, RuleKind, Shape, Symbols};
use crate::runtime::{Budget, Error};

/// The steps in which a puzzle with unread rules must prove to have one solution, so that reading
/// always ends.
const MAX_STEPS: u64 = 20_000_000;

/// A lazy reader of many puzzles, which tells their form from their content.
///
/// It takes one puzzle a line, tables, grids of rows with or without borders, JSON, Open Sudoku's
/// XML, pencil marks, and the forms of variants (ISS, f-puzzles, ipuz and killer strings). An
/// unreadable puzzle is an error in its place, and reading goes on; a source without any puzzle is
/// an error too. So is a puzzle with [unread rules](crate::Unread), unless it has one solution without them.
///
/// The options settle what the text leaves open, and must be set before the first puzzle is read.
/// A reader is not `Send`.
///
/// ```
/// use sudoku_chain::Reader;
///
/// let text = "name,puzzle\nfirst,12..34..21..43..\n\nSecond\n1 . . 4\n. . 1 .\n. 1 . .\n4 . . 1\n";
/// let entries = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((entries[0].line, entries[1].line), (2, 5));
/// assert_eq!(entries[1].puzzle.to_string(), "1..4..1..1..4..1");
/// # Ok::<(), sudoku_chain::ReadError>(())
/// ```
pub struct Reader<'a> {
    entries: Entries<'a>,
    in_hand: std::vec::IntoIter<Result<Entry, ReadError>>,
}

impl<'a> Reader<'a> {
    /// A reader of a source. Nothing is read yet.
    pub fn new(source: impl BufRead + 'a) -> Self {
        Self { entries: Entries::new(source, Hints::default()), in_hand: Vec::new().into_iter() }
    }

    /// The input has this form, so that it is not told from the content.
    #[must_use]
    pub fn form(mut self, form: Form) -> Self {
        self.entries.hints.form = Some(form);
        self
    }

    /// The input is the file of this name. In one that ends in `.iss`, all lines are one puzzle.
    #[must_use]
    pub fn file_name(mut self, name: impl AsRef<Path>) -> Self {
        let ending = name.as_ref().extension().unwrap_or_default();
        self.entries.hints.is_iss_file = ending.eq_ignore_ascii_case("iss");
        self
    }

    /// Every puzzle has this side. That settles whether a line of 16 cells is a row or a 4×4.
    #[must_use]
    pub fn side(mut self, side: usize) -> Self {
        self.entries.hints.side = Some(side);
        self
    }

    /// Every puzzle has this shape, whatever its borders or its side suggest.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.entries.hints.shape = Some(shape);
        self.entries.hints.is_latin |= !shape.has_boxes();
        self.side(shape.side())
    }

    /// The alphabet. That settles whether `0` and `x` are blanks. A puzzle that uses none of these
    /// symbols is read in its own, and gets these in its [`Entry::style`].
    #[must_use]
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.entries.hints.symbols = Some(symbols);
        self
    }

    /// Whether a cell such as `12` is always two pencil marks, or never.
    #[must_use]
    pub fn marks(mut self, marks: bool) -> Self {
        self.entries.hints.marks = Some(marks);
        self
    }

    /// Every puzzle has these rules besides its own. A puzzle that one does not suit is an error in
    /// its place. With `latin`, sides that have no boxes are read too.
    #[must_use]
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        let hints = &mut self.entries.hints;
        hints.rules = hints.rules.iter().cloned().chain(rules).collect();
        if hints.rules.iter().any(|rule| matches!(rule.kind, RuleKind::Digits { least: 0, .. })) {
            hints.symbols.get_or_insert_with(Symbols::from_zero);
        }
        hints.is_latin |= hints.rules.contains(&RuleKind::Latin.into());
        self
    }

    /// Whether to give every puzzle under the rules that were read, whatever its [`Entry::unread`].
    /// Reading then never searches, and [`Solver::check_unread`] can do so on a budget of your own.
    ///
    /// ```
    /// use sudoku_chain::Reader;
    ///
    /// let text = r#"{"grid": "................", "rules": "The corners hold odd digits."}"#;
    /// assert!(Reader::new(text.as_bytes()).next().unwrap().is_err());
    ///
    /// let entry = Reader::new(text.as_bytes()).ignore_unread(true).next().unwrap()?;
    /// assert_eq!(entry.unread.to_string(), r#""The corners hold odd digits.""#);
    /// # Ok::<(), sudoku_chain::ReadError>(())
    /// ```
    #[must_use]
    pub fn ignore_unread(mut self, ignores: bool) -> Self {
        self.entries.hints.ignores_unread = ignores;
        self
    }

    /// The same items in groups, each of which was read without waiting for the source. A program
    /// that answers a group before it asks for the next never keeps its own writer waiting.
    pub fn groups(mut self) -> impl Iterator<Item = Vec<Result<Entry, ReadError>>> + 'a {
        let in_hand = Vec::from_iter(self.in_hand.by_ref());
        let first = (!in_hand.is_empty()).then_some(in_hand);
        let hints = self.entries.hints.clone();
        first.into_iter().chain(self.entries).map(move |group| {
            if hints.ignores_unread {
                return group;
            }
            group.into_iter().map(|reading| checked(reading?, &hints)).collect()
        })
    }

    /// Reads CSV or JSON Lines as whole rows.
    ///
    /// ```
    /// use sudoku_chain::{Columns, Field, Format, Reader};
    ///
    /// let text = "id,puzzle,reply\n7,1..4..1..1..4.2.,1234341221434321\n";
    /// let (records, mut out) = (Reader::new(text.as_bytes()).records(Columns::new().answer("reply"))?, Vec::new());
    /// records.write_header(&["correct"], Format::Csv, &mut out);
    /// for record in records {
    ///     let record = record?;
    ///     let is_correct = record.entry()?.is_solved_by_text(&record.answer().unwrap_or_default());
    ///     record.write(&[("correct", Field::Flag(is_correct))], Format::Csv, &mut out);
    /// }
    /// assert!(out.ends_with(b",1234341221434321,true\n"));
    /// # Ok::<(), sudoku_chain::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the source cannot be read, is one JSON document, or is a CSV without such columns.
    pub fn records(self, columns: Columns) -> Result<Records<'a>, ReadError> {
        self.entries.records(columns)
    }

    /// Reads one grid in which `#` is a given too, for [`Recipe::pattern`](crate::Recipe::pattern). Its digits mean nothing.
    ///
    /// ```
    /// let pattern = sudoku_chain::Reader::new("#..#\n....\n.##.\n#..#".as_bytes()).pattern()?;
    /// assert_eq!(pattern.givens().count(), 6);
    /// # Ok::<(), sudoku_chain::ReadError>(())
    /// ```
    pub fn pattern(self) -> Result<Puzzle, ReadError> {
        self.entries.pattern()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.in_hand.as_slice().is_empty() {
            self.in_hand = self.entries.next()?.into_iter();
        }
        let reading = self.in_hand.next()?;
        Some(reading.and_then(|entry| checked(entry, &self.entries.hints)))
    }
}

impl FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl Record {
    /// Its puzzle, with any boxes and rules that its other fields give.
    pub fn entry(&self) -> Result<Entry, ReadError> {
        checked(self.read()?, self.hints())
    }
}

/// Reads any form that [`Reader`] does, which must hold exactly one puzzle.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let hints = Hints::default();
        let entry = Entries::new(text.as_bytes(), hints.clone()).only()?;
        Ok(checked(entry, &hints)?.puzzle)
    }
}

/// Reads any form that [`Reader`] does, which must hold one complete and valid grid.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::try_from(text.parse::<Puzzle>()?).map_err(|error| Cause::Grid(error).anywhere())
    }
}

#[inline]
fn checked(mut entry: Entry, hints: &Hints) -> Result<Entry, ReadError> {
    if entry.unread.is_empty() || hints.ignores_unread {
        return Ok(entry);
    }
    let solver = Solver::new().threads(1).budget(Budget::new().steps(MAX_STEPS));
    let reason = match solver.check_unread(&entry.puzzle, &entry.unread) {
        Ok(()) => {
            entry.notes.push(entry.unread.note());
            return Ok(entry);
        }
        Err(Error::OutOfBudget) => format!(
            "{} may state a rule that was not read, and the puzzle is too hard to tell whether that matters",
            entry.unread
        ),
        Err(error) => error.to_string(),
    };
    Err(Cause::Unread(reason).on_line(entry.line))
}
