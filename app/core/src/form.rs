//! What the form beside the board holds, and the game that it sets up. Its defaults are the only
//! place where the application knows a plugin by name.

use std::collections::BTreeMap;

use ai_api::{BySide, Rules};
use serde::{Deserialize, Serialize};

use crate::EngineSpec;
use crate::host::{Catalog, PluginInfo};
use crate::session::{Seat, Setup};

/// Who gives hints and reviews: the first of these that plays the game.
pub const DEFAULT_COACHES: [&str; 3] = ["solver", "tactician", "alphabeta"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    TicTacToe,
    Connect4,
    Five,
    Gomoku,
    Custom,
}

impl Game {
    pub const ALL: [Game; 5] =
        [Game::TicTacToe, Game::Connect4, Game::Five, Game::Gomoku, Game::Custom];

    pub fn preset(self) -> Option<Rules> {
        match self {
            Game::TicTacToe => Some(Rules::TIC_TAC_TOE),
            Game::Connect4 => Some(Rules::FOUR_IN_A_ROW),
            Game::Five => Some(Rules::FIVE_IN_A_ROW),
            Game::Gomoku => Some(Rules::GOMOKU),
            Game::Custom => None,
        }
    }

    pub fn of(rules: Rules) -> Game {
        Game::ALL.into_iter().find(|game| game.preset() == Some(rules)).unwrap_or(Game::Custom)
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
            Game::TicTacToe => EngineSpec::new("classic", Some("random")),
            _ => EngineSpec::new("alphabeta", Some("easy")),
        }
    }

    /// The opponent, and its rival in a game between two computers.
    fn default_engines(self) -> [EngineSpec; 2] {
        let opponent = match self {
            Game::TicTacToe => EngineSpec::new("learner", None),
            Game::Connect4 => EngineSpec::new("solver", Some("normal")),
            Game::Five | Game::Gomoku => EngineSpec::new("tactician", Some("normal")),
            Game::Custom => EngineSpec::new("alphabeta", Some("easy")),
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
struct Choices {
    players: Players,
    first_move: FirstMove,
    opponent: Option<EngineSpec>,
    rival: Option<EngineSpec>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Form {
    game: Game,
    custom: Rules,
    choices: BTreeMap<Game, Choices>,
}

/// One change that the user makes to the form.
#[derive(Clone, Debug)]
pub enum Edit {
    Game(Game),
    Custom(Rules),
    Players(Players),
    FirstMove(FirstMove),
    Engine(Role, EngineSpec),
}

impl Default for Form {
    fn default() -> Form {
        let custom = Rules::FOUR_IN_A_ROW.with_gravity(false);
        Form { game: Game::TicTacToe, custom, choices: BTreeMap::new() }
    }
}

impl Form {
    pub fn game(&self) -> Game {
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

    fn choices(&self) -> Choices {
        self.choices.get(&self.game).cloned().unwrap_or_default()
    }

    /// The engine in `role`: the one chosen, else the default, else any, whichever first plays this
    /// game. A choice whose plugin has gone is kept for when it comes back.
    pub fn engine(&self, role: Role, catalog: &Catalog) -> EngineSpec {
        let (choices, [opponent, rival]) = (self.choices(), self.game.default_engines());
        let (chosen, default) = match role {
            Role::Opponent => (choices.opponent, opponent),
            Role::Rival => (choices.rival, rival),
        };
        let wanted = chosen.unwrap_or_else(|| default.clone());
        let able = || catalog.supporting(self.rules()).map(|listing| &listing.info);
        let named = |spec: &EngineSpec| able().find(|info| info.id == spec.plugin);
        let Some(info) = named(&wanted).or_else(|| named(&default)).or_else(|| able().next())
        else {
            return wanted;
        };
        let level = [wanted, default].iter().find_map(|spec| level_of(spec, info));
        let level = level.map(|index| &info.levels[index]).or(info.levels.last());
        EngineSpec::new(&info.id, level.map(|level| level.id.as_str()))
    }

    pub fn setup(&self, catalog: &Catalog) -> Setup {
        let engine = |role| Seat::Engine(self.engine(role, catalog));
        let seats = match (self.players(), self.first_move()) {
            (Players::One, FirstMove::You) => BySide::new(Seat::Person, engine(Role::Opponent)),
            (Players::One, FirstMove::Computer) => {
                BySide::new(engine(Role::Opponent), Seat::Person)
            }
            (Players::Two, _) => BySide::new(Seat::Person, Seat::Person),
            (Players::Computers, _) => BySide::new(engine(Role::Opponent), engine(Role::Rival)),
        };
        Setup { rules: self.rules(), seats }
    }

    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Game(game) => self.game = game,
            Edit::Custom(rules) => self.custom = rules,
            Edit::Players(players) => self.choices_mut().players = players,
            Edit::FirstMove(first_move) => self.choices_mut().first_move = first_move,
            Edit::Engine(Role::Opponent, spec) => self.choices_mut().opponent = Some(spec),
            Edit::Engine(Role::Rival, spec) => self.choices_mut().rival = Some(spec),
        }
    }

    /// Turns to the game that has these rules.
    pub fn turn_to(&mut self, rules: Rules) {
        if self.rules() != rules {
            self.game = Game::of(rules);
            if self.game == Game::Custom {
                self.custom = rules;
            }
        }
    }

    /// Makes the form show a game that is being resumed.
    pub fn adopt(&mut self, setup: &Setup) {
        self.turn_to(setup.rules);
        let choices = self.choices_mut();
        match (setup.seats.first.engine().cloned(), setup.seats.second.engine().cloned()) {
            (None, None) => choices.players = Players::Two,
            (opponent @ Some(_), rival @ Some(_)) => {
                (choices.players, choices.opponent, choices.rival) =
                    (Players::Computers, opponent, rival);
            }
            (first, second) => {
                choices.players = Players::One;
                choices.first_move =
                    if first.is_some() { FirstMove::Computer } else { FirstMove::You };
                choices.opponent = first.or(second);
            }
        }
    }

    fn choices_mut(&mut self) -> &mut Choices {
        self.choices.entry(self.game).or_default()
    }
}

/// The level that `spec` spells out, if it is one of this plugin's.
fn level_of(spec: &EngineSpec, info: &PluginInfo) -> Option<usize> {
    let level = spec.level.as_deref().filter(|_| spec.plugin == info.id)?;
    info.level_index(Some(level))
}
