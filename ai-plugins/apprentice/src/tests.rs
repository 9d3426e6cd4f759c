use std::collections::HashSet;

use ai_api::abi::INAROW_STORE_MAX_WRITTEN;
use ai_api::testing::choices;
use ai_api::{Board, LocalHost, Outcome, Side, Store, notation};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::*;
use crate::network::{Network, Scratch};
use crate::position::Position;

fn trained(game: &str, games: u32, seed: u64) -> LocalHost {
    let rules = game.parse().unwrap();
    let host = LocalHost::default();
    let mut plugin = Apprentice::default();
    let progress = plugin.train(&TrainingRequest::new(rules, seed, games), &host).unwrap();
    assert_eq!(progress.games(), games);
    plugin.save(rules, &host).unwrap();
    host
}

/// Its share of the points in 200 games against random moves, from what `host` has stored.
fn against_chance(game: &str, level: &str, host: &LocalHost) -> f32 {
    let mut plugin = Apprentice::default();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let play = |number: usize| {
        let mut board = Board::new(game.parse().unwrap());
        let side = Side::at_ply(number);
        while board.outcome().is_none() {
            let request = Request::new(&board, level, rand::RngExt::random(&mut rng));
            let cell = if board.to_move() == side {
                plugin.choose_move(&request, host).unwrap()
            } else {
                board.fair_moves().choose(&mut rng).unwrap()
            };
            board.play(cell);
        }
        assert_eq!(board.foul(), None);
        board.outcome().and_then(Outcome::winner).map_or(0.5, |winner| f32::from(winner == side))
    };
    (0..200).map(play).sum::<f32>() / 200.0
}

#[test]
fn untrained_it_sees_no_difference_between_moves_not_even_a_win() {
    let plugin = &mut Apprentice::default();
    let host = &LocalHost::default();
    assert_eq!(choices(plugin, host, "instinct", "connect4", "121212").len(), 7);
    assert_eq!(choices(plugin, host, "instinct", "tictactoe", "a1 b1 a2 b2").len(), 5);
    assert_eq!(choices(plugin, host, "careful", "connect4", "121212").len(), 1);
}

#[test]
fn it_learns_any_rules() {
    for game in ["connect4", "renju", "9x9x5,caro", "8x5x4,exact", "12x10x5,gravity", "11x11x6"] {
        let score = against_chance(game, "instinct", &trained(game, 1500, 1));
        assert!(score > 0.9, "{game}: {score}");
    }
}

#[test]
fn no_line_of_tic_tac_toe_beats_it_however_its_ties_fall() {
    fn can_lose(board: &Board, side: Side, network: &Network, seen: &mut HashSet<String>) -> bool {
        if board.outcome().is_some() || !seen.insert(board.to_string()) {
            return board.outcome() == Some(Outcome::Win(!side));
        }
        let cells: Vec<_> = board.legal_moves().collect();
        let mut rated = Vec::new();
        let position = Position::new(&network.layout, board.clone());
        network.rate(&position, &cells, &mut Scratch::default(), &mut rated);
        let best = rated.iter().map(|rated| rated.score).fold(f32::MIN, f32::max);
        let mut moves = rated.iter().filter(|rated| board.to_move() != side || rated.score == best);
        moves.any(|rated| can_lose(&board.after(rated.cell), side, network, seen))
    }
    for seed in 0..3 {
        let memory = Memory::load(Rules::TIC_TAC_TOE, &trained("tictactoe", 50_000, seed));
        for side in Side::BOTH {
            let start = Board::new(Rules::TIC_TAC_TOE);
            assert!(!can_lose(&start, side, &memory.network, &mut HashSet::new()), "seed {seed}");
        }
    }
}

#[test]
fn a_move_rated_by_differences_scores_as_the_position_after_it_does() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for game in ["connect4", "renju", "4x9x4", "12x10x5,gravity", "26x3x26"] {
        let rules = game.parse().unwrap();
        let network = Memory::load(rules, &trained(game, 50, 1)).network;
        let mut position = Position::new(&network.layout, Board::new(rules));
        let scratch = &mut Scratch::default();
        let mut rated = Vec::new();
        while let Some(cell) = position.board().fair_moves().choose(&mut rng) {
            network.rate(&position, &[cell], scratch, &mut rated);
            let side = position.board().to_move();
            let after = position.board().after(cell);
            let afresh = network.score(Position::new(&network.layout, after).rows(side), scratch);
            assert!((rated[0].score - afresh).abs() < 1e-3, "{game}\n{}", position.board());
            position.play(cell);
        }
    }
}

