//! The lazy sequences: of solutions, and of the chain's events.

use std::collections::VecDeque;

use js_sys::{Error, RangeError};
use serde_json::json;
use sudoku_chain::{self as sc, Budget, CellState, Event, LinkState, Order, Outcome, Span, Step};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::questions::{Solver, budget};
use crate::unanswered;

/// The latest events that a snapshot tells of.
const MAX_RECENT: usize = 6;

#[wasm_bindgen]
pub struct Solutions(sc::Solutions, Budget);

#[wasm_bindgen]
impl Solutions {
    #[wasm_bindgen(constructor)]
    pub fn new(
        solver: &Solver,
        own: &Puzzle,
        skip: Option<u128>,
        after: Option<Vec<u8>>,
        distinct: bool,
    ) -> Result<Self, Error> {
        let whole = solver.0.enumerate(&own.puzzle).map_err(unanswered)?;
        if skip.is_none() && after.is_none() && !distinct {
            return Ok(Self(whole, solver.1.clone()));
        }
        if whole.order() != Order::Lex && !distinct {
            let advice = "skip and after need the order lex, which is the default only up to 9×9; \
                give order: \"lex\" to the run that they continue too";
            return Err(RangeError::new(advice).into());
        }
        let mut span = Span::new().skip(skip.unwrap_or(0)).distinct(distinct);
        if let Some(numbers) = after {
            span = span.after(own.grid(&numbers)?);
        }
        let solutions = solver.0.enumerate_span(&own.puzzle, &span);
        Ok(Self(solutions.map_err(unanswered)?, solver.1.clone()))
    }

    /// The numbers of the grids that are found together, or none at the end.
    pub fn next_block(&mut self) -> Result<Vec<u8>, Error> {
        let grids =
            self.0.next_block_within(&mut self.1).and_then(Step::settled).map_err(unanswered)?;
        Ok(Vec::from_iter(grids.unwrap_or_default().iter().map(sc::Grid::as_slice)).concat())
    }
}

#[wasm_bindgen]
pub struct Trace {
    trace: sc::Trace,
    own: Puzzle,
    events: u64,
    recent: VecDeque<Event>,
    is_finished: bool,
}

#[wasm_bindgen]
impl Trace {
    #[wasm_bindgen(constructor)]
    pub fn new(solver: &Solver, own: &Puzzle) -> Result<Self, Error> {
        let trace = solver.0.trace(&own.puzzle).map_err(unanswered)?;
        Ok(Self {
            trace,
            own: own.like(own.puzzle.clone()),
            events: 0,
            recent: VecDeque::new(),
            is_finished: false,
        })
    }

    /// Takes up to so many events, but none past a solution.
    pub fn advance(&mut self, events: u32, seconds: Option<f64>) -> Result<(), Error> {
        let budget = &mut budget(seconds)?;
        for _ in 0..events {
            let step = self.trace.next_within(budget).map_err(unanswered)?;
            self.is_finished = step == Step::Finished;
            let Step::Found(event) = step else { break };
            self.events += 1;
            self.recent.drain(..self.recent.len().saturating_sub(MAX_RECENT - 1));
            self.recent.push_back(event);
            if self.is_at_solution() {
                break;
            }
        }
        Ok(())
    }

    fn is_at_solution(&self) -> bool {
        !self.is_finished && matches!(self.recent.back(), Some(Event::Solution(_)))
    }

    pub fn snapshot(&self) -> String {
        let (position, stats) = (self.trace.position(), self.trace.position().stats());
        let cell = |cell| match position.cell(cell) {
            CellState::Given(digit) => json!({ "kind": "given", "digit": digit }),
            CellState::Guessed(digit) => json!({ "kind": "guessed", "digit": digit }),
            CellState::Forced(digit) => json!({ "kind": "forced", "digit": digit }),
            CellState::Open(_) => json!({ "kind": "open", "digit": 0 }),
        };
        let link = |link: &LinkState| {
            let yielded = link
                .yielded
                .map(|outcome| if outcome == Outcome::Success { "success" } else { "failure" });
            json!({ "cell": self.own.index(link.cell), "digit": link.digit, "untried": link.untried, "yielded": yielded })
        };
        let sentences =
            self.recent.iter().map(|event| self.trace.describe(event, &self.own.symbols));
        let snapshot = json!({
            "cells": Vec::from_iter(position.shape().cells().map(cell)),
            "links": Vec::from_iter(position.link_states().iter().map(link)),
            "activeLink": position.active_link(),
            "events": self.events,
            "recent": Vec::from_iter(sentences),
            "steps": stats.steps,
            "guesses": stats.guesses,
            "solutions": position.solutions(),
            "isAtSolution": self.is_at_solution(),
            "isFinished": self.is_finished,
        });
        snapshot.to_string()
    }
}
