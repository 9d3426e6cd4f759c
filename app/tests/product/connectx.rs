//! Agents that were written for Kaggle's ConnectX.

use serde_json::Value;

use crate::support::{Home, Json};

const AGENTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/plugins/agents");

fn with_agents() -> Home {
    let home = Home::new();
    home.tool("cp", &["-r", AGENTS, "."]);
    home
}

/// Asserts that nobody forfeited in a tournament, and returns its engines.
#[track_caller]
fn sound_engines(result: &Value) -> Vec<&str> {
    let rows = result["standings"].rows();
    assert!(rows.iter().all(|row| row["forfeits"] == 0), "{result}");
    let mut engines: Vec<&str> = rows.iter().map(|row| row["engine"].text()).collect();
    engines.sort_unstable();
    engines
}

#[test]
fn agents_of_every_shape_play_from_a_folder_and_by_their_paths() {
    let home = with_agents();
    let expected =
        ["callable_object", "fresh_globals", "last_partial", "north", "reads_limits", "south"];
    let expected = expected.map(|id| format!("{id}:normal"));
    let result = home.json("match agents --game connect4 --games 2 --time 2000 --reserve 60000");
    assert_eq!(sound_engines(&result), expected);
    for engines in ["agents/north/submission.py agents/south/main.py", "agents/north agents/south"]
    {
        let result = home.json(&format!("match {engines} --game connect4 --games 2"));
        assert_eq!(sound_engines(&result), ["north:normal", "south:normal"]);
    }
}

#[test]
fn the_file_runs_at_each_games_first_move_and_that_time_comes_out_of_the_overage() {
    let source = "import time
time.sleep(0.3)
def play(obs, config):
    print(obs.step, obs.remainingOverageTime, config.agentTimeout, config.actTimeout)
    return float(obs.board.index(0))\n";
    let home = Home::with_file("slow.py", source);
    home.json("match ./slow.py classic --game connect4 --games 2 --time 100 --reserve 60000");
    let log = home.log("slow.py");
    let numbers = |line: &str| line.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<f64>>();
    let moves: Vec<Vec<f64>> = log.lines().map(numbers).collect();
    assert_eq!(moves.iter().filter(|seen| seen[0] < 2.0).count(), 2, "{log}");
    for seen in moves {
        let is_right = if seen[0] < 2.0 { seen[1] == 60.0 } else { seen[1] <= 59.8 };
        assert!(is_right && seen[2..] == [60.0, 0.1], "{log}");
    }
}

#[test]
fn a_slow_first_move_is_no_fault_in_a_match_or_outside_one() {
    let home = Home::with_file(
        "slow.py",
        "import time\ndef agent(obs):\n time.sleep(3.1 * (obs.step < 2))\n return obs.board.index(0)",
    );
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(home.run("move ./slow.py _ --game connect4").out, "1"));
        sound_engines(&home.json("match ./slow.py classic --game connect4 --games 1"));
    });
}

#[test]
fn a_position_that_does_not_follow_from_the_last_is_a_new_game() {
    let home = with_agents();
    std::fs::rename(home.path("agents/fresh_globals.py"), home.path("fresh.py")).unwrap();
    let ran = home.run_with("move ./fresh.py - --game connect4", "44\n4411\n4\n4\n");
    assert_eq!((ran.status, ran.out.as_str()), (0, "1\n1\n1\n1"), "{ran:?}");
}

#[test]
fn check_plays_an_agent_whole_games_of_four_in_a_row_unless_it_is_told_another_game() {
    let source = "SEEN = []
def agent(obs, config):
    assert obs.step // 2 == len(SEEN) and len(obs.board) == 42
    SEEN.append(obs.step)
    return obs.board.index(0)\n";
    let home = Home::with_file("it.py", source);
    assert_eq!(home.json("check it.py")["passed"], true);
    home.run("check it.py --game 8x7x4,gravity").printed(1, "AssertionError");
}

#[test]
fn a_script_for_this_program_with_a_misspelt_function_is_no_agent() {
    let home =
        Home::with_file("it.py", "from inarow import Request\ndef chose_move(request): pass");
    assert!(home.run("move ./it.py _ --game connect4").err.contains("neither choose_move"));
}
