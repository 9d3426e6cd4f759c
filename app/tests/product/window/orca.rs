//! What Orca says to a player who cannot see. `make test-orca` installs it and runs these, one at a
//! time, since a user can have only one Orca.

use std::cell::Cell;
use std::fs;

use serde_json::json;

use super::desktop::{Server, setting};
use super::{Desktop, Window};
use crate::guests::Served;
use crate::guests::browser::Browser;
use crate::guests::client::Client;
use crate::support::{Json, eventually, wait_until};

const SPEECH_LOG: &str = "orca.log";
/// Its own `--debug-file` is buffered.
const CUSTOMISATIONS: &str = "import orca.debug
orca.debug.debugLevel = orca.debug.LEVEL_INFO
orca.debug.debugFile = open('orca.log', 'w', buffering=1)
print('started', flush=True)";

struct Orca<'a> {
    desktop: &'a Desktop,
    /// How many utterances have been accounted for.
    heard: Cell<usize>,
    server: Server,
}

impl Orca<'_> {
    fn start(desktop: &Desktop) -> Orca<'_> {
        desktop.home.write(".local/share/orca/orca-customizations.py", CUSTOMISATIONS);
        let mut command = desktop.home.program(&setting("TEST_ORCA").unwrap_or("orca".into()));
        command.env("DISPLAY", &desktop.display).env("DBUS_SESSION_BUS_ADDRESS", &desktop.bus);
        command.env("GSETTINGS_BACKEND", "memory").env("LANG", "C.UTF-8");
        let orca = Orca { desktop, heard: Cell::new(0), server: Server::start(&mut command).0 };
        orca.says("Screen reader on");
        orca
    }

    fn utterances(&self) -> Vec<String> {
        let log = fs::read_to_string(self.desktop.home.path(SPEECH_LOG)).unwrap();
        let spoken = log.lines().filter_map(|line| line.split_once("SPEECH OUTPUT: '"));
        spoken.map(|(_, rest)| rest.split('{').next().unwrap().to_owned()).collect()
    }

    /// Waits for `words`, after all that has been waited for before.
    #[track_caller]
    fn says(&self, words: &str) -> String {
        let found = eventually(|| {
            let mut later = self.utterances().into_iter().enumerate().skip(self.heard.get());
            later.find(|(_, said)| said.contains(words))
        });
        let (index, said) =
            found.unwrap_or_else(|| panic!("never heard {words:?} in {:#?}", self.utterances()));
        self.heard.set(index);
        said
    }
}

impl Drop for Orca<'_> {
    fn drop(&mut self) {
        println!("{}", self.utterances().join("\n"));
        // It heeds a request to end only at its next event.
        let _ = self.server.0.kill();
    }
}

#[test]
#[ignore = "needs Orca"]
fn a_game_is_set_up_and_played_by_ear_with_a_hint() {
    let desktop = Desktop::with_settings(
        "form.game = 'tictactoe'\nform.choices.tictactoe = { players = 'two', opponent = 'opportunist' }",
    );
    desktop.home.install("opportunist");
    let orca = Orca::start(&desktop);
    let window = Window::open(&desktop);
    orca.says("b2, empty");
    window.tab_to("Tic-Tac-Toe");
    orca.says("Tic-Tac-Toe");
    window.tab_to("Two Players");
    orca.says("Two Players");
    window.keys("Up");
    orca.says("One Player");
    window.tab_to("Opponent");
    orca.says("Opportunist");
    window.keys("space");
    wait_until("the list opens", || window.has_dialog_or_menu());
    window.keys("Home");
    orca.says("Defender");
    window.keys("Escape");
    window.tab_to("Start Game");
    orca.says("Start Game");
    window.keys("Return");
    orca.says("Your Turn");

    window.keys("Return");
    orca.says("O played a1. Your Turn");
    window.keys("Up");
    orca.says("b3, empty");
    window.keys("Return");
    orca.says("O played b1. Your Turn");
    window.keys("ctrl+h");
    orca.says("Opportunist is about to win");
    window.keys("ctrl+h ctrl+h");
    orca.says("c1 blocks the line");
    window.keys("Left Return");
    orca.says("O played c1. You Lose");
    window.tab_to("Undo");
    assert!(orca.says("Undo").starts_with("Undo"));
    window.keys("ctrl+c");
    orca.says("Game copied");
    window.keys("ctrl+r");
    orca.says("Move 5: X, a3");
}

