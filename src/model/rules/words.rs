//! A rule in words: `NAME NUMBERS CELLS`. Users store these, so no spelling may change.

use std::fmt;
use std::str::FromStr;

use itertools::{Itertools, chain};

use super::error::{Fault, RuleError};
use super::{Rule, RuleKind};
use crate::model::{Cell, excerpt};

/// The most numbers, and the most cells, of a rule within a sentence.
const BRIEF: usize = 9;

/// Gives each kind its name, and lists one of each, so that a kind cannot have one without the other.
macro_rules! kinds {
    ($($name:literal => $kind:ident $(($number:expr))? $({ $field:ident: $value:expr })? $(| $twin:ident)?,)*) => {
        static KINDS: [RuleKind; [$($name),*].len()] =
            [$(RuleKind::$kind $(($number))? $({ $field: $value })?),*];

        impl RuleKind {
            /// The first word of a rule of this kind.
            pub const fn name(&self) -> &'static str {
                match self {
                    $(Self::$kind { .. } $(| Self::$twin { .. })? => $name,)*
                }
            }
        }
    };
}

kinds! {
    "latin" => Latin,
    "region" => Region,
    "distinct" => Distinct,
    "main-diagonal" => MainDiagonal,
    "anti-diagonal" => AntiDiagonal,
    "diagonal" => Diagonal,
    "windoku" => Windoku,
    "disjoint-groups" => DisjointGroups,
    "anti-knight" => AntiKnight,
    "anti-king" => AntiKing,
    "cage" => Cage(0),
    "sum" => Sum(0) | WeightedSum,
    "arrow" => Arrow { circle: 1 },
    "double-arrow" => DoubleArrow,
    "zipper" => Zipper,
    "region-sum" => RegionSum,
    "thermo" => Thermo,
    "slow-thermo" => SlowThermo,
    "whisper" => Whisper(0),
    "difference" => Difference(0),
    "ratio" => Ratio(0),
    "non-consecutive" => NonConsecutive,
    "no-ratio" => NoRatio(0),
    "no-xv" => NoXv,
    "palindrome" => Palindrome,
    "renban" => Renban,
    "nabner" => Nabner,
    "modular" => Modular(0),
    "entropic" => Entropic,
    "pairs" => Pairs(vec![]),
    "all-pairs" => AllPairs(vec![]),
    "column-index" => ColumnIndex,
    "row-index" => RowIndex,
    "box-index" => BoxIndex,
    "numbered-room" => NumberedRoom(0),
    "between" => Between,
    "lockout" => Lockout(0),
    "sandwich" => Sandwich(0),
    "x-sum" => XSum(0),
    "skyscraper" => Skyscraper(0),
    "sum-line" => SumLine(0),
    "sum-loop" => SumLoop(0),
    "quad" => Quad(vec![]),
    "same-values" => SameValues { parts: 0 },
    "counting-circles" => CountingCircles,
    "global-entropy" => GlobalEntropy,
    "global-mod" => GlobalMod,
    "table" => Table(vec![]),
}

