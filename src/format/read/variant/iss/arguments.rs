//! The arguments of one ISS item, taken in turn. A fault names the argument by its number.

use crate::format::geometry::{Coordinates, cell_at, ray};
use crate::model::{Cell, Shape, excerpt};

pub(super) struct Arguments<'a> {
    words: Vec<&'a str>,
    taken: usize,
    shape: Shape,
}

impl<'a> Arguments<'a> {
    pub fn new(item: &'a str, shape: Shape) -> Self {
        Self { words: item.split('~').skip(1).collect(), taken: 0, shape }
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
        let shape = self.shape;
        self.take("a cell of the grid, such as R1C2", |word| cell(word, shape))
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

    /// As `cells_until`, where `-` cuts the list. It also gives how many cells come before each cut.
    pub fn parts_until(
        &mut self,
        ends: impl Fn(&str) -> bool,
    ) -> Result<(Vec<Cell>, Vec<u32>), String> {
        let mut cells = Vec::new();
        let mut cuts = Vec::new();
        loop {
            cells.extend(self.cells_until(|word| word == "-" || ends(word))?);
            if !self.skip_if(|word| word == "-") {
                return Ok((cells, cuts));
            }
            cuts.push(cells.len() as u32);
        }
    }

    /// An argument that may be empty or left out.
    pub fn optional<T>(
        &mut self,
        expected: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        if self.skip_if(str::is_empty) || self.peek().is_none() {
            return Ok(None);
        }
        self.take(expected, read).map(Some)
    }

    /// Numbers such as `1_2_5`.
    pub fn digits(&mut self) -> Result<Vec<u8>, String> {
        self.take("digits such as 1_2_5", |word| {
            word.split('_').map(|digit| digit.parse().ok()).collect()
        })
    }

    /// The cells of `R3` or `C3`, from the left or the top.
    pub fn line(&mut self) -> Result<Vec<Cell>, String> {
        let shape = self.shape;
        self.take("a row or a column of the grid, such as R3 or C3", |word| {
            let (axis, number) = word.split_at_checked(1)?;
            let index = i32::from(number.parse::<u8>().ok()?) - 1;
            let cells = match axis {
                "R" | "r" => ray([index, 0], [0, 1], shape),
                "C" | "c" => ray([0, index], [1, 0], shape),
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

/// A cell of the main grid, or of a layer as its name and a number.
pub(super) fn cell(word: &str, shape: Shape) -> Option<Cell> {
    if let Some(point) = coordinates(word) {
        return cell_at(point, shape);
    }
    let name = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let layer = shape.layer(name)?;
    let place = match (&word[name.len()..], layer.cells().len()) {
        ("", 1) => 0,
        (number, len) => {
            number.parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < len)?
        }
    };
    Some(layer.cell(place))
}

/// A coordinate is one character, with `a` to `g` for 10 to 16.
pub(super) fn coordinates(word: &str) -> Option<Coordinates> {
    let &[b'R' | b'r', row, b'C' | b'c', column] = word.as_bytes() else { return None };
    let index = |coordinate| Some(char::from(coordinate).to_digit(17)?.checked_sub(1)? as i32);
    Some([index(row)?, index(column)?])
}
