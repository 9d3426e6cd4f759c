//! How each level chooses its move.

use std::time::Instant;

use ai_api::{Board, Cell, Host, Level, Request, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::child;
use crate::evaluator::Evaluator;
use crate::network::Network;
use crate::point::{Point, PointSet};
use crate::position::Position;
use crate::score::LOGIT;
use crate::search::{self, Limits, Memory, Report};
use crate::threat::Threat;

pub const LEVELS: &[Level] = &[
    Level::new("sleepy", "Sleepy", "Puts its stones near yours, and hardly ever looks for a line"),
    Level::new("dreamy", "Dreamy", "Begins a line now and then, and soon forgets it"),
    Level::new("playful", "Playful", "Builds lines, but its mind often wanders"),
    Level::new("curious", "Curious", "Builds lines, and sometimes notices yours"),
    Level::new("eager", "Eager", "Races to five, and forgets to look at your stones"),
    Level::new("novice", "Novice", "Builds and blocks lines, but often forgets the diagonals"),
    Level::new("beginner", "Beginner", "Blocks four in a row, but often lets three grow"),
    Level::new("easy", "Easy", "Usually blocks three in a row, but makes no plans"),
    Level::new("normal", "Normal", "Blocks three in a row, and looks a move or two ahead"),
    Level::new("hard", "Hard", "Sets traps, and keeps you busy blocking"),
    Level::new("expert", "Expert", "Reads long chains of threats, but misjudges quiet positions"),
    Level::new("master", "Master", "Thinks as far ahead as its time allows"),
];

enum Style {
    /// Looks at the lines only on this share of its moves.
    Childlike {
        attention: f64,
    },
    /// Draws a move by its appeal. The higher the `temperature`, the more evenly.
    ByEye {
        misses_three: f64,
        temperature: f32,
    },
    /// A small search that misjudges positions by up to `blur`. On the share `lapses` of its moves
    /// it does not search, and plays as the level `easy` does.
    Glance {
        lapses: f64,
        depth: u32,
        nodes: u64,
        blur: u32,
    },
    FullSearch,
}

impl Style {
    const EASY: Style = Style::ByEye { misses_three: 0.13, temperature: 1.08 };

    fn of(level: &str) -> Result<Style> {
        Ok(match level {
            "sleepy" => Style::Childlike { attention: 0.015 },
            "dreamy" => Style::Childlike { attention: 0.08 },
            "playful" => Style::Childlike { attention: 0.21 },
            "curious" => Style::Childlike { attention: 0.42 },
            "eager" => Style::Childlike { attention: 0.7 },
            "novice" => Style::Childlike { attention: 1.0 },
            "beginner" => Style::ByEye { misses_three: 1.0 / 3.0, temperature: 1.6 },
            "easy" => Style::EASY,
            "normal" => Style::Glance { lapses: 0.25, depth: 1, nodes: 500, blur: 900 },
            "hard" => Style::Glance { lapses: 0.1, depth: 2, nodes: 1500, blur: 650 },
            "expert" => Style::Glance { lapses: 0.0, depth: 3, nodes: 3000, blur: 380 },
            "master" => Style::FullSearch,
            _ => return Err(format!("there is no level {level:?}").into()),
        })
    }
}

/// The move of the requested level, in a game that is supported and not over.
pub fn choose(request: &Request, memory: &mut Memory, host: &dyn Host) -> Result<Cell> {
    let asked = Instant::now();
    let style = Style::of(request.level)?;
    let network = Network::of(request.board.rules());
    let position = Position::new(request.board);
    // The first move under a rule builds its tables.
    let mut budget = request.budget;
    budget.time = budget.time.saturating_sub(asked.elapsed());
    let full = Limits { seed: request.seed, ..Limits::of(budget) };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed ^ position.key());
    if position.sensible_moves().is_empty() {
        return Ok(Cell::PASS);
    }
    // Beyond where to begin, nothing is obvious to a child.
    let sees_the_obvious =
        !matches!(style, Style::Childlike { .. }) || request.board.stone_count() == 0;
    if sees_the_obvious && let Some(cell) = obvious_move(request.board, &position) {
        return Ok(cell);
    }
    let search = |limits| best_move(&search::search(&position, network, limits, host, &mut |_| {}));
    let style = match style {
        Style::Glance { lapses, .. } if rng.random_bool(lapses) => Style::EASY,
        style => style,
    };
    let chosen = match style {
        Style::Childlike { attention } => child::choose(request.board, attention, &mut rng),
        Style::ByEye { misses_three, temperature } => {
            let moves = noticed_moves(&position, rng.random_bool(misses_three));
            draw_by_appeal(&position, moves, temperature, &mut rng)
        }
        Style::Glance { depth, nodes, blur, .. } => {
            // More threads would make the move depend on their timing.
            budget.threads = 1;
            search(Limits { budget, depth, nodes: nodes.min(full.nodes), blur, ..full })
        }
        // A table that is kept from earlier moves would change what the nodes find.
        Style::FullSearch if budget.nodes.is_some() => search(full),
        Style::FullSearch => best_move(&memory.search(request.board, network, full, host)),
    };
    Ok(chosen.ok_or("no legal move")?)
}

/// The middle of an empty board, a five, or the only move that does not lose at once.
fn obvious_move(board: &Board, position: &Position) -> Option<Cell> {
    let rules = board.rules();
    if board.stone_count() == 0 {
        return rules.cells().min_by_key(|&cell| rules.distance_from_centre(cell));
    }
    let moves = position.sensible_moves();
    let is_obvious =
        moves.iter().count() == 1 || position.can_make(position.to_move(), Threat::Five);
    if is_obvious { moves.iter().next().map(Cell::from) } else { None }
}

fn best_move(report: &Report) -> Option<Cell> {
    report.lines.first().map(|line| line.moves[0])
}

/// The moves that a player considers who sees every four, and perhaps no three of the opponent's.
fn noticed_moves(position: &Position, misses_three: bool) -> PointSet {
    let mover = position.to_move();
    let sensible = position.sensible_moves();
    let elsewhere = position.fair(position.near() - sensible);
    if position.can_make(!mover, Threat::Five) {
        sensible
    } else if position.can_make(mover, Threat::OpenFour) {
        position.threats(mover, Threat::OpenFour)
    } else if misses_three && !elsewhere.is_empty() {
        elsewhere
    } else {
        sensible
    }
}

fn draw_by_appeal(
    position: &Position,
    moves: PointSet,
    temperature: f32,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Cell> {
    let rated = Evaluator::new(Network::of(position.rules())).appeals(position, moves);
    let greatest = rated.iter().map(|&(_, appeal)| appeal).max()?;
    let odds =
        |&(_, appeal): &(Point, i32)| ((appeal - greatest) as f32 / (LOGIT * temperature)).exp();
    rated.choose_weighted(rng, odds).ok().map(|&(point, _)| point.into())
}
