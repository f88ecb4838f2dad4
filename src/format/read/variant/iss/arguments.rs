//! The arguments of one ISS item, taken in turn. A fault names the argument by its number.

use crate::format::geometry::{cell_at, ray};
use crate::model::{Cell, excerpt};

pub(super) struct Arguments<'a> {
    words: Vec<&'a str>,
    taken: usize,
    side: usize,
}

impl<'a> Arguments<'a> {
    pub fn new(item: &'a str, side: usize) -> Self {
        Self { words: item.split('~').skip(1).collect(), taken: 0, side }
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.words.get(self.taken).copied()
    }

    /// Passes the next argument if it is like this.
    pub fn skip_if(&mut self, test: impl Fn(&str) -> bool) -> bool {
        let passes = self.peek().is_some_and(test);
        self.taken += usize::from(passes);
        passes
    }

    /// How many arguments are left.
    pub fn remaining(&self) -> usize {
        self.words.len().saturating_sub(self.taken)
    }

    /// Removes the last argument if it is this word.
    pub fn ends_in(&mut self, word: &str) -> bool {
        self.words.pop_if(|last| *last == word).is_some()
    }

    pub fn take<T>(
        &mut self,
        expected: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, String> {
        let word = self.peek();
        self.taken += 1;
        let place = self.taken;
        word.and_then(read).ok_or_else(|| match word.map(excerpt) {
            Some(word) => format!("found {word:?} as argument {place}, expected {expected}"),
            None => format!("argument {place} is missing, expected {expected}"),
        })
    }

    pub fn number<T: std::str::FromStr>(&mut self) -> Result<T, String> {
        self.take("a whole number", |word| word.parse().ok())
    }

    pub fn cell(&mut self) -> Result<Cell, String> {
        let side = self.side;
        self.take("a cell of the grid, such as R1C2", |word| cell(word, side))
    }

    /// The cells up to the end, or to an argument that `ends` their list.
    pub fn cells_until(&mut self, ends: impl Fn(&str) -> bool) -> Result<Vec<Cell>, String> {
        let mut cells = Vec::new();
        while self.peek().is_some_and(|word| !ends(word)) {
            cells.push(self.cell()?);
        }
        Ok(cells)
    }

    pub fn cells(&mut self) -> Result<Vec<Cell>, String> {
        self.cells_until(|_| false)
    }

    /// The cells of `R3` or `C3`, from the left or the top.
    pub fn line(&mut self) -> Result<Vec<Cell>, String> {
        let side = self.side;
        self.take("a row or a column of the grid, such as R3 or C3", |word| {
            let (axis, number) = word.split_at_checked(1)?;
            let index = i32::from(number.parse::<u8>().ok()?) - 1;
            let cells = match axis {
                "R" | "r" => ray([index, 0], [0, 1], side),
                "C" | "c" => ray([0, index], [1, 0], side),
                _ => return None,
            };
            Some(cells).filter(|cells| !cells.is_empty())
        })
    }

    pub fn end(&mut self) -> Result<(), String> {
        while self.skip_if(str::is_empty) {}
        self.peek().map_or(Ok(()), |_| self.take("no more", |_| None))
    }
}

/// A coordinate is one character, with `a` to `g` for 10 to 16.
pub(super) fn cell(word: &str, side: usize) -> Option<Cell> {
    let &[b'R' | b'r', row, b'C' | b'c', column] = word.as_bytes() else { return None };
    let index = |coordinate| Some(char::from(coordinate).to_digit(17)? as i32 - 1);
    cell_at([index(row)?, index(column)?], side)
}
