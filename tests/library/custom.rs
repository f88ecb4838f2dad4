//! Other shapes, layers, alternatives and automata.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{
    Cell, Count, Digit, Format, Grid, Puzzle, Reader, Rule, Shape, Shard, Solver, Span, enumerate,
};

use crate::rules::assert_sequences;
use crate::variant_forms::{as_text, entry};

/// Each is small enough to try every filling of its cells, and has this many solutions.
const SMALL: [(&str, usize); 12] = [
    ("grid 2 3", 12),
    ("grid 2 3; digits 0 2; thermo r2c1 r2c2", 6),
    ("grid 2 2; digits 1 4", 84),
    ("grid 2 2; digits 0 3; sum 3 r1c1 r2c2", 16),
    ("grid 3 3; raw-grid; digits 1 2; connected 0 1", 218),
    ("grid 3 3; raw-grid; holes r2c2; distinct r1c1 r1c2 r1c3; renban r3c1 r3c2", 648),
    ("grid 2 3; layer VS 1 2; thermo r1c1 r4c1 r4c2", 4),
    ("grid 2 2; layer VA 1 1; layer VB 1 2; any-of (sum 2 r4c1 r1c1) (sum 4 r4c1 r2c1)", 8),
    ("grid 2 3; raw-grid; regex 1*2*3* r1c1 r1c2 r1c3 r2c3 r2c2 r2c1", 28),
    ("grid 2 2; digits 1 2; yin-yang", 24),
    ("grid 2 2; latin; chaos-construction", 4),
    ("grid 2 3; raw-grid; equal-sum r1c1 r1c2 / r1c3 / r2c1 r2c2 r2c3", 2),
];

fn under(rules: &str) -> Result<Puzzle, String> {
    let rules: Vec<Rule> =
        rules.split(';').map(str::parse).try_collect().map_err(|e| format!("{e}"))?;
    Puzzle::empty(Shape::CLASSIC).with_rules(rules).map_err(|error| error.to_string())
}

fn brute_force(puzzle: &Puzzle) -> Vec<Grid> {
    let shape = puzzle.shape();
    let numbers = |cell| match puzzle.marks(cell) {
        marks if marks.is_empty() => vec![0],
        marks => marks.iter().map(|digit| digit.get()).collect(),
    };
    let fillings = shape.cells().map(numbers).multi_cartesian_product();
    let grids = fillings.filter_map(|numbers| Grid::from_slice(shape, &numbers).ok());
    grids.filter(|grid| puzzle.is_solved_by(grid)).collect()
}

#[test]
fn a_sequence_holds_just_the_fillings_that_obey_the_rules() {
    for (rules, count) in SMALL {
        let puzzle = under(rules).unwrap();
        let expected = brute_force(&puzzle);
        assert_eq!(expected.len(), count, "{rules}");
        assert_sequences(&puzzle, &expected);
    }
}

#[test]
fn every_question_takes_another_shape() {
    let solver = Solver::new();
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (rules, count) in SMALL {
        let puzzle = under(rules).unwrap();
        let all = enumerate(&puzzle).collect_vec();
        assert_eq!(solver.count(&puzzle).unwrap(), Count::Exact(count as u128), "{rules}");
        let middle = count as u128 / 2;
        assert_eq!(solver.rank(&puzzle, &all[count / 2]).unwrap(), middle, "{rules}");
        assert_eq!(
            solver.solution_at(&puzzle, middle).unwrap().as_ref(),
            Some(&all[count / 2]),
            "{rules}"
        );
        let shard = |number| Span::new().shard(Shard::new(number, 3).unwrap());
        let shards =
            (1..=3).flat_map(|number| solver.enumerate_span(&puzzle, &shard(number)).unwrap());
        assert_eq!(shards.collect_vec(), all, "{rules}");
        let sampler = solver.sampler(&puzzle).unwrap().unwrap();
        assert!(all.contains(&sampler.draw(rng).unwrap()), "{rules}");
    }
}

