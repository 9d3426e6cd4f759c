//! The root component: owns the session, feeds it events, and shows its state in the children.

mod coaching;
mod engines;
mod files;
mod pages;
mod show;

use std::sync::Arc;
use std::time::Instant;

use adw::prelude::*;
use ai_api::{Cell, Lesson};
use coaching::Coaching;
pub use files::{Arrival, Transfer};
use gtk::glib;
use inarow_core::coach::{Consultation, Finding};
use inarow_core::game::form::{Edit, Role};
use inarow_core::host::Catalog;
use inarow_core::play::session::{Effect, Event, Session, Ticket};
use inarow_core::play::streak::Streak;
use inarow_core::play::worker::Report;
use inarow_core::record::Record;
use inarow_core::store::{Settings, StoreError};
pub use pages::Page;
use pages::Pages;
use relm4::prelude::*;

use super::actions::Actions;
use super::backend::Backend;
use super::board::{self, Board, Notes};
use super::controls::{Controls, Pressed};
use super::header::Header;
use super::notices::{Notice, Notices};
use super::remark::{self, Insight, Remark};
use super::setup::{FormState, Setup};
use super::status::Status;
use super::{APP_ID, history, knowledge, page, preferences, review, start_up, wording};

#[derive(Debug)]
pub enum Message {
    Play(Event),
    Edit(Edit),
    Pressed(Pressed),
    Engine(Report),
    /// An engine's move, now that it is time to show it.
    MoveDue(Ticket, Cell, Option<Lesson>),
    Remark(remark::Output),
    Hint,
    SwitchAnalysis,
    Advised((Consultation, Finding)),
    /// Opens the review of the game on the board.
    Review,
    History(history::Output),
    /// The history has grown. With its latest game, if that completes a run.
    Kept(Option<(ai_api::Board, Streak)>),
    Transfer(Transfer),
    /// The window is on the screen.
    Shown,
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
    /// Whether a survey is running, or must wait for the window to be shown.
    surveying: bool,
    /// Whether plugin files have changed since the last survey began.
    catalog_is_stale: bool,
    /// Whether they have changed since the last game began.
    engines_are_stale: bool,
    asked_at: Instant,
    /// What the engines say of the position on the board: why one moved, or what they learned.
    lessons: Vec<Insight>,
    marked: Option<Notes>,
    coaching: Coaching,
    /// A run that the game on the board has completed.
    suggestion: Option<Streak>,
    /// The last game that came from a file or the clipboard.
    opened: Option<Record>,
    shown_form: Option<FormState>,
    /// `None` once the user has quit.
    backend: Option<Backend>,

    actions: Actions,
    flap: adw::Flap,
    toasts: adw::ToastOverlay,
    header: Controller<Header>,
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
            set_title: Some(&wording::app_name()),
            set_default_size: (920, 720),
            set_size_request: (page::SMALLEST_SIZE.0, page::SMALLEST_SIZE.1),
            connect_close_request[sender] => move |_| {
                sender.input_sender().emit(Message::Quit);
                glib::Propagation::Stop
            },

            #[local_ref]
            toasts -> adw::ToastOverlay {
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,

                    append: model.header.widget(),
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
                            set_width_request: page::SMALLEST_SIZE.0,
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
                                    set_visible: !model.flap.is_folded() || model.insights().is_empty(),
                                },
                                append: model.remark.widget(),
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
        files::accept(&root, &backend, input);
        let shown = input.clone();
        start_up::after_first_frame(&root, move || drop(shown.send(Message::Shown)));
        let flap = adw::Flap::new();
        let mut model = App {
            session,
            settings,
            catalog: Arc::default(),
            surveying: true,
            catalog_is_stale: false,
            engines_are_stale: false,
            asked_at: Instant::now(),
            lessons: Vec::new(),
            coaching: Coaching::default(),
            suggestion: None,
            opened: None,
            shown_form: None,
            marked: None,
            backend: Some(backend),
            actions: Actions::install(&root, input),
            header: Header::builder().launch(flap.clone()).detach(),
            flap,
            toasts: adw::ToastOverlay::new(),
            setup: Setup::builder().launch(()).forward(input, Message::Edit),
            controls: Controls::builder().launch(()).forward(input, Message::Pressed),
            status: Status::builder().launch(()).detach(),
            board: Board::builder()
                .launch(())
                .forward(input, |cell| Message::Play(Event::Place(cell))),
            notices: Notices::builder().launch(()).detach(),
            remark: Remark::builder().launch(()).forward(input, Message::Remark),
            pages: Pages::default(),
        };
        model.perform(effects);
        model.settle();
        model.board.emit(board::Input::Focus);

