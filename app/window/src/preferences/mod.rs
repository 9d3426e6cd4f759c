//! The Preferences window.

mod learned_data;

use std::rc::Rc;

use inarow_model::library::Library;
use inarow_model::{Options, practice};
use inarow_store::{Journal, Look, Preferences};
use learned_data::LearnedData;

use crate::prelude::*;
use crate::shared::{Change, Context, background};
use crate::widgets::toasts::Toasts;

pub struct PreferencesWindow {
    context: Context,
    library: Library,
    journal: Journal,
    looks: Picker<Look>,
    coaches: Picker<Option<String>>,
    learned_data: Controller<LearnedData>,
    window: adw::Window,
    toasts: Rc<Toasts>,
}

#[derive(Debug)]
pub enum Input {
    Look(Look),
    Coach(Option<String>),
    Changed(Change),

    ThinkingSeconds(f64),
    Toast(String),
    ClearProgress,
}

#[relm4::component(pub)]
impl SimpleComponent for PreferencesWindow {
    type Init = (Context, Library, Journal);
    type Input = Input;
    type Output = ();

    view! {
        layout::window(&tr!("Preferences"), (560, 700)) -> adw::Window {
            set_modal: true,

            gtk::Box {
                set_orientation: Vertical,

                adw::HeaderBar {},
                adw::PreferencesPage {
                    set_vexpand: true,

                    add = &adw::PreferencesGroup {
                        set_title: &tr!("Board"),

                        add: &model.looks.row,
                        add: &switch_row(&tr!("Coordinates"), &model.context, |it| &mut it.coordinates),
                        add: &switch_row(&tr!("Move Numbers"), &model.context, |it| &mut it.move_numbers),
                        add: &switch_row(&tr!("Sound"), &model.context, |it| &mut it.sound),
                    },
                    add = &adw::PreferencesGroup {
                        set_title: &tr!("Computer"),

                        adw::ActionRow {
                            set_title: &tr!("Thinking Time"),
                            set_subtitle: &tr!("The most seconds for a move, without a clock"),

                            add_suffix = &gtk::SpinButton::with_range(least_seconds, most_seconds, 0.1) {
                                set_accessible_name: &tr!("Thinking Time"),
                                set_valign: Align::Center,
                                set_value: preferences.thinking_time().as_secs_f64(),
                                connect_value_changed[sender] => move |field| sender.input_sender().emit(Input::ThinkingSeconds(field.value())),
                            },
                        },
                        add: &model.coaches.row,
                    },
                    add: model.learned_data.widget(),
                    add = &adw::PreferencesGroup {
                        set_title: &tr!("Practice"),

                        adw::ActionRow {
                            set_title: &tr!("Progress"),
                            set_subtitle: &tr!("Your lessons, ladder, puzzles and ratings"),

                            add_suffix = &gtk::Button {
                                set_label: &tr!("Clear…"),
                                set_accessible_name: &tr!("Clear Progress"),
                                set_valign: Align::Center,
                                connect_clicked => Input::ClearProgress,
                            },
                        },
                    },
                },
                append: &model.toasts.bar,
            },
        }
    }

    fn init(
        (context, library, journal): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let preferences = context.preferences();
        context.shell.subscribe(sender.input_sender(), Input::Changed);
        let learned_data = LearnedData::builder()
            .launch(context.clone())
            .forward(sender.input_sender(), Input::Toast);
        let looks = Picker::new(tr!("Board Look"), sender.input_sender(), Input::Look);
        let named = vec![
            (Look::Automatic, tr!("By Game")),
            (Look::Marks, tr!("X and O")),
            (Look::Discs, tr!("Discs")),
            (Look::Stones, tr!("Stones")),
        ];
        looks.show(Options { named, chosen: Some(preferences.look) });
        let coaches = Picker::new(tr!("Coach"), sender.input_sender(), Input::Coach);
        coaches.row.set_subtitle(&tr!("Gives hints and reviews in the games that it plays"));
        let toasts = Toasts::new();

        let model = PreferencesWindow {
            context,
            library,
            journal,
            looks,
            coaches,
            learned_data,
            window: root.clone(),
            toasts,
        };
        model.list_coaches();
        let (least, most) = Preferences::THINKING_MS.into_inner();
        let [least_seconds, most_seconds] = [least, most].map(|ms| f64::from(ms) / 1000.0);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, _: ComponentSender<Self>) {
        let settings = &self.context.settings;
        match input {
            Input::Toast(text) => self.toasts.show(&text),
            Input::ClearProgress => self.ask_to_clear_progress(),
            Input::Changed(Change::Catalog) => self.list_coaches(),
            Input::Changed(_) => {}
            Input::Coach(id) => settings.change(|it| it.coach = id),
            Input::Look(look) => settings.change(|it| it.preferences.look = look),
            Input::ThinkingSeconds(seconds) => {
                settings
                    .change(|it| it.preferences.thinking_ms = (seconds * 1000.0).round() as u32);
            }
        }
    }
}

impl PreferencesWindow {
    fn ask_to_clear_progress(&self) {
        let body = tr!(
            "Your lessons, the opponents that you have beaten, your puzzles and your ratings will be forgotten. Your games stay."
        );
        let shell = self.context.shell.clone();
        let toasts = self.toasts.clone();
        let window = self.window.clone();
        let report = move |cleared| match cleared {
            Ok(()) => {
                shell.tell(Change::Progress);
                toasts.show(&tr!("Progress cleared"));
            }
            Err(error) => confirm::tell_unchanged(&window, &wording::store_failure(&error)),
        };
        let journal = self.journal.clone();
        let library = self.library.clone();
        let clear = || background::run(move || practice::clear(&journal, &library), report);
        confirm::ask(&self.window, &tr!("Clear Your Progress?"), &body, &tr!("Clear"), clear);
    }

    fn list_coaches(&self) {
        let catalog = self.context.catalog();
        let chosen = self.context.settings.get().coach.clone();
        let able = catalog.plugins.iter().map(|listing| &listing.info).filter(|it| it.analyzes());
        let named = able.map(|info| (Some(info.id.clone()), info.name.clone()));
        let named = std::iter::once((None, tr!("By Game"))).chain(named).collect();
        self.coaches.show(Options { named, chosen: Some(chosen) });
    }
}

fn switch_row(
    title: &str,
    context: &Context,
    field: fn(&mut Preferences) -> &mut bool,
) -> adw::ActionRow {
    let settings = context.settings.clone();
    let switched = move |is_on| settings.change(|it| *field(&mut it.preferences) = is_on);
    layout::switch_row(title, *field(&mut context.preferences()), switched)
}
