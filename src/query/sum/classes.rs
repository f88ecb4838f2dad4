//! Counting under [local rules](LocalRules): one count without them for each class of their fillings.

use itertools::Itertools;

use super::memory::bare_givens;
use super::{Sum, prefix_in_first_row};
use crate::engine::{Fillings, LocalRules, Problem};
use crate::model::{Classic, Marks, Numbers};
use crate::query::count::{Counting, steps_to_walk};
use crate::query::descent::rough_count;
use crate::query::total::Count;
use crate::runtime::{Budget, Error, Part, threads};
use crate::symmetry::{Canonical, Move};

/// Listing the fillings may take one part in so many of what the best other method would.
const LISTING_SHARE: f64 = 64.0;

/// About what any count of a class takes, however few its solutions.
const STEPS_A_CLASS: f64 = 2_000.0;

/// More classes would take hours, and their problems too much memory.
const MAX_CLASSES: usize = 1 << 16;

/// The most that filling the first row may make.
const MAX_FINER: usize = 1 << 14;

pub(super) struct Classes(Vec<Class>);

/// A problem without the local rules, and how often its solutions count.
type Class = (Problem, u128);

/// A class's minlex form upside down, which has its givens in the top band if they fit there.
pub(in crate::query) struct Form {
    pub givens: Numbers,
    canonical: Canonical,
}

impl Form {
    /// `None` unless givens are all that the class says.
    pub fn of(class: &Problem, budget: &mut Budget) -> Result<Option<Self>, Error> {
        if bare_givens(class).is_none() {
            return Ok(None);
        }
        let canonical = class.canonical(budget)?;
        let givens =
            Numbers::collect(class.shape(), canonical.form().as_slice().iter().rev().copied());
        Ok(Some(Self { givens, canonical }))
    }

    /// The move from a solution of the form to one of the class.
    pub fn way_back(&self) -> Move {
        Move::half_turn(self.givens.shape()).then(&self.canonical.reached_by().inverse())
    }
}

impl Classes {
    /// `None` if the fillings are too many to beat a `rival` of so many steps.
    pub fn of(
        problem: &Problem,
        local: &LocalRules,
        rival: f64,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let steps = (rival / LISTING_SHARE) as u64;
        let Some(fillings) = local.fillings(steps, budget)? else { return Ok(None) };
        let count = fillings.classes().len();
        if count > MAX_CLASSES || STEPS_A_CLASS * count as f64 > rival {
            return Ok(None);
        }
        let mut classes = classes(&local.base, &fillings);
        if prefix_in_first_row(problem).is_some() && Classic::prove(&local.base).is_some() {
            classes = with_first_row(&classes, budget)?.unwrap_or(classes);
        }
        Ok(Some(Self(merged(classes, budget)?)))
    }

    /// About the steps of the count, going by one class, or some number that is more than the `rival`'s.
    pub fn steps(
        &self,
        counting: Counting,
        rival: f64,
        part: Part,
        budget: &mut Budget,
    ) -> Result<f64, Error> {
        // All parts must choose alike, whatever each has learnt.
        let is_due =
            |class: &&Problem| !part.is_whole() || counting.memory.count_of(class).is_none();
        let due = self.0.iter().map(|(class, _)| class).filter(is_due).collect_vec();
        let least = STEPS_A_CLASS * due.len() as f64;
        let Some(&typical) = due.get(due.len() / 2).filter(|_| least <= rival) else {
            return Ok(least);
        };
        let walk = steps_to_walk(typical, rough_count(typical, budget)?);
        let sum = Sum::cheapest(counting, typical, walk, part, budget)?;
        Ok(least + due.len() as f64 * sum.map_or(walk, |sum| sum.steps.min(walk)))
    }

    pub fn count(
        &self,
        counting: Counting,
        part: Part,
        budget: &mut Budget,
    ) -> Result<Count, Error> {
        let threads = counting.options.thread_count();
        let count = |&((class, weight), part): &(&Class, Part), budget: &mut Budget| {
            Ok(count_class(counting, class, part, budget)?.times(*weight))
        };
        let counts = threads::map(&part.divide(&self.0), threads, budget, count);
        counts.into_iter().fold_ok(Count::Exact(0), Count::plus)
    }
}

fn count_class(
    counting: Counting,
    class: &Problem,
    part: Part,
    budget: &mut Budget,
) -> Result<Count, Error> {
    if let Some(count) = counting.memory.count_of(class).filter(|_| part.is_whole()) {
        return Ok(Count::Exact(count));
    } else if !budget.spend(1) {
        return Ok(Count::Interrupted(0));
    }
    let count = counting.part(class, part, budget)?;
    if let Some(count) = count.exact().filter(|_| part.is_whole()) {
        counting.memory.remember(class, count);
    }
    Ok(count)
}

fn classes(base: &Problem, fillings: &Fillings) -> Vec<Class> {
    fillings.classes().map(|(guesses, weight)| (base.below(&guesses), weight)).collect()
}

/// The same solutions, in classes that have a full first row, or `None` if those are too many. The branches
/// on the way to an index then all come down to the same few minlex forms, which are counted once.
fn with_first_row(classes: &[Class], budget: &mut Budget) -> Result<Option<Vec<Class>>, Error> {
    let mut finer = Vec::new();
    for (class, weight) in classes {
        let first_row = LocalRules::without_rules(class, class.units().members(0));
        let fillings = first_row.fillings(u64::MAX, budget)?;
        let Some(fillings) = fillings.filter(|_| finer.len() < MAX_FINER) else { return Ok(None) };
        finer.extend(
            self::classes(class, &fillings).into_iter().map(|(class, ways)| (class, ways * weight)),
        );
    }
    Ok(Some(finer))
}

/// Joins the problems that a move turns into each other.
fn merged(classes: Vec<Class>, budget: &mut Budget) -> Result<Vec<Class>, Error> {
    let mut forms = Vec::new();
    for (class, weight) in &classes {
        let Some(form) = Form::of(class, budget)? else { return Ok(classes) };
        forms.push((form.givens, *weight));
    }
    forms.sort_unstable();
    let joined = forms.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let problem = Problem::ruleless(Marks::of_givens(alike[0].0.clone()));
        (problem, alike.iter().map(|(_, weight)| weight).sum())
    });
    Ok(joined.collect())
}
