//! Cages that cover a grid. They grow from single cells by joining across edges, so each is in one piece.

use std::iter::zip;

use itertools::Itertools;
use rand::prelude::*;

use crate::model::{Cell, Grid, Puzzle, Rule, RuleKind};
use crate::query::Symmetry;

/// The chance that a cell which has no partner joins a neighbour's cage.
const JOINING: f64 = 0.8;

/// A grid has at most one cage of a single cell for so many cells.
const CELLS_A_SINGLE: usize = 27;

#[derive(Clone)]
pub(super) struct Cages<'a> {
    grid: &'a Grid,
    symmetry: Symmetry,
    /// The chance that two cages of several cells join across an edge.
    growth: f64,
    /// For each cell, its cage, which is named by one of its cells. Holes and the draft's cages have none.
    labels: Vec<Option<Cell>>,
}

impl<'a> Cages<'a> {
    /// On the cells that the draft's own cages leave.
    pub fn new<R: Rng + ?Sized>(
        draft: &Puzzle,
        grid: &'a Grid,
        symmetry: Symmetry,
        growth: f64,
        rng: &mut R,
    ) -> Self {
        let shape = grid.shape();
        let own = draft.rules().filter(|rule| matches!(rule.kind, RuleKind::Cage(_)));
        let caged = own.flat_map(|cage| &cage.cells).collect_vec();
        let is_free = |cell: &Cell| {
            shape.is_in_main(*cell) && !shape.is_hole(*cell) && !caged.contains(&cell)
        };
        let labels = shape.cells().map(|cell| Some(cell).filter(is_free)).collect();
        let mut cages = Self { grid, symmetry, growth, labels };
        cages.tile(&shape.cells().filter(is_free).collect_vec(), rng);
        cages
    }

    /// The same, but for new cages around one of these cells.
    pub fn changed_near<R: Rng + ?Sized>(&self, cells: &[Cell], rng: &mut R) -> Self {
        let shape = self.grid.shape();
        let mut next = self.clone();
        let Some(&centre) = cells.choose(rng) else { return next };
        let near = shape.neighbours(centre).sample(rng, 2).into_iter().chain([centre]);
        let near = near.filter(|&cell| shape.is_in_main(cell));
        let images = near.flat_map(|cell| self.symmetry.images(shape, cell));
        let loose = images.filter_map(|cell| self.label(cell)).unique();
        let loose = loose.flat_map(|label| self.cells(label)).collect_vec();
        loose.iter().for_each(|&cell| next.labels[shape.index(cell)] = Some(cell));
        next.tile(&loose, rng);
        next
    }

    /// The cages of one cell, if they are too many.
    pub fn spare_singles(&self) -> Vec<Cell> {
        let sizes = self.labels.iter().flatten().counts();
        let singles = self.labels.iter().flatten().filter(|label| sizes[label] == 1);
        let singles = singles.copied().collect_vec();
        let most = self.labels.iter().flatten().count() / CELLS_A_SINGLE;
        if singles.len() > most { singles } else { Vec::new() }
    }

    pub fn rules(&self) -> Vec<Rule> {
        let cage = |&label: &Cell| {
            let total = self.cells(label).map(|cell| self.grid.value(cell)).sum::<i64>();
            Rule::new(RuleKind::Cage(total as u32), self.cells(label))
        };
        self.labels.iter().flatten().unique().map(cage).collect()
    }

    fn label(&self, cell: Cell) -> Option<Cell> {
        self.labels[self.grid.shape().index(cell)]
    }

    fn cells(&self, label: Cell) -> impl Iterator<Item = Cell> {
        let indices = self.labels.iter().positions(move |&own| own == Some(label));
        indices.map(|index| self.grid.shape().cell(index))
    }

    fn size(&self, cell: Cell) -> usize {
        self.label(cell).map_or(0, |label| self.cells(label).count())
    }

    /// Pairs these single cells, lets those that are left join a neighbour, and then joins a few cages.
    fn tile<R: Rng + ?Sized>(&mut self, cells: &[Cell], rng: &mut R) {
        let shape = self.grid.shape();
        let edges = cells.iter().flat_map(|&a| shape.neighbours(a).map(move |b| [a, b]));
        let mut edges = edges.filter(|&[_, b]| self.label(b).is_some()).collect_vec();
        edges.shuffle(rng);
        for &[a, b] in &edges {
            if self.size(a) == 1 && self.size(b) == 1 {
                self.join(a, b);
            }
        }
        for &[a, b] in edges.iter().unique_by(|[a, _]| a) {
            if self.size(a) == 1 && rng.random_bool(JOINING) {
                self.join(a, b);
            }
        }
        for &[a, b] in &edges {
            if rng.random_bool(self.growth) {
                self.join(a, b);
            }
        }
    }

    /// Joins two cages and their images, unless one would be too large or repeat a digit.
    fn join(&mut self, a: Cell, b: Cell) {
        let shape = self.grid.shape();
        let before = self.labels.clone();
        for (a, b) in zip(self.symmetry.images(shape, a), self.symmetry.images(shape, b)) {
            let Some((kept, gone)) = self.label(a).zip(self.label(b)) else { continue };
            self.labels
                .iter_mut()
                .flatten()
                .filter(|own| **own == gone)
                .for_each(|own| *own = kept);
            let digits = self.cells(kept).map(|cell| self.grid[cell]).collect_vec();
            if digits.len() > shape.digit_count() / 2 + 1 || !digits.iter().all_unique() {
                self.labels = before;
                return;
            }
        }
    }
}
