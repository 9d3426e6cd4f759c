//! Every pair of some engines plays some games, several at once if asked.

mod archive;
mod openings;
mod plan;
mod sprt;
mod standings;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use ai_api::{Board, BySide};
pub use archive::Archive;
pub use openings::{Openings, OpeningsError};
pub use plan::Plan;
pub use sprt::{Sprt, Verdict};
pub use standings::{Pairing, Standings};

use crate::game::{EngineSpec, Game};
use crate::host::{Engine, EngineError, Launcher, PluginError};

/// A game of the tournament, and which entrant has each side.
#[derive(Debug)]
pub struct TournamentGame {
    /// From 1.
    pub number: u64,
    pub entrants: BySide<usize>,
    pub game: Game,
    /// What the loser did, if it lost by a fault.
    pub fault: Option<PluginError>,
}

/// Shown each position of the games at the first table.
pub type Spectator<'a> = &'a (dyn Fn(BySide<usize>, &Board) + Sync);

pub struct Tournament {
    plan: Plan,
    /// An engine for each entrant, for each of the games that run at once.
    tables: Vec<Vec<Engine>>,
}

impl Tournament {
    /// Starts the engines, so that a wrong name, or an opening that one cannot play, is refused
    /// before any game.
    pub fn prepare(launcher: &Launcher, plan: Plan) -> Result<Tournament, EngineError> {
        let table = |_| {
            plan.entrants.iter().map(|spec| Engine::start(launcher, spec, plan.rules)).collect()
        };
        let tables: Vec<Vec<Engine>> =
            (0..plan.concurrency.max(1)).map(table).collect::<Result<_, _>>()?;
        for board in plan.openings.first(plan.games_a_pair.div_ceil(2) as usize) {
            tables[0].iter().try_for_each(|engine| engine.accepts(&board))?;
        }
        Ok(Tournament { plan, tables })
    }

    pub fn games(&self) -> u64 {
        self.plan.games()
    }

    /// The standings before any game, with each entrant's level spelled out. Two builds of one
    /// plugin are told apart by their paths.
    pub fn standings(&self) -> Standings {
        let specs: Vec<EngineSpec> = self.tables[0].iter().map(Engine::spec).collect();
        let name = |(spec, given): (&EngineSpec, &EngineSpec)| {
            let is_shared = specs.iter().filter(|&other| other == spec).count() > 1;
            EngineSpec::new(
                if is_shared { &given.plugin } else { &spec.plugin },
                spec.level.as_deref(),
            )
        };
        Standings::new(specs.iter().zip(&self.plan.entrants).map(name).collect())
    }

    /// Gives `finished` each game in the order of their numbers, so that the result does not depend
    /// on how many run at once.
    pub fn run(
        mut self,
        cancelled: &(dyn Fn() -> bool + Sync),
        spectator: Spectator,
        mut finished: impl FnMut(TournamentGame) -> ControlFlow<()>,
    ) -> Result<(), EngineError> {
        let (next, stopped, tables) =
            (AtomicU64::new(0), AtomicBool::new(false), std::mem::take(&mut self.tables));
        let cancelled = || stopped.load(Relaxed) || cancelled();
        let (sender, results) = mpsc::sync_channel(tables.len());
        thread::scope(|scope| {
            for (number, mut engines) in tables.into_iter().enumerate() {
                let (plan, next, cancelled, sender) =
                    (&self.plan, &next, &cancelled, sender.clone());
                let spectator: Spectator = if number == 0 { spectator } else { &|_, _| {} };
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                        .take_while(|&index| index < plan.games());
                    let mut games = indices
                        .map_while(|index| plan.play(index, &mut engines, cancelled, spectator));
                    let _ = games.try_for_each(|game| sender.send(game).map_err(drop));
                });
            }
            drop(sender);
            let ended = deliver_in_order(results, &mut finished);
            stopped.store(true, Relaxed);
            ended
        })
    }
}

fn deliver_in_order(
    results: mpsc::Receiver<Result<TournamentGame, EngineError>>,
    finished: &mut impl FnMut(TournamentGame) -> ControlFlow<()>,
) -> Result<(), EngineError> {
    let (mut early, mut due) = (BTreeMap::new(), 1);
    for result in results {
        let game = result?;
        early.insert(game.number, game);
        while let Some(game) = early.remove(&due) {
            if finished(game).is_break() {
                return Ok(());
            }
            due += 1;
        }
    }
    // After a cancel, those that were waiting for a game that never ended.
    let _ = early.into_values().try_for_each(finished);
    Ok(())
}
