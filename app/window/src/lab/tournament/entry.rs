//! The form of a tournament: the game, the entrants, and how they play.

use std::path::PathBuf;
use std::sync::Arc;

use adw::prelude::*;
use ai_api::Rules;
use gtk::FileChooserAction::{Open, SelectFolder};
use inarow_game::EngineSpec;
use inarow_host::Catalog;
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;
use tr::tr;

use super::choices::{Choices, MARGIN};
use super::path_row::{PathRow, Purpose};
use crate::widgets::accessible::Accessible;
use crate::widgets::layout;
use crate::widgets::picker::{self, Options, Picker};
use crate::wording;

type Field<T> = fn(&mut Choices) -> &mut T;

#[derive(Debug)]
pub enum Input {
    Show(Arc<Catalog>, Option<Rules>),
    Game(Rules),
    Enter(EngineSpec, bool),
    Number(Field<u32>, u32),
    Switch(Field<bool>, bool),
    Path(Field<Option<PathBuf>>, Option<PathBuf>),
}

pub struct Entry {
    catalog: Arc<Catalog>,
    choices: Choices,
    games: Controller<Picker<Rules>>,
    entrants: gtk::FlowBox,
    paths: Vec<Controller<PathRow>>,
}

#[relm4::component(pub)]
impl SimpleComponent for Entry {
    type Init = ();
    type Input = Input;
    type Output = Choices;

    view! {
        adw::PreferencesPage {
            add = &adw::PreferencesGroup {
                add: model.games.widget(),
            },
            add = &adw::PreferencesGroup {
                set_title: &tr!("Entrants"),
                set_description: Some(&tr!("Choose two or more. Each plays every other.")),
                add: &model.entrants,
            },
            add = &adw::PreferencesGroup {
                add: &model.path_row(Purpose {
                    title: tr!("Folder of Entrants"),
                    blank: tr!("Enters every plugin in a folder, such as a class's work"),
                    action: SelectFolder,
                }, |choices| &mut choices.entrant_folder, &sender),
            },
            add = &adw::PreferencesGroup {
                add: &model.number_row(&tr!("Games for Each Pair"), 1_000_000, |choices| &mut choices.games_a_pair, &sender),
                add: &model.number_row(&tr!("Milliseconds a Move"), 60_000, |choices| &mut choices.milliseconds, &sender),
                add: &switch_row(&tr!("Late Moves Lose"), &tr!("With a margin of {time} ms", time = MARGIN.as_millis()), |choices| &mut choices.late_moves_lose, &sender),
                add: &model.number_row(&tr!("Games at Once"), cores, |choices| &mut choices.concurrency, &sender),
            },
            add = &adw::PreferencesGroup {
                #[local_ref]
                random_openings -> adw::ActionRow {
                    #[watch]
                    set_sensitive: model.choices.openings.is_none(),
                },
                add: &model.path_row(Purpose {
                    title: tr!("Openings"),
                    blank: tr!("A file with one position a line"),
                    action: Open,
                }, |choices| &mut choices.openings, &sender),
            },
            add = &adw::PreferencesGroup {
                add: &model.path_row(Purpose {
                    title: tr!("Save Report In"),
                    blank: tr!("A web page and tables to hand out. With a report, a tournament can be resumed"),
                    action: SelectFolder,
                }, |choices| &mut choices.report_in, &sender),
                add: &model.path_row(Purpose {
                    title: tr!("Save Games In"),
                    blank: tr!("They are not saved"),
                    action: SelectFolder,
                }, |choices| &mut choices.save_in, &sender),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let entrants =
            gtk::FlowBox::builder().selection_mode(gtk::SelectionMode::None).homogeneous(true);
        let mut model = Entry {
            catalog: Arc::default(),
            choices: Choices::default(),
            paths: Vec::new(),
            games: Picker::builder()
                .launch(tr!("Game"))
                .forward(sender.input_sender(), Input::Game),
            entrants: entrants.column_spacing(12).css_classes(["card", "padded", "bare"]).build(),
        };
        let random_openings = &switch_row(
            &tr!("Random Openings"),
            &tr!("Each is played with both colours"),
            |choices| &mut choices.random_openings,
            &sender,
        );
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Show(catalog, rules) => {
                self.catalog = catalog;
                self.offer(rules.unwrap_or(self.choices.rules), &sender);
            }
            Input::Game(rules) => self.offer(rules, &sender),
            Input::Enter(spec, entered) => {
                self.choices.entrants.retain(|other| *other != spec);
                self.choices.entrants.extend(entered.then_some(spec));
            }
            Input::Number(field, value) => *field(&mut self.choices) = value,
            Input::Switch(field, value) => *field(&mut self.choices) = value,
            Input::Path(field, path) => *field(&mut self.choices) = path,
        }
        sender.output_sender().emit(self.choices.clone());
    }
}

impl Entry {
    fn path_row(
        &mut self,
        purpose: Purpose,
        field: Field<Option<PathBuf>>,
        sender: &ComponentSender<Self>,
    ) -> adw::ActionRow {
        let row = PathRow::builder().launch(purpose);
        let row = row.forward(sender.input_sender(), move |path| Input::Path(field, path));
        let widget = row.widget().clone();
        self.paths.push(row);
        widget
    }

    /// Lists the engines that play `rules`, and keeps those of them that were entered.
    fn offer(&mut self, rules: Rules, sender: &ComponentSender<Self>) {
        let engines = wording::engines(&self.catalog, rules, |_| true);
        self.choices.rules = rules;
        self.choices.entrants.retain(|spec| engines.iter().any(|(offered, _)| offered == spec));
        self.games.emit(picker::Input::Show(Options {
            named: wording::games(&self.catalog),
            chosen: Some(rules),
        }));
        self.entrants.remove_all();
        for (spec, name) in engines {
            let label = gtk::Label::builder()
                .label(&name)
                .xalign(0.0)
                .max_width_chars(24)
                .ellipsize(gtk::pango::EllipsizeMode::Middle)
                .build();
            let check = gtk::CheckButton::builder()
                .child(&label)
                .active(self.choices.entrants.contains(&spec))
                .build();
            check.set_accessible_name(&name);
            let input = sender.input_sender().clone();
            check.connect_toggled(move |check| {
                input.emit(Input::Enter(spec.clone(), check.is_active()))
            });
            self.entrants
                .append(&gtk::FlowBoxChild::builder().child(&check).focusable(false).build());
        }
    }

    fn number_row(
        &mut self,
        title: &str,
        most: u32,
        field: Field<u32>,
        sender: &ComponentSender<Self>,
    ) -> adw::ActionRow {
        let number = gtk::SpinButton::with_range(1.0, most.into(), 1.0);
        number.set_value((*field(&mut self.choices)).into());
        number.set_valign(gtk::Align::Center);
        number.set_width_chars(7);
        number.set_accessible_name(title);
        let input = sender.input_sender().clone();
        number.connect_value_changed(move |number| {
            input.emit(Input::Number(field, number.value() as u32))
        });
        let row = adw::ActionRow::builder().title(title).build();
        row.add_suffix(&number);
        row
    }
}

fn switch_row(
    title: &str,
    subtitle: &str,
    field: Field<bool>,
    sender: &ComponentSender<Entry>,
) -> adw::ActionRow {
    let input = sender.input_sender().clone();
    let row =
        layout::switch_row(title, false, move |is_on| input.emit(Input::Switch(field, is_on)));
    row.set_subtitle(subtitle);
    row
}
