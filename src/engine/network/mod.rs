//! A problem's rules as a network of propagators. It depends on no given, so all branches share it.
//!
//! ```text
//!  rules --lower--> constraints --+--> implied ones --+--compile--> propagators
//!                                 +--> differ --------+
//! ```

mod apart;
mod compile;
mod constraint;
mod differ;
mod implied;
mod lower;
mod merged;
mod tables;
#[cfg(test)]
mod tests;
mod tier;

use std::sync::Arc;

pub(crate) use self::apart::RulesApart;
use self::compile::{Builder, Compiled, Priority};
use self::constraint::Constraint;
use self::differ::Differ;
use self::lower::{lower_all, lower_units};
use self::tier::Tier;
use super::propagators::{ClassicUnits, Domains, LIGHT, Mask, Propagator, Supports};
use crate::model::{Index, Lists, Rules, Shape, Units};

/// A smaller group that must differ is left to its cells' peers.
const MIN_COUNTED: usize = 4;

pub(crate) struct Network<M> {
    pub units: Arc<Units>,
    /// For each cell, those that must differ from it.
    pub peers: Lists<Index>,
    /// For each cell, the other of each pair that it is in, and what its candidates allow there.
    pub arcs: Lists<(Index, Arc<Supports<M>>)>,
    /// All other propagators, the cheapest first.
    pub tiers: Vec<Tier<M>>,
    /// For each cell, the propagators that it is in: the number of a tier, and a bit for each.
    pub watchers: Lists<(u32, u64)>,
    /// All that the rules state beyond the shape's own units, for telling when it is entailed.
    pub rules: Vec<Arc<dyn Propagator<M>>>,
    pub state_count: usize,
}

/// Where a constraint comes from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Shape,
    Rule,
    Implied,
}

/// The order in which propagators run. The earlier members matter more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_implied: bool,
    priority: Priority,
    is_heavy: bool,
}

struct Ranked<M> {
    rank: Rank,
    cost: u64,
    propagator: Arc<dyn Propagator<M>>,
}

/// A network that is being put together.
struct Wiring<M> {
    arcs: Vec<Vec<(Index, Arc<Supports<M>>)>>,
    ranked: Vec<Ranked<M>>,
    rules: Vec<Arc<dyn Propagator<M>>>,
    /// All digits in all cells, where every propagator costs most.
    blank: Domains<M>,
}

impl<M: Mask> Network<M> {
    pub fn new(rules: &Rules, units: Arc<Units>) -> Self {
        let shape = rules.shape();
        let mut stated = lower_units(&units);
        stated.extend(lower_all(rules).into_iter().flatten());
        let differ = Differ::new(shape.area(), stated.iter());
        let implied = implied::implied(&units, &stated);
        let of_rules = stated.split_off(shape.units().count());

        let mut builder = Builder::new(shape.digit_count(), &differ);
        let mut wiring = Wiring::new(shape);
        let mut parts = vec![(Source::Rule, of_rules), (Source::Implied, implied)];
        if shape == Shape::CLASSIC {
            wiring.add(Source::Shape, Priority::High, Arc::new(ClassicUnits));
        } else {
            parts.insert(0, (Source::Shape, stated));
        }
        for (source, constraints) in parts {
            for constraint in constraints {
                let mut is_left_to_peers = false;
                if let Constraint::AllDifferent(cells) = &constraint {
                    is_left_to_peers = cells.len() < MIN_COUNTED.min(shape.digit_count());
                    if cells.len() == shape.digit_count() {
                        wiring.add(source, Priority::High, Arc::new(differ.sight(cells)));
                    }
                }
                wiring.connect(source, builder.compile(constraint), is_left_to_peers);
            }
        }
        let tiers = tiers(wiring.ranked);
        Self {
            peers: shape.indices().map(|cell| differ.peers(cell)).collect(),
            arcs: wiring.arcs.into_iter().collect(),
            watchers: watchers(shape, &tiers),
            tiers,
            rules: wiring.rules,
            state_count: builder.state_count,
            units,
        }
    }

    /// The pairs and propagators that a cell is in.
    pub fn constraints_on(&self, cell: usize) -> usize {
        let watching = self.watchers[cell].iter().map(|(_, bits)| bits.count_ones() as usize);
        self.arcs[cell].len() + watching.sum::<usize>()
    }
}

impl<M: Mask> Wiring<M> {
    fn new(shape: Shape) -> Self {
        let blank = Domains::new(vec![M::from_set(shape.digits()); shape.area()], 0);
        Self {
            arcs: vec![Vec::new(); shape.area()],
            ranked: Vec::new(),
            rules: Vec::new(),
            blank: blank.ok().expect("a shape has digits"),
        }
    }

    fn connect(&mut self, source: Source, compiled: Compiled<M>, is_left_to_peers: bool) {
        match &compiled {
            _ if is_left_to_peers => {}
            Compiled::Pair(pair) => {
                let [a, b] = pair.cells;
                let [forth, back] = pair.supports.clone();
                self.arcs[usize::from(a)].push((b, forth));
                self.arcs[usize::from(b)].push((a, back));
            }
            Compiled::Other(priority, propagator) => {
                self.add(source, *priority, Arc::clone(propagator));
            }
        }
        if source == Source::Rule {
            self.rules.push(compiled.into_propagator());
        }
    }

    fn add(&mut self, source: Source, priority: Priority, propagator: Arc<dyn Propagator<M>>) {
        let cost = propagator.cost(&self.blank);
        let rank = Rank { is_implied: source == Source::Implied, priority, is_heavy: cost > LIGHT };
        self.ranked.push(Ranked { rank, cost, propagator });
    }
}

fn tiers<M: Mask>(mut ranked: Vec<Ranked<M>>) -> Vec<Tier<M>> {
    ranked.sort_by_key(|member| member.rank);
    let alike = ranked.chunk_by(|a, b| a.rank == b.rank);
    let tier = |members: &[Ranked<M>]| Tier {
        propagators: members.iter().map(|member| Arc::clone(&member.propagator)).collect(),
        cost: members.iter().map(|member| member.cost).fold(0, u64::max),
    };
    alike.flat_map(|alike| alike.chunks(Tier::<M>::CAPACITY)).map(tier).collect()
}

fn watchers<M: Mask>(shape: Shape, tiers: &[Tier<M>]) -> Lists<(u32, u64)> {
    let mut watchers: Vec<Vec<(u32, u64)>> = vec![Vec::new(); shape.area()];
    for (tier, number) in tiers.iter().zip(0..) {
        for (place, propagator) in tier.propagators.iter().enumerate() {
            for &cell in propagator.cells() {
                let words = &mut watchers[usize::from(cell)];
                match words.last_mut() {
                    Some((own, bits)) if *own == number => *bits |= 1 << place,
                    _ => words.push((number, 1 << place)),
                }
            }
        }
    }
    watchers.into_iter().collect()
}
