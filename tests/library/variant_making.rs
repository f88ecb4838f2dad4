//! Rules as clues: those that are made to order, those that are redundant, and those that lack a number.

use itertools::Itertools;
use sudoku_chain::{
    Cell, Difficulty, DigitSet, Error, OpenRule, Puzzle, PuzzleKind, Recipe, Rule, RuleKind, Shape,
    Solver, Symmetry, Verdict, enumerate,
};

use crate::variant_forms::{blank, rules};

fn made(recipe: &Recipe, count: u64) -> Vec<Puzzle> {
    let solver = Solver::new();
    let generator = solver.generator(recipe).unwrap();
    let draw = |stream| {
        let (puzzle, solution) = generator.draw(&mut solver.rng(stream)).unwrap();
        assert_eq!(solver.check(&puzzle).unwrap(), Verdict::Unique(solution), "{puzzle}");
        puzzle
    };
    (1..=count).map(draw).collect()
}

fn of_kind(kind: PuzzleKind) -> Recipe {
    Recipe::new(Shape::CLASSIC).kind(kind)
}

fn is_in_one_piece(cells: &[Cell]) -> bool {
    let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) <= 1;
    let grow = |piece: Vec<Cell>, _| {
        cells.iter().copied().filter(|cell| piece.iter().any(|own| touch(own, cell))).collect()
    };
    cells.iter().fold(vec![cells[0]], grow).len() == cells.len()
}

fn is_unique(puzzle: &Puzzle) -> bool {
    enumerate(puzzle).take(2).count() == 1
}

#[test]
fn each_kind_has_its_rules_and_needs_no_chains() {
    let names = "cage region thermo arrow difference whisper renban sandwich subgrids".split(' ');
    for (&kind, name) in PuzzleKind::ALL.iter().zip_eq(names) {
        let puzzle = &made(&of_kind(kind), 1)[0];
        assert!(puzzle.rules().any(|rule| rule.kind.name() == name), "{puzzle}");
        assert!(Solver::new().difficulty(puzzle).unwrap() <= Difficulty::Hard, "{puzzle}");
    }
}

#[test]
fn a_killer_s_cages_cover_the_grid_at_any_difficulty() {
    for &difficulty in Difficulty::ALL {
        for puzzle in made(&of_kind(PuzzleKind::Killer).rating(difficulty.ratings()), 2) {
            let cells = puzzle.rules().flat_map(|cage| cage.cells.clone());
            assert!(
                cells.sorted().eq(puzzle.blanks()) && puzzle.blanks().count() == 81,
                "{puzzle}"
            );
            assert!(puzzle.rules().all(|cage| is_in_one_piece(&cage.cells)), "{puzzle}");
            assert!(puzzle.rules().filter(|cage| cage.cells.len() == 1).count() <= 3, "{puzzle}");
            assert_eq!(Solver::new().difficulty(&puzzle).unwrap(), difficulty);
        }
    }
}

#[test]
fn cages_and_regions_are_in_one_piece_and_have_the_symmetry() {
    for (kind, side) in [(PuzzleKind::Killer, 9), (PuzzleKind::Jigsaw, 9), (PuzzleKind::Jigsaw, 7)]
    {
        let shape = Shape::with_side(side).or(Shape::without_boxes(side)).unwrap();
        for puzzle in made(&Recipe::new(shape).kind(kind).symmetry(Symmetry::Rotate180), 2) {
            let areas =
                puzzle.rules().map(|rule| rule.cells.clone()).filter(|cells| !cells.is_empty());
            let areas = areas.collect_vec();
            let last = side as u8 - 1;
            for cells in &areas {
                let image =
                    cells.iter().rev().map(|cell| Cell::new(last - cell.row, last - cell.column));
                assert!(is_in_one_piece(cells) && areas.contains(&image.collect()), "{puzzle}");
            }
        }
    }
}