        let (flap, toasts) = (&model.flap, &model.toasts);
        let widgets = view_output!();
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
            Message::Remark(remark::Output::Mark(notes)) => self.marked = notes,
            Message::Remark(remark::Output::Pressed) => self.change_level(),
            Message::Hint => {
                self.coaching.known.wants_hint =
                    self.can_hint() && self.coaching.known.hint.is_none()
            }
            Message::SwitchAnalysis => {
                self.coaching.analysing = !self.coaching.analysing;
                self.coaching.known.hint = None;
            }
            Message::Advised((asked, finding)) => self.take_advice(&asked, finding),
            Message::Review => self.review(None, &sender),
            Message::History(history::Output::Review(game)) => self.review(Some(game), &sender),
            Message::History(history::Output::Replay(game)) => {
                self.review(Some(game), &sender);
                self.pages.tell_review(review::Input::ReplayFromStart);
            }
            Message::Kept(run) => {
                self.suggestion =
                    run.filter(|(game, _)| game == self.session.board()).map(|run| run.1);
                self.pages.tell_history(history::Input::Refresh);
            }
            Message::Transfer(transfer) => self.transfer(transfer, root, &sender),
            Message::Shown => {
                gtk::Window::set_default_icon_name(APP_ID);
                root.set_icon_name(Some(APP_ID));
                self.surveying = false;
                self.backend.as_ref().inspect(|backend| backend.check_history());
            }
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
            Message::Preferences(preferences::Output::Coach(id)) => {
                self.settings.coach = id;
                self.save_settings();
            }
            Message::Preferences(preferences::Output::ClearingKnowledge) => {
                self.lessons.clear();
                self.pages.tell_knowledge(knowledge::Input::StopTraining);
            }
            Message::Preferences(preferences::Output::KnowledgeChanged) => {
                self.pages.tell_knowledge(knowledge::Input::Refresh)
            }
            Message::Open(page) => self.open(page, root, &sender),
            Message::Quit | Message::Pressed(Pressed::Exit) => {
                root.set_visible(false);
                self.pages.tell_review(review::Input::Hidden);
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
            self.lessons.clear();
            self.suggestion = None;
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

    /// Takes the offer of another level, and starts a game at it.
    fn change_level(&mut self) {
        let Some(next) = self.suggestion.take().and_then(|run| run.next_level(&self.catalog))
        else {
            return;
        };
        self.handle(Event::Stop);
        self.settings.form.apply(Edit::Engine(Role::Opponent, next));
        self.save_settings();
        self.handle(Event::Configure(self.settings.form.setup(&self.catalog)));
        self.play(Event::Start);
    }

    fn toast(&self, text: &str) {
        self.toasts.add_toast(adw::Toast::new(&glib::markup_escape_text(text)));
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
        let reviewed = self.pages.uncoached.as_ref().map(ai_api::Board::rules);
        let is_new = |rules| !self.catalog.games.contains(&rules);
        if (self.catalog_is_stale || is_new(form.rules()) || reviewed.is_some_and(is_new))
            && !self.surveying
        {
            (self.surveying, self.catalog_is_stale) = (true, false);
            self.backend
                .as_ref()
                .inspect(|it| it.survey(std::iter::once(form.custom()).chain(reviewed)));
        }
        self.handle(Event::Configure(form.setup(&self.catalog)));
        self.assign_coach();
        self.consult();
        self.show();
    }
}
