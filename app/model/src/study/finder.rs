//! Find Win: one question about the position on the board, which follows the moves that are tried.

use ai_api::{Attack, Board, Cell, Side};
use inarow_coach::forced_win::{Answer, Defences, Question};
use inarow_game::Mark;
use itertools::Itertools;
use tr::tr;

/// The most defences that a sentence names. The board marks them all.
const MOST_NAMED: usize = 6;

#[derive(Debug)]
pub struct Finder {
    board: Board,
    question: Question,
    answer: Answer,
    /// Why there is no answer.
    failure: Option<String>,
}

/// The answer in words.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub heading: String,
    pub text: String,
}

impl Finder {
    pub fn new(board: &Board, question: Question) -> Finder {
        Finder { board: board.clone(), question, answer: Answer::Pending, failure: None }
    }

    pub fn question(&self) -> Question {
        self.question
    }

    pub(super) fn ask(&mut self, question: Question) {
        if question != self.question {
            *self = Finder::new(&self.board, question);
        }
    }

    /// Turns to `board`, and keeps to the same attacker: after a move of the win come the defences to it,
    /// and after a defence the win again.
    pub(super) fn follow(&mut self, board: &Board) {
        if *board == self.board {
            return;
        }
        let question = match self.question {
            same if board.to_move() == self.board.to_move() => same,
            Question::Win => Question::Defences,
            Question::Threat | Question::Defences => Question::Win,
        };
        *self = Finder::new(board, question);
    }

    pub(super) fn take(&mut self, answer: Answer) {
        self.answer = answer;
    }

    pub(super) fn fail(&mut self, failure: String) {
        self.failure = Some(failure);
    }

    pub fn is_searching(&self) -> bool {
        let is_unfinished = match &self.answer {
            Answer::Pending | Answer::NoFoursSoFar => true,
            Answer::Defences(defences) => !defences.untried.is_empty(),
            _ => false,
        };
        is_unfinished && self.failure.is_none() && self.board.outcome().is_none()
    }

    fn attacker(&self) -> Side {
        if self.question == Question::Win { self.board.to_move() } else { !self.board.to_move() }
    }

    /// The moves to number on the board. A threat begins with the pass that allows it.
    pub fn line(&self) -> Vec<Cell> {
        match (&self.answer, self.question) {
            (Answer::Win { line, .. }, Question::Win) => line.clone(),
            (Answer::Win { line, .. }, _) => [&[Cell::PASS], line.as_slice()].concat(),
            _ => Vec::new(),
        }
    }

    pub fn marks(&self) -> Vec<(Cell, Mark)> {
        let Answer::Defences(Defences { losing, holding, untried }) = &self.answer else {
            return Vec::new();
        };
        let losing = losing.iter().map(|&(cell, _)| (cell, Mark::Cross));
        let holding = holding.iter().map(|&cell| (cell, Mark::Circle));
        let untried = untried.iter().map(|&cell| (cell, Mark::Label("?".into())));
        losing.chain(holding).chain(untried).collect()
    }

    /// The first move of the win, or else the toughest defence.
    pub fn next_move(&self) -> Option<Cell> {
        match &self.answer {
            Answer::Win { line, .. } if self.question == Question::Win => line.first().copied(),
            Answer::Defences(defences) => {
                let longest =
                    defences.losing.iter().max_by_key(|&&(_, plies)| plies).map(|&(cell, _)| cell);
                defences.holding.first().or(defences.untried.first()).copied().or(longest)
            }
            _ => None,
        }
    }

    /// `name_of` gives the name of a side's pieces.
    pub fn report(&self, name_of: impl Fn(Side) -> String) -> Report {
        let piece = &name_of(self.attacker());
        let report = |heading, text| Report { heading, text };
        if self.board.outcome().is_some() {
            return report(tr!("The Game Is Over"), tr!("Step back to try another move."));
        } else if let Some(failure) = &self.failure {
            return report(tr!("No Answer"), failure.clone());
        }
        let no_fours = || tr!("{piece} has no win by fours.", piece);
        match &self.answer {
            Answer::Pending => report(tr!("Searching…"), String::new()),
            Answer::Win { attack, line } => self.report_of_win(*attack, line, piece),
            Answer::NoFoursSoFar => report(tr!("Searching…"), no_fours()),
            Answer::NoFours if self.question == Question::Defences => {
                report(tr!("Nothing to Defend"), no_fours())
            }
            Answer::NoFours => report(
                tr!("No Win Found"),
                format!("{} {}", no_fours(), tr!("No win by threats was found in the time.")),
            ),
            Answer::NoWin => report(
                tr!("No Forced Win"),
                tr!(
                    "{piece} has no win by fours or by threats. Quieter play may still win.",
                    piece
                ),
            ),
            Answer::Unknown => {
                report(tr!("No Win Found"), tr!("The search did not end in the time."))
            }
            Answer::Defences(defences) => self.report_of_defences(defences),
        }
    }

    fn report_of_win(&self, attack: Attack, line: &[Cell], piece: &str) -> Report {
        let heading = match (self.question, attack) {
            (Question::Win, Attack::Fours) => tr!("{piece} Wins by Fours", piece),
            (Question::Win, Attack::Threats) => tr!("{piece} Wins by Threats", piece),
            (_, Attack::Fours) => tr!("{piece} Threatens to Win by Fours", piece),
            (_, Attack::Threats) => tr!("{piece} Threatens a Forced Win", piece),
        };
        let mut text = line.iter().join(" ");
        // Only a foul ends a game on the loser's move.
        if line.len().is_multiple_of(2) {
            text = tr!("{moves}. The last block is forbidden.", moves = text);
        }
        Report { heading, text }
    }

    fn report_of_defences(&self, defences: &Defences) -> Report {
        let holding = &defences.holding;
        let heading = if !defences.untried.is_empty() {
            tr!("Searching…")
        } else if holding.is_empty() {
            tr!("Every Defence Loses")
        } else {
            tr!("{n} Defence May Hold" | "{n} Defences May Hold" % holding.len())
        };
        let mut sentences = Vec::new();
        if !holding.is_empty() {
            let more = if holding.len() > MOST_NAMED { Some("…".to_owned()) } else { None };
            let cells = holding.iter().take(MOST_NAMED).map(Cell::to_string).chain(more).join(", ");
            sentences.push(tr!("No win was found after a circle: {cells}.", cells));
        }
        if !defences.losing.is_empty() {
            sentences.push(tr!("A cross stops the fours, but loses to threats."));
        }
        if defences.untried.is_empty() && sentences.is_empty() {
            sentences.push(tr!("Fours win after any move. Play one to see how."));
        } else {
            sentences.push(tr!("Any other move loses to fours."));
        }
        Report { heading, text: sentences.join(" ") }
    }
}
