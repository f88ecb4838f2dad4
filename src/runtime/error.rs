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
    /// A grid that marks a place in a puzzle's sequence does not solve that puzzle.
    #[error("the grid is not a solution of this puzzle")]
    NotASolution,
    /// A [`Shard`](crate::Shard) is malformed, or its number is not among its parts.
    #[error("expected a shard as I/N with I from 1 to N and N below 2³², such as 2/8")]
    NoSuchShard,
    /// A [`Part`](crate::Part) is malformed, or its number is not among the parts.
    #[error("expected a part as I/N with I from 1 to N and N below 2³², such as 2/8")]
    NoSuchPart,
    /// No method could answer in any reasonable time.
    #[error("the number of solutions is out of reach")]
    OutOfReach,
    /// The question needs a puzzle with one solution, and this has none.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The question needs a puzzle with one solution, and this has several.
    #[error("the puzzle has more than one solution")]
    NotUnique,
    /// No puzzle that was made fitted the [`Recipe`](crate::Recipe).
    #[error("none of the {attempts} puzzles that were tried was as asked")]
    #[non_exhaustive]
    NoSuchPuzzle {
        /// How many were made.
        attempts: u32,
    },
    /// No puzzle can fit the [`Recipe`](crate::Recipe).
    #[error("{reason}")]
    #[non_exhaustive]
    ImpossibleRecipe {
        /// Why not, as a sentence.
        reason: String,
    },
    /// An [`OpenRule`](crate::OpenRule) does not suit the puzzle, whatever its number.
    #[error("{reason}")]
    #[non_exhaustive]
    UnsuitableRule {
        /// Why not, as a sentence.
        reason: String,
    },
    /// The [`Verdict`](crate::Verdict) that was to be explained is seen not to be this puzzle's.
    #[error("the verdict is another puzzle's")]
    WrongVerdict,
    /// A rating was asked of a puzzle whose layers give it more cells than a 36×36.
    #[error("a puzzle with so many extra cells has no rating")]
    NoRating,
    /// The tables that count a puzzle do not fit in the memory that the process may have.
    #[error("not enough memory for the tables that count this puzzle")]
    NoMemory,
    /// A [`Move`](crate::Move) was applied to a puzzle whose rules it does not keep.
    #[error("the puzzle has variant rules that the move does not keep")]
    HasRules,
    /// A question that is defined for givens alone was asked of a puzzle with pencil marks.
    #[error("the puzzle has pencil marks, and equivalence is defined for givens alone")]
    HasMarks,
    /// The puzzle is too large for a rating, or for a search among its moves.
    #[error("this is answered only up to a side of {max_side}")]
    #[non_exhaustive]
    SideTooLarge {
        /// The limit.
        max_side: usize,
    },
    /// More than 2²⁰ maps of cells keep the puzzle, and it is not an empty grid up to 10×10 without rules.
    #[error(
        "over a million moves keep the puzzle, too many to tell its solutions apart; add some givens"
    )]
    TooSymmetric,
    /// More than 2²² maps of cells keep the puzzle's rules.
    #[error("over four million moves keep the puzzle's rules, too many to find its least form")]
    RulesTooSymmetric,

    /// The puzzle has [unread rules](crate::Unread) that could change the answer.
    #[error("{reason}")]
    #[non_exhaustive]
    Unread {
        /// A sentence that quotes them.
        reason: String,
    },
    /// The puzzle's shape is not standard, or it has a rule whose symmetries are not known.
    #[error(
        "symmetry is known only on standard shapes, and not under any-of, all-of, connected or ranks"
    )]
    UnknownSymmetry,
    /// A [`Bookmark`](crate::Bookmark) was asked of an enumeration that has none.
    #[error("only Order::Lex, the default up to 9×9, has bookmarks, and not in a distinct span")]
    NoBookmark,
}
