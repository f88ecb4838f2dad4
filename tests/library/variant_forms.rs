//! Rules come in and go out whole, or are refused by name.

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};
use sudoku_chain::{
    Cell, DigitSet, Engine, Entry, Form, Format, Grid, Puzzle, Reader, Rule, RuleKind, Shape,
    Solver, Style, Symbols, enumerate,
};

use crate::reading::{outcomes, read, written};
use crate::support::seeded;

const ISS: &str = ".Shape~4x4.Cage~5~R1C1~R2C3.~R1C2_3";
const CLASSIC: &str = "1..4..1..1..4..1";

/// One of each kind that suits a 4×4, and a second where links spell it in two ways.
const RULES: &str = "latin; region r1c1 r1c2 r1c3 r2c4; distinct r1c1 r2c3; main-diagonal; \
    anti-diagonal; diagonal; windoku; disjoint-groups; anti-knight; anti-king; cage 5 r1c1 r2c3; \
    sum 5 r1c1 r1c2; sum 5 r1c1 r3c3; sum 5 r1c1 r1c3; sum 6 r1c3 r2c2 r3c1; sum 1 2 -1 r1c1 r3c3; \
    arrow r1c1 r2c2 r3c3; arrow 2 r1c1 r1c2 r2c1 r2c2 r2c3 r2c4 r3c1; double-arrow r1c1 r2c2 r3c3 r4c4; \
    zipper r1c1 r2c2 r3c3; region-sum r1c1 r1c2 r1c3; thermo r1c1 r2c3; slow-thermo r1c1 r2c3 r4c4; \
    whisper 2 r1c1 r2c2 r3c3; difference 1 r1c1 r1c2; difference 2 r1c1 r3c3; ratio 2 r2c1 r3c1; \
    ratio 3 r4c3 r4c4; non-consecutive; non-consecutive r1c1 r1c2; no-ratio 2 r2c1 r3c1; no-ratio 4; \
    no-xv; no-xv r1c1 r1c2; palindrome r1c1 r2c2 r3c3; renban r1c1 r3c3; nabner r1c1 r3c3; \
    modular 2 r1c1 r2c2; pairs 1 2 4 3 4 4 r1c1 r3c3; all-pairs 1 2 1 3 2 3 r1c1 r2c3 r3c4; \
    column-index r1c2; row-index r2c3; box-index r1c2; numbered-room 2 r4c1 r3c1 r2c1 r1c1; \
    between r1c1 r2c2 r3c3; lockout 1 r1c1 r2c2 r3c3; sandwich 2 r1c4 r1c3 r1c2 r1c1; \
    sandwich 2 r1c1 r2c3 r3c2; x-sum 6 r2c4 r2c3 r2c2 r2c1; skyscraper 2 r1c3 r2c3 r3c3 r4c3; \
    sum-line 5 r1c1 r2c2 r3c3 r4c4; sum-loop 5 r1c1 r1c2 r2c2 r2c1; quad 1 1 r2c2 r2c3 r3c2 r3c3; \
    same-values 2 r1c1 r3c3; counting-circles r1c1 r2c3 r3c2; table 1 2 3 4 r1c1 r3c3";

pub fn rules(text: &str) -> Vec<Rule> {
    text.split_terminator(';').map(|words| words.parse().unwrap()).collect()
}

pub fn blank(side: usize, text: &str) -> Puzzle {
    Puzzle::empty(Shape::with_side(side).unwrap()).with_rules(rules(text)).unwrap()
}

pub fn entry(text: &str) -> Entry {
    Reader::new(text.as_bytes()).ignore_unread(true).exactly_one().ok().unwrap().unwrap()
}

pub fn as_text(puzzle: &Puzzle, format: Format) -> String {
    written(puzzle, &Style::new(format, Symbols::standard()))
}

pub fn fpuzzles(members: Value) -> String {
    let mut all = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    all.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    all.to_string()
}

pub fn packed(json: &str) -> String {
    lz_str::compress_to_base64(json)
}

pub fn assert_rules(text: &str, expected: &str) {
    assert_eq!(entry(text).puzzle.rules().cloned().collect_vec(), rules(expected), "{text}");
}

