//! Playing a game over from a file that may leave its rules to be understood.

use ai_api::{Board, Cell, Outcome, Rules, SetUp, SetUpError, Side};
use inarow_game::{Ending, Reason, gomocup};

use super::{FileError, MoveError, Record, RulesHint, Warning, quote};

const USUAL_LINE: u32 = 5;

/// How the rules came to be known.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// The file has them in our own spelling, or the user gave them.
    Stated,
    /// The file has another program's name for them.
    Named(Rules),
    Assumed,
}

/// A game being played over. If play goes on past its end, it moves to other rules, unless its own
/// were stated.
pub struct Replay {
    pub board: Board,
    source: Source,
}

impl Replay {
    pub fn stated(rules: Rules) -> Replay {
        Replay { board: Board::new(rules), source: Source::Stated }
    }

    /// Starts a game whose file states only a size, on which `usual` is the usual game.
    pub fn understood(usual: Rules, hint: RulesHint) -> Replay {
        match hint {
            RulesHint::Given(given) if same_size(given, usual) => Replay::stated(given),
            _ => Replay { board: Board::new(usual), source: Source::Assumed },
        }
    }

    pub fn named(named: Rules, hint: RulesHint) -> Replay {
        match hint {
            // Two games go by the name of Caro.
            RulesHint::Given(given) if named.caro() && given.caro() && same_size(given, named) => {
                Replay::stated(given)
            }
            _ => Replay { board: Board::new(named), source: Source::Named(named) },
        }
    }

    pub fn played(&self) -> usize {
        self.board.moves().len()
    }

    pub fn warning(&self) -> Option<Warning> {
        let used = self.board.rules();
        match self.source {
            Source::Assumed => Some(Warning::RulesAssumed(used)),
            Source::Named(named) if named != used => {
                Some(Warning::RulesContradicted { named, used })
            }
            _ => None,
        }
    }

    /// Plays a move that is written on `line`. `cell` is `None` if `text` names none.
    pub fn play_written(&mut self, line: usize, text: &str, cell: Option<Cell>) -> crate::Result {
        let played = self.played();
        let cell = cell.ok_or_else(|| MoveError::unreadable(text));
        cell.and_then(|cell| self.play(cell)).map_err(|error| error.at(line, played))
    }

    pub fn into_record(self) -> Record {
        let warning = self.warning();
        Record::new(self.board, warning)
    }

    /// The rules to try next: those under which fewer moves end the game.
    pub fn alternatives(&self) -> Vec<Rules> {
        let rules = self.board.rules();
        let exact = rules.with_exact(true);
        match self.source {
            Source::Stated => Vec::new(),
            _ if rules.renju() => vec![exact.with_exact(false), exact],
            _ if exact == rules => Vec::new(),
            _ => vec![exact],
        }
    }

    /// Puts stones on the board, before any move.
    pub fn set_up(&mut self, set_up: SetUp) -> Result<(), SetUpError> {
        // The loser has moved since the line was made, so it may have been six that did not win.
        let went_on = |board: &Board| board.outcome() == Some(Outcome::Win(board.to_move()));
        let under = |rules| Board::from_set_up(rules, set_up.clone());
        let board = under(self.board.rules());
        if board.as_ref().map_or(true, went_on) {
            let mut others = self.alternatives().into_iter().filter_map(|rules| under(rules).ok());
            if let Some(other) = others.find(|other| !went_on(other)) {
                self.board = other;
                return Ok(());
            }
        }
        self.board = board?;
        Ok(())
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.board.outcome().is_some() {
            let mut others =
                self.alternatives().into_iter().filter_map(|rules| under(&self.board, rules));
            if let Some(other) = others.find(|other| other.outcome().is_none()) {
                self.board = other;
            }
        }
        let rules = self.board.rules();
        self.board.try_play(cell).map_err(|reason| MoveError::illegal(reason, rules))
    }
}

