//! The walk as a lazy stream of events, and the board as those events leave it.

#[cfg(feature = "plot")]
mod plot;
mod position;
mod recorder;
mod sentence;

use std::fmt;
use std::iter::FusedIterator;
use std::pin::Pin;

use genawaiter::rc::{Co, Gen};

#[cfg(feature = "plot")]
pub use self::plot::Plot;
pub use self::position::{CellState, LinkState, Position};
use self::recorder::Recorder;
use super::chains::ChainPlan;
use super::options::{Engine, Options};
use crate::chain::{Block, Event};
use crate::engine::Problem;
use crate::model::Symbols;
use crate::runtime::{Budget, Error, Step};

/// The steps by which the chain may run ahead of its events.
const LEAD: u64 = 16;

/// An event, or `None` for a while without one, as when a scout is at work.
type Report = Result<Option<Event>, Error>;

/// The events of a walk, as they are asked for. See [`Solver::trace`](crate::Solver::trace). It is not `Send`.
///
/// # Panics
///
/// `next` panics if a link cannot get a stack; [`next_within`](Self::next_within) does not.
pub struct Trace {
    reports: Box<dyn Iterator<Item = Report>>,
    position: Position,
    engine: Engine,
}

pub(super) fn trace(options: Options, problem: Problem) -> Result<Trace, Error> {
    options.check_engine(problem.shape())?;
    let position = Position::new(&problem.to_puzzle());
    let reports = Gen::new(|co| -> Pin<Box<dyn Future<Output = ()>>> {
        Box::pin(walk(Options { last_band: false, ..options }, problem, co))
    });
    Ok(Trace { reports: Box::new(reports.into_iter().fuse()), position, engine: options.engine })
}

async fn walk(options: Options, problem: Problem, co: Co<Report>) {
    let (recorder, events) = Recorder::new(problem.marks());
    let observer = Some(Box::new(recorder) as _);
    let plan = ChainPlan { options, problem: &problem, from: None, observer };
    let Some(mut chain) = plan.chain() else { return };
    let mut block = Block::default();
    loop {
        let step = chain.walk(&mut block, &mut Budget::new().steps(LEAD));
        for event in events.take().into_iter().chain(block.pop().map(Event::Solution)) {
            co.yield_(Ok(Some(event))).await;
        }
        block.clear();
        match step {
            Ok(Step::Finished) => return,
            step => co.yield_(step.map(|_| None)).await,
        }
    }
}

impl Trace {
    /// The next event, unless the budget runs out first. Each event costs about a step.
    ///
    /// # Errors
    ///
    /// [`Error::NoStack`]. Nothing is lost, and the call may be repeated.
    pub fn next_within(&mut self, budget: &mut Budget) -> Result<Step<Event>, Error> {
        let mut cost = 1;
        while budget.spend(cost) {
            let Some(report) = self.reports.next() else { return Ok(Step::Finished) };
            if let Some(event) = report? {
                self.position.apply(&event);
                return Ok(Step::Found(event));
            }
            // A scout's turn may hide behind a silence, so the clock must be read soon.
            cost = 4 * LEAD;
        }
        Ok(Step::NotYet)
    }

    /// One of this trace's events as a sentence.
    pub fn describe(&self, event: &Event, symbols: &Symbols) -> String {
        sentence::sentence(event, self.engine, symbols)
    }

    /// The board and the counters after the events so far.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl Iterator for Trace {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.next_within(&mut Budget::new())
            .and_then(Step::settled)
            .unwrap_or_else(|error| panic!("{error}"))
    }
}

impl FusedIterator for Trace {}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("position", &self.position).finish_non_exhaustive()
    }
}
