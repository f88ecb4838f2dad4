//! Random rules of every kind.
#![allow(dead_code, reason = "each test crate uses a part")]

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Cell, Grid, Rule, RuleKind};

/// The kinds that change a puzzle's shape, or need one that is not a square from 1.
const OF_SHAPES: &str = "latin grid digits raw-grid holes layer subgrids doppelganger yin-yang \
    chaos-construction chaos-count chaos-arrow";

/// The name of every other kind.
pub fn square_names() -> Vec<&'static str> {
    RuleKind::names().filter(|name| !OF_SHAPES.split(' ').contains(name)).collect()
}

/// Cells in one row, scattered, or along a path that may cross itself.
fn cells(side: usize, count: usize, rng: &mut ChaCha8Rng) -> Vec<Cell> {
    let cell = |index: usize| Cell::new((index / side) as u8, (index % side) as u8);
    let start = rng.random_range(0..side * side);
    let indices = match rng.random_range(0..3) {
        0 if count <= side => {
            (0..count).map(|i| start / side * side + (start + i) % side).collect()
        }
        1 => rand::seq::index::sample(rng, side * side, count).into_vec(),
        _ => {
            let steps = [1, side - 1, side, side + 1, side * side - side];
            let step = |at: &usize| Some((at + steps.choose(rng)?) % (side * side));
            std::iter::successors(Some(start), step).take(count).collect()
        }
    };
    indices.into_iter().map(cell).collect()
}

/// Some digits of a pattern or a move, side by side.
fn some_digits(side: usize, rng: &mut ChaCha8Rng) -> String {
    let count = rng.random_range(1..=side.min(9));
    (1..=side.min(9)).sample(rng, count).into_iter().sorted().join("")
}

pub fn random_pattern(side: usize, rng: &mut ChaCha8Rng) -> String {
    let mut piece = || {
        let atom = match rng.random_range(0..4) {
            0 => ".".into(),
            1 => format!("[^{}]", rng.random_range(1..=side.min(9))),
            2 => format!("([{}].|[{}])", some_digits(side, rng), some_digits(side, rng)),
            _ => format!("[{}]", some_digits(side, rng)),
        };
        atom + ["", "*", "+", "?", "{1,2}"].choose(rng).unwrap()
    };
    [piece(), piece(), piece()].concat()
}

fn random_automaton(side: usize, rng: &mut ChaCha8Rng) -> String {
    let mut moves = format!("start=0 accept={} 0:/:1 1:/:0", rng.random_range(0..3));
    for (from, to) in (0..3).cartesian_product(0..3) {
        if rng.random_bool(0.7) {
            moves += &format!(" {from}:{}:{to}", some_digits(side, rng));
        }
    }
    moves
}

/// The kinds whose words are more than numbers and cells.
fn worded_rule(name: &str, side: usize, rng: &mut ChaCha8Rng) -> Option<String> {
    let line = |rng: &mut ChaCha8Rng| {
        let length = rng.random_range(1..=3);
        cells(side, length, rng).iter().join(" ")
    };
    Some(match name {
        "all-of" | "any-of" => {
            let names = ["sum", "thermo", "renban", "whisper", "regex", "quad", "cage", "any-of"];
            let inner = [0; 2].map(|_| random_rule(names.choose(rng).unwrap(), side, rng));
            format!("({}) ({})", inner[0], inner[1])
        }
        "regex" => format!("{} {} {}", random_pattern(side, rng), line(rng), line(rng)),
        "automaton" => {
            let cut = if rng.random() { "/" } else { "" };
            format!("{} {} {cut} {}", random_automaton(side, rng), line(rng), line(rng))
        }
        "equal-sum" => format!("{} / {}", line(rng), line(rng)),
        "connected" => format!("0 {}", some_digits(side, rng).chars().join(" ")),
        "full-rank" | "tied-rank" => {
            let row = rng.random_range(0..side as u8);
            let cells = (0..side as u8).map(|column| Cell::new(row, column)).join(" ");
            format!("{} {cells}", rng.random_range(1..=4 * side))
        }
        _ => return None,
    })
}

/// A rule with one of the [`square_names`], or `latin`. It need not make sense on the grid.
pub fn random_rule(name: &str, side: usize, rng: &mut ChaCha8Rng) -> Rule {
    if let Some(words) = worded_rule(name, side, rng) {
        return format!("{name} {words}").parse().unwrap();
    }
    let (n, mut length) = (side as i32, rng.random_range(1..=side + 1));
    if side > 9 && rng.random() {
        length = length % 5 + 1;
    }
    let (size, small) = (length as i32, rng.random_range(1..=3));
    let mut some = |count: i32, least: i32, most: i32| {
        (0..count).map(|_| rng.random_range(least..=most)).collect_vec()
    };
    let (numbers, count) = match name {
        "latin" | "main-diagonal" | "anti-diagonal" | "diagonal" | "windoku" | "anti-king"
        | "disjoint-groups" | "anti-knight" | "global-entropy" | "global-mod" | "no-ties"
        | "anti-taxicab" | "dutch-flatmates" => (vec![], 0),
        "counts" => (vec![small - 1, some(1, 1, n)[0]], length),
        "rellik" => (some(1, 1, 2 * n), length.min(4)),
        "equality" => (vec![], 2 * small as usize),
        "hidden-skyscraper" => (some(1, 1, n - 1), length),
        "region" => (vec![], side),
        "cage" | "x-sum" => (some(1, 0, size * n), length),
        "sum" if small == 1 => ([some(1, -n, 2 * n), some(size, -2, 3)].concat(), length),
        "sum" => (some(1, size, size * n), length),
        "arrow" => (vec![1 + small / 3], length + 1),
        "whisper" | "lockout" => (some(1, 0, n / 2), length),
        "difference" | "ratio" => (some(1, 1, 3), 2),
        "non-consecutive" | "no-xv" => (vec![], 2 * length * small as usize / 3 * 2),
        "no-ratio" => (some(1, 2, n), 2 * length),
        "modular" => (some(1, 1, 4), length),
        "pairs" | "all-pairs" => (some(2 * (small * n * n / 2), 1, n), length.min(5)),
        "column-index" | "row-index" | "box-index" => (vec![], small as usize),
        "numbered-room" => (some(1, 1, n), length),
        "sandwich" => (some(1, 0, small * small * n / 3), [length, side][length % 2]),
        "skyscraper" => (some(1, 0, size.min(5)), length),
        "sum-line" | "sum-loop" => (some(1, 2, 2 * n), length),
        "quad" => (some(small, 1, n), 4),
        "same-values" => (vec![2 + small / 3], (2 + small as usize / 3) * (length % 3 + 1)),
        "table" => (some(small * n * small.pow(2), 1, n), small as usize),
        _ => (vec![], length),
    };
    let cells = cells(side, count.min(side * side), rng);
    format!("{name} {} {}", numbers.iter().join(" "), cells.iter().join(" ")).parse().unwrap()
}

/// A rule with this name that the grid obeys, if one is soon found.
pub fn fitting_rule(name: &str, grid: &Grid, rng: &mut ChaCha8Rng) -> Option<Rule> {
    let rules = std::iter::repeat_with(|| random_rule(name, grid.shape().side(), rng));
    rules.take(200).find(|rule| rule.holds(grid))
}