/// The same game under other rules, if they let it be played.
fn under(board: &Board, rules: Rules) -> Option<Board> {
    let mut other = match board.set_up() {
        Some(set_up) => Board::from_set_up(rules, set_up.clone()).ok()?,
        None => Board::new(rules),
    };
    for &cell in board.moves() {
        other.try_play(cell).ok()?;
    }
    Some(other)
}

/// The same game under rules that explain its `stated` ending, if the assumed ones do not. Black's
/// last move may be a foul, and six in a row may be no win.
pub fn board_that_agrees(board: &Board, stated: &Ending) -> Option<Board> {
    let shown = Ending::shown_by(board);
    let is_contradicted = shown.as_ref().is_some_and(|shown| shown.winner != stated.winner);
    let is_unexplained = shown.is_none() && matches!(stated.reason, None | Some(Reason::Foul));
    if !is_contradicted && !is_unexplained {
        return None;
    }
    let plain = board.rules().with_exact(false);
    let renju = plain.with_renju().ok().and_then(|renju| under(board, renju));
    if let Some(renju) = renju
        && renju.foul().is_some()
        && stated.winner == Some(Side::Second)
    {
        return Some(renju);
    }
    let exact = under(board, plain.with_exact(true))?;
    (is_contradicted && exact.outcome().is_none()).then_some(exact)
}

/// Five in a row, or the longest line that fits, on a board spelled `15`, `15:10` or `15x10`.
pub fn usual_rules(size: &str) -> Result<Rules, FileError> {
    let (width, height) = size.split_once([':', 'x', 'X', '×']).unwrap_or((size, size));
    let rules = || usual_of_size(width.trim().parse().ok()?, height.trim().parse().ok()?);
    rules().ok_or_else(|| FileError::Size { text: quote(size) })
}

/// The usual game on the board of `rules`.
pub fn usual_on(rules: Rules) -> Rules {
    usual_of_size(rules.width().into(), rules.height().into()).unwrap_or(rules)
}

pub fn usual_of_size(width: u32, height: u32) -> Option<Rules> {
    Rules::new(width, height, width.max(height).min(USUAL_LINE)).ok()
}

/// What another program means by a name, or by a number of the Gomocup protocol, on the board of
/// `usual`. “Gomoku” alone says nothing of six in a row.
pub fn rules_named(name: &str, usual: Rules) -> Option<Rules> {
    const RENJU: [&str; 9] =
        ["4", "renju", "rif", "soosyrv", "taraguchi", "yamaguchi", "рэндзю", "连珠", "連珠"];
    let name = name.to_lowercase();
    let number = name.trim();
    let words = name.split(|c: char| !c.is_alphabetic()).chain([number]);
    let says = |names: &[&str]| words.clone().any(|word| names.contains(&word));
    if says(&RENJU) {
        usual.with_renju().ok()
    } else if says(&["8", "9", "caro"]) {
        usual.with_exact(says(&["9", "standard", "exact"])).with_caro().ok()
    } else if says(&["1", "standard", "exact"]) {
        Some(usual.with_exact(true))
    } else {
        says(&["0", "free", "freestyle", "fast", "fastgame"]).then_some(usual)
    }
}

pub fn same_size(a: Rules, b: Rules) -> bool {
    (a.width(), a.height()) == (b.width(), b.height())
}

/// A side's colour, and equally a colour's side.
pub fn exchanged_if(white_began: bool, side: Side) -> Side {
    if white_began { !side } else { side }
}

/// The cell that a file writes as `x,y`, where `0,0` is `left` and `top` away from the top left.
pub fn cell_at(rules: Rules, [left, top]: [i32; 2], [x, y]: [i32; 2]) -> Result<Cell, MoveError> {
    from_top_left(rules, [x.saturating_add(left), y.saturating_add(top)])
        .ok_or_else(|| MoveError::off_board(&format!("{x},{y}"), rules))
}

/// The cell at `x,y` from 0. Unlike the Gomocup protocol, no file means a pass by `-1,-1`.
pub fn from_top_left(rules: Rules, point: [i32; 2]) -> Option<Cell> {
    gomocup::cell(rules, point).filter(|&cell| cell != Cell::PASS)
}
