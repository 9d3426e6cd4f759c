//! What was played from a position.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use ai_api::{Board, Cell, Side, Symmetry};
use inarow_game::Game;
use itertools::Itertools;

use super::file::{Collection, Row, Visit};
use super::keys::Keys;
use crate::StoreError;

/// Which games count. Text is found in any part of a name, in any case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub player: String,
    /// The side that the player had.
    pub side: Option<Side>,
    pub rule: String,
    pub years: Option<RangeInclusive<u16>>,
}

/// How games ended. Those that are unfinished count only among `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    pub games: u32,
    pub first: u32,
    pub draws: u32,
    pub second: u32,
}

#[derive(Debug, Default)]
pub struct Answer {
    /// Of the games that came to the position.
    pub outcomes: Outcomes,
    /// The most played first. Moves that are symmetrical in this position count as one.
    pub moves: Vec<(Cell, Outcomes)>,
    /// Some of the games, the latest first.
    pub games: Vec<Found>,
}

/// A game that came to a position.
#[derive(Clone, Debug)]
pub struct Found {
    pub game: Game,
    /// After how many moves it did.
    pub plies: usize,
    /// What takes the game to the position as it was asked about.
    pub symmetry: Symmetry,
}

impl Filter {
    /// Reads `2024`, `2020-2024`, `2020-` or `-2024`.
    pub fn read_years(text: &str) -> Option<RangeInclusive<u16>> {
        let (since, until) = text.split_once(['-', '–']).unwrap_or((text, text));
        let year = |text: &str, open| {
            if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() }
        };
        Some(year(since, 1)?..=year(until, u16::MAX)?).filter(|years| !years.is_empty())
    }

    fn of_rows(&self, collection: &Collection) -> impl Fn(&Row) -> bool {
        let players = matching(&collection.header.players, &self.player);
        let rules = matching(&collection.header.rules, &self.rule);
        move |row| {
            let has_side =
                |side| self.side.is_none_or(|wanted| wanted == side) && players(row.players[side]);
            Side::BOTH.into_iter().any(has_side)
                && rules(row.rule)
                && self.years.as_ref().is_none_or(|years| years.contains(&row.year))
        }
    }
}

/// Tells whether the name that has a number holds every word of `wanted`.
fn matching(names: &[String], wanted: &str) -> impl Fn(u32) -> bool + use<> {
    // RenjuNet writes Soosõrv as Soosyrv.
    let plain = |text: &str| text.to_lowercase().replace('õ', "y").replace('-', "");
    let wanted = plain(wanted);
    let is_any = wanted.trim().is_empty();
    let has_words = |name: String| wanted.split_whitespace().all(|word| name.contains(word));
    let mut verdicts = vec![false];
    if !is_any {
        verdicts.extend(names.iter().map(|name| has_words(plain(name))));
    }
    move |number| is_any || verdicts.get(number as usize) == Some(&true)
}

impl Outcomes {
    fn add(&mut self, visit: Visit) {
        self.games += 1;
        match visit.result() {
            Some(Some(Side::First)) => self.first += 1,
            Some(Some(Side::Second)) => self.second += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }
}

/// Counts the games of all `collections` that came to `board`, and reads the latest `most_games` of them.
pub fn explore(
    collections: &[Collection],
    board: &Board,
    filter: &Filter,
    most_games: usize,
) -> Result<Answer, StoreError> {
    let rules = board.rules();
    let keys = Keys::of(rules, board.stones());
    let mut answer = Answer::default();
    // A place for each cell, and a last one for a pass.
    let mut by_move = vec![Outcomes::default(); rules.cell_count() + 1];
    let place = |cell| if rules.contains(cell) { rules.index(cell) } else { rules.cell_count() };
    let mut found = Vec::new();
    for (index, collection) in collections.iter().enumerate() {
        let mut visits = collection.visits_to(keys.key(board.to_move()))?;
        if !visits.is_empty() && (most_games > 0 || *filter != Filter::default()) {
            let rows = collection.rows()?;
            if visits.iter().any(|visit| visit.game() >= rows.len()) {
                return Err(collection.damaged());
            }
            let is_wanted = filter.of_rows(collection);
            visits.retain(|visit| is_wanted(&rows[visit.game()]));
            let latest =
                visits.iter().rev().map(|visit| (rows[visit.game()].year, index, visit.game()));
            found.extend(latest.k_largest(most_games));
        }
        for visit in visits {
            answer.outcomes.add(visit);
            if let Some(next) = visit.next() {
                by_move[place(next)].add(visit);
            }
        }
    }
    // Of symmetrical moves, books name the highest as the second move, and later the rightmost.
    let precedence = |cell: &Cell| {
        Reverse(if board.stone_count() == 1 {
            (cell.row, cell.column)
        } else {
            (cell.column, cell.row)
        })
    };
    for cell in rules.cells().sorted_by_key(precedence).chain([Cell::PASS]) {
        let outcomes = std::mem::take(&mut by_move[place(keys.standard_move(cell))]);
        if outcomes.games > 0 {
            answer.moves.push((cell, outcomes));
        }
    }
    answer.moves.sort_by_key(|(_, outcomes)| Reverse(outcomes.games));
    for (_, index, number) in found.into_iter().k_largest(most_games) {
        answer.games.extend(Found::in_game(
            collections[index].game(number)?,
            &keys,
            board.to_move(),
        ));
    }
    Ok(answer)
}

impl Found {
    fn in_game(game: Game, wanted: &Keys, to_move: Side) -> Option<Found> {
        let board = game.board();
        let mut keys =
            Keys::of(game.rules(), board.set_up().into_iter().flat_map(|set_up| set_up.iter()));
        let mut plies = 0;
        while keys.key(board.side_at(plies)) != wanted.key(to_move) {
            keys.add(*board.moves().get(plies)?, board.side_at(plies));
            plies += 1;
        }
        let back = wanted.standard_symmetries().next()?.inverse();
        let ways = keys.standard_symmetries().map(|symmetry| symmetry.then(back));
        let symmetry = ways.min_by_key(|&symmetry| symmetry != Symmetry::IDENTITY)?;
        Some(Found { game, plies, symmetry })
    }
}
