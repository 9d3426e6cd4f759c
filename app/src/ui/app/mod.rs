//! The root component: owns the session, feeds it events, and shows its state in the children.

mod engines;
mod pages;
mod show;

use std::sync::Arc;
use std::time::Instant;

use adw::prelude::*;
use ai_api::{Cell, Diagram, Lesson};
use gtk::glib;
use inarow_core::form::Edit;
use inarow_core::host::Catalog;
use inarow_core::session::{Effect, Event, Session, Ticket};
use inarow_core::store::{Settings, StoreError};
use inarow_core::worker::Report;
pub use pages::Page;
use pages::Pages;
use relm4::prelude::*;

use super::accessible::Accessible;
use super::backend::Backend;
use super::board::{self, Board};
use super::controls::{Controls, Pressed};
use super::notices::{Notice, Notices};
use super::remark::{Insight, Remark};
use super::setup::Setup;
use super::status::{PlayAgain, Status};
use super::{APP_NAME, actions, knowledge, plugins, preferences, wording};

#[derive(Debug)]
pub enum Message {
    Play(Event),
    Edit(Edit),
    Pressed(Pressed),
    Engine(Report),
    /// An engine's move, now that it is time to show it.
    MoveDue(Ticket, Cell, Option<Lesson>),
    Mark(Option<Diagram>),
    PluginFilesChanged,
    Surveyed(Catalog),
    StoreTrouble(StoreError),
    Preferences(preferences::Output),
    Open(Page),
    /// The form folded away or came back.
    Folded,
    Quit,
}

pub struct App {
    session: Session,
    settings: Settings,
    catalog: Arc<Catalog>,
    surveying: bool,
    /// Whether plugin files have changed since the last survey began.
    catalog_is_stale: bool,
    /// Whether they have changed since the last game began.
    engines_are_stale: bool,
    asked_at: Instant,
    /// What the engines say of the position on the board: why one moved, or what they learned.
    insights: Vec<Insight>,
    marked: Option<Diagram>,
    /// `None` once the user has quit.
    backend: Option<Backend>,

    flap: adw::Flap,
    setup: Controller<Setup>,
    controls: Controller<Controls>,
    status: Controller<Status>,
    board: Controller<Board>,
    notices: Controller<Notices>,
    remark: Controller<Remark>,
    pages: Pages,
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
            set_default_size: (920, 720),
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
                    pack_end = &tool_button("Knowledge", "accessories-dictionary-symbolic") -> gtk::Button {
                        connect_clicked => Message::Open(Page::Knowledge),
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
                                #[watch]
                                set_visible: !model.flap.is_folded() || model.insights.is_empty(),
                            },
                            append: model.remark.widget(),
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
        plugins::accept_drops(&root, backend.launcher.folders.user_plugins());
        let mut model = App {
            session,
            settings,
            catalog: Arc::default(),
            surveying: false,
            catalog_is_stale: false,
            engines_are_stale: false,
            asked_at: Instant::now(),
            insights: Vec::new(),
            marked: None,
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
            remark: Remark::builder().launch(()).forward(input, Message::Mark),
            pages: Pages::default(),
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
            Message::MoveDue(ticket, cell, reason) => self.engine_moved(ticket, cell, reason),
            Message::Mark(diagram) => self.marked = diagram,
            Message::PluginFilesChanged => {
                (self.catalog_is_stale, self.engines_are_stale) = (true, true)
            }
            Message::Surveyed(catalog) => {
                self.notices.emit(Notice::Unusable(wording::unusable_plugins(&catalog)));
                (self.catalog, self.surveying) = (Arc::new(catalog), false);
                self.pages.tell_plugins(&self.catalog);
            }
            Message::StoreTrouble(error) => self.tell(wording::store_trouble(&error)),
            Message::Preferences(preferences::Output::Changed(preferences)) => {
                self.settings.preferences = preferences;
                self.save_settings();
            }
            Message::Preferences(preferences::Output::ClearingKnowledge) => {
                self.insights.clear();
                self.pages.tell_knowledge(knowledge::Input::StopTraining);
            }
            Message::Preferences(preferences::Output::KnowledgeChanged) => {
                self.pages.tell_knowledge(knowledge::Input::Refresh)
            }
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
        if (begins || !was_running) && std::mem::take(&mut self.engines_are_stale) {
            self.backend.as_ref().inspect(|backend| backend.dismiss_engines());
        }
        self.handle(event);
        if self.session.is_running() && (begins || !was_running) {
            self.notices.emit(Notice::Fault(None));
            self.flap.set_reveal_flap(!self.flap.is_folded());
            self.board.emit(board::Input::Focus);
        }
    }

    fn handle(&mut self, event: Event) {
        let before = self.session.board().clone();
        let effects = self.session.handle(event);
        self.perform(effects);
        if *self.session.board() != before {
            self.insights.clear();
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

    fn tell(&self, trouble: String) {
        self.notices.emit(Notice::Trouble(trouble));
    }

    fn save_settings(&self) {
        self.backend.as_ref().inspect(|backend| backend.save_settings(&self.settings));
    }

    /// What follows every message: the session takes up the form, and the children are told.
    fn settle(&mut self) {
        let form = &self.settings.form;
        if (self.catalog_is_stale || !self.catalog.games.contains(&form.rules())) && !self.surveying
        {
            (self.surveying, self.catalog_is_stale) = (true, false);
            self.backend.as_ref().inspect(|backend| backend.survey(form.custom()));
        }
        self.handle(Event::Configure(form.setup(&self.catalog)));
        self.show();
    }
}

/// A header bar button that leaves the focus on the board.
fn tool_button(name: &str, icon: &str) -> gtk::Button {
    let button =
        gtk::Button::builder().icon_name(icon).tooltip_text(name).focus_on_click(false).build();
    button.set_accessible_name(name);
    button
}
