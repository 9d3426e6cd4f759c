use std::io;
use std::path::{Path, PathBuf};

use inarow_host::EngineError;
use tr::tr;

use super::Skipped;

#[derive(Debug, thiserror::Error)]
pub enum TournamentError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("{}{}", tr!("a tournament needs two entrants that can play"), reasons(.0))]
    TooFew(Vec<Skipped>),
    #[error("--sprt compares two engines")]
    SprtOfMany,
    #[error("{}", tr!("{folder} already holds a tournament: resume it, or choose another folder", folder = .0.display()))]
    Begun(PathBuf),
    #[error("{}", tr!("the report would replace {file}: choose another folder", file = .0.display()))]
    InTheWay(PathBuf),
    #[error("{}", tr!("cannot resume {folder}: {reason}", folder = .0.display(), reason = .1))]
    CannotResume(PathBuf, String),
    #[error(transparent)]
    Writing(#[from] io::Error),
}

impl TournamentError {
    pub(super) fn writing(folder: &Path, error: io::Error) -> TournamentError {
        let folder = folder.display();
        io::Error::other(tr!("cannot write the report in {folder}: {error}", folder, error)).into()
    }
}

fn reasons(skipped: &[Skipped]) -> String {
    skipped.iter().map(|skipped| format!("\n{}", skipped.error)).collect()
}
