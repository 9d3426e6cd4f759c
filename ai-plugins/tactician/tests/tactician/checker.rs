//! A slow judge of the prover, which knows nothing but `Board`.

use std::collections::{HashMap, HashSet};

use ai_api::{
    Attack, Board, Budget, BySide, Cell, Direction, Finding, LocalHost, Outcome, PositionKey, SetUp,
};
use tactician::prover;

use crate::has_five;

pub fn prove(board: &Board, attack: Attack, nodes: u64) -> Finding {
    prover::prove(board, attack, Budget::of_nodes(nodes), &LocalHost::default()).finding
}

/// The same stones with the other side to move.
pub fn passed(board: &Board) -> Board {
    let mut stones = BySide::<Vec<Cell>>::default();
    for (cell, side) in board.stones() {
        stones[side].push(cell);
    }
    Board::from_set_up(board.rules(), SetUp::new(stones, !board.to_move())).unwrap()
}

fn key(board: &Board) -> (u64, usize) {
    (PositionKey::of(board).exact(), board.to_move() as usize)
}

/// Whether `wins` holds after every legal reply, fouls and a pass included, but for those that lose at once.
fn against_every_reply(board: &mut Board, mut wins: impl FnMut(&mut Board) -> bool) -> bool {
    let attacker = !board.to_move();
    let fives: Vec<Cell> =
        board.legal_moves().filter(|&cell| board.would_win(cell, attacker)).collect();
    let replies: Vec<Cell> =
        board.legal_moves().chain([Cell::PASS]).filter(|&cell| board.is_legal(cell)).collect();
    replies.into_iter().all(|reply| {
        board.play(reply);
        let holds = match board.outcome() {
            Some(outcome) => outcome == Outcome::Win(attacker),
            None => {
                fives.iter().any(|&five| board.is_legal(five) && board.would_win(five, attacker))
                    || wins(board)
            }
        };
        board.undo();
        holds
    })
}

/// Plays `cell`, and says whether it wins at once or else `goes_on` holds.
fn after(board: &mut Board, cell: Cell, goes_on: impl FnOnce(&mut Board) -> bool) -> bool {
    let attacker = board.to_move();
    board.play(cell);
    let wins = match board.outcome() {
        Some(outcome) => outcome == Outcome::Win(attacker),
        None => goes_on(board),
    };
    board.undo();
    wins
}

/// Replays proofs. It asks the prover only which move to make, and believes nothing else.
#[derive(Default)]
pub struct Replay {
    confirmed: HashSet<((u64, usize), bool)>,
}

impl Replay {
    /// Whether the first move of `line` is such an attack, and wins against everything.
    pub fn holds(&mut self, board: &mut Board, attack: Attack, line: &[Cell]) -> bool {
        let name = (key(board), attack == Attack::Fours);
        if self.confirmed.contains(&name) {
            return true;
        }
        let attacker = board.to_move();
        let holds = after(board, line[0], |board| {
            let is_forcing = has_five(board, attacker)
                || attack == Attack::Threats && self.wins(&mut passed(board), Attack::Fours);
            is_forcing
                && against_every_reply(board, |board| match line {
                    [_, reply, rest @ ..] if board.last_move() == Some(*reply) => {
                        self.holds(board, attack, rest)
                    }
                    _ => self.wins(board, attack),
                })
        });
        if holds {
            self.confirmed.insert(name);
        }
        holds
    }

    fn wins(&mut self, board: &mut Board, attack: Attack) -> bool {
        for attack in [Attack::Fours, attack] {
            if let Finding::Win(line) = prove(board, attack, 20_000_000) {
                return self.holds(board, attack, &line);
            }
        }
        false
    }
}

/// Looks for wins by trying every move.
#[derive(Default)]
pub struct PlainSearch {
    by_fours: HashMap<(u64, usize), bool>,
}

/// The cells that share a five with `cell` along one line.
fn in_line(board: &Board, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
    (-4..=4).filter_map(move |steps| board.rules().step(cell, direction, steps))
}

/// Whether the side to move has enough stones on a line through `cell` for it to be a four.
fn has_three_in_line(board: &Board, cell: Cell) -> bool {
    let is_own = |&other: &Cell| board.get(other) == Some(board.to_move());
    Direction::ALL
        .into_iter()
        .any(|direction| in_line(board, cell, direction).filter(is_own).count() >= 3)
}

impl PlainSearch {
    /// Whether it has seen too many positions, after which it finds no more wins.
    pub fn has_given_up(&self) -> bool {
        self.by_fours.len() > 20_000
    }

    pub fn wins_by_fours(&mut self, board: &mut Board) -> bool {
        if let Some(&known) = self.by_fours.get(&key(board)) {
            return known;
        }
        if self.has_given_up() {
            return false;
        }
        let attacker = board.to_move();
        let fours =
            Vec::from_iter(board.legal_moves().filter(|&cell| has_three_in_line(board, cell)));
        let wins = fours.into_iter().any(|cell| {
            after(board, cell, |board| {
                let is_five =
                    |other: Cell| board.is_legal(other) && board.would_win(other, attacker);
                let is_four = Direction::ALL
                    .into_iter()
                    .any(|direction| in_line(board, cell, direction).any(is_five));
                is_four && against_every_reply(board, |board| self.wins_by_fours(board))
            })
        });
        self.by_fours.insert(key(board), wins);
        wins
    }

    /// Whether so many threats, and then fours, win.
    pub fn wins_by_threats(&mut self, board: &mut Board, threats: u32) -> bool {
        self.wins_by_fours(board)
            || threats > 0
                && Vec::from_iter(board.legal_moves()).into_iter().any(|cell| {
                    after(board, cell, |board| {
                        self.wins_by_fours(&mut passed(board))
                            && against_every_reply(board, |board| {
                                self.wins_by_threats(board, threats - 1)
                            })
                    })
                })
    }
}
