//! A link: the coroutine that owns one cell. Its untried digits live in its own locals, so the
//! suspended links hold all that the search has yet to try.
//!
//! ```text
//!            Wake(cell)              Success
//!   asleep -------------> trying -------------> holding a digit
//!      ^                   |  ^                        |
//!      +----- Failure -----+  +---- Next, Release -----+
//! ```

use std::cell::RefCell;

use super::Shared;
use super::coroutines::Yielder;
use crate::engine::board::Board;
use crate::model::{DigitSet, Index};

/// What a link yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A digit fits, and is on the board.
    Success,
    /// No digit is left, and the cell is clear again.
    Failure,
}

/// What a link is resumed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    /// Take this cell.
    Wake(Index),
    /// Take your digit back and try the next.
    Next,
    /// Take your digit back and fail without trying the rest.
    Release,
    /// Return. Unlike unwinding, this is quick and works with `panic = "abort"`.
    Stop,
}

pub(super) async fn link<B: Board + ?Sized>(
    shared: &RefCell<Shared<B>>,
    driver: &impl Yielder,
    mut signal: Signal,
) {
    while let Signal::Wake(cell) = signal {
        let mut untried = shared.borrow_mut().wake(cell);
        while !untried.is_empty() {
            let digit = shared.borrow_mut().chooser.choose(cell, untried);
            untried.remove(digit);
            if shared.borrow_mut().place(cell, digit) {
                match driver.suspend(Outcome::Success).await {
                    Signal::Next => {}
                    Signal::Release => untried = DigitSet::EMPTY,
                    Signal::Stop | Signal::Wake(_) => return,
                }
                shared.borrow_mut().undo(cell);
            }
        }
        signal = driver.suspend(Outcome::Failure).await;
    }
}
