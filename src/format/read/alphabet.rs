//! Which alphabet a puzzle is written in. An alphabet's symbols win over the markers for a blank.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};

use super::Hints;
use crate::model::Symbols;

/// Whether a character marks a blank, unless it is a symbol. `0` is left to [`Alphabet`].
pub(super) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '_' | '-' | '*' | '+' | 'x' | 'X')
}

pub(super) struct Alphabet {
    pub symbols: Symbols,
    side: usize,
    /// The number that each character stands for, 0 for a blank.
    numbers: BTreeMap<char, u8>,
}

impl Alphabet {
    fn new(symbols: Symbols, side: usize) -> Self {
        let own = symbols.characters().iter().copied().take(side).zip(1..=u8::MAX);
        let other_case = own.clone().flat_map(|(c, number)| {
            [(c.to_ascii_lowercase(), number), (c.to_ascii_uppercase(), number)]
        });
        let blanks = "0._-*+xX".chars().map(|blank| (blank, 0));
        // Later entries replace earlier ones.
        let numbers = chain!(other_case, blanks, own).collect();
        Self { symbols, side, numbers }
    }

    pub fn number(&self, character: char) -> Option<u8> {
        self.numbers.get(&character).copied()
    }

    /// What a cell may hold, for an error message.
    pub fn expected(&self) -> String {
        let own = &self.symbols.characters()[..self.side.min(self.symbols.characters().len())];
        match own {
            [first, .., last] if own.len() > 25 => {
                format!("a symbol from {first} to {last}, or a blank")
            }
            _ => format!("one of {}, or a blank", String::from_iter(own)),
        }
    }
}

/// The alphabet for a grid with these characters: the user's, or else the one that fits best.
pub(super) fn choose(
    side: usize,
    characters: impl Iterator<Item = char>,
    hints: &Hints,
) -> Alphabet {
    let counts = characters.counts();
    let used = || counts.iter().filter(|&(&c, _)| !is_blank(c) && c != '0');
    if let Some(symbols) = &hints.symbols
        && (used().next().is_none() || used().any(|(c, _)| symbols.characters().contains(c)))
    {
        return Alphabet::new(symbols.clone(), side);
    }

    let standard = Symbols::standard().characters()[..side].to_vec();
    let zeros = counts.get(&'0').copied().unwrap_or(0);
    // A 0 is a value where something else marks the blanks, or where nothing is blank.
    let has_blanks = counts.keys().any(|&c| is_blank(c) && !standard.contains(&c));
    let from_zero = (side > 9 && zeros > 0 && (has_blanks || zeros == side))
        .then(|| [&['0'], &standard[..side - 1]].concat());
    let letters = (side <= 26).then(|| ('A'..='Z').take(side).collect_vec());

    let in_both_cases = |upper: Vec<char>| {
        let lower = (side <= 35).then(|| upper.iter().map(char::to_ascii_lowercase).collect());
        chain!([upper], lower)
    };
    let misfit = |symbols: &Vec<char>| -> (usize, usize) {
        let foreign = used().filter(|(c, _)| !symbols.contains(c));
        let strays = foreign
            .clone()
            .filter(|(c, _)| !symbols.iter().any(|symbol| symbol.eq_ignore_ascii_case(c)));
        (strays.map(|(_, count)| count).sum(), foreign.map(|(_, count)| count).sum())
    };
    let best =
        chain!(from_zero, [standard.clone()], letters).flat_map(in_both_cases).min_by_key(misfit);
    Alphabet::new(
        best.filter(|best| *best != standard)
            .map_or(Symbols::standard(), |best| Symbols::listed(&best)),
        side,
    )
}
