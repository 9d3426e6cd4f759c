//! Files that hold a game a line.

use std::fs::{self, OpenOptions};
use std::io::{Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use ai_api::Rules;
use anyhow::{Context, Result, ensure};

use crate::game::Game;

pub fn name(path: &Path) -> String {
    path.display().to_string()
}

/// The text without the half line that an interrupted run may have left.
fn whole_lines(text: &str) -> &str {
    &text[..text.rfind('\n').map_or(0, |end| end + 1)]
}

/// Plays the games that the file lacks of `count`, by their numbers.
pub fn complete(
    path: &Path,
    count: u64,
    threads: NonZero<usize>,
    play: &(dyn Fn(u64) -> Game + Sync),
) -> Result<()> {
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    file.set_len(whole_lines(&text).len() as u64)?;
    let next = AtomicU64::new(whole_lines(&text).lines().count() as u64);
    let work = || loop {
        let number = next.fetch_add(1, Relaxed);
        if number >= count {
            return Ok(());
        }
        (&file).write_all(format!("{}\n", play(number)).as_bytes())?;
    };
    crate::on_threads(threads, &work)
}

/// Visits each game, with the number of its line.
pub fn read_all(
    paths: &[PathBuf],
    rules: Rules,
    mut visit: impl FnMut(usize, &Game) -> Result<()>,
) -> Result<()> {
    for path in paths {
        let text = fs::read_to_string(path).with_context(|| name(path))?;
        for (line, number) in whole_lines(&text).lines().zip(1..) {
            let at = || format!("{}, line {number}", path.display());
            let game: Game = line.parse().with_context(at)?;
            ensure!(game.board.rules() == rules, "{}: it is not a game of {rules}", at());
            visit(number, &game)?;
        }
    }
    Ok(())
}
