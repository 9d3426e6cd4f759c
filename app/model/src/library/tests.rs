use std::fs;

use ai_api::{Board, BySide, Cell, Rules, Side, notation};
use inarow_game::*;
use inarow_store::database::{Failing, MemoryDisk};
use inarow_store::{Score, Scores};
use tempfile::TempDir;

use super::*;
use crate::testing::{add_played, all_games, change_played, library, library_in, positions};

const WON: &str = "a1 b1 b2 c1 c3";

fn game(moves: &str) -> Game {
    ai_api::testing::board("tictactoe", moves).into()
}

fn store(library: &Library, game: Game) -> OpenGame {
    let stored = add_played(library, game);
    library.flush().unwrap();
    stored
}

fn open_latest(library: &Library) -> OpenGame {
    library.open(library.list().unwrap()[0].id).unwrap().unwrap()
}

/// Gives the game these played moves, and tries to write it.
fn record(stored: &OpenGame, moves: &str, progress: Progress) {
    change_played(stored, progress, |played| played.game = game(moves));
    let _ = stored.library().flush();
}

fn comment(stored: &OpenGame, moves: &str, old: &str, new: &str) {
    let after = game(moves).board().moves().to_vec();
    stored.edit(TreeEdit::Comment { after, old: old.into(), new: new.into() });
    let _ = stored.library().flush();
}

fn comment_after(saved: &SavedGame, moves: &str) -> String {
    let tree = saved.game.tree();
    tree.notes(tree.find(game(moves).board().moves()).unwrap()).comment.clone()
}

#[test]
fn a_game_comes_back_in_the_middle_of_its_opening() {
    let mut game = Game::opening_with(Rules::GOMOKU, Some(OpeningRule::Swap2));
    game.player_mut(Side::First).name = Some("Opener".into());
    let library = library();
    let stones = (0..3).map(|column| Step::Move(Cell::new(column, 0)));
    for step in stones.chain([Step::Choose(Choice::Take(Side::First))]) {
        game.take(step, 40).unwrap();
        store(&library, game.clone());
        assert_eq!(all_games(&library)[0].game, game);
    }
}

#[test]
fn everything_in_a_game_comes_back() {
    let mut tree = Tree::default();
    let cell = Cell::new;
    let first = tree.add(NodeId::ROOT, cell(1, 1), Some(1500));
    let aside = tree.add(NodeId::ROOT, Cell::PASS, None);
    tree.add(aside, cell(14, 14), Some(4));
    tree.add(first, cell(2, 2), None);
    tree.notes_mut(NodeId::ROOT).unknown.push(("EV".into(), vec!["Club night".into()]));
    tree.notes_mut(aside).comment = "Too slow\nby far".into();
    tree.notes_mut(first).marks.push((cell(0, 0), Mark::Label("A".into())));
    let start: Board = notation::parse(Rules::RENJU, "first=h8,h9 turn=first").unwrap();
    let mut game = Game::with_tree(start, tree).unwrap();
    game.declare(Ending {
        remark: Some("left".into()),
        ..Ending::win(Side::First, Reason::Forfeit)
    });
    game.player_mut(Side::First).name = Some("Аня".into());
    game.set_agents(BySide::new(Agent::Guest, Agent::Engine("a:b".parse().unwrap())));
    *game.details_mut() = Details {
        white_began: true,
        date: Some("2026".into()),
        time_control: Some(TimeControl::Clock(Clock::of_seconds(60, 2))),
        pending_ms: 9,
        seed: Some(u64::MAX),
        opening_plies: 1,
        aids: Aids { undo: true, ..Aids::default() },
    };

    let home = TempDir::new().unwrap();
    let stored = library_in(&home).import(&game);
    let (mut played, revision) = stored.played();
    played.filing.red_began = true;
    played.filing.taught = vec!["a1".into()];
    played.filing.state = Default::default();
    stored.record(played.clone(), Progress::None, revision);
    stored.library().flush().unwrap();
    assert_eq!(all_games(&library_in(&home)), [SavedGame { game, filing: played.filing }]);
}

#[test]
fn two_windows_that_play_on_from_one_game_each_keep_their_own() {
    let home = TempDir::new().unwrap();
    store(&library_in(&home), game("b2"));
    let windows = [open_latest(&library_in(&home)), open_latest(&library_in(&home))];
    for (window, moves) in [(0, "b2 a1"), (1, "b2 c3"), (0, "b2 a1 a2"), (1, "b2 c3 c2")] {
        record(&windows[window], moves, Progress::NewStep);
    }
    assert_eq!(positions(&library_in(&home)), ["b2 c3 c2", "b2 a1 a2"]);
}

