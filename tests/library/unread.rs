//! A rule that was not read gets no answer, unless it could not change one.

use std::io::{BufReader, Read};

use itertools::Itertools;
use sudoku_chain::{Columns, Edition, Entry, Format, Puzzle, Reader, RuleKind, Style, Symbols};

const LOOSE: &str = "1.....1.........";
const UNIQUE: &str = "1..4..1..1..4.2.";

/// In each, `$P` stands for a puzzle.
const UNREAD: [&str; 34] = [
    r#"{"grid": "$P", "rules": "The corners hold odd digits."}"#,
    r#"{"grid": "$P", "ruleset": "Normal sudoku rules do not apply."}"#,
    r#"{"grid": "$P", "rules": ["Digits rise along the line"]}"#,
    r#"{"grid": "$P", "rules": {"wormholes": true}}"#,
    r#"{"grid": "$P", "options": {"xv": true}}"#,
    r#"{"grid": "$P", "magicSquare": true}"#,
    r#"{"grid": "$P", "oddCells": [{"row": 0, "col": 0}]}"#,
    r#"{"grid": "$P", "drawn": [{"line": ["r1c1", "r1c2"]}]}"#,
    r#"{"title": "Thermos", "all": [{"grid": "$P"}]}"#,
    r#"{"puzzle": "Solve this anti-knight grid: $P"}"#,
    "puzzle,rules\n$P,r1c1 is greater than r1c2",
    "puzzle,rules\n$P,killer",
    "puzzle,variant\n$P,latin",
    "puzzle,type\n$P,killer 9x9",
    "puzzle,diagonal\n$P,1.0",
    "#,puzzle,Anti-King\n1,$P,WAHR",
    "puzzle,source\n$P,https://example.org/killersudoku",
    "puzzle,link\n$P,.Shape~4x4.AntiKing",
    "puzzle,knight\n$P,1",
    "puzzle,is_hyper\n$P,Y",
    "puzzle,type\n$P,irregular_4x4",
    r#"{"puzzle": "$P", "groups": [{"sum": 3, "cells": [8, 9]}]}"#,
    "$P [killer]",
    "[Puzzle]\n$P\n[Rules]\nAnti-knight",
    "Rules\n\nNormal sudoku rules apply.\n\nAdjacent cells may not add up to 5.\n$P",
    "The rules are: corners are prime\n$P",
    "Rules - corners are prime\n$P",
    "Normal sudoku rules apply. The corners are prime.\n$P",
    "$P Sudoku X",
    "$P # windoku",
    "# Jigsaw puzzles\nid,puzzle\n1,$P",
    "Rules:\nThe corners are prime.\n\n$P",
    "$P\nr1c1 and r4c4 are equal",
    "$P\n\nAll of these are non-consecutive.",
];

const HARMLESS: [&str; 16] = [
    r#"{"grid": "$P", "rules": "Normal sudoku rules apply."}"#,
    r#"{"grid": "$P", "rules": "Fill the grid so that each row, column and box contains 1-9 once."}"#,
    r#"{"grid": "$P", "anti_king": false, "cages": [], "type": "9x9", "region": "us-east-1"}"#,
    r#"{"grid": "$P", "mode": "5 consecutive wins", "constraints": 64}"#,
    r#"{"grid": "$P", "symmetry": "diagonal", "technique": "Skyscraper"}"#,
    "puzzle,region\n$P,Western Europe and Asia",
    "puzzle,row_index,Naked Pairs,sum\n$P,1,19,40",
    "puzzle,diagonal,rules\n$P,FALSCH,classic",
    "puzzle,author\n$P,Stephen King",
    "A table of pairs, and their sum\n$P",
    "# with diagonal symmetry\n$P",
    "Rules: standard\n$P",
    "Rules: Fill in the grid so that every row, column and box contains 1 through 9.\n$P",
    "Sudoku 4x4\n$P",
    "4 x 4 Sudoku\n$P",
    "puzzle,source\n$P,sudoku_4x4",
];

fn entries(text: &str) -> Vec<Entry> {
    Reader::new(text.as_bytes()).ignore_unread(true).try_collect().unwrap()
}