#[test]
#[ignore = "needs Orca"]
fn the_clock_is_heard_running_out() {
    let desktop = Desktop::at_tic_tac_toe(
        "form.choices.tictactoe = { players = 'two', clock = { base_ms = 12000, increment_ms = 0 } }",
    );
    let orca = Orca::start(&desktop);
    let window = Window::open(&desktop);
    orca.says("b2, empty");
    window.keys("Return");
    orca.says("X played b2. O’s Turn. 0:12 left");
    orca.says("Time is running out");
    orca.says("ran out of time");
}

#[test]
#[ignore = "needs Orca"]
fn a_plugins_fault_is_heard() {
    let desktop = Desktop::at_tic_tac_toe("form.choices.tictactoe.opponent = 'segfault'");
    desktop.home.install("segfault");
    let orca = Orca::start(&desktop);
    let window = Window::open(&desktop);
    orca.says("b2, empty");
    window.keys("Return");
    orca.says("Test segfault crashed");
}

#[test]
#[ignore = "needs Orca"]
fn a_lesson_and_a_puzzle_are_spoken() {
    let desktop = Desktop::new();
    let orca = Orca::start(&desktop);
    let window = Window::open(&desktop);
    orca.says("d4, empty");
    window.keys("alt+2");
    window.click("The Open Two");
    orca.says("The star makes two threats");
    window.keys("5");
    orca.says("Red played column");
    window.click("Puzzles");
    orca.says("Complete your line");
    super::practice::solve(&window, &super::practice::shown(&window, "empty", None));
    orca.says("Solved");
}

#[test]
#[ignore = "needs Orca"]
fn a_rung_is_chosen_beaten_and_ticked_off_by_ear() {
    let desktop = Desktop::new();
    let orca = Orca::start(&desktop);
    let window = Window::open(&desktop);
    orca.says("d4, empty");
    window.keys("alt+2");
    orca.says("Four in a Row");
    window.keys("ctrl+Page_Down");
    orca.says("Snail");
    window.keys("Return");
    window.see_pieces(0);
    super::newcomer::play_well(&window);
    orca.says("Red played column");
    orca.says("You Win");
    window.tab_to("Play Chick");
    orca.says("Play Chick");
    window.keys("alt+2");
    window.see("Opponents beaten: 1 of 9");
    orca.says("Chick");
    window.keys("Up");
    orca.says("Beaten");
}

#[test]
#[ignore = "needs Orca"]
fn the_host_hears_a_guests_moves_and_offers() {
    let desktop = Desktop::at_tic_tac_toe("invite_at = '127.0.0.1'");
    let orca = Orca::start(&desktop);
    let window = Window::open(&desktop);
    orca.says("b2, empty");
    window.tab_to("Invite");
    window.keys("Return");
    orca.says("Scan to Play");
    let link = window.names().into_iter().find(|name| name.starts_with("http")).unwrap();
    let guest = Client::join(&link, "1").unwrap();
    orca.says("b2, empty");
    window.keys("Return");
    orca.says("X played b2");
    assert_eq!(guest.act(json!({ "play": 0 })), 200);
    orca.says("O played a1. Your Turn");
    assert_eq!(guest.act(json!({ "offer": "draw" })), 200);
    orca.says("Player 2 offers a draw");
    window.tab_to("Accept");
    orca.says("Accept");
    window.keys("Return");
    orca.says("Draw");
}

#[test]
#[ignore = "needs Orca"]
fn a_guest_hears_the_game_in_their_browser() {
    let desktop = Desktop::new();
    let served = Served::start(&desktop.home, "--game tictactoe");
    let rival = Client::join(served.links["seats"][0].text(), "1").unwrap();
    let orca = Orca::start(&desktop);
    let browser = Browser::on_screen(&desktop.display, &desktop.bus);
    browser.open(served.links["seats"][1].text());
    browser.see("Player 1’s Turn");
    let title = "Player 1’s Turn.*";
    desktop.focus(eventually(|| desktop.windows(Some(title)).pop()).unwrap());
    browser.run("document.querySelector('[aria-label^=b2]').focus()");
    orca.says("b2, empty");
    assert_eq!(rival.act(json!({ "play": 0 })), 200);
    orca.says("X played a1. Your Turn");
    desktop.run("xdotool", &["key", "Return"]);
    orca.says("O played b2");
    assert_eq!(rival.act(json!("resign")), 200);
    orca.says("You Win");
}
