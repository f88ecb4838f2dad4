//! `deduce`

use clap::Args;
use itertools::Itertools;
use serde_json::json;
use sudoku_chain::{Conclusion, Deduction, Digit, DigitSet, Ending, Format, Symbols, deduce};

use super::Run;
use crate::input::{Input, Task};
use crate::options::{GridFormat, Resources};
use crate::report::{Fault, Out, Status, fail};

/// Solve by logic alone, step by step, and name the hardest technique
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain deduce sunday.txt")]
pub struct Deduce {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Deduce {
    pub fn run(self) -> Status {
        let (solver, format) = (&self.resources.solver(), self.format.chosen());
        if format == Some(Format::Svg) {
            return fail(
                "a picture cannot hold the steps; `candidates --format svg` draws pencil marks",
            );
        }
        Run::new(&self.input, format, solver).showing_marks().answer_each(|task, out| {
            let (mut deductions, budget) = (deduce(&task.puzzle), self.resources.budget_from_now());
            let in_time = |step| if budget.is_expired() { Err(Fault::OutOfTime) } else { Ok(step) };
            let steps: Vec<_> = deductions.by_ref().map(in_time).try_collect()?;
            report(task, &steps, &deductions.conclusion(), out);
            Ok(())
        })
    }
}

fn report(task: &Task, steps: &[Deduction], conclusion: &Conclusion, out: &mut Out) {
    let (Conclusion { ending, reached, hardest, .. }, symbols) = (conclusion, &task.style.symbols);
    let (word, reason) = match ending {
        Ending::Solved => ("solved", None),
        Ending::Stuck => ("stuck", None),
        Ending::Impossible(impasse) => ("impossible", Some(impasse.describe(symbols))),
    };
    let hardest = hardest.map(|technique| technique.to_string());
    if task.style.format == Format::Json {
        out.puzzle(task, reached);
        let steps = steps.iter().map(|step| step_as_json(step, symbols)).collect_vec();
        out.extend_object(
            json!({ "status": word, "reason": reason, "hardest": hardest, "steps": steps }),
        );
    } else {
        steps.iter().for_each(|step| out.line(step.describe(symbols)));
        out.puzzle(task, reached);
        let technique = hardest
            .map_or("no technique was used".into(), |name| format!("hardest technique: {name}"));
        out.line(format_args!("{word} - {}", reason.into_iter().chain([technique]).format("; ")));
    }
    if *ending != Ending::Solved {
        out.raise(Status::Negative);
        out.note_clash(task);
    }
}

fn step_as_json(step: &Deduction, symbols: &Symbols) -> serde_json::Value {
    let numbers = |digits: DigitSet| digits.iter().map(Digit::get).collect_vec();
    let removed = step
        .removed
        .iter()
        .map(|&(cell, digits)| json!({ "cell": cell.to_string(), "digits": numbers(digits) }));
    json!({
        "technique": step.technique.to_string(),
        "cells": step.cells.iter().map(ToString::to_string).collect_vec(),
        "digits": numbers(step.digits),
        "removed": removed.collect_vec(),
        "text": step.describe(symbols),
    })
}
