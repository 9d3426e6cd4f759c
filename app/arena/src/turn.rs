//! What an engine does on its turn, under an opening rule too.

use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, Side};
use inarow_game::{Area, Choice, Game, OpeningRule, Referee, Step, Task, TimeControl};
use inarow_host::{Engine, FileKind, GameClock, PluginError};
use itertools::Itertools;
use rand::seq::SliceRandom;

use super::balance::Judge;

/// The thinking time that pays for each set of Swap2's stones that an engine chooses among.
const TIME_PER_CANDIDATE: Duration = Duration::from_millis(8);
const MOST_CANDIDATES: u128 = 64;

/// Asks for one or more legal steps for the player on [turn](Game::turn) in `game`, which is not
/// over. Once `cancelled` says so, the steps are not worth having.
///
/// A Gomocup engine may know Swap2. Any other goes by its analysis: it places stones that favour
/// neither colour, and takes the colour that it prefers. With no analysis it places them by chance,
/// and takes White.
pub fn take_turn(
    engine: &mut Engine,
    game: &Game,
    seed: u64,
    budget: Budget,
    cancelled: &dyn Fn() -> bool,
) -> Result<Vec<Step>, PluginError> {
    if engine.info().kind == FileKind::Program {
        engine.set_clock(clock_on_turn(game));
    }
    if let Some(steps) = engine.swap2(game, seed, budget, cancelled)? {
        return Ok(steps);
    }
    let board = game.board();
    let mut judge = Judge::new(engine, seed, cancelled);
    if game.opening_rule().is_some_and(OpeningRule::is_for_renju)
        && let Some(steps) = judge.take_renju_turn(game, budget)?
    {
        return Ok(steps);
    }
    let added = |after: Option<Board>| {
        let moves = after.iter().flat_map(|after| &after.moves()[board.moves().len()..]);
        moves.map(|&cell| Step::Move(cell)).collect()
    };
    let turn = game.turn();
    Ok(match turn.task {
        Task::Move | Task::Offer(_) | Task::Pick if turn.area.is_none() => {
            vec![Step::Move(judge.engine.choose(board, seed, budget, cancelled)?)]
        }
        Task::Move | Task::Offer(_) | Task::Pick => match innermost_cells(game)[..] {
            [only] => vec![Step::Move(only)],
            ref cells => {
                let mut boards: Vec<Board> = cells.iter().map(|&cell| board.after(cell)).collect();
                boards.shuffle(&mut judge.rng);
                added(judge.nearest(boards, 0.0, budget)?)
            }
        },
        Task::Place(stones) => {
            let count = budget.time.as_millis() / TIME_PER_CANDIDATE.as_millis();
            let count = count.min(MOST_CANDIDATES);
            let boards = (0..=count).map(|_| judge.scatter(board.clone(), stones)).collect();
            added(judge.nearest(boards, 0.5, budget)?)
        }
        Task::Choose(_) => {
            let white_trails = judge.chances(board, budget)?.is_some_and(|white| white < 0.5);
            vec![Step::Choose(Choice::Take(if white_trails { Side::First } else { Side::Second }))]
        }
    })
}

/// Of the cells that the opening rule allows, those nearest to the centre.
fn innermost_cells(game: &Game) -> Vec<Cell> {
    game.allowed_cells().min_set_by_key(|cell| cell.distance(Area::centre(game.rules())))
}

/// The clock of the player on turn, if the game has one.
fn clock_on_turn(game: &Game) -> Option<GameClock> {
    let Some(TimeControl::Clock(clock)) = game.details().time_control else { return None };
    // A new referee's clocks are stopped, so any moment gives the same reading.
    let left = Referee::new(game.clone()).time_left(game.turn().seat, Instant::now())?;
    Some(GameClock { whole: clock.base(), left })
}
