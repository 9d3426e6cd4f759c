//! The report of a tournament between people, which was played elsewhere.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use ai_api::{BySide, Rules};
use inarow_game::Game;

use super::{page, write_files};
use crate::MoveTimes;
use crate::tournament::standings::Seen;
use crate::tournament::{Entrant, Field, Standings, TournamentGame};

pub struct ClassReport {
    rules: Rules,
    progress: String,
    standings: Standings,
    games: Vec<TournamentGame>,
}

impl ClassReport {
    /// `players` are names with their half points. Each game comes with its players' indices.
    pub fn new(
        rules: Rules,
        progress: String,
        players: impl Iterator<Item = (String, u32)>,
        games: impl Iterator<Item = (BySide<usize>, Game)>,
    ) -> ClassReport {
        let (entrants, half_points) = players.map(|(name, it)| (Entrant::named(name), it)).unzip();
        let mut standings = Standings::blank(Field { entrants, skipped: Vec::new() });
        standings.half_points = Some(half_points);
        let played = |(number, (entrants, game))| TournamentGame {
            number,
            entrants,
            paces: paces(&game),
            game,
            fault: None,
            untrusted: None,
            learning_faults: Vec::new(),
        };
        let games = Vec::from_iter((1..).zip(games).map(played));
        let mut seen = Seen::default();
        for game in &games {
            standings.add(game, &mut seen);
        }
        ClassReport { rules, progress, standings, games }
    }

    pub fn page(&self) -> io::Result<String> {
        let games = Vec::from_iter(&self.games);
        page::render(self.rules, &self.progress, &games, &self.standings).map_err(io::Error::other)
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        write_files(folder, self.page()?, &Vec::from_iter(&self.games), &self.standings)
    }
}

fn paces(game: &Game) -> BySide<MoveTimes> {
    let mut paces = BySide::from_fn(|_| MoveTimes::default());
    for (ply, id) in game.tree().main_line().enumerate() {
        let took = Duration::from_millis(game.tree().time_ms(id).unwrap_or_default().into());
        paces[game.board().side_at(ply)].add(MoveTimes::of_move(took, false));
    }
    paces
}
