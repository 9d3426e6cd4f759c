//! The side panel: a count of the slips, the chart, and the moves with a badge on each slip.

use ai_api::{Board, BySide, Side};
use gtk::prelude::*;
use inarow_core::coach::{Grade, Judgement, Naming};
use relm4::prelude::*;
use tr::tr;

use super::{Input, graph};
use crate::ui::board::appearance::Appearance;
use crate::ui::board::paint::pieces;
use crate::ui::widgets::accessible::Accessible;
use crate::ui::widgets::layout;
use crate::ui::wording;

#[derive(Debug)]
pub struct State {
    pub game: Board,
    pub judgements: Vec<Judgement>,
    pub plies: usize,
    pub appearance: Appearance,
    pub names: BySide<String>,
    /// Who analyses, or how far that has got.
    pub footnote: String,
    /// The label of the button that starts or cancels the analysis.
    pub button: Option<String>,
}

struct Row {
    /// Such as `3. h8`.
    name: String,
    grade: Option<Grade>,
    widget: gtk::ListBoxRow,
    badge: gtk::Label,
}

pub struct MoveList {
    rows: Vec<Row>,
    shown: Option<State>,
    chart: gtk::DrawingArea,
    list: gtk::ListBox,
    selected: gtk::glib::SignalHandlerId,
}

#[relm4::component(pub)]
impl SimpleComponent for MoveList {
    type Init = ();
    type Input = State;
    type Output = Input;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_width_request: 290,
            set_hexpand: false,
            add_css_class: "form",

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 9,
                set_margin_all: 12,

                layout::paragraph() -> gtk::Label {
                    #[watch]
                    set_label: &model.shown.as_ref().map(summary).unwrap_or_default(),
                },
                append: &model.chart,
                gtk::Box {
                    set_height_request: 34,

                    layout::paragraph() -> gtk::Label {
                        set_hexpand: true,
                        set_yalign: 0.5,
                        set_css_classes: &["caption", "dim-label"],
                        #[watch]
                        set_label: model.shown.as_ref().map_or("", |state| &state.footnote),
                    },
                    gtk::Button {
                        #[watch]
                        set_visible: model.button().is_some(),
                        #[watch]
                        set_label: model.button().unwrap_or_default(),
                        connect_clicked[sender] => move |_| sender.output_sender().emit(Input::AnalyseOrCancel),
                    },
                },
            },
            gtk::Separator,
            gtk::ScrolledWindow {
                set_vexpand: true,
                set_hscrollbar_policy: gtk::PolicyType::Never,
                set_child: Some(&model.list),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let list = gtk::ListBox::builder().css_classes(["navigation-sidebar", "numeric"]).build();
        list.set_accessible_name(&tr!("Moves"));
        let (chart, output) = (graph::area(sender.output_sender()), sender.output_sender().clone());
        let selected = list.connect_row_selected(move |_, row| {
            row.inspect(|row| _ = output.send(Input::Seek(row.index() as usize + 1)));
        });
        let model = MoveList { rows: Vec::new(), shown: None, chart, list, selected };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: State, _: ComponentSender<Self>) {
        self.list.block_signal(&self.selected);
        let is_same = |old: &State| old.game == state.game && old.appearance == state.appearance;
        if !self.shown.as_ref().is_some_and(is_same) {
            layout::empty(&self.list);
            let new_row = |ply| Row::new(&state.game, ply, state.appearance);
            self.rows = (0..state.judgements.len()).map(new_row).collect();
            self.rows.iter().for_each(|row| self.list.append(&row.widget));
        }
        for (row, judgement) in self.rows.iter_mut().zip(&state.judgements) {
            let grade = judgement.slip.map(|slip| slip.grade);
            if std::mem::replace(&mut row.grade, grade) != grade {
                row.describe();
            }
        }
        let shown = state.plies.checked_sub(1).map(|ply| &self.rows[ply].widget);
        if self.list.selected_row().as_ref() != shown {
            self.list.select_row(shown);
            shown.inspect(|row| self.scroll_to(row));
        }
        self.list.unblock_signal(&self.selected);
        self.chart.set_draw_func(graph::plot(
            &state.game,
            &state.judgements,
            state.plies,
            state.appearance,
        ));
        self.shown = Some(state);
    }
}

impl MoveList {
    fn button(&self) -> Option<&str> {
        self.shown.as_ref()?.button.as_deref()
    }

    fn scroll_to(&self, row: &gtk::ListBoxRow) {
        // On a tick, since a new row has no place until it has been laid out.
        row.add_tick_callback(|row, _| {
            let list = row.parent().and_downcast::<gtk::ListBox>();
            let place = list.and_then(|list| list.adjustment().zip(row.compute_bounds(&list)));
            let Some((scroll, place)) = place.filter(|_| row.height() > 0) else {
                return row.parent().is_some().into();
            };
            scroll.clamp_page(place.y().into(), (place.y() + 1.5 * place.height()).into());
            gtk::glib::ControlFlow::Break
        });
    }
}

impl Row {
    fn new(game: &Board, ply: usize, appearance: Appearance) -> Row {
        let label = Naming::of(game.rules()).label(game.moves()[ply]);
        relm4::view! {
            widget = gtk::ListBoxRow {
                gtk::Box {
                    set_spacing: 9,

                    gtk::Label {
                        set_label: &(ply + 1).to_string(),
                        set_width_chars: 3,
                        set_xalign: 1.0,
                        add_css_class: "dim-label",
                    },
                    layout::decoration(20, 20) -> gtk::DrawingArea {
                        set_draw_func: pieces::icon(Some(appearance.piece(game.side_at(ply)))),
                    },
                    gtk::Label {
                        set_label: &label,
                        set_xalign: 0.0,
                        set_hexpand: true,
                    },
                    #[name = "badge"]
                    gtk::Label {
                        set_valign: gtk::Align::Center,
                    },
                },
            }
        }
        let row = Row { name: format!("{}. {label}", ply + 1), grade: None, widget, badge };
        row.describe();
        row
    }

    fn describe(&self) {
        let grade = self.grade.map(wording::grade).unwrap_or_default();
        self.badge.set_label(&grade);
        self.badge.set_visible(self.grade.is_some());
        self.badge.set_css_classes(&badge_classes(self.grade));
        self.widget.set_accessible_name(format!("{} {grade}", self.name).trim_end());
    }
}

/// Solid for a proof and outlined for an estimate, as on the board.
pub fn badge_classes(grade: Option<Grade>) -> [&'static str; 3] {
    ["badge", "caption-heading", if grade == Some(Grade::Mistake) { "proven" } else { "estimated" }]
}

fn summary(state: &State) -> String {
    let count = |side: Side| {
        let own =
            (0..).zip(&state.judgements).filter(move |&(ply, _)| state.game.side_at(ply) == side);
        let graded = |grade| {
            own.clone().filter(|(_, it)| it.slip.is_some_and(|slip| slip.grade == grade)).count()
        };
        let mistakes = tr!("{n} mistake" | "{n} mistakes" % graded(Grade::Mistake));
        let counts = match (graded(Grade::Mistake), graded(Grade::Doubtful)) {
            (_, 0) => mistakes,
            (0, doubtful) => tr!("{n} doubtful move" | "{n} doubtful moves" % doubtful),
            (_, doubtful) => format!(
                "{mistakes}, {}",
                tr!("{n} doubtful move" | "{n} doubtful moves" % doubtful)
            ),
        };
        format!("{}: {counts}", state.names[side])
    };
    let [first, second] = Side::BOTH.map(count);
    format!("{first}\n{second}")
}
