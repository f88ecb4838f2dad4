//! A puzzle as the text of Interactive Sudoku Solver.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::regions::Regions;
use super::respell::{one_clue_a_place, outside_place, plainly};
use super::{KEY_DIGITS, Loss, edges};
use crate::format::geometry::{STRAIGHT, is_edge, square_at, views};
use crate::model::{Cell, Layout, Puzzle, Rule, RuleKind::*};

/// ISS loads no text with larger numbers than these.
const MAX_WEIGHT: i32 = 100;
const MAX_RUN_TOTAL: u32 = 30;

/// ISS divides by a weight in floating point. With these it rounds too far down, and loses solutions.
const MISROUNDED_WEIGHTS: [i32; 2] = [49, 98];

/// The most cells of a number whose weights stay within that limit.
const MAX_PILL: u32 = 3;

/// In a pill, ISS allows no larger digit after the first.
const MAX_FIGURE: usize = 9;

/// Of all characters in the text, only this one means something in a query.
pub(super) fn link(text: &str) -> String {
    format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('=', "%3D"))
}

pub(super) fn text(puzzle: &Puzzle) -> Result<String, Loss> {
    let side = puzzle.shape().side();
    let layout = puzzle.layout();
    let Regions { map, rules } = Regions::of(puzzle, true)?;
    let place = |rule: &Rule| outside_place(rule).filter(|_| line(&rule.cells, side).is_some());
    let mut rules = one_clue_a_place(plainly(rules), place)?;
    let mut text = format!(".Shape~{side}x{side}");
    if let Some(map) = map {
        text += ".NoBoxes";
        if map.iter().any(Option::is_some) {
            let label = |region: &Option<usize>| region.map_or('x', coordinate);
            text += &format!(".Jigsaw~{}", map.iter().map(label).join(""));
        }
    }
    text += &strict(&mut rules);
    for rule in rules {
        text += &item(&rule, &layout).ok_or(Loss::Rule(rule))?;
    }
    // Every list of cells is read back as a rule of its own.
    if text.matches('.').count() + text.matches("~~").count() > Rule::MAX_COUNT {
        return Err(Loss::TooMany);
    }
    Ok(text + &givens(puzzle))
}

fn coordinate(number: usize) -> char {
    char::from_digit(number as u32, 17).expect("a side is at most 16")
}

fn name(cell: Cell) -> String {
    let [row, column] = [cell.row, cell.column].map(|line| coordinate(usize::from(line) + 1));
    format!("~R{row}C{column}")
}

fn names(cells: &[Cell]) -> String {
    cells.iter().copied().map(name).collect()
}

