//! A puzzle: its rules, its givens, and perhaps pencil marks that narrow its blanks.

use std::sync::Arc;

use super::numbers::number_views;
use super::{
    Cell, Digit, DigitSet, Grid, GridError, HasRules, Index, Layout, Marks, Numbers, Rule,
    RuleError, RuleKind, Rules, Shape, Units,
};

/// A partly filled grid, with its rules and any pencil marks.
///
/// Givens may clash: such a puzzle is readable and has no solutions. `Display` writes one line,
/// with one symbol a cell and `.` for a blank, or every cell's marks if it has pencil marks. A puzzle
/// with rules is written as JSON instead, so that `parse` always gives it back.
///
/// ```
/// use sudoku_chain::{Cell, Puzzle};
///
/// let puzzle = Puzzle::from_rows(&[[1, 0, 0, 4], [0, 0, 1, 0], [0, 1, 0, 0], [4, 0, 0, 1]])?;
/// assert_eq!(puzzle, "1..4..1..1..4..1".parse()?);
/// assert_eq!((puzzle[0][3], puzzle.given(Cell::new(0, 1))), (4, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    marks: Marks,
    rules: Rules,
}

number_views!(Puzzle);

impl Puzzle {
    /// The puzzle without givens.
    pub fn empty(shape: Shape) -> Self {
        Self::from_givens(Numbers::blank(shape))
    }

    /// The blank samurai: five 9×9 Sudokus in a grid of 21×21, of which the middle one shares a box with each other.
    pub fn samurai() -> Self {
        let corners = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
            .map(|(row, column)| Cell::new(row, column));
        let is_within = |line: u8, start: u8| (start..start + 9).contains(&line);
        let places = (0..21).flat_map(|row| (0..21).map(move |column| Cell::new(row, column)));
        let is_hole = |cell: &Cell| {
            !corners
                .iter()
                .any(|at| is_within(cell.row, at.row) && is_within(cell.column, at.column))
        };
        let rules = [
            RuleKind::Grid { rows: 21, columns: 21, boxes: None }.into(),
            RuleKind::Digits { least: 1, greatest: 9 }.into(),
            RuleKind::Raw.into(),
            Rule::new(RuleKind::Holes, places.filter(is_hole)),
            Rule::new(RuleKind::Subgrids, corners),
        ];
        Self::empty(Shape::CLASSIC).with_rules(rules).expect("they suit each other")
    }

    /// A puzzle from its rows, with 0 for a blank and the boxes of [`Shape::with_side`].
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, GridError> {
        Self::from_rows_in(Shape::with_side(rows.len())?, rows)
    }

    /// A puzzle of a chosen shape from its rows, with 0 for a blank.
    pub fn from_rows_in(shape: Shape, rows: &[impl AsRef<[u8]>]) -> Result<Self, GridError> {
        Numbers::from_rows(shape, rows).map(Self::from_givens)
    }

    /// A puzzle of a chosen shape from the numbers of its cells in reading order, with 0 for a blank.
    pub fn from_slice(shape: Shape, numbers: &[u8]) -> Result<Self, GridError> {
        Numbers::from_slice(shape, numbers).map(Self::from_givens)
    }

    /// A puzzle from the pencil marks of each cell. A cell with one mark becomes a given, and
    /// marks beyond the side are ignored.
    pub fn from_marks(shape: Shape, marks: impl FnMut(Cell) -> DigitSet) -> Self {
        Self::empty(shape).with_marks(marks)
    }

    /// As [`from_marks`](Self::from_marks), under this puzzle's rules. Its own givens and marks are not kept.
    #[must_use]
    pub fn with_marks(&self, mut marks: impl FnMut(Cell) -> DigitSet) -> Self {
        let shape = self.shape();
        self.with_all_marks(Marks::from_fn(shape, |cell| marks(shape.cell(cell.into()))))
    }

