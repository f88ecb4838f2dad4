//! The boxes and regions that rules speak of, and the groups of cells that each rule binds.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, chain, iproduct};

use super::{Rule, RuleKind};
use crate::model::{Cell, Shape, Unit, two_by_two};

#[derive(Debug)]
pub(crate) struct Layout {
    pub shape: Shape,
    /// Without boxes, the region of each cell that lies in exactly one.
    regions: HashMap<Cell, Option<usize>>,
}

impl Layout {
    pub(super) fn new(shape: Shape, rules: &[Rule]) -> Self {
        let mut regions = HashMap::new();
        let listed = rules.iter().filter(|rule| rule.kind == RuleKind::Region);
        for (number, region) in listed.enumerate().filter(|_| !shape.has_boxes()) {
            for &cell in &region.cells {
                regions.entry(cell).and_modify(|own| *own = None).or_insert(Some(number));
            }
        }
        Self { shape, regions }
    }

    /// The boxes that give windows and places their form. Under `latin` they are the side's usual ones.
    pub fn boxes(&self) -> Shape {
        let usual = Shape::with_side(self.shape.side()).ok();
        usual.filter(|_| !self.shape.has_boxes()).unwrap_or(self.shape)
    }

    /// The number of a cell's box, or without boxes of its one region.
    pub(super) fn region_of(&self, cell: Cell) -> Option<usize> {
        if self.shape.has_boxes() {
            return Some(self.shape.box_of(cell).into());
        }
        self.regions.get(&cell).copied().flatten()
    }

    /// A line, cut wherever it enters another box or region.
    pub fn runs<'a>(&self, line: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> {
        line.chunk_by(|&a, &b| self.region_of(a) == self.region_of(b))
    }

    /// The rectangles of a size that start at these corners, and fit.
    fn blocks(&self, [height, width]: [usize; 2], corners: &[Cell]) -> Vec<Vec<Cell>> {
        let block = |corner: &Cell| -> Option<Vec<Cell>> {
            let steps = iproduct!(0..height as isize, 0..width as isize);
            steps.map(|step| self.moved(*corner, step)).collect()
        };
        corners.iter().filter_map(block).collect()
    }

    fn moved(&self, cell: Cell, (down, across): (isize, isize)) -> Option<Cell> {
        let shift = |line: u8, step, count| {
            usize::from(line).checked_add_signed(step).filter(|&line| line < count)
        };
        let row = shift(cell.row, down, self.shape.row_count())?;
        let column = shift(cell.column, across, self.shape.column_count())?;
        Some(Cell::new(row as u8, column as u8))
    }

    /// The pairs of cells that are one of these moves apart, but for the exempt ones.
    fn pairs(&self, moves: &[(isize, isize)], exempt: &[Cell]) -> Vec<Vec<Cell>> {
        let exempt: HashSet<_> = two_by_two(exempt).collect();
        let pairs = iproduct!(self.shape.cells(), moves)
            .filter_map(|(cell, &step)| Some([cell, self.moved(cell, step)?]));
        pairs.filter(|pair| !exempt.contains(pair)).map(Vec::from).collect()
    }

    fn windows(&self) -> Vec<Vec<Cell>> {
        let side = self.shape.side();
        let size = [self.boxes().box_rows(), self.boxes().box_columns()];
        let [rows, columns] = size.map(|length| (1..side - length).step_by(length + 1));
        let corners = iproduct!(rows, columns).map(|(r, c)| Cell::new(r as u8, c as u8));
        self.blocks(size, &corners.collect_vec())
    }

    /// The groups of cells that a rule binds. It holds if it [allows](Rule::allows) each of them.
    pub fn groups(&self, rule: &Rule) -> Vec<Vec<Cell>> {
        use RuleKind::*;
        let cells = &rule.cells;
        let boxes = self.boxes();
        let last = self.shape.side() as u8 - 1;
        let main = || (0..=last).map(|row| Cell::new(row, row)).collect();
        let anti = || (0..=last).map(|row| Cell::new(row, last - row)).collect();
        let nearer_than = |steps: usize| {
            let pairs = (1..steps).flat_map(|step| cells.iter().zip(cells.iter().skip(step)));
            pairs.map(|(&a, &b)| vec![a, b]).collect()
        };
        // The cell, and then the unit that it points into.
        let pointing = |unit: &dyn Fn(Cell) -> Unit| {
            cells.iter().map(|&cell| chain([cell], boxes.cells_of(unit(cell))).collect()).collect()
        };
        match rule.kind {
            Latin => vec![],
            Distinct | Renban => vec![cells.iter().copied().unique().collect()],
            MainDiagonal => vec![main()],
            AntiDiagonal => vec![anti()],
            Diagonal => vec![main(), anti()],
            Windoku => self.windows(),
            DisjointGroups => {
                let at = |place, number| boxes.cells_of(Unit::Box(number)).nth(place);
                let group = |place| (0..=last).filter_map(|number| at(place, number)).collect();
                (0..boxes.unit_size()).map(group).collect()
            }
            AntiKnight => self.pairs(&[(1, -2), (1, 2), (2, -1), (2, 1)], &[]),
            AntiKing => self.pairs(&[(1, -1), (1, 1)], &[]),
            NonConsecutive | NoRatio(_) | NoXv => self.pairs(&[(0, 1), (1, 0)], cells),
            Thermo | SlowThermo | Whisper(_) | Pairs(_) => nearer_than(2),
            Entropic => nearer_than(3),
            Modular(modulus) => nearer_than(modulus as usize),
            AllPairs(_) => nearer_than(cells.len()),
            Nabner => cells.iter().copied().unique().combinations(2).collect(),
            Palindrome => {
                let pairs = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                pairs.map(|(&a, &b)| vec![a, b]).collect()
            }
            ColumnIndex => pointing(&|cell| Unit::Row(cell.row)),
            RowIndex => pointing(&|cell| Unit::Column(cell.column)),
            BoxIndex => pointing(&|cell| Unit::Box(boxes.box_of(cell))),
            GlobalEntropy | GlobalMod => self.blocks([2, 2], &self.shape.cells().collect_vec()),
            Region
            | Cage(_)
            | Sum(_)
            | WeightedSum { .. }
            | Arrow { .. }
            | DoubleArrow
            | Zipper
            | RegionSum
            | Difference(_)
            | Ratio(_)
            | NumberedRoom(_)
            | Between
            | Lockout(_)
            | Sandwich(_)
            | XSum(_)
            | Skyscraper(_)
            | SumLine(_)
            | SumLoop(_)
            | Quad(_)
            | SameValues { .. }
            | CountingCircles
            | Table(_) => vec![cells.clone()],
        }
    }
}
