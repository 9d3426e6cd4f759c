//! The report's page, which is for everyone, and so holds no log and no path.

use std::cmp::Reverse;

use ai_api::{Rules, Side};
use inarow_game::{Reason, Tally};
use itertools::Itertools;
use serde_json::{Value, json};
use tr::tr;

use crate::Timing;
use crate::tournament::{Plan, Standings, TournamentGame};
use crate::viewer::{self, Page};

pub const PAGE: Page = Page {
    body: concat!(
        include_str!("../../../../../data/report/standings.html"),
        include_str!("../../../../../data/report/games.html"),
        include_str!("../../../../../data/report/faults.html"),
    ),
    style: include_str!("../../../../../data/report/style.css"),
    script: include_str!("../../../../../data/report/script.js"),
    is_served: false,
};
/// The most kinds of fault that are shown for one entrant. A message can hold a number that differs
/// every time.
const MOST_KINDS_OF_FAULT: usize = 12;

pub fn render(
    rules: Rules,
    conditions: &str,
    games: &[&TournamentGame],
    standings: &Standings,
) -> viewer::Result<String> {
    let Standings { field, paces, .. } = standings;
    let places = standings.places();
    let opponents = standings.opponents();
    let column = |&(rank, entrant): &(usize, usize)| json!({ "rank": rank, "label": field.entrants[entrant].label });
    let rows = places.iter().zip(1..).map(|(&(place, index), rank)| {
        let entrant = &field.entrants[index];
        let name = if entrant.label.plugin == *entrant.name { "" } else { &entrant.name };
        let total = standings.tally(index, None);
        let pace = paces[index];
        let against = |&(_, other)| meeting(other, standings.tally(index, Some(other)));
        json!({
            "index": index, "place": place, "rank": rank, "label": entrant.label, "name": name,
            "score": format!("{:.1}", 100.0 * total.score()), "elo": standings.elo(index).to_string(),
            "wins": total.wins, "draws": total.draws, "losses": total.losses,
            "mean": format!("{:.1}", pace.mean_ms()), "longest": format!("{:.1}", pace.longest_ms()),
            "overruns": pace.overruns, "forfeits": standings.faults[index],
            "against": Value::from_iter(opponents.iter().map(against)),
            "faults": faults(games, index),
            "points": standings.half_points.as_ref().map(|all| points(all[index])),
        })
    });
    let player = if standings.half_points.is_some() { tr!("Player") } else { tr!("Engine") };
    let labels = field.entrants.iter().map(|it| it.label.to_string());
    let data = script_data(rules, labels.collect(), games);
    let context = json!({
        "title": format!("{}: {rules}", tr!("Tournament")), "words": words(),
        "conditions": conditions, "player": player, "has_points": standings.half_points.is_some(),
        "rows": Value::from_iter(rows), "columns": Value::from_iter(opponents.iter().map(column)),
        "choosers": [player, tr!("Opponent")],
        "skipped": field.skipped, "skipped_count": field.skipped.len(),
    });
    PAGE.render(context, &data)
}

/// What the script that lists and shows the games needs.
pub fn script_data(rules: Rules, labels: Vec<String>, games: &[&TournamentGame]) -> Value {
    let (look, pieces) =
        if rules.gravity() { ("discs", ["yellow", "red"]) } else { ("stones", ["black", "white"]) };
    json!({
        "width": rules.width(), "height": rules.height(), "gravity": rules.gravity(),
        "look": look, "pieces": pieces, "labels": labels,
        "games": Value::from_iter(games.iter().copied().map(game)),
    })
}

