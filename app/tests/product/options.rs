//! Options: declared by a library or a script, and set with `ID:LEVEL,NAME=VALUE`.

use serde_json::json;

use crate::support::Home;

const SCRIPT: &str = r#"
from inarow import Choice, Integer, Real, Switch

OPTIONS = [Switch("bold"), Integer("depth", 2, 1, 9), Real("noise", 0.5, 0, 1), Choice("style", ["calm", "wild"])]

def choose_move(request):
    print(dict(request.options))
    return request.board.legal_moves()[1 // (9 - request.options["depth"])]
"#;

#[test]
fn a_value_reaches_a_library_by_its_id_or_by_a_path_with_a_comma() {
    let home = Home::with_plugin("tunable");
    home.copy_plugin("tunable", "a,b=1.so");
    for (engine, cell) in [
        ("tunable", "a1"),
        ("tunable:only,column=2", "c1"),
        ("./a,b=1.so", "a1"),
        ("./a,b=1.so,column=1", "b1"),
    ] {
        home.prints(&format!("move {engine} _ --game tictactoe"), cell);
    }
}

#[test]
fn a_script_gets_each_kind_as_its_own_type_and_engines_lists_them() {
    let home = Home::with_file(".local/share/inarow/plugins/tuned.py", SCRIPT);
    home.json("move tuned _ --game tictactoe");
    home.json("move tuned,bold=on,depth=3,noise=0.25,style=wild _ --game tictactoe");
    assert_eq!(
        home.log("tuned.py"),
        "{'bold': False, 'depth': 2, 'noise': 0.5, 'style': 'calm'}\n\
         {'bold': True, 'depth': 3, 'noise': 0.25, 'style': 'wild'}\n"
    );
    let options = &home.json("engines")[0]["options"];
    assert_eq!((&options[1]["range"], &options[3]["default"]), (&json!([1, 9]), &json!("calm")));
}

#[test]
fn a_bad_name_or_value_is_refused_with_the_choices() {
    let home = Home::with_file("t.py", SCRIPT);
    for (engine, choices) in [
        ("./t.py,speed=1", "it has bold, depth, noise, style"),
        ("./t.py,depth=2.5", "a whole number from 1 to 9"),
        ("./t.py,noise=nan", "a number from 0 to 1"),
        ("./t.py,bold=2", "off, on"),
        ("./t.py,style=", "calm, wild"),
        ("solver,table=0", "from 1 to 4096"),
        ("classic,table=1", "classic has no options"),
        ("classic,table", "NAME=VALUE"),
    ] {
        home.refuses(&format!("move {engine} _ --game connect4"), choices);
    }
}

#[test]
fn check_finds_the_value_that_breaks_an_engine() {
    let home = Home::with_file(
        "t.py",
        format!("{SCRIPT}\ndef supports(rules): return rules == (3, 3, 3, 0, 0, 0, 0)"),
    );
    let ran = home.run("check t.py");
    ran.printed(1, "FAILED   options");
    assert!(ran.out.contains("inarow move ./t.py:normal,depth=9 "), "{ran:?}");
}
