//! Whether a table starts here. Its first puzzle shows its delimiter, and which row above is its header.

use std::ops::Range;

use csv::ByteRecord;
use itertools::Itertools;

use super::DELIMITERS;
use super::head::{Head, is_telling, puzzle_in, trimmed};
use super::rows::{Glance, Parsed, Parser};
use crate::format::read::entry::{Hints, has_blanks, whole_side};
use crate::format::read::error::ReadError;
use crate::format::read::lines::{Lines, Position};
use crate::format::read::role::Role;
use crate::model::Cell;

/// The most rows that are searched for a first puzzle.
const LOOK_AHEAD: usize = 100;

/// A longer field is data, and no name.
const MAX_NAME: usize = 60;

pub(in crate::format::read) enum Found {
    /// The lines now stand at its first row.
    Table(Head),
    /// None starts before this line.
    NotBefore(usize),
}

struct Sample {
    start: Position,
    end: Position,
    fields: ByteRecord,
    is_comment: bool,
    /// What each field holds.
    grids: Vec<Grid>,
}

#[derive(Clone, Copy, PartialEq)]
enum Grid {
    None,
    Faulty,
    Solved,
    Puzzle,
}

/// The first rows under one delimiter.
struct Samples {
    delimiter: u8,
    rows: Vec<Sample>,
    /// Whether more rows follow, or a quote that hides them.
    goes_on: bool,
}

/// `is_expected` is whether the source is known to be a table, which may then have one column or no rows.
pub(in crate::format::read) fn find(
    lines: &mut Lines,
    is_expected: bool,
    hints: &Hints,
) -> Result<Found, ReadError> {
    let start = lines.position();
    let first = lines.peek()?.map_or(Vec::new(), |line| line.content().to_vec());
    let mut delimiters = DELIMITERS.into_iter().filter(|byte| first.contains(byte)).collect_vec();
    let may_be_one_column = is_expected || delimiters.is_empty();
    if may_be_one_column && !delimiters.contains(&b',') {
        delimiters.push(b',');
    }
    let mut tables = Vec::new();
    let mut next_try = usize::MAX;
    for delimiter in delimiters {
        let samples = Samples::take(lines, delimiter, may_be_one_column, hints)?;
        lines.go_back(start);
        match samples.table(is_expected, hints) {
            Some(table) => tables.push(table),
            None => next_try = next_try.min(samples.next_try(start)),
        }
    }
    // The right delimiter cuts the puzzle out most closely.
    Ok(match tables.into_iter().min_by_key(|table| table.puzzle_length) {
        Some(table) if table.start == start => {
            lines.go_back(table.body);
            Found::Table(table.head)
        }
        Some(table) => Found::NotBefore(table.start.line),
        None => Found::NotBefore(next_try),
    })
}

struct Table {
    head: Head,
    start: Position,
    body: Position,
    puzzle_length: usize,
}

