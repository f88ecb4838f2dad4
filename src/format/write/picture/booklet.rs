//! Numbered pictures on pages, with their answers at the back. Lengths are in millimetres.

use std::num::NonZeroUsize;

use itertools::Itertools;

use super::drawing::Blanks;
use super::figure::{Anchor, Colour, Figure, Point, Text};
use super::pdf::{self, Fonts};
use super::sheet::{Scene, Sheet, scene};
use super::{Picture, Subject};
use crate::model::named;

const MARGIN: f64 = 15.0;
const GAP: f64 = 8.0;
const TITLE_SIZE: f64 = 6.0;
const LABEL_SIZE: f64 = 3.6;
/// The heights that the title and a picture's label take.
const TITLE_ROOM: f64 = 11.0;
const LABEL_ROOM: f64 = 5.5;

/// What all puzzles on a plain square have in common. Their further rules stand under each.
const BASIC_RULE: &str =
    "Fill the grid so that each row, column and outlined area has every symbol once.";

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8½ by 11 inches.
    Letter,
}

named!(Paper { A4 = "a4", Letter = "letter" });

/// A PDF of numbered pictures, with any answers on later pages. It needs the feature `pdf`.
///
/// ```
/// use sudoku_chain::{Booklet, Picture, Puzzle, Symbols, enumerate};
///
/// let (puzzle, symbols) = ("1..4..1..1..4.2.".parse::<Puzzle>()?, Symbols::standard());
/// let answer = enumerate(&puzzle).next().map(|grid| Picture::solution(&puzzle, &grid, &symbols));
/// let mut booklet = Booklet::new().title("Week one");
/// booklet.add(Picture::puzzle(&puzzle, &symbols), "easy", answer);
/// assert!(booklet.to_pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<NonZeroUsize>,
    fonts: Fonts,
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
struct Item {
    picture: Picture,
    remark: String,
    answer: Option<Picture>,
}

/// A picture with its number and remark.
type Labelled<'a> = (usize, &'a str, &'a Picture);

impl Booklet {
    /// No pictures yet, on A4 without a title.
    pub fn new() -> Self {
        Self::default()
    }

