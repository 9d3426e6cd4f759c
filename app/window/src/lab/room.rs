//! The Room section: a class's tournament. It opens and closes the room, which is run from the teacher's page.

use std::net::IpAddr;

use inarow_game::form::{Edit, Form, Preset};
use inarow_net::{Journal, OpenRoom, Place, RoomNews, Server, Terms};

use crate::play::form::{CustomRules, GamePictures, MoreOptions};
use crate::prelude::*;
use crate::shared::{Context, Notice, Request};
use crate::widgets::invitation::{Invitation, Invited, address_options, usual_address};

#[derive(Debug)]
pub enum Input {
    Edit(Edit),
    Address(IpAddr),
    Open,
    Resume,
    News(RoomNews),
    Browse(Page),
    AskToClose,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub enum Page {
    Teacher,
    Projector,
    Report,
}

pub struct Room {
    context: Context,
    form: Form,
    open: Option<OpenRoom>,
    progress: String,
    has_report: bool,
    can_resume: bool,
    games: Controller<GamePictures>,
    custom: Controller<CustomRules>,
    options: Controller<MoreOptions>,
    address: Picker<IpAddr>,
    invitation: Controller<Invitation>,
}

#[relm4::component(pub)]
impl SimpleComponent for Room {
    type Init = Context;
    type Input = Input;
    type Output = ();

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: PolicyType::Never,

            adw::Clamp {
                set_maximum_size: 520,
                set_margin_all: 12,

                gtk::Box {
                    set_orientation: Vertical,

                    gtk::Box {
                        set_orientation: Vertical,
                        set_spacing: 12,
                        #[watch]
                        set_visible: model.open.is_none(),

                        layout::paragraph("") -> gtk::Label {
                            set_label: &tr!("Run a tournament for a class. Pupils scan one QR code, and play in their browsers."),
                        },
                        append: model.games.widget(),
                        layout::paragraph("heading") -> gtk::Label {
                            #[watch]
                            set_label: &format!("{} · {}", wording::game_name(model.form.game()), wording::rules_summary(model.form.rules())),
                        },
                        adw::Bin {
                            set_child: Some(model.custom.widget()),
                            #[watch]
                            set_visible: model.form.game() == Preset::Custom,
                        },
                        append: model.options.widget(),
                        layout::boxed_list() -> gtk::ListBox {
                            append: &model.address.row,
                        },
                        gtk::Button {
                            set_shrinking_label: &tr!("Open the Room"),
                            set_halign: Align::Center,
                            set_css_classes: &["pill", "suggested-action"],
                            connect_clicked => Input::Open,
                        },
                        gtk::Button {
                            set_shrinking_label: &tr!("Resume the Last Room"),
                            set_halign: Align::Center,
                            add_css_class: "pill",
                            #[watch]
                            set_visible: model.can_resume,
                            connect_clicked => Input::Resume,
                        },
                    },
                    gtk::Box {
                        set_orientation: Vertical,
                        set_spacing: 12,
                        #[watch]
                        set_visible: model.open.is_some(),

                        layout::centred("heading") -> gtk::Label {
                            #[watch]
                            set_label: &model.progress,
                        },
                        layout::boxed_list() -> gtk::ListBox {
                            browsing(&tr!("Teacher’s Page"), Page::Teacher, &sender) -> adw::ActionRow {
                                set_subtitle: &tr!("Admit pupils, seat engines, and start the rounds"),
                            },
                            browsing(&tr!("Projector"), Page::Projector, &sender) -> adw::ActionRow {},
                            browsing(&tr!("Open Report"), Page::Report, &sender) -> adw::ActionRow {
                                #[watch]
                                set_visible: model.has_report,
                            },
                        },
                        append: model.invitation.widget(),
                        gtk::Button {
                            set_shrinking_label: &tr!("Close the Room"),
                            set_halign: Align::Center,
                            add_css_class: "pill",
                            connect_clicked => Input::AskToClose,
                        },
                    },
                },
            },
        }
    }

    fn init(
        context: Context,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let form = context.settings.get().form.clone();
        let model = Room {
            custom: CustomRules::builder()
                .launch(form.custom())
                .forward(input, |it| Input::Edit(Edit::Custom(it))),
            form,
            open: None,
            progress: String::new(),
            has_report: false,
            can_resume: Journal::latest(&context.plugins.launcher.folders).is_some(),
            games: GamePictures::builder()
                .launch(())
                .forward(input, |it| Input::Edit(Edit::Game(it))),
            options: MoreOptions::builder().launch(()).forward(input, Input::Edit),
            address: Picker::new(tr!("Address"), input, Input::Address),
            invitation: Invitation::builder().launch(()).detach(),
            context,
        };
        model.show_form();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let window = self.context.shell.window.clone();
        match input {
            Input::Edit(edit) => self.form.apply(edit),
            Input::Address(address) => {
                self.context.settings.change(|it| it.invite_at = Some(address));
            }
            Input::Open | Input::Resume if self.open.is_some() => {}
            Input::Open => self.serve(self.begin(), &sender),
            Input::Resume => self.serve(self.resume(), &sender),
            Input::News(RoomNews::Progress(progress, has_report)) => {
                self.progress = progress;
                self.has_report = has_report;
                return;
            }
            Input::News(RoomNews::Trouble(trouble)) => {
                self.context.shell.notify(Notice::Failure(trouble));
            }
            Input::Browse(page) => {
                let Some(OpenRoom { links, report, .. }) = &self.open else { return };
                let uri = match page {
                    Page::Teacher => links.host.clone(),
                    Page::Projector => links.watch.clone(),
                    Page::Report => gio::File::for_path(report).uri().into(),
                };
                gtk::show_uri(Some(&window), &uri, gdk::CURRENT_TIME);
            }
            Input::AskToClose => confirm::ask(
                &window,
                &tr!("Close the Room?"),
                &tr!("All games stop. You can resume the room later, with the same links."),
                &tr!("Close"),
                move || sender.input(Input::Close),
            ),
            Input::Close => self.open = None,
        }
        self.context.shell.request(Request::RoomOpen(self.open.is_some()));
        self.show_form();
    }
}

