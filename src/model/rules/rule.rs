//! A rule as a value: what it says, and of which cells.

use itertools::Itertools;

use super::error::{Fault, RuleError};
use super::validate::MAX_TABULATED;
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
        let rows = (0..K).map(|_| 1..=shape.digit_count() as u8).multi_cartesian_product();
        let rows = rows.filter(|row| allows(std::array::from_fn(|place| row[place].into())));
        rule.kind = match K {
            2 => RuleKind::Pairs(rows.map(|row| [row[0], row[1]]).collect()),
            _ => RuleKind::Table(rows.flatten().collect()),
        };
        Ok(rule)
    }

    /// The cell by which a reader finds it, unless it is about the whole grid.
    pub(crate) fn anchor(&self) -> Option<Cell> {
        let has_exempt_pairs =
            matches!(self.kind, RuleKind::NonConsecutive | RuleKind::NoRatio(_) | RuleKind::NoXv);
        self.cells.first().copied().filter(|_| !has_exempt_pairs)
    }
}

impl From<RuleKind> for Rule {
    fn from(kind: RuleKind) -> Self {
        Self::new(kind, [])
    }
}
