//! Training games against itself, so that its opponent is always just as strong.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use ai_api::{Board, Cell, Host, Outcome, Progress, TrainingRequest};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::layout::Layout;
use crate::network::{Network, Rated, Scratch, value};
use crate::position::Position;
use crate::temporal_difference::{self, Estimates};

/// The most random moves that open a game. Without any, every game would be the same.
const MOST_OPENING_MOVES: usize = 10;
/// How many of the last opening moves are chosen to even out the game. Random moves leave most
/// games lopsided, and an even one has more to teach.
const BALANCING_MOVES: usize = 2;
/// How many games several threads play with one copy of the network.
const GAMES_A_ROUND: u64 = 256;

#[derive(Clone, Copy)]
pub struct Settings {
    /// The size of a correction.
    pub rate: f64,
    /// The share of moves made at random. Without any it would never find out about a move that
    /// it wrongly thinks bad.
    pub exploration: f64,
}

impl Settings {
    pub const USUAL: Settings = Settings { rate: 0.15, exploration: 0.02 };
    pub const MOST_RATE: f64 = 9.0;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings::USUAL
    }
}

/// Plays the requested games, and learns from each before the next.
pub fn train(
    network: &mut Network,
    request: &TrainingRequest,
    settings: Settings,
    host: &dyn Host,
) -> Progress {
    let layout = network.layout.clone();
    let course = Course { layout: &layout, request, settings };
    if request.budget.threads > 1 {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = cores.min(request.budget.threads as usize);
        return course.train_together(network, threads, host);
    }
    let mut progress = Progress::default();
    for number in request.played..course.end() {
        course.learn(network, course.play(network, number), &mut progress);
        if host.should_stop() {
            break;
        }
    }
    progress
}

struct Course<'a> {
    layout: &'a Layout,
    request: &'a TrainingRequest<'a>,
    settings: Settings,
}

struct Game<'a> {
    number: u64,
    end: Position<'a>,
    estimates: Vec<Estimates>,
}

impl<'a> Course<'a> {
    fn end(&self) -> u64 {
        self.request.played + u64::from(self.request.games)
    }

    fn play(&self, network: &Network, number: u64) -> Game<'a> {
        // Each game has chance of its own, so it does not matter which call or thread plays it.
        let run = Xoshiro256PlusPlus::seed_from_u64(self.request.seed).random::<u64>();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(run.wrapping_add(number));
        let TrainingRequest { rules, openings, .. } = *self.request;
        let given = openings.get((number % openings.len().max(1) as u64) as usize).cloned();
        let most = if given.is_some() { 0 } else { MOST_OPENING_MOVES.min(rules.cell_count() - 1) };
        let mut opening_left = rng.random_range(0..=most);
        let mut position = Position::new(self.layout, given.unwrap_or_else(|| Board::new(rules)));

        let mut mover = Mover::default();
        let mut estimates = Vec::new();
        while position.board().outcome().is_none() {
            position.candidates(&mut mover.cells);
            let cell = if opening_left > BALANCING_MOVES {
                mover.random(position.board(), &mut rng)
            } else if opening_left > 0 && position.board().stone_count() > 0 {
                mover.rate(network, &position, &mut rng);
                mover.greatest(position.board(), |rated| -rated.score.abs()).cell
            } else {
                mover.rate(network, &position, &mut rng);
                let best = mover.greatest(position.board(), |rated| rated.score);
                let explores = opening_left > 0 || rng.random::<f64>() < self.settings.exploration;
                let worth = value(best.score);
                let made = if explores { None } else { Some(worth) };
                estimates.push(Estimates { best: worth, made });
                if explores { mover.random(position.board(), &mut rng) } else { best.cell }
            };
            opening_left = opening_left.saturating_sub(1);
            position.play(cell);
        }
        Game { number, end: position, estimates }
    }

    fn learn(&self, network: &mut Network, game: Game, progress: &mut Progress) {
        let board = game.end.board();
        progress.count(game.number, board.outcome().unwrap_or(Outcome::Draw));
        if progress.sample.is_none() {
            progress.sample = Some(board.clone());
        }
        temporal_difference::learn(network, game.end, &game.estimates, self.settings.rate as f32);
    }

    /// The helpers play a round with a copy of the network, while this thread learns from the round
    /// before and then joins them. Only one thread ever writes a weight.
    fn train_together(&self, network: &mut Network, threads: usize, host: &dyn Host) -> Progress {
        let mut copy = network.clone();
        let mut progress = Progress::default();
        let mut games = Vec::new();
        let mut first = self.request.played;
        while first < self.end() && (games.is_empty() || !host.should_stop()) {
            copy.weights.clone_from(&network.weights);
            let next = AtomicU64::new(first);
            let end = self.end().min(first + GAMES_A_ROUND);
            let play = || {
                let mut games = Vec::new();
                while games.is_empty() || !host.should_stop() {
                    let number = next.fetch_add(1, Relaxed);
                    if number >= end {
                        break;
                    }
                    games.push(self.play(&copy, number));
                }
                games
            };
            thread::scope(|scope| {
                let start = |_| thread::Builder::new().spawn_scoped(scope, play).ok();
                let helpers: Vec<_> = (1..threads).filter_map(start).collect();
                for game in games.drain(..) {
                    self.learn(network, game, &mut progress);
                }
                games = play();
                for helper in helpers {
                    games.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
                }
            });
            first += games.len() as u64;
        }
        for game in games {
            self.learn(network, game, &mut progress);
        }
        progress
    }
}

/// Picks among a position's candidates. Asking whether a move is a foul is slow, so only the
/// move that is picked is asked about.
#[derive(Default)]
struct Mover {
    cells: Vec<Cell>,
    rated: Vec<Rated>,
    scratch: Scratch,
}

impl Mover {
    fn rate(&mut self, network: &Network, position: &Position, rng: &mut Xoshiro256PlusPlus) {
        // Chance breaks the ties, of which a new network has nothing else.
        let turn = rng.random_range(0..self.cells.len());
        self.cells.rotate_left(turn);
        network.rate(position, &self.cells, &mut self.scratch, &mut self.rated);
    }

    fn greatest(&mut self, board: &Board, merit: impl Fn(&Rated) -> f32) -> Rated {
        let better = |a: Rated, b: Rated| if merit(&b) > merit(&a) { b } else { a };
        while let Some(best) = self.rated.iter().copied().reduce(better) {
            if !board.is_forbidden(best.cell) {
                return best;
            }
            self.rated.retain(|rated| rated.cell != best.cell);
        }
        Rated { cell: last_resort(board), score: 0.0 }
    }

    fn random(&mut self, board: &Board, rng: &mut Xoshiro256PlusPlus) -> Cell {
        while let Some(&cell) = self.cells.choose(rng) {
            if !board.is_forbidden(cell) {
                return cell;
            }
            self.cells.retain(|&other| other != cell);
        }
        last_resort(board)
    }
}

/// The move to play when every candidate is a foul.
pub fn last_resort(board: &Board) -> Cell {
    board.fair_moves().next().unwrap_or(Cell::PASS)
}
