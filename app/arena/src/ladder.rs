//! For each game, a row of opponents from the gentlest up. Each is an engine's level, and goes by
//! an animal's name.

use std::collections::HashMap;
use std::sync::LazyLock;

use ai_api::Rules;
use inarow_game::EngineSpec;
use serde::Deserialize;
use tr::tr;

static LADDERS: LazyLock<HashMap<Rules, Vec<Rung>>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/ladders.toml")).expect("a test reads the ladders")
});

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Rung {
    pub animal: Animal,
    pub engine: EngineSpec,
    /// Whether nobody can beat this opponent, so that a draw on the board passes the rung.
    #[serde(default)]
    pub unbeatable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Animal {
    Snail,
    Chick,
    Rabbit,
    Frog,
    Hedgehog,
    Cat,
    Bear,
    Fox,
    Owl,
    Tiger,
}

/// The rungs of a game, the lowest first. Most custom games have none.
pub fn rungs(rules: Rules) -> &'static [Rung] {
    LADDERS.get(&rules).map_or(&[], Vec::as_slice)
}

/// The place of `engine` on the ladder of a game. Its options make no difference.
pub fn place_of(rules: Rules, engine: &EngineSpec) -> Option<usize> {
    rungs(rules)
        .iter()
        .position(|rung| rung.engine.plugin == engine.plugin && rung.engine.level == engine.level)
}

pub fn animal_of(rules: Rules, engine: &EngineSpec) -> Option<Animal> {
    Some(rungs(rules)[place_of(rules, engine)?].animal)
}

impl Animal {
    pub fn name(self) -> String {
        match self {
            Animal::Snail => tr!("Snail"),
            Animal::Chick => tr!("Chick"),
            Animal::Rabbit => tr!("Rabbit"),
            Animal::Frog => tr!("Frog"),
            Animal::Hedgehog => tr!("Hedgehog"),
            Animal::Cat => tr!("Cat"),
            Animal::Bear => tr!("Bear"),
            Animal::Fox => tr!("Fox"),
            Animal::Owl => tr!("Owl"),
            Animal::Tiger => tr!("Tiger"),
        }
    }
}

#[cfg(test)]
mod tests {
    use inarow_game::form::Preset;
    use itertools::Itertools;

    use super::*;
    use crate::strength;

    #[test]
    fn each_named_game_has_a_ladder_of_different_animals_whose_measured_ratings_rise() {
        for rules in Preset::ALL.into_iter().filter_map(Preset::rules) {
            let rungs = rungs(rules);
            let ratings = rungs.iter().map(|rung| strength::rating(rules, &rung.engine).unwrap());
            assert!((5..=10).contains(&rungs.len()), "{rules}");
            assert!(rungs.iter().map(|rung| rung.animal).all_unique(), "{rules}");
            assert!(ratings.is_sorted_by(|lower, higher| lower < higher), "{rules}");
        }
    }
}
