//! The boxes and regions that rules speak of, and the groups of cells that each rule binds.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use itertools::{Itertools, chain, iproduct};

use super::{REGIONS, Rule, RuleKind, cut};
use crate::model::{Cell, Shape, Unit, two_by_two, usual_boxes};

#[derive(Debug)]
pub(crate) struct Layout {
    pub shape: Shape,
    /// Without boxes, the region of each cell that lies in exactly one.
    regions: HashMap<Cell, Option<usize>>,
}

impl Layout {
    pub fn new(shape: Shape, rules: &[Rule]) -> Self {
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
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        if self.shape.has_boxes() && self.shape.is_in_main(cell) {
            return Some(self.shape.box_of(cell).into());
        }
        self.regions.get(&cell).copied().flatten()
    }

    /// A line, cut wherever it enters another box or region.
    pub fn runs<'a>(&self, line: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> {
        line.chunk_by(|&a, &b| self.region_of(a) == self.region_of(b))
    }

    /// The rectangles of a size that start at these corners, and fit.
    pub(super) fn blocks(&self, [height, width]: [usize; 2], corners: &[Cell]) -> Vec<Vec<Cell>> {
        let block = |corner: &Cell| -> Option<Vec<Cell>> {
            let steps = iproduct!(0..height as i32, 0..width as i32);
            steps.map(|step| self.shape.moved(*corner, step.into())).collect()
        };
        corners.iter().filter_map(block).collect()
    }

    /// The cells of the main grid, without holes.
    fn main_cells(&self) -> Vec<Cell> {
        self.shape.main_cells().filter(|&cell| !self.shape.is_hole(cell)).collect()
    }

    /// The pairs of cells that are one of these moves apart, but for the exempt ones.
    fn pairs(&self, moves: &[[i32; 2]], exempt: &[Cell]) -> Vec<Vec<Cell>> {
        let exempt: HashSet<_> = two_by_two(exempt).collect();
        let pairs = iproduct!(self.main_cells(), moves)
            .filter_map(|(cell, &step)| Some([cell, self.shape.moved(cell, step)?]));
        pairs.filter(|pair| !exempt.contains(pair)).map(Vec::from).collect()
    }

    /// Those of a square grid, for boxes of so many rows and columns.
    pub fn windows(&self, size: [usize; 2]) -> Vec<Vec<Cell>> {
        let side = self.shape.side();
        let [rows, columns] = size.map(|length| (1..side - length).step_by(length + 1));
        let corners = iproduct!(rows, columns).map(|(r, c)| Cell::new(r as u8, c as u8));
        self.blocks(size, &corners.collect_vec())
    }

    /// The cells at each place of the boxes with so many rows and columns.
    pub fn disjoint_groups(&self, [height, width]: [usize; 2]) -> Vec<Vec<Cell>> {
        let mut groups = vec![Vec::new(); height * width];
        for cell in self.shape.main_cells() {
            groups[usize::from(cell.row) % height * width + usize::from(cell.column) % width]
                .push(cell);
        }
        groups
    }

    /// The rows, columns and boxes of the Sudokus that start at these cells. Those that leave the grid are left out.
    fn subgrids(&self, corners: &[Cell]) -> Vec<Vec<Cell>> {
        let Ok(part) = Shape::with_side_or_latin(self.shape.digit_count()) else {
            return Vec::new();
        };
        let placed = |(corner, unit): (&Cell, Unit)| -> Option<Vec<Cell>> {
            let at = |cell: Cell| self.shape.moved(*corner, [cell.row.into(), cell.column.into()]);
            part.cells_of(unit).map(at).collect()
        };
        iproduct!(corners, part.units().collect_vec()).filter_map(placed).unique().collect()
    }

    /// The boxes within those Sudokus.
    pub fn subgrid_boxes(&self, rule: &Rule) -> Vec<Vec<Cell>> {
        let side = self.shape.digit_count();
        let is_box = |cells: &Vec<Cell>| {
            let (first, last) = (cells[0], cells[side - 1]);
            let size = [last.row - first.row, last.column - first.column]
                .map(|span| usize::from(span) + 1);
            usual_boxes(side, side, side) == Some(size)
        };
        self.subgrids(&rule.cells).into_iter().filter(is_box).collect()
    }

    /// Every row and column as it is read from each side: the left, the right, the top and the bottom.
    pub fn readings(&self) -> [Vec<Vec<Cell>>; 4] {
        let shape = self.shape;
        let lines = |unit: fn(u8) -> Unit, count: usize| {
            (0..count as u8).map(|line| shape.cells_of(unit(line)).collect_vec()).collect_vec()
        };
        let back = |lines: &[Vec<Cell>]| {
            lines.iter().map(|line| line.iter().rev().copied().collect()).collect()
        };
        let rows = lines(Unit::Row, shape.row_count());
        let columns = lines(Unit::Column, shape.column_count());
        let (from_right, from_bottom) = (back(&rows), back(&columns));
        [rows, from_right, columns, from_bottom]
    }

    /// The cell of the layer of regions that stands for one of the main grid.
    pub fn region_cell(&self, cell: Cell) -> Cell {
        self.shape.layer(REGIONS).map_or(cell, |layer| layer.cell(self.shape.index(cell)))
    }

    /// The arms of a chaos clue, in the main grid. A count has one of a single step to each of its cells.
    pub fn arms(&self, rule: &Rule) -> Vec<Vec<Cell>> {
        let shape = self.shape;
        let clue = rule.cells[0];
        let ray = |step| successors(Some(clue), |&cell| shape.moved(cell, step)).collect();
        let star = |centre: Cell, others: Vec<Cell>| {
            chain([vec![centre]], others.into_iter().map(|other| vec![centre, other])).collect()
        };
        match (&rule.kind, &rule.cells[1..]) {
            (RuleKind::ChaosCount(_), []) => {
                let steps = iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0));
                star(clue, steps.filter_map(|step| shape.moved(clue, step.into())).collect())
            }
            (RuleKind::ChaosCount(_), [centre, others @ ..]) => star(*centre, others.to_vec()),
            (_, []) => [[-1, 0], [0, 1], [1, 0], [0, -1]].map(ray).into(),
            _ => {
                let mut arms =
                    cut(&rule.cells, rule.kind.cuts()).map(<[Cell]>::to_vec).collect_vec();
                arms.iter_mut().find(|arm| !arm.is_empty()).map(|arm| arm.remove(0));
                arms.retain(|arm| !arm.is_empty());
                arms
            }
        }
    }

    /// The groups of cells that a rule binds. It holds if it [allows](Rule::allows) each of them.
    pub fn groups(&self, rule: &Rule) -> Vec<Vec<Cell>> {
        use RuleKind::*;
        let cells = &rule.cells;
        let boxes = self.boxes();
        let box_size = [boxes.box_rows(), boxes.box_columns()];
        let shape = self.shape;
        let last = shape.side() as u8 - 1;
        let main = || (0..=last).map(|row| Cell::new(row, row)).collect();
        let anti = || (0..=last).map(|row| Cell::new(row, last - row)).collect();
        let nearer_than = |steps: usize| {
            let pairs = (1..steps).flat_map(|step| cells.iter().zip(cells.iter().skip(step)));
            pairs.map(|(&a, &b)| vec![a, b]).collect()
        };
        // The cell, and then the unit that it points into.
        let pointing = |shape: Shape, unit: &dyn Fn(Cell) -> Unit| {
            cells.iter().map(|&cell| chain([cell], shape.cells_of(unit(cell))).collect()).collect()
        };
        match rule.kind {
            Latin | Digits { .. } | Raw | Holes | Layer { .. } => vec![],
            Grid { .. } => {
                let units = shape.short_units().map(|unit| shape.cells_of(unit).collect_vec());
                units.filter(|cells| cells.len() > 1).collect()
            }
            Subgrids => self.subgrids(cells),
            AllOf(_) | AnyOf(_) | Doppelganger | YinYang => {
                let parts = self.parts(rule);
                let bound = parts.iter().flat_map(|part| self.groups(part)).flatten().unique();
                // A group has a cell, even if its rule has none.
                vec![bound.pad_using(1, |_| self.main_cells()[0]).collect()]
            }
            FullRank(_) | TiedRank(_) | NoTies => vec![self.main_cells()],
            Connected { .. } => match cells.first().and_then(|&cell| shape.layer_of(cell)) {
                Some(layer) => vec![layer.cells().collect()],
                None => vec![self.main_cells()],
            },
            AntiTaxicab => {
                let pairs = self.main_cells().into_iter().tuple_combinations();
                let near =
                    pairs.filter(|&(a, b): &(Cell, Cell)| a.steps_to(b) <= shape.digit_count());
                near.map(|(a, b)| vec![a, b]).collect()
            }
            DutchFlatmates => {
                let mates = |cell| [[-1, 0], [1, 0]].map(|step| shape.moved(cell, step));
                let group = |cell| chain([cell], mates(cell).into_iter().flatten()).collect();
                self.main_cells().into_iter().map(group).collect()
            }
            Chaos(_) => {
                let regions = shape.main_cells().map(|cell| self.region_cell(cell));
                vec![shape.main_cells().chain(regions).collect()]
            }
            ChaosCount(_) | ChaosArrow { .. } => {
                let arms = self.arms(rule).into_iter().flatten().map(|cell| self.region_cell(cell));
                vec![chain([cells[0]], arms).collect()]
            }
            Distinct | Renban => vec![cells.iter().copied().unique().collect()],
            MainDiagonal => vec![main()],
            AntiDiagonal => vec![anti()],
            Diagonal => vec![main(), anti()],
            Windoku => self.windows(box_size),
            DisjointGroups => self.disjoint_groups(box_size),
            AntiKnight => self.pairs(&[[1, -2], [1, 2], [2, -1], [2, 1]], &[]),
            AntiKing => self.pairs(&[[1, -1], [1, 1]], &[]),
            NonConsecutive | NoRatio(_) | NoXv => self.pairs(&[[0, 1], [1, 0]], cells),
            Thermo | SlowThermo | Whisper(_) | Pairs(_) => nearer_than(2),
            Entropic => nearer_than(3),
            Modular(modulus) => nearer_than(modulus as usize),
            AllPairs(_) => nearer_than(cells.len()),
            Nabner => cells.iter().copied().unique().combinations(2).collect(),
            Palindrome => {
                let pairs = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                pairs.map(|(&a, &b)| vec![a, b]).collect()
            }
            ColumnIndex => pointing(shape, &|cell| Unit::Row(cell.row)),
            RowIndex => pointing(shape, &|cell| Unit::Column(cell.column)),
            BoxIndex => pointing(boxes, &|cell| Unit::Box(boxes.box_of(cell))),
            GlobalEntropy | GlobalMod => self.blocks([2, 2], &self.main_cells()),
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
            | Regex(_)
            | Automaton { .. }
            | Counts(_)
            | CountDistinct
            | EqualSum { .. }
            | ValueIndex
            | Rellik(_)
            | Equality
            | HiddenSkyscraper(_)
            | Table(_) => vec![cells.clone()],
        }
    }
}
