use std::fs;

use ai_api::{Board, BySide, Cell, Rules, Side, notation};
use redb::{ReadableTableMetadata, TableDefinition};
use tempfile::TempDir;

use super::*;
use crate::game::*;
use crate::store::database::{Failing, MemoryDisk};

fn open(home: &TempDir) -> Games {
    let path = || home.path().to_owned();
    let folders = Folders { data: path(), config: path(), logs: path(), plugins: Vec::new() };
    Games::new(&folders, Arc::new(|error| panic!("{error}")))
}

fn new_game(moves: &str) -> SavedGame {
    let game = notation::parse(Rules::TIC_TAC_TOE, moves).unwrap().into();
    SavedGame { game, filing: Filing { id: GameId::fresh(), ..Filing::default() } }
}

fn store(games: &Games, saved: &SavedGame) {
    games.save(saved.clone());
    games.flush().unwrap();
}

fn all(games: &Games) -> Vec<SavedGame> {
    games.list().unwrap().iter().map(|listed| games.get(listed.id).unwrap().unwrap()).collect()
}

fn positions(games: &Games) -> Vec<String> {
    all(games).iter().map(|saved| notation::format_position(saved.game.board())).collect()
}

#[test]
fn a_game_comes_back_in_the_middle_of_its_opening() {
    let mut game = Game::opening_with(Rules::GOMOKU, Some(OpeningRule::Swap2));
    game.names.first = Some("Opener".into());
    let home = TempDir::new().unwrap();
    let (games, filing) = (open(&home), Filing { id: GameId::fresh(), ..Filing::default() });
    let stones = (0..3).map(|column| Step::Move(Cell::new(column, 0)));
    for step in stones.chain([Step::Choose(Choice::Take(Side::First))]) {
        game.take(step, 40).unwrap();
        let changed = all(&games).first().map_or(0, |saved| saved.filing.changed);
        store(
            &games,
            &SavedGame { game: game.clone(), filing: Filing { changed, ..filing.clone() } },
        );
        assert_eq!(games.get(filing.id).unwrap().unwrap().game, game);
    }
}

#[test]
fn everything_in_a_game_comes_back() {
    let (mut tree, cell) = (Tree::default(), Cell::new);
    let first = tree.add(NodeId::ROOT, cell(1, 1), Some(1500));
    let aside = tree.add(NodeId::ROOT, cell(2, 2), None);
    tree.add(aside, cell(3, 3), Some(4));
    tree.add(first, cell(2, 2), None);
    tree.notes_mut(NodeId::ROOT).unknown.push(("EV".into(), vec!["Club night".into()]));
    tree.notes_mut(aside).comment = "Too slow\nby far".into();
    tree.notes_mut(first).marks.push((cell(0, 0), Mark::Label("A".into())));
    let start: Board = notation::parse(Rules::GOMOKU, "first=h8,h9 turn=first").unwrap();
    let mut game = Game::with_tree(start, tree).unwrap();
    game.declare(Ending {
        remark: Some("left".into()),
        ..Ending::win(Side::First, Reason::Forfeit)
    });
    game.names.first = Some("Аня".into());
    game.agents = BySide::new(Agent::Guest, Agent::Engine("a:b".parse().unwrap()));
    (game.white_began, game.date, game.seed) = (true, Some("2026".into()), Some(u64::MAX));
    game.time_control = Some(TimeControl::Clock(Clock::of_seconds(60, 2)));
    (game.pending_ms, game.opening_plies, game.aids.undo) = (9, 1, true);
    let filing = Filing { red_began: true, taught: vec!["a1".into()], ..new_game("").filing };

    let (home, mut saved) = (TempDir::new().unwrap(), SavedGame { game, filing });
    store(&open(&home), &saved);
    let found = all(&open(&home));
    saved.filing.changed = found[0].filing.changed;
    assert_eq!(found, [saved]);
}

#[test]
fn two_windows_that_play_on_from_one_game_each_keep_their_own() {
    let home = TempDir::new().unwrap();
    store(&open(&home), &new_game("b2"));
    let mut windows = [open(&home), open(&home)].map(|games| (all(&games).remove(0), games));
    for moves in [["a1", "c3"], ["a2", "c2"]] {
        for ((saved, games), word) in windows.iter_mut().zip(moves) {
            saved.game.play(new_game(word).game.board().moves()[0], None).unwrap();
            store(games, saved);
        }
    }
    assert_eq!(positions(&open(&home)), ["b2 c3 c2", "b2 a1 a2"]);
}

