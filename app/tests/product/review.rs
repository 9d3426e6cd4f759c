//! `inarow review` against the truth: every flag, and every sentence read back against the board.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, Write};

use ai_api::{Board, Cell, Outcome, PositionKey, Rules, Side, notation};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::support::{Home, Json, random_games};

/// The true value of an unfinished position. The side to move wins in so many of its own moves, or
/// if it is negative loses in so many of the other side's. 0 is a draw.
type Truth<'a> = &'a mut dyn FnMut(&Board) -> i32;

/// Whether one kind of sentence is true.
type Claim<'a> = &'a mut dyn FnMut(Truth) -> bool;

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

fn wins(board: &Board, side: Side) -> Vec<Cell> {
    board.legal_moves().filter(|&cell| board.would_win(cell, side)).collect()
}

/// Whether `cell` wins next move whatever the reply, and each of `threats` is a way to.
fn is_fork(board: &Board, cell: Cell, threats: &[Cell]) -> bool {
    let side = board.to_move();
    let next = board.after(cell);
    let wins_anyway = |reply| wins(&next.after(reply), side).iter().any(|it| threats.contains(it));
    threats[0] != threats[1]
        && threats.iter().all(|&threat| next.would_win(threat, side))
        && next.outcome().is_none()
        && next.legal_moves().all(wins_anyway)
}

fn can_fork(board: &Board, cell: Cell) -> bool {
    let side = board.to_move();
    let next = board.after(cell);
    let loses = |reply| !wins(&next.after(reply), side).is_empty();
    !wins(&next, side).is_empty() && next.legal_moves().all(loses)
}

/// Whether `is_so` holds after at most `plies` more moves that keep the result.
fn comes_about(board: &Board, plies: u32, truth: Truth, is_so: &dyn Fn(&Board) -> bool) -> bool {
    is_so(board)
        || plies > 0
            && board.legal_moves().any(|cell| {
                let next = board.after(cell);
                let is_winning = truth(board) > 0;
                next.outcome().is_none()
                    && (truth(&next) < 0) == is_winning
                    && comes_about(&next, plies - 1, truth, is_so)
            })
}

/// Checks a reason, and the sentence after it that says how the win works.
fn check(board: &Board, cell: Cell, reason: &str, truth: Truth) -> Vec<&'static str> {
    const HOW: [&str; 4] =
        ["makes two threats", "each move is a threat", "threat on", "runs out of safe moves"];
    let mut sentences = reason.split_inclusive(". ");
    let first = sentences.next().unwrap();
    let sentence = sentences.last().unwrap_or_default();
    let Some(how) = HOW.into_iter().find(|kind| sentence.contains(kind)) else {
        return vec![check_claim(board, cell, reason, truth)];
    };
    let kind = check_claim(board, cell, reason.strip_suffix(sentence).unwrap(), truth);
    let cells = cells_in(sentence);
    let next = board.after(cell);
    let start =
        if first.contains("opponent") || first.contains("Every move") { &next } else { board };
    let winner = start.to_move();
    let key = cells[0];
    let plays = |it: &Board| it.to_move() == winner && it.is_legal(key);
    let holds = truth(start) > 0
        && match how {
            "makes two threats" => {
                comes_about(start, 2, truth, &|it| plays(it) && is_fork(it, key, &cells[1..]))
            }
            "each move is a threat" => comes_about(start, 2, truth, &|it| {
                plays(it) && !wins(&it.after(key), winner).is_empty()
            }),
            "threat on" => {
                let is_there = |it: &Board| it.would_win(key, winner);
                sentence.contains("odd") == key.row.is_multiple_of(2)
                    && comes_about(start, 1, truth, &is_there)
            }
            _ => key.row > 0 && start.get(key).is_none(),
        };
    assert!(holds, "{reason:?} is false of {cell} on\n{board}");
    vec![kind, how]
}

fn cells_in(sentence: &str) -> Vec<Cell> {
    let as_cell = |word: &str| {
        let (letter, number) = word.split_at_checked(1)?;
        let column = "abcdefg".find(letter)? as u8;
        Some(Cell::new(column, number.parse::<u8>().ok()? - 1))
    };
    sentence.split([' ', ',', '.', ':']).filter_map(as_cell).collect()
}

