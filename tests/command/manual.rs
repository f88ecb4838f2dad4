//! The documents' examples and the built-in help.

use itertools::Itertools;

use crate::shell::{fresh_folder, run, shell};

/// Runs each command of each `console` block, and compares what it prints with the lines after it.
fn check_examples(name: &str, document: &str) {
    let blocks = document.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    let (folder, text) = (fresh_folder(name), format!("\n{}", blocks.format("")));
    let examples = text.split("\n$ ").skip(1).collect_vec();
    assert!(!examples.is_empty());
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let printed = shell(&format!("exec 2>&1; {command}"), &folder).stdout;
        assert_eq!(String::from_utf8_lossy(&printed).trim_end(), expected.trim_end(), "{command}");
    }
}

#[test]
fn the_readme_s_examples_hold() {
    check_examples("readme", include_str!("../../README.md"));
}

#[test]
fn the_manual_s_examples_hold() {
    check_examples("commands", include_str!("../../docs/commands.md"));
    check_examples(
        "making",
        concat!(include_str!("../../docs/making.md"), include_str!("../../docs/rating.md")),
    );
    check_examples("variants", include_str!("../../docs/variants.md"));
    check_examples("custom", include_str!("../../docs/custom.md"));
    check_examples("counting", include_str!("../../docs/counting.md"));
    check_examples("large", include_str!("../../docs/large-grids.md"));
    check_examples("formats", include_str!("../../docs/formats.md"));
    check_examples("forms", include_str!("../../docs/variants-forms.md"));
    check_examples("machines", include_str!("../../docs/many-machines.md"));
    check_examples("walk", include_str!("../../docs/how-it-works.md"));
}

/// A doctest would compile it, but not run it.
#[test]
fn the_manual_s_snapshot_test_is_one_of_ours() {
    let example = include_str!("../library/snapshot_example.rs");
    assert!(include_str!("../../docs/library.md").contains(example));
}

#[test]
fn every_command_has_an_example_a_manual_page_and_completions() {
    let (help, completions) = (run("--help", "").out, run("completions fish", "").out);
    let listed = help.lines().take_while(|&line| line != "Options:");
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect_vec();
    let [names @ .., "help"] = &names[..] else { panic!("a command has no job: {help}") };
    assert!(names.len() >= 15, "{help}");
    for name in names {
        let (own_help, page) =
            (run(&format!("{name} --help"), "").out, run(&format!("man {name}"), "").out);
        assert!(
            own_help.split("Example").nth(1).unwrap().contains(&format!("sudoku-chain {name}"))
        );
        assert!(
            page.contains(&format!(".TH sudoku-chain-{name} ")) && completions.contains(name),
            "{page}"
        );
        assert!(include_str!("../../docs/commands.md").contains(&format!("| `{name}")));
    }
}

#[test]
#[ignore = "needs bash"]
fn bash_completes_options_and_their_values() {
    let script = r#"bash -c '
        source <(sudoku-chain completions bash)
        COMP_WORDS=(sudoku-chain enumerate --for); COMP_CWORD=2
        _sudoku__chain sudoku-chain --for enumerate; echo "${COMPREPLY[@]}"
        COMP_WORDS=(sudoku-chain solve --order l); COMP_CWORD=3
        _sudoku__chain sudoku-chain l --order; echo "${COMPREPLY[@]}"'"#;
    assert_eq!(shell(script, &fresh_folder("bash")).stdout, b"--format\nlex\n");
}
