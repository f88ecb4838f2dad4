//! All rows, columns and boxes of a 9×9 at once, by the sweeps of the 9×9 board.

use std::any::Any;

use super::{Block, DeadEnd, Domains, Index, Mask, Narrowing, Propagator};
use crate::engine::board::NineBoard;

static CELLS: [Index; 81] = {
    let (mut cells, mut index) = ([0; 81], 0);
    while index < 81 {
        cells[index] = index as Index;
        index += 1;
    }
    cells
};

pub(crate) struct ClassicUnits;

impl<M: Mask> Propagator<M> for ClassicUnits {
    fn cells(&self) -> &[Index] {
        &CELLS
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let masks: &mut Block<M> = domains.masks.first_chunk_mut().expect("a 9×9 is a block");
        let masks = (masks as &mut dyn Any).downcast_mut().expect("a 9×9 has narrow masks");
        NineBoard::sweep(domains.level, masks).ok_or(DeadEnd)
    }
}
