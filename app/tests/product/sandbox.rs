//! The sandbox, tried by a library, a script and a Gomocup engine on what these tests make.

use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener};
use std::process::Stdio;

use crate::support::{FIRST_FREE, Home, Running, wait_until};

const MARKS: &str = "private/marks";
const PERMITTED: [&str; 2] = ["its own file", "scratch"];

/// Runs `command` on a prober, and returns its home and whether each of its attempts worked.
fn probe(file: &str, command: &str) -> (Home, BTreeMap<String, bool>) {
    let home = Home::new();
    let path = format!("prober/{file}");
    match file {
        "prober.py" => home.write(&path, include_str!("../plugins/prober.py")),
        _ => home.copy_plugin(file.trim_end_matches(".so"), &path),
    }
    home.write(MARKS, "precious");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let bus = home.path("bus");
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
        let (home, worked) = probe(file, "move PROBER h8 --game gomoku --no-sandbox");
        assert!(worked.values().all(|&it| it) && !home.path(MARKS).exists(), "{worked:?}");

        let (home, mut worked) = probe(file, "move PROBER h8 --game gomoku");
        worked.retain(|_, it| *it);
        assert_eq!(Vec::from_iter(worked.keys()), PERMITTED, "{file}");
        assert_eq!(home.read(MARKS), "precious");
        let names = fs::read_dir(home.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        let left = Vec::from_iter(names.filter(|it| it.to_string_lossy().contains("scratch")));
        assert!(left.is_empty(), "{left:?}");
    }
}

#[test]
fn memory_and_processes_are_bounded_and_the_message_names_the_limit() {
    let home = Home::with_file("greedy.py", "def choose_move(request): b'x' * (600 << 20)");
    let swarm = "for _ in range(200): threading.Thread(target=time.sleep, args=[60]).start()";
    home.write("swarms.py", format!("import threading, time\ndef choose_move(request):\n {swarm}"));
    for (quirk, limit) in [("greedy", "limit of 64 MiB"), ("swarms", "limit of 128 processes")] {
        home.copy_plugin(quirk, format!("{quirk}.so"));
        home.copy_plugin(&format!("pbrain-{quirk}"), format!("pbrain-{quirk}"));
        let memory = if quirk == "greedy" { 64 } else { 4096 };
        for file in [format!("{quirk}.so"), format!("{quirk}.py"), format!("pbrain-{quirk}")] {
            let limits = format!("--time 60000 --memory-limit {memory}");
            home.fails(&format!("move ./{file} h8 --game gomoku {limits}"), limit);
        }
    }
    home.prints("move ./greedy.so _ --game tictactoe --time 60000 --no-sandbox", "a1");
}

#[test]
fn memory_that_processes_share_counts_once() {
    for (in_each, passes) in [("pass", true), ("own = b'y' * (40 << 20)", false)] {
        let source = format!(
            "import os, time
table = b'x' * (40 << 20)
reader, writer = os.pipe()
for _ in range(4):
    if os.fork() == 0:
        {in_each}
        os.write(writer, b'.')
        time.sleep(600)
    os.read(reader, 1)\n{FIRST_FREE}"
        );
        let home = Home::with_file("it.py", source);
        let ran = home.run("move ./it.py _ --game tictactoe --memory-limit 128");
        assert!(if passes { ran.out == "a1" } else { ran.err.contains("128 MiB") }, "{ran:?}");
    }
}

#[test]
fn the_disk_cannot_be_filled_with_many_files_or_with_deleted_ones() {
    for hoard in [
        "for n in range(5): open(str(n), 'wb').truncate(60 << 20)",
        "for n in range(5000): open(str(n), 'wb')",
        "held = [tempfile.TemporaryFile() for _ in range(5)]; [f.truncate(60 << 20) for f in held]",
    ] {
        let source =
            format!("import tempfile, time\ndef choose_move(request):\n {hoard}\n time.sleep(60)");
        let home = Home::with_file("it.py", source);
        let ran = home.run("move ./it.py _ --game tictactoe --time 60000");
        assert!(ran.err.contains("limit of 256 MiB or 4096 files"), "{hoard}: {ran:?}");
    }
}

#[test]
fn no_plugin_outlives_kill_9_and_the_next_run_deletes_its_scratch_folder() {
    let home = Home::with_plugin("clings");
    home.write("tmp/kept", "");
    let start = |words| home.command(words).env("TMPDIR", home.path("tmp")).spawn().unwrap();
    let running = Running(start("move clings _ --game tictactoe --time 600000"));
    wait_until("it has replaced its host", || home.log("clings").contains("clinging"));
    drop(running);
    wait_until("it has gone", || home.plugin_processes() == 0);

    let left = || fs::read_dir(home.path("tmp")).unwrap().count();
    assert_eq!(left(), 2);
    start("teach clings _ --game tictactoe --as first").wait().unwrap();
    assert_eq!(left(), 1);
}

#[test]
fn the_bundled_engines_play_and_learn_inside_as_they_do_outside() {
    let home = Home::new();
    let listed = home.run("engines --game connect4").out;
    assert_eq!(home.run("engines --game connect4 --sandbox").out, listed);
    let words = "match solver:normal alphabeta:easy learner defender --game connect4 --games 2 --seed 1 --time 60000";
    assert_eq!(home.json(&format!("{words} --sandbox"))["pairs"], home.json(words)["pairs"]);
    home.json("move tactician,threads=2 h8 --game gomoku --time 50 --sandbox");
    home.json("teach learner a1_b1_b2_c1_c3 --game tictactoe --as second --sandbox");
    assert_eq!(home.games_learned(), 1);
}
