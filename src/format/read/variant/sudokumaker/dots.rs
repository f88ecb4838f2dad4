//! Dots and letters on edges, and what their absence forbids.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::Added;
use super::places::{Places, list, numbers, whole};
use crate::format::geometry::neighbours;
use crate::format::read::variant::sketch::Sketch;
use crate::model::{Cell, RuleKind};

type Edge = [Cell; 2];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Differences,
    Ratios,
    Sums,
}

impl Family {
    fn relates(self, number: u32, [a, b]: [u8; 2]) -> bool {
        let [low, high] = [a.min(b), a.max(b)].map(u32::from);
        match self {
            Self::Differences => high - low == number,
            Self::Ratios => low.saturating_mul(number) == high,
            Self::Sums => low + high == number,
        }
    }
}

#[derive(Default)]
pub(super) struct Dots {
    dots: BTreeSet<Dot>,
    negatives: Vec<Negative>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Dot {
    edge: Edge,
    is_ratio: bool,
    number: u32,
    /// Whether it lifts the negatives of the other family.
    overrides: bool,
}

/// What neighbours may not have, except at its own constraint's clues.
struct Negative {
    family: Family,
    numbers: BTreeSet<u32>,
    exempt: BTreeSet<Edge>,
}

/// Each is a walk of all dots and edges.
const MAX_NEGATIVES: usize = 16;

impl Dots {
    pub fn forbid_consecutive(&mut self) {
        let family = Family::Differences;
        self.negatives.push(Negative { family, numbers: [1].into(), exempt: BTreeSet::new() });
    }

    pub fn add(&mut self, family: Family, constraint: &Value, sketch: &mut Sketch) -> Added {
        let is_ratio = family == Family::Ratios;
        let flag = if is_ratio { "overrideNegativeDifferences" } else { "overrideNegativeRatios" };
        let mut exempt = BTreeSet::new();
        for clue in list(&constraint["clues"])? {
            let edge = Places(sketch.side()).edge(&clue["edge"])?;
            let number = whole(&clue["value"])?;
            let kind = match family {
                Family::Differences => RuleKind::Difference(number),
                Family::Ratios => RuleKind::Ratio(number),
                Family::Sums => RuleKind::Sum(number.try_into().unwrap_or(i32::MAX)),
            };
            sketch.add(kind, &edge)?;
            exempt.insert(edge);
            if family != Family::Sums {
                self.dots.insert(Dot {
                    edge,
                    is_ratio,
                    number,
                    overrides: constraint[flag] != false,
                });
            }
        }
        let numbers = BTreeSet::from_iter(numbers(&constraint["negative"])?);
        self.negatives.extend((!numbers.is_empty()).then_some(Negative {
            family,
            numbers,
            exempt,
        }));
        Ok(())
    }

    pub fn add_negatives(self, sketch: &mut Sketch) -> Added {
        if self.negatives.len() > MAX_NEGATIVES {
            return Err(format!(
                "more than {MAX_NEGATIVES} of them forbid something of all neighbours"
            ));
        }
        let digits = 1..=sketch.side() as u8;
        let pairs = iproduct!(digits.clone(), digits).map(<[u8; 2]>::from).collect_vec();
        for mut negative in self.negatives {
            let lifted = self.dots.iter().filter(|dot| negative.is_lifted_by(dot, &pairs));
            let lifted = lifted.map(|dot| dot.edge).collect_vec();
            negative.exempt.extend(lifted);
            negative.add(&pairs, sketch)?;
        }
        Ok(())
    }
}

impl Negative {
    fn forbids(&self, pair: [u8; 2]) -> bool {
        self.numbers.iter().any(|&number| self.family.relates(number, pair))
    }

    fn is_lifted_by(&self, dot: &Dot, pairs: &[[u8; 2]]) -> bool {
        match (self.family, dot.is_ratio) {
            (Family::Differences, false) => dot.number == 1 && self.numbers.contains(&1),
            (Family::Differences, true) => {
                let clashes =
                    |&pair: &_| Family::Ratios.relates(dot.number, pair) && self.forbids(pair);
                dot.overrides && pairs.iter().any(clashes)
            }
            (Family::Ratios, false) => dot.overrides,
            (Family::Ratios, true) | (Family::Sums, _) => false,
        }
    }

    fn add(mut self, pairs: &[[u8; 2]], sketch: &mut Sketch) -> Added {
        let side = sketch.side();
        let exempt = self.exempt.iter().flatten().copied().collect_vec();
        let has_x_and_v = self.numbers.is_superset(&[5, 10].into());
        let family = self.family;
        let named = |number| match (family, number) {
            (Family::Differences, 1) => Some(RuleKind::NonConsecutive),
            (Family::Ratios, 2..) => Some(RuleKind::NoRatio(number)),
            (Family::Sums, 5 | 10) if has_x_and_v => Some(RuleKind::NoXv),
            _ => None,
        };
        self.numbers
            .iter()
            .filter_map(|&own| named(own))
            .try_for_each(|kind| sketch.add(kind, &exempt))?;
        self.numbers.retain(|&number| named(number).is_none());
        if self.numbers.is_empty() {
            return Ok(());
        }
        let allowed = pairs.iter().copied().filter(|&pair| !self.forbids(pair)).collect_vec();
        let edges = sketch.shape().cells().flat_map(|a| neighbours(a, side).map(move |b| [a, b]));
        let mut bound = edges.filter(|edge| edge.is_sorted() && !self.exempt.contains(edge));
        bound.try_for_each(|edge| sketch.add(RuleKind::Pairs(allowed.clone()), &edge))
    }
}
