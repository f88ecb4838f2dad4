//! A rule as a value: what it says, and of which cells.

use std::hash::Hash;

use itertools::{Itertools, chain};

use super::error::{Fault, RuleError};
use super::validate::MAX_TABULATED;
use super::{Automaton, Pattern};
use crate::model::{Cell, Shape};

/// A condition on solutions, beyond rows, columns and boxes.
///
/// `Display` and `FromStr` use the words of the command's `--rule`, which JSON stores too. A rule is
/// checked when it is [added to a puzzle](crate::Puzzle::with_rules).
///
/// ```
/// use sudoku_chain::{Cell, Puzzle, Rule, RuleKind, Shape, enumerate};
///
/// let cage = Rule::new(RuleKind::Cage(5), [Cell::new(0, 0), Cell::new(1, 2)]);
/// assert_eq!(cage, "cage 5 r1c1 r2c3".parse()?);
///
/// let puzzle = Puzzle::empty(Shape::new(2, 2)?).with_rules([cage, RuleKind::Diagonal.into()])?;
/// assert!(enumerate(puzzle).all(|grid| grid[0][0] + grid[1][2] == 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rule {
    /// What it says, with its numbers.
    pub kind: RuleKind,
    /// The cells that it names, in order. They need not touch.
    pub cells: Vec<Cell>,
}

