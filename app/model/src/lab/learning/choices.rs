//! Who can be trained at a game, and against whom.

use ai_api::Rules;
use inarow_game::EngineSpec;
use inarow_game::form::Preset;
use inarow_host::Catalog;
use tr::tr;

use super::Opponent;
use crate::{Options, wording};

fn trains_itself(catalog: &Catalog, spec: &EngineSpec) -> bool {
    catalog.find(&spec.plugin).is_some_and(|listing| listing.info.trains_itself())
}

/// The engines that learn. The chosen one is `wanted`, or else one that trains itself, or else
/// the strongest level.
pub fn pupils(catalog: &Catalog, rules: Rules, wanted: Option<&EngineSpec>) -> Options<EngineSpec> {
    let mut named = wording::engines(catalog, rules, |info| info.learns());
    // Self-training serves all of a plugin's levels, and the first shows it most plainly.
    named.dedup_by(|(later, _), (first, _)| {
        later.plugin == first.plugin && trains_itself(catalog, first)
    });
    let is_wanted = |spec: &&EngineSpec| {
        let Some(wanted) = wanted else { return false };
        let is_any_level = wanted.level.is_none() || trains_itself(catalog, wanted);
        wanted.plugin == spec.plugin && (is_any_level || wanted.level == spec.level)
    };
    let specs = || named.iter().map(|(spec, _)| spec);
    let self_taught = specs().find(|spec| trains_itself(catalog, spec));
    let chosen = specs().rfind(is_wanted).or(self_taught).or(specs().next_back());
    Options { chosen: chosen.cloned(), named }
}

/// The pupil's possible opponents. One that cannot train itself gets the game's sparring partner.
pub fn opponents(catalog: &Catalog, rules: Rules, pupil: Option<&EngineSpec>) -> Options<Opponent> {
    let mut named = vec![(None, tr!("Itself"))];
    for (spec, name) in wording::engines(catalog, rules, |_| true) {
        named.push((Some(spec), name));
    }
    let partner = Some(Preset::of(rules).sparring_partner());
    let needs_partner = !pupil.is_some_and(|pupil| trains_itself(catalog, pupil));
    let is_there = named.iter().any(|(opponent, _)| *opponent == partner);
    Options { named, chosen: Some(if needs_partner && is_there { partner } else { None }) }
}
