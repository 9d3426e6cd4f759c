//! The controls of training: an opponent, a length, the pupil's options, and the buttons.

use inarow_host::OptionInfo;
use inarow_model::Options;
use inarow_model::lab::learning::{self, Event, Opponent, Setting};

use crate::lab::options;
use crate::prelude::*;

const MOST_GAMES: u32 = 100_000;
const MOST_SECONDS: u32 = 3600;

#[derive(Debug)]
pub enum Input {
    Opponents(Options<Opponent>),
    Options(Vec<(OptionInfo, f64)>),
    State(State),
}

#[derive(Debug)]
pub struct State {
    has_pupil: bool,
    is_running: bool,
    is_timed: bool,
    games: u32,
    seconds: u32,
    share: f64,
    status: String,
}

impl State {
    pub fn of(page: &learning::Model) -> State {
        let trainer = &page.trainer;
        State {
            has_pupil: page.has_pupil(),
            is_running: trainer.is_running(),
            is_timed: trainer.is_timed(),
            games: trainer.games,
            seconds: trainer.seconds,
            share: trainer.share(),
            status: trainer.status(),
        }
    }
}

pub struct Trainer {
    state: State,
    opponents: Picker<Opponent>,
    options: gtk::ListBox,
}

#[relm4::component(pub)]
impl SimpleComponent for Trainer {
    type Init = State;
    type Input = Input;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 12,

            adw::PreferencesGroup {
                #[watch]
                set_sensitive: !model.state.is_running,

                add: &model.opponents.row,
                add = &length_row(&tr!("Games"), model.state.games, MOST_GAMES, 50.0, Setting::Games, page) -> adw::ActionRow {
                    #[watch]
                    set_visible: !model.state.is_timed,
                },
                add = &length_row(&tr!("Seconds"), model.state.seconds, MOST_SECONDS, 5.0, Setting::Seconds, page) -> adw::ActionRow {
                    #[watch]
                    set_visible: model.state.is_timed,
                },
            },
            #[local_ref]
            options -> gtk::ListBox {
                set_visible: false,
                #[watch]
                set_sensitive: !model.state.is_running,
            },
            gtk::Box {
                set_spacing: 12,
                set_homogeneous: true,
                #[watch]
                set_sensitive: model.state.has_pupil,

                gtk::Button {
                    #[watch]
                    set_shrinking_label: &if model.state.is_running { tr!("Stop") } else { tr!("Train") },
                    #[watch]
                    set_class_active: ("suggested-action", !model.state.is_running),
                    connect_clicked[page] => move |_| page.emit(Event::StartOrStop),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Play Against It"),
                    connect_clicked[page] => move |_| page.emit(Event::PlayPupil),
                },
            },
            gtk::ProgressBar {
                set_accessible_name: &tr!("Training Progress"),
                #[watch]
                set_visible: model.state.is_running,
                #[watch]
                set_fraction: model.state.share,
            },
            layout::line("caption numeric") -> gtk::Label {
                set_xalign: 0.5,
                #[watch]
                set_visible: model.state.is_running,
                #[watch]
                set_label: &model.state.status,
            },
        }
    }

    fn init(state: State, root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let page = sender.output_sender();
        let opponents =
            Picker::new(tr!("Against"), page, |opponent| Event::Set(Setting::Opponent(opponent)));
        let model = Trainer { state, opponents, options: layout::boxed_list() };
        let options = &model.options;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::State(state) => self.state = state,
            Input::Opponents(opponents) => self.opponents.show(opponents),
            Input::Options(options) => self.list(&options, sender.output_sender()),
        }
    }
}

impl Trainer {
    fn list(&self, options: &[(OptionInfo, f64)], page: &Sender<Event>) {
        self.options.set_visible(!options.is_empty());
        layout::empty(&self.options);
        for (index, (option, value)) in options.iter().enumerate() {
            let page = page.clone();
            let changed = move |value| page.emit(Event::Set(Setting::Option(index, value)));
            let row = options::row(option, *value, changed);
            row.set_subtitle("");
            row.set_tooltip(&option.description);
            self.options.append(&row);
        }
    }
}

fn length_row(
    title: &str,
    value: u32,
    most: u32,
    step: f64,
    setting: fn(u32) -> Setting,
    page: &Sender<Event>,
) -> adw::ActionRow {
    let page = page.clone();
    let (row, field) =
        options::count_row(title, value, most, move |it| page.emit(Event::Set(setting(it))));
    field.set_increments(step, 10.0 * step);
    row
}
