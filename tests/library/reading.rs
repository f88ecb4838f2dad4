use std::io::{BufReader, Read};

use itertools::Itertools;
use proptest::prelude::*;
use sudoku_chain::{Format, Puzzle, Reader, Shape, Style, Symbols};

use crate::support::oracle::Case;
use crate::support::{TRICK, UNIQUE, seeded};

pub const FORMATS: [Format; 5] =
    [Format::Line, Format::Rows, Format::Boxed, Format::Csv, Format::Json];

/// Each puzzle in the standard symbols, or its error.
pub fn outcomes(reader: Reader) -> Vec<String> {
    reader.map(|entry| entry.map_or_else(|e| e.to_string(), |e| e.puzzle.to_string())).collect()
}

pub fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    outcomes(Reader::new(text.as_ref()))
}

/// The rows of a 9×9 line, each dressed by `dress` from its number and its cells.
fn rows(line: &str, dress: impl Fn(usize, Vec<char>) -> String) -> String {
    let cells = line.chars().collect_vec();
    cells.chunks(9).enumerate().map(|(row, cells)| dress(row, cells.to_vec()) + "\n").collect()
}

pub fn joined(line: &str, separator: &str) -> String {
    rows(line, |_, cells| cells.iter().join(separator))
}

pub fn written(puzzle: &Puzzle, style: &Style) -> String {
    let mut text = Vec::new();
    style.write_puzzle(puzzle, &mut text);
    String::from_utf8(text).unwrap()
}

/// One puzzle in many forms. Its fourth row is blank.
fn forms() -> (String, Vec<String>) {
    let line = [&UNIQUE[..27], ".........", &UNIQUE[36..]].concat();
    let boxed = written(&line.parse().unwrap(), &Style::new(Format::Boxed, Symbols::standard()));
    let (spaced, zeros) = (joined(&line, " "), line.replace('.', "0"));
    let sheet = joined(&line, ",").replace('.', "");
    let lists = rows(&zeros, |_, cells| format!("[{}],", cells.iter().join(", ")));
    let table = rows(&line, |_, cells| format!("| {} |", cells.iter().join(" | ")));
    let table = table.replace('.', " ");
    let wide = |c: char| char::from_u32(u32::from(c) + 0xfee0).unwrap();
    let mut forms = vec![
        format!("\u{feff}a title to pass over\r\n{line}\r\n"),
        format!("# set 2024\n{line} # rated 7.1"),
        format!("0000183b305c {zeros}  1.2"),
        format!("solution,puzzle\n{},{zeros}", "0".repeat(81)),
        format!("Try `{line}` by hand."),
        format!("9x9\n{spaced}"),
        format!("Grid 01\n{}", joined(&zeros, "")),
        format!("No. 1234\n2024-03-15 10:42:07\n{boxed}Hmm.........\n"),
        format!("[Puzzle]\n{}[State]\n{}", joined(&line, ""), joined(TRICK, "")),
        format!("[code]{}[/code]", spaced.trim_end()),
        boxed.lines().map(|line| format!("> > {line}\n")).collect(),
        boxed.replace('.', " "),
        boxed.replace('|', "\x1b[1;34m║\x1b[0m").replace('-', "═").replace('+', "╬"),
        rows(&line, |row, cells| format!("Row {}: {}", row + 1, cells.iter().join(" "))),
        spaced.lines().chunks(3).into_iter().map(|mut band| band.join("\n")).join("\n\n"),
        spaced.replace(' ', "\u{a0}"),
        spaced.replace('.', "-1"),
        line.chars().map(wide).collect(),
        sheet.replace(',', "\t"),
        rows(&line, |_, cells| format!("\"{}\"", cells.iter().join("\";\""))).replace('.', ""),
        format!("1,2,3,4,5,6,7,8,9\n{sheet}"),
        ",0,1,2,3,4,5,6,7,8\n".to_owned()
            + &rows(&zeros, |row, cells| format!("{row},{}", cells.iter().join(","))),
        format!("{}|\n{}|\n{table}", "|   ".repeat(9), "|:-:".repeat(9)),
        format!("   1 2 3   4 5 6   7 8 9\n{boxed}   a b c   d e f   g h i"),
        format!("array([{}], dtype=int8)", lists.trim_end_matches([',', '\n'])),
        format!("int g[9][9] = {{\n{}}};", lists.replace('[', "{").replace(']', "}")),
        format!("[{}]", zeros.chars().join(",").replace('0', "null")),
        format!("{{\n \"puzzle\": \"{line}\",\n \"rating\": NaN\n}}"),
        format!("{{\"title\": \"The “hard” one\", \"unsolved\": {:?}}}", joined(&line, "")),
        format!("id,puzzle,comment\n1,{line},\"first line\nsee 3, 4, 5\""),
        format!("{}\n{line}\n{}", "*".repeat(100), "-".repeat(81)),
        format!("camera 2\n800x600:24 PNG\n{} [done]", spaced.trim_end()),
        format!("{boxed}\nI031\nE05002\n"),
        format!("{spaced}Time: 0.412 milliseconds\n1 puzzle generated in 0.000412 seconds."),
        format!(":0002:7:{}:::711:", line.replace('9', "+9")),
        rows(&zeros, |_, cells| format!("{},", cells.iter().join(", "))),
        rows(&zeros, |_, cells| {
            cells.iter().map(|c| format!("{c}.000000000000000000e+00")).join(" ")
        }),
        spaced.replace('.', "NaN"),
        format!(
            "<opensudoku><game data=\"version: 3&#10;{}\"/></opensudoku>",
            line.chars()
                .map(|c| if c == '.' { "7|0|1|".into() } else { format!("{c}|0|0|") })
                .join("")
        ),
    ];
    for blank in ["_", "-", "*", "x", "X", "+", "?"] {
        forms.extend([line.replace('.', blank), spaced.replace('.', blank)]);
    }
    (line, forms)
}

