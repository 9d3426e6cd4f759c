mod animation;
mod web_page;

use ai_api::{Board, notation};

fn board(rules: &str, position: &str) -> Board {
    notation::parse(rules.parse().unwrap(), position).unwrap()
}
