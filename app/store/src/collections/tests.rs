use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::sync::Arc;

use ai_api::{Board, BySide, Cell, Rules, Side, Symmetry};
use inarow_base::Folders;
use inarow_game::boards::turned;
use inarow_game::{Ending, Game};
use inarow_record::{Format, Options};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use tempfile::TempDir;

use super::keys::Keys;
use super::*;

const NAMES: [&str; 3] = ["Alex North", "Sam South", "Robin East"];

fn shelf() -> (TempDir, Collections) {
    let home = tempfile::tempdir().unwrap();
    let path = || home.path().to_owned();
    let collections = Collections::new(&Folders {
        data: path(),
        config: path(),
        logs: path(),
        plugins: Vec::new(),
    });
    (home, collections)
}

/// Short games near the centre, so that many meet.
fn random_games(rules: Rules, count: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<Game> {
    let mut random_game = |number: usize| {
        let mut game = Game::new(rules);
        for _ in 0..rng.random_range(1..7) {
            let centre = inarow_game::Area::centre(rules);
            let near = game
                .board()
                .legal_moves()
                .filter(|cell| rules.gravity() || cell.distance(centre) <= 1);
            let passes = rules.allows_passes() && rng.random_ratio(1, 9);
            let cell = near.choose(rng).unwrap_or(centre);
            let _ = game.play(
                if passes && game.board().stone_count() > 0 { Cell::PASS } else { cell },
                None,
            );
        }
        game.set_names(BySide::from_fn(|side| {
            Some(NAMES[(number + side as usize) % 3].to_owned())
        }));
        game.details_mut().date = Some(format!("{number} of {}", 2020 + number % 5));
        if let Some(&winner) =
            [Some(Side::First), Some(Side::Second), None].get(rng.random_range(0..4))
        {
            game.declare(Ending { winner, reason: None, remark: None });
        }
        game
    };
    (0..count).map(&mut random_game).collect()
}

fn import(
    home: &TempDir,
    collections: &Collections,
    games: &[Game],
    goes_on: fn(Progress) -> bool,
) -> Result<Imported> {
    let path = home.path().join("games.sgf");
    fs::write(
        &path,
        String::from_iter(
            games.iter().map(|game| inarow_record::write(game, Format::Sgf).unwrap()),
        ),
    )
    .unwrap();
    collections.import("club", &[path], Options::default(), Arc::new(goes_on))
}

type Plain = (bool, BTreeSet<(Cell, bool)>);

/// The least of a position's images, with no hashing.
fn plain(board: &Board) -> Plain {
    let stones = |symmetry| {
        turned(board, symmetry).stones().map(|(cell, side)| (cell, side == Side::First)).collect()
    };
    (board.to_move() == Side::First, Symmetry::of_board(board.rules()).map(stones).min().unwrap())
}

fn count(outcomes: &mut Outcomes, game: &Game) {
    let ending = game.ending();
    let has = |winner| u32::from(ending.as_ref().is_some_and(|it| it.winner == winner));
    outcomes.games += 1;
    outcomes.first += has(Some(Side::First));
    outcomes.draws += has(None);
    outcomes.second += has(Some(Side::Second));
}

#[test]
fn the_counts_are_those_of_a_plain_count_under_symmetry_and_transposition() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (home, collections) = shelf();
    let kinds = [Rules::RENJU, Rules::GOMOKU, Rules::FOUR_IN_A_ROW, "5x4x4".parse().unwrap()];
    let games = kinds.map(|rules| random_games(rules, 120, &mut rng)).concat();
    assert_eq!(import(&home, &collections, &games[..300], |_| true).unwrap().imported, 300);
    let again = import(&home, &collections, &games[200..], |_| true).unwrap();
    assert_eq!((again.imported, again.duplicates), (180, 100));
    let club = [collections.open("club").unwrap()];
    let lines = Vec::from_iter(games.iter().map(|game| {
        Vec::from_iter((0..=game.board().moves().len()).map(|plies| plain(&game.board_at(plies))))
    }));

    let narrow = Filter {
        player: "north al".into(),
        side: Some(Side::Second),
        years: Filter::read_years("2022-"),
        ..Filter::default()
    };
    let is_narrow = |number: usize| (number % 120 + 1).is_multiple_of(3) && number % 120 % 5 >= 2;
    for asked in games.iter().step_by(3) {
        let symmetry = Symmetry::of_board(asked.rules()).choose(&mut rng).unwrap();
        let board = turned(&asked.board_at(rng.random_range(0..5)), symmetry);
        if board.outcome().is_some() {
            continue;
        }
        let wanted = plain(&board);
        for filter in [&Filter::default(), &narrow] {
            let mut total = Outcomes::default();
            let mut by_sequel: HashMap<Plain, Outcomes> = HashMap::new();
            for (number, (game, line)) in games.iter().zip(&lines).enumerate() {
                let counts =
                    game.rules() == board.rules() && (*filter != narrow || is_narrow(number));
                if counts && let Some(plies) = line.iter().position(|it| *it == wanted) {
                    count(&mut total, game);
                    if let Some(next) = line.get(plies + 1) {
                        count(by_sequel.entry(next.clone()).or_default(), game);
                    }
                }
            }
            let answer = explore(&club, &board, filter, 3).unwrap();
            assert_eq!((answer.outcomes, answer.games.len()), (total, total.games.min(3) as usize));
            for Found { game, plies, symmetry } in &answer.games {
                let shown = turned(&game.board_at(*plies), *symmetry);
                assert!(
                    games.contains(game)
                        && board.stones().all(|(cell, side)| shown.get(cell) == Some(side))
                );
            }
            // Two moves that are no images of each other may still lead to one position.
            let mut answered: HashMap<Plain, u32> = HashMap::new();
            for &(cell, outcomes) in &answer.moves {
                *answered.entry(plain(&board.after(cell))).or_default() +=
                    outcomes.games + 1000 * outcomes.first;
            }
            let expected =
                by_sequel.into_iter().map(|(sequel, it)| (sequel, it.games + 1000 * it.first));
            assert!(answered == expected.collect(), "\n{board}");
        }
    }
}

