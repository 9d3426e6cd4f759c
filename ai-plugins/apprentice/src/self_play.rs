//! Games against itself. Its opponent is always just as strong, and improves as it does.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use ai_api::{Board, Cell, Host, Outcome, Progress, TrainingRequest};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::layout::Layout;
use crate::network::{Network, Rated, Scratch, value};
use crate::position::Position;
use crate::temporal_difference::{self, Estimates};

/// Left to itself it would play one game for ever, so each starts with up to this many random moves.
const MOST_OPENING_MOVES: usize = 10;
/// Random moves leave most games lopsided, and an even one has more to teach. So the last few are
/// those that seem to even it out.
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

/// Plays a game, learns from it, and so on.
pub fn train(
    network: &mut Network,
    request: &TrainingRequest,
    settings: Settings,
    host: &dyn Host,
) -> Progress {
    let layout = network.layout.clone();
    let (course, mut progress) =
        (Course { layout: &layout, request, settings }, Progress::default());
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    if request.budget.threads > 1 {
        let threads = cores().min(request.budget.threads as usize);
        return course.train_together(network, threads, host);
    }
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

        let (mut mover, mut estimates) = (Mover::default(), Vec::new());
        while position.board().outcome().is_none() {
            position.candidates(&mut mover.cells);
            let cell = if opening_left > BALANCING_MOVES {
                mover.random(position.board(), &mut rng)
            } else if opening_left > 0 && position.board().stone_count() > 0 {
                mover.rate(network, &position, &mut rng);
                mover.greatest(position.board(), |it| -it.score.abs()).cell
            } else {
                mover.rate(network, &position, &mut rng);
                let best = mover.greatest(position.board(), |it| it.score);
                let explores = opening_left > 0 || rng.random::<f64>() < self.settings.exploration;
                let worth = value(best.score);
                estimates.push(Estimates { best: worth, made: (!explores).then_some(worth) });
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
        progress.sample.get_or_insert_with(|| board.clone());
        temporal_difference::learn(network, game.end, &game.estimates, self.settings.rate as f32);
    }

    /// The helpers play a round with a copy of the network, while this thread learns from the round
    /// before and then joins them. Only one thread ever writes a weight.
    fn train_together(&self, network: &mut Network, threads: usize, host: &dyn Host) -> Progress {
        let (layout, weights) = (network.layout.clone(), Vec::new());
        let mut copy = Network { layout, weights, squared_errors: Vec::new(), games: 0 };
        let (mut progress, mut games) = (Progress::default(), Vec::new());
        let mut first = self.request.played;
        while first < self.end() && (games.is_empty() || !host.should_stop()) {
            copy.weights.clone_from(&network.weights);
            let (next, end) = (AtomicU64::new(first), self.end().min(first + GAMES_A_ROUND));
            let play = || {
                let mut games = Vec::new();
                while (games.is_empty() || !host.should_stop())
                    && let number = next.fetch_add(1, Relaxed)
                    && number < end
                {
                    games.push(self.play(&copy, number));
                }
                games
            };
            thread::scope(|scope| {
                let start = |_| thread::Builder::new().spawn_scoped(scope, play).ok();
                let helpers = Vec::from_iter((1..threads).filter_map(start));
                games.drain(..).for_each(|game| self.learn(network, game, &mut progress));
                games = play();
                for helper in helpers {
                    games.extend(helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
                }
            });
            first += games.len() as u64;
        }
        games.into_iter().for_each(|game| self.learn(network, game, &mut progress));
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
        loop {
            let better = |a: Rated, b: Rated| if merit(&b) > merit(&a) { b } else { a };
            match self.rated.iter().copied().reduce(better) {
                Some(best) if board.is_forbidden(best.cell) => {
                    self.rated.retain(|it| it.cell != best.cell)
                }
                best => {
                    return best.unwrap_or_else(|| Rated { cell: last_resort(board), score: 0.0 });
                }
            }
        }
    }

    fn random(&mut self, board: &Board, rng: &mut Xoshiro256PlusPlus) -> Cell {
        while let Some(&cell) = self.cells.choose(rng) {
            if !board.is_forbidden(cell) {
                return cell;
            }
            self.cells.retain(|&it| it != cell);
        }
        last_resort(board)
    }
}

/// For when every candidate is a foul.
pub fn last_resort(board: &Board) -> Cell {
    board.fair_moves().next().unwrap_or(Cell::PASS)
}
