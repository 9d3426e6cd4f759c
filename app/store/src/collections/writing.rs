//! Writing a collection's file: the games of an old one, and new games.

use std::collections::HashMap;
use std::io::{self, Write};

use ai_api::{BySide, Cell, Side, notation};
use inarow_record::Brief;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::file::{Collection, Header, Row, SIGNATURE, VERSION, Visit};
use super::keys::Keys;
use crate::StoreError;

/// How much of the old index is in memory at a time.
const VISITS_AT_ONCE: u64 = 1 << 16;

impl Collection {
    /// A collection that is only in memory.
    pub fn of_games(games: &[Brief]) -> Result<Collection, StoreError> {
        let mut bytes = Vec::new();
        write(None, games, &mut bytes).map_err(|error| StoreError::write("".as_ref(), error))?;
        Collection::from_bytes(bytes)
    }
}

/// Games that have the same rules, moves, players, date and result have the same fingerprint.
pub fn fingerprint(game: &Brief) -> u64 {
    let moves = notation::format(game.rules, &game.moves);
    let result = game.result.map(|winner| winner.map_or(2, |side| side as u8));
    let facts = (game.rules, &game.set_up, moves, &game.names, &game.date, result);
    let digest = Sha256::digest(serde_json::to_vec(&facts).unwrap_or_default());
    digest[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

pub fn write(old: Option<&Collection>, games: &[Brief], out: &mut impl Write) -> io::Result<()> {
    let mut header = old.map(|old| old.header.clone()).unwrap_or_default();
    let mut rows = old
        .map(Collection::rows)
        .transpose()
        .map_err(io::Error::other)?
        .unwrap_or_default()
        .to_vec();
    let visits = visits_of(games, rows.len() as u32);
    header.visits += visits.len() as u64;
    add_rows(games, &mut header, &mut rows);

    let json = serde_json::to_vec(&header)?;
    out.write_all(
        &[&SIGNATURE[..], &VERSION.to_be_bytes(), &(json.len() as u32).to_be_bytes(), &json]
            .concat(),
    )?;
    for row in rows {
        out.write_all(&row.to_bytes())?;
    }
    let merge = |old_visits: &mut dyn Iterator<Item = Visit>| {
        old_visits.merge(visits).try_for_each(|visit| out.write_all(&visit.0.to_be_bytes()))
    };
    let old_index = old.into_iter().flat_map(|old| {
        let end = old.header.visits;
        (0..end)
            .step_by(VISITS_AT_ONCE as usize)
            .map(move |start| old.visits(start..end.min(start + VISITS_AT_ONCE)))
    });
    old_index
        .flatten_ok()
        .process_results(|mut old_visits| merge(&mut old_visits))
        .map_err(io::Error::other)??;
    if let Some(old) = old {
        out.write_all(&old.sgf().map_err(io::Error::other)?)?;
    }
    games.iter().try_for_each(|game| out.write_all(game.sgf.as_bytes()))
}

fn add_rows(games: &[Brief], header: &mut Header, rows: &mut Vec<Row>) {
    let mut players = Names::of(&mut header.players);
    let mut rules = Names::of(&mut header.rules);
    for game in games {
        *header.games.entry(game.rules).or_default() += 1;
        header.sgf_bytes += game.sgf.len() as u64;
        rows.push(Row {
            sgf_end: header.sgf_bytes,
            fingerprint: fingerprint(game),
            players: BySide::new(
                players.number(&game.names.first),
                players.number(&game.names.second),
            ),
            rule: rules.number(&game.rule),
            year: game.year().unwrap_or(0),
        });
    }
}

/// Every position of every game, in the order of the index. The games are numbered from `first`.
fn visits_of(games: &[Brief], first: u32) -> Vec<Visit> {
    let mut visits = Vec::with_capacity(games.iter().map(|game| game.moves.len() + 1).sum());
    for (number, game) in (first..).zip(games) {
        let mut keys = Keys::of(game.rules, game.set_up.iter().flat_map(|set_up| set_up.iter()));
        let mut side = game.set_up.as_ref().map_or(Side::First, |set_up| set_up.turn());
        for &cell in &game.moves {
            visits.push(Visit::new(
                keys.key(side),
                number,
                Some(keys.standard_move(cell)),
                game.result,
            ));
            keys.add(cell, side);
            side = !side;
        }
        // Two passes end a game in a position that it has visited already.
        if !game.moves.ends_with(&[Cell::PASS; 2]) {
            visits.push(Visit::new(keys.key(side), number, None, game.result));
        }
    }
    visits.sort_unstable();
    visits
}

/// A list in which each name is once, and has a number from 1.
struct Names<'a> {
    list: &'a mut Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Names<'_> {
    fn of(list: &mut Vec<String>) -> Names<'_> {
        Names { numbers: list.iter().cloned().zip(1..).collect(), list }
    }

    fn number(&mut self, name: &Option<String>) -> u32 {
        let Some(name) = name else { return 0 };
        *self.numbers.entry(name.clone()).or_insert_with(|| {
            self.list.push(name.clone());
            self.list.len() as u32
        })
    }
}