pub fn assert_refused(text: &str, cause: &str) {
    let error = text.parse::<Puzzle>().unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn iss_items_are_their_rules() {
    for (items, expected) in [
        ("Diagonal~-1..Diagonal~1", "main-diagonal; anti-diagonal"),
        ("NoBoxes.Jigsaw~aaaxaxxxxxxxxxxx", "latin; region r1c1 r1c2 r1c3 r2c1"),
        ("Sum~3_=_2_-1~R1C1~r2c2", "sum 3 2 -1 r1c1 r2c2"),
        ("LittleKiller~5~R1C2.LittleKiller~5~R4C3", "sum 5 r1c2 r2c1; sum 5 r4c3 r3c4"),
        ("PillArrow~2~R1C2~R1C1~R2C2", "arrow 2 r1c1 r1c2 r2c2"),
        ("GreaterThan~R1C1~R3C3~R1C2~R2C1", "thermo r1c2 r1c1; thermo r2c1 r1c1"),
        ("StrictXV.V~R1C1~R1C2", "sum 5 r1c1 r1c2; no-xv r1c1 r1c2"),
        ("Whisper~R1C1~R1C2.Thermo~R1C1", "whisper 5 r1c1 r1c2"),
        ("XSum~C2~~3", "x-sum 3 r4c2 r3c2 r2c2 r1c2"),
        ("SumLine~5~R1C1~R1C2~LOOP", "sum-loop 5 r1c1 r1c2"),
        ("Quad~R1C2~1~1", "quad 1 1 r1c2 r1c3 r2c2 r2c3"),
        ("Pair~C~_a%20b~R1C1~R1C2~~R2C1~R2C2", "pairs 1 2 r1c1 r1c2; pairs 1 2 r2c1 r2c2"),
        ("BinaryX~_~~R1C1~R1C2", "all-pairs 1 2 1 3 1 4 2 1 2 2 r1c1 r1c2"),
    ] {
        assert_rules(&format!(".{items}.Shape~4x4"), expected);
    }
    assert_rules(".AntiKnight.AntiKing.AntiConsecutive", "anti-knight; anti-king; non-consecutive");
    assert_rules(".Shape~7x7", "latin");
    let marked = entry(".Shape~16x16.~RgCa_1_3_12~RgCa_12_3_4").puzzle;
    assert_eq!(marked.marks(Cell::new(15, 9)).iter().join(" "), "3 12");
}

#[test]
fn fpuzzles_keys_are_their_rules() {
    let dot = json!([{"cells": ["R1C1", "R1C2"], "value": "3"}]);
    for (members, expected) in [
        (json!({"diagonal+": true, "antiking": false, "wormhole": []}), "anti-diagonal"),
        (json!({"killercage": [{"cells": ["R1C1", "R2C1"]}]}), "cage 0 r1c1 r2c1"),
        (json!({"whispers": [{"lines": [["R1C1", "R2C1"]]}]}), "whisper 2 r1c1 r2c1"),
        (
            json!({"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C2"], ["R1C1", "R1C2"]]}]}),
            "arrow r1c1 r2c2; arrow r1c1 r1c2",
        ),
        (
            json!({"xsum": [{"cell": "R5C2", "value": 3}, {"cell": "R0C1"}]}),
            "x-sum 3 r4c2 r3c2 r2c2 r1c2",
        ),
        (
            json!({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "4"}]}),
            "sum 4 r1c2 r2c1",
        ),
        (
            json!({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}),
            "thermo r2c1 r1c1; thermo r1c3 r1c2; thermo r2c2 r1c2",
        ),
        (json!({"negative": ["ratio"]}), "no-ratio 2"),
        (
            json!({"negative": ["ratio"], "nonconsecutive": true, "ratio": dot}),
            "ratio 3 r1c1 r1c2; no-ratio 3 r1c1 r1c2; non-consecutive r1c1 r1c2",
        ),
    ] {
        assert_rules(&fpuzzles(members), expected);
    }
    let mut grid = json!(vec![vec![json!({"value": 1}); 4]; 4]);
    grid[0] = json!([{"value": 2, "given": true}, {"region": 1}, {"region": 0}, {"givenPencilMarks": [1, 2]}]);
    let puzzle = entry(&fpuzzles(json!({"grid": grid, "odd": [{"cell": "R1C4"}]}))).puzzle;
    assert_eq!((&puzzle[0], puzzle.givens().count()), (&[2, 0, 0, 1][..], 2));
    assert_eq!(puzzle.rules().take(2).join("; "), "latin; region r1c1 r1c3 r2c1 r2c2");
}

#[test]
fn killer_strings_and_region_maps() {
    let short = format!("j<<<<<<<<{}", "A<,0^^^^^".to_owned() + &"^".repeat(63));
    let cages = entry(&short)
        .puzzle
        .rules()
        .map(|cage| (cage.kind.clone(), cage.cells.len()))
        .collect_vec();
    assert_eq!(cages, [(45, 49), (10, 24), (0, 8)].map(|(sum, n)| (RuleKind::Cage(sum), n)));
    assert_eq!(entry(&format!("name,puzzle\nSunday,\"{short}\"")).puzzle, entry(&short).puzzle);
    assert_refused(&short.replace('j', ">"), "circle");
    assert_refused(&short[1..], "80 cells");
    assert_rules(&format!("3x3:d:k:769:769:{}", "7:".repeat(79)), "diagonal; cage 3 r1c1 r1c2");
    assert_refused(&format!("3x3::k:769:1025:{}", "7:".repeat(79)), "r1c2");

    assert_eq!(entry(&format!("{CLASSIC}|1112122233343444")).puzzle.rules().count(), 5);
    assert_eq!(read(format!("{CLASSIC}|1122112233443344")), [CLASSIC]);
    assert_refused(&format!("{CLASSIC}|1111122233343444"), "5 cells");
}

