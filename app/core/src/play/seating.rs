//! The game that the form sets up, given the plugins that there are.

use ai_api::BySide;

use super::session::{Seat, Setup};
use crate::game::EngineSpec;
use crate::game::form::{FirstMove, Form, Players, Role};
use crate::host::{Catalog, PluginInfo};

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
}

/// The level that `spec` spells out, if it is one of this plugin's.
fn level_of(spec: &EngineSpec, info: &PluginInfo) -> Option<usize> {
    let level = spec.level.as_deref().filter(|_| spec.plugin == info.id)?;
    info.level_index(Some(level))
}
