//! The tutorial, dropping in while running, and the Plugins and Tournament pages.

use std::fs;
use std::path::Path;

use super::{Desktop, State, Window};
use crate::support::{FIRST_FREE, PLUGINS, test_plugin, wait_until};

/// The first block of code in this language in docs/plugins.md.
fn tutorial(language: &str) -> &'static str {
    let manual = include_str!("../../../../docs/plugins.md");
    manual.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
}

/// Runs `commands` with only the program and the languages, and returns what they said.
fn run(desktop: &Desktop, commands: &str) -> String {
    let installed = Path::new(env!("CARGO_BIN_EXE_inarow")).parent().unwrap();
    let toolchain = Path::new(env!("CARGO")).parent().unwrap();
    let mut shell = desktop.home.program("sh");
    shell.env("PATH", format!("{}:{}:/usr/bin:/bin", installed.display(), toolchain.display()));
    let ran = shell.args(["-ec", commands]).output().unwrap();
    let said = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    assert!(ran.status.success() && !said.contains("warning"), "{said}");
    said
}

/// Makes the tutorial's change in `file`, before the line that begins with `last_line`.
fn strengthen(desktop: &Desktop, language: &str, file: &str, last_line: &str) {
    let file = format!("sparrow/{file}");
    let source = desktop.home.read(&file);
    let (before, after) = source.split_once(last_line).unwrap();
    let change = tutorial(language).replace('\n', "\n    ");
    desktop.home.write(&file, [before, &change, last_line, after].concat());
}

#[test]
fn by_the_tutorial_a_plugin_is_made_checked_dropped_in_played_and_rated() {
    assert_eq!(tutorial("sh").lines().count(), 5);
    for (language, file, last_line) in [
        ("python", "sparrow.py", "return -(across"),
        ("rust", "src/lib.rs", "-(board.rules()"),
        ("c", "plugin.c", "return -abs("),
    ] {
        let desktop = Desktop::at_tic_tac_toe("");
        let window = Window::open(&desktop);
        let said = run(&desktop, &tutorial("sh").replace("python", language));
        for part in ["The plugin passes.", "sparrow:normal", "Elo"] {
            assert!(said.contains(part), "{said}");
        }
        wait_until("it is offered", || {
            window.pick("Opponent", "End");
            window.names().contains(&"Sparrow".to_owned())
        });
        window.click("a1, empty");
        window.see("b2, O");
        window.click("a2, empty");
        window.see("a3, O");

        strengthen(&desktop, language, file, last_line);
        assert!(run(&desktop, "make -C sparrow check").contains("The plugin passes."));
    }
}

#[test]
fn a_half_copied_or_overwritten_file_does_no_harm_and_a_rebuilt_one_plays_the_next_game() {
    let desktop = Desktop::with_settings(
        "form.game = 'tictactoe'\nform.choices.tictactoe.opponent = 'opportunist'",
    );
    let window = Window::open(&desktop);
    let file = format!("{PLUGINS}/mine.so");
    let first = fs::read(test_plugin("opportunist")).unwrap();
    desktop.home.write(&file, &first[..first.len() / 2]);
    window.see_text("mine.so could not be loaded: the file is incomplete");
    desktop.home.write(&file, &first);
    window.see_text("Opportunist, O, ");
    assert!(!window.names().iter().any(|name| name.contains("incomplete")));
    window.click("c3, empty");
    window.see("a1, O");

    desktop.home.write(&file, vec![0; first.len()]);
    window.see_text("mine.so could not be loaded");
    window.click("b3, empty");
    window.see("b1, O");

    let mut rebuilt = first.clone();
    for (at, text) in first.windows(11).enumerate() {
        if text == b"Opportunist" {
            rebuilt[at..at + 11].copy_from_slice(b"Opportunity");
        }
    }
    desktop.home.write(&file, &rebuilt);
    window.see_text("Opportunity, O, ");
    wait_until("the old one plays on", || desktop.home.plugin_processes() == 1);
    window.keys("ctrl+n");
    wait_until("it has gone with its game", || desktop.home.plugin_processes() == 0);
    window.click("b2, empty");
    window.see("a1, O");
}

