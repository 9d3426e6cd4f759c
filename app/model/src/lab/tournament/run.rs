//! A tournament on its own threads, and the picture of it that the page looks at.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use ai_api::{Board, BySide};
use inarow_arena::tournament::{Journal, Standings, Tournament, report};
use inarow_base::job::{Job, Token, lock};
use inarow_host::Launcher;
use tr::tr;

use super::choices::Choices;
use crate::wording;

/// The state of a tournament. Games can end thousands of times a second, so the page polls it.
#[derive(Clone, Default)]
pub struct Live {
    pub standings: Standings,
    pub on_view: Option<(BySide<usize>, Board)>,
    /// Who and what was left out.
    pub absences: Vec<String>,
    /// The latest forfeit, or what ended the tournament early.
    pub failure: Option<String>,
    /// The report's page, once it is written.
    pub report: Option<PathBuf>,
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
    /// A new tournament, or the rest of the one whose report is in `resumed`.
    pub fn start(launcher: Launcher, choices: Choices, resumed: Option<PathBuf>) -> Run {
        let shared = Shared::default();
        let theirs = shared.clone();
        let job = Job::spawn(move |token| {
            let failure = theirs.play(launcher, &choices, resumed, &token).err();
            let mut live = theirs.live();
            let failure = failure.map(|error| wording::capitalised(&error.to_string()));
            live.failure = failure.or(live.failure.take());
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
        lock(&self.0)
    }

    fn play(
        &self,
        launcher: Launcher,
        choices: &Choices,
        resumed: Option<PathBuf>,
        token: &Token,
    ) -> ai_api::Result<()> {
        let folder = resumed.clone().or_else(|| free_subfolder(choices.report_in.as_ref()?));
        let mut tournament = match resumed {
            Some(folder) => {
                Tournament::resume(launcher, Journal::open(&folder)?, choices.run_options())?
            }
            None => {
                let plan = choices.plan()?;
                let entries = choices.entries(folder.as_deref())?;
                for (name, reason) in &entries.passed_over {
                    self.live().absences.push(absence(name, reason));
                }
                Tournament::prepare(
                    launcher,
                    plan,
                    &entries,
                    folder.as_deref(),
                    choices.run_options(),
                )?
            }
        };
        let skipped = tournament.standings().field.skipped.iter();
        self.live().absences.extend(skipped.map(|it| absence(&it.engine, &it.error)));
        self.live().standings.clone_from(tournament.standings());
        let watch = |entrants, board: &Board| self.live().on_view = Some((entrants, board.clone()));
        tournament.run(&|| token.is_cancelled(), &watch, |game, standings| {
            let mut live = self.live();
            live.standings.clone_from(standings);
            if let Some(fault) = &game.fault {
                live.failure =
                    Some(tr!("Game {number} was forfeited: {fault}", number = game.number, fault));
            }
        })?;
        self.live().report = folder.map(|folder| folder.join(report::PAGE));
        Ok(())
    }
}

/// Finds an unused name, so that one folder can take the reports of many tournaments.
fn free_subfolder(folder: &Path) -> Option<PathBuf> {
    let mut subfolders = (1..u32::MAX).map(|number| folder.join(format!("tournament-{number}")));
    subfolders.find(|subfolder| !subfolder.exists())
}

/// A plugin's fault names its file, which is then not said twice.
fn absence(name: &str, reason: &str) -> String {
    if reason.starts_with(name) {
        return format!("{}: {reason}", tr!("Left Out"));
    }
    tr!("{name} is left out: {reason}", name = wording::isolated(name), reason)
}
