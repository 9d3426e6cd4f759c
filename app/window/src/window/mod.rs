//! The root component. It navigates between the pages, and owns nothing of a game.

mod about;
mod dialogs;
mod header;
mod help;
mod notices;
mod quitting;
mod shortcuts;
mod size;
pub mod start_up;

use std::cell::OnceCell;
use std::rc::Rc;

use adw::prelude::*;
use dialogs::Dialogs;
use gtk::glib;
use header::Header;
use notices::Notices;
use relm4::prelude::*;
use tr::tr;

use super::actions::{Action, Place, PlayAction};
use super::games::{self, GamesPage};
use super::lab::LabPage;
use super::play::{self, PlayPage};
use super::practice::PracticePage;
use super::services::{Request, Services};
use super::study::{self, StudyPage};
use super::widgets::accessible::Accessible;
use super::widgets::layout;
use super::widgets::lazy::Lazy;
use super::widgets::speech;
use super::widgets::width_bin::{Width, WidthBin};
use super::{APP_ID, transfer, wording};

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every message is a request")]
pub enum Message {
    Request(Request),
    /// The window is on the screen.
    Shown,
    Resized(Width),
    PageChanged,
}

pub struct Window {
    services: Rc<Services>,
    /// Study, or else the pages.
    layers: gtk::Stack,
    pages: adw::ViewStack,
    header: Controller<Header>,
    notices: Controller<Notices>,
    /// Where the notices are, unless Study shows them.
    notices_place: adw::Bin,
    play: Controller<PlayPage>,
    practice: Lazy<PracticePage>,
    games: Lazy<GamesPage>,
    lab: Controller<LabPage>,
    study: OnceCell<Controller<StudyPage>>,
    dialogs: Dialogs,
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
                #[local_ref]
                toasts -> adw::ToastOverlay {
                    #[local_ref]
                    layers -> gtk::Stack {
                        set_transition_type: layout::sliding(gtk::StackTransitionType::OverLeftRight),
                        set_hhomogeneous: false,
                        set_vhomogeneous: false,

                        #[name = "base"]
                        add_child = &gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,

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
                                set_reveal: model.services.is_narrow(),
                                #[watch]
                                set_visible: model.services.is_narrow(),
                            },
                        },
                    },
                },
            },
        }
    }

    fn init(
        application: adw::Application,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, (requests, received)) = (sender.input_sender().clone(), relm4::channel());
        relm4::spawn_local(received.forward(input.clone(), Message::Request));
        let (services, pages) = (Services::start(&root, requests), adw::ViewStack::new());
        let model = Window {
            play: PlayPage::builder().launch(services.clone()).detach(),
            header: Header::builder().launch(pages.clone()).detach(),
            notices: Notices::builder().launch(services.clone()).detach(),
            notices_place: adw::Bin::new(),
            layers: gtk::Stack::new(),
            practice: Lazy::new(services.clone()),
            games: Lazy::new(services.clone()),
            lab: LabPage::builder().launch(services.clone()).detach(),
            study: OnceCell::new(),
            dialogs: Dialogs::default(),
            services,
            pages,
        };
        for (page, title, icon) in [
            (model.play.widget().upcast_ref::<gtk::Widget>(), tr!("Play"), "play-symbolic"),
            (model.practice.widget(), tr!("Practice"), "practice-symbolic"),
            (model.games.widget(), tr!("Games"), "document-open-recent-symbolic"),
            (model.lab.widget().upcast_ref(), tr!("Lab"), "lab-symbolic"),
        ] {
            model.pages.add_titled_with_icon(page, None, &title, icon);
        }
        model.play.widget().expose_only_while_shown();
        model.lab.widget().expose_only_while_shown();
        model.show_header();
        model.show_notices_in(&model.notices_place);

        let shown = input.clone();
        start_up::after_first_frame(&root, move || drop(shown.send(Message::Shown)));
        let frame = WidthBin::new(move |width| drop(input.send(Message::Resized(width))));
        let frame: &adw::Bin = frame.upcast_ref();
        let (toasts, layers, pages) = (&model.services.toast_overlay, &model.layers, &model.pages);
        let widgets = view_output!();
        widgets.base.expose_only_while_shown();
        size::remember(&model.services);
        transfer::accept_drops(&model.services);
        root.set_application(Some(&application));
        answer_launches(&application, &model.services);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, message: Message, _: ComponentSender<Self>) {
        match message {
            Message::Request(Request::Act(action)) => self.act(action),
            Message::Request(Request::Play(command)) => {
                self.show(Place::Play);
                self.play.emit(play::Input::Execute(command));
            }
            Message::Request(Request::Study(game)) => {
                let study = self.study.get_or_init(|| {
                    let study = StudyPage::builder().launch(self.services.clone()).detach();
                    self.layers.add_child(study.widget());
                    study.widget().expose_only_while_shown();
                    study
                });
                self.show_notices_in(&study.model().notices);
                study.emit(study::Input::Open(game));
                self.layers.set_visible_child(study.widget());
            }
            Message::Request(Request::Close) => self.close(),
            Message::Request(Request::Explain(motif)) => {
                self.dialogs.help(&self.services, Some(motif))
            }
            Message::Request(Request::Back) => self.leave_study(),
            Message::Request(Request::Notice(notice)) => self.notices.emit(notice),
            Message::Shown => {
                gtk::Window::set_default_icon_name(APP_ID);
                self.services.window.set_icon_name(Some(APP_ID));
                self.services.begin_surveys();
                speech::repeat_first_focus(&self.services.window);
            }
            Message::Resized(width) => self.services.set_width(width),
            Message::PageChanged => {}
        }
        self.show_header();
    }
}

