//! The name of each kind of rule, and its numbers. Users store these, so neither may change.

use std::sync::LazyLock;

use itertools::{Itertools, chain};

use super::error::Fault;
use super::{Automaton, Pattern, RuleKind};

/// Gives each kind its name, and lists one of each, so that a kind cannot have one without the other.
macro_rules! kinds {
    ($($name:literal => $kind:ident $(($number:expr))? $({ $($field:ident: $value:expr),* })? $(| $twin:ident)?,)*) => {
        static KINDS: LazyLock<Vec<RuleKind>> =
            LazyLock::new(|| vec![$(RuleKind::$kind $(($number))? $({ $($field: $value),* })?),*]);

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
    "grid" => Grid { rows: 0, columns: 0, boxes: None },
    "digits" => Digits { least: 0, greatest: 0 },
    "raw-grid" => Raw,
    "holes" => Holes,
    "layer" => Layer { name: String::new(), columns: 0, len: 0 },
    "subgrids" => Subgrids,
    "all-of" => AllOf(vec![]),
    "any-of" => AnyOf(vec![]),
    "regex" => Regex(Pattern::new("").expect("it is a pattern")),
    "automaton" => Automaton { automaton: Automaton::accepting_nothing(), cuts: vec![] },
    "counts" => Counts(vec![]),
    "count-distinct" => CountDistinct,
    "equal-sum" => EqualSum { cuts: vec![] },
    "value-index" => ValueIndex,
    "rellik" => Rellik(0),
    "equality" => Equality,
    "hidden-skyscraper" => HiddenSkyscraper(0),
    "full-rank" => FullRank(0),
    "tied-rank" => TiedRank(0),
    "no-ties" => NoTies,
    "connected" => Connected { size: 0, digits: vec![] },
    "anti-taxicab" => AntiTaxicab,
    "dutch-flatmates" => DutchFlatmates,
    "doppelganger" => Doppelganger,
    "yin-yang" => YinYang,
    "chaos-construction" => Chaos(0),
    "chaos-count" => ChaosCount(0),
    "chaos-arrow" => ChaosArrow { offset: 0, cuts: vec![] },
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
            Arrow { circle: 1 } | Chaos(0) | ChaosCount(0) | ChaosArrow { offset: 0, .. } => vec![],
            &(Rellik(n)
            | FullRank(n)
            | TiedRank(n)
            | Chaos(n)
            | ChaosCount(n)
            | ChaosArrow { offset: n, .. }) => vec![n.into()],
            &Grid { rows, columns, boxes } => {
                chain([rows, columns], boxes.into_iter().flatten()).map_into().collect()
            }
            &Digits { least, greatest } => vec![least.into(), greatest.into()],
            &Layer { columns, len, .. } => {
                let size = [len.div_ceil(columns.max(1)), columns];
                chain(size, (!len.is_multiple_of(columns)).then_some(len)).map_into().collect()
            }
            Counts(counts) => counts.iter().flatten().map(|&n| n.into()).collect(),
            Connected { size, digits } => {
                chain([(*size).into()], digits.iter().map(|&n| n.into())).collect()
            }
            &(Cage(n)
            | Arrow { circle: n }
            | Whisper(n)
            | Difference(n)
            | Ratio(n)
            | NoRatio(n))
            | &(Modular(n) | Lockout(n) | Sandwich(n) | XSum(n) | Skyscraper(n))
            | &(SumLine(n) | SumLoop(n) | SameValues { parts: n }) => vec![n.into()],
            &Sum(total) => vec![total.into()],
            &(NumberedRoom(digit) | HiddenSkyscraper(digit)) => vec![digit.into()],
            WeightedSum { total, weights } => chain([total], weights).map(|&n| n.into()).collect(),
            Pairs(pairs) | AllPairs(pairs) => pairs.iter().flatten().map(|&n| n.into()).collect(),
            Quad(digits) | Table(digits) => digits.iter().map(|&n| n.into()).collect(),
            Latin
            | Region
            | Distinct
            | MainDiagonal
            | AntiDiagonal
            | Diagonal
            | Windoku
            | DisjointGroups
            | AntiKnight
            | AntiKing
            | DoubleArrow
            | Zipper
            | RegionSum
            | Thermo
            | SlowThermo
            | NonConsecutive
            | NoXv
            | Palindrome
            | Renban
            | Nabner
            | Entropic
            | ColumnIndex
            | RowIndex
            | BoxIndex
            | Between
            | CountingCircles
            | GlobalEntropy
            | GlobalMod
            | Raw
            | Holes
            | Subgrids
            | AllOf(_)
            | AnyOf(_)
            | Regex(_)
            | Automaton { .. }
            | CountDistinct
            | EqualSum { .. }
            | ValueIndex
            | Equality
            | NoTies
            | AntiTaxicab
            | DutchFlatmates
            | Doppelganger
            | YinYang => vec![],
        }
    }

    /// This kind with other numbers: the reverse of [`Self::numbers`].
    pub(super) fn with_numbers(&self, numbers: &[i32]) -> Result<Self, Fault> {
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
        let wrong_count = |expected| Fault::NumberCount { found: numbers.len(), expected };
        let whole = || -> Result<Vec<u32>, Fault> {
            numbers
                .iter()
                .map(|&number| number.try_into().map_err(|_| Fault::Negative(number)))
                .collect()
        };
        let optional = |meaning| if numbers.is_empty() { Ok(0) } else { one(meaning) };
        Ok(match (self, numbers) {
            (Grid { .. }, _) => match whole()?[..] {
                [rows, columns] => Grid { rows, columns, boxes: None },
                [rows, columns, height, width] => {
                    Grid { rows, columns, boxes: Some([height, width]) }
                }
                _ => return Err(wrong_count("its rows and columns, and perhaps those of a box")),
            },
            (Digits { .. }, _) => match whole()?[..] {
                [least, greatest] => Digits { least, greatest },
                _ => return Err(wrong_count("the least digit and the greatest")),
            },
            (Layer { name, .. }, _) => match whole()?[..] {
                [rows, columns] => {
                    Layer { name: name.clone(), columns, len: rows.saturating_mul(columns) }
                }
                [rows, columns, len] if len.div_ceil(columns.max(1)) == rows => {
                    Layer { name: name.clone(), columns, len }
                }
                _ => {
                    return Err(wrong_count(
                        "its rows and columns, and its cells if the last row is short",
                    ));
                }
            },
            (Counts(_), _) => match whole()?.as_chunks() {
                (counts @ [_, ..], []) => Counts(counts.to_vec()),
                _ => return Err(wrong_count("a count and a digit, once or more")),
            },
            (Connected { .. }, [_, listed @ ..]) => Connected {
                size: whole()?[0],
                digits: listed.iter().map(|&number| digit(number.into())).try_collect()?,
            },
            (Connected { .. }, []) => return Err(wrong_count("a size, or 0 for any, and digits")),
            (Rellik(_), _) => Rellik(one("a total")?),
            (HiddenSkyscraper(_), _) => HiddenSkyscraper(digit(one("a digit")?.into())?),
            (FullRank(_), _) => FullRank(one("a rank")?),
            (TiedRank(_), _) => TiedRank(one("a rank")?),
            (Chaos(_), _) => Chaos(optional("at most the size of a region")?),
            (ChaosCount(_), _) => ChaosCount(optional("at most an offset")?),
            (ChaosArrow { .. }, _) => {
                ChaosArrow { offset: optional("at most an offset")?, cuts: Vec::new() }
            }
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
                Latin
                | Region
                | Distinct
                | MainDiagonal
                | AntiDiagonal
                | Diagonal
                | Windoku
                | DisjointGroups
                | AntiKnight
                | AntiKing
                | DoubleArrow
                | Zipper
                | RegionSum
                | Thermo
                | SlowThermo
                | NonConsecutive
                | NoXv
                | Palindrome
                | Renban
                | Nabner
                | Entropic
                | ColumnIndex
                | RowIndex
                | BoxIndex
                | Between
                | CountingCircles
                | GlobalEntropy
                | GlobalMod
                | Raw
                | Holes
                | Subgrids
                | AllOf(_)
                | AnyOf(_)
                | Regex(_)
                | Automaton { .. }
                | CountDistinct
                | EqualSum { .. }
                | ValueIndex
                | Equality
                | NoTies
                | AntiTaxicab
                | DutchFlatmates
                | Doppelganger
                | YinYang,
                _,
            ) => match numbers.len() {
                0 => self.clone(),
                found => return Err(Fault::NumberCount { found, expected: "none" }),
            },
        })
    }
}
