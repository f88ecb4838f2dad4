//! Pictures side by side. Lengths are in millimetres, on a sheet that fits A4 and Letter paper across.

use super::figure::{Colour, Figure, Point, Text};
use super::{Picture, Subject};

const SHEET_WIDTH: f64 = 190.0;
const MARGIN: f64 = 4.0;

/// Grids up to this side stand two abreast, six to a page if they have no captions.
const MAX_SMALL_SIDE: usize = 12;
const SMALL_WIDTH: f64 = 88.0;

/// One picture, drawn to a width.
pub(super) struct Scene {
    /// Later figures cover earlier ones.
    pub figures: Vec<Figure>,
    /// The side of a cell, which is the figures' unit.
    pub pitch: f64,
    /// The cells to the left of the grid, and above it.
    pub margin: f64,
    pub height: f64,
}

pub(super) struct Sheet {
    pub width: f64,
    pub height: f64,
    /// Each with its top left corner.
    pub scenes: Vec<(Point, Scene)>,
}

impl Sheet {
    pub fn of(pictures: &[Picture]) -> Self {
        let (columns, frame) =
            if pictures.iter().any(is_large) { (1, SHEET_WIDTH) } else { (2, SMALL_WIDTH) };
        let (mut scenes, mut top) = (Vec::new(), 0.0);
        for row in pictures.chunks(columns) {
            let mut tallest = 0.0;
            for (column, picture) in row.iter().enumerate() {
                let scene = scene(picture, frame - 2.0 * MARGIN);
                tallest = scene.height.ceil().max(tallest);
                scenes.push((Point::new(column as f64 * frame + MARGIN, top + MARGIN), scene));
            }
            top += tallest + 2.0 * MARGIN;
        }
        let width = frame * pictures.len().clamp(1, columns) as f64;
        Self { width, height: frame.max(top), scenes }
    }

    pub fn on_dark_paper(mut self) -> Self {
        let figures = self.scenes.iter_mut().flat_map(|(_, scene)| &mut scene.figures);
        for colour in figures.flat_map(Figure::colours_mut) {
            *colour = colour.on_dark_paper();
        }
        self
    }
}

fn is_large(picture: &Picture) -> bool {
    matches!(&picture.0, Subject::Grid(grid) if grid.givens.shape().side() > MAX_SMALL_SIDE)
}

pub(super) fn scene(picture: &Picture, width: f64) -> Scene {
    match &picture.0 {
        Subject::Grid(drawing) => drawing.scene(width),
        Subject::Words(words) => {
            let middle = Point::new(width / 2.0, width / 2.0);
            let text = Text { colour: Colour::GREY, ..Text::new(words, middle, 6.0) };
            Scene { figures: vec![Figure::Text(text)], pitch: 1.0, margin: 0.0, height: width }
        }
    }
}
