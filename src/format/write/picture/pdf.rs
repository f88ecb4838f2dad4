//! Sheets as the pages of a PDF, with their fonts embedded.

use std::io;
use std::sync::{Arc, LazyLock};

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{self, Fill, LineCap, LineJoin, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, TextDirection};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::figure::{Anchor, Colour, Figure, Paint, Point, Text};
use super::sheet::Sheet;

const POINTS_A_MILLIMETRE: f32 = 72.0 / 25.4;

/// How far the handles of a cubic curve reach, for a quarter of a circle.
const HANDLE: f64 = 0.5523;

#[derive(Clone)]
struct Face {
    bytes: Arc<Vec<u8>>,
    font: Font,
    /// Those of ASCII, which is nearly all of a page.
    common: Arc<[Option<Glyph>]>,
}

#[derive(Clone, Copy)]
struct Glyph {
    id: GlyphId,
    /// At size 1.
    width: f32,
}

static REGULAR: LazyLock<Option<Face>> =
    LazyLock::new(|| Face::new(dejavu::sans::regular().into()));
static BOLD: LazyLock<Option<Face>> = LazyLock::new(|| Face::new(dejavu::sans::bold().into()));

impl Face {
    fn new(bytes: Vec<u8>) -> Option<Self> {
        let bytes = Arc::new(bytes);
        let font = Font::new(bytes.clone().into(), 0)?;
        let mut face = Self { bytes, font, common: Arc::default() };
        face.common = face.look_up('\0'..='\x7f').into();
        Some(face)
    }

    /// That of each character, if the face has it.
    fn glyphs(&self, words: &str) -> Vec<Option<Glyph>> {
        match words.is_ascii() {
            true => words.bytes().map(|byte| self.common[usize::from(byte)]).collect(),
            false => self.look_up(words.chars()),
        }
    }

    fn look_up(&self, letters: impl Iterator<Item = char>) -> Vec<Option<Glyph>> {
        let font = FontRef::from_index(&self.bytes, 0).expect("it was read as a font");
        let ids = font.charmap();
        let metrics = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        let glyph = |letter| {
            let id = ids.map(letter)?;
            let width = metrics.advance_width(id)? / self.font.units_per_em();
            Some(Glyph { id: GlyphId::new(id.to_u32()), width })
        };
        letters.map(glyph).collect()
    }

    /// ASCII in a row, one glyph after another. Other text needs shaping, which takes far longer.
    fn set_plainly(&self, words: &str) -> Option<Vec<KrillaGlyph>> {
        let set = |(place, byte): (usize, u8)| {
            let Glyph { id, width } = (*self.common.get(usize::from(byte))?)?;
            Some(KrillaGlyph::new(id, width, 0.0, 0.0, 0.0, place..place + 1, None))
        };
        words.bytes().enumerate().map(set).collect()
    }
}

/// The built-in faces, and perhaps one of the user's.
#[derive(Clone, Default)]
pub(super) struct Fonts(Option<Face>);

impl std::fmt::Debug for Fonts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fonts").finish_non_exhaustive()
    }
}

impl Fonts {
    pub fn with(bytes: Vec<u8>) -> Option<Self> {
        Some(Self(Some(Face::new(bytes)?)))
    }

    fn face(&self, words: &str, is_bold: bool) -> &Face {
        let own =
            if is_bold { &BOLD } else { &REGULAR }.as_ref().expect("the built-in fonts are valid");
        self.0.as_ref().filter(|_| own.glyphs(words).iter().any(Option::is_none)).unwrap_or(own)
    }

    pub fn missing(&self, words: &str) -> Vec<char> {
        let glyphs = self.face(words, true).glyphs(words);
        let letters = words.chars().zip(glyphs);
        letters.filter_map(|(letter, glyph)| glyph.is_none().then_some(letter)).collect()
    }

    fn width(&self, text: &Text) -> f64 {
        let glyphs = self.face(&text.words, text.is_bold).glyphs(&text.words);
        let widths = glyphs.into_iter().map(|glyph| glyph.map_or(0.6, |glyph| glyph.width));
        text.size * f64::from(widths.sum::<f32>())
    }

    /// The text, made smaller if it is wider than `room`.
    pub fn within(&self, text: Text, room: f64) -> Text {
        Text { size: text.size * (room / self.width(&text).max(room)), ..text }
    }
}

