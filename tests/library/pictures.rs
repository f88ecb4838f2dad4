//! Pictures of puzzles with rules: each rule is drawn or listed, and none is drawn misleadingly.

use std::collections::BTreeSet;
use std::iter::successors;

use itertools::Itertools;
use quick_xml::events::Event;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Cell, Digit, Picture, Puzzle, Rule, RuleKind, Shape, Symbols, enumerate};

use crate::support::rules::{random_rule, square_names};
use crate::support::snapshot;

fn blank(side: usize) -> Puzzle {
    Puzzle::empty(Shape::with_side(side).or(Shape::without_boxes(side)).unwrap())
}

/// The rules are separated by semicolons.
fn under(puzzle: &Puzzle, rules: &str) -> Puzzle {
    puzzle.with_rules(rules.split(';').map(|rule| rule.parse().unwrap())).unwrap()
}

fn picture(puzzle: &Puzzle) -> Picture {
    Picture::puzzle(puzzle, &Symbols::standard())
}

fn svg(puzzle: &Puzzle) -> String {
    Picture::sheet(&[picture(puzzle)])
}

/// The texts of a document, each followed by a space. Panics unless it is well formed.
fn words(svg: &str) -> String {
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    let (mut reader, mut depth, mut words) = (quick_xml::Reader::from_str(svg), 0, String::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => {
                assert!(tag.attributes().all(|attribute| attribute.is_ok()));
                depth += 1;
            }
            Event::Empty(tag) => assert!(tag.attributes().all(|attribute| attribute.is_ok())),
            Event::End(_) => depth -= 1,
            Event::Text(text) if !text.trim().is_empty() => words += &format!("{} ", &*text),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(depth, 0);
    words
}

/// Whether the last of some rules on a 4×4 grid is given in words.
fn last_is_listed(rules: &str) -> bool {
    let last = rules.rsplit(';').next().unwrap().trim();
    words(&svg(&under(&blank(4), rules))).contains(&format!("{last} "))
}

/// A row, a slanting line, a square, a king's walk or scattered cells.
fn random_cells(side: u8, rng: &mut impl Rng) -> Vec<Cell> {
    let length = *[2, 2, 3, 4, 6, side].choose(rng).unwrap();
    let [row, column] = [(); 2].map(|()| rng.random_range(0..side - 1));
    let mut cells = match rng.random_range(0..7) {
        0 => vec![],
        1 => (0..side).map(|column| [row, column]).collect(),
        2 => (row..side).map(|line| [line, line - row]).collect(),
        3 => (0..4).map(|place| [row + place / 2, column + place % 2]).collect(),
        4 => (0..length).map(|_| [(); 2].map(|()| rng.random_range(0..side))).collect(),
        _ => {
            let mut step = |line: u8| (line + rng.random_range(0..3)).clamp(1, side) - 1;
            let walk = successors(Some([row, column]), |last| Some(last.map(&mut step)));
            walk.take(length.into()).collect()
        }
    };
    if rng.random() {
        cells.reverse();
    }
    cells.into_iter().map(|[row, column]| Cell::new(row, column)).collect()
}

/// The puzzle with a new rule of this name, if a few tries find one that it accepts.
fn with_random(puzzle: &Puzzle, name: &str, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    (0..200).find_map(|tries| {
        if tries >= 100 {
            let rule = random_rule(name, puzzle.shape().side(), rng);
            return puzzle.with_rules([rule]).ok().filter(|richer| richer != puzzle);
        }
        let count = rng.random_range(0..5);
        let numbers = [0, 1, 1, 2, 2, 3, 5, 10, 136, i32::MAX];
        let numbers = (0..count).map(|_| numbers.choose(rng).unwrap()).join(" ");
        let cells = random_cells(puzzle.shape().side() as u8, rng).iter().join(" ");
        let rule: Rule = format!("{name} {numbers} {cells}").parse().ok()?;
        puzzle.with_rules([rule]).ok().filter(|richer| richer != puzzle)
    })
}

fn names() -> Vec<&'static str> {
    [square_names(), vec!["latin"]].concat()
}

