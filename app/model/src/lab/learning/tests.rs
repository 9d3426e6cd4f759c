use ai_api::{MoveValue, Value};
use inarow_host::{Abilities, OptionKind};
use inarow_store::ExamResult;

use super::subject::Record;
use super::*;
use crate::testing::{self, Inbox};

fn page() -> (Model, Inbox<Event>) {
    let mut pupil = testing::listing("pupil", Abilities::LEARN);
    pupil.info.options.push(OptionInfo {
        id: "rate".into(),
        name: "Rate".into(),
        description: String::new(),
        kind: OptionKind::Integer(1.0, 9.0),
        initial: 1.0,
    });
    let catalog = testing::catalog(vec![
        testing::listing("plain", Abilities::empty()),
        pupil,
        testing::listing("loner", Abilities::LEARN | Abilities::SELF_TRAIN),
    ]);
    let (background, inbox) = testing::background();
    (Model::new(testing::launcher(), catalog, Duration::from_secs(1), background), inbox)
}

fn show(page: &mut Model, rules: Rules, opponent: &str) -> Vec<Effect> {
    page.handle(Event::Shown(rules, EngineSpec::new(opponent, None)))
}

fn pupil(page: &Model) -> String {
    page.pupil.as_ref().unwrap().plugin.to_string()
}

fn answer(page: &mut Model, contents: Contents) {
    page.handle(Event::Read(Box::new(page.subject().unwrap()), Ok(Box::new(contents))));
}

#[test]
fn the_page_follows_play_only_when_play_has_changed_and_nothing_is_training() {
    let (mut page, _inbox) = page();
    show(&mut page, Rules::FOUR_IN_A_ROW, "plain");
    assert_eq!((page.rules(), pupil(&page)), (Rules::FOUR_IN_A_ROW, "loner".into()));
    assert!(page.trainer.is_timed());

    page.handle(Event::Pupil(EngineSpec::new("pupil", None)));
    show(&mut page, Rules::FOUR_IN_A_ROW, "plain");
    assert_eq!(pupil(&page), "pupil");
    assert!(!page.trainer.is_timed());

    page.handle(Event::StartOrStop);
    show(&mut page, Rules::TIC_TAC_TOE, "loner");
    assert_eq!((page.rules(), pupil(&page)), (Rules::FOUR_IN_A_ROW, "pupil".into()));
}

#[test]
fn a_game_against_the_pupil_waits_for_its_training_to_end() {
    let (mut page, inbox) = page();
    page.handle(Event::Game(Rules::FOUR_IN_A_ROW));
    page.handle(Event::StartOrStop);
    assert!(page.handle(Event::PlayPupil).is_empty());
    assert!(page.trainer.is_running());

    // The launcher has no plugins, so the run fails.
    let effects = page.handle(inbox.next());
    assert!(matches!(effects[..], [Effect::Play(_)]), "{effects:?}");
    assert!(!page.trainer.is_running());
    assert!(page.failure.is_some());
}

#[test]
fn a_new_run_keeps_the_curve_before_it_with_its_options() {
    let (mut page, _inbox) = page();
    show(&mut page, Rules::TIC_TAC_TOE, "pupil");
    answer(&mut page, Contents::default());
    page.handle(Event::Set(Setting::Option(0, 5.0)));
    // A new survey of the same plugins must not undo the choice.
    page.handle(Event::Catalog(page.catalog.clone()));
    page.handle(Event::StartOrStop);

    let exam = Tally { wins: 3, draws: 0, losses: 1 };
    let exam = ExamResult { games: 40, examiners: "plain".into(), exam, training: exam };
    let record = Record { games: 40, results: Vec::new(), exams: vec![exam] };
    answer(&mut page, Contents { record, ..Contents::default() });
    assert_eq!(page.chart().exams, [(40.0, 0.75)]);

    answer(&mut page, Contents::default());
    let chart = page.chart();
    assert_eq!((chart.exams, chart.earlier), (vec![], vec![(40.0, 0.75)]));
    assert_eq!(chart.earlier_caption, "The run before: 75% (Rate 5)");
}

#[test]
fn the_heat_map_shows_no_values_of_a_position_that_was_left() {
    let (mut page, _inbox) = page();
    show(&mut page, Rules::FOUR_IN_A_ROW, "loner");
    let opinion = |moves| {
        let best = MoveValue { cell: Cell::new(0, 0), value: Value::Estimate(0.6), score: None };
        Contents { opinion: Some((testing::board(moves), vec![best])), ..Contents::default() }
    };
    page.handle(Event::Place(Cell::new(3, 5)));
    answer(&mut page, opinion(""));
    assert_eq!(page.heat_map.opinion(), "");
    answer(&mut page, opinion("4"));
    assert_eq!(page.heat_map.opinion(), "It likes 1 best, and expects 60% of the point.");
}
