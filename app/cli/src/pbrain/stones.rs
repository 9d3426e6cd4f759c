use ai_api::{Board, BySide, Cell, Rules, SetUp, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Own,
    Opponent,
}

impl Owner {
    fn other(self) -> Owner {
        if self == Owner::Own { Owner::Opponent } else { Owner::Own }
    }
}

/// The board as a manager describes it: stones and passes in any order, and no word of who began.
#[derive(Default)]
pub struct Stones(Vec<(Cell, Owner)>);

impl Stones {
    pub fn add(&mut self, cell: Cell, owner: Owner) -> Result<(), String> {
        if cell != Cell::PASS && self.0.iter().any(|&(taken, _)| taken == cell) {
            return Err("that cell is occupied".to_owned());
        }
        self.0.push((cell, owner));
        Ok(())
    }

    pub fn remove(&mut self, cell: Cell) -> Result<(), String> {
        let index =
            self.0.iter().rposition(|&(taken, _)| taken == cell).ok_or("that cell is free")?;
        self.0.remove(index);
        Ok(())
    }

    /// The player who did not move last.
    pub fn next_owner(&self) -> Owner {
        self.0.last().map_or(Owner::Own, |&(_, owner)| owner.other())
    }

    /// The position with `mover` to move: a game as close to the given order as can be, or else a
    /// set-up. The sides may have any number of stones, as after a pass or with a handicap.
    pub fn as_game(&self, rules: Rules, mover: Owner) -> Result<Board, String> {
        let movers_stones = self.0.iter().filter(|&&(_, owner)| owner == mover).count();
        let board = if movers_stones == self.0.len() / 2 {
            let turn = Side::at_ply(self.0.len());
            self.replay(rules, mover).or_else(|| self.set_up(rules, mover, turn))
        } else {
            // The count no longer tells who has Black. In renju, where it matters, the protocol
            // has the stones in the order of play.
            let mover_began = self.0.first().is_some_and(|&(_, owner)| owner == mover);
            self.set_up(rules, mover, if mover_began { Side::First } else { Side::Second })
        };
        board.filter(|board| board.outcome().is_none()).ok_or_else(|| "the game is over".to_owned())
    }

    /// Plays the stones in turns. One is put off while it would end the game: part of a line of six
    /// can be a five that was never on the board, and a fair stone can be a foul when it comes too
    /// late.
    fn replay(&self, rules: Rules, mover: Owner) -> Option<Board> {
        let mut board = Board::new(rules);
        let mut left = self.0.clone();
        while !left.is_empty() {
            let turn = if left.len() % 2 == 1 { mover.other() } else { mover };
            let goes_on = |cell| board.is_legal(cell) && board.after(cell).outcome().is_none();
            let index = left.iter().position(|&(cell, owner)| owner == turn && goes_on(cell))?;
            board.play(left.remove(index).0);
        }
        Some(board)
    }

    fn set_up(&self, rules: Rules, mover: Owner, turn: Side) -> Option<Board> {
        let of = |side| {
            let own = self.0.iter().filter(|&&(_, owner)| (owner == mover) == (side == turn));
            own.map(|&(cell, _)| cell).filter(|&cell| cell != Cell::PASS).collect()
        };
        Board::from_set_up(rules, SetUp::new(BySide::from_fn(of), turn)).ok()
    }
}
