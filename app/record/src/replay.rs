//! Playing a game over from a file that may leave its rules to be understood.

use ai_api::{Board, Cell, Outcome, Rules, SetUp, SetUpError, Side};

use super::error::quote;
use super::{FileProblem, MoveProblem, Record, RulesHint, Warning};
use inarow_game::gomocup;
use inarow_game::{Ending, Reason};

pub const USUAL_LINE: u8 = 5;

/// How the rules came to be known.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// In our own spelling, or by the user.
    Stated,
    /// By another program's name for them.
    Named(Rules),
    Assumed,
}

/// Unless the rules were stated, play that goes on past their end moves the game to others.
pub struct Replay {
    pub board: Board,
    source: Source,
}

impl Replay {
    pub fn stated(rules: Rules) -> Replay {
        Replay { board: Board::new(rules), source: Source::Stated }
    }

    /// `usual` is for the size that the file states.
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
            _ => Vec::from_iter(Some(exact).filter(|&exact| exact != rules)),
        }
    }

    /// Before any move.
    pub fn set_up(&mut self, set_up: SetUp) -> Result<(), SetUpError> {
        // The loser has moved since the line was made, so it may have been six that did not win.
        let went_on = |board: &Board| board.outcome() == Some(Outcome::Win(board.to_move()));
        let under = |rules| Board::from_set_up(rules, set_up.clone());
        let board = under(self.board.rules());
        let others =
            if board.as_ref().map_or(true, went_on) { self.alternatives() } else { vec![] };
        let mut others = others.into_iter().filter_map(|rules| under(rules).ok());
        self.board = others.find(|other| !went_on(other)).map_or(board, Ok)?;
        Ok(())
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), MoveProblem> {
        if self.board.outcome().is_some() {
            let mut others =
                self.alternatives().into_iter().filter_map(|rules| under(&self.board, rules));
            if let Some(other) = others.find(|other| other.outcome().is_none()) {
                self.board = other;
            }
        }
        let rules = self.board.rules();
        self.board.try_play(cell).map_err(|reason| MoveProblem::illegal(reason, rules))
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

/// For a game whose rules were only assumed: the same under rules that explain its `stated` ending,
/// if the assumed ones do not. Black's last move may be a foul, and six in a row may be no win.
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
pub fn usual_rules(size: &str) -> Result<Rules, FileProblem> {
    let (width, height) = size.split_once([':', 'x', 'X', '×']).unwrap_or((size, size));
    let rules = || {
        let (width, height): (u32, u32) = (width.trim().parse().ok()?, height.trim().parse().ok()?);
        Rules::new(width, height, width.max(height).min(USUAL_LINE.into())).ok()
    };
    rules().ok_or_else(|| FileProblem::Size { text: quote(size) })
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

/// The cell at `x,y` from 0. Unlike the Gomocup protocol, no file means a pass by `-1,-1`.
pub fn from_top_left(rules: Rules, point: [i32; 2]) -> Option<Cell> {
    gomocup::cell(rules, point).filter(|&cell| cell != Cell::PASS)
}
