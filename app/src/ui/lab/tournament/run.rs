//! A tournament on its own threads, and the picture of it that the page looks at.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ai_api::{Board, BySide};
use inarow_core::arena::tournament::{Archive, Openings, Plan, Standings, Tournament};
use inarow_core::game::Seeds;
use inarow_core::host::Launcher;
use inarow_core::job::{Job, Token};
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

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Live>>);

/// Dropping it cancels the tournament.
pub struct Run {
    shared: Shared,
    job: Job,
}

impl Run {
    pub fn start(launcher: Launcher, choices: Choices) -> Run {
        let shared = Shared::default();
        let theirs = shared.clone();
        let job = Job::spawn(move |token| {
            let failure = theirs.play(&launcher, choices, &token).err();
            let mut live = theirs.live();
            live.trouble = failure.map(|error| error.to_string()).or(live.trouble.take());
            live.ended = true;
        });
        Run { shared, job }
    }

    pub fn live(&self) -> Live {
        self.shared.live().clone()
    }

    pub fn cancel(&self) {
        self.job.cancel();
    }
}

impl Shared {
    fn live(&self) -> MutexGuard<'_, Live> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn play(&self, launcher: &Launcher, choices: Choices, token: &Token) -> ai_api::Result<()> {
        let budget = choices.budget();
        let Choices { rules, entrants, games_a_pair, concurrency, openings, save_in, .. } = choices;
        let openings =
            openings.map(|path| Openings::read(&path, rules)).transpose()?.unwrap_or_default();
        let plan = Plan {
            rules,
            entrants,
            games_a_pair,
            openings,
            opening_rule: None,
            budget,
            seed: Seeds::new(None).draw(),
            concurrency,
            learn: false,
        };
        let tournament = Tournament::prepare(launcher, plan)?;
        let (mut archive, mut saved) = (save_in.map(Archive::create).transpose()?, Ok(()));
        let mut standings = tournament.standings();
        *self.live() =
            Live { standings: standings.clone(), games: tournament.games(), ..Live::default() };
        let watch = |entrants, board: &Board| self.live().on_view = Some((entrants, board.clone()));
        tournament.run(&|| token.is_cancelled(), &watch, |game| {
            standings.add(&game);
            saved = archive.as_mut().map_or(Ok(()), |archive| archive.save(&game, &standings));
            let mut live = self.live();
            live.standings.clone_from(&standings);
            if let Some(fault) = &game.fault {
                live.trouble =
                    Some(tr!("Game {number} was forfeited: {fault}", number = game.number, fault));
            }
            if saved.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(saved?)
    }
}
