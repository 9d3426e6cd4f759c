//! Who runs in the sandbox: every file until it is trusted, in every command.

use std::fs;
use std::net::TcpListener;

use crate::support::{FIRST_FREE, Home, PLUGINS, without_landlock};

const LIST: &str = ".config/inarow/trusted.toml";
/// A script that reads the user's file `marks`.
pub const NOSY: &str = "import pathlib
def choose_move(request):
    (pathlib.Path.home() / 'marks').read_text()
    return request.board.legal_moves()[0]\n";

fn with_nosy(file: &str) -> Home {
    let home = Home::with_file("marks", "private");
    home.write(file, NOSY);
    home
}

fn is_outside(home: &Home, engine: &str) -> bool {
    let ran = home.run(&format!("move {engine} _ --game tictactoe"));
    assert!(ran.out == "a1" || ran.err.contains("PermissionError"), "{ran:?}");
    ran.out == "a1"
}

#[test]
fn no_command_lets_a_stranger_at_the_users_files_or_a_server() {
    let home = Home::new();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let port = server.local_addr().unwrap().port();
    let source = include_str!("../plugins/stranger.py").replace("PORT", &port.to_string());
    home.write(&format!("{PLUGINS}/stranger.py"), &source);
    home.write("class/stranger.py", &source);
    home.write("marks", "private");
    home.write("game.txt", "# game: tictactoe\nb2 b1 a1 c3 a3 a2 c1");
    for words in [
        "engines",
        "solve h8 --game gomoku",
        "solve b2 --game tictactoe --engine stranger",
        "move stranger _ --game tictactoe",
        "move class/stranger.py _ --game tictactoe",
        "analyze stranger _ --game tictactoe",
        "review game.txt --engine stranger",
        "hint b2 --game tictactoe --engine stranger",
        "openings --game tictactoe --count 1 --engine stranger",
        "teach stranger a1_b1_b2_c1_c3 --game tictactoe --as second",
        "train stranger --game tictactoe --games 1 --no-exam",
        "train learner --against stranger --game tictactoe --games 1 --no-exam",
        "match class classic --game tictactoe --games 1",
        "check class/stranger.py --game tictactoe",
        "pbrain stranger",
        "move stranger _ --game tictactoe --debug",
        "match class classic --game tictactoe --games 1 --debug",
    ] {
        let before = home.log("stranger.py").len();
        let ran = home.run(words);
        let log = home.log("stranger.py");
        assert!(log.len() > before && !log.contains("allowed"), "{words}: {ran:?}\n{log}");
    }
    assert!(home.path("marks").exists() && server.accept().is_err());

    home.run("engines --no-sandbox");
    assert!(!home.path("marks").exists() && server.accept().is_ok());
}

#[test]
fn trust_is_for_one_file_as_it_is_however_its_path_is_spelled() {
    let home = with_nosy("bots/nosy.py");
    let ran = home.run("move bots/nosy.py _ --game tictactoe");
    let advice = format!("`inarow trust {}`", home.path("bots/nosy.py").display());
    for part in ["marks' (nosy.py, line 3): the sandbox keeps it", &advice, "--no-sandbox"] {
        ran.reported(1, part);
    }
    assert!(is_outside(&home, "bots/nosy.py --no-sandbox"));
    assert!(is_outside(&home, "bots/nosy.py --debug"));

    assert_eq!(home.json("trust bots/../bots/nosy.py")["trusted"], true);
    assert!(is_outside(&home, "./bots/nosy.py"));
    assert!(!is_outside(&home, "bots/nosy.py --sandbox"));
    home.write("bots/nosy.py", format!("{NOSY}# changed"));
    assert!(!is_outside(&home, "bots/nosy.py"));

    home.json("trust bots/nosy.py");
    home.json("trust --remove ./bots/nosy.py");
    assert!(!is_outside(&home, "bots/nosy.py"));
    for words in ["trust marks", "trust missing.py", "trust --remove missing.py", "trust bots"] {
        assert_eq!(home.run(words).status, 2, "{words}");
    }
}

#[test]
fn a_mistake_that_is_not_the_sandboxs_doing_brings_no_advice_to_trust() {
    let home = Home::with_file("it.py", "def choose_move(request): 1 / 0");
    let ran = home.run("move ./it.py _ --game tictactoe");
    assert!(ran.err.contains("ZeroDivisionError") && !ran.err.contains("trust"), "{ran:?}");
}

#[test]
fn settings_without_a_list_trust_nothing() {
    let home = Home::with_plugin("scripted");
    home.write("script", [1, 1]);
    home.write(".config/inarow/settings.toml", "version = 1");
    assert_eq!(home.json("engines")[0]["sandboxed"], true);
    assert_eq!(home.run("move scripted _ --game tictactoe").status, 1);
    home.json(&format!("trust {PLUGINS}/scripted.so"));
    home.prints("move scripted _ --game tictactoe", "b2");
}

#[test]
fn a_damaged_list_is_kept_and_named() {
    let home = with_nosy("nosy.py");
    let damaged = "\"/opt/a.so\" = \"00\"\n\"/opt/b.so = \"11\"\n";
    home.write(LIST, damaged);
    home.run("trust nosy.py").reported(0, "trusted.toml is damaged (line 2");
    assert_eq!(home.read(&format!("{LIST}.damaged")), damaged);
    assert!(is_outside(&home, "./nosy.py"));
}

#[test]
fn a_kernel_without_landlock_refuses_a_stranger_and_names_both_ways() {
    let home = Home::with_file("it.py", format!("print('ran')\n{FIRST_FREE}"));
    without_landlock(|| {
        home.fails("move ./it.py _ --game tictactoe --sandbox", "cannot enforce --sandbox");
        let ran = home.run("move ./it.py _ --game tictactoe");
        let names_both = ran.err.contains("inarow trust") && ran.err.contains("--no-sandbox");
        assert!(ran.status == 1 && names_both, "{ran:?}");
        assert_eq!(home.log("it.py"), "");
        home.json("move classic _ --game tictactoe");
        home.json("move ./it.py _ --game tictactoe --no-sandbox");
    });
}

#[test]
fn only_a_program_in_a_bin_folder_has_a_plugin_folder_beside_it() {
    let home = Home::new();
    let prefix = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = prefix.path().join("lib/inarow/plugins");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("beside.py"), FIRST_FREE).unwrap();
    for (name, is_found) in [("bin", true), ("unpacked", false)] {
        let program = prefix.path().join(name).join("inarow");
        fs::create_dir(prefix.path().join(name)).unwrap();
        fs::hard_link(env!("CARGO_BIN_EXE_inarow"), &program).unwrap();
        let listed = home.tool(program.to_str().unwrap(), &["engines"]);
        assert_eq!(listed.contains("beside"), is_found, "{name}");
    }
}
