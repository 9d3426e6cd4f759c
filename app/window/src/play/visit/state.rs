//! What the Play page's parts show of a game with a guest.

use std::time::Duration;

use ai_api::Side;
use inarow_coach::course::LessonLink;

use inarow_model::play::session::Cue;
use inarow_net::{Guest, Onlooker, Table, View};
use inarow_store::Preferences;

use crate::board::Scene;
use crate::play::card::Card;
use crate::play::opening;
use crate::play::result::{Kind, Moment, Summary};
use crate::play::scoreboard::Standing;
use crate::play::state::SHORT_OF_TIME;
use crate::prelude::*;

pub fn standing(onlooker: &Onlooker, view: &View, is_narrow: bool) -> Standing {
    let table = onlooker.table;
    let cards = Guest::BOTH.map(|guest| {
        let card = &view.cards[guest as usize];
        let left = card.clock_ms.map(|ms| Duration::from_millis(ms.into()));
        Card {
            piece: card.side.map(|_| onlooker.appearance().piece(table.side_of(guest))),
            name: card.name.clone(),
            detail: card.detail.clone(),
            wins: card.wins,
            clock: left.map(wording::clock),
            is_short_of_time: left.is_some_and(|left| left <= SHORT_OF_TIME),
            is_featured: card.is_on_turn || table.winner() == Some(guest),
            ..Card::default()
        }
    });
    let own = if table.on_turn() == Some(Guest::One) { Some(&cards[0]) } else { None };
    Standing {
        status: view.status.clone(),
        detail: if onlooker.is_away[1] { tr!("Your guest is away") } else { view.opening.clone() },
        spoken: view.spoken.clone(),
        time_left: own.and_then(|it| it.clock.clone()).map(|time| tr!("{time} left", time)),
        is_short_of_time: own.is_some_and(|it| it.is_short_of_time),
        is_over: table.game().is_over(),
        is_narrow,
        cards,
    }
}

pub fn position(onlooker: &Onlooker, preferences: &Preferences) -> Scene {
    Scene::labelled(onlooker.table.game().board().clone(), onlooker.appearance(), preferences)
}

pub fn scene(onlooker: &Onlooker, preferences: &Preferences) -> Scene {
    let table = onlooker.table;
    Scene {
        accepts_move: table.on_turn() == Some(Guest::One),
        is_triumph: table.winner() == Some(Guest::One),
        notes: opening::notes(table.game()),
        ..position(onlooker, preferences)
    }
}

pub fn summary(onlooker: &Onlooker, view: &View, is_narrow: bool) -> Summary {
    let game = onlooker.table.game();
    let own = onlooker.table.side_of(Guest::One);
    let kind = |side: Side| if side == own { Kind::Mistake } else { Kind::OpponentsMistake };
    Summary {
        headline: view.status.clone(),
        reason: view.remark.clone(),
        moments: onlooker
            .moments
            .iter()
            .map(|it| Moment::of(it, game, &onlooker.voice(), kind))
            .collect(),
        lesson: lesson(onlooker),
        is_narrow,
        ..Summary::default()
    }
}

/// The lesson for a mistake of the host's.
pub fn lesson(Onlooker { table, moments, .. }: &Onlooker) -> Option<LessonLink> {
    LessonLink::to_moments(table.game().rules(), moments, |side| side == table.side_of(Guest::One))
}

/// The sound for a change of the table.
pub fn cue(before: &Table, after: &Table) -> Option<Cue> {
    if after.game().is_over() && !before.game().is_over() {
        return Some(match after.winner() {
            Some(Guest::One) => Cue::Win,
            Some(Guest::Two) => Cue::Loss,
            None => Cue::Draw,
        });
    }
    (after.game().steps().len() > before.game().steps().len()).then_some(Cue::Move)
}
