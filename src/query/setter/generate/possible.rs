//! The recipes that are known to be impossible.

use itertools::Itertools;

use super::miss::Shortfall;
use super::{PuzzleKind, Recipe, regions};
use crate::logic::{Rating, is_classic, is_on_the_scale};
use crate::model::{Cell, DigitBlind, Puzzle, RuleKind, Ruleless, Shape};
use crate::query::inquiry::Inquiry;
use crate::query::setter::check::{Verdict, check};
use crate::query::setter::rate::check_size;
use crate::runtime::Error;

/// The sides at which the fewest clues of a proper puzzle have been found by exhaustive search: at 9×9 by McGuire,
/// Tugemann and Civario.
const FEWEST_CLUES: [(usize, usize); 4] = [(4, 4), (6, 8), (8, 14), (9, 17)];

/// Two solutions differ in at least so many cells.
const LEAST_DIFFERENCE: usize = 4;

/// Of a puzzle whose rules are made. Beyond it, hardly any would be proved unique without nearly all its givens.
const MAX_DIGITS: usize = 16;

/// What may be spent to learn that a draft is too easy. One that takes longer is not.
const DRAFT_STEPS: u64 = 1_000_000;

fn refuse<T>(reason: impl Into<String>) -> Result<T, Error> {
    Err(Error::ImpossibleRecipe { reason: reason.into() })
}

/// The draft in the shape that its kinds give it, unless they do not suit it.
pub(super) fn framed_draft(recipe: &Recipe) -> Result<Puzzle, Error> {
    let mut draft = recipe.draft.clone();
    let samurai = recipe.has(PuzzleKind::Samurai).then(Puzzle::samurai);
    if let Some(samurai) = samurai.filter(|samurai| samurai.shape() != draft.shape()) {
        if draft.shape() != Shape::CLASSIC || !recipe.is_blank() {
            return refuse("a samurai is made from a blank 9×9, or from a draft of a samurai");
        }
        let rules = samurai.with_rules(draft.rules().cloned());
        draft = rules.or_else(|error| refuse(error.to_string()))?;
    }
    let shape = draft.shape();
    let needs_square = recipe.has(PuzzleKind::Jigsaw) || recipe.has(PuzzleKind::Sandwich);
    if !recipe.kinds.is_empty() && !(4..=MAX_DIGITS).contains(&shape.digit_count()) {
        return refuse(format!("rules are made for grids with 4 to {MAX_DIGITS} digits"));
    } else if needs_square && !shape.is_standard() {
        return refuse("a jigsaw or a sandwich needs a plain square grid, with digits from 1");
    } else if recipe.has(PuzzleKind::Jigsaw) && !regions::can_have(recipe.symmetry, shape) {
        return refuse("a jigsaw with that symmetry needs square boxes to start from");
    }
    let goes_by_boxes = |kind: &RuleKind| matches!(kind, RuleKind::Region | RuleKind::RegionSum);
    if recipe.has(PuzzleKind::Jigsaw) && draft.rules().any(|rule| goes_by_boxes(&rule.kind)) {
        return refuse("a jigsaw is not made from a draft that has regions or region sum lines");
    }
    Ok(draft)
}

/// Refuses what cannot be, and otherwise gives each number of clues that a puzzle may be given.
pub(super) fn clue_counts(recipe: &Recipe, groups: &[Vec<Cell>]) -> Result<Vec<usize>, Error> {
    check_solution_count(recipe)?;
    check_rating(recipe)?;
    if !recipe.symmetry.suits(recipe.draft.shape()) {
        return refuse("that symmetry needs a square grid");
    }
    let asked = match (&recipe.pattern, recipe.clues.clone()) {
        (Some(pattern), clues) => {
            check_pattern(recipe, pattern)?;
            let count = pattern.givens().count();
            if clues.is_some_and(|clues| !clues.contains(&count)) {
                return refuse(format!("the pattern has {count} clues"));
            }
            count..=count
        }
        (None, Some(clues)) if clues.is_empty() => return refuse("the range of clues is reversed"),
        (None, Some(clues)) => clues,
        (None, None) => return Ok(vec![0]),
    };
    let (fewest, most) = (fewest_clues(recipe), most_clues(recipe));
    if *asked.end() < fewest || *asked.start() > most {
        return refuse(format!("such a puzzle has from {fewest} to {most} clues"));
    }
    let mut is_sum = vec![false; recipe.draft.shape().area() + 1];
    let cells = recipe.draft.shape().area() - recipe.draft.shape().holes().len();
    is_sum[cells - groups.iter().map(Vec::len).sum::<usize>()] = true;
    for group in groups {
        (group.len()..is_sum.len()).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - group.len()]);
    }
    let counts =
        (fewest..=most).filter(|count| asked.contains(count) && is_sum[*count]).collect_vec();
    if counts.is_empty() {
        refuse("no pattern with that symmetry has that many clues")
    } else {
        Ok(counts)
    }
}

