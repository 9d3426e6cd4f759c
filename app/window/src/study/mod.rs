//! The Study page. It shows [`Model`], and reports what the user does.

mod badge;
mod commentary;
mod effects;
mod explorer;
mod finder;
mod graph;
mod keys;
mod lines;
mod move_list;
mod notebook;
mod panel;
mod refresh;
mod search;
mod set_up;
mod showing;
mod tools;
mod tree;
mod watch;

use commentary::Commentary;
use explorer::ExplorerPanel;
use finder::FinderCard;
use inarow_base::job::Delivery;

use inarow_model::study::{Event, Mode, Model, Stage};
use lines::LinesCard;
use notebook::Notebook;
use panel::Panel;
use search::SearchCard;
use set_up::SetUp;
use tools::Tools;
use watch::SearchWindow;

use crate::actions::Share;
use crate::board::{self, Board, legend};
use crate::prelude::*;
use crate::shared::{Change, Context, background};
use crate::transfer::Transfer;
use crate::widgets::lazy::Lazy;

#[derive(Debug)]
pub enum Input {
    Event(Event),
    Done(Delivery<Event>),
    Share(Share),
    Changed(Change),
    Merge,
    ShowSearch,
}

pub struct StudyPage {
    page: Model,
    context: Context,
    transfer: Transfer,
    replay: Timer,

    /// Where the window puts its notices while this page covers it.
    pub notices: adw::Bin,
    flap: adw::Flap,
    next: gtk::Button,
    board: Controller<Board>,
    commentary: Controller<Commentary>,
    notebook: Controller<Notebook>,
    set_up: Controller<SetUp>,
    finder: Controller<FinderCard>,
    search: Controller<SearchCard>,
    lines: Controller<LinesCard>,
    panel: Controller<Panel>,
    explorer: Lazy<ExplorerPanel>,
    search_window: Option<Controller<SearchWindow>>,
    tools: Tools,
}

#[relm4::component(pub)]
impl SimpleComponent for StudyPage {
    type Init = Transfer;
    type Input = Input;
    type Output = ();

