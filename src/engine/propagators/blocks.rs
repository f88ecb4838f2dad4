//! Work on the candidates of many cells at once. A *block* is three vectors of narrow masks, which hold a
//! whole 9×9. Wide masks belong to grids so large that it is quicker to visit only the cells concerned.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::{DeadEnd, Mask};
use crate::model::{Index, Lists, ones};

pub(crate) const BLOCK: usize = 96;

const LANES: usize = 32;

/// A grid is padded to whole blocks with fixed cells.
pub(crate) type Block<M> = [M; BLOCK];

/// A set of one block's cells.
pub(crate) type BlockCells = u128;

/// A block's cells by their numbers of candidates.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    pub open: BlockCells,
    pub beyond_two: BlockCells,
}

pub(crate) trait InBlocks: Sized {
    /// The cells that are saved together for undoing.
    const SAVED: usize;

    /// For each cell, those that must differ from it.
    type Peers: Send + Sync + std::panic::RefUnwindSafe;

    fn peers(lists: Lists<Index>) -> Self::Peers;

    fn differences<S: Simd>(simd: S, a: &Block<Self>, b: &Block<Self>) -> BlockCells;

    fn sizes<S: Simd>(simd: S, block: &Block<Self>) -> Sizes;

    /// Takes the digit of each `changed` cell of one block that is fixed from its peers, and so on until no
    /// more of that block are. It gives all those cells. Cells of other blocks may be left empty.
    fn place_singles<S: Simd>(
        simd: S,
        peers: &Self::Peers,
        blocks: &mut [Block<Self>],
        number: usize,
        changed: BlockCells,
    ) -> Result<BlockCells, DeadEnd>;
}

impl InBlocks for u16 {
    const SAVED: usize = BLOCK;

    /// For each block and then each cell of the grid, all digits in the lanes of that cell's peers.
    type Peers = Vec<Vec<Block<u16>>>;

    fn peers(lists: Lists<Index>) -> Self::Peers {
        let area = lists.iter().count();
        let mut peers = vec![vec![[0; BLOCK]; area]; area.div_ceil(BLOCK)];
        for (cell, list) in lists.iter().enumerate() {
            for peer in list.iter().map(|&peer| usize::from(peer)) {
                peers[peer / BLOCK][cell][peer % BLOCK] = u16::MAX;
            }
        }
        peers
    }

    #[cfg_attr(optimized, inline(always))]
    fn differences<S: Simd>(simd: S, a: &Block<u16>, b: &Block<u16>) -> BlockCells {
        let mut cells = 0;
        for part in 0..BLOCK / LANES {
            let differs = load(simd, a, part).simd_ne(load(simd, b, part));
            cells |= BlockCells::from(differs.to_bitmask()) << (LANES * part);
        }
        cells
    }

    #[cfg_attr(optimized, inline(always))]
    fn sizes<S: Simd>(simd: S, block: &Block<u16>) -> Sizes {
        let [a, b, c] = load_all(simd, block);
        Sizes {
            open: open_cells([a, b, c]),
            beyond_two: open_cells([a & (a - 1), b & (b - 1), c & (c - 1)]),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn place_singles<S: Simd>(
        simd: S,
        peers: &Self::Peers,
        blocks: &mut [Block<u16>],
        number: usize,
        changed: BlockCells,
    ) -> Result<BlockCells, DeadEnd> {
        let block = &mut blocks[number];
        let own_peers = &peers[number][BLOCK * number..];
        let mut parts = load_all(simd, block);
        let mut open = open_cells(parts);
        let unplaced = open | changed;
        let mut singles = changed & !open;
        while singles != 0 {
            for cell in ones(singles) {
                remove(&mut parts, &own_peers[cell], block[cell]);
            }
            store(parts, block);
            singles = std::mem::replace(&mut open, open_cells(parts)) & !open;
        }
        if parts[0].min(parts[1]).min(parts[2]).simd_eq(0).any_true() {
            return Err(DeadEnd);
        }
        let placed = unplaced & !open;
        for other in (0..blocks.len()).filter(|&other| other != number) {
            let mut parts = load_all(simd, &blocks[other]);
            for cell in ones(placed) {
                remove(&mut parts, &peers[other][BLOCK * number + cell], blocks[number][cell]);
            }
            store(parts, &mut blocks[other]);
        }
        Ok(placed)
    }
}

type Parts<S> = [u16x32<S>; BLOCK / LANES];

#[cfg_attr(optimized, inline(always))]
fn load_all<S: Simd>(simd: S, block: &Block<u16>) -> Parts<S> {
    [load(simd, block, 0), load(simd, block, 1), load(simd, block, 2)]
}

#[cfg_attr(optimized, inline(always))]
fn store<S: Simd>(parts: Parts<S>, block: &mut Block<u16>) {
    for (part, lanes) in block.as_chunks_mut().0.iter_mut().enumerate() {
        *lanes = parts[part].to_array();
    }
}

#[cfg_attr(optimized, inline(always))]
fn remove<S: Simd>(parts: &mut Parts<S>, peers: &Block<u16>, digit: u16) {
    for (part, masks) in parts.iter_mut().enumerate() {
        *masks &= !(load(masks.simd, peers, part) & digit);
    }
}

#[cfg_attr(optimized, inline(always))]
fn open_cells<S: Simd>(parts: Parts<S>) -> BlockCells {
    let mut open = 0;
    for (part, &masks) in parts.iter().enumerate() {
        open |= BlockCells::from((masks & (masks - 1)).simd_ne(0).to_bitmask()) << (LANES * part);
    }
    open
}

#[cfg_attr(optimized, inline(always))]
fn load<S: Simd>(simd: S, block: &Block<u16>, part: usize) -> u16x32<S> {
    u16x32::load_array_ref(simd, &block.as_chunks().0[part])
}

impl InBlocks for u128 {
    const SAVED: usize = 1;

    type Peers = Lists<Index>;

    fn peers(lists: Lists<Index>) -> Self::Peers {
        lists
    }

    fn differences<S: Simd>(_: S, a: &Block<u128>, b: &Block<u128>) -> BlockCells {
        if a == b { 0 } else { cells_where(|cell| a[cell] != b[cell]) }
    }

    fn sizes<S: Simd>(_: S, block: &Block<u128>) -> Sizes {
        Sizes {
            open: cells_where(|cell| !block[cell].is_fixed()),
            beyond_two: cells_where(|cell| !block[cell].without_least().is_fixed()),
        }
    }

    fn place_singles<S: Simd>(
        _: S,
        peers: &Self::Peers,
        blocks: &mut [Block<u128>],
        number: usize,
        mut changed: BlockCells,
    ) -> Result<BlockCells, DeadEnd> {
        let masks = blocks.as_flattened_mut();
        let mut placed = 0;
        while let Some(place) = ones(changed).next() {
            changed ^= 1 << place;
            let cell = BLOCK * number + place;
            let digit = masks[cell];
            if digit.is_empty() {
                return Err(DeadEnd);
            } else if !digit.is_fixed() {
                continue;
            }
            placed |= 1 << place;
            for peer in peers[cell].iter().map(|&peer| usize::from(peer)) {
                if masks[peer].meets(digit) {
                    masks[peer] &= !digit;
                    changed |= BlockCells::from(peer / BLOCK == number) << (peer % BLOCK);
                }
            }
        }
        Ok(placed)
    }
}

fn cells_where(test: impl Fn(usize) -> bool) -> BlockCells {
    (0..BLOCK).rfold(0, |cells, cell| cells << 1 | BlockCells::from(test(cell)))
}
