//! Learning made visible: under the board, in the Lab, and in Preferences.

use super::{Desktop, State, Window};
use crate::support::wait_until;
use crate::training::{train_endlessly, whole_games};

const DIAGONAL: &str = "teach learner a1_b1_b2_c1_c3 --game tictactoe --as second";
const ROW: &str = "teach learner a1_b2_b1_c3_c1 --game tictactoe --as second";

/// How many pixels have the colour of a lesson's marks.
fn marked_pixels(desktop: &Desktop) -> usize {
    let screen = desktop.screenshot();
    let bytes = screen.read_pixel_bytes();
    bytes
        .chunks(screen.n_channels() as usize)
        .filter(|pixel| pixel.starts_with(&[0x91, 0x41, 0xac]))
        .count()
}

/// Two people play all but the last move of a diagonal, and the learner takes over the loser's
/// side.
fn beat_the_learner(window: &Window) {
    window.choose("Two Players");
    window.click("Start Game");
    window.click_cells("a1 b1 b2 c1");
    window.click("Stop Game");
    window.choose("One Player");
    window.click("Continue");
    window.click("c3, empty");
    window.see("You Win");
}

#[test]
fn what_a_game_taught_is_said_and_marked_and_a_deciding_lesson_can_be_seen() {
    let desktop = Desktop::at_tic_tac_toe("");
    let window = Window::open(&desktop);
    beat_the_learner(&window);
    window.see("Learner learned: With a1 and b2, playing c3 completes a diagonal.");
    assert_eq!(marked_pixels(&desktop), 0);
    window.click("Show");
    wait_until("the lesson is marked", || marked_pixels(&desktop) > 500);
    window.click("1 of 3");
    window.click("2 of 3");
    window.see_text("Move 4, on c1, loses by force");

    window.keys("ctrl+z ctrl+z ctrl+z");
    window.click("Stop Game");
    window.choose("Two Players");
    window.click("Start Game");
    window.click_cells("a3 a2 b2");
    window.click("Stop Game");
    window.choose("One Player");
    window.click("Continue");
    window.see("c1, O");
    window.see("Learner: Blocked a win in one, with a lesson from game 1.");
    assert_eq!(marked_pixels(&desktop), 0);
    window.click("Show");
    wait_until("the lesson is marked", || marked_pixels(&desktop) > 500);
}

#[test]
fn the_page_shows_lessons_and_forgets_one_a_games_or_all() {
    let desktop = Desktop::at_tic_tac_toe("");
    for words in [DIAGONAL, ROW, "teach learner 1212121 --game connect4 --as second"] {
        desktop.home.run(words);
    }
    let window = Window::open(&desktop);
    window.click("Lab");
    for text in [
        "4 Lessons",
        "completes a diagonal",
        "Learned in game 2\nNot used yet",
        "2 games: 0 won",
        "Ways to beat it: ",
    ] {
        window.see_text(text);
    }
    window.xdotool("mousemove 900 600 click --repeat 10 --delay 10 5");
    window.click("Forget");
    wait_until("its menu opens", || window.has_dialog_or_menu());
    window.keys("Return");
    window.see("3 Lessons");

    window.activate("Forget Tic-Tac-Toe…");
    window.answer("Forget");
    window.see("No Lessons Yet");
    assert_eq!(desktop.home.games_learned(), 1);
    window.activate("Forget All…");
    window.answer("Forget");
    wait_until("nothing is stored", || desktop.home.games_learned() == 0);
}

#[test]
fn any_plugins_lessons_appear_and_so_do_the_original_levels_boards() {
    for (engine, shown) in
        [("student", "It ended <i>here</i>."), ("learner:original", "The final board of a defeat.")]
    {
        let desktop = Desktop::with_settings(&format!(
            "form.game = 'tictactoe'\nform.choices.tictactoe.opponent = '{engine}'"
        ));
        desktop.home.install("student");
        desktop.home.run(&DIAGONAL.replace("learner", engine));
        let window = Window::open(&desktop);
        window.keys("ctrl+k");
        window.see(shown);
        window.see_text(" c3");
    }
}

