use ai_api::{Cell, Rules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

fn random_rules(rng: &mut Xoshiro256PlusPlus) -> Rules {
    let mut sides =
        [5, 3].map(|least| if rng.random_bool(0.2) { 26 } else { rng.random_range(least..=9) });
    if rng.random() {
        sides.reverse();
    }
    Rules::new(sides[0], sides[1], 5).unwrap().with_exact(rng.random())
}

/// Calls `check` after each move or take-back of a hundred random games. Moves keep to a large
/// board's corners, and never end the game.
fn walk(check: fn(&mut Board, &mut Position)) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    let is_outer = |cell: &Cell| [cell.column, cell.row].iter().all(|at| !(9..20).contains(at));
    for _ in 0..100 {
        let mut board = Board::new(random_rules(&mut rng));
        let mut position = Position::new(&board);
        for _ in 0..rng.random_range(0..90) {
            let goes_on = |&cell: &Cell| !board.would_win(cell, board.to_move());
            let moves: Vec<Cell> = board.legal_moves().filter(is_outer).filter(goes_on).collect();
            if moves.len() > 3 && rng.random_bool(0.8) {
                let cell = *moves.choose(&mut rng).unwrap();
                board.play(cell);
                position.play(cell.into());
            } else {
                board.undo();
                position.undo();
            }
            check(&mut board, &mut position);
        }
    }
}

fn fives(board: &Board, side: Side) -> PointSet {
    board.legal_moves().filter(|&cell| board.would_win(cell, side)).map(Point::from).collect()
}

#[test]
fn incremental_prospects_equal_those_computed_afresh() {
    walk(|board, position| {
        let replayed = Position::new(board);
        assert_eq!(position.lines, replayed.lines);
        assert_eq!(position.key(), ai_api::PositionKey::of(board).exact());
        assert_eq!((position.key(), position.near()), (replayed.key(), replayed.near()));

        let mut threats = [[PointSet::default(); Threat::ALL.len()]; 2];
        for cell in board.rules().cells() {
            let point = Point::from(cell);
            let afresh = match board.get(cell) {
                Some(_) => Prospects::default(),
                None => position.prospects_afresh(point),
            };
            assert_eq!(position.prospects[point.index()], afresh, "{cell} in\n{board}");
            for (threats, threat) in threats.iter_mut().zip(afresh.threats) {
                threats[threat as usize].insert(point);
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
fn fives_and_fours_agree_with_the_rules() {
    walk(|board, position| {
        let mover = board.to_move();
        for side in Side::BOTH {
            assert_eq!(position.threats(side, Threat::Five), fives(board, side), "\n{board}");
        }
        if position.can_make(mover, Threat::Five) || board.rules().cell_count() > 81 {
            return;
        }
        for point in position.free().iter() {
            board.play(point.into());
            let made = fives(board, mover).iter().count().min(2);
            board.undo();
            let threat = position.threat(mover, point);
            let expected = match threat {
                Threat::OpenFour => 2,
                _ => usize::from(threat >= Threat::Four),
            };
            assert_eq!(made, expected, "{} in\n{board}", Cell::from(point));
        }
    });
}

#[test]
fn the_defences_are_the_fours_and_the_moves_that_leave_no_open_four() {
    walk(|board, position| {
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
