//! `inarow explore`: what was played from a position.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ai_api::{Board, Side, notation};
use inarow_base::Folders;
use inarow_model::library::Library;
use inarow_model::wording;
use inarow_store::collections::{Answer, Collections, Filter, OWN_GAMES, Outcomes, explore};
use serde::Serialize;

use super::output::{table, warn};
use super::positions::Positions;
use super::{Output, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    /// Only this collection, or with `mine` the games that were played here; by default all of them
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// Only the games of a player whose name holds these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the games in which that player had this side
    #[arg(long = "as", value_name = "SIDE", requires = "player", value_parser = ["first", "second"])]
    side: Option<String>,
    /// Only the games under an opening rule whose name holds these words
    #[arg(long, value_name = "RULE")]
    rule: Option<String>,
    /// Only the games of these years: 2024, 2020-2024 or 2020-
    #[arg(long, value_name = "YEARS", allow_hyphen_values = true, value_parser = years)]
    year: Option<RangeInclusive<u16>>,
}

#[derive(Serialize)]
struct Json {
    games: u32,
    opening: Option<String>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    r#move: String,
    games: u32,
    first: u32,
    draws: u32,
    second: u32,
}

fn years(text: &str) -> std::result::Result<RangeInclusive<u16>, &'static str> {
    Filter::read_years(text).ok_or("write a year, or two with a hyphen between them")
}

pub fn run(output: Output, args: &Args) -> Result {
    let folders = Folders::from_environment();
    let shelf = Collections::new(&folders);
    let names = match &args.collection {
        Some(name) => vec![name.clone()],
        None => [shelf.names(), vec![OWN_GAMES.to_owned()]].concat(),
    };
    let mut collections = Vec::new();
    for name in names {
        collections.push(match name.as_str() {
            OWN_GAMES => {
                Library::new(&folders, Arc::new(warn)).as_collection(args.positions.game.rules)?
            }
            name => shelf.open(name)?,
        });
    }
    let filter = Filter {
        player: args.player.clone().unwrap_or_default(),
        side: args
            .side
            .as_ref()
            .map(|side| if side == "first" { Side::First } else { Side::Second }),
        rule: args.rule.clone().unwrap_or_default(),
        years: args.year.clone(),
    };
    args.positions
        .answer_each(output, |board| Ok(describe(board, explore(&collections, board, &filter, 0)?)))
}

fn describe(board: &Board, answer: Answer) -> (String, Json) {
    let moves = answer.moves.into_iter().map(|(cell, Outcomes { games, first, draws, second })| {
        MoveJson { r#move: notation::format_move(board.rules(), cell), games, first, draws, second }
    });
    let json = Json {
        games: answer.outcomes.games,
        opening: wording::opening_name(board),
        moves: moves.collect(),
    };
    let mut text = format!("Games: {}", json.games);
    if let Some(opening) = &json.opening {
        text += &format!(", opening: {opening}");
    }
    if !json.moves.is_empty() {
        let row = |it: &MoveJson| {
            let counts = [it.games, it.first, it.draws, it.second].map(|count| count.to_string());
            [it.r#move.clone()].into_iter().chain(counts).collect()
        };
        text += &format!(
            "\n{}",
            table(&["MOVE", "GAMES", "FIRST", "DRAWS", "SECOND"], json.moves.iter().map(row))
        );
    }
    (text, json)
}
