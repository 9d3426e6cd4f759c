//! `analyze --tree`: a search, written as JSON.

use std::path::Path;

use ai_api::{Rules, Worth, notation};
use inarow_base::whole_file::replace_file;
use inarow_host::{PluginInfo, SearchTree};
use serde::Serialize;
use serde_json::{Value, json};

use super::play::MoveArgs;
use super::{Context, Error, Result, positions};

#[derive(Serialize)]
struct Summary {
    best: String,
    nodes: u64,
}

pub fn write(context: &Context, request: &MoveArgs, file: &Path) -> Result {
    let MoveArgs { engine, positions, thinking } = request;
    if positions.are_piped() {
        return Err(Error::bad_input("--tree takes one position"));
    }
    let rules = positions.game.rules;
    let mut engine =
        context.engine_to("show its search", PluginInfo::shows_search, engine, rules)?;
    positions.answer_each(context.output, |board| {
        positions::require_unfinished(board)?;
        let tree =
            engine.show_search(board, thinking.seeds().draw(), thinking.budget(), &|| false)?;
        replace_file(file, format!("{}\n", describe(rules, &tree)))
            .map_err(|error| Error::other(format!("cannot write {file:?}: {error}")))?;
        let best = notation::format_move(rules, tree.chosen);
        let nodes = tree.nodes[SearchTree::ROOT].visits;
        Ok((format!("best {best}; {nodes} visits"), Summary { best, nodes }))
    })
}

fn describe(rules: Rules, tree: &SearchTree) -> Value {
    let nodes = tree.nodes.iter().map(|node| {
        let (kind, value) = describe_worth(node.worth);
        json!({
            "parent": node.from.map(|(parent, _)| parent),
            "move": node.from.map(|(_, cell)| notation::format_move(rules, cell)),
            "kind": kind, "value": value, "visits": node.visits,
        })
    });
    let steps = tree.steps.iter().map(|step| {
        let (kind, value) = describe_worth(step.worth);
        json!({ "node": step.node, "kind": kind, "value": value, "visits": step.visits })
    });
    json!({
        "best": notation::format_move(rules, tree.chosen),
        "depth_limit": tree.depth_limit, "more_steps": tree.has_more_steps,
        "nodes": Value::from_iter(nodes), "steps": Value::from_iter(steps),
    })
}

fn describe_worth(worth: Worth) -> (&'static str, Value) {
    let spelled = |value: f64| match value {
        f64::INFINITY => json!("win"),
        f64::NEG_INFINITY => json!("loss"),
        // Adding zero makes a negative zero plain.
        _ => json!(value + 0.0),
    };
    match worth {
        Worth::Unknown => ("unknown", Value::Null),
        Worth::Value(value) => ("value", spelled(value)),
        Worth::AtLeast(value) => ("at_least", spelled(value)),
        Worth::AtMost(value) => ("at_most", spelled(value)),
        Worth::CutOff => ("cut_off", Value::Null),
    }
}