#[test]
fn a_win_that_two_windows_comment_on_or_undo_and_redo_stays_one_game_of_its_day() {
    let home = TempDir::new().unwrap();
    let played_at = store(&library_in(&home), game(WON)).whole().filing.played_at;
    let [one, other] = [open_latest(&library_in(&home)), open_latest(&library_in(&home))];
    comment(&one, "a1", "", "Bold");
    comment(&other, "a1", "", "Rash");
    comment(&one, "a1", "Bold", "Bold!");
    for (window, moves) in [(&one, "a1 b1"), (&other, "a1"), (&other, WON), (&one, WON)] {
        record(window, moves, Progress::None);
    }
    let [stored] = &all_games(&library_in(&home))[..] else { panic!("not one game") };
    assert!(stored.game.is_over() && stored.filing.played_at == played_at);
    assert_eq!(comment_after(stored, "a1"), "Bold!\n\nRash");
    assert_eq!(comment_after(&one.whole(), "a1"), "Bold!\n\nRash");
}

#[test]
fn undone_moves_stay_as_a_variation_only_if_anything_hangs_from_them() {
    let library = library();
    let stored = store(&library, game(WON));
    comment(&stored, "a1 b1 a2", "", "Another way");
    let moves = || all_games(&library)[0].game.tree().walk().count();
    record(&stored, "a1 b1 b2 c1", Progress::None);
    assert_eq!(moves(), 5);
    record(&stored, "", Progress::None);
    record(&stored, "c2", Progress::NewStep);
    assert_eq!((moves(), positions(&library)), (7, vec!["c2".to_owned()]));
    assert_eq!(comment_after(&all_games(&library)[0], "a1 b1 a2"), "Another way");
}

#[test]
fn a_game_that_is_opened_again_is_the_same_game_until_it_is_played_on_or_cut() {
    let home = TempDir::new().unwrap();
    let opened = library_in(&home).import(&game("b2 a1"));
    comment(&opened, "b2", "", "Mine");
    record(&opened, "b2", Progress::None);

    let library = library_in(&home);
    let again = library.import(&game("b2 a1"));
    assert_eq!(comment_after(&again.whole(), "b2"), "Mine");
    assert_eq!(positions(&library), ["b2 a1"]);

    change_played(&again, Progress::NewStep, |played| {
        played.game = game("b2 a1 c3");
        played.filing.imported = false;
    });
    let third = library.import(&game("b2 a1"));
    assert_eq!(positions(&library), ["b2 a1", "b2 a1 c3"]);

    third.edit(TreeEdit::Prune(third.branch(game("b2 a1").board().moves()).unwrap()));
    assert_ne!(library.import(&game("b2 a1")), third);
}

#[test]
fn a_finished_game_from_a_file_is_stored_once_it_is_changed_and_only_an_unchanged_one_is_withdrawn()
{
    let library = library();
    let finished = library.import(&game(WON));
    library.import(&game("b2"));
    assert_eq!(positions(&library), ["b2"]);
    comment(&finished, "", "", "Mine");
    library.withdraw(&game("b2"));
    library.withdraw(&game(WON));
    assert_eq!(positions(&library), [WON]);
    assert_eq!(Scores::of(&library.list().unwrap()), Scores::default());
}

#[test]
fn what_a_disk_refused_is_seen_meanwhile_and_written_once_with_the_next_change() {
    for failing in [Failing::Writes, Failing::Syncs] {
        let disk = MemoryDisk::default();
        let library = Library::in_memory(&disk);
        let stored = store(&library, game("a1 b1 b2 c1"));
        disk.fail(failing);
        comment(&stored, "a1", "", "G");
        record(&stored, WON, Progress::NewStep);
        comment(&stored, "a1", "G", "Go");
        drop(stored);
        let unsaved = library.unsaved_work();
        assert_eq!(comment_after(&library.get_each(&unsaved).next().unwrap().unwrap(), "a1"), "Go");
        disk.fail(Failing::Nothing);
        assert_eq!(positions(&library), [WON]);
        store(&library, game("b2"));
        assert_eq!(library.unsaved_work(), []);
        drop(library);
        let reopened = Library::in_memory(&disk);
        assert_eq!(positions(&reopened), ["b2", WON]);
        assert_eq!(comment_after(&all_games(&reopened)[1], "a1"), "Go");
    }
}

#[test]
fn a_deleted_game_is_restored_to_its_place_with_its_notes() {
    let home = TempDir::new().unwrap();
    let library = library_in(&home);
    let [_, middle, _] = ["a1", "a2", "a3"].map(|moves| store(&library, game(moves)));
    comment(&middle, "a2", "", "Odd");
    middle.delete();
    library.flush().unwrap();
    assert_eq!(positions(&library_in(&home)), ["a3", "a1"]);
    middle.restore();
    library.flush().unwrap();
    assert_eq!(positions(&library_in(&home)), ["a3", "a2", "a1"]);
    assert_eq!(comment_after(&all_games(&library_in(&home))[1], "a2"), "Odd");
}

