//! The geometry of a grid: which cells there are and which units they form.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use itertools::{Itertools, chain};

use super::custom::{Blueprint, Custom};
use super::{Cell, Digit, DigitSet, GridError, Index, Layer, Rule, Unit};

/// The size of a grid, given by the rows and columns of one box. It is written as `3x4`.
///
/// In a shape [without boxes](Self::without_boxes), each row stands in for a box, as in `1x5`.
///
/// Those are the [standard](Self::is_standard) shapes. Rules such as [`Grid`](crate::RuleKind::Grid),
/// [`Digits`](crate::RuleKind::Digits) and [`Layer`](crate::RuleKind::Layer) give a puzzle any other.
///
/// ```
/// use sudoku_chain::Shape;
///
/// let shape = Shape::with_side(12)?;
/// assert_eq!((shape.box_rows(), shape.box_columns()), (3, 4));
/// assert_eq!("3x4".parse(), Ok(shape));
/// # Ok::<(), sudoku_chain::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
    rows: u8,
    columns: u8,
    digit_count: u8,
    area: u16,
    custom: Option<&'static Custom>,
}

impl Shape {
    /// The 9×9 grid.
    pub const CLASSIC: Self = Self::standard(3, 3);

    /// The longest side that a grid may have.
    pub const MAX_SIDE: usize = 128;

    const fn standard(box_rows: u8, box_columns: u8) -> Self {
        let side = box_rows * box_columns;
        let area = side as u16 * side as u16;
        Self {
            box_rows,
            box_columns,
            rows: side,
            columns: side,
            digit_count: side,
            area,
            custom: None,
        }
    }

    pub(super) fn custom(custom: &'static Custom) -> Self {
        let plan = &custom.blueprint;
        let [box_rows, box_columns] = plan.boxes.unwrap_or([1, plan.columns]);
        Self {
            box_rows: box_rows as u8,
            box_columns: box_columns as u8,
            rows: plan.rows as u8,
            columns: plan.columns as u8,
            digit_count: plan.values().count() as u8,
            area: plan.area() as u16,
            custom: Some(custom),
        }
    }

    pub(crate) fn blueprint(self) -> Blueprint {
        let boxes = self.has_boxes().then(|| [self.box_rows(), self.box_columns()]);
        let standard = || Blueprint { boxes, ..Blueprint::new(self.side(), self.side()) };
        self.custom.map_or_else(standard, |custom| custom.blueprint.clone())
    }

