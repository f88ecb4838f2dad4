//! The options that choose the form of the output.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, ValueEnum};
use sudoku_chain::{Booklet, Difficulty, Format, Paper, Puzzle, Solver};

use crate::options::one_of;
use crate::pictures::check_font;

const PDF: &str = "pdf";

/// `--format` for commands that print grids.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct GridFormat {
    /// How grids are written [default: as the input, else line]
    #[arg(long, value_name = "FORMAT", value_parser = formats())]
    format: Option<String>,

    /// The title of each puzzle in JSON or a link, or of each page in a PDF
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,

    /// In a PDF, the pictures on each page [default: 6, or fewer for variants and large grids]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=48))]
    per_page: Option<u8>,

    /// In a PDF, the size of the pages [default: a4]
    #[arg(long, ignore_case = true, value_parser = one_of::<Paper>(Paper::ALL.iter().map(|paper| paper.name())))]
    paper: Option<Paper>,

    /// In a PDF, a font for any title or symbols that DejaVu Sans lacks
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

/// `--format` for commands that print puzzles or pencil marks, which a format may not hold.
#[derive(Args)]
pub struct PuzzleFormat {
    #[command(flatten)]
    pub grids: GridFormat,

    /// Who set each puzzle, in JSON or a link
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Output")]
    pub author: Option<String>,

    /// Write in --format even if that cannot hold the rules, the pencil marks or the boxes
    #[arg(long, help_heading = "Output")]
    pub lossy: bool,
}

fn formats() -> PossibleValuesParser {
    let own = FORMATS.iter().map(|(format, help)| PossibleValue::new(format.name()).help(help));
    own.chain([PossibleValue::new(PDF).help("A booklet of numbered pictures")]).into()
}

impl GridFormat {
    /// A booklet holds the same pictures as SVG does.
    pub fn chosen(&self) -> Option<Format> {
        if self.is_booklet() { Some(Format::Svg) } else { self.format.as_ref()?.parse().ok() }
    }

    /// The difficulty that a booklet shows. Other formats show none, and nor has every puzzle one.
    pub fn difficulty(&self, solver: &Solver, puzzle: &Puzzle) -> Option<Difficulty> {
        self.is_booklet().then(|| solver.difficulty(puzzle).ok())?
    }

    fn is_booklet(&self) -> bool {
        self.format.as_deref() == Some(PDF)
    }

    /// The booklet that the pictures go into, if they do. `has_credits` is whether puzzles are printed with theirs.
    pub fn booklet(&self, has_credits: bool) -> Result<Option<Booklet>, String> {
        let Self { title, per_page, paper, font, .. } = self;
        if !self.is_booklet() {
            return if per_page.is_some() || paper.is_some() || font.is_some() {
                Err("--per-page, --paper and --font need --format pdf".into())
            } else if title.is_some() && !has_credits {
                Err("--title needs --format pdf, or for a puzzle json, fpuzzles or sudokupad"
                    .into())
            } else {
                Ok(None)
            };
        } else if io::stdout().is_terminal() {
            return Err(
                "a PDF is not for a terminal; send it to a file, as with >booklet.pdf".into()
            );
        }
        let mut booklet = Booklet::new()
            .title(title.as_deref().unwrap_or_default())
            .paper(paper.unwrap_or_default());
        if let Some(count) = per_page.and_then(|count| NonZeroUsize::new(count.into())) {
            booklet = booklet.per_page(count);
        }
        if let Some(path) = font {
            let name = path.display();
            let bytes = std::fs::read(path)
                .map_err(|error| format!("--font: cannot open {name}: {error}"))?;
            booklet = booklet.font(bytes).map_err(|error| format!("--font: {name} is {error}"))?;
        }
        check_font(&booklet)?;
        Ok(Some(booklet))
    }
}

const FORMATS: [(Format, &str); 9] = [
    (Format::Line, "One character a cell, on one line"),
    (Format::Rows, "One row a line, with spaces"),
    (Format::Boxed, "Rows within borders"),
    (Format::Csv, "One row a line, numbers with commas"),
    (Format::Json, "One object a line"),
    (Format::Svg, "A printable sheet of pictures"),
    (Format::Iss, "A link to Interactive Sudoku Solver, with the rules"),
    (Format::FPuzzles, "A link to f-puzzles, with the rules"),
    (Format::SudokuPad, "A link for solvers, with each rule drawn and stated in words"),
];

/// `--format` for commands that print one line for each puzzle.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct LineFormat {
    /// How answers are written
    #[arg(long, value_enum, default_value = "line")]
    format: LineFormatName,
}

#[derive(Clone, Copy, ValueEnum)]
enum LineFormatName {
    /// Plain text
    #[value(aliases = ["rows", "boxed", "csv"])]
    Line,
    /// One object a line
    Json,
}

impl LineFormat {
    pub fn chosen(&self) -> Format {
        match self.format {
            LineFormatName::Line => Format::Line,
            LineFormatName::Json => Format::Json,
        }
    }
}
