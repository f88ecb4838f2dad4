//! A problem's rules as a network of propagators. It depends on no given, so all branches share it.
//!
//! ```text
//!  rules --lower--> constraints --+--> implied ones --+--compile--> propagators
//!                                 +--> differ --------+
//! ```

mod apart;
mod compile;
mod constraint;
pub(super) mod diagrams;
mod differ;
mod implied;
mod lower;
mod lower_grid;
mod merged;
mod premises;
pub(super) mod tables;
#[cfg(test)]
mod tests;
mod tier;
mod watchers;

use std::sync::Arc;

use itertools::Itertools;

pub(crate) use self::apart::RulesApart;
pub(super) use self::compile::cases_of;
use self::compile::{Builder, Compiled, Priority};
pub(super) use self::constraint::Constraint;
pub(crate) use self::constraint::Equation;
pub(super) use self::differ::Differ;
use self::lower::{lower_all, lower_units};
pub(super) use self::premises::Premises;
pub(crate) use self::premises::{Basis, Premise};
use self::tier::Tier;
pub(crate) use self::watchers::{Due, Watchers};
use super::cover::{self, Templates};
use super::propagators::{
    BLOCK, BlockCells, ClassicUnits, Domains, LIGHT, Mask, Propagator, Supports,
};
use crate::model::{Index, Lists, Rules, Shape, Units, ones};

/// A smaller group that must differ is left to its cells' peers.
const MIN_COUNTED: usize = 4;

pub(crate) struct Network<M: Mask> {
    pub units: Arc<Units>,
    pub peers: M::Peers,
    /// For each cell, the other of each pair that it is in, and what its candidates allow there.
    pub arcs: Lists<(Index, Arc<Supports<M>>)>,
    /// For each block, the cells that are in pairs.
    pub paired: Vec<BlockCells>,
    /// All other propagators, the cheapest first.
    pub tiers: Vec<Tier<M>>,
    pub watchers: Watchers,
    /// Only the propagators without which, beside peers and pairs, a full grid could break a rule.
    pub checkers: Watchers,
    /// For each cell, how many pairs and propagators it is in.
    pub constraints_on: Vec<usize>,
    /// All that the rules state beyond the shape's own units, for telling when it is entailed.
    pub rules: Vec<Arc<dyn Propagator<M>>>,
    pub state_count: usize,
    /// `None` unless the shape [suits](cover::suits).
    pub templates: Option<Templates>,
}

/// Where a constraint comes from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Shape,
    Rule,
    Implied,
}

/// What a constraint's propagator is needed for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Checks,
    Infers,
    /// Others do all that it would.
    Idle,
}

