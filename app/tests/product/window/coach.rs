//! Hints, the analysis and review.

use ai_api::{Rules, notation};

use super::{Desktop, State, Window};
use crate::support::wait_until;

#[test]
fn a_hint_gives_its_reason_and_goes_with_the_next_move() {
    let desktop = Desktop::for_two_players("tictactoe");
    let window = Window::open(&desktop);
    for (moves, hint) in [
        ("a1", "Every move but b2 loses"),
        ("a2", "wins in 3 moves, whatever Player 2 does"),
        ("b2", "c3 blocks the line that Player 1 was about to complete"),
        ("c3", "makes two threats at once"),
        ("c1 b1", "a3 completes a line and wins"),
    ] {
        window.play(moves);
        wait_until("the last hint has gone", || {
            !window.names().iter().any(|it| it.starts_with("Hint:"))
        });
        window.click("Hint");
        window.see("Tell Me More");
        assert!(
            !window.names().iter().any(|it| it.contains(hint)),
            "the first step gives nothing away"
        );
        window.keys("ctrl+h ctrl+h");
        window.see_text(hint);
    }
    window.play("a3");
    window.see_no("Hint");
    window.keys("ctrl+shift+h");
    window.see("Player 1 beat Player 2");
    window.see_text("With hints");
}

#[test]
fn any_action_is_safe_while_a_hint_is_being_sought() {
    let desktop = Desktop::for_two_players("gomoku");
    let window = Window::open(&desktop);
    for interruption in ["ctrl+n", "ctrl+z", "ctrl+e ctrl+e ctrl+n"] {
        window.play("h8");
        window.keys(&format!("ctrl+h {interruption}"));
        window.see_pieces(0);
    }
    window.play("h8 a1 i8 a3 j8 a5");
    for step in ["You can win in 2 moves", "Open Four. ", "makes two threats at once"] {
        window.keys("ctrl+h");
        window.see_text(step);
    }
}

#[test]
fn the_analysis_tells_proofs_from_estimates_and_follows_the_game() {
    let desktop = Desktop::for_two_players("connect4");
    let window = Window::open(&desktop);
    window.click("Analysis");
    let says = |cell: &str, value: &str| {
        wait_until(&format!("{cell} {value}"), || {
            window.see(cell).description().starts_with(value)
        });
    };
    says("d1, empty", "wins in 21 moves");
    says("c1, empty", "draws");
    window.keys("4");
    says("a1, empty", "loses in");
    window.click("Analysis");
    wait_until("the values have gone", || window.see("a1, empty").description().is_empty());

    window.click("Stop Game");
    window.choose_game("Gomoku");
    window.choose("Two Players");
    window.keys("ctrl+e");
    window.play("h8 h9");
    window.see_text("looks best, with chances estimated at");
    let described = || window.see("Board").children().into_iter().map(|cell| cell.description());
    wait_until("there are estimates", || described().any(|value| value.starts_with("about ")));
}

#[test]
fn review_turns_to_the_losing_move_and_retry_plays_on_from_before_it() {
    let desktop = Desktop::for_two_players("tictactoe");
    let window = Window::open(&desktop);
    window.play("b2 b1 a1 c3 a3 a2 c1");
    window.activate("Review");
    window.see("Move 2: O, b1");
    window.see_text("After b1, Player 1 can win in 3 moves.");
    window.see("2. b1 Allowed a Trap");
    window.see_text("Player 1: 0 mistakes\nPlayer 2: 1 oversight");
    window.keys("End Left Left");
    window.see_text("Player 1 made two threats at once");
    window.activate("Next Mistake");
    window.see("Move 2: O, b1");
    window.activate("Retry from Here");
    window.see("O’s Turn");
    window.see_pieces(1);

    window.keys("ctrl+shift+h");
    window.click("Player 1 beat Player 2");
    window.see("Move 2: O, b1");
    window.click("Back");
    window.see("2 Games");
}

#[test]
fn a_review_can_be_cancelled_and_taken_up_again() {
    let desktop = Desktop::new();
    // Nothing can be proven here, so every position takes its full time.
    let rules: Rules = "8x8x8".parse().unwrap();
    let moves: Vec<_> = rules.cells().take(36).collect();
    desktop.home.write("long.txt", format!("# game: {rules}\n{}", notation::format(rules, &moves)));
    let window = Window::open_file(&desktop, "long.txt");
    window.see_pieces(36);
    window.keys("ctrl+r");
    window.activate("Cancel");
    wait_until("only the live analysis is left", || desktop.home.plugin_processes() == 1);
    window.see("Analyse");
    window.activate("Analyse");
    wait_until("the coach is back", || desktop.home.plugin_processes() == 2);
    window.keys("Escape");
    wait_until("closing ends it too", || desktop.home.plugin_processes() == 0);
}

#[test]
fn three_wins_in_a_row_bring_the_offer_of_the_next_level() {
    let desktop = Desktop::at_tic_tac_toe("form.choices.tictactoe.opponent = 'classic:random'");
    let window = Window::open(&desktop);
    let mut wins = 0;
    // Chance blocks about one line in two. That game is left unfinished.
    while wins < 3 {
        window.keys("ctrl+n");
        window.see_pieces(0);
        let line = (1..=3).take_while(|row| {
            window.see_pieces(2 * row - 2);
            let is_free = window.cells().contains(&(format!("a{row}"), "empty".to_owned()));
            is_free.then(|| window.play(&format!("a{row}"))).is_some()
        });
        if line.count() == 3 {
            window.see("You Win");
            wins += 1;
        }
    }
    window.see_text("3 wins in a row");
    window.activate("Play Smart");
    window.control("Smart", State::Checked, true);
    window.see_pieces(0);
}
