//! Study: one game to step through and to try moves in, with what the coach finds as it finds it.

mod analysis;
mod comment;
mod commentary;
mod editing;
mod graph;
mod keys;
mod move_list;
mod navigation;
mod notebook;
mod panel;
mod set_up;
mod showing;
mod tree;

use std::rc::Rc;

use adw::prelude::*;
use ai_api::{Cell, MoveValue, Rules};
use analysis::{Analysis, Stage};
use comment::View;
use commentary::Commentary;
use inarow_base::job::Token;
use inarow_coach::{Advice, Adviser, Finding, Found, landmarks};
use inarow_game::Mark;
use inarow_host::EngineError;
use inarow_model::library::OpenGame;
use inarow_model::study::{Deletion, Editor, Study};
use notebook::Notebook;
use panel::Panel;
use relm4::prelude::*;
use set_up::SetUp;
use tr::tr;

use crate::actions::Share;
use crate::board::{self, Board, legend};
use crate::services::{Change, Request, Services};
use crate::widgets::accessible::Accessible;
use crate::widgets::layout::{self, Shrinking};
use crate::widgets::timer::Timer;
use crate::widgets::{double_click, menus};
use crate::{transfer, wording};

#[derive(Debug)]
pub enum Input {
    Open(OpenGame),
    Share(Share),
    Changed(Change),
    Back,
    /// Leaves the notes or the set-up, or else the page.
    Escape,
    Hidden,

    /// Shows the position after so many moves of the line.
    Seek(usize),
    /// The same for a share of the game, from 0 to 1.
    SeekShare(f64),
    Step(isize),
    Variation(isize),
    /// Shows the position after these moves.
    GoTo(Vec<Cell>),
    NextMistake,
    ReplayOrPause,
    ReplayTick,

    View(View),
    Explain,
    SwitchValues,
    AnalyseOrCancel,
    Retry,

    Touch(Cell),
    /// By its rank in the analysis.
    PlayBest(usize),
    SwitchNotes,
    Tool(Option<Mark>),
    /// The text of the field, before and after a key.
    Comment {
        old: String,
        new: String,
    },
    Delete,
    Undo(Box<Deletion>),
    BeginSetUp,
    SetUp(set_up::Edit),
}

#[derive(Debug)]
pub enum News {
    Found(Found),
    Reviewed(Result<(), EngineError>),
    Live(Finding),
}

enum Mode {
    Reading,
    /// With the mark that a click makes, in place of a move.
    Writing(Option<Mark>),
    SettingUp(Editor),
}

/// What the live analysis says of one position.
#[derive(Default)]
struct Live {
    board: Option<ai_api::Board>,
    values: Vec<MoveValue>,
    favourite: Option<Advice>,
}

pub struct StudyPage {
    services: Rc<Services>,
    study: Study,
    analysis: Analysis,
    adviser: Adviser,
    live: Live,
    shows_values: bool,
    mode: Mode,
    view: View,
    is_open: bool,
    /// Until the user moves about, the page keeps to the turning point.
    untouched: bool,
    replay: Option<Timer>,

    /// Where the window puts its notices while this page covers it.
    pub notices: adw::Bin,
    flap: adw::Flap,
    next: gtk::Button,
    board: Controller<Board>,
    commentary: Controller<Commentary>,
    notebook: Controller<Notebook>,
    set_up: Controller<SetUp>,
    panel: Controller<Panel>,
}

#[relm4::component(pub)]
impl Component for StudyPage {
    type Init = Rc<Services>;
    type Input = Input;
    type Output = ();
    type CommandOutput = (Token, News);

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            add_css_class: "background",
            connect_unmap => Input::Hidden,
            add_controller: keys::controller(sender.input_sender(), model.board.widget()),

