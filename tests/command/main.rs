//! The command, run as a user runs it.

#[path = "../support/mod.rs"]
mod support;

mod shell;

mod basics;
mod forms;
#[cfg(target_os = "linux")]
mod jobs;
#[cfg(target_os = "linux")]
mod limits;
mod losses;
mod making;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod resuming;
mod seeing;
mod seeking;
mod setting;
mod symmetry;
mod unread;
mod variant_forms;
