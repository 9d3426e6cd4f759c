//! Puzzles and progress.

use ai_api::{Cell, Rules};

use inarow_coach::puzzle::{Attempt, Puzzle};

use super::{Desktop, Window};
use crate::support::{eventually, wait_until};

const RULES: Rules = Rules::FOUR_IN_A_ROW;

impl Window<'_> {
    /// Adds a file of the home folder, from Puzzles.
    pub fn add_problem_set(&self, file: &str) {
        self.pick("Problem Sets", "Home");
        self.choose_file("Add a Problem Set", file);
    }
}

/// The bundled puzzle that is on the board, where a free cell is called `empty`.
pub fn shown(window: &Window, empty: &str, other_than: Option<&Attempt>) -> Attempt {
    let attempts = Vec::from_iter(Puzzle::bundled(RULES).filter_map(|it| Attempt::at(RULES, it)));
    let find = || {
        let cells = window.cells();
        let is_free = |cell: Cell| cells.contains(&(cell.to_string(), empty.to_owned()));
        let mut fresh =
            attempts.iter().filter(|it| other_than.is_none_or(|last| last.start != it.start));
        fresh
            .find(|it| RULES.cells().all(|cell| it.board.get(cell).is_none() == is_free(cell)))
            .cloned()
    };
    eventually(find).expect("a puzzle is shown")
}

/// Solves the puzzle on the board, which is one of a newcomer's wins in one.
pub fn solve(window: &Window, attempt: &Attempt) {
    window.keys(&(attempt.solution[0].column + 1).to_string());
}

fn rating(window: &Window, title: &str) -> u32 {
    eventually(|| window.names().iter().find_map(|name| name.strip_prefix(title)?.parse().ok()))
        .unwrap()
}

#[test]
fn solving_a_puzzle_and_failing_one_move_the_rating_by_keyboard_at_360_px_in_russian() {
    let desktop = Desktop::with_settings("window = { width = 360, height = 640 }");
    let start = || {
        let mut command = Window::command(&desktop, "");
        command.env("LANGUAGE", "ru");
        let window = Window::start_until(&desktop, command, "Подсказка");
        window.keys("alt+2");
        window
    };
    let window = start();
    window.see("Угрозы и защита");
    window.keys("ctrl+Page_Down ctrl+Page_Down");
    let first = shown(&window, "пусто", None);
    solve(&window, &first);
    window.see("Дальше");
    window.keys("Return");

    let second = shown(&window, "пусто", Some(&first));
    let right = second.aim.accepted(&second.board);
    let wrong = second.board.legal_moves().find(|it| !right.contains(it)).unwrap();
    window.keys(&(wrong.column + 1).to_string());
    window.see_text("Ваш рейтинг −");
    window.keys("ctrl+Page_Down");
    let earned = rating(&window, "Рейтинг в задачах: ");
    // It is written on another thread, soon after.
    std::thread::sleep(std::time::Duration::from_secs(1));
    drop(window);

    let window = start();
    window.click("Успехи");
    wait_until("the rating is as it was", || {
        rating(&window, "Рейтинг в задачах: ") == earned && earned != 900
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
    window.click("Puzzles");
    for name in
        ["From one of your games", "Yellow to Defend", "Red is about to win. Block the line!"]
    {
        window.see(name);
    }
    window.keys("4");
    window.see("Solved");
    window.click("Progress");
    window.see("1 rated game");
    assert!(rating(&window, "Playing Rating: ") < 900);
    window.click("Blocking");
    window.see("Threats and Blocks");
    window.click("Progress");

    window.keys("ctrl+comma");
    window.activate("Clear Progress");
    window.activate("Clear");
    window.see("0 rated games");
    window.see_no("Blocking");
    assert_eq!(desktop.stored_games(), ["14741474"]);
}
