//! The signs that stand for a puzzle's rules.
//!
//! Each family of signs remembers what room it has used. Its `draw` either draws a whole rule, or
//! draws nothing and returns `None` because the sign would be hidden or misread. Such a rule is listed.

mod areas;
mod cages;
mod cells;
mod edges;
mod lines;
mod outline;
mod outside;
mod palette;
mod rings;
mod routes;

use std::collections::HashSet;

use itertools::Itertools;

use self::areas::Areas;
use self::cages::Cages;
use self::cells::Clones;
use self::edges::Edges;
use self::lines::Lines;
pub(super) use self::outline::Patch;
use self::outside::Outside;
use self::rings::Rings;
use self::routes::Routes;
use super::caption::Caption;
use super::figure::{Figure, Point};
use crate::model::{Cell, Layout, Puzzle, Rule, RuleKind, Ruleless, Symbols};

/// From the bottom up. Wider lines lie lower, so that lines of different layers can share a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stratum {
    Shading,
    Thermometers,
    /// The hollows of slow thermometers.
    Bores,
    Bands,
    Diagonals,
    Grid,
    Wires,
    Cages,
    Labels,
    Digits,
}

#[derive(Default)]
pub(super) struct Signs<'a> {
    pub figures: Vec<(Stratum, Figure)>,
    /// The corners of each region, whose border is as heavy as a box's.
    pub borders: Vec<Vec<Point>>,
    /// The cells that have a cage's total in their corner.
    pub totals: HashSet<Cell>,
    /// The cells whose pencil marks have a sign, as odd or even.
    pub parities: HashSet<Cell>,
    pub has_outside_clues: bool,
    pub caption: Caption<'a>,
}

impl<'a> Signs<'a> {
    pub fn of(puzzle: &'a Puzzle, symbols: &Symbols) -> Self {
        let (mut signs, layout) = (Self::default(), puzzle.layout());
        let has_short_thermometers = lines::has_short_thermometers(puzzle);
        let mut room = Room { has_short_thermometers, ..Room::default() };
        for rule in puzzle.rules().sorted_by_key(|rule| turn(rule)) {
            if room.draw(rule, &layout, symbols, &mut signs).is_none() {
                signs.caption.list(rule);
            }
        }
        room.areas.mark_strays(layout.shape, &mut signs);
        for cell in puzzle.blanks().filter(|_| is_variant(puzzle)) {
            let marks = (cell, puzzle.marks(cell));
            if cells::draw_parity(marks, layout.shape, &room.routes, &mut signs).is_some() {
                signs.parities.insert(cell);
            }
        }
        signs
    }

    fn add(&mut self, layer: Stratum, figures: impl IntoIterator<Item = Figure>) {
        self.figures.extend(figures.into_iter().map(|figure| (layer, figure)));
    }
}

/// Whether it has a rule besides `latin`. Its pencil marks are then taken for a setter's clues.
pub(super) fn is_variant(puzzle: &Puzzle) -> bool {
    Ruleless::prove(puzzle).is_none()
}

/// A kind's name and numbers, such as `whisper 5`.
pub(super) fn title(kind: &RuleKind) -> String {
    Rule::from(kind.clone()).to_string()
}

/// Signs that have only one place go before those that can move, or that speak of other signs.
fn turn(rule: &Rule) -> u8 {
    use RuleKind::*;
    match rule.kind {
        Cage(_) | Sum(_) | Sandwich(_) | SameValues { .. } => 1,
        Thermo if rule.cells.len() == 2 => 2,
        NonConsecutive | NoRatio(_) | NoXv | Table(_) => 3,
        _ => 0,
    }
}

#[derive(Default)]
struct Room {
    areas: Areas,
    cages: Cages,
    clones: Clones,
    edges: Edges,
    lines: Lines,
    outside: Outside,
    rings: Rings,
    routes: Routes,
    has_short_thermometers: bool,
}

impl Room {
    fn draw(
        &mut self,
        rule: &Rule,
        layout: &Layout,
        symbols: &Symbols,
        signs: &mut Signs,
    ) -> Option<()> {
        use RuleKind::*;
        let Self { areas, cages, clones, edges, lines, outside, rings, routes, .. } = self;
        let shape = layout.shape;
        match &rule.kind {
            // The missing boxes are its sign.
            Latin => {}
            // The grid shows these.
            Grid { .. } | Holes | Layer { .. } | Subgrids => {}
            Raw if !layout.shape.holes().is_empty() => {}
            Digits { .. }
            | Raw
            | NoTies
            | AntiTaxicab
            | DutchFlatmates
            | Doppelganger
            | YinYang
            | Chaos(_) => signs.caption.explain([], rule),
            DisjointGroups | AntiKnight | AntiKing | GlobalEntropy | GlobalMod => {
                signs.caption.explain([], rule)
            }
            MainDiagonal | AntiDiagonal | Diagonal => {
                lines::draw_diagonals(rule, shape.side(), signs)
            }
            Region => {
                areas.border(rule, layout, signs).or_else(|| areas.shade(rule, layout, signs))?
            }
            Distinct | Windoku | ColumnIndex | RowIndex | BoxIndex => {
                areas.shade(rule, layout, signs)?
            }
            &Cage(total) => cages.draw(total, &rule.cells, signs)?,
            Quad(values) => {
                let numbers = values.iter().map(|value| value + shape.shift() as u8).collect_vec();
                cages.draw_quad(&numbers, &rule.cells, symbols, signs)?
            }
            Difference(_) | Ratio(_) => edges.draw(rule, signs)?,
            NonConsecutive | NoRatio(_) | NoXv => edges.name_negative(rule, signs)?,
            &Sum(total) => (edges.draw(rule, signs))
                .or_else(|| outside.draw_little_killer(total, &rule.cells, shape, signs))?,
            Sandwich(_) | XSum(_) | Skyscraper(_) | NumberedRoom(_) => {
                outside.draw(rule, shape, symbols, signs)?
            }
            Thermo if self.has_short_thermometers => {
                lines::draw_thermometer(rule, routes, signs).or_else(|| edges.draw(rule, signs))?
            }
            Thermo | SlowThermo => {
                edges.draw(rule, signs).or_else(|| lines::draw_thermometer(rule, routes, signs))?
            }
            Whisper(_) | Renban | Palindrome | Zipper | RegionSum | Nabner | Modular(_)
            | Entropic | SumLine(_) | SumLoop(_) | Pairs(_) | AllPairs(_) => {
                lines.draw(rule, routes, signs)?
            }
            &Arrow { circle: length } => rings.draw_arrow(rule, length as usize, routes, signs)?,
            DoubleArrow | Between | Lockout(_) => rings.draw_two_ended(rule, routes, signs)?,
            CountingCircles => rings.draw_counting(rule, signs)?,
            &SameValues { parts } if parts as usize == rule.cells.len() => {
                clones.draw(&rule.cells, cages, signs)?
            }
            Table(_) => cells::draw_parity(rule.as_marks(shape)?, shape, routes, signs)?,
            WeightedSum { .. }
            | SameValues { .. }
            | AllOf(_)
            | AnyOf(_)
            | Regex(_)
            | Automaton { .. }
            | Counts(_)
            | CountDistinct
            | EqualSum { .. }
            | ValueIndex
            | Rellik(_)
            | Equality
            | HiddenSkyscraper(_)
            | FullRank(_)
            | TiedRank(_)
            | Connected { .. }
            | ChaosCount(_)
            | ChaosArrow { .. } => return None,
        }
        Some(())
    }
}
