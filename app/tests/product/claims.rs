//! Reads each of the coach's sentences back, and holds it to a plain search of the board.

#[path = "../../coach/tests/coach/oversights/reference.rs"]
#[allow(dead_code, reason = "the coach's own tests use the rest")]
mod reference;

use ai_api::{Board, Cell, Direction, Outcome, Side, notation};
use reference::Grid;
use serde_json::Value;

/// The longest win that the coach speaks of, and the longest that its praise rests on.
const NEAR: usize = 5;
const SIGHT: usize = 3;

/// Checks all that a review says of `cell` on `board`, and returns the kinds of thing that it says.
pub fn check_sentences(board: &Board, cell: Cell, said: &Value) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    for field in ["reason", "praise", "better_reason"] {
        let Some(text) = said[field].as_str() else { continue };
        let is_better = |&it: &Cell| said["better"] == notation::format_move(board.rules(), it);
        let cell = if field == "better_reason" {
            board.legal_moves().find(is_better).unwrap()
        } else {
            cell
        };
        // A second sentence says how the win of the first works.
        let winners_turn = if text.contains("After ") || text.contains("allows a long win") {
            board.after(cell)
        } else {
            board.clone()
        };
        for (place, sentence) in text.split_inclusive(". ").enumerate() {
            let claim = Claim::of(sentence);
            let found = claim.about_move(board, cell).or_else(|| claim.about_win(&winners_turn));
            let (kind, is_true) = found.unwrap_or_else(|| panic!("no check for {sentence:?}"));
            assert!(is_true, "sentence {place} of {text:?} is false of {cell} on\n{board}");
            kinds.push(kind);
        }
    }
    kinds
}

/// A sentence, with the cells, the numbers and the sides that it names.
struct Claim<'a> {
    sentence: &'a str,
    cells: Vec<Cell>,
    numbers: Vec<usize>,
    sides: Vec<Side>,
}

type Check<'a> = (&'static str, &'a dyn Fn() -> bool);

