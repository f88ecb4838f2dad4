//! Constraints as clauses. Each holds where a literal, its *guard*, does, which is how alternatives are written.
//! What must be joined by edges is left to a [theory](super::theory).

use std::iter::zip;

use batsat::{Lit, SolverInterface};
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use super::cnf::Number;
use super::formula::Cells;
use super::regions::Regions;
use super::theory::Connections;
use crate::engine::Problem;
use crate::engine::network::{Constraint, Differ, Equation, Lowered, cases_of, diagrams, tables};
use crate::engine::propagators::{Diagram, Edge, Runs, Skyline};
use crate::model::{Digit, DigitSet, HasRules, Index, Shape};

/// About 200 MB.
const MAX_CLAUSES: u64 = 1 << 22;

/// A longer sum is a tree of partial sums, which infers less and is far smaller.
const MAX_TERMS_OF_DIAGRAM: usize = 3;

/// The formula would pass its limit.
pub(super) struct TooLarge;

type Written = Result<(), TooLarge>;

pub(super) struct Encoder {
    /// The next one last.
    unwritten: Vec<Constraint>,
    differ: Differ,
    /// The totals of groups that hold each of their digits once.
    whole_groups: Vec<Equation>,
    pub theory: Connections,
    /// That a cell holds one of some digits.
    members: FxHashMap<(Index, DigitSet), Lit>,
    /// The sums of cells, each times its weight.
    sums: FxHashMap<Vec<(Index, i64)>, Number>,
}

impl Encoder {
    pub fn new(problem: &Problem) -> Self {
        let Lowered { of_rules, implied, differ, .. } =
            Lowered::new(problem.rule_set(), problem.units());
        let units = problem.units();
        let groups = of_rules.iter().filter_map(|constraint| match constraint {
            Constraint::AllDifferent(cells) => Some(&cells[..]),
            _ => None,
        });
        let total = |cells: &[Index]| {
            let digits =
                cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | problem.marks().get(cell));
            let total = digits.iter().map(|digit| i64::from(digit.get())).sum();
            (digits.len() == cells.len())
                .then(|| Equation::new(cells.iter().map(|&cell| (cell, 1)), total))
        };
        let whole_groups = (0..units.len())
            .map(|unit| units.members(unit))
            .chain(groups)
            .filter_map(total)
            .collect();
        let mut unwritten = chain(of_rules, implied).rev().collect_vec();
        // The others need to know which cells are labels.
        unwritten.sort_by_key(|constraint| matches!(constraint, Constraint::Regions { .. }));
        Self {
            unwritten,
            differ,
            whole_groups,
            theory: Connections::default(),
            members: FxHashMap::default(),
            sums: FxHashMap::default(),
        }
    }

    /// Says whether there was a constraint left to write.
    pub fn write_next(&mut self, cells: &mut Cells) -> Result<bool, TooLarge> {
        let Some(constraint) = self.unwritten.pop() else { return Ok(false) };
        let (truth, shape) = (cells.cnf.truth, cells.marks.shape());
        Writer { encoder: self, cells, shape }.write(truth, &constraint).map(|()| true)
    }
}

struct Writer<'a> {
    encoder: &'a mut Encoder,
    cells: &'a mut Cells,
    shape: Shape,
}

