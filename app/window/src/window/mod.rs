//! The root component. It navigates between the pages, and owns nothing of a game.

pub mod about;
mod dialogs;
mod faces;
mod header;
mod help;
mod leaving;
mod notices;
mod parts;
mod people;
mod shortcuts;
mod size;
pub mod start_up;

use std::cell::OnceCell;

use about::APP_ID;
use dialogs::Dialogs;
use faces::Faces;
use header::Header;
use inarow_model::practice::Event as PracticeEvent;
use inarow_model::study::Event as StudyEvent;
use inarow_store::PersonId;
use notices::Notices;
use parts::Parts;

use super::actions::{Action, Actions, Place, PlayAction};
use super::games::{self, GamesPage};
use super::lab::LabPage;
use super::play::{self, PlayPage};
use super::practice::{self, PracticePage};
use super::study::{self, StudyPage};
use super::widgets::lazy::Lazy;
use super::widgets::toasts::Toasts;
use super::widgets::width_bin::{Width, WidthBin};
use crate::prelude::*;
use crate::shared::{Notice, Request, Sharing, Shell, background};

#[derive(Debug)]

pub enum Message {
    Request(Request),
    /// The window is on the screen.
    Shown,
    Resized(Width),
    PageChanged,
    /// The last person's pages have finished their work, and this one can begin.
    Vacated(PersonId),
}

pub struct Window {
    parts: Parts,
    /// Shows Study, or else the pages.
    layers: gtk::Stack,
    pages: adw::ViewStack,
    header: Controller<Header>,
    notices: Controller<Notices>,
    /// Where the notices are, unless Study shows them.
    notices_place: adw::Bin,
    _faces: Controller<Faces>,
    actions: Actions,
    play: Controller<PlayPage>,
    play_place: adw::Bin,
    practice: Lazy<PracticePage>,
    games: Lazy<GamesPage>,
    lab: Lazy<LabPage>,
    study: OnceCell<Controller<StudyPage>>,
    dialogs: Dialogs,
    sharing: Sharing,
    is_room_open: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Window {
    type Init = adw::Application;
    type Input = Message;
    type Output = ();

    view! {
        adw::ApplicationWindow {
            set_title: Some(&wording::app_name()),
            connect_close_request[sender] => move |_| {
                sender.input(Message::Request(Request::Act(Action::Quit)));
                glib::Propagation::Stop
            },

            #[local_ref]
            frame -> adw::Bin {
                gtk::Box {
                    set_orientation: Vertical,

                    #[local_ref]
                    layers -> gtk::Stack {
                        set_vexpand: true,
                        set_transition_type: layout::sliding(gtk::StackTransitionType::OverLeftRight),
                        set_hhomogeneous: false,
                        set_vhomogeneous: false,

                        #[name = "base"]
                        add_child = &gtk::Box {
                            set_orientation: Vertical,

                            append: model.header.widget(),
                            append: &model.notices_place,
                            #[local_ref]
                            pages -> adw::ViewStack {
                                set_vexpand: true,
                                set_hhomogeneous: false,
                                set_vhomogeneous: false,
                                connect_visible_child_notify => Message::PageChanged,
                            },
                            adw::ViewSwitcherBar {
                                set_stack: Some(pages),
                                #[watch]
                                set_reveal: model.parts.context.is_narrow(),
                                #[watch]
                                set_visible: model.parts.context.is_narrow(),
                            },
                        },
                    },
                    append: &toasts.bar,
                },
            },
        }
    }

    fn init(
        application: adw::Application,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender().clone();
        let requests = background::relay(&input, Message::Request);
        let toasts = Toasts::new();
        let parts = Parts::open(Shell::new(&root, toasts.clone(), requests.clone()));
        let context = &parts.context;
        let actions = Actions::install(&root, move |action| requests.emit(Request::Act(action)));
        let faces = Faces::builder().launch((parts.people.clone(), context.shell.clone())).detach();
        let pages = adw::ViewStack::new();
        let model = Window {
            play: launch_play(&parts, &actions),
            play_place: adw::Bin::new(),
            header: Header::builder().launch((pages.clone(), faces.widget().clone())).detach(),
            _faces: faces,
            actions,
            notices: Notices::builder().launch(()).detach(),
            notices_place: adw::Bin::new(),
            layers: gtk::Stack::new(),
            practice: Lazy::new(practice_init(&parts)),
            games: Lazy::new((context.clone(), parts.library.clone())),
            lab: Lazy::new(context.clone()),
            study: OnceCell::new(),
            dialogs: Dialogs::default(),
            sharing: Sharing::Nothing,
            is_room_open: false,
            parts,
            pages,
        };
        for (page, title, icon) in [
            (model.play_place.upcast_ref::<gtk::Widget>(), tr!("Play"), "play-symbolic"),
            (model.practice.widget(), tr!("Practice"), "practice-symbolic"),
            (model.games.widget(), tr!("Games"), "document-open-recent-symbolic"),
            (model.lab.widget(), tr!("Lab"), "lab-symbolic"),
        ] {
            model.pages.add_titled_with_icon(page, None, &title, icon);
        }
        model.play_place.set_child(Some(model.play.widget()));
        model.play_place.expose_only_while_shown();

        model.show_header();
        model.show_notices_in(&model.notices_place);

        let shown = input.clone();
        start_up::after_first_frame(&root, move || drop(shown.send(Message::Shown)));
        let frame = WidthBin::new(move |width| drop(input.send(Message::Resized(width))));
        let frame: &adw::Bin = frame.upcast_ref();
        let layers = &model.layers;
        let pages = &model.pages;
        let widgets = view_output!();
        widgets.base.expose_only_while_shown();
        size::remember(&root, &model.parts.context.settings);
        model.parts.transfer().accept_drops();
        root.set_application(Some(&application));
        start_up::answer_launches(&application, model.parts.context.shell.clone());
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Message, sender: ComponentSender<Self>) {
        match message {
            Message::Request(request) => self.answer(request, sender),
            Message::Vacated(person) => self.seat(person),
            Message::Shown => {
                gtk::Window::set_default_icon_name(APP_ID);
                self.window().set_icon_name(Some(APP_ID));
                self.parts.context.plugins.begin_surveys();
                speech::repeat_first_focus(self.window());
            }
            Message::Resized(width) => self.parts.context.shell.set_width(width),
            Message::PageChanged => {}
        }
        self.show_header();
    }
}

impl Window {
    fn window(&self) -> &adw::ApplicationWindow {
        &self.parts.context.shell.window
    }

