//! From each rule to its constraints.

use std::collections::HashMap;
use std::iter::zip;
use std::rc::Rc;

use itertools::{Itertools, chain, iproduct};

use super::constraint::{Constraint, Equation, Relation, digits_where, relation};
use super::tables;
use crate::model::{Cell, DigitSet, Index, Layout, Rule, RuleKind, Rules, Units};

/// Up to so many parts of one total are each set against every other.
const MAX_BALANCED: usize = 6;

/// A long line with two ends is cut into pieces with so many inner cells, so that few tables serve all.
const PIECE: usize = 8;

pub(super) fn lower_units(units: &Units) -> Vec<Constraint> {
    (0..units.len()).map(|unit| Constraint::AllDifferent(units.members(unit).to_vec())).collect()
}

/// The constraints of each rule.
pub(super) fn lower_all(rules: &Rules) -> Vec<Vec<Constraint>> {
    let layout = rules.layout();
    let mut lowering = Lowering { layout: &layout, tables: HashMap::new(), out: Vec::new() };
    rules.iter().map(|rule| lowering.lower(rule)).collect()
}

struct Lowering<'a> {
    layout: &'a Layout,
    /// Rules of one kind share their tables. The numbers tell the tables of one kind apart.
    tables: HashMap<(&'a RuleKind, usize, usize), Rc<[DigitSet]>>,
    out: Vec<Constraint>,
}

impl<'a> Lowering<'a> {
    /// Constraints that together hold just where the rule does. A rule that is only units has none.
    fn lower(&mut self, rule: &'a Rule) -> Vec<Constraint> {
        if rule.is_units(self.layout.shape) {
            return Vec::new();
        }
        let groups = self.layout.groups(rule);
        if let Some(relation) = self.relation(rule) {
            let pairs = groups.iter().map(|pair| [self.index(pair[0]), self.index(pair[1])]);
            self.out = pairs.map(|pair| Constraint::Pair(pair, Rc::clone(&relation))).collect();
            self.strengthen(rule, &relation);
        } else {
            groups.iter().for_each(|group| self.lower_group(rule, group));
        }
        std::mem::take(&mut self.out)
    }

    fn digit_count(&self) -> usize {
        self.layout.shape.digit_count()
    }

    fn index(&self, cell: Cell) -> Index {
        self.layout.shape.index(cell) as Index
    }

