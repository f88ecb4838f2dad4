//! `rank`

use clap::Args;
use sudoku_chain::{Answer, Format};

use crate::fault::Fault;
use crate::formats::LineFormat;
use crate::input::Input;
use crate::options::Resources;
use crate::output::Output;
use crate::run::Run;
use crate::status::Status;

/// Print a solution's index, from 0, in the lex order
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain rank --empty --size 4 --grid 4321214334121234")]
pub struct Rank {
    /// The solution
    #[arg(long, value_name = "GRID")]
    grid: String,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: LineFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Rank {
    pub fn run(self) -> Status {
        let run = Run::new(&self.input, Output::Answers(self.format.chosen()), &self.resources);
        run.answer_each(|solver, task, out| {
            let grid = task.read_grid("--grid", &self.grid)?;
            let index = solver.rank(&task.puzzle, &grid).map_err(Fault::of_number)?;
            match task.style.format {
                Format::Json => out.json(Answer::rank(index)),
                _ => out.line(index),
            }
            Ok(())
        })
    }
}
