//! Progress on standard error, for work that takes over a second with a terminal to show it on.

use std::io::{self, IsTerminal};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use sudoku_chain::{Budget, Progress};

use crate::report::Report;

/// How long the terminal must have been quiet.
const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Where all work of this process reports, if there is a terminal.
static PROGRESS: LazyLock<Option<Progress>> =
    LazyLock::new(|| io::stderr().is_terminal().then(Progress::new));

/// A budget without limits, whose work a meter shows.
pub fn budget() -> Budget {
    PROGRESS.clone().map_or_else(Budget::new, |progress| Budget::new().report_to(progress))
}

/// Shows progress from a thread of its own, until it is dropped.
pub struct Meter {
    state: Arc<Mutex<State>>,
    shares_terminal_with_results: bool,
}

struct State {
    progress: Progress,
    puzzles: usize,
    grids: u64,
    started: Instant,
    quiet_since: Instant,
    /// Steps and puzzles as last seen, and when they moved. They stand still while input is awaited.
    seen: ((u64, usize), Instant),
    bar: Option<ProgressBar>,
}

impl Meter {
    /// `None` if there is no terminal.
    pub fn start() -> Option<Self> {
        let (progress, now) = (PROGRESS.clone()?, Instant::now());
        let seen = ((0, 0), now);
        let state = State {
            progress,
            puzzles: 0,
            grids: 0,
            started: now,
            quiet_since: now,
            seen,
            bar: None,
        };
        let state = Arc::new(Mutex::new(state));
        let weak = Arc::downgrade(&state);
        thread::Builder::new().spawn(move || keep_drawing(&weak)).ok()?;
        Some(Self { state, shares_terminal_with_results: io::stdout().is_terminal() })
    }

    /// Counts what a report finishes, and keeps the line out of the way while `print` runs.
    pub fn around<T>(&self, report: &Report, has_messages: bool, print: impl FnOnce() -> T) -> T {
        let mut state = lock(&self.state);
        state.puzzles += report.puzzles;
        state.grids += report.grids;
        if has_messages || self.shares_terminal_with_results && !report.text.is_empty() {
            state.hide();
        } else {
            drop(state);
        }
        print()
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        lock(&self.state).hide();
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_drawing(state: &Weak<Mutex<State>>) {
    loop {
        thread::sleep(TICK);
        let Some(state) = state.upgrade() else { return };
        lock(&state).draw();
    }
}

impl State {
    fn hide(&mut self) {
        self.quiet_since = Instant::now();
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    fn draw(&mut self) {
        let now @ (steps, puzzles) = (self.progress.steps(), self.puzzles);
        if now != self.seen.0 {
            self.seen = (now, Instant::now());
        } else if self.seen.1 < self.quiet_since + TICK || self.seen.1.elapsed() > DELAY {
            return self.hide();
        }
        if self.quiet_since.elapsed() < DELAY {
            return;
        }
        let message = match (self.progress.fraction(), puzzles) {
            (Some(fraction), _) => format!("{:.0}% of a count", 100.0 * fraction),
            (None, 0) if self.grids > 0 => format!("{} grids", HumanCount(self.grids)),
            (None, 0) => format!("{} steps", HumanCount(steps)),
            (None, _) => format!("{} puzzles done", HumanCount(puzzles as u64)),
        };
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
            let bar = ProgressBar::new_spinner().with_elapsed(self.started.elapsed());
            bar.with_style(style.expect("the template is valid"))
        });
        bar.set_message(message);
        bar.tick();
    }
}
