use std::io::{BufRead, BufReader, Write};

use crate::shell::{spawn, transcript};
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