#[test]
fn a_puzzle_is_the_same_wherever_it_stands() {
    let puzzle: Puzzle = ISS.parse().unwrap();
    let link = as_text(&puzzle, Format::FPuzzles).trim().to_owned();
    let data = link.split_once('=').unwrap().1;
    let json =
        String::from_utf16(&lz_str::decompress_from_base64(&format!("{data}A")).unwrap()).unwrap();
    for text in [
        ISS.into(),
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", ISS.replace('~', "%7E")),
        format!(
            "https://sudokupad.app/fpuzzles{}%3D",
            data.replace('+', "%2B").replace('/', "%2F")
        ),
        format!("{}====", data.replace('+', " ")),
        link.clone(),
        json.clone(),
        puzzle.to_string(),
    ] {
        let quoted = text.replace('"', "\"\"");
        let mut settings = vec![
            format!("\u{feff}Sunday\r\n\r\n  {text}  \r\n"),
            format!("name;variant;puzzle\nSunday;killer;\"{quoted}\""),
            format!("{:#}", json!({"all": [{"id": 1, "puzzle": text}]})),
        ];
        settings.extend((!text.starts_with('{')).then(|| format!("Try [this]({text}) # hard")));
        for setting in settings {
            assert_eq!(read(&setting), [puzzle.to_string()], "{setting}");
        }
        let lines = format!("{text}\nprose\n{text}");
        assert_eq!(
            Reader::new(lines.as_bytes()).form(Form::Line).map(|e| e.is_ok()).collect_vec(),
            [true, false, true]
        );
    }
    assert_eq!(read(format!("{:#}", json.parse::<Value>().unwrap())), [puzzle.to_string()]);
    assert_eq!(read(format!("Sunday ...Expert\n# {link}\n{CLASSIC}")), [CLASSIC]);
    assert_eq!(
        [ISS, &link, CLASSIC].map(|text| entry(text).puzzle_format()),
        [Format::Iss, Format::FPuzzles, Format::Line]
    );
}

#[test]
fn what_is_not_understood_is_named() {
    let ipuz =
        |key: &str| json!({"kind": ["http://ipuz.org/sudoku#1"], key: true, "puzzle": CLASSIC});
    assert_rules(&ipuz("diagonal").to_string(), "diagonal");
    for (text, cause) in [
        (".Wormhole".into(), "Wormhole"),
        (".AntiKing.NFA".into(), "NFA"),
        (".AntiKing .Wormhole".into(), "Wormhole"),
        (".Jigsaw~aaab".into(), "a map of 81"),
        (".Shape~4x".into(), "4x"),
        (".Shape~6x6~3".into(), "digits"),
        (".Shape~4x4.Shape~6x6".into(), "earlier"),
        (".AntiKing.Cage~5~R1C1~R1Ca".into(), "column 11"),
        (".Cage~5~R1C1,R1C2".into(), "argument 2"),
        (".AntiConsecutive~R1C1~R1C2".into(), "no more"),
        (fpuzzles(json!({"wormhole": [{"cell": "R1C1"}]})), "wormhole"),
        (fpuzzles(json!({"negative": ["wormhole"]})), "wormhole"),
        (fpuzzles(json!({"renban": true})), "a list"),
        (fpuzzles(json!({"killercage": [{"cell": "R1C1"}, {"cell": "R5C1"}]})), "entry 2"),
        (packed(&fpuzzles(json!({})))[..40].into(), "cut short"),
        (json!({"grid": CLASSIC, "rules": ["wormhole"]}).to_string(), "wormhole"),
        (format!("puzzle,rules\n{CLASSIC},wormhole r1c1"), "wormhole"),
        (ipuz("hyper").to_string(), "hyper"),
        (".Cage~0~R1C1".repeat(Rule::MAX_COUNT + 1), "limit"),
        (packed(&format!("{{\"{}", "a".repeat(2 << 20))), "limit"),
    ] {
        assert_refused(&text, cause);
    }
}

