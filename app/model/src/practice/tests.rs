use std::sync::Arc;

use ai_api::{Cell, Rules};
use inarow_coach::puzzle::Puzzle;
use inarow_coach::{Goal, Motif};
use inarow_store::database::{Failing, MemoryDisk};
use inarow_store::{Filing, GameId, Journal, SavedGame, micros_since_1970};

use super::entry::catch_up;
use super::*;
use crate::library::{self, Library};
use crate::testing::{self, Inbox};

const RULES: Rules = Rules::FOUR_IN_A_ROW;
const DAY: u64 = 86_400_000_000;

fn lost_game() -> SavedGame {
    let game = testing::against("solver:beginner", "14741474");
    SavedGame { game, filing: Filing { id: GameId::fresh(), ..Filing::default() } }
}

fn stores() -> (Journal, MemoryDisk, Library) {
    let disk = MemoryDisk::default();
    (Journal::in_memory(&disk, Arc::new(|_| {})), disk, testing::library())
}

fn progress(journal: &Journal, games: &Library) -> Progress {
    catch_up(journal, games).unwrap();
    Progress::of(RULES, journal.entries::<Entry>().unwrap().values())
}

#[test]
fn a_game_is_rated_once_and_no_longer_after_undo_or_clearing() {
    let (journal, _, games) = stores();
    let game = games.add(lost_game());
    progress(&journal, &games);
    let after = progress(&journal, &games);
    assert!(matches!(after.play_ratings[..], [before, now] if now.rating < before.rating));
    assert_eq!(after.missed_motifs(), [(Motif::Block, 1)]);

    testing::change_played(&game, library::Progress::None, |played| {
        played.game.details_mut().aids.undo = true;
    });
    assert_eq!(progress(&journal, &games).play_ratings.len(), 1);
    clear(&journal, &games).unwrap();
    assert_eq!(progress(&journal, &games).missed_motifs(), []);
}

#[test]
fn when_two_people_play_the_oversights_of_both_become_puzzles() {
    let (journal, _, games) = stores();
    // The second player fails to block the first column, and then the first fails to win there.
    let game = testing::board("1414177474").into();
    games.add(SavedGame { game, ..lost_game() });
    let progress = progress(&journal, &games);
    let due = progress.due(micros_since_1970());
    for position in ["14141", "141417"] {
        assert!(due.iter().any(|puzzle| puzzle.position == position), "{position}");
    }
}

#[test]
fn new_games_count_though_the_progress_was_cleared_with_the_date_ahead() {
    let (journal, _, games) = stores();
    // This key is later than any that the clock gives, as if the clearing lay in the future.
    let future = *GameId::for_fingerprint(micros_since_1970() + 30 * DAY).start();
    games.add(lost_game());
    journal.restart(future, &Entry::Cleared).unwrap();
    for rated_games in 0..2 {
        assert_eq!(progress(&journal, &games).play_ratings.len(), 1 + rated_games);
        games.add(lost_game());
    }

    // A game whose key is older than the clearing, as after the date is put right.
    clear(&journal, &games).unwrap();
    games.add(SavedGame { filing: Filing::default(), ..lost_game() });
    assert_eq!(progress(&journal, &games).play_ratings.len(), 2);
}

#[test]
fn an_oversight_returns_at_growing_intervals_and_soon_after_a_failure() {
    let (journal, _, games) = stores();
    games.add(lost_game());
    let mut now = micros_since_1970();
    let puzzle = progress(&journal, &games).next_puzzle(None, &[], now).unwrap();
    assert_eq!((&*puzzle.position, puzzle.goal), ("147414", Goal::Hold(1)));
    let mut waits = Vec::new();
    for solved in [true, true, false, true, true, true, true, true, true] {
        journal.put(
            GameId::fresh(),
            &Entry::Tried { time: now, game: RULES, puzzle: puzzle.clone(), solved },
        );
        let progress = progress(&journal, &games);
        let wait = (0..100).find(|days| !progress.due(now + days * DAY + DAY / 24).is_empty());
        now += wait.unwrap_or(0) * DAY + DAY / 24;
        waits.extend(wait);
    }
    assert_eq!(waits, [1, 3, 0, 1, 3, 7, 21, 60]);
}

#[test]
fn a_try_outlasts_a_full_disk_and_only_the_first_is_rated() {
    let (journal, disk, games) = stores();
    let puzzle = Puzzle::bundled(RULES).remove(0);
    disk.fail(Failing::Writes);
    for (time, solved) in [(1, false), (2, true)] {
        journal.put(
            GameId::fresh(),
            &Entry::Tried { time, game: RULES, puzzle: puzzle.clone(), solved },
        );
        assert!(journal.flush().is_err());
    }
    disk.fail(Failing::Nothing);
    journal.flush().unwrap();
    let reopened = progress(&Journal::in_memory(&disk, Arc::new(|_| {})), &games);
    assert!(matches!(reopened.puzzle_ratings[..], [before, now] if now.rating < before.rating));
    assert_eq!(reopened.solved_count(), 1);
}

/// The page once it has read its journal.
fn page(journal: &Journal, games: &Library) -> (Model, Inbox<Event>) {
    let (background, inbox) = testing::background();
    let mut page = Model::new(RULES, journal.clone(), games.clone(), background);
    page.handle(Event::Refresh);
    page.handle(inbox.next());
    (page, inbox)
}

#[test]
fn ones_own_oversight_comes_first_and_a_wrong_move_counts_though_the_retry_is_right() {
    let (journal, _, games) = stores();
    games.add(lost_game());
    let (mut page, inbox) = page(&journal, &games);
    for (column, stage) in [(6, "Not That Move"), (3, "Solved")] {
        page.handle(Event::Play(Cell::new(column, 0)));
        page.handle(inbox.next());
        assert_eq!(words::task(page.attempt.as_ref().unwrap(), "Yellow"), stage);
        page.handle(Event::GoOn);
    }
    assert!(page.attempt.unwrap().puzzle.rating.is_some());
    assert_eq!(progress(&journal, &games).missed_motifs(), [(Motif::Block, 2)]);
}

#[test]
fn a_skipped_puzzle_makes_way_unrated_and_a_shown_solution_costs_rating() {
    let (journal, _, games) = stores();
    let (mut page, _inbox) = page(&journal, &games);
    let position = |page: &Model| page.attempt.as_ref().unwrap().puzzle.position.clone();
    let first = position(&page);
    page.handle(Event::GoOn);
    assert!(position(&page) != first && page.progress.puzzle_ratings.len() == 1);
    page.handle(Event::GiveUp);
    assert!(page.is_over() && page.rating_change.unwrap() < 0);
    assert_eq!(progress(&journal, &games).puzzle_ratings.len(), 2);
}
