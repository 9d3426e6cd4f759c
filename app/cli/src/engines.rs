//! `engines`.

use inarow_host::{Catalog, Listing, OptionInfo, OptionKind, Unusable};
use serde_json::{Value, json};

use super::Context;
use super::args::AnyGame;
use super::failure::Failure;
use super::output::table;
use super::trust;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: AnyGame,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let mut catalog = Catalog::survey(&context.launcher, args.game.rules.as_slice());
    catalog.plugins.retain(|listing| listing.supported == catalog.games);

    let mut text = table(
        &["ID", "NAME", "VERSION", "LEVELS", "SOURCE"],
        catalog.plugins.iter().map(|Listing { info, source, .. }| {
            let levels = info.level_ids().join(", ");
            vec![
                info.id.clone(),
                info.name.clone(),
                info.version.clone(),
                levels,
                source.to_string(),
            ]
        }),
    );
    text.push('\n');
    let mut values = Vec::new();
    for Listing { info, source, .. } in &catalog.plugins {
        for option in &info.options {
            let (id, name, initial) = (&info.id, &option.id, option.spell(option.initial));
            text += &format!("\n{id},{name}={initial} takes {}", option.values());
        }
        if let Some(refused) = &info.refused_id {
            text +=
                &format!("\n{source} plays as {}: the id {refused} is another plugin's", info.id);
        }
        values.push(json!({
            "id": info.id,
            "name": info.name,
            "version": info.version,
            "description": info.description,
            "levels": info.level_ids(),
            "learns": info.learns(),
            "source": source.to_string(),
            // No plugin can any more, but the field is part of the contract.
            "hides_bundled": false,
            "refused_id": info.refused_id,
            "sandboxed": context.launcher.sandbox.holds(source),
            "options": Value::from_iter(info.options.iter().map(describe)),
        }));
    }
    for file in &catalog.disabled {
        text += &format!("\n{} is disabled", file.display());
    }
    for unusable in &catalog.unusable {
        let Unusable { source, fault } = unusable;
        let advice = match context.launcher.untrusted_file(source, fault) {
            Some(file) => format!(". {}", trust::advice(file)),
            None => String::new(),
        };
        text += &format!("\n{source} {fault}{advice}");
        let error = format!("{} {fault}{advice}", source.short_name());
        values.push(json!({ "source": unusable.source.to_string(), "error": error }));
    }
    Ok(context.output.print(text.trim_end(), values.into())?)
}

fn describe(option: &OptionInfo) -> Value {
    let (kind, initial, limits) = match option.kind {
        OptionKind::Switch => ("switch", json!(option.initial != 0.0), None),
        OptionKind::Integer(least, most) => (
            "integer",
            json!(option.initial as i64),
            Some(("range", json!([least as i64, most as i64]))),
        ),
        OptionKind::Real(least, most) => {
            ("real", json!(option.initial), Some(("range", json!([least, most]))))
        }
        OptionKind::Choice(ref choices) => {
            let ids = Value::from_iter(choices.iter().map(|choice| choice.id.as_str()));
            ("choice", json!(option.spell(option.initial)), Some(("choices", ids)))
        }
    };
    let OptionInfo { id, name, description, .. } = option;
    let mut value = json!({ "id": id, "name": name, "description": description, "kind": kind, "default": initial });
    limits.into_iter().for_each(|(field, limits)| value[field] = limits);
    value
}
