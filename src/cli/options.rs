//! Groups of options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use sudoku_chain::{Budget, Engine, Format, GridError, Order, Shape, Solver, Style, Symbols};

use crate::meter;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct ShapeOptions {
    /// The side of the grid, such as 16
    #[arg(long, value_name = "N", value_parser = shape_with_side)]
    pub size: Option<Shape>,

    /// The rows and columns of one box, such as 3x4
    #[arg(long = "box", value_name = "RxC")]
    pub boxes: Option<Shape>,

    /// The alphabet, in order [default: as the input, else 1-9, A-Z, a-z, circled numbers]
    #[arg(long, value_name = "STRING", allow_hyphen_values = true)]
    pub symbols: Option<Symbols>,
}

impl ShapeOptions {
    /// The shape of a grid that is made rather than read.
    pub fn shape(&self) -> Shape {
        self.boxes.or(self.size).unwrap_or(Shape::CLASSIC)
    }

    /// The style of a grid that is made rather than read.
    pub fn style(&self, format: Option<Format>) -> Style {
        Style::new(format.unwrap_or_default(), self.symbols.clone().unwrap_or_default())
    }

    pub fn check(&self, is_made: bool) -> Result<(), String> {
        match self.size.zip(self.boxes) {
            Some((size, boxes)) if size.side() != boxes.side() => Err(format!(
                "--box {boxes} means a side of {}, not --size {}",
                boxes.side(),
                size.side()
            )),
            _ if is_made => self
                .style(None)
                .symbols
                .check(self.shape())
                .map_err(|error| format!("--symbols: {error}")),
            _ => Ok(()),
        }
    }
}

fn shape_with_side(text: &str) -> Result<Shape, String> {
    let side = text.parse().map_err(|_| "expected a whole number, such as 16")?;
    Shape::with_side(side).map_err(|error: GridError| error.to_string())
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Threads {
    /// The most threads to use; the output never depends on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn solver(&self) -> Solver {
        Solver::new().threads(self.threads.map_or(0, usize::from))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Give up on a puzzle after so many seconds; its answer is then `unknown`
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    threads: Threads,
}

impl Resources {
    /// The budget for one puzzle, to be shared by several calls.
    pub fn budget_from_now(&self) -> Budget {
        let deadline = self.timeout.and_then(|time| Instant::now().checked_add(time));
        deadline.into_iter().fold(meter::budget(), Budget::deadline)
    }

    pub fn solver(&self) -> Solver {
        self.threads.solver().budget(self.timeout.into_iter().fold(meter::budget(), Budget::time))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct EngineOption {
    /// How the chain is walked
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    /// The tuned chain, over a board that propagates
    Auto,
    /// The classic chain: one link for every blank
    Plain,
    /// The classic chain without a driver, up to 9×9
    Relay,
}

impl EngineOption {
    pub fn apply(&self, solver: Solver) -> Solver {
        solver.engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Plain => Engine::Plain,
            EngineName::Relay => Engine::Relay,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Seed {
    /// The same seed gives the same output [default: a new one on each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct WalkOptions {
    /// The order of solutions [default: any, but lex for enumerating up to 9×9]
    #[arg(long, value_enum)]
    order: Option<OrderName>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    engine: EngineOption,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    /// Cells in reading order, symbols ascending
    Lex,
    /// The quickest; the same on every run
    Any,
    /// Shuffled by --seed: varied, not uniform
    Random,
}

impl WalkOptions {
    pub fn order(&self) -> Option<Order> {
        Some(match self.order? {
            OrderName::Lex => Order::Lex,
            OrderName::Any => Order::Any,
            OrderName::Random => Order::Random,
        })
    }

    pub fn apply(&self, solver: Solver) -> Solver {
        self.order()
            .into_iter()
            .fold(self.engine.apply(solver).seed(self.seed.get()), Solver::order)
    }
}

/// `--format` for commands that print grids.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct GridFormat {
    /// How grids are written [default: as the input, else line]
    #[arg(long, value_enum)]
    format: Option<FormatName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// One character a cell, on one line
    Line,
    /// One row a line, with spaces
    Rows,
    /// Rows within rules and bars
    Boxed,
    /// One row a line, numbers with commas
    Csv,
    /// One object a line
    Json,
    /// A printable sheet of pictures
    Svg,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Line => Self::Line,
            FormatName::Rows => Self::Rows,
            FormatName::Boxed => Self::Boxed,
            FormatName::Csv => Self::Csv,
            FormatName::Json => Self::Json,
            FormatName::Svg => Self::Svg,
        }
    }
}

impl GridFormat {
    pub fn chosen(&self) -> Option<Format> {
        self.format.map(Format::from)
    }

    /// The value of `--format` that chooses a format.
    pub fn name(format: Format) -> Option<String> {
        let name =
            FormatName::value_variants().iter().find(|&&name| Format::from(name) == format)?;
        Some(name.to_possible_value()?.get_name().into())
    }
}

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
    pub fn chosen(&self) -> Option<Format> {
        Some(match self.format {
            LineFormatName::Line => Format::Line,
            LineFormatName::Json => Format::Json,
        })
    }
}
