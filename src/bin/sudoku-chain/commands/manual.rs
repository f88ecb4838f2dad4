//! `completions` and `man`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::printer::Printer;
use crate::report::Report;
use crate::status::Status;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <(sudoku-chain completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Status {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sudoku-chain", &mut script);
        // The script for bash spells a name with a hyphen in two ways, which then never match.
        let script =
            String::from_utf8_lossy(&script).replace("sudoku__subcmd__chain", "sudoku__chain");
        print(|text| text.extend(script.bytes()))
    }
}

/// Print the manual page, or that of one command
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain man enumerate | man -l -")]
pub struct Man {
    /// A command, such as enumerate
    #[arg(value_parser = command_named)]
    command: Option<Box<clap::Command>>,
}

fn command_named(name: &str) -> Result<Box<clap::Command>, &'static str> {
    let mut all = Cli::command();
    all.build();
    all.find_subcommand(name)
        .cloned()
        .map(Box::new)
        .ok_or("expected a command; `sudoku-chain help` lists them")
}

impl Man {
    pub fn run(self) -> Status {
        let page =
            clap_mangen::Man::new(self.command.map_or_else(Cli::command, |command| *command));
        print(|text| page.render(text).expect("a vector takes every write"))
    }
}

fn print(write: impl FnOnce(&mut Vec<u8>)) -> Status {
    let mut report = Report::default();
    let printer = Printer::new(None);
    write(&mut report.text);
    printer.print(&mut report);
    printer.finish()
}