/// For each puzzle, whether it has unread rules.
fn flags(text: &str) -> Vec<bool> {
    entries(&text.replace("$P", LOOSE)).iter().map(|entry| !entry.unread.is_empty()).collect()
}

#[test]
fn only_a_sole_solution_is_given() {
    for text in UNREAD {
        assert_eq!(flags(text), [true], "{text}");
        let error = text.replace("$P", LOOSE).parse::<Puzzle>().unwrap_err();
        assert!(error.to_string().contains("ignore_unread"), "{error}");

        let unique = text.replace("$P", UNIQUE);
        let entry = Reader::new(unique.as_bytes()).next().unwrap().unwrap();
        assert_eq!(entry.puzzle.to_string(), UNIQUE);
        assert_eq!(entry.notes, [entry.unread.note()]);
    }
    assert!("Anti-king\n11..............".parse::<Puzzle>().is_err());
}

#[test]
fn harmless_words_cost_nothing() {
    for text in HARMLESS {
        assert_eq!(flags(text), [false], "{text}");
    }
}

#[test]
fn a_variant_is_known_by_the_name_of_its_rule() {
    let is_known = |name: &&str| flags(&format!("puzzle,variant\n$P,{name}")) == [true];
    let unknown: Vec<_> = RuleKind::names().filter(|name| !is_known(name)).collect();
    assert_eq!(
        unknown.join(" "),
        "grid digits raw-grid holes layer subgrids all-of any-of regex automaton counts \
         equality tied-rank no-ties connected"
    );
    assert_eq!(flags("Grid 01, all of its digits connected\n$P"), [false]);
    assert_eq!(flags("Samurai\n$P"), [true]);
}

#[test]
fn a_name_is_read_if_the_puzzle_has_its_rule() {
    assert_eq!(flags("A killer\n.Shape~4x4.Cage~3~R1C1~R1C2"), [false]);
    assert_eq!(flags("An anti-king killer\n.Shape~4x4.Cage~3~R1C1~R1C2"), [true]);
    let text = format!("Sudoku X\n{LOOSE}");
    let mut reader = Reader::new(text.as_bytes()).rules([RuleKind::Diagonal.into()]);
    assert!(reader.next().unwrap().unwrap().unread.is_empty());
}

#[test]
fn a_title_holds_until_another_names_a_variant() {
    assert_eq!(flags("$P\n\nAnti-knight\nNo. 1\n$P\nNo. 2\n$P"), [false, true, true]);
    assert_eq!(flags("Anti-knight\n$P\n\nClassic\n$P"), [true, false]);
    assert_eq!(flags("Anti-knight\n$P\n\nAnti-king\n.Shape~4x4.AntiKing"), [true, false]);
}

#[test]
fn a_footer_that_comes_too_late_is_an_error() {
    let (puzzle, footer) = (format!("{LOOSE}\n").repeat(2), "Anti-knight\n");
    let reader = Reader::new(BufReader::new(puzzle.as_bytes().chain(footer.as_bytes())));
    assert_eq!(reader.map(|entry| entry.is_ok()).collect_vec(), [true, true, false]);
}

#[test]
fn a_record_is_not_graded_without_its_rules() {
    for text in
        ["puzzle,rules\n$P,r1c1 is odd", "# Killers\nid,puzzle\n1,$P", "id,puzzle\n1,$P\n# Killers"]
    {
        let text = text.replace("$P", LOOSE);
        let mut records = Reader::new(text.as_bytes()).records(Columns::new()).unwrap();
        assert!(records.next().unwrap().unwrap().entry().is_err(), "{text}");
    }
}

#[test]
fn they_travel_on_in_json_and_f_puzzles() {
    for (text, format) in UNREAD.into_iter().cartesian_product([Format::Json, Format::FPuzzles]) {
        let entry = entries(&text.replace("$P", LOOSE)).remove(0);
        assert!(Format::Line.check(&entry.puzzle, &entry.unread).is_err());
        let mut stored = Vec::new();
        let edition = Edition::new(&entry.puzzle).unread(&entry.unread);
        Style::new(format, Symbols::standard()).write_edition(&edition, &mut stored);
        assert_eq!(entries(str::from_utf8(&stored).unwrap())[0].unread, entry.unread, "{text}");
    }
}
