//! Rules as clues: those that a puzzle does not need, and the numbers that a new one may take.

use itertools::{Itertools, chain};

use super::check::{Verdict, check};
use super::clues::require_unique;
use crate::model::{HasRules, OpenRule, Puzzle, Rule, RuleError, RuleKind, two_by_two};
use crate::query::count::exact;
use crate::query::inquiry::Inquiry;
use crate::runtime::Error;

/// How many solutions a puzzle keeps if an [`OpenRule`] gets a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NumberCount {
    /// What stands in place of the `?`.
    pub number: i32,
    /// With 1, that rule would make the puzzle unique.
    pub solutions: u128,
}

pub(in crate::query) fn redundant_rules(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
) -> Result<Vec<Rule>, Error> {
    require_unique(inquiry, puzzle)?;
    let mut redundant = Vec::new();
    for rule in puzzle.rule_set().listed() {
        if unique_without(inquiry, puzzle, rule)?.is_some() {
            redundant.push(rule.clone());
        }
    }
    Ok(redundant)
}

pub(in crate::query) fn minimize_rules(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
) -> Result<Puzzle, Error> {
    require_unique(inquiry, puzzle)?;
    // A rule about the whole grid gives a puzzle its kind, so its turn comes after the clues that it does not hold.
    let (clues, general): (Vec<_>, Vec<_>) =
        puzzle.rule_set().listed().iter().partition(|rule| rule.anchor().is_some());
    let freed = clues.iter().copied().filter(|rule| is_exempt(rule, puzzle)).collect_vec();
    chain!(clues, general, freed).try_fold(puzzle.clone(), |least, rule| {
        Ok(unique_without(inquiry, &least, rule)?.unwrap_or(least))
    })
}

/// The puzzle without a rule, if the others make sense without it and leave one solution.
fn unique_without(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
    rule: &Rule,
) -> Result<Option<Puzzle>, Error> {
    // A jigsaw's regions are its boxes, though the last one follows from the others.
    let is_frame = rule.kind == RuleKind::Region && !puzzle.shape().has_boxes();
    if is_frame || is_exempt(rule, puzzle) {
        return Ok(None);
    }
    let Ok(smaller) = puzzle.without_rule(rule) else { return Ok(None) };
    Ok(matches!(check(inquiry, &smaller)?, Verdict::Unique(_)).then_some(smaller))
}

/// Whether it is a dot or a letter which shows that a rule about all neighbours passes over its two cells.
fn is_exempt(clue: &Rule, puzzle: &Puzzle) -> bool {
    let is_lifted = |negative: &&Rule| clue.kind.is_sign_for(&negative.kind);
    let mut exempt = puzzle.rules().filter(is_lifted).flat_map(|rule| two_by_two(&rule.cells));
    exempt.any(|pair| two_by_two(&clue.cells).eq([pair]))
}

pub(in crate::query) fn candidates_of(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
    open: &OpenRule,
) -> Result<Vec<i32>, Error> {
    let mut numbers = Vec::new();
    for_each_choice(puzzle, open, |number, fuller| {
        numbers.extend(inquiry.is_solvable(&inquiry.compile(fuller))?.then_some(number));
        Ok(())
    })?;
    Ok(numbers)
}

pub(in crate::query) fn candidate_counts_of(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
    open: &OpenRule,
) -> Result<Vec<NumberCount>, Error> {
    let mut counts = Vec::new();
    for_each_choice(puzzle, open, |number, fuller| {
        let problem = &inquiry.compile(fuller);
        if inquiry.is_solvable(problem)? {
            counts.push(NumberCount { number, solutions: exact(inquiry, problem)? });
        }
        Ok(())
    })?;
    Ok(counts)
}

/// Visits each number that makes sense in the puzzle, with the puzzle under that rule.
fn for_each_choice(
    puzzle: &Puzzle,
    open: &OpenRule,
    mut visit: impl FnMut(i32, &Puzzle) -> Result<(), Error>,
) -> Result<(), Error> {
    let refuse =
        |error: RuleError| Error::UnsuitableRule { reason: error.quoting(open).to_string() };
    let mut has_suited = false;
    let mut fault = None;
    for (number, rule) in open.choices(puzzle.shape()).map_err(refuse)? {
        match puzzle.with_rules([rule]) {
            Ok(fuller) => {
                has_suited = true;
                visit(number, &fuller)?;
            }
            // The fault of a small number is not just that it is out of range.
            Err(error) if number <= 2 => fault = Some(error),
            Err(_) => {}
        }
    }
    fault.filter(|_| !has_suited).map_or(Ok(()), |error| Err(refuse(error)))
}
