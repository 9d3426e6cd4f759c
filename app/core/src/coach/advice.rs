//! What a move achieves.

use std::fmt;

use ai_api::{Board, Cell, Diagram, Evaluation, Mark, Side, Value};
use tr::tr;

use super::Naming;
use super::threats::{Fork, blocks, fork_at, forks, looming_fork, partners, winning_cells};
use super::value::{self, moves_to_end};

/// A longer line would only clutter the board.
const MOST_PLIES_SHOWN: usize = 9;

/// A move, the most telling thing that is known of it, and the cells that this concerns.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub cell: Cell,
    pub reason: Reason,
    pub diagram: Diagram,
    /// A short forced win, from this move to its end; otherwise empty.
    pub line: Vec<Cell>,
    pub naming: Naming,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    WinsNow,
    BlocksWin,
    TwoThreats(Cell, Cell),
    /// Within so many of its maker's moves, this one included.
    WinsByForce(u32),
    /// Every other move is proven to lose, and this one is not.
    OnlyMove,
    /// Every move loses. After this one the winner needs at most so many.
    Lost(u32),
    /// The same, where another move may hold.
    Loses(u32),
    Threatens(Cell),
    /// The other side was about to make two threats by playing here, and now cannot make two.
    StopsFork(Cell),
    Draws,
    Estimate {
        percent: u32,
        is_best: bool,
    },
    Unknown,
}

impl Advice {
    /// The move to play on `board`, which is not over. A win or a block that the board shows comes
    /// before whatever the analysis likes.
    pub fn best(board: &Board, evaluation: &Evaluation) -> Option<Advice> {
        let (side, liked) = (board.to_move(), evaluation.moves.first()?);
        let (wins, mut stops) = (winning_cells(board, side), winning_cells(board, !side));
        stops.retain(|&cell| !board.is_forbidden(cell));
        // Caro's far end and renju's second pass stop a five too.
        if !stops.is_empty() && !board.rules().gravity() {
            stops.extend(blocks(board).chain(board.last_move().filter(|&it| it == Cell::PASS)));
        }
        let cell = match [wins, stops].into_iter().find(|cells| !cells.is_empty()) {
            Some(cells) if !cells.contains(&liked.cell) => cells[0],
            _ => liked.cell,
        };
        let value = if cell == liked.cell { liked.value } else { Value::Unknown };
        Some(Advice::on(board, cell, value, evaluation))
    }

    /// What the legal move `cell`, which is worth `value`, achieves on `board`.
    pub fn on(board: &Board, cell: Cell, value: Value, evaluation: &Evaluation) -> Advice {
        let (reason, marks) = at_a_glance(board, cell)
            .or_else(|| Some((by_proof(board, cell, value, evaluation)?, Vec::new())))
            .or_else(|| by_threats(board, cell))
            .unwrap_or_else(|| (by_value(cell, value, evaluation), Vec::new()));
        let line = &evaluation.line;
        let proves = matches!(reason, Reason::WinsByForce(_))
            && line.first() == Some(&cell)
            && line.len() <= MOST_PLIES_SHOWN
            && value == Value::Win(line.len() as u32);
        let others = marks.into_iter().filter(|&(marked, _)| marked != cell);
        let played = (cell != Cell::PASS).then_some((cell, Mark::Move));
        Advice {
            cell,
            reason,
            diagram: Diagram::on_board(board.rules(), others.chain(played)),
            line: if proves { line.clone() } else { Vec::new() },
            naming: Naming::of(board.rules()),
        }
    }
}

pub(super) type Marks = Vec<(Cell, Mark)>;

/// The cells where `side` would win on `board`, and the pieces that would be in those lines.
pub(super) fn threat_marks(board: &Board, threats: &[Cell], side: Side) -> Marks {
    let pieces = threats.iter().flat_map(|&threat| partners(board, threat, side));
    let marks = pieces.map(|piece| (piece, Mark::Winner));
    marks.chain(threats.iter().map(|&threat| (threat, Mark::Free))).collect()
}

fn at_a_glance(board: &Board, cell: Cell) -> Option<(Reason, Marks)> {
    let side = board.to_move();
    if cell == Cell::PASS || board.is_forbidden(cell) {
        return None;
    }
    for (winner, reason) in [(side, Reason::WinsNow), (!side, Reason::BlocksWin)] {
        if board.would_win(cell, winner) {
            return Some((reason, threat_marks(board, &[cell], winner)));
        }
    }
    let Fork { threats, .. } = fork_at(board, cell)?;
    let marks = threat_marks(&board.after(cell), &threats, side);
    Some((Reason::TwoThreats(threats[0], threats[1]), marks))
}

