//! `minimize`

use clap::Args;
use sudoku_chain::{Error, Symmetry};

use crate::fault::Fault;
use crate::formats::PuzzleFormat;
use crate::input::Input;
use crate::options::{Resources, symmetries};
use crate::output::Output;
use crate::run::Run;
use crate::status::Status;
use crate::writing::Writing;

/// Print each puzzle without its redundant clues
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain sample --empty | sudoku-chain minimize")]
pub struct Minimize {
    /// Clues that this symmetry pairs go or stay together
    #[arg(long, value_parser = symmetries(), default_value = "none")]
    symmetry: Symmetry,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: PuzzleFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Minimize {
    pub fn run(self) -> Status {
        let writing = Writing::new(&self.format, &self.input.shape);
        let run = Run::new(&self.input, Output::Puzzles(writing), &self.resources);
        run.answer_each(|solver, task, out| {
            match solver.minimize_keeping(&task.puzzle, self.symmetry) {
                Err(Error::NoSolution) => out.no_solution(task),
                Err(error) => return Err(Fault::advising(error, "`check` suggests clues to add")),
                Ok(puzzle) => {
                    out.puzzle(&writing.style_of(task, &puzzle)?, &puzzle, &task.unread);
                    out.label(writing.grids.rating(solver, &puzzle));
                    if self.symmetry != Symmetry::None && !self.symmetry.holds(&puzzle) {
                        out.note(task.origin, "it needs clues that break the symmetry");
                    }
                }
            }
            Ok(())
        })
    }
}
