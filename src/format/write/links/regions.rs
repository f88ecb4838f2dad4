//! Both tools know the usual boxes, or one map of regions in their place.

use super::Loss;
use crate::model::{Cell, Puzzle, Rule, RuleKind, usual_boxes};

pub(super) struct Regions {
    /// Each cell's region, unless the boxes are the usual ones.
    pub map: Option<Vec<Option<usize>>>,
    /// The rules that the map leaves to be said. Units that the tools would misplace are spelt out.
    pub rules: Vec<Rule>,
    /// The cells of a box or a region.
    pub size: usize,
}

impl Regions {
    /// `has_windows` is whether the tool knows windoku.
    pub fn of(puzzle: &Puzzle, has_windows: bool) -> Result<Self, Loss> {
        use RuleKind::*;
        let shape = puzzle.shape();
        let layout = puzzle.layout();
        let boxes = shape.has_boxes().then(|| [shape.box_rows(), shape.box_columns()]);
        let box_size = boxes.map(|[rows, columns]| rows * columns);
        let size_of = |rule: &Rule| match rule.kind {
            Chaos(size) => Some(if size == 0 { shape.side() } else { size as usize }),
            _ => None,
        };
        let first_region =
            puzzle.rules().find(|rule| rule.kind == Region).map(|rule| rule.cells.len());
        let size = puzzle
            .rules()
            .find_map(size_of)
            .or(box_size)
            .or(first_region.filter(|&len| len >= shape.side()));
        let size = size.unwrap_or(shape.side());
        let is_usual =
            boxes.is_some() && boxes == usual_boxes(shape.row_count(), shape.column_count(), size);
        let may_map = !shape.is_raw() && size >= shape.side();
        if !is_usual && box_size.is_some_and(|own| own != size || !may_map) {
            return Err(Loss::Boxes(shape));
        }
        let own_box = |cell| shape.has_boxes().then(|| shape.box_of(cell).into());
        let mut map: Vec<Option<usize>> = shape.main_cells().map(own_box).collect();
        let mut rules = Vec::new();
        let mut count = 0;
        let cuts_lines = !shape.has_boxes() && puzzle.rules().any(|rule| rule.kind == RegionSum);
        for rule in puzzle.rules() {
            let distinct = |cells: Vec<Cell>| Rule::new(Distinct, cells);
            let is_free = || {
                let is_unmapped = |&cell: &Cell| map.get(shape.index(cell)) == Some(&None);
                may_map && rule.cells.len() == size && rule.cells.iter().all(is_unmapped)
            };
            match rule.kind {
                Chaos(_) if size_of(rule) != Some(size) => return Err(Loss::Rule(rule.clone())),
                _ if rule.kind.is_of_shape() => {}
                Region if is_free() => {
                    rule.cells.iter().for_each(|&cell| map[shape.index(cell)] = Some(count));
                    count += 1;
                }
                Region if cuts_lines => return Err(Loss::Rule(rule.clone())),
                BoxIndex if !is_usual => return Err(Loss::Rule(rule.clone())),
                Windoku if is_usual && has_windows => rules.push(rule.clone()),
                DisjointGroups if is_usual => rules.push(rule.clone()),
                Region | Windoku | DisjointGroups | Subgrids => {
                    rules.extend(layout.groups(rule).into_iter().map(distinct))
                }
                _ => rules.push(rule.clone()),
            }
        }
        Ok(Self { map: (!is_usual && !shape.is_raw()).then_some(map), rules, size })
    }
}
