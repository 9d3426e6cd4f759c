//! What the list says about a game.

use ai_api::Side;
use inarow_game::{Aids, GameResult, Reason};
use inarow_host::Catalog;
use inarow_store::GameSummary;
use tr::tr;

use crate::wording::{self, Roster};

pub fn headline(game: &GameSummary, catalog: &Catalog) -> String {
    let roster = Roster::plain(game.players.clone(), game.rules, catalog);
    let names = roster.full_names();
    let Some(ending) = &game.ending else { return wording::versus(&names) };
    match (roster.you(), ending.winner) {
        (Some(you), _) => {
            let opponent = &names[!you];
            match ending.result_for(you) {
                GameResult::Win => tr!("Won against {opponent}", opponent),
                GameResult::Loss => tr!("Lost to {opponent}", opponent),
                GameResult::Draw => tr!("Drew with {opponent}", opponent),
            }
        }
        (None, Some(side)) => {
            tr!("{winner} beat {loser}", winner = names[side], loser = names[!side])
        }
        (None, None) => tr!("Draw: {players}", players = wording::versus(&names)),
    }
}

/// The name of the game, the engine behind an animal, and anything about its end that its picture does not show.
pub fn facts(game: &GameSummary, catalog: &Catalog) -> String {
    let roster = Roster::plain(game.players.clone(), game.rules, catalog);
    let mut facts = vec![wording::rules_name(game.rules)];
    for side in Side::BOTH.into_iter().filter(|&side| roster.animal(side).is_some()) {
        facts.extend(game.players[side].agent.engine().map(|it| wording::engine_name(catalog, it)));
    }
    match &game.ending {
        None => facts.push(tr!("Unfinished")),
        Some(ending) if matches!(ending.reason, Some(Reason::Line | Reason::Full)) => {}
        Some(ending) => {
            facts.extend(roster.reason(ending));
        }
    }
    facts.join(" · ")
}

pub fn aids(Aids { hints, undo, set_up }: Aids) -> Vec<String> {
    let marks = [
        (hints, tr!("With hints")),
        (undo, tr!("With undo")),
        (set_up, tr!("From a given position")),
    ];
    marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark).collect()
}
