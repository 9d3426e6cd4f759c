use ai_api::{Cell, notation};
use inarow_game::{Game, Mark};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::library::Progress;
use crate::testing::{add_played, all_games, board, change_played, library, library_in};

fn play(study: &mut Study, columns: &str) {
    for column in columns.bytes() {
        study.play(study.board().landing(column - b'1').unwrap());
    }
}

fn write(study: &mut Study, text: &str) {
    study.rewrite_comment(study.notes().comment.clone(), text.into());
}

fn position(study: &Study) -> String {
    notation::format_position(study.board())
}

#[test]
fn undo_goes_back_through_every_state_and_redo_forward_again() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    let library = library();
    for game in [library.begin_study(board("44")), add_played(&library, board("4453").into())] {
        let mut study = Study::new(game);
        let mut states = vec![study.game().clone()];
        for round in 0..300 {
            match (rng.random_range(0..12), study.board().legal_moves().choose(&mut rng)) {
                (0, _) => study.seek_in_game(rng.random_range(0..9)),
                (1, _) => study.switch_variation(1),
                (2, _) => drop(study.delete()),
                (3, _) => {
                    let longer = format!("{}{round} ", study.notes().comment);
                    write(&mut study, &longer);
                }
                (4, Some(cell)) => study.toggle_mark(cell, Mark::Circle),
                (5, Some(cell)) => study.toggle_mark(cell, Mark::Label(String::new())),
                (6..10, Some(cell)) => study.play(cell),
                _ => study.step(-2),
            }
            if states.last() != Some(study.game()) {
                states.push(study.game().clone());
            }
        }
        assert!(states.len() > 100);
        for state in states.iter().rev().skip(1) {
            study.undo();
            assert_eq!(study.game(), state);
        }
        assert!(!study.can_undo());
        for state in &states[1..] {
            study.redo();
            assert_eq!(study.game(), state);
        }
        assert!(!study.can_redo());
        library.flush().unwrap();
        assert!(all_games(&library).iter().any(|saved| saved.game == *study.game()));
    }
}

#[test]
fn typing_is_undone_by_the_word_at_its_move_and_a_new_edit_ends_the_redo() {
    let mut study = Study::new(add_played(&library(), board("44").into()));
    for text in ["T", "To", "Too", "Too ", "Too s", "Too slow", ""] {
        write(&mut study, text);
    }
    for text in ["Too slow", "Too ", ""] {
        study.seek(0);
        study.undo();
        assert_eq!((&*position(&study), &*study.notes().comment), ("44", text));
    }
    play(&mut study, "1");
    assert!(!study.can_redo());
    study.undo();
    assert_eq!(position(&study), "44");
    study.redo();
    assert_eq!(position(&study), "441");
}

#[test]
fn a_tried_move_that_play_has_made_since_stays() {
    let library = library();
    for game in [add_played(&library, board("44").into()), library.begin_study(board("44"))] {
        let mut study = Study::new(game.clone());
        play(&mut study, "1");
        change_played(&game, Progress::NewStep, |played| {
            played.game = Game::from(board("441"));
            played.filing.imported = false;
        });
        study.undo();
        assert_eq!(*study.game(), Game::from(board("441")));
    }
}

#[test]
fn what_another_window_has_added_replaced_or_deleted_stands() {
    let home = tempfile::tempdir().unwrap();
    let libraries = [library_in(&home), library_in(&home)];
    let mut own = Study::new(libraries[0].begin_study(board("4")));
    let corner = Cell::new(0, 0);
    play(&mut own, "1");
    write(&mut own, "Mine");
    own.toggle_mark(corner, Mark::Circle);
    play(&mut own, "2");
    write(&mut own, "Doomed");
    write(&mut own, "");
    libraries[0].flush().unwrap();

    let id = own.open_game().id();
    let mut other = Study::new(libraries[1].open(id).unwrap().unwrap());
    other.delete().unwrap();
    other.toggle_mark(corner, Mark::Square);
    write(&mut other, "Mine\n\nTheirs");
    libraries[1].flush().unwrap();
    libraries[0].open(id).unwrap();

    while own.can_undo() {
        own.undo();
        assert_eq!(own.game().tree().find(board("412").moves()), None);
    }
    own.seek_in_game(2);
    assert_eq!((&*position(&own), &*own.notes().comment), ("41", "Theirs"));
    assert_eq!(own.notes().marks, [(corner, Mark::Square)]);
}

#[test]
fn a_deletion_that_was_taken_back_is_no_step_of_undo() {
    let mut study = Study::new(add_played(&library(), board("44").into()));
    play(&mut study, "1");
    let deletion = study.delete().unwrap();
    study.restore(&deletion);
    study.undo();
    assert_eq!(*study.game(), Game::from(board("44")));
}