    fn indices(&self, cells: &[Cell]) -> Vec<Index> {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    /// The table of a rule whose groups are pairs, straight from its meaning.
    fn relation(&mut self, rule: &'a Rule) -> Option<Relation> {
        use RuleKind::*;
        let layout = self.layout;
        let digit_count = self.digit_count();
        let table = || match &rule.kind {
            Pairs(pairs) | AllPairs(pairs) => tables::listed_pairs(digit_count, pairs),
            _ => relation(digit_count, |a, b| rule.allows(layout, &[], &[a, b])),
        };
        match rule.kind {
            Thermo | SlowThermo | Whisper(_) | Difference(_) | Ratio(_) | NonConsecutive
            | NoRatio(_) | NoXv | Palindrome | Nabner | Modular(_) | Entropic | Pairs(_)
            | AllPairs(_) => {
                Some(Rc::clone(self.tables.entry((&rule.kind, 0, 0)).or_insert_with(table)))
            }
            _ => None,
        }
    }

    /// What follows from a line's pairs together, and from no one alone.
    fn strengthen(&mut self, rule: &Rule, pairs: &Relation) {
        let digit_count = self.digit_count();
        let cells = self.indices(&rule.cells);
        let (period, alike) = match rule.kind {
            RuleKind::Thermo if cells.iter().all_unique() => return self.distinct(cells),
            RuleKind::Nabner | RuleKind::AllPairs(_) if cells.iter().all_unique() => {
                if let Some(sets) = tables::sets_of_pairs(pairs, cells.len()) {
                    self.distinct(cells.clone());
                    self.out.push(Constraint::Sets(cells, sets));
                }
                return;
            }
            // Each window has every class once, so the classes repeat.
            RuleKind::Entropic => (3, relation(digit_count, |a, b| (a - 1) / 3 == (b - 1) / 3)),
            RuleKind::Modular(m) => {
                (m as usize, relation(digit_count, |a, b| (a - b) % i64::from(m) == 0))
            }
            _ => return,
        };
        let pairs = zip(&cells, cells.iter().skip(period));
        self.out.extend(pairs.map(|(&a, &b)| Constraint::Pair([a, b], Rc::clone(&alike))));
    }

    fn lower_group(&mut self, rule: &'a Rule, group: &[Cell]) {
        use RuleKind::*;
        let digit_count = self.digit_count();
        let kind = &rule.kind;
        let cells = self.indices(group);
        let length = cells.len();
        let ends = [cells[0], cells[length - 1]];
        let plain_sum =
            |total: i64| Constraint::Sum(Equation::new(cells.iter().map(|&c| (c, 1)), total));
        if let Cage(_) | Renban | Sandwich(_) = kind {
            self.distinct(cells.iter().copied().unique().collect());
        }
        let constraint = match *kind {
            Region | Distinct | MainDiagonal | AntiDiagonal | Diagonal | Windoku
            | DisjointGroups | AntiKnight | AntiKing => Constraint::AllDifferent(cells),

            Cage(0) => return,
            Cage(total) => plain_sum(total.into()),
            Sum(total) => plain_sum(total.into()),
            WeightedSum { total, ref weights } => {
                let terms = zip(cells, weights.iter().map(|&weight| weight.into()));
                Constraint::Sum(Equation::new(terms, total.into()))
            }
            Arrow { circle } => {
                let weights = (0..circle).rev().map(|power| -10i64.pow(power));
                Constraint::Sum(Equation::new(zip(cells, weights.chain(std::iter::repeat(1))), 0))
            }
            DoubleArrow => Constraint::Sum(Equation::balance(&ends, &cells[1..length - 1])),
            Zipper => {
                let pairs =
                    (0..length / 2).map(|place| vec![cells[place], cells[length - 1 - place]]);
                let middle = (length % 2 == 1).then(|| vec![cells[length / 2]]);
                return self.balance(chain(middle, pairs).collect());
            }
            RegionSum => {
                return self
                    .balance(self.layout.runs(group).map(|run| self.indices(run)).collect());
            }

            Renban => {
                let range = |first| {
                    digits_where(digit_count, |d| (first..first + length as i64).contains(&d))
                };
                Constraint::Sets(
                    cells,
                    (1..=digit_count as i64 + 1 - length as i64).map(range).collect(),
                )
            }
            ColumnIndex | RowIndex | BoxIndex => {
                let unit = cells[1..].to_vec();
                let own =
                    unit.iter().position(|&cell| cell == cells[0]).expect("it is in its unit");
                return self.cases(kind, unit, own, || {
                    tables::pointing(digit_count, digit_count, own, own as u8 + 1)
                });
            }
            NumberedRoom(digit) => {
                let line = cells[..length.min(digit_count)].to_vec();
                return self.cases(kind, line, 0, || {
                    tables::pointing(digit_count, length.min(digit_count), 0, digit)
                });
            }

            Between | Lockout(_) => {
                let layout = self.layout;
                let allows = |digits: &[i64]| rule.allows(layout, &[], digits);
                let pieces = cells[1..length - 1].chunks(PIECE).pad_using(1, |_| &[]);
                for inner in pieces {
                    let piece = [&ends, inner].concat();
                    self.cases(kind, piece, 0, || {
                        tables::by_ends(digit_count, inner.len(), allows)
                    });
                }
                return;
            }
            Sandwich(total) => Constraint::Sandwich(cells, total.into()),
            XSum(total) => Constraint::XSum(cells, total.into()),
            Skyscraper(seen) => Constraint::Skyscraper(cells, seen),
            SumLine(total) => Constraint::Runs { cells, total, is_loop: false },
            SumLoop(total) => Constraint::Runs { cells, total, is_loop: true },

            Quad(ref digits) => Constraint::Contains(cells, digits.clone()),
            SameValues { parts } if parts as usize == length => {
                let equal = relation(digit_count, |a, b| a == b);
                let pairs = cells.iter().tuple_windows();
                return self
                    .out
                    .extend(pairs.map(|(&a, &b)| Constraint::Pair([a, b], Rc::clone(&equal))));
            }
            SameValues { parts } => Constraint::SameDigits(cells, length / parts as usize),
            CountingCircles => Constraint::Circles(cells),
            GlobalEntropy => return self.cases(kind, cells, 0, || all_classes(|d| (d - 1) / 3)),
            GlobalMod => return self.cases(kind, cells, 0, || all_classes(|d| d % 3)),
            Table(ref rows) => {
                let only = |&digit: &u8| tables::only(digit.into());
                return self.cases(kind, cells, 0, || rows.iter().map(only).collect());
            }

            Latin | Thermo | SlowThermo | Whisper(_) | Difference(_) | Ratio(_)
            | NonConsecutive | NoRatio(_) | NoXv | Palindrome | Nabner | Modular(_) | Entropic
            | Pairs(_) | AllPairs(_) => unreachable!("{rule} has no groups, or has a relation"),
        };
        self.out.push(constraint);
    }

    fn distinct(&mut self, cells: Vec<Index>) {
        self.out.push(Constraint::AllDifferent(cells));
    }

    fn cases(
        &mut self,
        kind: &'a RuleKind,
        cells: Vec<Index>,
        variety: usize,
        table: impl FnOnce() -> Vec<DigitSet>,
    ) {
        let table =
            self.tables.entry((kind, cells.len(), variety)).or_insert_with(|| table().into());
        self.out.push(Constraint::Cases(cells, Rc::clone(table)));
    }

    /// All parts have one total. A single cell among them says all that the others could.
    fn balance(&mut self, mut parts: Vec<Vec<Index>>) {
        parts.sort_by_key(Vec::len);
        let hubs = if parts[0].len() == 1 || parts.len() > MAX_BALANCED { 1 } else { parts.len() };
        let pairs = iproduct!(0..hubs, 0..parts.len()).filter(|(hub, other)| hub < other);
        let equations = pairs.map(|(hub, other)| Equation::balance(&parts[other], &parts[hub]));
        self.out.extend(equations.map(Constraint::Sum));
    }
}

/// The ways in which four cells of a 9×9 can hold all three classes of digits.
fn all_classes(class_of: impl Fn(i64) -> i64) -> Vec<DigitSet> {
    let ways = (0..4).map(|_| 0..3).multi_cartesian_product();
    let classes = ways.filter(|way| way.iter().unique().count() == 3).flatten();
    classes.map(|class| digits_where(9, |digit| class_of(digit) == class)).collect()
}
