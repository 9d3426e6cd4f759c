use ai_api::{BySide, Cell, Rules, Side};
use inarow_game::{Choice, Game, NodeId, Notes, OpeningRule, Step, Task};
use inarow_record::{self as record, Format, RulesHint, Warning};

use crate::random_game::Chance;

const GAMES: u64 = 300;

/// Holds `game` to what the format promises to keep.
#[track_caller]
pub fn assert_reopens(game: &Game, format: Format, hint: RulesHint) {
    let written = record::write(game, format);
    assert_eq!(written.is_ok(), format.holds(game));
    let Ok(text) = written else { return };
    let twice = record::read(text.repeat(2).as_bytes(), hint).expect(&text);
    assert!(twice.len() == 2 && twice[0].game == twice[1].game, "{text}");
    let again = &twice[0].game;
    match format {
        Format::Sgf => assert_eq!(again, game, "{text}"),
        Format::Moves => {
            assert_eq!(about(again), about(game), "{text}");
            assert_eq!((again.board(), times(again)), (game.board(), times(game)), "{text}");
            assert_eq!(again.tree().notes(NodeId::ROOT), &Notes::default());
        }
        Format::Psq => {
            assert_eq!(Some(again.board()), game.board().as_moves().as_ref(), "{text}");
            let said = |game: &Game| game.ending().map(|ending| (ending.winner, ending.reason));
            let is_told = format.losses(game).contains(&Warning::EndingNotWritten);
            assert_eq!(said(again) != said(game), is_told, "{text}");
        }
    }
}

fn about(game: &Game) -> impl PartialEq + std::fmt::Debug {
    (game.players(), game.details().clone(), game.ending(), game.opening())
}

fn times(game: &Game) -> Vec<Option<u32>> {
    game.tree().main_line().map(|id| game.tree().time_ms(id)).collect()
}

#[test]
fn a_saved_game_reopens_the_same_whatever_is_being_played() {
    for seed in 0..GAMES {
        let mut chance = Chance::new(seed);
        let game = chance.game();
        let current = chance.rules();
        for format in Format::ALL {
            assert_reopens(&game, format, RulesHint::None);
            assert_reopens(&game, format, RulesHint::Preferred(current));
        }
    }
}

#[test]
fn an_opening_rule_reopens_at_every_step_of_every_choice() {
    let black = Choice::Take(Side::First);
    let white = Choice::Take(Side::Second);
    for choices in [vec![black], vec![white], vec![Choice::PlaceTwo, white]] {
        let mut game = Game::opening_with(Rules::RENJU, Some(OpeningRule::Swap2));
        let mut choices = choices.into_iter();
        for column in 0..9 {
            let step = match game.turn().task {
                Task::Choose(_) => Step::Choose(choices.next().unwrap()),
                _ => Step::Move(Cell::new(column, 0)),
            };
            game.take(step, 120).unwrap();
            assert_reopens(&game, Format::Sgf, RulesHint::None);
            assert_reopens(&game, Format::Moves, RulesHint::None);
        }
    }
    let too_early = "# game: gomoku\n# opening-rule: swap2 first=1\nh8";
    assert_eq!(crate::first(too_early).opening(), None);
}

#[test]
fn a_name_cannot_add_moves_or_games() {
    let board = ai_api::notation::parse(Rules::GOMOKU, "h8 i9").unwrap();
    for name in ["7,7,0", "-1", "Piskvorky 9x9", "x\nj7 k6", "];B[aa", "# game: five", "\"\""] {
        let names = BySide::from_fn(|_| Some(name.to_owned()));
        for format in Format::ALL {
            let mut game = Game::from(board.clone());
            game.set_names(names.clone());
            let text = record::write(&game, format).unwrap();
            assert_eq!(crate::read_as(&text), "gomoku: h8 i9", "{text}");
        }
    }
}

#[test]
fn a_brief_list_keeps_the_rules_the_position_and_the_result_and_no_more() {
    let needed = ["game", "result", "reason", "first-colour", "opening-rule"];
    let gist = |game: &Game| {
        let ending = game.ending().map(|ending| (ending.winner, ending.reason));
        (game.board().clone(), ending, game.turn(), game.opening_rule(), game.details().white_began)
    };
    for seed in 0..GAMES {
        let game = Chance::new(seed).game();
        let text = record::write_brief(&game);
        let again = record::read_text(&text, RulesHint::None).expect(&text);
        assert_eq!(gist(&again[0].game), gist(&game), "{text}");
        for line in text.lines().filter_map(|line| line.strip_prefix("# ")) {
            assert!(needed.contains(&line.split_once(':').unwrap().0), "{text}");
        }
    }
    let won = "# game: connect4\n# first: Ann\n# date: 2026-03-14\n1212121";
    let won = record::read_text(won, RulesHint::None).unwrap();
    assert_eq!(record::write_brief(&won[0].game), "# game: connect4\n1212121\n");
}
