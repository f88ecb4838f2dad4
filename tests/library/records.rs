//! No record is lost, and nothing that changes an answer is dropped.

use itertools::Itertools;
use proptest::prelude::*;
use sudoku_chain::{
    Cell, Columns, Entry, Form, Format, Puzzle, Reader, Shape, Style, Symbols, enumerate,
};

use crate::reading::{FORMATS, joined, outcomes, read, written};
use crate::support::oracle::Case;
use crate::support::{UNIQUE, seeded};

fn solved() -> String {
    enumerate(UNIQUE.parse::<Puzzle>().unwrap()).join("")
}

/// `P` for the puzzle, `S` for its solution and `-` for an error.
fn results(outcomes: Vec<String>) -> String {
    let letter = |text: &String| match text.as_str() {
        UNIQUE => 'P',
        text if text == solved() => 'S',
        text => text.strip_prefix("line").map_or('?', |_| '-'),
    };
    outcomes.iter().map(letter).collect()
}

fn expand(template: &str) -> String {
    template.replace("$P", UNIQUE).replace("$S", &solved())
}

fn entry(text: &str) -> Entry {
    Reader::new(expand(text).as_bytes()).exactly_one().ok().unwrap().unwrap()
}

#[test]
fn every_record_keeps_its_place() {
    let cases = [
        ("name,puzzle\nAnn,$P\nBob,\nCy,$P", "P-P"),
        ("id,name,puzzle\n1,Ann,\n2,\"Smith, J\",$P\n3,Jones,", "-P-"),
        ("name;quiz\nSunday;$P\n#2;$P\nBob\n\n;\nCy;$P", "PP-P"),
        ("id,puzzle,solution\n1,,$S\n2,$P,$S\n3,53..7,$S", "-P-"),
        ("id,x\n1,$P\n2,\"never closed\n3,$P", "P-"),
        ("id,puzzle\n1,$P\nid,puzzle\n2,$P\n2 puzzles generated in 0.1 seconds.", "PP"),
        ("clues,x\n,$S\n,\n$P,$S\n-,-", "-P-"),
        ("name,puzzle\na,$P\nSunday puzzle,\nb,$P", "P-P"),
        ("1,,$S\n2,$P,$S", "-P"),
        ("puzzle\n$P\nNone\n$P\n53007", "P-P-"),
        (r#"[{"id":1},{"q":"$P","a":"$S"},{"q":"","a":"$S"}]"#, "-P-"),
        (r#"{"puzzle":{"0":"$P","1":null,"2":"$P"}}"#, "P-P"),
        ("1,Ann,$P\n2,Bob,\n#3,Cy,$P", "P-P"),
        (",0\n0,$P\n1,$P", "PP"),
        ("puzzle,2024_score,the-maker/a-model-with-a-long-name-3.1-70B-Instruct\n$P,1,2", "P"),
        ("id\tpuzzle\tnote\n1\t$P\t\"so\n2\t$P\t\n3\t$P\t\"so\" so\n4\t$P\t", "-P"),
        ("id,puzzle,note\n1,$P,\"5\n2,$P,6\"\n3,$P,", "-P"),
        ("id,name,puzzle\n1,Ann,$P\n2,Bob Jr of Ohio\n3,Lee, Cy,$P\n4,Di,$P", "P--P"),
        ("id,puzzle\n1,$P\n\npuzzle,solution,id\n$P,$S,2", "PP"),
        (r#"[["a","$P","$S"],["b","$P",""]]"#, "PP"),
        ("# puzzles, not anti-king\n$P,$S", "P"),
        ("# Sudoku, killer\n$P,$S", "P"),
        ("2024-01-05T10:00,,easy\n2024-01-06T10:00,$P,hard", "-P"),
        ("1. Easy, Monday\n$P # a, b\n\n2. Hard, Tuesday\n$P", "PP"),
        ("id,puzzle,size,note\n1,$P,5\" x,\"a, b\nc, d, e, f\"\n2,$P,t,ok", "PP"),
        (
            "puzzle,region,adj_rating,symmetry_type\n$P,Latin America,1.0,diagonal\n$P,ON,2,none",
            "PP",
        ),
        ("[Énigme]\n$P", "P"),
        ("$P,$S\n,$S\n53..7,$S\n$P,$S", "P--P"),
        ("$P\n53..7\n$P\n53..7....6..195....98\n.9.\n$P", "P-P--P"),
        ("49151\n$P\n2\n$P\nRated 7.1\n$P", "PPP"),
        (r#"["$P", "", null, "$P"]"#, "P--P"),
        ("{\"all\":[{\"p\":\"$P\"},\n{\"p\":null},\n{\"p\":\"$P\"}]}", "P-P"),
        ("{\"p\":\"$P\"}\n{\"p\":[1,2,\n{\"p\":\"$P\"}\n{\"p\":\"$P\"}", "P-PP"),
        (r#"{"puzzle": "see the picture", "solution": "$S"}"#, "-"),
        (r#"{"input": "$P", "output": "$S"}"#, "P"),
        (r#"{"puzzle":{"3":"$P","5":null,"7":"$P"}}"#, "P-P"),
        (r#"{"easy":"$P","medium":"53..7....6..195....98","hard":"$P"}"#, "P-P"),
        ("{\"p\":\"$P\"}\n[]\n{\"p\":\"$P\"}", "P-P"),
        ("{\"p\":\"$P\",\"a\":[\n{\"p\":\"$P\",\"a\":[\n{\"p\":\"$P\"}", "--P"),
        (r#"{"grid":"$S","puzzle":"$P"}"#, "P"),
        (r#"{"puzzle":{"0":"$P","1":"$P"},"rules":{"0":"anti-knight","1":null}}"#, "--"),
        (r#"{"puzzle":["$P","$P"],"rules":["anti-knight","anti-king"]}"#, "--"),
        (r#"{"puzzle":["$P","$P"],"type":["easy","hard"],"rules":[null,null]}"#, "PP"),
        ("<opensudoku><game data=\"$P\"/>", "P-"),
    ];
    for (text, expected) in cases {
        assert_eq!(results(read(expand(text))), expected, "\n{text}");
    }
}

#[test]
fn rows_and_puzzles_are_found_alike() {
    for (text, expected) in [
        ("id,puzzle\n1,$P\n# remark\n   \n2,\n\n3,$P", "P-P"),
        ("Week 12, easy\n\nid,puzzle\n1,$P\nid,puzzle\n2,$P\nMade in 0.1 seconds.", "PP"),
        ("\u{feff}id;puzzle\r\n1;$P\r\n;\r\n2;$P\r\n", "PP"),
        ("| id | puzzle |\n|---|:-:|\n| 1 | $P |\n| 2 | |", "P-"),
        ("id,puzzle,note\r1,$P,\"a\rb\"\r2,$P,\"open\r3,$P,", "P-"),
        ("id,puzzle,note\n1,$P,\"so\n2,$P,\"so\" so\n3,$P,", "-P"),
        ("# note\n{\"puzzle\":\"$P\"}\r{\"puzzle\":\r{\"puzzle\":\"$P\",\"n\":NaN}", "P-P"),
        ("puzzle\n$P\nBob\n$P", "P-P"),
        ("\"quizzes\"\n\"$P\"\nNA\n\"$P\"", "P-P"),
        ("name,puzzle\nNo 1,$P\n# 2,$P\nx,$P", "PPP"),
        ("grid,puzzle\n$S,$P", "P"),
        ("board,masked\n$S,$P", "P"),
        (&format!("mask,start\n{},$P", "100".repeat(27)), "P"),
        ("puzzle,reply\n$P,\"The puzzle is\n$P, so the answer is\n$S\"", "P"),
        ("A list\n$P\n53..7\nRated as very hard\n$P", "P-P"),
    ] {
        let table = expand(text);
        let records = Reader::new(table.as_bytes()).records(Columns::new()).unwrap();
        let rows = records.map(|record| record?.entry());
        let rows = rows.map(|row| row.map_or_else(|e| e.to_string(), |e| e.puzzle.to_string()));
        assert_eq!([results(read(&table)), results(rows.collect())], [expected; 2], "\n{text}");
    }
}

#[test]
fn a_table_keeps_its_rules() {
    let reply = format!("\"{}$S\"", "thinking, still\n".repeat(300));
    for text in [
        "#,puzzle,rules\n1,$P,$R\n2,$P,$R",
        "# rules\tpuzzle\n$R\t$P\n$R\t$P",
        "id,puzzle,rules\n# the first\n1,$P,$R\n2,$P,$R",
        "id,puzzle,rules,a,b\n1,$P,$R\n2,$P,$R,,",
        "id;puzzle;\"a, b, c, d, e\";rules\n1;$P;;$R\n2;$P;;$R",
        "puzzle;a, b, c, d;rules\n$P;;$R\n$P;;$R",
        "id,x,rules\n1,$P,$R\nThe next are harder\n2,$P,$R",
        "id,puzzle,rules\n1,$P,$R\nThe next are harder, we hope\n2,$P,$R",
        "2023,2024,rules\n1,$P,$R\n2,$P,$R",
        "puzzle,rules,1st_try\n$P,$R,5\n$P,$R,5",
        "My puzzles,,\nid,puzzle,rules\n1,$P,$R\n,,\n2,$P,$R",
        "puzzle,rules\n1,$P,$R\n2,$P,$R",
        &format!("id,puzzle,reply,rules\n1,$P,{reply},$R\n2,$P,{reply},$R"),
    ] {
        let table = expand(text).replace("$R", "anti-king");
        let ruled = entry("puzzle,rules\n$P,anti-king").puzzle.to_string();
        assert_eq!(read(&table), [&*ruled; 2], "\n{text}");
        let records = Reader::new(table.as_bytes()).records(Columns::new()).unwrap();
        let entries = records.filter_map(|record| record.unwrap().entry().ok());
        assert_eq!(
            entries.map(|entry| entry.puzzle.to_string()).collect_vec(),
            [&*ruled; 2],
            "\n{text}"
        );
    }
}

#[test]
fn a_small_puzzle_of_dashes_is_preferred_to_its_solution() {
    assert_eq!(read("1--4--1------32- 1234341221434321"), ["1..4..1......32."]);
}

#[test]
fn a_padded_title_is_no_header() {
    let sheet = joined(&UNIQUE.replacen(|_| true, ".", 1), ",").replace('.', "");
    assert_eq!(read(format!("Sudoku,,,,,,,,\n{sheet}")), [entry(&sheet).puzzle.to_string()]);
}

#[test]
fn the_line_form_answers_every_line() {
    let text = expand("$S\nI could not solve it\n\n# no\n12\n\0\n{\"a\":\n---\n$P");
    assert_eq!(results(outcomes(Reader::new(text.as_bytes()).form(Form::Line))), "S-----P");
}

#[test]
fn a_stated_solution_is_kept_for_checking() {
    for text in ["$P,$S", "solution,puzzle\n$S,$P", r#"{"puzzle":"$P","answer":"$S"}"#] {
        assert!(!entry(text).has_wrong_solution());
        assert!(entry(&text.replace("$S", &solved().chars().rev().join(""))).has_wrong_solution());
    }
    assert!(!entry(&format!("$P,{}", "0".repeat(81))).has_wrong_solution());
    assert!(entry(&format!("puzzle,solution\n$P,{}", &solved()[1..])).has_wrong_solution());
    assert!(!entry(r#"{"solution":"$S"}"#).notes.is_empty());
}

#[test]
fn what_changes_the_answer_is_obeyed_or_named() {
    let marks = entry(":0000:x:$P:211 411::").puzzle.marks(Cell::new(0, 0));
    assert_eq!(marks.iter().join(""), "1356789");
    let six = "1.....\n".to_owned() + &"......\n".repeat(5);
    let stated = format!(r#"{{"boxHeight": 3.0, "boxWidth": 2, "puzzle": {six:?}}}"#);
    assert_eq!(entry(&stated).puzzle.shape(), Shape::new(3, 2).unwrap());

    for (text, cause) in [
        (r#"{"grid": "$P", "cages": [[1, 2], [3, 4]]}"#, "cages"),
        ("puzzle,layout\n1..4..1..1..4..1,1112122233343444", "regions"),
        ("puzzle,layout\n1..4..1..1..4..1,1112/1222/3334/3444", "regions"),
        (
            "[[0,null,null,null],[null,2,null,null],[null,null,1,null],[null,null,null,0]]",
            "0 may be a digit",
        ),
        (&format!("3x3k:zzzc,{}", "_aa_a".repeat(20)), "expected a puzzle"),
    ] {
        assert!(read(expand(text)).last().unwrap().contains(cause), "{text}");
    }
    let from_zero = Reader::new(&b"0,,,\n,2,,\n,,1,\n,,,0"[..]).symbols("0123".parse().unwrap());
    assert_eq!(outcomes(from_zero), ["1....3....2....1"]);
}

#[test]
fn a_json_string_is_a_symbol_and_a_number_its_place() {
    let read = |first: &str| {
        let text = format!("[[{first},null,null]{}]", ",[null,null,null,null]".repeat(3));
        outcomes(Reader::new(text.as_bytes()).symbols("0123".parse().unwrap()))
    };
    assert_eq!(read(r#""1","3""#), ["24.............."]);
    assert_eq!(read("1,3"), ["13.............."]);
}

#[test]
fn marks_that_look_like_numbers_read_back() {
    let grid = enumerate(Puzzle::empty(Shape::with_side(10).unwrap())).next().unwrap();
    let cell = |&number: &u8| {
        ["12", "12", "3", "4", "5", "6", "7", "8", "9", "A"][usize::from(number) - 1]
    };
    let text = grid.as_slice().chunks(10).map(|row| row.iter().map(cell).join(" ") + "\n").join("");
    assert_eq!(written(&entry(&text).puzzle, &Style::new(Format::Rows, Symbols::standard())), text);
}

#[test]
fn one_fault_gets_one_message() {
    let with_gap = joined(UNIQUE, " ").replacen("\n. . . 4", "\n\n. . . 4", 1);
    assert_eq!(results(read(with_gap)), "P");
    assert_eq!(read(format!("{}\n", (1..=144).join(" ")).repeat(144)).len(), 1);
}

#[test]
fn every_alphabet_reads_back_in_every_format() {
    let alphabets = [
        "4321",
        "0123",
        "P+jq",
        "·bcd",
        "abc-",
        "\"bie",
        "abc“",
        "abc１",
        "abc\u{200b}",
        "[{<>",
        "+-=x",
        "/:!`",
        "?*_X",
        "u1e0",
    ];
    for ((symbols, format), seed) in
        alphabets.into_iter().cartesian_product(FORMATS).cartesian_product(0..12)
    {
        let (symbols, puzzle): (Symbols, _) =
            (symbols.parse().unwrap(), Case::random(2, 2, seed as usize, seed).puzzle());
        let text = written(&puzzle, &Style::new(format, symbols.clone()));
        if format.keeps_marks_of(&puzzle) {
            let read = outcomes(Reader::new(text.as_bytes()).symbols(symbols.clone()));
            assert_eq!(read, [puzzle.to_string()], "{symbols}\n{text}");
        }
    }
}

/// The text as another program or a careless hand might leave it, and whether cells were harmed.
fn altered(text: &str, way: u8, at: prop::sample::Index) -> (String, bool) {
    let cells = text.char_indices().filter(|&(_, c)| c == '.' || c.is_ascii_digit()).collect_vec();
    let (before, after) = text.split_at(at.get(&cells).0);
    let mut lines = text.lines().collect_vec();
    let rows = lines.iter().positions(|line| !line.starts_with('+')).collect_vec();
    match way {
        0 => (text.replace('\n', "\r\n"), false),
        1 => {
            (format!("\u{feff}Sunday puzzle, no. 12\n\n{text}\nRated 7.1 # by a program\n"), false)
        }
        2 => (format!("# 2024\n\n\n{}", text.replace('\n', "  \n")), false),
        3 => (format!("{before}{}", &after[1..]), true),
        4 => (format!("{before}%{}", &after[1..]), true),
        5 => (before.into(), true),
        6 => (lines.iter().dropping_back(1).join("\n"), true),
        _ => {
            lines.remove(*at.get(&rows));
            (lines.join("\n"), true)
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn an_altered_text_gives_the_same_puzzle_or_an_error(
        (rows, columns) in prop::sample::select(&[(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4)]),
        format in prop::sample::select(&FORMATS),
        (seed, way, at) in (any::<u64>(), 0..8u8, any::<prop::sample::Index>()),
    ) {
        let side = rows * columns;
        let puzzle = Case::planted(rows, columns, side * side / 2, seed).puzzle();
        let (text, is_harmed) = altered(&written(&puzzle, &Style::new(format, Symbols::standard())), way, at);
        // Without one digit of `0` or `12`, CSV is another clean puzzle; so is a line cut to a smaller one.
        prop_assume!(!(way == 3 && side > 9 && matches!(format, Format::Csv | Format::Json)));
        prop_assume!(way != 3 && way != 5 || format != Format::Csv);
        let readings = Reader::new(text.as_bytes()).map(|entry| entry.map(|entry| entry.puzzle)).collect_vec();
        prop_assert!(is_harmed && !readings.is_empty() || matches!(readings[..], [Ok(_)]), "{}", text);
        prop_assert!(readings.iter().flatten().all(|read| *read == puzzle), "{}", text);
    }
}

#[test]
fn a_spreadsheet_s_exponents_are_numbers() {
    let text = "1E+00,0E+00,0,4\n0,0,1E+00,0\n0,1,0,0\n4,0,0,1";
    assert_eq!(entry(text).puzzle.to_string(), "1..4..1..1..4..1");
}

/// Given symbols, the reader takes none of its fast paths.
#[test]
fn plain_grids_read_as_they_do_with_their_symbols_given() {
    let layouts =
        ["_________", "___ ___ ___", "|___|___|___|", "_ _ _|_ _ _|_ _ _", "_,_,_,_,_,_,_,_,_"];
    for (layout, blank) in layouts.into_iter().cartesian_product([".", "0"]) {
        let fill = |text: String, cell: char| text.replacen('_', &cell.to_string(), 1);
        let text = UNIQUE.chars().fold([layout; 9].join("\n"), fill).replace('.', blank);
        let symbols = "123456789".parse().unwrap();
        let slow = Reader::new(text.as_bytes()).symbols(symbols).next().unwrap().unwrap();
        for entry in [&entry(&text), &slow] {
            assert_eq!(entry.puzzle.to_string(), UNIQUE, "\n{text}");
        }
        assert_eq!(entry(&text).style.format, slow.style.format, "\n{text}");
    }
}