            adw::HeaderBar {
                #[wrap(Some)]
                set_title_widget = &adw::WindowTitle {
                    #[watch]
                    set_title: &wording::versus(&model.roster(&model.services.catalog()).full_names()),
                    #[watch]
                    set_subtitle: &model.outcome(),
                },
                pack_start = &gtk::Button {
                    set_icon_name: "go-previous-symbolic",
                    set_icon_label: &tr!("Back"),
                    connect_clicked => Input::Back,
                },
                pack_end: &menus::button("view-more-symbolic", &tr!("Game Menu"), menus::sharing),
                #[name = "list_toggle"]
                pack_end = &gtk::ToggleButton {
                    set_icon_name: "view-list-symbolic",
                    set_icon_label: &tr!("Moves"),
                    #[watch]
                    set_visible: model.services.is_narrow(),
                },
                pack_end = &gtk::ToggleButton {
                    set_icon_name: "document-edit-symbolic",
                    set_icon_label: &tr!("Comments and Marks"),
                    set_focus_on_click: false,
                    #[watch]
                    set_active: !matches!(model.mode, Mode::Reading),
                    connect_clicked => Input::SwitchNotes,
                },
            },
            append: &model.notices,
            gtk::Overlay {
                add_overlay = &gtk::ProgressBar {
                    set_valign: gtk::Align::Start,
                    set_accessible_name: &tr!("Analysis Progress"),
                    add_css_class: "osd",
                    #[watch]
                    set_visible: model.analysis.stage == Stage::Running,
                    #[watch]
                    set_fraction: model.analysis.share_done(),
                },
                #[local_ref]
                flap -> adw::Flap {
                    set_flap: Some(model.panel.widget()),

                    #[wrap(Some)]
                    set_content = &gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_hexpand: true,
                        add_css_class: "table",

                        gtk::ScrolledWindow {
                            set_vexpand: true,
                            set_hscrollbar_policy: gtk::PolicyType::Never,

                            gtk::Box {
                                set_orientation: gtk::Orientation::Vertical,
                                set_spacing: 9,
                                add_css_class: "play-area",
                                #[watch]
                                set_class_active: ("compact", model.services.is_narrow()),

                                append: model.board.widget(),
                                adw::Clamp {
                                    set_maximum_size: 760,
                                    set_tightening_threshold: 760,

                                    gtk::Stack {
                                        set_vexpand: false,
                                        set_hhomogeneous: false,
                                        set_vhomogeneous: false,
                                        set_css_classes: &["card", "padded", "commentary"],

                                        add_child: model.commentary.widget(),
                                        add_child: model.notebook.widget(),
                                        add_child: model.set_up.widget(),
                                        #[watch]
                                        set_visible_child: match model.mode {
                                            Mode::Reading => model.commentary.widget(),
                                            Mode::Writing(_) => model.notebook.widget(),
                                            Mode::SettingUp(_) => model.set_up.widget(),
                                        },
                                    },
                                },
                            },
                        },
                        gtk::ActionBar {
                            #[watch]
                            set_sensitive: !matches!(model.mode, Mode::SettingUp(_)),

                            pack_start = &gtk::Box {
                                add_css_class: "linked",

                                gtk::Button {
                                    set_icon_name: "go-previous-symbolic",
                                    set_icon_label: &tr!("Previous Move"),
                                    connect_clicked => Input::Step(-1),
                                },
                                gtk::Button {
                                    #[watch]
                                    set_icon_name: if model.replay.is_some() { "media-playback-pause-symbolic" } else { "media-playback-start-symbolic" },
                                    #[watch]
                                    set_icon_label: &if model.replay.is_some() { tr!("Pause") } else { tr!("Replay") },
                                    connect_clicked => Input::ReplayOrPause,
                                },
                                #[local_ref]
                                next -> gtk::Button {
                                    set_icon_name: "go-next-symbolic",
                                    set_icon_label: &tr!("Next Move"),
                                    connect_clicked => Input::Step(1),
                                },
                            },
                            pack_start = &gtk::Button {
                                set_shrinking_label: &tr!("Next Mistake"),
                                #[watch]
                                set_visible: !model.services.is_narrow(),
                                #[watch]
                                set_sensitive: landmarks::flagged(&model.analysis.judgements).next().is_some(),
                                connect_clicked => Input::NextMistake,
                            },
                            pack_start: &legend::button(),
                            #[name = "retry"]
                            pack_end = &gtk::Button {
                                #[watch]
                                set_shrinking_label: &if model.retry_point() == model.study.plies() { tr!("Play On") } else { tr!("Retry from Here") },
                                add_css_class: "suggested-action",
                                connect_clicked => Input::Retry,
                            },
                        },
                    },
                },
            },
        }
    }

    fn init(
        services: Rc<Services>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (input, news) = (sender.input_sender(), sender.command_sender().clone());
        services.subscribe(input, Input::Changed);
        let study =
            Study::new(services.library.begin_study(ai_api::Board::new(Rules::TIC_TAC_TOE)));
        let report = move |token, finding| drop(news.send((token, News::Live(finding))));
        let model = StudyPage {
            analysis: Analysis::of(study.game()),
            study,
            adviser: Adviser::new(services.launcher.clone(), report),
            live: Live::default(),
            shows_values: false,
            mode: Mode::Reading,
            view: View::Played,
            is_open: false,
            untouched: true,
            replay: None,
            notices: adw::Bin::new(),
            flap: layout::flap(gtk::PackType::End, services.is_narrow()),
            next: gtk::Button::new(),
            board: Board::builder().launch(()).forward(input, Input::Touch),
            commentary: Commentary::builder().launch(()).forward(input, |input| input),
            notebook: Notebook::builder().launch(()).forward(input, |input| input),
            set_up: SetUp::builder().launch(()).forward(input, |input| input),
            panel: Panel::builder().launch(()).forward(input, |input| input),
            services,
        };
        // In a low window the page scrolls, rather than shrink the board past reading.
        model.board.widget().set_height_request(220);
        let (flap, next) = (&model.flap, &model.next);
        let widgets = view_output!();
        board::take_digits(model.board.widget(), &root);
        [model.commentary.widget(), model.notebook.widget(), model.set_up.widget()]
            .into_iter()
            .for_each(Accessible::expose_only_while_shown);
        layout::bind_flap(flap, &widgets.list_toggle);
        double_click::count_once(&widgets.retry);
        double_click::count_once(model.board.widget());
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        let services = self.services.clone();
        match input {
            Input::Open(game) => self.open(game, &sender),
            Input::Share(Share::Copy) => {
                transfer::share(&services, Share::Copy, self.study.line_as_game(), self.position())
            }
            Input::Share(share) => {
                transfer::share(&services, share, self.study.saved().clone(), self.position())
            }
            Input::Changed(Change::Library(_)) => {
                if !self.is_open || !self.study.catch_up() {
                    return;
                }
            }
            Input::Changed(Change::Catalog) if self.analysis.stage == Stage::Waiting => {
                self.analyse(&sender)
            }
            Input::Changed(Change::PluginFiles) => self.adviser.dismiss(),
            Input::Changed(Change::Width) => layout::fold(&self.flap, services.is_narrow()),
            Input::Changed(Change::Settings) => {}
            Input::Changed(_) => return,
            Input::Escape if !matches!(self.mode, Mode::Reading) => self.switch_notes(),
            Input::Back | Input::Escape => services.request(Request::Back),
            Input::Hidden => {
                (self.is_open, self.replay) = (false, None);
                self.analysis.cancel();
                self.adviser.dismiss();
            }

            Input::Seek(plies) => self.go(|study| study.seek(plies)),
            Input::SeekShare(share) => {
                let plies = (share * self.analysis.judgements.len() as f64).round() as usize;
                self.go(|study| study.seek_in_game(plies));
            }
            Input::Step(steps) => self.step(steps),
            Input::Variation(steps) => self.go(|study| study.switch_variation(steps)),
            Input::GoTo(moves) => self.go(|study| study.go_to(&moves)),
            Input::NextMistake => self.go_to_next_mistake(),
            Input::ReplayOrPause if self.replay.is_some() => self.replay = None,
            Input::ReplayOrPause => self.begin_replay(&sender),
            Input::ReplayTick if self.replay.is_some() => self.replay_step(1, &sender),
            Input::ReplayTick => return,

            Input::View(view) => (self.view, self.untouched, self.replay) = (view, false, None),
            Input::Explain => self
                .comment()
                .motif
                .into_iter()
                .for_each(|it| services.request(Request::Explain(it))),
            Input::SwitchValues => self.shows_values = !self.shows_values,
            Input::AnalyseOrCancel => match self.analysis.stage {
                Stage::Waiting | Stage::Running => self.analysis.cancel(),
                _ => self.analyse(&sender),
            },
            Input::Retry => self.retry(),

            Input::Touch(cell) => self.touch(cell),
            Input::PlayBest(rank) => {
                if let Some(best) = self.live.values.get(rank) {
                    self.play(best.cell);
                }
            }
            Input::SwitchNotes => self.switch_notes(),
            Input::Tool(tool) => self.mode = Mode::Writing(tool),
            Input::Comment { old, new } => self.edit(|study| study.rewrite_comment(old, new)),
            Input::Delete => self.delete(&sender),
            Input::Undo(deletion) => self.undo(&deletion),
            Input::BeginSetUp => self.mode = Mode::SettingUp(Editor::new(self.study.board())),
            Input::SetUp(edit) => self.set_up(edit, &sender),
        }
        if self.analysis.review.game() != self.study.game().board() {
            self.analyse(&sender);
        }
        self.show();
    }

    fn update_cmd(
        &mut self,
        (token, news): (Token, News),
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        let may_turn = matches!(news, News::Found(Found::Oversight(..)) | News::Reviewed(_));
        match news {
            _ if token.is_cancelled() => return,
            News::Found(found) => self.analysis.take(found),
            News::Reviewed(result) => self.analysis.finish(result),
            News::Live(Finding::Values(evaluation, favourite)) => {
                (self.live.values, self.live.favourite) = (evaluation.moves, favourite);
            }
            // The review names the trouble.
            News::Live(_) => return,
        }
        if may_turn && self.untouched {
            self.go_to_turning_point();
        }
        self.show();
    }
}

impl StudyPage {
    /// A game that was here last is found as it was left.
    fn open(&mut self, game: OpenGame, sender: &ComponentSender<Self>) {
        let last = std::mem::replace(&mut self.study, Study::new(game));
        (self.mode, self.view, self.is_open) = (Mode::Reading, View::Played, true);
        self.next.grab_focus();
        if last.game().board() == self.study.game().board() {
            self.study.seek(last.plies().min(last.shared_plies()));
        } else {
            (self.analysis, self.untouched) = (Analysis::of(self.study.game()), true);
        }
        if self.analysis.stage != Stage::Complete {
            self.analyse(sender);
        }
    }

    fn analyse(&mut self, sender: &ComponentSender<Self>) {
        self.analysis.start(self.study.game(), &self.services, sender.command_sender());
    }
}
