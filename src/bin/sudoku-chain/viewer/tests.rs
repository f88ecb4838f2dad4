use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::style::Color;
use sudoku_chain::{Engine, Puzzle, Shape, Solver, Symbols};

use super::{Player, screen};
use crate::support::{TRICK, snapshot};

fn player(puzzle: &Puzzle, engine: Engine, seconds: u64) -> Player {
    let mut player =
        Player::new(Solver::new().engine(engine).trace(puzzle).unwrap(), Symbols::standard());
    play(&mut player, seconds);
    player
}

fn play(player: &mut Player, seconds: u64) {
    player.play(Duration::from_secs(seconds), Duration::MAX).unwrap();
}

fn drawn(player: &Player, has_colour: bool, (width, height): (u16, u16)) -> TestBackend {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen::draw(player, has_colour, frame)).unwrap();
    terminal.backend().clone()
}

#[test]
fn screens() {
    let (trick, empty) =
        (TRICK.parse().unwrap(), |side| Puzzle::empty(Shape::with_side(side).unwrap()));
    let mut solved = player(&trick, Engine::Auto, 0);
    solved.seek_solution();
    play(&mut solved, 0);
    let players = [
        player(&trick, Engine::Plain, 4),
        solved,
        player(&empty(16), Engine::Auto, 9),
        player(&empty(25), Engine::Auto, 1),
    ];
    snapshot(
        "watch_screens",
        &players.map(|player| drawn(&player, true, (80, 24)).to_string()).join("\n"),
    );
}

#[test]
fn a_step_is_one_event_and_a_pause_none() {
    let mut player = player(&TRICK.parse().unwrap(), Engine::Relay, 0);
    player.step();
    play(&mut player, 60);
    play(&mut player, 60);
    assert_eq!(player.recent.len(), 1);
}

#[test]
fn colour_can_be_left_out_at_any_size() {
    let player = player(&TRICK.parse().unwrap(), Engine::Plain, 4);
    let has_colour =
        |screen: TestBackend| screen.buffer().content.iter().any(|cell| cell.fg != Color::Reset);
    assert!(has_colour(drawn(&player, true, (80, 24))));
    for size in [(0, 0), (1, 1), (20, 5), (44, 16), (80, 24), (200, 60)] {
        assert!(!has_colour(drawn(&player, false, size)));
    }
}
