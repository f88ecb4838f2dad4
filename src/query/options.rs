//! The options of a question.

use std::num::NonZeroUsize;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::model::{Shape, named};
use crate::runtime::{Error, memory};

/// The order in which solutions come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Lexicographic: cells in reading order, digits ascending. The same in every release.
    Lex,
    /// The quickest. The same on every run and CPU, but not in every release.
    Any,
    /// Choices shuffled by the solver's [seed](super::Solver::seed). That is varied, not uniform,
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
    /// The classic chain: a link for every blank, in reading order, that checks only its units, and a
    /// rule once its last cell is filled. Hard puzzles can take it minutes.
    Plain,
    /// As `Plain`, but without a driver: each link resumes its successor. Up to 9×9.
    Relay,
}

named!(Order { Lex = "lex", Any = "any", Random = "random" });
named!(Engine { Auto = "auto", Plain = "plain", Relay = "relay" });

/// How a [`Solver`](super::Solver) searches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    pub order: Option<Order>,
    pub engine: Engine,
    pub last_band: bool,
    pub keeps_stats: bool,
    pub seed: u64,
    pub threads: Option<NonZeroUsize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            order: None,
            engine: Engine::Auto,
            last_band: true,
            keeps_stats: false,
            seed: 0,
            threads: None,
        }
    }
}

impl Options {
    pub fn with_order(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// The order in which a puzzle of this shape is enumerated.
    pub fn order_for(&self, shape: Shape) -> Order {
        self.order.unwrap_or(if shape.main_area() <= Shape::CLASSIC.area() {
            Order::Lex
        } else {
            Order::Any
        })
    }

    pub fn check_engine(&self, shape: Shape) -> Result<(), Error> {
        if self.engine == Engine::Relay && shape.area() > Shape::CLASSIC.area() {
            return Err(Error::RelayTooLarge);
        }
        Ok(())
    }

    pub fn rng(&self, stream: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream);
        rng
    }

    pub fn thread_count(&self) -> usize {
        let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok());
        wanted.map_or(1, usize::from).min(memory::max_workers())
    }
}
