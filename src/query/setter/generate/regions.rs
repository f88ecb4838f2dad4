//! A jigsaw's regions: start from the boxes, or else the rows, and let neighbours exchange cells.

use std::iter::zip;

use itertools::{Itertools, chain};
use rand::prelude::*;

use crate::model::{Cell, Grid, Rule, RuleKind, Shape};
use crate::query::Symmetry;

const EXCHANGES_A_CELL: usize = 25;

/// The most that the regions' outlines may be longer than those of squares. Longer ones look frayed.
const RAGGEDNESS: f64 = 1.45;

/// `latin` and the regions. If there is a grid, only equal digits are exchanged, so it stays a solution.
pub(super) fn draw<R: Rng + ?Sized>(
    shape: Shape,
    symmetry: Symmetry,
    grid: Option<&Grid>,
    rng: &mut R,
) -> Vec<Rule> {
    let side = shape.side();
    let mut map = Map::first(shape);
    let longest = (RAGGEDNESS * 4.0 * (side as f64).powf(1.5)) as usize;
    for _ in 0..EXCHANGES_A_CELL * shape.area() {
        let Some([a, b]) = map.choose_pair(grid, rng) else { continue };
        let mut next = map.clone();
        let pairs = zip(symmetry.images(shape, a), symmetry.images(shape, b));
        let pairs = pairs.map(|(a, b)| [a.min(b), a.max(b)]).unique().collect_vec();
        pairs.iter().for_each(|&[a, b]| next.labels.swap(shape.index(a), shape.index(b)));
        if pairs.iter().flatten().all_unique()
            && grid.is_none_or(|grid| pairs.iter().all(|&[a, b]| grid[a] == grid[b]))
            && pairs.iter().flatten().all(|&cell| next.is_in_one_piece(cell))
            && next.outline() <= longest.max(map.outline())
        {
            map = next;
        }
    }
    let regions = map.labels.iter().unique().map(|&label| map.cells(label));
    chain([RuleKind::Latin.into()], regions.map(|cells| Rule::new(RuleKind::Region, cells)))
        .collect()
}

/// Whether the first regions have the symmetry, which exchanges only keep.
pub(super) fn can_have(symmetry: Symmetry, shape: Shape) -> bool {
    let map = Map::first(shape);
    let images = |cell| symmetry.images(shape, cell).map(|image| map.label(image)).collect_vec();
    shape.cells().map(images).unique().count() == shape.side()
}

/// Each cell's region.
#[derive(Clone)]
struct Map {
    shape: Shape,
    labels: Vec<u8>,
}

impl Map {
    fn first(shape: Shape) -> Self {
        let label = |cell: Cell| if shape.has_boxes() { shape.box_of(cell) } else { cell.row };
        Self { shape, labels: shape.cells().map(label).collect() }
    }

    fn label(&self, cell: Cell) -> u8 {
        self.labels[self.shape.index(cell)]
    }

    fn cells(&self, label: u8) -> impl Iterator<Item = Cell> {
        self.labels.iter().positions(move |&own| own == label).map(|index| self.shape.cell(index))
    }

    /// Two cells that each touch the other's region.
    fn choose_pair<R: Rng + ?Sized>(&self, grid: Option<&Grid>, rng: &mut R) -> Option<[Cell; 2]> {
        let around = |cell| self.shape.neighbours(cell).map(|other| self.label(other));
        let a = self.shape.cell(rng.random_range(0..self.labels.len()));
        let other = around(a).filter(|&label| label != self.label(a)).choose(rng)?;
        let is_partner = |&b: &Cell| {
            around(b).contains(&self.label(a)) && grid.is_none_or(|grid| grid[a] == grid[b])
        };
        Some([a, self.cells(other).filter(is_partner).choose(rng)?])
    }

    /// Of the region of this cell.
    fn is_in_one_piece(&self, start: Cell) -> bool {
        let mut reached = vec![start];
        let mut done = 0;
        while let Some(&cell) = reached.get(done) {
            done += 1;
            for next in self.shape.neighbours(cell) {
                if self.label(next) == self.label(start) && !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
        reached.len() == self.shape.side()
    }

    /// The length of all regions' outlines.
    fn outline(&self) -> usize {
        let side = self.shape.side();
        let across = self.labels.chunks(side).flat_map(|row| zip(row, &row[1..]));
        let down = zip(&self.labels, &self.labels[side..]);
        4 * side + 2 * chain(across, down).filter(|(a, b)| a != b).count()
    }
}
