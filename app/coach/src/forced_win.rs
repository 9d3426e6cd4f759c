//! The search for a forced win in one position, for someone who studies it.

use std::time::Duration;

use ai_api::{Attack, Board, Cell, Finding, Outcome};
use inarow_host::{Engine, PluginError};

use super::inquiry::prove_within;
use super::threats::passed;

const TIME_FOR_FOURS: Duration = Duration::from_secs(10);
const TIME_FOR_THREATS: Duration = Duration::from_secs(20);
/// Each move of the board gets this long to be seen to lose to fours, and each defence then gets more.
const TIME_FOR_A_MOVE: Duration = Duration::from_millis(50);
const TIME_FOR_A_DEFENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Has the side to move a forced win?
    Win,
    /// Would the other side have one, if the side to move passed?
    Threat,
    /// Which moves stop the other side's win by fours, and do they hold?
    Defences,
}

impl Question {
    pub const ALL: [Question; 3] = [Question::Win, Question::Threat, Question::Defences];
}

/// What is known so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Answer {
    #[default]
    Pending,
    /// The line begins with the winner's move, and ends the game.
    Win {
        attack: Attack,
        line: Vec<Cell>,
    },
    /// Fours do not win, and threats are being tried.
    NoFoursSoFar,
    /// Fours do not win, and of threats no more is known.
    NoFours,
    NoWin,
    Unknown,
    Defences(Defences),
}

/// The moves after which fours no longer win. Any other loses to fours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Defences {
    /// Those that lose to threats, each with the length of the line that was found.
    pub losing: Vec<(Cell, usize)>,
    /// Those against which no win was found.
    pub holding: Vec<Cell>,
    pub untried: Vec<Cell>,
}

pub(super) struct Investigation<'a> {
    pub engine: &'a mut Engine,
    pub cancelled: &'a dyn Fn() -> bool,
    pub tell: &'a dyn Fn(Answer),
}

impl Investigation<'_> {
    /// Tells each answer about `board`, which is not over. Each replaces the one before.
    pub fn answer(&mut self, question: Question, board: &Board) -> Result<(), PluginError> {
        let attacked = if question == Question::Win { Some(board.clone()) } else { passed(board) };
        let answer = match attacked {
            Some(attacked) if question == Question::Defences => {
                self.find_defences(board, &attacked)?
            }
            Some(attacked) => self.find_win(&attacked)?,
            None => Answer::Unknown,
        };
        (self.tell)(answer);
        Ok(())
    }

    fn prove(
        &mut self,
        board: &Board,
        attack: Attack,
        time: Duration,
    ) -> Result<Finding, PluginError> {
        prove_within(self.engine, board, attack, time, self.cancelled)
    }

    fn find_win(&mut self, board: &Board) -> Result<Answer, PluginError> {
        let by_fours = self.prove(board, Attack::Fours, TIME_FOR_FOURS)?;
        match by_fours {
            Finding::Win(line) => return Ok(Answer::Win { attack: Attack::Fours, line }),
            Finding::NoWin => (self.tell)(Answer::NoFoursSoFar),
            Finding::Unknown => {}
        }
        Ok(match self.prove(board, Attack::Threats, TIME_FOR_THREATS)? {
            Finding::Win(line) => Answer::Win { attack: Attack::Threats, line },
            Finding::NoWin => Answer::NoWin,
            Finding::Unknown if by_fours == Finding::NoWin => Answer::NoFours,
            Finding::Unknown => Answer::Unknown,
        })
    }

    /// `attacked` is `board` with the other side to move.
    fn find_defences(&mut self, board: &Board, attacked: &Board) -> Result<Answer, PluginError> {
        match self.prove(attacked, Attack::Fours, TIME_FOR_FOURS)? {
            Finding::Win(_) => {}
            Finding::NoWin => return Ok(Answer::NoFours),
            Finding::Unknown => return Ok(Answer::Unknown),
        }
        let mut defences = Defences::default();
        for cell in board.fair_moves().filter(|&cell| cell != Cell::PASS) {
            let next = board.after(cell);
            match next.outcome() {
                Some(Outcome::Win(winner)) if winner != board.to_move() => {}
                Some(_) => defences.holding.push(cell),
                None if matches!(
                    self.prove(&next, Attack::Fours, TIME_FOR_A_MOVE)?,
                    Finding::Win(_)
                ) => {}
                None => defences.untried.push(cell),
            }
        }
        while let Some(&cell) = defences.untried.first() {
            (self.tell)(Answer::Defences(defences.clone()));
            match self.prove(&board.after(cell), Attack::Threats, TIME_FOR_A_DEFENCE)? {
                Finding::Win(line) => defences.losing.push((cell, line.len())),
                Finding::NoWin | Finding::Unknown => defences.holding.push(cell),
            }
            defences.untried.remove(0);
        }
        Ok(Answer::Defences(defences))
    }
}
