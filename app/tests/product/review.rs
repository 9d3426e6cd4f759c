//! `inarow review` against the truth: every flag, and every sentence read back against the board.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{BufRead, BufReader, Write};

use ai_api::{Board, Cell, Outcome, PositionKey, Rules, Side, notation, testing};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::claims::check_sentences;
use crate::support::{Home, Json, number_setting, random_games};

/// The true value of an unfinished position. The side to move wins in so many of its own moves, or
/// if it is negative loses in so many of the other side's. 0 is a draw.
type Truth<'a> = &'a mut dyn FnMut(&Board) -> i32;

fn worth(board: &Board, cell: Cell, truth: Truth) -> i32 {
    let next = board.after(cell);
    match next.outcome() {
        Some(Outcome::Win(_)) => 1,
        Some(Outcome::Draw) => 0,
        None => {
            let reply = truth(&next);
            if reply < 0 { 1 - reply } else { -reply }
        }
    }
}

fn key(board: &Board) -> u64 {
    PositionKey::of(board).exact()
}

fn minimax(board: &Board, known: &mut HashMap<u64, i32>) -> i32 {
    if let Some(&value) = known.get(&key(board)) {
        return value;
    }
    let values =
        board.legal_moves().map(|cell| worth(board, cell, &mut |next| minimax(next, known)));
    let best = values.max_by_key(|&value| (value.signum(), -value)).unwrap();
    known.insert(key(board), best);
    best
}

/// Reviews `games`, and returns the kinds of reason that came up.
fn check_reviews(games: &[Board], truth: Truth) -> HashSet<&'static str> {
    let rules = games[0].rules();
    let lines: Vec<String> =
        games.iter().map(|game| notation::format(rules, game.moves())).collect();
    let home = Home::with_file("games.txt", lines.join("\n"));
    let ran = home.run(&format!("review games.txt --game {rules} --time 60000 --json"));
    assert_eq!((ran.status, ran.out.lines().count()), (0, games.len()), "{}", ran.err);
    let mut kinds = HashSet::new();
    for (game, review) in games.iter().zip(ran.json_lines()) {
        let mut board = Board::new(rules);
        for (ply, &cell) in game.moves().iter().enumerate() {
            kinds.extend(check_move(&board, cell, &review["moves"][ply], truth));
            board.play(cell);
        }
    }
    kinds
}

fn check_move(board: &Board, cell: Cell, said: &Value, truth: Truth) -> Vec<&'static str> {
    let named = |board: &Board, name: &Value| {
        let is_named = |&cell: &Cell| *name == notation::format_move(board.rules(), cell);
        board.legal_moves().find(is_named).unwrap()
    };
    let before = truth(board).signum();
    let worsens = worth(board, cell, truth).signum() < before;
    assert_eq!(said["verdict"], if worsens { "mistake" } else { "ok" }, "{cell} on\n{board}");
    let kinds = check_sentences(board, cell, said);
    if worsens {
        let better = named(board, &said["better"]);
        assert_eq!(worth(board, better, truth).signum(), before, "{better} on\n{board}");
        let mut ahead = board.after(cell);
        let line = said["line"].rows();
        assert!(!line.is_empty(), "{said}");
        for name in line {
            let next = named(&ahead, name);
            assert_eq!(worth(&ahead, next, truth).signum(), truth(&ahead).signum(), "{said}");
            ahead.play(next);
        }
    }
    kinds
}

fn reviewed_games(default: usize) -> usize {
    number_setting("REVIEWED_GAMES", default as u64) as usize
}

/// Collects games that between them make every move in every position.
fn cover(board: &Board, seen: &mut HashSet<(u64, Cell)>, games: &mut Vec<Board>) {
    let before = games.len();
    for cell in board.legal_moves() {
        if seen.insert((key(board), cell)) {
            cover(&board.after(cell), seen, games);
        }
    }
    if games.len() == before {
        games.push(board.clone());
    }
}

/// `REVIEWED_GAMES=20000` makes it every move in every position.
#[test]
fn moves_from_all_over_the_tree_of_tic_tac_toe_are_judged_truly() {
    let mut seen = HashSet::new();
    let mut games = Vec::new();
    let mut known = HashMap::new();
    cover(&Board::new(Rules::TIC_TAC_TOE), &mut seen, &mut games);
    assert_eq!(seen.len(), 16_167);
    games.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(7));
    games.truncate(reviewed_games(2000));
    let kinds = check_reviews(&games, &mut |board| minimax(board, &mut known));
    assert!(kinds.len() >= 12, "{kinds:?}");
}