#[test]
fn a_gomocup_engine_plays_in_the_window_through_an_undo() {
    let desktop = Desktop::with_settings("[form]\ngame = 'five'\nchoices.five.opponent = 'noisy'");
    desktop.home.install("pbrain-noisy");
    let window = Window::open(&desktop);
    for (own, reply) in [("e5", "a10"), ("b10", "c10")] {
        window.click(&format!("{own}, empty"));
        window.see(&format!("{reply}, O"));
    }
    window.click("Undo");
    window.click("e6, empty");
    window.see("b10, O");
}

#[test]
fn the_plugins_page_lists_installs_disables_and_removes() {
    let desktop = Desktop::new();
    desktop.home.install("wrong-abi");
    desktop.home.copy_plugin("chatty", "chatty.so");
    desktop.home.write(".local/state/inarow/logs/chatty.so.log", "its last words");
    let window = Window::open(&desktop);
    window.keys("ctrl+p");
    window.see_text("It was built for plugin ABI version 2.0");

    window.activate("Install…");
    window.choose_file("Install a Plugin", "chatty.so");
    window.see_text("It will run in a sandbox");
    assert!(!desktop.home.path(&format!("{PLUGINS}/chatty.so")).exists());
    window.activate("Install");
    window.see("<b>Plain</b> & simple");
    window.focus("In a Row");
    let title = window.see("Test chatty 1");
    window.click_on(&title);
    window.see("its last words");
    window.see_text("Tic-Tac-Toe · Four in a Row");

    window.click("Enable chatty.so");
    window.see("Disabled");
    assert_eq!(desktop.home.run("move chatty _ --game five").status, 2);
    window.click("Enable chatty.so.disabled");
    window.click_on(&window.see("Test chatty 1"));
    window.activate("Remove…");
    window.activate("Remove");
    wait_until("it is in the trash", || {
        desktop.home.path(".local/share/Trash/files/chatty.so").exists()
    });
    wait_until("it is off the list", || !window.names().contains(&"Test chatty 1".to_owned()));
}

#[test]
fn the_tournament_page_shows_standings_a_game_and_forfeits_and_can_be_cancelled() {
    let desktop = Desktop::at_tic_tac_toe("");
    desktop.home.install("segfault");
    desktop.home.install("ponders");
    let window = Window::open(&desktop);
    window.keys("ctrl+t");
    window.control("Start Tournament", State::Sensitive, false);
    for name in ["Classic, Smart", "Alpha-Beta, Hard", "Test segfault"] {
        window.choose(name);
    }
    window.activate("Start Tournament");
    window.see("60 of 60 Games");
    window.see("+20 =0 −0");
    window.see_text("was forfeited: Test segfault crashed");
    window.see_text("X: ");

    window.activate("New Tournament");
    window.choose("Test ponders");
    window.activate("Start Tournament");
    window.see_text("of 120 Games");
    window.click("Play");
    window.play("b2");
    window.click("Lab");
    window.see_text("of 120 Games");
    window.activate("Cancel");
    window.see("New Tournament");
    wait_until("its engines have gone", || desktop.home.plugin_processes() <= 1);
}

#[test]
fn the_tournament_page_enters_a_folder_and_writes_a_report() {
    let desktop = Desktop::at_tic_tac_toe("");
    for (file, source) in [("ada", FIRST_FREE), ("bob", FIRST_FREE), ("typo", "def")] {
        desktop.home.write(&format!("class/{file}.py"), source);
    }
    desktop.home.write("reports/.keep", "");
    let window = Window::open(&desktop);
    window.keys("ctrl+t");
    for (title, folder) in [("Folder of Entrants", "class"), ("Save Report In", "reports")] {
        window.activate(&format!("{title}: Choose…"));
        window.choose_file(title, folder);
        window.see(&format!("{title}: Clear"));
    }
    window.activate("Start Tournament");
    window.see("20 of 20 Games");
    window.see_text("Left Out: typo.py raised SyntaxError");
    window.see("Open Report");
    let page = desktop.home.read("reports/tournament-1/index.html");
    assert!(page.contains("bob:normal"));

    window.activate("New Tournament");
    window.activate("Resume…");
    window.choose_file("The Folder of a Report", "reports/tournament-1");
    window.see("20 of 20 Games");
}
