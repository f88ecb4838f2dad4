//! Clues in the margin, each of which looks along a whole line of cells.

use std::collections::HashSet;

use itertools::{Itertools, chain};

use super::super::figure::{Colour, Figure, Paint, Point, Stroke, Text};
use super::{Signs, Stratum};
use crate::format::geometry::{Coordinates, SLANTING, STRAIGHT, View, views};
use crate::model::{Cell, Rule, RuleKind, Shape, Symbols};

const PEN: Stroke = Stroke::solid(Colour(0x555555), 0.03);
const SIZE: f64 = 0.46;
/// The most characters of a clue.
const MAX_LENGTH: usize = 4;

#[derive(Default)]
pub(super) struct Outside {
    taken: HashSet<Coordinates>,
}

impl Outside {
    /// The frame around the number tells the kinds apart, even without colour.
    pub fn draw(
        &mut self,
        rule: &Rule,
        shape: Shape,
        symbols: &Symbols,
        signs: &mut Signs,
    ) -> Option<()> {
        let (centre, paint) = (Point::ORIGIN, Paint::outlined(PEN));
        let (clue, frame, room) = match rule.kind {
            RuleKind::Sandwich(total) => (total.to_string(), None, 0.8),
            RuleKind::XSum(total) => {
                (total.to_string(), Some(Figure::Circle { centre, radius: 0.38, paint }), 0.56)
            }
            RuleKind::Skyscraper(seen) => {
                (seen.to_string(), Some(Figure::square(centre, 0.33, paint)), 0.56)
            }
            RuleKind::NumberedRoom(digit) => (
                symbols.name(shape.digit_of(digit.into())?),
                Some(Figure::diamond(centre, 0.43, paint)),
                0.42,
            ),
            _ => return None,
        };
        let mut choices = views(&rule.cells, STRAIGHT, shape);
        if matches!(rule.kind, RuleKind::Sandwich(_)) {
            choices.extend(views(&reversed(&rule.cells), STRAIGHT, shape));
        }
        let view = self.take(choices, &clue, signs)?;
        let sign = |clue: &str| {
            chain(frame.clone(), [Figure::Text(Text::new(clue, centre, SIZE).within(room))])
        };
        signs.add(Stratum::Labels, sign(&clue).map(|part| part.placed(1.0, view.centre())));
        let sample = sign("n").map(|part| part.placed(1.15, centre));
        signs.caption.explain(sample, format!("{} n", rule.kind.name()));
        Some(())
    }

    pub fn draw_little_killer(
        &mut self,
        total: i32,
        cells: &[Cell],
        shape: Shape,
        signs: &mut Signs,
    ) -> Option<()> {
        // A sum has no order, but the end that the rule names first is the setter's choice.
        let mut line = cells.iter().copied().sorted().collect_vec();
        if line.last() == cells.first() {
            line.reverse();
        }
        let choices = [&line, &reversed(&line)].map(|line| views(line, SLANTING, shape));
        let clue = total.to_string();
        let view = self.take(choices.concat(), &clue, signs)?;
        let step = Point::new(view.step[1].into(), view.step[0].into());
        signs
            .add(Stratum::Labels, pointer(&clue, step).map(|part| part.placed(1.0, view.centre())));
        let sample = pointer("n", Point::new(1.0, 1.0));
        let sample = sample.map(|part| part.placed(1.15, Point::new(-0.1, -0.1)));
        signs.caption.explain(sample, "little killer: sum n");
        Some(())
    }

    /// Takes the first view that is free.
    fn take(&mut self, views: Vec<View>, clue: &str, signs: &mut Signs) -> Option<View> {
        let is_free = |view: &View| !self.taken.contains(&view.from);
        let view = views.into_iter().find(is_free).filter(|_| clue.len() <= MAX_LENGTH)?;
        self.taken.insert(view.from);
        signs.has_outside_clues = true;
        Some(view)
    }
}

impl View {
    fn centre(self) -> Point {
        Point::new(f64::from(self.from[1]) + 0.5, f64::from(self.from[0]) + 0.5)
    }
}

fn reversed(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().rev().copied().collect()
}

/// A number, with a small arrow toward the corner that its line starts at.
fn pointer(clue: &str, step: Point) -> [Figure; 3] {
    let (tail, tip) = (step * 0.2, step * 0.42);
    [
        Figure::Text(Text::new(clue, step * -0.05, 0.42).within(0.66)),
        Figure::Polyline { points: vec![tail, tip], stroke: PEN },
        Figure::chevron(tip, tail.heading(tip), 0.1, PEN),
    ]
}