fn by_proof(board: &Board, cell: Cell, value: Value, evaluation: &Evaluation) -> Option<Reason> {
    let loses = |other: Cell| {
        evaluation.moves.iter().any(|it| it.cell == other && matches!(it.value, Value::Loss(_)))
    };
    let mut others = board.fair_moves().filter(|&other| other != cell).peekable();
    match (value, evaluation.value) {
        (Value::Win(plies), _) => Some(Reason::WinsByForce(moves_to_end(plies))),
        (Value::Loss(plies), Value::Loss(_)) => Some(Reason::Lost(moves_to_end(plies))),
        (Value::Loss(plies), _) => Some(Reason::Loses(moves_to_end(plies))),
        _ => (others.peek().is_some() && others.all(loses)).then_some(Reason::OnlyMove),
    }
}

fn by_threats(board: &Board, cell: Cell) -> Option<(Reason, Marks)> {
    let (side, after) = (board.to_move(), board.after(cell));
    if !winning_cells(&after, !side).is_empty() {
        return None;
    }
    if let [threat] = winning_cells(&after, side)[..] {
        return Some((Reason::Threatens(threat), threat_marks(&after, &[threat], side)));
    }
    let fork = looming_fork(board).filter(|_| forks(&after).next().is_none())?;
    let cells = fork.threats.iter().chain([&fork.cell]);
    Some((Reason::StopsFork(fork.cell), cells.map(|&cell| (cell, Mark::Free)).collect()))
}

fn by_value(cell: Cell, value: Value, evaluation: &Evaluation) -> Reason {
    let is_best = evaluation.moves.first().is_some_and(|best| best.cell == cell);
    match (value, value::chance(value)) {
        (Value::Draw, _) => Reason::Draws,
        (_, Some(chance)) => Reason::Estimate { percent: value::percent(chance), is_best },
        (_, None) => Reason::Unknown,
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let naming = self.naming;
        let (cell, played) = (naming.subject(self.cell), naming.playing(self.cell));
        f.write_str(&match self.reason {
            Reason::WinsNow => tr!("{cell} completes a line and wins now.", cell),
            Reason::BlocksWin => tr!("{cell} blocks a win: the opponent would have completed a line there.", cell),
            Reason::TwoThreats(one, other) => tr!(
                "{cell} makes two threats at once, {places}, and only one can be blocked.",
                cell, places = naming.places([one, other])
            ),
            Reason::WinsByForce(moves) => tr!(
                "{cell} wins by force in {n} move." | "{cell} wins by force in {n} moves." % moves,
                cell
            ),
            Reason::OnlyMove => {
                tr!("{cell} is the only move that holds: every other loses by force.", cell)
            }
            Reason::Lost(moves) => tr!(
                "Every move loses against best play. After {played} the opponent needs {n} move."
                    | "Every move loses against best play. After {played} the opponent needs {n} moves."
                        % moves,
                played
            ),
            Reason::Loses(moves) => tr!(
                "After {played} the opponent wins by force in {n} move."
                    | "After {played} the opponent wins by force in {n} moves." % moves,
                played
            ),
            Reason::Threatens(threat) => {
                tr!("{cell} threatens to win {place}, so the opponent must answer.", cell, place = naming.place(threat))
            }
            Reason::StopsFork(fork) if fork == self.cell => {
                tr!("{cell} takes the cell where the opponent would make two threats at once.", cell)
            }
            Reason::StopsFork(fork) => tr!(
                "{cell} stops the opponent from making two threats at once with {fork}.",
                cell, fork = naming.playing(fork)
            ),
            Reason::Draws => tr!("{cell} keeps the draw: neither side can force a win.", cell),
            Reason::Estimate { percent, is_best: true } => {
                tr!("{cell} looks best, with chances estimated at {percent}%.", cell, percent)
            }
            Reason::Estimate { percent, is_best: false } => {
                tr!("{cell} leaves chances estimated at {percent}%.", cell, percent)
            }
            Reason::Unknown => tr!("Nothing is proven about {played}.", played),
        })
    }
}
