//! Whether a puzzle has one solution, and what is wrong if it has none.

use std::collections::HashSet;

use itertools::Itertools;

use crate::model::{Cell, Grid, Puzzle, Rule, RuleKind};
use crate::query::inquiry::Inquiry;
use crate::runtime::Error;

/// Whether a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has this one.
    Unique(Grid),
    /// It has these two, and perhaps more. [`Solver::clues_for`](crate::Solver::clues_for) says how to mend it.
    Multiple(Grid, Grid),
    /// It has none. [`Solver::contradiction`](crate::Solver::contradiction) says why.
    None,
}

impl Verdict {
    /// `unique`, `multiple` or `none`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::None => "none",
        }
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// Givens that have no solution together with `rules` and the pencil marks, but do without any
    /// one of them. It is empty if those alone have none.
    pub givens: Vec<Cell>,
    /// The variant rules that are needed in the same way. `latin` is never among them.
    pub rules: Vec<Rule>,
    /// Those of the givens without which the whole puzzle has a solution. If one digit was mistyped,
    /// it is among these.
    pub suspects: Vec<Cell>,
    /// Those of the rules without which the whole puzzle has a solution.
    pub suspect_rules: Vec<Rule>,
}

pub(in crate::query) fn check(inquiry: &mut Inquiry, puzzle: &Puzzle) -> Result<Verdict, Error> {
    Ok(match inquiry.find(&inquiry.compile(puzzle))? {
        [Some(first), Some(second)] => Verdict::Multiple(first, second),
        [Some(only), None] => Verdict::Unique(only),
        [None, _] => Verdict::None,
    })
}

pub(in crate::query) fn contradiction(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
) -> Result<Option<Contradiction>, Error> {
    if inquiry.is_solvable(&inquiry.compile(puzzle))? {
        return Ok(None);
    }
    let mut givens = puzzle.givens().map(|(cell, _)| cell).collect_vec();
    let mut core = puzzle.clone();
    if let Some(clash) = puzzle.clash() {
        core =
            core.without(&givens.extract_if(.., |cell| !clash.cells.contains(cell)).collect_vec());
    }
    let rules = puzzle.rules().filter(|rule| !rule.kind.is_of_shape()).cloned().collect();
    let rules = needed(inquiry, &mut core, rules, without_rules)?;
    let givens = needed(inquiry, &mut core, givens, without_givens)?;
    // A region may have stayed only because a `region-sum` passed through it.
    let has_regions = rules.iter().any(|rule| rule.kind == RuleKind::Region);
    let rules = if has_regions { needed(inquiry, &mut core, rules, without_rules)? } else { rules };
    Ok(Some(Contradiction {
        suspects: suspects(inquiry, puzzle, &givens, without_givens)?,
        suspect_rules: suspects(inquiry, puzzle, &rules, without_rules)?,
        givens,
        rules,
    }))
}

/// A puzzle without some clues of one kind, or `None` if the rest makes no sense without them.
type Without<T> = fn(&Puzzle, &[T]) -> Option<Puzzle>;

fn without_givens(puzzle: &Puzzle, cells: &[Cell]) -> Option<Puzzle> {
    Some(puzzle.without(cells))
}

fn without_rules(puzzle: &Puzzle, rules: &[Rule]) -> Option<Puzzle> {
    let rules: HashSet<_> = rules.iter().collect();
    puzzle.with_only(puzzle.rules().filter(|rule| !rules.contains(rule))).ok()
}

/// Takes clues from a puzzle without a solution for as long as it has none, and gives the rest.
fn needed<T: Clone>(
    inquiry: &mut Inquiry,
    core: &mut Puzzle,
    mut clues: Vec<T>,
    without: Without<T>,
) -> Result<Vec<T>, Error> {
    // Large runs go first, since most clues have no part in the contradiction.
    for length in (0..=clues.len().max(1).ilog2()).rev().map(|power| 1 << power) {
        let mut needed = Vec::new();
        for run in clues.chunks(length) {
            match without(core, run) {
                Some(smaller) if !inquiry.is_solvable(&inquiry.compile(&smaller))? => {
                    *core = smaller
                }
                _ => needed.extend_from_slice(run),
            }
        }
        clues = needed;
    }
    Ok(clues)
}

fn suspects<T: Clone>(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
    clues: &[T],
    without: Without<T>,
) -> Result<Vec<T>, Error> {
    let mut suspects = Vec::new();
    for clue in clues.chunks(1) {
        if let Some(rest) = without(puzzle, clue)
            && inquiry.is_solvable(&inquiry.compile(&rest))?
        {
            suspects.extend_from_slice(clue);
        }
    }
    Ok(suspects)
}
