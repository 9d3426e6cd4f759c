//! What the analysis of every position of a game says about its moves.

use ai_api::{Board, Cell, Evaluation, MoveValue, Outcome, Value};
use inarow_game::boards::take_back_to;
use inarow_tactics::Tactics;

use super::oversight::NODES;
use super::value::{self, chance};
use super::{Advice, Blame, Cause, Oversight, OversightKind, Praise, Reach, blame};

/// An estimate must fall this far for the move to be flagged.
const TELLING_FALL: f32 = 0.25;
/// A smaller fall will do for a move that is proven to lose, and for a loser's worst move.
const LEAST_FALL: f32 = 0.06;
/// With smaller chances than this, a side is behind.
const LEVEL: f32 = 0.45;
/// The estimate that is given for a loss without a proof.
const NEARLY_LOST: Value = Value::Estimate(0.01);

/// A game, and whatever is known so far of its positions.
#[derive(Clone, Debug)]
pub struct Review {
    game: Board,
    /// The evaluation of each position, by the number of moves played.
    evaluations: Vec<Option<Evaluation>>,
    /// The oversight of each move, by the number of moves before it.
    oversights: Vec<Option<Oversight>>,
    praise: Vec<Option<Praise>>,
    /// So many of the first moves are an opening's, and nobody's mistake.
    imposed: usize,
}

/// One more thing that is known of a game, with the number of moves before it.
#[derive(Clone, Debug)]
pub enum Found {
    Position(usize, Evaluation),
    Oversight(usize, Oversight),
    Praise(usize, Praise),
}

/// One move. Both values are for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub cell: Cell,
    pub before: Value,
    pub after: Value,
    pub slip: Option<Slip>,
    pub oversight: Option<OversightKind>,
    /// What the move did well. A flagged move has none.
    pub praise: Option<Praise>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slip {
    pub grade: Grade,
    pub better: MoveValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The move is proven to worsen the result.
    Mistake,
    /// The move seems to worsen the result, by an estimate.
    Doubtful,
}

impl Judgement {
    pub fn is_flagged(&self) -> bool {
        self.slip.is_some() || self.oversight.is_some()
    }

    /// Whether it is a slip that a person could hardly have seen.
    pub fn is_deep(&self) -> bool {
        let cause = self.slip.map(|slip| blame::by_value(self.after, slip.better));
        self.oversight.is_none() && matches!(cause, Some(Cause::HardToSee(_)))
    }

    fn fall(&self) -> f32 {
        chance(self.before).zip(chance(self.after)).map_or(0.0, |(before, after)| before - after)
    }

    fn grade(&self) -> Option<Grade> {
        if self.before.is_proven() && self.after.is_proven() {
            return (self.fall() > 0.0).then_some(Grade::Mistake);
        }
        let enough = if matches!(self.after, Value::Loss(_)) { LEAST_FALL } else { TELLING_FALL };
        (self.fall() >= enough).then_some(Grade::Doubtful)
    }
}

impl Review {
    pub fn new(game: Board, imposed: usize) -> Review {
        let plies = game.moves().len();
        Review {
            evaluations: vec![None; plies + 1],
            oversights: vec![None; plies],
            praise: vec![None; plies],
            game,
            imposed,
        }
    }

    /// Turns to a game from the same start, and keeps what is known of the moves that it shares.
    pub fn follow(&mut self, game: &Board) {
        let pairs = game.moves().iter().zip(self.game.moves());
        let shared = pairs.take_while(|(new, old)| new == old).count();
        self.evaluations.truncate(shared + 1);
        self.evaluations.resize(game.moves().len() + 1, None);
        self.oversights.truncate(shared);
        self.oversights.resize(game.moves().len(), None);
        self.praise.truncate(shared);
        self.praise.resize(game.moves().len(), None);
        self.game = game.clone();
    }

    pub fn take(&mut self, found: Found) {
        match found {
            Found::Position(plies, evaluation) => self.record(plies, evaluation),
            Found::Oversight(ply, oversight) => self.oversights[ply] = Some(oversight),
            Found::Praise(ply, praise) => self.praise[ply] = Some(praise),
        }
    }

    pub fn oversight(&self, ply: usize) -> Option<&Oversight> {
        self.oversights.get(ply)?.as_ref()
    }