#[test]
fn one_seed_gives_the_same_weights_however_the_games_are_split_into_calls() {
    let host = LocalHost::default();
    let mut plugin = Apprentice::default();
    let mut request = TrainingRequest::new(Rules::FOUR_IN_A_ROW, 7, 0);
    for games in [1, 120, 79] {
        request.played += u64::from(request.games);
        request.games = games;
        plugin.train(&request, &host).unwrap();
        plugin.save(request.rules, &host).unwrap();
    }
    assert!(host.scan(b"") == trained("connect4", 200, 7).scan(b""));
    assert!(host.scan(b"") != trained("connect4", 200, 8).scan(b""));
}

#[test]
fn two_threads_play_just_the_games_that_were_asked_for_and_learn_from_them() {
    let host = LocalHost::default();
    let mut plugin = Apprentice::default();
    let mut request = TrainingRequest::new(Rules::FOUR_IN_A_ROW, 1, 5000);
    request.budget.threads = 2;
    assert_eq!(plugin.train(&request, &host).unwrap().games(), 5000);
    plugin.save(request.rules, &host).unwrap();
    assert!(against_chance("connect4", "instinct", &host) > 0.9);
}

#[test]
fn it_learns_from_a_game_that_it_is_shown_until_that_is_cleared() {
    let host = LocalHost::default();
    let mut plugin = Apprentice::default();
    let game = notation::parse(Rules::FOUR_IN_A_ROW, "1212121").unwrap();
    plugin.learn(&FinishedGame::new(&game, Side::Second, "instinct"), &host).unwrap();
    let chosen = |plugin: &mut _| choices(plugin, &host, "instinct", "connect4", "121212");
    assert_eq!(Vec::from_iter(chosen(&mut Apprentice::default())), ["a4"]);
    host.clear();
    assert_eq!(chosen(&mut plugin).len(), 7);
}

#[test]
fn of_two_networks_it_takes_the_more_experienced_whole_unless_that_is_damaged() {
    let own = trained("connect4", 100, 1);
    let other = trained("connect4", 300, 2);
    let weights = |host: &LocalHost| Memory::load(Rules::FOUR_IN_A_ROW, host).network.weights;
    let before = weights(&own);
    let imported = other.scan(b"");
    for (key, value) in &imported {
        own.put(key, value).unwrap();
    }
    assert!(weights(&own) == weights(&other));
    own.remove(&imported[1].0).unwrap();
    assert!(weights(&own) == before);
}

#[test]
fn on_any_board_a_network_fits_in_one_checkpoint() {
    let boards = [(3, 3), (7, 6), (8, 8), (9, 9), (10, 10), (26, 3), (3, 26), (13, 7), (26, 26)];
    for ((width, height), line) in
        boards.into_iter().flat_map(|size| (3..=8).map(move |line| (size, line)))
    {
        let Ok(plain) = Rules::new(width, height, line) else { continue };
        for rules in [plain, plain.with_gravity(true), plain.with_renju().unwrap_or(plain)] {
            let bytes = layout::Layout::new(rules).rows() * memory::ROW_BYTES;
            assert!(bytes < INAROW_STORE_MAX_WRITTEN as usize * 9 / 10, "{rules}: {bytes}");
        }
    }
}

#[test]
fn the_patterns_that_it_values_most_are_the_longest_lines() {
    let host = trained("gomoku", 1500, 1);
    let syllabus = Apprentice::default().list(Rules::GOMOKU, "instinct", &host).unwrap();
    assert!(syllabus.lessons[0].diagram.marks.len() >= 4, "{syllabus:?}");
    host.clear();
    assert_eq!(Apprentice::default().list(Rules::GOMOKU, "instinct", &host).unwrap().lessons, []);
}

#[test]
fn a_limit_in_nodes_ends_the_deepest_search() {
    let host = trained("connect4", 50, 1);
    let board = Board::new(Rules::FOUR_IN_A_ROW);
    let mut request = Request::new(&board, "deep", 1);
    request.budget = ai_api::Budget::of_nodes(2000);
    let mut nodes = 0;
    Apprentice::default().analyze(&request, &host, &mut |report| nodes = report.nodes).unwrap();
    assert!((2..2000).contains(&nodes), "{nodes}");
}

#[test]
fn the_highest_learning_rate_leaves_its_weights_numbers() {
    let host = LocalHost::default();
    let mut plugin = Apprentice::default();
    plugin.set_option("rate", Settings::MOST_RATE).unwrap();
    plugin.train(&TrainingRequest::new(Rules::GOMOKU, 1, 200), &host).unwrap();
    let weights = &plugin.memory(Rules::GOMOKU, &host).network.weights;
    assert!(weights.iter().flat_map(|row| row.0).all(f32::is_finite));
}
