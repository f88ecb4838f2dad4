//! Each rule's propagators alone, on tiny domains, against its plain meaning. Sides above 16 take the
//! wide masks, and the propagators that serve where a table would be too large.

use std::iter::zip;

use itertools::{Itertools, chain};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::RulesApart;
use crate::engine::propagators::Mask;
use crate::model::{Cell, Digit, DigitSet, HasRules, Puzzle, Rule, RuleKind, Shape};
use crate::random_rules::{random_rule, square_names};

/// The cells with more than one candidate.
const OPEN: usize = 5;

/// What the rules leave of these candidates, if they see no contradiction.
fn narrowed(rules: &RulesApart<impl Mask>, mut marks: Vec<DigitSet>) -> Option<Vec<DigitSet>> {
    while rules.narrow(&mut marks).ok()?.is_some() {}
    Some(marks)
}

/// Gives whether any choice of digits was allowed.
fn assert_agrees<M: Mask>(puzzle: &Puzzle, cells: &[Cell], rng: &mut ChaCha8Rng) -> bool {
    let (shape, layout, words) = (puzzle.shape(), puzzle.layout(), puzzle.rules().join(", "));
    let rules = RulesApart::<M>::beside(&[], puzzle.rule_set());
    let pool = shape.digits().iter().sample(rng, shape.side().min(cells.len() + 2));
    let mut marks = vec![shape.digits(); shape.area()];
    for (&cell, &digit) in zip(cells, pool.iter().cycle()) {
        marks[shape.index(cell)] = digit.into();
    }
    for &cell in cells.sample(rng, OPEN) {
        marks[shape.index(cell)] |= pool.sample(rng, 2).copied().collect();
    }

    let kept = narrowed(&rules, marks.clone());
    let is_entailed = kept.as_ref().is_some_and(|kept| rules.are_entailed(kept));
    let mut is_any_allowed = false;
    // The reason for a removal lies in the rule's own cells.
    let mut elsewhere = vec![DigitSet::from(pool[0]) | pool[1].into(); shape.area()];
    for &cell in cells {
        elsewhere[shape.index(cell)] = marks[shape.index(cell)];
    }
    let own =
        |kept: &Vec<DigitSet>| cells.iter().map(|&cell| kept[shape.index(cell)]).collect_vec();
    let kept_elsewhere = narrowed(&rules, elsewhere);
    assert_eq!(kept.as_ref().map(own), kept_elsewhere.as_ref().map(own), "{words}");

    let choices = cells.iter().map(|&cell| marks[shape.index(cell)].iter().collect_vec());
    for choice in choices.multi_cartesian_product() {
        let mut fixed = marks.clone();
        zip(cells, &choice).for_each(|(&cell, &digit)| fixed[shape.index(cell)] = digit.into());
        let number = |&cell: &Cell| fixed[shape.index(cell)].first().map_or(0, Digit::get).into();
        let holds = puzzle.rules().all(|rule| {
            let numbers = |group: &[Cell]| group.iter().map(number).collect_vec();
            layout.groups(rule).iter().all(|group| rule.allows(&layout, group, &numbers(group)))
        });
        let is_kept = |kept: &Vec<DigitSet>| {
            zip(cells, &choice).all(|(&cell, &digit)| kept[shape.index(cell)].contains(digit))
        };
        let is_kept = kept.as_ref().is_some_and(is_kept);
        assert!(!holds || is_kept, "{words} lost {choice:?}");
        assert!(holds || !(is_entailed && is_kept), "{words} is not entailed: {choice:?}");
        assert_eq!(narrowed(&rules, fixed).is_some(), holds, "{words} on {choice:?}");
        is_any_allowed |= holds;
    }
    is_any_allowed
}

#[test]
fn propagators_keep_what_a_rule_allows_and_refuse_the_rest() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for name in square_names() {
        // These bind cells that they do not name, or count on rows, and are tested with whole grids.
        if name.ends_with("index")
            || name.starts_with("no")
            || name.ends_with("rank")
            || name == "hidden-skyscraper"
            || name == "region"
            || random_rule(name, 9, rng).cells.is_empty()
        {
            continue;
        }
        let mut telling = 0;
        for side in [4, 6, 9, 9, 12, 20].repeat(16) {
            let rule = random_rule(name, side, rng);
            let cells = rule.cells.iter().copied().unique().collect_vec();
            // Cells that must differ take other propagators.
            let distinct =
                rng.random_bool(0.5).then(|| Rule::new(RuleKind::Cage(0), cells.clone()));
            let blank = Puzzle::empty(Shape::with_side(side).unwrap());
            telling += u32::from(match blank.with_rules(chain([rule], distinct)) {
                Ok(puzzle) if puzzle.rules().any(|rule| rule.is_units(puzzle.shape())) => false,
                Ok(puzzle) if side <= 16 => assert_agrees::<u16>(&puzzle, &cells, rng),
                Ok(puzzle) => assert_agrees::<u128>(&puzzle, &cells, rng),
                Err(_) => false,
            });
        }
        assert!(telling > 0, "no {name} allowed anything");
    }
}