/// A number of half points, as a tournament's table has it.
pub fn points(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".to_owned(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}

fn meeting(other: usize, tally: Tally) -> Value {
    let Tally { wins, losses, draws } = tally;
    json!({
        "other": other, "games": tally.games(), "points": points(2 * wins + draws),
        "tally": format!("+{wins} ={draws} −{losses}"),
        "lead": (i64::from(wins) - i64::from(losses)).signum(),
    })
}

/// Each message, with how often it came and the first game that it came in.
pub fn faults(games: &[&TournamentGame], entrant: usize) -> Value {
    let lost = games.iter().filter(|played| played.culprit() == Some(entrant));
    let kinds = lost.map(|it| (it.public_remark().unwrap_or_default(), it.number)).into_group_map();
    let sorted = kinds.iter().sorted_by_key(|(_, games)| (Reverse(games.len()), games[0]));
    let shown = sorted.take(MOST_KINDS_OF_FAULT);
    shown
        .map(|(text, games)| json!({ "message": text, "first": games[0], "count": games.len() }))
        .collect()
}

fn game(played: &TournamentGame) -> Value {
    let TournamentGame { number, entrants, game, .. } = played;
    let ending = game.ending();
    let index = |cell| viewer::cell_number(game.rules(), cell);
    let start = game.board_at(0);
    let why = ending.as_ref().map(|ending| match (played.public_remark(), ending.reason) {
        (Some(remark), _) => remark,
        (_, Some(Reason::Foul)) => tr!("A forbidden move"),
        _ => String::new(),
    });
    json!({
        "number": number, "entrants": Side::BOTH.map(|side| entrants[side]),
        "winner": ending.and_then(|it| it.winner).map(|side| side as u8), "why": why,
        "stones": Value::from_iter(start.stones().map(|(cell, side)| [index(cell), side as i32])),
        "begins": start.to_move() as u8, "opening": game.details().opening_plies,
        "moves": Value::from_iter(game.board().moves().iter().copied().map(index)),
        "times": Value::from_iter(game.tree().main_line().map(|id| game.tree().time_ms(id))),
    })
}

pub fn conditions(plan: &Plan, standings: &Standings) -> String {
    let games = tr!(
        "{done} of {n} Game" | "{done} of {n} Games" % standings.planned,
        done = standings.games()
    );
    let optional = [standings.repeats_summary(), standings.sprt_summary()];
    [games, time_limits(plan.timing)].into_iter().chain(optional.into_iter().flatten()).join(" · ")
}

pub fn time_limits(timing: Timing) -> String {
    let seconds = |ms| f64::from(ms) / 1000.0;
    let time = match timing.clock {
        Some(clock) => tr!(
            "A clock of {base} s, and {increment} s a move",
            base = seconds(clock.base_ms),
            increment = seconds(clock.increment_ms)
        ),
        None => tr!("{time} ms a move", time = timing.budget.time.as_millis()),
    };
    let nodes = timing.budget.nodes.map(|nodes| tr!("Nodes a move: {nodes}", nodes));
    let margin = timing.margin.map(|it| tr!("Margin: {time} ms", time = it.as_millis()));
    let reserve = timing.reserve.map(|it| tr!("Reserve: {time} ms", time = it.as_millis()));
    [Some(time), nodes, margin, reserve].into_iter().flatten().join(" · ")
}

pub fn words() -> Value {
    json!({
        "standings": tr!("Standings"), "points": tr!("Points"),
        "score": tr!("Score"), "elo": tr!("Elo"),
        "wins": tr!("Won"), "draws": tr!("Drawn"), "losses": tr!("Lost"),
        "mean": tr!("Mean, ms"), "longest": tr!("Longest, ms"),
        "overruns": tr!("Overruns"), "forfeits": tr!("Forfeits"),
        "elo_note": tr!("Elo is against the rest, with a 95% margin."),
        "cross_table": tr!("Cross-Table"),
        "cross_note": tr!("The points that each row took from each column. Choose one to see its games."),
        "games": tr!("Games"),  "anyone": tr!("Anyone"),
        "more": tr!("Show More"), "opening": tr!("opening"), "ms": tr!("ms"),
        "entrants": tr!("Faults"), "no_faults": tr!("It made no fault."),
        "first_in": tr!("first in game"), "left_out": tr!("Left Out"),
    })
}
