//! `check`

use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_chain::{Cell, Contradiction, Error, Format, Grid, Solver, Verdict};

use super::Run;
use crate::input::{Input, Task};
use crate::options::{LineFormat, Resources};
use crate::report::Status;

/// The most clues that are suggested, and the most differing cells that a line names.
const MOST_CLUES: usize = 30;
const MOST_NAMED: usize = 12;

/// Say whether each puzzle is `unique`, `multiple` or `none`, and why
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain check sunday.txt --redundant")]
pub struct Check {
    /// For a unique puzzle, also name the clues that could each be left out
    #[arg(long)]
    redundant: bool,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: LineFormat,
    #[command(flatten)]
    resources: Resources,
}

/// A reason as words, and as the members of a JSON object.
type Reason = Result<(String, Value), Error>;

impl Check {
    pub fn run(self) -> Status {
        let solver = &self.resources.solver();
        Run::new(&self.input, self.format.chosen(), solver).answer_each(|task, out| {
            let solver = &solver.clone().budget(self.resources.budget_from_now());
            let (word, reason) = match solver.check(&task.puzzle)? {
                Verdict::Unique(solution) => ("unique", self.unique(solver, task, &solution)),
                Verdict::Multiple(first, second) => {
                    ("multiple", multiple(solver, task, [&first, &second]))
                }
                Verdict::None => ("none", none(solver, task)),
            };
            let (words, mut members) = reason.unwrap_or_else(|error| {
                (format!("the reason is {}", out.unanswered(task.origin, &error.into())), json!({}))
            });
            members["status"] = word.into();
            match task.style.format {
                Format::Json => out.line(members),
                _ => out.line(format_args!("{word} - {words}")),
            }
            if word != "unique" {
                out.raise(Status::Negative);
                out.note_clash(task);
            }
            Ok(())
        })
    }

    fn unique(&self, solver: &Solver, task: &Task, solution: &Grid) -> Reason {
        let clues = task.puzzle.givens().count();
        let (mut words, mut members) =
            (format!("{clues} clues"), json!({ "clues": clues, "solution": solution.to_rows() }));
        if self.redundant {
            let cells = names(&solver.redundant_clues(&task.puzzle)?);
            words += &match cells.len() {
                0 => ", none redundant".into(),
                _ => format!(", of which any one of {} is redundant", cells.join(" ")),
            };
            members["redundant"] = cells.into();
        }
        Ok((words, members))
    }
}

fn multiple(solver: &Solver, task: &Task, [first, second]: [&Grid; 2]) -> Reason {
    let differing =
        names(&task.puzzle.blanks().filter(|&cell| first[cell] != second[cell]).collect_vec());
    let clues = solver.clues_for(&task.puzzle, first, MOST_CLUES)?;
    let clue = |&cell: &Cell| format!("{cell}={}", task.style.symbols.name(first.digit(cell)));
    let cure = match &clues {
        Some(cells) => format!("adding {} makes it unique", cells.iter().map(clue).join(" ")),
        None => "it needs many more clues".into(),
    };
    let more = differing
        .len()
        .checked_sub(MOST_NAMED + 1)
        .map_or(String::new(), |n| format!(" and {} more", n + 1));
    let words = format!(
        "two solutions differ in {}{more}; {cure}",
        differing.iter().take(MOST_NAMED).format(" ")
    );
    let clues = clues.map(|cells| {
        cells
            .iter()
            .map(|&cell| json!({ "cell": cell.to_string(), "digit": first[cell] }))
            .collect_vec()
    });
    Ok((
        words,
        json!({ "solutions": [first.to_rows(), second.to_rows()], "differing": differing, "add": clues }),
    ))
}

fn none(solver: &Solver, task: &Task) -> Reason {
    let Contradiction { givens, suspects, .. } =
        solver.contradiction(&task.puzzle)?.expect("there is no solution");
    let (givens, suspects) = (names(&givens), names(&suspects));
    let mut words = match (givens.join(" "), task.puzzle.has_marks()) {
        (cells, false) => format!("the givens {cells} contradict each other"),
        (cells, true) if cells.is_empty() => "the pencil marks contradict each other".into(),
        (cells, true) => format!("the pencil marks contradict the givens {cells}"),
    };
    if (1..givens.len()).contains(&suspects.len()) {
        words += &format!("; if one digit is mistyped, it is in {}", suspects.join(" or "));
    }
    Ok((words, json!({ "contradiction": givens, "suspects": suspects })))
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}
