//! Which methods work on a question, and how they share the time.
//!
//! Each has a clock, which its turns advance, and the one whose next turn would end soonest goes next.

use super::beliefs::Beliefs;
use super::clauses::Learner;
use super::restarts::{Load, Restarts};
use super::survey::Survey;
use super::tabu::TabuRun;
use super::{Finding, Method, Question};
use crate::engine::board::{NineBoard, VariantBoard};
use crate::engine::propagators::Mask;
use crate::engine::{BoardKind, Problem, strategy};
use crate::model::{Classic, Marks};
use crate::runtime::Budget;

pub(super) struct Team {
    members: Vec<Member>,
    /// Who settled the latest question, and so does not wait in the next, and has half its pace.
    winner: Option<usize>,
}

struct Member {
    method: Box<dyn Method>,
    /// Its clock runs so many times as fast as its steps: the higher, the less time it gets.
    pace: u64,
    /// Where its clock starts, in steps for each of the question's candidates if they are eight
    /// to a cell. The looser the question, the longer the wait.
    wait: u64,
    clock: u64,
}

/// The clauses that a formula of rules has room to learn. Between a quarter and four times this, it matters little.
const LEARNT_UNDER_RULES: u64 = 8000;

/// The wait of a method that is there in case all others give up.
const IN_RESERVE: u64 = 1 << 32;

fn member(method: impl Method + 'static, pace: u64, wait: u64) -> Member {
    Member { method: Box::new(method), pace, wait, clock: 0 }
}

impl Team {
    pub fn for_problem(root: &Problem) -> Self {
        let nine = |root: &Problem| Classic::prove(root).and_then(NineBoard::load);
        let members = match strategy(root).board {
            // Plain search settles nearly any 9×9 soonest, even one of a million guesses. Clause
            // learning is there for the few contradictions that it would meet again and again.
            BoardKind::Nine(_) => vec![
                member(Restarts::new(root, nine), 4, 0),
                member(Survey::new(root, nine), 1, 32),
                member(Learner::new(root, 0), 32, 32),
            ],
            // In a large grid, plain search gets as lost as the chain did. A loose one is solved by
            // tabu search while the others wait, so its formula of a gigabyte is never written.
            BoardKind::General(_) => vec![
                member(TabuRun::default(), 8, 0),
                member(Beliefs::default(), 1, 2),
                member(Learner::new(root, 0), 2, 16),
            ],
            // A step of this board takes far longer than one of the learner, so their time is about equal.
            BoardKind::SmallVariant if strategy(root).learns => vec![
                member(Survey::new(root, VariantBoard::load_small), 32, 0),
                member(Learner::new(root, LEARNT_UNDER_RULES), 1, 64),
                member(Restarts::new(root, VariantBoard::load_small), 1, IN_RESERVE),
            ],
            BoardKind::SmallVariant => under_rules(root, VariantBoard::load_small),
            BoardKind::LargeVariant => under_rules(root, VariantBoard::load_large),
        };
        Self { members, winner: None }
    }

    pub fn begin(&mut self, question: &Marks) {
        let size =
            (question.open_candidates() as u64).pow(2) / (8 * question.blanks().count() as u64 + 1);
        for (number, member) in self.members.iter_mut().enumerate() {
            member.clock = if Some(number) == self.winner { 0 } else { member.wait * size };
        }
    }

    pub fn total(&self) -> Option<usize> {
        self.members.iter().find_map(|member| member.method.total())
    }

    /// Gives out turns until there is a finding or the budget is spent.
    pub fn work(&mut self, question: &Question, budget: &mut Budget) -> Option<Finding> {
        loop {
            let turns = self.members.iter().enumerate().filter_map(|(number, member)| {
                let cost = member.method.cost_of_turn()?;
                let pace = member.pace.div_ceil(if Some(number) == self.winner { 2 } else { 1 });
                Some((member.clock + cost * pace, number, cost))
            });
            let (end, number, cost) = turns.min().expect("some method never gives up");
            if !budget.spend(cost) {
                return None;
            }
            self.members[number].clock = end;
            if let Some(finding) = self.members[number].method.turn(question) {
                self.members.iter_mut().for_each(|member| member.method.end_question());
                self.winner = Some(number);
                // Where witnesses keep coming, the time for one long proof would be wasted.
                if let Finding::Witness(_) = finding {
                    self.members[number].pace = self.members[number].pace.div_ceil(2);
                }
                return Some(finding);
            }
        }
    }
}

/// Only a board knows rules that are not units.
fn under_rules<M: Mask>(root: &Problem, load: Load<VariantBoard<M>>) -> Vec<Member> {
    // The smaller the grid, the likelier that a long search is a proof, and that the survey ends.
    let restarts = if root.shape().digit_count() <= 9 { 16 } else { 1 };
    vec![member(Survey::new(root, load), 1, 0), member(Restarts::new(root, load), restarts, 0)]
}
