//! A puzzle as the JSON of f-puzzles.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::regions::Regions;
use super::{Loss, edges};
use crate::format::Unread;
use crate::format::geometry::{Coordinates, SLANTING, STRAIGHT, View, is_edge, point, views};
use crate::model::{Cell, Puzzle, Rule, RuleKind, RuleKind::*};

pub(super) fn link(json: &str) -> String {
    let data = lz_str::compress_to_base64(json);
    format!("https://www.f-puzzles.com/?load={}", data.trim_end_matches('='))
}

pub(super) fn json(puzzle: &Puzzle, unread: &Unread) -> Result<String, Loss> {
    let (shape, Regions { map, rules }) = (puzzle.shape(), Regions::of(puzzle, false)?);
    if rules.len() + 2 * shape.side() > Rule::MAX_COUNT {
        return Err(Loss::TooMany);
    }
    let cell = |cell| {
        let mut members = match puzzle.marks(cell) {
            marks if marks == shape.digits() || marks.is_empty() => json!({}),
            marks if marks.len() == 1 => json!({"value": marks.only(), "given": true}),
            marks => json!({"givenPencilMarks": marks}),
        };
        if let Some(map) = &map {
            members["region"] = json!(map[shape.index(cell)]);
        }
        members
    };
    let cells = shape.cells().map(cell).collect_vec();
    let grid = cells.chunks(shape.side()).collect_vec();
    let mut members = BTreeMap::from([("size", json!(shape.side())), ("grid", json!(grid))]);
    let mut add = |key, entry| match members.entry(key).or_insert(json!([])) {
        Value::Array(entries) if entry != true => entries.push(entry),
        flag => *flag = entry,
    };
    // An empty list of marks would allow every digit.
    for cell in shape.cells().filter(|&cell| puzzle.marks(cell).is_empty()) {
        ["odd", "even"].into_iter().for_each(|key| add(key, json!({"cell": name(point(cell))})));
    }
    let dots = Dots::among(&rules);
    for rule in &rules {
        if rule.kind == Diagonal {
            add("diagonal+", json!(true));
        }
        let (key, entry) = entry(rule, &dots, puzzle).ok_or_else(|| Loss::Rule(rule.clone()))?;
        add(key, entry);
    }
    for (key, drawing) in unread.drawings() {
        add(key, drawing.clone());
    }
    if unread.words().next().is_some() {
        members.insert("ruleset", unread.words().join("\n").into());
    }
    Ok(json!(members).to_string())
}

/// What the negative rules of f-puzzles exempt and forbid is set by the dots that are shown.
struct Dots {
    dotted: BTreeSet<[Cell; 2]>,
    lettered: BTreeSet<[Cell; 2]>,
    /// Whether the puzzle denies exactly the ratios that a negative `ratio` would.
    are_ratios_denied: bool,
}

impl Dots {
    fn among(rules: &[Rule]) -> Self {
        let marked = |has_kind: fn(&RuleKind) -> bool| {
            let marked = rules.iter().filter(|rule| has_kind(&rule.kind) && is_edge(&rule.cells));
            edges(marked.flat_map(|rule| &rule.cells))
        };
        let (mut shown, mut denied) = (BTreeSet::new(), BTreeSet::new());
        for rule in rules {
            match rule.kind {
                Ratio(ratio) => _ = shown.insert(ratio),
                NoRatio(ratio) => _ = denied.insert(ratio),
                _ => {}
            }
        }
        Self {
            dotted: marked(|kind| matches!(kind, Difference(_) | Ratio(_))),
            lettered: marked(|kind| matches!(kind, Sum(5 | 10))),
            are_ratios_denied: denied == if shown.is_empty() { [2].into() } else { shown },
        }
    }
}

fn name([row, column]: Coordinates) -> String {
    format!("R{}C{}", row + 1, column + 1)
}

fn names<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Vec<String> {
    cells.into_iter().map(|&cell| name(point(cell))).collect()
}

