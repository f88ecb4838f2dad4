//! Rings around digits, and the thin lines that start from them.

use std::collections::HashMap;

use itertools::{Itertools, chain};

use super::super::figure::{Colour, Figure, Paint, Point, Stroke};
use super::routes::{Look, Meeting, Routes, touch};
use super::{Signs, Stratum, title};
use crate::model::{Cell, Rule, RuleKind};

const WIDTH: f64 = 0.04;
/// Dark enough to show on a palindrome.
const ARROW: Stroke = Stroke::solid(Colour(0x7d7d7d), WIDTH);
const DOUBLE_ARROW: Stroke = Stroke::solid(Colour(0xeb9c8a), WIDTH);
const BETWEEN: Stroke = Stroke::solid(Colour(0xc09fe0), WIDTH);
const LOCKOUT: Stroke = Stroke::solid(Colour(0x82b6ee), WIDTH);
const COUNTING: Stroke = Stroke::solid(Colour(0x6cc79a), WIDTH);

const RADIUS: f64 = 0.37;
const DIAMOND_RADIUS: f64 = 0.47;
const BARB: f64 = 0.13;
/// How far a head stops short of its cell's centre, so that a digit leaves it in sight.
const HEAD_ROOM: f64 = 0.2;

/// Lines may share a ring only if it is the same ring.
#[derive(Clone, PartialEq, Eq)]
struct Ring {
    kind: RuleKind,
    first: Cell,
    last: Cell,
}

#[derive(Default)]
pub(super) struct Rings {
    taken: HashMap<Cell, Ring>,
    /// Lockout lines have one look, which can stand for only one gap.
    lockout: Option<RuleKind>,
    /// Likewise, two sets of counting circles would read as one.
    has_counting: bool,
}

impl Rings {
    pub fn draw_arrow(
        &mut self,
        rule: &Rule,
        length: usize,
        routes: &mut Routes,
        signs: &mut Signs,
    ) -> Option<()> {
        let (pill, shaft) = rule.cells.split_at(length);
        let ring = Ring { kind: rule.kind.clone(), first: pill[0], last: pill[length - 1] };
        let fits = pill.iter().all(|cell| self.can_hold(*cell, &ring) && !shaft.contains(cell));
        if !fits || !reads_in_order(pill) {
            return None;
        }
        // From a pill's flank a line leaves squarely, so it always meets the rim at `RADIUS`.
        let is_aslant = |cell: &&Cell| cell.row != shaft[0].row && cell.column != shaft[0].column;
        let start = pill.iter().filter(|&&cell| touch(cell, shaft[0])).min_by_key(is_aslant)?;
        let path = chain([start], shaft).copied().collect_vec();
        let look = Look { layer: Stratum::Wires, colour: ARROW.colour, meeting: Meeting::AsArrows };
        let mut visits = look.along(&path, false)?;
        visits.extend(pill.iter().map(|&cell| look.start_in(cell)));
        routes.take(visits)?;

        let (points, [_, heading]) = trimmed(&path, |_| RADIUS, |_| HEAD_ROOM);
        let head = Figure::chevron(points[points.len() - 1], heading, BARB, ARROW);
        let reach = Point::new(RADIUS, RADIUS);
        let corner = Point::centre(ring.first) - reach;
        let size = Point::centre(ring.last) + reach - corner;
        let rim =
            Figure::Rectangle { corner, size, rounding: RADIUS, paint: Paint::outlined(ARROW) };
        signs.add(Stratum::Wires, [rim, Figure::Polyline { points, stroke: ARROW }, head]);
        signs.caption.explain(sample(&rule.kind, ARROW), "arrow");
        self.taken.extend(pill.iter().map(|&cell| (cell, ring.clone())));
        Some(())
    }

