//! The engine as the application sees it.

use ai_api::{
    Analysis, Attack, Board, Cell, Evaluation, Host, Level, Options, Plugin, Proof, Proving,
    Request, Resources, Result, Rules, Setting, export_plugin,
};

use crate::search::Memory;
use crate::{analysis, levels, prover};

/// The plugin.
#[derive(Default)]
pub struct Tactician {
    /// The table that `master` keeps from move to move.
    memory: Memory,
    resources: Resources,
}

impl Tactician {
    fn check_playable(&self, board: &Board) -> Result<()> {
        if !self.supports(board.rules()) {
            Err(format!("{} is not five in a row without gravity", board.rules()).into())
        } else if board.outcome().is_some() {
            Err("the game is already over".into())
        } else {
            Ok(())
        }
    }

    fn with_options<'a>(&self, mut request: Request<'a>) -> Request<'a> {
        request.budget = self.resources.applied_to(request.budget);
        request
    }
}

impl Plugin for Tactician {
    const ID: &str = "tactician";
    const NAME: &str = "Tactician";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Plays five in a row by reading patterns and chains of threats";
    const LEVELS: &[Level] = levels::LEVELS;

    fn supports(&self, rules: Rules) -> bool {
        rules.line() == 5 && !rules.gravity()
    }

    fn choose_move(&mut self, request: &Request, host: &dyn Host) -> Result<Cell> {
        self.check_playable(request.board)?;
        levels::choose(&self.with_options(*request), &mut self.memory, host)
    }
}

impl Analysis for Tactician {
    fn analyze(
        &mut self,
        request: &Request,
        host: &dyn Host,
        report: &mut dyn FnMut(&Evaluation),
    ) -> Result<()> {
        self.check_playable(request.board)?;
        analysis::analyze(&self.with_options(*request), host, report);
        Ok(())
    }
}

impl Proving for Tactician {
    fn prove(&mut self, request: &Request, attack: Attack, host: &dyn Host) -> Result<Proof> {
        self.check_playable(request.board)?;
        // The memory is for one search at a time.
        self.memory = Memory::default();
        Ok(prover::prove(request.board, attack, self.with_options(*request).budget, host))
    }
}

impl Options for Tactician {
    const OPTIONS: &[Setting] = &[Resources::TABLE, Resources::THREADS];

    fn set_option(&mut self, id: &str, value: f64) -> Result<()> {
        self.resources.set(id, value)
    }
}

export_plugin!(Tactician, analysis, nodes, options, proving, set_ups, renju, caro);
