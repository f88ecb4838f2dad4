//! From each constraint to the strongest propagator that is cheap, given which cells must differ.

use std::collections::HashMap;
use std::iter::{repeat_n, zip};
use std::rc::Rc;
use std::sync::Arc;

use itertools::{Itertools, chain};

use super::constraint::{Constraint, Equation, Relation, numbers_where, relation};
use super::differ::Differ;
use super::tables;
use crate::engine::propagators::{
    AllDifferent, AnyOf, Area, CaseTable, Cases, Circles, Contains, CountDistinct, Ends, Linear,
    Mask, Pair, Propagator, Reach, Regions, Runs, SameDigits, Scan, SegmentSum, Sight, Skyline,
    State, Supports, Term,
};
use crate::model::{Digit, DigitSet, Index, Shape};

/// In a shorter table, remembering the dead blocks saves less than it costs.
const MIN_TRACKED_BLOCKS: usize = 3;

/// The propagators of one family cost about the same, and the cheaper run first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    Low,
    Middle,
    High,
}

pub(super) enum Compiled<M> {
    Pair(Pair<M>),
    Other(Priority, Arc<dyn Propagator<M>>),
}

impl<M: Mask> Compiled<M> {
    pub fn into_propagator(self) -> Arc<dyn Propagator<M>> {
        match self {
            Self::Pair(pair) => Arc::new(pair),
            Self::Other(_, propagator) => propagator,
        }
    }
}

pub(super) struct Builder<'a, M> {
    shape: Shape,
    digit_count: usize,
    differ: &'a Differ,
    /// Within an alternative, a propagator may narrow only its own cells.
    is_in_alternative: bool,
    /// For pairs whose cells may be equal, and for those whose cells must differ.
    supports: [Made<[Arc<Supports<M>>; 2]>; 2],
    tables: Made<Arc<CaseTable<M>>>,
    /// The cases of so many different digits with a total, unless they are too many.
    cages: HashMap<(usize, i64), Option<Rc<[DigitSet]>>>,
    /// The states that propagators have been given.
    pub state_count: usize,
}

/// What is made from each shared table, by the table's address. It keeps the table alive.
type Made<T> = HashMap<*const DigitSet, (Rc<[DigitSet]>, T)>;

impl<'a, M: Mask> Builder<'a, M> {
    pub fn new(shape: Shape, differ: &'a Differ) -> Self {
        Self {
            shape,
            digit_count: shape.digit_count(),
            is_in_alternative: false,
            differ,
            supports: Default::default(),
            tables: HashMap::new(),
            cages: HashMap::new(),
            state_count: 0,
        }
    }

    pub fn compile(&mut self, constraint: Constraint) -> Compiled<M> {
        let Self { shape, digit_count, differ, .. } = *self;
        let shift = shape.shift();
        match constraint {
            Constraint::AllDifferent(cells) => other(Priority::Low, AllDifferent { cells }),
            Constraint::Pair([a, b], rows) if a == b => {
                let allowed = numbers_where(digit_count, |d| {
                    M::from_set(rows[d as usize - 1]).meets(M::digit(d))
                });
                self.cases(vec![a], vec![allowed].into())
            }
            Constraint::Pair(cells, rows) => self.pair(cells, rows),
            Constraint::Sum(equation) => self.sum(equation),
            Constraint::Sets(cells, sets) => {
                let cases = cases_of(sets, cells.len());
                self.cases(cells, cases)
            }
            Constraint::Cases(cells, table) => self.cases(cells, table),
            Constraint::Sandwich(cells, total) => {
                match tables::sandwich(shape, cells.len(), total) {
                    Some(table) => self.cases(cells, table.into()),
                    None => other(
                        Priority::High,
                        SegmentSum { cells, total, shift, ends: Ends::Extremes },
                    ),
                }
            }
            Constraint::XSum(cells, total) => {
                let table =
                    differ.is_distinct(&cells).then(|| tables::x_sum(shape, cells.len(), total));
                match table.flatten() {
                    Some(table) => self.cases(cells, table.into()),
                    None => other(
                        Priority::High,
                        SegmentSum { cells, total, shift, ends: Ends::Counted },
                    ),
                }
            }
            Constraint::Skyscraper(cells, seen) if seen as usize > digit_count => {
                self.cases(cells, [].into())
            }
            Constraint::Skyscraper(cells, seen) => {
                let machine = Skyline::new(shape, seen, differ.is_distinct(&cells));
                other(Priority::High, Scan { cells, machine })
            }
            Constraint::Runs { cells, total, is_loop } => {
                other(Priority::High, Scan { cells, machine: Runs { total, is_loop, shift } })
            }
            Constraint::Contains(cells, wanted) => {
                let wanted =
                    wanted.into_iter().map(|(digit, times)| (M::from_set(digit.into()), times));
                other(
                    Priority::Middle,
                    Contains { sight: self.sight(&cells), cells, wanted: wanted.collect() },
                )
            }
            Constraint::SameDigits(cells, part) => {
                other(Priority::Middle, SameDigits { cells, part })
            }
            Constraint::Circles(cells) => {
                other(Priority::High, Circles { groups: differ.groups(&cells), cells, shift })
            }
            Constraint::CountDistinct(cells) => {
                let least = differ.groups(&cells[1..])[0].len();
                other(Priority::Middle, CountDistinct { cells, least, shift })
            }
            Constraint::Diagram(cells, machine) => other(Priority::High, Scan { cells, machine }),
            Constraint::AnyOf(alternatives) => self.any_of(alternatives),
            Constraint::Area(cells, digits, ground) => {
                other(Priority::High, Area { cells, digits: M::from_set(digits), ground })
            }
            Constraint::Regions { cells, labels, ground } => {
                let count = cells.len() / ground.size.expect("regions have a size");
                other(Priority::High, Regions { cells: [cells, labels].concat(), count, ground })
            }
            Constraint::Reach { counter, offset, arms } => {
                let lengths = arms.iter().map(|arm| arm.len() - 1).collect();
                let further = arms.iter().flat_map(|arm| &arm[1..]).copied();
                let cells = chain([counter, arms[0][0]], further).collect();
                other(Priority::Middle, Reach { cells, lengths, offset })
            }
        }
    }

