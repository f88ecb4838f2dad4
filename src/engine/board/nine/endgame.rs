//! The 9×9 board's last open cells, packed into one vector. Most guesses of a long enumeration are
//! made here, where naked singles find nearly all that sweeping the triads would.
//!
//! ```text
//!  lane         0      1      2     ...    31
//!  cell        r4c7   r4c9   r6c1   ...  (spare)     in reading order
//!  candidates  {2,5}  {2,5}  {1,8}  ...
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u16x32};

use super::convert;
use super::lanes::{ALL_DIGITS, Lanes, three};
use crate::engine::board::{Branching, ones};
use crate::model::{Cell, Digit, Padded, Shape};

pub(super) const MAX_CELLS: usize = 32;

/// Added to the difference of two addresses, this carries into a field's top bit unless the field
/// is zero.
const CARRY: u16 = 0b01111_01111_01111;
const TOP_BITS: u16 = 0b10000_10000_10000;

/// Each cell of the grid, and its address: its row, column and box, in five bits each.
const ADDRESSES: [(Cell, u16); 81] = {
    let (mut all, mut index) = ([(Cell::new(0, 0), 0); 81], 0);
    while index < 81 {
        let (row, column) = (index as u16 / 9, index as u16 % 9);
        all[index] =
            (Shape::CLASSIC.cell(index), row | column << 5 | (row / 3 * 3 + column / 3) << 10);
        index += 1;
    }
    all
};

/// A shuffle gives 0 for this.
const NO_LANE: u8 = u8::MAX;

/// A set of lanes.
type LaneSet = u32;

#[derive(Clone)]
pub(super) struct Endgame {
    /// For each lane, its cell's reading-order index.
    indices: [u8; MAX_CELLS],
    /// For each lane, all digits in the lanes of its peers and none in the others.
    peers: [[u16; MAX_CELLS]; MAX_CELLS],
    /// For each cell that was open at the start, its lane, and else [`NO_LANE`].
    lanes: Padded,
    /// The cells that were solved at the start, and 0 for the others.
    numbers: Padded,
    /// The state at the start, and after each placement.
    states: Vec<State>,
}

#[derive(Clone, Copy)]
struct State {
    candidates: [u16; MAX_CELLS],
    open: LaneSet,
    /// The lanes with two candidates or fewer.
    pairs: LaneSet,
}

impl Endgame {
    pub fn new() -> Self {
        let states = Vec::with_capacity(12);
        Self { indices: [0; _], peers: [[0; _]; _], lanes: [NO_LANE; _], numbers: [0; _], states }
    }

    /// Takes over from a propagated board with from one to [`MAX_CELLS`] open cells.
    #[cfg_attr(optimized, inline(always))]
    pub fn begin<S: Simd>(&mut self, simd: S, board: &Lanes) {
        (self.numbers, self.lanes) = (convert::numbers(board.load(simd)), [NO_LANE; _]);
        let [low, middle, high] = three!(|part| {
            u128::from(
                u8x32::from_slice(simd, &self.numbers[32 * part..][..32]).simd_eq(0).to_bitmask(),
            )
        });
        let open = low | middle << 32 | (high % (1 << (81 - 64))) << 64;

        // A spare lane is nobody's peer, and so is never solved.
        let (mut candidates, mut addresses) = ([ALL_DIGITS; MAX_CELLS], [CARRY; MAX_CELLS]);
        for (lane, index) in ones(open).enumerate() {
            let (cell, address) = ADDRESSES[index];
            (candidates[lane], addresses[lane]) = (board.get(cell), address);
            (self.indices[lane], self.lanes[index]) = (index as u8, lane as u8);
        }
        let all = u16x32::load_array(simd, addresses);
        for (peers, address) in self.peers.iter_mut().zip(addresses) {
            let difference = all ^ address;
            let is_apart =
                ((difference + CARRY) & TOP_BITS).simd_eq(TOP_BITS) | difference.simd_eq(0);
            *peers =
                is_apart.select(u16x32::splat(simd, 0), u16x32::splat(simd, u16::MAX)).to_array();
        }
        let open = LaneSet::MAX >> (LaneSet::BITS - open.count_ones());
        self.states.push(State { candidates, open, pairs: 0 });
    }