impl Samples {
    /// The rows up to the first that has a puzzle with blanks.
    fn take(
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
            let mut fields = ByteRecord::new();
            let is_parted =
                parser.lines().peek()?.is_some_and(|line| line.bytes.contains(&delimiter));
            match glance {
                Glance::End => return Ok(Self { goes_on: false, ..samples }),
                Glance::Gap | Glance::Filler => _ = parser.lines().next()?,
                // Of comments, only the first line may be a header, as NumPy writes it.
                Glance::Comment if !samples.rows.is_empty() || !is_parted => {
                    _ = parser.lines().next()?
                }
                Glance::Comment | Glance::Fields => match parser.parse(&mut fields)? {
                    Parsed::OpenQuote => break,
                    Parsed::Row if fields.len() == 1 && !may_be_one_column => {
                        return Ok(Self { goes_on: false, ..samples });
                    }
                    Parsed::Row => {
                        let is_comment = glance == Glance::Comment;
                        let grid =
                            |field| if is_comment { Grid::None } else { Grid::of(field, hints) };
                        let grids = fields.iter().map(grid).collect_vec();
                        let end = parser.lines().position();
                        samples.rows.push(Sample { start, end, fields, is_comment, grids });
                        if samples.is_enough(hints) {
                            break;
                        }
                    }
                },
            }
        }
        Ok(samples)
    }

    fn is_enough(&self, hints: &Hints) -> bool {
        match &self.rows[..] {
            [header, _] if flat_columns(&header.fields).is_some() => true,
            [only] if only.fields.len() == 1 && !is_telling(&only.fields, hints) => true,
            [.., last] if last.grids.contains(&Grid::Puzzle) => true,
            [header, .., last] => {
                let is_named = |(name, grid): (&[u8], &Grid)| {
                    *grid != Grid::None
                        && Role::among(&hints.columns, &trimmed(name)) == Role::Puzzle
                };
                last.fields.len() == 1 || header.fields.iter().zip(&last.grids).any(is_named)
            }
            _ => false,
        }
    }

    /// The first line after these that may start a table. A stray quote in a title may hide one.
    fn next_try(&self, start: Position) -> usize {
        let is_one_line = |row: &&Sample| row.end.line == row.start.line + 1;
        let last = self.rows.iter().take_while(is_one_line).last();
        last.map_or(0, |row| row.start.line).max(start.line + 1)
    }

    fn table(&self, is_expected: bool, hints: &Hints) -> Option<Table> {
        let first_data = self.rows.iter().position(Sample::has_grid);
        let above = &self.rows[..first_data.unwrap_or(self.rows.len())];
        if let Some(table) = self.flat_table(hints) {
            return Some(table);
        }
        let example =
            self.rows.last().filter(|row| row.has_grid()).or(first_data.map(|row| &self.rows[row]));
        let header = header(above, example, hints);
        let mut names = header.map_or(Vec::new(), |row| names(&row.fields));
        // R writes no name above its row numbers, not even an empty one.
        if let Some(row) = example
            && header.is_some()
            && names.len() + 1 == row.fields.len()
            && let Some(column) = names.iter().position(|name| Role::of(name) == Role::Puzzle)
            && row.grids[column] == Grid::None
            && row.grids[column + 1] != Grid::None
        {
            names.insert(0, String::new());
        }
        let roles = names.iter().map(|name| Role::among(&hints.columns, name)).collect_vec();
        let is_numbers =
            |row: &Sample| row.fields.len() >= 4 && row.fields.iter().all(|f| f.len() <= 4);
        let is_sure = is_expected || self.goes_on && !self.rows.iter().skip(1).any(is_numbers);
        let column = match example {
            Some(row) => choose_column(&roles, row, hints)?,
            None if is_sure => roles.iter().position(|&role| role == Role::Puzzle)?,
            None => return None,
        };
        let width = if header.is_some() { names.len() } else { example?.fields.len() };
        if width == 1 && header.is_none() && !is_expected {
            return None;
        }
        let is_data =
            |row: &&Sample| row.has_grid() || row.fields.len() == width && row.is_numbered();
        let first = header.or_else(|| self.rows.iter().find(is_data))?;
        let head = Head {
            delimiter: self.delimiter,
            header: header.map(|row| row.fields.clone()),
            names,
            roles,
            width,
            puzzle: column..column + 1,
        };
        Some(Table {
            head,
            start: first.start,
            body: header.map_or(first.start, |row| row.end),
            puzzle_length: example
                .and_then(|row| row.fields.get(column))
                .map_or(usize::MAX, <[u8]>::len),
        })
    }

    /// A table with a column for each cell. Its rows repeat digits, as those of one large grid do not.
    fn flat_table(&self, hints: &Hints) -> Option<Table> {
        let [header, row] = &self.rows[..] else { return None };
        let puzzle = flat_columns(&header.fields)?;
        let side = puzzle.len().isqrt();
        let cells = row.fields.iter().take(puzzle.end).skip(puzzle.start);
        let digits = cells.filter_map(|cell| trimmed(cell).parse::<f64>().ok()).map(|n| n as usize);
        let digits = digits.filter(|&digit| digit > 0).collect_vec();
        let is_whole = digits.iter().all(|&digit| digit <= side) && !digits.iter().all_unique();
        if !hints.side.map_or(is_whole, |own| own == side) {
            return None;
        }
        let names = names(&header.fields);
        let head = Head {
            delimiter: self.delimiter,
            header: Some(header.fields.clone()),
            roles: names.iter().map(|name| Role::among(&hints.columns, name)).collect(),
            width: names.len(),
            names,
            puzzle,
        };
        Some(Table { head, start: header.start, body: header.end, puzzle_length: 0 })
    }
}

impl Grid {
    fn of(field: &[u8], hints: &Hints) -> Self {
        match puzzle_in(field, hints) {
            None => Self::None,
            Some(Err(_)) => Self::Faulty,
            Some(reading) if has_blanks(&reading) => Self::Puzzle,
            Some(Ok(_)) => Self::Solved,
        }
    }
}

impl Sample {
    /// A faulty grid counts only if it is mostly cells, since a long name may look like one.
    fn has_grid(&self) -> bool {
        let is_cells =
            |field: &[u8]| field.iter().filter(|byte| byte.is_ascii_alphabetic()).count() < 3;
        let is_grid = |(field, grid): (&[u8], &Grid)| match grid {
            Grid::None => false,
            Grid::Faulty => is_cells(field) || field.len() > MAX_NAME,
            Grid::Solved | Grid::Puzzle => true,
        };
        self.fields.iter().zip(&self.grids).any(is_grid)
    }