/// What a [`Rule`] says of its cells. N is the side, and neighbours share an edge. Digits may repeat
/// unless the meaning forbids it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleKind {
    /// There are no boxes. The puzzle's shape becomes [one without](Shape::without_boxes).
    Latin,
    /// N cells are all different. A jigsaw is `Latin` and N regions.
    Region,
    /// The cells are all different.
    Distinct,
    /// The diagonal through r1c1 is all different.
    MainDiagonal,
    /// The other diagonal is all different.
    AntiDiagonal,
    /// Each diagonal is all different.
    Diagonal,
    /// So is each box-shaped window, from r2c2 on, one cell apart and clear of the border.
    Windoku,
    /// Cells at the same place in their boxes differ.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,

    /// The cells are all different, and have this total; 0 means any.
    Cage(u32),
    /// The cells have this total. A cell that is named twice counts twice.
    Sum(i32),
    /// The cells, each times its weight, have a total.
    WeightedSum {
        /// That total.
        total: i32,
        /// One for each cell.
        weights: Vec<i32>,
    },
    /// The first cells, read as a decimal number, equal the total of the rest.
    Arrow {
        /// How many cells the number has, which is 1 in a plain arrow.
        circle: u32,
    },
    /// The two ends add up to the total of the cells between.
    DoubleArrow,
    /// Cells equally far from the middle all make one total, and a middle cell holds it.
    Zipper,
    /// Box borders, or under `Latin` those of regions, cut the line into runs of one total.
    RegionSum,

    /// Each cell is less than the next.
    Thermo,
    /// Each cell is at most the next.
    SlowThermo,
    /// Each cell and the next differ by this or more.
    Whisper(u32),
    /// Two cells differ by exactly this.
    Difference(u32),
    /// One of two cells is so many times the other.
    Ratio(u32),
    /// Neighbours never differ by 1. The rule's cells, two by two, are exempt pairs.
    NonConsecutive,
    /// No cell is so many times its neighbour. The rule's cells are exempt pairs.
    NoRatio(u32),
    /// Neighbours never add up to 5 or 10. The rule's cells are exempt pairs.
    NoXv,
    /// The line reads the same from either end.
    Palindrome,
    /// The digits differ and form one unbroken range, in any order.
    Renban,
    /// Any two cells differ by 2 or more.
    Nabner,
    /// Cells fewer than so many steps apart leave different remainders by that number.
    Modular(u32),
    /// Cells fewer than 3 steps apart lie in different thirds: 1–3, 4–6 and 7–9. N is 9.
    Entropic,
    /// Each cell and the next hold one of these pairs.
    Pairs(Vec<[u8; 2]>),
    /// Each cell and every later one hold one of these pairs.
    AllPairs(Vec<[u8; 2]>),
    /// Where a named cell in row r and column c holds v, row r holds c in column v.
    ColumnIndex,
    /// Where a named cell in row r and column c holds v, column c holds r in row v.
    RowIndex,
    /// Where a named cell, the p-th of its box, holds v, the v-th holds p.
    BoxIndex,
    /// Where the first cell holds v, the v-th holds this digit.
    NumberedRoom(u8),

    /// The inner cells lie strictly between the two ends.
    Between,
    /// The ends differ by this or more, and each inner cell is below both or above both.
    Lockout(u32),
    /// All cells differ, and those that stand between the least and the greatest have this total.
    Sandwich(u32),
    /// Where the first cell holds v, the first v cells have this total.
    XSum(u32),
    /// Exactly so many cells exceed all before them, the first included.
    Skyscraper(u32),
    /// The line can be cut into runs of this total.
    SumLine(u32),
    /// As `SumLine`, but the line is closed, and a run may pass its join.
    SumLoop(u32),

    /// Each of these digits occurs at least as often as it is listed.
    Quad(Vec<u8>),
    /// Cut into equal parts, the cells hold the same digits equally often in each.
    SameValues {
        /// How many parts.
        parts: u32,
    },
    /// A digit v occurs exactly v times, or not at all.
    CountingCircles,
    /// Every 2×2 holds all three thirds. N is 9.
    GlobalEntropy,
    /// Every 2×2 holds all three remainders by 3. N is 9.
    GlobalMod,

    /// The cells hold one of these rows, which stand end to end. See [`Rule::from_fn`].
    Table(Vec<u8>),

    /// The main grid has this size, and no row, column or box of it repeats a digit.
    Grid {
        /// Its rows.
        rows: u32,
        /// Its columns.
        columns: u32,
        /// The rows and columns of a box, unless they are the usual ones.
        boxes: Option<[u32; 2]>,
    },
    /// The digits have these [values](Shape::values), which are what all rules speak of.
    Digits {
        /// 0 or 1.
        least: u32,
        /// The last.
        greatest: u32,
    },
    /// Rows, columns and boxes bind nothing.
    Raw,
    /// These places hold no cell.
    Holes,
    /// There is a [layer](crate::Layer) of extra cells. It starts at the named cell, or else below the grid.
    Layer {
        /// Capital letters.
        name: String,
        /// The cells of a row.
        columns: u32,
        /// The cells in all.
        len: u32,
    },
    /// A whole Sudoku starts at each cell, as in a samurai.
    Subgrids,

    /// All of these rules hold.
    AllOf(Vec<Rule>),
    /// At least one of these rules holds.
    AnyOf(Vec<Rule>),
    /// The digits, in order, match a pattern from end to end.
    Regex(Pattern),
    /// An automaton accepts the digits, in order. See [`Rule::from_machine`].
    Automaton {
        /// That automaton.
        automaton: Automaton,
        /// It reads a separator after so many cells, for each of these numbers.
        cuts: Vec<u32>,
    },

    /// Each of these is a count and a digit, which occurs exactly so often.
    Counts(Vec<[u32; 2]>),
    /// The first cell holds the number of different digits in the others.
    CountDistinct,
    /// The parts of the list have one total.
    EqualSum {
        /// A part ends after so many cells, for each of these numbers.
        cuts: Vec<u32>,
    },
    /// Where the second cell holds v, the v-th of the later cells equals the first.
    ValueIndex,
    /// The cells are all different, and no choice of them has this total.
    Rellik(u32),
    /// The cells are all different. Half are odd and half even; half are low and half high.
    Equality,
    /// The first cell that is less than an earlier one holds this digit.
    HiddenSkyscraper(u8),
    /// Of all rows and columns, read both ways, this line has this rank from the least, and no other equals it.
    FullRank(u32),
    /// As `FullRank`, but equal lines share the lowest rank.
    TiedRank(u32),
    /// All rows and columns, read both ways, differ.
    NoTies,

    /// The cells that hold any of some digits form one area. It lies in the main grid, or in the layer of
    /// the named cell.
    Connected {
        /// The cells of the area; 0 means any number but none.
        size: u32,
        /// Those digits.
        digits: Vec<u8>,
    },
    /// Two cells that hold v are never v steps apart.
    AntiTaxicab,
    /// Each 5 has a 1 above it or a 9 below it.
    DutchFlatmates,
    /// Each row, column and box holds a 0, and so lacks another digit. It adds layers for those.
    Doppelganger,
    /// It adds the layer `YY` of two colours. Each forms one area, and every 2×2 has both.
    YinYang,
    /// It adds the layer `CC`, which cuts the grid into regions of so many cells, in which no digit
    /// repeats. 0 means N.
    Chaos(u32),
    /// The first cell's digit plus this is how many of the others lie in the region of the second.
    ChaosCount(u32),
    /// The first cell's digit and an offset count the cells that some arms pass before they leave the region
    /// of their common start.
    ChaosArrow {
        /// 0 or 1.
        offset: u32,
        /// An arm ends after so many of all cells, for each of these numbers.
        cuts: Vec<u32>,
    },
}

