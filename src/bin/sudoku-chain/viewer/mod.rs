//! The terminal view of `watch`: a [`Player`] paces the trace, and [`screen`] draws it.

mod board;
mod player;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};

pub use self::player::Player;
use crate::interrupt;

const FRAME: Duration = Duration::from_millis(33);

/// Runs until the user quits. The terminal is restored however that happens, a panic included.
pub fn show(player: Player) -> Result<(), Box<dyn Error>> {
    interrupt::owe(1);
    interrupt::leave_to_work(String::new);
    interrupt::catch(Arc::default(), |()| {});
    let outcome = terminal::take().map_err(Box::from).and_then(|terminal| run(terminal, player));
    terminal::restore();
    outcome
}

fn run(mut terminal: DefaultTerminal, mut player: Player) -> Result<(), Box<dyn Error>> {
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut last_frame = Instant::now();
    while !interrupt::is_requested() {
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        player.play(elapsed, FRAME)?;
        terminal.draw(|frame| screen::draw(&player, has_colour, frame))?;
        if event::poll(FRAME.saturating_sub(last_frame.elapsed()))?
            && let Some(KeyEvent { code, modifiers, .. }) = event::read()?.as_key_press_event()
        {
            match code {
                KeyCode::Char('c') if modifiers.contains(KeyModifiers::CONTROL) => break,
                KeyCode::Char('q') | KeyCode::Esc => break,
                KeyCode::Char(' ') => player.toggle_pause(),
                KeyCode::Char('s') | KeyCode::Right => player.step(),
                KeyCode::Char('n') | KeyCode::Enter => player.seek_solution(),
                KeyCode::Char('+' | '=') | KeyCode::Up => player.change_speed(1),
                KeyCode::Char('-') | KeyCode::Down => player.change_speed(-1),
                _ => {}
            }
        }
    }
    Ok(())
}
