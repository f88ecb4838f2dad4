//! The `sudoku-chain` command: arguments, streams and exit status. The library does the rest.

mod commands;
mod edit;
mod fault;
mod files;
mod formats;
mod grids;
mod heap;
mod input;
mod interrupt;
mod meter;
mod options;
mod output;
mod pictures;
mod pipe;
mod printer;
mod recipe;
mod report;
mod resume;
mod run;
mod status;
mod stream;
mod task;
mod viewer;
mod writing;

#[cfg(test)]
#[path = "../../../tests/support/mod.rs"]
mod support;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;

const EXAMPLES: &str = "Examples:
  sudoku-chain enumerate --empty | head
  sudoku-chain check sunday.txt

Exit status: 0 done; 1 no solution, not unique or not solved; 2 an error; 3 a time-out";

/// Enumerate, count, sample, check and make Sudoku puzzles, on a chain of coroutines
#[derive(Parser)]
#[command(name = "sudoku-chain", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() {
    heap::keep_some();
    let matches = commands::grouped(Cli::command()).get_matches();
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command.run().exit()
}
