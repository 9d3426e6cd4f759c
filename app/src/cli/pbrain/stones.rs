use ai_api::{Board, Cell, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Own,
    Opponent,
}

/// The board as a manager describes it: stones in any order, and no word of who began.
#[derive(Default)]
pub struct Stones(Vec<(Cell, Owner)>);

impl Stones {
    pub fn add(&mut self, cell: Cell, owner: Owner) -> Result<(), String> {
        if self.0.iter().any(|&(taken, _)| taken == cell) {
            return Err("that cell is occupied".to_owned());
        }
        self.0.push((cell, owner));
        Ok(())
    }

    pub fn remove(&mut self, cell: Cell) -> Result<(), String> {
        let index =
            self.0.iter().position(|&(taken, _)| taken == cell).ok_or("that cell is free")?;
        self.0.remove(index);
        Ok(())
    }

    /// A game that leads here with the engine to move, as close to the given order as can be.
    pub fn as_game(&self, rules: Rules) -> Result<Board, String> {
        let (mut board, mut left) = (Board::new(rules), self.0.clone());
        while !left.is_empty() {
            let turn = if left.len() % 2 == 1 { Owner::Opponent } else { Owner::Own };
            if !left.iter().any(|&(_, owner)| owner == turn) {
                return Err("these stones fit no game in which it is this engine's turn".to_owned());
            }
            // Under the exact rule, part of a line of six can be a five that was never on the board.
            let quiet = left.iter().position(|&(cell, owner)| {
                owner == turn && !board.would_win(cell, board.to_move())
            });
            let Some(index) = quiet else { break };
            board.play(left.remove(index).0);
        }
        if left.is_empty() && board.outcome().is_none() {
            Ok(board)
        } else {
            Err("the game is over".to_owned())
        }
    }
}
