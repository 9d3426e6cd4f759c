use ai_api::{Cell, Side, notation};
use inarow_game::{Ending, Game, Mark, NodeId, Reason, Tree};
use inarow_record::{self as record, Format};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::library::Library;
use crate::testing::{add_played, board, library, positions};

fn play(study: &mut Study, columns: &str) {
    for column in columns.bytes() {
        study.play(study.board().landing(column - b'1').unwrap());
    }
}

fn stored(library: &Library) -> Vec<String> {
    library.flush().unwrap();
    positions(library)
}

fn assert_drawable(tree: &Tree, layout: &Layout) {
    assert!(layout.columns.iter().all(|column| column.is_sorted_by(|a, b| a.lane < b.lane)));
    for (parents, column) in layout.columns.iter().zip(&layout.columns[1..]) {
        for spot in column {
            let parent = parents.iter().find(|it| it.lane == spot.parents_lane).unwrap();
            assert!(tree.children(parent.node).any(|it| it == spot.node));
            assert_eq!(spot.lane == 0, tree.main_line().any(|it| it == spot.node));
        }
    }
}

#[test]
fn nothing_done_in_a_study_changes_the_game_that_was_played_and_sgf_keeps_it_all() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for (moves, is_resigned) in [("4453", false), ("4453", true), ("", true)] {
        let mut game = Game::from(board(moves));
        if is_resigned {
            game.declare(Ending::win(Side::First, Reason::Resignation));
        }
        let mut study = Study::new(add_played(&library(), game.clone()));
        let played_at = study.saved().filing.played_at;
        for _ in 0..1500 {
            let before = study.board().clone();
            match (rng.random_range(0..24), before.legal_moves().choose(&mut rng)) {
                (0, _) => study.seek_in_game(rng.random_range(0..9)),
                (1, _) => study.switch_variation(1),
                (2, _) if study.plies() > 2 => drop(study.delete()),
                (3, _) => study.rewrite_comment(study.notes().comment.clone(), "why?".into()),
                (4, Some(cell)) => study.toggle_mark(cell, Mark::Label(String::new())),
                (5..18, Some(cell)) => {
                    study.play(cell);
                    assert_eq!(*study.board(), before.after(cell));
                }
                _ => study.step(rng.random_range(-4..=1i8).into()),
            }
            assert_eq!(study.game().bare(), game);
        }
        assert_eq!(study.saved().filing.played_at, played_at);
        let tree = study.game().tree();
        assert!(tree.walk().count() > 30 && tree.first_child(tree.main_line_end()).is_some());
        assert_drawable(tree, &study.layout());
        let text = record::write(study.game(), Format::Sgf).unwrap();
        let reread = record::read_text(&text, record::RulesHint::None).unwrap();
        assert_eq!(reread.records[0].game.tree(), tree);
    }
}

#[test]
fn a_study_board_stays_in_the_library_when_its_line_wins() {
    for (start, moves) in [("", "1212121"), ("first=a1,a2,a3 second=b1,b2 turn=first", "1")] {
        let library = library();
        let mut study = Study::new(library.begin_study(board(start)));
        assert!(stored(&library).is_empty());
        play(&mut study, moves);
        assert!(study.game().is_over());
        assert_eq!(stored(&library), [notation::format_position(study.board())]);
    }
}

#[test]
fn undoing_a_deletion_brings_back_only_the_deleted_move() {
    let library = library();
    let mut study = Study::new(library.begin_study(board("")));
    play(&mut study, "127");
    study.rewrite_comment(String::new(), "Slow".into());
    let deletion = study.delete().unwrap();
    study.restore(&deletion);
    assert_eq!((stored(&library), &*study.notes().comment), (vec!["127".to_owned()], "Slow"));

    let deletion = study.delete().unwrap();
    play(&mut study, "12121");
    study.restore(&deletion);
    assert_eq!(stored(&library), ["1212121"]);
    assert_eq!((study.board(), &*study.notes().comment), (&board("127"), "Slow"));
}

#[test]
fn moves_tried_after_an_opened_game_of_named_players_are_no_part_of_it() {
    let mut game = Game::from(board("121212"));
    game.player_mut(Side::First).name = Some("Ann".into());
    let mut study = Study::new(library().import(&game));
    play(&mut study, "1");
    assert!(!study.game().is_over() && study.can_delete());

    study.seek_in_game(0);
    study.step(isize::MAX);
    assert_eq!((study.plies(), study.can_delete()), (6, false));
    study.step(1);
    assert_eq!(study.board(), &board("1212121"));
}

#[test]
fn a_copy_is_of_the_line_in_view() {
    let mut game = Game::from(board("4453"));
    game.declare(Ending::win(Side::First, Reason::Resignation));
    let mut study = Study::new(add_played(&library(), game.clone()));
    study.seek(2);
    assert_eq!(study.line_as_game().game, game);
    play(&mut study, "77");
    assert_eq!(study.line_as_game().game, Game::from(board("4477")));
}

#[test]
fn a_large_tree_is_laid_out_along_the_line_in_view() {
    let mut tree = Tree::default();
    let mut waiting = vec![(NodeId::ROOT, board(""))];
    while let Some((parent, position)) = waiting.pop() {
        for cell in position.legal_moves() {
            let node = tree.add(parent, cell, None);
            if position.moves().len() < 5 {
                waiting.push((node, position.after(cell)));
            }
        }
    }
    let mut study = Study::new(library().import(&Game::with_tree(board(""), tree).unwrap()));
    study.go_to(board("723").moves());
    let layout = study.layout();
    assert!(layout.columns.iter().map(Vec::len).eq([1, 7, 7, 7, 7, 7, 7]));
    assert_eq!(layout.columns[3].iter().filter(|spot| spot.is_folded).count(), 6);
    let moves = layout.moves_to(&layout.columns[3][4]);
    study.go_to(&moves);
    assert!(study.node() == layout.columns[3][4].node && moves.starts_with(board("72").moves()));
}

#[test]
fn in_the_editor_pieces_fall_and_a_second_touch_takes_one_away() {
    let mut editor = Editor::new(&board("44"));
    editor.touch(Cell::new(0, 5));
    editor.touch(Cell::new(3, 0));
    editor.set_turn(Side::Second);
    assert_eq!(notation::format_position(&editor.board), "first=a1 second=d1 turn=second");
}
