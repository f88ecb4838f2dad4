//! Making puzzles: take a random grid, and remove givens in random order while one solution is left. If that is
//! not what the [`recipe`] asks for, [`search`] on from there. A variant first gets its [`regions`] and the rules that its grid obeys: [`lines`],
//! [`dots`], [`sandwiches`] and [`cages`].

mod cages;
mod dots;
mod killer;
mod lines;
mod metropolis;
mod miss;
mod possible;
mod recipe;
mod regions;
mod sandwiches;
mod search;
mod series;
mod variant;

use std::sync::Arc;

use rand::prelude::*;

pub use self::recipe::{PuzzleKind, Recipe};
use self::search::LocalSearch;
pub use self::series::Drawn;
use crate::engine::{Compiler, Counter, strategy};
use crate::model::{Cell, DigitBlind, Grid, Puzzle};
use crate::query::Symmetry;
use crate::query::inquiry::Inquiry;
use crate::query::options::Options;
use crate::query::sample::{Sampler, sampler};
use crate::runtime::{Budget, Error};

/// The 9×9 puzzles that are drawn for a wanted technique. The rarest takes some thousands.
const DRAWS: f64 = 100_000.0;
/// The 9×9 puzzles that are tried on the way to a target.
const TRIES: f64 = 5_000_000.0;

/// The puzzles that are tried where rules are made too, each of which takes far longer.
const VARIANT_TRIES: f64 = 20_000.0;

/// Makes puzzles to a [`Recipe`]. Threads can share it.
#[derive(Debug)]
pub struct Generator {
    options: Options,
    /// That of each puzzle.
    budget: Budget,
    compiler: Arc<Compiler>,
    recipe: Recipe,
    /// `None` where grids cannot be drawn uniformly.
    sampler: Option<Sampler>,
    /// The cells that are given or blank together. Those that the draft settles are left out.
    groups: Vec<Vec<Cell>>,
    /// Each puzzle keeps one of these numbers of clues, if it can get down to that.
    clue_counts: Vec<usize>,
}

pub(in crate::query) fn generator(
    options: Options,
    budget: Budget,
    compiler: Arc<Compiler>,
    recipe: &Recipe,
) -> Result<Generator, Error> {
    let draft = possible::framed_draft(recipe)?;
    let recipe = &Recipe { draft, rating: recipe.rating_or_usual(), ..recipe.clone() };
    let blank = &compiler.compile(&recipe.draft);
    let shape = blank.shape();
    let mut groups =
        if recipe.pattern.is_some() { Symmetry::None } else { recipe.symmetry }.groups(shape);
    groups.retain(|group| group.iter().all(|&cell| recipe.draft.given(cell).is_none()));
    let clue_counts = possible::clue_counts(recipe, &groups)?;
    let is_uniform = match strategy(blank).counter {
        _ if !recipe.is_blank() || !recipe.kinds.is_empty() => false,
        Counter::Bands(_) | Counter::Minirows(_) => true,
        // Without interchangeable digits, a walk of all 6×6 grids is 720 times as long.
        Counter::Small | Counter::Walk => {
            shape.digit_count() <= if DigitBlind::prove(blank).is_some() { 6 } else { 4 }
        }
    };
    // Making the sampler is no one puzzle's cost.
    let unbounded = &mut Inquiry::new(options, Budget::new(), &compiler);
    possible::check_draft(recipe, unbounded)?;
    let sampler = if is_uniform { sampler(unbounded, blank)? } else { None };
    Ok(Generator {
        options,
        budget,
        compiler,
        recipe: recipe.clone(),
        sampler,
        groups,
        clue_counts,
    })
}

impl Generator {
    /// A puzzle and its solution, or one of them.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`] if no grid obeys the rules, and [`Error::NoSuchPuzzle`] after very many attempts,
    /// besides the [usual ones](crate::Solver#errors). A budget with a limit lets the search for a number of
    /// clues or solutions, a rating or a pattern go on until it runs out.
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<(Puzzle, Grid), Error> {
        // An attempt's cost rises steeply with the size, and small grids have few kinds of puzzle.
        let size = self.recipe.draft.shape().area() as f64 / 81.0;
        let attempts = match self.recipe.has_target() {
            true if self.budget.is_limited() => f64::INFINITY,
            _ if !self.recipe.kinds.is_empty() => VARIANT_TRIES,
            true => (TRIES * size.powi(4).min(size.powi(-4))).max(1000.0),
            false => (DRAWS * size.min(size.powi(-4))).max(10.0),
        };
        // Threads that make different rules would push each other's out of a shared compiler.
        let own = Compiler::default();
        let compiler = if self.recipe.kinds.is_empty() { &*self.compiler } else { &own };
        let inquiry = Inquiry::new(self.options, self.budget.clone(), compiler);
        LocalSearch::new(self, inquiry, attempts as u32, rng).run()
    }

    fn grid<R: Rng + ?Sized>(&self, inquiry: &mut Inquiry, rng: &mut R) -> Result<Grid, Error> {
        match &self.sampler {
            Some(sampler) => sampler.draw_within(rng, &mut inquiry.budget),
            None => inquiry
                .shuffled_solution(&inquiry.compile(&self.recipe.draft), rng.next_u64())?
                .ok_or(Error::NoSolution),
        }
    }
}
