//! Solving by logic alone, one step at a time, always by the easiest technique that applies.

mod conclusion;
mod deduction;
mod rules;
mod techniques;

use std::borrow::Borrow;
use std::fmt;
use std::iter::FusedIterator;
use std::pin::Pin;

use genawaiter::GeneratorState;
use genawaiter::rc::{Co, Gen};

pub use self::conclusion::{Conclusion, Ending, Impasse};
pub use self::deduction::{Deduction, Technique};
use super::sheet::Sheet;
use crate::engine::RulesApart;
use crate::model::Puzzle;

/// The steps by which logic alone works on a puzzle, lazily. It never guesses, and every step holds
/// in all solutions. Variant rules are applied one at a time, before any other technique.
///
/// ```
/// use sudoku_chain::{Ending, Puzzle, deduce};
///
/// let puzzle: Puzzle = "1..4..1..1..4.2.".parse()?;
/// let mut steps = deduce(puzzle);
/// assert_eq!(steps.next().unwrap().to_string(), "r1c3 is 3: the only candidate left there");
/// assert_eq!(steps.conclusion().ending, Ending::Solved);
/// # Ok::<(), sudoku_chain::ReadError>(())
/// ```
pub fn deduce(puzzle: impl Borrow<Puzzle>) -> Deductions {
    let puzzle = puzzle.borrow().clone();
    Deductions {
        steps: Gen::new(|co| -> Reasoning { Box::pin(reason(puzzle, co)) }),
        conclusion: None,
    }
}

async fn reason(puzzle: Puzzle, co: Co<Deduction>) -> Conclusion {
    let rules = RulesApart::of(&puzzle);
    let (mut sheet, mut hardest) = (Sheet::new(&puzzle), None);
    let clash = puzzle.clash().map(Impasse::Clash);
    let ending = loop {
        if let Some(impasse) = clash.or_else(|| sheet.impasse()) {
            break Ending::Impossible(impasse);
        }
        let step = match rules::step(&puzzle, &sheet, &rules) {
            Ok(step) => step.or_else(|| techniques::easiest(&sheet)),
            Err(impasse) => break Ending::Impossible(impasse),
        };
        let Some(step) = step else {
            break if sheet.is_full() { Ending::Solved } else { Ending::Stuck };
        };
        sheet.apply(step.placed(), &step.removed);
        hardest = hardest.max(Some(step.technique));
        co.yield_(step).await;
    };
    Conclusion { reached: sheet.reached(ending == Ending::Stuck), ending, hardest }
}

type Reasoning = Pin<Box<dyn Future<Output = Conclusion>>>;

/// The steps of [`deduce`](crate::deduce). It is not `Send`.
pub struct Deductions {
    steps: Gen<Deduction, (), Reasoning>,
    conclusion: Option<Conclusion>,
}

impl Deductions {
    /// Takes the steps that are left, and says where they end.
    pub fn conclusion(mut self) -> Conclusion {
        self.by_ref().for_each(drop);
        self.conclusion.expect("the steps have ended")
    }
}

impl Iterator for Deductions {
    type Item = Deduction;

    fn next(&mut self) -> Option<Deduction> {
        if self.conclusion.is_none() {
            match self.steps.resume() {
                GeneratorState::Yielded(step) => return Some(step),
                GeneratorState::Complete(conclusion) => self.conclusion = Some(conclusion),
            }
        }
        None
    }
}

impl FusedIterator for Deductions {}

impl fmt::Debug for Deductions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deductions").finish_non_exhaustive()
    }
}
