//! `watch`

use std::io::{self, IsTerminal};

use clap::Args;
use sudoku_chain::Solver;

use crate::input::Input;
use crate::options::WalkOptions;
use crate::printer::Printer;
use crate::report::Report;
use crate::status::{Status, fail};
use crate::viewer::{self, Player};

/// Watch the chain at work on the first puzzle, live in the terminal
#[derive(Args)]
#[command(after_help = "Keys:
  space pause, s step, n next solution, + faster, - slower, q quit

Example:
  sudoku-chain watch --empty --engine plain")]
pub struct Watch {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    walk: WalkOptions,
}

impl Watch {
    pub fn run(self) -> Status {
        self.watch().unwrap_or_else(fail)
    }

    fn watch(&self) -> Result<Status, String> {
        if !io::stdout().is_terminal() {
            return Err("watch needs a terminal; `trace` prints the same steps".into());
        }
        self.input.check()?;
        let first =
            self.input.items(None).flatten().next().expect("an input gives a puzzle or an error");
        let mut notes = Report::default();
        notes.notes_on(&first);
        let task = first.map_err(|unreadable| unreadable.message)?;
        match Solver::new().check_unread(&task.puzzle, &task.unread) {
            Ok(()) => notes.note_unread(task.origin, &task.unread),
            Err(error) => _ = notes.unanswered(task.origin, &error.into()),
        }
        let status = notes.status;
        Printer::new(None).print(&mut notes);
        if status != Status::Done {
            return Ok(status);
        }
        let trace = self
            .walk
            .apply(Solver::new())
            .trace(&task.puzzle)
            .map_err(|error| error.to_string())?;
        viewer::show(Player::new(trace, task.style.symbols)).map_err(|error| error.to_string())?;
        Ok(Status::Done)
    }
}