#[test]
fn every_form_gives_the_same_puzzle() {
    let (line, forms) = forms();
    for form in &forms {
        assert_eq!(read(form), [line.as_str()], "\n{form}");
    }
    let utf16 = format!("\u{feff}{}", forms[5]).encode_utf16().collect_vec();
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(read(utf16.iter().copied().flat_map(bytes).collect_vec()), [line.as_str()]);
    }
}

#[test]
fn the_samples_in_the_manual_are_one_puzzle() {
    let samples = include_str!("../../docs/formats.md").split("```text\n").skip(1).collect_vec();
    assert!(samples.len() >= 10);
    for sample in samples.iter().filter_map(|rest| rest.split("```").next()) {
        assert_eq!(read(sample), ["1..4..1..1..4..1"], "\n{sample}");
    }
}

#[test]
fn a_faulty_grid_costs_one_result() {
    let good = joined(UNIQUE, " ");
    let lines = good.lines().collect_vec();
    let with_third = |third: &[&str]| [&lines[..2], third, &lines[3..]].concat().join("\n");
    let (short, stray) = (&lines[2][2..], lines[2].replace('4', "%"));
    for bad in [&[][..], &[lines[2], lines[2]], &[short], &[&stray]].map(with_third) {
        let outcomes = read(format!("{good}\n{bad}\n\n{good}"));
        let is_error = outcomes.iter().map(|text| text.starts_with("line")).collect_vec();
        assert_eq!(is_error, [false, true, false], "{outcomes:?}");
    }
    assert_eq!(read("1..4..1..1..4..\n1..4..1..1..4..1").len(), 2);
}

#[test]
fn nothing_is_lost_in_silence() {
    let full = "123456789".repeat(9);
    assert!(read(format!("{TRICK},{full}{UNIQUE},{full}"))[0].contains("two grids"));
    assert!(read(format!("{TRICK}\nno solution\n{UNIQUE}"))[1].starts_with("line 2"));
}

