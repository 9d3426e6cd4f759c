//! Converting many records, and opening a large RenLib library.

use std::path::Path;

use ai_api::{Board, Cell, Rules};
use inarow_game::Game;
use inarow_record::{self as record, Format};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use crate::run;
use crate::shared::{Result, random_game};

const RECORDS: usize = 10_000;
const NODES: usize = 1_000_000;
const DEPTH: usize = 20;

pub fn measure(home: &Path) -> Result {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let games = Vec::from_iter((0..1000).map(|_| Game::from(random_game(Rules::RENJU, &mut rng))));
    let moves = games.iter().map(|game| game.board().moves().len()).sum::<usize>() / games.len();
    for format in Format::ALL {
        let texts = games.iter().map(|game| record::write(game, format));
        let text = texts.collect::<std::result::Result<String, _>>()?;
        std::fs::write(home.join("games"), text.repeat(RECORDS / games.len()))?;
        let (time, peak) = run("convert games --to sgf", home)?;
        println!(
            "{RECORDS} renju games of {moves} moves, {format:?} to SGF: {time:.2?}, {peak} MB"
        );
    }
    for (kind, flags, texts) in [("bare", 0, &b""[..]), ("annotated", 0x09, b"\0\x01good\0\0A\0")] {
        let mut bytes = [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..]].concat();
        grow(&mut Board::new(Rules::RENJU), &mut { NODES }, &mut rng, &mut |place, shape| {
            bytes.extend([place, shape | flags].iter().chain(texts));
        });
        std::fs::write(home.join("large.lib"), bytes)?;
        let (time, peak) = run("convert large.lib --to moves", home)?;
        println!("a RenLib library of {NODES} {kind} nodes: {time:.2?}, {peak} MB");
    }
    Ok(())
}

/// Two replies to every move, near the centre, where fouls take longest to rule out.
fn grow(
    board: &mut Board,
    left: &mut usize,
    rng: &mut Xoshiro256PlusPlus,
    write: &mut impl FnMut(u8, u8),
) {
    let near = (3..12).flat_map(|column| (3..12).map(move |row| Cell::new(column, row)));
    let replies = near.filter(|&cell| board.is_legal(cell)).sample(rng, 2);
    for (cell, sibling_follows) in replies.into_iter().zip([0x80, 0]) {
        let Some(fewer) = left.checked_sub(1) else { return };
        *left = fewer;
        board.play(cell);
        let is_leaf = board.outcome().is_some() || board.moves().len() == DEPTH;
        write(
            16 * (14 - cell.row) + cell.column + 1,
            sibling_follows | if is_leaf { 0x40 } else { 0 },
        );
        if !is_leaf {
            grow(board, left, rng, write);
        }
        board.undo();
    }
}