    /// The shape whose boxes have so many rows and columns, at least two of each.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, GridError> {
        let side = box_rows.saturating_mul(box_columns);
        if box_rows < 2 || box_columns < 2 {
            Err(GridError::BoxTooThin)
        } else if side > Self::MAX_SIDE {
            Err(GridError::TooLarge(side))
        } else {
            Ok(Self::standard(box_rows as u8, box_columns as u8))
        }
    }

    /// The shape with this side whose boxes are squarest, and no taller than wide.
    pub fn with_side(side: usize) -> Result<Self, GridError> {
        if side > Self::MAX_SIDE {
            return Err(GridError::TooLarge(side));
        }
        let box_rows = (2..=side.isqrt()).rev().find(|&rows| side.is_multiple_of(rows));
        box_rows.map_or(Err(GridError::NoBoxes(side)), |rows| Self::new(rows, side / rows))
    }

    /// The shape of a Latin square, which may have any side from 2.
    pub fn without_boxes(side: usize) -> Result<Self, GridError> {
        match side {
            0 | 1 => Err(GridError::TooSmall(side)),
            2..=Self::MAX_SIDE => Ok(Self::standard(1, side as u8)),
            _ => Err(GridError::TooLarge(side)),
        }
    }

    /// The usual boxes of a side, or none where it has none.
    pub(crate) fn with_side_or_latin(side: usize) -> Result<Self, GridError> {
        Self::with_side(side).or_else(|_| Self::without_boxes(side))
    }

    /// The shape that is written with this box, where one of a single row means none.
    pub(crate) fn with_box(rows: usize, columns: usize) -> Result<Self, GridError> {
        if rows == 1 { Self::without_boxes(columns) } else { Self::new(rows, columns) }
    }

    /// Whether there are boxes besides the rows and columns.
    pub const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// Whether its boxes are those that [`with_side`](Self::with_side) gives.
    pub fn has_usual_boxes(self) -> bool {
        Self::with_side(self.side()) == Ok(self)
    }

    /// The number of rows in one box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The rows of a band. Without boxes, the whole grid is one.
    pub(crate) const fn band_height(self) -> usize {
        if self.has_boxes() { self.box_rows() } else { self.side() }
    }

    /// The number of columns in one box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, of columns and of digits. Where they differ, the longer side of the main grid.
    pub const fn side(self) -> usize {
        if self.rows > self.columns { self.row_count() } else { self.column_count() }
    }

    /// Whether it is a square with as many digits as rows, from 1, in which no row, column or box repeats a
    /// digit, without holes or layers.
    #[inline]
    pub const fn is_standard(self) -> bool {
        self.custom.is_none()
    }

    /// Whether each row, column and box of the main grid holds every digit.
    pub(crate) fn is_regular(self) -> bool {
        self.is_standard()
            || !self.is_raw() && self.holes().is_empty() && self.short_units().next().is_none()
    }

    pub(crate) fn is_raw(self) -> bool {
        self.custom.is_some_and(|custom| custom.blueprint.is_raw)
    }

    /// The rules that make it from a standard shape.
    pub(crate) fn rules(self) -> &'static [Rule] {
        self.custom.map_or(&[], |custom| &custom.rules)
    }

    /// The rows of the main grid.
    pub const fn row_count(self) -> usize {
        self.rows as usize
    }

    /// The columns of the main grid.
    pub const fn column_count(self) -> usize {
        self.columns as usize
    }

    /// The number of digits.
    pub const fn digit_count(self) -> usize {
        self.digit_count as usize
    }

    /// The cells of a group that holds every digit once.
    pub(crate) const fn unit_size(self) -> usize {
        self.digit_count()
    }

    /// The number of cells, holes and those of layers included.
    pub const fn area(self) -> usize {
        self.area as usize
    }

    pub(crate) const fn main_area(self) -> usize {
        self.row_count() * self.column_count()
    }

    /// Every digit of this shape.
    pub const fn digits(self) -> DigitSet {
        DigitSet::from_bits(u128::MAX >> (128 - self.digit_count()))
    }

    /// What its digits count for in rules. Where that starts at 0, the [`Digit`] 1 has the value 0.
    pub fn values(self) -> RangeInclusive<i64> {
        1 - self.shift()..=self.digit_count() as i64 - self.shift()
    }

    /// The digits whose [values](Self::values) pass a test.
    pub fn digits_where(self, mut test: impl FnMut(i64) -> bool) -> DigitSet {
        let all = self.digits().iter().zip(self.values());
        all.filter_map(|(digit, value)| test(value).then_some(digit)).collect()
    }

    /// How far a digit's number is above its value.
    #[inline]
    pub(crate) fn shift(self) -> i64 {
        self.custom.map_or(0, |custom| 1 - *custom.blueprint.values().start() as i64)
    }

    /// The digit with this value, if it has one.
    pub(crate) fn digit_of(self, value: i64) -> Option<Digit> {
        self.values()
            .contains(&value)
            .then(|| Digit::from_index((value + self.shift() - 1) as usize))
    }

    /// The groups of extra cells, by name.
    pub fn layers(self) -> &'static [Layer] {
        self.custom.map_or(&[], |custom| &custom.blueprint.layers)
    }

    pub(crate) fn layer(self, name: &str) -> Option<&'static Layer> {
        self.layers().iter().find(|layer| layer.name() == name)
    }

    pub(crate) fn layer_of(self, cell: Cell) -> Option<&'static Layer> {
        self.layers().iter().find(|layer| layer.place_of(cell).is_some())
    }

    /// The places in the main grid that are no cells, in reading order. They always hold 0.
    #[inline]
    pub fn holes(self) -> &'static [Cell] {
        self.custom.map_or(&[], |custom| &custom.blueprint.holes)
    }

    pub(crate) fn is_hole(self, cell: Cell) -> bool {
        self.holes().binary_search(&cell).is_ok()
    }

    #[inline]
    pub(crate) fn is_hole_at(self, index: Index) -> bool {
        !self.holes().is_empty() && self.is_hole(self.cell(index.into()))
    }

    /// Every cell of the main grid in reading order, holes too, and then those of each layer.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.main_cells().chain(self.layers().iter().flat_map(Layer::cells))
    }

    pub(crate) fn main_cells(self) -> impl Iterator<Item = Cell> + Clone {
        let cells_of = move |row| (0..self.columns).map(move |column| Cell::new(row, column));
        (0..self.rows).flat_map(cells_of)
    }

    /// Every cell's index.
    #[inline]
    pub(crate) fn indices(self) -> Range<Index> {
        0..self.area
    }

    /// The indices in each row of the main grid, and then in those of each layer.
    pub(crate) fn rows(self) -> impl Iterator<Item = Range<usize>> {
        let main = (self.main_area(), self.column_count());
        let layers = self.layers().iter().map(|layer| (layer.cells().len(), layer.column_count()));
        let lengths = chain([main], layers)
            .flat_map(|(len, width)| (0..len).step_by(width).map(move |at| width.min(len - at)));
        lengths.scan(0, |end, length| {
            *end += length;
            Some(*end - length..*end)
        })
    }

    /// The rows, then the columns, then any boxes, as far as they hold every digit.
    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        self.all_units().filter(move |&unit| self.is_full(unit))
    }

    /// The others, in which digits only differ.
    pub(crate) fn short_units(self) -> impl Iterator<Item = Unit> {
        self.all_units().filter(move |&unit| !self.is_full(unit))
    }

    fn is_full(self, unit: Unit) -> bool {
        self.is_standard() || self.cells_of(unit).count() == self.digit_count()
    }

    pub(crate) fn all_units(self) -> impl Iterator<Item = Unit> {
        let box_size = self.box_rows() * self.box_columns();
        let box_count = if self.has_boxes() { self.main_area() / box_size } else { 0 };
        let rows = (0..self.rows).map(Unit::Row);
        let columns = (0..self.columns).map(Unit::Column);
        let boxes = (0..box_count).map(|number| Unit::Box(number as u8));
        let is_raw = self.is_raw();
        chain!(rows, columns, boxes).filter(move |_| !is_raw)
    }

    /// The number of a cell's box.
    pub(crate) const fn box_of(self, cell: Cell) -> u8 {
        cell.row / self.box_rows * self.stack_count() + cell.column / self.box_columns
    }

    const fn stack_count(self) -> u8 {
        self.columns / self.box_columns
    }

    /// The cells of a row, a column or a box, in reading order.
    pub(crate) fn cells_of(self, unit: Unit) -> impl Iterator<Item = Cell> + Clone {
        let Self { box_rows, box_columns, .. } = self;
        let (rows, columns) = match unit {
            Unit::Row(row) => (row..row + 1, 0..self.columns),
            Unit::Column(column) => (0..self.rows, column..column + 1),
            Unit::Box(number) => {
                let top = number / self.stack_count() * box_rows;
                let left = number % self.stack_count() * box_columns;
                (top..top + box_rows, left..left + box_columns)
            }
            _ => unreachable!("{unit} belongs to a rule"),
        };
        let cells = rows.cartesian_product(columns).map(|(row, column)| Cell::new(row, column));
        cells.filter(move |&cell| !self.is_hole(cell))
    }

    /// A cell's place in [`Self::cells`], if it has one.
    #[inline]
    pub fn position(self, cell: Cell) -> Option<usize> {
        if self.is_in_main(cell) {
            return Some(usize::from(cell.row) * self.column_count() + usize::from(cell.column));
        }
        self.position_in_layers(cell)
    }

    fn position_in_layers(self, cell: Cell) -> Option<usize> {
        let mut start = self.main_area();
        for layer in self.layers() {
            if let Some(place) = layer.place_of(cell) {
                return Some(start + place);
            }
            start += layer.cells().len();
        }
        None
    }

    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        self.position(cell).expect("the cell is outside the grid")
    }

    /// Whether it is a cell of the main grid or of a layer, and no hole.
    pub fn contains(self, cell: Cell) -> bool {
        self.position(cell).is_some() && !self.is_hole(cell)
    }

    #[inline]
    pub(crate) const fn is_in_main(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// The cell so many rows down and columns across, within the same grid or layer.
    pub(crate) fn moved(self, cell: Cell, [down, across]: [i32; 2]) -> Option<Cell> {
        let shift = |line: u8, step: i32| u8::try_from(i32::from(line) + step).ok();
        let moved = Cell::new(shift(cell.row, down)?, shift(cell.column, across)?);
        Some(moved)
            .filter(|&moved| self.contains(moved) && self.layer_of(moved) == self.layer_of(cell))
    }

    /// The cells that share an edge with one, in reading order.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [[-1, 0], [0, -1], [0, 1], [1, 0]]
            .into_iter()
            .filter_map(move |step| self.moved(cell, step))
    }

    pub(crate) const fn main_cell(self, index: usize) -> Cell {
        Cell::new((index / self.column_count()) as u8, (index % self.column_count()) as u8)
    }

    #[inline]
    pub(crate) fn cell(self, index: usize) -> Cell {
        let Some(mut place) = index.checked_sub(self.main_area()) else {
            return self.main_cell(index);
        };
        for layer in self.layers() {
            match place.checked_sub(layer.cells().len()) {
                Some(rest) => place = rest,
                None => return layer.cell(place),
            }
        }
        panic!("the cell is outside the grid")
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

impl FromStr for Shape {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(GridError::BoxSyntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| GridError::BoxSyntax);
        Self::with_box(number(rows)?, number(columns)?)
    }
}
