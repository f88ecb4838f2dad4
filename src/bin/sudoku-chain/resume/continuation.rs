//! The message that says how to carry on.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use super::Start;
use super::arguments::Arguments;
use crate::input::Input;
use crate::pipe;
use crate::task::{Source, Task};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The run ends here.
    Interrupted,
    /// The run goes on with the next puzzle, so only this one is left to continue.
    TimedOut,
}

pub struct Continuation {
    arguments: Arguments,
    pipes: Vec<PathBuf>,
    has_limit: bool,
    /// Whether this run was for one puzzle only.
    only: bool,
    begun: Arc<AtomicUsize>,
}

impl Continuation {
    pub fn new(input: &Input, start: &Start, has_limit: bool) -> Self {
        Self {
            arguments: Arguments::given().without_place(),
            pipes: input.pipes().into_iter().map(Path::to_owned).collect(),
            has_limit,
            only: start.only,
            begun: Arc::clone(&start.begun),
        }
    }

    /// An option that this run implied, and the next must be told.
    pub fn add(&mut self, name: &str, value: impl Display) {
        self.arguments.option(name, value);
    }

    /// For a stop within a puzzle. Only the lex order has a grid to carry on `after`.
    pub fn within(&self, task: &Task, stop: Stop, printed: u128, after: Option<&str>) -> String {
        let mut rest = self.arguments.clone();
        rest.option("--at-puzzle", task.origin.number);
        if self.has_limit || after.is_none() {
            rest.option("--printed", printed);
        }
        if let Some(grid) = after {
            rest.option("--after", grid);
        }
        let mut alone = rest.clone();
        alone.flag("--only");
        let is_alone = self.only || stop == Stop::TimedOut;
        let how = match self.carrying_input(if is_alone { &alone } else { &rest }) {
            Some((command, _)) if is_alone => format!("continue this puzzle with\n  {command}"),
            None if is_alone => format!("{}continue this puzzle with\n  {alone}", self.condition()),
            Some((command, true)) => format!("continue with\n  {command}"),
            Some((mut command, false)) => {
                command.flag("--only");
                let all = self.for_all(&rest);
                format!(
                    "continue this puzzle alone with\n  {command}\nor, for any later ones too, {all}"
                )
            }
            None => self.for_all(&rest),
        };
        let cause = match stop {
            Stop::Interrupted => "interrupted",
            Stop::TimedOut => "timed out; allow more with --timeout",
        };
        let cost = match after {
            None if printed > 0 => {
                "; unlike --order lex, this order must search again from its start"
            }
            _ => "",
        };
        format!("{cause}{cost}; {how}")
    }

    /// For a stop while no puzzle is at work, as when input is awaited.
    pub fn between_puzzles(&self) -> String {
        let mut rest = self.arguments.clone();
        match self.begun.load(Ordering::SeqCst) {
            0 => rest = Arguments::given(),
            done => rest.option("--at-puzzle", done + 1),
        }
        format!("note: interrupted; {}\n", self.for_all(&rest))
    }

    fn for_all(&self, command: &Arguments) -> String {
        format!("{}continue with\n  {command}", self.condition())
    }

    /// What the user must do about input that cannot be read twice.
    fn condition(&self) -> String {
        if self.pipes.is_empty() {
            return String::new();
        }
        let names = self.pipes.iter().map(|pipe| Source::new(pipe, "")).format(" and ");
        format!("supply the same text from its start on {names}, and ")
    }

    /// The command with its one pipe's text in place of the pipe, and whether that is all of it.
    fn carrying_input(&self, command: &Arguments) -> Option<(Arguments, bool)> {
        let ([pipe], Some(text)) = (&self.pipes[..], pipe::copy()) else { return None };
        let mut command = command.clone();
        command.replace_input(pipe.as_os_str(), text.argument);
        Some((command, text.is_complete))
    }
}
