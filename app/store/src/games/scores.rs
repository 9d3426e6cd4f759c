//! The results between players. They are counted from the games, so none can count twice.

use std::collections::HashMap;

use ai_api::{BySide, Rules, Side};
use inarow_game::{Player, Tally};

use super::Listed;

/// A game and two players, whoever moved first. A person comes before an engine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pairing {
    pub rules: Rules,
    pub players: BySide<Player>,
}

impl Pairing {
    /// The pairing of `players`, and the side that its first player has among them.
    pub fn of(rules: Rules, players: &BySide<Player>) -> (Pairing, Side) {
        let rank = |side: Side| (&players[side].agent, &players[side].name);
        if rank(Side::Second) < rank(Side::First) {
            (Pairing { rules, players: players.clone().swapped() }, Side::Second)
        } else {
            (Pairing { rules, players: players.clone() }, Side::First)
        }
    }
}

/// A pairing's results, counted for its first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub tally: Tally,
    /// That player's side in their latest finished game.
    pub last_side: Side,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scores(pub HashMap<Pairing, Score>);

impl Scores {
    /// Counts `games`, of which the latest comes first.
    pub fn of(games: &[Listed]) -> Scores {
        let mut scores = HashMap::new();
        for Listed { summary, .. } in games {
            let Some(ending) = summary.result() else { continue };
            let (pairing, side) = Pairing::of(summary.rules, &summary.players);
            let new = Score { tally: Tally::default(), last_side: side };
            scores.entry(pairing).or_insert(new).tally.add(ending.result_for(side));
        }
        Scores(scores)
    }

    /// The score of two players, counted for the first of them.
    pub fn between(&self, rules: Rules, players: &BySide<Player>) -> Option<Score> {
        let (pairing, side) = Pairing::of(rules, players);
        let score @ Score { tally: Tally { wins, losses, draws }, last_side } =
            *self.0.get(&pairing)?;
        Some(match side {
            Side::First => score,
            Side::Second => {
                Score { tally: Tally { wins: losses, losses: wins, draws }, last_side: !last_side }
            }
        })
    }
}