    fn answer(&mut self, request: Request, sender: ComponentSender<Self>) {
        let shell = &self.parts.context.shell;
        match request {
            Request::RoomOpen(is_open) => self.is_room_open = is_open,
            Request::Sharing(sharing) => {
                self.sharing = sharing;
                if sharing == Sharing::Playing {
                    self.show(Place::Play);
                }
            }
            Request::Play(_) | Request::TurnTo(_) if self.sharing != Sharing::Nothing => {
                shell.toast(&tr!("Stop sharing with your guest first"));
            }
            Request::Study(_) | Request::StudyAt(..) | Request::Explore(_)
                if self.sharing == Sharing::Playing =>
            {
                shell.toast(&tr!("Study opens when the game with your guest is over"));
            }
            Request::Act(action) => self.act(action),
            Request::Play(command) => {
                self.show(Place::Play);
                self.play.emit(play::Input::Execute(*command));
            }
            Request::Study(game) => self.study(StudyEvent::Open(game)),
            Request::StudyAt(game, plies) => self.study(StudyEvent::OpenAt(game, plies)),
            Request::Explore(files) => {
                self.study(StudyEvent::Explore(
                    self.parts.context.settings.get().form.rules(),
                    files,
                ));
            }
            Request::Learn(lesson) => {
                self.show(Place::Practice);
                self.practice.emit(practice::Input::Event(PracticeEvent::OpenLesson(lesson)));
            }
            Request::Open(path) => self.parts.transfer().open(path),
            Request::TurnTo(person) => {
                leaving::begin(self.parts.saver.clone(), self.parts.transfer(), Some(person));
            }
            Request::Leave(None) => self.close(),
            Request::Leave(Some(person)) => {
                self.leave_study();
                self.play.emit(play::Input::Close);
                // The pages read their last messages first.
                glib::idle_add_local_once(move || sender.input(Message::Vacated(person)));
            }
            Request::LeaveStudy => self.leave_study(),
            Request::Notice(notice) => {
                self.notices.emit(notices::Input::Notice(notice));
            }
        }
    }

    fn study(&self, event: StudyEvent) {
        let study = self.study.get_or_init(|| {
            let study = StudyPage::builder().launch(self.parts.transfer()).detach();
            self.layers.add_child(study.widget());
            study.widget().expose_only_while_shown();
            study
        });
        self.show_notices_in(&study.model().notices);
        study.emit(study::Input::Event(event));
        self.layers.set_visible_child(study.widget());
    }

    /// Gives a person new pages, on their own stores. Nothing that holds the last person's may stay.
    fn seat(&mut self, person: PersonId) {
        let shell = self.parts.context.shell.clone();
        shell.withdraw_toast();
        shell.notify(Notice::Opened(None));
        shell.notify(Notice::Stopped(None));
        self.dialogs.forget_person();
        if let Some(study) = self.study.take() {
            self.layers.remove(study.widget());
        }
        self.parts.turn_to(person);
        self.play = launch_play(&self.parts, &self.actions);
        self.play_place.set_child(Some(self.play.widget()));
        self.practice.renew(practice_init(&self.parts));
        self.games.renew((self.parts.context.clone(), self.parts.library.clone()));
        let people = self.parts.people.get();
        if let Some(person) = people.get(person) {
            shell.toast(&tr!("{name} is playing", name = people.name(person)));
        }
    }