#[test]
fn what_a_full_disk_refused_is_seen_meanwhile_and_written_with_the_next_change() {
    let disk = MemoryDisk::default();
    let (games, mut saved) = (Games::in_memory(&disk), new_game("a1 b1 b2 c1"));
    store(&games, &saved);
    disk.fail(Failing::Writes);
    saved.game.play(Cell::new(2, 2), None).unwrap();
    games.save(saved);
    assert!(games.flush().is_err());
    disk.fail(Failing::Nothing);
    assert_eq!(positions(&games), ["a1 b1 b2 c1 c3"]);
    store(&games, &new_game("b2"));
    drop(games);
    assert_eq!(positions(&Games::in_memory(&disk)), ["b2", "a1 b1 b2 c1 c3"]);
}

#[test]
fn a_deleted_game_is_restored_to_its_place() {
    let home = TempDir::new().unwrap();
    ["a1", "a2", "a3"].into_iter().for_each(|moves| store(&open(&home), &new_game(moves)));
    let games = open(&home);
    let middle = all(&games).remove(1);
    games.delete(&middle.filing);
    games.flush().unwrap();
    assert_eq!(positions(&open(&home)), ["a3", "a1"]);
    games.restore(middle);
    games.flush().unwrap();
    assert_eq!(positions(&open(&home)), ["a3", "a2", "a1"]);
}

#[test]
fn cleared_games_are_not_in_the_file() {
    let (home, mut saved) = (TempDir::new().unwrap(), new_game("b2"));
    let games = open(&home);
    saved.game.names.first = Some("Zacharias".into());
    store(&games, &saved);
    let is_in_file = || {
        String::from_utf8_lossy(&fs::read(home.path().join("games.redb")).unwrap())
            .contains("Zacharias")
    };
    assert!(is_in_file());
    games.clear().unwrap();
    assert!(!is_in_file() && all(&games).is_empty());
}

#[test]
fn results_follow_the_players_on_either_side() {
    let games = Games::in_memory(&MemoryDisk::default());
    let engine = || Player::from(Agent::Engine("a".parse().unwrap()));
    let seats = BySide::new(Player::default(), engine());
    let (won, drawn) = ("a1 b1 b2 c1 c3", "b2 a1 c3 a3 a2 c2 b1 b3 c1");
    for (moves, is_swapped) in
        [(won, false), (won, true), (drawn, false), (won, true), ("a1", false)]
    {
        let mut saved = new_game(moves);
        saved.game.seat(if is_swapped { seats.clone().swapped() } else { seats.clone() });
        games.save(saved);
    }
    let scores = Scores::of(&games.list().unwrap());
    let between = |seats| scores.between(Rules::TIC_TAC_TOE, &seats).unwrap();
    let tally = |wins, losses| Tally { wins, losses, draws: 1 };
    assert_eq!(between(seats.clone()), Score { tally: tally(1, 2), last_side: Side::Second });
    assert_eq!(between(seats.swapped()), Score { tally: tally(2, 1), last_side: Side::First });
}

#[test]
fn migration_keeps_the_order_and_the_rows_it_cannot_read_and_adds_nothing_when_repeated() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("history.redb");
    let row = |moves| {
        format!(
            r#"{{"game":"tictactoe","moves":"{moves}","engines":{{"first":"a","second":null}},"ended":7}}"#
        )
    };
    let rows = [row("a1 b1 b2 c1 c3"), "torn".to_owned(), row("a1 a2 b1 b2 c1")];
    let old = Database::new(path.clone(), 1, Arc::new(drop));
    old.write(|transaction| {
        let mut table = transaction.open_table(TableDefinition::<u64, &str>::new("games"))?;
        (1..).zip(&rows).try_for_each(|(id, row)| Ok(table.insert(id, row.as_str()).map(drop)?))
    })
    .unwrap();
    drop(old);
    let bytes = fs::read(&path).unwrap();
    for _ in 0..2 {
        // As if the program had been killed before it deleted the old file.
        fs::write(&path, &bytes).unwrap();
        let games = open(&home);
        assert_eq!(positions(&games), ["a1 a2 b1 b2 c1", "a1 b1 b2 c1 c3"]);
        let kept = games.0.database.read(|it| Ok(it.open_table(migration::UNREADABLE)?.len()?));
        assert_eq!((kept, path.exists()), (Ok(1), false));
    }
}
