//! Signs on the edge between two neighbours, and the rules about edges that have none.

use std::collections::{HashMap, HashSet};

use super::super::figure::{Colour, Figure, Paint, Point, Stroke, Text};
use super::{Signs, Stratum, title};
use crate::format::geometry::is_edge;
use crate::model::{Cell, Rule, RuleKind, two_by_two};

const RIM: Stroke = Stroke::solid(Colour::BLACK, 0.02);
const MAX_NUMBER: u32 = 99;
/// The signs are too small for the legend as they are.
const SAMPLE_SCALE: f64 = 2.4;

/// Two cells in reading order.
type Edge = [Cell; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Dot,
    Letter,
    Inequality,
}

#[derive(Default)]
pub(super) struct Edges {
    taken: HashMap<Edge, Family>,
    has_v: bool,
}

impl Edges {
    pub fn draw(&mut self, rule: &Rule, signs: &mut Signs) -> Option<()> {
        use RuleKind::*;
        let [a, b] = rule.cells[..] else { return None };
        if !is_edge(&rule.cells) || self.taken.contains_key(&edge(a, b)) {
            return None;
        }
        let (from, to) = (Point::centre(a), Point::centre(b));
        let (white, black, usual) =
            (Colour::WHITE.fixed(), Colour::BLACK.fixed(), title(&rule.kind));
        let (family, sign, sample, meaning) = match rule.kind {
            Difference(1) => (Family::Dot, dot(white), dot(white), usual),
            Ratio(2) => (Family::Dot, dot(black), dot(black), usual),
            Difference(gap @ ..=MAX_NUMBER) => {
                let sign = numbered(gap, white, black);
                (Family::Dot, sign, numbered("n", white, black), "difference n".into())
            }
            Ratio(ratio @ ..=MAX_NUMBER) => {
                let sign = numbered(ratio, black, white);
                (Family::Dot, sign, numbered("n", black, white), "ratio n".into())
            }
            Sum(10) => (Family::Letter, letter('X'), letter('X'), usual),
            Sum(5) => (Family::Letter, letter('V'), letter('V'), usual),
            // One that points down would pass for a V.
            Thermo if !(self.has_v && a.row > b.row) => {
                let sample = inequality(Point::new(-1.0, 0.0));
                (Family::Inequality, inequality(to.heading(from)), sample, "less than".into())
            }
            _ => return None,
        };
        self.taken.insert(edge(a, b), family);
        self.has_v |= rule.kind == Sum(5);
        signs
            .add(Stratum::Labels, sign.into_iter().map(|part| part.placed(1.0, (from + to) * 0.5)));
        let sample = sample.into_iter().map(|part| part.placed(SAMPLE_SCALE, Point::ORIGIN));
        signs.caption.explain(sample, meaning);
        Some(())
    }

    /// Names a rule about all neighbours. That says it all if it exempts none, or just those with a dot
    /// or a letter.
    pub fn name_negative(&self, rule: &Rule, signs: &mut Signs) -> Option<()> {
        let (family, places) = match rule.kind {
            RuleKind::NoXv => (Family::Letter, "an X or a V"),
            _ => (Family::Dot, "a dot"),
        };
        if rule.cells.is_empty() {
            signs.caption.explain([], rule);
            return Some(());
        }
        let exempt: HashSet<Edge> = two_by_two(&rule.cells).collect();
        let is_marked = |edge| self.taken.get(edge) == Some(&family);
        let marked = self.taken.values().filter(|&&taken| taken == family);
        let is_shown = exempt.iter().all(is_marked) && marked.count() == exempt.len();
        let places = if is_shown { places } else { "its pairs below" };
        signs.caption.explain([], format!("{} except at {places}", title(&rule.kind)));
        is_shown.then_some(())
    }
}

fn edge(a: Cell, b: Cell) -> Edge {
    [a.min(b), a.max(b)]
}

fn disc(radius: f64, fill: Colour, stroke: Option<Stroke>) -> Figure {
    Figure::Circle { centre: Point::ORIGIN, radius, paint: Paint { fill: Some(fill), stroke } }
}

fn dot(fill: Colour) -> Vec<Figure> {
    vec![disc(0.11, fill, Some(RIM))]
}

fn numbered(number: impl ToString, fill: Colour, colour: Colour) -> Vec<Figure> {
    let text = Text::new(number, Point::ORIGIN, 0.23).within(0.23);
    vec![disc(0.15, fill, Some(RIM)), Figure::Text(Text { colour, ..text })]
}

fn letter(letter: char) -> Vec<Figure> {
    let text = Text { is_bold: true, ..Text::new(letter, Point::ORIGIN, 0.3) };
    vec![disc(0.15, Colour::WHITE, None), Figure::Text(text)]
}

/// It points at the smaller digit.
fn inequality(heading: Point) -> Vec<Figure> {
    let stroke = Stroke::solid(Colour::BLACK, 0.035);
    vec![disc(0.14, Colour::WHITE, None), Figure::chevron(heading * 0.06, heading, 0.11, stroke)]
}
