//! A puzzle's least image, however it was found.

use std::fmt;
use std::sync::Arc;

use super::minlex::Ways;
use super::{Group, Move, Structure};
use crate::model::{Puzzle, Ruleless};
use crate::runtime::{Budget, Error};

/// A puzzle's minlex form, and how it is reached. See [`Solver::canonical`](crate::Solver::canonical).
#[derive(Clone)]
pub struct Canonical {
    form: Puzzle,
    source: Source,
}

#[derive(Clone)]
enum Source {
    /// Few callers want more than the form, so the rest is worked out on demand.
    Ruleless(Ways),
    UnderRules(Box<UnderRules>),
}

#[derive(Clone)]
struct UnderRules {
    reached_by: Move,
    automorphisms: Group,
    structure: Arc<Structure>,
}

impl Canonical {
    #[inline]
    pub(crate) fn ruleless(puzzle: Ruleless, budget: &mut Budget) -> Result<Self, Error> {
        let (form, ways) = Ways::find(puzzle, budget)?;
        Ok(Self { form, source: Source::Ruleless(ways) })
    }

    pub(super) fn under_rules(
        form: Puzzle,
        reached_by: Move,
        automorphisms: Group,
        structure: Arc<Structure>,
    ) -> Self {
        let source =
            Source::UnderRules(Box::new(UnderRules { reached_by, automorphisms, structure }));
        Self { form, source }
    }

    /// The least puzzle that moves can reach, a blank coming before 1. Two puzzles with the same rules are
    /// equivalent exactly if their forms are equal.
    pub fn form(&self) -> &Puzzle {
        &self.form
    }

    /// A move from the puzzle to its form.
    pub fn reached_by(&self) -> Move {
        match &self.source {
            Source::Ruleless(ways) => ways.first(self.form.shape()),
            Source::UnderRules(found) => found.reached_by.clone(),
        }
    }

    /// How many maps of cells, with some renaming, keep the puzzle as it is. The identity is one.
    pub fn automorphism_count(&self) -> u128 {
        self.group().len()
    }

    /// The cell maps that keep the puzzle.
    pub(crate) fn group(&self) -> Group {
        match &self.source {
            Source::Ruleless(ways) => ways.group(self.form.shape()),
            Source::UnderRules(found) => found.automorphisms.clone(),
        }
    }

    /// `None` without rules.
    pub(super) fn structure(&self) -> Option<&Arc<Structure>> {
        match &self.source {
            Source::Ruleless(_) => None,
            Source::UnderRules(found) => Some(&found.structure),
        }
    }
}

impl fmt::Debug for Canonical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canonical").field("form", &self.form).finish_non_exhaustive()
    }
}
