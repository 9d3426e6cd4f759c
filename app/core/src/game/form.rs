//! What the form beside the board holds, and the game that it sets up. Its defaults are the only
//! place where the application knows a plugin by name.

use std::collections::BTreeMap;

use ai_api::{BySide, Rules, Side};
use serde::{Deserialize, Serialize};

use super::{Clock, EngineSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    TicTacToe,
    Connect4,
    Five,
    Gomoku,
    Custom,
}

impl Preset {
    pub const ALL: [Preset; 5] =
        [Preset::TicTacToe, Preset::Connect4, Preset::Five, Preset::Gomoku, Preset::Custom];

    pub fn preset(self) -> Option<Rules> {
        match self {
            Preset::TicTacToe => Some(Rules::TIC_TAC_TOE),
            Preset::Connect4 => Some(Rules::FOUR_IN_A_ROW),
            Preset::Five => Some(Rules::FIVE_IN_A_ROW),
            Preset::Gomoku => Some(Rules::GOMOKU),
            Preset::Custom => None,
        }
    }

    pub fn of(rules: Rules) -> Preset {
        Preset::ALL.into_iter().find(|game| game.preset() == Some(rules)).unwrap_or(Preset::Custom)
    }

    /// The plugin of this game's default opponent, at its strongest.
    pub fn champion(self) -> EngineSpec {
        let [opponent, _] = self.default_engines();
        EngineSpec { level: None, ..opponent }
    }

    /// Whom a learner trains against, unless another is chosen. On 3×3 chance finds every weak
    /// spot; on larger boards it takes an opponent that makes threats.
    pub fn sparring_partner(self) -> EngineSpec {
        match self {
            Preset::TicTacToe => EngineSpec::new("classic", Some("random")),
            _ => EngineSpec::new("alphabeta", Some("easy")),
        }
    }

    /// The opponent, and its rival in a game between two computers.
    pub(crate) fn default_engines(self) -> [EngineSpec; 2] {
        let opponent = match self {
            Preset::TicTacToe => EngineSpec::new("learner", None),
            Preset::Connect4 => EngineSpec::new("solver", Some("beginner")),
            Preset::Five | Preset::Gomoku => EngineSpec::new("tactician", Some("beginner")),
            Preset::Custom => EngineSpec::new("alphabeta", Some("easy")),
        };
        [opponent, EngineSpec::new("classic", None)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Players {
    #[default]
    One,
    Two,
    Computers,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FirstMove {
    #[default]
    You,
    Computer,
}

/// The two places on the form where an engine is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A person's opponent, or the first of two computers.
    Opponent,
    /// The second of two computers.
    Rival,
}

/// What is remembered for each game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    pub players: Players,
    pub first_move: FirstMove,
    pub opponent: Option<EngineSpec>,
    pub rival: Option<EngineSpec>,
    pub clock: Option<Clock>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    game: Preset,
    custom: Rules,
    /// Of the two people who play each other.
    names: [String; 2],
    choices: BTreeMap<Preset, Choices>,
}

/// One change that the user makes to the form.
#[derive(Clone, Debug)]
pub enum Edit {
    Game(Preset),
    Custom(Rules),
    Players(Players),
    FirstMove(FirstMove),
    Engine(Role, EngineSpec),
    Clock(Option<Clock>),
    /// That of the first or the second of two people.
    Name(Side, String),
}

impl Default for Form {
    fn default() -> Form {
        let custom = Rules::FOUR_IN_A_ROW.with_gravity(false);
        Form { game: Preset::Connect4, custom, names: Default::default(), choices: BTreeMap::new() }
    }
}

impl Form {
    pub fn game(&self) -> Preset {
        self.game
    }

    pub fn custom(&self) -> Rules {
        self.custom
    }

    pub fn rules(&self) -> Rules {
        self.game.preset().unwrap_or(self.custom)
    }

    pub fn players(&self) -> Players {
        self.choices().players
    }

    pub fn first_move(&self) -> FirstMove {
        self.choices().first_move
    }

    /// Two computers play without one.
    pub fn clock(&self) -> Option<Clock> {
        self.choices().clock.filter(|_| self.players() != Players::Computers)
    }

    /// As they were typed.
    pub fn names(&self) -> BySide<&str> {
        BySide::from_fn(|side| self.names[side as usize].as_str())
    }

    pub(crate) fn choices(&self) -> Choices {
        self.choices.get(&self.game).cloned().unwrap_or_default()
    }

    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Game(game) => self.game = game,
            Edit::Custom(rules) => self.custom = rules,
            Edit::Players(players) => self.choices_mut().players = players,
            Edit::FirstMove(first_move) => self.choices_mut().first_move = first_move,
            Edit::Engine(Role::Opponent, spec) => self.choices_mut().opponent = Some(spec),
            Edit::Engine(Role::Rival, spec) => self.choices_mut().rival = Some(spec),
            Edit::Clock(clock) => self.choices_mut().clock = clock,
            Edit::Name(side, name) => self.names[side as usize] = name,
        }
    }

    /// Turns to the game that has these rules.
    pub fn turn_to(&mut self, rules: Rules) {
        if self.rules() != rules {
            self.game = Preset::of(rules);
            if self.game == Preset::Custom {
                self.custom = rules;
            }
        }
    }

    fn choices_mut(&mut self) -> &mut Choices {
        self.choices.entry(self.game).or_default()
    }
}
