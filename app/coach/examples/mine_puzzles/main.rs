//! `mine_puzzles COUNT FOLDER FILE`: prints that many puzzles. Those in FILE that are sound stay, with
//! their numbers, and the rest come from the games that `inarow match --save` wrote to FOLDER.
//! `make puzzles` runs it.

mod candidates;
mod collection;
mod examiner;

use std::collections::BTreeMap;
use std::fs;

use ai_api::{Board, Result};
use candidates::Miner;
use collection::{Collection, Kind, kind_of};
use examiner::Examiner;
use inarow_coach::puzzle::{Numbered, Puzzle};
use inarow_record as record;

struct Candidate {
    /// The place of its game in the folder.
    source: usize,
    board: Board,
    puzzle: Puzzle,
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [count, folder, file] = &arguments[..] else {
        return Err("give COUNT, FOLDER and FILE".into());
    };
    let count: usize = count.parse()?;
    let games = read_games(folder)?;
    let rules = games.first().ok_or("the folder holds no game")?.rules();

    let mut examiner = Examiner::new(rules);
    let mut collection = Collection::default();
    for line in fs::read_to_string(file)?.lines() {
        let Numbered { number, puzzle } = serde_json::from_str(line)?;
        let (board, _) = puzzle.set_out(rules).ok_or("a puzzle is not of the folder's game")?;
        collection.reserve(number);
        match examiner.confirm(&board, puzzle)? {
            Some(puzzle) => collection.keep(number, &board, puzzle),
            None => eprintln!("{rules}-{number} is not sound, and is left out"),
        }
    }
    if collection.len() < count {
        fill(&mut collection, count, &games, &mut examiner)?;
    }
    for puzzle in collection.easiest_first() {
        println!("{}", serde_json::to_string(&puzzle)?);
    }
    Ok(())
}

fn read_games(folder: &str) -> Result<Vec<Board>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        files.push(entry?.path());
    }
    files.sort();
    let mut games = Vec::new();
    for file in files {
        games.push(record::read_file(&file, record::RulesHint::None)?[0].board().clone());
    }
    Ok(games)
}

/// Adds to the kind that has the fewest each time, so that every motif and length gets its share. A
/// game gives one puzzle, since its others are mostly the same idea a move later.
fn fill(
    collection: &mut Collection,
    count: usize,
    games: &[Board],
    examiner: &mut Examiner,
) -> Result<()> {
    let mut miner = Miner::new(games[0].rules());
    let mut kinds: BTreeMap<Kind, Vec<Candidate>> = BTreeMap::new();
    for (source, game) in games.iter().enumerate() {
        for (board, puzzle) in miner.mine(game) {
            kinds.entry(kind_of(&puzzle)).or_default().push(Candidate { source, board, puzzle });
        }
    }
    let mut is_used = vec![false; games.len()];
    while collection.len() < count {
        let left = kinds.iter_mut().filter(|(_, candidates)| !candidates.is_empty());
        let scarcest = left.min_by_key(|(kind, _)| collection.count_of(**kind));
        let Some(candidate) = scarcest.and_then(|(_, candidates)| candidates.pop()) else {
            return Err(format!("the games give only {} puzzles", collection.len()).into());
        };
        if is_used[candidate.source] || collection.has_image_of(&candidate.board) {
            continue;
        }
        if let Some(puzzle) = examiner.confirm(&candidate.board, candidate.puzzle)? {
            collection.add(&candidate.board, puzzle);
            is_used[candidate.source] = true;
        }
    }
    Ok(())
}
