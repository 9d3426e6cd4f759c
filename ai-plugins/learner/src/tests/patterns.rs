use super::*;

fn pupil(rules: Rules) -> Pupil {
    Pupil::new("patterns", rules)
}

#[test]
fn with_no_knowledge_every_move_is_alike_even_a_win() {
    let mut pupil = pupil(SMALL);
    assert_eq!(pupil.answers("a1 b1 a2 b2"), "a3 b3 c1 c2 c3");
    pupil.teach("a1 b1 a2 b2 a3", Side::Second);
    assert_eq!(pupil.answers("a1 b1 a2 b2"), "a3");
    pupil.host.clear();
    assert_eq!(pupil.answers("a1 b1 a2 b2"), "a3 b3 c1 c2 c3");
}

#[test]
fn after_one_defeat_it_blocks_that_line_in_every_rotation_and_reflection() {
    let lines = [
        ("a1 b1 b2 c1 c3", &["a1 b2 c3", "a3 b2 c1"][..]),
        ("a1 b2 b1 c3 c1", &["a1 b1 c1", "a3 b3 c3", "a1 a2 a3", "c1 c2 c3"]),
        ("b1 a1 b2 c1 b3", &["b1 b2 b3", "a2 b2 c2"]),
    ];
    for (defeat, images) in lines {
        let mut pupil = pupil(SMALL);
        pupil.teach(defeat, Side::Second);
        for image in images {
            let cells: Vec<&str> = image.split(' ').collect();
            let others =
                SMALL.cells().map(|cell| cell.to_string()).filter(|cell| !image.contains(cell));
            for own in others {
                for gap in 0..3 {
                    let position =
                        format!("{} {own} {}", cells[(gap + 1) % 3], cells[(gap + 2) % 3]);
                    assert_eq!(pupil.answers(&position), cells[gap], "after {position}");
                }
            }
        }
    }
}

#[test]
fn on_three_by_three_it_soon_cannot_be_beaten() {
    for (side, most) in [(Side::Second, 20), (Side::First, 30)] {
        let mut defeats: Vec<u32> =
            (0..20).map(|seed| pupil(SMALL).defeats_until_unbeatable(side, seed)).collect();
        defeats.sort_unstable();
        println!("defeats as {side:?}: {defeats:?}");
        assert!(defeats[10] <= most && defeats[19] <= 30);
    }
}

#[test]
fn the_summary_counts_the_ways_to_beat_it_down_to_none() {
    let mut pupil = pupil(SMALL);
    // The published numbers of games that X and O win.
    assert_eq!(
        pupil.syllabus().summary,
        ["Ways to beat it: 131184 if you move first, 77904 if it does."]
    );
    while Side::BOTH.map(|side| pupil.defeats_until_unbeatable(side, 1)) != [0, 0] {}
    assert!(pupil.syllabus().summary[0].starts_with("No way to beat it remains"));
}

#[test]
fn one_defeat_by_an_open_three_teaches_it_to_answer_one_anywhere() {
    let mut pupil = pupil(Rules::FIVE_IN_A_ROW);
    pupil.teach("d5 a1 e5 j1 f5 a10 g5 h5 c5", Side::Second);
    let open_three = |cells: [Cell; 3]| {
        let far = Rules::FIVE_IN_A_ROW.cells().filter(|far| {
            cells.iter().all(|cell| cell.row != far.row && cell.column != far.column)
        });
        let far: Vec<Cell> = far.collect();
        let moves = [cells[0], far[0], cells[1], far[far.len() - 1], cells[2]];
        Board::from_moves(Rules::FIVE_IN_A_ROW, moves).unwrap()
    };
    let mut threes = Vec::new();
    for line in 0..10 {
        for start in 1..=6 {
            let along = [start, start + 1, start + 2];
            threes.push(along.map(|column| Cell::new(column, line)));
            threes.push(along.map(|row| Cell::new(line, row)));
        }
    }
    for board in threes.into_iter().map(open_three) {
        for answer in pupil.choices(&board) {
            // No move may be left that makes an open four.
            let board = board.after(answer);
            let wins = |next: &Board| {
                next.legal_moves().filter(|&cell| next.would_win(cell, Side::First)).count()
            };
            let is_safe = board.legal_moves().all(|cell| wins(&board.after(cell)) < 2);
            assert!(is_safe, "{answer} on\n{board}");
        }
    }
}

#[test]
fn with_gravity_it_blocks_only_what_is_playable_and_does_not_open_a_win() {
    let mut pupil = pupil(Rules::FOUR_IN_A_ROW);
    pupil.teach("1727374", Side::Second);
    assert_eq!(pupil.answers("71615"), "d1");
    // X holds a2, b2 and c2, and d1 is free.
    assert!(!pupil.answers("2113273").contains("d1"));
    assert!(!pupil.answers("12121").contains("a4"), "a column is another lesson");
}

#[test]
fn where_no_lesson_decides_it_plays_where_the_lines_that_it_knows_have_most_room() {
    let mut pupil = pupil(Rules::FOUR_IN_A_ROW);
    assert_eq!(pupil.answers("11").split(' ').count(), 7);
    pupil.teach("1122334", Side::Second);
    assert_eq!(pupil.answers("11"), "d1");
}

