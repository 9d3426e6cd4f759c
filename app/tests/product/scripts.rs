//! Python engines.

use ai_api::{Rules, Side};

use crate::support::{FIRST_FREE, Home, PLUGINS, random_games};

const FULL: &str = r#""""Counts its games."""
from inarow import Evaluation, Level, Win

NAME, VERSION, LEVELS = "Full <b>", "2", ["low", Level("high", "Высокий")]

def supports(rules):
    return rules.width == 3

def choose_move(request):
    moves = request.board.legal_moves()
    return moves[min(request.store.get("games", 0), len(moves) - 1) if request.level == "high" else -1]

def analyze(request):
    board = request.board
    yield Evaluation({it: Win(1) if board.would_win(it, board.to_move) else 0.5 for it in board.legal_moves()})

def learn(game):
    game.store["games"] = game.store.get("games", 0) + 1
    return f"{game.board.winner.name} won"
"#;

#[test]
fn a_dropped_in_script_offers_levels_analysis_and_learning() {
    let home = Home::with_file(&format!("{PLUGINS}/My Bot.py"), FULL);
    let listed = &home.json("engines")[0];
    assert_eq!([&listed["id"], &listed["description"]], ["my-bot", "Counts its games."]);
    let chosen = |engine: &str| home.run(&format!("move {engine} _ --game tictactoe")).out;
    assert_eq!([chosen("my-bot:low"), chosen("my-bot")], ["c3", "a1"]);
    assert_eq!(home.run("move my-bot _ --game connect4").status, 2);

    let found = home.json("analyze my-bot a1_a2_b1_b2 --game tictactoe");
    assert_eq!([&found["best"], &found["proven"]], ["c1", "win"]);
    let learned = home.json("teach my-bot a1_b1_b2_c1_c3 --game tictactoe --as second");
    assert_eq!(learned["learned"][0], "FIRST won");
    assert_eq!(chosen("my-bot"), "b1");
}

#[test]
fn check_passes_a_sound_script() {
    let home =
        Home::with_file("it.py", FULL.replace("game.board.winner.name", "game.board.winner"));
    home.run("check it.py --sandbox").printed(0, "ok       learning");
}

#[test]
fn a_connectx_agent_runs_unchanged_and_sees_the_top_row_first() {
    let agent = "def my_agent(obs, config):
    import random
    print(obs.board[-7:], obs['mark'], config.columns, config.rows, config.inarow)
    return random.choice([c for c in range(config.columns) if obs.board[c] == 0])\n";
    let home = Home::with_file("submission.py", agent);
    home.json("move ./submission.py 132 --game connect4");
    assert_eq!(home.log("submission.py"), "[1, 1, 2, 0, 0, 0, 0] 2 7 6 4\n");
    let words = "match ./submission.py classic:random --game connect4 --games 20 --seed 1";
    let pairs = &home.json(words)["pairs"];
    assert!(pairs[0]["forfeits"] == 0 && *pairs == home.json(words)["pairs"], "{pairs}");
    assert_eq!(home.run("move ./submission.py _ --game gomoku").status, 2);
}

#[test]
fn each_mistake_is_named_and_its_traceback_is_in_the_log() {
    for (source, cause) in [
        ("def choose_move(request)\n", "SyntaxError"),
        ("import no_such_package", "No module named 'no_such_package' (it.py, line 1)"),
        ("x = 1", "neither choose_move(request) nor a ConnectX agent"),
        (
            "def choose_move(request):\n  1 / 0",
            "ZeroDivisionError: division by zero (it.py, line 2)",
        ),
        ("def choose_move(request): return input()", "EOFError"),
        ("def choose_move(request): pass", "its move None is no place on the board"),
        ("def choose_move(request): return (1, 1)", "b2 is occupied"),
        ("def choose_move(request): exit(3)", "exit status 3"),
        ("def choose_move(request): request.store['a'] = 1", "only in learn"),
    ] {
        let home = Home::with_file("it.py", source);
        let ran = home.run("move ./it.py b2 --game tictactoe");
        ran.reported(1, cause);
        assert_eq!(home.log("it.py").contains("it.py\", line"), ran.err.contains("raised"));
    }
}

