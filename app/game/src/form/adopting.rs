//! Making the form suit a game that comes to the board.

use ai_api::{Board, Side};

use super::{Edit, FirstMove, Form, Players, Role};
use crate::{Agent, Game, TimeControl, lone_person};

impl Form {
    /// Shows the rules, players and clock of a game that was played here.
    pub fn adopt(&mut self, game: &Game) {
        self.turn_to(game.rules());
        let players = game.starting_players();
        let edits = match Side::BOTH.map(|side| players[side].agent.engine().cloned()) {
            [None, None] => {
                let host =
                    if players.first.agent == Agent::Guest { Side::Second } else { Side::First };
                let name = |side: Side| players[side].name.clone().unwrap_or_default();
                vec![
                    Edit::Players(Players::Two),
                    Edit::Name(Side::First, name(host)),
                    Edit::Name(Side::Second, name(!host)),
                ]
            }
            [Some(first), Some(second)] => vec![
                Edit::Players(Players::Computers),
                Edit::Engine(Role::Opponent, first),
                Edit::Engine(Role::Rival, second),
            ],
            [Some(opponent), None] | [None, Some(opponent)] => vec![
                Edit::Players(Players::One),
                first_move_for(lone_person(&players).unwrap_or(Side::First)),
                Edit::Engine(Role::Opponent, opponent),
            ],
        };
        for edit in edits {
            self.apply(edit);
        }
        self.adopt_conditions(game);
    }

    /// Shows the opening and the clock of a game.
    pub fn adopt_conditions(&mut self, game: &Game) {
        self.apply(Edit::Opening(game.opening_rule()));
        match game.details().time_control {
            _ if self.players() == Players::Computers => {}
            Some(TimeControl::Clock(clock)) => self.apply(Edit::Clock(Some(clock))),
            _ => self.apply(Edit::Clock(None)),
        }
    }

    pub fn seat_person(&mut self, side: Side) {
        self.apply(first_move_for(side));
    }

    /// Turns to a position from elsewhere. Whoever plays on from it does so for the side to move.
    pub fn take_over(&mut self, board: &Board) {
        self.turn_to(board.rules());
        if board.outcome().is_none() {
            self.seat_person(board.to_move());
            if self.players() == Players::Computers {
                self.apply(Edit::Players(Players::One));
            }
        }
    }
}

fn first_move_for(person: Side) -> Edit {
    Edit::FirstMove(if person == Side::First { FirstMove::You } else { FirstMove::Computer })
}
