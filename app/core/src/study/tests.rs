use ai_api::{Rules, Side, notation};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::{Ending, Reason};
use crate::record::{self, Format};

#[test]
fn nothing_done_in_a_study_changes_the_game_that_was_played_and_sgf_keeps_it_all() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for is_resigned in [false, true] {
        let mut game = Game::from(notation::parse(Rules::FOUR_IN_A_ROW, "4453").unwrap());
        is_resigned.then(|| game.declare(Ending::win(Side::First, Reason::Resignation)));
        let mut study = Study::new(SavedGame { game: game.clone(), filing: Filing::default() });
        for _ in 0..2000 {
            let (before, cell) =
                (study.board().clone(), study.board().legal_moves().choose(&mut rng));
            match (rng.random_range(0..12), cell) {
                (0, _) => study.seek(rng.random_range(0..9)),
                (1, _) => study.switch_variation(1),
                (2, _) => study.delete(),
                (3, _) => study.set_comment("why?".into()),
                (4, Some(cell)) => study.toggle_mark(cell, Mark::Label(String::new())),
                (5..8, Some(cell)) => {
                    study.play(cell);
                    assert_eq!(*study.board(), before.after(cell));
                }
                _ => study.go_to(study.game().tree().walk().choose(&mut rng).unwrap().1),
            }
            assert_eq!(
                (study.game().board(), study.game().ending()),
                (game.board(), game.ending())
            );
        }
        let (tree, layout) = (study.game().tree(), Layout::of(study.game().tree()));
        assert!(
            tree.walk().count() > 30
                && layout.0.iter().all(|it| it.is_sorted_by(|a, b| a.lane < b.lane))
        );
        for (plies, column) in layout.0.iter().enumerate().skip(1) {
            let parent = |spot: &Spot| {
                layout.0[plies - 1].iter().find(|it| it.lane == spot.parents_lane).unwrap()
            };
            assert!(
                column
                    .iter()
                    .all(|spot| tree.children(parent(spot).node).any(|it| it == spot.node))
            );
        }
        let text = record::write(study.game(), Format::Sgf).unwrap();
        assert_eq!(
            record::read_text(&text, record::RulesHint::None).unwrap().records[0].game.tree(),
            tree
        );

        // The game went on meanwhile.
        if game.play(Cell::new(0, 0), Some(7)).is_ok() {
            assert!(game.annotate_from(study.game()));
            assert_eq!(game.tree().walk().count(), tree.walk().count() + 1);
            assert_eq!(game.tree().time_ms(game.last_node()), Some(7));
        }
    }
}

#[test]
fn in_the_editor_pieces_fall_and_a_second_touch_takes_one_away() {
    let mut editor = Editor::new(&notation::parse(Rules::FOUR_IN_A_ROW, "44").unwrap());
    [Cell::new(0, 5), Cell::new(3, 0)].into_iter().for_each(|cell| editor.touch(cell));
    editor.set_turn(Side::Second);
    assert_eq!(notation::format_position(&editor.board), "first=a1 second=d1 turn=second");
}
