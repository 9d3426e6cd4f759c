//! The list of moves, with a badge on each slip and a count of them above.

use ai_api::{BySide, Cell, Side};
use gtk::prelude::*;
use inarow_core::coach::{Grade, Judgement};
use relm4::prelude::*;
use tr::tr;

use crate::ui::accessible::Accessible;
use crate::ui::appearance::Appearance;
use crate::ui::paint::pieces;
use crate::ui::{page, wording};

#[derive(Debug)]
pub struct State {
    pub judgements: Vec<Judgement>,
    pub plies: usize,
    pub appearance: Appearance,
    pub names: BySide<String>,
    /// Who analyses, or how far that has got.
    pub footnote: String,
}

struct Row {
    cell: Cell,
    grade: Option<Grade>,
    widget: gtk::ListBoxRow,
    badge: gtk::Label,
}

pub struct MoveList {
    rows: Vec<Row>,
    appearance: Option<Appearance>,
    summary: String,
    list: gtk::ListBox,
    selected: gtk::glib::SignalHandlerId,
}

#[relm4::component(pub)]
impl SimpleComponent for MoveList {
    type Init = ();
    type Input = State;
    /// How many moves to show.
    type Output = usize;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_width_request: 250,
            set_hexpand: false,
            add_css_class: "form",

            gtk::Label {
                set_xalign: 0.0,
                set_margin_all: 12,
                set_wrap: true,
                set_wrap_mode: gtk::pango::WrapMode::WordChar,
                set_max_width_chars: 1,
                #[watch]
                set_label: &model.summary,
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
        let selected = list.connect_row_selected(move |_, row| {
            row.inspect(|row| _ = sender.output_sender().send(row.index() as usize + 1));
        });
        let model =
            MoveList { rows: Vec::new(), appearance: None, summary: String::new(), list, selected };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: State, _: ComponentSender<Self>) {
        self.list.block_signal(&self.selected);
        let cells = state.judgements.iter().map(|judgement| judgement.cell);
        let is_same_look = self.appearance.replace(state.appearance) == Some(state.appearance);
        if !is_same_look || !cells.clone().eq(self.rows.iter().map(|row| row.cell)) {
            page::empty(&self.list);
            let new_row = |(ply, cell)| Row::new(ply, cell, state.appearance);
            self.rows = cells.enumerate().map(new_row).collect();
            self.rows.iter().for_each(|row| self.list.append(&row.widget));
        }
        for (ply, (row, judgement)) in self.rows.iter_mut().zip(&state.judgements).enumerate() {
            let grade = judgement.slip.map(|slip| slip.grade);
            if std::mem::replace(&mut row.grade, grade) != grade {
                row.describe(ply);
            }
        }
        let shown = state.plies.checked_sub(1).map(|ply| &self.rows[ply].widget);
        if self.list.selected_row().as_ref() != shown {
            self.list.select_row(shown);
            shown.inspect(|row| self.scroll_to(row));
        }
        self.list.unblock_signal(&self.selected);
        self.summary = summary(&state);
    }
}

impl MoveList {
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
    fn new(ply: usize, cell: Cell, appearance: Appearance) -> Row {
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
                    gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Presentation).build() -> gtk::DrawingArea {
                        set_content_width: 20,
                        set_draw_func: pieces::icon(Some(appearance.piece(Side::at_ply(ply)))),
                    },
                    gtk::Label {
                        set_label: &cell.to_string(),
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
        let row = Row { cell, grade: None, widget, badge };
        row.describe(ply);
        row
    }

    fn describe(&self, ply: usize) {
        let grade = self.grade.map(wording::grade).unwrap_or_default();
        self.badge.set_label(&grade);
        self.badge.set_visible(self.grade.is_some());
        self.badge.set_css_classes(&badge_classes(self.grade));
        self.widget.set_accessible_name(format!("{}. {} {grade}", ply + 1, self.cell).trim_end());
    }
}

/// Solid for a proof and outlined for an estimate, as on the board.
pub fn badge_classes(grade: Option<Grade>) -> [&'static str; 3] {
    ["badge", "caption-heading", if grade == Some(Grade::Mistake) { "proven" } else { "estimated" }]
}

fn summary(state: &State) -> String {
    let count = |side: Side| {
        let own = state.judgements.iter().skip(side as usize).step_by(2);
        let graded = |grade| {
            own.clone().filter(|it| it.slip.is_some_and(|slip| slip.grade == grade)).count()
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
    format!("{first}\n{second}\n{}", state.footnote)
}
