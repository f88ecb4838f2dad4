use std::io::{BufRead, BufReader, Write};

use crate::shell::{run, spawn, transcript};
use crate::support::{TRICK, UNIQUE};

const ROWS: &str = "1 . . 4\n. . 1 .\n. 1 . .\n4 . . 1\n";
const MARKS: &str = "1 23 23 4\n23 4 1 23\n23 1 4 23\n4 23 23 1\n";

#[test]
fn conversions() {
    let tall_boxes = "1.....\n..1...\n......\n......\n......\n......\n";
    transcript(
        "command_conversions",
        &[
            ("solve", ROWS),
            ("solve", "a . . d\n. . a .\n. a . .\nd . . a\n"),
            ("solve", "1,,,4\n,,1,\n,1,,\n4,,,1\n"),
            ("convert --format boxed --symbols ♠♥♦♣", ROWS),
            ("convert --format line", MARKS),
            ("convert --format json", MARKS),
            ("convert --format csv", MARKS),
            ("count", tall_boxes),
            ("convert --box 3x2 --format boxed", tall_boxes),
            ("convert --box 3x2 --format line", tall_boxes),
        ],
    );
}

#[test]
fn unreadable_input() {
    transcript(
        "command_unreadable",
        &[
            (
                "count",
                &format!("{}\n{TRICK}1\n{}\n{TRICK}\n", &TRICK[1..], TRICK.replace('3', "%")),
            ),
            ("count", &format!("id,puzzle\n1,{TRICK}\n2,\n")),
            ("count", &ROWS.replace("1 .\n", "1\n")),
            ("count", &ROWS.replace("4\n", "5\n")),
            ("count", &ROWS.replace("4\n", "34\n")),
            ("count", &ROWS[8..]),
            ("count --size 9", ROWS),
            ("count", "{\"grid\": [[1, 0, 0, 4],]}\n"),
            ("count", "<opensudoku><game/></opensudoku>\n"),
            ("count", "nothing to see here\n"),
        ],
    );
}

#[test]
fn a_line_is_answered_while_the_input_is_open() {
    let mut child = spawn("count");
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (puzzle, answer) in [(TRICK, "2"), (UNIQUE, "1")] {
        writeln!(stdin, "{puzzle}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_wrong_stated_solution_is_noted_by_check() {
    let table =
        "puzzle,solution\n1..4..1..1..4.2.,1234341221434321\n1..4..1..1..4.2.,1324241331424231\n";
    let ran = run("check", table);
    assert_eq!((ran.status, ran.out.lines().count(), ran.err.lines().count()), (0, 2, 1));
    assert!(ran.err.contains("line 3: the solution") && run("count", table).err.is_empty());
}

#[test]
fn the_line_form_replies_to_a_damaged_line_at_once() {
    let mut child = spawn("count --from line");
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "53..7").unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
        "error"
    );
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
