//! What each part of the page shows of the model.

use inarow_arena::ladder;
use inarow_coach::course::LessonLink;
use inarow_model::Options;
use inarow_model::practice::{Model, OpenLesson, Puzzles};
use inarow_store::Look;

use super::easel::Picture;
use super::lesson::Way;
use super::path::{Route, Step};
use super::puzzles::{self, Theme};
use crate::board::Scene;
use crate::prelude::*;
use crate::shared::Context;

pub fn course(page: &Model) -> Route {
    let course = page.course();
    let progress = &page.course_progress;
    let steps = course.lessons.iter().map(|lesson| Step {
        animal: None,
        title: lesson.title.translated(),
        description: tr!("{n} task" | "{n} tasks" % lesson.tasks.len()),
        is_done: progress.has_learned(lesson),
    });
    let steps: Vec<Step> = steps.collect();
    Route {
        heading: wording::rules_name(course.game),
        tally: tr!(
            "Lessons finished: {done} of {all}",
            done = count_done(&steps),
            all = steps.len()
        ),
        steps,
        next: progress.next_lesson(course),
        verb: tr!("Start"),
        done: tr!("Passed"),
    }
}

pub fn ladder(page: &Model, context: &Context) -> Route {
    let progress = &page.progress;
    let catalog = context.catalog();
    let steps = ladder::rungs(progress.rules).iter().enumerate().map(|(place, rung)| {
        let mut description =
            wording::level_description(&catalog, &rung.engine).unwrap_or_default();
        if rung.unbeatable {
            description = format!("{description}. {}", tr!("A draw is enough"));
        }
        Step {
            animal: Some(rung.animal),
            title: rung.animal.name(),
            description,
            is_done: progress.has_beaten(place),
        }
    });
    let steps: Vec<Step> = steps.collect();
    let tally = if steps.is_empty() {
        tr!("This game has no ladder. Choose an opponent on the Play page.")
    } else {
        tr!("Opponents beaten: {done} of {all}", done = count_done(&steps), all = steps.len())
    };
    Route {
        heading: wording::rules_name(progress.rules),
        tally,
        steps,
        next: progress.next_rung(),
        verb: tr!("Play Now"),
        done: tr!("Beaten"),
    }
}

fn count_done(steps: &[Step]) -> usize {
    steps.iter().filter(|step| step.is_done).count()
}

pub fn lesson(open: &OpenLesson, context: &Context) -> (Picture, Way) {
    // The lessons speak of each game's usual pieces.
    let appearance = Appearance::plain(Look::Automatic, open.link.game);
    let picture = Picture::of(
        open.sheet(appearance),
        appearance,
        &context.preferences(),
        context.is_narrow(),
    );
    let way = if open.is_finished() {
        open.sequel().map_or(Way::Ladder, Way::NextLesson)
    } else {
        Way::NextTask
    };
    (Picture { idea: open.lesson().text.translated(), ..picture }, way)
}

pub fn puzzles(page: &Model, context: &Context) -> puzzles::State {
    let progress = &page.progress;
    let preferences = context.preferences();
    let appearance = Appearance::plain(preferences.look, progress.rules);
    let is_narrow = context.is_narrow();
    let open_set = page.open_set.as_ref();
    let problem = open_set.map(|open| open.sheet(progress, appearance));
    let picture = match problem.or_else(|| page.puzzles.sheet(progress, appearance)) {
        Some(sheet) => Picture::of(sheet, appearance, &preferences, is_narrow),
        None => {
            let mut heading = String::new();
            let mut text = String::new();
            if page.has_read_journal() {
                heading = tr!("Nothing to Practise");
                text = tr!("Your oversights in this game will come back here as puzzles.");
            }
            let scene =
                Scene::labelled(ai_api::Board::new(progress.rules), appearance, &preferences);
            Picture {
                heading,
                caption: String::new(),
                idea: String::new(),
                text,
                stage: None,
                scene,
                is_narrow,
            }
        }
    };
    let mut named = vec![(Theme::Motif(None), tr!("All Themes"))];
    let sets = page.sets.iter().filter(|set| set.rules == progress.rules);
    named.extend(sets.map(|set| (Theme::Set(set.name.clone()), set.name.clone())));
    named.extend(
        progress.themes().into_iter().map(|theme| (Theme::Motif(Some(theme)), theme.title())),
    );
    let chosen =
        open_set.map_or(Theme::Motif(page.puzzles.theme), |open| Theme::Set(open.set.name.clone()));
    let puzzle = if open_set.is_some() { None } else { page.puzzles.puzzle() };
    puzzles::State {
        picture,
        themes: Options { named, chosen: Some(chosen) },
        adding: page.adding_progress(),
        is_daily_solved: Puzzles::daily(progress).map(|daily| progress.has_solved(daily)),
        lesson: puzzle.and_then(|it| LessonLink::to_motif(progress.rules, it.theme?)),
    }
}
