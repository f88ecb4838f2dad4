//! What the text of a cell stands for. An alphabet's symbols win over the markers for a blank.

use std::sync::LazyLock;

use itertools::{Itertools, chain};

use super::entry::Hints;
use crate::model::{Digit, DigitSet, Shape, Symbols};

/// Whether a character marks a blank, unless it is a symbol. `0` is left to [`Alphabet`].
pub(super) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '_' | '-' | '*' | '+' | '?' | 'x' | 'X')
}

/// What programs write for a blank.
const NULLS: [&str; 9] = ["", "-1", "-1.", "-1.0", "null", "None", "nan", "NaN", "NA"];

/// A cell's text without what programs add: `.` for any blank but `0` and `X`, and `7` for `07`,
/// `.7`, `7.0`, `7.00e+00` or .sdx's `u7`. Forums flag pencil marks as `*27` or `-27`.
#[inline]
pub(super) fn bare<'a>(text: &'a str, side: usize, hints: &Hints) -> &'a str {
    if text.len() == 1 { text } else { without_padding(text, side, hints) }
}

fn without_padding<'a>(text: &'a str, side: usize, hints: &Hints) -> &'a str {
    static NUMERALS: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..=Shape::MAX_SIDE).map(|number| number.to_string()).collect());
    if !text.is_empty() && hints.owns(text) && !text.contains('.') {
        return text;
    }
    let is_short = text.len() <= 2 || side >= 100 && text.len() == 3;
    if NULLS.contains(&text) || is_short && text.chars().all_equal_value().is_ok_and(is_blank) {
        return ".";
    }
    let number = match text.as_bytes() {
        [b'*' | b'-', b'1'..=b'9', b'1'..=b'9', ..] if side <= 9 => return &text[1..],
        [b'u', b'1'..=b'9'] if side <= 9 => &text[1..],
        [b'.' | b'_', ..] if side > 9 && is_short => text.trim_start_matches(['.', '_']),
        [b'0', ..] if is_short => text,
        [b'0'..=b'9', b'e' | b'E', b'+', ..] => text,
        [b'0'..=b'9', b'.', ..] | [b'0'..=b'9', _, b'.', ..] | [b'1', _, _, b'.', ..] => text,
        _ => return text,
    };
    let number = number.parse().ok().filter(|number: &f64| number.fract() == 0.0 && *number >= 0.0);
    number.and_then(|number| NUMERALS.get(number as usize)).map_or(text, String::as_str)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// Each character is a cell.
    Compact,
    /// Cells are set apart, so one may be a number of several digits.
    Spaced,
    /// As in JSON and CSV, a number is a symbol's place in the alphabet, whatever that is.
    Numbers,
    /// Each cell has a place for every pencil mark.
    Places,
}

pub(super) struct Alphabet {
    pub symbols: Symbols,
    side: usize,
    /// The least number, where cells are numbers rather than symbols.
    first: Option<usize>,
}

/// How many cells there are of each kind.
#[derive(Default)]
struct Tally {
    zeros: usize,
    blanks: usize,
    /// Numbers of several digits.
    long: usize,
    /// Neither numbers nor blanks.
    others: usize,
    greatest: usize,
}

impl Tally {
    fn of(cells: &[&str], side: usize, own: &[char]) -> Self {
        // From 33×33 up, X is one of the standard symbols.
        let is_marker = |c| is_blank(c) && !own.contains(&c) && (c != 'X' || side < 33);
        let mut tally = Self::default();
        for cell in cells {
            match cell.parse::<usize>() {
                Ok(0) => tally.zeros += 1,
                Ok(number) => {
                    tally.long += usize::from(number > 9);
                    tally.greatest = tally.greatest.max(number);
                }
                Err(_) if cell.chars().all(is_marker) => tally.blanks += 1,
                Err(_) => tally.others += 1,
            }
        }
        tally
    }
}

