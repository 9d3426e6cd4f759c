//! `check`.

use std::path::Path;

use ai_api::notation;
use inarow_game::EngineSpec;
use inarow_host::check::{self, Case, Check, Outcome};
use serde_json::{Value, json};

use super::args::AnyGame;
use super::failure::Failure;
use super::output::shell_word;
use super::{Context, trust};

#[derive(clap::Args)]
pub struct Args {
    /// The plugin's file, or the id of one that is installed
    #[arg(value_name = "PATH")]
    plugin: String,
    #[command(flatten)]
    game: AnyGame,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let is_bare_file = !args.plugin.contains('/')
        && args.plugin.contains('.')
        && Path::new(&args.plugin).is_file();
    let plugin = if is_bare_file { format!("./{}", args.plugin) } else { args.plugin.clone() };
    let (mut checks, mut passed, mut printed) = (Vec::new(), true, Ok(()));
    let launcher = context.launcher_for([&EngineSpec::new(&plugin, None)]);
    check::check(&launcher, &plugin, args.game.rules, |check| {
        passed &= !matches!(check.outcome, Outcome::Failed(_));
        let (text, value) = describe(&check);
        checks.push(value);
        if !context.output.json && printed.is_ok() {
            printed = context.output.print(text, Value::Null);
        }
    })?;
    let verdict = if passed { "\nThe plugin passes." } else { "\nThe plugin fails." };
    let printed = printed.and_then(|()| {
        context.output.print(verdict, json!({ "passed": passed, "checks": checks }))
    });
    if passed { Ok(printed?) } else { Err(Failure::silent()) }
}

fn describe(Check { name, outcome }: &Check) -> (String, Value) {
    let (status, detail) = match outcome {
        Outcome::Passed(detail) => ("ok", detail.as_str()),
        Outcome::Skipped(reason) => ("skipped", *reason),
        Outcome::Failed(failure) => ("FAILED", failure.problem.as_str()),
    };
    let mut text = format!("{status:8} {name}: {detail}");
    let mut value = json!({ "name": name, "status": status.to_lowercase(), "detail": detail });
    if let Outcome::Failed(failure) = outcome {
        if let Some(command) = failure.case.as_ref().map(command) {
            text += &format!("\n{:8} To see it: {command}", "");
            value["reproduce"] = command.into();
        }
        let mut advice = failure.advice.to_owned();
        if let Some(file) = &failure.untrusted {
            advice = format!("{advice} {}", trust::advice(file));
        }
        text += &format!("\n{:8} To mend it: {advice}", "");
        value["advice"] = advice.into();
    }
    (text, value)
}

fn command(Case { command, engine, board, budget, seed }: &Case) -> String {
    let engine = shell_word(&engine.to_string());
    let (rules, moves) = (board.rules(), notation::format_position(board));
    let mut words = format!("inarow {command} {engine} '{moves}' --game {rules}");
    if board.outcome().is_none() {
        words += &format!(" --seed {seed} --time {}", budget.time.as_millis());
    }
    words
}
