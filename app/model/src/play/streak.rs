//! Runs of wins or defeats, after which another level would suit a person better.

use ai_api::Rules;
use inarow_arena::ladder;
use inarow_game::{EngineSpec, GameResult, lone_person};
use inarow_host::Catalog;
use inarow_store::GameSummary;

/// A level is offered after this many games in a row, and again after as many more.
const RUN: usize = 3;

/// The latest games of one person against one opponent, which all ended the same way.
#[derive(Debug)]
pub struct Streak {
    pub rules: Rules,
    pub opponent: EngineSpec,
    pub won: bool,
    pub games: usize,
}

impl Streak {
    /// The run that the first of `latest` completes, if it is time to offer another level.
    /// A win with help ends a run of wins, but a defeat with help is still a defeat.
    pub fn of<'a>(latest: impl IntoIterator<Item = &'a GameSummary>) -> Option<Streak> {
        let mut duels = latest.into_iter().map(|game| {
            let person = lone_person(&game.players)?;
            let result = match game.ending.as_ref()?.result_for(person) {
                GameResult::Win if game.aids.any() => GameResult::Draw,
                result => result,
            };
            Some(((game.rules, game.players[!person].agent.engine()?), result))
        });
        let (pairing, result) = duels.next()??;
        let earlier = duels.flatten().filter(|(other, _)| *other == pairing);
        let games = 1 + earlier.take_while(|&(_, other)| other == result).count();
        if result == GameResult::Draw || !games.is_multiple_of(RUN) {
            return None;
        }
        Some(Streak {
            rules: pairing.0,
            opponent: pairing.1.clone(),
            won: result == GameResult::Win,
            games,
        })
    }

    /// The next rung or level up or down. An engine that learns has none: it is meant to be beaten at first.
    pub fn next_level(&self, catalog: &Catalog) -> Option<EngineSpec> {
        let step = if self.won { 1 } else { -1 };
        if let Some(place) = ladder::place_of(self.rules, &self.opponent)
            && let Some(rung) = ladder::rungs(self.rules).get(place.checked_add_signed(step)?)
        {
            return Some(rung.engine.clone());
        }
        let info = &catalog.find(&self.opponent.plugin)?.info;
        if info.learns() {
            return None;
        }
        let level = info.level_index(self.opponent.level.as_deref())?;
        let next = info.levels.get(level.checked_add_signed(step)?)?;
        Some(EngineSpec { level: Some(next.id.clone()), ..self.opponent.clone() })
    }
}

#[cfg(test)]
mod tests {
    use ai_api::{BySide, Side};
    use inarow_game::{Agent, Aids, Ending, Player, Reason};

    use super::*;

    /// A person's game: `W`on, `L`ost or `D`rawn, and in lower case with a hint. `-` is a game
    /// against someone else.
    fn game(result: char) -> GameSummary {
        let opponent = EngineSpec::new(if result == '-' { "other" } else { "a" }, None);
        GameSummary {
            rules: Rules::TIC_TAC_TOE,
            players: BySide::new(Player::default(), Agent::Engine(opponent).into()),
            ending: Some(match result.to_ascii_uppercase() {
                'W' => Ending::win(Side::First, Reason::Line),
                'L' => Ending::win(Side::Second, Reason::Resignation),
                _ => Ending::draw(Reason::Full),
            }),
            state: None,
            left_at: None,
            foreign: false,
            aids: Aids { hints: result.is_lowercase(), ..Aids::default() },
        }
    }

    #[test]
    fn another_level_is_offered_after_every_third_unaided_win_or_any_defeat_in_a_row() {
        let run = |latest_first: &str| {
            let games: Vec<_> = latest_first.chars().map(game).collect();
            Streak::of(&games).map(|streak| (streak.won, streak.games))
        };
        assert_eq!(run("WWWL"), Some((true, 3)));
        assert_eq!(run("W-WW"), Some((true, 3)));
        assert_eq!(run("LlLLLL"), Some((false, 6)));
        assert_eq!(["", "WW", "WWWW", "WwW", "WDWW", "DDD", "-WWW"].map(run), [None; 7]);
    }
}
