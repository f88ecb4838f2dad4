//! The line that a puzzle's `Display` writes, taken back. The reader is for text of unknown origin,
//! and doubts a line of an odd size or with clashing givens, which a draft may well be.

use sudoku_chain::{Digit, DigitSet, Puzzle, Shape, Symbols};

/// `None` unless the line is givens or pencil marks of this side, in the standard symbols.
pub fn with_side(line: &str, side: usize) -> Option<Puzzle> {
    let shape = Shape::with_side(side).ok()?;
    let standard = Symbols::standard().to_string();
    let blank_and_digits = Vec::from_iter(".".chars().chain(standard.chars().take(side)));
    let number = |c| blank_and_digits.iter().position(|&own| own == c).map(|index| index as u8);
    let numbers: Vec<u8> = line.chars().map(number).collect::<Option<_>>()?;
    if numbers.len() != shape.area() * side {
        return Puzzle::from_slice(shape, &numbers).ok();
    }
    let marks = |places: &[u8]| places.iter().copied().filter_map(Digit::new).collect();
    let marks: Vec<DigitSet> = numbers.chunks(side).map(marks).collect();
    let puzzle = Puzzle::from_marks(shape, |cell| {
        marks[usize::from(cell.row) * side + usize::from(cell.column)]
    });
    // A mark that is out of its place would be written elsewhere.
    (puzzle.to_string() == line).then_some(puzzle)
}

/// As [`with_side`], which the length tells. The marks of a 4×4 are as long as an 8×8, but an 8×8
/// needs clashing givens to look like marks in most cells.
pub fn any(line: &str) -> Option<Puzzle> {
    let length = line.chars().count();
    let is_mostly_marked = |puzzle: &Puzzle| {
        let marked = puzzle.shape().cells().filter(|&cell| !puzzle.marks(cell).is_empty());
        2 * marked.count() > puzzle.shape().area()
    };
    let side_of_marks = (1..=Shape::MAX_SIDE).find(|side| side.pow(3) == length);
    let marked = side_of_marks.and_then(|side| with_side(line, side)).filter(is_mostly_marked);
    marked.or_else(|| with_side(line, length.isqrt()))
}
