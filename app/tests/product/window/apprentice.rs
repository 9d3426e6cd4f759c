//! Watching the Apprentice teach itself in the Lab.

use super::{Desktop, State, Window};

const IGNORANT: &str = "Every move looks alike to it.";

#[test]
fn it_is_trained_stopped_played_and_cleared_and_is_then_ignorant_again() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    window.keys("ctrl+k");
    window.see_text(IGNORANT);
    window.click("Train");
    for text in ["games of this run", "Exam: ", "It likes ", "Having just made this"] {
        window.see_text(text);
    }
    window.activate("Stop");
    window.control("Train", State::Sensitive, true);
    assert!(desktop.home.games_learned() > 100);

    window.activate("Play Against It");
    window.see("Your Turn");
    window.see_text("Apprentice");
    window.click("d1, empty");
    window.see_pieces(2);

    window.keys("ctrl+comma");
    window.see_text(" stored (");
    window.activate("Clear Learned Data");
    window.activate("Clear");
    window.see("Nothing is stored");
    window.close("Preferences");
    window.keys("ctrl+k");
    window.see_text(IGNORANT);
    window.see_text("The run before: ");
    assert_eq!(desktop.home.games_learned(), 0);
}
