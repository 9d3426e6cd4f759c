//! An opponent that looks a fixed number of moves ahead, on any board.

mod analysis;
mod evaluation;
mod search;
mod trail;

use ai_api::{
    Analysis, Cell, Evaluation, Host, Level, Options, Plugin, Request, Result, SearchStep, Setting,
    Showing, export_plugin,
};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use search::{Meter, Search, Shortcuts};
use trail::Trail;

#[derive(Default)]
struct AlphaBeta {
    shortcuts: Shortcuts,
}

impl AlphaBeta {
    fn choose(&self, request: &Request, meter: &Meter, trail: Trail) -> Result<Cell> {
        let plies = match request.level {
            "easy" => 3,
            "normal" => 5,
            _ => 7,
        };
        let best = Search::new(request.board, meter, self.shortcuts, trail).best_moves(plies);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed);
        Ok(*best.choose(&mut rng).ok_or("no legal move")?)
    }
}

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
        self.choose(request, &Meter::new(request.budget, host), Trail::unwatched())
    }
}

impl Showing for AlphaBeta {
    fn show_search(
        &mut self,
        request: &Request,
        host: &dyn Host,
        watcher: &mut dyn FnMut(SearchStep),
    ) -> Result<Cell> {
        self.choose(request, &Meter::new(request.budget, host), Trail::watched_by(watcher))
    }
}

impl Options for AlphaBeta {
    const OPTIONS: &[Setting] = &[
        Setting::new("ordering", "Ordering", "Tries the most promising moves first").on(),
        Setting::new("pruning", "Pruning", "Leaves out moves that cannot change its choice").on(),
    ];

    fn set_option(&mut self, id: &str, value: f64) -> Result<()> {
        match id {
            "ordering" => self.shortcuts.ordering = value != 0.0,
            "pruning" => self.shortcuts.pruning = value != 0.0,
            _ => return Err(format!("there is no option {id:?}").into()),
        }
        Ok(())
    }
}

impl Analysis for AlphaBeta {
    fn analyze(
        &mut self,
        request: &Request,
        host: &dyn Host,
        report: &mut dyn FnMut(&Evaluation),
    ) -> Result<()> {
        let meter = Meter::new(request.budget, host);
        analysis::analyze(request.board, &meter, self.shortcuts, report);
        Ok(())
    }
}

export_plugin!(AlphaBeta, analysis, showing, options, nodes, set_ups, renju, caro);

#[cfg(test)]
mod tests;