impl Window {
    fn act(&self, action: Action) {
        let study = self.open_study();
        let plays = self.is_on(self.play.widget()) && study.is_none();
        match action {
            // A game that is out of sight must not change by a slip of the hand.
            Action::Play(PlayAction::Undo | PlayAction::Redo | PlayAction::Form) if !plays => {}
            Action::Play(PlayAction::Review | PlayAction::Hint) if study.is_some() => {}
            Action::Play(PlayAction::Analysis) if study.is_some() => {
                study.inspect(|study| study.emit(study::Input::SwitchValues));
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
            Action::Open => transfer::choose_to_open(&self.services),
            Action::Paste => transfer::paste(&self.services),
            Action::ExportAll => transfer::export_all(&self.services),
            Action::DeleteAll => games::ask_to_delete_all(&self.services),
            Action::Show(place) => self.show(place),
            Action::Quit => {
                size::save(&self.services);
                quitting::begin(&self.services);
            }
        }
    }

    fn show(&self, place: Place) {
        let page: &gtk::Widget = match place {
            Place::Play => self.play.widget().upcast_ref(),
            Place::Practice => self.practice.widget(),
            Place::Games => self.games.widget(),
            Place::Lab(section) => {
                section.into_iter().for_each(|section| self.lab.emit(section));
                self.lab.widget().upcast_ref()
            }
            Place::Preferences => return self.dialogs.preferences(&self.services),
            Place::Shortcuts => return self.dialogs.shortcuts(&self.services),
            Place::Help => return self.dialogs.help(&self.services, None),
            Place::About => return about::present(&self.services.window),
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
        self.layers.first_child().inspect(|base| self.layers.set_visible_child(base));
    }

    fn show_header(&self) {
        let (plays, is_narrow) = (self.is_on(self.play.widget()), self.services.is_narrow());
        self.header.emit(Header { plays, is_narrow });
    }

    fn close(&self) {
        self.services.window.set_visible(false);
        self.play.emit(play::Input::Close);
        // Once the pages have read their last messages.
        let services = self.services.clone();
        glib::idle_add_local_once(move || {
            services.saver.finish();
            services.window.application().inspect(|application| application.quit());
        });
    }
}

/// The first launch and every later one present the window, with any file that was given.
fn answer_launches(application: &adw::Application, services: &Rc<Services>) {
    let (window, services) = (services.window.clone(), services.clone());
    application.connect_activate(move |_| window.present());
    application.connect_open(move |_, files, _| {
        services.window.present();
        let first = files.iter().find_map(|file| file.path());
        let owner = services.clone();
        // A dialog about the file takes its shape from the window's size.
        start_up::after_first_frame(&services.window, move || {
            first.into_iter().for_each(|path| transfer::open(&owner, path));
        });
    });
}
