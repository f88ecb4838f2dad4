//! A machine written out for a line of one length: the states before each cell, and the moves between them.
//! Only states that lie on a way to the end are kept, and those with the same future are merged.

use std::hash::Hash;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Mask;
use super::scan::Machine;
use crate::model::{DigitSet, Lists};

/// The line starts in state 0, and has one state after its last cell.
pub(crate) struct Diagram {
    /// For each cell, the moves of each state before it.
    layers: Vec<Lists<Edge>>,
    /// The most states before a cell, and the most moves of one state.
    width: usize,
    most_edges: usize,
    edge_count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    /// The bits of a [`DigitSet`].
    pub digits: u64,
    pub to: u32,
}

impl Diagram {
    /// `moves` lists, for a place and a state, digits as bits and the states that they lead to.
    pub fn unroll<S: Clone + Eq + Hash>(
        length: usize,
        starts: Vec<S>,
        mut moves: impl FnMut(usize, &S, &mut Vec<(u64, S)>),
        accepts: impl Fn(&S) -> bool,
    ) -> Self {
        let mut layers: Vec<Lists<Edge>> = Vec::new();
        let mut states = starts;
        let mut listed = Vec::new();
        let mut numbers = FxHashMap::default();
        for place in 0..length {
            let mut next = Vec::new();
            let mut layer = Lists::default();
            // All starts together make the first state.
            for together in states.chunks(if place == 0 { usize::MAX } else { 1 }) {
                together.iter().for_each(|state| moves(place, state, &mut listed));
                layer.push(listed.drain(..).filter(|&(digits, _)| digits != 0).map(
                    |(digits, state)| {
                        let to = *numbers.entry(state).or_insert_with_key(|state| {
                            next.push(state.clone());
                            next.len() as u32 - 1
                        });
                        Edge { digits, to }
                    },
                ));
            }
            if place == 0 && states.is_empty() {
                layer.push([]);
            }
            layers.push(layer);
            numbers.clear();
            states = next;
        }
        Self::reduce(layers, states.iter().map(|state| accepts(state).then_some(0)).collect())
    }

    /// For a machine with at most one move for each of so many digits, which it is told by their numbers.
    pub fn of_steps<S: Clone + Eq + Hash>(
        length: usize,
        digit_count: usize,
        start: S,
        step: impl Fn(usize, &S, i64) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Self {
        let moves = |place, state: &S, moves: &mut Vec<_>| {
            let next = |bit: usize| Some((1u64 << bit, step(place, state, bit as i64 + 1)?));
            moves.extend((0..digit_count).filter_map(next));
        };
        Self::unroll(length, vec![start], moves, accepts)
    }

    /// What is left where each cell has only some digits.
    pub fn within(&self, digits_at: impl Fn(usize) -> DigitSet) -> Self {
        let moves = |place: usize, &state: &u32, moves: &mut Vec<_>| {
            let allowed = digits_at(place).bits() as u64;
            let edges = self.layers[place][state as usize].iter();
            moves.extend(edges.map(|edge| (edge.digits & allowed, edge.to)));
        };
        Self::unroll(self.layers.len(), vec![0], moves, |_| true)
    }

    /// `renamed` has the new number of each last state that accepts.
    fn reduce(mut layers: Vec<Lists<Edge>>, mut renamed: Vec<Option<u32>>) -> Self {
        let mut edges = Vec::new();
        for (place, layer) in layers.iter_mut().enumerate().rev() {
            let mut living = Lists::default();
            for old in layer.iter() {
                edges.extend(
                    old.iter()
                        .filter_map(|edge| Some(Edge { to: renamed[edge.to as usize]?, ..*edge })),
                );
                edges.sort_unstable_by_key(|edge| edge.to);
                living.push(edges.drain(..).coalesce(|a, b| match a.to == b.to {
                    true => Ok(Edge { digits: a.digits | b.digits, to: a.to }),
                    false => Err((a, b)),
                }));
            }
            let mut numbers = FxHashMap::with_capacity_and_hasher(living.len(), FxBuildHasher);
            *layer = Lists::default();
            renamed.clear();
            for edges in living.iter() {
                renamed.push((place == 0 || !edges.is_empty()).then(|| {
                    *numbers.entry(edges).or_insert_with(|| {
                        layer.push(edges.iter().copied());
                        layer.len() as u32 - 1
                    })
                }));
            }
        }
        let width = layers.iter().map(Lists::len).fold(1, usize::max);
        let edges = || layers.iter().flat_map(|layer| layer.iter().map(<[Edge]>::len));
        Self { width, most_edges: edges().fold(0, usize::max), edge_count: edges().sum(), layers }
    }

    pub fn layers(&self) -> &[Lists<Edge>] {
        &self.layers
    }
}

impl Machine for Arc<Diagram> {
    fn states(&self) -> usize {
        self.width
    }

    fn starts(&self) -> std::ops::Range<u32> {
        0..1
    }

    fn accepts(&self, _: u32, _: u32) -> bool {
        true
    }

    #[inline]
    fn most_moves(&self, _: usize) -> (usize, Option<u64>) {
        (self.most_edges, Some(8 * self.edge_count as u64))
    }

    #[inline]
    fn moves<M: Mask>(&self, place: usize, state: u32, digits: M, mut visit: impl FnMut(M, u32)) {
        for edge in &self.layers[place][state as usize] {
            visit(digits & M::from_set(DigitSet::from_bits(edge.digits.into())), edge.to);
        }
    }
}