/// A rule's key, and its entry or `true`.
fn entry(rule: &Rule, dots: &Dots, puzzle: &Puzzle) -> Option<(&'static str, Value)> {
    let (cells, side) = (&rule.cells[..], puzzle.shape().side());
    let (set, line) = (json!({"cells": names(cells)}), json!({"lines": [names(cells)]}));
    let valued = |mut entry: Value, value: &dyn ToString| {
        entry["value"] = value.to_string().into();
        entry
    };
    let outside = |clue: u32| {
        let from = views(cells, STRAIGHT, side).first()?.from;
        Some(valued(json!({"cell": name(from)}), &clue))
    };
    let slanting = || views(cells, SLANTING, side).first().copied();
    Some(match rule.kind {
        MainDiagonal | Diagonal => ("diagonal-", json!(true)),
        AntiDiagonal => ("diagonal+", json!(true)),
        DisjointGroups => ("disjointgroups", json!(true)),
        AntiKnight => ("antiknight", json!(true)),
        AntiKing => ("antiking", json!(true)),
        NonConsecutive if edges(cells) == dots.dotted => ("nonconsecutive", json!(true)),
        NoRatio(_) if dots.are_ratios_denied && edges(cells) == dots.dotted => {
            ("negative", json!("ratio"))
        }
        NoXv if edges(cells) == dots.lettered => ("negative", json!("xv")),
        Distinct if rule.is_units(puzzle.shape()) => ("extraregion", set),
        Distinct | Cage(0) => ("killercage", set),
        Cage(total) => ("killercage", valued(set, &total)),
        Sum(10) if is_edge(cells) => ("xv", valued(set, &"X")),
        Sum(5) if is_edge(cells) => ("xv", valued(set, &"V")),
        Sum(total) if let Some(View { from, step: [down, across] }) = slanting() => {
            let way = [if down < 0 { "U" } else { "D" }, if across < 0 { "L" } else { "R" }];
            let entry =
                json!({"cell": name(from), "cells": names(cells), "direction": way.concat()});
            ("littlekillersum", valued(entry, &total))
        }
        Sum(total @ 1..) if must_differ(cells, puzzle) => ("killercage", valued(set, &total)),
        Arrow { circle: length } if cells[..length as usize].is_sorted() => {
            let (circle, shaft) = cells.split_at(length as usize);
            let distance =
                |c: &&Cell| c.row.abs_diff(shaft[0].row) + c.column.abs_diff(shaft[0].column);
            let line = names(chain(circle.iter().min_by_key(distance), shaft));
            ("arrow", json!({"cells": names(circle), "lines": [line]}))
        }
        DoubleArrow => ("doublearrow", line),
        Zipper => ("zipperline", line),
        RegionSum => ("regionsumline", line),
        Thermo => ("thermometer", line),
        SlowThermo => ("slowthermometer", line),
        Whisper(gap) => ("whispers", valued(line, &gap)),
        Difference(1) => ("difference", set),
        Difference(gap) => ("difference", valued(set, &gap)),
        Ratio(2) => ("ratio", set),
        Ratio(ratio) => ("ratio", valued(set, &ratio)),
        Palindrome => ("palindrome", line),
        Renban => ("renban", line),
        Nabner => ("nabner", line),
        Modular(modulus) => ("modularline", valued(line, &modulus)),
        Entropic => ("entropicline", line),
        ColumnIndex => ("columnindexer", set),
        RowIndex => ("rowindexer", set),
        BoxIndex => ("boxindexer", set),
        Between => ("betweenline", line),
        Lockout(gap) => ("lockout", valued(line, &gap)),
        Sandwich(total) => ("sandwichsum", outside(total)?),
        XSum(total) => ("xsum", outside(total)?),
        Skyscraper(seen) => ("skyscraper", outside(seen)?),
        Quad(ref digits) => ("quadruple", json!({"cells": names(cells), "values": digits})),
        SameValues { parts: 2 } if let [a, b] = cells => {
            ("clone", json!({"cells": names([a]), "cloneCells": names([b])}))
        }
        _ => return None,
    })
}

/// Whether every two of the cells share a unit, so that a sum of them is a cage.
fn must_differ(cells: &[Cell], puzzle: &Puzzle) -> bool {
    let units = puzzle.units();
    let share = |(&a, &b)| a != b && units.of(a).any(|unit| units.of(b).contains(&unit));
    cells.iter().tuple_combinations().all(share)
}
