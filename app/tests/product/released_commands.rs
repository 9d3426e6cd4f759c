//! Every command of a release still gives the JSON fields that it gave.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Home;

/// Collects the path of each value, with its kind.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(members) => {
            for (key, member) in members {
                fields(member, &format!("{path}.{key}"), found);
            }
            return;
        }
        Value::Array(items) => {
            for item in items {
                fields(item, &format!("{path}[]"), found);
            }
            return;
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    found.insert(format!("{path}:{kind}"));
}

#[test]
fn the_fields_of_each_release_remain() {
    assert_fields_remain(include_str!("../stored/0.1.0-output.txt"));
    assert_fields_remain(include_str!("../stored/0.2.0-output.txt"));
    assert_fields_remain(include_str!("../stored/0.3.0-output.txt"));
}

/// Runs the commands of `fixture`, whose lines are a command, a bar, and what a release printed.
fn assert_fields_remain(fixture: &str) {
    let home = Home::with_file("game.txt", "# game: tictactoe\nb2 b1 a1 c3 a3 a2 c1");
    home.copy_plugin("opportunist", "mine.so");
    for line in fixture.lines() {
        let (command, released) = line.split_once(" | ").unwrap();
        let mut then = BTreeSet::new();
        let mut now = BTreeSet::new();
        fields(&serde_json::from_str(released).unwrap(), "", &mut then);
        fields(&home.json(command), "", &mut now);
        let missing = Vec::from_iter(then.difference(&now));
        assert!(!then.is_empty() && missing.is_empty(), "{command}: {missing:?}");
    }
}
