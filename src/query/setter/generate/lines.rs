//! Thermometers, arrows, whispers and renbans that a grid obeys. Each is the neatest of many random walks.
//! No two lines share a cell or cross, and none turns sharply or runs beside itself.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rand::prelude::*;

use super::PuzzleKind;
use crate::model::{Cell, Grid, Puzzle, Rule, RuleKind, Shape};

/// Of all cells. With more, the lines are hard to tell apart.
const SHARE_ON_LINES: f64 = 0.55;

const WALKS_A_LINE: usize = 400;
const MIN_LENGTH: usize = 3;
const MAX_LENGTH: usize = 6;

/// What a line's neatness gains by a cell, and loses by a slanting step and by a bend.
const CELL: i32 = 4;
const SLANT: i32 = 2;
const BEND: i32 = 1;

type Step = [i32; 2];

pub(super) fn draw<R: Rng + ?Sized>(
    draft: &Puzzle,
    grid: &Grid,
    kinds: &BTreeSet<PuzzleKind>,
    rng: &mut R,
) -> Vec<Rule> {
    let shape = grid.shape();
    let kinds = kinds.iter().filter_map(|&kind| line_of(kind, shape)).collect_vec();
    let mut free: BTreeSet<_> = shape.main_cells().filter(|&cell| !shape.is_hole(cell)).collect();
    let least_free = ((1.0 - SHARE_ON_LINES) * free.len() as f64) as usize;
    for cell in draft.rules().filter(|rule| rule.kind.is_line()).flat_map(|rule| &rule.cells) {
        free.remove(cell);
    }
    let mut lines = Vec::new();
    for (turn, kind) in kinds.iter().cycle().take(shape.area() / MIN_LENGTH).enumerate() {
        if free.len() <= least_free && turn >= kinds.len() {
            break;
        }
        if let Some(line) = neatest(kind, grid, &free, rng) {
            free.retain(|cell| !line.cells.contains(cell));
            lines.push(line);
        }
    }
    lines
}

fn line_of(kind: PuzzleKind, shape: Shape) -> Option<RuleKind> {
    Some(match kind {
        PuzzleKind::Thermo => RuleKind::Thermo,
        PuzzleKind::Arrow => RuleKind::Arrow { circle: 1 },
        PuzzleKind::Whisper => RuleKind::Whisper(shape.digit_count().div_ceil(2) as u32),
        PuzzleKind::Renban => RuleKind::Renban,
        _ => return None,
    })
}

fn neatest<R: Rng + ?Sized>(
    kind: &RuleKind,
    grid: &Grid,
    free: &BTreeSet<Cell>,
    rng: &mut R,
) -> Option<Rule> {
    let starts = free.iter().copied().collect_vec();
    let mut best: Option<(i32, Rule)> = None;
    for _ in 0..WALKS_A_LINE {
        let path = walk(grid.shape(), *starts.choose(rng)?, free, rng);
        for length in MIN_LENGTH..=path.len() {
            let neatness = neatness(&path[..length]);
            let line = Rule::new(kind.clone(), path[..length].iter().copied());
            if best.as_ref().is_none_or(|(most, _)| neatness > *most) && line.holds(grid) {
                best = Some((neatness, line));
            }
        }
    }
    best.map(|(_, line)| line)
}

fn walk<R: Rng + ?Sized>(
    shape: Shape,
    start: Cell,
    free: &BTreeSet<Cell>,
    rng: &mut R,
) -> Vec<Cell> {
    let mut path = vec![start];
    while path.len() < MAX_LENGTH.min(shape.digit_count() - 1) {
        let (&end, earlier) = path.split_last().expect("it has a start");
        let is_neat = |next: &Cell| {
            let corners = [Cell::new(end.row, next.column), Cell::new(next.row, end.column)];
            let crosses =
                is_slanting(step(end, *next)) && !corners.iter().any(|c| free.contains(c));
            free.contains(next) && !crosses && earlier.iter().all(|cell| cell.steps_to(*next) > 1)
        };
        let around = iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0));
        let around = around.filter_map(|step| shape.moved(end, step.into()));
        let Some(next) = around.filter(is_neat).choose(rng) else { break };
        path.push(next);
    }
    path
}

fn step(from: Cell, to: Cell) -> Step {
    [i32::from(to.row) - i32::from(from.row), i32::from(to.column) - i32::from(from.column)]
}

fn is_slanting(step: Step) -> bool {
    !step.contains(&0)
}

fn neatness(path: &[Cell]) -> i32 {
    let steps = || path.iter().tuple_windows().map(|(&from, &to)| step(from, to));
    let slants = steps().filter(|&step| is_slanting(step)).count() as i32;
    let bends = steps().dedup().count() as i32 - 1;
    CELL * path.len() as i32 - SLANT * slants - BEND * bends
}
