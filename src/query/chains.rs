//! Putting a chain together: its board, its order of choices, its scouts and its way of walking.

use super::options::{Engine, Options, Order};
use crate::chain::{Chain, Chooser, Driver, Observer, Relay, Rescue, Shared, Tuning};
use crate::engine::board::{Board, DistinctBoard, NineBoard, PackingBoard, PlainBoard};
use crate::engine::{BoardKind, Problem, load, strategy};
use crate::model::Grid;
use crate::symmetry::Least;

/// Scouts know nothing of symmetry, which is then the cause of most failures.
const PATIENCE_WHEN_DISTINCT: u32 = 1 << 16;

/// Each of these gives `None` if the board sees at once that there is no solution.
pub(super) struct ChainPlan<'a> {
    pub options: Options,
    pub problem: &'a Problem,
    /// In lexicographic order, the solution that the chain starts from.
    pub from: Option<Grid>,
    pub observer: Option<Box<dyn Observer>>,
}

impl ChainPlan<'_> {
    pub fn chain(self) -> Option<Box<dyn Chain>> {
        let problem = self.problem;
        let blanks = || problem.marks().blanks().count();
        match self.options.engine {
            Engine::Auto => self.tuned_chain(),
            Engine::Plain => {
                let board: Box<dyn Board> = Box::new(PlainBoard::load(problem)?);
                Some(self.driver(board, None, Tuning::plain(blanks())))
            }
            Engine::Relay => {
                let shared = self.share(Box::new(PlainBoard::load(problem)?));
                Some(Box::new(Relay::new(shared, blanks())))
            }
        }
    }

    /// The chain of the solutions up to `end` that have no lesser image.
    pub fn distinct_chain(self, least: Least, end: Option<Grid>) -> Option<Box<dyn Chain>> {
        let board = DistinctBoard::load(self.problem, least, self.from.clone(), end)?;
        let tuning = self.tuning();
        Some(self.driver::<dyn Board>(Box::new(board), Some(PATIENCE_WHEN_DISTINCT), tuning))
    }

    fn tuned_chain(self) -> Option<Box<dyn Chain>> {
        let strategy = strategy(self.problem);
        let tuning = self.tuning();
        let patience = Some(match self.order() {
            Order::Lex => strategy.patience.reading_order,
            Order::Any | Order::Random => strategy.patience.most_constrained,
        });
        // A hop on these two boards is so quick that it pays to compile a driver for each.
        Some(match strategy.board {
            BoardKind::Nine(classic) => {
                self.driver(Box::new(NineBoard::load(classic)?), patience, tuning)
            }
            BoardKind::General(units) => {
                self.driver(Box::new(PackingBoard::load(units)?), patience, tuning)
            }
            BoardKind::SmallVariant | BoardKind::LargeVariant => {
                let board = load(self.problem)?;
                self.driver(board, patience, tuning)
            }
        })
    }

    fn order(&self) -> Order {
        self.options.order_for(self.problem.shape())
    }

    fn tuning(&self) -> Tuning {
        Tuning { eager_links: 0, last_band: self.options.last_band }
    }

    fn driver<B: Board + ?Sized>(
        self,
        board: Box<B>,
        patience: Option<u32>,
        tuning: Tuning,
    ) -> Box<dyn Chain> {
        let rescue = Rescue::new(self.problem, patience);
        Box::new(Driver::new(self.share(board), rescue, tuning))
    }

    fn share<B: Board + ?Sized>(self, board: Box<B>) -> Shared<B> {
        let chooser = match self.order() {
            Order::Lex => Chooser::lexicographic(self.from),
            Order::Any => Chooser::quickest(),
            Order::Random => Chooser::shuffled(self.options.seed),
        };
        Shared::new(board, chooser, self.observer)
    }
}
