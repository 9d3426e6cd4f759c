//! The results as JSON. Their fields are part of the command line's contract.

use ai_api::{Side, notation};
use inarow_game::{Ending, EngineSpec, Reason, Tally};
use serde::Serialize;

use crate::elo::Elo;
use crate::tournament::{Skipped, Sprt, Standings, TournamentGame, Verdict};

#[derive(Serialize)]
pub struct Summary<'a> {
    pairs: Vec<Pair<'a>>,
    pub(super) standings: Vec<Standing<'a>>,
    skipped: &'a [Skipped],
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<StopRule>,
    /// Only the report has the games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) games: Option<Vec<Game<'a>>>,
}

#[derive(Serialize)]
struct Pair<'a> {
    a: &'a EngineSpec,
    b: &'a EngineSpec,
    #[serde(flatten)]
    score: Score,
}

#[derive(Serialize)]
pub struct Standing<'a> {
    place: usize,
    engine: &'a EngineSpec,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<f64>,
    #[serde(flatten)]
    score: Score,
    mean_ms: f64,
    longest_ms: f64,
    overruns: u64,
}

#[derive(Serialize)]
struct Score {
    #[serde(flatten)]
    tally: Tally,
    forfeits: u32,
    elo: f64,
    elo_margin: f64,
    distinct: u32,
}

#[derive(Serialize)]
struct StopRule {
    llr: f64,
    bound: f64,
    accepted: Option<Verdict>,
    pentanomial: [u32; 5],
}

#[derive(Serialize)]
pub struct Game<'a> {
    number: u64,
    first: &'a EngineSpec,
    second: &'a EngineSpec,
    result: Option<&'static str>,
    reason: Option<Reason>,
    fault: Option<String>,
    opening_plies: usize,
    moves: String,
}

pub fn summary(standings: &Standings) -> Summary<'_> {
    let Standings { field, pairings, faults, paces, .. } = standings;
    let score = |tally, distinct: Tally, forfeits| {
        let elo = Elo::of(distinct);
        Score {
            tally,
            forfeits,
            elo: elo.difference,
            elo_margin: elo.margin,
            distinct: distinct.games(),
        }
    };
    let pairs = pairings.iter().map(|pair| Pair {
        a: &field.entrants[pair.a].label,
        b: &field.entrants[pair.b].label,
        score: score(pair.tally, pair.distinct, pair.forfeits),
    });
    let places = standings.places().into_iter().map(|(place, index)| Standing {
        place,
        engine: &field.entrants[index].label,
        name: &field.entrants[index].name,
        points: standings.half_points.as_ref().map(|all| f64::from(all[index]) / 2.0),
        score: score(standings.tally(index, None), standings.distinct(index), faults[index]),
        mean_ms: paces[index].mean_ms(),
        longest_ms: paces[index].longest_ms(),
        overruns: paces[index].overruns,
    });
    let sprt = standings.sprt.map(|(sprt, pairs)| StopRule {
        llr: sprt.llr(pairs),
        bound: Sprt::bound(),
        accepted: sprt.verdict(pairs),
        pentanomial: pairs.counts,
    });
    let skipped = &field.skipped;
    Summary { pairs: pairs.collect(), standings: places.collect(), skipped, sprt, games: None }
}

pub fn game<'a>(played: &TournamentGame, standings: &'a Standings) -> Game<'a> {
    let label = |side: Side| &standings.field.entrants[played.entrants[side]].label;
    let ending = played.game.ending();
    Game {
        number: played.number,
        first: label(Side::First),
        second: label(Side::Second),
        result: ending.as_ref().map(Ending::result_name),
        reason: ending.and_then(|ending| ending.reason),
        fault: played.public_remark(),
        opening_plies: played.game.details().opening_plies,
        moves: notation::format_position(played.game.board()),
    }
}
