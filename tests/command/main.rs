//! The command, run as a user runs it.

#[path = "../support/mod.rs"]
mod support;

mod shell;

mod basics;
mod forms;
#[cfg(target_os = "linux")]
mod jobs;
#[cfg(unix)]
mod manual;
mod seeing;
mod seeking;
mod setting;
