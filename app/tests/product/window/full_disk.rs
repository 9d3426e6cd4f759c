//! The window on a full disk.

use std::fs;

use super::practice::{shown, solve};
use super::{Desktop, Window};
use crate::club::PROBLEMS;
use crate::support::{Disk, wait_until};

#[test]
#[ignore = "mounts a file system"]
fn what_every_page_does_on_a_full_disk_is_saved_once_there_is_room() {
    for stores_exist in [false, true] {
        let desktop = Desktop::animated();
        let disk = Disk::mount(&desktop.home);
        desktop.settings("form.choices.connect4.opponent = 'classic:smart'");
        if stores_exist {
            desktop.home.run("teach learner 1212121 --game connect4 --as second");
            let window = Window::open(&desktop);
            window.keys("4 alt+2");
            window.click("Puzzles");
            shown(&window, "empty", None);
            wait_until("the game is stored", || desktop.stored_games().len() == 1);
        }
        disk.fill();

        let mut window = Window::open(&desktop);
        window.keys("alt+2");
        window.click("Puzzles");
        solve(&window, &shown(&window, "empty", None));
        window.see("Solved");
        // A store that shrinks makes room.
        disk.fill();
        window.keys("alt+1 ctrl+n");
        for (played, key) in ["1", "7", "1", "7"].into_iter().enumerate() {
            window.see_pieces(2 * played);
            window.keys(key);
        }
        window.see("You Lose");
        window.keys("ctrl+r");
        window.see("Missed Block");
        disk.fill();
        window.keys("F2");
        window.control("Comment", super::State::Focused, true);
        window.xdotool("type Block!");
        window.keys("ctrl+k");
        window.click("Train");
        window.see_text("No space left on device");
        window.keys("alt+3");
        window.see("Lost to Classic, Smart");
        window.resize(900, 640);
        if stores_exist {
            disk.fill();
            let export = desktop.home.run("history export .local/all.sgf");
            assert!(export.status == 1 && export.err.contains("No space left"), "{export:?}");
            assert!(!desktop.home.path(".local/all.sgf").exists());
        }

        disk.free();
        window.keys("ctrl+q");
        wait_until("it exits", || window.has_exited());
        drop(window);
        assert_eq!(desktop.stored_games().last().unwrap(), "14741474");
        desktop.home.run("history export all.sgf");
        assert!(fs::read_to_string(desktop.home.path("all.sgf")).unwrap().contains("C[Block!]"));
        assert!(desktop.home.games_learned() >= u64::from(stores_exist));
        let window = Window::open(&desktop);
        assert_eq!(desktop.size(), "900x640");
        window.keys("alt+2");
        window.click("Progress");
        window.see_text("1 solved");
        assert!(!window.names().iter().any(|name| name.contains("damaged")));
    }
}

#[test]
#[ignore = "mounts a file system"]
fn a_new_person_and_their_lesson_outlast_a_full_disk_and_a_problem_set_is_refused() {
    let desktop = Desktop::animated();
    let disk = Disk::mount(&desktop.home);
    desktop.home.write("pupils.txt", PROBLEMS);
    let mut window = Window::open(&desktop);
    disk.fill();
    window.add_person("Ann");
    window.see_text("No space left on device");
    window.click("Switch to Ann");
    window.see("Ann is playing");
    window.keys("alt+2");
    window.see("Lessons finished: 0 of 11");
    super::newcomer::finish_first_lesson(&window);
    window.click("Puzzles");
    window.add_problem_set("pupils.txt");
    window.see("No Set Was Added");
    window.answer("Close");
    window.see_no("No Set Was Added");
    window.focus("In a Row");
    window.activate("Switch to Person 1");
    window.see("Person 1 is playing");

    disk.free();
    window.keys("ctrl+q");
    wait_until("it exits", || window.has_exited());
    drop(window);
    let window = Window::open(&desktop);
    window.click("Switch to Ann");
    window.keys("alt+2");
    window.see("Lessons finished: 1 of 11");
}
