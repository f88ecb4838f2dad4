//! A rule in words: `NAME NUMBERS CELLS`. Users store these, so no spelling may change.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use itertools::{Itertools, chain};

use super::error::{Fault, RuleError};
use super::validate::{Load, MAX_DEPTH};
use super::{Automaton, Pattern, Rule, RuleKind, cut};
use crate::model::{Cell, excerpt};

/// The most numbers, and the most cells, of a rule within a sentence.
const BRIEF: usize = 9;

/// The word between two parts of a list of cells.
const CUT: &str = "/";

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

impl Rule {
    /// Its words for a sentence, with long lists cut short.
    pub(crate) fn brief(&self) -> String {
        fn cut(items: &[impl fmt::Display]) -> String {
            let shown = items.iter().take(BRIEF).map(|item| format!(" {item}"));
            shown.chain((items.len() > BRIEF).then(|| " …".into())).collect()
        }
        let inner = self.kind.inner().iter().map(|rule| match rule.kind.inner() {
            [] => format!("({})", rule.brief()),
            _ => format!("({} …)", rule.kind.name()),
        });
        let word = match &self.kind {
            RuleKind::Layer { name, .. } => format!(" {}", excerpt(name)),
            RuleKind::Regex(pattern) => format!(" {}", excerpt(&pattern.to_string())),
            RuleKind::Automaton { .. } => " …".into(),
            _ => cut(&inner.take(BRIEF + 1).collect_vec()),
        };
        format!("{}{word}{}{}", self.kind.name(), cut(&self.kind.numbers()), cut(&self.cells))
    }

    pub(super) fn read(text: &str, depth: usize, load: &mut Load) -> Result<Self, RuleError> {
        let refuse = |fault| RuleError::new(&excerpt(text.trim()), fault);
        let text = text.trim_start_matches(is_gap);
        let (name, rest) =
            text.split_at(text.find(|c| is_gap(c) || c == '(').unwrap_or(text.len()));
        let block = match RuleKind::named(name).ok_or_else(|| refuse(Fault::Unknown))? {
            RuleKind::AllOf(_) => RuleKind::AllOf,
            RuleKind::AnyOf(_) => RuleKind::AnyOf,
            kind => {
                let rule = Self::with_words(kind.clone(), rest).map_err(refuse)?;
                load.add_within(&rule, depth).map_err(refuse)?;
                return Ok(rule);
            }
        };
        if depth >= MAX_DEPTH {
            return Err(refuse(Fault::TooDeep));
        }
        load.add_within(&block(Vec::new()).into(), depth).map_err(refuse)?;
        let inner = bracketed(rest).ok_or_else(|| refuse(Fault::Brackets))?;
        Ok(block(inner.iter().map(|text| Self::read(text, depth + 1, load)).try_collect()?).into())
    }

    /// From the words after a name.
    fn with_words(mut kind: RuleKind, mut text: &str) -> Result<Self, Fault> {
        let mut first_place = 2;
        if let RuleKind::Regex(_) | RuleKind::Layer { .. } = kind {
            // A pattern may have commas.
            let word;
            text = text.trim_start_matches(is_gap);
            (word, text) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            first_place += 1;
            match &mut kind {
                RuleKind::Layer { name, .. } => *name = word.trim_end_matches(',').to_uppercase(),
                _ => kind = RuleKind::Regex(Pattern::new(word.trim_end_matches(','))?),
            }
        }
        let mut words =
            text.split(is_gap).filter(|word| !word.is_empty()).zip(first_place..).peekable();
        if let RuleKind::Automaton { automaton, .. } = &mut kind {
            *automaton = Automaton::from_words(
                words.peeking_take_while(|(word, _)| word.contains([':', '='])),
            )?;
        }

        let is_number =
            |(word, _): &(&str, _)| word.starts_with(|c: char| !c.is_alphabetic() && c != '/');
        let wrong =
            |word: &str, place, expected| Fault::Word { place, found: excerpt(word), expected };
        let numbers: Vec<i32> = (words.peeking_take_while(is_number))
            .map(|(word, place)| word.parse().map_err(|_| wrong(word, place, "a whole number")))
            .try_collect()?;
        let mut kind = kind.with_numbers(&numbers)?;
        let mut cells: Vec<Cell> = Vec::new();
        for (word, place) in words {
            use RuleKind::{Automaton, ChaosArrow, EqualSum};
            match (&mut kind, word) {
                (Automaton { cuts, .. } | EqualSum { cuts } | ChaosArrow { cuts, .. }, CUT) => {
                    cuts.push(cells.len() as u32)
                }
                _ => {
                    cells.push(word.parse().map_err(|_| wrong(word, place, "a cell such as r2c8"))?)
                }
            }
        }
        Ok(Self::new(kind, cells))
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == ','
}

/// What stands within each outermost pair of brackets, if nothing stands outside them.
fn bracketed(text: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    let mut depth = 0usize;
    let mut start = 0;
    for (at, character) in text.char_indices() {
        match (character, depth) {
            ('(', 0) => start = at + 1,
            (')', 1) => parts.push(&text[start..at]),
            (_, 0) if !is_gap(character) => return None,
            _ => {}
        }
        depth = depth + usize::from(character == '(') - usize::from(character == ')');
    }
    (depth == 0).then_some(parts)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        match &self.kind {
            RuleKind::Layer { name, .. } => write!(f, " {name}")?,
            RuleKind::Regex(pattern) => write!(f, " {pattern}")?,
            RuleKind::Automaton { automaton, .. } => automaton.fmt(f)?,
            kind => kind.inner().iter().try_for_each(|rule| write!(f, " ({rule})"))?,
        }
        self.kind.numbers().iter().try_for_each(|number| write!(f, " {number}"))?;
        // A rule that was never checked may have any cuts.
        let cuts = self
            .kind
            .cuts()
            .iter()
            .map(|&cut| cut.min(self.cells.len() as u32))
            .sorted()
            .collect_vec();
        for (number, part) in cut(&self.cells, &cuts).enumerate() {
            if number > 0 {
                write!(f, " {CUT}")?;
            }
            part.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        }
        Ok(())
    }
}

/// Takes any case, and commas as well as spaces.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Load::default().read(text)
    }
}
