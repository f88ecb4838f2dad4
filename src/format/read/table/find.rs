//! Whether a table starts here. Its first puzzle shows its delimiter, and which row above is its header.

use std::ops::Range;

use itertools::Itertools;

use super::DELIMITERS;
use super::flat::{flat_columns, holds_puzzle};
use super::head::{Head, is_telling, names, trimmed};
use super::sample::{Sample, Samples};
use crate::format::read::claim::{Claim, Content};
use crate::format::read::entry::Hints;
use crate::format::read::error::ReadError;
use crate::format::read::lines::{Lines, Position};
use crate::format::read::role::Role;

pub(in crate::format::read) enum Found {
    /// The lines now stand at its first row.
    Table(Head),
    /// None starts before this line.
    NotBefore(usize),
}

struct Table {
    head: Head,
    start: Position,
    body: Position,
    puzzle_length: usize,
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
        match flat_table(&samples, hints).or_else(|| table(&samples, is_expected, hints)) {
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

fn flat_table(samples: &Samples, hints: &Hints) -> Option<Table> {
    let [header, row] = &samples.rows[..] else { return None };
    let cells =
        flat_columns(&header.fields).filter(|cells| holds_puzzle(&row.fields, cells, hints))?;
    Some(under_header(samples, header, names(&header.fields), cells, hints))
}

fn table(samples: &Samples, is_expected: bool, hints: &Hints) -> Option<Table> {
    let rows = &samples.rows;
    let above = rows.split(Sample::has_grid).next()?;
    let example = rows.iter().rfind(|row| row.has_grid());
    let header = header(above, example, hints);
    let names = header.map_or(Vec::new(), |header| aligned_names(header, example));
    let roles = roles(&names, hints);
    let Some(example) = example else {
        // A spreadsheet's title may seem to name a column, with a grid below it.
        let is_sure = is_expected || samples.goes_on && !rows.iter().skip(1).any(Sample::is_cells);
        let column = roles.iter().position(|&role| role == Role::Puzzle).filter(|_| is_sure)?;
        return Some(under_header(samples, header?, names, column..column + 1, hints));
    };
    let column = choose_column(&roles, example, hints)?;
    let table = match header {
        _ if example.fields.len() == 1 && !is_expected && roles != [Role::Puzzle] => return None,
        Some(header) => under_header(samples, header, names, column..column + 1, hints),
        None => without_header(samples, example.fields.len(), column)?,
    };
    Some(Table { puzzle_length: example.fields.get(column).map_or(0, <[u8]>::len), ..table })
}

fn under_header(
    samples: &Samples,
    header: &Sample,
    names: Vec<String>,
    puzzle: Range<usize>,
    hints: &Hints,
) -> Table {
    let head = Head {
        delimiter: samples.delimiter,
        header: Some(header.fields.clone()),
        roles: roles(&names, hints),
        width: names.len(),
        names,
        puzzle,
    };
    Table { head, start: header.start, body: header.end, puzzle_length: usize::MAX }
}

fn without_header(samples: &Samples, width: usize, column: usize) -> Option<Table> {
    let is_data = |row: &&Sample| row.has_grid() || row.fields.len() == width && row.is_numbered();
    let start = samples.rows.iter().find(is_data)?.start;
    let head = Head {
        delimiter: samples.delimiter,
        header: None,
        names: Vec::new(),
        roles: Vec::new(),
        width,
        puzzle: column..column + 1,
    };
    Some(Table { head, start, body: start, puzzle_length: usize::MAX })
}

fn roles(names: &[String], hints: &Hints) -> Vec<Role> {
    names.iter().map(|name| Role::among(&hints.columns, name)).collect()
}

/// The row that names the columns, among those above the first puzzle.
fn header<'s>(above: &'s [Sample], example: Option<&Sample>, hints: &Hints) -> Option<&'s Sample> {
    let fits = |row: &&Sample| example.is_none_or(|own| own.fields.len() == row.fields.len());
    let is_telling = |row: &&Sample| {
        let names_puzzle = row.fields.iter().any(|field| field.ends_with(b"puzzle"));
        let is_remark = row.is_comment && row.is_prose() && !names_puzzle;
        is_telling(&row.fields, hints) && !is_remark
    };
    (above.iter().filter(fits).find(is_telling))
        .or_else(|| above.iter().filter(|row| row.fields.len() > 1).find(is_telling))
        .or_else(|| above.iter().filter(fits).find(|row| may_be_names(row)))
}

/// Whether a row is the words of a header, or the numbers that a data frame without names gives its columns.
fn may_be_names(row: &Sample) -> bool {
    let names = names(&row.fields);
    let written = names.iter().filter(|name| !name.is_empty());
    let is_sentence = row.is_comment || row.is_prose() && !names[0].is_empty();
    let is_one_word = matches!(&names[..], [only] if !only.is_empty() && !only.contains(' '));
    let are_words = (is_one_word || written.clone().count() > 1) && !row.is_numbered();
    let are_numbers = written.zip(0..).all(|(name, number)| name.parse() == Ok(number))
        && names.last().is_some_and(|last| !last.is_empty());
    !is_sentence && (are_words || are_numbers)
}

/// R writes no name above its row numbers, not even an empty one.
fn aligned_names(header: &Sample, example: Option<&Sample>) -> Vec<String> {
    let mut names = names(&header.fields);
    if let Some(Sample { contents, .. }) = example
        && contents.len() == names.len() + 1
        && let Some(column) = names.iter().position(|name| Role::of(name) == Role::Puzzle)
        && contents[column] == Content::Other
        && contents[column + 1] != Content::Other
    {
        names.insert(0, String::new());
    }
    names
}

/// The column of puzzles, by its name or else by what it holds in this row.
fn choose_column(roles: &[Role], row: &Sample, hints: &Hints) -> Option<usize> {
    let has_solved_grid = row.contents.contains(&Content::SolvedGrid);
    let claim = |column: usize| {
        let content = row.contents.get(column).copied().unwrap_or(Content::Other);
        let role = match roles.get(column) {
            Some(Role::Other) if hints.columns.puzzle.is_some() => return None,
            Some(Role::Solution) if content != Content::SolvedGrid => return None,
            Some(&role) => role,
            None if row.fields.len() > 1 && is_sentence(&row.fields[column]) => return None,
            None => Role::Other,
        };
        // Beside a solved grid, a long code is more likely a hash than a damaged puzzle.
        Claim::of(role, content).filter(|&claim| claim != Claim::Faulty || !has_solved_grid)
    };
    let columns = 0..roles.len().max(row.fields.len());
    let (_, column) = columns.filter_map(|column| Some((claim(column)?, column))).min()?;
    Some(column)
}

/// Without a header, a field with spaces is part of a sentence that happens to hold a comma.
fn is_sentence(field: &[u8]) -> bool {
    trimmed(field).contains(' ') && !field.contains(&b'\n')
}
