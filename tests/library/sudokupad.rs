//! Links for solvers. SudokuPad draws only some keys, passes over given pencil marks, and shows `ruleset` as it is.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};
use sudoku_chain::{Credits, Edition, Format, Puzzle, Shape, Solver, Style, Symbols};

use crate::support::rules::{random_rule, square_names};
use crate::support::snapshot;
use crate::variant_forms::{as_text, blank, entry, solutions};

const ROW: &str = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6";

fn members(link: &str) -> Value {
    let data = link.trim().strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    assert!(!data.contains(['/', '+']), "{data}");
    let data = data.replace("%2F", "/").replace("%2B", "+") + "A";
    String::from_utf16(&lz_str::decompress_from_base64(&data).unwrap()).unwrap().parse().unwrap()
}

fn written(edition: Edition, format: Format) -> String {
    let mut text = Vec::new();
    Style::new(format, Symbols::standard()).write_edition(&edition, &mut text);
    String::from_utf8(text).unwrap()
}

#[test]
fn any_rules_read_back_with_their_solutions_and_nothing_unread() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let empty = Puzzle::empty(Shape::new(2, 2).unwrap());
    let names = square_names();
    let mut held = 0;
    for name in names.iter().chain(&["latin"]).flat_map(|name| [name; 8]) {
        let mix = [name, name, names.choose(rng).unwrap()];
        let rules = mix[..rng.random_range(1..=3)].iter().map(|name| random_rule(name, 4, rng));
        let Ok(puzzle) = empty.with_rules(rules.collect_vec()) else { continue };
        if Format::SudokuPad.check_rules_of(&puzzle).is_ok() {
            let back = entry(&as_text(&puzzle, Format::SudokuPad));
            assert!(back.unread.is_empty(), "{} of {puzzle}", back.unread);
            assert_eq!(solutions(&back.puzzle), solutions(&puzzle), "{puzzle}");
            held += 1;
        }
    }
    assert!(held > 350, "{held}");
}

/// Released links must keep reading back, so these sentences may not change.
#[test]
fn the_words_and_drawings_of_each_rule() {
    let line = "r2c2 r2c3 r2c4";
    let on_lines = "thermo; slow-thermo; arrow; double-arrow; zipper; region-sum; whisper 3; whisper 2; whisper 1; \
        palindrome; renban; nabner; modular 3; modular 2; between; lockout 3; sum-line 5; cage 9; distinct; \
        column-index; row-index; box-index; counting-circles; regex 1.*";
    let mut all = on_lines.split("; ").map(|name| format!("{name} {line}")).collect_vec();
    all.extend(
        ["sandwich 5", "x-sum 7", "skyscraper 2", "numbered-room 3", "distinct"]
            .map(|name| format!("{name} {ROW}")),
    );
    let on_edges = ["difference 1", "difference 2", "ratio 2", "sum 5", "sum 10", "same-values 2"];
    all.extend(on_edges.map(|name| format!("{name} r1c1 r1c2")));
    let others = "diagonal|anti-knight|anti-king|disjoint-groups|non-consecutive|no-xv r1c1 r1c2|no-xv|no-ratio 2|latin|\
        sum 7 r2c1 r1c2|quad 1 2 r1c1 r1c2 r2c1 r2c2|table 1 3 5 r1c1; table 2 4 6 r1c2; table 1 2 r1c3|\
        whisper 3 r1c1 r1c2; whisper 4 r2c1 r2c2";
    all.extend(others.split('|').map_into());
    let describe = |rules: &String| {
        let members = members(&as_text(&blank(6, rules), Format::SudokuPad));
        let keys = members.as_object().unwrap().iter().filter(|(_, value)| **value != json!([]));
        let keys = keys
            .map(|(key, _)| key)
            .filter(|key| !["size", "grid", "ruleset"].contains(&key.as_str()));
        let words = members["ruleset"].as_str().unwrap().replace('\n', "\n  ");
        format!("{rules}: {}\n  {words}", keys.format(" "))
    };
    snapshot("sudokupad_rules", &all.iter().map(describe).join("\n"));
}

#[test]
fn a_sentence_that_the_rules_do_not_bear_out_stays_unread() {
    let mut members =
        members(&as_text(&blank(4, "renban r1c1 r1c2; anti-king"), Format::SudokuPad));
    members["ruleset"] =
        format!("{}\nThe corners are odd.", members["ruleset"].as_str().unwrap()).into();
    assert_eq!(json!(entry(&members.to_string()).unread), json!(["The corners are odd."]));
    members["antiking"] = false.into();
    assert!(entry(&members.to_string()).unread.to_string().contains("Anti-king"));
}

#[test]
fn pencil_marks_and_the_solution_stand_where_sudokupad_looks() {
    let puzzle = blank(4, "table 1 2 r1c2");
    let solution = Solver::new().solve(&puzzle).unwrap().unwrap();
    let members = members(&written(Edition::new(&puzzle).solution(&solution), Format::SudokuPad));
    assert_eq!(
        members["grid"][0][1],
        json!({"givenPencilMarks": [1, 2], "centerPencilMarks": [1, 2]})
    );
    assert_eq!(members["solution"], json!(solution.as_slice()));
}

#[test]
fn a_title_and_an_author_pass_through_each_format_and_state_no_rule() {
    let mut entry_now = entry(".Shape~4x4.AntiKing");
    let credits = Credits::NONE.with(Some("A \"killer\" </b> für 二"), Some("Anti-Knight Club"));
    entry_now.credits = credits.clone();
    for format in [Format::Json, Format::SudokuPad, Format::Json, Format::FPuzzles] {
        entry_now =
            entry(&written(Edition::new(&entry_now.puzzle).credits(&entry_now.credits), format));
        assert!(entry_now.credits == credits && entry_now.unread.is_empty(), "{format:?}");
    }
    // In another program's record, a title may be all that names the variant.
    let foreign = entry(r#"{"title":"Killer","grid":"1..............."}"#);
    assert!(foreign.credits.title() == Some("Killer") && !foreign.unread.is_empty());
}

#[test]
fn a_rule_whose_sign_could_be_misread_names_its_cells() {
    let words =
        |rules: &str| members(&as_text(&blank(6, rules), Format::SudokuPad))["ruleset"].to_string();
    for rules in [
        "renban r1c1 r3c3",
        "renban r1c1 r1c2; renban r1c2 r2c2",
        "renban r1c1 r1c2; whisper 3 r1c2 r1c1",
        "cage 5 r1c1 r3c3",
        "cage 5 r1c1 r1c2; cage 7 r1c2 r1c3",
        "difference 1 r1c1 r1c2; sum 5 r1c1 r1c2",
        &format!("sandwich 5 {ROW}; x-sum 7 {ROW}"),
    ] {
        assert!(words(rules).contains(" at r1c1 "), "{rules}");
    }
    for rules in [
        "thermo r1c1 r1c2; thermo r1c1 r2c1",
        "arrow r1c1 r1c2; arrow r1c1 r2c1",
        "cage 5 r1c1 r1c2; cage 7 r2c1 r2c2",
    ] {
        assert!(!words(rules).contains("r1c1"), "{rules}");
    }
}
