//! The root component: owns the session, feeds it events, and shows its state in the children.

use std::sync::Arc;
use std::time::{Duration, Instant};

use adw::prelude::*;
use ai_api::Outcome;
use gtk::glib;
use inarow_core::form::{Edit, Players};
use inarow_core::host::Catalog;
use inarow_core::session::{Effect, Event, Session};
use inarow_core::store::{Settings, StoreError};
use inarow_core::worker::Report;
use relm4::prelude::*;

use super::accessible::Accessible;
use super::appearance::Appearance;
use super::backend::Backend;
use super::board::{self, Board, Scene};
use super::controls::{Controls, Pressed};
use super::help::Help;
use super::notices::{Notice, Notices};
use super::preferences::{self, PreferencesWindow};
use super::setup::{FormState, Setup};
use super::status::{PlayAgain, Status};
use super::{APP_NAME, about, actions, wording};

/// Between two computers, a move is shown no sooner than this after the last.
const WATCHABLE_PACE: Duration = Duration::from_millis(600);

#[derive(Debug)]
pub enum Message {
    Play(Event),
    Edit(Edit),
    Pressed(Pressed),
    Engine(Report),
    Surveyed(Catalog),
    StoreTrouble(StoreError),
    Preferences(preferences::Output),
    Open(Page),
    /// The form folded away or came back.
    Folded,
    Quit,
}

#[derive(Debug)]
pub enum Page {
    Preferences,
    Help,
    About,
}

pub struct App {
    session: Session,
    settings: Settings,
    catalog: Arc<Catalog>,
    surveying: bool,
    asked_at: Instant,
    /// What the engines learned from the game on the board.
    learned: Vec<String>,
    /// `None` once the user has quit.
    backend: Option<Backend>,

    flap: adw::Flap,
    setup: Controller<Setup>,
    controls: Controller<Controls>,
    status: Controller<Status>,
    board: Controller<Board>,
    notices: Controller<Notices>,
    preferences: Option<Controller<PreferencesWindow>>,
    help: Option<Controller<Help>>,
}

#[relm4::component(pub)]
impl Component for App {
    type Init = ();
    type Input = Message;
    type Output = ();
    type CommandOutput = ();

