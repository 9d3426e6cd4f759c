//! The Preferences window.

mod learned_data;
mod progress;

use std::rc::Rc;

use adw::prelude::*;
use inarow_model::library::Library;
use inarow_store::{Journal, Look, Preferences};
use learned_data::LearnedData;
use relm4::prelude::*;
use tr::tr;

use crate::shared::{Change, Plugins, SharedSettings, Shell};
use crate::widgets::accessible::Accessible;
use crate::widgets::layout;
use crate::widgets::picker::{self, Options, Picker};
use crate::widgets::toasts::Toasts;

const LOOKS: [Look; 4] = [Look::Automatic, Look::Marks, Look::Discs, Look::Stones];

fn look_name(look: Look) -> String {
    match look {
        Look::Automatic => tr!("By Game"),
        Look::Marks => tr!("X and O"),
        Look::Discs => tr!("Discs"),
        Look::Stones => tr!("Stones"),
    }
}

pub struct Init {
    pub shell: Shell,
    pub settings: SharedSettings,
    pub plugins: Plugins,
    pub library: Library,
    pub journal: Journal,
}

pub struct PreferencesWindow {
    shell: Shell,
    settings: SharedSettings,
    plugins: Plugins,
    progress: progress::Clearing,
    looks: Controller<Picker<Look>>,
    coaches: Controller<Picker<Option<String>>>,
    learned_data: Controller<LearnedData>,
    toasts: Rc<Toasts>,
}

#[derive(Debug)]
pub enum Input {
    Sound(bool),
    Look(Look),
    Coach(Option<String>),
    Changed(Change),
    Coordinates(bool),
    MoveNumbers(bool),
    ThinkingSeconds(f64),
    LearnedData(learned_data::Output),
    ClearProgress,
}

#[relm4::component(pub)]
impl SimpleComponent for PreferencesWindow {
    type Init = Init;
    type Input = Input;
    type Output = ();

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
                add = &adw::PreferencesGroup {
                    set_title: &tr!("Practice"),

                    adw::ActionRow {
                        set_title: &tr!("Progress"),
                        set_subtitle: &tr!("Your ratings, puzzles and oversights"),

                        add_suffix = &gtk::Button {
                            set_label: &tr!("Clear…"),
                            set_accessible_name: &tr!("Clear Progress"),
                            set_valign: gtk::Align::Center,
                            connect_clicked => Input::ClearProgress,
                        },
                    },
                },
            },
        }
    }

    fn init(
        Init { shell, settings, plugins, library, journal }: Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let preferences = settings.preferences();
        shell.subscribe(sender.input_sender(), Input::Changed);
        let learned_data = LearnedData::builder()
            .launch(plugins.launcher.knowledge.clone())
            .forward(sender.input_sender(), Input::LearnedData);
        let looks =
            Picker::builder().launch(tr!("Board Look")).forward(sender.input_sender(), Input::Look);
        let named = LOOKS.map(|look| (look, look_name(look))).into();
        looks.emit(picker::Input::Show(Options { named, chosen: Some(preferences.look) }));
        let coaches =
            Picker::builder().launch(tr!("Coach")).forward(sender.input_sender(), Input::Coach);
        coaches.widget().set_subtitle(&tr!("Gives hints and reviews in the games that it plays"));
        let toasts = Toasts::new(root.clone(), adw::PreferencesWindow::add_toast);
        let progress = progress::Clearing {
            journal,
            library,
            shell: shell.clone(),
            window: root.clone(),
            toasts: toasts.clone(),
        };
        let model = PreferencesWindow {
            shell,
            settings,
            plugins,
            progress,
            looks,
            coaches,
            learned_data,
            toasts,
        };
        model.list_coaches();
        let (least, most) = Preferences::THINKING_MS.into_inner();
        let [least_seconds, most_seconds] = [least, most].map(|ms| f64::from(ms) / 1000.0);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, _: ComponentSender<Self>) {
        use learned_data::Output::{Changed, Clearing, Done};

        let prefer = |change: &dyn Fn(&mut Preferences)| {
            self.settings.change(|settings| change(&mut settings.preferences));
        };
        match input {
            Input::LearnedData(Clearing) => self.shell.tell(Change::ClearingKnowledge),
            Input::LearnedData(Changed) => self.shell.tell(Change::Knowledge),
            Input::LearnedData(Done(text)) => {
                self.toasts.show(&text, None);
            }
            Input::ClearProgress => self.progress.ask(),
            Input::Changed(Change::Catalog) => self.list_coaches(),
            Input::Changed(_) => {}
            Input::Coach(id) => self.settings.change(|settings| settings.coach = id),
            Input::Sound(on) => prefer(&|it| it.sound = on),
            Input::Look(look) => prefer(&|it| it.look = look),
            Input::Coordinates(on) => prefer(&|it| it.coordinates = on),
            Input::MoveNumbers(on) => prefer(&|it| it.move_numbers = on),
            Input::ThinkingSeconds(seconds) => {
                prefer(&|it| it.thinking_ms = (seconds * 1000.0).round() as u32);
            }
        }
    }
}

impl PreferencesWindow {
    fn list_coaches(&self) {
        let catalog = self.plugins.catalog();
        let chosen = self.settings.get().coach.clone();
        let able = catalog.plugins.iter().map(|listing| &listing.info).filter(|it| it.analyzes());
        let named = able.map(|info| (Some(info.id.clone()), info.name.clone()));
        let named = std::iter::once((None, tr!("By Game"))).chain(named).collect();
        self.coaches.emit(picker::Input::Show(Options { named, chosen: Some(chosen) }));
    }
}

fn switch_row(
    title: &str,
    active: bool,
    sender: &ComponentSender<PreferencesWindow>,
    message: fn(bool) -> Input,
) -> adw::ActionRow {
    let input = sender.input_sender().clone();
    layout::switch_row(title, active, move |is_on| input.emit(message(is_on)))
}
