//! `minimize`

use clap::Args;
use sudoku_chain::{Error, Puzzle, Solver, Symmetry};

use crate::fault::Fault;
use crate::formats::PuzzleFormat;
use crate::grids::Printed;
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

    /// Then take out the redundant rules too
    #[arg(long = "rules")]
    takes_rules: bool,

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
            let solver = &self.resources.for_one_puzzle(solver, task.started);
            match self.minimize(solver, &task.puzzle) {
                Err(Error::NoSolution) => out.no_solution(task),
                Err(error) => return Err(Fault::advising(error, "`check` suggests clues to add")),
                Ok(puzzle) => {
                    let printed = Printed {
                        puzzle: &puzzle,
                        unread: &task.unread,
                        credits: writing.credits(&task.credits),
                        solution: None,
                        difficulty: writing.grids.difficulty(solver, &puzzle),
                    };
                    out.puzzle(&writing.style_of(task, &puzzle)?, printed);
                    if self.symmetry != Symmetry::None && !self.symmetry.holds(&puzzle) {
                        out.note(task.origin, "it needs clues that break the symmetry");
                    }
                }
            }
            Ok(())
        })
    }

    fn minimize(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        let least = solver.minimize_keeping(puzzle, self.symmetry)?;
        if self.takes_rules { solver.minimize_rules(&least) } else { Ok(least) }
    }
}
