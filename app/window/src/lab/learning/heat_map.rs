//! What the pupil thinks of each move, on a board where the user can try any position.

use ai_api::{Cell, MoveValue};
use gtk::prelude::*;
use inarow_coach::value;
use relm4::prelude::*;
use tr::tr;

use crate::board::appearance::Appearance;
use crate::board::{self, Board, Notes, Scene};
use crate::widgets::accessible::Accessible;
use crate::widgets::layout;

/// With more moves than this, only the best few have their figures written.
const MOST_TAGS: usize = 9;
const FEW_TAGS: usize = 3;

#[derive(Debug)]
pub enum Input {
    Clear(ai_api::Board, Appearance),
    /// The moves of a position, the best first.
    Values(ai_api::Board, Vec<MoveValue>),
    Place(Cell),
    Undo,
}

pub struct HeatMap {
    position: Option<(ai_api::Board, Appearance)>,
    values: Vec<MoveValue>,
    board: Controller<Board>,
}

#[relm4::component(pub)]
impl SimpleComponent for HeatMap {
    type Init = ();
    type Input = Input;
    /// The position whose values are wanted.
    type Output = ai_api::Board;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            set_css_classes: &["card", "padded"],

            layout::line() -> gtk::Label {
                set_label: &tr!("What It Thinks of Each Move"),
                add_css_class: "heading",
            },
            append: model.board.widget(),
            layout::paragraph() -> gtk::Label {
                add_css_class: "caption",
                #[watch]
                set_label: &model.opinion(),
            },
            gtk::Box {
                set_spacing: 6,

                layout::line() -> gtk::Label {
                    set_label: &tr!("Click to try other positions."),
                    set_css_classes: &["caption", "dim-label"],
                },
                gtk::Button {
                    set_icon_name: "edit-undo-symbolic",
                    set_icon_label: &tr!("Take Back a Move"),
                    add_css_class: "flat",
                    #[watch]
                    set_sensitive: model.position.as_ref().is_some_and(|(it, _)| !it.moves().is_empty()),
                    connect_clicked => Input::Undo,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let board = Board::builder().launch(()).forward(sender.input_sender(), Input::Place);
        board.widget().set_height_request(super::BOARD_HEIGHT);
        let model = HeatMap { position: None, values: Vec::new(), board };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        if let Input::Clear(board, appearance) = &input {
            (self.position, self.values) = (Some((board.clone(), *appearance)), Vec::new());
        }
        let Some((position, appearance)) = &mut self.position else { return };
        let has_moved = match input {
            Input::Values(board, values) if board == *position => {
                self.values = values;
                false
            }
            Input::Clear(..) | Input::Values(..) => false,
            Input::Undo => position.undo().is_some(),
            Input::Place(cell) => {
                let lands = |it: &Cell| {
                    *it == cell || position.rules().gravity() && it.column == cell.column
                };
                let landing = position.fair_moves().find(lands);
                landing.is_some_and(|cell| position.try_play(cell).is_ok())
            }
        };
        if has_moved {
            self.values.clear();
            sender.output_sender().emit(position.clone());
        }
        let plain = Scene::plain(position.clone(), *appearance).with_fouls();
        let tags = match self.values.len() {
            ..=MOST_TAGS => MOST_TAGS,
            _ if self.is_indifferent() => 0,
            _ => FEW_TAGS,
        };
        let notes =
            Notes { values: self.values.iter().take(tags).copied().collect(), ..Notes::default() };
        let (heat, accepts_move) = (self.chances().collect(), plain.board.outcome().is_none());
        self.board.emit(board::Input::Show(Scene { heat, notes, accepts_move, ..plain }));
    }
}

impl HeatMap {
    fn chances(&self) -> impl Iterator<Item = (Cell, f32)> {
        let placed = self.values.iter().filter(|it| it.cell != Cell::PASS);
        placed.filter_map(|it| Some((it.cell, value::chance(it.value)?)))
    }

    fn is_indifferent(&self) -> bool {
        let mut chances = self.chances().map(|(_, chance)| chance);
        self.values.len() > 1 && chances.next().is_some_and(|best| chances.all(|it| it == best))
    }

    fn opinion(&self) -> String {
        match self.chances().next().zip(self.position.as_ref()) {
            None => String::new(),
            Some(_) if self.is_indifferent() => tr!("Every move looks alike to it."),
            Some(((cell, chance), (board, _))) => tr!(
                "It likes {cell} best, and expects {percent}% of the point.",
                cell = ai_api::notation::format_move(board.rules(), cell),
                percent = value::percent(chance)
            ),
        }
    }
}
