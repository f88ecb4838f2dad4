//! Premises and proofs in a solver's words.

use std::sync::Arc;

use itertools::Itertools;

use crate::engine::reasoner::{Cause, Effect, Failure, Inference, Proof};
use crate::engine::{Basis, Equation, Guess, Premise, Problem};
use crate::logic::words::Words;
use crate::model::{
    Cell, DigitSet, HasRules, Index, Rule, RuleKind, Rules, Shape, Units, all, listed,
};

/// A cage's combinations are listed if they are no more, and if its cells have few enough fillings to try.
const MAX_COMBINATIONS: usize = 6;
const MAX_FILLINGS: usize = 100_000;

/// In bytes. A longer one is a table or a machine, which explains nothing.
const MAX_MEANING: usize = 160;

pub(super) struct Phrases {
    pub premises: Arc<[Premise]>,
    shape: Shape,
    rules: Rules,
    units: Arc<Units>,
}

impl Phrases {
    pub fn new(problem: &Problem, premises: Arc<[Premise]>) -> Self {
        let units = Arc::clone(problem.units());
        Self { premises, shape: problem.shape(), rules: problem.rule_set().clone(), units }
    }

    pub fn rule(&self, premise: usize) -> Option<&Rule> {
        let Basis::Rule(place) = self.premises[premise].basis else { return None };
        self.rules.iter().nth(place)
    }

    /// Why a premise takes from its own cells, which have these marks.
    pub fn reason(&self, place: usize, marks: &[DigitSet], words: Words) -> String {
        let Premise { basis, cells, is_difference } = &self.premises[place];
        let name = self.name(place);
        match (basis, self.rule(place)) {
            (Basis::Leftovers(area), _) => {
                let (first, second) = cells.split_at(cells.len() / 2);
                let [first, second] = [first, second].map(|part| all(self.cells(part)));
                format!(
                    "comparing {} with the regions there, {first} must hold the same digits as {second}",
                    self.area(area)
                )
            }
            (Basis::Total(area, _), _) if area.is_empty() => {
                format!("several sums together give {name}")
            }
            (Basis::Total(area, _), _) => {
                format!("the total of {}, less the sums there, leaves {name}", self.area(area))
            }
            (_, None) => name,
            (_, Some(rule)) => {
                match self.combinations(rule, cells, marks, words).filter(|_| !is_difference) {
                    Some(combinations) => format!("{name} is {combinations}"),
                    None if rule.kind.inner().is_empty() && rule.meaning().len() < MAX_MEANING => {
                        format!("by {name}, {}", rule.meaning())
                    }
                    None => format!("nothing else fits {name}"),
                }
            }
        }
    }

    /// Why a premise takes these digits from other cells.
    pub fn locked(&self, place: usize, digits: DigitSet, words: Words) -> String {
        let holder = match self.premises[place].basis {
            Basis::Sight(unit) => self.units.name(unit).to_string(),
            _ => self.name(place),
        };
        format!(
            "{holder} must hold {}, and each place for that is seen from there",
            words.all(digits)
        )
    }

    pub fn chain(&self, proof: &Proof, words: Words) -> String {
        let mut stated = vec![proof.guess.cell];
        let links = proof
            .inferences
            .iter()
            .filter_map(|inference| self.link(inference, &mut stated, words));
        let links = links.map(|link| link + ", ").join("");
        let failure = match proof.failure {
            Failure::NoCandidate(cell) => format!("{} has no candidate", self.cell(cell)),
            Failure::Premise(premise) => match self.premises[premise].basis {
                Basis::Unit(_) | Basis::Sight(_) => {
                    format!("{} cannot be filled", self.name(premise))
                }
                _ => format!("{} cannot be met", self.name(premise)),
            },
        };
        let joint = if links.is_empty() { "" } else { "and " };
        format!("if {} then {links}{joint}{failure}", self.claim(proof.guess, words))
    }

