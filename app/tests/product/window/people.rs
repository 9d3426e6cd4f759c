//! Several people at one window.

use super::{Desktop, Window, practice};
use crate::support::{Json, wait_until};

impl Window<'_> {
    pub fn open_people(&self) {
        self.keys("F10");
        wait_until("the menu opens", || self.has_dialog_or_menu());
        self.keys("e");
        self.focus("People");
    }

    pub fn add_person(&self, name: &str) {
        self.open_people();
        self.xdotool(&format!("type {name}"));
        self.keys("Return");
        self.see(&format!("Remove {name}"));
        self.close("People");
    }
}

#[test]
fn each_person_has_their_own_game_form_and_progress_and_what_was_there_is_the_first_ones() {
    let desktop = Desktop::with_settings("form.choices.connect4.opponent = 'classic:smart'");
    let mut window = Window::open(&desktop);
    window.keys("1");
    window.see_pieces(2);
    window.see_no("Person 1 is playing");

    window.add_person("Ann");
    window.open_people();
    window.xdotool("type ann");
    window.keys("Return");
    window.see("Someone is called ann already.");
    window.close("People");

    window.click("Switch to Ann");
    window.see("Ready to Play");
    window.see_text("Snail, Solver, Novice");
    window.keys("7");
    window.see_pieces(2);
    window.click("Practice");
    window.click("Puzzles");
    practice::solve(&window, &practice::shown(&window, "empty", None));
    window.see("Solved");

    window.click("Switch to Person 1");
    window.click("Progress");
    window.see("0 solved");
    window.click("Play");
    window.see("a1, Yellow");
    window.see_text("Classic, Smart");
    window.click("Switch to Ann");
    window.see("g1, Yellow");
    window.keys("ctrl+q");
    wait_until("it has quit", || window.has_exited());
    assert_eq!(desktop.stored_games(), ["14"]);
    assert!(desktop.home.json("history --person ann")[0]["moves"].text().starts_with('7'));

    let window = Window::open(&desktop);
    window.see("g1, Yellow");
    window.click("Practice");
    window.click("Progress");
    window.see("1 solved");
    window.click("Switch to Person 1");
    window.click("Person 1 is playing");
    window.activate("Remove Ann");
    window.answer("Remove");
    wait_until("her games are gone", || desktop.home.run("history --person ann").status == 2);
    assert_eq!(desktop.stored_games(), ["14"]);
}