/// `REVIEWED_GAMES=1000` makes it the long check.
#[test]
fn random_games_of_four_in_a_row_are_judged_as_the_solver_scores_them() {
    let games: Vec<Board> =
        random_games(Rules::FOUR_IN_A_ROW, 7).take(reviewed_games(20)).collect();

    let home = Home::new();
    let mut solver = home.start_piped("solve - --game connect4");
    let mut questions = solver.stdin.take().unwrap();
    let mut answers = BufReader::new(solver.stdout.take().unwrap()).lines();
    let mut solve = |board: &Board| {
        writeln!(questions, "{}", notation::format(board.rules(), board.moves())).unwrap();
        let score: i32 =
            answers.next().unwrap().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        // The score is 22 less the winner's discs at the end.
        let winners_discs = (board.moves().len() as i32 + i32::from(score < 0)) / 2;
        score.signum() * (22 - score.abs() - winners_discs)
    };
    let mut known = HashMap::new();
    let kinds = check_reviews(&games, &mut |board| {
        *known.entry(key(board)).or_insert_with(|| solve(board))
    });
    drop(questions);
    solver.wait().unwrap();
    assert!(kinds.len() >= 12 && kinds.contains("a win right above it"), "{kinds:?}");
}

/// Has two weak levels play, and returns the kinds of sentence that their games' reviews have.
fn check_weak_games(game: &str, levels: &str, count: usize, nodes: u32) -> HashSet<&'static str> {
    let home = Home::new();
    let played =
        home.run(&format!("match {levels} --game {game} --games {count} --seed 25 --save saved"));
    assert_eq!(played.status, 0, "{}", played.err);
    let files = (1..=count).map(|number| home.read(&format!("saved/game-{number:05}.txt")));
    home.write("games.txt", files.collect::<Vec<_>>().join("\n"));
    let ran = home.run(&format!("review games.txt --nodes {nodes} --json"));
    assert_eq!((ran.status, ran.out.lines().count()), (0, count), "{}", ran.err);
    let mut kinds = BTreeMap::new();
    for review in ran.json_lines() {
        let mut moves = Vec::new();
        let mut board = testing::board(game, "");
        for said in review["moves"].rows() {
            moves.push(said["move"].text());
            let next = testing::board(game, &moves.join(" "));
            for kind in check_sentences(&board, next.last_move().unwrap(), said) {
                *kinds.entry(kind).or_insert(0) += 1;
            }
            board = next;
        }
    }
    println!("{count} games of {game}, {} sentences: {kinds:#?}", kinds.values().sum::<u32>());
    kinds.into_keys().collect()
}

/// `make check-coach` is the long check of this test and the next.
#[test]
fn every_reason_and_praise_in_weak_games_of_four_in_a_row_is_true() {
    let kinds =
        check_weak_games("connect4", "solver:pupil solver:beginner", reviewed_games(20), 200_000);
    assert!(kinds.len() >= 15 && kinds.contains("blocked a line just in time"), "{kinds:?}");
}

#[test]
fn every_reason_and_praise_in_weak_games_of_gomoku_is_true() {
    let kinds =
        check_weak_games("gomoku", "tactician:novice tactician:beginner", reviewed_games(4), 2000);
    assert!(kinds.len() >= 12 && kinds.contains("stopped an open three"), "{kinds:?}");
}

#[test]
fn in_gomoku_an_open_three_left_standing_is_flagged_with_the_open_four_that_follows() {
    let home = Home::with_file("game.txt", "h8 h9 i8 i9 j8 a1 k8 g8 l8");
    let review = home.json("review game.txt --game gomoku --nodes 20000");
    assert_eq!(review["engine"], "tactician");
    let moves = review["moves"].rows();
    // The move's verdict is not asserted, since it depends on how much the search has seen.
    assert_eq!(review["turning_point"], 6, "{review}");
    assert_eq!(moves[5]["oversight"], "ignored-three");
    assert!(moves[5]["instead"] == "g8" || moves[5]["instead"] == "k8", "{review}");
    assert_eq!(moves[5]["after"]["proven"], "loss");
    assert!(moves[6]["reason"].text().contains("makes two threats at once, on g8 and l8"));
}

