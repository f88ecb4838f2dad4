//! The exit status.

use std::fmt::Display;
use std::io::{self, Write};

use crate::interrupt;

/// How a run went. The greatest status of any puzzle wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    /// The answer is no: no solution, not unique, or not solved.
    Negative,
    TimedOut,
    Failed,
    /// By Ctrl-C. The process ends as soon as this is printed.
    Interrupted,
}

pub const FAILED: i32 = 2;

impl Status {
    /// Ends the process, whatever its other threads are doing.
    pub fn exit(self) -> ! {
        std::process::exit(match self {
            _ if interrupt::is_requested() => interrupt::exit(),
            Self::Done => 0,
            Self::Negative => 1,
            Self::Failed => FAILED,
            Self::TimedOut => 3,
            Self::Interrupted => interrupt::exit(),
        })
    }
}

/// Prints a message for a fault that ends the run.
pub fn fail(message: impl Display) -> Status {
    // There is nowhere left to report a failure to write to standard error.
    let _ = writeln!(io::stderr(), "error: {message}");
    Status::Failed
}
