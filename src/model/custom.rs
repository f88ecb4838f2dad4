//! Shapes beyond the standard square: other lengths and digits, holes, and layers of extra cells.
//!
//! All cells lie in one plane. A layer stands outside the main grid, so its cells are named like any other.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use itertools::{Itertools, chain};

use super::{Cell, Rule, RuleKind, Shape};

/// The most rows, columns or digits.
const MAX_LENGTH: usize = 64;
const MAX_CELLS: usize = 4096;
const MAX_LAYERS: usize = 256;
const MAX_NAME: usize = 32;

/// No layer reaches past this row or column, so a step from any cell fits a `u8`.
const MAX_REACH: usize = 250;

/// Layers that are not told where to stand fill shelves at least so wide.
const MIN_SHELF: usize = 9;

/// A named group of extra cells, in rows. Only the rules that name them bind them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer {
    name: Arc<str>,
    corner: Cell,
    columns: usize,
    len: usize,
}

impl Layer {
    /// Capital letters, such as `VS`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its top left cell.
    pub const fn corner(&self) -> Cell {
        self.corner
    }

    /// The cells of each row. The last may have fewer.
    pub const fn column_count(&self) -> usize {
        self.columns
    }

    /// The number of rows.
    pub const fn row_count(&self) -> usize {
        self.len.div_ceil(self.columns)
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        (0..self.len).map(|place| self.cell(place))
    }

    pub(crate) const fn cell(&self, place: usize) -> Cell {
        let Cell { row, column } = self.corner;
        Cell::new(row + (place / self.columns) as u8, column + (place % self.columns) as u8)
    }

    pub(crate) fn place_of(&self, cell: Cell) -> Option<usize> {
        let row = usize::from(cell.row.checked_sub(self.corner.row)?);
        let column = usize::from(cell.column.checked_sub(self.corner.column)?);
        Some(row * self.columns + column).filter(|&place| column < self.columns && place < self.len)
    }

    /// The row and the column past its last.
    pub(crate) fn end(&self) -> [usize; 2] {
        let Cell { row, column } = self.corner;
        [usize::from(row) + self.row_count(), usize::from(column) + self.columns]
    }

    pub(crate) fn rule(&self) -> Rule {
        let (columns, len) = (self.columns as u32, self.len as u32);
        Rule::new(RuleKind::Layer { name: self.name().into(), columns, len }, [self.corner])
    }
}

/// All that there is to say of a shape.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Blueprint {
    pub rows: usize,
    pub columns: usize,
    /// The rows and columns of a box.
    pub boxes: Option<[usize; 2]>,
    /// The least digit and the greatest, unless they are 1 and the side.
    pub digits: Option<[usize; 2]>,
    /// Whether rows and columns bind nothing.
    pub is_raw: bool,
    pub holes: Vec<Cell>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ShapeFault {
    #[error("needs from 1 to {MAX_LENGTH} rows, columns and digits, which start at 0 or 1")]
    Lengths,
    #[error("makes more than {MAX_CELLS} cells, or more than {MAX_LAYERS} layers or boxes")]
    TooLarge,
    #[error("has boxes that do not tile the grid")]
    Boxes,
    #[error("names {0}, which is outside the main grid")]
    Hole(Cell),
    #[error("leaves no cell in the main grid")]
    OnlyHoles,
    #[error("needs a name of up to {MAX_NAME} capital letters, and at least one cell")]
    LayerName,
    #[error("gives the layer {0} a second size or place")]
    Redefined(String),
    #[error("puts the layer {0} past row or column {MAX_REACH}, or where it touches other cells")]
    Misplaced(String),
}