    /// `stated` has the cells whose digits the chain has given already.
    fn link(&self, inference: &Inference, stated: &mut Vec<Index>, words: Words) -> Option<String> {
        let mut effect = |&Effect { cell, lost, left }: &Effect| match left {
            Some(digit) => {
                stated.push(cell);
                self.claim(Guess { cell, digit }, words)
            }
            None => format!(
                "{}≠{}",
                self.cell(cell),
                lost.iter().map(|digit| words.all(digit)).join("/")
            ),
        };
        let reason = match &inference.cause {
            &Cause::Single(single) => {
                return (!stated.contains(&single.cell)).then(|| self.claim(single, words));
            }
            &Cause::Premise(premise) => self.name(premise),
            Cause::Refuted(inner) => self.chain(inner, words),
        };
        Some(format!("{} ({reason})", inference.effects.iter().map(&mut effect).join(" ")))
    }

    fn claim(&self, Guess { cell, digit }: Guess, words: Words) -> String {
        format!("{}={}", self.cell(cell), words.all(digit))
    }

    fn name(&self, premise: usize) -> String {
        match &self.premises[premise].basis {
            Basis::Rule(_) => name_of_rule(self.rule(premise).expect("it is one of the puzzle's")),
            &(Basis::Unit(unit) | Basis::Sight(unit)) => self.units.name(unit).to_string(),
            Basis::Total(_, equation) => self.equation(equation),
            Basis::Leftovers(area) => format!("the leftovers of {}", self.area(area)),
            Basis::Uncrossed => "areas cannot cross".into(),
        }
    }

    fn equation(&self, Equation { terms, total }: &Equation) -> String {
        let divides =
            |factor: &i64| total % factor == 0 && terms.iter().all(|term| term.1 % factor == 0);
        let least = terms.iter().map(|(_, weight)| weight.abs()).min().unwrap_or(1);
        let common = (1..=least).rfind(divides).unwrap_or(1);
        let term = |&(cell, weight): &(Index, i64)| {
            let weight = weight / common;
            let sign = if weight < 0 { '−' } else { '+' };
            let factor =
                if weight.abs() == 1 { String::new() } else { format!("{}×", weight.abs()) };
            format!("{sign} {factor}{}", self.cell(cell))
        };
        // An equation speaks of the digits' numbers, and a solver of their values.
        let total =
            total - self.shape.shift() * terms.iter().map(|(_, weight)| weight).sum::<i64>();
        format!(
            "{} = {}",
            terms.iter().map(term).join(" ").trim_start_matches("+ "),
            total / common
        )
    }

    /// Those that a cage's cells can still make, as `1+9 or 3+7`.
    fn combinations(
        &self,
        rule: &Rule,
        cells: &[Index],
        marks: &[DigitSet],
        words: Words,
    ) -> Option<String> {
        let fillings = marks.iter().try_fold(1usize, |count, set| count.checked_mul(set.len()))?;
        if !matches!(rule.kind, RuleKind::Cage(_))
            || fillings > MAX_FILLINGS
            || cells.len() != rule.cells.len()
        {
            return None;
        }
        let layout = self.rules.layout();
        let cells = self.cells(cells).collect_vec();
        let fillings = marks.iter().map(|set| set.iter().collect_vec()).multi_cartesian_product();
        let sets = fillings.filter(|digits| {
            let values = digits.iter().map(|digit| i64::from(digit.get()) - self.shape.shift());
            rule.allows(&layout, &cells, &values.collect_vec())
        });
        let sets = sets.update(|digits| digits.sort()).sorted().dedup().collect_vec();
        let sums = sets.iter().map(|digits| digits.iter().map(|&digit| words.all(digit)).join("+"));
        (sets.len() <= MAX_COMBINATIONS).then(|| listed(sums, "or"))
    }

    fn area(&self, units: &[usize]) -> String {
        match *units {
            [first, _, .., last] => {
                format!("{} to {}", self.units.name(first), self.units.name(last))
            }
            _ => all(units.iter().map(|&unit| self.units.name(unit))),
        }
    }

    fn cell(&self, index: Index) -> Cell {
        self.shape.cell(index.into())
    }

    fn cells(&self, indices: &[Index]) -> impl Iterator<Item = Cell> {
        indices.iter().map(|&index| self.cell(index))
    }
}

/// As in `the 17 cage at r1c1`.
fn name_of_rule(rule: &Rule) -> String {
    let noun = rule.kind.noun();
    match (&rule.kind, rule.anchor()) {
        (RuleKind::Cage(total @ 1..), Some(cell)) => format!("the {total} {noun} at {cell}"),
        (_, Some(cell)) => format!("the {noun} at {cell}"),
        (_, None) => format!("the {noun} rule"),
    }
}
