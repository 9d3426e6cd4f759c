use ai_api::{Cell, Side, notation};
use inarow_game::Mark;

use super::*;
use crate::library::Library;
use crate::play::Command;
use crate::testing::{self, Inbox, add_played, board, positions};

/// Yellow misses a block with the seventh move.
const LOST: &str = "14741474";

struct Page {
    model: Model,
    inbox: Inbox<Event>,
    library: Library,
}

impl Page {
    fn send(&mut self, event: Event) -> Vec<Effect> {
        self.model.handle(event)
    }

    fn showing(moves: &str) -> Page {
        let library = testing::library();
        let (background, inbox) = testing::background();
        let mut model = Model::new(&library, testing::launcher(), background);
        model.handle(Event::Open(add_played(&library, testing::against("classic", moves))));
        Page { model, inbox, library }
    }

    fn await_oversight(&mut self) {
        while !self.model.has_mistakes() {
            self.model.handle(self.inbox.next());
        }
    }

    fn position(&self) -> String {
        notation::format_position(&self.model.illustration().board)
    }
}

#[test]
fn a_review_turns_to_the_oversight_unless_the_user_has_moved() {
    let mut page = Page::showing(LOST);
    page.await_oversight();
    assert_eq!(page.model.comment().heading, "Move 7: Yellow, column 7");
    assert_eq!(page.model.comment().badge, Some(Badge::Proven("Missed Block".into())));
    assert_eq!(page.model.analysis.tally(Side::First), "1 oversight");

    let mut page = Page::showing(LOST);
    page.send(Event::Seek(2));
    page.await_oversight();
    assert_eq!(page.position(), "14");
    page.send(Event::NextMistake);
    assert_eq!(page.position(), "1474147");
}

#[test]
fn retry_takes_the_flagged_move_back_and_an_unfinished_game_goes_on_as_itself() {
    let mut page = Page::showing(LOST);
    page.await_oversight();
    let [Effect::Play(command)] = &page.send(Event::Retry)[..] else { panic!() };
    assert!(matches!(&**command, Command::Retry(from, Some(_)) if *from == board("147414")));

    let [Effect::Play(command)] = &Page::showing("44").send(Event::Retry)[..] else { panic!() };
    assert!(matches!(**command, Command::TakeUp(_)));
}

#[test]
fn steps_follow_the_punishing_line_and_a_move_beside_the_better_one_becomes_a_variation() {
    let mut page = Page::showing(LOST);
    page.await_oversight();
    page.send(Event::View(View::Punishment(0)));
    page.send(Event::Step(isize::MAX));
    assert_eq!((page.position(), page.model.study.plies()), (LOST.to_owned(), 7));

    page.send(Event::View(View::BetterMove));
    page.send(Event::Touch(Cell::new(3, 5)));
    assert_eq!(page.position(), "1474144");
    assert_eq!(page.model.comment().badge, Some(Badge::Quiet("Variation".into())));
    assert_eq!(positions(&page.library), [LOST]);
}

#[test]
fn a_replay_begins_at_the_start_and_ends_with_the_game_or_the_users_step() {
    let mut page = Page::showing("445");
    page.send(Event::ReplayOrPause);
    let mut shown = vec![page.position()];
    while page.model.is_replaying {
        page.send(Event::ReplayTick);
        shown.push(page.position());
    }
    assert_eq!(shown, ["", "4", "44", "445"]);
    for event in [Event::ReplayOrPause, Event::Step(1), Event::ReplayTick] {
        page.send(event);
    }
    assert_eq!(page.position(), "4");
}

#[test]
fn a_tool_marks_in_place_of_a_move_and_escape_closes_the_notes_before_the_page() {
    let mut page = Page::showing("44");
    let cell = Cell::new(0, 0);
    for event in [Event::SwitchNotes, Event::Tool(Some(Mark::Circle)), Event::Touch(cell)] {
        page.send(event);
    }
    assert_eq!(page.model.study.notes().marks, [(cell, Mark::Circle)]);
    assert!(matches!(page.send(Event::Escape)[..], [Effect::FocusMoves]));
    assert!(matches!(page.send(Event::Escape)[..], [Effect::Leave]));
}

#[test]
fn a_set_up_becomes_a_game_of_its_own() {
    let mut page = Page::showing("44");
    let edit = Event::SetUp;
    for event in [Event::BeginSetUp, edit(SetUpEdit::Clear), Event::Touch(Cell::new(0, 3))] {
        page.send(event);
    }
    for event in [Event::Step(-1), edit(SetUpEdit::Turn(Side::First)), edit(SetUpEdit::Done)] {
        page.send(event);
    }
    assert_eq!(positions(&page.library), ["first=a1 turn=first", "44"]);
}

#[test]
fn a_deletion_is_undone_though_the_page_has_been_left() {
    let mut page = Page::showing("44");
    page.send(Event::Touch(Cell::new(0, 0)));
    let Some(Effect::OfferUndo(deletion)) = page.send(Event::Delete).pop() else { panic!() };
    let library = page.library.clone();
    let moves = || testing::all_games(&library)[0].game.tree().walk().count();
    assert_eq!(moves(), 2);
    page.send(Event::Hidden);
    page.send(Event::Restore(deletion));
    assert_eq!(moves(), 3);
}

#[test]
fn undo_outlasts_leaving_the_page_but_not_another_game() {
    let mut page = Page::showing("44");
    let game = page.model.study.open_game().clone();
    for event in [Event::Touch(Cell::new(0, 0)), Event::Hidden, Event::Open(game), Event::Undo] {
        page.send(event);
    }
    assert_eq!(page.model.study.game().tree().walk().count(), 2);
    page.send(Event::Redo);
    assert_eq!(page.position(), "441");
    page.send(Event::Open(add_played(&page.library, board("441").into())));
    assert!(!page.model.study.can_undo());
}
