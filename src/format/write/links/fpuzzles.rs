//! A puzzle as the JSON of f-puzzles.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::regions::Regions;
use super::respell::{one_clue_a_place, outside_place, plainly};
use super::{DRAWINGS, Loss, edges};
use crate::format::Edition;
use crate::format::geometry::{
    Coordinates, SLANTING, STRAIGHT, View, is_edge, point, square_at, views,
};
use crate::model::{Cell, Layout, Puzzle, Rule, RuleKind, RuleKind::*};

/// The only modulus that f-puzzles has.
const MODULUS: u32 = 3;

/// The most digits that a quadruple shows.
const MAX_QUAD: usize = 4;

/// With larger digits, the cells of a pill spell no decimal number.
const MAX_FIGURE: usize = 9;

pub(super) fn link(json: &str) -> String {
    let data = lz_str::compress_to_base64(json);
    format!("https://www.f-puzzles.com/?load={}", data.trim_end_matches('='))
}

pub(super) fn json(edition: &Edition) -> Result<String, Loss> {
    let document = Document::of(edition.puzzle)?;
    if let Some(Keyed { rule, .. }) = document.rules.iter().find(|keyed| keyed.key.is_none()) {
        return Err(Loss::Rule(rule.clone()));
    }
    document.members.finish(edition, Vec::new())
}

/// A puzzle's grid, and those of its rules that have a key.
pub(super) struct Document<'a> {
    pub members: Members<'a>,
    /// All that the grid leaves to be said, as they are spelt here.
    pub rules: Vec<Keyed>,
    pub boxes: Boxes,
}

/// What the grid outlines.
pub(super) enum Boxes {
    Usual,
    Regions,
    None,
}

pub(super) struct Keyed {
    pub rule: Rule,
    pub key: Option<&'static str>,
}

impl Document<'_> {
    pub fn of(puzzle: &Puzzle) -> Result<Self, Loss> {
        let shape = puzzle.shape();
        let layout = puzzle.layout();
        let Regions { map, rules, .. } = Regions::of(puzzle, false)?;
        let rules = plainly(rules).into_iter().flat_map(|rule| parts(rule, &layout));
        let rules = one_clue_a_place(rules.collect(), |rule| place(rule, shape.side()))?;
        if rules.len() + 2 * shape.side() > Rule::MAX_COUNT {
            return Err(Loss::TooMany);
        }
        let mut members = Members::default();
        members.set("size", json!(shape.side()));
        members.set("grid", grid(puzzle, map.as_deref()));
        // An empty list of marks would allow every digit.
        for cell in shape.cells().filter(|&cell| puzzle.marks(cell).is_empty()) {
            members.add("odd", json!({"cell": name(point(cell))}));
            members.add("even", json!({"cell": name(point(cell))}));
        }
        let dots = Dots::among(&rules);
        let keyed = |rule: Rule| {
            let key = entry(&rule, &dots, puzzle).map(|(key, entry)| {
                if entry.is_boolean() {
                    members.set(key, entry)
                } else {
                    members.add(key, entry)
                }
                key
            });
            Keyed { rule, key }
        };
        let rules = rules.into_iter().map(keyed).collect();
        let boxes = match map {
            None => Boxes::Usual,
            Some(map) if map.iter().any(Option::is_some) => Boxes::Regions,
            Some(_) => Boxes::None,
        };
        Ok(Self { members, rules, boxes })
    }
}

#[derive(Default)]
pub(super) struct Members<'a>(pub BTreeMap<&'a str, Value>);

impl<'a> Members<'a> {
    pub fn set(&mut self, key: &'a str, value: Value) {
        self.0.insert(key, value);
    }

    pub fn add(&mut self, key: &'a str, entry: Value) {
        if let Value::Array(entries) = self.0.entry(key).or_insert(json!([])) {
            entries.push(entry);
        }
    }

    /// The JSON, with the credits and the unread rules. Their words follow these sentences.
    pub fn finish(
        mut self,
        edition: &Edition<'a>,
        mut sentences: Vec<String>,
    ) -> Result<String, Loss> {
        let &Edition { unread, credits, .. } = edition;
        for (key, drawing) in unread.drawings() {
            // Another form's drawing has no key here.
            if !DRAWINGS.contains(&key.as_str()) {
                return Err(Loss::Unread(unread.clone()));
            }
            self.add(key, drawing.clone());
        }
        sentences.extend(unread.words().map_into());
        let ruleset = Some(sentences.join("\n")).filter(|_| !sentences.is_empty());
        let texts = [
            ("title", credits.title()),
            ("author", credits.author()),
            ("ruleset", ruleset.as_deref()),
        ];
        self.0.extend(texts.into_iter().filter_map(|(key, text)| Some((key, text?.into()))));
        Ok(json!(self.0).to_string())
    }
}

