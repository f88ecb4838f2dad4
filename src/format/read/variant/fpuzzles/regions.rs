//! A jigsaw's regions. The rules that speak of a cell's place in its box go by them instead.

use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::grid::Grid;
use crate::format::read::variant::sketch::{Sketch, grouped};
use crate::format::read::variant::values::{number, unexpected};
use crate::model::{Cell, RuleKind};

/// Each has N cells, in reading order.
pub(super) struct Regions(Vec<Vec<Cell>>);

impl Regions {
    /// If any cell has left its box, regions replace the boxes.
    pub fn read(grid: &Grid, sketch: &mut Sketch) -> Result<Option<Self>, String> {
        let shape = sketch.shape();
        let usual = |cell| Some(usize::from(shape.box_of(cell)));
        let label = |(cell, value): (Cell, &Value)| match value.get("region") {
            None => Ok(usual(cell)),
            Some(Value::Null) => Ok(None),
            Some(own) => number(own)
                .map(Some)
                .ok_or_else(|| unexpected(own, &format!("a region for {cell}"))),
        };
        let labels: Vec<_> = grid.cells().map(label).try_collect()?;
        if shape.cells().map(usual).eq(labels.iter().copied()) {
            return Ok(None);
        }
        let labelled = grouped(shape, labels).into_iter().filter(|(label, _)| label.is_some());
        let regions = labelled.map(|(_, cells)| cells).collect_vec();
        sketch.add(RuleKind::Latin, &[])?;
        for cells in &regions {
            sketch.add(RuleKind::Region, cells)?;
        }
        Ok(Some(Self(regions)))
    }

    /// The cells at the same place in their regions differ.
    pub fn add_disjoint_groups(&self, sketch: &mut Sketch) -> Result<(), String> {
        if self.0.len() != sketch.side() {
            return Err("it goes by regions, and some cells are in none".into());
        }
        for place in 0..sketch.side() {
            let cells = self.0.iter().map(|region| region[place]).collect_vec();
            sketch.add(RuleKind::Distinct, &cells)?;
        }
        Ok(())
    }

    /// Where this cell, the p-th of its region, holds v, the v-th holds p.
    pub fn add_indexer(&self, cell: Cell, sketch: &mut Sketch) -> Result<(), String> {
        let region = self.0.iter().find(|region| region.contains(&cell));
        let region = region.ok_or_else(|| format!("it goes by regions, and {cell} is in none"))?;
        let digits = 1..=sketch.side() as u8;
        let own_place = region.partition_point(|&other| other < cell) as u8 + 1;
        for (&other, place) in region.iter().zip(digits.clone()) {
            if other != cell {
                let all = iproduct!(digits.clone(), digits.clone()).map(<[u8; 2]>::from);
                let pairs = all.filter(|&[own, pointed]| own != place || pointed == own_place);
                sketch.add(RuleKind::Pairs(pairs.collect()), &[cell, other])?;
            }
        }
        Ok(())
    }
}
