//! The maps of cells that keep a [structure](super::structure), found by a search among the lines.
//!
//! Lines get their sources one by one. From the last to the first, each is tried with every source that the
//! maps found so far cannot give it while all earlier lines stay. One map for each such source generates the group.

use std::hash::BuildHasher;

use itertools::{Itertools, chain};
use rustc_hash::FxBuildHasher;

use super::lines::{CellMap, LINES};
use super::{Group, MAX_SIDE, Structure, can_transpose};
use crate::model::{Index, Shape};
use crate::runtime::{Budget, Error};

/// The pairs of cells that are compared in one step of a budget.
const PAIRS_A_STEP: usize = 128;

struct Search<'a> {
    structure: &'a Structure,
    shape: Shape,
    /// A number for each pair of cells, and one for each line, that a map must keep.
    relations: Vec<u64>,
    signatures: [u64; LINES],
    /// The lines in the order in which they get their sources.
    lines: Vec<usize>,
    map: CellMap,
    /// The cells whose row and column have sources, each with its own.
    mapped: Vec<[usize; 2]>,
    budget: &'a mut Budget,
}

/// The side must be at most [`MAX_SIDE`].
pub(super) fn group(structure: &Structure, budget: &mut Budget) -> Result<Group, Error> {
    let mut search = Search::new(structure, budget);
    let mut generators = Vec::new();
    search.stay_from(0, &mut generators)?;
    Ok(Group::new(generators.into_iter()))
}

impl<'a> Search<'a> {
    fn new(structure: &'a Structure, budget: &'a mut Budget) -> Self {
        let shape = structure.shape();
        let area = shape.area();
        let mut relations = vec![0u64; area * area];
        structure.each_relation(|a, b, relation| {
            let sum = &mut relations[usize::from(a) * area + usize::from(b)];
            *sum = sum.wrapping_add(relation);
        });
        let mut signatures = [0u64; LINES];
        for (cell, own) in shape.cells().zip(relations.chunks(area)) {
            let sum = own.iter().map(|&relation| mixed(relation)).fold(0, u64::wrapping_add);
            for line in [usize::from(cell.row), MAX_SIDE + usize::from(cell.column)] {
                signatures[line] = signatures[line].wrapping_add(mixed(sum));
            }
        }
        // Lines with few possible sources go first, and else rows and columns in turn.
        let all = chain(0..shape.side(), MAX_SIDE..MAX_SIDE + shape.side());
        let alike = all.clone().counts_by(|line| signatures[line]);
        let lines =
            all.sorted_by_key(|&line| (alike[&signatures[line]], line % MAX_SIDE)).collect();
        let map = CellMap::identity();
        Self { structure, shape, relations, signatures, lines, map, mapped: Vec::new(), budget }
    }

    /// Finds generators for the maps under which the lines before this level stay.
    fn stay_from(&mut self, level: usize, generators: &mut Vec<CellMap>) -> Result<(), Error> {
        let Some(&line) = self.lines.get(level) else { return Ok(()) };
        let mapped = self.mapped.len();
        self.assign(level, line)?;
        self.stay_from(level + 1, generators)?;
        for later in level + 1..self.lines.len() {
            let source = self.lines[later];
            self.mapped.truncate(mapped);
            if !reaches(generators, line, source)
                && self.assign(level, source)?
                && self.complete(level + 1)?
            {
                generators.push(self.map);
            }
        }
        Ok(())
    }

    /// Gives the lines from this level on the first sources with which the map keeps the structure, if any.
    fn complete(&mut self, level: usize) -> Result<bool, Error> {
        if level == self.lines.len() {
            self.budget.pay(self.shape.area() as u64)?;
            return Ok(self
                .structure
                .is_kept_by(|cell| self.map.source_of(self.shape, cell.into()) as Index));
        }
        let mapped = self.mapped.len();
        for place in 0..self.lines.len() {
            self.mapped.truncate(mapped);
            if self.assign(level, self.lines[place])? && self.complete(level + 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives a level's line a source, and says whether that agrees with the earlier levels.
    fn assign(&mut self, level: usize, source: usize) -> Result<bool, Error> {
        let line = self.lines[level];
        let earlier = &self.lines[..level];
        let agrees = |&other: &usize| {
            self.kinship(line, other) == self.kinship(source, self.map.0[other].into())
        };
        let is_transposed = line / MAX_SIDE != source / MAX_SIDE;
        if self.signatures[line] != self.signatures[source]
            || is_transposed && !can_transpose(self.shape)
            || !earlier.iter().all(agrees)
        {
            return Ok(false);
        }
        self.map.0[line] = source as u8;
        self.budget.pay(1 + (level * self.mapped.len() / PAIRS_A_STEP) as u64)?;
        let area = self.shape.area();
        for &other in earlier.iter().filter(|&other| other / MAX_SIDE != line / MAX_SIDE) {
            let row = line.min(other);
            let column = line.max(other) - MAX_SIDE;
            let cell = row * self.shape.side() + column;
            let from = self.map.source(self.shape, row, column);
            self.mapped.push([cell, from]);
            let is_kept = |[a, b]: &[usize; 2]| {
                self.relations[cell * area + a] == self.relations[from * area + b]
            };
            if !self.mapped.iter().all(is_kept) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether two lines run the same way, lie in one band or stack, and are the same.
    fn kinship(&self, a: usize, b: usize) -> [bool; 3] {
        let are_parallel = a / MAX_SIDE == b / MAX_SIDE;
        let size = if a < MAX_SIDE { self.shape.band_height() } else { self.shape.box_columns() };
        [are_parallel, are_parallel && a % MAX_SIDE / size == b % MAX_SIDE / size, a == b]
    }
}

/// Whether some product of the maps gives a line this source.
fn reaches(maps: &[CellMap], line: usize, source: usize) -> bool {
    let mut reached = vec![line];
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        for map in maps {
            let to = usize::from(map.0[from]);
            if !reached.contains(&to) {
                reached.push(to);
            }
        }
        next += 1;
    }
    reached.contains(&source)
}

fn mixed(number: u64) -> u64 {
    FxBuildHasher.hash_one(number)
}