pub(super) fn write(
    pages: impl Iterator<Item = Sheet>,
    title: &str,
    fonts: &Fonts,
) -> io::Result<Vec<u8>> {
    let mut document = Document::new();
    if !title.is_empty() {
        document.set_metadata(Metadata::new().title(title.into()));
    }
    for Sheet { width, height, scenes } in pages {
        let size = PageSettings::from_wh(
            width as f32 * POINTS_A_MILLIMETRE,
            height as f32 * POINTS_A_MILLIMETRE,
        );
        let mut page = document.start_page_with(size.expect("paper has an area"));
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_scale(POINTS_A_MILLIMETRE, POINTS_A_MILLIMETRE));
        for (corner, scene) in scenes {
            for figure in scene.figures {
                draw(&mut surface, figure.placed(scene.pitch, corner), scene.pitch, fonts);
            }
        }
        surface.pop();
    }
    document.finish().map_err(|error| io::Error::other(format!("{error:?}")))
}

fn draw(surface: &mut Surface, figure: Figure, pitch: f64, fonts: &Fonts) {
    let mut path = PathBuilder::new();
    let (paint, cap) = match figure {
        Figure::Text(text) => return draw_text(surface, &text, fonts),
        Figure::Ruling { corner, size: [down, across], rows, columns, stroke } => {
            let at = |x: usize, y: usize| corner + Point::new(x as f64, y as f64) * pitch;
            (0..=down).step_by(rows).for_each(|y| add_line(&mut path, &[at(0, y), at(across, y)]));
            (0..=across)
                .step_by(columns)
                .for_each(|x| add_line(&mut path, &[at(x, 0), at(x, down)]));
            (Paint::outlined(stroke.scaled(pitch)), LineCap::Square)
        }
        Figure::Polyline { points, stroke } => {
            add_line(&mut path, &points);
            (Paint::outlined(stroke), LineCap::Round)
        }
        Figure::Polygon { points, paint } => {
            add_line(&mut path, &points);
            path.close();
            (paint, LineCap::Butt)
        }
        Figure::Circle { centre, radius, paint } => {
            add_rounded(&mut path, centre, centre, radius);
            (paint, LineCap::Butt)
        }
        Figure::Rectangle { corner, size, rounding, paint } => {
            let inset = Point::new(rounding, rounding);
            add_rounded(&mut path, corner + inset, corner + size - inset, rounding);
            (paint, LineCap::Butt)
        }
    };
    set_paint(surface, paint, cap);
    path.finish().inspect(|path| surface.draw_path(path));
}

fn draw_text(surface: &mut Surface, text: &Text, fonts: &Fonts) {
    let left =
        text.at.x - if text.anchor == Anchor::Middle { fonts.width(text) / 2.0 } else { 0.0 };
    let start = geom::Point::from_xy(left as f32, text.baseline() as f32);
    let face = fonts.face(&text.words, text.is_bold);
    let font = face.font.clone();
    let size = text.size as f32;
    set_paint(surface, Paint::filled(text.colour), LineCap::Butt);
    match face.set_plainly(&text.words) {
        Some(glyphs) => surface.draw_glyphs(start, &glyphs, font, &text.words, size, false),
        None => surface.draw_text(start, font, size, &text.words, false, TextDirection::Auto),
    }
}

fn set_paint(surface: &mut Surface, Paint { fill, stroke }: Paint, line_cap: LineCap) {
    let ink = |Colour(all)| rgb::Color::new((all >> 16) as u8, (all >> 8) as u8, all as u8).into();
    surface.set_fill(fill.map(|colour| Fill { paint: ink(colour), ..Fill::default() }));
    surface.set_stroke(stroke.map(|stroke| paint::Stroke {
        paint: ink(stroke.colour),
        width: stroke.width as f32,
        line_cap,
        line_join: if line_cap == LineCap::Round { LineJoin::Round } else { LineJoin::Miter },
        dash: stroke.dash.map(|dash| StrokeDash { array: vec![dash as f32; 2], offset: 0.0 }),
        ..paint::Stroke::default()
    }));
}

fn add_line(path: &mut PathBuilder, points: &[Point]) {
    for (place, point) in points.iter().enumerate() {
        let step = if place == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
        step(path, point.x as f32, point.y as f32);
    }
}

/// The outline at a distance of `radius` around the rectangle between two corners.
fn add_rounded(path: &mut PathBuilder, first: Point, last: Point, radius: f64) {
    let mut from = Point::new(-radius, 0.0);
    add_line(path, &[first + from]);
    for centre in [first, Point::new(last.x, first.y), last, Point::new(first.x, last.y)] {
        let to = from.turned();
        let [start, a, b, end] =
            [from, from + to * HANDLE, to + from * HANDLE, to].map(|step| centre + step);
        path.line_to(start.x as f32, start.y as f32);
        path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, end.x as f32, end.y as f32);
        from = to;
    }
    path.close();
}
