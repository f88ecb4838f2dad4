//! A board's last open cells, packed into `K` vectors. Most guesses of a long enumeration are made
//! here, where naked singles find nearly all that the full board would. Sides go up to 16.
//!
//! ```text
//!  lane         0      1      2     ...    31
//!  cell        r4c7   r4c9   r6c1   ...  (spare)     in reading order
//!  candidates  {2,5}  {2,5}  {1,8}  ...
//! ```

use std::iter::zip;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u8x32, u16x32};

use super::Branching;
use super::last_rows::LastRows;
use crate::model::{Digit, Grid, Index, Numbers, Shape, ones};

/// The lanes of one vector.
pub(super) const WIDTH: usize = 32;

const USUAL_DEPTH: usize = 12;

/// A shuffle gives 0 for this.
const NO_LANE: u8 = u8::MAX;

/// A set of lanes.
type LaneSet = u64;

type Lanes = [u16; WIDTH];

/// A cell's row, column and box, in five bits each.
#[derive(Clone, Copy)]
pub(super) struct Address(u16);

impl Address {
    /// Added to the difference of two addresses, this carries into a field's top bit unless the field is 0.
    const CARRY: u16 = 0b01111_01111_01111;
    const TOP_BITS: u16 = 0b10000_10000_10000;

    pub const NONE: Self = Self(0);

    pub const fn of(shape: Shape, index: usize) -> Self {
        let cell = shape.main_cell(index);
        Self(cell.row as u16 | (cell.column as u16) << 5 | (shape.box_of(cell) as u16) << 10)
    }
}

/// A number for each cell in reading order, and then zeros, in `PARTS` vectors.
pub(super) type Cells<const PARTS: usize> = [[u8; WIDTH]; PARTS];

/// An item for each vector. Unlike a closure, it is sure to be compiled with the caller's CPU features.
macro_rules! vectors {
    (|$k:ident| $item:expr) => {{
        let mut items = [{
            let $k = 0;
            $item
        }; K];
        for $k in 1..K {
            items[$k] = $item;
        }
        items
    }};
}

#[derive(Clone)]
pub(super) struct Endgame<const K: usize, const PARTS: usize> {
    level: Level,
    shape: Shape,
    /// For each lane, its cell's reading-order index.
    indices: [[u8; WIDTH]; K],
    /// For each lane, all digits in the lanes of its peers and none in the others.
    peers: [[[Lanes; K]; WIDTH]; K],
    /// For each cell that was open at the start, its lane, and else [`NO_LANE`].
    lanes: Cells<PARTS>,
    /// The cells that were solved at the start, and 0 for the others.
    numbers: Cells<PARTS>,
    /// The state at the start, and after each placement.
    states: Vec<State<K>>,
}

#[derive(Clone, Copy)]
struct State<const K: usize> {
    candidates: [Lanes; K],
    open: LaneSet,
    /// The lanes with two candidates or fewer. None is known at the start, so the first guess is in the first open cell.
    pairs: LaneSet,
}

impl<const K: usize, const PARTS: usize> Endgame<K, PARTS> {
    pub const MAX_CELLS: usize = K * WIDTH;

    pub fn new(level: Level, shape: Shape) -> Self {
        Self {
            level,
            shape,
            indices: [[0; _]; _],
            peers: [[[[0; _]; _]; _]; _],
            lanes: [[0; _]; _],
            numbers: [[0; _]; _],
            states: Vec::with_capacity(USUAL_DEPTH),
        }
    }

