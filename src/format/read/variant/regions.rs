//! A jigsaw's regions. The rules that speak of a cell's place in its box go by them instead.

use itertools::{Itertools, iproduct};

use super::sketch::{Sketch, grouped};
use crate::model::{Cell, RuleKind};

/// Each has N cells, in reading order.
pub(super) struct Regions(Vec<Vec<Cell>>);

impl Regions {
    /// From each cell's label. Unless those are the boxes, regions replace the boxes.
    pub fn add(labels: Vec<Option<usize>>, sketch: &mut Sketch) -> Result<Option<Self>, String> {
        let shape = sketch.shape();
        let mut groups = grouped(shape, labels);
        groups.retain(|(label, _)| label.is_some());
        let boxes = grouped(shape, shape.cells().map(|cell| shape.box_of(cell)));
        if groups.iter().map(|(_, cells)| cells).eq(boxes.iter().map(|(_, cells)| cells)) {
            return Ok(None);
        }
        let regions = groups.into_iter().map(|(_, cells)| cells).collect_vec();
        sketch.add(RuleKind::Latin, &[])?;
        for cells in &regions {
            sketch.add(RuleKind::Region, cells)?;
        }
        Ok(Some(Self(regions)))
    }

    /// The number of a cell's region.
    pub fn of(&self, cell: Cell) -> Option<usize> {
        self.0.iter().position(|region| region.contains(&cell))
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
        let region = self.of(cell).map(|number| &self.0[number]);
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
