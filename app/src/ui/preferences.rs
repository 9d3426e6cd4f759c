//! The Preferences window.

use std::sync::Arc;

use adw::prelude::*;
use inarow_core::host::Catalog;
use inarow_core::store::{Knowledge, Look, Preferences};
use relm4::prelude::*;
use tr::tr;

use super::accessible::Accessible;
use super::learned_data::{self, LearnedData};
use super::picker::{self, Options, Picker};

const LOOKS: [Look; 4] = [Look::Automatic, Look::Marks, Look::Discs, Look::Stones];

fn look_name(look: Look) -> String {
    match look {
        Look::Automatic => tr!("Automatic"),
        Look::Marks => tr!("Crosses and Rings"),
        Look::Discs => tr!("Discs"),
        Look::Stones => tr!("Stones"),
    }
}

pub struct PreferencesWindow {
    preferences: Preferences,
    looks: Controller<Picker<Look>>,
    coaches: Controller<Picker<Option<String>>>,
    learned_data: Controller<LearnedData>,
}

#[derive(Debug)]
pub enum Input {
    Sound(bool),
    Look(Look),
    /// The plugins that there are, and the one that is chosen to coach.
    Coaches(Arc<Catalog>, Option<String>),
    Coordinates(bool),
    MoveNumbers(bool),
    ThinkingSeconds(f64),
    LearnedData(learned_data::Output),
}

#[derive(Debug)]
pub enum Output {
    Changed(Preferences),
    Coach(Option<String>),
    ClearingKnowledge,
    KnowledgeChanged,
}

#[relm4::component(pub)]
impl Component for PreferencesWindow {
    type Init = (Preferences, Knowledge);
    type Input = Input;
    type Output = Output;
    type CommandOutput = ();

    view! {
        adw::PreferencesWindow {
            set_title: Some(&tr!("Preferences")),
            set_default_size: (560, 700),
            set_search_enabled: false,
            set_hide_on_close: true,

            add = &adw::PreferencesPage {
                add = &adw::PreferencesGroup {
                    set_title: &tr!("Board"),

                    add: model.looks.widget(),
                    add: &switch_row(&tr!("Coordinates"), preferences.coordinates, &sender, Input::Coordinates),
                    add: &switch_row(&tr!("Move Numbers"), preferences.move_numbers, &sender, Input::MoveNumbers),
                    add: &switch_row(&tr!("Sound"), preferences.sound, &sender, Input::Sound),
                },
                add = &adw::PreferencesGroup {
                    set_title: &tr!("Computer"),

                    adw::ActionRow {
                        set_title: &tr!("Thinking Time"),
                        set_subtitle: &tr!("The most seconds for a move"),

                        add_suffix = &gtk::SpinButton::with_range(least_seconds, most_seconds, 0.1) {
                            set_accessible_name: &tr!("Thinking Time"),
                            set_valign: gtk::Align::Center,
                            set_value: preferences.thinking_time().as_secs_f64(),
                            connect_value_changed[sender] => move |field| sender.input(Input::ThinkingSeconds(field.value())),
                        },
                    },
                    add: model.coaches.widget(),
                },
                add: model.learned_data.widget(),
            },
        }
    }

    fn init(
        (preferences, knowledge): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let learned_data = LearnedData::builder()
            .launch(knowledge)
            .forward(sender.input_sender(), Input::LearnedData);
        let looks =
            Picker::builder().launch(tr!("Board Look")).forward(sender.input_sender(), Input::Look);
        let named = LOOKS.map(|look| (look, look_name(look))).into();
        looks.emit(picker::Input::Show(Options { named, chosen: Some(preferences.look) }));
        let coaches =
            Picker::builder().launch(tr!("Coach")).forward(sender.output_sender(), Output::Coach);
        coaches.widget().set_subtitle(&tr!("Gives hints and reviews in the games that it plays"));
        let model = PreferencesWindow { preferences, looks, coaches, learned_data };
        let (least, most) = Preferences::THINKING_MS.into_inner();
        let (least_seconds, most_seconds) = (f64::from(least) / 1000.0, f64::from(most) / 1000.0);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let (preferences, output) = (&mut self.preferences, sender.output_sender());
        match input {
            Input::LearnedData(learned_data::Output::Clearing) => {
                return output.emit(Output::ClearingKnowledge);
            }
            Input::LearnedData(learned_data::Output::Changed) => {
                return output.emit(Output::KnowledgeChanged);
            }
            Input::LearnedData(learned_data::Output::Done(text)) => {
                return root.add_toast(adw::Toast::new(&text));
            }
            Input::Sound(on) => preferences.sound = on,
            Input::Look(look) => preferences.look = look,
            Input::Coaches(catalog, chosen) => {
                let able = catalog
                    .plugins
                    .iter()
                    .map(|listing| &listing.info)
                    .filter(|info| info.analyzes());
                let named = able.map(|info| (Some(info.id.clone()), info.name.clone()));
                let named = std::iter::once((None, tr!("Automatic"))).chain(named).collect();
                return self
                    .coaches
                    .emit(picker::Input::Show(Options { named, chosen: Some(chosen) }));
            }
            Input::Coordinates(on) => preferences.coordinates = on,
            Input::MoveNumbers(on) => preferences.move_numbers = on,
            Input::ThinkingSeconds(seconds) => {
                preferences.thinking_ms = (seconds * 1000.0).round() as u32
            }
        }
        output.emit(Output::Changed(*preferences));
    }
}

fn switch_row(
    title: &str,
    active: bool,
    sender: &ComponentSender<PreferencesWindow>,
    message: fn(bool) -> Input,
) -> adw::ActionRow {
    let switch = gtk::Switch::builder().active(active).valign(gtk::Align::Center).build();
    switch.set_accessible_name(title);
    let input = sender.input_sender().clone();
    switch.connect_active_notify(move |switch| input.emit(message(switch.is_active())));
    let row = adw::ActionRow::builder().title(title).activatable_widget(&switch).build();
    row.add_suffix(&switch);
    row
}
