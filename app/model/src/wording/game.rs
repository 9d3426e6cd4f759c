//! The players of a game, and how it stands.

use std::time::Duration;

use ai_api::{BySide, Rules, Side};
use inarow_arena::ladder::{self, Animal};
use inarow_coach::Voice;
use inarow_game::{Agent, Ending, GameResult, Player, Reason, lone_person};
use inarow_host::Catalog;
use inarow_store::Look;
use tr::tr;

use super::{engine_name, isolated, piece_name, plugin_name};
use crate::appearance::{Appearance, Piece};

/// Who plays a game, and with which pieces.
pub struct Roster<'a> {
    pub rules: Rules,
    pub players: BySide<Player>,
    pub appearance: Appearance,
    pub catalog: &'a Catalog,
}

impl<'a> Roster<'a> {
    /// For a list, where each game has its usual pieces.
    pub fn plain(players: BySide<Player>, rules: Rules, catalog: &'a Catalog) -> Roster<'a> {
        Roster { rules, players, appearance: Appearance::plain(Look::Automatic, rules), catalog }
    }

    /// The side that is spoken to as "you".
    pub fn you(&self) -> Option<Side> {
        lone_person(&self.players).filter(|&side| self.players[side].name.is_none())
    }

    /// The animal that an engine is, if it is a rung of this game's ladder.
    pub fn animal(&self, side: Side) -> Option<Animal> {
        let player = &self.players[side];
        if player.name.is_some() {
            None
        } else {
            ladder::animal_of(self.rules, player.agent.engine()?)
        }
    }

    /// The coach's voice, for the side `you`. Whoever has no name of their own goes by their pieces.
    pub fn voice(&self, you: Option<Side>) -> Voice {
        let are_alike = self.name(Side::First) == self.name(Side::Second);
        let name = |side| {
            if are_alike || self.you() == Some(side) {
                piece_name(self.appearance.piece(side))
            } else {
                self.name(side)
            }
        };
        Voice::new(self.rules, BySide::from_fn(name), you)
    }

    pub fn name(&self, side: Side) -> String {
        if let Some(animal) = self.animal(side) {
            return animal.name();
        }
        match (&self.players[side], &self.players[!side].agent) {
            (Player { name: Some(name), .. }, _) => isolated(name),
            (Player { agent: Agent::Engine(spec), .. }, _) => plugin_name(self.catalog, spec),
            (Player { agent: Agent::Guest, .. }, _) => tr!("Player 2"),
            (_, Agent::Guest) => tr!("Player 1"),
            (_, Agent::Engine(_)) => tr!("You"),
            _ => piece_name(self.appearance.piece(side)),
        }
    }

    /// A player's name, with an engine's level unless it is an animal.
    pub fn full_name(&self, side: Side) -> String {
        match &self.players[side] {
            Player { name: None, agent: Agent::Engine(spec) } if self.animal(side).is_none() => {
                engine_name(self.catalog, spec)
            }
            _ => self.name(side),
        }
    }

    pub fn full_names(&self) -> BySide<String> {
        BySide::from_fn(|side| self.full_name(side))
    }

    pub fn turn(&self, side: Side) -> String {
        match &self.players[side].name {
            Some(name) => tr!("{name}’s Turn", name = isolated(name)),
            None if self.you() == Some(side) => tr!("Your Turn"),
            None => turn_and_win(self.appearance.piece(side)).0,
        }
    }

    /// Says whose turn it is without naming a colour, for an opening that has given none yet.
    pub fn players_turn(&self, side: Side) -> String {
        if self.you() == Some(side) {
            tr!("Your Turn")
        } else {
            tr!("{name}’s Turn", name = self.name(side))
        }
    }

    pub fn result(&self, ending: &Ending) -> String {
        let Some(winner) = ending.winner else { return tr!("Draw") };
        match (self.you(), &self.players[winner].name) {
            (Some(you), _) if you == winner => tr!("You Win"),
            (Some(_), _) => tr!("You Lose"),
            (None, Some(name)) => tr!("{name} Wins", name = isolated(name)),
            (None, None) => turn_and_win(self.appearance.piece(winner)).1,
        }
    }

    /// The result as a sentence, with the opponent's name if there is one person.
    pub fn headline(&self, ending: &Ending) -> String {
        let Some(you) = self.you() else { return self.result(ending) };
        let name = self.name(!you);
        match ending.result_for(you) {
            GameResult::Win => tr!("You beat {name}!", name),
            GameResult::Loss => tr!("{name} wins this time", name),
            GameResult::Draw => tr!("You and {name} draw", name),
        }
    }

    /// Says why a game ended, unless its file left that out.
    pub fn reason(&self, ending: &Ending) -> Option<String> {
        let loser = ending.winner.map(|winner| !winner);
        let is_yours = loser == self.you();
        let name = loser.map(|loser| self.name(loser));
        Some(match (ending.reason?, name) {
            (Reason::Line, _) => tr!("{line} in a row", line = self.rules.line()),
            (Reason::Full, _) => tr!("The board is full"),
            (Reason::Agreement, _) => tr!("Agreed by both players"),
            (Reason::Passes, _) => tr!("Both players passed"),
            (Reason::MoveLimit, _) => tr!("The limit of moves was reached"),
            (_, None) => return None,
            (Reason::Resignation, _) if is_yours => tr!("You resigned"),
            (Reason::Time, _) if is_yours => tr!("You ran out of time"),
            (Reason::Resignation, Some(name)) => tr!("{name} resigned", name),
            (Reason::Time, Some(name)) => tr!("{name} ran out of time", name),
            (Reason::Foul, Some(name)) => tr!("{name} made a forbidden move", name),
            (Reason::Forfeit, Some(name)) => tr!("{name} forfeited", name),
        })
    }
}

/// The sentences for a piece's turn and win. Each is written out, since a name changes its form inside a sentence in many languages.
fn turn_and_win(piece: Piece) -> (String, String) {
    match piece {
        Piece::Cross => (tr!("X’s Turn"), tr!("X Wins")),
        Piece::Ring => (tr!("O’s Turn"), tr!("O Wins")),
        Piece::Yellow => (tr!("Yellow’s Turn"), tr!("Yellow Wins")),
        Piece::Red => (tr!("Red’s Turn"), tr!("Red Wins")),
        Piece::Black => (tr!("Black’s Turn"), tr!("Black Wins")),
        Piece::White => (tr!("White’s Turn"), tr!("White Wins")),
    }
}

pub fn versus(names: &BySide<String>) -> String {
    format!("{} — {}", names.first, names.second)
}

/// The time on a clock. It is rounded up, so that it shows 0:00 only once the time is out.
pub fn clock(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
