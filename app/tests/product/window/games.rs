//! Whole games of the three originals.

use ai_api::{Board, Cell, Outcome, Rules, Side, notation};

use super::{Desktop, State, Window};
use crate::support::wait_until;

#[derive(Clone, Copy, Debug)]
enum Hands {
    Mouse,
    Keyboard,
}

fn make_move(window: &Window, hands: Hands, rules: Rules, cell: Cell, cursor: &mut Cell) {
    let odd = (cell.column + cell.row) % 2 == 1;
    match hands {
        Hands::Mouse => window.click(&format!("{cell}, empty")),
        Hands::Keyboard if rules.gravity() && odd => {
            window.keys(&notation::format_move(rules, cell));
            cursor.column = cell.column;
            return;
        }
        Hands::Keyboard => {
            let arrows = |from: u8, to: u8, back: &str, forth: &str| {
                if to < from { back } else { forth }.repeat(from.abs_diff(to).into())
            };
            let across = arrows(cursor.column, cell.column, "Left ", "Right ");
            let along = arrows(cursor.row, cell.row, "Down ", "Up ");
            window.keys(&format!("{across}{along}{}", if odd { "Return" } else { "space" }));
        }
    }
    *cursor = cell;
}

/// Plays each game with either side, against a plugin that follows it. So a win and a loss each
/// come about by mouse and by keyboard.
fn play_every_way(game: &str, scripts: &[&str], draws: &str) {
    let rules: Rules = game.parse().unwrap();
    let desktop = Desktop::animated();
    desktop.home.install("scripted");
    desktop.home.json("trust .local/share/inarow/plugins/scripted.so");
    desktop.settings(&format!("[form]\ngame = '{game}'\nchoices.{game}.opponent = 'scripted'"));
    let window = Window::open(&desktop);
    let mut cursor = Cell::new(rules.width() / 2, rules.height() / 2);
    for (person, first_move, hands) in
        [(Side::First, "You", Hands::Keyboard), (Side::Second, "Computer", Hands::Mouse)]
    {
        window.choose(first_move);
        for (round, script) in scripts.iter().enumerate() {
            let board = notation::parse(rules, script).unwrap();
            desktop.home.write(
                "script",
                board.moves().iter().flat_map(|cell| [cell.column, cell.row]).collect::<Vec<u8>>(),
            );
            match hands {
                Hands::Mouse => window.click(if round == 0 { "Start Game" } else { "Play Again" }),
                Hands::Keyboard => window.keys("ctrl+n"),
            }
            for (ply, &cell) in board.moves().iter().enumerate().skip(person as usize).step_by(2) {
                window.see_pieces(ply);
                make_move(&window, hands, rules, cell, &mut cursor);
            }
            window.see_pieces(board.moves().len());
            window.see(match board.outcome().unwrap() {
                Outcome::Draw => "Draw",
                Outcome::Win(winner) if winner == person => "You Win",
                Outcome::Win(_) => "You Lose",
            });
        }
    }
    window.click("Start Game");
    for player in ["You, ", "Test scripted, "] {
        let is_card = |name: &String| name.starts_with(player) && name.ends_with(", 2 wins");
        wait_until("the score shows", || window.names().iter().any(is_card));
    }
    window.see(draws);
}

#[test]
fn tic_tac_toe_to_a_win_a_loss_and_a_draw() {
    let scripts = ["a1 b1 b2 c1 c3", "a1 b2 a2 a3 c3 c1", "b2 a1 c3 a3 a2 c2 b1 b3 c1"];
    play_every_way("tictactoe", &scripts, "2 draws");
}

#[test]
fn four_in_a_row_to_a_win_a_loss_and_a_draw() {
    let scripts = ["4455667", "12127232", "121212212121343434434343565656656565777777"];
    play_every_way("connect4", &scripts, "2 draws");
}

#[test]
fn five_in_a_row_to_a_win_and_a_loss() {
    let scripts = ["a1 j1 b2 j2 c3 j3 d4 j4 e5", "a10 f5 c10 g5 e10 h5 g10 i5 i10 j5"];
    play_every_way("five", &scripts, "Your Turn");
}

#[test]
fn each_game_is_played_out_against_its_default_opponent() {
    let desktop = Desktop::at_tic_tac_toe("");
    let window = Window::open(&desktop);
    for (game, rules, opponent, piece) in [
        ("Tic-Tac-Toe", Rules::TIC_TAC_TOE, "Learner", "X"),
        ("Four in a Row", Rules::FOUR_IN_A_ROW, "Solver", "Yellow"),
        ("Five in a Row", Rules::FIVE_IN_A_ROW, "Tactician", "X"),
        ("Gomoku", Rules::GOMOKU, "Tactician", "Black"),
    ] {
        window.choose_game(game);
        window.see_text(&format!("{opponent}, "));
        window.see_pieces(0);
        let mut board = Board::new(rules);
        while let Some(cell) = { board.legal_moves().next() } {
            window.click(&format!("{cell}, empty"));
            window.see(&format!("{cell}, {piece}"));
            board.play(cell);
            window.follow_reply(&mut board);
        }
        window.see("Play Again");
        window.control("Exit", State::Sensitive, true);
    }
}

#[test]
fn two_computers_play_to_the_end() {
    let desktop = Desktop::at_tic_tac_toe("");
    let window = Window::open(&desktop);
    window.choose("Two Computers");
    window.see("Second Computer");
    window.click("Start Game");
    window.see("Play Again");
    window.see_text("Learner, Patterns, ");
    window.control("Undo", State::Sensitive, false);
}
