//! A tournament's results as files: a page, two tables for a spreadsheet, and JSON.

mod class;
mod json;
pub(crate) mod page;
pub(crate) mod spreadsheet;

use std::io;
use std::path::Path;

pub use class::ClassReport;
use inarow_base::whole_file::replace_file;
pub use json::summary;
pub use page::points;

use super::journal::REPORT_FILES;
use super::{Journal, Plan, Standings, TournamentError, TournamentGame};

pub const PAGE: &str = REPORT_FILES[0];
/// The folder for the entrants' logs of this tournament. Only the user can read it.
pub(super) const LOGS: &str = "logs";

pub(super) fn write(
    journal: &Journal,
    plan: &Plan,
    standings: &Standings,
) -> Result<(), TournamentError> {
    let games = Vec::from_iter(journal.games.values());
    let page = page::render(plan.rules, &page::conditions(plan, standings), &games, standings);
    let written = page
        .map_err(io::Error::other)
        .and_then(|page| write_files(&journal.folder, page, &games, standings));
    written.map_err(|error| TournamentError::writing(&journal.folder, error))
}

fn write_files(
    folder: &Path,
    page: String,
    games: &[&TournamentGame],
    standings: &Standings,
) -> io::Result<()> {
    let mut results = summary(standings);
    results.games = Some(games.iter().map(|played| json::game(played, standings)).collect());
    let contents = [
        page.into_bytes(),
        spreadsheet::table(&serde_json::to_value(&results.standings)?)?,
        spreadsheet::table(&serde_json::to_value(&results.games)?)?,
        (serde_json::to_string(&results)? + "\n").into_bytes(),
    ];
    for (name, contents) in REPORT_FILES.iter().zip(contents) {
        replace_file(&folder.join(name), contents)?;
    }
    Ok(())
}
