use std::io::{BufReader, Read};

use itertools::Itertools;
use proptest::prelude::*;
use sudoku_chain::rand::rngs::ChaCha8Rng;
use sudoku_chain::rand::{RngExt, SeedableRng};
use sudoku_chain::{Cell, Format, Puzzle, Reader, Shape, Style, Symbols, Unread};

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
        format!("{}:", line.replace('9', "+9")),
        format!("{}\n{}", (0..81).join(","), zeros.chars().join(",")),
        format!(
            ",{}\n0,{}",
            (1..=81).map(|n| format!("cell_{n}")).join(","),
            zeros.chars().join(",")
        ),
        format!("[[\"Sunday\", \"{line}\", \"{}\"]]", "123456789".repeat(9)),
        rows(&line, |row, cells| format!("{0} | {1} | {0}", 9 - row, cells.iter().join(" "))),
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
fn a_misreading_is_refused_with_its_likely_cause() {
    let small = "1 . . 4\n. . 1 .\n. 1 . .\n4 . . 1\n";
    let map = "1 1 1 2\n1 2 2 2\n3 3 3 4\n3 4 4 4\n";
    let full = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n";
    for (text, cause) in [
        (format!("4\n{small}\n{map}"), "regions"),
        ("1... aabb\n.... ccdb\n..2. ecdf\n.... eeff".into(), "side by side"),
        (
            "| 1 . . | 4 |\n| . | . 1 . |\n| . 1 | . . |\n| 4 | . | . 1 |".into(),
            "do not draw boxes",
        ),
        (format!("{}\n", "12.".repeat(7)).repeat(21), "samurai"),
        (format!("2 1 2 3\n2 3 2 1\n- - - -\n{}- - - -", &full[..16]), "rows"),
        (format!("3 2\n1.....\n{}", "......\n".repeat(5)), "boxes of 3x2"),
        (format!("{UNIQUE} {TRICK}"), "second puzzle"),
        ("puzzle,solution\n34000030011043,2134431234211243".into(), "leading zeros"),
        (format!("id,cages_x,x\n1,{},1234341221434321", "ab".repeat(40)), "solved grid"),
        ("name,puzzle,solved\nfirst,1,1234341221434321".into(), "the column \"puzzle\""),
        (format!("https://sudokumaker.app/?puzzle=N4Ig{}", "Zg9g".repeat(30)), "damaged"),
    ] {
        let outcomes = read(&text);
        assert!(matches!(&outcomes[..], [only] if only.contains(cause)), "{text}\n{outcomes:?}");
    }
}

#[test]
fn other_encodings_matter_only_within_a_grid() {
    let latin_1 = |text: &str| text.chars().map(|c| c as u8).collect_vec();
    for text in [format!("Café\n{UNIQUE}"), format!("name,puzzle\nCafé,{UNIQUE}")] {
        assert_eq!(read(latin_1(&text)), [UNIQUE]);
    }
    let spaced = joined(UNIQUE, " ");
    for text in [UNIQUE.replace('.', "·"), spaced.replace('.', "·"), spaced.replace(' ', "\u{a0}")]
    {
        let outcomes = read(latin_1(&text));
        assert!(matches!(&outcomes[..], [only] if only.ends_with("as UTF-8")), "{outcomes:?}");
    }
}

#[test]
fn a_damaged_small_puzzle_keeps_its_place() {
    for puzzle in ["1..4..1..1..4.2.", "1004001001004020", "123456456123231564564231312645645..."] {
        let damages = [puzzle[1..].into(), format!("{puzzle}."), puzzle.replacen('1', "q", 1)];
        for (damaged, label) in damages.iter().cartesian_product(["Tue", "2"]) {
            let outcomes = read(format!("Mon {puzzle}\n{label} {damaged}\nWed {puzzle}"));
            let is_error = outcomes.iter().map(|text| text.starts_with("line 2")).collect_vec();
            assert_eq!(is_error, [false, true, false], "{damaged}: {outcomes:?}");
        }
    }
}

