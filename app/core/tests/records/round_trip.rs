use ai_api::{Board, BySide, Rules};
use inarow_core::record::{self, Format, Record, RulesHint};
use proptest::prelude::*;

fn rules() -> impl Strategy<Value = Rules> {
    let line = prop_oneof![Just(5u32), 3..=26u32];
    (3..=26u32, 3..=26u32, line, any::<[bool; 2]>()).prop_map(|(width, height, line, switches)| {
        let rules = Rules::new(width, height, line.min(width.max(height))).unwrap();
        rules.with_gravity(switches[0]).with_exact(switches[1])
    })
}

/// Including ones that look like a part of some format.
fn name() -> impl Strategy<Value = Option<String>> {
    let awkward = prop::sample::select(vec!["(;B[aa])", "a]b\\", "h8 i9 j7", "Аня: №1"]);
    prop::option::of(prop_oneof!["[A-Za-z][ -~]{0,20}[a-z]", awkward.prop_map(String::from)])
}

fn game() -> impl Strategy<Value = Record> {
    let length = prop_oneof![0..4usize, 0..700usize];
    let picks = length.prop_flat_map(|length| prop::collection::vec(any::<usize>(), length));
    let date = prop::option::of("20[0-9]{2}-0[1-9]-1[0-9]");
    (rules(), picks, name(), name(), date).prop_map(|(rules, picks, first, second, date)| {
        let mut board = Board::new(rules);
        for pick in picks {
            let from = rules.cells().cycle().skip(pick % rules.cell_count());
            let Some(cell) = from.take(rules.cell_count()).find(|&cell| board.is_legal(cell))
            else {
                break;
            };
            board.play(cell);
        }
        let mut game = Record::from(board);
        (game.names, game.date) = (BySide::new(first, second), date);
        game
    })
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_saved_game_reopens_the_same_whatever_is_being_played(game in game(), current in rules()) {
        for format in Format::ALL {
            let written = record::write(&game, format);
            prop_assert_eq!(written.is_ok(), format.holds(game.rules()));
            let Ok(text) = written else { continue };
            let date = game.date.clone().filter(|_| format != Format::Psq);
            let mut expected = game.clone();
expected.date = date;
            for hint in [RulesHint::None, RulesHint::Preferred(current)] {
                let twice = record::read(text.repeat(2).as_bytes(), hint).unwrap();
                prop_assert_eq!(twice, [expected.clone(), expected.clone()], "{}", text);
            }
        }
    }
}

#[test]
fn a_name_cannot_add_moves_or_games() {
    let board = ai_api::notation::parse(Rules::GOMOKU, "h8 i9").unwrap();
    for name in ["7,7,0", "-1", "Piskvorky 9x9", "x\nj7 k6", "];B[aa", "# game: five", "\"\""] {
        let names = BySide::from_fn(|_| Some(name.to_owned()));
        for format in Format::ALL {
            let mut game = Record::from(board.clone());
            game.names = names.clone();
            let text = record::write(&game, format).unwrap();
            assert_eq!(crate::outcome(&text, RulesHint::None), "gomoku: h8 i9", "{text}");
        }
    }
}