impl Blueprint {
    /// With the usual boxes, if there are any.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            columns,
            boxes: usual_boxes(rows, columns, rows.max(columns)),
            digits: None,
            is_raw: false,
            holes: Vec::new(),
            layers: Vec::new(),
        }
    }

    pub fn side(&self) -> usize {
        self.rows.max(self.columns)
    }

    pub fn values(&self) -> RangeInclusive<usize> {
        self.digits.map_or(1..=self.side(), |[least, greatest]| least..=greatest)
    }

    /// Without a corner, it stands below the grid, after the earlier layers.
    pub fn add_layer(
        &mut self,
        name: &str,
        columns: usize,
        len: usize,
        corner: Option<Cell>,
    ) -> Result<(), ShapeFault> {
        let is_name = (1..=MAX_NAME).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_uppercase());
        if !is_name || columns == 0 || len == 0 {
            return Err(ShapeFault::LayerName);
        }
        let columns = columns.min(len);
        if let Some(own) = self.layers.iter().find(|layer| layer.name() == name) {
            let is_same = [own.columns, own.len] == [columns, len]
                && corner.is_none_or(|corner| corner == own.corner);
            return if is_same { Ok(()) } else { Err(ShapeFault::Redefined(name.into())) };
        }
        if self.layers.len() == MAX_LAYERS || len > MAX_CELLS {
            return Err(ShapeFault::TooLarge);
        }
        let corner = corner.unwrap_or_else(|| self.free_corner(columns));
        self.layers.push(Layer { name: name.into(), corner, columns, len });
        Ok(())
    }

    fn free_corner(&self, columns: usize) -> Cell {
        let at = |row: usize, column: usize| Cell::new(row.min(MAX_REACH) as u8, column as u8);
        let bottom = self.layers.iter().map(|layer| layer.end()[0]).fold(self.rows, usize::max);
        let below = self.layers.iter().filter(|layer| usize::from(layer.corner.row) > self.rows);
        let Some(shelf) = below.map(|layer| usize::from(layer.corner.row)).max() else {
            return at(bottom + 1, 0);
        };
        let on_shelf = self.layers.iter().filter(|layer| layer.end()[0] >= shelf);
        let start = on_shelf.map(|layer| layer.end()[1] + 1).fold(0, usize::max);
        if start + columns <= self.columns.max(MIN_SHELF) {
            at(shelf, start)
        } else {
            at(bottom + 1, 0)
        }
    }

    pub fn build(mut self) -> Result<Shape, ShapeFault> {
        let side = self.side();
        self.digits.take_if(|digits| *digits == [1, side]);
        self.boxes.take_if(|_| self.is_raw);
        self.holes.sort_unstable();
        self.holes.dedup();
        self.layers.sort_unstable();
        let standard = match self.boxes {
            Some([rows, columns]) => Shape::new(rows, columns),
            None => Shape::without_boxes(side),
        };
        if let Some(shape) = standard.ok().filter(|shape| shape.blueprint() == self) {
            return Ok(shape);
        }
        self.check()?;
        Ok(Shape::custom(Custom::intern(self)))
    }

    fn check(&self) -> Result<(), ShapeFault> {
        let Self { rows, columns, .. } = *self;
        let values = self.values();
        let lengths = [rows, columns, (values.end() + 1).saturating_sub(*values.start())];
        if !lengths.iter().all(|length| (1..=MAX_LENGTH).contains(length)) || *values.start() > 1 {
            return Err(ShapeFault::Lengths);
        }
        if let Some([height, width]) = self.boxes {
            if height < 2 || width < 2 || rows % height != 0 || columns % width != 0 {
                return Err(ShapeFault::Boxes);
            } else if rows * columns / (height * width) > MAX_LAYERS {
                return Err(ShapeFault::TooLarge);
            }
        }
        if self.area() > MAX_CELLS {
            return Err(ShapeFault::TooLarge);
        }
        let is_outside =
            |hole: &&Cell| usize::from(hole.row) >= rows || usize::from(hole.column) >= columns;
        if let Some(&hole) = self.holes.iter().find(is_outside) {
            return Err(ShapeFault::Hole(hole));
        } else if self.holes.len() == rows * columns {
            return Err(ShapeFault::OnlyHoles);
        }
        self.check_places()
    }

    /// A gap keeps the cells of two grids from being neighbours.
    fn check_places(&self) -> Result<(), ShapeFault> {
        let mut taken = vec![[0..self.rows, 0..self.columns]];
        for layer in &self.layers {
            let [bottom, right] = layer.end();
            let own = [layer.corner.row.into()..bottom, layer.corner.column.into()..right];
            let meet = |a: &Range<usize>, b: &Range<usize>| a.start <= b.end && b.start <= a.end;
            let touches =
                |other: &[Range<usize>; 2]| meet(&own[0], &other[0]) && meet(&own[1], &other[1]);
            if bottom.max(right) > MAX_REACH || taken.iter().any(touches) {
                return Err(ShapeFault::Misplaced(layer.name().into()));
            }
            taken.push(own);
        }
        Ok(())
    }

    pub fn area(&self) -> usize {
        self.rows * self.columns + self.layers.iter().map(|layer| layer.len).sum::<usize>()
    }

    /// The rules that make this shape, but for `latin`.
    fn rules(&self) -> Vec<Rule> {
        let (rows, columns) = (self.rows as u32, self.columns as u32);
        let usual = usual_boxes(self.rows, self.columns, self.side());
        let boxes = self.boxes.filter(|&own| Some(own) != usual).map(|own| own.map(|n| n as u32));
        let digits = self.digits.map(|[least, greatest]| RuleKind::Digits {
            least: least as u32,
            greatest: greatest as u32,
        });
        let kinds = chain!(
            [RuleKind::Grid { rows, columns, boxes }],
            digits,
            self.is_raw.then_some(RuleKind::Raw)
        );
        let holes =
            (!self.holes.is_empty()).then(|| Rule::new(RuleKind::Holes, self.holes.clone()));
        chain!(kinds.map_into(), holes, self.layers.iter().map(Layer::rule)).collect()
    }
}

/// The squarest box of so many cells that tiles a grid, wider than tall if it can be.
pub(crate) fn usual_boxes(rows: usize, columns: usize, size: usize) -> Option<[usize; 2]> {
    let heights = (2..=size.isqrt()).rev().filter(|&height| size.is_multiple_of(height));
    let mut boxes = heights.flat_map(|height| [[height, size / height], [size / height, height]]);
    boxes.find(|&[height, width]| rows.is_multiple_of(height) && columns.is_multiple_of(width))
}

/// A checked blueprint. A `Shape` is `Copy`, so each different one is kept for the life of the process.
#[derive(Debug)]
pub(super) struct Custom {
    pub blueprint: Blueprint,
    pub rules: Vec<Rule>,
}

impl Custom {
    fn intern(blueprint: Blueprint) -> &'static Self {
        static KNOWN: LazyLock<Mutex<HashSet<&Custom>>> = LazyLock::new(Mutex::default);
        let new = Self { rules: blueprint.rules(), blueprint };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&custom) = known.get(&new) {
            return custom;
        }
        let custom = Box::leak(new.into());
        known.insert(custom);
        custom
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.blueprint == other.blueprint
    }
}

impl Eq for Custom {}

impl Ord for Custom {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        if std::ptr::eq(self, other) {
            std::cmp::Ordering::Equal
        } else {
            self.blueprint.cmp(&other.blueprint)
        }
    }
}

impl PartialOrd for Custom {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Custom {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.blueprint.hash(state);
    }
}
