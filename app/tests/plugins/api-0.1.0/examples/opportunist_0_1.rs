use ai_api::{Cell, Host, Level, Plugin, Request, Result, export_plugin};

#[derive(Default)]
struct Opportunist;

impl Plugin for Opportunist {
    const ID: &str = "opportunist";
    const NAME: &str = "Opportunist";
    const VERSION: &str = "1.0";
    const DESCRIPTION: &str = "Wins if it can, and otherwise takes the first free cell";
    const LEVELS: &[Level] = &[Level::new("normal", "Normal", "")];

    fn choose_move(&mut self, request: &Request, _host: &dyn Host) -> Result<Cell> {
        let board = request.board;
        let win = board.legal_moves().find(|&cell| board.would_win(cell, board.to_move()));
        Ok(win.or(board.legal_moves().next()).ok_or("no legal move")?)
    }
}

export_plugin!(Opportunist);
