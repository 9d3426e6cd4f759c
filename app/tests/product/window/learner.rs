//! The demonstration of the learning opponent.

use ai_api::{Board, Cell, Outcome, Rules, Side};

use super::{Desktop, Window};
use crate::support::wait_until;

/// Starts a game and plays along the diagonal. Says whether that won, or was blocked.
fn try_the_diagonal(window: &Window) -> bool {
    window.keys("ctrl+n");
    window.see_pieces(0);
    let mut board = Board::new(Rules::TIC_TAC_TOE);
    for cell in [0, 1, 2].map(|step| Cell::new(step, step)) {
        if !board.is_legal(cell) {
            return false;
        }
        window.click(&format!("{cell}, empty"));
        window.see(&format!("{cell}, X"));
        board.play(cell);
        window.follow_reply(&mut board);
    }
    board.outcome() == Some(Outcome::Win(Side::First))
}

/// At random it leaves the diagonal open five times in eight.
fn wins_by_the_diagonal(window: &Window) -> bool {
    (0..30).any(|_| try_the_diagonal(window))
}

#[test]
fn at_the_original_level() {
    a_defeat_outlasts_a_restart_until_learned_data_is_cleared(
        "form.choices.tictactoe.opponent = 'learner:original'",
    );
}

#[test]
fn at_the_default_level() {
    a_defeat_outlasts_a_restart_until_learned_data_is_cleared("");
}

fn a_defeat_outlasts_a_restart_until_learned_data_is_cleared(settings: &str) {
    let desktop = Desktop::at_tic_tac_toe(settings);
    let mut window = Window::open(&desktop);
    assert!(wins_by_the_diagonal(&window));
    window.see("You Win");
    window.see_text("Learner learned: ");
    window.keys("ctrl+q");
    wait_until("it exits", || window.has_exited());
    drop(window);

    let window = Window::open(&desktop);
    assert!(!(0..5).any(|_| try_the_diagonal(&window)));

    window.keys("ctrl+comma");
    window.see_text(" stored (");
    window.activate("Clear Learned Data");
    window.activate("Cancel");
    assert!(desktop.home.games_learned() > 0);
    window.activate("Clear Learned Data");
    window.activate("Clear");
    window.see("Nothing is stored");
    window.close("Preferences");
    assert!(wins_by_the_diagonal(&window));
}
