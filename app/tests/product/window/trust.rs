//! The sandbox in the window, and a plugin's options.

use std::fs;
use std::net::TcpListener;

use super::atspi::Node;
use super::{Desktop, Window};
use crate::support::{PLUGINS, wait_until, without_landlock};
use crate::trust::NOSY;

const SCRIPT: &str = ".local/share/inarow/plugins/nosy.py";

fn against(opponent: &str) -> Desktop {
    let desktop =
        Desktop::at_tic_tac_toe(&format!("form.choices.tictactoe.opponent = '{opponent}'"));
    desktop.home.write("marks", "private");
    desktop
}

#[test]
fn a_new_file_is_sandboxed_a_failure_offers_trust_and_a_change_takes_it_back() {
    let desktop = against("nosy");
    let window = Window::open(&desktop);
    desktop.home.write(SCRIPT, NOSY);
    window.see_text("nosy, O, ");
    window.click("b2, empty");
    window.see_text("nosy raised PermissionError");
    window.activate("Trust…");
    window.activate("Trust");
    let list = || fs::read_to_string(desktop.home.path(".config/inarow/trusted.toml"));
    wait_until("it is trusted", || list().is_ok_and(|list| list.contains("nosy.py")));
    window.activate("Continue");
    window.see("a1, O");

    window.focus("In a Row");
    window.keys("ctrl+p");
    desktop.home.write(SCRIPT, format!("VERSION = 'changed'\n{NOSY}"));
    window.click_on(&window.see("nosy changed"));
    window.see_text("It runs in the sandbox");
    window.click("Trust nosy.py");
    window.see_text("It runs with your rights");
}

#[test]
fn an_installed_stranger_reaches_neither_the_users_files_nor_a_server() {
    let desktop = against("stranger");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let port = server.local_addr().unwrap().port().to_string();
    let source = include_str!("../../plugins/stranger.py").replace("PORT", &port);
    desktop.home.write(&format!("{PLUGINS}/stranger.py"), source);
    desktop.home.write(".config/inarow/trusted.toml", "\"/a.so = \"00\"");
    let window = Window::open(&desktop);
    window.see_text("trusted.toml is damaged");
    window.click("b2, empty");
    window.see("a1, O");
    let log = desktop.home.log("stranger.py");
    assert!(log.contains("connect: denied") && !log.contains("allowed"), "{log}");
    assert!(desktop.home.path("marks").exists() && server.accept().is_err());
}

#[test]
fn without_landlock_the_window_says_so_and_runs_no_new_plugin() {
    let desktop = against("classic");
    desktop.home.write(SCRIPT, format!("print('ran')\n{NOSY}"));
    without_landlock(|| {
        Window::open(&desktop).see_text("nosy.py was not started, because this system cannot");
    });
    assert_eq!(desktop.home.log("nosy.py"), "");
}

#[test]
fn an_option_is_drawn_kept_and_given_to_the_plugin() {
    let desktop = against("sided");
    let source = "from inarow import Switch
VERSION, OPTIONS = '1', [Switch('last', name='From the <b>End</b>')]
def choose_move(request): return request.board.legal_moves()[-request.options['last']]";
    desktop.home.write(".local/share/inarow/plugins/sided.py", source);
    let window = Window::open(&desktop);
    window.keys("ctrl+p");
    window.click_on(&window.see("sided 1"));
    window.see("From the <b>End</b>");
    // The row and its label come before the switch, and have its name.
    let is_named = |node: &Node| node.name().is_some_and(|name| name.starts_with("From the"));
    window.click_on(&window.root().descendants().filter(is_named).last().unwrap());
    let settings = || fs::read_to_string(desktop.home.path(".config/inarow/settings.toml"));
    wait_until("it is kept", || settings().unwrap().contains("last = \"on\""));
    window.click("Play");
    window.click("b2, empty");
    window.see("c3, O");
}
