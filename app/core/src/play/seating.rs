//! Who sits where: the players that the form names, and the form that suits a game.

use ai_api::{Board, BySide, Rules, Side};

use crate::game::form::{Edit, FirstMove, Form, Players, Role};
use crate::game::{Agent, Clock, EngineSpec, Game, OpeningRule, Player, TimeControl, lone_person};
use crate::host::{Catalog, PluginInfo};
use crate::record;

/// What a new game is played with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub rules: Rules,
    /// Two people are listed in the form's order, and take the first move in turns.
    pub players: BySide<Player>,
    pub clock: Option<Clock>,
    pub opening: Option<OpeningRule>,
}

impl Form {
    /// The engine in `role`: the one chosen, else the default, else any, whichever first plays this
    /// game. A choice whose plugin has gone is kept for when it comes back.
    pub fn engine(&self, role: Role, catalog: &Catalog) -> EngineSpec {
        let (choices, [opponent, rival]) = (self.choices(), self.game().default_engines());
        let (chosen, default) = match role {
            Role::Opponent => (choices.opponent, opponent),
            Role::Rival => (choices.rival, rival),
        };
        let wanted = chosen.unwrap_or_else(|| default.clone());
        let able = || catalog.supporting(self.rules()).map(|listing| &listing.info);
        let named = |spec: &EngineSpec| able().find(|info| info.id == spec.plugin);
        let stand_in = || named(&default).or_else(|| able().next()).filter(|_| !catalog.is_partial);
        let Some(info) = named(&wanted).or_else(stand_in) else {
            return wanted;
        };
        // An option that a new build of the plugin no longer has would stop it from playing.
        let mut options = wanted.options.clone();
        options
            .retain(|(name, value)| wanted.plugin == info.id && info.setting(name, value).is_ok());
        let level = [wanted, default].iter().find_map(|spec| level_of(spec, info));
        let level = level.map(|index| &info.levels[index]).or(info.levels.last());
        EngineSpec { options, ..EngineSpec::new(&info.id, level.map(|level| level.id.as_str())) }
    }

    pub fn lineup(&self, catalog: &Catalog) -> Lineup {
        let engine = |role| Player::from(Agent::Engine(self.engine(role, catalog)));
        let person = |agent, side| Player { name: record::label(self.names()[side]), agent };
        let (you, opponent) = (Player::default(), engine(Role::Opponent));
        let players = match (self.players(), self.first_move()) {
            (Players::One, FirstMove::You) => BySide::new(you, opponent),
            (Players::One, FirstMove::Computer) => BySide::new(opponent, you),
            (Players::Two, _) => {
                BySide::new(person(Agent::Person, Side::First), person(Agent::Guest, Side::Second))
            }
            (Players::Computers, _) => BySide::new(opponent, engine(Role::Rival)),
        };
        Lineup { rules: self.rules(), players, clock: self.clock(), opening: self.opening() }
    }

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
    pub(super) fn adopt_conditions(&mut self, game: &Game) {
        self.apply(Edit::Opening(game.opening.as_ref().map(|opening| opening.rule)));
        match game.time_control {
            _ if self.players() == Players::Computers => {}
            Some(TimeControl::Clock(clock)) => self.apply(Edit::Clock(Some(clock))),
            _ => self.apply(Edit::Clock(None)),
        }
    }

    pub(super) fn seat_person(&mut self, side: Side) {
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

/// The level that `spec` spells out, if it is one of this plugin's.
fn level_of(spec: &EngineSpec, info: &PluginInfo) -> Option<usize> {
    let level = spec.level.as_deref().filter(|_| spec.plugin == info.id)?;
    info.level_index(Some(level))
}
