//! Picks the board and the walk for a puzzle.

use super::Solver;
use crate::board::{Board, GeneralBoard, NineBoard, PlainBoard};
use crate::chain::{Chain, Chooser, Driver, Observer, Relay, Tuning};
use crate::error::Error;
use crate::grid::{Grid, Puzzle, Shape};

/// The order in which solutions come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Lexicographic: cells in reading order, digits ascending. The same in every release.
    Lex,
    /// The quickest. The same on every run and CPU, but not in every release.
    Any,
    /// Choices shuffled by the solver's [seed](Solver::seed). That is varied, not uniform,
    /// and neighbours in the sequence are alike.
    Random,
}

/// How the chain is walked. All engines give the same lexicographic sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The tuned chain: its board propagates, so links stand only at real choices.
    #[default]
    Auto,
    /// The classic chain: a link for every blank, in reading order, that checks only its row,
    /// column and box. Hard puzzles can take it minutes.
    Plain,
    /// As `Plain`, but without a driver: each link resumes its successor. Up to 9×9.
    Relay,
}

impl Solver {
    /// The order in which a puzzle is enumerated.
    pub(super) fn order_for(&self, puzzle: &Puzzle) -> Order {
        self.order.unwrap_or(if is_small(puzzle) { Order::Lex } else { Order::Any })
    }

    pub(crate) fn check_engine(&self, puzzle: &Puzzle) -> Result<(), Error> {
        (self.engine != Engine::Relay || is_small(puzzle)).then_some(()).ok_or(Error::RelayTooLarge)
    }

    /// The chain for a puzzle, or `None` if its board sees at once that there is no solution. In
    /// lexicographic order it may start `from` a solution.
    pub(crate) fn chain(
        &self,
        puzzle: &Puzzle,
        from: Option<Grid>,
        observer: impl Observer,
    ) -> Option<Box<dyn Chain>> {
        let order = self.order_for(puzzle);
        let is_lex = order == Order::Lex;
        let chooser = match order {
            Order::Lex => Chooser::lexicographic(from),
            Order::Any => Chooser::quickest(),
            Order::Random => Chooser::shuffled(self.seed),
        };
        let tuned = |patience| Tuning {
            eager_links: 0,
            patience: Some(patience),
            last_band: is_lex && self.last_band,
        };
        Some(match self.engine {
            Engine::Plain => {
                let tuning = Tuning { eager_links: puzzle.blanks().count(), ..Tuning::default() };
                Box::new(Driver::<PlainBoard, _>::new(puzzle, chooser, observer, tuning)?)
            }
            Engine::Relay => {
                let blanks = puzzle.blanks().count();
                Box::new(Relay::new(PlainBoard::load(puzzle)?, chooser, observer, blanks))
            }
            // Reading order soon gets lost, and a 9×9 scout answers in microseconds. In the
            // quickest order a scout would begin by doing just what the chain does.
            Engine::Auto if puzzle.shape() == Shape::CLASSIC => {
                let tuning = tuned(if is_lex { 32 } else { 4096 });
                Box::new(Driver::<NineBoard, _>::new(puzzle, chooser, observer, tuning)?)
            }
            Engine::Auto => {
                Box::new(Driver::<GeneralBoard, _>::new(puzzle, chooser, observer, tuned(256))?)
            }
        })
    }
}

fn is_small(puzzle: &Puzzle) -> bool {
    puzzle.shape().side() <= Shape::CLASSIC.side()
}
