//! The Practice page. It shows [`Model`], and reports what the user does.

mod chart;
mod report;

use std::sync::Arc;

use inarow_base::job::Delivery;
use inarow_coach::puzzle::Stage;
use inarow_model::library::{Library, Saver};
use inarow_model::practice::{Effect, Event, Model, words};
use inarow_store::Journal;
use report::Report;

use crate::board::{self, Board, Notes, Scene};
use crate::prelude::*;
use crate::shared::{Change, Context, Notice, Request, background};

#[derive(Debug)]
pub enum Input {
    Event(Event),
    Done(Delivery<Event>),
    Shown,
    Changed(Change),
}

pub struct PracticePage {
    page: Model,
    context: Context,
    saver: Arc<Saver>,
    task: String,
    /// The text under the board. It is announced when it or the task changes.
    remark: String,
    flap: adw::Flap,
    go_on: gtk::Button,
    board: Controller<Board>,
    report: Controller<Report>,
}

#[relm4::component(pub)]
impl SimpleComponent for PracticePage {
    type Init = (Context, Library, Journal, Arc<Saver>);
    type Input = Input;
    type Output = ();

    view! {
        adw::Bin {
            connect_map => Input::Shown,

            #[local_ref]
            flap -> adw::Flap {
                set_flap: Some(model.report.widget()),

                #[wrap(Some)]
                set_content = &gtk::ScrolledWindow {
                    set_hexpand: true,
                    set_hscrollbar_policy: PolicyType::Never,
                    add_css_class: "table",

                    #[name = "table"]
                    gtk::Box {
                        set_orientation: Vertical,
                        add_css_class: "play-area",
                        #[watch]
                        set_class_active: ("compact", model.context.is_narrow()),

                        gtk::Box {
                            set_margin_bottom: 6,

                            #[name = "report_toggle"]
                            gtk::ToggleButton {
                                set_icon_name: "sidebar-show-symbolic",
                                set_icon_label: &tr!("Progress"),
                                set_valign: Align::Center,
                                #[watch]
                                set_visible: model.context.is_narrow(),
                            },
                            gtk::Box {
                                set_orientation: Vertical,
                                add_css_class: "status",
                                #[watch]
                                set_class_active: ("over", model.page.stage() == Some(&Stage::Solved)),

                                layout::line("title-2") -> gtk::Label {
                                    set_xalign: 0.5,
                                    #[watch]
                                    set_label: &model.task,
                                },
                                layout::line("caption dim-label") -> gtk::Label {
                                    set_xalign: 0.5,
                                    #[watch]
                                    set_label: &model.page.attempt.as_ref().map(|it| words::origin(it, model.page.rating_change)).unwrap_or_default(),
                                },
                            },
                        },
                        append: model.board.widget(),
                        adw::Clamp {
                            layout::paragraph("remark") -> gtk::Label {
                                set_xalign: 0.5,
                                set_yalign: 0.5,
                                set_justify: gtk::Justification::Center,
                                #[watch]
                                set_label: &model.remark,
                            },
                        },
                        gtk::Box {
                            set_spacing: 6,
                            set_halign: Align::Center,
                            add_css_class: "buttons",
                            #[watch]
                            set_sensitive: model.page.attempt.is_some(),

                            gtk::Button {
                                set_shrinking_label: &tr!("Show Solution"),
                                #[watch]
                                set_visible: !model.page.is_over(),
                                connect_clicked => Input::Event(Event::GiveUp),
                            },
                            gtk::Button {
                                set_tooltip: &tr!("Read about this motif"),
                                #[watch]
                                set_visible: model.page.is_over() && model.page.theme().is_some(),
                                #[watch]
                                set_shrinking_label: &model.page.theme().map(|theme| theme.title()).unwrap_or_default(),
                                connect_clicked => Input::Event(Event::ExplainTheme),
                            },
                            gtk::Button {
                                set_shrinking_label: &tr!("Study"),
                                #[watch]
                                set_visible: model.page.is_over(),
                                connect_clicked => Input::Event(Event::Study),
                            },
                            #[local_ref]
                            go_on -> gtk::Button {
                                set_focus_on_click: false,
                                #[watch]
                                set_shrinking_label: &if model.page.is_wrong() { tr!("Try Again") } else if model.page.is_over() { tr!("Next Puzzle") } else { tr!("Skip") },
                                #[watch]
                                set_class_active: ("suggested-action", model.page.is_wrong() || model.page.is_over()),
                                connect_clicked => Input::Event(Event::GoOn),
                            },
                        },
                    },
                },
            },
        }
    }

