use ai_api::Rules;
use inarow_arena::{ladder, strength};
use inarow_game::EngineSpec;
use serde::Serialize;

use super::Result;
use super::output::{Output, table, word};

#[derive(Serialize)]
struct Json {
    name: String,
    engine: &'static EngineSpec,
    rating: Option<u32>,
}

pub fn run(output: Output, rules: Rules) -> Result {
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for rung in ladder::rungs(rules) {
        let name = rung.animal.name();
        let rating = strength::rating(rules, &rung.engine);
        rows.push(vec![name.clone(), word(&rung.engine), word(rating)]);
        json.push(Json { name, engine: &rung.engine, rating });
    }
    output.print(table(&["NAME", "ENGINE", "RATING"], rows), json)
}