#[test]
fn options_settle_what_is_ambiguous() {
    let sides = |reader: Reader| reader.map(|e| e.unwrap().puzzle.shape().side()).collect_vec();
    let sixteen = "1.2.3.4.........\n".repeat(16);
    assert_eq!(sides(Reader::new(sixteen.as_bytes())), [16]);
    assert_eq!(sides(Reader::new(sixteen.as_bytes()).side(4)), [4; 16]);

    let eighty_one = format!("{UNIQUE}\n").repeat(81);
    assert_eq!(sides(Reader::new(eighty_one.as_bytes())), [9; 81]);
    assert_eq!(sides(Reader::new(eighty_one.as_bytes()).side(81)), [81]);

    let slip = "12 . . 4\n. . 1 .\n. 1 . .\n4 . . 1\n";
    assert!(slip.parse::<Puzzle>().is_err());
    assert!(Reader::new(slip.as_bytes()).marks(true).next().unwrap().unwrap().puzzle.has_marks());

    let zero_first = format!("0F{}", ".".repeat(254));
    let from_one = Reader::new(zero_first.as_bytes()).symbols(Symbols::standard());
    assert!(read(&zero_first)[0].starts_with("1G.") && outcomes(from_one)[0].starts_with(".F."));
}

#[test]
fn limits_end_the_reading() {
    let endless = |byte| Reader::new(BufReader::new(std::io::repeat(byte)));
    assert_eq!(outcomes(endless(b'1')), ["line 1: the line is past the limit of 32 MiB"]);
    assert!(read(b"PK\x03\x04\0\0")[0].contains("binary data"));
    assert_eq!(read("[\n".repeat(99)), ["line 33: brackets nest deeper than the limit of 32"]);
    assert!(read(format!("{}\n", ". ".repeat(144 + 1)).repeat(145))[0].contains("limit of 128"));
}

#[test]
fn the_reader_is_lazy() {
    let text = format!("{UNIQUE}\n{}", joined(TRICK, ""));
    struct Untouchable;
    impl Read for Untouchable {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("read too far")
        }
    }
    let reader = Reader::new(BufReader::new(text.as_bytes().chain(Untouchable)));
    assert_eq!(reader.take(2).flatten().map(|entry| entry.line).collect_vec(), [1, 2]);
}

#[test]
fn every_format_reads_back_at_every_size() {
    let shapes = (4..=Shape::MAX_SIDE).filter_map(|side| Shape::with_side(side).ok());
    let shapes =
        shapes.filter(|shape| shape.side() <= 36 || shape.box_rows() == shape.box_columns());
    for (shape, format) in shapes.cartesian_product(FORMATS) {
        let planted =
            |blanks| Case::planted(shape.box_rows(), shape.box_columns(), blanks, 7).puzzle();
        let puzzles = [planted(0), planted(shape.area() / 2), Puzzle::empty(shape)];
        for (puzzle, symbols) in
            puzzles.iter().cartesian_product([Symbols::standard(), Symbols::decimal()])
        {
            let text = written(puzzle, &Style::new(format, symbols));
            assert_eq!(text.parse::<Puzzle>().ok().as_ref(), Some(puzzle), "\n{text}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn batches_with_pencil_marks_read_back(
        (rows, columns) in prop::sample::select(&[(2, 2), (2, 3), (3, 3), (3, 4), (4, 4)]),
        format in prop::sample::select(&FORMATS),
        seed: u64,
    ) {
        let blanks = (rows * columns) * (rows * columns) / 2;
        let puzzle = Case::random(rows, columns, blanks, seed).puzzle();
        prop_assume!(format.keeps_marks_of(&puzzle));
        let text = written(&puzzle, &Style::new(format, Symbols::standard()));
        prop_assert_eq!(read([&*text; 3].join("\n")), vec![puzzle.to_string(); 3], "\n{}", text);
    }

    #[test]
    fn damaged_files_read_alike_in_any_pieces(
        chosen in prop::collection::vec(any::<prop::sample::Index>(), 1..4),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..6),
        piece in 1..40usize,
    ) {
        let (_, forms) = forms();
        let mut bytes = chosen.iter().map(|index| index.get(&forms)).join("\n").into_bytes();
        damage.iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = *byte);
        let in_pieces = outcomes(Reader::new(BufReader::with_capacity(piece, &*bytes)));
        prop_assert!(!in_pieces.is_empty());
        prop_assert_eq!(in_pieces, read(&bytes));
    }
}
