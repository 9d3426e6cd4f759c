//! How strong the bundled engines are, from measured matches. `docs/performance.md` has the method.

use std::collections::HashMap;
use std::sync::LazyLock;

use ai_api::Rules;
use inarow_game::EngineSpec;

/// The number of steps on the window's scale of strength.
pub const GRADES: u8 = 10;

/// For each game, each engine's Elo above the weakest.
static RATINGS: LazyLock<HashMap<Rules, HashMap<EngineSpec, u32>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/strengths.toml")).unwrap_or_default()
});

/// The weakest engine's rating on the scale that a player is rated on.
const FLOOR: u32 = 400;

/// A measured engine's rating at this game, on the scale that a player is rated on.
pub fn rating(rules: Rules, engine: &EngineSpec) -> Option<u32> {
    Some(FLOOR + RATINGS.get(&rules)?.get(engine)?)
}

/// The measured engine whose rating is nearest to `wanted`, with that rating.
pub fn nearest(rules: Rules, wanted: u32) -> Option<(EngineSpec, u32)> {
    let rated = RATINGS.get(&rules)?.iter().map(|(engine, elo)| (engine.clone(), FLOOR + elo));
    rated.min_by_key(|(engine, rating)| (rating.abs_diff(wanted), engine.clone()))
}

/// A measured engine's grade, from 1 for the weakest at this game to [`GRADES`] for the strongest.
pub fn grade(rules: Rules, engine: &EngineSpec) -> Option<u8> {
    let ratings = RATINGS.get(&rules)?;
    let share = f64::from(*ratings.get(engine)?) / f64::from(*ratings.values().max()?).max(1.0);
    Some(1 + (share * f64::from(GRADES - 1)).round() as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chance_is_graded_below_search_in_every_named_game() {
        for &(name, rules) in Rules::PRESETS.iter() {
            let grade = |spec: &str| grade(rules, &spec.parse().unwrap()).expect(name);
            assert!(grade("classic:random") < grade("alphabeta:hard"), "{name}");
        }
    }
}
