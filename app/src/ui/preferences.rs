//! The Preferences window.

use adw::prelude::*;
use inarow_core::store::{Knowledge, Look, Preferences, Selection, StoreError};
use relm4::prelude::*;

use super::accessible::Accessible;
use super::setup::index_of;
use super::wording;

const LOOKS: [(Look, &str); 4] = [
    (Look::Automatic, "Automatic"),
    (Look::Marks, "Crosses and Rings"),
    (Look::Discs, "Discs"),
    (Look::Stones, "Stones"),
];

pub struct PreferencesWindow {
    preferences: Preferences,
    knowledge: Knowledge,
    /// `None` while it is being counted.
    stored: Option<Result<Stored, StoreError>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stored {
    entries: u64,
    bytes: u64,
}

#[derive(Debug)]
pub enum Input {
    Shown,
    Sound(bool),
    Look(u32),
    Coordinates(bool),
    MoveNumbers(bool),
    ThinkingSeconds(f64),
    AskToClear,
    Clear,
}

#[derive(Debug)]
pub enum Output {
    Changed(Preferences),
    Cleared,
}

#[relm4::component(pub)]
impl Component for PreferencesWindow {
    type Init = (Preferences, Knowledge);
    type Input = Input;
    type Output = Output;
    type CommandOutput = Result<Stored, StoreError>;

    view! {
        adw::PreferencesWindow {
            set_default_size: (520, 600),
            set_search_enabled: false,
            set_hide_on_close: true,
            connect_show => Input::Shown,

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
                    adw::ActionRow {
                        set_title: "Learned Data",
                        #[watch]
                        set_subtitle: &gtk::glib::markup_escape_text(&model.stored_text()),
                    },
                    gtk::Button {
                        set_label: "Clear Learned Data",
                        set_halign: gtk::Align::End,
                        set_margin_top: 12,
                        add_css_class: "destructive-action",
                        #[watch]
                        set_sensitive: matches!(model.stored, Some(Ok(Stored { entries: 1.., .. }))),
                        connect_clicked => Input::AskToClear,
                    },
                },
            },
        }
    }

    fn init(
        (preferences, knowledge): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = PreferencesWindow { preferences, knowledge, stored: None };
        let (least, most) = Preferences::THINKING_MS.into_inner();
        let (least_seconds, most_seconds) = (f64::from(least) / 1000.0, f64::from(most) / 1000.0);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let (preferences, knowledge) = (&mut self.preferences, self.knowledge.clone());
        match input {
            Input::Shown => return sender.spawn_oneshot_command(move || count(&knowledge)),
            Input::AskToClear => return ask_to_clear(root, &self.stored_text(), sender),
            Input::Clear => {
                self.stored = None;
                sender.output_sender().emit(Output::Cleared);
                let clear =
                    move || knowledge.clear(&Selection::default()).and_then(|_| count(&knowledge));
                return sender.spawn_oneshot_command(clear);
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
        sender.output_sender().emit(Output::Changed(*preferences));
    }

    fn update_cmd(
        &mut self,
        stored: Self::CommandOutput,
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        self.stored = Some(stored);
    }
}

impl PreferencesWindow {
    fn stored_text(&self) -> String {
        match &self.stored {
            None => "Counting…".to_owned(),
            Some(Ok(stored)) => wording::stored_amount(stored.entries, stored.bytes),
            Some(Err(error)) => error.to_string(),
        }
    }
}

fn count(knowledge: &Knowledge) -> Result<Stored, StoreError> {
    let summaries = knowledge.summaries(&Selection::default())?;
    Ok(Stored {
        entries: summaries.iter().map(|summary| summary.entries).sum(),
        bytes: summaries.iter().map(|summary| summary.bytes).sum(),
    })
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

fn ask_to_clear(
    parent: &adw::PreferencesWindow,
    stored: &str,
    sender: ComponentSender<PreferencesWindow>,
) {
    let body = format!(
        "{stored}. Every opponent will forget all that it has learned. This cannot be undone."
    );
    let dialog = adw::MessageDialog::new(Some(parent), Some("Clear Learned Data?"), Some(&body));
    dialog.add_responses(&[("cancel", "Cancel"), ("clear", "Clear")]);
    dialog.set_response_appearance("clear", adw::ResponseAppearance::Destructive);
    dialog.set_default_response(Some("cancel"));
    dialog.set_close_response("cancel");
    dialog.connect_response(Some("clear"), move |_, _| sender.input_sender().emit(Input::Clear));
    dialog.present();
}
