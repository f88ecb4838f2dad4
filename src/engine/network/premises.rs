//! Every constraint of a problem, each with its basis, so that what it takes can be explained.

use std::sync::Arc;

use itertools::{Itertools, chain};

use super::MIN_COUNTED;
use super::compile::Builder;
use super::constraint::{Constraint, Equation};
use super::differ::Differ;
use super::implied::{Implied, implied};
use super::lower::{lower_all, lower_units};
use crate::engine::propagators::{Mask, Propagator};
use crate::model::{Index, Lists, Rules, Units};

/// Why a constraint holds. Units are named by their place among all.
#[derive(Clone)]
pub(crate) enum Basis {
    /// The place of a rule among the problem's.
    Rule(usize),
    Unit(usize),
    /// A cell cannot hold a digit if it sees all of that digit's places in this unit.
    Sight(usize),
    /// What the sums in some units leave. Without units, it is several sums added up.
    Total(Vec<usize>, Equation),
    /// The two halves of its cells are what some lines and as many regions do not share.
    Leftovers(Vec<usize>),
    /// Two areas cannot cross.
    Uncrossed,
}

pub(crate) struct Premise {
    pub basis: Basis,
    pub cells: Vec<Index>,
    /// Whether all it says is that its cells differ.
    pub is_difference: bool,
}

pub(crate) struct Premises<M> {
    pub all: Arc<[Premise]>,
    /// One for each.
    pub propagators: Vec<Arc<dyn Propagator<M>>>,
    /// For each cell, the premises that it is in.
    pub watchers: Lists<u32>,
    pub peers: Lists<Index>,
    pub state_count: usize,
}

impl Premise {
    /// Whether it takes no more than a digit does from its peers.
    pub fn is_among_peers(&self) -> bool {
        self.is_difference
            && self.cells.len() < MIN_COUNTED
            && !matches!(self.basis, Basis::Unit(_))
    }
}

impl<M: Mask> Premises<M> {
    pub fn new(rules: &Rules, units: &Units) -> Self {
        let shape = rules.shape();
        let of_units = lower_units(units).into_iter().zip((0..).map(Basis::Unit));
        let of_rules = lower_all(rules).into_iter().enumerate();
        let of_rules = of_rules
            .flat_map(|(rule, own)| own.into_iter().map(move |each| (each, Basis::Rule(rule))));
        let (mut constraints, mut bases): (Vec<_>, Vec<_>) = chain(of_rules, of_units).unzip();
        let differ = Differ::new(shape.area(), constraints.iter());
        for Implied { area, constraint } in implied(units, &constraints) {
            bases.push(match &constraint {
                Constraint::Sum(equation) => Basis::Total(area, equation.clone()),
                Constraint::SameDigits(..) => Basis::Leftovers(area),
                _ => Basis::Uncrossed,
            });
            constraints.push(constraint);
        }
        let is_difference = |each: &Constraint| matches!(each, Constraint::AllDifferent(_));
        let mut are_differences = constraints.iter().map(is_difference).collect_vec();
        let mut builder = Builder::new(shape, &differ);
        let compile = |constraint| builder.compile(constraint).into_propagator();
        let mut propagators = constraints.into_iter().map(compile).collect_vec();
        for unit in 0..units.len() {
            bases.push(Basis::Sight(unit));
            are_differences.push(false);
            propagators.push(Arc::new(differ.sight(units.members(unit))));
        }

        let mut watchers = vec![Vec::new(); shape.area()];
        let mut all = Vec::new();
        for (place, basis) in bases.into_iter().enumerate() {
            let cells = propagators[place].cells().to_vec();
            for &cell in cells.iter().unique() {
                watchers[usize::from(cell)].push(place as u32);
            }
            all.push(Premise { basis, cells, is_difference: are_differences[place] });
        }
        Self {
            all: all.into(),
            propagators,
            watchers: watchers.into_iter().collect(),
            peers: shape.indices().map(|cell| differ.peers(cell)).collect(),
            state_count: builder.state_count,
        }
    }
}
