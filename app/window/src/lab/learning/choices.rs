//! Who can be trained at a game, and against whom.

use ai_api::Rules;
use inarow_game::EngineSpec;
use inarow_game::form::Preset;
use inarow_host::Catalog;
use tr::tr;

use super::trainer::Opponent;
use crate::widgets::picker::Options;
use crate::wording;

fn trains_itself(catalog: &Catalog, spec: &EngineSpec) -> bool {
    catalog.find(&spec.plugin).is_some_and(|listing| listing.info.trains_itself())
}

/// It chooses `wanted` if that learns, or else one that trains itself, or else the strongest level.
pub fn pupils(catalog: &Catalog, rules: Rules, wanted: Option<&EngineSpec>) -> Options<EngineSpec> {
    let mut named = wording::engines(catalog, rules, |info| info.learns());
    // Self-training serves all of a plugin's levels, and the first shows it most plainly.
    named.dedup_by(|(later, _), (first, _)| {
        later.plugin == first.plugin && trains_itself(catalog, first)
    });
    let is_wanted = |spec: &&EngineSpec| {
        let wanted = wanted.filter(|wanted| wanted.plugin == spec.plugin);
        wanted.is_some_and(|it| {
            it.level.is_none() || it.level == spec.level || trains_itself(catalog, it)
        })
    };
    let specs = || named.iter().map(|(spec, _)| spec);
    let chosen = specs().rfind(is_wanted).or(specs().find(|spec| trains_itself(catalog, spec)));
    Options { chosen: chosen.or(specs().next_back()).cloned(), named }
}

pub fn opponents(catalog: &Catalog, rules: Rules, pupil: Option<&EngineSpec>) -> Options<Opponent> {
    let engines = wording::engines(catalog, rules, |_| true).into_iter();
    let engines = engines.map(|(spec, name)| (Some(spec), name));
    let named = Vec::from_iter([(None, tr!("Itself"))].into_iter().chain(engines));
    let partner = Some(Preset::of(rules).sparring_partner());
    let needs_partner = !pupil.is_some_and(|pupil| trains_itself(catalog, pupil));
    let is_there = named.iter().any(|(opponent, _)| *opponent == partner);
    Options { named, chosen: Some(partner.filter(|_| needs_partner && is_there)) }
}
