//! An opponent that teaches itself any game, from nothing but its rules: reinforcement learning by
//! temporal differences. `docs/apprentice.md` explains the method. Read the files in this order:
//!
//! 1. `layout`: the windows through which it sees the board.
//! 2. `network` and `head`: from what it sees to a value, and how a value is corrected.
//! 3. `temporal_difference`: what the values of a game should have been.
//! 4. `self_play`: where the games come from.
//! 5. `search`: looking ahead over the same values.

mod head;
mod layout;
mod memory;
mod network;
mod patterns;
mod position;
mod search;
mod self_play;
mod temporal_difference;
#[cfg(test)]
mod tests;
mod units;

use ai_api::{
    Analysis, Cell, Evaluation, FinishedGame, Host, Learning, Lessons, Level, MoveValue, Options,
    Plugin, Progress, Request, Result, Rules, SelfTraining, Setting, Syllabus, TrainingRequest,
    Value, export_plugin, translate,
};
use memory::Memory;
use search::Search;
use self_play::Settings;

#[derive(Default)]
struct Apprentice {
    /// The network. It is read from the store once, and kept until the store changes.
    memory: Option<Memory>,
    settings: Settings,
}

impl Apprentice {
    fn memory(&mut self, rules: Rules, host: &dyn Host) -> &mut Memory {
        if self.memory.as_ref().is_some_and(|memory| !memory.is_current(rules, host.store())) {
            self.memory = None;
        }
        self.memory.get_or_insert_with(|| Memory::load(rules, host.store()))
    }
}

impl Plugin for Apprentice {
    const ID: &str = "apprentice";
    const NAME: &str = "Apprentice";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Knows only the rules, until it teaches itself in the Lab";
    const LEVELS: &[Level] = &[
        Level::new("instinct", "Instinct", "Plays the move that looks best, without looking ahead"),
        Level::new("careful", "Careful", "Tries its best ideas three moves ahead"),
        Level::new("deep", "Deep", "Looks as far ahead as its time allows"),
    ];

    fn choose_move(&mut self, request: &Request, host: &dyn Host) -> Result<Cell> {
        let network = &self.memory(request.board.rules(), host).network;
        let mut best = None;
        Search::new(network, request, host).deepen(false, |_, _, moves| {
            best = moves.first().map(|first| first.cell);
        });
        Ok(best.ok_or("no legal move")?)
    }
}

impl Analysis for Apprentice {
    fn analyze(
        &mut self,
        request: &Request,
        host: &dyn Host,
        report: &mut dyn FnMut(&Evaluation),
    ) -> Result<()> {
        let network = &self.memory(request.board.rules(), host).network;
        Search::new(network, request, host).deepen(true, |depth, nodes, moves| {
            // The search passes over moves that look bad, so even its wins are no proofs.
            let moves: Vec<_> = moves
                .iter()
                .map(|rated| MoveValue {
                    cell: rated.cell,
                    value: Value::Estimate(network::chance(rated.value)),
                    score: None,
                })
                .collect();
            if let Some(&MoveValue { cell, value, .. }) = moves.first() {
                report(&Evaluation { value, moves, line: vec![cell], depth, nodes });
            }
        });
        Ok(())
    }
}

impl Learning for Apprentice {
    fn learn(&mut self, game: &FinishedGame, host: &dyn Host) -> Result<Vec<String>> {
        let rate = self.settings.rate as f32;
        self.memory(game.board.rules(), host).learn(game.board, rate, host.store())?;
        let moves = game.board.moves().len();
        Ok(vec![translate!(
            host,
            "It has weighed this game’s {n} move again, in the light of the result."
                | "It has weighed this game’s {n} moves again, in the light of the result." % moves
        )])
    }
}

impl SelfTraining for Apprentice {
    fn train(&mut self, request: &TrainingRequest, host: &dyn Host) -> Result<Progress> {
        let settings = self.settings;
        let network = &mut self.memory(request.rules, host).network;
        Ok(self_play::train(network, request, settings, host))
    }

    fn save(&mut self, rules: Rules, host: &dyn Host) -> Result<()> {
        self.memory(rules, host).save(host.store())
    }
}

impl Options for Apprentice {
    const OPTIONS: &[Setting] = &[
        Setting::new("rate", "Learning Rate", "How large each correction is")
            .real(Settings::USUAL.rate, 0.0..=Settings::MOST_RATE),
        Setting::new("exploration", "Exploration", "The share of training moves made at random")
            .real(Settings::USUAL.exploration, 0.0..=1.0),
    ];

    fn set_option(&mut self, id: &str, value: f64) -> Result<()> {
        match id {
            "rate" => self.settings.rate = value,
            _ => self.settings.exploration = value,
        }
        Ok(())
    }
}

impl Lessons for Apprentice {
    /// No lesson can be forgotten: a pattern's value is spread over weights that others share.
    const FORGETS: bool = false;

    fn list(&mut self, rules: Rules, _level: &str, host: &dyn Host) -> Result<Syllabus> {
        Ok(patterns::syllabus(&self.memory(rules, host).network, host))
    }
}

export_plugin!(
    Apprentice,
    learning,
    self_training,
    lessons,
    analysis,
    options,
    nodes,
    set_ups,
    renju,
    caro
);