    pub fn draw_two_ended(
        &mut self,
        rule: &Rule,
        routes: &mut Routes,
        signs: &mut Signs,
    ) -> Option<()> {
        let Rule { kind, cells } = rule;
        let is_lockout = matches!(kind, RuleKind::Lockout(_));
        let stroke = match kind {
            RuleKind::DoubleArrow => DOUBLE_ARROW,
            RuleKind::Between => BETWEEN,
            _ if self.lockout.as_ref().is_none_or(|drawn| drawn == kind) => LOCKOUT,
            _ => return None,
        };
        let ends = [cells[0], cells[cells.len() - 1]].map(|cell| Ring::around(cell, kind));
        if !ends.iter().all(|ring| self.can_hold(ring.first, ring)) {
            return None;
        }
        let look = Look { layer: Stratum::Wires, colour: stroke.colour, meeting: Meeting::AtEnds };
        routes.take(look.along(cells, false)?)?;

        let to_rim = |heading: Point| {
            if is_lockout { DIAMOND_RADIUS / (heading.x.abs() + heading.y.abs()) } else { RADIUS }
        };
        let (points, headings) = trimmed(cells, to_rim, to_rim);
        if *kind == RuleKind::DoubleArrow {
            let tips = [points[0], points[points.len() - 1]].into_iter().zip(headings);
            signs.add(
                Stratum::Wires,
                tips.map(|(tip, out)| Figure::chevron(tip, out, BARB, stroke)),
            );
        }
        signs.add(Stratum::Wires, [Figure::Polyline { points, stroke }]);
        ends.into_iter().for_each(|ring| self.add(ring, stroke, signs));
        signs.caption.explain(sample(kind, stroke), title(kind));
        if is_lockout {
            self.lockout = Some(kind.clone());
        }
        Some(())
    }

    pub fn draw_counting(&mut self, rule: &Rule, signs: &mut Signs) -> Option<()> {
        if self.has_counting || rule.cells.iter().any(|cell| self.taken.contains_key(cell)) {
            return None;
        }
        self.has_counting = true;
        for &cell in &rule.cells {
            self.add(Ring::around(cell, &rule.kind), COUNTING, signs);
        }
        let sample = rim(&rule.kind, Point::ORIGIN, COUNTING.scaled(2.0));
        signs.caption.explain([sample], rule.kind.name());
        Some(())
    }

    fn can_hold(&self, cell: Cell, ring: &Ring) -> bool {
        self.taken.get(&cell).is_none_or(|taken| taken == ring)
    }

    fn add(&mut self, ring: Ring, stroke: Stroke, signs: &mut Signs) {
        signs.add(Stratum::Wires, [rim(&ring.kind, Point::centre(ring.first), stroke)]);
        self.taken.insert(ring.first, ring);
    }
}

impl Ring {
    fn around(cell: Cell, kind: &RuleKind) -> Self {
        Self { kind: kind.clone(), first: cell, last: cell }
    }
}

/// A pill is read rightward or downward.
fn reads_in_order(pill: &[Cell]) -> bool {
    [(0, 1), (1, 0)].iter().any(|&(down, across)| {
        pill.array_windows().all(|[a, b]| *b == Cell::new(a.row + down, a.column + across))
    })
}

fn rim(kind: &RuleKind, centre: Point, stroke: Stroke) -> Figure {
    let paint = Paint::outlined(stroke);
    match kind {
        RuleKind::Lockout(_) => Figure::diamond(centre, DIAMOND_RADIUS, paint),
        _ => Figure::Circle { centre, radius: RADIUS, paint },
    }
}

/// The centres of a line's cells, with each end cut back by a length that may depend on its heading;
/// and those headings, which point out of the line.
fn trimmed(
    cells: &[Cell],
    at_start: impl Fn(Point) -> f64,
    at_end: impl Fn(Point) -> f64,
) -> (Vec<Point>, [Point; 2]) {
    let mut points = cells.iter().copied().map(Point::centre).collect_vec();
    let last = points.len() - 1;
    let (back, on) = (points[1].heading(points[0]), points[last - 1].heading(points[last]));
    points[0] = points[0] - back * at_start(back);
    points[last] = points[last] - on * at_end(on);
    (points, [back, on])
}

/// One end of a line, for the legend.
fn sample(kind: &RuleKind, stroke: Stroke) -> Vec<Figure> {
    let (near, far, stroke) = (Point::new(0.02, 0.0), Point::new(0.55, 0.0), stroke.scaled(1.6));
    let rim = rim(kind, Point::ORIGIN, stroke.scaled(1.4)).placed(0.7, Point::new(-0.25, 0.0));
    let head = match kind {
        RuleKind::Arrow { .. } => Some(Figure::chevron(far, near.heading(far), 0.18, stroke)),
        RuleKind::DoubleArrow => Some(Figure::chevron(near, far.heading(near), 0.18, stroke)),
        _ => None,
    };
    chain([rim, Figure::Polyline { points: vec![near, far], stroke }], head).collect()
}
