//! What the explorer shows of the model.

use ai_api::Side;
use inarow_coach::Naming;
use inarow_game::{Game, NodeId};
use inarow_host::Catalog;
use inarow_model::Options;
use inarow_model::study::{Findings, Model, Source};
use inarow_model::wording::Roster;
use inarow_store::collections::Progress;

use super::rows::{GameRow, MoveRow};
use crate::prelude::*;

#[derive(Debug)]
pub struct State {
    pub sources: Options<Source>,
    pub sides: Options<Option<Side>>,
    pub rules: Options<String>,
    pub labels: Labels,
    pub moves: Vec<MoveRow>,
    pub games: Vec<GameRow>,
}

#[derive(Debug, Default)]
pub struct Labels {
    /// The collection in view, unless that is the person's own games.
    pub collection: Option<String>,
    pub has_collections: bool,
    pub has_good_years: bool,
    pub importing: Option<Progress>,
    pub heading: String,
    pub trouble: String,
}

pub fn state(model: &Model) -> Option<State> {
    let explorer = &model.explorer;
    let Findings { collections, source, rule_names, other_game, board, answer } =
        explorer.findings.as_ref()?;
    let appearance = model.appearance();
    let mut sources = vec![(Source::OwnGames, tr!("My Games"))];
    sources.extend(collections.iter().map(|name| (Source::Collection(name.clone()), name.clone())));
    let mut sides = vec![(None, tr!("Either Side"))];
    sides.extend(Side::BOTH.map(|side| (Some(side), wording::piece_name(appearance.piece(side)))));
    let mut rules = vec![(String::new(), tr!("Any Rule"))];
    rules.extend(rule_names.iter().map(|name| (name.clone(), name.clone())));

    let mut state = State {
        sources: Options { named: sources, chosen: Some(source.clone()) },
        sides: Options { named: sides, chosen: Some(explorer.filter.side) },
        rules: Options { named: rules, chosen: Some(explorer.filter.rule.clone()) },
        labels: Labels {
            collection: explorer.collection().map(str::to_owned),
            has_collections: !collections.is_empty(),
            has_good_years: explorer.has_good_years,
            importing: explorer.import_progress(),
            ..Labels::default()
        },
        moves: Vec::new(),
        games: Vec::new(),
    };
    match answer {
        Ok(answer) => {
            let count = tr!("{n} Game" | "{n} Games" % answer.outcomes.games);
            state.labels.heading =
                wording::opening_name(board).into_iter().chain([count]).join(" · ");
            let naming = Naming::of(board.rules());
            let listed =
                |&(cell, outcomes)| MoveRow { label: naming.label(cell), outcomes, appearance };
            state.moves = answer.moves.iter().map(listed).collect();
            state.games = answer.games.iter().map(|found| game_row(&found.game)).collect();
        }
        Err(reason) => state.labels.trouble.clone_from(reason),
    }
    if let Some(rules) = *other_game {
        state.labels.trouble =
            tr!("This collection is of another game: {game}.", game = wording::rules_name(rules));
    }
    Some(state)
}

fn game_row(game: &Game) -> GameRow {
    let catalog = Catalog::default();
    let result = game.ending().map(|ending| match ending.winner {
        Some(Side::First) => "1–0",
        Some(Side::Second) => "0–1",
        None => "½–½",
    });
    let event = game
        .tree()
        .notes(NodeId::ROOT)
        .unknown_values("EV")
        .first()
        .and_then(|it| inarow_record::label(it));
    let facts = [
        result.map(str::to_owned),
        game.details().date.clone(),
        event.as_deref().map(wording::isolated),
    ];
    GameRow {
        players: wording::versus(
            &Roster::plain(game.players(), game.rules(), &catalog).full_names(),
        ),
        facts: facts.into_iter().flatten().join(" · "),
    }
}