    view! {
        gtk::Box {
            set_orientation: Vertical,
            add_css_class: "background",
            connect_unmap => Input::Event(Event::Hidden),
            add_controller: keys::controller(&events, model.board.widget()),

            adw::HeaderBar {
                #[wrap(Some)]
                set_title_widget = &adw::Bin {
                    adw::WindowTitle {
                        // The buttons leave it no room on a phone, where the side panel names the players.
                        #[watch]
                        set_visible: !model.context.is_narrow(),
                        #[watch]
                        set_title: &showing::title(&model.page),
                        #[watch]
                        set_subtitle: &showing::subtitle(&model.page),
                    },
                },
                pack_start = &gtk::Button {
                    set_icon_name: "go-previous-symbolic",
                    set_icon_label: &tr!("Back"),
                    connect_clicked => Input::Event(Event::Back),
                },
                pack_start = &gtk::Box {
                    set_spacing: 6,
                    #[watch]
                    set_visible: !model.context.is_narrow(),
                    #[watch]
                    set_sensitive: !model.page.is_setting_up(),

                    gtk::Button {
                        set_icon_name: "edit-undo-symbolic",
                        set_icon_label: &tr!("Undo"),
                        set_focus_on_click: false,
                        #[watch]
                        set_sensitive: model.page.study.can_undo(),
                        connect_clicked => Input::Event(Event::Undo),
                    },
                    gtk::Button {
                        set_icon_name: "edit-redo-symbolic",
                        set_icon_label: &tr!("Redo"),
                        set_focus_on_click: false,
                        #[watch]
                        set_sensitive: model.page.study.can_redo(),
                        connect_clicked => Input::Event(Event::Redo),
                    },
                },
                pack_end: &menus::button("view-more-symbolic", &tr!("Game Menu"), tools::menu),
                #[name = "list_toggle"]
                pack_end = &gtk::ToggleButton {
                    set_icon_name: "view-list-symbolic",
                    set_icon_label: &tr!("Moves"),
                    #[watch]
                    set_visible: model.context.is_narrow(),
                },
                pack_end = &gtk::ToggleButton {
                    set_icon_name: "document-edit-symbolic",
                    set_icon_label: &tr!("Comments and Marks"),
                    set_focus_on_click: false,
                    #[watch]
                    set_active: matches!(model.page.mode, Mode::Writing(_) | Mode::SettingUp(_)),
                    connect_clicked => Input::Event(Event::SwitchNotes),
                },
                pack_end = &gtk::Box {
                    #[watch]
                    set_visible: model.page.can_find_wins(),
                    #[watch]
                    set_sensitive: !model.page.is_setting_up(),

                    gtk::ToggleButton {
                        set_label: &tr!("Find Win"),
                        set_focus_on_click: false,
                        #[watch]
                        set_visible: !model.context.is_narrow(),
                        #[watch]
                        set_active: model.page.finder().is_some(),
                        connect_clicked => Input::Event(Event::SwitchFinder),
                    },
                    gtk::ToggleButton {
                        set_icon_name: "edit-find-symbolic",
                        set_icon_label: &tr!("Find Win"),
                        set_focus_on_click: false,
                        #[watch]
                        set_visible: model.context.is_narrow(),
                        #[watch]
                        set_active: model.page.finder().is_some(),
                        connect_clicked => Input::Event(Event::SwitchFinder),
                    },
                },
            },
            append: &model.notices,
            gtk::Overlay {
                add_overlay = &gtk::ProgressBar {
                    set_valign: Align::Start,
                    set_accessible_name: &tr!("Analysis Progress"),
                    add_css_class: "osd",
                    #[watch]
                    set_visible: model.page.analysis.stage == Stage::Running,
                    #[watch]
                    set_fraction: model.page.analysis.share_done(),
                },
                #[local_ref]
                flap -> adw::Flap {
                    #[wrap(Some)]
                    set_flap = &gtk::Stack {
                        set_hexpand: false,
                        set_hhomogeneous: false,
                        set_vhomogeneous: false,
                        add_child: model.panel.widget(),
                        add_child: model.explorer.widget(),
                        #[watch]
                        set_visible_child: if model.page.explorer.is_shown { model.explorer.widget() } else { model.panel.widget().upcast_ref() },
                    },

                    #[wrap(Some)]
                    set_content = &gtk::Box {
                        set_orientation: Vertical,
                        set_hexpand: true,
                        add_css_class: "table",

                        gtk::ScrolledWindow {
                            set_vexpand: true,
                            set_hscrollbar_policy: PolicyType::Never,

                            gtk::Box {
                                set_orientation: Vertical,
                                set_spacing: 9,
                                add_css_class: "play-area",
                                #[watch]
                                set_class_active: ("compact", model.context.is_narrow()),

                                append: model.board.widget(),
                                adw::Clamp {
                                    set_maximum_size: 760,
                                    set_tightening_threshold: 760,

                                    // The card's height is fixed, so that the board's is too.
                                    gtk::ScrolledWindow {
                                        set_vexpand: false,
                                        set_hscrollbar_policy: PolicyType::Never,
                                        set_overlay_scrolling: false,
                                        set_overflow: gtk::Overflow::Hidden,
                                        set_css_classes: &["card", "commentary"],

                                        gtk::Stack {
                                            set_hhomogeneous: false,
                                            set_vhomogeneous: false,
                                            add_css_class: "padded",

                                            add_child: model.commentary.widget(),
                                            add_child: model.notebook.widget(),
                                            add_child: model.set_up.widget(),
                                            add_child: model.finder.widget(),
                                            add_child: model.search.widget(),
                                            add_child: model.lines.widget(),
                                            #[watch]
                                            set_visible_child: match model.page.mode {
                                                Mode::Reading => model.commentary.widget(),
                                                Mode::Writing(_) => model.notebook.widget(),
                                                Mode::SettingUp(_) => model.set_up.widget(),
                                                Mode::Finding(_) => model.finder.widget(),
                                                Mode::Searching(_) => model.search.widget(),
                                                Mode::Lines(..) => model.lines.widget(),
                                            },
                                        },
                                    },
                                },
                            },
                        },
                        gtk::ActionBar {
                            #[watch]
                            set_sensitive: !model.page.is_setting_up(),

                            pack_start = &gtk::Box {
                                add_css_class: "linked",

                                gtk::Button {
                                    set_icon_name: "go-previous-symbolic",
                                    set_icon_label: &tr!("Previous Move"),
                                    connect_clicked => Input::Event(Event::Step(-1)),
                                },
                                gtk::Button {
                                    #[watch]
                                    set_icon_name: if model.page.is_replaying { "media-playback-pause-symbolic" } else { "media-playback-start-symbolic" },
                                    #[watch]
                                    set_icon_label: &if model.page.is_replaying { tr!("Pause") } else { tr!("Replay") },
                                    connect_clicked => Input::Event(Event::ReplayOrPause),
                                },
                                #[local_ref]
                                next -> gtk::Button {
                                    set_icon_name: "go-next-symbolic",
                                    set_icon_label: &tr!("Next Move"),
                                    connect_clicked => Input::Event(Event::Step(1)),
                                },
                            },
                            pack_start = &gtk::Button {
                                set_shrinking_label: &tr!("Next Mistake"),
                                #[watch]
                                set_visible: !model.context.is_narrow(),
                                #[watch]
                                set_sensitive: model.page.has_mistakes(),
                                connect_clicked => Input::Event(Event::NextMistake),
                            },
                            pack_start: &legend::button(),
                            #[name = "retry"]
                            pack_end = &gtk::Button {
                                #[watch]
                                set_shrinking_label: &if model.page.retry_point() == model.page.study.plies() { tr!("Play On") } else { tr!("Retry from Here") },
                                add_css_class: "suggested-action",
                                connect_clicked => Input::Event(Event::Retry),
                            },
                        },
                    },
                },
            },
        }
    }

