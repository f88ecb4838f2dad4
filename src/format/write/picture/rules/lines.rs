//! Coloured lines, thermometers and diagonals.

use std::collections::HashSet;

use itertools::{Itertools, chain};

use super::super::figure::{Colour, Figure, Paint, Point, Stroke};
use super::palette::Palette;
use super::routes::{Look, Meeting, Routes};
use super::{Signs, Stratum, title};
use crate::model::{Puzzle, Rule, RuleKind};

const BAND_WIDTH: f64 = 0.15;
/// For tables of pairs, and for a kind that has used both shades of its own colour.
const SPARES: [Colour; 5] =
    [Colour(0xff8fc0), Colour(0x7f8ff0), Colour(0xb5b84a), Colour(0xf59440), Colour(0x5fae8f)];

const DIAGONAL: Stroke = Stroke::solid(Colour(0x5cb8e6), 0.03);

const GLASS: Colour = Colour(0xd0d0d0);
const TUBE_WIDTH: f64 = 0.3;
const BULB_RADIUS: f64 = 0.34;
/// Of a slow thermometer, which is hollow.
const WALL: f64 = 0.06;

#[derive(Default)]
pub(super) struct Lines {
    palette: Palette,
}

impl Lines {
    /// Two lines of one colour that meet would read as one, so the later tries a second colour.
    pub fn draw(&mut self, rule: &Rule, routes: &mut Routes, signs: &mut Signs) -> Option<()> {
        if matches!(&rule.kind, RuleKind::Pairs(pairs) | RuleKind::AllPairs(pairs) if !is_symmetric(pairs))
        {
            return None;
        }
        let meaning = title(&rule.kind);
        (self.draw_as(&meaning, rule, routes, signs))
            .or_else(|| self.draw_as(&format!("also {meaning}"), rule, routes, signs))
    }

    fn draw_as(
        &mut self,
        meaning: &str,
        rule: &Rule,
        routes: &mut Routes,
        signs: &mut Signs,
    ) -> Option<()> {
        use RuleKind::*;
        let own = customary(&rule.kind);
        let colour = self.palette.offer(meaning, chain!(own, own.map(Colour::darker), SPARES))?;
        let meeting = if matches!(rule.kind, Whisper(_) | Pairs(_)) {
            Meeting::Freely
        } else {
            Meeting::Never
        };
        // On other lines a cell that is named again means more, or less, than a loop would say.
        let (cells, is_closed) = match (&rule.kind, &rule.cells[..]) {
            (SumLoop(_), cells) => (cells, true),
            (Renban | Nabner, [first, .., last]) if first == last => (&rule.cells[1..], true),
            (_, cells) => (cells, false),
        };
        routes.take(Look { layer: Stratum::Bands, colour, meeting }.along(cells, is_closed)?)?;
        self.palette.take(meaning, colour);

        let stroke = Stroke::solid(colour, BAND_WIDTH);
        let path = chain(cells, cells.first().filter(|_| is_closed));
        let points = path.copied().map(Point::centre).collect();
        signs.add(Stratum::Bands, [Figure::Polyline { points, stroke }]);
        let points = vec![Point::new(-0.3, 0.0), Point::new(0.3, 0.0)];
        signs.caption.explain([Figure::Polyline { points, stroke: stroke.scaled(2.4) }], meaning);
        Some(())
    }
}

/// A line does not show which end is its first.
fn is_symmetric(pairs: &[[u8; 2]]) -> bool {
    let allowed: HashSet<_> = pairs.iter().collect();
    pairs.iter().all(|&[a, b]| allowed.contains(&[b, a]))
}

/// Light enough to carry a digit.
fn customary(kind: &RuleKind) -> Option<Colour> {
    use RuleKind::*;
    Some(Colour(match kind {
        Whisper(_) => 0x70dd70,
        Renban => 0xee99ee,
        Palindrome => 0xbbbbbb,
        Zipper => 0xb9a6f5,
        RegionSum => 0x7cc8ff,
        Nabner => 0xf0d848,
        Modular(_) => 0x4ccfc0,
        Entropic => 0xffb877,
        SumLine(_) => 0xc4a07c,
        SumLoop(_) => 0xff8c85,
        _ => return None,
    }))
}

/// A thermometer of two cells is also an inequality. It is taken for a thermometer where there are
/// longer ones and the short ones stand apart, as those around a fortress do not.
pub(super) fn has_short_thermometers(puzzle: &Puzzle) -> bool {
    let thermos = puzzle.rules().filter(|rule| rule.kind == RuleKind::Thermo);
    let (short, long): (Vec<_>, Vec<_>) = thermos.partition(|rule| rule.cells.len() == 2);
    !long.is_empty() && short.iter().flat_map(|rule| &rule.cells).all_unique()
}

pub(super) fn draw_thermometer(rule: &Rule, routes: &mut Routes, signs: &mut Signs) -> Option<()> {
    let is_slow = rule.kind == RuleKind::SlowThermo;
    let meeting = Meeting::FromBulb { is_slow };
    let look = Look { layer: Stratum::Thermometers, colour: GLASS, meeting };
    routes.take(look.along(&rule.cells, false)?)?;

    let path = rule.cells.iter().copied().map(Point::centre).collect_vec();
    let stub = [Point::new(-0.2, 0.0), Point::new(0.45, 0.0)];
    let mut sample = Vec::from(thermometer(&stub, GLASS, 0.0));
    signs.add(Stratum::Thermometers, thermometer(&path, GLASS, 0.0));
    if is_slow {
        sample.extend(thermometer(&stub, Colour::WHITE, 1.5 * WALL));
        signs.add(Stratum::Bores, thermometer(&path, Colour::WHITE, WALL));
    }
    signs.caption.explain(sample, rule.kind.name());
    Some(())
}

/// A bulb and its tube, made thinner all around by `inset`.
fn thermometer(path: &[Point], colour: Colour, inset: f64) -> [Figure; 2] {
    let stroke = Stroke::solid(colour, TUBE_WIDTH - 2.0 * inset);
    [
        Figure::Circle {
            centre: path[0],
            radius: BULB_RADIUS - inset,
            paint: Paint::filled(colour),
        },
        Figure::Polyline { points: path.to_vec(), stroke },
    ]
}

pub(super) fn draw_diagonals(rule: &Rule, side: usize, signs: &mut Signs) {
    let slopes: &[f64] = match rule.kind {
        RuleKind::MainDiagonal => &[1.0],
        RuleKind::AntiDiagonal => &[-1.0],
        _ => &[1.0, -1.0],
    };
    let across = |middle: Point, radius: f64, stroke| {
        let reaches = slopes.iter().map(move |&slope| Point::new(1.0, slope) * radius);
        reaches.map(move |reach| Figure::Polyline {
            points: vec![middle - reach, middle + reach],
            stroke,
        })
    };
    let half = side as f64 / 2.0;
    signs.add(Stratum::Diagonals, across(Point::new(half, half), half, DIAGONAL));
    signs.caption.explain(across(Point::ORIGIN, 0.35, DIAGONAL.scaled(2.0)), rule);
}
