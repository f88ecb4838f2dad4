//! What a puzzle is to be like.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::logic::{Difficulty, Rating, Technique};
use crate::model::{HasRules, Puzzle, Rule, Shape, named};
use crate::query::Symmetry;

/// A variant whose rules a [`Recipe`] makes, as well as its givens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Cages with totals. Alone, they cover the grid, and there are no givens.
    Killer,
    /// Regions in place of the boxes.
    Jigsaw,
    /// Thermometers.
    Thermo,
    /// Arrows.
    Arrow,
    /// White and black dots. Alone, every dot is shown.
    Kropki,
    /// German whispers.
    Whisper,
    /// Renban lines.
    Renban,
    /// Sandwich totals. Alone, every row and column has one.
    Sandwich,
    /// Five 9×9 grids that overlap.
    Samurai,
}

named!(PuzzleKind { Killer = "killer", Jigsaw = "jigsaw", Thermo = "thermo", Arrow = "arrow", Kropki = "kropki", Whisper = "whisper", Renban = "renban", Sandwich = "sandwich", Samurai = "samurai" });

/// The puzzle to make, for [`Solver::generator`](crate::Solver::generator). All its options combine.
///
/// ```
/// use sudoku_chain::rand::{SeedableRng, rngs::ChaCha8Rng};
/// use sudoku_chain::{Difficulty, Recipe, Shape, Solver};
///
/// let (solver, hard) = (Solver::new(), Difficulty::Hard.ratings());
/// let generator = solver.generator(&Recipe::new(Shape::CLASSIC).clues(30..=30).rating(hard))?;
/// let (puzzle, _) = generator.draw(&mut ChaCha8Rng::seed_from_u64(7))?;
/// assert_eq!(puzzle.givens().count(), 30);
/// assert_eq!(solver.rate(&puzzle)?.rating.difficulty(), Difficulty::Hard);
/// # Ok::<(), sudoku_chain::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// What every puzzle keeps. It may be a blank grid.
    pub(super) draft: Puzzle,
    pub(super) kinds: BTreeSet<PuzzleKind>,
    pub(super) symmetry: Symmetry,
    pub(super) technique: Option<Technique>,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) rating: Option<RangeInclusive<Rating>>,
    /// Only where its givens stand matters.
    pub(super) pattern: Option<Puzzle>,
    pub(super) solution_count: u32,
}

impl Recipe {
    /// The most solutions that can be asked for.
    pub const MAX_SOLUTION_COUNT: u32 = 100_000;

    /// Any minimal puzzle of this shape.
    pub fn new(shape: Shape) -> Self {
        Self::like(&Puzzle::empty(shape))
    }

    /// Any minimal puzzle under the shape and the rules of this one, whose givens and marks are ignored.
    pub fn like(puzzle: &Puzzle) -> Self {
        Self::completing(&puzzle.cleared())
    }

    /// A puzzle that keeps this one's rules, givens and pencil marks, and has further clues that make it unique.
    pub fn completing(draft: &Puzzle) -> Self {
        Self {
            draft: draft.clone(),
            kinds: BTreeSet::new(),
            symmetry: Symmetry::None,
            technique: None,
            clues: None,
            rating: None,
            pattern: None,
            solution_count: 1,
        }
    }

    /// It also gets rules of this kind, which may be one of several. A clue is then left out only if the puzzle
    /// is soon proved unique without it. With no other target, it is at most
    /// [hard](Difficulty::Hard).
    ///
    /// ```
    /// use sudoku_chain::{PuzzleKind, Recipe, Shape, Solver};
    ///
    /// let solver = Solver::new();
    /// let generator = solver.generator(&Recipe::new(Shape::CLASSIC).kind(PuzzleKind::Killer))?;
    /// let (killer, _) = generator.draw(&mut solver.rng(1))?;
    /// assert_eq!(killer.givens().count(), 0);
    /// assert_eq!(killer.rules().map(|cage| cage.cells.len()).sum::<usize>(), 81);
    /// # Ok::<(), sudoku_chain::Error>(())
    /// ```
    #[must_use]
    pub fn kind(mut self, kind: PuzzleKind) -> Self {
        self.kinds.insert(kind);
        self
    }

    /// The givens have this symmetry, and so have any cages and regions. Minimal then means that none can go without breaking it.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// [`deduce`](crate::deduce) solves the puzzle, and this is the hardest technique that it uses.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// So many givens, though some may then be redundant.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// A [rating](crate::Solver::rate) in this range. Below 4.5, a redundant given stays if the puzzle would be too
    /// hard without it. A rating of `9.5+` lies only in a range that ends at [`Rating::MAX`].
    #[must_use]
    pub fn rating(self, rating: RangeInclusive<Rating>) -> Self {
        Self { rating: Some(rating), ..self }
    }

    /// Givens exactly where this puzzle has them. See [`Reader::pattern`](crate::Reader::pattern).
    #[must_use]
    pub fn pattern(self, pattern: &Puzzle) -> Self {
        Self { pattern: Some(pattern.clone()), ..self }
    }

    /// Exactly so many solutions, in place of one.
    #[must_use]
    pub fn solution_count(self, solution_count: u32) -> Self {
        Self { solution_count, ..self }
    }

    pub(super) fn has(&self, kind: PuzzleKind) -> bool {
        self.kinds.contains(&kind)
    }

    /// Whether the draft has no given and no pencil mark.
    pub(super) fn is_blank(&self) -> bool {
        self.draft.givens().next().is_none() && !self.draft.has_marks()
    }

    /// Whether it asks for something that only givens can bring about.
    pub(super) fn needs_givens(&self) -> bool {
        self.clues.is_some()
            || self.pattern.is_some()
            || self.technique.is_some()
            || self.solution_count != 1
    }

    /// Whether a kind's clues are the only ones, and so come in the full set that newspapers print.
    pub(super) fn has_only(&self, kind: PuzzleKind) -> bool {
        let is_frame = |own: &&PuzzleKind| matches!(own, PuzzleKind::Jigsaw | PuzzleKind::Samurai);
        let is_clue = |rule: &Rule| rule.anchor().is_some() && !rule.only_says_different();
        self.kinds.iter().filter(|own| !is_frame(own)).eq([&kind])
            && self.is_blank()
            && self.draft.shape().layers().is_empty()
            && !self.draft.rule_set().listed().iter().any(is_clue)
    }

    /// A variant with no clue to spare is mostly beyond any person, so by default one needs no chains.
    pub(super) fn rating_or_usual(&self) -> Option<RangeInclusive<Rating>> {
        let is_free = !self.kinds.is_empty() && !self.needs_givens();
        let usual = Rating::default()..=*Difficulty::Hard.ratings().end();
        self.rating.clone().or(is_free.then_some(usual))
    }

    /// Whether it has a target to search toward.
    pub(super) fn has_target(&self) -> bool {
        self.clues.is_some()
            || self.rating.is_some()
            || self.pattern.is_some()
            || self.solution_count != 1
    }
}
