//! Both tools know the usual boxes, or one map of regions in their place.

use super::Loss;
use crate::model::{Cell, Puzzle, Rule, RuleKind};

pub(super) struct Regions {
    /// Each cell's region, unless the boxes are the usual ones.
    pub map: Option<Vec<Option<usize>>>,
    /// The rules that the map leaves to be said. Units that the tools would misplace are spelt out.
    pub rules: Vec<Rule>,
}

impl Regions {
    /// `has_windows` is whether the tool knows windoku.
    pub fn of(puzzle: &Puzzle, has_windows: bool) -> Result<Self, Loss> {
        use RuleKind::*;
        let shape = puzzle.shape();
        let layout = puzzle.layout();
        let is_usual = shape.has_usual_boxes();
        let own_box = |cell| shape.has_boxes().then(|| shape.box_of(cell).into());
        let mut map: Vec<Option<usize>> = shape.cells().map(own_box).collect();
        let mut rules = Vec::new();
        let mut count = 0;
        let cuts_lines = !shape.has_boxes() && puzzle.rules().any(|rule| rule.kind == RegionSum);
        for rule in puzzle.rules() {
            let distinct = |cells: Vec<Cell>| Rule::new(Distinct, cells);
            let is_free = || rule.cells.iter().all(|&cell| map[shape.index(cell)].is_none());
            match rule.kind {
                Latin => {}
                Region if is_free() => {
                    rule.cells.iter().for_each(|&cell| map[shape.index(cell)] = Some(count));
                    count += 1;
                }
                Region if cuts_lines => return Err(Loss::Rule(rule.clone())),
                BoxIndex if !is_usual => return Err(Loss::Rule(rule.clone())),
                Windoku if is_usual && has_windows => rules.push(rule.clone()),
                DisjointGroups if is_usual => rules.push(rule.clone()),
                Region | Windoku | DisjointGroups => {
                    rules.extend(layout.groups(rule).into_iter().map(distinct))
                }
                _ => rules.push(rule.clone()),
            }
        }
        Ok(Self { map: (!is_usual).then_some(map), rules })
    }
}