    /// This puzzle with further rules. One that it has already is not added again, and
    /// some, such as [`latin`](crate::RuleKind::Latin), change its shape. Each cell keeps its number.
    ///
    /// # Errors
    ///
    /// If a rule makes no sense on this grid, or the rules pass [their limits](Rule::MAX_COUNT). Rules
    /// that nothing satisfies are no error.
    pub fn with_rules(&self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        self.under(Rules::new(self.shape(), self.rules().cloned().chain(rules))?)
    }

    /// As [`with_rules`](Self::with_rules), from rules in the words that the command's `--rule` takes.
    ///
    /// ```
    /// use sudoku_chain::{Puzzle, Shape, enumerate};
    ///
    /// let blank = Puzzle::empty(Shape::new(2, 2)?);
    /// let puzzle = blank.with_parsed_rules(["diagonal", "cage 3 r1c1 r1c2"])?;
    /// assert_eq!(enumerate(puzzle).count(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also if some words are no rule.
    // A `with_rules` that took words too could not infer what `["diagonal".parse()?]` holds.
    pub fn with_parsed_rules(
        &self,
        rules: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, RuleError> {
        self.with_rules(Rule::parse_all(rules)?)
    }

    /// This puzzle without one of its rules. It keeps its shape, and so `latin`.
    ///
    /// # Errors
    ///
    /// If that is a region which a `region-sum` passes through.
    pub fn without_rule(&self, rule: &Rule) -> Result<Self, RuleError> {
        self.with_only(self.rules().filter(|&own| own != rule))
    }

    /// Its rule that says what this one does, though that may name its cells in another order.
    ///
    /// # Errors
    ///
    /// If it has none that [`without_rule`](Self::without_rule) could take out.
    pub fn find_rule(&self, rule: &Rule) -> Result<&Rule, RuleError> {
        self.rules.find(rule)
    }

    /// These givens and marks under some of this puzzle's rules. It keeps its shape.
    pub(crate) fn with_only<'a>(
        &self,
        rules: impl Iterator<Item = &'a Rule>,
    ) -> Result<Self, RuleError> {
        self.under(Rules::new(self.shape(), rules.cloned())?)
    }

    /// A table of one cell says no more than pencil marks do.
    pub(crate) fn with_tables_as_marks(&self) -> Self {
        let shape = self.shape();
        let others = self.rules().filter(|rule| rule.as_marks(shape).is_none());
        let mut plain = self.with_only(others).expect("no rule needs a table");
        for (cell, allowed) in self.rules().filter_map(|rule| rule.as_marks(shape)) {
            plain.set_marks(cell, plain.marks(cell) & allowed);
        }
        plain
    }

    /// These givens and marks under other rules.
    fn under(&self, rules: Rules) -> Result<Self, RuleError> {
        let marks = self.marks.in_shape(rules.shape()).map_err(|cell| rules.no_room_for(cell))?;
        Ok(Self { marks, rules })
    }

