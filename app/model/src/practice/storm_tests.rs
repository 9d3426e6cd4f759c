//! Seeded random events on the Practice page.

use std::sync::Arc;

use ai_api::{Cell, Rules};
use inarow_coach::Motif;
use inarow_coach::course::LessonLink;
use inarow_coach::puzzle::Stage;
use inarow_store::database::MemoryDisk;
use inarow_store::{Journal, Look};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::appearance::Appearance;
use crate::testing;

const GAMES: [Rules; 3] = [Rules::TIC_TAC_TOE, Rules::FOUR_IN_A_ROW, Rules::RENJU];

/// The open lesson or puzzle, as the window shows it.
fn sheet(model: &Model) -> Option<Sheet> {
    let appearance = Appearance::plain(Look::Automatic, model.progress.rules);
    let lesson = model.lesson.as_ref().map(|open| open.sheet(appearance));
    let puzzle = model.puzzles.sheet(&model.progress, appearance);
    if model.part == Part::Course { lesson } else { puzzle }
}

/// Often a cell that the coach has marked, so that tasks are solved too.
fn any_cell(model: &Model, rng: &mut Xoshiro256PlusPlus) -> Cell {
    let marks = sheet(model).and_then(|sheet| sheet.shown.diagram).unwrap_or_default().marks;
    let rules = model.progress.rules;
    match marks.choose(rng) {
        Some(&(cell, _)) if rng.random_ratio(3, 4) => cell,
        _ => Cell::new(rng.random_range(0..rules.width()), rng.random_range(0..rules.height())),
    }
}

fn any_event(model: &Model, rng: &mut Xoshiro256PlusPlus) -> Event {
    let cell = any_cell(model, rng);
    let course = model.course();
    let place = rng.random_range(0..course.lessons.len());
    match rng.random_range(0..40) {
        0 => Event::Refresh,
        1 => Event::Game(*GAMES.choose(rng).unwrap()),
        2 | 3 => Event::Show(Part::Puzzles),
        4 => Event::OpenLesson(LessonLink { game: course.game, place }),
        5 => Event::StudyPuzzle,
        6 => Event::Puzzle(PuzzleEvent::Daily),
        7 => Event::Puzzle(PuzzleEvent::Theme(rng.random::<bool>().then_some(Motif::Block))),
        8 => Event::Puzzle(PuzzleEvent::GiveUp),
        9..16 if model.part == Part::Course => Event::Lesson(LessonEvent::Next),
        9..16 => Event::Puzzle(PuzzleEvent::GoOn),
        16..26 if model.part == Part::Course => Event::Lesson(LessonEvent::Hint),
        16..26 => Event::Puzzle(PuzzleEvent::Hint),
        _ if model.part == Part::Course => Event::Lesson(LessonEvent::Play(cell)),
        _ => Event::Puzzle(PuzzleEvent::Play(cell)),
    }
}

#[test]
fn the_progress_that_is_shown_is_the_journals_whatever_is_done() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let journal = Journal::in_memory(&MemoryDisk::default(), Arc::new(|error| panic!("{error}")));
    let (background, inbox) = testing::background();
    let mut model =
        Model::new(GAMES[0], journal.clone(), testing::library(), testing::launcher(), background);
    model.handle(Event::Refresh);
    model.handle(inbox.next());
    for _ in 0..600 {
        let is_judging = sheet(&model).is_some_and(|sheet| sheet.stage == Stage::Judging);
        let event = if is_judging && rng.random() {
            inbox.next()
        } else {
            inbox.arrived().unwrap_or_else(|| any_event(&model, &mut rng))
        };
        model.handle(event);

        let entries = journal.entries::<Entry>().unwrap();
        let stored = Progress::of(model.progress.rules, entries.values());
        assert_eq!(model.progress.puzzle_ratings, stored.puzzle_ratings);
        assert_eq!(model.progress.solved_count(), stored.solved_count());
    }
    assert!(!journal.entries::<Entry>().unwrap().is_empty());
}
