//! Why a question was not answered.

use std::io;

/// Why a question about a puzzle was not answered. Having no solution is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The [`Budget`](crate::Budget) ran out first. Nothing is known about the answer.
    #[error("the budget ran out before the answer was known")]
    OutOfBudget,
    /// A link could not get a stack. The search is intact, and may be tried again.
    #[error("no memory for a link's stack: {0}")]
    NoStack(io::Error),
    /// [`Engine::Relay`](crate::Engine::Relay) was given a grid larger than 9×9.
    #[error("the relay engine takes grids up to 9×9; use the auto or plain engine")]
    RelayTooLarge,
}
