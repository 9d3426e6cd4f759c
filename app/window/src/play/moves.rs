//! The moves so far, a pair to a row. Each has its own number, as on the board and in a review.

use inarow_coach::Naming;
use inarow_model::appearance::Piece;

use crate::board::paint::pieces;
use crate::prelude::*;

#[derive(PartialEq)]
struct Pair {
    /// How many moves come before these.
    earlier: usize,
    labels: Vec<String>,
    /// Whether the pair ends with the last move of the game.
    is_last: bool,
}

fn row(pair: &Pair) -> gtk::Box {
    let row = gtk::Box::builder().homogeneous(true).build();
    for (index, label) in pair.labels.iter().enumerate() {
        relm4::view! {
            entry = gtk::Box {
                set_spacing: 4,
                add_css_class: "move",
                set_class_active: ("last", pair.is_last && index + 1 == pair.labels.len()),

                gtk::Label {
                    set_label: &format!("{}.", pair.earlier + index + 1),
                    set_width_chars: 4,
                    set_xalign: 1.0,
                    set_css_classes: &["caption", "dim-label"],
                },
                gtk::Label {
                    set_label: label,
                },
            }
        }
        row.append(&entry);
    }
    if pair.labels.len() == 1 {
        row.append(&adw::Bin::new());
    }
    row
}

pub struct Moves {
    /// The piece of the side that moved first, and that of the other.
    pieces: [Option<Piece>; 2],
    pairs: Vec<(Pair, gtk::Box)>,
    rows: gtk::Box,
}

#[relm4::component(pub)]
impl SimpleComponent for Moves {
    type Init = ();
    type Input = (ai_api::Board, Appearance);
    type Output = ();

    view! {
        gtk::Box::builder().accessible_role(AccessibleRole::Group).build() -> gtk::Box {
            set_orientation: Vertical,
            set_width_request: 164,
            set_accessible_name: &tr!("Moves"),
            set_css_classes: &["moves", "numeric"],

            gtk::Box {
                set_homogeneous: true,
                set_margin_horizontal: 6,
                set_margin_top: 15,
                set_margin_bottom: 6,
                #[watch]
                set_visible: !model.pairs.is_empty(),

                layout::decoration(22, 22) -> gtk::DrawingArea {
                    #[watch]
                    set_draw_func: pieces::icon(model.pieces[0]),
                },
                layout::decoration(22, 22) -> gtk::DrawingArea {
                    #[watch]
                    set_draw_func: pieces::icon(model.pieces[1]),
                },
            },
            #[name = "scroller"]
            gtk::ScrolledWindow {
                set_vexpand: true,
                set_hscrollbar_policy: PolicyType::Never,

                #[local_ref]
                rows -> gtk::Box {
                    set_orientation: Vertical,
                    set_margin_horizontal: 6,
                    set_margin_bottom: 12,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Moves { pieces: [None; 2], pairs: Vec::new(), rows: gtk::Box::default() };
        let rows = &model.rows;
        let widgets = view_output!();
        // The range grows during layout, which is too late to scroll in.
        widgets.scroller.vadjustment().connect_upper_notify(|range| {
            let range = range.clone();
            glib::idle_add_local_once(move || range.set_value(range.upper()));
        });
        ComponentParts { model, widgets }
    }

    fn update(&mut self, (board, appearance): Self::Input, _: ComponentSender<Self>) {
        let first = board.side_at(0);
        self.pieces = [first, !first].map(|side| Some(appearance.piece(side)));
        let naming = Naming::of(board.rules());
        let moves = board.moves();
        let wanted = moves.chunks(2).enumerate().map(|(index, pair)| Pair {
            earlier: 2 * index,
            labels: pair.iter().map(|&cell| naming.label(cell)).collect(),
            is_last: 2 * index + pair.len() == moves.len(),
        });
        let kept = wanted.clone().zip(&self.pairs).take_while(|(new, (old, _))| new == old).count();
        for (_, row) in self.pairs.drain(kept..) {
            self.rows.remove(&row);
        }
        for pair in wanted.skip(kept) {
            let row = row(&pair);
            self.rows.append(&row);
            self.pairs.push((pair, row));
        }
    }
}