    /// Whether it starts with its number or its date, as a row without a puzzle still may.
    fn is_numbered(&self) -> bool {
        self.fields[0].first().is_some_and(u8::is_ascii_digit) && !self.is_prose()
    }

    fn is_prose(&self) -> bool {
        self.fields.iter().skip(1).any(|field| field.starts_with(b" "))
    }
}

fn names(header: &ByteRecord) -> Vec<String> {
    header.iter().map(|name| trimmed(name).into()).collect()
}

/// The row that names the columns, among those above the first puzzle.
fn header<'s>(above: &'s [Sample], example: Option<&Sample>, hints: &Hints) -> Option<&'s Sample> {
    let fits =
        |row: &&Sample| example.is_none_or(|example| example.fields.len() == row.fields.len());
    let is_telling = |row: &&Sample| {
        let names_puzzle = row.fields.iter().any(|field| field.ends_with(b"puzzle"));
        is_telling(&row.fields, hints) && (!row.is_comment || !row.is_prose() || names_puzzle)
    };
    // A data frame without names numbers its columns.
    let is_plain = |row: &&Sample| {
        let names = names(&row.fields);
        let named = || names.iter().filter(|name| !name.is_empty());
        let are_words = named().count() > 1 && !row.is_numbered();
        let are_numbers = named().zip(0..).all(|(name, number)| name.parse() == Ok(number));
        let is_sentence = row.is_prose() && !row.fields[0].is_empty();
        !row.is_comment
            && !is_sentence
            && (are_words || are_numbers && names.last() != Some(&String::new()))
    };
    let rows = above.iter();
    (rows.clone().filter(fits).find(is_telling))
        .or_else(|| rows.clone().filter(|row| row.fields.len() > 1).find(is_telling))
        .or_else(|| rows.clone().filter(fits).find(is_plain))
}

/// The column of puzzles, by its name or else by what it holds in this row.
fn choose_column(roles: &[Role], row: &Sample, hints: &Hints) -> Option<usize> {
    let role = |column: usize| roles.get(column).copied();
    let is_free = |column: usize| match role(column) {
        Some(role) => role == Role::Other && hints.columns.puzzle.is_none(),
        // Without a header, a field with spaces is a sentence that happens to hold a comma.
        None => {
            !trimmed(&row.fields[column]).contains(' ')
                || row.fields.len() == 1
                || row.fields[column].contains(&b'\n')
        }
    };
    let first = |test: &dyn Fn(usize, Grid) -> bool| {
        row.grids.iter().enumerate().position(|(column, &grid)| test(column, grid))
    };
    first(&|column, grid| role(column) == Some(Role::Puzzle) && grid != Grid::None)
        .or_else(|| first(&|column, grid| is_free(column) && grid == Grid::Puzzle))
        .or_else(|| roles.iter().position(|&role| role == Role::Puzzle))
        .or_else(|| {
            first(&|column, grid| {
                is_free(column)
                    && grid == Grid::Faulty
                    && row.has_grid()
                    && row.fields[column].iter().all(|b| !b.is_ascii_alphabetic())
            })
        })
        .or_else(|| first(&|column, grid| is_free(column) && grid == Grid::Solved))
        .or_else(|| {
            first(&|column, grid| role(column) == Some(Role::Solution) && grid == Grid::Solved)
        })
}

/// Whether a line that looks like a row of a grid may name a column for each cell.
pub(in crate::format::read) fn may_be_flat(line: &str) -> bool {
    let fields = line.as_bytes().split(|byte| DELIMITERS.contains(byte));
    flat_columns(&fields.collect()).is_some()
}

/// The columns that are named for the cells in turn: `0` to `80`, `cell_1` on, or `r1c1` on.
fn flat_columns(header: &ByteRecord) -> Option<Range<usize>> {
    let names = (header.len() >= 16).then(|| names(header))?;
    let numbered = |name: &str| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<usize>().ok()?))
    };
    let follows =
        |name: &String, next: &String| match (name.parse::<Cell>(), next.parse::<Cell>()) {
            (Ok(cell), Ok(next)) => cell < next,
            _ => numbered(name)
                .is_some_and(|(stem, number)| numbered(next) == Some((stem, number + 1))),
        };
    let mut start = 0;
    for run in names.chunk_by(follows) {
        if whole_side(run.len()).is_some() {
            return Some(start..start + run.len());
        }
        start += run.len();
    }
    None
}
