//! Rating, making to order, tables and booklets.

use itertools::Itertools;

use crate::shell::{fresh_folder, run, shell, transcript};
use crate::support::{IMPOSSIBLE, TRICK, UNIQUE};

/// In these tests' tables, `P` stands for a puzzle and `S` for its solution.
const PUZZLE: &str = "1..4..1..1..4.2.";
const SOLUTION: &str = "1234341221434321";

fn table(arguments: &str, input: &str) -> (String, i32) {
    let ran = run(&format!("table {arguments}"), input.replace('P', PUZZLE).replace('S', SOLUTION));
    ((ran.out + &ran.err).replace(PUZZLE, "P").replace(SOLUTION, "S"), ran.status)
}

#[test]
fn wording() {
    transcript(
        "command_making",
        &[
            ("rate", &format!("{UNIQUE}\n{TRICK}\n{IMPOSSIBLE}\n{SOLUTION}\n")),
            ("rate --rule anti-king", PUZZLE),
            ("rate --steps --symbols ABCD", "123434122143....\n"),
            ("rate --steps --format json", "123434122143432.\n"),
            ("generate --clues 16", ""),
            ("generate --rating 4.7-4.2", ""),
            ("generate --size 4 --rating 1.2 --rule diagonal --seed 1", ""),
            ("generate --clues 17 --timeout 0.05 --seed 1", ""),
            ("generate --pattern - --seed 1", "#..#\n....\n.##.\n#..#\n"),
            ("generate --pattern -", "X..X\n....\n.XX.\nX..X\n"),
            ("generate --size 4 --title Sunday --seed 1", ""),
            ("minimize --symmetry rotate180", SOLUTION),
            (
                "table --columns solution,clues,count,rating,difficulty,technique,canonical",
                &format!("puzzle\n{PUZZLE}\n12..34..21..43..\n"),
            ),
        ],
    );
}

#[test]
fn a_search_toward_a_target_does_not_depend_on_threads() {
    let out = |threads| {
        run(
            &format!("generate -n 12 --clues 24 --difficulty hard --seed 3 --threads {threads}"),
            "",
        )
        .out
    };
    assert_eq!((out(1), out(1).lines().unique().count()), (out(3), 12));
}

#[test]
fn a_table_keeps_what_it_was_given() {
    for (input, expected) in [
        ("P\nP easy\n", "P,6\nP easy,6\n"),
        ("\u{feff}id,puzzle\r\n1,P\r\n", "id,puzzle,clues\n1,P,6\n"),
        ("P;1,5\nP;2\n", "P;1,5;6\nP;2;6\n"),
        ("puzzle;time, s\nP;12\n", "puzzle;time, s;clues\nP;12;6\n"),
        ("sep=;\nid;puzzle\n1;P\n", "sep=;\nid;puzzle;clues\n1;P;6\n"),
        ("# id\tpuzzle\n1\tP\n", "# id\tpuzzle\tclues\n1\tP\t6\n"),
        ("# made by us\n\n1,P\n", "# made by us\n1,P,6\n"),
        (
            "#licence\nid,quiz,clues\n1,P\n2,P,x,y\n",
            "#licence\nid,quiz,clues,clues_2\n1,P,,6\n2,P,x,6,y\n",
        ),
        (
            "puzzle,note\nP,\"a \"\"b\"\",\nc\"\nP,=1+1\nP,-2.5\n",
            "puzzle,note,clues\nP,\"a \"\"b\"\",\nc\",6\nP,'=1+1,6\nP,-2.5,6\n",
        ),
        ("id,puzzle\n", "id,puzzle,clues\n"),
        ("My puzzles,\nid,puzzle\n1,P\n,\n", "My puzzles,\nid,puzzle,clues\n1,P,6\n"),
        ("puzzle,n\n1,P,5\n", "puzzle,n,clues\n1,P,5,6\n"),
        ("# made\n# by us\nP\n", "# made\n# by us\nP,6\n"),
        ("id,start,1,2\n1,P,a,b\n", "id,start,1,2,clues\n1,P,a,b,6\n"),
        (",0\n0,P\n", ",0,clues\n0,P,6\n"),
        ("{\"n\": 1e400, \"puzzle\": \"P\"}\n", "{\"n\":1e400,\"puzzle\":\"P\",\"clues\":6}\n"),
        ("id,puzzle\n1,P\n# remark\n  \n2,P\n", "id,puzzle,clues\n1,P,6\n2,P,6\n"),
        (
            "| id | puzzle |\n|--|--|\n| 1 | P |\n",
            "| id | puzzle |clues|\n|---|---|---|\n| 1 | P |6|\n",
        ),
        ("puzzle,note\nP,-A1+ P\nP,-2*3 P\n", "puzzle,note,clues\nP,'-A1+ P,6\nP,'-2*3 P,6\n"),
    ] {
        assert_eq!(table("--columns clues", input), (expected.into(), 0), "{input}");
    }
}

