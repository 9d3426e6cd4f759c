//! Analysis: a value for each of the best moves, searched a ply deeper each time.

use std::cmp::Reverse;

use ai_api::{Board, Cell, Evaluation, MoveValue, Value};

use crate::search::{DECIDED, Meter, Move, Search, Shortcuts, Stopped, WIN};
use crate::trail::Trail;

/// With more moves than this only the best few get a value, since each costs a search.
const MOST_MOVES_ALL_VALUED: usize = 26;
const BEST_FEW: usize = 5;
/// The lead that is taken for odds of about three to one. It is a rough scale, not a fitted one.
const TELLING_LEAD: f32 = 80.0;
/// An estimate keeps this far from 0 and 1, which would read as certainty.
const LEAST_DOUBT: f32 = 0.01;

#[derive(Clone, Copy)]
struct Rated {
    candidate: Move,
    score: i32,
    value: Value,
}

pub fn analyze(
    board: &Board,
    meter: &Meter,
    shortcuts: Shortcuts,
    report: &mut dyn FnMut(&Evaluation),
) {
    let search = Search::new(board, meter, shortcuts, Trail::unwatched());
    let prover = Search::new(board, meter, shortcuts, Trail::unwatched()).thorough();
    let unrated = |candidate| Rated { candidate, score: 0, value: Value::Unknown };
    let moves: Vec<Rated> = search.all_moves().into_iter().map(unrated).collect();
    let valued = if moves.len() > MOST_MOVES_ALL_VALUED { BEST_FEW } else { moves.len() };
    let mut analyst = Analyst { board, meter, search, prover, moves, valued };
    report(&analyst.evaluation(0));
    for depth in 1..=analyst.plies_left() {
        if analyst.is_settled() || analyst.deepen(depth).is_err() {
            break;
        }
        report(&analyst.evaluation(depth));
    }
}

struct Analyst<'a> {
    board: &'a Board,
    meter: &'a Meter<'a>,
    search: Search<'a, 'a>,
    prover: Search<'a, 'a>,
    /// The moves, the best first.
    moves: Vec<Rated>,
    /// How many of the first moves have an exact score.
    valued: usize,
}

impl Analyst<'_> {
    fn plies_left(&self) -> u32 {
        (self.board.rules().cell_count() - self.board.stone_count()) as u32
    }

    fn is_settled(&self) -> bool {
        self.moves[..self.valued].iter().all(|rated| rated.value.is_proven())
    }

    fn deepen(&mut self, depth: u32) -> Result<(), Stopped> {
        let mut deeper: Vec<Rated> = Vec::new();
        for old in self.moves.clone() {
            // Below the last move that gets a value, it is enough to know that a move is no better.
            let floor = deeper.get(self.valued - 1).map_or(-WIN, |last| last.score);
            let rated = if old.value.is_proven() { old } else { self.rate(old, depth, floor)? };
            deeper.push(rated);
            deeper.sort_by_key(|rated| Reverse(rated.score));
        }
        self.moves = deeper;
        Ok(())
    }

    fn rate(&mut self, old: Rated, depth: u32, floor: i32) -> Result<Rated, Stopped> {
        let candidate = old.candidate;
        let score = self.search.score_move(candidate, depth, self.search.lead, floor, WIN)?;
        let plies = (WIN - score.abs()) as u32 - self.board.stone_count() as u32;
        // The search tries no pass, so where there is one it proves only what needs no defence.
        let is_complete = !self.board.rules().allows_passes();
        let is_decided = score.abs() > DECIDED && (is_complete || plies <= 2);
        let value = if score <= floor {
            Value::Unknown
        } else if is_decided && self.holds_everywhere(candidate, depth, score)? {
            if score > 0 { Value::Win(plies) } else { Value::Loss(plies) }
        } else if is_complete && depth == self.plies_left() && self.search.tries_all() {
            Value::Draw
        } else {
            // The side that moved last looks better than it is, so two depths are averaged.
            let steadier =
                if old.value == Value::Unknown { score } else { score.midpoint(old.score) };
            let chance = 1.0 / (1.0 + (-steadier as f32 / TELLING_LEAD).exp());
            Value::Estimate(chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT))
        };
        Ok(Rated { candidate, score, value })
    }

    /// Whether a decided `score` stands when distant cells are tried too.
    fn holds_everywhere(
        &mut self,
        candidate: Move,
        depth: u32,
        score: i32,
    ) -> Result<bool, Stopped> {
        if self.search.tries_all() {
            return Ok(true);
        }
        let found = self.prover.score_move(candidate, depth, 0, score - 1, score + 1)?;
        Ok(if score > 0 { found >= score } else { found <= score })
    }

    fn evaluation(&self, depth: u32) -> Evaluation {
        let valued = |rated: &Rated| MoveValue {
            cell: rated.candidate.cell,
            value: rated.value,
            score: (depth > 0).then_some(rated.score),
        };
        let moves: Vec<MoveValue> = self.moves[..self.valued].iter().map(valued).collect();
        // One move proves a win, but only all of them prove less. A line that is one piece short
        // is next to the cell that completes it, so that cell is always tried.
        let covers_all = self.search.tries_all() || moves[0].value == Value::Loss(2);
        let value = match moves[0].value {
            Value::Loss(_) if !covers_all || self.board.last_move() == Some(Cell::PASS) => {
                Value::Estimate(LEAST_DOUBT)
            }
            value => value,
        };
        Evaluation { value, line: vec![moves[0].cell], moves, depth, nodes: self.meter.nodes() }
    }
}
