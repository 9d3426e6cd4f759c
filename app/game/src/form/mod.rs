//! What the form beside the board holds, and the game that it sets up. Its defaults are the only
//! place where the application knows a plugin by name.

mod adopting;

use std::collections::BTreeMap;

use ai_api::{BySide, Rules, Side};
use serde::{Deserialize, Serialize};

use super::{Clock, EngineSpec, OpeningRule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    TicTacToe,
    Connect4,
    Five,
    Gomoku,
    Renju,
    Custom,
}

impl Preset {
    pub const ALL: [Preset; 6] = [
        Preset::TicTacToe,
        Preset::Connect4,
        Preset::Five,
        Preset::Gomoku,
        Preset::Renju,
        Preset::Custom,
    ];

    pub fn rules(self) -> Option<Rules> {
        match self {
            Preset::TicTacToe => Some(Rules::TIC_TAC_TOE),
            Preset::Connect4 => Some(Rules::FOUR_IN_A_ROW),
            Preset::Five => Some(Rules::FIVE_IN_A_ROW),
            Preset::Gomoku => Some(Rules::GOMOKU),
            Preset::Renju => Some(Rules::RENJU),
            Preset::Custom => None,
        }
    }

    pub fn of(rules: Rules) -> Preset {
        Preset::ALL
            .into_iter()
            .find(|game| game.variants().contains(&rules))
            .unwrap_or(Preset::Custom)
    }

    /// The rules that go by this name, the usual ones first.
    fn variants(self) -> Vec<Rules> {
        match self {
            Preset::Gomoku => [Rules::GOMOKU, Rules::CARO]
                .into_iter()
                .flat_map(|it| [it, it.with_exact(true)])
                .collect(),
            _ => self.rules().into_iter().collect(),
        }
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

    /// Fixed opponents of rising strength, which examine a learner that has no fixed partner.
    pub fn examiners(self) -> Vec<EngineSpec> {
        let rungs: &[_] = match self {
            Preset::TicTacToe => {
                &[("classic", "random"), ("classic", "smart"), ("solver", "perfect")]
            }
            Preset::Connect4 => {
                &[("classic", "smart"), ("alphabeta", "easy"), ("alphabeta", "hard")]
            }
            Preset::Five | Preset::Gomoku | Preset::Renju => {
                &[("tactician", "beginner"), ("tactician", "easy"), ("tactician", "normal")]
            }
            Preset::Custom => &[("classic", "random"), ("classic", "smart"), ("alphabeta", "easy")],
        };
        rungs.iter().map(|&(plugin, level)| EngineSpec::new(plugin, Some(level))).collect()
    }

    /// The opponent, and its rival in a game between two computers.
    pub fn default_engines(self) -> [EngineSpec; 2] {
        let opponent = match self {
            Preset::TicTacToe => EngineSpec::new("learner", None),
            Preset::Connect4 => EngineSpec::new("solver", Some("novice")),
            Preset::Five | Preset::Gomoku | Preset::Renju => {
                EngineSpec::new("tactician", Some("sleepy"))
            }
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
pub struct Choices {
    pub players: Players,
    pub first_move: FirstMove,
    pub opponent: Option<EngineSpec>,
    pub rival: Option<EngineSpec>,
    pub clock: Option<Clock>,
    pub rule: Option<Rules>,
    pub opening: Option<OpeningRule>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    game: Preset,
    custom: Rules,
    /// The names of two people who play each other.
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
    /// Chooses one of [`Form::variants`].
    Rule(Rules),
    Opening(Option<OpeningRule>),
    /// Names the first or the second of two people.
    Name(Side, String),
}

impl Edit {
    /// The edits that seat one person opposite `opponent`, at the game that has these rules.
    pub fn facing(opponent: EngineSpec, rules: Rules) -> [Edit; 4] {
        let engine = Edit::Engine(Role::Opponent, opponent);
        [Edit::Game(Preset::of(rules)), Edit::Rule(rules), Edit::Players(Players::One), engine]
    }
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
        let chosen = self.choices().rule.filter(|rules| self.game.variants().contains(rules));
        chosen.or(self.game.rules()).unwrap_or(self.custom)
    }

    /// The rules that can be chosen for this game.
    pub fn variants(&self) -> Vec<Rules> {
        if self.game != Preset::Custom {
            return self.game.variants();
        }
        // Gravity takes the place of renju and Caro.
        let plain = self.custom.with_gravity(true).with_gravity(self.custom.gravity());
        [Ok(plain), plain.with_renju(), plain.with_caro()].into_iter().flatten().collect()
    }

    pub fn opening(&self) -> Option<OpeningRule> {
        self.choices().opening.filter(|rule| rule.fits(self.rules()))
    }

    pub fn players(&self) -> Players {
        self.choices().players
    }

    pub fn first_move(&self) -> FirstMove {
        self.choices().first_move
    }

    /// The chosen clock. Two computers play without one.
    pub fn clock(&self) -> Option<Clock> {
        if self.players() == Players::Computers { None } else { self.choices().clock }
    }

    /// The two people's names, as they were typed.
    pub fn names(&self) -> BySide<&str> {
        BySide::from_fn(|side| self.names[side as usize].as_str())
    }

    pub fn choices(&self) -> Choices {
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
            Edit::Rule(rules) if self.game == Preset::Custom => self.custom = rules,
            Edit::Rule(rules) => self.choices_mut().rule = Some(rules),
            Edit::Opening(rule) => self.choices_mut().opening = rule,
            Edit::Name(side, name) => self.names[side as usize] = name,
        }
    }

    /// Turns to the game that has these rules.
    pub fn turn_to(&mut self, rules: Rules) {
        if self.rules() != rules {
            self.game = Preset::of(rules);
            if self.rules() != rules {
                self.apply(Edit::Rule(rules));
            }
        }
    }

    fn choices_mut(&mut self) -> &mut Choices {
        self.choices.entry(self.game).or_default()
    }
}
