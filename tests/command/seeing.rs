use crate::shell::{run, transcript};
use crate::support::{TRICK, snapshot};

const SMALL: &str = "123434..214343..";

#[test]
fn a_short_trace_of_each_engine() {
    let runs = ["auto", "plain", "relay"].map(|engine| format!("trace --engine {engine}"));
    transcript("command_traces", &runs.each_ref().map(|arguments| (arguments.as_str(), SMALL)));
}

#[test]
fn stats_go_to_standard_error() {
    for (command, counters) in [
        ("enumerate", "steps 3, guesses 2, depth 1,"),
        ("solve --engine plain", "steps 4, guesses 4, depth 4,"),
    ] {
        let ran = run(&format!("{command} --stats"), SMALL);
        assert!(ran.err.contains(counters) && ran.out == run(command, SMALL).out, "{}", ran.err);
    }
}

#[test]
fn a_sheet_holds_every_result() {
    snapshot(
        "sheet",
        &run("solve --format svg --symbols <&\"'", format!("{SMALL}\n1...1...........\n")).out,
    );
    let endless = run("enumerate --empty --format svg", "");
    assert!(
        endless.status == 2 && endless.out.ends_with("</svg>\n") && endless.err.contains("--limit")
    );
}

#[test]
fn a_plot_is_written_even_after_a_time_out() {
    let path = format!("{}/plot.svg", env!("CARGO_TARGET_TMPDIR"));
    let status = std::process::Command::new(crate::shell::BINARY)
        .args(["trace", "--empty", "--timeout", "0.1", "--plot", &path])
        .output()
        .unwrap()
        .status;
    assert_eq!(status.code(), Some(3));
    assert!(std::fs::read_to_string(path).unwrap().contains("cells filled"));
    assert!(
        run("trace --plot no/such/folder.svg", TRICK)
            .err
            .contains("cannot write no/such/folder.svg")
    );
}

#[test]
fn a_plot_is_svg_and_is_never_an_empty_chart() {
    let path = |name| format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let plot = |name| {
        let mut command = std::process::Command::new(crate::shell::BINARY);
        command.args(["trace", "123434122143432.", "--plot", &path(name)]).output().unwrap()
    };
    let refused = plot("forced.PNG");
    assert!(refused.status.code() == Some(2) && !std::fs::exists(path("forced.PNG")).unwrap());
    assert!(plot("forced").status.success());
    assert!(std::fs::read_to_string(path("forced")).unwrap().contains("without a guess"));
}

#[cfg(unix)]
#[test]
fn no_output_lands_on_an_input_or_on_other_work() {
    use crate::shell::{fresh_folder, shell};

    let folder = fresh_folder("clobber");
    std::fs::write(folder.join("in.svg"), SMALL).unwrap();
    assert!(shell("ln in.svg hard.svg && ln -s in.svg soft.svg", &folder).status.success());
    for (arguments, cause) in [
        ("trace in.svg --plot ./in.svg", "also an input"),
        ("trace in.svg --plot hard.svg", "also an input"),
        ("trace --plot soft.svg <in.svg", "also an input"),
        ("trace --empty --size 4 --plot in.svg", "is no plot"),
        ("solve soft.svg >>in.svg", "both an input and the output"),
    ] {
        let output = shell(&format!("sudoku-chain {arguments}"), &folder);
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments}");
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(std::fs::read_to_string(folder.join("in.svg")).unwrap(), SMALL);
    }
    let plot =
        |input| shell(&format!("sudoku-chain trace {input} --plot plot.svg"), &folder).status;
    assert!(plot("in.svg").success() && plot("in.svg").success());
    let drawn = std::fs::read(folder.join("plot.svg")).unwrap();
    assert!(!plot("--empty --size 12 --engine relay").success());
    assert_eq!(std::fs::read(folder.join("plot.svg")).unwrap(), drawn);
}

#[test]
fn watching_needs_a_terminal() {
    let ran = run("watch", TRICK);
    assert!(ran.status == 2 && ran.err.contains("terminal"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs script"]
fn a_signal_leaves_the_terminal_as_it_was() {
    use crate::shell::{fresh_folder, shell};

    let session = r#"
        ulimit -c 0
        stty -g >before
        (until [ "$(stty -g </dev/tty)" != "$(cat before)" ]; do sleep 0.05; done; kill -$1 $(cat pid)) &
        sh -c 'echo $$ >pid; exec sudoku-chain watch --empty'
        stty -g >after"#;
    for signal in ["HUP", "QUIT", "TERM"] {
        let folder = fresh_folder("watch");
        std::fs::write(folder.join("session.sh"), session).unwrap();
        let screen =
            shell(&format!("script -qc 'sh session.sh {signal}' /dev/null"), &folder).stdout;
        let settings = |name| std::fs::read(folder.join(name)).unwrap();
        assert_eq!(settings("before"), settings("after"), "{signal}");
        assert!(String::from_utf8_lossy(&screen).contains("\x1b[?1049l"), "{signal}");
    }
}
