use std::sync::Arc;

use ai_api::{Cell, Symmetry, notation};
use inarow_game::Game;
use inarow_game::boards::turned;
use inarow_host::Launcher;
use inarow_record::{self as record, FileFormat, Format, RulesHint};
use tempfile::TempDir;

use super::*;
use crate::library::{Library, Origin};
use crate::testing::{self, Inbox};

/// `h8 h9 i9 g7 j10`, then `h8 h9 h10`, and `h8 i9`.
const LIBRARY: &str = "(;RU[15x15x5,renju];B[hh](;W[hg](;B[ig]C[The flower];W[gi]LB[jf:A];B[jf])(;B[hf]C[A cold FLOWER]))(;W[ig]))";

struct Page {
    model: Model,
    inbox: Inbox<Event>,
    library: Library,
    home: TempDir,
}

fn read(text: &str) -> Game {
    record::read_text(text, RulesHint::None).unwrap().remove(0).game
}

impl Page {
    fn showing(text: &str) -> Page {
        let home = tempfile::tempdir().unwrap();
        let library = testing::library();
        let (background, inbox) = testing::background();
        let report = Arc::new(|error| panic!("{error}"));
        let launcher =
            Launcher::new("/bin/false".into(), Vec::new(), testing::folders(home.path()), report);
        let mut model = Model::new(&library, launcher, background);
        model.handle(Event::Open(library.import(&read(text))));
        Page { model, inbox, library, home }
    }

    fn click(&mut self, cells: &str) {
        for cell in cells.split(' ') {
            self.model.handle(Event::Touch(cell.parse().unwrap()));
        }
    }

    fn moves(&self) -> String {
        notation::format_position(self.model.study.board())
    }

    /// The moves as the user sees them.
    fn view(&self) -> String {
        notation::format_position(&turned(self.model.study.board(), self.model.turned))
    }

    fn sgf(&self) -> String {
        record::write(&self.model.study.open_game().whole().game, Format::Sgf).unwrap()
    }

    fn explore(&mut self, event: ExplorerEvent) {
        self.model.handle(Event::Explorer(event));
    }

    fn wait_until(&mut self, holds: impl Fn(&Model) -> bool) {
        while !holds(&self.model) {
            self.model.handle(self.inbox.next());
        }
    }

    fn wait_for_games(&mut self, count: u32) {
        self.wait_until(|model| {
            model
                .explorer
                .answer_for(model.study.board())
                .is_some_and(|it| it.outcomes.games == count)
        });
    }
}

#[test]
fn a_line_is_recognised_in_another_orientation_and_another_order() {
    let mut page = Page::showing(LIBRARY);
    let before = page.sgf();
    page.click("h8 g8 g7 i9");
    assert_eq!(
        (page.moves(), page.view(), page.sgf()),
        ("h8 h9 i9 g7".into(), "h8 g8 g7 i9".into(), before)
    );

    page.model.handle(Event::Seek(0));
    page.model.turned = Symmetry::IDENTITY;
    page.click("i9 g7 h8 h9");
    let j10: Cell = "j10".parse().unwrap();
    assert_eq!(page.model.study.stored_moves(), [StoredMove { cell: j10, is_own: false }]);
    page.model.handle(Event::GoToTwin);
    assert_eq!(page.moves(), "h8 h9 i9 g7");
    page.model.handle(Event::Turn(Symmetry::QUARTER_TURN));
    assert_eq!(page.view(), "h8 i8 i7 g9");
}