impl Room {
    fn address(&self) -> IpAddr {
        usual_address(self.context.settings.get().invite_at)
    }

    fn show_form(&self) {
        self.games.emit(self.form.game());
        self.custom.emit(self.form.custom());
        self.options.emit(self.form.clone());
        self.address.show(address_options(self.address()));
    }

    fn begin(&self) -> ai_api::Result<(Server, Journal)> {
        let form = &self.form;
        let terms = Terms { rules: form.rules(), clock: form.clock(), opening: form.opening() };
        let server = Server::listen(Place::at(self.address()))?;
        let journal =
            Journal::begin(&self.context.plugins.launcher.folders, terms, server.place())?;
        Ok((server, journal))
    }

    fn resume(&self) -> ai_api::Result<(Server, Journal)> {
        let latest = Journal::latest(&self.context.plugins.launcher.folders);
        let mut journal = Journal::resume(latest.ok_or(inarow_net::KeeperError::NothingToResume)?)?;
        // On another day the network may have given this computer another address.
        let server = Server::listen(journal.place.clone())
            .or_else(|_| Server::listen(Place::at(self.address())))?;
        journal.settle_at(server.place())?;
        Ok((server, journal))
    }

    fn serve(&mut self, opened: ai_api::Result<(Server, Journal)>, sender: &ComponentSender<Self>) {
        let (server, journal) = match opened {
            Ok(opened) => opened,
            Err(error) => {
                let reason = wording::capitalised(&error.to_string());
                return confirm::tell(&self.context.shell.window, &tr!("Cannot Share"), &reason);
            }
        };
        let input = sender.input_sender().clone();
        let tell = move |news| drop(input.send(Input::News(news)));
        let open = OpenRoom::serve(server, journal, self.context.plugins.launcher.clone(), tell);
        let link = open.links.join.clone();
        self.invitation.emit(Invited { heading: tr!("Scan to Join"), link, address: None });
        self.open = Some(open);
        self.can_resume = true;
    }
}

fn browsing(title: &str, page: Page, sender: &ComponentSender<Room>) -> adw::ActionRow {
    let input = sender.input_sender().clone();
    layout::link_row(title, move || input.emit(Input::Browse(page)))
}
