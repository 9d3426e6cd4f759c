use inarow_game::GameResult;

use super::*;
use crate::testing::{self, Inbox, add_played, board};

struct Page {
    model: Model,
    inbox: Inbox<Event>,
}

impl Page {
    /// A page that has listed these games, each of a person who began against an engine.
    fn of(games: &[&str]) -> (Page, Vec<Effect>) {
        let library = testing::library();
        for moves in games {
            add_played(&library, testing::against("owl", moves));
        }
        let (background, inbox) = testing::background();
        let mut page = Page { model: Model::new(library, background), inbox };
        let effects = page.finish(Event::Refresh(Arc::default()));
        (page, effects)
    }

    /// Sends an event, and then the result of the work that it starts.
    fn finish(&mut self, event: Event) -> Vec<Effect> {
        self.model.handle(event);
        self.model.handle(self.inbox.next())
    }
}

fn headlines(effects: &[Effect]) -> Vec<String> {
    let Effect::ShowGames(games) = &effects[0] else { panic!("{effects:?}") };
    games.iter().map(|game| headline(&game.summary, &Catalog::default())).collect()
}

#[test]
fn the_latest_game_comes_first_and_search_and_filters_combine() {
    let (mut page, effects) = Page::of(&["1212121", "44", "14741474"]);
    assert_eq!(headlines(&effects), ["Lost to owl", "You — owl", "Won against owl"]);
    let Effect::ShowResults(results) = &effects[1] else { panic!() };
    assert_eq!(wording::tally(results[0].tally), "1 won, 0 drawn, 1 lost");

    assert_eq!(headlines(&page.model.handle(Event::Search("OWL four".into()))).len(), 3);
    let won = Event::Outcome(Some(Outcome::Result(GameResult::Win)));
    assert_eq!(headlines(&page.model.handle(won)), ["Won against owl"]);
    assert!(headlines(&page.model.handle(Event::Game(Some(Preset::Renju)))).is_empty());
    assert_eq!(page.model.why_empty().unwrap().0, "No Games Found");
    assert_eq!(Page::of(&[]).0.model.why_empty().unwrap().0, "No Games Yet");
}

#[test]
fn a_game_is_continued_or_studied_and_a_deleted_one_can_come_back() {
    let (mut page, _) = Page::of(&["44", "1212121"]);
    let [won, unfinished] = [0, 1].map(|index| page.model.all()[index].id);
    assert!(matches!(page.finish(Event::Open(unfinished))[..], [Effect::Continue(_)]));
    assert!(matches!(page.finish(Event::Open(won))[..], [Effect::Study(_)]));
    let [Effect::OfferUndo(deleted)] = &page.finish(Event::Delete(won))[..] else { panic!() };
    assert_eq!(headlines(&page.finish(Event::Refresh(Arc::default()))).len(), 1);
    deleted.restore();
    assert_eq!(headlines(&page.finish(Event::Refresh(Arc::default()))).len(), 2);
}

#[test]
fn a_change_during_a_read_leads_to_one_more() {
    let (mut page, _) = Page::of(&[]);
    page.model.handle(Event::Refresh(Arc::default()));
    let first = page.inbox.next();
    add_played(&page.model.library, board("4").into());
    page.model.handle(Event::Refresh(Arc::default()));
    assert!(headlines(&page.model.handle(first)).is_empty());
    assert_eq!(headlines(&page.model.handle(page.inbox.next())).len(), 1);
}