    fn init(
        transfer: Transfer,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let context = transfer.context.clone();
        let input = sender.input_sender();
        context.shell.subscribe(input, Input::Changed);
        let events = background::relay(input, Input::Event);
        let background = background::delivering_to(input, Input::Done);
        let mut page = Model::new(&transfer.library, context.plugins.launcher.clone(), background);
        page.adapt(&context.settings.get(), context.catalog());
        let model = StudyPage {
            page,
            replay: Timer::default(),
            notices: adw::Bin::new(),
            flap: layout::flap(gtk::PackType::End, context.is_narrow()),
            next: gtk::Button::new(),
            board: Board::builder().launch(()).forward(&events, Event::Touch),
            commentary: Commentary::builder().launch(()).forward(input, Input::Event),
            notebook: Notebook::builder().launch(()).forward(input, Input::Event),
            set_up: SetUp::builder().launch(()).forward(input, Input::Event),
            finder: FinderCard::builder().launch(()).forward(input, Input::Event),
            search: SearchCard::builder().launch(()).forward(input, Input::Event),
            lines: LinesCard::builder().launch(()).forward(input, Input::Event),
            explorer: Lazy::forwarding(context.shell.window.clone(), input, Input::Event),
            search_window: None,
            tools: Tools::install(&root, input),
            panel: Panel::builder().launch(()).forward(input, Input::Event),
            context,
            transfer,
        };
        // In a low window the page scrolls, rather than shrink the board past reading.
        model.board.widget().set_height_request(220);
        let flap = &model.flap;
        let next = &model.next;
        let widgets = view_output!();
        board::take_digits(model.board.widget(), &root);
        for card in [
            model.commentary.widget(),
            model.notebook.widget(),
            model.set_up.widget(),
            model.finder.widget(),
            model.search.widget(),
            model.lines.widget(),
        ] {
            card.expose_only_while_shown();
        }
        model.panel.widget().expose_only_while_shown();
        layout::bind_flap(flap, &widgets.list_toggle);
        double_click::count_once(&widgets.retry);
        double_click::count_once(model.board.widget());
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let was_exploring = self.page.explorer.is_shown;
        let effects = match input {
            Input::Event(event) => self.page.handle(event),
            Input::Done(delivery) => match delivery.into_current() {
                Some(event) => self.page.handle(event),
                None => return,
            },
            Input::Merge => return self.merge(sender.input_sender().clone()),
            Input::ShowSearch => return self.show_search(),
            Input::Share(share) => return self.share(share),
            Input::Changed(Change::Library(_)) if self.page.is_behind() => {
                self.page.handle(Event::LibraryChanged)
            }
            Input::Changed(Change::PluginFiles) => self.page.handle(Event::PluginFilesChanged),
            Input::Changed(Change::Catalog | Change::Settings) => {
                self.page.adapt(&self.context.settings.get(), self.context.catalog())
            }
            Input::Changed(Change::Width) => {
                layout::fold(&self.flap, self.context.is_narrow());
                Vec::new()
            }
            Input::Changed(_) => return,
        };
        if self.page.explorer.is_shown && !was_exploring {
            layout::once_sized(&self.flap, |flap| flap.set_reveal_flap(true));
        }
        for effect in effects {
            self.perform(effect, sender.input_sender().clone());
        }
        self.show();
    }
}

/// The button that closes a tool under the board.
fn close_button(page: &Sender<Event>) -> gtk::Button {
    let button =
        gtk::Button::builder().icon_name("window-close-symbolic").css_classes(["flat"]).build();
    button.set_icon_label(&tr!("Close"));
    let page = page.clone();
    button.connect_clicked(move |_| page.emit(Event::Escape));
    button
}

impl StudyPage {
    fn merge(&self, input: Sender<Input>) {
        let study = &self.page.study;
        let read_for = study.open_game().clone();
        self.transfer.choose_to_merge(study.game().board_at(0), move |game| {
            input.emit(Input::Event(Event::Merge(read_for, Box::new(game))));
        });
    }

    fn show_search(&mut self) {
        let appearance = self.page.appearance();
        let window = self.search_window.get_or_insert_with(|| {
            SearchWindow::builder().launch((self.context.clone(), appearance)).detach()
        });
        let board = Box::new(self.page.study.board().clone());
        window.emit(watch::Input::Open(board, appearance, self.context.catalog()));
    }

    fn share(&self, share: Share) {
        let study = &self.page.study;
        let game = match share {
            Share::Copy | Share::Animation => study.line_as_game(),
            Share::Save | Share::SaveAs | Share::Picture | Share::WebPage => study.saved().clone(),
        };
        let scene =
            showing::scene(&self.page, &self.context.preferences()).turned_by(self.page.turned);
        self.transfer.share(share, game, Some(study.open_game().clone()), scene);
    }
}
