//! Many puzzles from one generator, on all threads and in an order that the seed fixes.

use std::ops::ControlFlow;

use super::Generator;
use crate::model::{Grid, Puzzle};
use crate::query::batch::{Job, Outlet, batch};
use crate::runtime::Error;
use crate::symmetry::Classes;

/// The puzzles that are queued at a time.
const GROUP: usize = 256;

/// What [`Generator::draw_series`] gives for each puzzle: it, its solution, and what was examined of it.
pub type Drawn<T> = Result<(Puzzle, Grid, T), Error>;

/// The draw from one stream of the seed, and a puzzle of the shape that it needs stacks for.
struct Draw<'a>(usize, &'a Puzzle);

impl Job for Draw<'_> {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(self.1)
    }
}

impl Generator {
    /// Draws `count` puzzles on the solver's threads, and hands them to `sink` in order, a few at a time.
    /// The n-th comes from [stream](crate::Solver::rng) n of the solver's seed. `examine` runs on the same threads.
    ///
    /// With `distinct`, each puzzle that is equivalent to an earlier one is left out. It returns how many
    /// results there were, errors included. That is fewer than `count` if `sink` breaks, or if
    /// [no others seem to exist](Classes::seem_complete).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudoku_chain::{Recipe, Shape, Solver};
    ///
    /// let generator = Solver::new().generator(&Recipe::new(Shape::new(2, 2)?).clues(4..=4))?;
    /// let different = generator.draw_series(100, true, |_| (), |_| ControlFlow::Continue(()));
    /// assert_eq!(different, 13);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw_series<T: Send>(
        &self,
        count: usize,
        distinct: bool,
        examine: impl Fn(&Puzzle) -> T + Sync,
        mut sink: impl FnMut(Vec<Drawn<T>>) -> ControlFlow<()> + Send,
    ) -> usize {
        let draws = if distinct && count > 0 { usize::MAX } else { count };
        let group = |before: usize| {
            let streams = (before + 1..=draws).take(GROUP);
            streams.map(|stream| Draw(stream, &self.recipe.draft)).collect()
        };
        let draw = |stream: usize| {
            let (puzzle, solution) = self.draw(&mut self.options.rng(stream as u64))?;
            let canonical = || self.compiler.compile(&puzzle).canonical(&mut self.budget.clone());
            let class = distinct.then(canonical).transpose()?;
            let examined = examine(&puzzle);
            Ok((class, (puzzle, solution, examined)))
        };
        let mut classes = Classes::new();
        let mut given = 0;
        batch(
            self.options.thread_count(),
            &mut (0..draws).step_by(GROUP).map(group),
            &|Draw(stream, _), results: &mut Outlet<Vec<Result<_, Error>>>| {
                results.push(draw(stream))
            },
            Some(Vec::append),
            &mut |results| {
                let mut kept = Vec::new();
                for result in results.drain(..) {
                    match result {
                        _ if given + kept.len() == count || classes.seem_complete() => break,
                        Ok((Some(class), _)) if !classes.insert(&class) => {}
                        result => kept.push(result.map(|(_, drawn)| drawn)),
                    }
                }
                given += kept.len();
                sink(kept)?;
                let is_done = given == count || classes.seem_complete();
                if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        given
    }
}
