//! The board: one widget that paints the game, with an invisible button over each cell.

mod animation;
mod canvas;
mod cells;
mod geometry;
mod input;
mod layers;
mod palette;
mod pieces;
mod widget;

use ai_api::Cell;
use canvas::Canvas;
use gtk::cairo;
use palette::Palette;
use relm4::prelude::*;
use widget::BoardWidget;

use super::appearance::{Appearance, Piece};

/// All that decides how the board looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub board: ai_api::Board,
    pub appearance: Appearance,
    pub coordinates: bool,
    pub move_numbers: bool,
    /// Whether to show a preview under the pointer.
    pub accepts_move: bool,
}

#[derive(Debug)]
pub enum Input {
    Show(Scene),
    Focus,
}

pub struct Board {
    widget: BoardWidget,
}

impl SimpleComponent for Board {
    type Init = ();
    type Input = Input;
    /// The cell that the user chose.
    type Output = Cell;
    type Root = BoardWidget;
    type Widgets = ();

    fn init_root() -> BoardWidget {
        BoardWidget::default()
    }

    fn init((): (), widget: BoardWidget, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        input::connect(&widget, sender.output_sender().clone());
        ComponentParts { model: Board { widget }, widgets: () }
    }

    fn update(&mut self, input: Input, _: ComponentSender<Self>) {
        match input {
            Input::Show(scene) => self.widget.show_scene(scene),
            Input::Focus => self.widget.focus_cursor(),
        }
    }
}

/// Draws one piece, or nothing, in the middle of a drawing area.
pub fn piece_icon(piece: Option<Piece>) -> impl Fn(&gtk::DrawingArea, &cairo::Context, i32, i32) {
    move |_, cairo, width, height| {
        if let Some(piece) = piece {
            let centre = (f64::from(width) / 2.0, f64::from(height) / 2.0);
            let size = f64::from(width.min(height)) * 1.1;
            Canvas(cairo)
                .at(centre, size, |canvas| pieces::draw(canvas, &Palette::current(), piece, 1.0));
        }
    }
}