    /// Finds every oversight and every move to praise, and tells `found` of each. It takes
    /// milliseconds for most games.
    pub fn search_moves(&mut self, cancelled: &dyn Fn() -> bool, found: &mut dyn FnMut(&Found)) {
        let mut tactics = Tactics::new(self.game.rules(), 0);
        for (ply, oversight) in
            Oversight::in_game(&self.game, self.imposed).take_while(|_| !cancelled())
        {
            let finding = if let Some(oversight) = oversight {
                Found::Oversight(ply, oversight)
            } else {
                tactics.allow(NODES);
                let praise = Praise::of(&mut tactics, &self.position(ply), self.game.moves()[ply]);
                let Ok(Some(praise)) = praise else { continue };
                Found::Praise(ply, praise)
            };
            found(&finding);
            self.take(finding);
        }
    }

    pub fn game(&self) -> &Board {
        &self.game
    }

    /// The board after the first `plies` moves.
    pub fn position(&self, plies: usize) -> Board {
        let mut board = self.game.clone();
        take_back_to(&mut board, plies);
        board
    }

    /// How many positions there are to analyse: all but one that ends the game.
    pub fn open_positions(&self) -> usize {
        self.game.moves().len() + usize::from(self.game.outcome().is_none())
    }

    pub fn analysed_positions(&self) -> usize {
        self.evaluations.iter().flatten().count()
    }

    pub fn evaluation(&self, plies: usize) -> Option<&Evaluation> {
        self.evaluations.get(plies)?.as_ref()
    }

    /// Takes what was found about the position after `plies` moves. A proof outranks a guess.
    pub fn record(&mut self, plies: usize, found: Evaluation) {
        let Some(known) = self.evaluations.get_mut(plies) else { return };
        if found.value.is_proven() || !known.as_ref().is_some_and(|known| known.value.is_proven()) {
            *known = Some(found);
        }
    }

    /// Every move in turn. They are judged from the last to the first, because the analysis of a
    /// later position sees further than that of the one before.
    pub fn judgements(&self) -> Vec<Judgement> {
        let moves = self.game.moves();
        let mut reply = match self.game.outcome() {
            Some(Outcome::Win(_)) if self.game.foul().is_some() => Value::Win(0),
            Some(Outcome::Win(_)) => Value::Loss(0),
            Some(Outcome::Draw) => Value::Draw,
            None => self.evaluation(moves.len()).map_or(Value::Unknown, |last| last.value),
        };
        let judge_next = |(ply, &cell): (usize, &Cell)| {
            let judgement = judge(cell, self.evaluation(ply), value::of_move(reply));
            reply = judgement.before;
            Judgement { oversight: self.oversight(ply).map(|it| it.kind), ..judgement }
        };
        let mut judgements: Vec<_> = moves.iter().enumerate().rev().map(judge_next).collect();
        judgements.reverse();
        self.flag_losers_worst(&mut judgements);
        for judgement in judgements.iter_mut().take(self.imposed) {
            judgement.slip = None;
        }
        for (judgement, &praise) in judgements.iter_mut().zip(&self.praise) {
            judgement.praise = if judgement.is_flagged() { None } else { praise };
        }
        judgements
    }

    /// A game can be lost by small steps, and the loser still wants to know where to look. So
    /// one move is flagged between the last level position and the end.
    fn flag_losers_worst(&self, judgements: &mut [Judgement]) {
        let Some(Outcome::Win(winner)) = self.game.outcome() else { return };
        let is_own = |ply: &usize| self.game.side_at(*ply) != winner;
        let stood_level = |ply: &usize| chance(judgements[*ply].before) >= Some(LEVEL);
        let decline = (0..judgements.len()).filter(is_own).rfind(stood_level).unwrap_or(0);
        let own = || (decline..judgements.len()).filter(is_own);
        let is_whole = self.analysed_positions() == self.open_positions();
        if !is_whole || own().any(|ply| judgements[ply].is_flagged()) {
            return;
        }
        let fall = |ply: &usize| judgements[*ply].fall();
        let worst = own().max_by(|one, other| fall(one).total_cmp(&fall(other)));
        if let Some(ply) = worst.filter(|ply| fall(ply) >= LEAST_FALL) {
            let better = self.evaluation(ply).and_then(|it| best_other(it, judgements[ply].cell));
            judgements[ply].slip = better.map(|better| Slip { grade: Grade::Doubtful, better });
        }
    }