impl RuleKind {
    /// The name of every kind. Later releases may add more.
    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(Self::name)
    }

    /// Some rule of the kind with this name, in any case, and with or without its hyphens.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        KINDS.iter().find(|kind| letters(kind.name()).eq(letters(name)))
    }

    /// The numbers that are written between the name and the cells.
    pub(super) fn numbers(&self) -> Vec<i64> {
        use RuleKind::*;
        match self {
            Arrow { circle: 1 } => vec![],
            &(Cage(n)
            | Arrow { circle: n }
            | Whisper(n)
            | Difference(n)
            | Ratio(n)
            | NoRatio(n))
            | &(Modular(n) | Lockout(n) | Sandwich(n) | XSum(n) | Skyscraper(n))
            | &(SumLine(n) | SumLoop(n) | SameValues { parts: n }) => vec![n.into()],
            &Sum(total) => vec![total.into()],
            &NumberedRoom(digit) => vec![digit.into()],
            WeightedSum { total, weights } => chain([total], weights).map(|&n| n.into()).collect(),
            Pairs(pairs) | AllPairs(pairs) => pairs.iter().flatten().map(|&n| n.into()).collect(),
            Quad(digits) | Table(digits) => digits.iter().map(|&n| n.into()).collect(),
            Latin | Region | Distinct | MainDiagonal | AntiDiagonal | Diagonal | Windoku
            | DisjointGroups | AntiKnight | AntiKing | DoubleArrow | Zipper | RegionSum
            | Thermo | SlowThermo | NonConsecutive | NoXv | Palindrome | Renban | Nabner
            | Entropic | ColumnIndex | RowIndex | BoxIndex | Between | CountingCircles
            | GlobalEntropy | GlobalMod => vec![],
        }
    }

    /// This kind with other numbers: the reverse of [`Self::numbers`].
    fn with_numbers(&self, numbers: &[i32]) -> Result<Self, Fault> {
        use RuleKind::*;
        let one = |meaning| match *numbers {
            [number] => u32::try_from(number).map_err(|_| Fault::Negative(number)),
            _ => Err(Fault::NumberCount { found: numbers.len(), expected: meaning }),
        };
        let digit = |number: i64| u8::try_from(number).map_err(|_| Fault::NoDigit(number));
        let digits = || numbers.iter().map(|&number| digit(number.into())).try_collect();
        let pairs = || match digits().map(|digits: Vec<u8>| digits.as_chunks().0.to_vec()) {
            Ok(_) if numbers.len() % 2 == 1 => {
                Err(Fault::NumberCount { found: numbers.len(), expected: "digits two by two" })
            }
            pairs => pairs,
        };
        Ok(match (self, numbers) {
            (Cage(_), _) => Cage(one("a total, or 0 for any")?),
            (Sum(_) | WeightedSum { .. }, &[total]) => Sum(total),
            (Sum(_) | WeightedSum { .. }, [total, weights @ ..]) => {
                WeightedSum { total: *total, weights: weights.to_vec() }
            }
            (Sum(_) | WeightedSum { .. }, []) => {
                return Err(Fault::NumberCount { found: 0, expected: "a total" });
            }
            (Arrow { .. }, []) => Arrow { circle: 1 },
            (Arrow { .. }, _) => Arrow { circle: one("at most the length of its circle")? },
            (Whisper(_), _) => Whisper(one("the least difference")?),
            (Difference(_), _) => Difference(one("the difference")?),
            (Ratio(_), _) => Ratio(one("the ratio")?),
            (NoRatio(_), _) => NoRatio(one("the ratio")?),
            (Modular(_), _) => Modular(one("the modulus")?),
            (Pairs(_), _) => Pairs(pairs()?),
            (AllPairs(_), _) => AllPairs(pairs()?),
            (NumberedRoom(_), _) => NumberedRoom(digit(one("a digit")?.into())?),
            (Lockout(_), _) => Lockout(one("the least difference")?),
            (Sandwich(_), _) => Sandwich(one("a total")?),
            (XSum(_), _) => XSum(one("a total")?),
            (Skyscraper(_), _) => Skyscraper(one("how many are seen")?),
            (SumLine(_), _) => SumLine(one("a total")?),
            (SumLoop(_), _) => SumLoop(one("a total")?),
            (Quad(_), _) => Quad(digits()?),
            (SameValues { .. }, _) => SameValues { parts: one("the number of parts")? },
            (Table(_), _) => Table(digits()?),
            (
                Latin | Region | Distinct | MainDiagonal | AntiDiagonal | Diagonal | Windoku
                | DisjointGroups | AntiKnight | AntiKing | DoubleArrow | Zipper | RegionSum
                | Thermo | SlowThermo | NonConsecutive | NoXv | Palindrome | Renban | Nabner
                | Entropic | ColumnIndex | RowIndex | BoxIndex | Between | CountingCircles
                | GlobalEntropy | GlobalMod,
                _,
            ) => match numbers.len() {
                0 => self.clone(),
                found => return Err(Fault::NumberCount { found, expected: "none" }),
            },
        })
    }
}

impl Rule {
    /// Its words for a sentence, with long lists cut short.
    pub(crate) fn brief(&self) -> String {
        fn cut(items: &[impl fmt::Display]) -> String {
            let shown = items.iter().take(BRIEF).map(|item| format!(" {item}"));
            shown.chain((items.len() > BRIEF).then(|| " …".into())).collect()
        }
        format!("{}{}{}", self.kind.name(), cut(&self.kind.numbers()), cut(&self.cells))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        self.kind.numbers().iter().try_for_each(|number| write!(f, " {number}"))?;
        self.cells.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}

/// Takes any case, and commas as well as spaces.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let refuse = |fault| RuleError::new(&text.trim(), fault);
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        let mut words = words.filter(|word| !word.is_empty()).zip(1..).peekable();
        let name = words.next().map_or("", |(name, _)| name);
        let kind = RuleKind::named(name).ok_or_else(|| refuse(Fault::Unknown))?;

        let is_number = |(word, _): &(&str, _)| word.starts_with(|c: char| !c.is_alphabetic());
        let wrong = |word: &str, place, expected| {
            refuse(Fault::Word { place, found: excerpt(word), expected })
        };
        let numbers: Vec<i32> = (words.peeking_take_while(is_number))
            .map(|(word, place)| word.parse().map_err(|_| wrong(word, place, "a whole number")))
            .try_collect()?;
        let cells: Vec<Cell> = words
            .map(|(word, place)| {
                word.parse().map_err(|_| wrong(word, place, "a cell such as r2c8"))
            })
            .try_collect()?;
        Ok(Self::new(kind.with_numbers(&numbers).map_err(refuse)?, cells))
    }
}
