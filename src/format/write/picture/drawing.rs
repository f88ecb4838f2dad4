//! One grid as figures: its lines and digits, among the signs of its rules and above their caption.

use itertools::Itertools;

use super::figure::{Anchor, Colour, Figure, Paint, Point, Stroke, Text};
use super::rules::{Patch, Signs, Stratum};
use super::sheet::Scene;
use crate::model::{Cell, Digit, Layer, Puzzle, RuleKind, Symbols, Unit};

const SOLVED: Colour = Colour(0x1755a0);
const PENCIL: Colour = Colour(0x555555);
/// Marks on a coloured line need more contrast.
const DARK_PENCIL: Colour = Colour(0x222222);

/// How much of a cell's width its pencil marks take: nearly all, or what cages and dots leave.
const FULL_SPAN: f64 = 0.88;
const NARROW_SPAN: f64 = 0.72;
/// What a cage's total takes from the top of that.
const TOTAL_HEIGHT: f64 = 0.14;

/// The size of a caption's letters, and the space above it, in millimetres.
const CAPTION_SIZE: f64 = 2.6;
const CAPTION_GAP: f64 = 2.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Drawing {
    pub givens: Puzzle,
    pub blanks: Blanks,
    pub symbols: Symbols,
    /// Whether its caption explains the rules, and does not just name them.
    pub is_in_words: bool,
}

/// What is drawn in the cells without a given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Blanks {
    /// The puzzle's pencil marks, where they exclude a digit and have no sign.
    Clues,
    /// Each one's digit or pencil marks in another puzzle.
    Marks(Puzzle),
}

impl Drawing {
    /// `width` is in millimetres.
    pub fn scene(&self, width: f64) -> Scene {
        let shape = self.givens.shape();
        let mut signs = Signs::of(&self.givens, &self.symbols);
        if self.is_in_words {
            signs.caption.put_in_words(&self.givens);
        }
        let margin = if signs.has_outside_clues { 1.0 } else { 0.0 };
        let reach = |axis: usize, main| {
            shape.layers().iter().map(|layer| layer.end()[axis]).fold(main, usize::max)
        };
        let pitch = width / (reach(1, shape.side()) as f64 + 2.0 * margin);
        let span = reach(0, shape.row_count()) as f64 + 2.0 * margin;

        let digits = shape
            .cells()
            .filter(|&cell| !shape.is_hole(cell))
            .flat_map(|cell| self.digits(cell, &signs));
        let digits = digits.chain(shape.layers().iter().map(title));
        let digits = digits.map(|text| (Stratum::Digits, Figure::Text(text))).collect_vec();
        let lines = self.lines(&signs.borders, pitch).into_iter().map(|line| (Stratum::Grid, line));
        let mut figures = (signs.figures.into_iter().chain(lines).chain(digits))
            .sorted_by_key(|&(layer, _)| layer)
            .map(|(_, figure)| figure.placed(1.0, Point::new(margin, margin)))
            .collect_vec();

        let (caption, depth) = signs.caption.set(width / CAPTION_SIZE);
        let corner = Point::new(0.0, span + CAPTION_GAP / pitch);
        let height =
            span * pitch + if depth > 0.0 { CAPTION_GAP + depth * CAPTION_SIZE } else { 0.0 };
        figures.extend(caption.into_iter().map(|part| part.placed(CAPTION_SIZE / pitch, corner)));
        Scene { figures, pitch, margin, height }
    }

    /// Light lines between cells, and heavy ones around boxes and regions.
    fn lines(&self, borders: &[Vec<Point>], pitch: f64) -> Vec<Figure> {
        let shape = self.givens.shape();
        // Lines neither vanish among tiny cells nor grow with huge ones.
        let stroke =
            |colour, weight| Stroke::solid(colour, weight * pitch.clamp(3.0, 10.0) / pitch);
        let (light, heavy) = (stroke(Colour(0x888888), 0.02), stroke(Colour::BLACK, 0.07));
        let size = [shape.row_count(), shape.column_count()];
        let ruling = |rows, columns, stroke| Figure::Ruling {
            corner: Point::ORIGIN,
            size,
            rows,
            columns,
            stroke,
        };
        let mut lines = Vec::new();
        let mut patches =
            shape.layers().iter().map(|layer| layer.cells().collect_vec()).collect_vec();
        if shape.holes().is_empty() {
            lines.extend([
                ruling(1, 1, light),
                ruling(shape.band_height(), shape.box_columns(), heavy),
            ]);
        } else {
            patches.push(shape.main_cells().filter(|&cell| !shape.is_hole(cell)).collect());
        }
        let square = |&cell| Figure::square(Point::centre(cell), 0.5, Paint::outlined(light));
        lines.extend(patches.iter().flatten().map(square));
        patches.extend(self.regions());
        let outlines = patches
            .iter()
            .filter_map(|cells| Patch::new(cells))
            .flat_map(|patch| patch.borders(0.0));
        let paint = Paint::outlined(heavy);
        lines.extend(
            borders.iter().cloned().chain(outlines).map(|points| Figure::Polygon { points, paint }),
        );
        lines
    }