impl RuleKind {
    /// Whether it is a dot or a letter of the sort whose absence a rule about all neighbours speaks of.
    pub fn is_sign_for(&self, negative: &Self) -> bool {
        match negative {
            Self::NonConsecutive | Self::NoRatio(_) => {
                matches!(self, Self::Difference(_) | Self::Ratio(_))
            }
            Self::NoXv => matches!(self, Self::Sum(5 | 10)),
            _ => false,
        }
    }

    /// Whether it is part of the [`Shape`].
    pub(crate) fn is_of_shape(&self) -> bool {
        use RuleKind::*;
        matches!(self, Latin | Grid { .. } | Digits { .. } | Raw | Holes | Layer { .. })
    }

    /// Whether it is drawn as a line through its cells.
    pub(crate) fn is_line(&self) -> bool {
        use RuleKind::*;
        matches!(
            self,
            Thermo
                | SlowThermo
                | Arrow { .. }
                | DoubleArrow
                | Zipper
                | RegionSum
                | Whisper(_)
                | Palindrome
                | Renban
                | Nabner
                | Modular(_)
                | Entropic
                | Between
                | Lockout(_)
                | SumLine(_)
                | SumLoop(_)
        )
    }

    /// The rules within a block.
    pub(crate) fn inner(&self) -> &[Rule] {
        if let Self::AllOf(rules) | Self::AnyOf(rules) = self { rules } else { &[] }
    }

    pub(crate) fn automaton(&self) -> Option<&Automaton> {
        match self {
            Self::Regex(pattern) => Some(pattern.automaton()),
            Self::Automaton { automaton, .. } => Some(automaton),
            _ => None,
        }
    }

    /// Where its list of cells is cut into parts.
    pub(crate) fn cuts(&self) -> &[u32] {
        use RuleKind::*;
        match self {
            Automaton { cuts, .. } | EqualSum { cuts } | ChaosArrow { cuts, .. } => cuts,
            _ => &[],
        }
    }
}

/// The parts between some cuts, which ascend and lie within the list.
pub(crate) fn cut<'a, T>(list: &'a [T], cuts: &'a [u32]) -> impl Iterator<Item = &'a [T]> {
    let ends = chain!([0], cuts.iter().map(|&cut| cut as usize), [list.len()]);
    ends.tuple_windows().map(|(start, end)| &list[start..end])
}

impl Rule {
    /// A rule about these cells. One about the whole grid needs none, and converts from its kind.
    pub fn new(kind: RuleKind, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { kind, cells: cells.into_iter().collect() }
    }