    fn init(
        (context, library, journal, saver): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        context.shell.subscribe(input, Input::Changed);
        let playing = context.settings.get().form.rules();
        let background = background::delivering_to(input, Input::Done);
        let model = PracticePage {
            page: Model::new(playing, journal, library, background),
            task: String::new(),
            remark: String::new(),
            flap: layout::flap(gtk::PackType::Start, context.is_narrow()),
            go_on: gtk::Button::new(),
            board: Board::builder().launch(()).forward(input, |it| Input::Event(Event::Play(it))),
            report: Report::builder().launch(()).forward(input, Input::Event),
            context,
            saver,
        };
        model.board.widget().set_height_request(200);
        let flap = &model.flap;
        let go_on = &model.go_on;
        let widgets = view_output!();
        board::take_digits(model.board.widget(), &root);
        layout::bind_flap(flap, &widgets.report_toggle);
        double_click::count_once(&widgets.table);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, _: ComponentSender<Self>) {
        let effects = match input {
            Input::Event(event) => self.page.handle(event),
            Input::Done(delivery) => match delivery.into_current() {
                Some(event) => self.page.handle(event),
                None => return,
            },
            Input::Changed(Change::Progress) => self.page.handle(Event::Cleared),
            Input::Shown | Input::Changed(Change::Results) if self.flap.is_mapped() => {
                self.remark.clear();
                self.page.handle(Event::Refresh)
            }
            Input::Changed(Change::Width) => {
                return layout::fold(&self.flap, self.context.is_narrow());
            }
            Input::Changed(Change::Catalog) => vec![Effect::ShowProgress],
            Input::Changed(Change::Settings) => Vec::new(),
            Input::Shown | Input::Changed(_) => return,
        };
        self.show(effects.iter().any(|effect| matches!(effect, Effect::Began)));
        for effect in effects {
            self.perform(effect);
        }
    }
}

impl PracticePage {
    fn perform(&self, effect: Effect) {
        match effect {
            Effect::ShowProgress => self.report.emit(report::State {
                progress: self.page.progress.clone(),
                games: self.page.games(),
                catalog: self.context.catalog(),
            }),
            Effect::Flush => self.saver.flush(),
            Effect::Failure(error) => {
                self.context.shell.notify(Notice::Failure(wording::store_failure(&error)));
            }
            Effect::Study(game) => self.context.shell.request(Request::Study(game)),
            Effect::Play(command) => self.context.shell.request(Request::Play(command)),
            Effect::Explain(motif) => self.context.shell.request(Request::Explain(motif)),
            Effect::Began => {}
            Effect::FocusBoard => self.board.emit(board::Input::Focus),
            Effect::FocusGoOn => {
                self.go_on.grab_focus();
            }
        }
    }

    /// A new puzzle is announced even if its task is the same as the last one's.
    fn show(&mut self, is_new_puzzle: bool) {
        let preferences = self.context.preferences();
        let rules = self.page.progress.rules;
        let appearance = Appearance::plain(preferences.look, rules);
        let scene = |board| Scene::labelled(board, appearance, &preferences);
        let Some(attempt) = &self.page.attempt else {
            if self.page.has_read_journal() {
                self.task = tr!("Nothing to Practise");
                self.remark = tr!("Your oversights in this game will come back here as puzzles.");
            }
            return self.board.emit(board::Input::Show(scene(ai_api::Board::new(rules))));
        };
        let piece = wording::piece_name(appearance.piece(attempt.start.to_move()));
        let task = words::task(attempt, &piece);
        let (remark, shown) = words::remark(attempt);
        self.board.emit(board::Input::Show(Scene {
            notes: Notes::of(shown.diagram, shown.line),
            accepts_move: attempt.stage == Stage::Solving,
            is_triumph: attempt.stage == Stage::Solved,
            ..scene(shown.board)
        }));
        let has_changed = is_new_puzzle || task != self.task || remark != self.remark;
        if has_changed && !remark.is_empty() && self.flap.is_mapped() {
            if attempt.stage == Stage::Solving
                && attempt.board != attempt.start
                && let Some(reply) = wording::last_move(&attempt.board, appearance)
            {
                speech::announce(&self.flap, &reply);
            }
            speech::announce(&self.flap, &format!("{task}. {remark}"));
        }
        self.task = task;
        self.remark = remark;
    }
}
