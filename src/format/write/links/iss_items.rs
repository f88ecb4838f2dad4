//! Each rule as items of Interactive Sudoku Solver.

use std::collections::BTreeSet;
use std::iter::{repeat_n, zip};

use base64::Engine;
use itertools::{Itertools, iproduct};

use super::KEY_DIGITS;
use super::respell::{outside_place, plainly};
use crate::format::geometry::{STRAIGHT, is_edge, square_at, views};
use crate::format::nfa::{self, BASE64};
use crate::model::{Cell, Layer, Layout, Rule, RuleKind::*, SEPARATOR, Shape, cut};

/// ISS loads no text with larger numbers than these.
const MAX_WEIGHT: i32 = 100;
const MAX_RUN_TOTAL: u32 = 30;

/// ISS divides by a weight in floating point. With these it rounds too far down, and loses solutions.
const MISROUNDED_WEIGHTS: [i32; 2] = [49, 98];

/// The most cells of a number whose weights stay within that limit.
const MAX_PILL: u32 = 3;

/// In a pill, ISS allows no larger digit after the first.
const MAX_FIGURE: i64 = 9;

#[derive(Clone, Copy)]
pub(super) struct Items<'a> {
    pub layout: &'a Layout,
    pub is_nested: bool,
}

pub(super) fn coordinate(number: usize) -> char {
    char::from_digit(number as u32, 17).expect("a side is at most 16")
}

/// A row or a column, as it is seen from one end.
pub(super) struct Line {
    name: String,
    is_from_far_end: bool,
}

/// The line that these cells fill, in this order.
pub(super) fn line(cells: &[Cell], shape: Shape) -> Option<Line> {
    let [down, across] = views(cells, STRAIGHT, shape).first().filter(|_| !shape.is_raw())?.step;
    let name = match down {
        0 => format!("R{}", cells[0].row + 1),
        _ => format!("C{}", cells[0].column + 1),
    };
    Some(Line { name, is_from_far_end: down + across < 0 })
}

/// Whether ISS loads a rule's item, and means the same by it.
fn is_within_reach(rule: &Rule, shape: Shape) -> bool {
    let greatest = *shape.values().end() as usize;
    let cells = &rule.cells[..];
    let ones = || vec![1; cells.len()];
    match rule.kind {
        Cage(0) => true,
        Cage(total) => is_sound_sum(total.into(), cells, &ones(), shape),
        Sum(total) => is_sound_sum(total.into(), cells, &ones(), shape),
        WeightedSum { total, ref weights } => is_sound_sum(total.into(), cells, weights, shape),
        Arrow { circle } => circle <= MAX_PILL,
        SumLine(total) | SumLoop(total) => total <= MAX_RUN_TOTAL,
        // There the ends always differ.
        Lockout(gap) => gap > 0,
        XSum(total) => total > 0,
        Skyscraper(seen) => (1..=greatest).contains(&(seen as usize)),
        Sandwich(total) => total as usize <= (1..greatest).skip(1 - shape.shift() as usize).sum(),
        // It never finishes setting up a cell that must equal itself.
        SameValues { .. } => cells.iter().all_unique(),
        MainDiagonal | AntiDiagonal | Diagonal | AntiKnight | AntiKing | ColumnIndex | RowIndex => {
            !shape.is_raw()
        }
        _ => true,
    }
}

/// Whether ISS gets a sum right. It adds up the weights of a cell that is named twice, and loses
/// solutions if they pass its limit. It also takes some totals that the cells cannot make for smaller
/// ones: to it, a lone cell that makes 33 holds a 1.
fn is_sound_sum(total: i64, cells: &[Cell], weights: &[i32], shape: Shape) -> bool {
    let is_taken = |weight: &i32| weight.abs() <= MAX_WEIGHT;
    let is_sound = |weight: &i32| is_taken(weight) && !MISROUNDED_WEIGHTS.contains(&weight.abs());
    let of_cell = cells.iter().zip(weights.iter().copied()).into_grouping_map().sum();
    let extremes = of_cell.values().map(|&weight| {
        [*shape.values().start(), *shape.values().end()].map(|digit| digit * i64::from(weight))
    });
    let least = extremes.clone().map(|[first, last]| first.min(last)).sum::<i64>();
    let greatest = extremes.map(|[first, last]| first.max(last)).sum::<i64>();
    weights.iter().all(is_taken)
        && of_cell.values().all(is_sound)
        && (least..=greatest).contains(&total)
}