    /// A rule of your own about a few cells: their digits, in order, satisfy `allows`.
    ///
    /// The closure is asked about every combination now, and the rule is the table of its answers. So
    /// it prunes, compares and is stored like any other. It allows no digit beyond those of `shape`.
    ///
    /// ```
    /// use sudoku_chain::{Cell, Puzzle, Rule, Shape, enumerate};
    ///
    /// let (shape, cells) = (Shape::new(2, 3)?, [0, 1, 2].map(|column| Cell::new(0, column)));
    /// let product = Rule::from_fn(shape, cells, |[a, b, c]| a * b == c)?;
    /// assert_eq!(enumerate(Puzzle::empty(shape).with_rules([product])?).next().unwrap()[0][2], 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are more than 2²⁰ combinations, which at 9×9 allows six cells.
    pub fn from_fn<const K: usize>(
        shape: Shape,
        cells: [Cell; K],
        mut allows: impl FnMut([i32; K]) -> bool,
    ) -> Result<Self, RuleError> {
        let mut rule = Self::new(RuleKind::Table(Vec::new()), cells);
        if shape.digit_count().saturating_pow(K as u32) > MAX_TABULATED {
            return Err(RuleError::new(&rule, Fault::TooManyCombinations));
        }
        let rows =
            (0..K).map(|_| shape.values().map(|value| value as u8)).multi_cartesian_product();
        let rows = rows.filter(|row| allows(std::array::from_fn(|place| row[place].into())));
        rule.kind = match K {
            2 => RuleKind::Pairs(rows.map(|row| [row[0], row[1]]).collect()),
            _ => RuleKind::Table(rows.flatten().collect()),
        };
        Ok(rule)
    }

    /// A rule of your own about a line of any length, as a machine that reads its digits in order.
    ///
    /// `step` gives the state after a digit, or `None` if the line can no longer hold. The line holds if
    /// `accepts` likes its last state. All states are explored now, and the rule is their table.
    ///
    /// ```
    /// use sudoku_chain::{Cell, Puzzle, Rule, Shape, enumerate};
    ///
    /// // The product of the main diagonal is 24.
    /// let (shape, cells) = (Shape::new(2, 2)?, (0..4).map(|line| Cell::new(line, line)));
    /// let times = |product: &i32, digit| Some(product * digit).filter(|next| 24 % next == 0);
    /// let rule = Rule::from_machine(shape, cells, 1, times, |&product| product == 24)?;
    /// for grid in enumerate(Puzzle::empty(shape).with_rules([rule])?) {
    ///     assert_eq!((0..4).map(|line| grid[line][line]).product::<u8>(), 24);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the machine reaches more than 65,536 states, or has more than 262,144 moves.
    pub fn from_machine<S: Clone + Eq + Hash>(
        shape: Shape,
        cells: impl IntoIterator<Item = Cell>,
        start: S,
        step: impl FnMut(&S, i32) -> Option<S>,
        accepts: impl FnMut(&S) -> bool,
    ) -> Result<Self, RuleError> {
        let cells = Vec::from_iter(cells);
        let automaton = Automaton::explore(shape, cells.len(), start, step, accepts)
            .map_err(|fault| RuleError::new(&"automaton", fault))?;
        Ok(Self::new(RuleKind::Automaton { automaton, cuts: Vec::new() }, cells))
    }

    /// This rule and all within it.
    pub(crate) fn with_inner(&self) -> Vec<&Self> {
        chain([self], self.kind.inner().iter().flat_map(Self::with_inner)).collect()
    }

    /// The cell by which a reader finds it, unless it is about the whole grid.
    pub(crate) fn anchor(&self) -> Option<Cell> {
        let has_exempt_pairs =
            matches!(self.kind, RuleKind::NonConsecutive | RuleKind::NoRatio(_) | RuleKind::NoXv);
        let inner = || self.kind.inner().iter().find_map(Self::anchor);
        self.cells.first().copied().filter(|_| !has_exempt_pairs).or_else(inner)
    }
}

impl From<RuleKind> for Rule {
    fn from(kind: RuleKind) -> Self {
        Self::new(kind, [])
    }
}
