//! The card of Deep Analysis: the best lines, each with its value and its depth.

use inarow_coach::lines::MOST_LINES;
use inarow_model::study::Event;

use crate::prelude::*;

#[derive(Debug, Default)]
pub struct State {
    pub heading: String,
    pub is_searching: bool,
    pub lines: Vec<ShownLine>,
}

#[derive(Debug)]
pub struct ShownLine {
    pub value: String,
    pub depth: String,
    pub moves: String,
}

pub struct LinesCard {
    state: State,
    rows: [Row; MOST_LINES],
}

struct Row {
    button: gtk::Button,
    value: gtk::Label,
    moves: gtk::Label,
    depth: gtk::Label,
}

#[relm4::component(pub)]
impl SimpleComponent for LinesCard {
    type Init = ();
    type Input = State;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            add_css_class: "lines",

            gtk::Box {
                set_spacing: 9,

                layout::line("heading") -> gtk::Label {
                    #[watch]
                    set_label: &model.state.heading,
                },
                gtk::Spinner {
                    #[watch]
                    set_spinning: model.state.is_searching,
                },
                append: &super::close_button(sender.output_sender()),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let rows = std::array::from_fn(|rank| Row::new(rank, sender.output_sender().clone()));
        let model = LinesCard { state: State::default(), rows };
        let widgets = view_output!();
        let values = gtk::SizeGroup::new(gtk::SizeGroupMode::Horizontal);
        for row in &model.rows {
            values.add_widget(&row.value);
            root.append(&row.button);
        }
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: State, _: ComponentSender<Self>) {
        for (rank, row) in self.rows.iter().enumerate() {
            row.button.set_visible(rank < state.lines.len());
            if let Some(ShownLine { value, depth, moves }) = state.lines.get(rank) {
                row.value.set_label(value);
                row.moves.set_label(moves);
                row.depth.set_label_or_hide(depth);
                row.button.set_accessible_name(&format!("{value}: {moves}"));
                row.button.set_accessible_description(depth);
            }
        }
        self.state = state;
    }
}

impl Row {
    fn new(rank: usize, page: Sender<Event>) -> Row {
        relm4::view! {
            button = gtk::Button {
                set_css_classes: &["flat", "numeric"],
                set_focus_on_click: false,
                set_tooltip: &tr!("Add this line to the variations"),
                connect_clicked => move |_| page.emit(Event::AddLine(rank)),

                gtk::Box {
                    set_spacing: 12,

                    #[name = "value"]
                    gtk::Label {
                        set_xalign: 0.0,
                        set_ellipsize: EllipsizeMode::End,
                    },
                    #[name = "moves"]
                    layout::line("body") -> gtk::Label,
                    #[name = "depth"]
                    gtk::Label {
                        set_css_classes: &["caption", "dim-label"],
                    },
                },
            }
        }
        Row { button, value, moves, depth }
    }
}