    fn any_of(&mut self, alternatives: Vec<Vec<Constraint>>) -> Compiled<M> {
        let was_in_alternative = std::mem::replace(&mut self.is_in_alternative, true);
        let compile = |parts: Vec<Constraint>| {
            parts.into_iter().map(|part| self.compile(part).into_propagator()).collect_vec()
        };
        let alternatives = alternatives.into_iter().map(compile).collect_vec();
        self.is_in_alternative = was_in_alternative;
        let cells = alternatives.iter().flatten().flat_map(|part| part.cells()).copied();
        let cells = cells.sorted_unstable().dedup().collect();
        other(Priority::High, AnyOf { cells, alternatives, living: self.new_state() })
    }

    fn sight(&self, cells: &[Index]) -> Sight {
        if self.is_in_alternative { Sight::unseen(cells) } else { self.differ.sight(cells) }
    }

    fn pair(&mut self, cells: [Index; 2], rows: Relation) -> Compiled<M> {
        let must_differ = self.differ.sees(cells[0], cells[1]);
        let (_, supports) =
            self.supports[usize::from(must_differ)].entry(rows.as_ptr()).or_insert_with(|| {
                let allows = |a: i64, b: i64| {
                    rows[a as usize - 1].contains(Digit::from_index(b as usize - 1))
                        && !(must_differ && a == b)
                };
                let both = [
                    relation(self.digit_count, allows),
                    relation(self.digit_count, |a, b| allows(b, a)),
                ];
                (Rc::clone(&rows), both.map(|rows| Arc::new(Supports::new(&rows))))
            });
        Compiled::Pair(Pair { cells, supports: supports.clone() })
    }

    fn sum(&mut self, equation: Equation) -> Compiled<M> {
        let cells = equation.cells();
        let Equation { terms, total } = equation;
        if let [(a, weight_a), (b, weight_b)] = terms[..] {
            return self.pair(
                [a, b],
                relation(self.digit_count, |a, b| weight_a * a + weight_b * b == total),
            );
        }
        if let Ok(&weight @ (1 | -1)) = terms.iter().map(|(_, weight)| weight).all_equal_value()
            && self.differ.is_distinct(&cells)
            && let Some(cases) = self.cage(cells.len(), total * weight)
        {
            return self.cases(cells, cases);
        }
        let weights = terms.iter().map(|&(_, weight)| weight).sorted().dedup();
        let terms = weights.flat_map(|weight| {
            let cells =
                zip(&cells, &terms).filter(|(_, term)| term.1 == weight).map(|(&cell, _)| cell);
            self.differ
                .groups(&cells.collect_vec())
                .into_iter()
                .map(move |cells| Term { weight, cells })
        });
        other(Priority::Middle, Linear::new(terms.collect(), total, self.digit_count))
    }

    fn cage(&mut self, size: usize, total: i64) -> Option<Rc<[DigitSet]>> {
        let digits = tables::all(self.digit_count);
        let list = || Some(cases_of(tables::sets_with_total(digits, size, total)?, size));
        self.cages.entry((size, total)).or_insert_with(list).clone()
    }

    fn cases(&mut self, cells: Vec<Index>, cases: Rc<[DigitSet]>) -> Compiled<M> {
        let is_distinct =
            (2..=self.digit_count).contains(&cells.len()) && self.differ.is_distinct(&cells);
        let distinct = is_distinct.then(|| self.sight(&cells));
        let new = || (Rc::clone(&cases), Arc::new(CaseTable::new(cells.len(), &cases)));
        let table = Arc::clone(&self.tables.entry(cases.as_ptr()).or_insert_with(new).1);
        let priority = if table.blocks() <= 1 { Priority::Middle } else { Priority::High };
        let live_blocks = (table.blocks() >= MIN_TRACKED_BLOCKS).then(|| self.new_state());
        other(priority, Cases { cells, table, distinct, live_blocks })
    }

    fn new_state(&mut self) -> State {
        self.state_count += 1;
        State(self.state_count - 1)
    }
}

/// A case for each set, in which any of so many cells may hold any of its digits.
pub(crate) fn cases_of(sets: Vec<DigitSet>, size: usize) -> Rc<[DigitSet]> {
    sets.into_iter().flat_map(|set| repeat_n(set, size)).collect()
}

fn other<M: Mask>(priority: Priority, propagator: impl Propagator<M> + 'static) -> Compiled<M> {
    Compiled::Other(priority, Arc::new(propagator))
}
