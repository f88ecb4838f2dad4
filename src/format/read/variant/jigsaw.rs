//! A jigsaw as `cells|map`, where equal characters of the map make a region.

use itertools::{Itertools, chain};

use super::sketch::grouped;
use super::{Cause, Entry, Hints, Place, Reading};
use crate::format::read::run::read_run;
use crate::model::{Rule, RuleKind};

/// A solution in that place has no equal neighbours, and a second puzzle has mostly blanks.
pub(super) fn is_line(line: &str) -> bool {
    let Some((cells, map)) = fields(line) else { return false };
    let (map, side) = (map.as_bytes(), map.len().isqrt());
    let alike = |step| map.iter().zip(&map[step..]).filter(|(a, b)| a == b).count();
    side >= 4
        && side * side == map.len()
        && cells.len() == map.len()
        && map.iter().all(u8::is_ascii_alphanumeric)
        && 2 * (alike(1) + alike(side)) >= map.len()
        && map.iter().counts().values().all(|&count| count < side + side / 2)
}

fn fields(line: &str) -> Option<(&str, &str)> {
    let (cells, map) = line.split_once('|')?;
    Some((cells.trim_end(), map.trim_start().split([' ', '\t', '|']).next()?))
}

pub(super) fn read(line: &str, start: Place, hints: &Hints) -> Reading {
    let (cells, map) = fields(line).unwrap_or_default();
    let entry = read_run(cells, start, &Hints { is_latin: true, ..hints.clone() })?;
    let shape = entry.puzzle.shape();
    let regions = grouped(shape, map.chars());
    let is_box = |cells: &[_]| cells.iter().map(|&cell| shape.box_of(cell)).all_equal();
    if regions.iter().all(|(_, cells)| cells.len() == shape.side() && is_box(cells)) {
        return Ok(entry);
    }
    let regions = regions.into_iter().map(|(_, cells)| Rule::new(RuleKind::Region, cells));
    let puzzle = entry.puzzle.with_rules(chain([RuleKind::Latin.into()], regions));
    Ok(Entry { puzzle: puzzle.map_err(|error| Cause::Rule(error).at(start))?, ..entry })
}
