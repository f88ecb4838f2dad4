//! The library, as another crate sees it.

#[path = "../support/mod.rs"]
mod support;

mod batch;
mod budgets;
mod custom;
mod foreign;
mod grids;
mod large;
mod layers;
mod links;
mod making;
mod minirows;
mod parallel;
mod pictures;
mod reading;
mod records;
mod released;
mod rule_questions;
mod rules;
mod sampling;
mod seeking;
mod sequences;
mod setting;
mod snapshot_example;
mod sudokumaker;
mod sudokupad;
mod symmetry;
mod tracing;
mod unread;
mod variant_forms;
mod variant_making;
mod variant_rating;
mod variant_sequences;
mod variant_symmetry;
