//! Monte Carlo tree search in its plain form, UCT, as Kocsis and Szepesvári gave it in 2006. It
//! knows nothing of the game but its rules. `search.rs` has the method; this file makes it a plugin.

mod search;

use ai_api::{
    Cell, Host, Level, Options, Plugin, Request, Result, SearchStep, Setting, Showing,
    export_plugin,
};
use search::Tree;

/// The constant of UCB1 for results from 0 to 1.
const USUAL_EXPLORATION: f64 = std::f64::consts::SQRT_2;
/// Asking the host for the time costs about as much as a short playout.
const PLAYOUTS_BETWEEN_CLOCK_CHECKS: u64 = 16;

struct MonteCarlo {
    exploration: f64,
}

impl Default for MonteCarlo {
    fn default() -> Self {
        MonteCarlo { exploration: USUAL_EXPLORATION }
    }
}

impl Plugin for MonteCarlo {
    const ID: &str = "mcts";
    const NAME: &str = "Monte Carlo";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Plays many random games, and more of them where it did well";
    const LEVELS: &[Level] = &[
        Level::new("easy", "Easy", "Plays 100 random games"),
        Level::new("normal", "Normal", "Plays 2,000 random games"),
        Level::new("hard", "Hard", "Plays random games for all of its time"),
    ];

    fn choose_move(&mut self, request: &Request, host: &dyn Host) -> Result<Cell> {
        self.show_search(request, host, &mut |_| {})
    }
}

impl Showing for MonteCarlo {
    fn show_search(
        &mut self,
        request: &Request,
        host: &dyn Host,
        watcher: &mut dyn FnMut(SearchStep),
    ) -> Result<Cell> {
        let playouts = match request.level {
            "easy" => 100,
            "normal" => 2000,
            _ => u64::MAX,
        };
        let mut tree = Tree::new(request, self.exploration);
        for played in 1..=playouts.min(request.budget.most_nodes()) {
            tree.run_one_playout(watcher);
            if played.is_multiple_of(PLAYOUTS_BETWEEN_CLOCK_CHECKS) && host.should_stop() {
                break;
            }
        }
        Ok(tree.most_visited_move().ok_or("no legal move")?)
    }
}

impl Options for MonteCarlo {
    const OPTIONS: &[Setting] = &[Setting::new(
        "exploration",
        "Exploration",
        "How much it favours moves that it has seldom tried",
    )
    .real(USUAL_EXPLORATION, 0.0..=10.0)];

    fn set_option(&mut self, _id: &str, value: f64) -> Result<()> {
        self.exploration = value;
        Ok(())
    }
}

export_plugin!(MonteCarlo, showing, options, nodes, set_ups, renju, caro);

#[cfg(test)]
mod tests;
