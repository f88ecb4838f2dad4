//! Lines that mean more than one rule each: those that share cells, and those that go by groups of digits.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};

use super::Added;
use super::constraints::THIRDS;
use crate::format::read::variant::sketch::Sketch;
use crate::model::{Cell, Rule, RuleKind};

/// The pieces that these groups of cells make where they share one. Each has its cells once.
pub(super) fn joined(groups: impl IntoIterator<Item = Vec<Cell>>) -> Vec<Vec<Cell>> {
    let mut pieces: Vec<Vec<Cell>> = Vec::new();
    let mut places: HashMap<Cell, usize> = HashMap::new();
    for group in groups {
        let met = group.iter().filter_map(|cell| places.get(cell).copied()).unique().collect_vec();
        let place =
            met.iter().copied().max_by_key(|&place| pieces[place].len()).unwrap_or(pieces.len());
        pieces.resize(pieces.len().max(place + 1), Vec::new());
        let others = met.into_iter().filter(|&other| other != place);
        let moved = others.flat_map(|other| std::mem::take(&mut pieces[other])).collect_vec();
        for cell in moved.into_iter().chain(group) {
            if places.insert(cell, place) != Some(place) {
                pieces[place].push(cell);
            }
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// Lines that share a cell are one, and so is a run through a fork or a loop's join.
pub(super) fn region_sums(
    lines: Vec<Vec<Cell>>,
    is_once_a_region: bool,
    region_of: impl Fn(Cell) -> Option<usize>,
) -> Result<Vec<Rule>, String> {
    if let Some(cell) = lines.iter().flatten().find(|&&cell| region_of(cell).is_none()) {
        return Err(format!("it goes by regions, and {cell} is in none"));
    }
    let runs_of = |line: &[Cell]| {
        line.chunk_by(|&a, &b| region_of(a) == region_of(b)).map(Vec::from).collect_vec()
    };
    let all_runs = joined(lines.iter().flat_map(|line| runs_of(line)));
    let rule = |piece: Vec<Cell>| {
        let runs = match is_once_a_region {
            true => {
                runs_of(&piece.iter().copied().sorted_by_key(|&cell| region_of(cell)).collect_vec())
            }
            false => all_runs.iter().filter(|run| piece.contains(&run[0])).cloned().collect(),
        };
        let cuts = runs
            .iter()
            .scan(0, |end, run| Some(*end + run.len() as u32).inspect(|&own| *end = own));
        let cuts = cuts.take(runs.len() - 1).collect_vec();
        match runs_of(&piece).into_iter().sorted().eq(runs.iter().cloned().sorted()) {
            _ if cuts.is_empty() => None,
            true => Some(Rule::new(RuleKind::RegionSum, piece)),
            false => Some(Rule::new(RuleKind::EqualSum { cuts }, runs.concat())),
        }
    };
    Ok(joined(lines.iter().cloned()).into_iter().filter_map(rule).collect())
}

/// Cells that are fewer steps apart than there are groups lie in different ones. In a group, bit d is digit d.
pub(super) fn add_grouped(
    lines: &[Vec<Cell>],
    mut groups: Vec<u128>,
    sketch: &mut Sketch,
) -> Added {
    let count = groups.len();
    if count > sketch.side() {
        return Err(format!("found {count} groups, expected at most one for each digit"));
    }
    let digits = 1..=sketch.side() as u8;
    let has =
        |group: u128, digit: u8| group.checked_shr(digit.into()).is_some_and(|bits| bits & 1 == 1);
    let group_of = |groups: &[u128], digit| groups.iter().position(|&group| has(group, digit));
    groups.sort_unstable();
    let pairs = iproduct!(digits.clone(), digits).map(<[u8; 2]>::from).collect_vec();
    let are_apart = |pair: &[u8; 2]| matches!(pair.map(|digit| group_of(&groups, digit)), [Some(a), Some(b)] if a != b);
    let is_modular = |pair: &[u8; 2]| {
        are_apart(pair) != usize::from(pair[0].abs_diff(pair[1])).is_multiple_of(count)
    };
    let kind = match sketch.side() {
        9 if groups == THIRDS => Some(RuleKind::Entropic),
        _ => (count > 1 && pairs.iter().all(is_modular)).then_some(RuleKind::Modular(count as u32)),
    };
    let allowed = RuleKind::Pairs(pairs.iter().copied().filter(are_apart).collect());
    for line in lines.iter().filter(|line| line.len() > 1) {
        if let Some(kind) = &kind {
            sketch.add(kind.clone(), line)?;
            continue;
        }
        for (&a, &b) in (1..count).flat_map(|steps| line.iter().zip(line.iter().skip(steps))) {
            sketch.add(allowed.clone(), &[a, b])?;
        }
    }
    Ok(())
}
