//! Which games are listed.

use std::collections::HashMap;
use std::sync::Arc;

use gtk::prelude::*;
use inarow_game::form::Preset;
use inarow_game::{GameResult, lone_person};
use inarow_host::Catalog;
use inarow_store::{GameSummary, Listed};
use tr::tr;

use super::row::{facts, headline};
use crate::widgets::accessible::Accessible;
use crate::wording;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Unfinished,
    Finished,
    /// A win or a loss is that of a person against an engine.
    Result(GameResult),
}

#[derive(Default)]
pub struct Filter {
    pub text: String,
    pub game: Option<Preset>,
    pub outcome: Option<Outcome>,
}

impl Filter {
    pub fn apply(&self, games: &[Listed], catalog: &Catalog) -> Vec<Listed> {
        // Games that are alike share their summary, so that few have to be put into words.
        let (mut verdicts, text) = (HashMap::new(), self.text.to_lowercase());
        let is_wanted = |Listed { summary, .. }: &&Listed| {
            *verdicts.entry(Arc::as_ptr(summary)).or_insert_with(|| {
                self.game.is_none_or(|game| game == Preset::of(summary.rules))
                    && self.outcome.is_none_or(|outcome| outcome.is_that_of(summary))
                    && (text.is_empty() || has_words(summary, &text, catalog))
            })
        };
        games.iter().filter(is_wanted).cloned().collect()
    }
}

fn has_words(summary: &GameSummary, text: &str, catalog: &Catalog) -> bool {
    let shown =
        format!("{} {}", headline(summary, catalog), facts(summary, catalog)).to_lowercase();
    text.split_whitespace().all(|word| shown.contains(word))
}

impl Outcome {
    fn is_that_of(self, game: &GameSummary) -> bool {
        match (self, &game.ending) {
            (Outcome::Unfinished, ending) => ending.is_none(),
            (_, None) => false,
            (Outcome::Finished, _) => true,
            (Outcome::Result(GameResult::Draw), Some(ending)) => ending.winner.is_none(),
            (Outcome::Result(result), Some(ending)) => {
                lone_person(&game.players).is_some_and(|side| ending.result_for(side) == result)
            }
        }
    }
}

pub fn games() -> Vec<(Option<Preset>, String)> {
    let named = Preset::ALL.map(|game| (Some(game), wording::game_name(game)));
    [(None, tr!("All Games"))].into_iter().chain(named).collect()
}

pub fn outcomes() -> Vec<(Option<Outcome>, String)> {
    vec![
        (None, tr!("Any Result")),
        (Some(Outcome::Unfinished), tr!("Unfinished")),
        (Some(Outcome::Finished), tr!("Finished")),
        (Some(Outcome::Result(GameResult::Win)), tr!("Won")),
        (Some(Outcome::Result(GameResult::Loss)), tr!("Lost")),
        (Some(Outcome::Result(GameResult::Draw)), tr!("Drawn")),
    ]
}

pub fn drop_down<T: Copy + 'static, M: 'static>(
    name: &str,
    options: Vec<(T, String)>,
    page: &relm4::Sender<M>,
    message: fn(T) -> M,
) -> gtk::DropDown {
    let list =
        gtk::DropDown::from_strings(&Vec::from_iter(options.iter().map(|(_, name)| name.as_str())));
    // The button's text may be cut off in a narrow window, but not that of the open list.
    let cut_off = gtk::SignalListItemFactory::new();
    cut_off.connect_bind(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let text = item.item().and_downcast::<gtk::StringObject>().map(|it| it.string());
        let label = gtk::Label::builder().label(text.unwrap_or_default());
        item.set_child(Some(&label.ellipsize(gtk::pango::EllipsizeMode::End).build()));
    });
    list.set_list_factory(list.factory().as_ref());
    list.set_factory(Some(&cut_off));
    let name = name.to_owned();
    let tell_choice = move |list: &gtk::DropDown| {
        let chosen = list.selected_item().and_downcast::<gtk::StringObject>();
        list.set_drop_down_names(&name, &chosen.map(|it| it.string()).unwrap_or_default());
    };
    tell_choice(&list);
    list.connect_selected_item_notify(tell_choice);
    let page = page.clone();
    list.connect_selected_notify(move |list| {
        options.get(list.selected() as usize).inspect(|&&(value, _)| page.emit(message(value)));
    });
    list
}
