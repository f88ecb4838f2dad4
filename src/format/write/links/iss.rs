//! A puzzle as the text of Interactive Sudoku Solver.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::iss_items::{Items, coordinate, line};
use super::regions::Regions;
use super::respell::{one_clue_a_place, outside_place, plainly};
use super::{Loss, MAX_SIDE, edges};
use crate::format::geometry::is_edge;
use crate::format::{MAX_ISS_DEPTH, MAX_ISS_LAYER};
use crate::model::{Layer, Puzzle, Rule, RuleKind::*, Shape};

pub(super) fn link(text: &str) -> String {
    // Of all characters in the text, only this one means something in a query.
    format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('=', "%3D"))
}

pub(super) fn text(puzzle: &Puzzle) -> Result<String, Loss> {
    let shape = puzzle.shape();
    let items = Items { layout: &puzzle.layout(), is_nested: false };
    let Regions { map, rules, size } = Regions::of(puzzle, true)?;
    let place = |rule: &Rule| outside_place(rule).filter(|_| line(&rule.cells, shape).is_some());
    let mut rules = one_clue_a_place(plainly(rules), place)?;
    let mut text = frame(shape);
    if size != shape.side() {
        text += &format!(".RegionSize~{size}");
    }
    if let Some(map) = map {
        text += ".NoBoxes";
        if map.iter().any(Option::is_some) {
            let label = |region: &Option<usize>| region.map_or('x', coordinate);
            text += &format!(".Jigsaw~{}", map.iter().map(label).join(""));
        }
    }
    text += &groups(puzzle)?;
    text += &strict(&mut rules);
    text += ties(&rules)?;
    for rule in rules {
        let item = items.item(&rule).filter(|_| depth(&rule) <= MAX_ISS_DEPTH);
        text += &item.ok_or(Loss::Rule(rule))?;
    }
    // Every list of cells is read back as a rule of its own.
    if text.matches('.').count() + text.matches("~~").count() > Rule::MAX_COUNT {
        return Err(Loss::TooMany);
    }
    Ok(text + &givens(puzzle, items))
}

fn depth(rule: &Rule) -> usize {
    rule.kind.inner().iter().map(|inner| 1 + depth(inner)).fold(0, usize::max)
}

fn frame(shape: Shape) -> String {
    let size = format!(".Shape~{}x{}", shape.row_count(), shape.column_count());
    let (least, greatest) = shape.values().into_inner();
    match shape.is_raw() {
        true => format!("{size}~{least}-{greatest}~Raw"),
        false if shape.values() == (1..=shape.side() as i64) => size,
        false => format!("{size}~{least}-{greatest}"),
    }
}

/// The layers that no rule makes by itself.
fn groups(puzzle: &Puzzle) -> Result<String, Loss> {
    let shape = puzzle.shape();
    let is_made =
        |layer: &&Layer| puzzle.rules().any(|rule| rule.own_layers().contains(&layer.name()));
    let group = |layer: &Layer| {
        let name = layer.name().strip_prefix('V').filter(|name| !name.is_empty());
        let (len, columns) = (layer.cells().len(), layer.column_count());
        let size = match len % columns {
            0 => (columns <= MAX_SIDE).then(|| format!("{}x{columns}", layer.row_count())),
            _ => (columns == shape.column_count()).then(|| len.to_string()),
        };
        let (name, size) = name
            .zip(size)
            .filter(|_| len <= MAX_ISS_LAYER)
            .ok_or_else(|| Loss::Rule(layer.rule()))?;
        Ok(format!(".Var~{name}~~{size}"))
    };
    shape.layers().iter().filter(|layer| !is_made(layer)).map(group).collect()
}

/// ISS has one mode for all ranks.
fn ties(rules: &[Rule]) -> Result<&'static str, Loss> {
    let ranks = rules
        .iter()
        .flat_map(Rule::with_inner)
        .filter(|rule| matches!(rule.kind, FullRank(_) | TiedRank(_)));
    let (tied, untied): (Vec<_>, Vec<_>) = ranks.partition(|rule| matches!(rule.kind, TiedRank(_)));
    match (&tied[..], &untied[..]) {
        _ if rules.contains(&NoTies.into()) => Ok(""),
        ([], _) => Ok(""),
        (_, []) => Ok(".FullRankTies~any"),
        (&[rule, ..], _) => Err(Loss::Rule(rule.clone())),
    }
}

fn givens(puzzle: &Puzzle, items: Items) -> String {
    let shape = puzzle.shape();
    let narrowed = shape.cells().filter(|&cell| puzzle.marks(cell) != shape.digits());
    let marks = |cell| {
        items.given(
            cell,
            puzzle.marks(cell).iter().map(|digit| i64::from(digit.get()) - shape.shift()),
        )
    };
    let all: String = narrowed.map(marks).collect();
    if all.is_empty() { all } else { format!(".{all}") }
}

/// Takes out the rules that exempt exactly the pairs with a dot, and gives their items.
fn strict(rules: &mut Vec<Rule>) -> String {
    let families = [
        (".StrictKropki", [Difference(1), Ratio(2)], &[NonConsecutive, NoRatio(2)][..]),
        (".StrictXV", [Sum(10), Sum(5)], &[NoXv]),
    ];
    let mut items = String::new();
    for (item, dots, denials) in families {
        let dots = rules.iter().filter(|rule| dots.contains(&rule.kind) && is_edge(&rule.cells));
        let dotted: BTreeSet<_> = edges(dots.flat_map(|rule| &rule.cells));
        let is_strict = |rule: &Rule| denials.contains(&rule.kind) && edges(&rule.cells) == dotted;
        if denials.iter().all(|kind| rules.iter().any(|r| r.kind == *kind && is_strict(r))) {
            rules.retain(|rule| !is_strict(rule));
            items += item;
        }
    }
    items
}
