//! `--set`: changing a few cells of a puzzle without editing its file.

use std::str::FromStr;

use itertools::Itertools;
use sudoku_chain::{Cell, Puzzle, Symbols};

/// Clues such as `r1c6=8 r2c3=.`, as `check` suggests them.
#[derive(Clone)]
pub struct Edits(Vec<(Cell, String)>);

impl FromStr for Edits {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let edit = |word: &str| {
            let (cell, symbol) = word.split_once('=')?;
            Some((cell.parse().ok()?, symbol.into()))
        };
        let edits: Option<_> =
            text.split([' ', ',']).filter(|word| !word.is_empty()).map(edit).collect();
        edits.map(Self).ok_or("expected clues such as r1c6=8, or r1c6=. to blank a cell")
    }
}

impl Edits {
    pub fn apply(&self, puzzle: &mut Puzzle, symbols: &Symbols) -> Result<(), String> {
        let shape = puzzle.shape();
        for (cell, symbol) in &self.0 {
            let digit = shape.digits().iter().find(|&digit| symbols.name(digit) == *symbol);
            if !shape.contains(*cell) {
                return Err(format!("--set: {cell} is outside the grid"));
            } else if digit.is_none() && !["", ".", "0"].contains(&symbol.as_str()) {
                let known = shape.digits().iter().map(|digit| symbols.name(digit)).join(" ");
                return Err(format!("--set: found {symbol:?}, expected a dot or one of {known}"));
            }
            puzzle.set(*cell, digit);
        }
        Ok(())
    }
}