#[test]
fn a_cancelled_import_changes_nothing_and_damage_is_an_error() {
    let (home, collections) = shelf();
    let games = random_games(Rules::RENJU, 20, &mut Xoshiro256PlusPlus::seed_from_u64(2));
    import(&home, &collections, &games[..10], |_| true).unwrap();
    let path = home.path().join("collections/club.collection");
    let before = fs::read(&path).unwrap();
    for goes_on in [|it: Progress| it.games < 15, |it: Progress| it.files_done == 0] {
        assert!(matches!(
            import(&home, &collections, &games, goes_on),
            Err(CollectionError::Cancelled)
        ));
        assert_eq!(
            (fs::read(&path).unwrap(), collections.names()),
            (before.clone(), vec!["club".to_owned()])
        );
    }

    let filter = Filter { player: "a".into(), ..Filter::default() };
    for place in 0..before.len() {
        let mut damaged = before.clone();
        damaged[place] ^= 0x5a;
        if let Ok(collection) = Collection::from_bytes(damaged) {
            let _ = explore(&[collection], &Board::new(Rules::RENJU), &filter, 2);
        }
        assert!(Collection::from_bytes(before[..place].to_vec()).is_err());
    }
    fs::write(&path, &before[..100]).unwrap();
    assert!(
        import(&home, &collections, &games, |_| true).unwrap_err().to_string().contains("damaged")
    );
    for name in ["", "../games", ".hidden", OWN_GAMES] {
        assert!(matches!(collections.open(name), Err(CollectionError::Name(_))), "{name}");
    }
}

#[test]
fn the_keys_of_stored_positions_stay_as_they_are() {
    let stones = [(Cell::new(7, 7), Side::First), (Cell::new(8, 8), Side::Second)];
    assert_eq!(
        Keys::of(Rules::RENJU, stones.into_iter()).key(Side::First),
        15_956_964_988_217_246_197
    );
}
