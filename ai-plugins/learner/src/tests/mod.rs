mod original;
mod patterns;

use std::collections::HashMap;

use ai_api::{LocalHost, Mark, Outcome, Side, notation};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::*;

const SMALL: Rules = Rules::TIC_TAC_TOE;

/// One level of the learner with a store of its own.
struct Pupil {
    learner: Learner,
    host: LocalHost,
    rules: Rules,
    level: &'static str,
}

impl Pupil {
    fn new(level: &'static str, rules: Rules) -> Pupil {
        Pupil { learner: Learner::default(), host: LocalHost::default(), rules, level }
    }

    fn board(&self, moves: &str) -> Board {
        notation::parse(self.rules, moves).unwrap()
    }

    fn learn(&mut self, board: &Board, side: Side) -> usize {
        self.learner.learn(&FinishedGame::new(board, side, self.level), &self.host).unwrap().len()
    }

    fn teach(&mut self, moves: &str, side: Side) -> usize {
        self.learn(&self.board(moves), side)
    }

    fn choices(&mut self, board: &Board) -> Vec<Cell> {
        self.learner.method(self.rules, self.level, &self.host).choices(board)
    }

    fn answers(&mut self, moves: &str) -> String {
        let cells = self.choices(&self.board(moves));
        let mut names: Vec<String> = cells.iter().map(Cell::to_string).collect();
        names.sort();
        names.join(" ")
    }

    /// The lesson that decided the last move on `board`.
    fn explain(&mut self, board: &Board) -> Option<Lesson> {
        self.learner.explain(board, self.level, &self.host).unwrap()
    }

    fn syllabus(&mut self) -> Syllabus {
        self.learner.list(self.rules, self.level, &self.host).unwrap()
    }

    /// Walks the whole tree below `board`, through every move that the learner might make.
    fn can_lose(&mut self, board: &Board, side: Side, seen: &mut HashMap<String, bool>) -> bool {
        if let Some(outcome) = board.outcome() {
            return outcome == Outcome::Win(!side);
        }
        if let Some(&known) = seen.get(&board.to_string()) {
            return known;
        }
        let moves = if board.to_move() == side {
            self.choices(board)
        } else {
            board.legal_moves().collect()
        };
        let loses = moves.into_iter().any(|cell| self.can_lose(&board.after(cell), side, seen));
        seen.insert(board.to_string(), loses);
        loses
    }

    /// Plays an opponent that takes any line by which it might win, until there is none.
    fn defeats_until_unbeatable(&mut self, side: Side, seed: u64) -> u32 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut defeats = 0;
        loop {
            let mut board = Board::new(self.rules);
            let mut seen = HashMap::new();
            if !self.can_lose(&board, side, &mut seen) {
                return defeats;
            }
            while board.outcome().is_none() {
                let mut moves: Vec<Cell> = board.legal_moves().collect();
                if board.to_move() == side {
                    moves = self.choices(&board);
                } else if self.can_lose(&board, side, &mut seen) {
                    moves.retain(|&cell| self.can_lose(&board.after(cell), side, &mut seen));
                }
                board.play(*moves.choose(&mut rng).unwrap());
            }
            self.learn(&board, side);
            defeats += u32::from(board.outcome() == Some(Outcome::Win(!side)));
            assert!(defeats < 300, "it never became unbeatable");
        }
    }
}

fn random_game(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(rules);
    while let Some(cell) = board.legal_moves().choose(rng) {
        board.play(cell);
    }
    board
}

#[test]
fn it_uses_its_lessons_in_a_set_up_and_draws_none_from_one() {
    let mut pupil = Pupil::new("patterns", SMALL);
    assert_eq!(pupil.teach("first=a1,b1 turn=first c1", Side::Second), 0);
    assert_eq!(pupil.syllabus().lessons, []);
    assert!(pupil.teach("a1 a2 b1 b3 c1", Side::Second) > 0);
    assert_eq!(pupil.answers("second=a1,b1 turn=first"), "c1");
    assert_eq!(pupil.answers("second=a1,b1 first=a2 turn=first"), pupil.answers("a1 a2 b1"));
}
