//! The moves so far, a pair to a row.

use inarow_coach::Naming;
use inarow_model::appearance::Piece;

use crate::board::paint::pieces;
use crate::prelude::*;

#[derive(PartialEq)]
struct Pair {
    number: usize,
    labels: [String; 2],
    /// Which of the two, if either, is the last of the game.
    last: Option<usize>,
}

fn row(pair: &Pair) -> gtk::Box {
    relm4::view! {
        row = gtk::Box {
            set_homogeneous: true,

            gtk::Label {
                set_label: &format!("{}.", pair.number),
                add_css_class: "dim-label",
            },
            gtk::Label {
                set_label: &pair.labels[0],
                set_class_active: ("last", pair.last == Some(0)),
            },
            gtk::Label {
                set_label: &pair.labels[1],
                set_class_active: ("last", pair.last == Some(1)),
            },
        }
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
            set_width_request: 156,
            set_accessible_name: &tr!("Moves"),
            set_css_classes: &["moves", "numeric"],

            gtk::Box {
                set_homogeneous: true,
                set_margin_horizontal: 6,
                set_margin_top: 15,
                set_margin_bottom: 6,

                gtk::Label {
                    set_label: &tr!("Move"),
                    set_css_classes: &["caption-heading", "dim-label"],
                },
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
            number: index + 1,
            labels: [0, 1].map(|at| pair.get(at).map(|&it| naming.label(it)).unwrap_or_default()),
            last: (2 * index + pair.len() == moves.len()).then_some(pair.len() - 1),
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
