//! All that a move must keep of a puzzle's rules: which pairs of cells must differ, and the *bonds*, which
//! are the groups of cells that its other rules bind. How the rules were spelt or ordered does not show.

use std::hash::{BuildHasher, Hash, Hasher};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::model::{Bond, Cell, Index, Rules, Shape};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Structure {
    shape: Shape,
    /// The pairs that must differ though they share no row, column or box, each with the lesser cell first.
    differing: FxHashSet<[Index; 2]>,
    bonds: FxHashSet<Bond>,
}

impl Structure {
    pub fn of(rules: &Rules) -> Self {
        let shape = rules.shape();
        let layout = rules.layout();
        let shares_no_unit = |&(&a, &b): &(&Cell, &Cell)| {
            a.row != b.row && a.column != b.column && shape.box_of(a) != shape.box_of(b)
        };
        let mut differing = FxHashSet::default();
        let mut bonds = FxHashSet::default();
        for rule in rules.iter() {
            for group in layout.groups(rule) {
                if rule.has_distinct_groups() {
                    let pairs = group.iter().tuple_combinations().filter(shares_no_unit);
                    let index = |&cell| shape.index(cell) as Index;
                    differing.extend(pairs.map(|(a, b)| ordered(index(a), index(b))));
                }
                if !rule.only_says_different() {
                    bonds.insert(Bond::new(rule, &layout, &group));
                }
            }
        }
        Self { shape, differing, bonds }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether a move that maps cells so keeps it.
    pub fn is_kept_by(&self, map: impl Fn(Index) -> Index) -> bool {
        self.differing.iter().all(|&[a, b]| self.differing.contains(&ordered(map(a), map(b))))
            && self.bonds.iter().all(|bond| self.bonds.contains(&bond.mapped(&map)))
    }

    /// Visits pairs of cells, in both orders and a cell with itself too, with numbers that any move which
    /// keeps the structure keeps.
    pub(super) fn each_relation(&self, mut visit: impl FnMut(Index, Index, u64)) {
        for &[a, b] in &self.differing {
            visit(a, b, 1);
            visit(b, a, 1);
        }
        for bond in &self.bonds {
            let kind = FxBuildHasher.hash_one(&bond.kind);
            let roles = bond.roles().collect_vec();
            for (&(a, first), &(b, second)) in roles.iter().cartesian_product(&roles) {
                visit(a, b, FxBuildHasher.hash_one((kind, first, second)));
            }
        }
    }
}

impl Hash for Structure {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let pairs = self.differing.iter().map(|pair| FxBuildHasher.hash_one(pair));
        let bonds = self.bonds.iter().map(|bond| FxBuildHasher.hash_one(bond));
        state.write_u64(pairs.chain(bonds).fold(0, u64::wrapping_add));
    }
}

fn ordered(a: Index, b: Index) -> [Index; 2] {
    [a.min(b), a.max(b)]
}
