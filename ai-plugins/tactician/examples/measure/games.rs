//! Games of the search against itself, as `master` plays them.

use std::time::{Duration, Instant};

use ai_api::{Board, Budget, LocalHost, Outcome, Plugin, Request, Rules, Side, notation};
use anyhow::{Context, Error, Result, bail, ensure};
use tactician::network::Network;
use tactician::search::{Limits, Memory};
use tactician::{Tactician, score};

/// What has been seen in the games so far.
#[derive(Default)]
struct Watch {
    moves: u64,
    claims: usize,
    longest_move: Duration,
}

impl Watch {
    /// Plays to the end. It is an error if a move is illegal or a foul, or a proven win does not
    /// come about.
    fn play(&mut self, mut board: Board, limits: [Limits; 2]) -> Result<Outcome> {
        let mut memories = [Memory::default(), Memory::default()];
        let network = Network::of(board.rules());
        let host = LocalHost::default();
        let mut promised = Vec::new();
        let game = notation::format_position;
        while board.outcome().is_none() {
            let side = board.to_move() as usize;
            let start = Instant::now();
            let report = memories[side].search(&board, network, limits[side], &host);
            self.longest_move = self.longest_move.max(start.elapsed());
            self.moves += 1;
            let line = &report.lines[0];
            if score::is_win(line.score) {
                promised.push((board.moves().len(), Outcome::Win(board.to_move())));
            }
            ensure!(!board.is_forbidden(line.moves[0]), "a foul follows {}", game(&board));
            board.try_play(line.moves[0]).with_context(|| game(&board))?;
        }
        let outcome = board.outcome().context("the game is not over")?;
        if let Some((moves, _)) = promised.iter().find(|(_, end)| *end != outcome) {
            bail!("the win claimed after {moves} moves did not come in {}", game(&board));
        }
        self.claims += promised.len();
        Ok(outcome)
    }
}

pub fn claims(rules: Rules, games: u64, time: Duration) -> Result<String> {
    let mut watch = Watch::default();
    for seed in 0..games {
        let mut board = Board::new(rules);
        while board.moves().len() < 6 {
            let request = Request::new(&board, "beginner", seed);
            let cell = Tactician::default().choose_move(&request, &LocalHost::default());
            board.play(cell.map_err(Error::msg)?);
        }
        watch.play(board, [Limits { seed, ..Limits::of(Budget::of_time(time)) }; 2])?;
    }
    let Watch { moves, claims, longest_move } = watch;
    Ok(format!(
        "all {claims} claims of a win in {games} games came true\n\
         all {moves} moves were legal, and the longest took {longest_move:.1?}"
    ))
}

/// Plays each opening both ways, between `threads` and one thread.
pub fn threads(openings: &[Board], threads: u32, time: Duration) -> Result<String> {
    let mut wins = 0;
    let mut draws = 0;
    let mut losses = 0;
    for opening in openings {
        for many in Side::BOTH {
            let mut limits = [Limits::of(Budget::of_time(time)); 2];
            limits[many as usize].budget.threads = threads;
            match Watch::default().play(opening.clone(), limits)?.winner() {
                Some(winner) if winner == many => wins += 1,
                Some(_) => losses += 1,
                None => draws += 1,
            }
        }
    }
    Ok(format!("{threads} threads against one: +{wins} ={draws} −{losses}"))
}
