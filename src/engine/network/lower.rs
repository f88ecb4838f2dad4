//! From each rule to its constraints.

use std::collections::HashMap;
use std::iter::zip;
use std::rc::Rc;
use std::sync::Arc;

use itertools::{Itertools, chain, iproduct};

use super::constraint::{Constraint, Equation, Relation, numbers_where, relation};
use super::{diagrams, lower_grid, tables};
use crate::engine::propagators::Diagram;
use crate::model::{Cell, DigitSet, Index, Layout, Rule, RuleKind, Rules, Units, cut};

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
    let mut lowering = Lowering {
        layout: &layout,
        tables: HashMap::new(),
        diagrams: HashMap::new(),
        out: Vec::new(),
    };
    let lower =
        |rule: &Rule| if rule.is_units(layout.shape) { Vec::new() } else { lowering.lower(rule) };
    rules.iter().map(lower).collect()
}

struct Lowering<'a> {
    layout: &'a Layout,
    /// Rules of one kind share their tables. The numbers tell the tables of one kind apart.
    tables: HashMap<(RuleKind, usize, usize), Rc<[DigitSet]>>,
    /// And their diagrams, for each length, and by whether the cells are known to differ.
    diagrams: HashMap<(RuleKind, usize, bool), Arc<Diagram>>,
    out: Vec<Constraint>,
}

