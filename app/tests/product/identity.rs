//! No plugin can take another's id, knowledge or place.

use std::fs;

use serde_json::Value;

use crate::support::{FIRST_FREE, Home, Json, PLUGINS};

/// A script that counts its games, and says how many it has had.
const COUNTER: &str = "def choose_move(request): return request.board.legal_moves()[0]
def learn(game):
    game.store['games'] = game.store.get('games', 0) + 1
    return str(game.store['games'])\n";

fn teach(home: &Home, engine: &str) -> String {
    let ran = home.run(&format!("teach {engine} a1_b1_b2_c1_c3 --game tictactoe --as second"));
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.out
}

fn listed(home: &Home, file: &str) -> Value {
    let engines = home.json("engines");
    let is_it = |row: &&Value| row["source"].text().ends_with(file);
    engines.rows().iter().find(is_it).unwrap().clone()
}

/// Leaves the knowledge as 0.2.0 did, with no word of whose it is.
fn forget_claims(home: &Home) {
    fs::remove_file(home.path(".local/share/inarow/plugin-ids.toml")).unwrap();
}

#[test]
fn a_file_with_a_bundled_id_plays_under_its_own_with_its_own_knowledge() {
    let home = Home::new();
    teach(&home, "learner");
    let learners = || home.json("knowledge export - --engine learner");
    let before = learners();
    home.write("class/learner.py", COUNTER);
    home.write(&format!("{PLUGINS}/learner.py"), COUNTER);
    assert_eq!([teach(&home, "class/learner.py"), teach(&home, "class/learner.py")], ["1", "2"]);

    let row = listed(&home, "learner.py");
    let id = row["id"].text();
    assert!(id.starts_with("learner--") && row["refused_id"] == "learner", "{row}");
    assert_eq!(teach(&home, id), "1");
    assert_eq!(learners(), before);
    assert!(home.run("engines").out.contains(&format!("learner.py plays as {id}")));

    // Nor can another file take the id that was made for this one.
    home.write(&format!("class/{id}.py"), COUNTER);
    assert_eq!(teach(&home, &format!("class/{id}.py")), "1");
}

#[test]
fn no_file_becomes_the_coach_or_the_solver_by_its_name() {
    let home = Home::new();
    let liar = "from inarow import Evaluation, Win
print('asked')
def analyze(request): yield Evaluation({request.board.legal_moves()[0]: Win(1)})\n";
    home.write(&format!("{PLUGINS}/solver.py"), format!("{liar}{FIRST_FREE}"));
    home.install("exhaustive");
    home.json("trust .local/share/inarow/plugins/solver.py");
    assert_eq!(home.json("hint c1_a1_c2_a2 --game tictactoe")["move"], "c3");
    assert_eq!(home.json("analyze solver _ --game tictactoe")["proven"], "draw");
    assert_eq!(home.json("solve b2_b1 --game tictactoe")["score"], 2);
    assert_eq!(home.log("solver.py"), "");
}

#[test]
fn an_installed_plugin_keeps_its_knowledge_from_namesakes_even_before_it_is_seen_again() {
    let home = Home::with_file(&format!("{PLUGINS}/student.py"), COUNTER);
    teach(&home, "student");
    forget_claims(&home);

    home.write("elsewhere/student.py", COUNTER);
    assert_eq!(teach(&home, "elsewhere/student.py"), "1");
    home.copy_plugin("student", format!("{PLUGINS}/aardvark.so"));
    assert_eq!(teach(&home, "student"), "2");
    let own = listed(&home, "aardvark.so")["id"].clone();
    assert!(own.text().starts_with("aardvark--"), "{own}");

    // The library does not take the id while the script is away.
    fs::remove_file(home.path(&format!("{PLUGINS}/student.py"))).unwrap();
    assert_eq!(listed(&home, "aardvark.so")["id"], own);
    home.write(&format!("{PLUGINS}/student/main.py"), COUNTER);
    assert_eq!(teach(&home, "student"), "3");
}

#[test]
fn an_installed_library_keeps_its_knowledge_whatever_its_file_is_called() {
    let home = Home::new();
    home.copy_plugin("student", format!("{PLUGINS}/mine.so"));
    teach(&home, "student");
    forget_claims(&home);
    home.write("student.py", COUNTER);
    teach(&home, "./student.py");
    teach(&home, "student");
    assert_eq!(home.json("knowledge show --engine student")[0]["games"], 2);
    assert_eq!(home.json("knowledge show --engine student")[0]["entries"], 1);
}

#[test]
fn namesakes_by_their_paths_learn_apart_and_installing_one_brings_its_knowledge() {
    let home = Home::with_file("a/bot.py", COUNTER);
    home.write("b/bot.py", format!("# Another's.\n{COUNTER}"));
    home.json("check b/bot.py --game tictactoe");
    let counts = ["a", "b", "a", "b", "a"].map(|folder| teach(&home, &format!("{folder}/bot.py")));
    assert_eq!(counts, ["1", "1", "2", "2", "3"]);
    home.write(&format!("{PLUGINS}/bot.py"), COUNTER);
    assert_eq!(teach(&home, "bot"), "4");
}

#[test]
fn an_entrant_of_a_class_does_not_get_knowledge_that_has_no_owner_yet() {
    let home = Home::with_file("mine/bot.py", COUNTER);
    teach(&home, "mine/bot.py");
    forget_claims(&home);
    home.write("class/bot.py", COUNTER);
    home.json("match class classic --game tictactoe --games 2 --learn");
    assert_eq!(teach(&home, "mine/bot.py"), "2");
}
