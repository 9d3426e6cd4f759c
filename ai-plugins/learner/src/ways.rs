//! Counts the ways to beat the learner, for the user to see. It has no part in choosing a move.

use std::collections::HashMap;

use ai_api::{Board, Cell, Host, Outcome, Rules, Side, translate};

use crate::Method;

/// The largest board whose games are few enough to walk.
const MOST_CELLS: usize = 9;

pub fn summary(host: &dyn Host, rules: Rules, method: &dyn Method) -> Option<String> {
    if rules.cell_count() > MOST_CELLS {
        return None;
    }
    let ways = |learner| Ways::new(method, learner).count(&mut Board::new(rules));
    Some(match (ways(Side::Second), ways(Side::First)) {
        (0, 0) => translate!(host, "No way to beat it remains, whoever moves first."),
        (first, second) => {
            let count =
                |ways: u64| if ways == 0 { translate!(host, "none") } else { ways.to_string() };
            translate!(
                host,
                "Ways to beat it: {first} if you move first, {second} if it does.",
                first = count(first),
                second = count(second)
            )
        }
    })
}

/// Counts the ways to beat the learner. A way is a whole game that it might play and lose.
struct Ways<'a> {
    method: &'a dyn Method,
    learner: Side,
    counted: HashMap<String, u64>,
}

impl<'a> Ways<'a> {
    fn new(method: &'a dyn Method, learner: Side) -> Self {
        Ways { method, learner, counted: HashMap::new() }
    }

    fn count(&mut self, board: &mut Board) -> u64 {
        if let Some(outcome) = board.outcome() {
            return (outcome == Outcome::Win(!self.learner)).into();
        }
        let position = board.to_string();
        if let Some(&ways) = self.counted.get(&position) {
            return ways;
        }
        let moves: Vec<Cell> = if board.to_move() == self.learner {
            self.method.choices(board)
        } else {
            board.legal_moves().collect()
        };
        let mut ways = 0;
        for cell in moves {
            board.play(cell);
            ways += self.count(board);
            board.undo();
        }
        self.counted.insert(position, ways);
        ways
    }
}
