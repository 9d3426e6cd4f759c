//! An opponent that looks a fixed number of moves ahead, on any board.

mod analysis;
mod evaluation;
mod search;

use ai_api::{Analysis, Cell, Evaluation, Host, Level, Plugin, Request, Result, export_plugin};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use search::Meter;

#[derive(Default)]
struct AlphaBeta;

impl Plugin for AlphaBeta {
    const ID: &str = "alphabeta";
    const NAME: &str = "Alpha-Beta";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Looks a few moves ahead and weighs the lines still open";
    const LEVELS: &[Level] = &[
        Level::new("easy", "Easy", "Looks three moves ahead"),
        Level::new("normal", "Normal", "Looks five moves ahead"),
        Level::new("hard", "Hard", "Looks seven moves ahead"),
    ];

    fn choose_move(&mut self, request: &Request, host: &dyn Host) -> Result<Cell> {
        let plies = match request.level {
            "easy" => 3,
            "normal" => 5,
            _ => 7,
        };
        let best = search::best_moves(request.board, plies, &Meter::new(request.budget, host));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed);
        Ok(*best.choose(&mut rng).ok_or("no legal move")?)
    }
}

impl Analysis for AlphaBeta {
    fn analyze(
        &mut self,
        request: &Request,
        host: &dyn Host,
        report: &mut dyn FnMut(&Evaluation),
    ) -> Result<()> {
        analysis::analyze(request.board, &Meter::new(request.budget, host), report);
        Ok(())
    }
}

export_plugin!(AlphaBeta, analysis, nodes, set_ups, renju, caro);

#[cfg(test)]
mod tests;
