//! The plain meaning of each rule, against which every board is tested. Nothing here is clever.

use std::collections::{HashMap, HashSet};
use std::iter::zip;

use itertools::{Itertools, chain};

use super::{Layout, Rule, RuleKind, SEPARATOR, cut};
use crate::model::{Cell, Grid, Shape};

impl Rule {
    /// Whether a grid obeys this rule. It does not if the rule makes no sense on it.
    ///
    /// A `region-sum` in a jigsaw needs the other rules too: ask
    /// [`Puzzle::broken_rules`](crate::Puzzle::broken_rules).
    pub fn holds(&self, grid: &Grid) -> bool {
        let layout = &Layout::new(grid.shape(), &[]);
        self.check(layout, grid.shape()).is_ok() && self.holds_in(layout, grid)
    }

    pub(super) fn holds_in(&self, layout: &Layout, grid: &Grid) -> bool {
        self.holds_for(layout, &|cell| grid.value(cell))
    }

    fn holds_for(&self, layout: &Layout, value: &dyn Fn(Cell) -> i64) -> bool {
        let values = |cells: &[Cell]| cells.iter().map(|&cell| value(cell)).collect_vec();
        layout.groups(self).iter().all(|cells| self.allows(layout, cells, &values(cells)))
    }

    /// Whether one of this rule's [groups](Layout::groups) may hold the digits with these values.
    pub(crate) fn allows(&self, layout: &Layout, cells: &[Cell], digits: &[i64]) -> bool {
        use RuleKind::*;
        let (length, a, z) = (digits.len(), digits[0], digits[digits.len() - 1]);
        let inner = || &digits[1..length - 1];
        let (least, greatest) = digits.iter().fold((a, a), |(l, g), &d| (l.min(d), g.max(d)));
        let differ = || {
            let mut pairs = zip(cells, digits).tuple_combinations();
            pairs.all(|((first, a), (second, b))| a != b || first == second)
        };
        let occurs = |digit: i64| digits.iter().filter(|&&other| other == digit).count();
        let third = |digit: i64| (digit - 1) / 3;
        let is_row =
            |row: &[u8]| zip(row, digits).all(|(&listed, &digit)| digit == i64::from(listed));
        let by_cell =
            || zip(cells.iter().copied(), digits.iter().copied()).collect::<HashMap<_, _>>();
        let reading =
            |line: &[Cell]| line.iter().map(|&cell| digits[layout.shape.index(cell)]).collect_vec();
        let readings = || layout.readings().concat().iter().map(|line| reading(line)).collect_vec();
        match self.kind {
            Latin | Digits { .. } | Raw | Holes | Layer { .. } => true,
            Grid { .. }
            | Subgrids
            | Region
            | Distinct
            | MainDiagonal
            | AntiDiagonal
            | Diagonal
            | Windoku
            | DisjointGroups
            | AntiKnight
            | AntiKing => differ(),

            Cage(total) => differ() && (total == 0 || sum(digits) == i64::from(total)),
            Sum(total) => sum(digits) == i64::from(total),
            WeightedSum { total, ref weights } => {
                zip(weights, digits).map(|(&w, d)| i64::from(w) * d).sum::<i64>()
                    == i64::from(total)
            }
            Arrow { circle } => {
                let (circle, shaft) = digits.split_at(circle as usize);
                circle.iter().fold(0, |number, digit| 10 * number + digit) == sum(shaft)
            }
            DoubleArrow => a + z == sum(inner()),
            Zipper => {
                let middle = (length % 2 == 1).then(|| digits[length / 2]);
                let pairs = zip(digits, digits.iter().rev()).take(length / 2);
                pairs.map(|(a, b)| a + b).chain(middle).all_equal()
            }
            RegionSum => {
                let mut rest = digits.iter();
                layout.runs(cells).map(|run| rest.by_ref().take(run.len()).sum::<i64>()).all_equal()
            }

            Thermo => a < z,
            SlowThermo => a <= z,
            Whisper(gap) => greatest - least >= i64::from(gap),
            Difference(gap) => greatest - least == i64::from(gap),
            Ratio(ratio) => greatest == least * i64::from(ratio),
            NonConsecutive => greatest - least != 1,
            NoRatio(ratio) => greatest != least * i64::from(ratio),
            NoXv => a + z != 5 && a + z != 10,
            Palindrome => a == z,
            Renban => differ() && greatest - least + 1 == length as i64,
            Nabner => greatest - least >= 2,
            Modular(modulus) => (a - z) % i64::from(modulus) != 0,
            Entropic => third(a) != third(z),
            Pairs(ref pairs) | AllPairs(ref pairs) => pairs.iter().any(|pair| is_row(pair)),
            ColumnIndex | RowIndex | BoxIndex => {
                nth(&digits[1..], a).and_then(|&place| nth(&cells[1..], place)) == Some(&cells[0])
            }
            NumberedRoom(digit) => nth(digits, a) == Some(&digit.into()),

            Between => inner().iter().all(|&digit| a.min(z) < digit && digit < a.max(z)),
            Lockout(gap) => {
                let is_outside = |&digit: &i64| digit < a.min(z) || a.max(z) < digit;
                (a - z).abs() >= i64::from(gap) && inner().iter().all(is_outside)
            }
            Sandwich(total) => {
                let mut slices = digits.split(|&digit| digit == least || digit == greatest);
                differ() && slices.nth(1).map(sum) == Some(total.into())
            }
            XSum(total) => a > 0 && digits.get(..a as usize).map(sum) == Some(total.into()),
            Skyscraper(seen) => {
                let is_seen =
                    |&at: &usize| chain(&[0], &digits[..at]).all(|&digit| digit < digits[at]);
                (0..length).filter(is_seen).count() == seen as usize
            }
            SumLine(total) => is_in_runs(digits.iter(), total),
            SumLoop(total) => (0..length)
                .any(|start| is_in_runs(digits.iter().cycle().skip(start).take(length), total)),

            Quad(ref listed) => listed
                .iter()
                .counts()
                .into_iter()
                .all(|(&digit, times)| occurs(digit.into()) >= times),
            SameValues { parts } => {
                let sorted = |part: &[i64]| part.iter().copied().sorted().collect_vec();
                digits.chunks(length / parts as usize).map(sorted).all_equal()
            }
            CountingCircles => digits.iter().all(|&digit| occurs(digit) == digit as usize),
            GlobalEntropy => digits.iter().map(|&digit| third(digit)).unique().count() == 3,
            GlobalMod => digits.iter().map(|digit| digit % 3).unique().count() == 3,
            Table(ref rows) => rows.chunks(length).any(is_row),

            AllOf(_) | Doppelganger | YinYang => {
                let values = by_cell();
                layout.parts(self).iter().all(|part| part.holds_for(layout, &|cell| values[&cell]))
            }
            AnyOf(ref parts) => {
                let values = by_cell();
                parts.iter().any(|part| part.holds_for(layout, &|cell| values[&cell]))
            }
            Regex(ref pattern) => {
                pattern.automaton().accepts(digits.iter().map(|digit| 1 << digit))
            }
            Automaton { ref automaton, ref cuts } => {
                let symbols =
                    |part: &[i64]| chain([SEPARATOR], part.iter().map(|d| 1 << d)).collect_vec();
                automaton.accepts(cut(digits, cuts).flat_map(symbols).skip(1))
            }

            Counts(ref counts) => {
                counts.iter().all(|&[times, digit]| occurs(digit.into()) == times as usize)
            }
            CountDistinct => digits[1..].iter().unique().count() as i64 == a,
            EqualSum { ref cuts } => {
                cut(digits, cuts).filter(|part| !part.is_empty()).map(sum).all_equal()
            }
            ValueIndex => nth(&digits[2..], digits[1]) == Some(&a),
            Rellik(total) => {
                let with = |sums: HashSet<i64>, digit| {
                    sums.iter().flat_map(|&sum| [sum, sum + digit]).collect()
                };
                differ() && !digits.iter().fold([0].into(), with).contains(&total.into())
            }
            Equality => {
                let values = layout.shape.values();
                let half = layout.shape.digit_count() as i64 / 2;
                let is_half = |test: &dyn Fn(i64) -> bool| {
                    2 * digits.iter().filter(|&&d| test(d)).count() == length
                };
                differ()
                    && is_half(&|digit| digit % 2 == 0)
                    && is_half(&|digit| digit < values.start() + half)
                    && is_half(&|digit| digit > values.end() - half)
            }
            HiddenSkyscraper(digit) => {
                let first_hidden = digits.iter().tuple_windows().find(|(before, own)| own < before);
                first_hidden.is_some_and(|(_, &own)| own == i64::from(digit))
            }
            FullRank(rank) | TiedRank(rank) => {
                let own = reading(&self.cells);
                let orders = readings().iter().map(|other| other.cmp(&own)).collect_vec();
                orders.iter().filter(|order| order.is_lt()).count() + 1 == rank as usize
                    && (self.kind == TiedRank(rank)
                        || orders.iter().filter(|order| order.is_eq()).count() == 1)
            }
            NoTies => readings().iter().all_unique(),

            Connected { size, digits: ref listed } => {
                let inside =
                    zip(cells, digits).filter(|&(_, &digit)| listed.contains(&(digit as u8)));
                let area: HashSet<Cell> = inside.map(|(&cell, _)| cell).collect();
                (size == 0 || area.len() == size as usize) && is_one_area(layout.shape, area)
            }
            AntiTaxicab => a != z || a != cells[0].steps_to(cells[1]) as i64,
            DutchFlatmates => {
                let is_mate =
                    |(cell, &digit): (&Cell, &i64)| digit == if *cell < cells[0] { 1 } else { 9 };
                a != 5 || zip(cells, digits).skip(1).any(is_mate)
            }
            Chaos(size) => {
                let (digits, regions) = digits.split_at(length / 2);
                let size = if size == 0 { layout.shape.side() } else { size as usize };
                let is_region = |(&region, number): (&i64, i64)| {
                    let places = regions.iter().positions(|&own| own == region).collect_vec();
                    region == number
                        && places.len() == size
                        && places.iter().map(|&place| digits[place]).all_unique()
                        && is_one_area(
                            layout.shape,
                            places.iter().map(|&place| cells[place]).collect(),
                        )
                };
                zip(regions.iter().unique(), *layout.shape.values().start()..).all(is_region)
            }
            ChaosCount(offset) | ChaosArrow { offset, .. } => {
                let values = by_cell();
                let is_inside = |cell: &&Cell| values[&layout.region_cell(**cell)] == digits[1];
                let arms = layout.arms(self);
                let passed: usize =
                    arms.iter().map(|arm| arm[1..].iter().take_while(is_inside).count()).sum();
                a + i64::from(offset) == 1 + passed as i64
            }
        }
    }
}

/// The item at a place, which counts from 1.
fn nth<T>(list: &[T], place: i64) -> Option<&T> {
    list.get(usize::try_from(place - 1).ok()?)
}

fn is_one_area(shape: Shape, mut unreached: HashSet<Cell>) -> bool {
    let Some(&start) = unreached.iter().next() else { return false };
    let mut edge = vec![start];
    while let Some(cell) = edge.pop() {
        if unreached.remove(&cell) {
            edge.extend(shape.neighbours(cell));
        }
    }
    unreached.is_empty()
}

fn sum(digits: &[i64]) -> i64 {
    digits.iter().sum()
}

fn is_in_runs<'a>(digits: impl Iterator<Item = &'a i64>, total: u32) -> bool {
    // A run that passes the total never comes back to 0.
    digits.fold(0, |run, digit| if run + digit == i64::from(total) { 0 } else { run + digit }) == 0
}
