//! `convert`

use clap::Args;
use sudoku_chain::{Classes, Solver, Unread, Verdict};

use crate::fault::Fault;
use crate::formats::PuzzleFormat;
use crate::grids::Printed;
use crate::input::Input;
use crate::options::{Resources, Seed};
use crate::output::Output;
use crate::report::Report;
use crate::run::Run;
use crate::status::Status;
use crate::task::Task;
use crate::writing::Writing;

/// Print each puzzle itself, in another format
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain convert sunday.sdk --format line
  sudoku-chain convert puzzles.txt --distinct
  sudoku-chain convert draft.json --format sudokupad --title 'Week one' --solutions
  sudoku-chain convert puzzles.txt --format pdf --solutions >booklet.pdf")]
pub struct Convert {
    /// Leave out each puzzle that is equivalent to an earlier one
    #[arg(long)]
    distinct: bool,

    /// Print an equivalent puzzle instead, by a uniformly random move that keeps its rules
    #[arg(long)]
    shuffle: bool,

    /// Print a solution too, as `generate --solutions` does; in a PDF, at the back
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    format: PuzzleFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Convert {
    pub fn run(self) -> Status {
        let writing = Writing::new(&self.format, &self.input.shape);
        let asks = self.distinct || self.shuffle || self.solutions;
        let output = if asks { Output::Puzzles(writing) } else { Output::Copies(writing) };
        let run = Run::new(&self.input, output, &self.resources);
        if !self.distinct {
            return run.answer_each(|solver, task, out| self.print(&writing, solver, task, out));
        }
        let mut classes = Classes::new();
        run.answer_some(
            |solver, task| Ok(solver.canonical(&task.puzzle)?),
            |canonical| classes.insert(canonical),
            |solver, task, out| self.print(&writing, solver, task, out),
        )
    }

    fn print(
        &self,
        writing: &Writing,
        solver: &Solver,
        task: &Task,
        out: &mut Report,
    ) -> Result<(), Fault> {
        let shuffle = || solver.shuffle(&task.puzzle, &mut task.origin.rng(self.seed.get()));
        let shuffled = self.shuffle.then(shuffle).transpose()?;
        let puzzle = shuffled.as_ref().unwrap_or(&task.puzzle);
        // Unread rules speak of the cells as they stood.
        let unread = if self.shuffle { &Unread::NONE } else { &task.unread };
        let style = &writing.style_of(task, puzzle)?;
        let verdict = self.solutions.then(|| solver.check(puzzle)).transpose()?;
        let solution = match &verdict {
            None => None,
            Some(Verdict::Unique(solution)) => Some(solution),
            Some(Verdict::Multiple(solution, _)) => {
                out.note(task.origin, "it has other solutions too");
                Some(solution)
            }
            Some(Verdict::None) => {
                out.no_solution(task);
                return Ok(());
            }
        };
        let credits = writing.credits(&task.credits);
        let difficulty = writing.grids.difficulty(solver, puzzle);
        out.puzzle(style, Printed { puzzle, unread, credits, solution, difficulty });
        out.note_clash(task);
        Ok(())
    }
}
