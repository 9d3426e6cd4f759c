//! A tournament on its own threads, and the picture of it that the page looks at.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use ai_api::{Board, BySide};
use inarow_core::host::Launcher;
use inarow_core::matches::Seeds;
use inarow_core::store::Knowledge;
use inarow_core::tournament::{Archive, Plan, Standings, Tournament, read_openings};
use tr::tr;

use super::entry::Choices;

/// Games can end thousands of times a second, so the page polls this instead of being told.
#[derive(Clone, Default)]
pub struct Live {
    pub standings: Standings,
    pub games: u64,
    pub on_view: Option<(BySide<usize>, Board)>,
    /// The latest forfeit, or what ended the tournament early.
    pub trouble: Option<String>,
    pub ended: bool,
}

#[derive(Default)]
struct Shared {
    live: Mutex<Live>,
    cancelled: AtomicBool,
}

/// Dropping it cancels the tournament.
pub struct Run(Arc<Shared>);

impl Run {
    pub fn start(launcher: Launcher, knowledge: Knowledge, choices: Choices) -> Run {
        let shared = Arc::new(Shared::default());
        let run = Run(Arc::clone(&shared));
        thread::spawn(move || {
            let failure = shared.play(&launcher, &knowledge, choices).err();
            let mut live = shared.live();
            live.trouble = failure.map(|error| error.to_string()).or(live.trouble.take());
            live.ended = true;
        });
        run
    }

    pub fn live(&self) -> Live {
        self.0.live().clone()
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Shared {
    fn live(&self) -> MutexGuard<'_, Live> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play(
        &self,
        launcher: &Launcher,
        knowledge: &Knowledge,
        choices: Choices,
    ) -> ai_api::Result<()> {
        let budget = choices.budget();
        let Choices { rules, entrants, games_a_pair, concurrency, openings, save_in, .. } = choices;
        let openings =
            openings.map(|path| read_openings(&path, rules)).transpose()?.unwrap_or_default();
        let plan = Plan {
            rules,
            entrants,
            games_a_pair,
            openings,
            budget,
            seed: Seeds::new(None).draw(),
            concurrency,
            learn: false,
        };
        let tournament = Tournament::prepare(launcher, knowledge, plan)?;
        let (mut archive, mut saved) = (save_in.map(Archive::create).transpose()?, Ok(()));
        let mut standings = tournament.standings();
        *self.live() =
            Live { standings: standings.clone(), games: tournament.games(), ..Live::default() };
        let watch = |entrants, board: &Board| self.live().on_view = Some((entrants, board.clone()));
        tournament.run(&|| self.cancelled.load(Relaxed), &watch, |game| {
            standings.add(&game);
            saved = archive.as_mut().map_or(Ok(()), |archive| archive.save(&game, &standings));
            let mut live = self.live();
            live.standings.clone_from(&standings);
            if let Some(fault) = &game.game.forfeit {
                live.trouble =
                    Some(tr!("Game {number} was forfeited: {fault}", number = game.number, fault));
            }
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(saved?)
    }
}
