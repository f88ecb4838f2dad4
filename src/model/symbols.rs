//! Alphabets: how digits are written.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use itertools::{Itertools, chain};

use super::{Digit, GridError, Numbers, Puzzle, Shape};

static STANDARD: LazyLock<Vec<char>> = LazyLock::new(|| {
    let circled = chain!('①'..='⑳', '㉑'..='㉟', '㊱'..='㊿', '❶'..='❿', '⓫'..='⓴');
    chain!('1'..='9', 'A'..='Z', 'a'..='z', circled).take(Shape::MAX_SIDE).collect()
});

/// An alphabet: the symbols that stand for the digits, in order.
///
/// ```
/// use sudoku_chain::{Digit, Symbols};
///
/// let twelve = Digit::new(12).unwrap();
/// assert_eq!(Symbols::standard().name(twelve), "C");
/// assert_eq!(Symbols::decimal().name(twelve), "12");
/// assert_eq!("0123456789ABCDEF".parse::<Symbols>()?.name(twelve), "B");
/// # Ok::<(), sudoku_chain::GridError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols(Alphabet);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Alphabet {
    #[default]
    Standard,
    Decimal {
        first: u8,
    },
    Listed(Arc<[char]>),
}

impl Symbols {
    /// `1-9`, `A-Z`, `a-z`, then circled numbers.
    pub const fn standard() -> Self {
        Self(Alphabet::Standard)
    }

    /// Decimal numbers from 1. Where a cell has room for one character only, the
    /// [standard](Self::standard) symbols stand in.
    pub const fn decimal() -> Self {
        Self(Alphabet::Decimal { first: 1 })
    }

    pub(crate) const fn decimal_from_zero() -> Self {
        Self(Alphabet::Decimal { first: 0 })
    }

    pub(crate) fn listed(symbols: &[char]) -> Self {
        Self(Alphabet::Listed(symbols.into()))
    }

    /// These symbols, unless they count from 1 and the shape's [values](Shape::values) start at 0.
    #[must_use]
    pub fn suiting(&self, shape: Shape) -> Self {
        if shape.shift() == 0 || !self.starts_with_digits() {
            return self.clone();
        }
        Self::from_zero()
    }

    pub(crate) fn from_zero() -> Self {
        static FROM_ZERO: LazyLock<Arc<[char]>> = LazyLock::new(|| {
            chain(['0'], STANDARD.iter().copied()).take(Shape::MAX_SIDE).collect()
        });
        Self(Alphabet::Listed(Arc::clone(&FROM_ZERO)))
    }

    /// Fails if the alphabet is too short for a shape.
    pub fn check(&self, shape: Shape) -> Result<(), GridError> {
        let (found, side) = (self.characters().len(), shape.digit_count());
        if found < side { Err(GridError::SymbolCount { found, side }) } else { Ok(()) }
    }

    /// How a digit is written. Past the end of the alphabet it is `?`.
    pub fn name(&self, digit: Digit) -> String {
        match self.0 {
            Alphabet::Decimal { first } => (digit.get() - 1 + first).to_string(),
            _ => self.character(digit.get()).to_string(),
        }
    }

    pub(crate) fn is_decimal(&self) -> bool {
        matches!(self.0, Alphabet::Decimal { .. })
    }

    /// Whether the first nine symbols are `1-9`.
    #[inline]
    pub(crate) fn starts_with_digits(&self) -> bool {
        matches!(self.0, Alphabet::Standard | Alphabet::Decimal { first: 1 })
    }

    pub(crate) fn characters(&self) -> &[char] {
        match &self.0 {
            Alphabet::Listed(symbols) => symbols,
            _ => &STANDARD,
        }
    }

    /// The one character for a cell's number, `.` for a blank.
    pub(crate) fn character(&self, number: u8) -> char {
        let symbol = |digit: Digit| self.characters().get(digit.index()).copied().unwrap_or('?');
        Digit::new(number).map_or('.', symbol)
    }

    pub(crate) fn line(&self, numbers: &Numbers) -> String {
        numbers.as_slice().iter().map(|&number| self.character(number)).collect()
    }

    /// Each cell takes one character for every digit.
    pub(crate) fn marks_line(&self, puzzle: &Puzzle) -> String {
        let shape = puzzle.shape();
        let mark = |(cell, digit): (_, Digit)| {
            self.character(if puzzle.marks(cell).contains(digit) { digit.get() } else { 0 })
        };
        shape.cells().cartesian_product(shape.digits()).map(mark).collect()
    }
}

/// One character for each digit, in order.
impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.characters()))
    }
}

/// One character for each digit, in order.
impl FromStr for Symbols {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let reserved =
            |c: &char| c.is_whitespace() || c.is_control() || ".,;|#\u{feff}".contains(*c);
        if let Some(symbol) = text.chars().find(reserved) {
            return Err(GridError::ReservedSymbol(symbol));
        }
        match text.chars().duplicates().next() {
            Some(symbol) => Err(GridError::RepeatedSymbol(symbol)),
            None => Ok(Self::listed(&text.chars().collect_vec())),
        }
    }
}
