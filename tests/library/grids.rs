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
fn the_alternate_form_has_boxes_and_rules() {
    let puzzle: Puzzle = "12..34..21..43..".parse().unwrap();
    let puzzle = puzzle.with_parsed_rules(["thermo r1c3 r1c4"]).unwrap();
    let top = "+-----+-----+\n| 1 2 | . . |\n";
    let text = format!("{puzzle:#}");
    assert!(text.starts_with(top) && text.ends_with("+\nthermo r1c3 r1c4"), "{text}");
    assert_eq!((puzzle[(1, 0)], puzzle[(0, 2)]), (3, 0));
    assert!(puzzle.with_parsed_rules(["thermoo r1c1"]).is_err());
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
    shareable::<(Bookmark, Answer, Explanation, NameError)>();
}

#[test]
fn serde_and_the_json_format_read_each_other() {
    use sudoku_chain::{Format, Style, Symbols};

    use crate::support::oracle::Case;

    for puzzle in (0..3)
        .map(|seed| Case::random(3, 2, 30, seed).puzzle())
        .chain([Case::random(1, 5, 9, 0).puzzle()])
    {
        let (stored, mut written) = (serde_json::to_string(&puzzle).unwrap(), Vec::new());
        Style::new(Format::Json, Symbols::standard()).write_puzzle(&puzzle, &mut written);
        assert_eq!(stored.parse::<Puzzle>().unwrap(), puzzle);
        assert_eq!(serde_json::from_slice::<Puzzle>(&written).unwrap(), puzzle);
        assert!(serde_json::from_str::<Grid>(&stored).is_err());
    }
    let grid: Grid = "1234341221434321".parse().unwrap();
    assert_eq!(serde_json::from_value::<Grid>(serde_json::json!(grid)).unwrap(), grid);
}

#[test]
fn the_stored_form_of_the_first_release_is_unchanged() {
    let stored = r#"{"box":[2,2],"grid":[[1,0,0,4],[0,0,1,0],[0,1,0,0],[4,0,0,1]],"marks":null}"#;
    let puzzle: Puzzle = serde_json::from_str(stored).unwrap();
    assert_eq!(puzzle.to_string(), "1..4..1..1..4..1");
    assert_eq!(serde_json::to_string(&puzzle).unwrap(), stored);
}

#[test]
fn cells_go_in_and_come_out_flat() {
    let (shape, flat) = (Shape::new(2, 2).unwrap(), ROWS.as_flattened());
    assert_eq!(Grid::from_slice(shape, flat), Grid::from_rows(&ROWS));
    assert_eq!(Puzzle::from_slice(shape, flat).unwrap().as_slice(), flat);
    assert_eq!(
        Puzzle::from_slice(shape, &flat[1..]),
        Err(GridError::CellCount { found: 15, expected: 16 })
    );
    assert!(matches!(Puzzle::from_slice(shape, &[5; 16]), Err(GridError::DigitTooLarge { .. })));
}

#[test]
fn cells_and_options_are_read_by_name() {
    use sudoku_chain::{Engine, Format, Order, Symmetry, Technique};

    assert_eq!(["r2c8", "R2C8"].map(|text| text.parse()), [const { Ok(Cell::new(1, 7)) }; 2]);
    assert!(["r0c1", "r1", "r1c+1", "r1c256", ""].iter().all(|text| text.parse::<Cell>().is_err()));
    assert_eq!(("Lex".parse(), "relay".parse()), (Ok(Order::Lex), Ok(Engine::Relay)));
    assert_eq!(("csv".parse(), "rotate90".parse()), (Ok(Format::Csv), Ok(Symmetry::Rotate90)));
    assert!(Technique::ALL.iter().all(|&technique| technique.to_string().parse() == Ok(technique)));
    let error = "fast".parse::<Order>().unwrap_err();
    assert_eq!(error.to_string(), r#"found "fast", expected one of lex, any, random"#);
}
