//! Grids and puzzles in a report: as text or as pictures.

use sudoku_chain::{Answer, Format, Grid, Picture, Puzzle, Rated, Style, Unread};

use crate::pictures::Exhibit;
use crate::report::Report;
use crate::task::Task;

impl Report {
    #[inline]
    pub fn grid(&mut self, task: &Task, grid: &Grid) {
        match task.style.format {
            Format::Svg => self.picture(Picture::solution(&task.puzzle, grid, &task.style.symbols)),
            _ => task.style.write_solution(&task.puzzle, grid, &mut self.text),
        }
    }

    /// Every cell's pencil marks, even where that is every digit.
    pub fn marks(&mut self, task: &Task, marks: &Puzzle) {
        match task.style.format {
            Format::Svg => self.picture(Picture::marks(&task.puzzle, marks, &task.style.symbols)),
            _ => task.style.write_marks(marks, &mut self.text),
        }
    }

    #[cold]
    pub fn picture(&mut self, picture: Picture) {
        self.pictures.push(Exhibit { picture, remark: "", answer: None });
    }

    /// A puzzle, with its unread rules if the format holds them.
    #[inline]
    pub fn puzzle(&mut self, style: &Style, puzzle: &Puzzle, unread: &Unread) {
        let format = style.format;
        if format == Format::Svg {
            self.picture(Picture::puzzle(puzzle, &style.symbols));
        } else if !unread.is_empty() && format.check(puzzle, unread).is_ok() {
            style.write_with_unread(puzzle, unread, &mut self.text);
        } else {
            style.write_puzzle(puzzle, &mut self.text);
        }
    }

    /// A puzzle with its solution: after a comma on a line, as a member in JSON, and else as a grid.
    pub fn puzzle_and_solution(
        &mut self,
        style: &Style,
        puzzle: &Puzzle,
        unread: &Unread,
        solution: &Grid,
    ) {
        if style.format == Format::Json {
            return self.json(Answer::solved(puzzle, unread, solution));
        }
        self.puzzle(style, puzzle, unread);
        match (style.format, self.pictures.last_mut()) {
            (Format::Svg, Some(exhibit)) => {
                exhibit.answer = Some(Picture::solution(puzzle, solution, &style.symbols));
                return;
            }
            (Format::Line, _) => *self.text.last_mut().expect("a line was written") = b',',
            _ => self.text.push(b'\n'),
        }
        style.write_solution(puzzle, solution, &mut self.text);
    }

    /// Gives the latest picture its puzzle's difficulty, if that has one.
    pub fn label(&mut self, rated: Option<Rated>) {
        if let Some((exhibit, rated)) = self.pictures.last_mut().zip(rated) {
            exhibit.remark = rated.rating.difficulty().name();
        }
    }
}
