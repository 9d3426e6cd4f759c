//! The Preferences window.

use adw::prelude::*;
use inarow_core::store::{Knowledge, Look, Preferences};
use relm4::prelude::*;

use super::accessible::Accessible;
use super::learned_data::{self, LearnedData};
use super::setup::index_of;

const LOOKS: [(Look, &str); 4] = [
    (Look::Automatic, "Automatic"),
    (Look::Marks, "Crosses and Rings"),
    (Look::Discs, "Discs"),
    (Look::Stones, "Stones"),
];

pub struct PreferencesWindow {
    preferences: Preferences,
    learned_data: Controller<LearnedData>,
}

#[derive(Debug)]
pub enum Input {
    Sound(bool),
    Look(u32),
    Coordinates(bool),
    MoveNumbers(bool),
    ThinkingSeconds(f64),
    LearnedData(learned_data::Output),
}

#[derive(Debug)]
pub enum Output {
    Changed(Preferences),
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
            set_default_size: (560, 660),
            set_search_enabled: false,
            set_hide_on_close: true,

            add = &adw::PreferencesPage {
                add = &adw::PreferencesGroup {
                    set_title: "Board",

                    adw::ComboRow {
                        set_title: "Board Look",
                        set_model: Some(&gtk::StringList::new(&LOOKS.map(|(_, name)| name))),
                        set_selected: index_of(LOOKS.map(|(look, _)| look), preferences.look) as u32,
                        connect_selected_notify[sender] => move |row| sender.input(Input::Look(row.selected())),
                    },
                    add: &switch_row("Coordinates", preferences.coordinates, &sender, Input::Coordinates),
                    add: &switch_row("Move Numbers", preferences.move_numbers, &sender, Input::MoveNumbers),
                    add: &switch_row("Sound", preferences.sound, &sender, Input::Sound),
                },
                add = &adw::PreferencesGroup {
                    set_title: "Computer",

                    adw::ActionRow {
                        set_title: "Thinking Time",
                        set_subtitle: "The most seconds for a move",

                        add_suffix = &gtk::SpinButton::with_range(least_seconds, most_seconds, 0.1) {
                            set_accessible_name: "Thinking Time",
                            set_valign: gtk::Align::Center,
                            set_value: preferences.thinking_time().as_secs_f64(),
                            connect_value_changed[sender] => move |field| sender.input(Input::ThinkingSeconds(field.value())),
                        },
                    },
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
        let model = PreferencesWindow { preferences, learned_data };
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
            Input::Look(index) => {
                preferences.look = LOOKS.get(index as usize).map_or(Look::Automatic, |row| row.0)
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
