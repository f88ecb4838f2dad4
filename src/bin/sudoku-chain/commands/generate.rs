//! `generate`

use std::ops::ControlFlow;

use clap::Args;
use sudoku_chain::{Drawn, Format, Generator, Rated, Solver};

use crate::fault::Fault;
use crate::formats::PuzzleFormat;
use crate::options::{Resources, Seed, ShapeOptions};
use crate::pictures;
use crate::printer::Printer;
use crate::recipe::RecipeOptions;
use crate::report::Report;
use crate::status::{Status, fail};
use crate::task::{Origin, Task};
use crate::writing::Writing;

/// Make puzzles: minimal and with one solution each, or to order
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain generate -n 1000 --clues 30-34 --rating 2.6-3.4
  sudoku-chain generate -n 12 --difficulty hard --symmetry rotate180 --solutions --format pdf >booklet.pdf")]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    limit: usize,

    /// Leave out each puzzle that is equivalent to an earlier one
    #[arg(long)]
    distinct: bool,

    /// Print each solution too: after a comma on a line, as "solution" in JSON, at the back of a PDF, else as a grid
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    recipe: RecipeOptions,
    #[command(flatten)]
    shape: ShapeOptions,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    format: PuzzleFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Generate {
    pub fn run(self) -> Status {
        let solver = self.resources.solver().seed(self.seed.get());
        let (generator, mut task, printer) = match self.prepare(&solver) {
            Ok(prepared) => prepared,
            Err(message) => return fail(message),
        };
        let mut out = Report::default();
        let rate = |puzzle: &_| self.format.grids.rating(&solver, puzzle);
        let count = generator.draw_series(self.limit, self.distinct, rate, |results| {
            for drawn in results {
                task.origin.number += 1;
                self.report(&task, drawn, &mut out);
                if out.is_last {
                    break;
                }
            }
            printer.print(&mut out);
            ControlFlow::Continue(())
        });
        if count < self.limit {
            out.error(format_args!(
                "very many puzzles in a row were equivalent to earlier ones; there may be no more \
                than these {count}"
            ));
            printer.print(&mut out);
        }
        printer.finish()
    }

    fn report(&self, task: &Task, drawn: Drawn<Option<Rated>>, out: &mut Report) {
        out.puzzles += 1;
        out.begin_result(task.origin, task.style.format);
        // Other threads may be on later puzzles, which need not be waited for.
        out.is_last = task.origin.number == self.limit;
        match drawn {
            Ok((puzzle, solution, rated)) => {
                if self.solutions {
                    out.puzzle_and_solution(&task.style, &puzzle, &task.unread, &solution);
                } else {
                    out.puzzle(&task.style, &puzzle, &task.unread);
                }
                out.label(rated);
            }
            Err(error) => {
                let advice = "ask for less, or search for longer with --timeout";
                let fault = Fault::advising(error, advice);
                out.stand_in(task, &fault);
                out.is_last |= matches!(fault, Fault::Failed(_));
            }
        }
    }

    /// The task has the style of all results.
    fn prepare(&self, solver: &Solver) -> Result<(Generator, Task<'static>, Printer), String> {
        let (recipe, blank) = self.recipe.recipe(&self.shape)?;
        if self.distinct {
            Solver::new().canonical(&blank).map_err(|error| format!("--distinct: {error}"))?;
        }
        let first = self.shape.task(blank, None, Origin::made(1));
        let format = Writing::new(&self.format, &self.shape).format_of_puzzle(&first)?;
        let booklet = self.format.grids.booklet()?;
        if format == Format::Svg {
            let each = if self.solutions && booklet.is_none() { 2 } else { 1 };
            pictures::check_count(self.limit.saturating_mul(each), booklet.is_some())?;
        }
        let generator = solver.generator(&recipe).map_err(|error| error.to_string())?;
        let task = self.shape.task(first.puzzle, Some(format), Origin::made(0));
        Ok((generator, task, Printer::new(booklet)))
    }
}