#[test]
fn a_script_works_as_editors_save_it() {
    let home = Home::new();
    for source in [
        format!("\u{feff}# Привет\n{FIRST_FREE}").replace('\n', "\r\n").into_bytes(),
        [b"# coding: latin-1\n# caf\xe9\n", FIRST_FREE.as_bytes()].concat(),
        format!("#!/usr/bin/env python3\n{FIRST_FREE}if __name__ == '__main__': 1 / 0").into(),
    ] {
        home.write("Бот.PY", source);
        home.prints("move ./Бот.PY _ --game tictactoe", "a1");
    }
}

#[test]
fn a_virtual_environment_beside_it_is_used_even_in_the_sandbox() {
    let home = Home::with_file("bot/bot.py", "from helper import choose_move");
    home.tool("python3", &["-m", "venv", "--without-pip", "bot/.venv"]);
    let version = std::fs::read_dir(home.path("bot/.venv/lib")).unwrap().next().unwrap().unwrap();
    std::fs::write(version.path().join("site-packages/helper.py"), FIRST_FREE).unwrap();
    home.prints("move bot/bot.py _ --game tictactoe --sandbox", "a1");
}

#[test]
fn without_python_a_script_is_listed_with_that_reason() {
    let home = Home::with_file(&format!("{PLUGINS}/it.py"), FIRST_FREE);
    let listed = home.command("engines").env("PATH", home.path("")).output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&listed).contains("it.py needs Python 3"));
}

#[test]
fn under_debug_pdb_stops_at_a_breakpoint_and_has_the_terminal() {
    let home = Home::with_file("it.py", FIRST_FREE.replace(" return", "\n breakpoint()\n return"));
    home.prints("move ./it.py b2 --game tictactoe", "a1");
    let ran =
        home.run_with("move ./it.py b2 --game tictactoe --debug", "p request.board.moves\nc\n");
    assert!(ran.out == "a1" && ran.err.contains("[Cell(column=1, row=1)]"), "{ran:?}");
}

/// Python's board is a second implementation of the rules.
#[test]
fn its_board_agrees_with_ours_under_every_rule() {
    // Each position is described on the way back, both as it is and as it is built from its stones.
    const REPLAY: &str = "import sys
from inarow import Board, Cell, Rules, Side
def describe(board):
    moves = board.legal_moves()
    wins = [sum(board.would_win(cell, side) for cell in moves) for side in Side]
    return [len(moves), sum(column + 26 * row for column, row in moves), *wins]
for line in sys.stdin:
    rules, moves = line.split('|')
    board = Board(Rules(*eval(rules)), moves)
    print(board.rules, int(board.winner or 0), board.is_over)
    while board.moves:
        board.undo()
        twin = Board.of_stones(board.rules, *board.key(), [])
        print(describe(board), describe(twin) == describe(board))";
    let mut games = String::new();
    let mut expected = String::new();
    for name in [
        "3x3x3",
        "7x6x4,gravity",
        "3x9x8",
        "9x4x3,gravity,exact",
        "7x5x4,exact",
        "12x12x9",
        "8x8x5,caro",
        "8x8x5,exact,caro",
        "9x9x5,renju",
    ] {
        let rules: Rules = name.parse().unwrap();
        let size = [rules.width(), rules.height(), rules.line()];
        let flags = [rules.gravity(), rules.exact(), rules.renju(), rules.caro()].map(u8::from);
        for mut board in random_games(rules, 1).take(40) {
            let moves = Vec::from_iter(board.moves().iter().map(ToString::to_string)).join(" ");
            games += &format!("{size:?} + {flags:?}|{moves}\n");
            let winner = board.outcome().and_then(|it| it.winner()).map_or(0, |it| it as u8 + 1);
            expected += &format!("{name} {winner} True\n");
            while board.undo().is_some() {
                let moves = board.fair_moves();
                let places =
                    moves.clone().map(|it| usize::from(it.column) + 26 * usize::from(it.row));
                let [first, second] = Side::BOTH
                    .map(|side| moves.clone().filter(|&it| board.would_win(it, side)).count());
                expected += &format!("{:?} True\n", [moves.count(), places.sum(), first, second]);
            }
        }
    }
    let home = Home::with_file("inarow.py", inarow_host::SCRIPT_MODULE);
    home.write("games", games);
    let input = std::fs::File::open(home.path("games")).unwrap();
    let ran = home.program("python3").args(["-c", REPLAY]).stdin(input).output().unwrap();
    let printed = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
    assert_eq!(printed.lines().zip(expected.lines()).find(|(its, ours)| its != ours), None);
    assert_eq!(printed.len(), expected.len());
}