impl Alphabet {
    /// The alphabet for these [`bare`] cells: the user's, or else the one that fits best. There
    /// is none if `0` could be a digit or a blank.
    pub fn choose(side: usize, cells: &[&str], spacing: Spacing, hints: &Hints) -> Option<Self> {
        let own = hints.characters();
        let Tally { zeros, blanks, long, others, greatest } = Tally::of(cells, side, own);
        // A 0 may be a digit where something else marks the blanks and the greatest digit is missing.
        let from_zero = (1..=side).contains(&zeros) && blanks > 0 && greatest < side;
        if from_zero && side <= 9 && own.is_empty() && others == 0 {
            return None;
        }
        let are_places = spacing == Spacing::Numbers && others == 0 && greatest <= side;
        let is_spaced =
            matches!(spacing, Spacing::Spaced | Spacing::Numbers) && hints.marks != Some(true);
        // Pencil marks such as `12` look like numbers, but leave no blank, and have a letter in each row.
        let are_marks = blanks == 0 && (others >= side || !own.is_empty() && greatest > side);
        let is_decimal = long > others && !are_marks || own.is_empty() && others == 0 && zeros > 0;
        if are_places || side > 9 && is_spaced && is_decimal {
            let from_zero = from_zero && own.first().is_none_or(|&first| first == '0');
            let symbols = if from_zero { Symbols::decimal_from_zero() } else { Symbols::decimal() };
            let symbols = if side > 9 { symbols } else { Symbols::standard() };
            return Some(Self { symbols, side, first: Some(usize::from(!from_zero)) });
        }
        let characters = cells.iter().flat_map(|cell| cell.chars());
        let used = || characters.clone().filter(|&c| own.contains(&c) || !is_blank(c) && c != '0');
        let is_own = || used().next().is_none() || used().any(|c| own.contains(&c));
        let symbols = match &hints.symbols {
            Some(symbols) if is_own() => symbols.clone(),
            _ if side <= 9 && others == 0 => Symbols::standard(),
            _ => best_fit(side, characters),
        };
        Some(Self { symbols, side, first: None })
    }

    fn own(&self) -> &[char] {
        &self.symbols.characters()[..self.side.min(self.symbols.characters().len())]
    }

    /// The digits in a cell, of which a blank has none.
    pub fn digits(&self, cell: &str) -> Option<DigitSet> {
        if let Some((first, number)) = self.first.zip(cell.parse::<usize>().ok()) {
            let digit = |index| (index < self.side).then(|| Digit::from_index(index));
            return number.checked_sub(first).map(digit).into_iter().collect();
        }
        let own = self.own();
        // Blanks among marks stand for those that are missing, so then every digit has a place.
        let may_have_blanks = cell.len() == 1 || cell.chars().count() == self.side;
        let mut digits = DigitSet::EMPTY;
        for c in cell.chars() {
            let index = match own.iter().position(|&symbol| symbol == c) {
                None if may_have_blanks && (c == '0' || is_blank(c)) => continue,
                None => own.iter().position(|symbol| symbol.eq_ignore_ascii_case(&c))?,
                Some(index) => index,
            };
            let digit = Digit::from_index(index);
            if digits.contains(digit) || self.first.is_some() {
                return None;
            }
            digits.insert(digit);
        }
        Some(digits)
    }

    /// What a cell may hold, for an error message.
    pub fn expected(&self) -> String {
        match self.own() {
            _ if self.first.is_some() => format!("a number up to {}, or a blank", self.side),
            [a, .., z] if self.side > 25 => format!("a symbol from {a} to {z}, or a blank"),
            own => format!("one of {}, or a blank", String::from_iter(own)),
        }
    }
}

/// The standard symbols, the same from `0`, or letters alone, in either case.
fn best_fit(side: usize, characters: impl Iterator<Item = char>) -> Symbols {
    let counts = characters.counts();
    let standard = Symbols::standard().characters()[..side].to_vec();
    let zeros = counts.get(&'0').copied().unwrap_or(0);
    let has_blanks = counts.keys().any(|&c| is_blank(c) && !standard.contains(&c));
    let has_zero = side > 9 && zeros > 0 && (has_blanks || zeros == side);
    let from_zero = has_zero.then(|| [&['0'], &standard[..side - 1]].concat());
    let letters = (side <= 26).then(|| ('A'..='Z').take(side).collect_vec());
    let in_both_cases = |upper: Vec<char>| {
        let lower = (side <= 35).then(|| upper.iter().map(char::to_ascii_lowercase).collect());
        chain!([upper], lower)
    };
    let misfits = |symbols: &[char], same: fn(&char, &char) -> bool| -> usize {
        let fits = |c: &char| is_blank(*c) || *c == '0' || symbols.iter().any(|s| same(s, c));
        counts.iter().filter(|(c, _)| !fits(c)).map(|(_, count)| count).sum()
    };
    let all = chain!(from_zero, [standard.clone()], letters).flat_map(in_both_cases);
    let best =
        all.min_by_key(|own| (misfits(own, char::eq_ignore_ascii_case), misfits(own, char::eq)));
    best.filter(|best| *best != standard).map_or(Symbols::standard(), |best| Symbols::listed(&best))
}
