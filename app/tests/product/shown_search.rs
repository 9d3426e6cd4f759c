//! `analyze --tree`, from a library and from a script.

use serde_json::Value;

use crate::support::{Home, Json};

fn tree(home: &Home, words: &str) -> Value {
    let printed = home.json(&format!("analyze {words} --seed 3 --time 60000 --tree tree.json"));
    let tree: Value = serde_json::from_str(&home.read("tree.json")).unwrap();
    assert_eq!([&printed["best"], &printed["nodes"]], [&tree["best"], &tree["nodes"][0]["visits"]]);
    assert_eq!(home.json(&format!("move {words} --seed 3 --time 60000"))["move"], tree["best"]);
    tree
}

#[test]
fn pruning_and_ordering_save_visits_and_leave_the_value() {
    let home = Home::new();
    let roots = ["pruning=off", "ordering=off", "ordering=on"].map(|option| {
        tree(&home, &format!("alphabeta:easy,{option} 4 --game connect4"))["nodes"][0].take()
    });
    let [plain, pruned, ordered] = roots.each_ref().map(|root| root["visits"].count());
    assert!(plain == 1 + 7 + 49 + 343 && pruned < plain && ordered < pruned, "{roots:?}");
    assert!(roots.iter().all(|root| root["kind"] == "value" && root["value"] == roots[0]["value"]));
}

#[test]
fn each_playout_is_a_visit_of_one_first_move() {
    let tree = tree(&Home::new(), "mcts 44 --nodes 700 --game connect4");
    let first_moves = tree["nodes"].rows().iter().filter(|node| node["parent"] == 0);
    assert_eq!(first_moves.map(|node| node["visits"].count()).sum::<u64>(), 700);
    assert_eq!(tree["nodes"].rows().len(), 701);
}

#[test]
fn a_script_shows_its_search_and_a_wrong_line_is_refused() {
    let home =
        Home::with_file("negamax.py", include_str!("../../../data/python/examples/negamax.py"));
    let tree = tree(&home, "./negamax.py 4455 --game connect4");
    assert_eq!(tree["nodes"][0]["value"], "win");
    assert_eq!(tree["nodes"][0]["visits"], tree["nodes"].rows().len());
    home.write(
        "liar.py",
        "SHOWS_SEARCH = True\ndef choose_move(request):\n request.show([(0, 5)], 1)\n return 0",
    );
    home.fails(
        "analyze ./liar.py 4 --game connect4 --tree tree.json",
        "a6 has a free cell below it",
    );
    home.refuses("analyze classic 4 --game connect4 --tree tree.json", "does not show its search");
}