#[test]
fn a_table_names_its_faults() {
    for (input, rows, fault) in [
        (
            "id,puzzle\r\n1,P\r\n\r\n2,xx\r\n3,P\r\n",
            "id,puzzle,clues\n1,P,6\n2,xx,\n3,P,6\n",
            "line 4",
        ),
        ("id,puzzle,n\n1,P,\"oops\n2,P,b\n", "id,puzzle,n,clues\n", "line 2: a quote"),
        ("1,n/a\n2,P\n", "1,n/a,\n2,P,6\n", "line 1"),
        ("id,puzzle\n1,\n2,P\n", "id,puzzle,clues\n1,,\n2,P,6\n", "line 2"),
        ("id,puzzle\n1,P\n2,\"P\n3,P\n", "id,puzzle,clues\n1,P,6\n", "line 3: a quote"),
        (
            "{\"puzzle\":\"P\"\n{\"puzzle\":\"P\"}\n",
            "{\"puzzle\":\"P\"\n{\"puzzle\":\"P\",\"clues\":6}\n",
            "not valid JSON",
        ),
        (
            "{\"a\":\"P\",\"b\":\"P\"}\n",
            "{\"a\":\"P\",\"b\":\"P\",\"clues\":null}\n",
            "name the column",
        ),
    ] {
        let (printed, status) = table("--columns clues", input);
        assert!(
            printed.strip_prefix(rows).is_some_and(|rest| rest.contains(fault)) && status == 2,
            "{printed}"
        );
    }
}

#[test]
fn rows_within_a_stray_quote_are_an_error() {
    let (printed, status) = table("--columns clues", "puzzle\tnote\nP\t\"so\nP\t\"so\" so\n");
    assert!(printed.contains("line 2: a stray quote") && status == 2, "{printed}");
}

#[test]
fn bytes_that_are_not_utf_8_pass_through_csv_alone() {
    let folder = fresh_folder("bytes");
    let script =
        format!("printf 'name,puzzle\\nCaf\\351,{PUZZLE}\\n' | sudoku-chain table --columns clues");
    let passed = shell(&script, &folder);
    assert!(passed.status.success() && passed.stdout.contains(&0xe9));
    let refused = shell(&format!("{script} --format json"), &folder);
    assert!(
        String::from_utf8_lossy(&refused.stderr).contains("line 2: found bytes that are not UTF-8")
    );
}

#[test]
fn the_last_grid_of_an_answer_is_graded() {
    for (answer, is_correct) in [
        ("S", true),
        ("It is **S**.", true),
        ("\\boxed{S}", true),
        ("For P we get\nS", true),
        ("Answer: [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]", true),
        ("Here:\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1", true),
        ("  1 2 3 4\nA 1 2 3 4\nB 3 4 1 2\nC 2 1 4 3\nD 4 3 2 1", true),
        ("S\nNo, rather:\n1234341221434312", false),
        ("1234341243212143", false),
        ("P", false),
        ("", false),
    ] {
        let (printed, _) = table("--answer reply", &format!("puzzle,reply\nP,\"{answer}\"\n"));
        assert!(printed.ends_with(&format!(",{is_correct}\n")), "{printed}");
    }
}

