//! Runs that meet a limit: of time, of the output, of memory or of a number.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use crate::shell::{fresh_folder, run, shell, spawn, start_script};
use crate::support::{TRICK, UNIQUE};

/// No method counts this 16×16 in any useful time.
fn endless() -> String {
    let symbol =
        |cell: usize| if cell.is_multiple_of(17) { b"123456789ABCDEFG"[cell / 17] } else { b'.' };
    (0..256).map(|cell| char::from(symbol(cell))).collect()
}

/// A 9×9 whose cells each lack one digit, with no symmetry to help counting.
fn dense_marks() -> String {
    let is_lacking = |cell: usize, digit| (cell * cell * 7 + cell / 9 * 5 + cell / 4) % 9 == digit;
    let mark = |place: usize| {
        if is_lacking(place / 9, place % 9) { b'.' } else { b'1' + (place % 9) as u8 }
    };
    (0..729).map(|place| char::from(mark(place))).collect()
}

#[test]
fn answers_are_printed_while_a_later_puzzle_runs() {
    let folder = fresh_folder("endless");
    fs::write(folder.join("in"), format!("{TRICK}\n").repeat(1000) + &".".repeat(81) + "\n")
        .unwrap();
    for (limit, threads) in [("", 1), ("", 2), ("ulimit -v 390000;", 2)] {
        let script = format!(
            "{limit} exec sudoku-chain count in --engine plain --timeout 90 --threads {threads}"
        );
        let mut child = start_script(&script, &folder);
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.by_ref().take(1000).all(|line| line.unwrap() == "2"));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(lines.next().is_none(), "the answers came only after the time-out");
    }
}

#[test]
fn waiting_for_a_reader_or_an_earlier_puzzle_is_not_timed() {
    let blanks = format!("{0} {0} --timeout 3 --threads 2", ".".repeat(81));
    let commands = ["enumerate -n 150000", "sample -n 3000", "trace -n 100"];
    let children = commands.map(|command| spawn(&format!("{command} {blanks}")));
    std::thread::sleep(Duration::from_millis(3500));
    for child in children {
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
    }
}

#[test]
fn a_failed_write_waits_for_neither_a_puzzle_nor_the_input() {
    let mut child = start_script("exec sudoku-chain count --threads 2 >/dev/full", Path::new("."));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(format!("{UNIQUE}\n{}\n", endless()).as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn many_threads_yield_to_a_limit_on_memory() {
    let (folder, puzzles) = (fresh_folder("threads"), format!("{UNIQUE}\n").repeat(20_000));
    fs::write(folder.join("in"), &puzzles).unwrap();
    let ran = shell("ulimit -v 500000; sudoku-chain solve in --threads 64", &folder);
    assert!(ran.status.success() && ran.stdout == run("solve", puzzles).out.as_bytes());
}

#[test]
fn tables_that_do_not_fit_are_refused_and_the_batch_goes_on() {
    let script =
        format!("ulimit -v 120000; sudoku-chain count {} {UNIQUE} --timeout 60", dense_marks());
    let ran = shell(&script, Path::new("."));
    assert_eq!((&ran.stdout[..], ran.status.code()), (&b"error\n1\n"[..], Some(2)));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("not enough memory"));
}

#[test]
fn a_count_that_overflows_says_so() {
    let ran = run("count --empty --size 36", "");
    assert!(ran.out == format!("{}+\n", u128::MAX) && ran.err.contains("overflows"));
    assert_eq!(run("count --empty --size 36 -n 5", "").err, "");
    assert!(run("candidates --counts --empty --size 36", "").err.contains("overflows"));
}

#[test]
fn a_heap_that_runs_out_is_an_error_in_plain_words() {
    let script = "ulimit -v 50000; sudoku-chain solve --empty --size 121 --rule anti-knight";
    let ran = shell(script, Path::new("."));
    let message = String::from_utf8_lossy(&ran.stderr);
    assert!(message.starts_with("error: not enough memory"), "{message}");
    assert_eq!(ran.status.code(), Some(2));
}

#[test]
fn too_many_pictures_are_refused_before_any_is_made() {
    for options in ["-n 2001 --format pdf", "-n 301 --solutions --format svg"] {
        let ran = run(&format!("generate {options} --clues 17"), "");
        assert!(ran.out.is_empty() && ran.err.contains("ask for fewer"), "{}", ran.err);
    }
}