/// Whether each cell is to the right of the one before, below it, or both.
fn is_pill(cells: &[Cell]) -> bool {
    cells.iter().tuple_windows().all(|(&cell, next)| square_at(cell)[1..].contains(next))
}

/// An arrow as a weighted sum, which needs no pill.
fn as_sum(circle: u32, cells: &[Cell]) -> Rule {
    let number = (0..circle).rev().map(|place| 10_i32.pow(place));
    let weights = number.pad_using(cells.len(), |_| -1).collect();
    Rule::new(WeightedSum { total: 0, weights }, cells.iter().copied())
}

fn is_symmetric(pairs: &[[u8; 2]]) -> bool {
    let pairs: BTreeSet<_> = pairs.iter().collect();
    pairs.iter().all(|&&[first, second]| pairs.contains(&[second, first]))
}

impl Items<'_> {
    pub fn item(self, rule: &Rule) -> Option<String> {
        let cells = &rule.cells[..];
        let layout = self.layout;
        let shape = layout.shape;
        let names = |cells: &[Cell]| self.names(cells);
        // Within a block, a dot could fall foul of a strict rule.
        let is_dot = is_edge(cells) && !self.is_nested;
        if !is_within_reach(rule, shape) {
            return None;
        }
        let outside = |item, clue: u32| match line(cells, shape)? {
            Line { name, is_from_far_end: false } => Some(format!(".{item}~{name}~{clue}~")),
            Line { name, is_from_far_end: true } => Some(format!(".{item}~{name}~~{clue}")),
        };
        let pair_by_pair = || {
            let lists = layout.groups(rule).iter().map(|pair| names(pair)).join("~");
            Some(format!(".{}{lists}", key("Pair", rule, layout)))
        };
        let head: String = match rule.kind {
            Distinct | Region => "AllDifferent".into(),
            MainDiagonal => "Diagonal~-1".into(),
            AntiDiagonal => "Diagonal~1".into(),
            Diagonal => "Diagonal~-1.Diagonal~1".into(),
            Windoku => "Windoku".into(),
            DisjointGroups => "DisjointSets".into(),
            AntiKnight => "AntiKnight".into(),
            AntiKing => "AntiKing".into(),
            Cage(total) => format!("Cage~{total}"),
            Sum(10) if is_dot => "X".into(),
            Sum(5) if is_dot => "V".into(),
            Sum(total) => format!("Sum~{total}"),
            WeightedSum { total, ref weights } => {
                format!("Sum~{total}_=_{}", weights.iter().join("_"))
            }
            Arrow { circle: 1 } => "Arrow".into(),
            Arrow { circle }
                if *shape.values().end() <= MAX_FIGURE && is_pill(&cells[..circle as usize]) =>
            {
                format!("PillArrow~{circle}")
            }
            Arrow { circle } => return self.item(&as_sum(circle, cells)),
            DoubleArrow => "DoubleArrow".into(),
            Zipper => "Zipper".into(),
            RegionSum => "RegionSumLine".into(),
            Thermo => "Thermo".into(),
            Whisper(gap) => format!("Whisper~{gap}"),
            Difference(1) if is_dot => "WhiteDot".into(),
            Ratio(2) if is_dot => "BlackDot".into(),
            NonConsecutive if cells.is_empty() => "AntiConsecutive".into(),
            Palindrome => "Palindrome".into(),
            Renban => "Renban".into(),
            Modular(modulus) => format!("Modular~{modulus}"),
            Entropic => "Entropic".into(),
            ColumnIndex => "Indexing~C".into(),
            RowIndex => "Indexing~R".into(),
            Between => "Between".into(),
            Lockout(gap) => format!("Lockout~{gap}"),
            SumLine(total) => format!("SumLine~{total}"),
            // Of three parts or more, each of three cells or more, ISS lets some differ.
            SameValues { parts: parts @ 3.. } if cells.len() >= 3 * parts as usize => {
                let (first, others) = cells.split_at(cells.len() / parts as usize);
                let beside_first = |other| format!(".SameValues~2{}{}", names(first), names(other));
                return Some(others.chunks(first.len()).map(beside_first).collect());
            }
            SameValues { parts } => format!("SameValues~{parts}"),
            CountingCircles => "CountingCircles".into(),
            GlobalEntropy => "GlobalEntropy".into(),
            GlobalMod => "GlobalMod".into(),
            Sandwich(total) => match line(cells, shape) {
                Some(Line { name, .. }) => return Some(format!(".Sandwich~{total}~{name}")),
                None => format!("Lunchbox~{total}"),
            },
            SumLoop(total) => return Some(format!(".SumLine~{total}{}~LOOP", names(cells))),
            XSum(total) => return outside("XSum", total),
            Skyscraper(seen) => return outside("Skyscraper", seen),
            NumberedRoom(digit) => return outside("NumberedRoom", digit.into()),
            Quad(ref digits) if cells == square_at(cells[0]) && !self.is_nested => {
                return Some(format!(".Quad{}~{}", self.name(cells[0]), digits.iter().join("~")));
            }
            Quad(ref digits) => format!("ContainAtLeast~{}", digits.iter().join("_")),
            // `PairX` takes only a table that is the same both ways.
            AllPairs(ref pairs) if !is_symmetric(pairs) => return pair_by_pair(),
            AllPairs(_) | Nabner => key("PairX", rule, layout),
            SlowThermo | Difference(_) | Ratio(_) | Pairs(_) => key("Pair", rule, layout),
            NonConsecutive | NoRatio(_) | NoXv => return pair_by_pair(),
            Table(_) if cells.len() == 2 => key("Pair", rule, layout),
            Table(ref digits) if cells.len() == 1 => {
                return Some(format!(
                    ".{}",
                    self.given(cells[0], digits.iter().map(|&digit| digit.into()))
                ));
            }
            Table(ref rows) => {
                let row = |row: &[u8]| {
                    zip(cells, row).map(|(&cell, &digit)| self.given(cell, [digit.into()])).join("")
                };
                return Some(format!(
                    ".Or{}.End",
                    rows.chunks(cells.len()).map(|own| format!(".{}", row(own))).join("")
                ));
            }
            AllOf(ref parts) => return self.block("And", parts),
            AnyOf(ref parts) => return self.block("Or", parts),
            // ISS lets an optional group that ends in a repeat match too much.
            Regex(ref pattern)
                if !["*)", "+)", "})"].iter().any(|end| pattern.to_string().contains(end)) =>
            {
                format!("Regex~{}", BASE64.encode(pattern.to_string()))
            }
            Regex(_) | Automaton { .. } => {
                let automaton = rule.kind.automaton()?;
                if !rule.kind.cuts().is_empty() && automaton.symbols() & SEPARATOR == 0 {
                    return Some(".Or.End".into());
                }
                format!("NFA~{}~_", BASE64.encode(nfa::encode(automaton, shape)?))
            }
            Counts(ref counts) => return self.counts(counts, cells),
            CountDistinct => "CountDistinct".into(),
            EqualSum { .. } => "EqualSum".into(),
            ValueIndex => "ValueIndexing".into(),
            Rellik(total) => format!("RellikCage~{total}"),
            Equality => "EqualityCage".into(),
            HiddenSkyscraper(digit) => return outside("HiddenSkyscraper", digit.into()),
            FullRank(rank) | TiedRank(rank) => return outside("FullRank", rank),
            NoTies => "FullRankTies~none".into(),
            Connected { size, ref digits } => {
                let layer =
                    cells.first().and_then(|&cell| shape.layer_of(cell)).map_or("", Layer::name);
                let size = if size == 0 { String::new() } else { format!("~{size}") };
                return Some(format!(".ConnectedValues~{layer}~{}{size}", digits.iter().join("_")));
            }
            AntiTaxicab => "AntiTaxicab".into(),
            DutchFlatmates => "DutchFlatmates".into(),
            Doppelganger => "Doppelganger".into(),
            YinYang => "YinYang".into(),
            Chaos(_) if !shape.is_raw() => "ChaosConstruction".into(),
            ChaosCount(offset) => {
                let labels = cells[1..].iter().map(|&cell| layout.region_cell(cell)).collect_vec();
                return Some(format!(
                    ".ChaosCount{}~{offset}{}",
                    self.name(cells[0]),
                    names(&labels)
                ));
            }
            ChaosArrow { offset, .. } => {
                let arm = |arm: &Vec<Cell>| {
                    names(&arm.iter().map(|&cell| layout.region_cell(cell)).collect_vec())
                };
                let arms = if cells.len() == 1 {
                    String::new()
                } else {
                    layout.arms(rule).iter().map(arm).join("~-")
                };
                return Some(format!(".ChaosArrow{}~{offset}{arms}", self.name(cells[0])));
            }
            _ => return None,
        };
        Some(format!(".{head}{}", cut(cells, rule.kind.cuts()).map(names).join("~-")))
    }

    /// A part of several items is a block of its own, and so is a clue that another at its place would replace.
    fn block(self, name: &str, parts: &[Rule]) -> Option<String> {
        let nested = Self { is_nested: true, ..self };
        let part = |part: &Rule| {
            let items: String = plainly(vec![part.clone()])
                .iter()
                .map(|rule| nested.item(rule))
                .collect::<Option<_>>()?;
            let is_one = items.matches('.').count() == 1 && outside_place(part).is_none();
            Some(if is_one || !part.kind.inner().is_empty() {
                items
            } else {
                format!(".And{items}.End")
            })
        };
        Some(format!(".{name}{}.End", parts.iter().map(part).collect::<Option<String>>()?))
    }

    fn counts(self, counts: &[[u32; 2]], cells: &[Cell]) -> Option<String> {
        let item = |&[times, digit]: &[u32; 2]| match (times, digit) {
            (0, 0..=9) => Some(format!(".LookAndSay~0{digit}{}", self.names(cells))),
            _ if times == 0 || times as usize > cells.len() => None,
            _ => Some(format!(
                ".ContainExact~{}{}",
                repeat_n(digit, times as usize).join("_"),
                self.names(cells)
            )),
        };
        if counts.iter().flatten().all(|&figure| figure <= 9)
            && counts.iter().map(|[_, digit]| digit).all_unique()
        {
            return Some(format!(
                ".LookAndSay~{}{}",
                counts.iter().flatten().join(""),
                self.names(cells)
            ));
        }
        counts.iter().map(item).collect()
    }

    /// A cell's argument among the givens.
    pub fn given(self, cell: Cell, values: impl IntoIterator<Item = i64>) -> String {
        let name = self.name(cell);
        let first = *self.layout.shape.values().start();
        match values.into_iter().join("_") {
            // Two lists for one cell intersect.
            none if none.is_empty() => format!("{name}_{first}{name}_{}", first + 1),
            values => format!("{name}_{values}"),
        }
    }

    fn name(self, cell: Cell) -> String {
        match self.layout.shape.layer_of(cell) {
            Some(layer) if layer.cells().len() == 1 => format!("~{}", layer.name()),
            Some(layer) => format!("~{}{}", layer.name(), layer.place_of(cell).unwrap_or(0) + 1),
            None => {
                let [row, column] =
                    [cell.row, cell.column].map(|line| coordinate(usize::from(line) + 1));
                format!("~R{row}C{column}")
            }
        }
    }

    fn names(self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.name(cell)).collect()
    }
}

/// The start of an item with the table of a rule that binds cells two at a time.
fn key(item: &str, rule: &Rule, layout: &Layout) -> String {
    let digits = layout.shape.values();
    let cells = [Cell::new(0, 0), Cell::new(0, 1)];
    let bits = iproduct!(digits.clone(), digits).map(|(a, b)| rule.allows(layout, &cells, &[a, b]));
    let value = |six: &[bool]| six.iter().rfold(0, |value, &bit| 2 * value + usize::from(bit));
    let key = bits.collect_vec().chunks(6).map(|six| char::from(KEY_DIGITS[value(six)])).join("");
    format!("{item}~{key}~_{}", rule.kind.name())
}
