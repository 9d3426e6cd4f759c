//! The tree: a row of small boards for each depth, and the lines between them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use inarow_model::watch::{Card, Event, MOST_IN_A_ROW, Model, Row};

use crate::board::{Scene, picture};
use crate::prelude::*;

const BOARD_SIDE: i32 = 76;
/// For a board with more columns than this, the pictures are half as large again.
const SMALL_BOARD_COLUMNS: u8 = 9;
const BRANCH_HEIGHT: i32 = 26;

/// Its widgets are kept from step to step, so that the keyboard's focus is too.
pub struct Rows {
    pub column: gtk::Box,
    rows: RefCell<Vec<RowWidgets>>,
    events: Sender<Event>,
}

struct RowWidgets {
    whole: gtk::Box,
    branches: gtk::DrawingArea,
    cards: Vec<CardWidgets>,
    /// The buttons for the children that are out of view, on each side.
    more: [NodeButton; 2],
}

/// A button that unfolds whichever node it stands for.
struct NodeButton {
    button: gtk::Button,
    node: Rc<Cell<usize>>,
}

struct CardWidgets {
    face: NodeButton,
    board: gtk::DrawingArea,
    last_move: gtk::Label,
    worth: gtk::Label,
    visits: gtk::Label,
}

impl Rows {
    pub fn new(events: Sender<Event>) -> Rows {
        let column = gtk::Box::builder().orientation(Vertical).css_classes(["search-tree"]).build();
        Rows { column, rows: RefCell::default(), events }
    }

    /// Returns the card that the last step was about.
    pub fn show(&self, model: &Model, appearance: Appearance) -> Option<gtk::Button> {
        let shown = model.replay().map(|replay| replay.rows()).unwrap_or_default();
        let mut rows = self.rows.borrow_mut();
        while rows.len() < shown.len() {
            let row = RowWidgets::new(&self.events);
            self.column.append(&row.whole);
            rows.push(row);
        }
        for (depth, widgets) in rows.iter().enumerate() {
            widgets.whole.set_visible(depth < shown.len());
        }
        let replay = model.replay()?;
        let mut parent = None;
        let mut current = None;
        for (widgets, row) in rows.iter().zip(&shown) {
            let mut ends = Vec::new();
            let above = parent.take();
            for (place, slot) in widgets.cards.iter().enumerate() {
                let button = &slot.face.button;
                button.set_visible(place < row.nodes.len());
                let Some(&node) = row.nodes.get(place) else { continue };
                let card = model.card(replay, node);
                let is_unfolded = row.unfolded == Some(node);
                if is_unfolded {
                    parent = Some(button.clone());
                }
                if card.is_current {
                    current = Some(button.clone());
                }
                ends.push(Branch { to: button.clone(), is_unfolded, is_cut_off: card.is_cut_off });
                slot.show(card, is_unfolded, appearance);
            }
            widgets.show_more(row);
            widgets.branches.set_visible(above.is_some());
            if let Some(above) = above {
                widgets.branches.set_draw_func(branches(above, ends));
            }
        }
        current
    }
}

impl RowWidgets {
    fn new(events: &Sender<Event>) -> RowWidgets {
        let branches = layout::decoration(1, BRANCH_HEIGHT);
        let cards = Vec::from_iter((0..MOST_IN_A_ROW).map(|_| CardWidgets::new(events)));
        let more = [(); 2].map(|()| NodeButton::new(events));
        let line = gtk::Box::builder().spacing(6).halign(Align::Center).build();
        line.append(&more[0].button);
        for card in &cards {
            line.append(&card.face.button);
        }
        line.append(&more[1].button);
        for side in &more {
            side.button.set_valign(Align::Center);
            side.button.add_css_class("flat");
        }
        let whole = gtk::Box::new(Vertical, 0);
        whole.append(&branches);
        whole.append(&line);
        RowWidgets { whole, branches, cards, more }
    }

