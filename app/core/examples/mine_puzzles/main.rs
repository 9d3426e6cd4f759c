//! `mine_puzzles COUNT FOLDER`: prints that many puzzles from the games that `inarow match --save`
//! wrote there. `make puzzles` runs it.

mod candidates;

use std::collections::{BTreeMap, HashSet};

use ai_api::{Board, Cell, Side};
use inarow_core::coach::puzzle::Puzzle;
use inarow_core::coach::{Goal, Motif};
use inarow_core::record;

/// With the number of its game, and its position.
type Candidate = (usize, Board, Puzzle);

fn main() -> ai_api::Result<()> {
    let [count, folder]: [String; 2] =
        Vec::from_iter(std::env::args().skip(1)).try_into().map_err(|_| "give COUNT and FOLDER")?;
    let mut files =
        std::fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<ai_api::Result<Vec<_>>>()?;
    files.sort();
    let mut kinds: BTreeMap<(Option<Motif>, Goal), Vec<Candidate>> = BTreeMap::new();
    let mut miner = None;
    for (source, file) in files.iter().enumerate() {
        let game =
            record::read_file(file, record::RulesHint::None)?.records[0].game.board().clone();
        for (board, puzzle) in
            miner.get_or_insert_with(|| candidates::Miner::new(game.rules())).mine(&game)
        {
            kinds.entry((puzzle.theme, puzzle.goal)).or_default().push((source, board, puzzle));
        }
    }
    let mut chosen = choose(kinds.into_values().collect(), count.parse()?);
    chosen.sort_by(|one, other| (one.rating, &one.position).cmp(&(other.rating, &other.position)));
    for puzzle in chosen {
        println!("{}", serde_json::to_string(&puzzle)?);
    }
    Ok(())
}

/// One of each kind in turn, the rarest first, so that every motif and length gets its share. A
/// game gives one puzzle, since its others are mostly the same idea a move later.
fn choose(mut kinds: Vec<Vec<Candidate>>, count: usize) -> Vec<Puzzle> {
    let (mut chosen, mut sources, mut shapes) = (Vec::new(), HashSet::new(), HashSet::new());
    kinds.sort_by_key(Vec::len);
    while chosen.len() < count && kinds.iter().any(|kind| !kind.is_empty()) {
        for kind in &mut kinds {
            let is_new = |(source, board, _): &Candidate| {
                !sources.contains(source) && shapes.insert(shape(board)) && sources.insert(*source)
            };
            chosen.extend(std::iter::from_fn(|| kind.pop()).find(is_new).map(|it| it.2));
        }
    }
    chosen.truncate(count);
    chosen
}

/// The same for a position, its reflections and its rotations.
fn shape(board: &Board) -> Vec<(u8, u8, bool)> {
    let rules = board.rules();
    let image = |symmetry: u8| {
        let mut stones =
            Vec::from_iter(board.stones().map(|(Cell { column, row }, side): (Cell, Side)| {
                let column = if symmetry & 1 == 0 { column } else { rules.width() - 1 - column };
                let row = if symmetry & 2 == 0 { row } else { rules.height() - 1 - row };
                let is_own = side == board.to_move();
                if symmetry & 4 == 0 { (column, row, is_own) } else { (row, column, is_own) }
            }));
        stones.sort_unstable();
        stones
    };
    (0..if rules.gravity() { 2 } else { 8 }).map(image).min().unwrap_or_default()
}
