//! What a screen reader and the keyboard find.

use std::collections::BTreeSet;

use super::atspi::Node;
use super::{Desktop, State, Window};
use crate::support::{eventually, wait_until};

/// AT-SPI's names for what a user can work.
const CONTROLS: [&str; 13] = [
    "push button",
    "button",
    "toggle button",
    "radio button",
    "check box",
    "switch",
    "combo box",
    "spin button",
    "slider",
    "entry",
    "page tab",
    "menu item",
    "check menu item",
];

/// For a widget without a name, GTK 4.8 gives that of its type.
fn is_unnamed(node: &Node) -> bool {
    node.name().is_some_and(|name| {
        name.trim().is_empty() && node.label().is_none()
            || name.starts_with("Gtk")
            || name.starts_with("Adw")
    })
}

/// Every control under `node` that has no name, as the path that leads to it.
fn unnamed(node: &Node, path: &str, controls: &mut usize) -> Vec<String> {
    let role = node.role_name();
    let path = format!("{path} > {role} {:?}", node.name().unwrap_or_default());
    // A row is a control when it takes the focus.
    let is_control =
        CONTROLS.contains(&role.as_str()) || role == "list item" && node.is(State::Focusable);
    *controls += usize::from(is_control);
    // Only the whole of these has the focus, and not their steppers or the chosen row.
    let is_whole = ["spin button", "combo box"].contains(&role.as_str());
    let children = if is_whole { Vec::new() } else { node.children() };
    let mut found = Vec::new();
    if is_control && is_unnamed(node) {
        found.push(path.clone());
    }
    for child in &children {
        found.extend(unnamed(child, &path, controls));
    }
    found
}

#[test]
fn no_page_has_an_unnamed_control() {
    let desktop = Desktop::new();
    desktop.home.install("opportunist");
    desktop.home.install("wrong-abi");
    desktop.home.run("teach learner a1_b1_b2_c1_c3 --game tictactoe --as second");
    desktop.settings(
        "form.game = 'tictactoe'\nform.choices.tictactoe.players = 'two'\nform.choices.custom.players = 'computers'",
    );
    let window = Window::open(&desktop);
    let mut found = BTreeSet::new();
    let mut controls = 0;
    let mut walk = |sign: &str| {
        window.see_text(sign);
        found.extend(unnamed(window.root(), "", &mut controls));
    };
    window.keys("alt+2");
    window.click("Three in a Row");
    walk("All Lessons");
    window.activate("All Lessons");
    for (part, sign) in [
        ("Ladder", "Snail"),
        ("Puzzles", "Show Solution"),
        ("Progress", "0 solved"),
        ("Course", "Forks"),
        ("Play", "Ready to Play"),
    ] {
        window.click(part);
        walk(sign);
    }
    window.play("b2 b1");
    window.keys("ctrl+h");
    walk("Hint: ");
    window.play("a1 c3 a3 a2 c1");
    window.keys("F10");
    wait_until("the menu opens", || window.has_dialog_or_menu());
    walk("Main Menu");
    window.keys("Escape");
    wait_until("the menu closes", || !window.has_dialog_or_menu());
    for (keys, sign) in [
        ("ctrl+r", "Better Move"),
        ("F2", "Set Up a Position"),
        ("alt+2", "Lessons finished"),
        ("ctrl+shift+h", "Player 1 beat Player 2"),
        ("ctrl+k", "Not used yet"),
        ("ctrl+t", "Classic, Smart"),
        ("ctrl+p", "Enable opportunist.so"),
    ] {
        window.keys(keys);
        walk(sign);
        assert!(!window.has_dialog_or_menu());
    }
    for (keys, title, sign) in [
        ("ctrl+comma", "Preferences", "stored"),
        ("ctrl+question", "Keyboard Shortcuts", "Play the Cell"),
        ("F1", "Help", "Game Files"),
    ] {
        window.keys(keys);
        walk(sign);
        window.close(title);
    }
    window.click("Play");
    window.choose_game("Custom");
    walk("Second Computer");
    window.resize(370, 304);
    walk("Game Setup");
    assert!(found.is_empty() && controls > 200, "of {controls}: {found:#?}");
}

#[test]
fn tab_reaches_every_control_of_the_main_window() {
    let desktop = Desktop::at_tic_tac_toe("");
    let window = Window::open(&desktop);
    window.control("Hint", State::Sensitive, true);
    let stops = ["Play", "Main Menu", "Tic-Tac-Toe", "One Player", "You"];
    let further =
        ["Patterns", "More Options", "Start Game", "Exit", "b2, empty", "Hint", "Analysis"];
    let focusable =
        Vec::from_iter(window.root().descendants().filter(|it| it.is(State::Focusable)));
    let mut missing = BTreeSet::from_iter(stops.into_iter().chain(further));
    let all_reached = eventually(|| {
        window.keys("Tab");
        for name in focusable.iter().filter(|it| it.is(State::Focused)).filter_map(Node::name) {
            missing.remove(name.as_str());
        }
        missing.is_empty().then_some(())
    });
    assert!(all_reached.is_some(), "{missing:?}");
    window.tab_to("Opponent");
}

#[test]
fn the_opponents_move_and_the_result_are_exposed() {
    let desktop = Desktop::with_settings(
        "form.game = 'tictactoe'\nform.choices.tictactoe.opponent = 'opportunist'",
    );
    desktop.home.install("opportunist");
    let window = Window::open(&desktop);
    window.keys("Return");
    assert!(window.see("O played a1. Your Turn").role_name().starts_with("status"));
    window.keys("Up Return");
    window.see("O played b1. Your Turn");
    window.keys("Left Return");
    window.see("O played c1. You Lose. 3 in a row");
}
