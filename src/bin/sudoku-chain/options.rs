//! Groups of options that several commands share.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::io::BufRead;
use std::num::NonZeroUsize;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use sudoku_chain::{
    Budget, Credits, Engine, Format, GridError, NameError, Order, Puzzle, Reader, Rule, RuleKind,
    Shape, Solver, Style, Symbols, Symmetry, Unread,
};

use crate::meter;
use crate::task::{Origin, Task};

/// The parser of an option whose values are those of one of the library's enums.
pub fn one_of<T>(
    names: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = NameError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// As [`one_of`], with help for each value.
pub fn described<T>(
    values: &'static [(T, &str)],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = NameError> + Copy + Send + Sync + 'static,
{
    one_of(values.iter().map(move |&(value, help)| PossibleValue::new(name(value)).help(help)))
}

pub fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    one_of(Symmetry::ALL.iter().map(|symmetry| symmetry.name()))
}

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

    /// A further rule for every puzzle, such as anti-knight or "cage 5 r1c1 r1c2"; may be repeated
    #[arg(long = "rule", value_name = "RULE", long_help = rule_help())]
    pub rules: Vec<Rule>,
}

fn rule_help() -> String {
    format!(
        "A further rule for every puzzle, as its name, its numbers and its cells: anti-knight, or \
        \"cage 5 r1c1 r1c2\". May be repeated\n\n[names: {}]",
        RuleKind::names().join(", ")
    )
}

impl ShapeOptions {
    /// The shape of a grid that is made rather than read.
    pub fn shape(&self) -> Shape {
        self.boxes.or(self.size).unwrap_or(Shape::CLASSIC)
    }

    /// A reader that takes these as settled.
    pub fn reader<'a>(&self, text: impl BufRead + 'a) -> Reader<'a> {
        let mut reader = Reader::new(text).rules(self.rules.iter().cloned());
        if let Some(size) = self.size {
            reader = reader.side(size.side());
        }
        if let Some(shape) = self.boxes {
            reader = reader.shape(shape);
        }
        if let Some(symbols) = &self.symbols {
            reader = reader.symbols(symbols.clone());
        }
        reader
    }

    /// The style of a grid that is made rather than read.
    pub fn style(&self, format: Option<Format>) -> Style {
        Style::new(format.unwrap_or_default(), self.symbols.clone().unwrap_or_default())
    }

    /// The blank grid of this shape, under the rules.
    pub fn blank(&self) -> Result<Puzzle, String> {
        let blank = Puzzle::empty(self.shape()).with_rules(self.rules.iter().cloned());
        blank.map_err(|error| format!("--rule: {error}"))
    }

    /// A blank grid as a puzzle of the run.
    pub fn task<'a>(&self, puzzle: Puzzle, format: Option<Format>, origin: Origin<'a>) -> Task<'a> {
        let mut style = self.style(format);
        style.symbols = style.symbols.suiting(puzzle.shape());
        Task {
            puzzle,
            own_format: style.format,
            style,
            origin,
            notes: Vec::new(),
            unread: Unread::NONE,
            credits: Credits::NONE,
            started: None,
        }
    }

    pub fn check(&self, is_made: bool) -> Result<(), String> {
        match self.size.zip(self.boxes) {
            Some((size, boxes)) if size.side() != boxes.side() => Err(format!(
                "--box {boxes} means a side of {}, not --size {}",
                boxes.side(),
                size.side()
            )),
            None if let Some(size) = self.size.filter(|size| !size.has_boxes())
                && !self.rules.contains(&RuleKind::Latin.into()) =>
            {
                let error = GridError::NoBoxes(size.side());
                Err(format!("--size: {error}, or any with --rule latin"))
            }
            _ if is_made => {
                let symbols = self.style(None).symbols;
                symbols.check(self.blank()?.shape()).map_err(|error| format!("--symbols: {error}"))
            }
            _ => Ok(()),
        }
    }
}

/// The values of `--box` under which a puzzle's givens would not clash, if there are any.
pub fn fitting_boxes(puzzle: &Puzzle) -> String {
    puzzle.other_fitting_shapes().map(|shape| format!("--box {shape}")).join(" or ")
}

fn shape_with_side(text: &str) -> Result<Shape, String> {
    let side = text.parse().map_err(|_| "expected a whole number, such as 16")?;
    Shape::with_side(side).or_else(|_| Shape::without_boxes(side)).map_err(|e| e.to_string())
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Give up on a puzzle after so many seconds; its answer is then `unknown`
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// The most threads to use; the output never depends on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Resources {
    /// The budget for one puzzle, to be shared by several calls. Its time runs from now, unless
    /// work on the puzzle has `started`.
    pub fn budget_from(&self, started: Option<Instant>) -> Budget {
        let end = |time| started.unwrap_or_else(Instant::now).checked_add(time);
        let deadline = self.timeout.and_then(end);
        deadline.map_or_else(meter::budget, |deadline| meter::budget().deadline(deadline))
    }

    /// A solver whose questions share one puzzle's time.
    pub fn for_one_puzzle<'a>(
        &self,
        solver: &'a Solver,
        started: Option<Instant>,
    ) -> Cow<'a, Solver> {
        match self.timeout {
            Some(_) => Cow::Owned(solver.clone().budget(self.budget_from(started))),
            None => Cow::Borrowed(solver),
        }
    }

    pub fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }

    pub fn budget(&self) -> Budget {
        self.timeout.map_or_else(meter::budget, |time| meter::budget().time(time))
    }

    pub fn solver(&self) -> Solver {
        Solver::new().threads(self.threads.map_or(0, usize::from)).budget(self.budget())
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
    #[arg(long, value_parser = described(&ENGINES, Engine::name), default_value = "auto")]
    pub engine: Engine,
}

const ENGINES: [(Engine, &str); 3] = [
    (Engine::Auto, "The tuned chain, over a board that propagates"),
    (Engine::Plain, "The classic chain: one link for every blank"),
    (Engine::Relay, "The classic chain without a driver, up to 9×9"),
];

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Seed {
    /// The same seed gives the same output [default: a new one on each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        static OF_THIS_RUN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));
        self.seed.unwrap_or_else(|| *OF_THIS_RUN)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct WalkOptions {
    /// The order of solutions [default: any, but lex for enumerating up to 9×9]
    #[arg(long, value_parser = described(&ORDERS, Order::name))]
    pub order: Option<Order>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    engine: EngineOption,
}

const ORDERS: [(Order, &str); 3] = [
    (Order::Lex, "Cells in reading order, symbols ascending"),
    (Order::Any, "The quickest; the same on every run"),
    (Order::Random, "Shuffled by --seed: varied, not uniform"),
];

impl WalkOptions {
    /// The seed that the order depends on, if the user did not choose it.
    pub fn drawn_seed(&self) -> Option<u64> {
        (self.order == Some(Order::Random) && self.seed.seed.is_none()).then(|| self.seed.get())
    }

    pub fn apply(&self, solver: Solver) -> Solver {
        let solver = solver.engine(self.engine.engine).seed(self.seed.get());
        if let Some(order) = self.order { solver.order(order) } else { solver }
    }
}
