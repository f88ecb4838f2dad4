//! The recipes that are known to be impossible.

use itertools::Itertools;

use super::Recipe;
use crate::logic::{Rating, is_on_the_scale};
use crate::model::{Cell, DigitBlind, Puzzle, Ruleless};
use crate::query::setter::rate::on_the_scale;
use crate::runtime::Error;

/// The sides at which the fewest clues of a proper puzzle have been found by exhaustive search: at 9×9 by McGuire,
/// Tugemann and Civario.
const FEWEST_CLUES: [(usize, usize); 4] = [(4, 4), (6, 8), (8, 14), (9, 17)];

/// Two solutions differ in at least so many cells.
const LEAST_DIFFERENCE: usize = 4;

fn refuse<T>(reason: impl Into<String>) -> Result<T, Error> {
    Err(Error::ImpossibleRecipe { reason: reason.into() })
}

/// Refuses what cannot be, and otherwise gives each number of clues that a puzzle may be given.
pub(super) fn clue_counts(recipe: &Recipe, groups: &[Vec<Cell>]) -> Result<Vec<usize>, Error> {
    check_solution_count(recipe)?;
    check_rating(recipe)?;
    if !recipe.symmetry.suits(recipe.blank.shape()) {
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
    let mut is_sum = vec![false; recipe.blank.shape().area() + 1];
    is_sum[0] = true;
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

fn fewest_clues(Recipe { blank, solution_count, .. }: &Recipe) -> usize {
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

fn most_clues(recipe: &Recipe) -> usize {
    let least = recipe.rating.as_ref().map(|range| range.start().tenths());
    // With fewer blanks, some unit always has just one, which rates 1.0.
    let fewest_blanks = if recipe.solution_count > 1 || least > Some(10) {
        LEAST_DIFFERENCE
    } else {
        usize::from(least.is_some() || recipe.technique.is_some())
    };
    recipe.blank.shape().area().saturating_sub(fewest_blanks)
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
    on_the_scale(&recipe.blank)?;
    let mut ratings = (range.start().tenths()..=range.end().tenths()).map(Rating::from_tenths);
    if !ratings.any(|rating| is_on_the_scale(rating, recipe.blank.shape())) {
        refuse("no technique gives such a grid a rating in that range")
    } else if *range.start() > Rating::BEYOND {
        refuse("ratings are told apart only up to 9.5; ask for 9.5+")
    } else {
        Ok(())
    }
}

fn check_pattern(recipe: &Recipe, pattern: &Puzzle) -> Result<(), Error> {
    let shape = recipe.blank.shape();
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
    } else if Ruleless::prove(&recipe.blank).is_none() || recipe.solution_count.is_multiple_of(2) {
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