#[test]
fn promoting_merging_and_adding_a_line_are_each_undone_in_one_step_and_are_stored() {
    let mut page = Page::showing(LIBRARY);
    let mut versions = vec![page.sgf()];
    page.click("h8 h9 h10");
    page.model.handle(Event::Promote);
    assert_eq!(notation::format_position(page.model.study.game().board()), "h8 h9 h10");
    assert!(!page.model.study.can_promote());
    versions.push(page.sgf());

    let other = read("(;RU[15x15x5,renju];B[hh];W[ig]C[Indirect];B[aa])");
    let effects =
        page.model.handle(Event::Merge(page.model.study.open_game().clone(), Box::new(other)));
    assert!(format!("{effects:?}").contains("with 1 new move"));
    versions.push(page.sgf());

    page.model.handle(Event::Seek(1));
    page.model.study.add_line(&["i9", "a15", "b1", "b2"].map(|cell| cell.parse().unwrap()));
    assert_eq!((page.moves(), page.model.study.line().len()), ("h8 i9".into(), 5));
    let last = page.sgf();

    page.library.flush().unwrap();
    let stored = &testing::all_games(&page.library.of_another_window())[0];
    assert_eq!(record::write(&stored.game, Format::Sgf).unwrap(), last);
    let as_library = FileFormat::Library.write(&stored.game).unwrap();
    assert_eq!(
        record::read(&as_library[..], RulesHint::None).unwrap()[0].tree(),
        stored.game.tree()
    );

    for version in versions.iter().rev() {
        page.model.handle(Event::Undo);
        assert_eq!(page.sgf(), *version);
    }
    for _ in &versions {
        page.model.handle(Event::Redo);
    }
    assert_eq!(page.sgf(), last);
}

#[test]
fn search_finds_comments_labels_and_positions() {
    let mut page = Page::showing(LIBRARY);
    page.model.handle(Event::SwitchSearch);
    for (event, view, status) in [
        (Event::Search("flower".into()), "h8 h9 i9", "1 of 2"),
        (Event::NextMatch(1), "h8 h9 h10", "2 of 2"),
        (Event::NextMatch(1), "h8 h9 i9", "1 of 2"),
        (Event::Search("h8 g8 f8".into()), "h8 g8 f8", "1 of 1"),
        (Event::Search("moon".into()), "h8 g8 f8", "Nothing was found."),
    ] {
        page.model.handle(event);
        let Mode::Searching(search) = &page.model.mode else { panic!() };
        assert_eq!([page.view(), search.status()], [view, status]);
    }
}

#[test]
fn only_a_file_that_was_read_whole_is_saved_back() {
    for (name, text, can) in [
        ("a.sgf", LIBRARY, true),
        ("a.sgf", &LIBRARY.repeat(2), false),
        ("a.sgf", &LIBRARY[..40], false),
        ("a.sgf", &format!("From the club\n{LIBRARY}"), false),
        ("a.txt", "h8 i9 (a remark)", false),
    ] {
        let contents = record::read_text(text, RulesHint::None).unwrap();
        assert_eq!(Origin::at(name.as_ref()).can_take_back(&contents), can, "{text}");
    }
}

#[test]
fn an_imported_collection_is_explored_filtered_and_its_game_opened_as_the_board_lies() {
    let mut page = Page::showing(LIBRARY);
    let file = page.home.path().join("club.txt");
    std::fs::write(&file, "# game: renju\n# first: Ann\nh8 g8 g7 a1\n# game: renju\nh8 h9 h10\n")
        .unwrap();
    page.model.handle(Event::Explore(ai_api::Rules::FOUR_IN_A_ROW, Vec::new()));
    page.explore(ExplorerEvent::Import("club".into(), vec![file]));
    page.wait_for_games(2);
    page.click("h8");
    page.wait_for_games(2);
    page.explore(ExplorerEvent::Play(0));
    page.explore(ExplorerEvent::Player("ann".into()));
    page.wait_for_games(1);

    page.explore(ExplorerEvent::Open(0));
    page.wait_until(|model| model.study.line().len() == 4);
    assert_eq!([page.moves(), page.view()], ["h8 g8", "h8 h9"]);
    assert!(!format!("{:?}", page.model.handle(Event::Escape)).contains("Leave"));
    assert_eq!([page.moves(), page.view()], ["h8 h9", "h8 h9"]);

    testing::add_played(&page.library, read("# game: renju\nh8 h7"));
    page.explore(ExplorerEvent::Player(String::new()));
    page.explore(ExplorerEvent::Remove);
    page.wait_until(|model| model.explorer.collection().is_none());
    page.wait_for_games(1);
}
