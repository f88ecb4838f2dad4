//! All solutions of a board whose open cells are few, and bound by nothing but peers and pairs. They are
//! found as covers, in any order, and then sorted.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::{Simd, dispatch};

use super::Cells;
use super::matrix::{self, Columns};
use crate::engine::bands::Fillings;
use crate::engine::network::Network;
use crate::engine::propagators::{BLOCK, Block, InBlocks, Mask};
use crate::model::{Grid, Numbers, Padded, Shape, ones};
use crate::runtime::simd;

const WORDS: usize = 4;

type Matrix = matrix::Matrix<WORDS>;
type Pieces = matrix::Pieces<WORDS>;

/// No block is longer than a last band's can be.
const MAX_SOLUTIONS: usize = Fillings::MAX;

/// The pieces that are listed or tried in one step of a budget.
const PIECES_A_STEP: u64 = 6;

/// The numbers of the open cells, four bits each and the first highest, so that keys compare as grids do.
type Key = [u128; 2];

const KEY_CELLS: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Listing {
    /// The fixed cells' numbers.
    head: Vec<u8>,
    open: Vec<u8>,
    solutions: Vec<Key>,
    templates: Vec<Cells>,
    /// For each template, its own part of a key.
    keys: Vec<Key>,
    pieces_seen: u64,
}

impl Listing {
    /// Finds the solutions of a board whose first row is full, unless they or the templates are too many, or
    /// another rule still binds.
    pub fn try_list(&mut self, network: &Network<u16>, block: &Block<u16>) -> bool {
        dispatch!(simd::level(), simd => self.list(simd, network, block)).is_continue()
    }

    /// Appends what was found last, in lexicographic order.
    pub fn solutions(&self, shape: Shape, grids: &mut Vec<Grid>) {
        let mut numbers: Padded = [0; _];
        numbers[..self.head.len()].copy_from_slice(&self.head);
        grids.extend(self.solutions.iter().map(|key| {
            let bytes = key.map(u128::to_be_bytes);
            for (pair, byte) in self.open.as_chunks::<2>().0.iter().zip(bytes.as_flattened()) {
                numbers[usize::from(pair[1])] = byte & 15;
                numbers[usize::from(pair[0])] = byte >> 4;
            }
            Grid::from_solved(Numbers::padded(shape, &numbers))
        }));
    }

    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.pieces_seen) / PIECES_A_STEP
    }

    #[cfg_attr(optimized, inline(always))]
    fn list<S: Simd>(
        &mut self,
        simd: S,
        network: &Network<u16>,
        block: &Block<u16>,
    ) -> ControlFlow<()> {
        let shape = network.units.shape();
        let Some(rules) = &network.templates else { return Break(()) };
        let open = u16::sizes(simd, block).open;
        if network.checkers.watch_any(open) {
            return Break(());
        }
        // A digit's place in the first row keeps its templates from standing beside each other.
        let mut cells = open;
        let mut of_digit = [Pieces::NONE; u16::MAX_DIGITS];
        self.templates.clear();
        for (digit, own) in of_digit[..shape.digit_count()].iter_mut().enumerate() {
            let places = u16::differences(simd, &block.map(|mask| mask & 1 << digit), &[0; BLOCK]);
            let places = places & !(Cells::MAX << shape.area());
            let taken = places & !open;
            let rows =
                rules.rows.iter().rfold(0, |rows, row| rows << 1 | u64::from(row & taken == 0));
            if rows == 0 {
                continue;
            }
            let first = self.templates.len();
            let listed =
                rules.list(rows, taken, places & open, Matrix::MAX_PIECES, &mut self.templates);
            self.pieces_seen += (self.templates.len() - first) as u64;
            if listed.is_err() {
                return Break(());
            }
            (first..self.templates.len()).for_each(|piece| own.insert(piece));
            cells |= taken & rules.rows[0];
        }
        if !Matrix::holds(cells, &self.templates) {
            return Break(());
        }
        let mut matrix = Matrix::new(cells, &self.templates);
        apply_pairs(&mut matrix, network, block, open, &of_digit);
        self.prepare_keys(&matrix, &block[..shape.area()], open, &of_digit);
        self.solutions.clear();
        self.search(simd, &matrix, &matrix.all, matrix.columns_of(cells), Key::default())?;
        self.solutions.sort_unstable();
        Continue(())
    }

    #[inline(always)]
    fn prepare_keys(&mut self, matrix: &Matrix, masks: &[u16], open: Cells, of_digit: &[Pieces]) {
        self.head.clear();
        self.head.extend(masks.iter().map(|mask| mask.least() as u8));
        self.open.clear();
        self.open.extend(ones(open).map(|cell| cell as u8));
        let anchors = matrix.column_of(self.open[0].into());
        // They are written in pairs, the second first.
        if self.open.len() % 2 == 1 {
            self.open.push(self.open[self.open.len() - 1]);
        }
        self.keys.clear();
        for (pieces, number) in of_digit.iter().zip(1u128..) {
            for piece in pieces.iter() {
                let mut key = Key::default();
                for place in ones(matrix.columns[piece] >> anchors) {
                    let half = KEY_CELLS / 2;
                    key[place / half] |= number << (4 * (half - 1 - place % half));
                }
                self.keys.push(key);
            }
        }
    }

    fn search<S: Simd>(
        &mut self,
        simd: S,
        matrix: &Matrix,
        alive: &Pieces,
        open: Columns,
        [high, low]: Key,
    ) -> ControlFlow<()> {
        simd.vectorize(
            #[inline(always)]
            || {
                for piece in matrix.choices(*alive, open).iter() {
                    self.pieces_seen += 1;
                    let key = [high | self.keys[piece][0], low | self.keys[piece][1]];
                    let others = *alive & matrix.apart[piece];
                    let rest = open ^ matrix.columns[piece];
                    if rest == 0 && self.solutions.len() == MAX_SOLUTIONS {
                        return Break(());
                    } else if rest == 0 {
                        self.solutions.push(key);
                    } else if others.len() > 0 {
                        self.search(simd, matrix, &others, rest, key)?;
                    }
                }
                Continue(())
            },
        )
    }
}

/// Sets apart the templates that would put a forbidden pair of digits into two open cells.
#[inline(always)]
fn apply_pairs(
    matrix: &mut Matrix,
    network: &Network<u16>,
    block: &Block<u16>,
    open: Cells,
    of_digit: &[Pieces],
) {
    let pieces_of = |digit: i64| of_digit[digit as usize - 1];
    for cell in ones(open & network.paired[0]) {
        let here = matrix.through[matrix.column_of(cell)];
        for (other, supports) in
            network.arcs[cell].iter().filter(|(other, _)| open >> other & 1 == 1)
        {
            let other = usize::from(*other);
            let there = matrix.through[matrix.column_of(other)];
            for digit in block[cell].digits() {
                let mut forbidden = Pieces::NONE;
                for rival in (block[other] & !supports.of(u16::digit(digit))).digits() {
                    forbidden = forbidden | (pieces_of(rival) & there);
                }
                for piece in (pieces_of(digit) & here).iter() {
                    matrix.apart[piece] = matrix.apart[piece] - forbidden;
                    if forbidden.contains(piece) {
                        matrix.all.remove(piece);
                    }
                }
            }
        }
    }
}