#[test]
fn lines_of_iss_text_are_one_puzzle_or_one_each() {
    let rules = |text: &str, name| {
        let reader = Reader::new(text.as_bytes()).file_name(name);
        reader.map(|entry| entry.map(|entry| entry.puzzle.rules().count()).ok()).collect_vec()
    };
    let printed = ".Shape~4x4\n.AntiKing\n# the lines\n.Thermo~R1C1~R1C2\n\n.~R1C3_1\n";
    assert_eq!(rules(printed, "draft.txt"), [Some(2)]);
    assert_eq!(rules(&format!("{printed}{UNIQUE}"), "draft.txt"), [Some(2), Some(0)]);
    assert_eq!(rules(&printed.repeat(2), "draft.txt"), [None]);
    for name in ["list.txt", "list.iss"] {
        assert_eq!(rules(&".Shape~4x4.AntiKing\n".repeat(2), name), [Some(1); 2]);
    }
    for doubtful in [".Shape~4x4.AntiKing\n.Thermo~R1C1~R1C2", ".AntiKing.~R1C1_1\n.Windoku"] {
        assert_eq!(rules(doubtful, "draft.txt"), [None]);
        assert_eq!(rules(doubtful, "draft.iss"), [Some(2)]);
    }
}

#[test]
fn options_settle_what_is_ambiguous() {
    let sides = |reader: Reader| reader.map(|e| e.unwrap().puzzle.shape().side()).collect_vec();
    let sixteen = format!("1.2.3.4.........\n{}", "................\n".repeat(15));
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
    let deep = format!("{}{UNIQUE:?}{}", "[".repeat(99), "]".repeat(99));
    assert!(read(deep)[0].ends_with("brackets nest deeper than the limit of 32"));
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

/// The alphabets of a side that people use, and two that look like punctuation.
fn alphabets(side: usize) -> Vec<String> {
    let all = ["0123456789ABCDEF", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz"];
    let odd = ["987654321", "♠♥♦♣★☆○●◎", "+-*/=<>xX"];
    let long_enough = all.into_iter().chain(odd).filter(|all| all.chars().count() >= side);
    long_enough.map(|all| all.chars().take(side).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn whatever_is_written_reads_back(
        (rows, columns) in prop::sample::select(&[
            (1, 2), (1, 3), (1, 5), (1, 7), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (2, 5),
            (3, 4), (4, 4), (3, 9), (5, 5),
        ]),
        format in prop::sample::select(&FORMATS),
        (alphabet, percent, marked) in (0..9usize, 0..=100usize, 0..4usize),
        (seed, count) in (any::<u64>(), 1..4usize),
    ) {
        let shape: Shape = format!("{rows}x{columns}").parse().unwrap();
        let (side, mut rng) = (shape.side(), ChaCha8Rng::seed_from_u64(seed));
        let shift = rng.random_range(0..side);
        let mut draw = || Puzzle::from_marks(shape, |Cell { row, column }| {
            let (row, column) = (usize::from(row), usize::from(column));
            let own = (row % rows * columns + row / rows + column + shift) % side;
            let is_given = rng.random_range(0..100) < percent;
            let mut is_kept = |index| index == own || !is_given && (marked > 0 || rng.random());
            shape.digits().iter().enumerate().filter(|&(index, _)| is_kept(index)).map(|(_, digit)| digit).collect()
        });
        let puzzles = (0..count).map(|_| draw()).collect_vec();
        prop_assume!(puzzles.iter().all(|puzzle| format.keeps_marks_of(puzzle)));

        let symbols: Option<Symbols> = alphabets(side).get(alphabet).map(|all| all.parse().unwrap());
        let style = Style::new(format, symbols.clone().unwrap_or_default());
        let gap = if format.is_multiline() { "\n" } else { "" };
        let text = puzzles.iter().map(|puzzle| written(puzzle, &style)).join(gap);
        let mut reader = Reader::new(text.as_bytes());
        if let Some(symbols) = symbols {
            reader = reader.symbols(symbols);
        }
        if format.check(&puzzles[0], &Unread::NONE).is_err() {
            reader = reader.shape(shape);
        }
        prop_assert_eq!(outcomes(reader), puzzles.iter().map(Puzzle::to_string).collect_vec(), "\n{}", text);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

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