#[test]
fn layers_and_holes_show() {
    let rules = ["grid 2 3", "raw-grid", "holes r1c1", "layer VS 1 2"];
    let drawn = |count| {
        let rules = rules[..count].iter().map(|words| words.parse().unwrap());
        svg(&blank(9).with_rules(rules).unwrap())
    };
    assert!((1..=rules.len()).map(drawn).all_unique());
    assert!(words(&drawn(4)).contains("VS"));
}

#[test]
fn every_kind_of_rule_shows() {
    let (mut rng, mut shown) = (ChaCha8Rng::seed_from_u64(2015), BTreeSet::new());
    for side in [2, 3, 4, 5, 6, 9, 9, 9, 12, 16, 128] {
        let plain = blank(side);
        for name in names() {
            let Some(puzzle) = with_random(&plain, name, &mut rng) else { continue };
            let drawn = svg(&puzzle);
            assert_ne!(drawn, svg(&plain), "{name}");
            // Boxes and borders speak for themselves.
            let stands_alone = ["latin", "region"].contains(&name);
            assert!(stands_alone || !words(&drawn).is_empty(), "{name}");
            shown.insert(name);
        }
    }
    assert_eq!(shown, names().into_iter().collect());
}

#[test]
fn a_rule_shows_among_others() {
    let (mut rng, names) = (ChaCha8Rng::seed_from_u64(2015), names());
    for side in [4, 5, 6, 9].repeat(25) {
        let mut puzzle = blank(side);
        for _ in 0..12 {
            let name = names.choose(&mut rng).unwrap();
            let Some(richer) = with_random(&puzzle, name, &mut rng) else { continue };
            let drawn = svg(&richer);
            words(&drawn);
            assert_ne!(drawn, svg(&puzzle), "{}", richer.rules().join("; "));
            puzzle = richer;
        }
    }
}

#[test]
fn what_could_be_misread_is_listed() {
    for rules in [
        "cage 5 r1c1 r2c3",
        "quad 1 r1c1 r1c2 r2c1 r2c2; cage 3 r1c2 r2c1",
        "cage 5 r1c1 r1c2 r1c1",
        "cage 5 r1c1 r1c2; cage 6 r1c2 r1c3",
        "quad 1 r1c1 r1c2 r2c1 r2c2; cage 3 r2c2",
        "latin; region r1c1 r1c2 r2c1 r2c2; distinct r1c1 r4c4; region r1c1 r1c2 r1c3 r2c3",
        "windoku; distinct r2c2 r4c4",
        "column-index r1c1; row-index r1c1",
        "latin; box-index r1c1",
        "thermo r1c1 r1c3",
        "thermo r1c1 r1c2 r1c3; thermo r3c3 r2c3 r1c3",
        "thermo r1c1 r1c2 r1c3; slow-thermo r4c4 r4c3; thermo r4c4 r3c4 r2c4",
        "renban r1c1 r1c2; renban r1c2 r1c3; renban r1c2 r2c2",
        "renban r1c1 r1c2; whisper 2 r1c1 r1c2",
        "modular 3 r1c1 r1c2 r2c2 r1c1",
        "sum-loop 5 r1c1 r1c2 r1c3",
        "arrow 2 r1c2 r1c1 r2c1",
        "arrow r1c1 r1c2 r1c3; arrow r1c2 r2c2",
        "arrow r1c1 r1c2; between r1c1 r2c1 r3c1",
        "lockout 2 r1c1 r1c2 r1c3; lockout 3 r3c1 r3c2 r3c3",
        "counting-circles r1c1; counting-circles r2c2 r3c3",
        "difference 1 r1c1 r2c2",
        "difference 1 r1c1 r1c2; ratio 2 r1c2 r1c1",
        "difference 1 r1c1 r1c2; non-consecutive r3c1 r3c2",
        "sum 6 r1c1 r1c2",
        "sum 6 r1c1 r2c2 r3c3",
        "sum 5 1 2 r1c1 r1c2",
        "sandwich 2 r1c1 r1c2 r1c3",
        "x-sum 3 r1c1 r1c3 r1c2 r1c4",
        "x-sum 3 r1c1 r1c2 r1c3 r1c4; skyscraper 2 r1c1 r1c2 r1c3 r1c4",
        "quad 1 2 r1c1 r1c2 r1c3 r1c4",
        "quad 1 r1c1 r1c2 r2c1 r2c2; quad 2 r1c1 r1c2 r2c1 r2c2",
        "pairs 1 2 r1c1 r1c2",
        "same-values 2 r1c1 r1c2 r2c3 r2c4",
        "same-values 2 r1c1 r2c3; same-values 2 r4c4 r3c2; same-values 3 r1c1 r3c2 r2c4",
        "quad 1 r1c1 r1c2 r2c1 r2c2; same-values 2 r1c1 r3c2",
        "table 1 2 3 r1c1 r1c2 r1c3",
    ] {
        assert!(last_is_listed(rules), "{rules}");
    }
}