#[test]
fn under_the_exact_rule_a_line_that_would_be_too_long_is_no_threat() {
    let mut pupil = pupil("8x8x4,exact".parse().unwrap());
    pupil.teach("a1 h8 b1 h6 c1 f8 d1", Side::Second);
    assert_eq!(pupil.answers("a4 h8 b4 h6 c4"), "d4");
    let board = pupil.board("a4 h8 b4 h6 e4 f8 c4");
    let knowledge = Patterns::load(board.rules(), &pupil.host);
    let block = Cell::new(3, 3);
    assert_eq!(knowledge.reason(&board, block, &pupil.host), None);
}

/// Whether the side to move wins in `moves` by starting with `cell`, if the other only blocks.
fn wins_unopposed(board: &Board, cell: Cell, moves: u8) -> bool {
    let next = board.after(cell);
    if let Some(outcome) = next.outcome() {
        return outcome == Outcome::Win(board.to_move());
    }
    moves > 1
        && next.legal_moves().all(|reply| {
            let board = next.after(reply);
            board.outcome() == Some(Outcome::Win(next.to_move()))
                || board.legal_moves().any(|cell| wins_unopposed(&board, cell, moves - 1))
        })
}

#[test]
fn a_search_confirms_the_wins_that_it_claims() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for game in ["connect4", "5x4x4,gravity,exact", "5x4x4", "5x4x3,exact"] {
        let mut pupil = pupil(game.parse().unwrap());
        let mut confirmed = 0;
        for _ in 0..150 {
            let game = random_game(pupil.rules, &mut rng);
            for (board, _) in turns(&game) {
                let cell = pupil.choices(&board)[0];
                let Some(lesson) = pupil.explain(&board.after(cell)) else { continue };
                for (moves, claim) in (1..).zip(["one", "two", "three"]) {
                    if lesson.text.starts_with(&format!("Played for a win in {claim},")) {
                        assert!(wins_unopposed(&board, cell, moves), "{cell} on\n{board}");
                        confirmed += u32::from(moves > 1);
                    }
                }
            }
            pupil.learn(&game, Side::First);
        }
        assert!(confirmed > 5, "{game}: only {confirmed} longer wins were claimed");
    }
}

#[test]
fn what_it_keeps_in_memory_is_what_it_would_load() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for game in ["tictactoe", "connect4", "7x5x4,exact"] {
        let mut kept = pupil(game.parse().unwrap());
        let mut reloaded = pupil(game.parse().unwrap());
        for number in 0..80 {
            let game = random_game(kept.rules, &mut rng);
            reloaded.learner = Learner::default();
            let side = Side::at_ply(number);
            assert_eq!(kept.learn(&game, side), reloaded.learn(&game, side));
        }
        assert_eq!(kept.host.scan(b""), reloaded.host.scan(b""));
    }
}

#[test]
fn a_lesson_is_shown_counted_and_forgotten() {
    let mut pupil = pupil(SMALL);
    pupil.teach("a1 b1 b2 c1 c3", Side::Second);
    assert!(pupil.learner.recap()[0].diagram.marks.iter().all(|(cell, _)| cell.column == cell.row));

    let block = pupil.explain(&pupil.board("a3 a2 b2 c1")).unwrap();
    assert_eq!(block.text, "Blocked a win in one, with a lesson from game 1.");
    assert!(block.diagram.marks.contains(&(Cell::new(2, 0), Mark::Move)));

    pupil.teach("a3 a2 b2 c1 b1 c2 b3", Side::Second);
    let uses = |pupil: &mut Pupil| {
        let lessons = pupil.syllabus().lessons;
        lessons.iter().find(|lesson| lesson.id == block.id).map(|lesson| lesson.uses)
    };
    assert_eq!(uses(&mut pupil), Some(1));
    pupil.learner.forget(SMALL, &block.id, &pupil.host).unwrap();
    assert_eq!(uses(&mut pupil), None);
}

#[test]
fn entries_that_it_cannot_read_are_passed_over() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for level in ["patterns", "original"] {
        let mut pupil = Pupil::new(level, SMALL);
        for _ in 0..3000 {
            let prefix =
                ["lesson ", "lost ", "played ", "board ", "games "].choose(&mut rng).unwrap();
            let length = rng.random_range(0..40);
            let tail: Vec<u8> =
                (0..length).map(|_| *b"XO....o^-*//a1b2 \xff".choose(&mut rng).unwrap()).collect();
            let value = [
                "",
                "wins in 2, game 1, used 0",
                "wins in 255, game 1, used 0",
                "game 1, used 18446744073709551615",
            ];
            let key = [prefix.as_bytes(), &tail].concat();
            pupil.host.put(&key, value.choose(&mut rng).unwrap().as_bytes()).unwrap();
        }
        assert!(pupil.teach("a1 b1 b2 c1 c3", Side::Second) > 0);
        assert!(!pupil.syllabus().lessons.is_empty());
    }
}