impl Writer<'_> {
    fn write(&mut self, guard: Lit, constraint: &Constraint) -> Written {
        let shape = self.shape;
        let shift = shape.shift();
        self.reserve(0)?;
        match *constraint {
            Constraint::AllDifferent(ref cells) => self.all_different(guard, cells),
            Constraint::Pair(cells, ref rows) => self.pair(guard, cells, rows),
            Constraint::Sum(ref equation) if equation.terms.len() > shape.side() => {
                self.sum(guard, &equation.shortened(&self.encoder.whole_groups, shape.area()))?;
            }
            Constraint::Sum(ref equation) => self.sum(guard, equation)?,
            Constraint::Sets(ref cells, ref sets) => {
                self.cases(guard, cells, &cases_of(sets.clone(), cells.len()), true)?
            }
            Constraint::Cases(ref cells, ref cases) => {
                self.cases(guard, cells, cases, self.encoder.differ.is_distinct(cells))?;
            }
            Constraint::Sandwich(ref cells, total) => {
                self.cases(
                    guard,
                    cells,
                    &tables::sandwich(shape, cells.len(), total).ok_or(TooLarge)?,
                    true,
                )?;
            }
            Constraint::XSum(ref cells, total) => {
                let is_distinct = self.encoder.differ.is_distinct(cells);
                match is_distinct.then(|| tables::x_sum(shape, cells.len(), total)).flatten() {
                    Some(cases) => self.cases(guard, cells, &cases, true)?,
                    None => {
                        self.diagram(guard, cells, &diagrams::x_sum(shape, cells.len(), total))?
                    }
                }
            }
            Constraint::Skyscraper(ref cells, seen) => {
                let seen = seen.min(shape.digit_count() as u32 + 1);
                let machine = Skyline::new(shape, seen, self.encoder.differ.is_distinct(cells));
                self.diagram(guard, cells, &diagrams::of_machine(shape, &machine, cells.len()))?;
            }
            Constraint::Runs { ref cells, total, is_loop } => {
                self.reserve(
                    u64::from(total).pow(1 + u32::from(is_loop))
                        * (cells.len() * shape.digit_count()) as u64,
                )?;
                self.diagram(
                    guard,
                    cells,
                    &diagrams::of_machine(shape, &Runs { total, is_loop, shift }, cells.len()),
                )?;
            }
            Constraint::Contains(ref cells, ref wanted) => {
                for &(digit, times) in wanted {
                    self.occur(guard, cells, digit, times)?;
                }
                if wanted.iter().map(|(_, (least, _))| least).sum::<usize>() == cells.len() {
                    let digits = wanted.iter().map(|&(digit, _)| digit).collect();
                    cells.iter().for_each(|&cell| self.confine(guard, cell, digits));
                }
            }
            Constraint::SameDigits(ref cells, part) => self.same_digits(guard, cells, part)?,
            Constraint::Circles(ref cells) => self.circles(guard, cells)?,
            Constraint::CountDistinct(ref cells) => {
                self.count_distinct(guard, cells[0], &cells[1..])?
            }
            Constraint::Diagram(ref cells, ref diagram) => self.diagram(guard, cells, diagram)?,
            Constraint::AnyOf(ref alternatives) => {
                let mut clause = vec![!guard];
                for parts in alternatives {
                    clause.push(self.alternative(parts)?);
                }
                self.cells.cnf.add(clause);
            }
            Constraint::Area(ref cells, digits, ref ground) => {
                let inside = cells.iter().map(|&cell| self.member(cell, digits)).collect_vec();
                self.cells.cnf.add(inside.iter().copied());
                self.encoder.theory.add_area(self.cells.cnf.truth, inside, ground.clone());
            }
            Constraint::Regions { ref cells, ref labels, ref ground } => {
                self.encoder.theory.add_regions(
                    Regions::new(self.cells, cells, labels, ground),
                    self.cells.cnf.truth,
                );
            }
            Constraint::Reach { counter, offset, ref arms } => {
                let mut passed = Vec::new();
                for arm in arms {
                    let mut is_unbroken = self.cells.cnf.truth;
                    for (&before, &cell) in arm.iter().tuple_windows() {
                        let same = self.same(before, cell);
                        is_unbroken = !self.cells.cnf.any([!is_unbroken, !same]);
                        passed.push(is_unbroken);
                    }
                }
                self.count_in(guard, counter, offset, &passed)?;
            }
        }
        Ok(())
    }

    /// Fails unless there is room for so many more clauses.
    fn reserve(&self, clauses: u64) -> Written {
        if self.cells.cnf.solver.num_clauses() + clauses > MAX_CLAUSES {
            Err(TooLarge)
        } else {
            Ok(())
        }
    }

    fn digits(&self, cell: Index) -> DigitSet {
        self.cells.marks.get(cell)
    }

    fn union(&self, cells: &[Index]) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |union, &cell| union | self.digits(cell))
    }

    /// That a cell holds one of some digits.
    fn member(&mut self, cell: Index, digits: DigitSet) -> Lit {
        let (inside, outside) = (self.digits(cell) & digits, self.digits(cell) - digits);
        if outside.len() < inside.len()
            || outside.len() == inside.len() && outside.bits() < inside.bits()
        {
            return !self.member(cell, outside);
        }
        let cells = &mut *self.cells;
        *self.encoder.members.entry((cell, inside)).or_insert_with(|| {
            let member = cells.cnf.any(cells.among(cell, inside));
            if inside.len() > 1 {
                let others = cells.among(cell, outside);
                others.iter().for_each(|&other| cells.cnf.add([!member, !other]));
                cells.cnf.add(chain([member], others));
            }
            member
        })
    }

    fn confine(&mut self, guard: Lit, cell: Index, digits: DigitSet) {
        let member = self.member(cell, digits);
        self.cells.cnf.add([!guard, member]);
    }

    fn are_labels(&self, cells: &[Index]) -> bool {
        let regions = self.encoder.theory.regions.as_ref();
        regions.is_some_and(|regions| cells.iter().all(|&cell| regions.has_label(cell)))
    }

    /// That two cells hold the same digit.
    fn same(&mut self, a: Index, b: Index) -> Lit {
        if a == b {
            self.cells.cnf.truth
        } else if self.are_labels(&[a, b]) {
            self.encoder.theory.link(self.cells, a, b)
        } else {
            self.cells.equality(a, b)
        }
    }

    /// A literal under which all of these hold.
    fn alternative(&mut self, parts: &[Constraint]) -> Result<Lit, TooLarge> {
        if let [Constraint::Cases(cells, cases)] = parts
            && let &[cell] = &cells[..]
        {
            return Ok(self.member(cell, cases.iter().copied().flatten().collect()));
        }
        let chosen = self.cells.cnf.new_literal();
        parts.iter().try_for_each(|part| self.write(chosen, part)).map(|()| chosen)
    }

    fn all_different(&mut self, guard: Lit, cells: &[Index]) {
        if self.are_labels(cells) {
            for (&a, &b) in cells.iter().tuple_combinations() {
                let same = self.same(a, b);
                self.cells.cnf.add([!guard, !same]);
            }
            return;
        }
        let digits = self.union(cells);
        if digits.len() < cells.len() {
            return self.cells.cnf.add([!guard]);
        }
        for digit in digits {
            let places = self.cells.places(cells, digit);
            for (&a, &b) in places.iter().tuple_combinations() {
                self.cells.cnf.add([!guard, !a, !b]);
            }
            if digits.len() == cells.len() {
                self.cells.cnf.add(chain([!guard], places));
            }
        }
    }

    fn pair(&mut self, guard: Lit, [a, b]: [Index; 2], rows: &[DigitSet]) {
        let digits = self.shape.digits();
        if self.are_labels(&[a, b]) {
            let is_equality = zip(digits, rows).all(|(digit, &row)| row == digit.into());
            let is_difference = zip(digits, rows).all(|(digit, &row)| row == digits - digit.into());
            if is_equality || is_difference {
                let same = self.same(a, b);
                return self.cells.cnf.add([!guard, same ^ is_difference]);
            }
        }
        let must_differ = self.encoder.differ.sees(a, b);
        let allows = |x: Digit, y: Digit| rows[x.index()].contains(y) && !(must_differ && x == y);
        for (own, other, is_first) in [(a, b, true), (b, a, false)] {
            for digit in self.digits(own) {
                let suits = |&mate: &Digit| {
                    if is_first { allows(digit, mate) } else { allows(mate, digit) }
                };
                let mates = digits.iter().filter(suits).collect();
                let held = self.cells.holds(own, digit);
                let mates = match self.digits(other) - mates {
                    barred if barred.is_empty() => continue,
                    barred if let Some(barred) = barred.only() => {
                        vec![!self.cells.holds(other, barred)]
                    }
                    _ => self.cells.among(other, mates),
                };
                self.cells.cnf.add(chain([!guard, !held], mates));
            }
        }
    }

    fn cases(
        &mut self,
        guard: Lit,
        cells: &[Index],
        cases: &[DigitSet],
        is_distinct: bool,
    ) -> Written {
        self.reserve(3 * cases.len() as u64)?;
        let is_possible = |case: &&[DigitSet]| {
            zip(cells, *case).all(|(&cell, &digits)| !(self.digits(cell) & digits).is_empty())
        };
        let cases = cases.chunks(cells.len()).filter(is_possible).collect_vec();
        let choose = |_| if cases.len() == 1 { guard } else { self.cells.cnf.new_literal() };
        let chosen = (0..cases.len()).map(choose).collect_vec();
        self.cells.cnf.add(chain([!guard], chosen.iter().copied()));
        let mut present = FxHashMap::default();
        for (&case, &own) in zip(&cases, &chosen) {
            zip(cells, case).for_each(|(&cell, &digits)| self.confine(own, cell, digits));
            // Cells that differ, and have as many digits between them, hold them all.
            for &digits in case.iter().unique().filter(|digits| is_distinct && digits.len() > 1) {
                let confined = zip(cells, case)
                    .filter(|&(_, &own)| own == digits)
                    .map(|(&cell, _)| cell)
                    .collect_vec();
                for digit in digits.iter().filter(|_| confined.len() == digits.len()) {
                    let is_present =
                        *present.entry((confined.clone(), digit)).or_insert_with(|| {
                            let places = self.cells.places(&confined, digit);
                            self.cells.cnf.any(places)
                        });
                    self.cells.cnf.add([!own, is_present]);
                }
            }
        }
        for (place, &cell) in cells.iter().enumerate() {
            for digit in self.digits(cell) {
                if !cases.iter().all(|case| case[place].contains(digit)) {
                    let allowing =
                        zip(&cases, &chosen).filter(|(case, _)| case[place].contains(digit));
                    let held = self.cells.holds(cell, digit);
                    self.cells.cnf.add(chain([!guard, !held], allowing.map(|(_, &own)| own)));
                }
            }
        }
        Ok(())
    }

    /// A variable for each state and each move says that it is on the line's way. Unit propagation then does
    /// all that a pass forward and back would.
    fn diagram(&mut self, guard: Lit, cells: &[Index], diagram: &Diagram) -> Written {
        let diagram = diagram.within(|place| self.digits(cells[place]));
        let moves = diagram.layers().iter().flat_map(|layer| layer.iter().map(<[Edge]>::len));
        self.reserve(4 * moves.sum::<usize>() as u64)?;
        let mut states = vec![guard];
        for (&cell, layer) in zip(cells, diagram.layers()) {
            let edges = || layer.iter().flatten();
            let mut entering =
                vec![Vec::new(); edges().map(|edge| edge.to as usize + 1).fold(0, usize::max)];
            let mut reading = vec![Vec::new(); self.shape.digit_count()];
            for (&state, edges) in zip(&states, layer.iter()) {
                let mut leaving = vec![!state];
                for edge in edges {
                    let digits = DigitSet::from_bits(edge.digits.into());
                    let taken = if edges.len() == 1 { state } else { self.cells.cnf.new_literal() };
                    self.cells.cnf.add([!taken, state]);
                    self.confine(taken, cell, digits);
                    leaving.push(taken);
                    entering[edge.to as usize].push(taken);
                    digits.iter().for_each(|digit| reading[digit.index()].push(taken));
                }
                self.cells.cnf.add(leaving);
            }
            for digit in self.digits(cell) {
                let held = self.cells.holds(cell, digit);
                self.cells.cnf.add(chain([!guard, !held], reading[digit.index()].drain(..)));
            }
            states = match entering.len() {
                1 => vec![guard],
                _ => entering.into_iter().map(|moves| self.cells.cnf.any(moves)).collect(),
            };
        }
        Ok(())
    }

    fn sum(&mut self, guard: Lit, equation: &Equation) -> Written {
        let Equation { ref terms, total } = *equation;
        let cells = equation.cells();
        if let Ok(&weight @ (1 | -1)) = terms.iter().map(|(_, weight)| weight).all_equal_value()
            && self.encoder.differ.is_distinct(&cells)
            && let Some(sets) =
                tables::sets_with_total(self.union(&cells), cells.len(), total * weight)
        {
            return self.cases(guard, &cells, &cases_of(sets, cells.len()), true);
        }
        if (1..=MAX_TERMS_OF_DIAGRAM).contains(&terms.len()) {
            let step = |place: usize, sum: &i64, digit| Some(sum + terms[place].1 * digit);
            let diagram =
                Diagram::of_steps(terms.len(), self.shape.digit_count(), 0, step, |&sum| {
                    sum == total
                });
            return self.diagram(guard, &cells, &diagram);
        }
        let (left, right) = terms.split_at(terms.len() / 2);
        let (left, right) = (self.number(left)?, self.number(right)?);
        let rest = self.cells.cnf.taken_from(&right, total);
        self.cells.cnf.equate(guard, &left, &rest);
        Ok(())
    }

    /// The sum of some cells' numbers, each times its weight.
    fn number(&mut self, terms: &[(Index, i64)]) -> Result<Number, TooLarge> {
        if let Some(known) = self.encoder.sums.get(terms) {
            return Ok(known.clone());
        }
        let number = match *terms {
            [] => self.cells.cnf.count(&[]),
            [(cell, weight)] => {
                let digits = self.digits(cell);
                let value = |digit: Digit| weight * i64::from(digit.get());
                let or_more =
                    |digit| digits.iter().filter(|&other| value(other) >= value(digit)).collect();
                let ascending = digits.iter().sorted_by_key(|&digit| value(digit));
                Number(
                    ascending
                        .map(|digit| (value(digit), self.member(cell, or_more(digit))))
                        .collect(),
                )
            }
            _ => {
                let (left, right) = terms.split_at(terms.len() / 2);
                let (left, right) = (self.number(left)?, self.number(right)?);
                self.reserve(3 * left.0.len() as u64 * right.0.len() as u64)?;
                self.cells.cnf.sum(&left, &right)
            }
        };
        self.encoder.sums.insert(terms.to_vec(), number.clone());
        Ok(number)
    }

    fn count(&mut self, literals: &[Lit]) -> Result<Number, TooLarge> {
        self.reserve(literals.len().pow(2) as u64)?;
        Ok(self.cells.cnf.count(literals))
    }

    /// A cell's number plus an offset is how many of some literals are true.
    fn count_in(&mut self, guard: Lit, counter: Index, offset: i64, literals: &[Lit]) -> Written {
        let count = self.count(literals)?;
        let Number(steps) = self.number(&[(counter, 1)])?;
        let counted =
            Number(steps.into_iter().map(|(value, literal)| (value + offset, literal)).collect());
        self.cells.cnf.equate(guard, &count, &counted);
        Ok(())
    }

    fn occur(
        &mut self,
        guard: Lit,
        cells: &[Index],
        digit: Digit,
        (least, most): (usize, usize),
    ) -> Written {
        let places = self.cells.places(cells, digit);
        if least == 1 && most >= places.len() {
            self.cells.cnf.add(chain([!guard], places));
            return Ok(());
        }
        let count = self.count(&places)?;
        let cnf = &mut self.cells.cnf;
        cnf.add([!guard, cnf.at_least(&count, least as i64)]);
        cnf.add([!guard, !cnf.at_least(&count, most.min(places.len()) as i64 + 1)]);
        Ok(())
    }

    fn same_digits(&mut self, guard: Lit, cells: &[Index], part: usize) -> Written {
        for digit in self.union(cells) {
            let mut counts = Vec::new();
            for part in cells.chunks(part) {
                let places = self.cells.places(part, digit);
                counts.push(match self.encoder.differ.is_distinct(part) {
                    true => {
                        let is_present = self.cells.cnf.any(places);
                        self.count(&[is_present])?
                    }
                    false => self.count(&places)?,
                });
            }
            counts.iter().tuple_windows().for_each(|(a, b)| self.cells.cnf.equate(guard, a, b));
        }
        Ok(())
    }

    /// The digits that occur also add up to the number of cells.
    fn circles(&mut self, guard: Lit, cells: &[Index]) -> Written {
        let mut total = self.cells.cnf.count(&[]);
        for digit in self.union(cells) {
            let value = i64::from(digit.get()) - self.shape.shift();
            let places = self.cells.places(cells, digit);
            let count = self.count(&places)?;
            let cnf = &mut self.cells.cnf;
            let occurs = cnf.at_least(&count, 1);
            cnf.add([!guard, !occurs, cnf.at_least(&count, value)]);
            cnf.add([!guard, !cnf.at_least(&count, value + 1)]);
            if value > 0 {
                total = cnf.sum(&total, &Number(vec![(0, cnf.truth), (value, occurs)]));
            }
        }
        let truth = self.cells.cnf.truth;
        self.cells.cnf.equate(guard, &total, &Number(vec![(cells.len() as i64, truth)]));
        Ok(())
    }

    fn count_distinct(&mut self, guard: Lit, counter: Index, cells: &[Index]) -> Written {
        let mut news = Vec::new();
        if self.are_labels(cells) {
            self.reserve((cells.len().pow(2) * self.shape.digit_count()) as u64)?;
            for (place, &cell) in cells.iter().enumerate() {
                let earlier =
                    cells[..place].iter().map(|&other| self.same(other, cell)).collect_vec();
                news.push(!self.cells.cnf.any(earlier));
            }
        } else {
            for digit in self.union(cells) {
                let places = self.cells.places(cells, digit);
                news.push(self.cells.cnf.any(places));
            }
        }
        self.count_in(guard, counter, -self.shape.shift(), &news)
    }
}