impl<'a> Claim<'a> {
    fn of(sentence: &'a str) -> Claim<'a> {
        let words = || sentence.split([' ', ',', '.', ':', '’']);
        let as_cell = |word: &str| {
            let (letter, number) = word.split_at_checked(1)?;
            Some(Cell::new("abcdefghijklmno".find(letter)? as u8, number.parse::<u8>().ok()? - 1))
        };
        let as_side = |word| match word {
            "X" | "Yellow" | "Black" => Some(Side::First),
            "O" | "Red" | "White" => Some(Side::Second),
            _ => None,
        };
        Claim {
            sentence,
            cells: words().filter_map(as_cell).collect(),
            numbers: words().filter_map(|word| word.parse().ok()).collect(),
            sides: words().filter_map(as_side).collect(),
        }
    }

    fn run(&self, checks: &[Check]) -> Option<(&'static str, bool)> {
        let (kind, check) = checks.iter().find(|(kind, _)| self.sentence.contains(kind))?;
        Some((kind, check()))
    }

    fn about_move(&self, board: &Board, cell: Cell) -> Option<(&'static str, bool)> {
        let Claim { cells, numbers, sides, .. } = self;
        let own = board.to_move();
        let other = !own;
        let next = &board.after(cell);
        let others = || board.legal_moves().filter(|&it| it != cell).map(|it| board.after(it));
        let is_it = || cells[0] == cell;
        let is_safe = || !can_win(next, other, SIGHT);
        self.run(&[
            ("completes a line and wins", &|| is_it() && next.outcome() == Some(Outcome::Win(own))),
            ("blocks the line that", &|| {
                is_it() && *sides == [other] && board.would_win(cell, other)
            }),
            ("whatever", &|| is_it() && *sides == [other] && loses(next, numbers[0] - 1)),
            ("Every move but", &|| is_it() && others().all(|it| can_win(&it, other, NEAR))),
            ("No move saves", &|| loses(board, NEAR)),
            ("can win in", &|| is_it() && *sides == [other] && can_win(next, other, numbers[0])),
            ("threatens to win", &|| {
                is_it() && threats(next, own) == cells[1..] && threats(next, other).is_empty()
            }),
            ("makes an open three", &|| is_it() && has_three(next, own)),
            ("’s open three", &|| {
                is_it() && *sides == [other] && has_three(board, other) && !has_three(next, other)
            }),
            ("from making two threats", &|| {
                let can_fork = |board: &Board, at| board.is_legal(at) && is_fork(board, at);
                let loomed = board.legal_moves().any(|idle| can_fork(&board.after(idle), cells[1]));
                is_it()
                    && *sides == [other]
                    && loomed
                    && !next.legal_moves().any(|it| can_fork(next, it))
            }),
            ("makes a waiting threat", &|| {
                let threat = cells[1];
                let is_new = next.would_win(threat, own) && !board.would_win(threat, own);
                let waits = next.landing(threat.column).is_some_and(|it| it.row < threat.row);
                is_it() && is_new && waits && numbers[0] == usize::from(threat.row) + 1
            }),
            ("takes the middle", &|| {
                let lines =
                    |at| board.rules().windows().iter().filter(|it| it.cells.contains(&at)).count();
                is_it()
                    && cell.column == board.rules().width() / 2
                    && board.legal_moves().all(|it| lines(it) <= lines(cell))
            }),
            ("can still be completed", &|| is_it() && has_line(next, cell, own, numbers[0])),
            ("spoils a line", &|| {
                is_it() && *sides == [other] && has_line(board, cell, other, numbers[0])
            }),
            // These three pass on an engine's liking, and claim nothing of the board.
            ("looks best", &is_it),
            ("Try ", &is_it),
            ("looks weaker than", &|| is_it() && cells[1] != cell && board.is_legal(cells[1])),
            // A long win that is not by fours rests on the engine's proof, which the plain search cannot reach.
            ("allows a long win", &is_it),
            ("misses a long win", &is_it),
            ("could have won on", &|| {
                *sides == [own]
                    && threats(board, own).contains(&cells[0])
                    && next.outcome().is_none()
            }),
            ("could have won in", &|| {
                let length = numbers[0];
                *sides == [own]
                    && loses(&board.after(cells[0]), length - 1)
                    && !loses(next, length - 1)
            }),
            ("played elsewhere", &|| {
                *sides == [other, own]
                    && [board, next].iter().all(|it| threats(it, other).contains(&cells[0]))
            }),
            ("a win right above it", &|| {
                is_it()
                    && *sides == [other]
                    && threats(next, other).contains(&Cell::new(cell.column, cell.row + 1))
            }),
            ("did not stop it", &|| {
                is_it() && *sides == [other] && has_three(board, other) && has_three(next, other)
            }),
            ("becomes an open four", &|| threats(&next.after(cells[0]), other).len() >= 2),
            ("blocked a line just in time", &|| {
                *sides == [own] && board.would_win(cell, other) && is_safe()
            }),
            ("stopped an open three", &|| {
                *sides == [own] && has_three(board, other) && !has_three(next, other) && is_safe()
            }),
            ("stopped a trap", &|| {
                *sides == [own] && is_safe() && others().any(|it| can_win(&it, other, 2))
            }),
            ("every other move would have lost", &|| {
                *sides == [own] && is_safe() && others().all(|it| can_win(&it, other, SIGHT))
            }),
            ("made two threats at once", &|| *sides == [own] && is_fork(board, cell)),
            ("found a win in", &|| {
                let length = numbers[0];
                *sides == [own]
                    && loses(next, length - 1)
                    && others().any(|it| !loses(&it, length - 1))
            }),
        ])
    }

    /// Checks a sentence on how the side to move wins.
    fn about_win(&self, board: &Board) -> Option<(&'static str, bool)> {
        let key = *self.cells.first()?;
        let winner = board.to_move();
        let next = || board.after(key);
        let threes = || open_threes_through(&next(), key);
        let waits = || {
            let is_there = |it: &Board| it.would_win(key, winner);
            let is_odd = key.row.is_multiple_of(2);
            board.legal_moves().any(|it| is_there(&board.after(it)))
                && self.sentence.contains("odd") == is_odd
                && can_win(board, winner, NEAR)
        };
        self.run(&[
            ("makes two threats at once", &|| {
                is_fork(board, key)
                    && self.cells[1..].iter().all(|&it| next().would_win(it, winner))
            }),
            ("a four and an open three", &|| !threats(&next(), winner).is_empty() && threes() >= 1),
            ("two open threes", &|| threes() >= 2),
            ("begins a chain", &|| {
                (!threats(&next(), winner).is_empty() || threes() >= 1) && loses(&next(), NEAR - 1)
            }),
            ("each move is a four", &|| wins_by_threats(board, key, NEAR)),
            ("each move is a threat", &|| wins_by_threats(board, key, NEAR)),
            ("threat on", &waits),
            ("a win by fours alone", &|| wins_by_threats(board, key, self.numbers[0])),
            ("a long forced win", &|| board.is_legal(key) && self.numbers[0] > NEAR),
        ])
    }
}

fn threats(board: &Board, side: Side) -> Vec<Cell> {
    board.legal_moves().filter(|&cell| board.would_win(cell, side)).collect()
}

fn can_win(board: &Board, side: Side, moves: usize) -> bool {
    board.outcome().is_none() && Grid::of(board).shortest(side as usize, moves).is_some()
}

/// Whether the side to move has lost, or loses to so many more moves.
fn loses(board: &Board, moves: usize) -> bool {
    match board.outcome() {
        Some(outcome) => outcome != Outcome::Draw,
        None => moves > 0 && Grid::of(board).loses(board.to_move() as usize, moves),
    }
}

fn has_three(board: &Board, side: Side) -> bool {
    Grid::of(board).has_open_three(side as usize)
}

fn is_fork(board: &Board, cell: Cell) -> bool {
    let next = board.after(cell);
    !threats(&next, board.to_move()).is_empty() && loses(&next, 1)
}

/// Whether a line through `cell` has so many pieces of `side`, and none of the other.
fn has_line(board: &Board, cell: Cell, side: Side, pieces: usize) -> bool {
    board.rules().windows().iter().any(|window| {
        let count = |side| window.cells.iter().filter(|&&it| board.get(it) == Some(side)).count();
        window.cells.contains(&cell) && count(side) == pieces && count(!side) == 0
    })
}

/// In how many directions the stone on `cell` is one of three in four cells that have a free cell at each end.
fn open_threes_through(board: &Board, cell: Cell) -> usize {
    let owner = board.get(cell);
    let is_open_three = |way, first: i32| {
        let at = |steps| board.rules().step(cell, way, steps).map(|it| board.get(it));
        let count = |piece| (first..first + 4).filter(|&it| at(it) == Some(piece)).count();
        count(owner) == 3
            && count(None) == 1
            && at(first - 1) == Some(None)
            && at(first + 4) == Some(None)
    };
    Direction::ALL.iter().filter(|&&way| (-3..=0).any(|first| is_open_three(way, first))).count()
}

/// Whether `cell` begins a win in which every move threatens to win at once.
fn wins_by_threats(board: &Board, cell: Cell, moves: usize) -> bool {
    let side = board.to_move();
    let next = board.after(cell);
    if next.outcome().is_some() {
        return next.outcome() == Some(Outcome::Win(side));
    }
    let Some(&block) = threats(&next, side).first() else { return false };
    let blocked = next.after(block);
    moves > 1
        && threats(&next, !side).is_empty()
        && blocked.legal_moves().any(|it| wins_by_threats(&blocked, it, moves - 1))
}
