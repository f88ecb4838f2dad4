//! The one place where a problem's board and counter are picked. The scouts follow the board.
//! Only a walk up to symmetry has no choice: it needs the distinct board.

use super::board::{Board, HandoverBoard, NineBoard, PackingBoard, VariantBoard};
use super::propagators::Mask;
use super::{Problem, cover, minirows};
use crate::model::{Classic, HasRules, Rule, Ruleless, UnitsOnly};

pub(crate) struct Strategy<'a> {
    pub board: BoardKind<'a>,
    pub counter: Counter<'a>,
    /// The failures without a solution after which the chain asks a scout.
    pub patience: Patience,
    /// Whether the scouts of a variant board learn clauses, in place of restarting.
    pub learns: bool,
}

pub(crate) enum BoardKind<'a> {
    Nine(Classic<'a, Problem>),
    General(UnitsOnly<'a, Problem>),
    /// The variant board, with masks of 16 bits or of 128.
    SmallVariant,
    LargeVariant,
}

pub(crate) enum Counter<'a> {
    /// Band counting, wherever it is cheaper than a walk.
    Bands(Classic<'a, Problem>),
    /// Minirow counting, likewise.
    Minirows(Ruleless<'a, Problem>),
    /// Covers by templates, or the fillings of local rules, where either applies and is cheaper than a walk.
    Small,
    Walk,
}

impl Counter<'_> {
    /// Whether any marks under these rules have a sum.
    pub fn always_sums(&self) -> bool {
        matches!(self, Self::Bands(_) | Self::Minirows(_))
    }

    /// Whether a count is no quicker than a walk of the chain.
    pub fn only_walks(&self) -> bool {
        matches!(self, Self::Walk)
    }
}

pub(crate) struct Patience {
    pub reading_order: u32,
    pub most_constrained: u32,
}

#[inline]
pub(crate) fn strategy(problem: &Problem) -> Strategy<'_> {
    if let Some(classic) = Classic::prove(problem) {
        return Strategy {
            // Its lanes and its last band are wired for three bands and three stacks.
            board: BoardKind::Nine(classic),
            counter: Counter::Bands(classic),
            // Reading order soon gets lost. In the quickest order, a scout would begin by doing
            // just what the chain does.
            patience: Patience { reading_order: 32, most_constrained: 4096 },
            learns: true,
        };
    }
    unless_classic(problem)
}

fn unless_classic(problem: &Problem) -> Strategy<'_> {
    let digits = problem.shape().digit_count();
    let is_small = digits <= u16::MAX_DIGITS;
    let ruleless = Ruleless::prove(problem);
    let counter = if cover::suits(problem.shape()) { Counter::Small } else { Counter::Walk };
    if let Some(units) = UnitsOnly::prove(problem).filter(|_| ruleless.is_some() || !is_small) {
        let summable = ruleless.filter(|_| minirows::suits(problem.shape()));
        return Strategy {
            board: BoardKind::General(units),
            counter: summable.map_or(counter, Counter::Minirows),
            // From 25×25 up, a chain that has begun to fail seldom recovers by itself.
            patience: Patience {
                reading_order: 256,
                most_constrained: if digits < 25 { 256 } else { 64 },
            },
            learns: true,
        };
    }
    // Among cages and lines, a plain search is quicker than any that learns. But it guesses blindly in extra
    // cells, and meets the same dead end again and again in compound rules.
    let shape = problem.shape();
    let is_compound = problem.rule_set().listed().iter().any(Rule::is_compound);
    let learns = is_small && (is_compound || !shape.layers().is_empty() || shape.is_raw());
    // A scout may split on a digit's places, where a link has only its cell. Few ordinary 9×9
    // take a thousand failures, and their search is not worth repeating.
    let most_constrained = match digits {
        _ if learns => 16,
        ..=9 => 1 << 10,
        10..=16 => 1 << 14,
        _ => 256,
    };
    Strategy {
        board: if is_small { BoardKind::SmallVariant } else { BoardKind::LargeVariant },
        counter,
        patience: Patience { reading_order: 32, most_constrained },
        learns,
    }
}

/// The board of a problem, or `None` if it sees at once that there is no solution.
pub(crate) fn load(problem: &Problem) -> Option<Box<dyn Board>> {
    Some(match strategy(problem).board {
        BoardKind::Nine(classic) => Box::new(NineBoard::load(classic)?),
        BoardKind::General(units) => Box::new(PackingBoard::load(units)?),
        BoardKind::SmallVariant => Box::new(HandoverBoard::load(problem)?),
        BoardKind::LargeVariant => Box::new(VariantBoard::load_large(problem)?),
    })
}

/// What propagation leaves of a problem, or `None` if it sees that there is no solution.
pub(crate) fn narrowed(problem: &Problem) -> Option<Problem> {
    Some(problem.with_marks(load(problem)?.marks()))
}