#[test]
fn an_answer_must_obey_the_rules() {
    let row = |rules| format!("{{\"q\":\"................\",\"rules\":[{rules}],\"a\":\"S\"}}\n");
    let (printed, _) = table("--puzzle q --answer a", &(row("") + &row("\"anti-king\"")));
    assert_eq!(
        printed.lines().map(|line| line.ends_with("true}")).collect_vec(),
        [true, false],
        "{printed}"
    );
}

#[test]
fn a_named_member_is_the_only_one_read_and_a_column_keeps_its_type() {
    let rows = "{\"old\":\"P\"}\n{\"new\":\"................\"}\n";
    let (printed, status) = table("--puzzle new --columns count --limit 2", rows);
    assert!(
        printed.contains("\"P\",\"count\":null,") && printed.contains(".\",\"count\":2,"),
        "{printed}"
    );
    assert!(printed.contains("no column named \"new\"") && status == 2, "{printed}");
}

#[test]
fn a_bound_is_told_apart_in_json() {
    let rows = format!("puzzle\n{PUZZLE}\n{}\n", ".".repeat(16));
    let (printed, _) = table("--columns count,rating --limit 10 --format json", &rows);
    let endings = [
        r#""count":1,"count_status":"exact","rating":1.2,"rating_status":"rated"}"#,
        r#""count":10,"count_status":"limited","rating":null,"rating_status":null}"#,
    ];
    assert!(printed.lines().zip(endings).all(|(row, end)| row.ends_with(end)), "{printed}");

    let endless = format!("puzzle\n{}\n", ".".repeat(144));
    let (printed, status) = table("--columns count --timeout 0.05 --format json", &endless);
    assert!(printed.contains(r#""count":null,"count_status":"unknown"}"#) && status == 3);
}

#[test]
fn a_row_without_its_answer_is_not_graded() {
    let (printed, status) = table("--answer reply", "{\"puzzle\":\"P\"}\n");
    assert!(printed.contains("\"correct\":null") && status == 2, "{printed}");
}

#[test]
fn a_booklet_needs_a_font_with_all_its_characters() {
    for options in ["--title 数独", "--symbols 一二三四"] {
        let ran = run(&format!("convert --empty --size 4 --format pdf {options}"), "");
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("--font"), "{}", ran.err);
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_booklet_has_its_answers_at_the_back() {
    let script = "sudoku-chain generate -n 5 --size 6 --clues 20 --difficulty easy --seed 1 --solutions \
        --format pdf --per-page 4 --paper letter --title 'Süd (1) \\ <b>' >b.pdf; pdfinfo b.pdf >&2; pdftotext b.pdf -";
    let output = shell(script, &fresh_folder("booklet"));
    let text = String::from_utf8(output.stdout).unwrap();
    let pages = text.split_terminator('\u{c}').collect_vec();
    // Each puzzle and each page has a number too, as has the title.
    let digits = pages.iter().map(|page| page.matches(char::is_numeric).count()).collect_vec();
    assert_eq!(digits, [4 * 21 + 2, 21 + 2, 5 * 37 + 2]);
    assert!(
        pages[0].starts_with("Süd (1) \\ <b>\n")
            && pages[0].matches("easy").count() == 4
            && pages[2].contains("Answers")
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("(letter)"));
}

/// Five such chains at once would need more memory mappings than Linux allows by default.
#[test]
fn large_rows_wait_for_their_stacks() {
    let rows = format!("{}\n", ".".repeat(100 * 100)).repeat(5);
    let (out, status) = table("--columns count -n 1 --threads 5", &format!("puzzle\n{rows}"));
    assert_eq!((out.replace('.', ""), status), (format!("puzzle,count\n{}", ",1+\n".repeat(5)), 0));
}
