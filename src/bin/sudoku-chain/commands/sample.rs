//! `sample`

use std::slice;

use clap::Args;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Budget, Error, Grid, Sampler, Step};

use crate::fault::Fault;
use crate::formats::GridFormat;
use crate::input::Input;
use crate::options::{Resources, Seed};
use crate::output::Output;
use crate::run::Run;
use crate::status::Status;
use crate::stream::{Grids, Streamed};

/// Print solutions of each puzzle, each drawn independently and uniformly
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain sample --empty -n 1000 --seed 7")]
pub struct Sample {
    /// How many solutions of each puzzle
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    limit: u128,

    /// Find each by a random search of its own: varied and quick, but not uniform
    #[arg(long)]
    approximate: bool,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Sample {
    pub fn run(self) -> Status {
        let seed = self.seed.get();
        let run = Run::new(&self.input, Output::Solutions(&self.format), &self.resources);
        run.stream_each(|solver, task, out| {
            let budget = self.resources.budget_from(task.started);
            let solver = solver.clone().budget(budget.clone());
            let sampler = match self.approximate {
                true => solver.approximate_sampler(&task.puzzle),
                false => solver.sampler(&task.puzzle),
            };
            if !self.approximate && matches!(sampler, Err(Error::OutOfBudget)) {
                out.note(task.origin, "--approximate starts at once, though it is not uniform");
            }
            let Some(sampler) = sampler.map_err(unanswered)? else {
                out.note_no_solution(task);
                return Ok(());
            };
            let mut draws = Draws { sampler, rng: task.origin.rng(seed), latest: None };
            Ok(Streamed::default().stream(task, self.limit, budget, out, &mut draws)?)
        })
    }
}

fn unanswered(error: Error) -> Fault {
    match error {
        Error::OutOfReach => Fault::Failed(
            "uniform samples are out of reach; --approximate gives varied ones that are not uniform".into(),
        ),
        error => error.into(),
    }
}

struct Draws {
    sampler: Sampler,
    rng: ChaCha8Rng,
    latest: Option<Grid>,
}

impl Grids for Draws {
    fn next_grids(&mut self, budget: &mut Budget) -> Result<Step<&[Grid]>, Error> {
        match self.sampler.draw_within(&mut self.rng, budget) {
            Err(Error::OutOfBudget) => Ok(Step::NotYet),
            grid => Ok(Step::Found(slice::from_ref(self.latest.insert(grid?)))),
        }
    }
}
