//! Taking over the terminal, and handing it back even when a signal ends the process.

use std::io;

use ratatui::DefaultTerminal;
use ratatui::crossterm::{cursor, execute};

pub fn take() -> io::Result<DefaultTerminal> {
    #[cfg(unix)]
    restore_before_dying()?;
    ratatui::try_init()
}

/// A terminal that has hung up cannot be restored, nor told so.
pub fn restore() {
    let _ = ratatui::try_restore();
    let _ = execute!(io::stdout(), cursor::Show);
}

/// This has its own thread, since after a hang-up the one that waits for keys may never return.
#[cfg(unix)]
fn restore_before_dying() -> io::Result<()> {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU};
    use signal_hook::{iterator::Signals, low_level};

    let mut signals = Signals::new([SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU])?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            let _no_further_frame = io::stdout().lock();
            restore();
            let _ = low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
