//! Reading puzzles, one a line or as rows of single symbols.

use std::io::BufRead;
use std::pin::Pin;
use std::str::FromStr;

use genawaiter::rc::{Co, Gen};

use super::{Format, Style};
use crate::grid::{Puzzle, Shape, Symbols};

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The style nearest to how it was written.
    pub style: Style,
    /// The line where it starts, from 1.
    pub line: usize,
}

/// Why a puzzle could not be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    cause: String,
}

type Group = Vec<Result<Entry, ReadError>>;

/// A lazy reader of many puzzles.
pub struct Reader<'a> {
    source: Box<dyn BufRead + 'a>,
    shape: Option<Shape>,
}

impl<'a> Reader<'a> {
    /// Reads from a source.
    pub fn new(source: impl BufRead + 'a) -> Self {
        Self { source: Box::new(source), shape: None }
    }

    /// Gives every puzzle this shape.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// The puzzles, in groups.
    pub fn groups(self) -> impl Iterator<Item = Group> + 'a {
        Gen::new(|co| -> Pin<Box<dyn Future<Output = ()> + 'a>> { Box::pin(self.read(co)) })
            .into_iter()
    }

    async fn read(self, co: Co<Group>) {
        let (mut rows, mut boxed, mut last) = (Vec::<Vec<char>>::new(), false, 0);
        for (line, text) in (1..).zip(self.source.lines()) {
            last = line;
            let text = match text {
                Ok(text) => text,
                Err(error) => {
                    return co
                        .yield_(vec![Err(ReadError { line, cause: error.to_string() })])
                        .await;
                }
            };
            if text.trim().is_empty() || text.starts_with(['#', '+']) || text.starts_with("Grid ") {
                continue;
            }
            boxed |= text.contains('|');
            rows.push(text.chars().filter(|c| !" |".contains(*c)).collect());
            let format = match rows.len() {
                1 if rows[0].len() > 61 => Format::Line,
                count if count < rows[0].len() => continue,
                _ if std::mem::take(&mut boxed) => Format::Boxed,
                _ => Format::Rows,
            };
            let style = Style::new(format, Symbols::standard());
            let entry = puzzle(&std::mem::take(&mut rows).concat(), self.shape)
                .map(|puzzle| Entry { puzzle, style, line });
            co.yield_(vec![entry.map_err(|cause| ReadError { line, cause })]).await;
        }
        if !rows.is_empty() {
            co.yield_(vec![Err(ReadError { line: last, cause: "the grid ends early".into() })])
                .await;
        }
    }
}

fn puzzle(cells: &[char], shape: Option<Shape>) -> Result<Puzzle, String> {
    let symbols = Symbols::standard();
    let number = |c: &char| match symbols.characters().iter().position(|symbol| symbol == c) {
        Some(index) => Ok(index as u8 + 1),
        None if "._0".contains(*c) => Ok(0),
        None => Err(format!("found {c:?}, expected a symbol or a blank")),
    };
    let numbers = cells.iter().map(number).collect::<Result<Vec<u8>, _>>()?;
    let rows: Vec<_> = numbers.chunks(numbers.len().isqrt().max(1)).collect();
    shape
        .map_or_else(|| Puzzle::from_rows(&rows), |shape| Puzzle::from_rows_in(shape, &rows))
        .map_err(|e| e.to_string())
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let cells: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        puzzle(&cells, None).map_err(|cause| ReadError { line: 1, cause })
    }
}
