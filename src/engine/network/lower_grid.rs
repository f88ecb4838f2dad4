//! The constraints of rules about areas, regions and the ranks of lines.

use std::cmp::Ordering;
use std::iter::zip;
use std::sync::Arc;

use itertools::{Itertools, chain};

use super::constraint::Constraint;
use super::{diagrams, tables};
use crate::engine::propagators::{Ground, Place};
use crate::model::{Cell, Index, Layout, Rule, Shape};

/// Each digit starts one reading from each side.
const SIDES: usize = 4;

pub(super) fn indices(shape: Shape, cells: &[Cell]) -> Vec<Index> {
    cells.iter().map(|&cell| shape.index(cell) as Index).collect()
}

/// The cells are in reading order.
pub(super) fn ground(shape: Shape, cells: &[Cell], size: Option<usize>) -> Ground {
    let place = |cell| cells.binary_search(&cell).expect("they are a whole grid") as Place;
    let neighbours = cells.iter().map(|&cell| shape.neighbours(cell).map(place)).collect();
    Ground { neighbours: Arc::new(neighbours), size }
}

/// Two areas cannot cross. So they never alternate round a 2×2, or round the border.
pub(super) fn uncrossed(shape: Shape, constraints: &[Constraint]) -> Vec<Constraint> {
    let areas = constraints.iter().filter_map(|constraint| match constraint {
        Constraint::Area(cells, digits, _) => Some((&cells[..], *digits)),
        _ => None,
    });
    let mut implied = Vec::new();
    for (cells, sets) in areas.into_group_map().into_iter().sorted_by_key(|&(cells, _)| cells) {
        // Among more areas, the pairs would cost more than they save.
        let &[a, b] = &sets[..] else { continue };
        if !(a & b).is_empty() {
            continue;
        }
        let corners = cells.iter().map(|&cell| shape.cell(cell.into()));
        let squares =
            corners.clone().filter_map(|corner| ring(shape, corner, [1, 1])).collect_vec();
        let (first, last) = corners.minmax().into_option().expect("an area has a cell");
        let size = [last.row - first.row, last.column.saturating_sub(first.column)].map(i32::from);
        let is_rectangle =
            (size[0] + 1) * (size[1] + 1) == cells.len() as i32 && size[0] * size[1] > 1;
        let border = ring(shape, first, size).filter(|_| is_rectangle && shape.holes().is_empty());
        for rings in [squares, Vec::from_iter(border)] {
            let Some(length) = rings.first().map(Vec::len) else { continue };
            let diagram = Arc::new(diagrams::unalternating(shape, length, [a, b]));
            implied.extend(
                rings.into_iter().map(|ring| Constraint::Diagram(ring, Arc::clone(&diagram))),
            );
        }
    }
    implied
}

/// The cells round a rectangle that goes so far down and across from its corner, if it fits.
fn ring(shape: Shape, corner: Cell, [down, across]: [i32; 2]) -> Option<Vec<Index>> {
    let steps = chain!(
        (0..across).map(|column| [0, column]),
        (0..down).map(|row| [row, across]),
        (1..=across).rev().map(|column| [down, column]),
        (1..=down).rev().map(|row| [row, 0]),
    );
    steps.map(|step| Some(shape.index(shape.moved(corner, step)?) as Index)).collect()
}

/// The group is the main grid, and then its labels.
pub(super) fn chaos(shape: Shape, group: &[Cell], size: usize) -> [Constraint; 2] {
    let (cells, labels) = group.split_at(group.len() / 2);
    let labels = indices(shape, labels);
    let order = diagrams::first_in_order(shape, labels.len(), (labels.len() / size) as i64);
    let ground = ground(shape, cells, Some(size));
    [
        Constraint::Diagram(labels.clone(), order.into()),
        Constraint::Regions { cells: indices(shape, cells), labels, ground },
    ]
}

pub(super) fn chaos_clue(layout: &Layout, rule: &Rule, offset: u32) -> Constraint {
    let shape = layout.shape;
    let labels = |arm: &Vec<Cell>| {
        arm.iter().map(|&cell| shape.index(layout.region_cell(cell)) as Index).collect()
    };
    Constraint::Reach {
        counter: shape.index(rule.cells[0]) as Index,
        // The start counts for itself.
        offset: i64::from(offset) - shape.shift() - 1,
        arms: layout.arms(rule).iter().map(labels).collect(),
    }
}

/// The rank gives the line's first digit, and how many of the three other readings with that digit are less.
pub(super) fn full_rank(
    layout: &Layout,
    line: &[Cell],
    rank: usize,
    may_tie: bool,
) -> [Constraint; 2] {
    let shape = layout.shape;
    let first = ((rank - 1) / SIDES + 1) as i64;
    let diagram =
        |allows| Arc::new(diagrams::comparison(shape, Some(first), line.len() - 1, allows));
    let less = diagram(Ordering::is_lt);
    let not_less = diagram(if may_tie { Ordering::is_ge } else { Ordering::is_gt });
    let mut sides = Vec::from(layout.readings());
    let own = sides.iter().position(|side| side.iter().any(|other| other == line));
    sides.remove(own.expect("it is a whole line"));
    let may_start_alike =
        |other: &&Vec<Cell>| (other[0].row == line[0].row) == (other[0].column == line[0].column);
    let alternative = |lesser: Vec<usize>| {
        let mut constraints = Vec::new();
        for (number, side) in sides.iter().enumerate() {
            let diagram = if lesser.contains(&number) { &less } else { &not_less };
            for other in side.iter().filter(may_start_alike) {
                let cells = chain([other[0]], in_turn(&other[1..], &line[1..])).collect_vec();
                constraints.push(Constraint::Diagram(indices(shape, &cells), Arc::clone(diagram)));
            }
        }
        constraints
    };
    let alternatives = (0..sides.len()).combinations((rank - 1) % SIDES).map(alternative);
    [
        Constraint::among(shape.index(line[0]) as Index, tables::only(first)),
        Constraint::AnyOf(alternatives.collect()),
    ]
}

/// Two readings are equal just if they are equal backwards, so one of the two may go from the left or the top.
pub(super) fn no_ties(layout: &Layout) -> Vec<Constraint> {
    let shape = layout.shape;
    let differing = Arc::new(diagrams::comparison(shape, None, shape.side(), Ordering::is_ne));
    let [left, right, top, bottom] = layout.readings();
    let sides = [(&left, &right), (&left, &top), (&left, &bottom), (&top, &bottom)];
    let pairs = sides.into_iter().flat_map(|(a, b)| a.iter().cartesian_product(b));
    let cells = pairs.map(|(a, b)| indices(shape, &in_turn(a, b).collect_vec()));
    cells.map(|cells| Constraint::Diagram(cells, Arc::clone(&differing))).collect()
}

fn in_turn(a: &[Cell], b: &[Cell]) -> impl Iterator<Item = Cell> {
    zip(a, b).flat_map(|(&a, &b)| [a, b])
}
