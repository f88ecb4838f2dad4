//! Runs that are stopped, and the commands that continue them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Output};

use itertools::Itertools;

use crate::shell::{fresh_folder, run, shell, spawn, start_script};
use crate::support::{TRICK, UNIQUE, WITH_125};

fn folder_with(name: &str, input: &str) -> PathBuf {
    let folder = fresh_folder(name);
    fs::write(folder.join("in put"), input).unwrap();
    folder
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

fn output(command: &str, folder: &Path) -> String {
    text(shell(command, folder).stdout)
}

fn commands(message: &str) -> Vec<&str> {
    message.lines().filter(|line| line.starts_with("  sudoku-chain")).collect()
}

/// Reads some lines, and signals twice as GNU `timeout` does. Gives all that was printed.
fn signalled(mut child: Child, lines: usize, signal: &str) -> Output {
    let (mut stdout, mut out) = (BufReader::new(child.stdout.take().unwrap()), Vec::new());
    (0..lines).for_each(|_| assert!(stdout.read_until(b'\n', &mut out).unwrap() > 0));
    shell(&format!("kill -{signal} {0}; kill -{signal} {0}", child.id()), Path::new("."));
    stdout.read_to_end(&mut out).unwrap();
    Output { stdout: out, ..child.wait_with_output().unwrap() }
}

/// Gives the output and the messages.
fn interrupt(child: Child, lines: usize) -> (String, String) {
    let Output { status, stdout, stderr } = signalled(child, lines, "INT");
    assert_eq!(status.signal(), Some(2), "it must die by Ctrl-C, and ended with {status}");
    (text(stdout), text(stderr))
}

/// Stops a command after each of these numbers of lines, and lets its last continuation finish.
fn assert_joins_up(arguments: &str, folder: &Path, stops: &[usize]) {
    let mut command = format!("sudoku-chain enumerate {arguments}");
    let (whole, mut joined) = (output(&command, folder), String::new());
    for &lines in stops {
        let (out, message) = interrupt(start_script(&format!("exec {command}"), folder), lines);
        joined += &out;
        command = commands(&message)[0].into();
    }
    assert!(joined + &output(&command, folder) == whole, "{command}");
}

#[test]
fn a_batch_is_continued_with_its_numbers_and_limits() {
    let blank = ".".repeat(81);
    let folder = folder_with("batch", &format!("{TRICK}\n{blank}\nx{TRICK}\n{blank}\n{UNIQUE}\n"));
    assert_joins_up("'in put' -n 200000 --threads 1", &folder, &[10, 10]);
    assert_joins_up("-n 60000 --skip 1 --format json --threads 3 -- 'in put'", &folder, &[10]);
}

#[test]
fn many_quick_puzzles_are_continued() {
    let folder = folder_with("quick", &format!("{WITH_125}\n{TRICK}\n").repeat(1500));
    assert_joins_up("'in put' --threads 2", &folder, &[500, 500]);
}

#[test]
fn a_shard_is_continued_in_its_own_symbols() {
    let arguments = "--empty --shard 2/3 --format rows --limit 150000 '--symbols=$bcdefgh&'";
    assert_joins_up(arguments, Path::new("."), &[1]);
}

#[test]
fn numbers_from_zero_or_one_stay_so() {
    for first in ["15 0 7", "16 1 7"] {
        let rows =
            format!("{first}{}\n", " .".repeat(13)) + &format!(".{}\n", " .".repeat(15)).repeat(15);
        assert_joins_up("'in put' --order lex -n 4000", &folder_with("numbers", &rows), &[1]);
    }
}

#[test]
fn the_first_run_s_after_holds_for_later_puzzles() {
    let grid = run("enumerate --empty --skip 5 -n 1", "").out;
    let folder = folder_with("after", &format!("{:.<81}\n", 1).repeat(2));
    assert_joins_up(&format!("'in put' -n 200000 --after {}", grid.trim()), &folder, &[1, 1]);
}

#[test]
fn any_order_is_continued() {
    assert_joins_up("--empty --size 12 -n 40000", Path::new("."), &[1, 1]);
}

#[test]
fn a_short_standard_input_travels_in_the_command() {
    let folder = folder_with("short", &format!("# 100% 'é'\n{:.<81}\n", 1));
    for threads in [1, 2] {
        assert_joins_up(&format!("-n 200000 --threads {threads} <'in put'"), &folder, &[1, 1]);
    }
}

#[test]
fn a_long_standard_input_is_asked_for_again() {
    let folder = folder_with("long", &format!("{WITH_125}\n").repeat(1500));
    let command = "exec sudoku-chain enumerate <'in put'";
    let (out, message) = interrupt(start_script(command, &folder), 1);
    assert!(message.contains("the same text") && message.len() < 400, "{message}");
    let rest = output(&format!("{} <'in put'", commands(&message)[0]), &folder);
    assert!(out + &rest == output(command, &folder));
}

#[test]
fn a_stop_while_input_is_awaited_names_the_next_puzzle() {
    let (mut child, input) = (spawn("enumerate"), format!("{TRICK}\n{UNIQUE}\n"));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    let (out, message) = interrupt(child, 4);
    assert_eq!(commands(&message), ["  sudoku-chain enumerate --at-puzzle=3"]);
    let more = input + TRICK;
    assert_eq!(out + &run("enumerate --at-puzzle=3", &more).out, run("enumerate", &more).out);
}

#[test]
fn a_time_out_leaves_one_puzzle_to_continue() {
    let folder = folder_with("late", &format!("{TRICK}\n{:.<81}\n{UNIQUE}\n", 1));
    let ran = shell("sudoku-chain enumerate 'in put' --engine plain --timeout 0.2", &folder);
    let (out, message) = (text(ran.stdout), text(ran.stderr));
    assert_eq!(ran.status.code(), Some(3));
    let second = out.split("# puzzle ").nth(1).unwrap().lines().skip(1).count();
    let command = commands(&message).into_iter().find(|line| line.contains("--at-puzzle=2"));
    let rest = output(&format!("{} -n 2 --timeout 60", command.unwrap()), &folder);
    assert_eq!(rest, run(&format!("enumerate {:.<81} --skip {second} -n 2", 1), "").out);
}

#[test]
fn the_largest_grid_fits_in_an_argument() {
    let number = |row: usize, column: usize| (row % 8 * 16 + row / 8 + column) % 128 + 1;
    let rows = (0..128).map(|row| (0..128).map(|column| number(row, column)).join(" ")).join("\n");
    let line = run("convert --box 8x16 --format line", rows).out;
    assert!(line.len() > 128 * 128 && line.len() < 64 << 10);
    let ran = run(&format!("enumerate --box 8x16 --order lex --after {line}"), &line);
    assert_eq!((ran.out.as_str(), ran.err.as_str(), ran.status), ("", "", 0));
}

#[test]
fn a_missing_puzzle_is_an_error() {
    let ran = run("enumerate --at-puzzle 2 --printed 1", TRICK);
    assert!(ran.status == 2 && ran.err.contains("no puzzle 2"));
}

#[test]
fn a_place_needs_the_lex_order() {
    let first = run("enumerate --empty --size 12 -n 1", "").out;
    for place in [format!("--after {first}"), "--skip 1".into()] {
        let command = format!("enumerate --empty --size 12 -n 1 {place}");
        let refused = run(&command, "");
        assert!(
            refused.status == 2 && refused.out.is_empty() && refused.err.contains("--order lex")
        );
        for lex in ["--order lex", "--shard 1/1"] {
            let ran = run(&format!("{command} {lex}"), "");
            assert_eq!((ran.out.len(), ran.err.as_str()), (12 * 12 + 1, ""));
        }
    }
}

#[test]
fn a_shard_of_a_large_grid_is_continued() {
    assert_joins_up("--empty --size 12 --shard 2/3 --skip 5 -n 40000", Path::new("."), &[1, 1]);
}

#[test]
fn distinct_solutions_are_continued() {
    assert_joins_up("--empty --size 8 --distinct --shard 1/2 -n 6000", Path::new("."), &[10]);
}

#[test]
fn a_scheduler_s_signal_says_how_to_continue() {
    let Output { status, stdout, stderr } = signalled(spawn("enumerate --empty"), 1, "TERM");
    let last = text(stdout).lines().last().unwrap().to_owned();
    assert_eq!((status.code(), last.len()), (Some(130), 81));
    assert!(commands(&text(stderr))[0].contains(&last));
}

#[test]
fn an_interrupted_count_is_a_lower_bound() {
    let mut child = spawn("count --from line");
    writeln!(child.stdin.as_ref().unwrap(), "{TRICK}\n{}", ".".repeat(144)).unwrap();
    // The input stays open, so the first answer shows that the second is under way or due.
    let input = child.stdin.take();
    let (out, message) = interrupt(child, 1);
    assert!(out.starts_with("2\n") && (out == "2\n" || out.ends_with("+\n")), "{out}");
    assert!(message.contains("interrupted") && input.is_some(), "{message}");
}

#[test]
fn a_signal_ends_a_batch_on_a_whole_line() {
    let folder = folder_with("whole", &format!("puzzle\n{}", format!("{UNIQUE}\n").repeat(50_000)));
    for command in ["solve", "table --columns solution", "convert"] {
        let child = start_script(&format!("exec sudoku-chain {command} 'in put'"), &folder);
        let (out, _) = interrupt(child, 10);
        let lengths: Vec<_> = out.split_inclusive('\n').skip(1).map(str::len).collect();
        assert!(lengths.len() < 49_000 && lengths.iter().all(|&length| length == lengths[0]));
    }
}

#[test]
fn a_signal_finishes_a_picture_that_waits_for_more_input() {
    let mut child =
        start_script("exec sudoku-chain enumerate --format svg --stats", Path::new("."));
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{UNIQUE}").unwrap();
    let mut stats = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut stats).unwrap();
    let (out, message) = interrupt(child, 0);
    assert!(out.trim_end().ends_with("</svg>") && message.contains("--at-puzzle=2"), "{message}");
}