#[test]
fn json_serde_and_links_give_a_puzzle_back() {
    for (rules, _) in SMALL {
        let mut puzzle = under(rules).unwrap();
        let grid = enumerate(&puzzle).last().unwrap();
        let last = puzzle.blanks().last().unwrap();
        puzzle.set(last, Some(grid.digit(last)));
        assert_eq!(entry(&as_text(&puzzle, Format::Json)).puzzle, puzzle);

        let stored = postcard::to_allocvec(&(&puzzle, &grid)).unwrap();
        assert_eq!(postcard::from_bytes(&stored), Ok((puzzle.clone(), grid)));

        if Format::Iss.check_rules_of(&puzzle).is_ok() {
            let linked = entry(&as_text(&puzzle, Format::Iss)).puzzle;
            let numbers =
                |puzzle| enumerate(puzzle).map(|grid| grid.as_slice().to_vec()).collect_vec();
            assert_eq!(numbers(&linked), numbers(&puzzle), "{rules}");
        } else {
            assert!(rules.contains("holes"), "{rules}");
        }
    }
}

/// The lines of four digits from 1 to 3 that a rule about a row allows.
fn lines_under(rule: &str) -> Vec<String> {
    let puzzle = under(&format!("grid 1 4; raw-grid; digits 1 3; {rule} r1c1 r1c2 r1c3 r1c4"));
    enumerate(puzzle.unwrap()).map(|grid| grid.as_slice().iter().join("")).collect()
}

#[test]
fn a_pattern_matches_from_end_to_end() {
    assert_eq!(lines_under("regex 1*21*"), ["1112", "1121", "1211", "2111"]);
    assert_eq!(lines_under("regex (12|3)+"), ["1212", "1233", "3123", "3312", "3333"]);
    assert_eq!(lines_under("regex [^12]{3,}[1-2]"), ["3331", "3332"]);
    assert_eq!(lines_under("regex (12*)?3{2}"), ["1233"]);
    assert_eq!(lines_under("regex (|1)2{3}"), ["1222"]);
    assert_eq!(
        lines_under("automaton start=0 accept=1 0:1:0 0:2:1 1:1:1"),
        lines_under("regex 1*21*")
    );
}

#[test]
fn a_machine_is_the_rule_that_its_closures_state() {
    let blank = Puzzle::empty(Shape::new(2, 2).unwrap());
    let line = (0..4).map(|step| Cell::new(step, step));
    let add = |total: &i32, digit| Some(total + digit);
    let rule = Rule::from_machine(blank.shape(), line.clone(), 0, add, |total| total % 4 == 0);
    let puzzle = blank.with_rules([rule.unwrap()]).unwrap();
    let holds = |grid: &Grid| line.clone().map(|cell| grid[cell]).sum::<u8>() % 4 == 0;
    assert_sequences(&puzzle, &enumerate(&blank).filter(holds).collect_vec());
    assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
}

#[test]
fn blocks_of_iss_are_rules_within_rules() {
    let count = |items: &str| enumerate(entry(&format!(".Shape~4x4{items}")).puzzle).count();
    assert_eq!(count(".Or.~R1C1_1.~R1C1_2.End"), 144);
    assert_eq!(count(".Or.And.~R1C1_1.~R1C2_2.End.~R1C1_3.End"), 96);
    assert_eq!(count(".Or.End"), 0);
    assert_eq!(count(".And.End"), 288);
    // Bits 0 and 2: the thermometer stands at r1c1 and at r1c3.
    assert_eq!(count(".Replicate~F.Thermo~R1C1~R1C2.End"), 72);
    assert_eq!(count(".NFA~AjFAGhA~_~R1C1~R1C2"), 48);
}

#[test]
fn a_samurais_units_are_named_by_their_cells() {
    let cases = [
        (Cell::new(0, 20), "the row from r1c13 to r1c21"),
        (Cell::new(8, 12), "the column from r1c13 to r9c13"),
        (Cell::new(1, 13), "the box at r1c13"),
    ];
    for (second, name) in cases {
        let mut puzzle = Puzzle::samurai();
        puzzle.set(Cell::new(0, 12), Digit::new(5));
        puzzle.set(second, Digit::new(5));
        assert_eq!(puzzle.clash().unwrap().unit.to_string(), name);
    }
}