impl Role {
    fn of(
        constraint: &Constraint,
        next: Option<&Constraint>,
        source: Source,
        shape: Shape,
    ) -> Self {
        let Constraint::AllDifferent(cells) = constraint else {
            return if source == Source::Implied { Self::Infers } else { Self::Checks };
        };
        // A cage's own propagator, which comes next, knows that its cells differ.
        let is_known = match next {
            Some(Constraint::Sum(equation)) => equation.cells().iter().eq(cells.iter().sorted()),
            Some(Constraint::Sets(same, _)) => same == cells,
            _ => false,
        };
        let is_small = cells.len() < MIN_COUNTED.min(shape.digit_count());
        if is_small || is_known && cells.len() < shape.digit_count() {
            Self::Idle
        } else {
            Self::Infers
        }
    }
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
    is_checker: bool,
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

/// A problem's constraints, by where they come from.
pub(super) struct Lowered {
    of_shape: Vec<Constraint>,
    pub of_rules: Vec<Constraint>,
    pub implied: Vec<Constraint>,
    pub differ: Differ,
}

impl Lowered {
    pub fn new(rules: &Rules, units: &Units) -> Self {
        let shape = rules.shape();
        let mut stated = lower_units(units);
        stated.extend(lower_all(rules).into_iter().flatten());
        let differ = Differ::new(shape.area(), stated.iter());
        let implied = implied::implied(units, &stated);
        let implied = implied.into_iter().map(|implied| implied.constraint).collect();
        let of_rules = stated.split_off(shape.units().count());
        Self { of_shape: stated, of_rules, implied, differ }
    }
}

impl<M: Mask> Network<M> {
    pub fn new(rules: &Rules, units: Arc<Units>) -> Self {
        let shape = rules.shape();
        let Lowered { of_shape, of_rules, implied, differ } = Lowered::new(rules, &units);
        let mut builder = Builder::new(shape, &differ);
        let mut wiring = Wiring::new(shape);
        let mut parts = vec![(Source::Rule, of_rules), (Source::Implied, implied)];
        if shape.is_regular() && [shape.digit_count(), shape.box_rows()] == [9, 3] {
            wiring.add(Source::Shape, Priority::Low, Arc::new(ClassicUnits), Role::Infers);
        } else {
            parts.insert(0, (Source::Shape, of_shape));
        }
        for (source, constraints) in parts {
            let mut constraints = constraints.into_iter().peekable();
            while let Some(constraint) = constraints.next() {
                if let Constraint::AllDifferent(cells) = &constraint
                    && cells.len() == shape.digit_count()
                {
                    wiring.add(source, Priority::High, Arc::new(differ.sight(cells)), Role::Infers);
                }
                let role = Role::of(&constraint, constraints.peek(), source, shape);
                wiring.connect(source, builder.compile(constraint), role);
            }
        }
        let tiers = tiers(wiring.ranked);
        let mut constraints_on: Vec<usize> = wiring.arcs.iter().map(Vec::len).collect();
        let propagators = tiers.iter().flat_map(|tier| &tier.propagators);
        for &cell in propagators.flat_map(|propagator| propagator.cells()) {
            constraints_on[usize::from(cell)] += 1;
        }
        let paired = |block: &[Vec<_>]| {
            block.iter().rfold(0, |cells, arcs| cells << 1 | BlockCells::from(!arcs.is_empty()))
        };
        let peers = shape.indices().map(|cell| differ.peers(cell)).collect();
        Self {
            templates: cover::suits(shape).then(|| Templates::new(&units, &peers)),
            peers: M::peers(peers),
            paired: wiring.arcs.chunks(BLOCK).map(paired).collect(),
            arcs: wiring.arcs.into_iter().collect(),
            watchers: Watchers::new(shape, &tiers, Tier::all),
            checkers: Watchers::new(shape, &tiers, |tier| tier.checkers),
            constraints_on,
            tiers,
            rules: wiring.rules,
            state_count: builder.state_count,
            units,
        }
    }

    /// The cells of each of the checkers.
    pub fn checked_cells(&self) -> impl Iterator<Item = &[Index]> {
        self.tiers
            .iter()
            .flat_map(|tier| ones(tier.checkers).map(|place| tier.propagators[place].cells()))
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

    fn connect(&mut self, source: Source, compiled: Compiled<M>, role: Role) {
        match &compiled {
            _ if role == Role::Idle => {}
            Compiled::Pair(pair) => {
                let [a, b] = pair.cells;
                let [forth, back] = pair.supports.clone();
                self.arcs[usize::from(a)].push((b, forth));
                self.arcs[usize::from(b)].push((a, back));
            }
            Compiled::Other(priority, propagator) => {
                self.add(source, *priority, Arc::clone(propagator), role);
            }
        }
        if source == Source::Rule {
            self.rules.push(compiled.into_propagator());
        }
    }

    fn add(
        &mut self,
        source: Source,
        priority: Priority,
        propagator: Arc<dyn Propagator<M>>,
        role: Role,
    ) {
        let cost = propagator.cost(&self.blank);
        let rank = Rank { is_implied: source == Source::Implied, priority, is_heavy: cost > LIGHT };
        self.ranked.push(Ranked { rank, cost, is_checker: role == Role::Checks, propagator });
    }
}

fn tiers<M: Mask>(mut ranked: Vec<Ranked<M>>) -> Vec<Tier<M>> {
    ranked.sort_by_key(|member| member.rank);
    let alike = ranked.chunk_by(|a, b| a.rank == b.rank);
    let tier = |members: &[Ranked<M>]| Tier {
        propagators: members.iter().map(|member| Arc::clone(&member.propagator)).collect(),
        checkers: members.iter().rfold(0, |bits, member| bits << 1 | u64::from(member.is_checker)),
        cost: members.iter().map(|member| member.cost).fold(0, u64::max),
    };
    alike.flat_map(|alike| alike.chunks(Tier::<M>::CAPACITY)).map(tier).collect()
}
