//! Clauses in batsat, and the gates and counters that are built of them.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts};
use itertools::{Itertools, chain};

/// Longer lists of exclusive literals are split, since a clause for each pair grows as the square.
const MAX_PAIRWISE: usize = 10;

pub(super) struct Cnf {
    pub solver: Solver<Allowance>,
    /// A literal that is always true.
    pub truth: Lit,
    scratch: Vec<Lit>,
}

/// Stops batsat when it has learnt so many clauses.
#[derive(Default)]
pub(super) struct Allowance(pub u64);

impl Callbacks for Allowance {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 = self.0.saturating_sub(u64::from(kind != ClauseKind::Axiom));
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

/// A whole number: its possible values, ascending, each with a literal that says "at least this".
#[derive(Clone)]
pub(super) struct Number(pub Vec<(i64, Lit)>);

impl Cnf {
    /// There is room for at least so many learnt clauses.
    pub fn new(learnt: u64) -> Self {
        let min_learnts_lim = learnt.try_into().unwrap_or(i32::MAX);
        let options = SolverOpts { min_learnts_lim, ..SolverOpts::default() };
        let mut solver = Solver::new(options, Allowance::default());
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self { solver, truth, scratch: Vec::new() }
    }

    pub fn new_literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.scratch.clear();
        self.scratch.extend(clause);
        if !self.scratch.contains(&self.truth) {
            self.solver.add_clause_reuse(&mut self.scratch);
        }
    }

    pub fn exactly_one(&mut self, literals: &[Lit]) {
        if literals.len() > MAX_PAIRWISE {
            let groups = literals
                .chunks(literals.len().isqrt())
                .map(|group| self.one_of(group))
                .collect_vec();
            return self.exactly_one(&groups);
        }
        self.add(literals.iter().copied());
        for (&a, &b) in literals.iter().tuple_combinations() {
            self.add([!a, !b]);
        }
    }

    /// A literal that is true when one of these is, where no two may be.
    pub fn one_of(&mut self, literals: &[Lit]) -> Lit {
        for (&a, &b) in literals.iter().tuple_combinations() {
            self.add([!a, !b]);
        }
        self.any(literals.iter().copied())
    }

    /// A literal that is true just when one of these is.
    pub fn any(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        let literals = literals.into_iter().filter(|&literal| literal != !self.truth).collect_vec();
        match literals[..] {
            [] => return !self.truth,
            [only] => return only,
            _ if literals.contains(&self.truth) => return self.truth,
            _ => {}
        }
        let any = self.new_literal();
        self.add(chain([!any], literals.iter().copied()));
        literals.into_iter().for_each(|literal| self.add([!literal, any]));
        any
    }

    /// How many of these are true.
    pub fn count(&mut self, literals: &[Lit]) -> Number {
        match *literals {
            [] => Number(vec![(0, self.truth)]),
            [only] if only == self.truth => Number(vec![(1, only)]),
            [only] if only == !self.truth => self.count(&[]),
            [only] => Number(vec![(0, self.truth), (1, only)]),
            _ => {
                let (left, right) = literals.split_at(literals.len() / 2);
                let (left, right) = (self.count(left), self.count(right));
                self.sum(&left, &right)
            }
        }
    }

    /// By Bailleux and Boufkhad's totalizer.
    pub fn sum(&mut self, a: &Number, b: &Number) -> Number {
        for (constant, other) in [(a, b), (b, a)] {
            if let [(added, _)] = constant.0[..] {
                return Number(
                    other.0.iter().map(|&(value, literal)| (value + added, literal)).collect(),
                );
            }
        }
        let pairs = || a.0.iter().cartesian_product(&b.0);
        let values = pairs().map(|(a, b)| a.0 + b.0).sorted_unstable().dedup().enumerate();
        let literal =
            |(rank, value)| (value, if rank == 0 { self.truth } else { self.new_literal() });
        let sum = Number(values.map(literal).collect());
        for (lower, higher) in sum.0.iter().tuple_windows() {
            self.add([lower.1, !higher.1]);
        }
        for (&(x, x_or_more), &(y, y_or_more)) in pairs() {
            self.add([!x_or_more, !y_or_more, self.at_least(&sum, x + y)]);
            self.add([
                self.at_least(a, x + 1),
                self.at_least(b, y + 1),
                !self.at_least(&sum, x + y + 1),
            ]);
        }
        sum
    }

    pub fn at_least(&self, number: &Number, value: i64) -> Lit {
        let first = number.0.partition_point(|&(own, _)| own < value);
        number.0.get(first).map_or(!self.truth, |&(_, literal)| literal)
    }

    /// Where the guard holds, two numbers are equal.
    pub fn equate(&mut self, guard: Lit, a: &Number, b: &Number) {
        for (own, other) in [(a, b), (b, a)] {
            for &(value, or_more) in &own.0 {
                self.add([!guard, !or_more, self.at_least(other, value)]);
            }
        }
    }

    /// The number that is a total less this one.
    pub fn taken_from(&self, number: &Number, total: i64) -> Number {
        let step = |&(value, _): &(i64, Lit)| (total - value, !self.at_least(number, value + 1));
        Number(number.0.iter().rev().map(step).collect())
    }
}
