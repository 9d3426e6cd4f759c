//! Puzzles and progress.

use ai_api::{Cell, Rules};
use inarow_coach::Goal;
use inarow_coach::puzzle::{Attempt, Puzzle};
use inarow_tactics::Tactics;

use super::{Desktop, Window};
use crate::support::{eventually, wait_until};

const RULES: Rules = Rules::FOUR_IN_A_ROW;

/// The bundled puzzle that is on the board, where a free cell is called `empty`.
pub fn shown(window: &Window, empty: &str, other_than: Option<&Attempt>) -> Attempt {
    let attempts =
        Vec::from_iter(Puzzle::bundled(RULES).into_iter().filter_map(|it| Attempt::at(RULES, it)));
    let find = || {
        let cells = window.cells();
        let is_free = |cell: Cell| cells.contains(&(cell.to_string(), empty.to_owned()));
        let mut fresh =
            attempts.iter().filter(|it| other_than.is_none_or(|last| last.puzzle != it.puzzle));
        fresh
            .find(|it| RULES.cells().all(|cell| it.board.get(cell).is_none() == is_free(cell)))
            .cloned()
    };
    eventually(find).expect("a puzzle is shown")
}

/// Plays a winning line of the puzzle on the board, and tells `on_reply` of each answer to it.
pub fn solve(window: &Window, mut attempt: Attempt, empty: &str, on_reply: impl Fn(Cell)) {
    let mut cell = attempt.solution[0];
    let mut tactics = Tactics::new(RULES, u64::MAX);
    loop {
        window.keys(&(cell.column + 1).to_string());
        let verdict = attempt.play(cell).unwrap().answer();
        let (None, Goal::Win(left)) = (attempt.hear(verdict), attempt.goal) else { break };
        wait_until("the reply comes", || {
            window.cells().iter().filter(|it| it.1 != empty).count() == attempt.board.stone_count()
        });
        on_reply(attempt.board.last_move().unwrap());
        cell = tactics.winning_move(&attempt.board, left).unwrap().unwrap();
    }
}

fn rating(window: &Window, title: &str) -> u32 {
    eventually(|| window.names().iter().find_map(|name| name.strip_prefix(title)?.parse().ok()))
        .unwrap()
}

#[test]
fn failing_a_puzzle_and_solving_one_move_the_rating_by_keyboard_at_360_px_in_russian() {
    let desktop = Desktop::with_settings("window = { width = 360, height = 640 }");
    let start = || {
        let mut command = Window::command(&desktop, "");
        command.env("LANGUAGE", "ru");
        let window = Window::start_until(&desktop, command, "Подсказка");
        window.keys("alt+2");
        window
    };
    let window = start();
    let mut tactics = Tactics::new(RULES, u64::MAX);
    let drop_in = |cell: Cell| window.keys(&(cell.column + 1).to_string());
    let first = shown(&window, "пусто", None);
    drop_in(
        first
            .board
            .legal_moves()
            .find(|&it| first.goal.is_met_by(&mut tactics, &first.board, it) == Ok(false))
            .unwrap(),
    );
    window.see_text("ваш рейтинг −");
    window.tab_to("Решение");
    window.keys("Return");
    window.see("Дальше");
    window.keys("Return");

    solve(&window, shown(&window, "пусто", Some(&first)), "пусто", |_| {});
    window.see_text("ваш рейтинг +");
    window.tab_to("Успехи");
    window.keys("Return");
    let earned = rating(&window, "Задачи: ");
    // It is written on another thread, soon after.
    std::thread::sleep(std::time::Duration::from_secs(1));
    drop(window);

    let window = start();
    window.click("Успехи");
    wait_until("the rating is as it was", || {
        rating(&window, "Задачи: ") == earned && earned != 900
    });
}

#[test]
fn an_oversight_returns_as_a_puzzle_until_the_progress_is_cleared() {
    let desktop = Desktop::with_settings("form.choices.connect4.opponent = 'classic:smart'");
    let window = Window::open(&desktop);
    for (played, key) in ["1", "7", "1", "7"].into_iter().enumerate() {
        window.see_pieces(2 * played);
        window.keys(key);
    }
    window.see("You Lose");
    window.click("Practice");
    for name in ["From one of your games", "Yellow to Defend", "1 rated game", "Blocking"] {
        window.see(name);
    }
    window.see("Find a move that leaves your opponent no win in 1 move.");
    assert!(rating(&window, "Playing Rating: ") < 900);
    window.keys("4");
    window.see("Solved");

    window.keys("ctrl+comma");
    window.activate("Clear Progress");
    window.activate("Clear");
    window.see("0 rated games");
    window.see_no("Blocking");
    assert_eq!(desktop.stored_games(), ["14741474"]);
}