    fn act(&self, action: Action) {
        let study = self.open_study();
        let plays = self.is_on(&self.play_place) && study.is_none();
        match action {
            // A game that is out of sight must not change by a slip of the hand.
            Action::Play(PlayAction::Undo | PlayAction::Redo | PlayAction::Form) if !plays => {}
            Action::Play(PlayAction::Review | PlayAction::Hint) if study.is_some() => {}
            Action::Play(PlayAction::Analysis) if study.is_some() => {
                if let Some(study) = study {
                    study.emit(study::Input::Event(StudyEvent::SwitchValues));
                }
            }
            Action::Play(PlayAction::Hint) if self.is_on(self.practice.widget()) => {
                self.practice.emit(practice::Input::Hint);
            }
            Action::Play(action) => {
                if action != PlayAction::Review {
                    self.show(Place::Play);
                }
                self.play.emit(play::Input::Act(action));
            }
            Action::Share(share) => match study {
                Some(study) => study.emit(study::Input::Share(share)),
                None => self.play.emit(play::Input::Share(share)),
            },
            Action::Open => self.parts.transfer().choose_to_open(),
            Action::Paste => self.parts.transfer().paste(),
            Action::Explore => self.parts.context.shell.request(Request::Explore(Vec::new())),
            Action::ExportAll => self.parts.transfer().export_all(),
            Action::DeleteAll => {
                games::ask_to_delete_all(self.window(), self.parts.library.clone());
            }
            Action::Show(place) => self.show(place),
            Action::Quit => {
                size::save(self.window(), &self.parts.context.settings);
                leaving::begin(self.parts.saver.clone(), self.parts.transfer(), None);
            }
        }
    }

    fn show(&self, place: Place) {
        let page: &gtk::Widget = match place {
            Place::Play => self.play_place.upcast_ref(),
            Place::Practice => self.practice.widget(),
            Place::Games => self.games.widget(),
            Place::Lab(section) => {
                if let Some(section) = section {
                    self.lab.emit(section);
                }
                self.lab.widget()
            }
            Place::People => return self.dialogs.people(&self.parts),
            Place::Preferences => return self.dialogs.preferences(&self.parts),
            Place::Shortcuts => return self.dialogs.shortcuts(self.window()),
            Place::Help => return self.dialogs.help(self.window()),
            Place::About => return about::present(self.window()),
        };
        self.pages.set_visible_child(page);
        self.leave_study();
    }

    fn is_on(&self, page: &impl IsA<gtk::Widget>) -> bool {
        self.pages.visible_child().as_ref() == Some(page.as_ref())
    }

    fn open_study(&self) -> Option<&Controller<StudyPage>> {
        let shown = self.layers.visible_child();
        self.study.get().filter(|study| shown.as_ref() == Some(study.widget().upcast_ref()))
    }

    fn show_notices_in(&self, place: &adw::Bin) {
        let notices = self.notices.widget();
        if let Some(old_place) = notices.parent().and_downcast::<adw::Bin>() {
            if old_place == *place {
                return;
            }
            old_place.set_child(gtk::Widget::NONE);
        }
        place.set_child(Some(notices));
    }

    fn leave_study(&self) {
        self.show_notices_in(&self.notices_place);
        if let Some(base) = self.layers.first_child() {
            self.layers.set_visible_child(&base);
        }
    }

    fn show_header(&self) {
        let plays = self.is_on(&self.play_place);
        self.header.emit(Header {
            plays,
            is_room_open: self.is_room_open,
            is_sharing: self.sharing != Sharing::Nothing,
            is_narrow: self.parts.context.is_narrow(),
        });
    }

    fn close(&self) {
        self.window().set_visible(false);
        self.play.emit(play::Input::Close);
        // The pages read their last messages first.
        let saver = self.parts.saver.clone();
        let application = self.window().application();
        glib::idle_add_local_once(move || {
            saver.finish();
            if let Some(application) = application {
                application.quit();
            }
        });
    }
}

fn launch_play(parts: &Parts, actions: &Actions) -> Controller<PlayPage> {
    let init = play::Init {
        context: parts.context.clone(),
        library: parts.library.clone(),
        saver: parts.saver.clone(),
        transfer: parts.transfer(),
        actions: actions.clone(),
    };
    PlayPage::builder().launch(init).detach()
}

fn practice_init(parts: &Parts) -> practice::Init {
    (parts.context.clone(), parts.library.clone(), parts.journal.clone(), parts.saver.clone())
}
