//! Problems out of a user's file. Their wins may be long, so a plugin finds them and judges each move.

use std::time::Duration;

use ai_api::{Attack, Board, Cell, Finding, Outcome, Rules, Value};
use inarow_game::{EngineSpec, Game};
use inarow_host::{Catalog, Engine, PluginError};

use super::inquiry::{analyse_until, follow_to_end, on_all_cores, prove_within};
use super::threats::winning_cells;

const TIME_FOR_A_PROBLEM: Duration = Duration::from_secs(5);
/// Most defences lose to fours at once.
const TIME_FOR_A_GLANCE: Duration = Duration::from_millis(50);

type Result<T> = std::result::Result<T, PluginError>;

/// A position in which the side to move has a proven win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub start: Board,
    /// How it is to be won, in a game that has fours and threats.
    pub attack: Option<Attack>,
    /// Both sides' moves to the end.
    pub solution: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The move wins, and these follow it to the end, from the toughest defence on.
    Wins(Vec<Cell>),
    /// The task asks for fours, and the move makes none.
    NoFour,
    /// No win is left after this reply, if there is one.
    Fails(Option<Cell>),
    /// No win was found in the time after this reply, though there may be one.
    Unproven(Cell),
}

/// The plugin that examines problems of a game.
pub fn choose_examiner(catalog: &Catalog, rules: Rules) -> Option<EngineSpec> {
    crate::choose_prover(catalog, rules, None).or_else(|| crate::choose(catalog, rules, None))
}

/// The position that a game in a file of problems poses. Moves after a set-up are its solution.
pub fn posed_by(game: &Game) -> Board {
    if game.board().set_up().is_some() { game.board_at(0) } else { game.board().clone() }
}

pub struct Examiner<'a> {
    pub engine: &'a mut Engine,
    pub cancelled: &'a dyn Fn() -> bool,
}

impl Examiner<'_> {
    /// The problem that `board` is, if a win is found.
    pub fn solve(&mut self, board: &Board) -> Result<Option<Problem>> {
        let problem = |attack, solution| Some(Problem { start: board.clone(), attack, solution });
        if board.outcome().is_some() {
            return Ok(None);
        } else if !self.engine.info().proves() {
            let won = self.best_play(board)?.filter(|(value, _)| matches!(value, Value::Win(_)));
            return Ok(won.and_then(|(_, line)| problem(None, line)));
        }
        for attack in [Attack::Fours, Attack::Threats] {
            if let Finding::Win(line) = self.prove(board, attack, TIME_FOR_A_PROBLEM)? {
                return Ok(problem(Some(attack), line));
            }
        }
        Ok(None)
    }

    /// Judges the attacker's move, which is the last on `board`. Any move that wins in the way that is asked for is right.
    pub fn judge(&mut self, board: &Board, attack: Option<Attack>) -> Result<Ruling> {
        let attacker = !board.to_move();
        if let Some(outcome) = board.outcome() {
            return Ok(if outcome == Outcome::Win(attacker) {
                Ruling::Wins(Vec::new())
            } else {
                Ruling::Fails(None)
            });
        }
        let Some(attack) = attack else {
            return Ok(match self.best_play(board)? {
                Some((Value::Loss(_), line)) => Ruling::Wins(line),
                Some((value, line)) if value.is_proven() => Ruling::Fails(line.first().copied()),
                other => other
                    .and_then(|(_, line)| line.first().copied())
                    .map_or(Ruling::Fails(None), Ruling::Unproven),
            });
        };
        let blocks = winning_cells(board, attacker);
        if attack == Attack::Fours && blocks.is_empty() {
            return Ok(Ruling::NoFour);
        }
        self.try_defences(board, attack, &blocks)
    }

    fn try_defences(&mut self, board: &Board, attack: Attack, blocks: &[Cell]) -> Result<Ruling> {
        let defender = board.to_move();
        let last = board.last_move().unwrap_or(Cell::PASS);
        let mut defences = Vec::from_iter(board.fair_moves());
        // One that holds is likely to be near, and ends the search.
        defences.sort_by_key(|&cell| {
            (!board.would_win(cell, defender), !blocks.contains(&cell), cell.distance(last))
        });
        let mut toughest = Vec::new();
        for defence in defences {
            let after = board.after(defence);
            let mut finding = Finding::NoWin;
            if after.outcome().is_none() {
                let time =
                    if attack == Attack::Fours { TIME_FOR_A_PROBLEM } else { TIME_FOR_A_GLANCE };
                finding = self.prove(&after, Attack::Fours, time)?;
                if attack == Attack::Threats && !matches!(finding, Finding::Win(_)) {
                    finding = self.prove(&after, attack, TIME_FOR_A_PROBLEM)?;
                }
            }
            match finding {
                Finding::Win(line) if line.len() >= toughest.len() => {
                    toughest = [&[defence], &line[..]].concat();
                }
                Finding::Win(_) => {}
                Finding::NoWin => return Ok(Ruling::Fails(Some(defence))),
                Finding::Unknown => return Ok(Ruling::Unproven(defence)),
            }
        }
        Ok(Ruling::Wins(toughest))
    }

    fn prove(&mut self, board: &Board, attack: Attack, time: Duration) -> Result<Finding> {
        prove_within(self.engine, board, attack, time, self.cancelled)
    }

    /// The value of `board`, and the best play: to the end, if that is proven.
    fn best_play(&mut self, board: &Board) -> Result<Option<(Value, Vec<Cell>)>> {
        let asked = (0, on_all_cores(TIME_FOR_A_PROBLEM));
        let mut analyse =
            |board: &Board| analyse_until(self.engine, board, asked, self.cancelled, |_| false);
        let Some(mut evaluation) = analyse(board)? else { return Ok(None) };
        if matches!(evaluation.value, Value::Win(_) | Value::Loss(_)) {
            follow_to_end(board.clone(), &mut evaluation, analyse)?;
        } else if evaluation.line.is_empty() {
            evaluation.line.push(evaluation.moves[0].cell);
        }
        Ok(Some((evaluation.value, evaluation.line)))
    }
}