    /// Why the move at `ply` was flagged.
    pub fn blame(&self, ply: usize, judgement: &Judgement) -> Option<Blame> {
        let board = self.position(ply);
        let line = self.line_from(ply + 1, judgement.after);

        match (self.oversight(ply), judgement.slip) {
            (Some(oversight), slip) => {
                let line = if slip.is_some() { line } else { &[] };
                Some(Blame::of_oversight(&board, judgement.cell, oversight, line))
            }
            (None, Some(slip)) => {
                Some(Blame::of_values(&board, judgement.cell, judgement.after, slip.better, line))
            }
            (None, None) => None,
        }
    }

    /// What the analysis would play in place of a slip.
    pub fn better(&self, ply: usize, judgement: &Judgement) -> Option<Advice> {
        let better = judgement.slip?.better;
        let evaluation = self.evaluation(ply)?;
        Some(Advice::on(&self.position(ply), better.cell, better.value, evaluation, Reach::Near))
    }

    /// What would have avoided the oversight at `ply`.
    pub fn remedy(&self, ply: usize) -> Option<Advice> {
        Some(Advice::instead_of(&self.position(ply), self.oversight(ply)?))
    }

    /// The play expected after a move that is worth `after`. Where only the game itself showed
    /// that the move loses, the game is the line.
    fn line_from(&self, plies: usize, after: Value) -> &[Cell] {
        // The loss may be proven though the reply that was played missed it.
        let is_punished =
            || self.judgements().get(plies).is_some_and(|it| matches!(it.after, Value::Win(_)));
        match (self.evaluation(plies), after) {
            (Some(found), _) if found.value.is_proven() || !after.is_proven() => &found.line,
            (_, Value::Loss(length)) if is_punished() => {
                let rest = &self.game.moves()[plies..];
                &rest[..rest.len().min(length as usize - 1)]
            }
            _ => &[],
        }
    }

    /// What the move at `ply` achieved, once its position has been analysed.
    pub fn merit(&self, ply: usize, judgement: &Judgement) -> Option<Advice> {
        let Judgement { cell, after, .. } = *judgement;
        let evaluation = self.evaluation(ply)?;
        let sequel = self.line_from(ply + 1, after);
        Some(Advice::along(&self.position(ply), cell, after, evaluation, sequel, Reach::Near))
    }
}

fn best_other(evaluation: &Evaluation, played: Cell) -> Option<MoveValue> {
    evaluation.moves.iter().copied().find(|other| other.cell != played)
}

/// Judges a move. `after` is what the later positions say that the move is worth.
fn judge(cell: Cell, evaluation: Option<&Evaluation>, after: Value) -> Judgement {
    let foreseen = evaluation.and_then(|it| it.moves.iter().find(|valued| valued.cell == cell));
    let after = match foreseen.map(|foreseen| foreseen.value) {
        Some(value) if !after.is_proven() && (value.is_proven() || after == Value::Unknown) => {
            value
        }
        _ => after,
    };
    let other = evaluation.and_then(|evaluation| best_other(evaluation, cell));
    let before = match (evaluation.map_or(Value::Unknown, |evaluation| evaluation.value), after) {
        (own, _) if own.is_proven() => own,
        (_, Value::Win(_)) => after,
        (Value::Unknown, _) => Value::Unknown,
        _ => estimate_of_best(after, other.map_or(Value::Unknown, |other| other.value)),
    };
    let judgement = Judgement { cell, before, after, slip: None, oversight: None, praise: None };
    let slip = judgement.grade().zip(other).map(|(grade, better)| Slip { grade, better });
    Judgement { slip, ..judgement }
}

/// The better of two moves, as an estimate: two moves prove nothing about a position with others.
fn estimate_of_best(one: Value, other: Value) -> Value {
    match chance(one).into_iter().chain(chance(other)).reduce(f32::max) {
        Some(0.0) => NEARLY_LOST,
        Some(chance) => Value::Estimate(chance),
        None => Value::Unknown,
    }
}