#[test]
fn a_record_s_rules_are_its_own() {
    let text =
        json!({"a": {"grid": CLASSIC, "rules": ["anti-king"]}, "b": {"grid": CLASSIC, "id": 2}});
    let text = text.to_string();
    let counts = Reader::new(text.as_bytes()).map(|entry| entry.unwrap().puzzle.rules().count());
    assert_eq!(counts.collect_vec(), [1, 0]);
}

#[test]
fn a_reader_adds_rules_and_latin_allows_any_side() {
    let five = Puzzle::empty(Shape::without_boxes(5).unwrap());
    let five = five.filled(&enumerate(&five).next().unwrap());
    for format in [Format::Line, Format::Rows, Format::Boxed, Format::Csv] {
        let text = [as_text(&five, format), as_text(&five, format)].join("\n");
        assert_eq!(
            outcomes(Reader::new(text.as_bytes()).rules(rules("latin"))),
            [five.to_string(), five.to_string()]
        );
    }
    let both = format!("{CLASSIC}\n.AntiKing");
    let read = outcomes(Reader::new(both.as_bytes()).rules(rules("entropic r1c1 r1c2")));
    assert!(read[0].contains("side of 9") && read[1].contains(r#""anti-king","entropic"#));
}

#[test]
fn a_puzzle_without_rules_keeps_its_bytes() {
    let stored = [2, 2, 4, 4, 1, 0, 0, 4, 4, 0, 0, 1, 0, 4, 0, 1, 0, 0, 4, 4, 0, 0, 1, 0];
    let puzzle: Puzzle = postcard::from_bytes(&stored).unwrap();
    assert_eq!(puzzle.to_string(), CLASSIC);
    assert_eq!(postcard::to_allocvec(&puzzle).unwrap(), stored);
}

pub fn solutions(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let grids = Solver::new().engine(Engine::Plain).enumerate(puzzle).unwrap();
    grids.map(|grid: Grid| grid.as_slice().into()).collect()
}

/// Checks every way out and back in, and tells which links hold the puzzle.
fn round_trips(puzzle: &Puzzle) -> [bool; 2] {
    let pair = (puzzle.clone(), 7u8);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&pair).unwrap()), Ok(pair));
    assert_eq!(serde_json::from_value::<Puzzle>(json!(puzzle)).unwrap(), *puzzle);
    assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), *puzzle);
    [Format::Iss, Format::FPuzzles].map(|format| {
        let text = as_text(puzzle, format);
        assert_eq!(solutions(&text.parse().unwrap()), solutions(puzzle), "{puzzle}\n{text}");
        assert_eq!(text.starts_with("https"), format.check_rules_of(puzzle).is_ok());
        text.starts_with("https")
    })
}

#[test]
fn every_rule_comes_back() {
    let held = RULES.split(';').map(|rule| round_trips(&blank(4, rule))).collect_vec();
    assert_eq!([0, 1].map(|link| held.iter().filter(|held| !held[link]).count()), [1, 17]);
    let nine = blank(9, "entropic r1c1 r1c2; global-entropy; global-mod");
    assert_eq!(as_text(&nine, Format::Iss).parse::<Puzzle>().unwrap(), nine);
    let error = Format::FPuzzles.check_rules_of(&nine).unwrap_err();
    assert!(error.to_string().contains("global-entropy"));

    let tall =
        Puzzle::empty(Shape::new(3, 2).unwrap()).with_rules(rules("disjoint-groups")).unwrap();
    let mut tall =
        tall.filled(&Solver::new().engine(Engine::Plain).enumerate(&tall).unwrap().next().unwrap());
    tall.shape().cells().take(24).for_each(|cell| tall.set(cell, None));
    assert_eq!(round_trips(&tall), [true; 2]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn rules_and_marks_come_back_together(
        chosen in prop::sample::subsequence(rules(RULES), 1..4),
        marks in 0..16usize,
    ) {
        let digits = Shape::new(2, 2).unwrap().digits();
        let few: DigitSet = digits.iter().filter(|digit| marks >> (digit.get() - 1) & 1 == 1).collect();
        let marked = blank(4, "").with_marks(|cell| if cell == Cell::new(3, 1) { few } else { digits });
        if let Ok(puzzle) = marked.with_rules(chosen) {
            round_trips(&puzzle);
        }
    }

    #[test]
    fn a_damaged_link_never_panics(
        chosen in prop::sample::subsequence(rules(RULES), 4),
        format in prop::sample::select(&[Format::Iss, Format::FPuzzles]),
        (at, patch) in (any::<prop::sample::Index>(), "[ -~é]{0,2}"),
    ) {
        let mut text = as_text(&blank(4, "").with_rules(chosen).unwrap_or(blank(4, "")), format);
        let at = at.index(text.len());
        text.replace_range(at..=at, &patch);
        prop_assert!(!read(text).is_empty());
    }
}
