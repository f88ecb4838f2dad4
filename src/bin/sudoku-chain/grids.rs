//! Grids and puzzles in a report: as text or as pictures.

use sudoku_chain::{Credits, Difficulty, Edition, Format, Grid, Picture, Puzzle, Style, Unread};

use crate::pictures::Exhibit;
use crate::report::Report;
use crate::task::Task;

/// A puzzle, and all that may be printed with it.
pub struct Printed<'a> {
    pub puzzle: &'a Puzzle,
    pub unread: &'a Unread,
    pub credits: Credits,
    pub solution: Option<&'a Grid>,
    pub difficulty: Option<Difficulty>,
}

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

    /// A puzzle with whatever the format holds beside it. A solution stands within JSON and a link for solvers,
    /// after a comma on a line, and else as a grid.
    #[inline]
    pub fn puzzle(&mut self, style: &Style, printed: Printed) {
        let Printed { puzzle, unread, credits, solution, difficulty } = printed;
        let Style { format, symbols, .. } = style;
        if *format == Format::Svg {
            return self.pictures.push(Exhibit {
                picture: Picture::puzzle(puzzle, symbols),
                remark: difficulty.map_or("", Difficulty::name),
                answer: solution.map(|solution| Picture::solution(puzzle, solution, symbols)),
            });
        }
        let mut edition = Edition::new(puzzle).credits(&credits);
        if !unread.is_empty() && format.check(puzzle, unread).is_ok() {
            edition = edition.unread(unread);
        }
        let Some(solution) = solution else { return style.write_edition(&edition, &mut self.text) };
        style.write_edition(&edition.solution(solution), &mut self.text);
        match format {
            Format::Json | Format::SudokuPad => return,
            Format::Line => *self.text.last_mut().expect("a line was written") = b',',
            _ => self.text.push(b'\n'),
        }
        style.write_solution(puzzle, solution, &mut self.text);
    }
}
