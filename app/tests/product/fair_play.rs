//! Results that can be believed: lateness, the opponent's time, suspensions and repeated games.

use std::fs;

use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{FIRST_FREE, Home, Json, Ran, wait_until};

/// A script that says that it is thinking, and moves once the file `go` is beside it.
const WAITER: &str = "import os, time
def choose_move(request):
    print('thinking')
    while not os.path.exists(os.path.dirname(__file__) + '/go'): time.sleep(0.01)
    return request.board.legal_moves()[0]\n";

#[test]
fn late_moves_come_out_of_a_reserve_for_each_game() {
    let source = "import time
def choose_move(request):
    print(f'{request.reserve}\\n', end='')  # in one write, since both games share the log
    time.sleep(0.7)
    return request.board.legal_moves()[0]\n";
    let home = Home::with_file("late.py", source);
    let words = "match ./late.py classic --game connect4 --games 2 --time 50 -j 2 --save out";
    let ran = home.run(words);
    assert_eq!(ran.err.matches("used up its reserve of 1000 ms").count(), 2, "{ran:?}");
    let saved = home.json("convert out/game-00001.txt --to moves");
    assert_eq!([&saved["result"], &saved["reason"]], ["second", "time"]);
    let log = home.log("late.py");
    let reserves: Vec<f64> = log.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(reserves.iter().filter(|&&left| left == 1.0).count(), 2, "{log}");
    assert!(reserves.iter().all(|&left| left == 1.0 || left <= 0.35), "{log}");

    let words = "match ./late.py classic --game tictactoe --games 1 --time 50 --reserve 60000";
    assert_eq!(home.json(words)["pairs"][0]["forfeits"], 0);
    assert_eq!(home.run(&format!("{words} --clock 10")).status, 2);
}

#[test]
fn an_engine_is_stopped_while_its_opponent_thinks_and_cannot_wake_itself() {
    let source = "import os, signal, time
try: os.kill(0, signal.SIGCONT)
except OSError: print('denied')
helper = os.fork()
if helper == 0: time.sleep(600)
print(os.getpid(), helper)\n";
    let home = Home::with_file("eager.py", format!("{source}{FIRST_FREE}"));
    home.write("waiter/main.py", WAITER);
    let words = "match ./eager.py waiter/main.py --game tictactoe --games 1 --time 600000";
    let mut tournament = home.start(words);
    wait_until("the opponent thinks", || home.log("waiter").contains("thinking"));
    let log = home.log("eager.py");
    let processes = log.strip_prefix("denied\n").expect(&log);
    for process in processes.split_whitespace() {
        let status = || fs::read_to_string(format!("/proc/{process}/status")).unwrap();
        wait_until("it is stopped", || status().contains("(stopped)"));
    }
    home.write("waiter/go", "");
    assert!(processes.contains(' ') && tournament.0.wait().unwrap().success(), "{log}");
}

#[test]
fn suspending_a_match_forfeits_nobody() {
    let home = Home::with_file("waiter/main.py", WAITER);
    let words = "match waiter/main.py classic --game tictactoe --games 1 --time 10 --margin 2500";
    let child = home.start_piped(&format!("{words} --json"));
    wait_until("it thinks", || home.log("waiter").contains("thinking"));
    kill_process(Pid::from_child(&child), Signal::STOP).unwrap();
    std::thread::sleep(Duration::from_secs(3));
    home.write("waiter/go", "");
    kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
    let result = Ran::from(child.wait_with_output()).json();
    assert_eq!(result["pairs"][0]["forfeits"], 0, "{result}");
}

#[test]
fn identical_games_count_once_in_elo_and_in_the_stop_rule() {
    let home = Home::with_file("left.py", FIRST_FREE);
    home.write("right.py", FIRST_FREE.replace("[0]", "[-1]"));
    home.write("aimless.py", FIRST_FREE.replace("[0]", "[len(request.board.moves) % 3]"));
    home.write("centre.py", "def agent(obs): return 3");
    let play = |games: u32| {
        home.json(&format!(
            "match ./centre.py ./aimless.py --game connect4 --games {games} --sprt 0,200"
        ))
    };
    let once = play(2);
    let often = play(100);
    let pair = &often["pairs"][0];
    assert_eq!([&pair["wins"], &pair["distinct"]], [100, 2], "{pair}");
    for field in ["elo", "elo_margin"] {
        assert_eq!(pair[field], once["pairs"][0][field]);
        assert_eq!(often["standings"][0][field], once["standings"][0][field]);
    }
    assert!(often["sprt"] == once["sprt"] && often["sprt"]["accepted"].is_null(), "{often}");
    let ran = home.run("match ./left.py ./right.py --game connect4 --games 10");
    assert!(ran.out.contains("which Elo leaves out: 8"), "{ran:?}");
}

#[test]
fn an_exception_in_learn_costs_that_lesson_and_nothing_else() {
    let home = Home::with_file("it.py", format!("def learn(game): 1 / 0\n{FIRST_FREE}"));
    let ran = home.run("match ./it.py learner --game tictactoe --games 4 --learn --json");
    let pair = &ran.json()["pairs"][0];
    assert!(ran.status == 0 && pair.games() == 4 && pair["forfeits"] == 0, "{ran:?}");
    assert!(
        ran.err.contains("game 4 was not learned from: it raised ZeroDivisionError"),
        "{ran:?}"
    );
}

#[test]
fn a_new_plugins_makefile_rates_it_from_openings() {
    let home = Home::new();
    home.json("new-plugin sparrow --lang python");
    let mut make = home.program("make");
    let printed = make.args(["--dry-run", "-C", "sparrow", "rate"]).output().unwrap();
    assert!(String::from_utf8_lossy(&printed.stdout).contains("--random-openings"));
}