#[test]
fn training_from_the_page_shows_its_progress_and_can_be_cancelled() {
    let desktop = Desktop::at_tic_tac_toe("");
    let window = Window::open(&desktop);
    window.keys("ctrl+k");
    window.click("Train");
    window.see_text("200 games. Of the last 50");
    window.see_text("Exam: ");
    window.control("Train", State::Sensitive, true);

    window.keys("shift+Tab ctrl+a 1 0 0 0 0 0 Tab Return");
    window.see_text(" of 100000");
    wait_until("the curve moves on", || {
        !window.names().iter().any(|name| name.starts_with("200 games"))
    });
    window.activate("Stop");
    window.control("Train", State::Sensitive, true);
    assert!((201..100_200).contains(&whole_games(&desktop.home.exported())));
}

#[test]
fn the_window_and_a_terminal_learn_at_once_and_a_clear_mid_game_takes_effect() {
    let desktop = Desktop::with_settings(
        "form.game = 'tictactoe'\nform.choices.tictactoe.opponent = 'learner:original'",
    );
    let window = Window::open(&desktop);
    let training = train_endlessly(&desktop.home);
    wait_until("training is under way", || desktop.home.games_learned() > 0);
    beat_the_learner(&window);
    window.see_text("Learner learned: ");
    let trained = whole_games(&desktop.home.exported());
    wait_until("training has gone on", || whole_games(&desktop.home.exported()) > trained);
    drop(training);
    assert_eq!(desktop.home.exported()["entries"]["board ..X/.X./XOO"], "game 1, used 0");

    window.click("Undo");
    desktop.home.json("knowledge clear --yes");
    window.click("a3, empty");
    window.see_pieces(6);
    wait_until("the game ends", || {
        // The move before may land on this cell meanwhile.
        if let Some((cell, _)) = window.cells().iter().find(|(_, piece)| piece == "empty") {
            window.try_activate(&format!("{cell}, empty"));
        }
        window.names().contains(&"Play Again".to_owned())
    });
    wait_until("only that game is stored", || desktop.home.games_learned() == 1);
    assert!(desktop.home.exported()["entries"]["board ..X/.X./XOO"].is_null());
}

#[test]
fn preferences_exports_and_imports() {
    let desktop = Desktop::new();
    desktop.home.run(DIAGONAL);
    desktop.home.write("bad.json", "[]");
    let before = desktop.home.exported();
    let window = Window::open(&desktop);
    window.keys("ctrl+comma");
    window.see_text(" stored (");
    let choose = |verb: &str, file: &str| {
        window.activate(&format!("{verb}…"));
        window.choose_file(&format!("{verb} Learned Data"), file);
    };
    choose("Export", "mine.json");
    window.see_text("Exported ");
    desktop.home.json("knowledge clear --yes");
    choose("Import", "mine.json");
    window.see_text("Added ");
    assert_eq!(desktop.home.exported(), before);
    choose("Import", "bad.json");
    window.see_text("bad.json was not imported: it is not a knowledge file");
}

#[test]
fn preferences_asks_before_a_file_replaces_ones_own_network() {
    let desktop = Desktop::new();
    let train = |words| {
        desktop.home.json(&format!("train apprentice --game tictactoe --no-exam {words}"));
        desktop.home.exported()
    };
    let theirs = train("--games 100 --seed 1");
    desktop.home.json("knowledge export theirs.json");
    desktop.home.json("knowledge clear --yes");
    let own = train("--games 50 --seed 2");
    let window = Window::open(&desktop);
    window.keys("ctrl+comma");
    window.activate("Import…");
    window.choose_file("Import Learned Data", "theirs.json");
    window.see("Replace Your Network?");
    assert_eq!(desktop.home.exported(), own);
    window.activate("Replace");
    window.see_text("Added ");
    assert_eq!(desktop.home.exported(), theirs);
}
