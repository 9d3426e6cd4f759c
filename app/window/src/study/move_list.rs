//! The moves of the line that is shown, with a badge on each that is flagged.

use gtk::glib::ControlFlow;
use inarow_model::appearance::Piece;
use inarow_model::study::{Badge, Event};

use super::badge;
use crate::board::paint::pieces;
use crate::prelude::*;

#[derive(Debug, PartialEq, Eq)]
pub struct Move {
    pub label: String,
    pub piece: Piece,
    pub badge: Option<Badge>,
    pub is_variation: bool,
}

pub struct MoveList {
    pub list: gtk::ListBox,
    rows: Vec<(Move, gtk::ListBoxRow)>,
    selected: glib::SignalHandlerId,
}

impl MoveList {
    pub fn new(page: &Sender<Event>) -> MoveList {
        let list = gtk::ListBox::builder().css_classes(["navigation-sidebar", "numeric"]).build();
        list.set_accessible_name(&tr!("Moves"));
        let page = page.clone();
        let selected = list.connect_row_selected(move |_, row| {
            if let Some(row) = row {
                page.emit(Event::Seek(row.index() as usize + 1));
            }
        });
        MoveList { list, rows: Vec::new(), selected }
    }

    /// Shows the moves, of which the first `plies` are on the board.
    pub fn show(&mut self, moves: Vec<Move>, plies: usize) {
        self.list.block_signal(&self.selected);
        for (_, row) in self.rows.drain(moves.len().min(self.rows.len())..) {
            self.list.remove(&row);
        }
        for (ply, new) in moves.into_iter().enumerate() {
            if ply == self.rows.len() {
                let row = gtk::ListBoxRow::new();
                self.list.append(&row);
                fill(&row, ply, &new);
                self.rows.push((new, row));
            } else if self.rows[ply].0 != new {
                fill(&self.rows[ply].1, ply, &new);
                self.rows[ply].0 = new;
            }
        }
        let shown = plies.checked_sub(1).map(|ply| &self.rows[ply].1);
        if self.list.selected_row().as_ref() != shown {
            self.list.select_row(shown);
            if let Some(row) = shown {
                scroll_to(row);
            }
        }
        self.list.unblock_signal(&self.selected);
    }
}

fn scroll_to(row: &gtk::ListBoxRow) {
    // On a tick, since a new row has no place until it has been laid out.
    row.add_tick_callback(|row, _| {
        let Some(list) = row.parent().and_downcast::<gtk::ListBox>() else {
            return ControlFlow::Break;
        };
        if !row.is_mapped() {
            return ControlFlow::Break;
        }
        if let Some(scroll) = list.adjustment()
            && let Some(place) = row.compute_bounds(&list)
            && row.height() > 0
        {
            scroll.clamp_page(place.y().into(), (place.y() + 1.5 * place.height()).into());
            return ControlFlow::Break;
        }
        ControlFlow::Continue
    });
}

fn fill(
    row: &gtk::ListBoxRow,
    ply: usize,
    Move { label, piece, badge: grade, is_variation }: &Move,
) {
    relm4::view! {
        content = gtk::Box {
            set_spacing: 9,
            set_margin_start: if *is_variation { 18 } else { 0 },

            gtk::Label {
                set_label: &(ply + 1).to_string(),
                set_width_chars: 3,
                set_xalign: 1.0,
                add_css_class: "dim-label",
            },
            layout::decoration(20, 20) -> gtk::DrawingArea {
                set_draw_func: pieces::icon(Some(*piece)),
            },
            gtk::Label {
                set_label: label,
                set_xalign: 0.0,
                set_hexpand: true,
            },
            #[name = "badge"]
            gtk::Label {
                set_valign: Align::Center,
                set_ellipsize: EllipsizeMode::End,
            },
        }
    }
    badge::show(grade.as_ref(), &badge);
    row.set_child(Some(&content));
    row.set_accessible_name(format!("{}. {label} {}", ply + 1, badge.label()).trim_end());
}
