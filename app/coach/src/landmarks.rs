//! The moves of a reviewed game that a person is taken to.

use ai_api::Board;
use inarow_game::{Ending, Game, lone_person};

use super::{Blame, Grade, Judgement, Praise, Review};

/// The moves that are flagged, each by the number of moves before it.
pub fn flagged(judgements: &[Judgement]) -> impl DoubleEndedIterator<Item = usize> {
    (0..judgements.len()).filter(|&ply| judgements[ply].is_flagged())
}

/// The loser's last oversight, or failing that their last slip. In a game that nobody won, anyone's.
pub fn turning_point(
    game: &Board,
    ending: Option<Ending>,
    judgements: &[Judgement],
) -> Option<usize> {
    let winner = ending.and_then(|ending| ending.winner);
    let own = || flagged(judgements).filter(|&ply| Some(game.side_at(ply)) != winner);
    let is_proven =
        |ply: &usize| judgements[*ply].slip.is_some_and(|it| it.grade == Grade::Mistake);
    let oversight = own().rfind(|&ply| judgements[ply].oversight.is_some());
    oversight.or_else(|| own().rfind(is_proven)).or_else(|| own().next_back())
}

/// The move at which a review opens: the turning point, unless that is hard to see.
pub fn first_shown(game: &Game, judgements: &[Judgement]) -> Option<usize> {
    turning_point(game.board(), game.ending(), judgements).filter(|&ply| !judgements[ply].is_deep())
}

/// A move that mattered.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// The number of moves before it.
    pub ply: usize,
    pub remark: Remark,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    Praise(Praise),
    Blame(Box<Blame>),
}

/// At most two moments of a finished game, in their order: the best move of a person, and an
/// oversight. That is the last one of a person who did not win, else of a person, else of the loser.
pub fn moments(game: &Game, cancelled: &dyn Fn() -> bool) -> Vec<Moment> {
    let mut review = Review::new(game.board().clone(), game.imposed_plies());
    review.search_moves(cancelled, &mut |_| {});
    let judgements = review.judgements();
    let winner = game.ending().and_then(|ending| ending.winner);
    let has_won = |ply| Some(game.board().side_at(ply)) == winner;
    let is_persons = |ply| game.player(game.board().side_at(ply)).agent.is_person();

    let praised = (0..judgements.len()).filter(|&ply| is_persons(ply));
    let best = praised.filter_map(|ply| Some((judgements[ply].praise?, ply))).max();
    let best = best.map(|(praise, ply)| Moment { ply, remark: Remark::Praise(praise) });

    let blamed = flagged(&judgements).filter(|&ply| is_persons(ply) || !has_won(ply));
    let worst = blamed.max_by_key(|&ply| (is_persons(ply), !has_won(ply), ply));
    let worst = worst.and_then(|ply| {
        Some(Moment { ply, remark: Remark::Blame(Box::new(review.blame(ply, &judgements[ply])?)) })
    });
    let mut moments: Vec<Moment> = best.into_iter().chain(worst).collect();
    moments.sort_by_key(|moment| moment.ply);
    moments
}

/// How many moves stay when one plays on from the position after `plies`. A last move that ended
/// the game or was a slip is taken back, but a slip of a person's opponent stays, to be punished.
pub fn retry_point(game: &Game, judgements: &[Judgement], plies: usize) -> usize {
    let Some(last) = plies.checked_sub(1) else { return 0 };
    let is_theirs = lone_person(&game.players()) == Some(!game.board().side_at(last));
    match game.board_at(plies).outcome() {
        Some(_) => last.saturating_sub(is_theirs.into()),
        None if judgements[last].is_flagged() && !is_theirs => last,
        None => plies,
    }
}

#[cfg(test)]
mod tests {
    use ai_api::{MoveValue, Rules, Value, notation};
    use inarow_game::{Agent, EngineSpec};

    use super::*;
    use crate::{Review, Slip};

    #[test]
    fn retry_takes_back_the_persons_slip_or_the_end_but_leaves_the_opponents_slip() {
        let board = notation::parse(Rules::TIC_TAC_TOE, "a1 b2 a2 a3 b1 c1").unwrap();
        let mut judgements = Review::new(board.clone(), 0).judgements();
        for ply in [3, 4] {
            let better = MoveValue { cell: judgements[ply].cell, value: Value::Draw, score: None };
            judgements[ply].slip = Some(Slip { grade: Grade::Mistake, better });
        }
        let mut game = Game::from(board);
        game.player_mut(ai_api::Side::Second).agent =
            Agent::Engine(EngineSpec::new("classic", None));
        let points = [0, 1, 4, 5, 6].map(|plies| retry_point(&game, &judgements, plies));
        assert_eq!(points, [0, 1, 4, 4, 4]);
        assert_eq!(turning_point(game.board(), game.ending(), &judgements), Some(4));
    }
}
