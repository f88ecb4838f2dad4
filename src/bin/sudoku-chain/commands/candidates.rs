//! `candidates`

use clap::Args;
use itertools::Itertools;
use sudoku_chain::{Answer, CandidateCount, Format, OpenRule, Solver};

use crate::fault::Fault;
use crate::formats::PuzzleFormat;
use crate::input::Input;
use crate::options::Resources;
use crate::output::Output;
use crate::report::Out;
use crate::run::Run;
use crate::status::{Status, fail};
use crate::task::Task;
use crate::writing::{Writing, refusal};

/// Print the digits that each cell takes in some solution, as pencil marks
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain candidates draft.txt --counts
  sudoku-chain candidates draft.json --of 'cage ? r1c1 r1c2' --counts")]
pub struct Candidates {
    /// Print the number of solutions behind each candidate; a 1 makes the puzzle unique
    #[arg(long)]
    counts: bool,

    /// Print instead the numbers that can stand for the ? in a new rule, such as "cage ? r1c1 r1c2"
    #[arg(long, value_name = "RULE")]
    of: Option<OpenRule>,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: PuzzleFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Candidates {
    pub fn run(self) -> Status {
        let writing = Writing::new(&self.format, &self.input.shape);
        match self.format.grids.chosen() {
            Some(format) if self.of.is_some() && (format == Format::Svg || format.is_link()) => {
                return fail(
                    "a picture or a link cannot hold the numbers of --of; use --format json",
                );
            }
            chosen if let Some(rule) = &self.of => {
                let format = chosen.filter(|&format| format == Format::Json).unwrap_or_default();
                let run = Run::new(&self.input, Output::Answers(format), &self.resources);
                return run.answer_each(|solver, task, out| self.numbers(rule, solver, task, out));
            }
            Some(Format::Csv) if !self.format.lossy => {
                return fail(refusal("the format csv cannot hold pencil marks; boxed holds them"));
            }
            Some(Format::Svg) if self.counts => {
                return fail("a picture cannot hold --counts; use --format json");
            }
            _ => {}
        }
        let run = Run::new(&self.input, Output::Marks(writing), &self.resources);
        run.answer_each(|solver, task, out| {
            if self.counts {
                return self.counts_in_time(solver, task, out);
            }
            match solver.candidates(&task.puzzle)? {
                None => out.no_solution(task),
                Some(marks) => out.marks(task, &marks),
            }
            Ok(())
        })
    }

    fn numbers(
        &self,
        rule: &OpenRule,
        solver: &Solver,
        task: &Task,
        out: &mut Out,
    ) -> Result<(), Fault> {
        let (answer, lines) = if self.counts {
            let counts =
                solver.candidate_counts_of(&task.puzzle, rule).map_err(Fault::of_number)?;
            let lines = counts.iter().map(|count| format!("{} {}", count.number, count.solutions));
            (Answer::number_counts(&counts), lines.collect_vec())
        } else {
            let numbers = solver.candidates_of(&task.puzzle, rule)?;
            (Answer::numbers(&numbers), numbers.iter().map(i32::to_string).collect())
        };
        if task.style.format != Format::Json && task.origin.number > 1 {
            out.line(format_args!("# puzzle {}", task.origin.number));
        }
        match task.style.format {
            _ if lines.is_empty() => out.no_solution(task),
            Format::Json => out.json(answer),
            _ => lines.iter().for_each(|line| out.line(line)),
        }
        Ok(())
    }

    /// The counts, or if their time runs out, the candidates.
    fn counts_in_time(&self, solver: &Solver, task: &Task, out: &mut Out) -> Result<(), Fault> {
        if !self.resources.has_timeout() {
            return counts(solver, task, out);
        }
        let solver = self.resources.for_one_puzzle(solver, task.started);
        let marks = solver.candidates(&task.puzzle)?;
        match (counts(&solver, task, out), marks) {
            (Err(Fault::OutOfTime), Some(marks)) => {
                out.marks(task, &marks);
                out.note(task.origin, "these are the candidates, without their counts");
                out.unanswered(task.origin, &Fault::OutOfTime);
                Ok(())
            }
            (outcome, _) => outcome,
        }
    }
}

fn counts(solver: &Solver, task: &Task, out: &mut Out) -> Result<(), Fault> {
    if solver.solve(&task.puzzle)?.is_none() {
        out.no_solution(task);
        return Ok(());
    }
    let counts = solver.candidate_counts(&task.puzzle).map_err(Fault::of_number)?;
    let cells = counts.chunk_by(|a, b| a.cell == b.cell);
    let total: u128 =
        cells.clone().next().map_or(1, |first| first.iter().map(|count| count.solutions).sum());
    if task.style.format == Format::Json {
        out.json(Answer::candidate_counts(total, &counts));
        return Ok(());
    }
    out.line(format_args!("{total} solution{}", if total == 1 { "" } else { "s" }));
    for cell in cells {
        let count = |count: &CandidateCount| {
            format!("{}:{}", task.style.symbols.name(count.digit), count.solutions)
        };
        out.line(format_args!("{} {}", cell[0].cell, cell.iter().map(count).format(" ")));
    }
    Ok(())
}
