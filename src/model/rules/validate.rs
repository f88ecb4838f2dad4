//! Whether a rule makes sense on a grid. All that reads a puzzle's rules relies on this.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::automaton::VALUES;
use super::error::{Fault, RuleError};
use super::limits::MAX_CELLS;
use super::{Layout, REGIONS, Rule, RuleKind, SymbolSet};
use crate::model::{Shape, ones};

/// The most combinations that a closure is asked about.
pub(super) const MAX_TABULATED: usize = 1 << 20;

/// The most cells of a line. A rule about every two of its cells has at most `Shape::MAX_SIDE`.
const MAX_LINE: usize = 1024;

const MAX_WEIGHT: i64 = 1_000_000;
const MAX_CIRCLE: i64 = 6;

/// A line that is cut into runs is followed through every partial total.
const MAX_RUN_TOTAL: i64 = 500;

/// A rule whose sets of digits are listed has at most so many digits to choose from.
const MAX_LISTED_DIGITS: usize = 16;
const MAX_CHAOS_CELLS: usize = 256;

impl Rule {
    /// `boxed` is the puzzle's shape before any `latin`.
    pub(crate) fn check(&self, layout: &Layout, boxed: Shape) -> Result<(), RuleError> {
        for inner in self.kind.inner() {
            if !inner.may_be_nested() {
                return Err(RuleError::of(inner, Fault::Nested));
            }
            inner.check(layout, boxed)?;
        }
        (self.check_numbers(layout.shape))
            .and_then(|()| self.check_cells(layout.shape))
            .and_then(|()| self.check_layout(layout, boxed))
            .and_then(|()| self.check_holes(layout))
            .map_err(|fault| RuleError::of(self, fault))
    }

    /// Any rule about the whole grid binds so many cells that copies of it could pass all limits.
    fn may_be_nested(&self) -> bool {
        use RuleKind::*;
        match self.kind {
            AllOf(_) | AnyOf(_) => true,
            Subgrids | Connected { .. } | ChaosCount(_) | ChaosArrow { .. } => false,
            _ => !self.kind.is_of_shape() && self.anchor().is_some(),
        }
    }

    fn check_numbers(&self, shape: Shape) -> Result<(), Fault> {
        use RuleKind::*;
        let numbers = self.kind.numbers();
        let within = |numbers: &[i64], least, most| {
            let outlier = numbers.iter().find(|number| !(least..=most).contains(*number));
            outlier.map_or(Ok(()), |&found| Err(Fault::Range { found, least, most }))
        };
        match &self.kind {
            Quad(digits) | Connected { digits, .. } if digits.is_empty() => {
                Err(Fault::NumberCount { found: numbers.len(), expected: "its digits" })
            }
            Pairs(_) | AllPairs(_) | NumberedRoom(_) | Quad(_) | Table(_) | HiddenSkyscraper(_) => {
                are_digits(shape, numbers)
            }
            Connected { .. } => are_digits(shape, numbers.into_iter().skip(1)),
            Counts(_) => are_digits(shape, numbers.into_iter().skip(1).step_by(2)),
            Regex(_) | Automaton { .. } if *shape.values().end() >= i64::from(VALUES) => {
                Err(Fault::Needs("digits up to 35"))
            }
            Regex(pattern) => are_digits(shape, values_in(pattern.named)),
            Automaton { automaton, .. } => are_digits(shape, values_in(automaton.symbols())),
            ChaosCount(_) | ChaosArrow { .. } => within(&numbers, 0, 1),
            FullRank(_) | TiedRank(_) => within(&numbers, 1, 4 * shape.side() as i64),
            Sum(_) => Ok(()),
            WeightedSum { weights, .. } if weights.len() != self.cells.len() => {
                let expected = "a total, and then no weights or one for each cell";
                Err(Fault::NumberCount { found: numbers.len(), expected })
            }
            WeightedSum { .. } => within(&numbers[1..], -MAX_WEIGHT, MAX_WEIGHT),
            Arrow { .. } => within(&numbers, 1, MAX_CIRCLE),
            SumLine(_) | SumLoop(_) => within(&numbers, 1, MAX_RUN_TOTAL),
            Ratio(_) | NoRatio(_) | Modular(_) => within(&numbers, 1, Shape::MAX_SIDE as i64),
            SameValues { .. } => within(&numbers, 1, MAX_LINE as i64),
            _ => within(&numbers, 0, i32::MAX.into()),
        }
    }

