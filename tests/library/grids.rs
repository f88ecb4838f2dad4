use sudoku_chain::{Cell, Digit, DigitSet, Grid, GridError, Puzzle, Shape, Symbols};

const ROWS: [[u8; 4]; 4] = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]];

#[test]
fn rows_go_in_and_come_out() {
    let grid = Grid::from_rows(&ROWS).unwrap();
    assert_eq!(
        (grid.to_rows(), grid[2][1], grid[Cell::new(3, 0)]),
        (ROWS.map(Vec::from).into(), 1, 4)
    );
    assert!(Puzzle::from(grid.clone()).is_solved_by(&grid));
}

#[test]
fn bad_rows_are_refused_with_their_cause() {
    let changed = |number| {
        let mut rows = ROWS;
        rows[1][2] = number;
        Grid::from_rows(&rows).unwrap_err().to_string()
    };
    assert_eq!(changed(0), "r2c3 is blank, but a grid must be complete");
    assert_eq!(changed(5), "r2c3 holds 5, but the digits end at 4");
    assert_eq!(changed(3), "r2c1 and r2c3 hold the same symbol in row 2");
    assert_eq!(Puzzle::from_rows(&[[0; 7]; 7]), Err(GridError::NoBoxes(7)));
    assert_eq!(
        Puzzle::from_rows(&[[0; 3]; 4]),
        Err(GridError::RowLength { row: 0, found: 3, expected: 4 })
    );
    assert_eq!(Shape::new(12, 12), Err(GridError::TooLarge(144)));
    assert_eq!("1231".parse::<Symbols>(), Err(GridError::RepeatedSymbol('1')));
}

#[test]
fn puzzles_that_allow_the_same_are_equal() {
    let (shape, corner, two) = (Shape::CLASSIC, Cell::new(0, 0), Digit::new(2).unwrap());
    let with_corner = |marks: DigitSet| {
        Puzzle::from_marks(shape, |cell| if cell == corner { marks } else { shape.digits() })
    };
    let mut puzzle = with_corner(shape.digits() - two.into());
    assert!(puzzle.has_marks());
    puzzle.set(corner, Some(two));
    assert_eq!(puzzle, with_corner(two.into()));
    puzzle.set(corner, None);
    assert_eq!(puzzle, Puzzle::empty(shape));
}

#[test]
fn values_can_cross_threads() {
    let grid = Grid::from_rows(&ROWS).unwrap();
    let puzzle = Puzzle::from(grid.clone());
    assert!(std::thread::scope(|scope| scope.spawn(|| puzzle.is_solved_by(&grid)).join().unwrap()));
}

#[test]
fn what_is_documented_as_send_is() {
    use sudoku_chain::*;
    fn shareable<T: Send + Sync>() {}
    shareable::<(Solver, Budget, Progress, Sampler, Generator, Span, Style, Picture, Position)>();
    shareable::<(Error, ReadError, GridError, Entry, Event, Deduction, Conclusion, Verdict)>();
}

#[cfg(feature = "serde")]
#[test]
fn serde_and_the_json_format_read_each_other() {
    use sudoku_chain::{Format, Style, Symbols};

    use crate::support::oracle::Case;

    for puzzle in (0..3).map(|seed| Case::random(3, 2, 30, seed).puzzle()) {
        let (stored, mut written) = (serde_json::to_string(&puzzle).unwrap(), Vec::new());
        Style::new(Format::Json, Symbols::standard()).write_puzzle(&puzzle, &mut written);
        assert_eq!(stored.parse::<Puzzle>().unwrap(), puzzle);
        assert_eq!(serde_json::from_slice::<Puzzle>(&written).unwrap(), puzzle);
        assert!(serde_json::from_str::<Grid>(&stored).is_err());
    }
    let grid: Grid = "1234341221434321".parse().unwrap();
    assert_eq!(serde_json::from_value::<Grid>(serde_json::json!(grid)).unwrap(), grid);
}
