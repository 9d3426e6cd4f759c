//! The side panel: a count of the slips, the chart, the best moves, the tree and the list of moves.

use ai_api::Board;
use inarow_coach::Judgement;
use inarow_model::study::Event;

use super::graph;
use super::move_list::{Move, MoveList};
use super::tree::{self, TreeView};
use crate::prelude::*;

pub const BEST_MOVES: usize = 3;

#[derive(Debug)]
pub struct State {
    pub labels: Labels,
    /// The game as it was played.
    pub game: Board,
    pub judgements: Vec<Judgement>,
    /// How many of the game's moves are on the board.
    pub played: usize,
    pub best_moves: Vec<String>,
    pub moves: Vec<Move>,
    pub tree: tree::State,
}

#[derive(Debug, Default)]
pub struct Labels {
    pub summary: String,
    pub footnote: String,
    /// The button that starts or cancels the review.
    pub button: Option<String>,
    /// The piece that the best moves are for.
    pub mover: Option<String>,
    pub shows_values: bool,
}

pub struct Panel {
    labels: Labels,
    chart: gtk::DrawingArea,
    best: [gtk::Button; BEST_MOVES],
    tree: TreeView,
    moves: MoveList,
}

#[relm4::component(pub)]
impl SimpleComponent for Panel {
    type Init = ();
    type Input = State;
    type Output = Event;

    view! {
        gtk::ScrolledWindow {
            set_width_request: 300,
            set_hexpand: false,
            set_hscrollbar_policy: PolicyType::Never,
            add_css_class: "form",

            gtk::Box {
                set_orientation: Vertical,

                gtk::Box {
                    set_orientation: Vertical,
                    set_spacing: 6,
                    set_margin_all: 12,

                    layout::paragraph("") -> gtk::Label {
                        #[watch]
                        set_label: &model.labels.summary,
                    },
                    append: &model.chart,
                    gtk::Box {
                        set_height_request: 34,

                        layout::paragraph("caption dim-label") -> gtk::Label {
                            set_hexpand: true,
                            set_yalign: 0.5,
                            #[watch]
                            set_label: &model.labels.footnote,
                        },
                        gtk::Button {
                            #[watch]
                            set_visible: model.labels.button.is_some(),
                            #[watch]
                            set_label: model.labels.button.as_deref().unwrap_or_default(),
                            output_on_click: (&sender, || Event::AnalyseOrCancel),
                        },
                    },
                    gtk::Box {
                        layout::line("heading") -> gtk::Label {
                            #[watch]
                            set_label: &model.labels.mover.as_ref().map(|piece| tr!("Best for {piece}", piece)).unwrap_or_default(),
                        },
                        gtk::ToggleButton {
                            set_label: &tr!("Show"),
                            #[watch]
                            set_sensitive: model.labels.mover.is_some(),
                            set_tooltip: &tr!("Mark it on the board"),
                            set_focus_on_click: false,
                            #[watch]
                            set_active: model.labels.shows_values,
                            output_on_click: (&sender, || Event::SwitchValues),
                        },
                    },
                    #[local_ref]
                    best -> gtk::Box {
                        set_orientation: Vertical,
                        add_css_class: "best-moves",
                    },
                    append: &model.tree.area,
                },
                gtk::Separator,
                gtk::ScrolledWindow {
                    set_vexpand: true,
                    set_min_content_height: 110,
                    set_hscrollbar_policy: PolicyType::Never,
                    set_child: Some(&model.moves.list),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let page = sender.output_sender();
        let best = &gtk::Box::default();
        let button = |rank| {
            let button = gtk::Button::builder().css_classes(["flat", "numeric"]);
            let button = button.focus_on_click(false).build();
            let page = page.clone();
            button.connect_clicked(move |_| page.emit(Event::PlayBest(rank)));
            best.append(&button);
            button
        };
        let model = Panel {
            labels: Labels::default(),
            chart: graph::area(page),
            best: std::array::from_fn(button),
            tree: TreeView::new(page),
            moves: MoveList::new(page),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: State, _: ComponentSender<Self>) {
        let plot = graph::plot(&state.game, &state.judgements, state.played, state.tree.appearance);
        self.chart.set_draw_func(plot);
        for (rank, button) in self.best.iter().enumerate() {
            button.set_visible(rank < state.best_moves.len());
            button.set_shrinking_label(state.best_moves.get(rank).map_or("", String::as_str));
            if let Some(label) = button.child().and_downcast::<gtk::Label>() {
                label.set_xalign(0.0);
            }
        }
        self.labels = state.labels;
        self.moves.show(state.moves, state.tree.plies);
        self.tree.show(state.tree);
    }
}
