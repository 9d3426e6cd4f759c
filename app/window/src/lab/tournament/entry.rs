//! The form of a tournament: the game, the entrants, and how they play.

use std::path::PathBuf;

use ai_api::Rules;
use inarow_model::lab::tournament::{Choices, Event, Field, Offer};

use super::path_row;
use crate::lab::options;
use crate::prelude::*;

pub struct Entry {
    games: Picker<Rules>,
    entrants: gtk::FlowBox,
}

#[relm4::component(pub)]
impl SimpleComponent for Entry {
    type Init = ();
    type Input = Offer;
    type Output = Event;

    view! {
        adw::PreferencesPage {
            add = &adw::PreferencesGroup {
                add: &model.games.row,
            },
            add = &adw::PreferencesGroup {
                set_title: &tr!("Entrants"),
                set_description: Some(&tr!("Choose two or more. Each plays every other.")),
                add: &model.entrants,
            },
            add = &adw::PreferencesGroup {
                add: &folder_row(tr!("Folder of Entrants"), tr!("Enters every plugin in a folder, such as a class's work"), |choices| &mut choices.entrant_folder, page),
                add: &zip_row(page),
            },
            add = &adw::PreferencesGroup {
                add: &number_row(&tr!("Games for Each Pair"), 1_000_000, |choices| &mut choices.games_a_pair, page),
                add: &number_row(&tr!("Milliseconds a Move"), 60_000, |choices| &mut choices.milliseconds, page),

                add: &number_row(&tr!("Games at Once"), cores, |choices| &mut choices.concurrency, page),
            },
            add = &adw::PreferencesGroup {
                add: &random_openings,
                add: &openings,
            },
            add = &adw::PreferencesGroup {
                add: &folder_row(tr!("Save Report In"), tr!("A web page and tables to hand out. With a report, a tournament can be resumed"), |choices| &mut choices.report_in, page),
                add: &folder_row(tr!("Save Games In"), tr!("They are not saved"), |choices| &mut choices.save_in, page),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let page = sender.output_sender();
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let entrants = layout::flow("card padded bare");
        entrants.set_homogeneous(true);
        let games = Picker::new(tr!("Game"), page, Event::Game);
        let model = Entry { games, entrants };
        let random_openings = switch_row(
            &tr!("Random Openings"),
            &tr!("Each is played with both colours"),
            |choices| &mut choices.random_openings,
            page,
        );
        let openings = openings_row(random_openings.clone(), page);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, offer: Offer, sender: ComponentSender<Self>) {
        self.games.show(offer.games);
        self.entrants.remove_all();
        for (spec, name) in offer.engines {
            let label = gtk::Label::builder()
                .label(&name)
                .xalign(0.0)
                .max_width_chars(24)
                .ellipsize(EllipsizeMode::Middle)
                .build();
            let check = gtk::CheckButton::builder()
                .child(&label)
                .active(offer.entered.contains(&spec))
                .build();
            check.set_accessible_name(&name);
            let page = sender.output_sender().clone();
            check.connect_toggled(move |check| {
                page.emit(Event::Enter(spec.clone(), check.is_active()));
            });
            layout::add_to_flow(&self.entrants, &check);
        }
    }
}

fn folder_row(
    title: String,
    blank: String,
    field: Field<Option<PathBuf>>,
    page: &Sender<Event>,
) -> adw::ActionRow {
    let page = page.clone();
    path_row::new(title, blank, file_chooser::folder, move |path| {
        page.emit(Event::Path(field, path));
    })
}

fn zip_row(page: &Sender<Event>) -> adw::ActionRow {
    let page = page.clone();
    let blank = tr!("A class's download, as it comes from the course's site");
    path_row::new(tr!("Zip of Entrants"), blank, file_chooser::open, move |path| {
        page.emit(Event::Path(|choices| &mut choices.entrant_zip, path));
    })
}

/// The row for a file of openings, which takes the place of random ones.
fn openings_row(random: adw::ActionRow, page: &Sender<Event>) -> adw::ActionRow {
    let page = page.clone();
    path_row::new(
        tr!("Openings"),
        tr!("A file with one position a line"),
        file_chooser::open,
        move |path| {
            random.set_sensitive(path.is_none());
            page.emit(Event::Path(|choices| &mut choices.openings, path));
        },
    )
}

fn number_row(title: &str, most: u32, field: Field<u32>, page: &Sender<Event>) -> adw::ActionRow {
    let page = page.clone();
    let value = *field(&mut Choices::default());
    let (row, number) =
        options::count_row(title, value, most, move |it| page.emit(Event::Number(field, it)));
    number.set_width_chars(7);
    row
}

fn switch_row(
    title: &str,
    subtitle: &str,
    field: Field<bool>,
    page: &Sender<Event>,
) -> adw::ActionRow {
    let page = page.clone();
    let row = layout::switch_row(title, false, move |is_on| page.emit(Event::Switch(field, is_on)));
    row.set_subtitle(subtitle);
    row
}
