//! Study, from starting xdotool to the pixels that answer it.

use std::path::Path;
use std::thread::sleep;
use std::time::Instant;

use ai_api::{Board, Rules};
use inarow_coach::Oversight;
use inarow_game::{Game, NodeId, Tree};
use inarow_record::{self as record, Format};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::screen::{Area, Running, Screen};
use super::shared::Result;
use super::{SETTLING, focused_window, spread};

const SIZE: &str = "getwindowfocus windowsize 1100 720";
const HEADING: Area = (30..600, 500..560);
const BEST_MOVES: Area = (815..1000, 280..350);
const GAMES: usize = 9;
const NODES: usize = 100_000;

pub fn measure(screen: &Screen, home: &Path) -> Result {
    let hands =
        |words: &str| Running::start(screen.command("xdotool", home).args(words.split(' ')));
    let open = |game: &Game| -> Result<Running> {
        std::fs::write(home.join("game.sgf"), record::write(game, Format::Sgf)?)?;
        let running = focused_window(screen, home, Some(&home.join("game.sgf")))?;
        let _resizing = hands(SIZE)?;
        sleep(SETTLING);
        Ok(running)
    };
    // Until the heading changes, and until there are best moves after that.
    let act = |words: &str| -> Result<_> {
        sleep(SETTLING);
        let before = screen.area(&HEADING)?;
        let start = Instant::now();
        let _hands = hands(words)?;
        screen.wait_in(&HEADING, |pixels| pixels != before)?;
        let shown = start.elapsed();
        screen.wait_in(&BEST_MOVES, |pixels| pixels.iter().any(|pixel| pixel[1] < 120))?;
        Ok((shown, start.elapsed()))
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for rules in [Rules::FOUR_IN_A_ROW, Rules::GOMOKU] {
        let mut oversights = Vec::new();
        let mut analyses = Vec::new();
        for seed in 0.. {
            let game = beginners_game(screen, home, rules, seed)?;
            if oversights.len() == GAMES {
                break;
            } else if Oversight::in_game(&game, 0).all(|(_, found)| found.is_none()) {
                continue;
            }
            let _running = open(&game.into())?;
            let start = Instant::now();
            let _hands = hands("key ctrl+r")?;
            // A red badge on a white card.
            screen.wait_in(&HEADING, |pixels| {
                let count = |colour: [u8; 3]| pixels.iter().filter(|it| it[..3] == colour).count();
                count([0x24, 0x1b, 0xe0]) > 400 && count([0xff; 3]) > 10_000
            })?;
            oversights.push(start.elapsed());
            act("key Home Right Right")?;
            analyses.push(act("mousemove 290 250 click 1")?.1);
        }
        println!("{rules}: the turning point shows in {}", spread(oversights).1);
        println!("{rules}: the best moves follow a move in {}", spread(analyses).1);
    }

    let mut tree = Tree::default();
    for _ in 0..NODES / 20 {
        let mut board = Board::new(Rules::GOMOKU);
        let mut node = NodeId::ROOT;
        for ply in 0..22 {
            // Few first moves, so that the variations branch off one another.
            let cell = board
                .legal_moves()
                .take(if ply < 2 { 6 } else { usize::MAX })
                .choose(&mut rng)
                .ok_or("no move")?;
            let known = tree.children(node).find(|&child| tree.cell(child) == cell);
            node = known.unwrap_or_else(|| tree.add(node, cell, None));
            if board.try_play(cell).is_err() || board.outcome().is_some() {
                break;
            }
        }
    }
    let count = tree.walk().count();
    let _running = open(&Game::with_tree(Board::new(Rules::GOMOKU), tree)?)?;
    // A library opens in Study.
    sleep(2 * SETTLING);
    act("key Home Right Right Right")?;
    let clicks = (0..GAMES)
        .map(|step| format!("mousemove {} {} click 1", 260 + 31 * step, 130 + 62 * (step % 3)));
    let switches = vec!["key Down".to_owned(); GAMES];
    for (name, actions) in [("another variation", switches), ("a new move", clicks.collect())] {
        let times = actions.iter().map(|words| Ok(act(words)?.0)).collect::<Result<_>>()?;
        println!("in a tree of {count} moves, {name} shows in {}", spread(times).1);
    }
    Ok(())
}

/// Between two gentle levels.
fn beginners_game(screen: &Screen, home: &Path, rules: Rules, seed: usize) -> Result<Board> {
    let engine = if rules.gravity() { "solver" } else { "tactician" };
    let folder = tempfile::tempdir()?;
    let words = format!(
        "match {engine}:novice {engine}:easy --game {rules} --games 1 --seed {seed} --save"
    );
    screen.command(super::PROGRAM, home).args(words.split(' ')).arg(folder.path()).output()?;
    let file = std::fs::read_dir(&folder)?.next().ok_or("no game was saved")??.path();
    Ok(record::read_file(&file, record::RulesHint::None)?.records[0].game.board().clone())
}
