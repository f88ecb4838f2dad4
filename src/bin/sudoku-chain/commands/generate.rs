//! `generate`

use std::ops::ControlFlow;

use clap::Args;
use sudoku_chain::{Difficulty, Drawn, Format, Generator, Puzzle, Solver};

use crate::fault::Fault;
use crate::formats::PuzzleFormat;
use crate::grids::Printed;
use crate::input::Input;
use crate::options::{Resources, Seed};
use crate::pictures;
use crate::printer::Printer;
use crate::recipe::RecipeOptions;
use crate::report::Report;
use crate::status::{Status, fail};
use crate::task::{Origin, Source, Task};
use crate::writing::Writing;

/// Make puzzles: minimal and with one solution each, to order, or from a draft
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain generate -n 1000 --clues 30-34 --rating 2.6-3.4
  sudoku-chain generate --kind killer --difficulty medium --format sudokupad
  sudoku-chain generate draft.json --kind thermo,kropki
  sudoku-chain generate -n 12 --difficulty hard --symmetry rotate180 --solutions --format pdf >booklet.pdf")]
#[command(mut_arg("sources", |arg| arg.help("A draft to complete, as a file, `-` for standard input, or a one-line puzzle [default: the blank grid]")))]
pub struct Generate {
    /// How many puzzles, for each draft
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    limit: usize,

    /// Leave out each puzzle that is equivalent to an earlier one
    #[arg(long)]
    distinct: bool,

    /// Print each solution too: after a comma on a line, within JSON or a link for solvers, at the back of a PDF, else as a grid
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    recipe: RecipeOptions,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    format: PuzzleFormat,
    #[command(flatten)]
    resources: Resources,
}

/// A draft, which has the style of its results, and what completes it.
struct Request<'a> {
    draft: Task<'a>,
    generator: Generator,
}

impl Generate {
    pub fn run(mut self) -> Status {
        let is_blank = self.input.default_to_empty();
        self.generate(is_blank).unwrap_or_else(fail)
    }

    fn generate(&self, is_blank: bool) -> Result<Status, String> {
        let solver = self.resources.solver().seed(self.seed.get());
        let writing = Writing::new(&self.format, &self.input.shape);
        let booklet = writing.booklet(true)?;
        if writing.grids.chosen() == Some(Format::Svg) {
            let each = if self.solutions && booklet.is_none() { 2 } else { 1 };
            pictures::check_count(self.limit.saturating_mul(each), booklet.is_some())?;
        }
        let pattern = self.recipe.pattern(&self.input.shape)?;
        let chosen = writing.grids.chosen();
        let drafts: Box<dyn Iterator<Item = _>> = match &pattern {
            // It settles both the shape and the rules.
            Some(pattern) if is_blank => {
                self.input.shape.check(false)?;
                let blank = self.input.shape.task(pattern.cleared(), chosen, Origin::made(1));
                Box::new([Ok(blank)].into_iter())
            }
            _ => {
                self.input.check()?;
                Box::new(self.input.items(chosen).flatten())
            }
        };
        let printer = Printer::new(booklet);
        let mut out = Report::default();
        let mut made = 0;
        for draft in drafts {
            out.notes_on(&draft);
            let draft = draft.map_err(|unreadable| unreadable.message);
            match draft.and_then(|draft| self.request(draft, pattern.as_ref(), &solver, &writing)) {
                Ok(request) => self.fill(request, &solver, &writing, &mut made, &printer),
                Err(message) => out.error(message),
            }
            printer.print(&mut out);
        }
        Ok(printer.finish())
    }

    fn request<'a>(
        &self,
        draft: Task<'a>,
        pattern: Option<&Puzzle>,
        solver: &Solver,
        writing: &Writing,
    ) -> Result<Request<'a>, String> {
        let refuse = |error: sudoku_chain::Error| match draft.origin.source {
            Source::Empty | Source::Generator => Fault::from(error).into_message(),
            _ => format!("{}: {}", draft.origin, Fault::from(error).into_message()),
        };
        solver.check_unread(&draft.puzzle, &draft.unread).map_err(refuse)?;
        if self.distinct {
            let blank = draft.puzzle.cleared();
            Solver::new().canonical(&blank).map_err(|error| format!("--distinct: {error}"))?;
        }
        writing.format_of_puzzle(&draft)?;
        let generator =
            solver.generator(&self.recipe.recipe(&draft.puzzle, pattern)).map_err(refuse)?;
        Ok(Request { draft, generator })
    }

    /// `made` counts the puzzles of all requests.
    fn fill(
        &self,
        request: Request,
        solver: &Solver,
        writing: &Writing,
        made: &mut usize,
        printer: &Printer,
    ) {
        let Request { draft: mut task, generator } = request;
        let is_only_draft = matches!(task.origin.source, Source::Empty | Source::Generator);
        let mut out = Report::default();
        let difficulty = |puzzle: &_| writing.grids.difficulty(solver, puzzle);
        let count = generator.draw_series(self.limit, self.distinct, difficulty, |results| {
            for drawn in results {
                *made += 1;
                task.origin = Origin::made(*made);
                // Other threads may be on later puzzles, which need not be waited for.
                out.is_last = is_only_draft && *made == self.limit;
                out.puzzles += 1;
                if let Err(fault) = self.report(&mut task, drawn, writing, &mut out) {
                    out.begin_result(task.origin, task.style.format);
                    out.stand_in(&task, &fault);
                    out.is_last |= is_only_draft && matches!(fault, Fault::Failed(_));
                }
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
    }

    /// The task takes the new puzzle, since the rules that were made bear on its format.
    fn report(
        &self,
        task: &mut Task,
        drawn: Drawn<Option<Difficulty>>,
        writing: &Writing,
        out: &mut Report,
    ) -> Result<(), Fault> {
        let advice = "ask for less, or search for longer with --timeout";
        let (puzzle, solution, difficulty) =
            drawn.map_err(|error| Fault::advising(error, advice))?;
        task.puzzle = puzzle;
        task.style.format = writing.format_of_puzzle(task).map_err(Fault::Failed)?;
        let style = writing.style_of(task, &task.puzzle)?;
        out.begin_result(task.origin, style.format);
        let printed = Printed {
            puzzle: &task.puzzle,
            unread: &task.unread,
            credits: writing.credits(&task.credits),
            solution: self.solutions.then_some(&solution),
            difficulty,
        };
        out.puzzle(&style, printed);
        Ok(())
    }
}