    fn check_cells(&self, shape: Shape) -> Result<(), Fault> {
        use RuleKind::*;
        let found = self.cells.len();
        let (counts, step) = self.cell_counts(shape);
        if !counts.contains(&found) || !found.is_multiple_of(step) {
            let expected = match counts.into_inner() {
                (0, 0) => "none".into(),
                (least, most) if least == most => least.to_string(),
                (least, _) if found < least => format!("at least {least}"),
                (_, most) if found > most => format!("at most {most}"),
                _ => format!("a multiple of {step}"),
            };
            return Err(Fault::CellCount { found, expected });
        }
        let is_inside = |cell| match self.kind {
            ColumnIndex | RowIndex | BoxIndex | ChaosArrow { .. } | ChaosCount(_) | Subgrids => {
                shape.is_in_main(cell)
            }
            _ => shape.position(cell).is_some(),
        };
        // The digit of a chaos clue may stand anywhere, if its cells are listed.
        let is_listed_clue = matches!(self.kind, ChaosArrow { .. } | ChaosCount(_)) && found > 1;
        let (free, others) = self.cells.split_at(usize::from(is_listed_clue));
        let outside = free.iter().find(|&&cell| shape.position(cell).is_none());
        if let Some(&cell) = outside.or_else(|| others.iter().find(|&&cell| !is_inside(cell))) {
            return Err(Fault::Outside {
                cell,
                rows: shape.row_count(),
                columns: shape.column_count(),
            });
        }
        let cuts = self.kind.cuts();
        if !cuts.is_sorted()
            || cuts.last().is_some_and(|&cut| cut as usize > found)
            || cuts.len() > MAX_LINE
        {
            return Err(Fault::Needs("at most 1024 cuts, in order and within its cells"));
        }
        match &self.kind {
            Table(digits) if !digits.len().is_multiple_of(found) => {
                Err(Fault::NumberCount { found: digits.len(), expected: "rows of a digit a cell" })
            }
            Region | Sandwich(_) | SumLoop(_) | Quad(_) | CountingCircles | Rellik(_)
            | Equality => {
                self.cells.iter().duplicates().next().map_or(Ok(()), |&c| Err(Fault::Repeated(c)))
            }
            _ => Ok(()),
        }
    }

    /// How many cells it may name, and what their number is a multiple of.
    fn cell_counts(&self, shape: Shape) -> (RangeInclusive<usize>, usize) {
        use RuleKind::*;
        let unit_size = shape.unit_size();
        let counts = match &self.kind {
            NonConsecutive | NoRatio(_) | NoXv => return (0..=MAX_CELLS, 2),
            &SameValues { parts } => return (parts as usize..=MAX_LINE, parts as usize),
            Latin | MainDiagonal | AntiDiagonal | Diagonal | Windoku | DisjointGroups
            | AntiKnight | AntiKing | GlobalEntropy | GlobalMod => 0..=0,
            Grid { .. }
            | Digits { .. }
            | Raw
            | AllOf(_)
            | AnyOf(_)
            | NoTies
            | AntiTaxicab
            | DutchFlatmates
            | Doppelganger
            | YinYang
            | Chaos(_) => 0..=0,
            Layer { .. } | Connected { .. } => 0..=1,
            Holes => 1..=MAX_CELLS,
            Subgrids => 1..=Shape::MAX_SIDE,
            Equality => return (2..=MAX_LINE, 2),
            FullRank(_) | TiedRank(_) => shape.side()..=shape.side(),
            CountDistinct => 2..=MAX_LINE,
            ValueIndex => 3..=MAX_LINE,
            Region if shape.is_standard() => unit_size..=unit_size,
            Region => 1..=unit_size,
            Difference(_) | Ratio(_) => 2..=2,
            &Arrow { circle } => circle as usize + 1..=MAX_LINE,
            Nabner | AllPairs(_) | Sandwich(_) => 2..=Shape::MAX_SIDE,
            DoubleArrow | Zipper | RegionSum | Thermo | SlowThermo | Whisper(_) | Palindrome
            | Modular(_) | Entropic | Pairs(_) | Between | Lockout(_) => 2..=MAX_LINE,
            Distinct
            | Cage(_)
            | Sum(_)
            | Renban
            | ColumnIndex
            | RowIndex
            | BoxIndex
            | NumberedRoom(_)
            | XSum(_)
            | Skyscraper(_)
            | SumLine(_)
            | SumLoop(_)
            | Quad(_)
            | CountingCircles
            | Table(_)
            | Regex(_)
            | Automaton { .. }
            | Counts(_)
            | EqualSum { .. }
            | Rellik(_)
            | HiddenSkyscraper(_)
            | ChaosCount(_)
            | ChaosArrow { .. }
            | WeightedSum { .. } => 1..=MAX_LINE,
        };
        (counts, 1)
    }