/// Checks what `sentence` says of `cell` on `board`, and returns the kind of thing that it says.
fn check_claim(board: &Board, cell: Cell, sentence: &str, truth: Truth) -> &'static str {
    let cells = cells_in(sentence);
    let moves =
        sentence.split([' ', ',', '.', ':']).find_map(|word| word.parse::<i32>().ok()).unwrap_or(0);
    let side = board.to_move();
    let next = board.after(cell);
    let value = worth(board, cell, truth);
    let stops_fork = |fork: Cell| {
        let loomed = board
            .legal_moves()
            .map(|idle| board.after(idle))
            .any(|it| it.is_legal(fork) && can_fork(&it, fork));
        loomed && !next.legal_moves().any(|reply| can_fork(&next, reply))
    };
    let kinds: [(&str, Claim); 17] = [
        ("wins now", &mut |_| next.outcome() == Some(Outcome::Win(side))),
        ("blocks a win", &mut |_| wins(board, !side).contains(&cell)),
        ("makes two threats", &mut |_| is_fork(board, cell, &cells[1..])),
        ("the opponent wins by force", &mut |_| value == -moves),
        ("wins by force", &mut |_| value == moves),
        ("the only move", &mut |truth| {
            value == 0
                && board.legal_moves().all(|other| other == cell || worth(board, other, truth) < 0)
        }),
        ("Every move loses", &mut |truth| truth(board) < 0 && value == -moves),
        ("threatens to win", &mut |_| {
            wins(&next, side) == cells[1..] && wins(&next, !side).is_empty()
        }),
        ("takes the cell", &mut |_| stops_fork(cell)),
        ("stops the opponent", &mut |_| stops_fork(cells[1])),
        ("keeps the draw", &mut |_| value == 0),
        ("misses the win", &mut |_| {
            wins(board, side).contains(&cells[1]) && next.outcome().is_none()
        }),
        ("threat open", &mut |_| {
            [board, &next].iter().all(|it| wins(it, !side).contains(&cells[1]))
        }),
        ("right above", &mut |_| {
            wins(&next, !side).contains(&Cell::new(cell.column, cell.row + 1))
        }),
        ("misses a forced win", &mut |truth| {
            worth(board, cells[1], truth) == moves && !(1..=moves + 1).contains(&value)
        }),
        ("opponent win by force", &mut |_| value == -moves),
        ("gives up a forced win", &mut |truth| truth(board) > 0 && value == 0),
    ];
    let known = kinds.into_iter().find(|(kind, _)| sentence.contains(kind));
    let (kind, holds) = known.unwrap_or_else(|| panic!("no check for {sentence:?}"));
    assert!(cells[0] == cell && holds(truth), "{sentence:?} is false of {cell} on\n{board}");
    kind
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
    let mut kinds = check(board, cell, said["reason"].text(), truth);
    if worsens {
        let better = named(board, &said["better"]);
        assert_eq!(worth(board, better, truth).signum(), before, "{better} on\n{board}");
        kinds.extend(check(board, better, said["better_reason"].text(), truth));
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
    std::env::var("REVIEWED_GAMES").map_or(default, |count| count.parse().unwrap())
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
    assert!(kinds.len() >= 12 && kinds.contains("right above"), "{kinds:?}");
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
    assert!(
        flagged.len() == 1 && flagged[0].contains("b1 lets the opponent win by force in 3 moves"),
        "{ran:?}"
    );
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
fn the_solver_coaches_only_where_it_can_prove_the_first_moves() {
    for (size, coach) in [
        ("8x7x4", "alphabeta"),
        ("6x6x4", "alphabeta"),
        ("7x6x5", "alphabeta"),
        ("7x6x4", "solver"),
        ("5x4x4", "solver"),
        ("8x7x3", "solver"),
    ] {
        let home = Home::with_file("game.txt", format!("# game: {size},gravity\n33"));
        let review = home.json("review game.txt --nodes 20000");
        assert_eq!(review["engine"], coach, "{size}");
        if coach == "alphabeta" {
            assert!(review["moves"][0]["after"]["chance"].is_number(), "{review}");
        }
    }
}
