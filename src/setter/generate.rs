//! Making puzzles: take a random grid, and remove givens in random order while one solution is left.

use itertools::Itertools;
use rand::prelude::*;

use crate::budget::Budget;
use crate::error::Error;
use crate::grid::{Cell, Grid, Puzzle, Shape};
use crate::logic::{Ending, Technique, deduce};
use crate::solver::{Inquiry, Order, Sampler, Solver};

/// The 9×9 puzzles that are tried for a wanted technique. The rarest takes some thousands.
const ATTEMPTS: f64 = 100_000.0;

/// A symmetry of the pattern of givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// Left mirrors right.
    Mirror,
    /// Top mirrors bottom.
    Flip,
    /// The same with rows and columns exchanged.
    Diagonal,
}

impl Symmetry {
    /// The cells that are given or blank together with this one, if it is the first of them.
    fn group(self, shape: Shape, first: Cell) -> Option<Vec<Cell>> {
        let last = shape.side() as u8 - 1;
        let image = |&Cell { row, column }: &Cell| match self {
            Self::None => Cell::new(row, column),
            Self::Rotate180 => Cell::new(last - row, last - column),
            Self::Rotate90 => Cell::new(column, last - row),
            Self::Mirror => Cell::new(row, last - column),
            Self::Flip => Cell::new(last - row, column),
            Self::Diagonal => Cell::new(column, row),
        };
        let cells = std::iter::successors(Some(first), |cell| {
            Some(image(cell)).filter(|&next| next != first)
        });
        Some(cells.collect_vec()).filter(|cells| cells.iter().all(|&cell| cell >= first))
    }
}

/// The kind of puzzle to make, for [`Solver::generator`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    shape: Shape,
    symmetry: Symmetry,
    technique: Option<Technique>,
}

impl Recipe {
    /// Any minimal puzzle of this shape.
    pub fn new(shape: Shape) -> Self {
        Self { shape, symmetry: Symmetry::None, technique: None }
    }

    /// The givens have this symmetry. Minimal then means that none can go without breaking it.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// [`deduce`] solves the puzzle, and this is the hardest technique that it uses.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }
}

/// Makes minimal puzzles with one solution each. Threads can share it.
#[derive(Debug)]
pub struct Generator {
    solver: Solver,
    recipe: Recipe,
    /// `None` where grids cannot be drawn uniformly.
    sampler: Option<Sampler>,
    groups: Vec<Vec<Cell>>,
}

impl Solver {
    /// A generator of puzzles. Their solutions are exactly uniform at 4×4, 6×6 and 9×9, and varied
    /// at other shapes. Each puzzle gets this solver's budget.
    ///
    /// ```
    /// use rand::SeedableRng;
    /// use sudoku_chain::{Recipe, Shape, Solver, Symmetry, Verdict};
    ///
    /// let recipe = Recipe::new(Shape::new(2, 3)?).symmetry(Symmetry::Rotate180);
    /// let generator = Solver::new().generator(&recipe)?;
    /// let (puzzle, solution) = generator.draw(&mut rand_chacha::ChaCha8Rng::seed_from_u64(7))?;
    /// assert_eq!(Solver::new().check(&puzzle)?, Verdict::Unique(solution));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generator(&self, recipe: &Recipe) -> Result<Generator, Error> {
        let Recipe { shape, symmetry, .. } = *recipe;
        // Making the sampler takes half a second at most, and is no one puzzle's cost.
        let unbounded = self.clone().budget(Budget::new());
        let is_uniform = shape.side() <= 6 || shape == Shape::CLASSIC;
        let sampler = if is_uniform { unbounded.sampler(&Puzzle::empty(shape))? } else { None };
        let groups = shape.cells().filter_map(|cell| symmetry.group(shape, cell)).collect();
        Ok(Generator { solver: self.clone(), recipe: recipe.clone(), sampler, groups })
    }
}

impl Generator {
    /// A puzzle and its solution.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchPuzzle`] if many attempts did not need the wanted technique, besides the
    /// [usual ones](Solver#errors).
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<(Puzzle, Grid), Error> {
        let (mut inquiry, empty) = (Inquiry::new(&self.solver), Puzzle::empty(self.recipe.shape));
        // An attempt's cost rises steeply with the size, and small grids have few kinds of puzzle.
        let size = self.recipe.shape.area() as f64 / 81.0;
        let attempts = (ATTEMPTS * size.min(size.powi(-4))).max(10.0) as u32;
        let mut groups = self.groups.iter().map(Vec::as_slice).collect_vec();
        for _ in 0..attempts {
            let solution = match &self.sampler {
                Some(sampler) => sampler.draw(rng)?,
                None => inquiry.solutions(&empty, Order::Random, rng.next_u64(), 1)?.remove(0),
            };
            groups.shuffle(rng);
            let puzzle = inquiry.strip(solution.clone().into(), groups.iter().copied(), &empty)?;
            if self.recipe.technique.is_none_or(|wanted| needs(&puzzle, wanted)) {
                return Ok((puzzle, solution));
            }
        }
        Err(Error::NoSuchPuzzle { attempts })
    }
}

fn needs(puzzle: &Puzzle, wanted: Technique) -> bool {
    let mut steps = deduce(puzzle);
    steps.all(|step| step.technique <= wanted) && {
        let conclusion = steps.conclusion();
        conclusion.ending == Ending::Solved && conclusion.hardest == Some(wanted)
    }
}
