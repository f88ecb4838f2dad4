//! `generate`

use clap::Args;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Canonical, Classes, Error, Format, Generator, Grid, Puzzle, Rated, Solver};

use crate::fault::Fault;
use crate::formats::PuzzleFormat;
use crate::options::{Resources, Seed, ShapeOptions};
use crate::printer::Printer;
use crate::recipe::RecipeOptions;
use crate::run::concluding_in_order;
use crate::status::{Status, fail};
use crate::task::{Origin, Task};
use crate::writing::Writing;

/// The puzzles that are queued at a time.
const GROUP: usize = 256;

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

struct Drawn {
    puzzle: Puzzle,
    solution: Grid,
    canonical: Option<Canonical>,
    rated: Option<Rated>,
}

impl Generate {
    pub fn run(self) -> Status {
        let (solver, seed) = (self.resources.solver(), self.seed.get());
        let (generator, blank, format, printer) = match self.prepare(&solver) {
            Ok(prepared) => prepared,
            Err(message) => return fail(message),
        };
        let task = |number| self.shape.task(blank.clone(), Some(format), Origin::made(number));
        let draws = if self.distinct && self.limit > 0 { usize::MAX } else { self.limit };
        let groups = (0..draws)
            .step_by(GROUP)
            .map(|start| (start + 1..=draws).take(GROUP).map(task).collect());
        let draw = |task: Task<'static>| {
            let drawn = self.draw(&generator, &solver, &mut task.origin.rng(seed));
            (task, drawn)
        };
        let (mut classes, mut results) = (Classes::new(), 0);
        concluding_in_order(&solver, printer, groups, draw, |(mut task, drawn), out| {
            if let Ok(Drawn { canonical: Some(canonical), .. }) = &drawn
                && !classes.insert(canonical)
            {
                if classes.seem_complete() {
                    out.error(format_args!("very many puzzles in a row were equivalent to earlier ones; there may be no more than these {results}"));
                    out.is_last = true;
                }
                return;
            }
            results += 1;
            task.origin.number = results;
            out.begin_result(task.origin, task.style.format);
            out.is_last = results == self.limit;
            match drawn {
                Ok(Drawn { puzzle, solution, rated, .. }) => {
                    if self.solutions {
                        out.puzzle_and_solution(&task.style, &puzzle, &task.unread, &solution);
                    } else {
                        out.puzzle(&task.style, &puzzle, &task.unread);
                    }
                    out.label(rated);
                }
                Err(error) => {
                    let fault =
                        Fault::advising(error, "ask for less, or search for longer with --timeout");
                    out.stand_in(&task, &fault);
                    out.is_last |= matches!(fault, Fault::Failed(_));
                }
            }
        })
    }

    fn draw(
        &self,
        generator: &Generator,
        solver: &Solver,
        rng: &mut ChaCha8Rng,
    ) -> Result<Drawn, Error> {
        let (puzzle, solution) = generator.draw(rng)?;
        let canonical = self.distinct.then(|| solver.canonical(&puzzle)).transpose()?;
        let rated = self.format.grids.rating(solver, &puzzle);
        Ok(Drawn { puzzle, solution, canonical, rated })
    }

    fn prepare(&self, solver: &Solver) -> Result<(Generator, Puzzle, Format, Printer), String> {
        let (recipe, blank) = self.recipe.recipe(&self.shape)?;
        if self.distinct {
            Solver::new().canonical(&blank).map_err(|error| format!("--distinct: {error}"))?;
        }
        let first = self.shape.task(blank, None, Origin::made(1));
        let format = Writing::new(&self.format, &self.shape).format_of_puzzle(&first)?;
        let booklet = self.format.grids.booklet()?;
        let generator = solver.generator(&recipe).map_err(|error| error.to_string())?;
        Ok((generator, first.puzzle, format, Printer::new(booklet)))
    }
}