    /// Takes over from a propagated board, whose open cells are from one to [`Self::MAX_CELLS`] and have
    /// the number 0. `cell` gives one's candidates and address.
    #[cfg_attr(optimized, inline(always))]
    pub fn begin<S: Simd>(
        &mut self,
        simd: S,
        numbers: &Cells<PARTS>,
        cell: impl Fn(usize) -> (u16, Address),
    ) {
        self.level = simd.level();
        // A spare lane is nobody's peer, and so is never solved.
        let mut candidates = [[u16::MAX; WIDTH]; K];
        let mut addresses = [[0; WIDTH]; K];
        let mut count = 0;
        self.numbers = *numbers;
        self.lanes = [[NO_LANE; _]; _];
        for (part, start) in zip(numbers, (0..self.shape.area()).step_by(WIDTH)) {
            let inside = u64::MAX >> (64 - WIDTH.min(self.shape.area() - start));
            let mut open = u8x32::load_array_ref(simd, part).simd_eq(0).to_bitmask() & inside;
            while open != 0 {
                let index = start + open.trailing_zeros() as usize;
                let (k, lane) = (count / WIDTH % K, count % WIDTH);
                let (digits, Address(address)) = cell(index);
                candidates[k][lane] = digits;
                addresses[k][lane] = address;
                self.indices[k][lane] = index as u8;
                self.lanes.as_flattened_mut()[index] = count as u8;
                open &= open - 1;
                count += 1;
            }
        }
        let open = LaneSet::MAX >> (64 - count);
        let none = u16x32::splat(simd, 0);
        let all = load(simd, &addresses);
        let used = vectors!(|k| lanes_of(simd, open, k).select(!none, none));
        for (lane, peers) in self.peers.as_flattened_mut().iter_mut().enumerate() {
            *peers = store(vectors!(|k| {
                let difference = all[k] ^ addresses.as_flattened()[lane];
                let fields = (difference + Address::CARRY) & Address::TOP_BITS;
                (fields.simd_eq(Address::TOP_BITS) | difference.simd_eq(0)).select(none, used[k])
            }));
        }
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
    fn current(&self) -> &State<K> {
        self.states.last().expect("the endgame has begun")
    }

    #[inline]
    pub fn open_cells(&self) -> usize {
        self.current().open.count_ones() as usize
    }

    #[inline]
    pub fn open_cell(&self, branching: Branching) -> Option<Index> {
        let &State { open, pairs, .. } = self.current();
        let prefers_pair = branching == Branching::MostConstrained && open & pairs != 0;
        let lane = if prefers_pair { open & pairs } else { open }.trailing_zeros();
        self.indices.as_flattened().get(lane as usize).map(|&index| index.into())
    }

    /// `None` for a cell that was solved at the start.
    #[inline]
    pub fn candidates(&self, cell: Index) -> Option<u16> {
        let lane = self.lanes.as_flattened()[usize::from(cell)];
        self.current().candidates.as_flattened().get(usize::from(lane)).copied()
    }

    #[inline]
    pub fn place(&mut self, cell: Index, digit: Digit) -> bool {
        let lane = usize::from(self.lanes.as_flattened()[usize::from(cell)]) % Self::MAX_CELLS;
        dispatch!(self.level, simd => self.place_with(simd, lane, 1 << digit.index()))
    }

    #[inline]
    pub fn undo(&mut self) {
        self.states.pop();
    }

    #[cfg_attr(optimized, inline(always))]
    fn place_with<S: Simd>(&mut self, simd: S, lane: usize, guess: u16) -> bool {
        let state = self.current();
        let before = load(simd, &state.candidates);
        let Some((cells, open)) = self.placed(before, state.open, lane, guess) else {
            return false;
        };
        let beyond_one = vectors!(|k| cells[k] & (cells[k] - 1));
        let pairs = empty_lanes(vectors!(|k| beyond_one[k] & (beyond_one[k] - 1)));
        self.states.push(State { candidates: store(cells), open, pairs });
        true
    }

    /// The candidates and the open lanes after a guess. Each solved cell takes its digit from all its peers,
    /// so that a clash leaves a cell empty.
    #[cfg_attr(optimized, inline(always))]
    fn placed<S: Simd>(
        &self,
        before: [u16x32<S>; K],
        open: LaneSet,
        lane: usize,
        guess: u16,
    ) -> Option<([u16x32<S>; K], LaneSet)> {
        let simd = before[0].simd;
        let peers = self.peers.as_flattened();
        let mut open = open & !(1 << lane);
        let mut cells = vectors!(|k| {
            let others = before[k] & !(load(simd, &peers[lane])[k] & guess);
            lanes_of(simd, 1 << lane, k).select(u16x32::splat(simd, guess), others)
        });
        while open != 0 {
            let mut solved = empty_lanes(vectors!(|k| cells[k] & (cells[k] - 1))) & open;
            if solved == 0 {
                break;
            }
            open &= !solved;
            let digits = store(cells);
            while solved != 0 {
                let lane = solved.trailing_zeros() as usize % Self::MAX_CELLS;
                cells = vectors!(
                    |k| cells[k] & !(load(simd, &peers[lane])[k] & digits.as_flattened()[lane])
                );
                solved &= solved - 1;
            }
        }
        (empty_lanes(cells) == 0).then_some((cells, open))
    }

    /// Only the numbers of solved cells mean anything.
    pub fn cells(&self) -> Cells<PARTS> {
        dispatch!(self.level, simd => self.numbers(load(simd, &self.current().candidates)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn numbers<S: Simd>(&self, cells: [u16x32<S>; K]) -> Cells<PARTS> {
        let simd = cells[0].simd;
        let own = vectors!(|k| {
            let own = (cells[k] - 1).count_ones() + 1;
            let (low, high) = (own | own << 8).split();
            low.bitcast::<u8x32<S>>().unzip_low(high.bitcast::<u8x32<S>>())
        });
        let mut numbers = [[0; WIDTH]; PARTS];
        for (part, numbers) in numbers.iter_mut().enumerate() {
            let mut known = u8x32::load_array_ref(simd, &self.numbers[part]);
            for (k, own) in own.iter().enumerate() {
                let lanes = u8x32::load_array_ref(simd, &self.lanes[part]) - (WIDTH * k) as u8;
                known |= own.swizzle_dyn_precise(lanes);
            }
            *numbers = known.to_array();
        }
        numbers
    }

    /// Appends all solutions, in lexicographic order, by the search that links would make.
    pub fn search(&self, grids: &mut Vec<Grid>) {
        dispatch!(self.level, simd => {
            let state = self.current();
            self.search_from(&load(simd, &state.candidates), state.open, grids);
        });
    }

    fn search_from<S: Simd>(&self, before: &[u16x32<S>; K], open: LaneSet, grids: &mut Vec<Grid>) {
        before[0].simd.vectorize(
            #[inline(always)]
            || {
                let lane = open.trailing_zeros() as usize % Self::MAX_CELLS;
                for digit in ones(u64::from(store(*before).as_flattened()[lane])) {
                    match self.placed(*before, open, lane, 1 << digit) {
                        Some((cells, 0)) => {
                            let numbers = self.numbers(cells);
                            let numbers = Numbers::padded(self.shape, numbers.as_flattened());
                            grids.push(Grid::from_solved(numbers));
                        }
                        Some((cells, open)) => self.search_from(&cells, open, grids),
                        None => {}
                    }
                }
            },
        );
    }

    /// Whether cells are open in the last two rows alone.
    #[inline]
    pub fn is_at_last_rows(&self) -> bool {
        let start = self.shape.area() - 2 * self.shape.column_count();
        self.open_cell(Branching::ReadingOrder).is_some_and(|first| usize::from(first) >= start)
    }

    /// Appends the solutions of a board that is full or at its last rows, in lexicographic order.
    #[inline]
    pub fn solutions(&self, grids: &mut Vec<Grid>) {
        dispatch!(self.level, simd => {
            let state = self.current();
            let mut numbers = self.numbers(load(simd, &state.candidates));
            let numbers = numbers.as_flattened_mut();
            if state.open == 0 {
                return grids.push(Grid::from_solved(Numbers::padded(self.shape, numbers)));
            }
            // The lanes of the upper row come first, and are half of all.
            let mut rows = LastRows::new(self.shape);
            let mut open = state.open;
            for _ in 0..open.count_ones() / 2 {
                let lane = open.trailing_zeros() as usize % Self::MAX_CELLS;
                rows.open(self.indices.as_flattened()[lane].into(), state.candidates.as_flattened()[lane]);
                open &= open - 1;
            }
            rows.fill(numbers, grids);
        });
    }
}

#[cfg_attr(optimized, inline(always))]
fn load<S: Simd, const K: usize>(simd: S, lanes: &[Lanes; K]) -> [u16x32<S>; K] {
    vectors!(|k| u16x32::load_array_ref(simd, &lanes[k]))
}

#[cfg_attr(optimized, inline(always))]
fn store<S: Simd, const K: usize>(vectors: [u16x32<S>; K]) -> [Lanes; K] {
    vectors!(|k| vectors[k].to_array())
}

#[cfg_attr(optimized, inline(always))]
fn empty_lanes<S: Simd, const K: usize>(vectors: [u16x32<S>; K]) -> LaneSet {
    let mut lanes = 0;
    for (k, vector) in vectors.iter().enumerate() {
        lanes |= vector.simd_eq(0).to_bitmask() << (WIDTH * k);
    }
    lanes
}

/// The part of a set that lies in vector `k`.
#[cfg_attr(optimized, inline(always))]
fn lanes_of<S: Simd>(simd: S, set: LaneSet, k: usize) -> mask16x32<S> {
    mask16x32::from_bitmask(simd, set >> (WIDTH * k))
}
