//! The lists that filter the games.

use inarow_game::GameResult;
use inarow_game::form::Preset;
use inarow_model::games::Outcome;

use crate::prelude::*;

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
    page: &Sender<M>,
    message: fn(T) -> M,
) -> gtk::DropDown {
    let names: Vec<_> = options.iter().map(|(_, name)| name.as_str()).collect();
    let list = gtk::DropDown::from_strings(&names);
    // The button's text may wrap in a narrow window, but not that of the open list.
    let wrapping = gtk::SignalListItemFactory::new();
    wrapping.connect_bind(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let text = item.item().and_downcast::<gtk::StringObject>().map(|it| it.string());
        let label = gtk::Label::builder().label(text.unwrap_or_default());
        item.set_child(Some(&label.wrap(true).xalign(0.0).build()));
    });
    list.set_list_factory(list.factory().as_ref());
    list.set_factory(Some(&wrapping));
    let name = name.to_owned();
    let tell_choice = move |list: &gtk::DropDown| {
        let chosen = list.selected_item().and_downcast::<gtk::StringObject>();
        list.set_drop_down_names(&name, &chosen.map(|it| it.string()).unwrap_or_default());
    };
    tell_choice(&list);
    list.connect_selected_item_notify(tell_choice);
    let page = page.clone();
    list.connect_selected_notify(move |list| {
        if let Some(&(value, _)) = options.get(list.selected() as usize) {
            page.emit(message(value));
        }
    });
    list
}