#[test]
fn a_missed_block_is_the_turning_point_even_in_a_lost_game_and_an_opening_is_nobodys_mistake() {
    let home = Home::with_file("game.txt", "14741474");
    let review = home.json("review game.txt --game connect4");
    assert_eq!(review["turning_point"], 7);
    let said = ["oversight", "motif", "instead"].map(|field| review["moves"][6][field].clone());
    assert_eq!(said, ["missed-block", "block", "4"]);
    assert_eq!(review["moves"][0]["verdict"], "mistake");

    home.write("openings.txt", "147414");
    home.run("match classic:random solver --game connect4 --games 1 --seed 1 --openings openings.txt --save saved");
    let review = home.json("review saved/game-00001.txt --nodes 1000");
    assert!((0..6).all(|ply| review["moves"][ply]["verdict"] == "ok"), "{review}");
}

#[test]
fn a_hint_names_its_motif_and_its_cells_and_puzzles_are_listed() {
    let home = Home::new();
    let hint = home.json("hint h8_a1_i8_a3_j8 --game gomoku");
    assert_eq!(hint["motif"], "open-three");
    assert!(hint["move"] == "g8" || hint["move"] == "k8", "{hint}");
    for cell in ["h8", "i8", "j8"] {
        assert!(hint["cells"].rows().contains(&cell.into()), "{hint}");
    }
    assert_eq!(home.run("hint 1212121 --game connect4").status, 2);

    let puzzles = home.json("puzzles --game renju");
    let is_trap = |it: &&Value| it["theme"] == "foul-trap" && it["goal"] == "win";
    let trap = puzzles.rows().iter().find(is_trap).unwrap();
    let solution = Vec::from_iter(trap["solution"].rows().iter().map(Json::text)).join(" ");
    let end = notation::parse(Rules::RENJU, &format!("{} {solution}", trap["position"].text()));
    assert_eq!(end.unwrap().outcome(), Some(Outcome::Win(Side::Second)));
}

#[test]
fn other_rules_are_reviewed_by_alphabeta_and_any_plugin_that_analyses_can_be_named() {
    let home = Home::with_file("game.txt", "# game: 8x8x4\nd4 a8 e4 h8 f4 c4 g4");
    let review = home.json("review game.txt --nodes 20000");
    assert_eq!(review["engine"], "alphabeta");
    assert_eq!(review["moves"][3]["after"]["proven"], "loss");

    home.write("small.txt", "# game: tictactoe\nb2 b1 a1 c3 a3 a2 c1");
    let ran = home.run("review small.txt --engine alphabeta --nodes 1000000");
    let flagged: Vec<&str> = ran.out.lines().filter(|line| line.contains("mistake")).collect();
    assert!(flagged.len() == 1 && flagged[0].contains("After b1, X can win in 3 moves"), "{ran:?}");
    let refused = home.run("review small.txt --engine classic");
    assert_eq!((refused.status, refused.err.as_str()), (2, "error: classic does not analyse"));
}

#[test]
fn a_set_up_is_reviewed_from_its_position_and_has_no_moves_of_its_own() {
    let home = Home::with_file(
        "set-up.txt",
        "# game: tictactoe\nfirst=a1,b2 second=a2,c1 turn=first b3 c3",
    );
    let review = home.json("review set-up.txt");
    let moves = &review["moves"];
    assert_eq!(moves.column("move"), ["b3", "c3"]);
    assert!(moves[0]["number"] == 1 && moves[0]["oversight"] == "missed-win", "{review}");
}

#[test]
fn the_solver_coaches_every_board_that_it_plays_and_estimates_what_it_cannot_prove() {
    for (size, coach) in
        [("8x7x4", "solver"), ("9x7x4", "solver"), ("7x6x5", "solver"), ("12x10x4", "alphabeta")]
    {
        let home = Home::with_file("game.txt", format!("# game: {size},gravity\nc1 c2"));
        let review = home.json("review game.txt --nodes 20000");
        assert_eq!(review["engine"], coach, "{size}");
        assert!(review["moves"][0]["after"]["chance"].is_number(), "{review}");
    }
}
