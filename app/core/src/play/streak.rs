//! Runs of wins or defeats, after which another level would suit a person better.

use crate::game::EngineSpec;
use crate::game::GameResult;
use crate::host::Catalog;
use crate::play::session::FinishedGame;

/// A level is offered after this many games in a row, and again after as many more.
const RUN: usize = 3;
/// How far back the history is read for it.
pub const GAMES_CONSIDERED: usize = 60;

/// The latest games of one person against one opponent, which all ended the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Streak {
    pub opponent: EngineSpec,
    pub won: bool,
    pub games: usize,
}

impl Streak {
    /// The run that the first of `latest` completes, if it is time to offer another level.
    /// A win with help ends a run of wins, but a defeat with help is still a defeat.
    pub fn of<'a>(latest: impl IntoIterator<Item = &'a FinishedGame>) -> Option<Streak> {
        let mut duels = latest.into_iter().map(|game| {
            let person = game.setup().lone_person()?;
            let result = match game.result_for(person) {
                GameResult::Win if game.aids.any() => GameResult::Draw,
                result => result,
            };
            Some(((game.board.rules(), game.seats[!person].engine()?), result))
        });
        let (pairing, result) = duels.next()??;
        let earlier = duels.flatten().filter(|(other, _)| *other == pairing);
        let games = 1 + earlier.take_while(|&(_, other)| other == result).count();
        (result != GameResult::Draw && games.is_multiple_of(RUN)).then(|| Streak {
            opponent: pairing.1.clone(),
            won: result == GameResult::Win,
            games,
        })
    }

    /// The opponent's next level up or down. One that learns is meant to be beaten at first.
    pub fn next_level(&self, catalog: &Catalog) -> Option<EngineSpec> {
        let info =
            Some(&catalog.find(&self.opponent.plugin)?.info).filter(|info| !info.learns())?;
        let level = info.level_index(self.opponent.level.as_deref())?;
        let next = info.levels.get(level.checked_add_signed(if self.won { 1 } else { -1 })?)?;
        Some(EngineSpec::new(&info.id, Some(&next.id)))
    }
}