/// `map` has each cell's region, unless the boxes are the usual ones.
fn grid(puzzle: &Puzzle, map: Option<&[Option<usize>]>) -> Value {
    let shape = puzzle.shape();
    let cell = |cell| {
        let mut members = match puzzle.marks(cell) {
            marks if marks == shape.digits() || marks.is_empty() => json!({}),
            marks if marks.len() == 1 => json!({"value": marks.only(), "given": true}),
            marks => json!({"givenPencilMarks": marks}),
        };
        if let Some(map) = map {
            members["region"] = json!(map[shape.index(cell)]);
        }
        members
    };
    let cells = shape.cells().map(cell).collect_vec();
    json!(cells.chunks(shape.side()).collect_vec())
}

/// f-puzzles has a key for each diagonal. It finds a cell on a line only where it first occurs, so a
/// line that comes back to one is cut into its pairs, if it is a rule about pairs.
fn parts(rule: Rule, layout: &Layout) -> Vec<Rule> {
    if rule.kind == Diagonal {
        return vec![MainDiagonal.into(), AntiDiagonal.into()];
    }
    let is_of_pairs = matches!(
        rule.kind,
        Thermo | SlowThermo | Whisper(_) | Palindrome | Modular(MODULUS) | Entropic
    );
    if !is_of_pairs || rule.cells.iter().all_unique() {
        return vec![rule];
    }
    layout.groups(&rule).into_iter().map(|pair| Rule::new(rule.kind.clone(), pair)).collect()
}

/// The place of a clue that is a dot, a letter, or outside the grid.
fn place(rule: &Rule, side: usize) -> Option<Vec<Cell>> {
    let sorted = || Some(rule.cells.iter().copied().sorted().collect());
    match rule.kind {
        Difference(_) | Ratio(_) => sorted(),
        Sum(_) if is_edge(&rule.cells) || !views(&rule.cells, SLANTING, side).is_empty() => {
            sorted()
        }
        _ => outside_place(rule),
    }
}

/// Whether the editor can make such a rule. It passes over numbers that it does not offer.
fn is_within_reach(rule: &Rule, side: usize) -> bool {
    let cells = &rule.cells[..];
    let half = side as u32 / 2;
    let german = side.div_ceil(2) as u32;
    let fits = match rule.kind {
        // Their cells are exempt pairs.
        NonConsecutive | NoRatio(_) | NoXv => return true,
        Whisper(gap) => gap == german || gap == german - 1,
        Modular(modulus) => modulus == MODULUS,
        Lockout(gap) => gap == half,
        Difference(gap) => gap > 0 && is_edge(cells),
        Ratio(ratio) => ratio > 1 && is_edge(cells),
        Sum(total) => total > 0,
        XSum(clue) | Skyscraper(clue) => clue > 0,
        Arrow { circle } => circle == 1 || side <= MAX_FIGURE,
        DoubleArrow => cells.len() > 2,
        Renban | Nabner => cells.len() <= side,
        Quad(ref digits) => digits.len() <= MAX_QUAD && cells == square_at(cells[0]),
        _ => true,
    };
    fits && cells.iter().all_unique()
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
        let mut shown = BTreeSet::new();
        let mut denied = BTreeSet::new();
        for rule in rules {
            match rule.kind {
                Ratio(ratio) => _ = shown.insert(ratio),
                NoRatio(ratio) => _ = denied.insert(ratio),
                _ => {}
            }
        }
        Self {
            dotted: marked(|kind| kind.is_sign_for(&NonConsecutive)),
            lettered: marked(|kind| kind.is_sign_for(&NoXv)),
            are_ratios_denied: denied == if shown.is_empty() { [2].into() } else { shown },
        }
    }
}

pub(super) fn name([row, column]: Coordinates) -> String {
    format!("R{}C{}", row + 1, column + 1)
}

pub(super) fn names<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Vec<String> {
    cells.into_iter().map(|&cell| name(point(cell))).collect()
}

/// A rule's key, and its entry or `true`.
fn entry(rule: &Rule, dots: &Dots, puzzle: &Puzzle) -> Option<(&'static str, Value)> {
    let cells = &rule.cells[..];
    let side = puzzle.shape().side();
    if !is_within_reach(rule, side) {
        return None;
    }
    let set = json!({"cells": names(cells)});
    let line = json!({"lines": [names(cells)]});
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
        MainDiagonal => ("diagonal-", json!(true)),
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
        Sum(total) if must_differ(cells, puzzle) => ("killercage", valued(set, &total)),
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