#[test]
fn lines_neither_meet_nor_cross() {
    let kinds = [PuzzleKind::Arrow, PuzzleKind::Whisper, PuzzleKind::Renban];
    for puzzle in made(&kinds.into_iter().fold(of_kind(PuzzleKind::Thermo), Recipe::kind), 3) {
        assert_eq!(puzzle.rules().unique_by(|line| line.kind.name()).count(), 4);
        assert!(puzzle.rules().flat_map(|line| &line.cells).all_unique(), "{puzzle}");
        let steps = puzzle.rules().flat_map(|line| line.cells.iter().tuple_windows()).collect_vec();
        let is_short =
            |(a, b): &(&Cell, &Cell)| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1;
        let mut middles = steps.iter().map(|(a, b)| (a.row + b.row, a.column + b.column));
        assert!(steps.iter().all(is_short) && middles.all_unique(), "{puzzle}");
    }
}

#[test]
fn a_draft_keeps_its_rules_givens_and_marks() {
    let under = blank(6, "thermo r2c2 r2c3 r2c4; cage 7 r5c5 r6c5");
    let all = under.shape().digits();
    let draft = under.with_marks(|cell| match (cell.row, cell.column) {
        (0, 0) => all.iter().skip(4).take(1).collect(),
        (3, _) if cell.column < 2 => all.iter().step_by(2).collect::<DigitSet>(),
        _ => all,
    });
    let plain = Recipe::completing(&draft);
    let kinds = [PuzzleKind::Killer, PuzzleKind::Kropki, PuzzleKind::Jigsaw, PuzzleKind::Arrow];
    let mut recipes = kinds.map(|kind| plain.clone().kind(kind)).to_vec();
    recipes.extend([plain.clone().clues(12..=12), plain.clone().symmetry(Symmetry::Mirror), plain]);
    for puzzle in recipes.iter().flat_map(|recipe| made(recipe, 3)) {
        assert!(draft.rules().all(|rule| puzzle.rules().contains(rule)), "{puzzle}");
        for cell in draft.shape().cells() {
            let is_kept =
                puzzle.given(cell).map_or(puzzle.marks(cell) == draft.marks(cell), |digit| {
                    draft.marks(cell).contains(digit)
                });
            assert!(is_kept, "{cell} in {puzzle}");
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    let solver = Solver::new();
    let large = Recipe::new(Shape::with_side(25).unwrap()).kind(PuzzleKind::Killer);
    let small = Recipe::new(Shape::with_side(6).unwrap()).kind(PuzzleKind::Samurai);
    let turned = Recipe::new(Shape::with_side(6).unwrap())
        .kind(PuzzleKind::Jigsaw)
        .symmetry(Symmetry::Rotate90);
    let easy = &made(&Recipe::new(Shape::CLASSIC).rating(Difficulty::Easy.ratings()), 1)[0];
    let harder = Recipe::completing(easy).rating(Difficulty::Expert.ratings());
    for recipe in
        [large, small, turned, harder, of_kind(PuzzleKind::Samurai).kind(PuzzleKind::Jigsaw)]
    {
        assert!(matches!(solver.generator(&recipe), Err(Error::ImpossibleRecipe { .. })));
    }
    let broken = Recipe::completing(&blank(6, "cage 2 r1c1 r1c2"));
    for recipe in
        [broken.clone().kind(PuzzleKind::Jigsaw), broken.clone().kind(PuzzleKind::Killer), broken]
    {
        let drawn =
            solver.generator(&recipe).and_then(|generator| generator.draw(&mut solver.rng(1)));
        assert!(matches!(drawn, Err(Error::NoSolution)), "{drawn:?}");
    }
}

#[test]
fn redundant_rules_are_those_that_a_walk_finds() {
    let solver = Solver::new();
    for puzzle in made(&Recipe::new(Shape::new(2, 3).unwrap()).kind(PuzzleKind::Killer), 3) {
        let needless = |puzzle: &Puzzle| {
            let rules =
                puzzle.rules().filter(|rule| is_unique(&puzzle.without_rule(rule).unwrap()));
            rules.cloned().collect_vec()
        };
        assert!(!needless(&puzzle).is_empty());
        assert_eq!(solver.redundant_rules(&puzzle).unwrap(), needless(&puzzle));
        let least = solver.minimize_rules(&puzzle).unwrap();
        assert!(is_unique(&least) && needless(&least).is_empty(), "{least}");
    }
}

#[test]
fn an_open_rule_s_numbers_are_those_that_solutions_have() {
    let solver = Solver::new();
    let draft = blank(4, "thermo r1c1 r2c2");
    for words in [
        "cage ? r1c1 r2c3 r3c3",
        "sum ? 1 -2 r1c2 r4c4",
        "sandwich ? r1c1 r1c2 r1c3 r1c4",
        "difference ? r1c1 r2c2",
    ] {
        let open: OpenRule = words.parse().unwrap();
        let left = |number| {
            let rule = open.with(number).ok().filter(|rule| rule.kind != RuleKind::Cage(0))?;
            let count = enumerate(&draft).filter(|grid| rule.holds(grid)).count() as u128;
            (count > 0).then_some((number, count))
        };
        let expected = (-30..30).filter_map(left).collect_vec();
        let counts = solver.candidate_counts_of(&draft, &open).unwrap();
        assert!(expected.len() > 1);
        assert_eq!(counts.iter().map(|own| (own.number, own.solutions)).collect_vec(), expected);
        assert!(
            solver
                .candidates_of(&draft, &open)
                .unwrap()
                .iter()
                .eq(expected.iter().map(|own| &own.0))
        );
    }
    for words in ["cage 5 r1c1", "cage ? ? r1c1", "cage 1? r1c1", "thermo ? r1c1 r1c2"] {
        assert!(words.parse::<OpenRule>().is_err(), "{words}");
    }
    for words in ["cage ? r9c9", "sum ? 2000000000 r1c1"] {
        let refusal = solver.candidates_of(&draft, &words.parse().unwrap());
        assert!(matches!(refusal, Err(Error::UnsuitableRule { .. })), "{words}");
    }
}

#[test]
fn a_rule_is_found_in_any_order_that_means_the_same() {
    let own = rules("cage 5 r1c1 r1c2; whisper 2 r2c1 r2c2 r2c3; thermo r3c1 r3c2");
    let puzzle = blank(4, "latin").with_rules(own.clone()).unwrap();
    let find = |words: &str| puzzle.find_rule(&words.parse::<Rule>().unwrap()).ok();
    assert_eq!(find("cage 5 r1c2 r1c1"), Some(&own[0]));
    assert_eq!(find("whisper 2 r2c3 r2c2 r2c1"), Some(&own[1]));
    for words in
        ["whisper 2 r2c2 r2c1 r2c3", "thermo r3c2 r3c1", "cage 6 r1c1 r1c2", "latin", "cage 5 r9c9"]
    {
        assert_eq!(find(words), None, "{words}");
    }
}

#[test]
fn regions_and_the_dots_of_a_full_set_are_not_redundant() {
    let solver = Solver::new();
    for kind in [PuzzleKind::Jigsaw, PuzzleKind::Kropki] {
        let puzzle = &made(&Recipe::new(Shape::new(2, 3).unwrap()).kind(kind), 1)[0];
        let full = puzzle.filled(&solver.solve(puzzle).unwrap().unwrap());
        let is_negative =
            |rule: &Rule| matches!(rule.kind, RuleKind::NonConsecutive | RuleKind::NoRatio(_));
        assert!(solver.redundant_rules(&full).unwrap().iter().all(is_negative));
        // The dots are free to go once the negative rules have.
        let kept = if kind == PuzzleKind::Jigsaw { full.rules().count() } else { 0 };
        assert_eq!(solver.minimize_rules(&full).unwrap().rules().count(), kept);
    }
    let negative = blank(4, "non-consecutive r1c1 r1c2");
    assert_eq!(negative.find_rule(&RuleKind::NonConsecutive.into()).unwrap().cells.len(), 2);
}
