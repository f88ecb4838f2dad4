//! The options that name a place in a batch.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;

use crate::input::{Item, place_of};
use crate::task::Task;

/// The options of a place, which a command to continue replaces. All but the first take a value.
pub(super) const OPTIONS: [&str; 5] =
    ["--only", "--at-puzzle", "--after", "--printed", "--later-after"];

#[derive(Args)]
#[command(next_help_heading = "Continuing a stopped run, which prints these for you")]
pub struct Start {
    /// Start at puzzle N, from 1, of the input. --after is then for that puzzle alone, in place
    /// of --skip
    #[arg(long, value_name = "N")]
    pub at_puzzle: Option<NonZeroUsize>,

    /// So many of that puzzle's solutions were printed, and count towards --limit. Without --after
    /// they are found again and passed over
    #[arg(long, value_name = "N", requires = "at_puzzle")]
    printed: Option<u128>,

    /// End with that puzzle
    #[arg(long, requires = "at_puzzle")]
    pub(super) only: bool,

    /// As --after, for the puzzles that follow it
    #[arg(long, value_name = "GRID", requires = "at_puzzle")]
    pub later_after: Option<String>,

    /// Whether `--after` is given, which its command knows.
    #[arg(skip)]
    pub has_after: bool,

    /// The number of the last puzzle that this run has begun, or 0.
    #[arg(skip)]
    pub(super) begun: Arc<AtomicUsize>,
}

impl Start {
    fn first(&self) -> usize {
        self.at_puzzle.map_or(1, usize::from)
    }

    pub fn is_at(&self, number: usize) -> bool {
        self.at_puzzle.map(usize::from) == Some(number)
    }

    /// Whether the earlier run stopped within this puzzle, and so has printed its heading.
    pub fn is_within(&self, number: usize) -> bool {
        self.is_at(number) && (self.has_after || self.printed.is_some())
    }

    /// How many of a puzzle's solutions the earlier run has printed, if that was said.
    pub fn printed(&self, task: &Task) -> u128 {
        self.printed.filter(|_| self.is_at(task.origin.number)).unwrap_or(0)
    }

    /// The items from here on. An input that cannot be opened stays wherever it is, since the
    /// numbers after it may be wrong.
    pub fn select<'a>(
        &self,
        mut groups: impl Iterator<Item = Vec<Item<'a>>>,
    ) -> impl Iterator<Item = Vec<Item<'a>>> {
        let wanted = self.first()..=if self.only { self.first() } else { usize::MAX };
        let number = |item: &Item| place_of(item).map(|(origin, _)| origin.number);
        let mut read = 0;
        std::iter::from_fn(move || {
            if read >= *wanted.end() {
                return None;
            }
            let mut group = groups.next()?;
            read = group.iter().rev().find_map(number).unwrap_or(read);
            group.retain(|item| number(item).is_none_or(|number| wanted.contains(&number)));
            Some(group)
        })
    }

    pub fn begin(&self, number: usize) {
        self.begun.fetch_max(number, Ordering::SeqCst);
    }

    /// At the end of the run: fails if the input lacked the puzzle that was left unfinished.
    pub fn check_reached(&self) -> Result<(), String> {
        if self.is_within(self.first()) && self.begun.load(Ordering::SeqCst) == 0 {
            return Err(format!("--at-puzzle: the input has no puzzle {}", self.first()));
        }
        Ok(())
    }
}
