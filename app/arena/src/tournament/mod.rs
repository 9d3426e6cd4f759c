//! Every pair of some engines, or the first with each other, plays some games, several at once if
//! asked.

mod archive;
mod entries;
mod error;
mod field;
mod journal;
mod openings;
mod plan;
mod played;
pub mod report;
mod sprt;
mod standings;
mod workers;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use archive::Archive;
pub use entries::Entries;
pub use error::TournamentError;
pub use field::{Entrant, Field, Skipped};
use inarow_host::{Engine, Launcher};

pub use journal::{Journal, Terms};
pub use openings::{Openings, OpeningsError};
pub use plan::Plan;
pub use played::{Spectator, TournamentGame};
pub use sprt::{Pentanomial, Sprt, Verdict};
use standings::Seen;
pub use standings::Standings;
use tr::tr;

use super::class::Unpacked;
pub use super::elo::Pairing;

/// What can differ each time that a tournament is run or resumed.
#[derive(Clone, Debug)]
pub struct RunOptions {
    pub concurrency: u32,
    /// The folder that gets a file for each game.
    pub save_in: Option<PathBuf>,
}

pub struct Tournament {
    plan: Plan,
    /// An engine for each entrant, for each of the games that run at once.
    workers: Vec<Vec<Engine>>,
    standings: Standings,
    archive: Option<Archive>,
    journal: Option<Journal>,
    /// Keeps the entrants' files, if they are in a temporary folder.
    unpacked: Unpacked,
}

impl Tournament {
    /// Starts the engines, so that a wrong name, or an opening that one cannot play, is refused
    /// before any game. With a folder for its `report`, it can be resumed from there.
    pub fn prepare(
        mut launcher: Launcher,
        plan: Plan,
        entries: &Entries,
        report: Option<&Path>,
        run_options: RunOptions,
    ) -> Result<Tournament, TournamentError> {
        if let Some(folder) = report {
            Journal::make_room(folder)?;
            launcher.folders.logs = folder.join(report::LOGS);
        }
        let folders = entries.folders.iter().filter_map(|it| it.canonicalize().ok());
        launcher.sandbox.entrant_folders = folders.collect();
        launcher.sandbox.entrants = entries.files();
        let (field, engines) = Field::admit(&launcher, entries, &plan)?;
        if engines.len() < 2 {
            return Err(TournamentError::TooFew(field.skipped));
        } else if engines.len() > 2 && plan.sprt.is_some() {
            return Err(TournamentError::SprtOfMany);
        }
        for board in plan.openings.first(plan.games_a_pair.div_ceil(2) as usize) {
            for engine in &engines {
                engine.accepts(&board)?;
            }
        }
        let terms = Terms {
            plan,
            field,
            entrant_folders: launcher.sandbox.entrant_folders.clone(),
            entered_files: launcher.sandbox.entrants.clone(),
            start_time: launcher.start_time,
        };
        let mut tournament = Tournament::seat(&launcher, &terms, vec![engines], run_options)?;
        tournament.journal = report.map(|folder| Journal::create(folder, &terms)).transpose()?;
        tournament.unpacked = entries.unpacked.clone();
        Ok(tournament)
    }

    /// Goes on from a journal, and refuses an entrant that has changed. The sandbox is as
    /// `launcher` has it, since anyone may have written the journal.
    pub fn resume(
        mut launcher: Launcher,
        (journal, terms): (Journal, Terms),
        run_options: RunOptions,
    ) -> Result<Tournament, TournamentError> {
        launcher.folders.logs = journal.folder.join(report::LOGS);
        launcher.start_time = launcher.start_time.or(terms.start_time);
        launcher.sandbox.entrant_folders.clone_from(&terms.entrant_folders);
        launcher.sandbox.entrants.clone_from(&terms.entered_files);
        let engines = terms.field.start(&launcher, terms.plan.rules)?;
        for (entrant, engine) in terms.field.entrants.iter().zip(&engines) {
            if entrant.has_changed(engine, journal.begun) {
                let reason = tr!(
                    "{entrant} has changed since it began: put the old one back, or begin anew",
                    entrant = entrant.label
                );
                return Err(TournamentError::CannotResume(journal.folder, reason));
            }
        }
        let tournament = Tournament::seat(&launcher, &terms, vec![engines], run_options)?;
        Ok(Tournament { journal: Some(journal), ..tournament })
    }

    fn seat(
        launcher: &Launcher,
        Terms { plan, field, .. }: &Terms,
        mut workers: Vec<Vec<Engine>>,
        RunOptions { concurrency, save_in }: RunOptions,
    ) -> Result<Tournament, TournamentError> {
        while workers.len() < concurrency.max(1) as usize {
            workers.push(field.start(launcher, plan.rules)?);
        }
        let standings = Standings::new(field.clone(), plan);
        let archive = save_in.map(Archive::create).transpose()?;
        Ok(Tournament {
            plan: plan.clone(),
            workers,
            standings,
            archive,
            journal: None,
            unpacked: Unpacked::default(),
        })
    }

    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Plays the games. `counted` is given each, those of earlier runs too, in the order of their
    /// numbers, so that the result does not depend on how many run at once. However the run ends,
    /// the report is written.
    pub fn run(
        &mut self,
        cancelled: &(dyn Fn() -> bool + Sync),
        spectator: Spectator,
        mut counted: impl FnMut(&TournamentGame, &Standings),
    ) -> Result<(), TournamentError> {
        let Tournament { plan, workers, standings, archive, journal, .. } = self;
        let mut waiting = journal.as_ref().map(|it| it.games.clone()).unwrap_or_default();
        let earlier = BTreeSet::from_iter(waiting.keys().copied());
        let is_due = |number| !earlier.contains(&number);
        let mut seen = Seen::default();
        let mut count = |game: TournamentGame, standings: &mut Standings| {
            standings.add(&game, &mut seen);
            counted(&game, standings);
            match archive {
                Some(archive) if is_due(game.number) => archive.save(&game, &standings.field),
                _ => Ok(()),
            }
        };
        let collect = |arrivals: workers::Arrivals| -> Result<(), TournamentError> {
            for number in 1..=standings.planned {
                while !waiting.contains_key(&number)
                    && let Ok(arrival) = arrivals.recv()
                {
                    let game = arrival?;
                    if let Some(journal) = journal {
                        journal.add(&game)?;
                    }
                    waiting.insert(game.number, game);
                }
                let Some(game) = waiting.remove(&number) else { break };
                count(game, standings)?;
                if standings.verdict().is_some() {
                    // Games that ended early on other workers do not count.
                    if let Some(journal) = journal {
                        journal.games.retain(|&kept, _| kept <= number);
                    }
                    return Ok(());
                }
            }
            // After a cancel, some games were waiting for an earlier one that never ended.
            for game in waiting.into_values() {
                count(game, standings)?;
            }
            Ok(())
        };
        let ended =
            workers::play(plan, std::mem::take(workers), &is_due, cancelled, spectator, collect);
        let reported = journal.as_ref().map_or(Ok(()), |it| report::write(it, plan, standings));
        ended.and(reported)
    }
}
