//! The players that the form names, among the plugins that there are.

use ai_api::{BySide, Rules, Side};
use inarow_game::form::{FirstMove, Form, Players, Role};
use inarow_game::{Agent, Clock, EngineSpec, OpeningRule, Player};
use inarow_host::{Catalog, PluginInfo};
use inarow_record as record;

/// What a new game is played with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub rules: Rules,
    /// Two people are listed in the form's order, and take the first move in turns.
    pub players: BySide<Player>,
    pub clock: Option<Clock>,
    pub opening: Option<OpeningRule>,
}

/// The engine in `role`: the one chosen, else the default, else any, whichever first plays this
/// game. A choice whose plugin has gone is kept for when it comes back.
pub fn seated_engine(form: &Form, role: Role, catalog: &Catalog) -> EngineSpec {
    let [opponent, rival] = form.game().default_engines();
    let (chosen, default) = match role {
        Role::Opponent => (form.choices().opponent, opponent),
        Role::Rival => (form.choices().rival, rival),
    };
    let wanted = chosen.unwrap_or_else(|| default.clone());
    let able = || catalog.supporting(form.rules()).map(|listing| &listing.info);
    let named = |spec: &EngineSpec| able().find(|info| spec.plugin == *info.id);
    let mut info = named(&wanted);
    if info.is_none() && !catalog.is_partial {
        info = named(&default).or_else(|| able().next());
    }
    let Some(info) = info else { return wanted };
    // An option that a new build of the plugin no longer has would stop it from playing.
    let mut options = wanted.options.clone();
    options.retain(|(name, value)| wanted.plugin == *info.id && info.setting(name, value).is_ok());
    let level = [wanted, default].iter().find_map(|spec| level_of(spec, info));
    let level = level.map(|index| &info.levels[index]).or(info.levels.last());
    EngineSpec { options, ..EngineSpec::new(&info.id, level.map(|level| level.id.as_str())) }
}

impl Lineup {
    pub fn of(form: &Form, catalog: &Catalog) -> Lineup {
        let engine = |role| Player::from(Agent::Engine(seated_engine(form, role, catalog)));
        let person = |agent, side| Player { name: record::label(form.names()[side]), agent };
        let you = Player::default();
        let opponent = engine(Role::Opponent);
        let players = match (form.players(), form.first_move()) {
            (Players::One, FirstMove::You) => BySide::new(you, opponent),
            (Players::One, FirstMove::Computer) => BySide::new(opponent, you),
            (Players::Two, _) => {
                BySide::new(person(Agent::Person, Side::First), person(Agent::Guest, Side::Second))
            }
            (Players::Computers, _) => BySide::new(opponent, engine(Role::Rival)),
        };
        Lineup { rules: form.rules(), players, clock: form.clock(), opening: form.opening() }
    }
}

/// The level that `spec` spells out, if it is one of this plugin's.
fn level_of(spec: &EngineSpec, info: &PluginInfo) -> Option<usize> {
    if spec.plugin != *info.id {
        return None;
    }
    info.level_index(Some(spec.level.as_deref()?))
}