    fn check_layout(&self, layout: &Layout, boxed: Shape) -> Result<(), Fault> {
        use RuleKind::*;
        let shape = layout.shape;
        let side = shape.side();
        let values = shape.values();
        let is_square = shape.row_count() == shape.column_count();
        let needs = |is_met: bool, need| if is_met { Ok(()) } else { Err(Fault::Needs(need)) };
        const REGULAR: &str = "a square whose rows, columns and boxes each hold every digit";
        match self.kind {
            Entropic | GlobalEntropy | GlobalMod if shape.is_standard() => {
                needs(side == 9, "a side of 9")
            }
            Entropic | GlobalEntropy | DutchFlatmates => {
                needs(values == (1..=9), "the digits 1 to 9")
            }
            GlobalMod => needs(shape.digit_count() == 9, "nine digits"),
            MainDiagonal | AntiDiagonal | Diagonal => needs(is_square, "a square grid"),
            AntiTaxicab => needs(
                *values.start() == 1 && shape.digit_count() <= MAX_LISTED_DIGITS,
                "digits from 1, up to 16",
            ),
            HiddenSkyscraper(_) => needs(shape.digit_count() <= 64, "at most 64 digits"),
            Rellik(_) | Equality => {
                needs(shape.digit_count() <= MAX_LISTED_DIGITS, "at most 16 digits")
            }
            YinYang => needs(
                shape.digit_count() >= 2 && shape.holes().is_empty(),
                "two digits, and no holes",
            ),
            Doppelganger => {
                let has_full_boxes =
                    !shape.has_boxes() || shape.box_rows() * shape.box_columns() == side;
                let is_met =
                    is_square && values == (0..=side as i64) && has_full_boxes && !shape.is_raw();
                needs(
                    is_met && shape.holes().is_empty(),
                    "a square with the digits from 0 to its side",
                )
            }
            Chaos(size) => {
                let size = if size == 0 { side } else { size as usize };
                needs(
                    size >= 2 && shape.main_area().is_multiple_of(size),
                    "a size from 2 that divides the grid",
                )?;
                let is_small = shape.main_area() <= MAX_CHAOS_CELLS
                    && shape.digit_count() <= MAX_LISTED_DIGITS;
                needs(is_small, "at most 256 cells and 16 digits")
            }
            ChaosCount(_) | ChaosArrow { .. } => {
                let fits = |layer: &crate::model::Layer| layer.cells().len() == shape.main_area();
                needs(shape.layer(REGIONS).is_some_and(fits), "chaos-construction")?;
                needs(
                    layout.arms(self).iter().map(|arm| arm[0]).all_equal(),
                    "arms that start at one cell",
                )
            }
            Subgrids => {
                let last = shape.digit_count() as i32 - 1;
                let fits = |&corner: &_| {
                    let mut steps = (0..=last).cartesian_product(0..=last);
                    steps.all(|step| shape.moved(corner, step.into()).is_some())
                };
                needs(
                    last > 0 && self.cells.iter().all(fits),
                    "room for a whole Sudoku at each of its cells",
                )
            }
            ColumnIndex | RowIndex => needs(shape.holes().is_empty(), "a grid without holes"),
            Windoku | DisjointGroups | BoxIndex | FullRank(_) | TiedRank(_) | NoTies
                if !shape.is_regular() =>
            {
                Err(Fault::Needs(REGULAR))
            }
            FullRank(_) | TiedRank(_) | NoTies if side > MAX_LISTED_DIGITS => {
                Err(Fault::Needs("at most 16 digits"))
            }
            FullRank(_) | TiedRank(_) => needs(
                layout.readings().concat().contains(&self.cells),
                "a whole row or column, from one end",
            ),
            Windoku | DisjointGroups | BoxIndex => match layout.boxes() {
                boxes if !boxes.has_boxes() => Err(Fault::NeedsBoxes(side)),
                boxes if boxed.has_boxes() && !shape.has_boxes() && boxes != boxed => {
                    Err(Fault::LosesBoxes(boxed))
                }
                _ => Ok(()),
            },
            RegionSum => match self.cells.iter().find(|&&cell| layout.region_of(cell).is_none()) {
                Some(&cell) => Err(Fault::NoRegion(cell)),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn check_holes(&self, layout: &Layout) -> Result<(), Fault> {
        let shape = layout.shape;
        if shape.holes().is_empty() {
            return Ok(());
        }
        let hole = layout.groups(self).into_iter().flatten().find(|&cell| shape.is_hole(cell));
        hole.map_or(Ok(()), |hole| Err(Fault::Hole(hole)))
    }
}

fn are_digits(shape: Shape, values: impl IntoIterator<Item = i64>) -> Result<(), Fault> {
    let outlier = values.into_iter().find(|value| !shape.values().contains(value));
    outlier.map_or(Ok(()), |value| Err(Fault::NoDigit(value)))
}

fn values_in(symbols: SymbolSet) -> impl Iterator<Item = i64> {
    ones(symbols).map(|value| value as i64).filter(|&value| value < i64::from(VALUES))
}
