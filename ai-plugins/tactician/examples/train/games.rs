//! Self-play, and the file that holds it: a game a line, as `moves | scores`. The scores belong
//! to the last moves; those before them are the random opening.

use std::fs::OpenOptions;
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use ai_api::{Board, Budget, Cell, LocalHost, Rules, Side, notation};
use anyhow::{Context, Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tactician::model::Model;
use tactician::point::Point;
use tactician::position::Position;
use tactician::score;
use tactician::search::{self, Limits};

/// A game this long is all but drawn, and its remaining moves teach little.
const MOST_MOVES: usize = 120;

pub struct Game {
    board: Board,
    scores: Vec<i32>,
}

/// What the search made of a position, and how the game ended for the side to move.
pub struct Lesson {
    pub best: Point,
    pub score: i32,
    pub result: f32,
}

/// What one set of weights is fitted to.
pub struct Course<'a> {
    pub games: &'a [&'a Game],
    pub model: &'a Model,
    /// The side whose positions count; with none, both.
    pub mover: Option<Side>,
    /// For each owner, the features of each pattern.
    pub features: &'a [Vec<Vec<usize>>; 2],
}

impl Course<'_> {
    /// Visits each searched position whose move and result are not plain from its threats.
    pub fn replay(&self, game: &Game, mut visit: impl FnMut(&Position, Lesson)) {
        game.replay(self.model, |position, lesson| {
            if self.mover.is_none_or(|mover| mover == position.to_move()) {
                visit(position, lesson);
            }
        });
    }

    pub fn features(&self, position: &Position, side: Side, point: Point) -> &[usize] {
        &self.features[side as usize][position.pattern(side, point).index()]
    }
}

impl Game {
    fn replay(&self, model: &Model, mut visit: impl FnMut(&Position, Lesson)) {
        let moves = self.board.moves();
        let opening = moves.len() - self.scores.len();
        let winner = self.board.outcome().and_then(|outcome| outcome.winner());
        let mut position = Position::new(&Board::new(self.board.rules()), model);
        moves[..opening].iter().for_each(|&cell| position.play(cell.into()));
        for (&cell, &score) in moves[opening..].iter().zip(&self.scores) {
            if position.verdict(0).is_none() && position.forced_block().is_none() {
                let result = winner.map_or(0.5, |side| f32::from(side == position.to_move()));
                visit(&position, Lesson { best: cell.into(), score, result });
            }
            position.play(cell.into());
        }
    }

    fn play(rules: Rules, model: &Model, seed: u64, nodes: u64) -> Game {
        let mut board = random_opening(rules, seed);
        let mut position = Position::new(&board, model);
        let mut scores = Vec::new();
        let limits = Limits { nodes, seed, ..Limits::of(Budget::of_time(Duration::MAX)) };
        while board.outcome().is_none() && board.moves().len() < MOST_MOVES {
            let is_plain = position.forced_block().is_some() || position.verdict(0).is_some();
            let limits = if is_plain { Limits { depth: 1, ..limits } } else { limits };
            let report = search::search(&position, limits, &LocalHost::default(), &mut |_| {});
            let best = &report.lines[0];
            if best.moves[0] == Cell::PASS {
                break;
            }
            scores.push(best.score);
            board.play(best.moves[0]);
            position.play(best.moves[0].into());
        }
        Game { board, scores }
    }

    fn parse(rules: Rules, line: &str) -> Result<Game> {
        let (moves, scores) = line.split_once('|').context("there is no `|`")?;
        let board = notation::parse(rules, moves)?;
        let scores: Vec<i32> =
            scores.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        ensure!(scores.len() <= board.moves().len(), "there are more scores than moves");
        let range = -score::INFINITE..score::INFINITE;
        ensure!(scores.iter().all(|score| range.contains(score)), "a score is out of range");
        Ok(Game { board, scores })
    }

    fn line(&self) -> String {
        let scores: Vec<String> = self.scores.iter().map(i32::to_string).collect();
        format!("{} | {}\n", notation::format_position(&self.board), scores.join(" "))
    }
}

/// The games in the file, after playing those that it lacks of `count`.
pub fn complete(
    path: &Path,
    rules: Rules,
    model: &Model,
    round: u64,
    count: usize,
    nodes: u64,
) -> Result<Vec<Game>> {
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    // An interrupted run may have left half a line.
    text.truncate(text.rfind('\n').map_or(0, |end| end + 1));
    let parse = |(line, number)| Game::parse(rules, line).with_context(|| format!("line {number}"));
    let mut games: Vec<Game> =
        text.lines().zip(1..).take(count).map(parse).collect::<Result<_>>()?;
    file.set_len(text.len() as u64)?;
    while games.len() < count {
        let game = Game::play(rules, model, round << 32 | games.len() as u64, nodes);
        file.write_all(game.line().as_bytes())?;
        games.push(game);
    }
    Ok(games)
}

/// Two to eight stones, scattered round a point that may be near an edge.
fn random_opening(rules: Rules, seed: u64) -> Board {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut board = Board::new(rules);
    let (stones, spread) = (rng.random_range(2..=8), rng.random_range(2..=4));
    let centre =
        [rules.width(), rules.height()].map(|side| rng.random_range(1..i32::from(side) - 1));
    while board.moves().len() < stones {
        let [column, row] = centre.map(|middle| middle + rng.random_range(-spread..=spread));
        let is_fair = |&cell: &Cell| board.is_legal(cell) && !board.is_forbidden(cell);
        if let Some(cell) = rules.cell_at(column, row).filter(is_fair) {
            board.play(cell);
        }
    }
    board
}