#[test]
fn what_setters_draw_together_is_drawn() {
    for rules in [
        "cage 5 r1c1 r1c2; cage 6 r1c3 r1c4",
        "latin; region r1c1 r1c2 r1c3 r2c1",
        "distinct r1c1 r4c4; distinct r1c4 r4c1",
        "thermo r1c1 r1c2 r1c3; thermo r1c1 r1c2 r2c2",
        "thermo r1c1 r1c2; thermo r1c3 r1c2",
        "arrow r1c1 r1c2 r1c3; arrow r1c1 r2c1 r3c1",
        "between r1c1 r1c2 r1c3; between r1c3 r2c3 r3c3",
        "renban r2c1 r2c2 r2c3; renban r1c2 r2c2 r3c2",
        "renban r1c1 r1c2 r1c3; arrow r1c1 r1c2 r1c3",
        "whisper 2 r1c1 r1c2 r2c2 r1c1",
        "whisper 2 r1c1 r1c2; whisper 3 r1c2 r1c3",
        "difference 1 r1c1 r1c2; non-consecutive r1c2 r1c1",
        "renban r1c1 r1c2; renban r1c2 r1c3",
        "cage 5 r1c1 r2c2; cage 5 r1c2 r2c1",
        "pairs 1 2 2 1 r1c1 r1c2",
        "same-values 2 r1c1 r2c3; same-values 2 r1c1 r3c2",
        "sum 6 r3c1 r2c2 r1c3",
        "x-sum 3 r1c1 r1c2 r1c3 r1c4; sandwich 2 r1c1 r1c2 r1c3 r1c4",
    ] {
        assert!(!last_is_listed(rules), "{rules}");
    }
}

#[test]
fn long_lists_are_given_whole_and_in_proportion() {
    let cells = [Cell::new(0, 0), Cell::new(2, 3)];
    let sums = (0..Rule::MAX_COUNT as i32).map(|total| Rule::new(RuleKind::Sum(total), cells));
    let table = Rule::new(RuleKind::Table(vec![7; 100_000]), cells);
    for rules in [sums.collect(), vec![table]] {
        let (listed, drawn) = (rules.iter().join(" "), svg(&blank(9).with_rules(rules).unwrap()));
        assert!(words(&drawn).trim_end() == listed);
        assert!(drawn.len() < 8 * listed.len());
    }
}

#[test]
fn a_cage_has_one_outline_through_corners_and_one_more_for_each_hole() {
    let outlines = |rule| svg(&under(&blank(4), rule)).matches("<polygon").count();
    assert_eq!(outlines("cage 9 r1c1 r2c2 r2c3 r3c1"), 1);
    assert_eq!(outlines("cage 0 r1c2 r2c1 r2c3 r3c2"), 2);
    assert_eq!(outlines("cage 0 r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3"), 2);
}