    /// The boxes that no ruling draws, and the regions of a chaos construction once they are known.
    fn regions(&self) -> Vec<Vec<Cell>> {
        let layout = self.givens.layout();
        let shape = layout.shape;
        let boxes = shape
            .all_units()
            .filter(|unit| matches!(unit, Unit::Box(_)) && !shape.holes().is_empty());
        let mut regions = boxes
            .map(|unit| shape.cells_of(unit).collect_vec())
            .filter(|cells| !cells.is_empty())
            .collect_vec();
        let known = if let Blanks::Marks(other) = &self.blanks { other } else { &self.givens };
        for rule in self.givens.rules() {
            match rule.kind {
                RuleKind::Subgrids => regions.extend(layout.subgrid_boxes(rule)),
                RuleKind::Chaos(_) => {
                    let labelled = shape
                        .main_cells()
                        .into_group_map_by(|&cell| known.given(layout.region_cell(cell)));
                    if !labelled.contains_key(&None) {
                        regions.extend(labelled.into_values().sorted());
                    }
                }
                _ => {}
            }
        }
        regions
    }

    fn digits(&self, cell: Cell, signs: &Signs) -> Vec<Text> {
        let marks = match &self.blanks {
            Blanks::Marks(other) => other.marks(cell),
            Blanks::Clues => self.givens.marks(cell),
        };
        let (has_clues, is_free) =
            (self.blanks == Blanks::Clues, marks.len() == self.givens.shape().digit_count());
        let full = |digit| Text::new(self.symbols.name(digit), Point::centre(cell), self.font());
        match (self.givens.given(cell), marks.only()) {
            (Some(given), _) => vec![Text { is_bold: true, ..full(given) }],
            (None, _) if has_clues && (is_free || signs.parities.contains(&cell)) => vec![],
            (None, Some(digit)) => vec![Text { colour: SOLVED, ..full(digit) }],
            // Left empty, it would seem to allow every digit.
            (None, None) if has_clues && marks.is_empty() => {
                vec![Text { colour: PENCIL, ..Text::new('×', Point::centre(cell), self.font()) }]
            }
            (None, None) => marks.iter().map(|digit| self.mark(cell, digit, signs)).collect(),
        }
    }

    /// Each mark has its own place, in a pattern like a box.
    fn mark(&self, cell: Cell, digit: Digit, signs: &Signs) -> Text {
        let shape = self.givens.shape();
        let columns = if shape.has_boxes() && shape.is_standard() {
            shape.box_columns()
        } else {
            (shape.digit_count() - 1).isqrt() + 1
        };
        let rows = shape.digit_count().div_ceil(columns);
        let (span, colour) =
            if signs.figures.is_empty() { (FULL_SPAN, PENCIL) } else { (NARROW_SPAN, DARK_PENCIL) };
        let lowered = if signs.totals.contains(&cell) { TOTAL_HEIGHT } else { 0.0 };
        let inset = (1.0 - span) / 2.0;
        let share =
            |length, place: usize, count: usize| length * (place as f64 + 0.5) / count as f64;
        let place = Point::new(
            inset + share(span, digit.index() % columns, columns),
            inset + lowered + share(span - lowered, digit.index() / columns, rows),
        );
        let size = 1.2 * self.font() / rows.max(columns) as f64 * (span / FULL_SPAN);
        Text { colour, ..Text::new(self.symbols.name(digit), Point::corner(cell) + place, size) }
    }

    /// The size of a digit that has a cell to itself.
    fn font(&self) -> f64 {
        let last = Digit::from_index(self.givens.shape().digit_count() - 1);
        [0.64, 0.52, 0.42][self.symbols.name(last).chars().count().clamp(1, 3) - 1]
    }
}

/// A layer's name, and that of its first cell, just above it.
fn title(layer: &Layer) -> Text {
    let words = format!("{} {}", layer.name(), layer.corner());
    let text = Text::new(words, Point::corner(layer.corner()) + Point::new(0.0, -0.22), 0.28);
    Text { anchor: Anchor::Start, colour: PENCIL, ..text.within(layer.column_count() as f64 + 0.9) }
}
