//! A tournament's results as files: a page, two tables for a spreadsheet, and JSON.

mod json;
mod page;
mod spreadsheet;

use std::io;

pub use json::summary;

use super::{Journal, Plan, Standings, TournamentError};
use inarow_base::whole_file::replace_file;

pub const PAGE: &str = "index.html";
pub(super) const FILES: [&str; 4] = [PAGE, "standings.csv", "games.csv", "results.json"];
/// The entrants' logs go here, so that they hold this tournament alone. Only the user can read them.
pub(super) const LOGS: &str = "logs";

pub(super) fn write(
    journal: &Journal,
    plan: &Plan,
    standings: &Standings,
) -> Result<(), TournamentError> {
    let write = || -> io::Result<()> {
        let mut results = summary(standings);
        results["games"] = journal.games.values().map(|it| json::game(it, standings)).collect();
        let contents = [
            page::render(journal, plan, standings).map_err(io::Error::other)?.into_bytes(),
            spreadsheet::table(&results["standings"])?,
            spreadsheet::table(&results["games"])?,
            (results.to_string() + "\n").into_bytes(),
        ];
        let mut files = FILES.iter().zip(contents);
        files.try_for_each(|(name, contents)| replace_file(&journal.folder.join(name), contents))
    };
    write().map_err(|error| TournamentError::writing(&journal.folder, error))
}