    view! {
        adw::ApplicationWindow {
            set_title: Some(APP_NAME),
            set_default_size: (920, 700),
            set_size_request: (360, 294),
            connect_close_request[sender] => move |_| {
                sender.input_sender().emit(Message::Quit);
                glib::Propagation::Stop
            },

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    #[name = "form_toggle"]
                    pack_start = &gtk::ToggleButton {
                        set_icon_name: "sidebar-show-symbolic",
                        set_tooltip: "Game Setup",
                        set_accessible_name: "Game Setup",
                        #[watch]
                        set_visible: model.flap.is_folded(),
                    },
                    pack_start = &tool_button("Undo", "edit-undo-symbolic") -> gtk::Button {
                        #[watch]
                        set_sensitive: model.session.can_undo(),
                        connect_clicked => Message::Play(Event::Undo),
                    },
                    pack_start = &tool_button("Redo", "edit-redo-symbolic") -> gtk::Button {
                        #[watch]
                        set_sensitive: model.session.can_redo(),
                        connect_clicked => Message::Play(Event::Redo),
                    },
                    pack_end = &gtk::MenuButton {
                        set_icon_name: "open-menu-symbolic",
                        set_tooltip: "Main Menu",
                        set_accessible_name: "Main Menu",
                        set_primary: true,
                        set_focus_on_click: false,
                        set_menu_model: Some(&actions::main_menu()),
                    },
                },
                #[local_ref]
                flap -> adw::Flap {
                    set_vexpand: true,
                    // By message, since it folds during layout, when no widget may change.
                    connect_folded_notify => Message::Folded,
                    set_separator: Some(&gtk::Separator::new(gtk::Orientation::Vertical)),

                    #[wrap(Some)]
                    set_flap = &gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_width_request: 272,
                        set_hexpand: false,
                        add_css_class: "form",

                        gtk::ScrolledWindow {
                            set_vexpand: true,
                            set_hscrollbar_policy: gtk::PolicyType::Never,
                            set_child: Some(model.setup.widget()),
                        },
                        append: model.controls.widget(),
                    },
                    #[wrap(Some)]
                    set_content = &gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_width_request: 360,
                        set_hexpand: true,
                        add_css_class: "table",

                        append: model.notices.widget(),
                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 3,
                            add_css_class: "play-area",
                            #[watch]
                            set_class_active: ("compact", model.flap.is_folded()),

                            append: model.status.widget(),
                            append: model.board.widget(),
                            gtk::Label {
                                set_ellipsize: gtk::pango::EllipsizeMode::Middle,
                                add_css_class: "numeric",
                                #[watch]
                                set_label: &wording::score(&model.session, model.appearance(), &model.catalog),
                            },
                            gtk::Label {
                                set_ellipsize: gtk::pango::EllipsizeMode::End,
                                add_css_class: "dim-label",
                                #[watch]
                                set_label: &model.remark(),
                                #[watch]
                                set_visible: !model.flap.is_folded(),
                            },
                        },
                    },
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let (backend, mut settings, saved) = Backend::start(input);
        let (session, effects) = match saved {
            Some(saved) => {
                settings.form.adopt(&saved.setup());
                Session::resume(saved)
            }
            None => (Session::new(settings.form.setup(&Catalog::default())), Vec::new()),
        };
        let mut model = App {
            session,
            settings,
            catalog: Arc::default(),
            surveying: false,
            asked_at: Instant::now(),
            learned: Vec::new(),
            backend: Some(backend),
            flap: adw::Flap::new(),
            setup: Setup::builder().launch(()).forward(input, Message::Edit),
            controls: Controls::builder().launch(()).forward(input, Message::Pressed),
            status: Status::builder()
                .launch(())
                .forward(input, |PlayAgain| Message::Play(Event::Start)),
            board: Board::builder()
                .launch(())
                .forward(input, |cell| Message::Play(Event::Place(cell))),
            notices: Notices::builder().launch(()).detach(),
            preferences: None,
            help: None,
        };
        model.perform(effects);
        model.settle();
        model.board.emit(board::Input::Focus);

        let flap = &model.flap;
        let widgets = view_output!();
        flap.bind_property("reveal-flap", &widgets.form_toggle, "active")
            .sync_create()
            .bidirectional()
            .build();

        actions::install(&root, input);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Message, sender: ComponentSender<Self>, root: &Self::Root) {
        if self.backend.is_none() {
            return;
        }
        match message {
            Message::Folded => {}
            Message::Play(event) => self.play(event),
            Message::Edit(edit) if !self.session.is_running() => {
                self.settings.form.apply(edit);
                self.save_settings();
            }
            Message::Edit(_) => {}
            Message::Pressed(Pressed::StartOrStop) => {
                self.play(if self.session.is_running() { Event::Stop } else { Event::Start });
            }
            Message::Pressed(Pressed::Continue) => self.play(Event::Continue),
            Message::Engine(report) => self.hear(report, &sender),
            Message::Surveyed(catalog) => {
                for unusable in &catalog.unusable {
                    self.tell(format!(
                        "The plugin {} {}",
                        unusable.source.short_name(),
                        unusable.fault
                    ));
                }
                (self.catalog, self.surveying) = (Arc::new(catalog), false);
            }
            Message::StoreTrouble(error) => self.tell(wording::store_trouble(&error)),
            Message::Preferences(preferences::Output::Changed(preferences)) => {
                self.settings.preferences = preferences;
                self.save_settings();
            }
            Message::Preferences(preferences::Output::Cleared) => self.learned.clear(),
            Message::Open(page) => self.open(page, root, &sender),
            Message::Quit | Message::Pressed(Pressed::Exit) => {
                root.set_visible(false);
                self.backend = None;
                // Once the children have read their last messages: sending to a closed one panics.
                glib::idle_add_local_once(|| relm4::main_application().quit());
            }
        }
        self.settle();
    }
}

impl App {
    fn play(&mut self, event: Event) {
        let begins = matches!(event, Event::Start | Event::Continue);
        let was_running = self.session.is_running();
        let effects = self.session.handle(event);
        self.perform(effects);
        if self.session.is_running() && (begins || !was_running) {
            self.notices.emit(Notice::Fault(None));
            self.flap.set_reveal_flap(!self.flap.is_folded());
            self.board.emit(board::Input::Focus);
        }
    }

    fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            if let Effect::Ask { .. } = effect {
                self.asked_at = Instant::now();
            }
            self.backend
                .as_ref()
                .inspect(|backend| backend.perform(effect, &self.settings.preferences));
        }
    }

    fn hear(&mut self, report: Report, sender: &ComponentSender<Self>) {
        match report {
            Report::Moved(ticket, Ok((cell, _)))
                if self.settings.form.players() == Players::Computers =>
            {
                let (input, event) =
                    (sender.input_sender().clone(), Event::EngineMoved(ticket, cell));
                let wait = WATCHABLE_PACE.saturating_sub(self.asked_at.elapsed());
                glib::timeout_add_local_once(wait, move || drop(input.send(Message::Play(event))));
            }
            Report::Moved(ticket, Ok((cell, _))) => self.play(Event::EngineMoved(ticket, cell)),
            Report::Moved(ticket, Err(error)) if self.session.awaited() == Some(ticket) => {
                self.notices.emit(Notice::Fault(Some(wording::engine_trouble(&error))));
                self.play(Event::EngineFailed(ticket));
            }
            Report::Moved(..) => {}
            Report::Taught(side, Ok(inarow_core::host::Learned { report: sentences, .. }))
                if !sentences.is_empty() =>
            {
                let name =
                    wording::player_name(&self.session, side, self.appearance(), &self.catalog);
                self.learned.push(format!("{name}: {}", sentences.join(" ")));
            }
            Report::Taught(_, Ok(_)) => {}
            Report::Taught(_, Err(error)) => self.tell(wording::engine_trouble(&error)),
        }
    }

    fn open(&mut self, page: Page, root: &adw::ApplicationWindow, sender: &ComponentSender<Self>) {
        let Some(backend) = &self.backend else { return };
        let window: &gtk::Window = match page {
            Page::About => return about::present(root),
            Page::Help => self
                .help
                .get_or_insert_with(|| Help::builder().launch(()).detach())
                .widget()
                .upcast_ref(),
            Page::Preferences => {
                let launch = || {
                    let init = (self.settings.preferences, backend.knowledge.clone());
                    PreferencesWindow::builder()
                        .launch(init)
                        .forward(sender.input_sender(), Message::Preferences)
                };
                self.preferences.get_or_insert_with(launch).widget().upcast_ref()
            }
        };
        window.set_transient_for(Some(root));
        window.set_application(root.application().as_ref());
        window.present();
    }

    fn tell(&self, trouble: String) {
        self.notices.emit(Notice::Trouble(trouble));
    }

    fn save_settings(&self) {
        self.backend.as_ref().inspect(|backend| backend.save_settings(&self.settings));
    }

    /// What follows every message: the session takes up the form, and the children are told.
    fn settle(&mut self) {
        let form = &self.settings.form;
        if !self.catalog.games.contains(&form.rules()) && !self.surveying {
            self.surveying = true;
            self.backend.as_ref().inspect(|backend| backend.survey(form.custom()));
        }
        let effects = self.session.handle(Event::Configure(form.setup(&self.catalog)));
        self.perform(effects);
        if self.session.board().outcome().is_none() {
            self.learned.clear();
        }
        self.show();
    }

    fn show(&self) {
        let (session, appearance) = (&self.session, self.appearance());
        let board = session.board();
        self.setup.emit(FormState {
            form: self.settings.form.clone(),
            catalog: Arc::clone(&self.catalog),
            locked: session.is_running(),
        });
        self.controls.emit(Controls {
            running: session.is_running(),
            can_continue: session.can_continue(),
            can_exit: !session.is_in_play(),
        });
        let featured = match board.outcome() {
            Some(Outcome::Win(winner)) => Some(winner),
            _ => session.is_in_play().then(|| board.to_move()),
        };
        self.status.emit(Status {
            text: wording::status(session, appearance),
            piece: featured.map(|side| appearance.piece(side)),
            thinking: session.awaited().is_some(),
            over: board.outcome().is_some(),
        });
        self.board.emit(board::Input::Show(Scene {
            board: board.clone(),
            appearance,
            coordinates: self.settings.preferences.coordinates,
            move_numbers: self.settings.preferences.move_numbers,
            accepts_move: session.accepts_move(),
        }));
    }

    fn appearance(&self) -> Appearance {
        Appearance::new(
            self.settings.preferences.look,
            self.session.board().rules(),
            self.session.computer_opened(),
        )
    }

    fn remark(&self) -> String {
        if self.learned.is_empty() {
            wording::invitation(&self.session).to_owned()
        } else {
            self.learned.join(" ")
        }
    }
}

/// A header bar button that leaves the focus on the board.
fn tool_button(name: &str, icon: &str) -> gtk::Button {
    let button =
        gtk::Button::builder().icon_name(icon).tooltip_text(name).focus_on_click(false).build();
    button.set_accessible_name(name);
    button
}
