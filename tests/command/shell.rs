//! Running the command.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use crate::support::snapshot;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sudoku-chain");

pub struct Ran {
    pub out: String,
    pub err: String,
    pub status: i32,
}

/// Starts the command with all three streams piped. Arguments are separated by spaces.
pub fn spawn(arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn run(arguments: &str, input: impl AsRef<[u8]> + Send) -> Ran {
    let mut child = spawn(arguments);
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may refuse its input before it has read it all.
        scope.spawn(move || stdin.write_all(input.as_ref()).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Snapshots what each command prints for its input, and how it exits.
pub fn transcript(name: &str, runs: &[(&str, &str)]) {
    let mut text = String::new();
    for (arguments, input) in runs {
        let Ran { out, err, status } = run(arguments, input);
        let quoted = |mark, text: &str| {
            text.lines().map(|line| format!("{mark} {line}\n")).collect::<String>()
        };
        text += &format!(
            "$ sudoku-chain {arguments}\n{}{out}{}[{status}]\n\n",
            quoted('<', input),
            quoted('!', &err)
        );
    }
    snapshot(name, &text);
}

pub fn fresh_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Starts a script with the command on its path, and all three streams piped.
pub fn start_script(script: &str, folder: &Path) -> Child {
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env!("PATH"));
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(folder).env("PATH", path);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn shell(script: &str, folder: &Path) -> Output {
    start_script(script, folder).wait_with_output().unwrap()
}
