//! A student's own page. It is made from that student's paper alone, and so holds nothing of another.

use serde_json::{Value, json};
use tr::tr;

use super::exam::{Paper, STUDENT};
use super::{Grade, Terms};
use crate::tournament::report::page as report;
use crate::viewer::{self, Page};

const PAGE: Page = Page {
    body: concat!(
        include_str!("../../../../data/report/grade.html"),
        "<div{{ if not rows }} hidden{{ endif }}>",
        include_str!("../../../../data/report/games.html"),
        "</div>",
    ),
    ..report::PAGE
};

pub fn render(terms: &Terms, grade: &Grade, paper: &Paper) -> viewer::Result<String> {
    let rules = terms.plan.rules;
    let games = Vec::from_iter(&paper.games);
    let mut labels = vec![grade.name.clone()];
    let mut rows = Vec::new();
    for (number, against) in (STUDENT + 1..).zip(&grade.against) {
        let tally = paper.tally(number, terms);
        labels.push(against.engine.clone());
        rows.push(json!({
            "index": number, "label": against.engine, "score": format!("{:.1}", 100.0 * against.score),
            "wins": tally.wins, "draws": tally.draws, "losses": tally.losses,
        }));
    }
    if games.is_empty() {
        rows.clear();
    }
    let answers = paper.answers.as_ref();
    let puzzles = answers.map(|it| {
        tr!("It solved {solved} of {set}. These are its misses.", solved = it.solved, set = it.set)
    });
    let context = json!({
        "title": grade.name, "error": grade.error, "log": paper.log,
        "conditions": format!("{rules} · {}", report::time_limits(terms.plan.timing)),
        "rows": rows, "faults": report::faults(&games, STUDENT), "choosers": [tr!("Opponent")],
        "puzzles": puzzles, "misses": answers.map(|it| &it.misses),
        "words": report::words(), "own_words": words(),
    });
    PAGE.render(context, &report::script_data(rules, labels, &games))
}

fn words() -> Value {
    json!({
        "results": tr!("Results"), "opponent": tr!("Opponent"), "puzzles": tr!("Puzzles"),
        "position": tr!("Position"), "played": tr!("Played"), "solution": tr!("Solution"),
        "log": tr!("What It Printed"),
    })
}