fn fewest_clues(recipe: &Recipe) -> usize {
    let Recipe { draft: blank, solution_count, .. } = recipe;
    if !is_plain(recipe) {
        return recipe.draft.givens().count();
    }
    let side = blank.shape().side();
    let proved = FEWEST_CLUES
        .iter()
        .find(|known| known.0 == side && !blank.has_rules() && *solution_count == 1);
    // The digits that are not given can be renamed, so the number of their orders divides the count.
    let orders = (1..=side as u64)
        .scan(1, |orders, digits| Some(*orders * digits).inspect(|&more| *orders = more));
    let absent =
        orders.take_while(|&orders| u64::from(*solution_count).is_multiple_of(orders)).count();
    proved
        .map_or(if DigitBlind::prove(blank).is_some() { side - absent } else { 0 }, |known| known.1)
}

/// Whether the draft's rules are all that a puzzle has besides its new givens.
fn is_plain(recipe: &Recipe) -> bool {
    recipe.kinds.is_empty() && recipe.is_blank()
}

fn most_clues(recipe: &Recipe) -> usize {
    let least = recipe.rating.as_ref().map(|range| range.start().tenths());
    // With fewer blanks, some unit always has just one, which rates 1.0.
    let fewest_blanks = if recipe.solution_count > 1 || least > Some(10) {
        LEAST_DIFFERENCE
    } else {
        usize::from(least.is_some() || recipe.technique.is_some())
    };
    recipe.draft.shape().area().saturating_sub(fewest_blanks)
}

fn check_solution_count(recipe: &Recipe) -> Result<(), Error> {
    match recipe.solution_count {
        1 => Ok(()),
        _ if recipe.rating.is_some() || recipe.technique.is_some() => {
            refuse("only a puzzle with one solution has a rating or a hardest technique")
        }
        2..=Recipe::MAX_SOLUTION_COUNT => Ok(()),
        _ => refuse(format!(
            "the number of solutions must be from 1 to {}",
            Recipe::MAX_SOLUTION_COUNT
        )),
    }
}

fn check_rating(recipe: &Recipe) -> Result<(), Error> {
    let Some(range) = &recipe.rating else { return Ok(()) };
    check_size(recipe.draft.shape())?;
    let mut ratings = (range.start().tenths()..=range.end().tenths()).map(Rating::from_tenths);
    if is_classic(&recipe.draft)
        && recipe.kinds.is_empty()
        && !ratings.any(|rating| is_on_the_scale(rating, recipe.draft.shape()))
    {
        refuse("no technique gives such a grid a rating in that range")
    } else if *range.start() > Rating::BEYOND {
        refuse("ratings are told apart only up to 9.5; ask for 9.5+")
    } else {
        Ok(())
    }
}

/// Further clues do not make a finished puzzle harder.
pub(super) fn check_draft(recipe: &Recipe, inquiry: &mut Inquiry) -> Result<(), Error> {
    let is_bare = recipe.is_blank() && !recipe.draft.has_rules();
    let Some(range) = recipe.rating.as_ref().filter(|_| !is_bare) else { return Ok(()) };
    let is_too_easy = inquiry.within(DRAFT_STEPS, |inquiry| {
        if !matches!(check(inquiry, &recipe.draft)?, Verdict::Unique(_)) {
            return Ok(false);
        }
        let shortfall = Shortfall::of(&recipe.draft, range, inquiry)?;
        Ok(shortfall.stuck.is_none() && shortfall.tenths > 0)
    })?;
    match is_too_easy {
        Some(true) => {
            refuse("the draft is unique already, and easier than that; take out some clues")
        }
        _ => Ok(()),
    }
}

fn check_pattern(recipe: &Recipe, pattern: &Puzzle) -> Result<(), Error> {
    let shape = recipe.draft.shape();
    if shape.row_count() != shape.column_count() || shape.area() != shape.main_area() {
        return refuse("a pattern needs a square grid without layers");
    } else if pattern.shape().side() != shape.side() {
        return refuse(format!(
            "the pattern has a side of {}, not {}",
            pattern.shape().side(),
            shape.side()
        ));
    } else if !recipe.symmetry.holds(pattern) {
        return refuse("the pattern does not have that symmetry");
    } else if recipe.draft.givens().any(|(cell, _)| pattern.given(cell).is_none()) {
        return refuse("the draft has a given where the pattern has none");
    } else if !is_plain(recipe)
        || Ruleless::prove(&recipe.draft).is_none()
        || recipe.solution_count.is_multiple_of(2)
    {
        return Ok(());
    } else if pattern.givens().next().is_none() {
        return refuse("the pattern has no clues; mark each with # or a digit");
    }
    let are_exchangeable = |size: usize, line_of: fn(Cell) -> u8| {
        let blank = (0..shape.side())
            .map(|line| pattern.givens().all(|(cell, _)| usize::from(line_of(cell)) != line));
        !blank.positions(|is_blank| is_blank).map(|line| line / size).all_unique()
    };
    if are_exchangeable(shape.band_height(), |cell| cell.row)
        || are_exchangeable(shape.box_columns(), |cell| cell.column)
    {
        return refuse(
            "the pattern has two blank lines that could change places, so its solutions come in pairs",
        );
    }
    Ok(())
}
