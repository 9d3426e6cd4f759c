//! `mine_puzzles COUNT FOLDER FILE`: prints that many puzzles. Those in FILE stay, with their
//! numbers, and the rest come from the games that `inarow match --save` wrote to FOLDER.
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

/// Two puzzles of one game that are closer than this are mostly the same idea.
const PLIES_APART: usize = 10;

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
        collection.keep(number, &board, puzzle);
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

/// Adds to the kind that has the fewest each time, so that every motif and length gets its share.
/// Every other puzzle of a kind is the easiest that is left.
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
    let mut taken: Vec<Vec<usize>> = vec![Vec::new(); games.len()];
    while collection.len() < count {
        let left = kinds.iter_mut().filter(|(_, candidates)| !candidates.is_empty());
        let Some((&kind, candidates)) = left.min_by_key(|(kind, _)| collection.count_of(**kind))
        else {
            return Err(format!("the games give only {} puzzles", collection.len()).into());
        };
        let mut index = candidates.len() - 1;
        if collection.count_of(kind).is_multiple_of(2) {
            index = (0..candidates.len())
                .min_by_key(|&it| candidates[it].puzzle.rating)
                .unwrap_or(index);
        }
        let Candidate { source, board, puzzle } = candidates.swap_remove(index);
        let stones = board.stone_count();
        let is_repeat = taken[source].iter().any(|other| other.abs_diff(stones) < PLIES_APART);
        if is_repeat || collection.has_image_of(&board) {
            continue;
        }
        if let Some(puzzle) = examiner.confirm(&board, puzzle)? {
            collection.add(&board, puzzle);
            taken[source].push(stones);
        }
    }
    Ok(())
}
