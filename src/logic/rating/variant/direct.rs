//! A step by one premise. The more of its cells are open, the more there is to weigh, and the higher its value.

use std::sync::Arc;

use itertools::Itertools;

use super::VariantSteps;
use crate::engine::reasoner::Losses;
use crate::engine::{Basis, Premise};
use crate::logic::rating::step::Instance;
use crate::logic::rating::{Rating, RatingStep};
use crate::logic::sheet::Sheet;
use crate::logic::words::Words;
use crate::model::{DigitSet, Index, Rule, RuleKind};

/// In tenths, by the number of open cells. The last value holds for any more.
const OF_RULE: [u8; 9] = [12, 12, 13, 14, 18, 21, 24, 27, 30];
const OF_TOTAL: [u8; 9] = [16, 16, 24, 31, 35, 38, 40, 42, 44];
const OF_LEFTOVERS: [u8; 9] = [26, 26, 29, 31, 33, 35, 37, 39, 41];

pub(super) const LEAST: Rating = Rating::from_tenths(OF_RULE[0]);

/// A digit that a rule's cells must hold leaves the cells that see them.
const LOCKED: u8 = 27;
const COMMON_SIGHT: u8 = 29;
const TOGETHER: u8 = 44;

pub(super) struct Direct {
    pub value: Rating,
    premise: usize,
    losses: Losses,
    /// Whether the cells that lose are not its own.
    is_outside: bool,
}

fn tenths(premise: &Premise, open: usize) -> u8 {
    let by_open = |values: &[u8]| values[open.min(values.len() - 1)];
    match &premise.basis {
        Basis::Rule(_) if premise.is_difference => OF_RULE[0],
        Basis::Rule(_) => by_open(&OF_RULE),
        Basis::Total(area, _) if !area.is_empty() => by_open(&OF_TOTAL),
        Basis::Leftovers(_) => by_open(&OF_LEFTOVERS),
        Basis::Sight(_) => COMMON_SIGHT,
        Basis::Unit(_) | Basis::Total(..) | Basis::Uncrossed => TOGETHER,
    }
}

fn technique(premise: &Premise, rule: Option<&Rule>, is_outside: bool) -> &'static str {
    use RuleKind::*;
    match (&premise.basis, rule.map(|rule| &rule.kind)) {
        (Basis::Total(area, _), _) if area.is_empty() => "sums together",
        (Basis::Total(..), _) => "innies and outies",
        (Basis::Leftovers(_), _) => "leftovers",
        (Basis::Uncrossed, _) => "uncrossed areas",
        (_, None) => "common sight",
        _ if is_outside => "locked in a rule",
        _ if premise.is_difference => "sight through a rule",
        (_, Some(Cage(_))) => "cage combinations",
        (_, Some(Thermo | SlowThermo)) => "thermometer bounds",
        (_, Some(kind)) => kind.noun(),
    }
}

impl VariantSteps {
    pub(super) fn easiest_direct(&mut self, sheet: &Sheet) -> Option<Direct> {
        let mut easiest: Option<Direct> = None;
        for premise in 0..self.phrases.premises.len() {
            let bound = easiest.as_ref().map_or(Rating::MAX, |direct| direct.value);
            easiest = self.direct(sheet, premise, bound).or(easiest);
        }
        easiest
    }

    /// What a premise takes, if that is easier than a bound.
    fn direct(&mut self, sheet: &Sheet, place: usize, bound: Rating) -> Option<Direct> {
        let premise = &self.phrases.premises[place];
        // The table's techniques see all that a unit does.
        if matches!(premise.basis, Basis::Unit(_)) || self.reasoner.is_quiet(place) {
            return None;
        }
        let is_open = |&&cell: &&Index| sheet.marks(sheet.shape.cell(cell.into())).len() > 1;
        let mut value =
            Rating::from_tenths(tenths(premise, premise.cells.iter().filter(is_open).count()));
        if value >= bound {
            return None;
        }
        let mut losses = self.reasoner.losses(place);
        let is_own = |(cell, _): &(Index, DigitSet)| premise.cells.contains(cell);
        let is_outside = !losses.iter().any(is_own);
        if is_outside {
            value = value.max(Rating::from_tenths(LOCKED));
        } else {
            losses.retain(is_own);
        }
        (value < bound && !losses.is_empty()).then_some(Direct {
            value,
            premise: place,
            losses,
            is_outside,
        })
    }

    pub(super) fn direct_step(&mut self, sheet: &Sheet, direct: Direct) -> RatingStep {
        let phrases = Arc::clone(&self.phrases);
        let Direct { value, premise: place, is_outside, .. } = direct;
        let premise = &phrases.premises[place];
        let losses = self.with_fellows(sheet, direct);
        let removed =
            losses.iter().map(|&(cell, lost)| (sheet.shape.cell(cell.into()), lost)).collect_vec();
        let kept =
            removed.iter().map(|&(cell, lost)| (cell, sheet.marks(cell) - lost)).collect_vec();
        if !premise.is_difference && !is_outside {
            self.pencilled.extend(removed.iter().map(|&(cell, _)| cell));
        }
        let candidates = |&cell: &Index| sheet.candidates(sheet.shape.cell(cell.into()));
        let marks = premise.cells.iter().map(candidates).collect_vec();
        let reason = {
            let phrases = Arc::clone(&phrases);
            let digits = removed.iter().flat_map(|&(_, lost)| lost).collect();
            move |words: Words| match is_outside {
                true => phrases.locked(place, digits, words),
                false => phrases.reason(place, &marks, words),
            }
        };
        let instance = match kept[..] {
            [(cell, left)]
                if !premise.is_difference
                    && !is_outside
                    && let Some(digit) = left.only() =>
            {
                Instance::placing(cell, digit, reason)
            }
            _ => Instance::removing(removed, reason).expect("a direct step takes something"),
        };
        let rule = phrases.rule(place);
        instance.into_step(technique(premise, rule, is_outside), value).by(rule).keeping(kept)
    }

    /// A line, or all that one digit does under a rule about the whole grid, is many premises but one step.
    fn with_fellows(&mut self, sheet: &Sheet, direct: Direct) -> Losses {
        let phrases = Arc::clone(&self.phrases);
        let premise = &phrases.premises[direct.premise];
        let (Basis::Rule(own), Some(rule)) = (&premise.basis, phrases.rule(direct.premise)) else {
            return direct.losses;
        };
        let marks = |cell: Index| sheet.candidates(sheet.shape.cell(cell.into()));
        let source = premise.cells.iter().min_by_key(|&&cell| marks(cell).len());
        let is_fellow = |other: &Premise| {
            matches!(other.basis, Basis::Rule(rule) if rule == *own)
                && other.cells.len() == 2
                && premise.cells.len() == 2
                && (rule.anchor().is_some()
                    || source.is_some_and(|cell| other.cells.contains(cell)))
        };
        let fellows = phrases.premises.iter().positions(is_fellow).collect_vec();
        let mut all = Losses::new();
        let mut latest = direct.losses;
        while !latest.is_empty() {
            for (cell, lost) in latest {
                let place = all.iter().position(|&(own, _)| own == cell).unwrap_or(all.len());
                all.resize(all.len().max(place + 1), (cell, DigitSet::EMPTY));
                all[place].1 |= lost;
                self.reasoner.narrow(cell, marks(cell) - all[place].1);
            }
            latest = fellows.iter().flat_map(|&fellow| self.reasoner.losses(fellow)).collect();
        }
        all.sort_unstable_by_key(|&(cell, _)| cell);
        all
    }
}