#[test]
fn cleared_games_are_not_in_the_file() {
    let home = TempDir::new().unwrap();
    let library = library_in(&home);
    let mut named = game("b2");
    named.player_mut(Side::First).name = Some("Zacharias".into());
    let stored = store(&library, named);
    comment(&stored, "b2", "", "Quixotic");
    let in_file = || {
        let bytes = fs::read(home.path().join("games.redb")).unwrap();
        ["Zacharias", "Quixotic"].map(|text| String::from_utf8_lossy(&bytes).contains(text))
    };
    assert_eq!(in_file(), [true, true]);
    library.clear().unwrap();
    assert_eq!(in_file(), [false, false]);
    assert!(all_games(&library).is_empty() && stored.is_deleted());
}

#[test]
fn results_follow_the_players_on_either_side() {
    let library = library();
    let engine = Player::from(Agent::Engine("a".parse().unwrap()));
    let seats = BySide::new(Player::default(), engine);
    let drawn = "b2 a1 c3 a3 a2 c2 b1 b3 c1";
    for (moves, is_swapped) in
        [(WON, false), (WON, true), (drawn, false), (WON, true), ("a1", false)]
    {
        let mut game = game(moves);
        game.set_players(if is_swapped { seats.clone().swapped() } else { seats.clone() });
        store(&library, game);
    }
    let scores = Scores::of(&library.list().unwrap());
    let between = |seats| scores.between(Rules::TIC_TAC_TOE, &seats).unwrap();
    let tally = |wins, losses| Tally { wins, losses, draws: 1 };
    assert_eq!(between(seats.clone()), Score { tally: tally(1, 2), last_side: Side::Second });
    assert_eq!(between(seats.swapped()), Score { tally: tally(2, 1), last_side: Side::First });
}

/// Every line of five moves out of 21 cells in which no five can form: 2.6 million moves.
fn huge_game() -> Game {
    let cells: Vec<Cell> = Rules::GOMOKU.cells().step_by(2).take(21).collect();
    let mut tree = Tree::default();
    let mut waiting = vec![(NodeId::ROOT, Vec::new())];
    while let Some((parent, line)) = waiting.pop() {
        for &cell in cells.iter().filter(|cell| !line.contains(*cell)) {
            let node = tree.add(parent, cell, None);
            if line.len() < 4 {
                waiting.push((node, [&line[..], &[cell]].concat()));
            }
        }
    }
    Game::new(Rules::GOMOKU).annotated_with(&tree)
}

#[test]
fn in_a_tree_of_two_million_moves_an_edit_writes_only_what_it_changes() {
    let disk = MemoryDisk::default();
    let library = Library::in_memory(&disk);
    let stored = library.import(&huge_game());
    library.flush().unwrap();
    let whole_bytes = disk.bytes_written();
    assert!((6_000_000..16_000_000).contains(&whole_bytes), "{whole_bytes}");

    let text = "Forty keys, and not one of them is lost.";
    for keys in 1..=text.len() {
        comment(&stored, "a1", &text[..keys - 1], &text[..keys]);
    }
    change_played(&stored, Progress::NewStep, |played| {
        played.game.play(Cell::new(7, 7), None).unwrap();
    });
    library.flush().unwrap();
    let edit_bytes = disk.bytes_written() - whole_bytes;
    assert!(edit_bytes < 2_500_000, "{edit_bytes}");

    drop(stored);
    let [reread] = &all_games(&library)[..] else { panic!("not one game") };
    assert_eq!(comment_after(reread, "a1"), text);
    assert!(reread.game.tree().walk().count() > 2_500_000);
}

#[test]
fn edits_are_folded_so_that_a_tree_does_not_grow_with_its_history() {
    let disk = MemoryDisk::default();
    let library = Library::in_memory(&disk);
    let stored = store(&library, game("b2"));
    let mut text = String::new();
    for number in 0..300 {
        let new = format!("{number:>4000}");
        comment(&stored, "b2", &std::mem::replace(&mut text, new.clone()), &new);
    }
    assert_eq!(comment_after(&all_games(&library)[0], "b2"), text);
    assert!(disk.size() < 1_200_000, "{}", disk.size());
}

#[test]
fn a_library_that_is_edited_saved_and_opened_again_is_still_one_game() {
    use inarow_record::{FileFormat, Format, RulesHint};
    let read =
        |bytes: &[u8]| inarow_record::read(bytes, RulesHint::None).unwrap().records.remove(0).game;
    let source = read(b"(;RU[renju];B[hh](;W[hg]C[Direct])(;W[ig]TR[aa]))");
    assert_eq!(FileFormat::Library.losses(&source), []);
    for format in [FileFormat::Library, FileFormat::Text(Format::Sgf)] {
        let library = library();
        let opened = library.import(&read(&format.write(&source).unwrap()));
        for line in ["h8 h9 i9", "h8 i9 j10 a1"] {
            opened.edit(TreeEdit::Line(
                notation::parse(Rules::RENJU, line).unwrap().moves().to_vec(),
            ));
            library.flush().unwrap();
            let saved = read(&format.write(&opened.whole().game).unwrap());
            assert_eq!(library.of_another_window().import(&saved).id(), opened.id(), "{format:?}");
        }
        let part = library.import(&read(b"(;RU[renju];B[hh];W[hg]C[Direct])"));
        assert_ne!(part.id(), opened.id());
    }
}
