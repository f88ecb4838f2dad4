//! Where SudokuPad draws each sign, to find those that a solver could not make out.

use itertools::{Itertools, chain};

use super::super::fpuzzles::Keyed;
use crate::format::geometry::{Coordinates, SLANTING, STRAIGHT, is_edge, neighbours, views};
use crate::model::{Cell, Rule, RuleKind};

/// Room for one sign.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Caged(Cell),
    /// Shaded regions that touch look like one.
    Shaded([Cell; 2]),
    Edge([Cell; 2]),
    Outside(Coordinates),
    Step([Cell; 2]),
    /// So do two lines with the same noun that meet.
    OnLine(&'static str, Cell),
}

/// For each rule, whether its sign alone shows which cells it binds.
pub(super) fn are_legible(rules: &[Keyed], side: usize) -> Vec<bool> {
    let own = rules.iter().map(|keyed| places(keyed, side)).collect_vec();
    let signs = own.iter().flatten().flat_map(|places| places.iter().unique()).counts();
    let is_alone = |places: &Vec<Place>| places.iter().all(|place| signs[place] == 1);
    own.iter().map(|places| places.as_ref().is_some_and(is_alone)).collect()
}

/// `None` if the sign would fall apart, or pass over cells that are not its own.
fn places(Keyed { rule, key }: &Keyed, side: usize) -> Option<Vec<Place>> {
    let cells = &rule.cells[..];
    let outside = |steps| Some(vec![Place::Outside(views(cells, steps, side).first()?.from)]);
    let edges = |&cell| neighbours(cell, side).map(move |other| Place::Shaded(pair(cell, other)));
    match key.unwrap_or_default() {
        "killercage" => {
            is_one_piece(cells).then(|| cells.iter().copied().map(Place::Caged).collect())
        }
        "extraregion" => is_one_piece(cells).then(|| cells.iter().flat_map(edges).collect()),
        "difference" | "ratio" | "xv" => Some(vec![Place::Edge(pair(cells[0], cells[1]))]),
        "littlekillersum" => outside(SLANTING),
        "sandwichsum" | "xsum" | "skyscraper" => outside(STRAIGHT),
        _ if rule.kind.is_line() => line(rule),
        _ => Some(Vec::new()),
    }
}

fn line(Rule { kind, cells }: &Rule) -> Option<Vec<Place>> {
    use RuleKind::*;
    // Thermometers branch, and circles serve several lines.
    let own = match *kind {
        Thermo | SlowThermo | Whisper(_) => &[],
        Arrow { circle } => &cells[circle as usize..],
        DoubleArrow | Between | Lockout(_) => cells.get(1..cells.len() - 1)?,
        _ => &cells[..],
    };
    let steps = cells.iter().tuple_windows().map(|(&a, &b)| pair(a, b));
    let is_short = |[a, b]: [Cell; 2]| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1;
    let on_line = own.iter().map(|&cell| Place::OnLine(kind.noun(), cell));
    steps.clone().all(is_short).then(|| chain(steps.map(Place::Step), on_line).collect())
}

fn pair(a: Cell, b: Cell) -> [Cell; 2] {
    [a.min(b), a.max(b)]
}

fn is_one_piece(cells: &[Cell]) -> bool {
    let mut unreached = cells.to_vec();
    let mut due = Vec::from_iter(unreached.pop());
    while let Some(cell) = due.pop() {
        due.extend(unreached.extract_if(.., |&mut other| is_edge(&[cell, other])));
    }
    unreached.is_empty()
}
