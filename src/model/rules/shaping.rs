//! The shape that rules make of another.

use super::error::{Fault, RuleError};
use super::{Rule, RuleKind};
use crate::model::{Blueprint, Shape, usual_boxes};

/// The layers that rules add. Their names are those of Interactive Sudoku Solver.
pub(crate) const REGIONS: &str = "CC";
pub(super) const COLOURS: &str = "YY";
pub(super) const LACKED_BY_ROWS: &str = "DGC";
pub(super) const LACKED_BY_COLUMNS: &str = "DGR";
pub(super) const LACKED_BY_BOXES: &str = "DGB";
pub(super) const ZERO: &str = "DGZ";

pub(super) fn shape_under(old: Shape, rules: &[Rule]) -> Result<Shape, RuleError> {
    let mut shaping: Vec<_> = rules.iter().filter_map(|rule| Some((turn(rule)?, rule))).collect();
    shaping.sort_by_key(|&(turn, _)| turn);
    let is_new = |rule: &&Rule| !old.rules().contains(rule);
    let mut blamed = None;
    let mut blueprint = None;
    for (_, rule) in shaping {
        let blueprint = blueprint.get_or_insert_with(|| old.blueprint());
        apply(rule, blueprint).map_err(|fault| RuleError::of(rule, fault))?;
        blamed = Some(rule).filter(is_new).or(blamed).or(Some(rule));
    }
    let Some((blueprint, blamed)) = blueprint.zip(blamed) else { return Ok(old) };
    blueprint.build().map_err(|fault| RuleError::of(blamed, fault.into()))
}

impl Rule {
    /// Whether it changes the shape, or adds a layer.
    pub(crate) fn shapes_the_grid(&self) -> bool {
        turn(self).is_some()
    }

    /// The layers that it adds by itself.
    pub(crate) fn own_layers(&self) -> &'static [&'static str] {
        match self.kind {
            RuleKind::Chaos(_) => &[REGIONS],
            RuleKind::YinYang => &[COLOURS],
            RuleKind::Doppelganger => &[LACKED_BY_ROWS, LACKED_BY_COLUMNS, LACKED_BY_BOXES, ZERO],
            _ => &[],
        }
    }
}

/// The size goes first, since all else is placed by it, and layers that have a place before those that seek one.
fn turn(rule: &Rule) -> Option<u8> {
    use RuleKind::*;
    match rule.kind {
        Grid { .. } => Some(0),
        Latin | Digits { .. } | Raw | Holes => Some(1),
        Layer { .. } if !rule.cells.is_empty() => Some(2),
        Layer { .. } | Chaos(_) | YinYang | Doppelganger => Some(3),
        _ => None,
    }
}

fn apply(rule: &Rule, plan: &mut Blueprint) -> Result<(), Fault> {
    use RuleKind::*;
    let area = plan.rows.saturating_mul(plan.columns);
    match rule.kind {
        Grid { rows, columns, boxes } => {
            let size = [rows, columns].map(|length| length.min(u8::MAX.into()) as usize);
            if [plan.rows, plan.columns] != size {
                [plan.rows, plan.columns] = size;
                plan.boxes = usual_boxes(plan.rows, plan.columns, plan.side());
            }
            plan.boxes = boxes.map(|lengths| lengths.map(|length| length as usize)).or(plan.boxes);
        }
        Latin => plan.boxes = None,
        Digits { least, greatest } => plan.digits = Some([least as usize, greatest as usize]),
        Raw => plan.is_raw = true,
        Holes => plan.holes.extend(&rule.cells),
        Layer { ref name, columns, len } => {
            plan.add_layer(name, columns as usize, len as usize, rule.cells.first().copied())?;
        }
        Chaos(_) => plan.add_layer(REGIONS, plan.columns, area, None)?,
        YinYang => plan.add_layer(COLOURS, plan.columns, area, None)?,
        Doppelganger => {
            let side = plan.side();
            plan.add_layer(LACKED_BY_ROWS, side, side, None)?;
            plan.add_layer(LACKED_BY_COLUMNS, side, side, None)?;
            if let Some([_, width]) = plan.boxes.or(usual_boxes(side, side, side)) {
                plan.add_layer(LACKED_BY_BOXES, width, side, None)?;
            }
            plan.add_layer(ZERO, 1, 1, None)?;
        }
        _ => {}
    }
    Ok(())
}
