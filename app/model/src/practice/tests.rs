use std::collections::HashSet;
use std::sync::Arc;

use ai_api::{Cell, Mark, Outcome, Rules, Side};
use inarow_coach::course::LessonLink;
use inarow_coach::puzzle::Puzzle;
use inarow_coach::{Goal, Motif};
use inarow_store::database::{Failing, MemoryDisk};
use inarow_store::{Filing, GameId, Journal, Look, SavedGame, micros_since_1970};

use super::entry::catch_up;
use super::*;
use crate::appearance::Appearance;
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
    let puzzle = progress(&journal, &games).next_puzzle(None, None, &[], now).unwrap();
    assert_eq!((&*puzzle.position, puzzle.goal), ("147414", Goal::Hold(1)));
    let mut waits = Vec::new();
    for solved in [true, true, false, true, true, true, true, true, true] {
        journal.put(
            GameId::fresh(),
            &Entry::Tried {
                time: now,
                game: RULES,
                puzzle: puzzle.clone(),
                solved,
                unrated: false,
            },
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
    let puzzle = Puzzle::bundled(RULES).next().unwrap();
    disk.fail(Failing::Writes);
    for (time, solved) in [(1, false), (2, true)] {
        journal.put(
            GameId::fresh(),
            &Entry::Tried { time, game: RULES, puzzle: puzzle.clone(), solved, unrated: false },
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
struct Page {
    model: Model,
    inbox: Inbox<Event>,
}

impl Page {
    fn open(journal: &Journal, games: &Library, part: Part) -> Page {
        let (background, inbox) = testing::background();
        let mut page = Page {
            model: Model::new(
                RULES,
                journal.clone(),
                games.clone(),
                testing::launcher(),
                background,
            ),
            inbox,
        };
        page.model.handle(Event::Show(part));
        page.model.handle(Event::Refresh);
        page.wait();
        page
    }

    fn wait(&mut self) {
        self.model.handle(self.inbox.next());
    }

    fn puzzle(&self) -> Puzzle {
        self.model.puzzles.puzzle().unwrap().clone()
    }

    fn act(&mut self, event: PuzzleEvent) {
        self.model.handle(Event::Puzzle(event));
    }

    fn play(&mut self, cell: Cell) {
        self.act(PuzzleEvent::Play(cell));
        self.wait();
    }

    fn solve(&mut self) {
        let (_, solution) = self.puzzle().set_out(RULES).unwrap();
        self.play(solution[0]);
    }

    fn play_in_lesson(&mut self, column: u8) {
        self.model.handle(Event::Lesson(LessonEvent::Play(Cell::new(column - 1, 0))));
        self.wait();
    }

    fn sheet(&self) -> Sheet {
        let appearance = Appearance::plain(Look::Automatic, RULES);
        match &self.model.lesson {
            Some(lesson) => lesson.sheet(appearance),
            None => self.model.puzzles.sheet(&self.model.progress, appearance).unwrap(),
        }
    }
}

#[test]
fn ones_own_oversight_comes_first_and_a_wrong_move_counts_though_the_retry_is_right() {
    let (journal, _, games) = stores();
    games.add(lost_game());
    let mut page = Page::open(&journal, &games, Part::Puzzles);
    for (column, stage) in [(6, "Not That Move"), (3, "Solved")] {
        page.play(Cell::new(column, 0));
        assert_eq!(page.sheet().heading, stage);
        page.act(PuzzleEvent::GoOn);
    }
    assert!(page.puzzle().rating.is_some());
    assert_eq!(progress(&journal, &games).missed_motifs(), [(Motif::Block, 2)]);
}

#[test]
fn a_newcomer_gets_wins_in_one_and_sees_no_change_of_rating_until_one_is_solved() {
    let (journal, _, games) = stores();
    let mut page = Page::open(&journal, &games, Part::Puzzles);
    let first = page.puzzle();
    page.act(PuzzleEvent::GoOn);
    page.act(PuzzleEvent::GiveUp);
    assert!(page.puzzle() != first && page.model.progress.puzzle_ratings.len() == 1);
    for solved in 0..3 {
        page.act(PuzzleEvent::GoOn);
        assert_eq!(page.puzzle().goal, Goal::Win(1));
        page.solve();
        assert_eq!(page.sheet().caption.contains("Your rating +"), solved > 0);
    }
    assert_eq!(progress(&journal, &games).puzzle_ratings.len(), 4);
}

#[test]
fn a_hint_shows_the_idea_and_then_the_move_and_leaves_the_rating_alone() {
    let (journal, _, games) = stores();
    let mut page = Page::open(&journal, &games, Part::Puzzles);
    page.act(PuzzleEvent::Theme(Some(Motif::Block)));
    let is_starred =
        |page: &Page| page.sheet().shown.diagram.unwrap().marks.iter().any(|it| it.1 == Mark::Move);
    page.act(PuzzleEvent::Hint);
    assert!(page.sheet().text.starts_with("Blocking.") && !is_starred(&page));
    page.act(PuzzleEvent::Hint);
    assert!(is_starred(&page));
    page.solve();
    let progress = progress(&journal, &games);
    assert!(progress.solved_count() == 1 && progress.puzzle_ratings.len() == 1);
}

#[test]
fn a_rating_has_a_floor_and_the_daily_puzzle_changes_with_the_day() {
    let failures = Puzzle::bundled(RULES).take(30).map(|puzzle| Entry::Tried {
        time: 0,
        game: RULES,
        puzzle: puzzle.clone(),
        solved: false,
        unrated: false,
    });
    let progress = Progress::of(RULES, &failures.collect::<Vec<_>>());
    assert_eq!(progress.puzzle_ratings[30].rating, 400.0);
    let week: HashSet<_> =
        (0..7).map(|day| &progress.daily_puzzle(day).unwrap().position).collect();
    assert_eq!(week.len(), 7);
}

#[test]
fn a_wrong_move_in_a_lesson_is_answered_and_taken_back_and_the_finished_lesson_is_stored() {
    let (journal, _, games) = stores();
    let mut page = Page::open(&journal, &games, Part::Course);
    let link = LessonLink::to_motif(RULES, Motif::Block).unwrap();
    page.model.handle(Event::OpenLesson(link));
    let start = page.sheet().shown;
    assert!(start.diagram.unwrap().marks.contains(&(Cell::new(3, 3), Mark::Move)));

    page.play_in_lesson(1);
    page.wait();
    assert_eq!(page.sheet().shown.board.outcome(), Some(Outcome::Win(Side::Second)));
    page.wait();
    let sheet = page.sheet();
    assert_eq!(
        (sheet.shown.board, &*sheet.text),
        (start.board, "Then Red wins in column 4. Try again.")
    );

    for task in &link.lesson().tasks {
        assert!(!page.model.course_progress.has_learned(link.lesson()));
        page.play_in_lesson(task.aim.accepted(&task.board(RULES))[0].column + 1);
        page.model.handle(Event::Lesson(LessonEvent::Next));
    }
    assert_eq!(page.sheet().heading, "Lesson Finished");
    let progress = progress(&journal, &games);
    assert!(progress.has_learned(link.lesson()) && progress.next_lesson(link.course()) == Some(0));
}

#[test]
fn beating_a_rung_opens_the_next_unless_the_win_is_taken_back_or_began_from_a_given_position() {
    let (journal, _, games) = stores();
    assert_eq!(progress(&journal, &games).next_rung(), Some(0));
    let game = testing::add_played(&games, testing::against("solver:pupil", "1212121"));
    let won = progress(&journal, &games);
    assert!(won.has_beaten(1) && !won.has_beaten(0) && won.next_rung() == Some(2));
    testing::change_played(&game, library::Progress::None, |played| played.game.take_back_to(6));
    let mut given = testing::against("solver:hard", "1212121");
    given.details_mut().aids.set_up = true;
    testing::add_played(&games, given);
    assert_eq!(progress(&journal, &games).next_rung(), Some(0));
}