    /// The rules beyond rows, columns and boxes, in the order of their adding. Those that
    /// make its shape, such as `latin`, come first.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.rules.iter()
    }

    /// Whether it has any [rules](Self::rules).
    pub fn has_rules(&self) -> bool {
        self.rules().next().is_some()
    }

    /// The rules that a grid breaks. Panics if the grid has another shape.
    pub fn broken_rules<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = &'a Rule> {
        assert_eq!(grid.shape(), self.shape(), "the grid has another shape");
        self.rules.broken_by(grid)
    }

    /// This puzzle's rules, with every cell of a grid given. Panics if the grid has another shape.
    #[must_use]
    pub fn filled(&self, grid: &Grid) -> Self {
        assert_eq!(grid.shape(), self.shape(), "the grid has another shape");
        self.with_givens(grid.numbers().clone())
    }

    /// Other marks of the same shape, under this puzzle's rules.
    pub(crate) fn with_all_marks(&self, marks: Marks) -> Self {
        Self::from_parts(marks, self.rules.clone())
    }

    pub(crate) fn with_givens(&self, givens: Numbers) -> Self {
        self.with_all_marks(Marks::of_givens(givens))
    }

    pub(crate) fn without_marks(&self) -> Self {
        self.with_givens(self.numbers().clone())
    }

    /// This puzzle's rules on a blank grid.
    #[must_use]
    pub fn cleared(&self) -> Self {
        self.with_givens(Numbers::blank(self.shape()))
    }

    /// A puzzle under the rules of its shape alone. One that stems from another must not come from here.
    #[inline]
    pub(crate) const fn from_givens(numbers: Numbers) -> Self {
        Self { rules: Rules::of(numbers.shape()), marks: Marks::of_givens(numbers) }
    }

    pub(crate) fn from_parts(marks: Marks, rules: Rules) -> Self {
        debug_assert_eq!(marks.shape(), rules.shape());
        Self { marks, rules }
    }

    #[inline]
    pub(crate) fn all_marks(&self) -> &Marks {
        &self.marks
    }

    #[inline]
    pub(crate) fn numbers(&self) -> &Numbers {
        self.marks.numbers()
    }

    pub(crate) fn layout(&self) -> Layout {
        self.rules.layout()
    }

    pub(crate) fn units(&self) -> Arc<Units> {
        self.rules.units()
    }

    /// The given in a cell. Panics if the cell is outside the grid.
    pub fn given(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self[cell])
    }

    /// Every given, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let numbers = self.shape().cells().zip(self.as_slice());
        numbers.filter_map(|(cell, &number)| Some((cell, Digit::new(number)?)))
    }

    /// Every cell without a given, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> {
        self.shape().cells().filter(|&cell| self[cell] == 0 && !self.shape().is_hole(cell))
    }

    /// The digits that a cell is allowed before any rule is applied: its given, else its pencil
    /// marks, else all. A hole has none. Panics if the cell is outside the grid.
    pub fn marks(&self, cell: Cell) -> DigitSet {
        if self.shape().is_hole(cell) {
            return DigitSet::EMPTY;
        }
        self.marks.get(self.shape().index(cell) as Index)
    }

    /// Whether pencil marks narrow any blank.
    pub fn has_marks(&self) -> bool {
        self.marks.has_pencil_marks()
    }

    /// Gives a cell a digit, or blanks it. Either way the cell loses its pencil marks.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid, or the digit is beyond its side.
    pub fn set(&mut self, cell: Cell, given: Option<Digit>) {
        let shape = self.shape();
        assert!(given.is_none_or(|d| shape.digits().contains(d)), "the digit is beyond the side");
        self.set_marks(cell, given.map_or(shape.digits(), DigitSet::from));
    }

    /// The puzzle with these cells blank.
    pub(crate) fn without(&self, cells: &[Cell]) -> Self {
        let mut puzzle = self.clone();
        cells.iter().for_each(|&cell| puzzle.set(cell, None));
        puzzle
    }

    pub(crate) fn set_marks(&mut self, cell: Cell, marks: DigitSet) {
        self.marks.set(self.shape().index(cell) as Index, marks);
    }

    /// The other boxes for this side under which no givens clash. A puzzle without boxes has none.
    pub fn other_fitting_shapes(&self) -> impl Iterator<Item = Shape> {
        let side = if self.shape().is_standard() { self.shape().side() } else { 0 };
        let shapes = (2..side).filter_map(move |rows| Shape::new(rows, side / rows).ok());
        shapes.filter(move |&shape| shape.side() == side && shape != self.shape()).filter(
            |&shape| {
                let rules = Rules::new(shape, self.rules().cloned());
                rules.is_ok_and(|rules| {
                    rules.shape() == shape
                        && self.under(rules).is_ok_and(|own| own.clash().is_none())
                })
            },
        )
    }

    /// Whether a grid has this shape and keeps to the givens, the pencil marks and the rules.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        self.rules.allow(grid) && self.marks.allow(grid)
    }
}

impl HasRules for Puzzle {
    #[inline]
    fn rule_set(&self) -> &Rules {
        &self.rules
    }
}