    fn show_more(&self, row: &Row) {
        for (NodeButton { button, node }, hidden) in self.more.iter().zip(&row.hidden) {
            button.set_visible(!hidden.is_empty());
            // Unfolding this one brings the next few into view.
            if let Some(&further) = hidden.get(MOST_IN_A_ROW / 2).or(hidden.last()) {
                node.set(further);
                button.set_label(&format!("+{}", hidden.len()));
                button.set_icon_label(&tr!("{n} more move" | "{n} more moves" % hidden.len()));
            }
        }
    }
}

impl NodeButton {
    fn new(events: &Sender<Event>) -> NodeButton {
        let button = gtk::Button::new();
        let node = Rc::new(Cell::new(0));
        let clicked = node.clone();
        let events = events.clone();
        button.connect_clicked(move |_| events.emit(Event::Unfold(clicked.get())));
        NodeButton { button, node }
    }
}

impl CardWidgets {
    fn new(events: &Sender<Event>) -> CardWidgets {
        relm4::view! {
            content = gtk::Box {
                set_orientation: Vertical,

                #[name = "last_move"]
                gtk::Label {
                    set_css_classes: &["caption", "dim-label"],
                },
                #[name = "board"]
                append = &layout::decoration(BOARD_SIDE, BOARD_SIDE) -> gtk::DrawingArea {},
                #[name = "worth"]
                gtk::Label {
                    set_css_classes: &["caption-heading", "numeric"],
                },
                #[name = "visits"]
                gtk::Label {
                    set_css_classes: &["caption", "dim-label", "numeric"],
                },
            }
        }
        let face = NodeButton::new(events);
        face.button.set_child(Some(&content));
        face.button.add_css_class("card");
        CardWidgets { face, board, last_move, worth, visits }
    }

    fn show(&self, card: Card, is_unfolded: bool, appearance: Appearance) {
        let NodeButton { button, node } = &self.face;
        node.set(card.node);
        button.set_class_active("unfolded", is_unfolded);
        button.set_class_active("current", card.is_current);
        button.set_class_active("cut-off", card.is_cut_off);
        let parts = [&card.last_move, &card.worth, &card.visits];
        button.set_accessible_name(&parts.iter().filter(|it| !it.is_empty()).join(", "));
        self.last_move.set_label_or_hide(&card.last_move);
        self.worth.set_label(&card.worth);
        self.visits.set_label(&card.visits);
        let rules = card.board.rules();
        let is_small = rules.width() <= SMALL_BOARD_COLUMNS;
        let side = if is_small { BOARD_SIDE } else { BOARD_SIDE * 3 / 2 };
        self.board.set_content_width(side);
        self.board.set_content_height(
            (side * i32::from(rules.height()) / i32::from(rules.width())).clamp(side / 2, side),
        );
        self.board.set_draw_func(picture::thumbnail(Scene::plain(card.board, appearance)));
    }
}

struct Branch {
    to: gtk::Button,
    is_unfolded: bool,
    is_cut_off: bool,
}

/// Draws a line from the card above to each card below. A cut-off's is dashed.
fn branches(from: gtk::Button, branches: Vec<Branch>) -> impl DrawFn {
    move |area, context, _, height| {
        let middle = |card: &gtk::Button| {
            card.compute_bounds(area).map_or(0.0, |bounds| f64::from(bounds.center().x()))
        };
        let ink = area.style_context().color();
        let start = middle(&from);
        let height = f64::from(height);
        for Branch { to, is_unfolded, is_cut_off } in &branches {
            let (width, opacity) = if *is_unfolded { (2.5, 0.8) } else { (1.0, 0.35) };
            context.set_source_rgba(
                ink.red().into(),
                ink.green().into(),
                ink.blue().into(),
                opacity,
            );
            context.set_line_width(width);
            context.set_dash(if *is_cut_off { &[3.0, 3.0] } else { &[] }, 0.0);
            let end = middle(to);
            context.move_to(start, 0.0);
            context.curve_to(start, 0.7 * height, end, 0.3 * height, end, height);
            let _ = context.stroke();
        }
    }
}
