//! The options of `generate` that say what each puzzle is to be like.

use std::fs::File;
use std::io::{self, BufReader};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use sudoku_chain::{Difficulty, Puzzle, PuzzleKind, Rating, Recipe, Symmetry, Technique};

use crate::options::{ShapeOptions, described, one_of, symmetries};

#[derive(Args)]
#[command(next_help_heading = "Each puzzle")]
pub struct RecipeOptions {
    /// Make the rules of a variant too; several are joined by commas
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',', value_parser = one_of::<PuzzleKind>(PuzzleKind::ALL.iter().map(|kind| kind.name())))]
    kinds: Vec<PuzzleKind>,

    /// The number of clues, such as 36 or 45-50 [default: none is redundant]
    #[arg(long, value_name = "N[-M]", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,

    /// The rating, such as 4.2, 4.2-4.7 or 8+
    #[arg(long, value_name = "R[-S]", value_parser = rating_range)]
    rating: Option<RangeInclusive<Rating>>,

    /// A named range of ratings
    #[arg(long, conflicts_with = "rating", value_parser = described(&DIFFICULTIES, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// A file with a grid, which has # or a digit where each clue is to stand
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,

    /// The number of solutions
    #[arg(long, value_name = "N", default_value = "1")]
    solution_count: u32,

    /// The symmetry of the clues, cages and regions; minimal then means that none can go without breaking it
    #[arg(long, value_parser = symmetries(), default_value = "none")]
    symmetry: Symmetry,

    /// The hardest technique that `deduce` needs to solve it
    #[arg(long, value_parser = one_of::<Technique>(Technique::ALL.iter().map(|value| value.name())))]
    technique: Option<Technique>,
}

const DIFFICULTIES: [(Difficulty, &str); 4] = [
    (Difficulty::Easy, "Up to 1.5: hidden singles"),
    (Difficulty::Medium, "Up to 2.5: each step still fills a cell"),
    (Difficulty::Hard, "Up to 4.4: pencil marks, pairs, triples and wings"),
    (Difficulty::Expert, "Loops, chains and beyond"),
];

impl RecipeOptions {
    pub fn pattern(&self, shape: &ShapeOptions) -> Result<Option<Puzzle>, String> {
        self.pattern.as_ref().map(|path| read_pattern(path, shape)).transpose()
    }

    pub fn recipe(&self, draft: &Puzzle, pattern: Option<&Puzzle>) -> Recipe {
        let plain =
            Recipe::completing(draft).symmetry(self.symmetry).solution_count(self.solution_count);
        let mut recipe = self.kinds.iter().copied().fold(plain, Recipe::kind);
        if let Some(pattern) = pattern {
            recipe = recipe.pattern(pattern);
        }
        if let Some(clues) = self.clues.clone() {
            recipe = recipe.clues(clues);
        }
        if let Some(rating) = self.rating.clone().or(self.difficulty.map(Difficulty::ratings)) {
            recipe = recipe.rating(rating);
        }
        if let Some(technique) = self.technique {
            recipe = recipe.technique(technique);
        }
        recipe
    }
}

fn read_pattern(path: &Path, shape: &ShapeOptions) -> Result<Puzzle, String> {
    let reader = match (path.to_str(), File::open(path)) {
        (Some("-"), _) => shape.reader(io::stdin().lock()),
        (_, Ok(file)) => shape.reader(BufReader::new(file)).file_name(path),
        (Some(typed), _)
            if typed.len() >= 16
                && typed.chars().all(|c| c.is_ascii_digit() || "#.".contains(c)) =>
        {
            shape.reader(typed.as_bytes())
        }
        (_, Err(error)) => {
            return Err(format!("--pattern: cannot open {}: {error}", path.display()));
        }
    };
    reader.pattern().map_err(|error| format!("--pattern: {error}"))
}

/// One value, or two around a dash.
fn range<T: std::str::FromStr + Ord>(text: &str) -> Option<RangeInclusive<T>> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    Some(low.trim().parse().ok()?..=high.trim().parse().ok()?).filter(|range| !range.is_empty())
}

fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(text).ok_or("expected a number or a rising range, such as 36 or 45-50")
}

fn rating_range(text: &str) -> Result<RangeInclusive<Rating>, &'static str> {
    let open = text.strip_suffix('+').and_then(|low| Some(low.parse().ok()?..=Rating::MAX));
    open.or_else(|| range(text))
        .ok_or("expected a rating in tenths or a rising range, such as 4.2, 4.2-4.7 or 8+")
}