impl Lowering<'_> {
    /// Constraints that together hold just where the rule does.
    fn lower(&mut self, rule: &Rule) -> Vec<Constraint> {
        use RuleKind::*;
        match rule.kind {
            AllOf(_) | Doppelganger | YinYang => {
                return self.layout.parts(rule).iter().flat_map(|part| self.lower(part)).collect();
            }
            AnyOf(ref parts) => {
                return vec![Constraint::AnyOf(
                    parts.iter().map(|part| self.lower(part)).collect(),
                )];
            }
            _ => {}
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
        lower_grid::indices(self.layout.shape, cells)
    }

    /// The table of a rule whose groups are pairs, straight from its meaning.
    fn relation(&mut self, rule: &Rule) -> Option<Relation> {
        use RuleKind::*;
        let layout = self.layout;
        let digit_count = self.digit_count();
        let shift = layout.shape.shift();
        let table = || match &rule.kind {
            Pairs(pairs) | AllPairs(pairs) => tables::listed_pairs(layout.shape, pairs),
            _ => relation(digit_count, |a, b| rule.allows(layout, &[], &[a - shift, b - shift])),
        };
        match rule.kind {
            Thermo | SlowThermo | Whisper(_) | Difference(_) | Ratio(_) | NonConsecutive
            | NoRatio(_) | NoXv | Palindrome | Nabner | Modular(_) | Entropic | Pairs(_)
            | AllPairs(_) => {
                Some(Rc::clone(self.tables.entry((rule.kind.clone(), 0, 0)).or_insert_with(table)))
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

    fn lower_group(&mut self, rule: &Rule, group: &[Cell]) {
        use RuleKind::*;
        let digit_count = self.digit_count();
        let layout = self.layout;
        let shape = layout.shape;
        let shift = shape.shift();
        let kind = &rule.kind;
        let cells = self.indices(group);
        let length = cells.len();
        let ends = [cells[0], cells[length - 1]];
        let plain_sum = |total: i64| {
            Constraint::Sum(Equation::of_values(cells.iter().map(|&c| (c, 1)), total, shift))
        };
        if let Cage(_) | Renban | Sandwich(_) | Rellik(_) | Equality = kind {
            self.distinct(cells.iter().copied().unique().collect());
        }
        let constraint = match *kind {
            Region
            | Distinct
            | MainDiagonal
            | AntiDiagonal
            | Diagonal
            | Windoku
            | DisjointGroups
            | AntiKnight
            | AntiKing
            | Grid { .. }
            | Subgrids => Constraint::AllDifferent(cells),

            Cage(0) => return,
            Cage(total) => plain_sum(total.into()),
            Sum(total) => plain_sum(total.into()),
            WeightedSum { total, ref weights } => {
                let terms = zip(cells, weights.iter().map(|&weight| weight.into()));
                Constraint::Sum(Equation::of_values(terms, total.into(), shift))
            }
            Arrow { circle } => {
                let weights = (0..circle).rev().map(|power| -10i64.pow(power));
                Constraint::Sum(Equation::of_values(
                    zip(cells, weights.chain(std::iter::repeat(1))),
                    0,
                    shift,
                ))
            }
            DoubleArrow => Constraint::Sum(Equation::balance(&ends, &cells[1..length - 1], shift)),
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
                    numbers_where(digit_count, |d| (first..first + length as i64).contains(&d))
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
                    tables::pointing(shape, length - 1, own, own as u8 + 1)
                });
            }
            NumberedRoom(digit) => {
                let line = cells[..length.min(digit_count)].to_vec();
                return self.cases(kind, line, 0, || {
                    tables::pointing(shape, length.min(digit_count), 0, digit)
                });
            }

            Between | Lockout(_) => {
                // They only compare digits, so numbers serve as well as values.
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

            Quad(ref values) => {
                let counts = values.iter().sorted().dedup_with_count();
                let wanted = |(times, &value): (usize, &u8)| {
                    Some((shape.digit_of(value.into())?, (times, usize::MAX)))
                };
                Constraint::Contains(cells, counts.filter_map(wanted).collect())
            }
            Counts(ref counts) => {
                let times = |value| {
                    counts.iter().filter(move |own| own[1] == value).map(|own| own[0] as usize)
                };
                let wanted = |value: u32| {
                    Some((
                        shape.digit_of(value.into())?,
                        (times(value).max()?, times(value).min()?),
                    ))
                };
                Constraint::Contains(
                    cells,
                    counts.iter().map(|own| own[1]).unique().filter_map(wanted).collect(),
                )
            }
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
                let digits = rows.iter().map(|&value| tables::valued(shape, value.into()));
                match cells[..] {
                    [cell] => Constraint::among(cell, digits.flatten().collect()),
                    _ => return self.cases(kind, cells, 0, || digits.collect()),
                }
            }

            Regex(_) | Automaton { .. } => {
                let automaton = kind.automaton().expect("it has one");
                self.diagram(kind, cells, false, || {
                    diagrams::of_automaton(shape, automaton, length, kind.cuts())
                })
            }
            HiddenSkyscraper(value) => {
                let is_in_line = group.iter().map(|cell| cell.row).all_equal()
                    || group.iter().map(|cell| cell.column).all_equal();
                let is_distinct = is_in_line
                    && !shape.is_raw()
                    && group.iter().all(|&cell| shape.is_in_main(cell))
                    && cells.iter().all_unique();
                self.diagram(kind, cells, is_distinct, || {
                    diagrams::hidden_skyscraper(
                        shape,
                        length,
                        i64::from(value) + shift,
                        is_distinct,
                    )
                })
            }
            CountDistinct => Constraint::CountDistinct(cells),
            EqualSum { ref cuts } => {
                return self.balance(
                    cut(&cells, cuts).filter(|part| !part.is_empty()).map(Vec::from).collect(),
                );
            }
            ValueIndex => {
                let equal = relation(digit_count, |a, b| a == b);
                let alternative = |(&target, place)| {
                    let pointing = Constraint::among(cells[1], tables::valued(shape, place));
                    vec![pointing, Constraint::Pair([cells[0], target], Rc::clone(&equal))]
                };
                Constraint::AnyOf(
                    zip(&cells[2..], 1..=*shape.values().end()).map(alternative).collect(),
                )
            }
            Rellik(_) | Equality => {
                let sets = self.tables.entry((kind.clone(), length, 0)).or_insert_with(|| {
                    let allowed = shape
                        .values()
                        .combinations(length)
                        .filter(|values| rule.allows(layout, group, values));
                    allowed
                        .map(|values| {
                            values.into_iter().filter_map(|value| shape.digit_of(value)).collect()
                        })
                        .collect()
                });
                Constraint::Sets(cells, sets.to_vec())
            }
            AntiTaxicab => {
                let steps = group[0].steps_to(group[1]);
                let table = || relation(digit_count, |a, b| a != b || a != steps as i64);
                Constraint::Pair(
                    ends,
                    Rc::clone(self.tables.entry((kind.clone(), 0, steps)).or_insert_with(table)),
                )
            }
            DutchFlatmates => {
                let five = tables::only(5);
                let case = |mate: usize| {
                    let mut case = vec![shape.digits(); length];
                    case[0] = case[0] - five;
                    if mate > 0 {
                        case[0] = five;
                        case[mate] = tables::only(if group[mate] < group[0] { 1 } else { 9 });
                    }
                    case
                };
                Constraint::Cases(cells, (0..length).flat_map(case).collect())
            }
            Connected { size, ref digits } => {
                let digits =
                    digits.iter().filter_map(|&value| shape.digit_of(value.into())).collect();
                Constraint::Area(
                    cells,
                    digits,
                    lower_grid::ground(shape, group, (size > 0).then_some(size as usize)),
                )
            }
            Chaos(size) => {
                let size = if size == 0 { shape.side() } else { size as usize };
                return self.out.extend(lower_grid::chaos(shape, group, size));
            }
            ChaosCount(offset) | ChaosArrow { offset, .. } => {
                lower_grid::chaos_clue(layout, rule, offset)
            }
            FullRank(rank) | TiedRank(rank) => {
                let may_tie = *kind == TiedRank(rank);
                return self.out.extend(lower_grid::full_rank(
                    layout,
                    &rule.cells,
                    rank as usize,
                    may_tie,
                ));
            }
            NoTies => return self.out.extend(lower_grid::no_ties(layout)),

            Latin
            | Digits { .. }
            | Raw
            | Holes
            | Layer { .. }
            | AllOf(_)
            | AnyOf(_)
            | Doppelganger
            | YinYang
            | Thermo
            | SlowThermo
            | Whisper(_)
            | Difference(_)
            | Ratio(_)
            | NonConsecutive
            | NoRatio(_)
            | NoXv
            | Palindrome
            | Nabner
            | Modular(_)
            | Entropic
            | Pairs(_)
            | AllPairs(_) => unreachable!("{rule} has no groups, or has parts or a relation"),
        };
        self.out.push(constraint);
    }

    fn distinct(&mut self, cells: Vec<Index>) {
        self.out.push(Constraint::AllDifferent(cells));
    }

    fn diagram(
        &mut self,
        kind: &RuleKind,
        cells: Vec<Index>,
        is_distinct: bool,
        unroll: impl FnOnce() -> Diagram,
    ) -> Constraint {
        let diagram = self
            .diagrams
            .entry((kind.clone(), cells.len(), is_distinct))
            .or_insert_with(|| unroll().into());
        Constraint::Diagram(cells, Arc::clone(diagram))
    }

    fn cases(
        &mut self,
        kind: &RuleKind,
        cells: Vec<Index>,
        variety: usize,
        table: impl FnOnce() -> Vec<DigitSet>,
    ) {
        let table = self
            .tables
            .entry((kind.clone(), cells.len(), variety))
            .or_insert_with(|| table().into());
        self.out.push(Constraint::Cases(cells, Rc::clone(table)));
    }

    /// All parts have one total. A single cell among them says all that the others could.
    fn balance(&mut self, mut parts: Vec<Vec<Index>>) {
        let shift = self.layout.shape.shift();
        parts.sort_by_key(Vec::len);
        let hubs = if parts[0].len() == 1 || parts.len() > MAX_BALANCED { 1 } else { parts.len() };
        let pairs = iproduct!(0..hubs, 0..parts.len()).filter(|(hub, other)| hub < other);
        let equations =
            pairs.map(|(hub, other)| Equation::balance(&parts[other], &parts[hub], shift));
        self.out.extend(equations.map(Constraint::Sum));
    }
}

/// The ways in which four cells of a 9×9 can hold all three classes of digits.
fn all_classes(class_of: impl Fn(i64) -> i64) -> Vec<DigitSet> {
    let ways = (0..4).map(|_| 0..3).multi_cartesian_product();
    let classes = ways.filter(|way| way.iter().unique().count() == 3).flatten();
    classes.map(|class| numbers_where(9, |digit| class_of(digit) == class)).collect()
}
