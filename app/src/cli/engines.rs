//! `engines`.

use inarow_core::host::{Catalog, Listing};
use serde_json::json;

use super::Context;
use super::args::AnyGame;
use super::failure::Failure;
use super::output::table;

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
    let mut values = Vec::new();
    for Listing { info, source, .. } in &catalog.plugins {
        values.push(json!({
            "id": info.id,
            "name": info.name,
            "version": info.version,
            "description": info.description,
            "levels": info.level_ids(),
            "learns": info.learns(),
            "source": source.to_string(),
        }));
    }
    for file in &catalog.disabled {
        text += &format!("\n{} is disabled", file.display());
    }
    for unusable in &catalog.unusable {
        text += &format!("\n{} {}", unusable.source, unusable.fault);
        let error = format!("{} {}", unusable.source.short_name(), unusable.fault);
        values.push(json!({ "source": unusable.source.to_string(), "error": error }));
    }
    Ok(context.output.print(text, values.into())?)
}