fn givens(puzzle: &Puzzle) -> String {
    let marks = |cell| match puzzle.marks(cell) {
        marks if marks == puzzle.shape().digits() => String::new(),
        // Two lists for one cell intersect.
        marks if marks.is_empty() => format!("{0}_1{0}_2", name(cell)),
        marks => format!("{}_{}", name(cell), marks.iter().join("_")),
    };
    let all: String = puzzle.shape().cells().map(marks).collect();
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

/// A row or a column, as it is seen from one end.
struct Line {
    name: String,
    is_from_far_end: bool,
}

/// The line that these cells fill, in this order.
fn line(cells: &[Cell], side: usize) -> Option<Line> {
    let [down, across] = views(cells, STRAIGHT, side).first()?.step;
    let name = match down {
        0 => format!("R{}", cells[0].row + 1),
        _ => format!("C{}", cells[0].column + 1),
    };
    Some(Line { name, is_from_far_end: down + across < 0 })
}

/// Whether ISS loads a rule's item, and means the same by it.
fn is_within_reach(rule: &Rule, side: usize) -> bool {
    let cells = &rule.cells[..];
    let ones = || vec![1; cells.len()];
    match rule.kind {
        Cage(0) => true,
        Cage(total) => is_sound_sum(total.into(), cells, &ones(), side),
        Sum(total) => is_sound_sum(total.into(), cells, &ones(), side),
        WeightedSum { total, ref weights } => is_sound_sum(total.into(), cells, weights, side),
        Arrow { circle } => circle <= MAX_PILL,
        SumLine(total) | SumLoop(total) => total <= MAX_RUN_TOTAL,
        // There the ends always differ.
        Lockout(gap) => gap > 0,
        XSum(total) => total > 0,
        Skyscraper(seen) => (1..=side).contains(&(seen as usize)),
        Sandwich(total) => total as usize <= (2..side).sum(),
        // It never finishes setting up a cell that must equal itself.
        SameValues { .. } => cells.iter().all_unique(),
        _ => true,
    }
}

/// Whether ISS gets a sum right. It adds up the weights of a cell that is named twice, and loses
/// solutions if they pass its limit. It also takes some totals that the cells cannot make for smaller
/// ones: to it, a lone cell that makes 33 holds a 1.
fn is_sound_sum(total: i64, cells: &[Cell], weights: &[i32], side: usize) -> bool {
    let is_taken = |weight: &i32| weight.abs() <= MAX_WEIGHT;
    let is_sound = |weight: &i32| is_taken(weight) && !MISROUNDED_WEIGHTS.contains(&weight.abs());
    let of_cell = cells.iter().zip(weights.iter().copied()).into_grouping_map().sum();
    let extremes =
        of_cell.values().map(|&weight| [1, side as i64].map(|digit| digit * i64::from(weight)));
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

fn item(rule: &Rule, layout: &Layout) -> Option<String> {
    let cells = &rule.cells[..];
    let side = layout.shape.side();
    if !is_within_reach(rule, side) {
        return None;
    }
    let outside = |item, clue: u32| match line(cells, side)? {
        Line { name, is_from_far_end: false } => Some(format!(".{item}~{name}~{clue}~")),
        Line { name, is_from_far_end: true } => Some(format!(".{item}~{name}~~{clue}")),
    };
    let pair_by_pair = || {
        let lists = layout.groups(rule).iter().map(|pair| names(pair)).join("~");
        Some(format!(".{}{lists}", key("Pair", rule, layout)))
    };
    let head: String = match rule.kind {
        Distinct => "AllDifferent".into(),
        MainDiagonal => "Diagonal~-1".into(),
        AntiDiagonal => "Diagonal~1".into(),
        Diagonal => "Diagonal~-1.Diagonal~1".into(),
        Windoku => "Windoku".into(),
        DisjointGroups => "DisjointSets".into(),
        AntiKnight => "AntiKnight".into(),
        AntiKing => "AntiKing".into(),
        Cage(total) => format!("Cage~{total}"),
        Sum(10) if is_edge(cells) => "X".into(),
        Sum(5) if is_edge(cells) => "V".into(),
        Sum(total) => format!("Sum~{total}"),
        WeightedSum { total, ref weights } => format!("Sum~{total}_=_{}", weights.iter().join("_")),
        Arrow { circle: 1 } => "Arrow".into(),
        Arrow { circle } if side <= MAX_FIGURE && is_pill(&cells[..circle as usize]) => {
            format!("PillArrow~{circle}")
        }
        Arrow { circle } => return item(&as_sum(circle, cells), layout),
        DoubleArrow => "DoubleArrow".into(),
        Zipper => "Zipper".into(),
        RegionSum => "RegionSumLine".into(),
        Thermo => "Thermo".into(),
        Whisper(gap) => format!("Whisper~{gap}"),
        Difference(1) if is_edge(cells) => "WhiteDot".into(),
        Ratio(2) if is_edge(cells) => "BlackDot".into(),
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
        Sandwich(total) => match line(cells, side) {
            Some(Line { name, .. }) => return Some(format!(".Sandwich~{total}~{name}")),
            None => format!("Lunchbox~{total}"),
        },
        SumLoop(total) => return Some(format!(".SumLine~{total}{}~LOOP", names(cells))),
        XSum(total) => return outside("XSum", total),
        Skyscraper(seen) => return outside("Skyscraper", seen),
        NumberedRoom(digit) => return outside("NumberedRoom", digit.into()),
        Quad(ref digits) => {
            let is_square = cells == square_at(cells[0]);
            return is_square
                .then(|| format!(".Quad{}~{}", name(cells[0]), digits.iter().join("~")));
        }
        // `PairX` takes only a table that is the same both ways.
        AllPairs(ref pairs) if !is_symmetric(pairs) => return pair_by_pair(),
        AllPairs(_) | Nabner => key("PairX", rule, layout),
        SlowThermo | Difference(_) | Ratio(_) | Pairs(_) => key("Pair", rule, layout),
        NonConsecutive | NoRatio(_) | NoXv => return pair_by_pair(),
        Table(_) if cells.len() == 2 => key("Pair", rule, layout),
        _ => return None,
    };
    Some(format!(".{head}{}", names(cells)))
}

/// The start of an item with the table of a rule that binds cells two at a time.
fn key(item: &str, rule: &Rule, layout: &Layout) -> String {
    let digits = 1..=layout.shape.side() as i64;
    let cells = [Cell::new(0, 0), Cell::new(0, 1)];
    let bits = iproduct!(digits.clone(), digits).map(|(a, b)| rule.allows(layout, &cells, &[a, b]));
    let value = |six: &[bool]| six.iter().rfold(0, |value, &bit| 2 * value + usize::from(bit));
    let key = bits.collect_vec().chunks(6).map(|six| char::from(KEY_DIGITS[value(six)])).join("");
    format!("{item}~{key}~_{}", rule.kind.name())
}
