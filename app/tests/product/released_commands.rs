//! Every command of a release still gives the JSON fields that it gave.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Home, test_plugin};

/// The path of each value, with its kind.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(members) => {
            return members
                .iter()
                .for_each(|(key, it)| fields(it, &format!("{path}.{key}"), found));
        }
        Value::Array(items) => {
            return items.iter().for_each(|it| fields(it, &format!("{path}[]"), found));
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    found.insert(format!("{path}:{kind}"));
}

#[test]
fn those_of_0_1_0() {
    assert_fields_remain(include_str!("../stored/0.1.0-output.txt"));
}

#[test]
fn those_of_0_2_0() {
    assert_fields_remain(include_str!("../stored/0.2.0-output.txt"));
}

/// Each line of `fixture` is a command, a bar, and what a release printed for it.
fn assert_fields_remain(fixture: &str) {
    let home = Home::new();
    home.write("game.txt", "# game: tictactoe\nb2 b1 a1 c3 a3 a2 c1");
    home.write("mine.so", std::fs::read(test_plugin("opportunist")).unwrap());
    for line in fixture.lines() {
        let (command, released) = line.split_once(" | ").unwrap();
        let (mut then, mut now) = Default::default();
        fields(&serde_json::from_str(released).unwrap(), "", &mut then);
        fields(&home.json(command), "", &mut now);
        let missing = Vec::from_iter(then.difference(&now));
        assert!(!then.is_empty() && missing.is_empty(), "{command}: {missing:?}");
    }
}