    pub fn end(&mut self) {
        self.states.clear();
    }

    #[inline]
    pub fn has_begun(&self) -> bool {
        !self.states.is_empty()
    }

    #[inline]
    pub fn has_placements(&self) -> bool {
        self.states.len() > 1
    }

    #[inline]
    fn current(&self) -> &State {
        self.states.last().expect("the endgame has begun")
    }

    #[inline]
    pub fn open_cells(&self) -> usize {
        self.current().open.count_ones() as usize
    }

    #[inline]
    pub fn open_cell(&self, branching: Branching) -> Option<Cell> {
        let &State { open, pairs, .. } = self.current();
        let prefers_pair = branching == Branching::MostConstrained && open & pairs != 0;
        let lane = if prefers_pair { open & pairs } else { open }.trailing_zeros();
        (open != 0).then(|| ADDRESSES[usize::from(self.indices[lane as usize])].0)
    }

    /// `None` for a cell that was solved at the start.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> Option<u16> {
        self.current().candidates.get(usize::from(self.lanes[Shape::CLASSIC.index(cell)])).copied()
    }

    pub fn place(&mut self, level: Level, cell: Cell, digit: Digit) -> bool {
        let lane = self.lanes[Shape::CLASSIC.index(cell)] % MAX_CELLS as u8;
        dispatch!(level, simd => self.place_with(simd, lane, digit))
    }

    /// Each solved cell takes its digit from all its peers, so that a clash leaves a cell empty.
    #[cfg_attr(optimized, inline(always))]
    fn place_with<S: Simd>(&mut self, simd: S, lane: u8, digit: Digit) -> bool {
        let (mut open, guess) = (self.current().open, 1u16 << digit.index());
        let is_guessed = u16x32::load_array(simd, std::array::from_fn(|lane| lane as u16))
            .simd_eq(u16::from(lane));
        let before = u16x32::load_array_ref(simd, &self.current().candidates);
        let mut cells = is_guessed.select(u16x32::splat(simd, guess), before);

        cells &= !(u16x32::load_array_ref(simd, &self.peers[usize::from(lane)]) & guess);
        open &= !(1 << lane);
        while open != 0 {
            let mut solved = (cells & (cells - 1)).simd_eq(0).to_bitmask() as LaneSet & open;
            if solved == 0 {
                break;
            }
            open &= !solved;
            let digits = cells.to_array();
            while solved != 0 {
                let lane = solved.trailing_zeros() as usize;
                cells &= !(u16x32::load_array_ref(simd, &self.peers[lane]) & digits[lane]);
                solved &= solved - 1;
            }
        }
        if cells.simd_eq(0).any_true() {
            return false;
        }
        let beyond_one = cells & (cells - 1);
        let pairs = (beyond_one & (beyond_one - 1)).simd_eq(0).to_bitmask() as LaneSet;
        self.states.push(State { candidates: cells.to_array(), open, pairs });
        true
    }

    #[inline]
    pub fn undo(&mut self) {
        self.states.pop();
    }

    /// The numbers in reading order; only those of solved cells mean anything.
    #[cfg_attr(optimized, inline(always))]
    pub fn numbers<S: Simd>(&self, simd: S) -> Padded {
        let own = (u16x32::load_array_ref(simd, &self.current().candidates) - 1).count_ones() + 1;
        let (low, high) = (own | own << 8).split();
        let own = low.bitcast::<u8x32<S>>().unzip_low(high.bitcast::<u8x32<S>>());
        let parts = three!(|part| {
            let lanes = u8x32::from_slice(simd, &self.lanes[32 * part..][..32]);
            (u8x32::from_slice(simd, &self.numbers[32 * part..][..32])
                | own.swizzle_dyn_precise(lanes))
            .to_array()
        });
        *parts.as_flattened().first_chunk().expect("three parts make a grid")
    }
}
