//! The results as JSON. Their fields are part of the command line's contract.

use ai_api::Side;
use serde_json::{Value, json};

use crate::tournament::{Sprt, Standings, TournamentGame};
use inarow_game::Tally;

pub fn summary(standings: &Standings) -> Value {
    let Standings { field, pairings, faults, paces, .. } = standings;
    let label = |entrant: usize| &field.entrants[entrant].label;
    let pairs = pairings.iter().map(|pair| {
        row(
            json!({ "a": label(pair.a), "b": label(pair.b) }),
            pair.tally,
            pair.distinct,
            pair.forfeits,
        )
    });
    let places = standings.places().into_iter().map(|(place, entrant)| {
        let (name, pace) = (&field.entrants[entrant].name, paces[entrant]);
        let names = json!({ "place": place, "engine": label(entrant), "name": name });
        let mut row = row(
            names,
            standings.tally(entrant, None),
            standings.distinct(entrant),
            faults[entrant],
        );
        (row["mean_ms"], row["longest_ms"]) = (pace.mean_ms().into(), pace.longest_ms().into());
        row["overruns"] = pace.overruns.into();
        row
    });
    let skipped = field.skipped.iter().map(|it| json!({ "engine": it.engine, "error": it.error }));
    let mut value = json!({
        "pairs": Value::from_iter(pairs),
        "standings": Value::from_iter(places),
        "skipped": Value::from_iter(skipped),
    });
    if let Some((sprt, pairs)) = standings.sprt {
        value["sprt"] = json!({
            "llr": sprt.llr(pairs),
            "bound": Sprt::bound(),
            "accepted": sprt.verdict(pairs),
            "pentanomial": pairs.counts,
        });
    }
    value
}

fn row(mut names: Value, tally: Tally, distinct: Tally, forfeits: u32) -> Value {
    let Tally { wins, losses, draws } = tally;
    for (field, count) in
        [("wins", wins), ("losses", losses), ("draws", draws), ("forfeits", forfeits)]
    {
        names[field] = count.into();
    }
    let elo = crate::elo::Elo::of(distinct);
    names["elo"] = elo.difference.into();
    names["elo_margin"] = elo.margin.into();
    names["distinct"] = distinct.games().into();
    names
}

pub(super) fn game(played: &TournamentGame, standings: &Standings) -> Value {
    let label = |side: Side| &standings.field.entrants[played.entrants[side]].label;
    let game = &played.game;
    let ending = game.ending();
    json!({
        "number": played.number,
        "first": label(Side::First),
        "second": label(Side::Second),
        "result": ending.as_ref().map(|it| it.result_name()),
        "reason": ending.as_ref().and_then(|it| it.reason),
        "fault": played.public_remark(),
        "opening_plies": game.details().opening_plies,
        "moves": ai_api::notation::format_position(game.board()),
    })
}
