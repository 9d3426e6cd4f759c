//! The side panel: a count of the slips, the chart, the best moves, the tree and the list of moves.

use ai_api::{Board, BySide, MoveValue, Side};
use gtk::prelude::*;
use inarow_coach::{Grade, Judgement, Naming};
use relm4::prelude::*;
use tr::tr;

use super::move_list::{Move, MoveList};
use super::tree::{self, TreeView};
use super::{Input, graph};
use crate::widgets::layout::{self, Shrinking};
use crate::wording;

const BEST_MOVES: usize = 3;

#[derive(Debug)]
pub struct State {
    /// As it was played.
    pub game: Board,
    pub judgements: Vec<Judgement>,
    /// How many of its moves are on the board.
    pub played: usize,
    pub names: BySide<String>,
    pub footnote: (String, Option<String>),
    /// On the board that `values` are for.
    pub to_move: Option<Side>,
    /// The best first.
    pub values: Vec<MoveValue>,
    pub shows_values: bool,
    pub moves: Vec<Move>,
    pub tree: tree::State,
}

pub struct Panel {
    mover: Option<String>,
    summary: String,
    footnote: (String, Option<String>),
    shows_values: bool,
    chart: gtk::DrawingArea,
    best: [gtk::Button; BEST_MOVES],
    tree: TreeView,
    moves: MoveList,
}

#[relm4::component(pub)]
impl SimpleComponent for Panel {
    type Init = ();
    type Input = State;
    type Output = Input;

    view! {
        gtk::ScrolledWindow {
            set_width_request: 300,
            set_hexpand: false,
            set_hscrollbar_policy: gtk::PolicyType::Never,
            add_css_class: "form",

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 6,
                    set_margin_all: 12,

                    layout::paragraph() -> gtk::Label {
                        #[watch]
                        set_label: &model.summary,
                    },
                    append: &model.chart,
                    gtk::Box {
                        set_height_request: 34,

                        layout::paragraph() -> gtk::Label {
                            set_hexpand: true,
                            set_yalign: 0.5,
                            set_css_classes: &["caption", "dim-label"],
                            #[watch]
                            set_label: &model.footnote.0,
                        },
                        gtk::Button {
                            #[watch]
                            set_visible: model.footnote.1.is_some(),
                            #[watch]
                            set_label: model.footnote.1.as_deref().unwrap_or_default(),
                            connect_clicked[sender] => move |_| sender.output_sender().emit(Input::AnalyseOrCancel),
                        },
                    },
                    gtk::Box {
                        layout::line() -> gtk::Label {
                            add_css_class: "heading",
                            #[watch]
                            set_label: &model.mover.as_ref().map(|piece| tr!("Best for {piece}", piece)).unwrap_or_default(),
                        },
                        gtk::ToggleButton {
                            set_label: &tr!("Show"),
                            #[watch]
                            set_sensitive: model.mover.is_some(),
                            set_tooltip: &tr!("Mark it on the board"),
                            set_focus_on_click: false,
                            #[watch]
                            set_active: model.shows_values,
                            connect_clicked[sender] => move |_| sender.output_sender().emit(Input::SwitchValues),
                        },
                    },
                    #[local_ref]
                    best -> gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        add_css_class: "best-moves",
                    },
                    append: &model.tree.area,
                },
                gtk::Separator,
                gtk::ScrolledWindow {
                    set_vexpand: true,
                    set_min_content_height: 110,
                    set_hscrollbar_policy: gtk::PolicyType::Never,
                    set_child: Some(&model.moves.list),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (page, best) = (sender.output_sender(), &gtk::Box::default());
        let button = |rank| {
            let (button, page) =
                (gtk::Button::builder().css_classes(["flat", "numeric"]), page.clone());
            let button = button.focus_on_click(false).build();
            button.connect_clicked(move |_| page.emit(Input::PlayBest(rank)));
            best.append(&button);
            button
        };
        let model = Panel {
            mover: None,
            summary: String::new(),
            footnote: Default::default(),
            shows_values: false,
            chart: graph::area(page),
            best: std::array::from_fn(button),
            tree: TreeView::new(page),
            moves: MoveList::new(page),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: State, _: ComponentSender<Self>) {
        self.summary = Side::BOTH.map(|side| tally(&state, side)).join("\n");
        self.chart.set_draw_func(graph::plot(
            &state.game,
            &state.judgements,
            state.played,
            state.tree.appearance,
        ));
        for (rank, button) in self.best.iter().enumerate() {
            let label = |it: &MoveValue| {
                format!(
                    "{} · {}",
                    Naming::of(state.game.rules()).subject(it.cell),
                    wording::value(it.value)
                )
            };
            let label = state.values.get(rank).map(label);
            button.set_visible(label.is_some());
            button.set_shrinking_label(&label.unwrap_or_default());
            button.child().and_downcast::<gtk::Label>().inspect(|label| label.set_xalign(0.0));
        }
        self.mover =
            state.to_move.map(|side| wording::piece_name(state.tree.appearance.piece(side)));
        (self.footnote, self.shows_values) = (state.footnote, state.shows_values);
        self.moves.show(state.moves, state.tree.plies);
        self.tree.show(state.tree);
    }
}

fn tally(state: &State, side: Side) -> String {
    let own = (0..).zip(&state.judgements).filter(|&(ply, _)| state.game.side_at(ply) == side);
    let count = |counts: fn(&Judgement) -> bool| own.clone().filter(|(_, it)| counts(it)).count();
    let oversights = count(|it| it.oversight.is_some());
    let mistakes = count(|it| {
        it.oversight.is_none() && it.slip.is_some_and(|slip| slip.grade == Grade::Mistake)
    });
    let doubtful = count(Judgement::is_flagged) - oversights - mistakes;
    let counts = [
        (oversights > 0).then(|| tr!("{n} oversight" | "{n} oversights" % oversights)),
        (mistakes > 0 || oversights == 0).then(|| tr!("{n} mistake" | "{n} mistakes" % mistakes)),
        (doubtful > 0).then(|| tr!("{n} doubtful move" | "{n} doubtful moves" % doubtful)),
    ];
    format!("{}: {}", state.names[side], Vec::from_iter(counts.into_iter().flatten()).join(", "))
}
