//! The solver as an opponent.

use ai_api::{
    Budget, Cell, Host, Level, Options, Plugin, Request, Resources, Result, Rules, Setting,
    export_plugin,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::child::Child;
use crate::fallible::Player;
use crate::{Error, Solver, gravity};

/// The least memory that a search under a limit in nodes is given.
const LEAST_TABLE_BYTES: u64 = 4 << 20;
const TABLE_BYTES_A_NODE: u64 = 32;
/// The share of moves that the level `expert` makes as `normal` would. The rest are perfect.
const EXPERTS_LAPSES: f64 = 0.17;

impl Solver {
    /// The request's budget with the plugin's options applied. Under a limit in nodes it also
    /// empties the table, so that earlier searches cannot affect the answer.
    pub(crate) fn prepare(&mut self, request: &Request) -> Result<Budget> {
        let mut budget = self.resources.applied_to(request.budget);
        if let Some(nodes) = budget.nodes {
            // A table that is larger than the search can fill would only be slow to empty.
            let useful = nodes
                .saturating_mul(TABLE_BYTES_A_NODE)
                .max(LEAST_TABLE_BYTES)
                .max(gravity::fewest_bytes(request.board.rules()));
            budget.memory = budget.memory.min(useful);
            self.empty_table(request.board.rules(), budget)?;
        }
        Ok(budget)
    }
}

impl Plugin for Solver {
    const ID: &str = "solver";
    const NAME: &str = "Solver";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Knows how four in a row and tic-tac-toe end, and can hold back";
    const LEVELS: &[Level] = &[
        Level::new(
            "novice",
            "Novice",
            "Plays beside the last piece, and seldom notices your lines",
        ),
        Level::new("pupil", "Pupil", "Notices rows and columns, but often forgets the diagonals"),
        Level::new("beginner", "Beginner", "Takes a win, but often overlooks one of your lines"),
        Level::new("casual", "Casual", "Blocks most lines, but walks into traps"),
        Level::new("easy", "Easy", "Sees simple traps, but is sometimes careless"),
        Level::new("normal", "Normal", "Plans several moves ahead, and seldom slips"),
        Level::new("hard", "Hard", "Sees far ahead, but not to the end"),
        Level::new(
            "expert",
            "Expert",
            "Knows how the game ends, but now and then looks too briefly",
        ),
        Level::new("perfect", "Perfect", "Never makes a mistake"),
    ];

    fn supports(&self, rules: Rules) -> bool {
        crate::supports(rules)
    }

    fn choose_move(&mut self, request: &Request, host: &dyn Host) -> Result<Cell> {
        let board = request.board;
        let budget = self.prepare(request)?;
        let should_stop = || host.should_stop();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed);
        let player = match request.level {
            "novice" => return Ok(Child::NOVICE.choose(board, &mut rng).ok_or(Error::GameOver)?),
            "pupil" => return Ok(Child::PUPIL.choose(board, &mut rng).ok_or(Error::GameOver)?),
            "beginner" => Player::BEGINNER,
            "casual" => Player::CASUAL,
            "easy" => Player::EASY,
            "normal" => Player::NORMAL,
            "hard" => Player::HARD,
            "expert" if rng.random_bool(EXPERTS_LAPSES) => Player::NORMAL,
            "expert" | "perfect" => {
                let best = self.decide(board, budget, request.seed, host, &mut |_| {})?.best;
                return Ok(*best.cells.choose(&mut rng).ok_or(Error::GameOver)?);
            }
            unknown => return Err(format!("the solver has no level {unknown:?}").into()),
        };
        let mut inquiry = self.inquire_into_moves(board, budget, &should_stop)?;
        Ok(player.choose(&mut inquiry, board, &mut rng).ok_or(Error::GameOver)?)
    }
}

impl Options for Solver {
    const OPTIONS: &[Setting] = &[Resources::TABLE, Resources::THREADS];

    fn set_option(&mut self, id: &str, value: f64) -> Result<()> {
        self.resources.set(id, value)
    }
}

export_plugin!(Solver, analysis, nodes, options, solving, set_ups);
