//! A tournament's results as files: a page, two tables for a spreadsheet, and JSON.

mod json;
mod page;
mod spreadsheet;

use std::io;

use inarow_base::whole_file::replace_file;
pub use json::summary;

use super::journal::REPORT_FILES;
use super::{Journal, Plan, Standings, TournamentError};

pub const PAGE: &str = REPORT_FILES[0];
/// The folder for the entrants' logs of this tournament. Only the user can read it.
pub(super) const LOGS: &str = "logs";

pub(super) fn write(
    journal: &Journal,
    plan: &Plan,
    standings: &Standings,
) -> Result<(), TournamentError> {
    let write = || -> io::Result<()> {
        let mut results = summary(standings);
        let games = journal.games.values().map(|played| json::game(played, standings));
        results.games = Some(games.collect());
        let contents = [
            page::render(journal, plan, standings).map_err(io::Error::other)?.into_bytes(),
            spreadsheet::table(&serde_json::to_value(&results.standings)?)?,
            spreadsheet::table(&serde_json::to_value(&results.games)?)?,
            (serde_json::to_string(&results)? + "\n").into_bytes(),
        ];
        for (name, contents) in REPORT_FILES.iter().zip(contents) {
            replace_file(&journal.folder.join(name), contents)?;
        }
        Ok(())
    };
    write().map_err(|error| TournamentError::writing(&journal.folder, error))
}
