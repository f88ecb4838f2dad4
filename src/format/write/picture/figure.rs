//! The few kinds of figure that every picture is made of. Lengths are in cells, from the top left
//! corner of the grid, and y grows downward.

use std::ops::{Add, Mul, Sub};

use crate::model::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The top left corner of a cell.
    pub fn corner(cell: Cell) -> Self {
        Self::new(cell.column.into(), cell.row.into())
    }

    pub fn centre(cell: Cell) -> Self {
        Self::corner(cell) + Self::new(0.5, 0.5)
    }

    /// A step of length 1 toward another point.
    pub fn heading(self, to: Self) -> Self {
        let step = to - self;
        step * step.x.hypot(step.y).recip()
    }

    /// This step, turned a quarter to the right.
    pub fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        Self::new(self.x - step.x, self.y - step.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// `0xRRGGBB`, and a higher bit if it is [fixed](Self::fixed). Nothing is translucent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub u32);

impl Colour {
    pub const BLACK: Self = Self(0x000000);
    pub const GREY: Self = Self(0x808080);
    pub const WHITE: Self = Self(0xffffff);

    const FIXED: u32 = 1 << 24;

    /// It carries a meaning, as that of a Kropki dot does, and so is the same on dark paper.
    pub const fn fixed(self) -> Self {
        Self(self.0 | Self::FIXED)
    }

    pub fn unfixed(self) -> Self {
        Self(self.0 & !Self::FIXED)
    }

    /// The same hue with the opposite lightness, which stops short of pure black and white.
    pub fn on_dark_paper(self) -> Self {
        const DARKEST: i32 = 0x1e;
        const LIGHTEST: i32 = 0xec;
        if self != self.unfixed() {
            return self;
        }
        let [_, red, green, blue] = self.0.to_be_bytes().map(i32::from);
        let shift = 255 - red.max(green).max(blue) - red.min(green).min(blue);
        let part = |part: i32| (DARKEST + (part + shift) * (LIGHTEST - DARKEST) / 255) as u8;
        Self(u32::from_be_bytes([0, part(red), part(green), part(blue)]))
    }

    pub fn darker(self) -> Self {
        Self(u32::from_be_bytes(self.0.to_be_bytes().map(|part| part - part / 4)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub colour: Colour,
    pub width: f64,
    /// The length of each dash, and of each gap.
    pub dash: Option<f64>,
}

impl Stroke {
    pub const fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width, dash: None }
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self { width: self.width * scale, dash: self.dash.map(|dash| dash * scale), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
}

impl Paint {
    pub const fn filled(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None }
    }

    pub const fn outlined(stroke: Stroke) -> Self {
        Self { fill: None, stroke: Some(stroke) }
    }

    fn scaled(self, scale: f64) -> Self {
        Self { stroke: self.stroke.map(|stroke| stroke.scaled(scale)), ..self }
    }
}

/// Which part of a text stands at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
}

/// One line of a sans-serif face. Its point is halfway up a digit.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub words: String,
    pub at: Point,
    pub size: f64,
    pub colour: Colour,
    pub is_bold: bool,
    pub anchor: Anchor,
}

impl Text {
    /// Black, and centred on its point.
    pub fn new(words: impl ToString, at: Point, size: f64) -> Self {
        let words = words.to_string();
        Self { words, at, size, colour: Colour::BLACK, is_bold: false, anchor: Anchor::Middle }
    }

    /// Half a digit's height below its point. Not every renderer can centre text vertically.
    pub fn baseline(&self) -> f64 {
        self.at.y + 0.36 * self.size
    }

    /// The width of words of size 1. The reader's machine chooses the face, so this assumes a wide one.
    pub fn width_of(words: &str) -> f64 {
        let width = |letter| match letter {
            ' ' | ',' | ':' | 'i' | 'j' | 'l' => 0.32,
            '-' | 'f' | 'r' | 't' => 0.42,
            'm' | 'w' => 0.98,
            _ => 0.64,
        };
        words.chars().map(width).sum()
    }

    /// This text, made smaller if it is wider than `room`.
    pub fn within(self, room: f64) -> Self {
        Self { size: self.size.min(room / Self::width_of(&self.words)), ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Figure {
    /// Lines with square ends, across a grid of so many rows and columns in `size`, every so many rows and columns.
    Ruling {
        corner: Point,
        size: [usize; 2],
        rows: usize,
        columns: usize,
        stroke: Stroke,
    },
    /// Its ends and bends are round.
    Polyline {
        points: Vec<Point>,
        stroke: Stroke,
    },
    Polygon {
        points: Vec<Point>,
        paint: Paint,
    },
    Circle {
        centre: Point,
        radius: f64,
        paint: Paint,
    },
    /// `rounding` is the radius of its corners.
    Rectangle {
        corner: Point,
        size: Point,
        rounding: f64,
        paint: Paint,
    },
    Text(Text),
}

impl Figure {
    pub fn square(centre: Point, radius: f64, paint: Paint) -> Self {
        let reach = Point::new(radius, radius);
        Self::Rectangle { corner: centre - reach, size: reach * 2.0, rounding: 0.0, paint }
    }

    pub fn diamond(centre: Point, radius: f64, paint: Paint) -> Self {
        let steps = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
        let points = steps.map(|(x, y)| centre + Point::new(x, y) * radius);
        Self::Polygon { points: points.into(), paint }
    }

    /// The head of an arrow, whose barbs reach `size` back from its tip and as far to each side.
    pub fn chevron(tip: Point, heading: Point, size: f64, stroke: Stroke) -> Self {
        let (base, barb) = (tip - heading * size, heading.turned() * size);
        Self::Polyline { points: vec![base + barb, tip, base - barb], stroke }
    }

    pub fn colours_mut(&mut self) -> Vec<&mut Colour> {
        match self {
            Self::Ruling { stroke, .. } | Self::Polyline { stroke, .. } => vec![&mut stroke.colour],
            Self::Polygon { paint, .. }
            | Self::Circle { paint, .. }
            | Self::Rectangle { paint, .. } => {
                let outline = paint.stroke.as_mut().map(|stroke| &mut stroke.colour);
                paint.fill.iter_mut().chain(outline).collect()
            }
            Self::Text(text) => vec![&mut text.colour],
        }
    }

    /// This figure, scaled about the origin and then moved. A ruling keeps its cells.
    pub fn placed(mut self, scale: f64, offset: Point) -> Self {
        let place = |point: &mut Point| *point = *point * scale + offset;
        match &mut self {
            Self::Ruling { corner, .. } => place(corner),
            Self::Polyline { points, stroke } => {
                points.iter_mut().for_each(place);
                *stroke = stroke.scaled(scale);
            }
            Self::Polygon { points, paint } => {
                points.iter_mut().for_each(place);
                *paint = paint.scaled(scale);
            }
            Self::Circle { centre, radius, paint } => {
                place(centre);
                (*radius, *paint) = (*radius * scale, paint.scaled(scale));
            }
            Self::Rectangle { corner, size, rounding, paint } => {
                place(corner);
                (*size, *rounding, *paint) =
                    (*size * scale, *rounding * scale, paint.scaled(scale));
            }
            Self::Text(text) => {
                place(&mut text.at);
                text.size *= scale;
            }
        }
        self
    }
}
