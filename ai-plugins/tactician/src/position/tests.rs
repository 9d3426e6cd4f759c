use ai_api::{Cell, Rules};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;

/// Moves, and take-backs as `None`.
type Steps = Vec<Option<Index>>;

fn games() -> impl Strategy<Value = (Rules, Steps)> {
    let side = |least| prop_oneof![4 => least..=9u32, 1 => Just(26)];
    let rules =
        (side(5), side(3), any::<bool>(), any::<bool>()).prop_map(|(a, b, turned, exact)| {
            let (width, height) = if turned { (b, a) } else { (a, b) };
            Rules::new(width, height, 5).unwrap().with_exact(exact)
        });
    (rules, prop::collection::vec(prop::option::weighted(0.8, any::<Index>()), 0..90))
}

/// Calls `check` after each step. Moves keep to a large board's corners, and never end the game.
fn walk(rules: Rules, steps: Steps, mut check: impl FnMut(&mut Board, &mut Position)) {
    let mut board = Board::new(rules);
    let mut position = Position::new(&board);
    let is_outer = |cell: &Cell| [cell.column, cell.row].iter().all(|at| !(9..20).contains(at));
    for step in steps {
        let goes_on = |&cell: &Cell| !board.would_win(cell, board.to_move());
        let moves: Vec<Cell> = board.legal_moves().filter(is_outer).filter(goes_on).collect();
        match step {
            Some(index) if moves.len() > 3 => {
                board.play(*index.get(&moves));
                position.play((*index.get(&moves)).into());
            }
            _ => {
                board.undo();
                position.undo();
            }
        }
        check(&mut board, &mut position);
    }
}

fn fives(board: &Board, side: Side) -> PointSet {
    board.legal_moves().filter(|&cell| board.would_win(cell, side)).map(Point::from).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn incremental_patterns_equal_those_computed_afresh((rules, steps) in games()) {
        walk(rules, steps, |board, position| {
            let replayed = Position::new(board);
            assert_eq!(position.lines, replayed.lines); assert_eq!(position.key(), ai_api::PositionKey::of(board).exact());
            assert_eq!((position.key(), position.near()), (replayed.key(), replayed.near()));

            let mut threats = [[PointSet::default(); Threat::ALL.len()]; 2];
            for cell in rules.cells() {
                let point = Point::from(cell);
                let afresh = match board.get(cell) {
                    Some(_) => Prospects::default(),
                    None => position.prospects_afresh(point),
                };
                assert_eq!(position.prospects[point.index()], afresh, "{cell} in\n{board}");
                for (threats, pattern) in threats.iter_mut().zip(afresh.patterns) {
                    threats[pattern.threat() as usize].insert(point);
                }
            }
            let mut portable = replayed;
            portable.forgo_vectors();
            for side in Side::BOTH {
                for &threat in &Threat::ALL[1..] {
                    let afresh = &threats[side as usize][threat as usize];
                    assert_eq!(position.threats(side, threat), *afresh);
                    assert_eq!(portable.threats(side, threat), *afresh);
                    assert_eq!(position.count(side, threat) as usize, afresh.iter().count());
                }
            }
        });
    }

    #[test]
    fn fives_and_fours_agree_with_the_rules((rules, steps) in games()) {
        walk(rules, steps, |board, position| {
            let mover = board.to_move();
            for side in Side::BOTH {
                assert_eq!(position.threats(side, Threat::Five), fives(board, side), "\n{board}");
            }
            if position.can_make(mover, Threat::Five) || rules.cell_count() > 81 {
                return;
            }
            for point in position.free().iter() {
                board.play(point.into());
                let made = fives(board, mover).iter().count().min(2);
                board.undo();
                let threat = position.pattern(mover, point).threat();
                let expected = match threat {
                    Threat::OpenFour => 2,
                    _ => usize::from(threat >= Threat::Four),
                };
                assert_eq!(made, expected, "{} in\n{board}", Cell::from(point));
            }
        });
    }

    #[test]
    fn the_defences_are_the_fours_and_the_moves_that_leave_no_open_four((rules, steps) in games()) {
        walk(rules, steps, |board, position| {
            let mover = position.to_move();
            if position.forced_block().is_some() || !position.can_make(!mover, Threat::OpenFour) {
                return;
            }
            let mut expected = position.fours();
            for point in position.free().iter() {
                position.play(point);
                if !position.can_make(!mover, Threat::OpenFour) {
                    expected.insert(point);
                }
                position.undo();
            }
            assert_eq!(position.defences(), expected, "\n{board}");
        });
    }
}