#[test]
fn a_samurai_is_five_sudokus() {
    let grid = Solver::new().solve(&Puzzle::samurai()).unwrap().unwrap();
    for (top, left) in [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)] {
        let rows = (top..top + 9).map(|row| &grid[row][left..left + 9]).collect_vec();
        assert!(Grid::from_rows(&rows).is_ok(), "the grid at {top}, {left}");
    }

    let mut puzzle = Puzzle::samurai().filled(&grid);
    puzzle.set(Cell::new(6, 6), None);
    let text = |hole| {
        let symbol = |cell: Cell| match puzzle.given(cell) {
            Some(digit) => char::from(b'0' + digit.get()),
            None if puzzle.marks(cell).is_empty() => hole,
            None => '.',
        };
        let row = |row| (0..21).map(|column| symbol(Cell::new(row, column))).collect::<String>();
        (0..21).map(|number| row(number).trim_end().to_owned()).join("\n")
    };
    let rows = text('.');
    for text in [rows.replace('\n', ""), text(' ').replace(['\n', ' '], ""), text(' '), rows] {
        assert_eq!(entry(&text).puzzle, puzzle, "{text}");
    }
}

#[test]
fn rules_that_need_boxes_take_other_digits_and_layers() {
    for text in [".Shape~9x9~0-8.Windoku", ".Shape~6x6.DisjointSets.Var~A"] {
        let puzzle = entry(text).puzzle;
        assert_eq!(entry(&as_text(&puzzle, Format::Json)).puzzle, puzzle);
    }
}

#[test]
fn text_is_read_in_a_stated_shape_or_refused() {
    let read = |text: &str, rule: &str| {
        let reader = Reader::new(text.as_bytes()).rules([rule.parse().unwrap()]);
        reader.map_ok(|entry| entry.puzzle.as_slice().iter().join("")).next().unwrap().ok()
    };
    assert_eq!(read("12.2..", "grid 2 3").unwrap(), "120200");
    assert_eq!(read("6..4..1..1..4.2.", "digits 1 6").unwrap(), "6004001001004020");
    assert_eq!(read("1..4..1..1..4.2.3.", "layer VS 1 2").unwrap(), "100400100100402030");
    assert_eq!(read("1 . . 4\n. . 1 .\n. 1 . .\n4 . 2 .\nVS:\n  3 .\n", "layer VS 1 2"), None);
    assert_eq!(read(".Shape~4x4.~R1C1_3", "digits 0 3"), None);
}

#[test]
fn many_patterns_are_refused_before_all_are_compiled() {
    let items = ".Regex~KC4_KXs1MDB9~R1C1".repeat(1000);
    let rules = (0..1000).map(|_| "(regex (.?){500} r1c1)").join(" ");
    assert!(items.parse::<Puzzle>().unwrap_err().to_string().contains("limit"));
    assert!(format!("any-of {rules}").parse::<Rule>().is_err());
}

#[test]
fn what_could_blow_up_is_refused() {
    let nested = format!("{}cage 3 r1c1 r1c2{}", "any-of (".repeat(40), ")".repeat(40));
    for (rules, cause) in [
        (nested.as_str(), "32"),
        ("regex ((1{99}){99}){99} r1c1", "4096"),
        ("regex (1 r1c1", "pattern"),
        ("regex A r1c1", "10"),
        ("any-of (anti-knight)", "cannot stand within"),
        ("layer VS 64 64", "4096"),
        ("grid 3 3; raw-grid; holes r1c1; cage 3 r1c1 r1c2", "r1c1"),
    ] {
        let message = under(rules).unwrap_err();
        assert!(message.replace(',', "").contains(cause), "{message}");
    }
    let count = |state: &u64, digit| Some(state * 10 + digit as u64);
    let cells = Shape::CLASSIC.cells().take(9);
    assert!(Rule::from_machine(Shape::CLASSIC, cells, 0, count, |_| true).is_err());
}
