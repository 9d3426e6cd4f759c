//! `--sandbox`, tried by a library, a script and a Gomocup engine on what these tests make.

use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener};
use std::process::Stdio;

use crate::support::{Home, without_landlock};

const MARKS: &str = "private/marks";
const PERMITTED: [&str; 2] = ["its own file", "scratch"];
const FIRST_FREE: &str = "def choose_move(request): return request.board.legal_moves()[0]\n";

/// Runs `command` on a prober, and returns its home and whether each of its attempts worked.
fn probe(file: &str, command: &str) -> (Home, BTreeMap<String, bool>) {
    let home = Home::new();
    let path = format!("prober/{file}");
    match file {
        "prober.py" => home.write(&path, include_str!("../plugins/prober.py")),
        _ => home.copy_plugin(file.trim_end_matches(".so"), &path),
    }
    home.write(MARKS, "precious");
    let (server, bus) = (TcpListener::bind("127.0.0.1:0").unwrap(), home.path("bus"));
    let abstract_bus = SocketAddr::from_abstract_name(bus.to_str().unwrap()).unwrap();
    let _sockets = [UnixListener::bind(&bus), UnixListener::bind_addr(&abstract_bus)];
    let mut bystander = home.program("cat").stdin(Stdio::piped()).spawn().unwrap();
    let port = server.local_addr().unwrap().port();
    home.write("prober/targets", format!("{port} {}", bystander.id()));

    let mut command = home.command(&command.replace("PROBER", &path));
    let ran = command.env("SECRET", "1").env("TMPDIR", home.path("")).output().unwrap();
    bystander.wait().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    let mut worked = BTreeMap::new();
    for (what, outcome) in home.log(file).lines().filter_map(|line| line.split_once(": ")) {
        *worked.entry(what.to_owned()).or_default() |= outcome == "allowed";
    }
    assert_eq!(worked.len(), 18, "{file}: {worked:?}");
    (home, worked)
}

#[test]
fn all_that_each_kind_of_plugin_can_do_outside_is_denied_inside_and_it_still_plays() {
    for file in ["prober.so", "prober.py", "pbrain-prober"] {
        let (home, worked) = probe(file, "move PROBER h8 --game gomoku");
        assert!(worked.values().all(|&it| it) && !home.path(MARKS).exists(), "{worked:?}");

        let (home, mut worked) = probe(file, "move PROBER h8 --game gomoku --sandbox");
        worked.retain(|_, it| *it);
        assert_eq!(Vec::from_iter(worked.keys()), PERMITTED, "{file}");
        assert_eq!(fs::read_to_string(home.path(MARKS)).unwrap(), "precious");
        let names = fs::read_dir(home.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        let left = Vec::from_iter(names.filter(|it| it.to_string_lossy().contains("scratch")));
        assert!(left.is_empty(), "{left:?}");
    }
}

#[test]
fn memory_and_processes_are_bounded_and_the_message_names_the_limit() {
    let home = Home::new();
    home.write("greedy.py", "def choose_move(request): b'x' * (600 << 20)");
    let swarm = "for _ in range(200): threading.Thread(target=time.sleep, args=[60]).start()";
    home.write("swarms.py", format!("import threading, time\ndef choose_move(request):\n {swarm}"));
    for (quirk, limit) in [("greedy", "limit of 64 MiB"), ("swarms", "limit of 128 processes")] {
        home.copy_plugin(quirk, format!("{quirk}.so"));
        home.copy_plugin(&format!("pbrain-{quirk}"), format!("pbrain-{quirk}"));
        let memory = if quirk == "greedy" { 64 } else { 4096 };
        for file in [format!("{quirk}.so"), format!("{quirk}.py"), format!("pbrain-{quirk}")] {
            let ran = home.run(&format!(
                "move ./{file} h8 --game gomoku --time 60000 --sandbox --memory-limit {memory}"
            ));
            assert!(ran.status == 1 && ran.err.contains(limit), "{file}: {ran:?}");
        }
    }
    assert_eq!(home.run("move ./greedy.so _ --game tictactoe --time 60000").out, "a1");
}

#[test]
fn entrants_side_by_side_cannot_read_each_other() {
    let home = Home::new();
    let peek = "import pathlib\npathlib.Path(__file__).with_name('honest.py').read_text()\n";
    for folder in ["class", ".local/share/inarow/plugins"] {
        home.write(&format!("{folder}/honest.py"), FIRST_FREE);
        home.write(&format!("{folder}/copier.py"), format!("{peek}{FIRST_FREE}"));
        let words = format!("move {folder}/copier.py _ --game tictactoe");
        assert_eq!(home.run(&words).out, "a1");
        let ran = home.run(&format!("{words} --sandbox"));
        assert!(ran.status == 1 && ran.err.contains("PermissionError"), "{ran:?}");
    }
}

#[test]
fn a_gomocup_engine_reads_the_data_beside_it_unless_another_plugin_is_there_too() {
    let home = Home::new();
    home.copy_plugin("pbrain-modelled", "engine/pbrain-modelled");
    home.write("engine/model.bin", "weights");
    let words = "move engine/pbrain-modelled _ --game five --sandbox";
    assert_eq!(home.run(words).out, "a10");
    home.write("engine/rival.py", FIRST_FREE);
    assert!(home.run(words).err.contains("exit status 1"));
}

#[test]
fn the_bundled_engines_play_and_learn_inside_as_they_do_outside() {
    let home = Home::new();
    let engines = home.json("engines --game connect4 --sandbox");
    assert_eq!(engines, home.json("engines --game connect4"));
    let words = "match solver:normal alphabeta:easy learner defender --game connect4 --games 2 --seed 1 --time 60000";
    assert_eq!(home.json(&format!("{words} --sandbox"))["pairs"], home.json(words)["pairs"]);
    home.json("move tactician,threads=2 h8 --game gomoku --time 50 --sandbox");
    home.json("teach learner a1_b1_b2_c1_c3 --game tictactoe --as second --sandbox");
    assert_eq!(home.games_learned(), 1);
}

#[test]
fn a_kernel_without_landlock_refuses_before_any_plugin_runs() {
    let home = Home::new();
    home.write("it.py", format!("print('ran')\n{FIRST_FREE}"));
    let ran = without_landlock(|| home.run("move ./it.py _ --game tictactoe --sandbox"));
    assert!(ran.status == 1 && ran.err.contains("cannot enforce --sandbox"), "{ran:?}");
    assert_eq!(home.log("it.py"), "");
}
