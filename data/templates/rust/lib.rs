//! An opponent for In a Row. It scores every legal move and plays the best, so to make it
//! stronger, start with `score`.

use ai_api::{Board, Cell, Host, Level, Plugin, Request, Result, export_plugin};

/// One instance plays many games. Each request holds the whole game, so keep only caches here.
#[derive(Default)]
struct Opponent;

impl Plugin for Opponent {
    const ID: &str = "plugin-id";
    const NAME: &str = "Plugin Name";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Wins if it can, blocks if it must, and likes the centre";
    /// From the weakest to the strongest. `request.level` says which was chosen.
    const LEVELS: &[Level] = &[Level::new("normal", "Normal", "")];

    /// A search should ask `host.should_stop()` often, and then return its best move so far.
    /// `host.log` and `eprintln!` write to the plugin's log.
    fn choose_move(&mut self, request: &Request, _host: &dyn Host) -> Result<Cell> {
        let board = request.board;
        let best = board.legal_moves().map(|cell| score(board, cell)).max();
        let ties: Vec<Cell> =
            board.legal_moves().filter(|&cell| Some(score(board, cell)) == best).collect();
        // All chance comes from the seed, so that any game can be played again.
        Ok(ties[request.seed as usize % ties.len()])
    }
}

/// How good `cell` is for the side to move.
fn score(board: &Board, cell: Cell) -> i32 {
    let me = board.to_move();
    if board.would_win(cell, me) {
        return 1_000_000;
    }
    if board.would_win(cell, !me) {
        return 100_000;
    }
    -(board.rules().distance_from_centre(cell) as i32)
}

export_plugin!(Opponent);

#[cfg(test)]
mod tests {
    use ai_api::testing::check_choices;

    #[test]
    fn it_wins_if_it_can_and_blocks_if_it_must() {
        check_choices(&mut super::Opponent, "normal", "connect4", "171717", "a4");
        check_choices(&mut super::Opponent, "normal", "connect4", "17171", "a4");
    }
}