#[test]
fn a_short_thermometer_is_an_inequality_unless_it_has_longer_company() {
    let is_inequality = |rules| words(&svg(&under(&blank(4), rules))).contains("less than");
    assert!(is_inequality("thermo r1c1 r1c2"));
    assert!(!is_inequality("thermo r1c1 r1c2; thermo r3c1 r3c2 r3c3"));
    assert!(is_inequality("thermo r1c1 r1c2; thermo r1c3 r1c2; thermo r3c1 r3c2 r3c3"));
}

#[test]
fn pencil_marks_among_rules_are_clues() {
    let plain = blank(4);
    let clues: [&[u8]; 4] = [&[1, 3], &[2, 4], &[1, 4], &[]];
    let marked = plain.with_marks(|cell| match cell.row {
        0 => clues[usize::from(cell.column)].iter().filter_map(|&n| Digit::new(n)).collect(),
        _ => plain.marks(cell),
    });
    assert_eq!(words(&svg(&under(&marked, "anti-king"))), "1 4 × odd even anti-king ");
    assert_eq!(words(&svg(&under(&marked, "thermo r1c1 r2c1 r3c1"))), "1 3 1 4 × thermo even ");
    assert_eq!(words(&svg(&marked)), format!("1 3 2 4 1 4 {}", "1 2 3 4 ".repeat(12)));
}

#[test]
fn symbols_in_signs_stay_text() {
    let rules = "quad 1 2 r1c1 r1c2 r2c1 r2c2; numbered-room 3 r1c1 r1c2 r1c3 r1c4";
    let picture = Picture::puzzle(&under(&blank(4), rules), &"<&>x".parse().unwrap());
    let drawn = Picture::sheet(&[picture]);
    assert!(drawn.contains(">&lt; &amp;</text>") && drawn.contains(">&gt;</text>"), "{drawn}");
}

#[test]
fn a_row_of_a_sheet_starts_below_the_tallest_caption() {
    let (plain, ruled) = (picture(&blank(4)), picture(&under(&blank(4), "anti-king")));
    let sheet = Picture::sheet(&[plain.clone(), ruled, plain.clone(), plain]);
    assert!(sheet.contains("translate(4 98)") && sheet.contains("translate(92 98)"), "{sheet}");
}

#[test]
fn solutions_and_marks_show_the_rules_of_the_puzzle() {
    let (plain, symbols) = (blank(4), Symbols::standard());
    let (ruled, grid) = (under(&plain, "anti-king"), enumerate(&plain).next().unwrap());
    let is_named = |picture| Picture::sheet(&[picture]).contains("anti-king");
    assert!(is_named(Picture::solution(&ruled, &grid, &symbols)));
    assert!(is_named(Picture::marks(&ruled, &plain, &symbols)));
    assert!(!is_named(Picture::marks(&plain, &ruled, &symbols)));
}

#[test]
fn a_small_variant() {
    let rules = "cage 3 r1c1 r1c2; arrow r4c4 r3c3 r2c3; ratio 2 r3c1 r4c1; anti-knight; \
                 sandwich 0 r2c1 r2c2 r2c3 r2c4; renban r1c4 r3c4";
    snapshot("variant_picture", &svg(&under(&"1...............".parse().unwrap(), rules)));
}

#[test]
fn on_dark_paper_only_the_dots_keep_their_colours() {
    let svg = Picture::dark_sheet(&[picture(&under(
        &blank(4),
        "difference 1 r1c1 r1c2; ratio 2 r2c1 r2c2",
    ))]);
    let keeping = |colour| svg.lines().filter(move |line| line.contains(colour));
    for colour in ["white", "black"] {
        // The dot, and its sample in the legend.
        assert_eq!(keeping(colour).filter(|line| line.starts_with("<circle")).count(), 2);
        assert_eq!(keeping(colour).count(), 2);
    }
}

#[test]
fn a_table_of_the_odd_digits_is_drawn_as_an_odd_cell() {
    assert_eq!(words(&svg(&under(&blank(4), "table 1 3 r1c1"))).trim(), "odd");
}