    /// The line at the top of each page.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.replace(char::is_control, " "), ..self }
    }

    /// The size of the pages.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// So many pictures to a page. The default is six, or fewer for variants and large grids.
    #[must_use]
    pub fn per_page(self, count: NonZeroUsize) -> Self {
        Self { per_page: Some(count), ..self }
    }

    /// A font for any text that the built-in DejaVu Sans lacks.
    ///
    /// # Errors
    ///
    /// If the bytes are no TrueType or OpenType font.
    pub fn font(self, bytes: Vec<u8>) -> std::io::Result<Self> {
        let fonts = Fonts::with(bytes)
            .ok_or_else(|| std::io::Error::other("no TrueType or OpenType font"))?;
        Ok(Self { fonts, ..self })
    }

    /// Adds a picture, which gets the next number, and a remark beside that, such as its difficulty. Its
    /// rules are [stated in words](Picture::with_rules_in_words).
    pub fn add(&mut self, picture: Picture, remark: &str, answer: Option<Picture>) {
        let picture = picture.with_rules_in_words();
        self.items.push(Item { picture, remark: remark.into(), answer });
    }

    /// The characters of the title, the remarks and the symbols that no font has. They print as empty boxes.
    pub fn missing_characters(&self) -> Vec<char> {
        let symbols = self.items.iter().filter_map(|item| match &item.picture.0 {
            Subject::Grid(grid) => Some((&grid.symbols, grid.givens.shape())),
            Subject::Words(_) => None,
        });
        let names = symbols
            .dedup()
            .flat_map(|(symbols, shape)| shape.digits().iter().map(|digit| symbols.name(digit)));
        let texts = names
            .chain(self.items.iter().map(|item| item.remark.clone()))
            .chain([self.title.clone()]);
        texts.unique().flat_map(|text| self.fonts.missing(&text)).unique().collect()
    }

    /// The document. All its text is real text.
    ///
    /// # Errors
    ///
    /// If the added [font](Self::font) cannot be embedded.
    pub fn to_pdf(&self) -> std::io::Result<Vec<u8>> {
        let numbered = || (1..).zip(&self.items);
        let pictures =
            numbered().map(|(number, item)| (number, &*item.remark, &item.picture)).collect_vec();
        let answers = numbered()
            .filter_map(|(number, item)| Some((number, "", item.answer.as_ref()?)))
            .collect_vec();
        let (usual, of_answers) =
            self.items.iter().map(|item| usual_counts(&item.picture)).min().unwrap_or((1, 1));
        let count = self.per_page.map_or(usual, usize::from);
        let heading = [&self.title, "Answers"].iter().filter(|words| !words.is_empty()).join(" – ");
        let parts = [(&pictures, count, &self.title), (&answers, count.max(of_answers), &heading)];
        let pages = parts.into_iter().flat_map(|(all, count, title)| {
            all.chunks(count).map(move |page| (page, count, title))
        });
        let pages = (1..)
            .zip(pages)
            .map(|(number, (pictures, count, title))| self.page(number, title, pictures, count));
        pdf::write(pages, &self.title, &self.fonts)
    }

    /// A page that has room for `count` pictures.
    fn page(&self, number: usize, title: &str, pictures: &[Labelled], count: usize) -> Sheet {
        let (width, height) = match self.paper {
            Paper::A4 => (210.0, 297.0),
            Paper::Letter => (215.9, 279.4),
        };
        let top = MARGIN + if title.is_empty() { 0.0 } else { TITLE_ROOM };
        let area = Point::new(width - 2.0 * MARGIN + GAP, height - top - MARGIN + GAP);
        let frame = |columns: usize| {
            Point::new(area.x / columns as f64, area.y / count.div_ceil(columns) as f64)
        };
        let room = |columns| frame(columns) - Point::new(GAP, GAP + LABEL_ROOM);
        let side = |&columns: &usize| room(columns).x.min(room(columns).y);
        let columns =
            (1..=count.isqrt() + 1).max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(1);

        let title = Text {
            is_bold: true,
            ..Text::new(title, Point::new(width / 2.0, MARGIN + 2.0), TITLE_SIZE)
        };
        let folio =
            Text::new(number, Point::new(width / 2.0, height - MARGIN + 6.0), 0.8 * LABEL_SIZE);
        let (mut texts, mut scenes) = (
            vec![
                self.fonts.within(title, width - 2.0 * MARGIN),
                Text { colour: Colour::GREY, ..folio },
            ],
            Vec::new(),
        );
        if pictures.iter().all(|(_, _, picture)| is_plain_puzzle(picture)) {
            let rule = Text::new(
                BASIC_RULE,
                Point::new(width / 2.0, height - MARGIN + 2.0),
                0.8 * LABEL_SIZE,
            );
            texts.push(rule);
        }
        for (place, &(number, remark, picture)) in pictures.iter().enumerate() {
            let (scene, side) = fitted(picture, room(columns));
            let (row, column) = ((place / columns) as f64, (place % columns) as f64);
            let corner = Point::new(
                MARGIN + column * frame(columns).x + (room(columns).x - side) / 2.0,
                top + row * frame(columns).y,
            );
            let label = Text::new(
                format!("{number}   {remark}").trim_end(),
                corner + Point::new(0.0, LABEL_SIZE / 2.0),
                LABEL_SIZE,
            );
            texts.push(self.fonts.within(Text { anchor: Anchor::Start, ..label }, side));
            scenes.push((corner + Point::new(0.0, LABEL_ROOM), scene));
        }
        let figures = texts.into_iter().map(Figure::Text).collect();
        scenes.insert(0, (Point::ORIGIN, Scene { figures, pitch: 1.0, margin: 0.0, height }));
        Sheet { width, height, scenes }
    }
}

fn is_plain_puzzle(picture: &Picture) -> bool {
    let Subject::Grid(grid) = &picture.0 else { return false };
    grid.blanks == Blanks::Clues && grid.givens.shape().is_standard()
}

/// How many such pictures suit a page, and how many of their answers.
fn usual_counts(picture: &Picture) -> (usize, usize) {
    let Subject::Grid(grid) = &picture.0 else { return (6, 12) };
    match (grid.givens.shape().side(), grid.givens.has_rules()) {
        (..=9, false) => (6, 12),
        (..=9, true) | (..=12, false) => (4, 6),
        (..=16, false) => (2, 4),
        _ => (1, 1),
    }
}

/// The picture as large as it fits, and its width. Its caption shrinks only where the grid would get too small.
fn fitted(picture: &Picture, room: Point) -> (Scene, f64) {
    let widest = room.x.min(room.y).max(1.0);
    let mut widths = (0..10).map(|step| widest * (1.0 - 0.04 * f64::from(step)));
    let fitting = widths.find_map(|width| {
        Some((scene(picture, width), width)).filter(|(scene, _)| scene.height <= room.y)
    });
    fitting.unwrap_or_else(|| {
        let scene = scene(picture, widest);
        let scale = room.y.max(1.0) / scene.height;
        (Scene { pitch: scene.pitch * scale, ..scene }, widest * scale)
    })
}
