//! The board: one widget that paints the game, with an invisible button over each cell.

mod animation;
mod cells;
mod geometry;
mod input;
mod layers;
mod widget;

use ai_api::{Cell, Diagram};
use relm4::prelude::*;
use widget::BoardWidget;

use super::appearance::Appearance;

/// All that decides how the board looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub board: ai_api::Board,
    pub appearance: Appearance,
    pub coordinates: bool,
    pub move_numbers: bool,
    /// Whether to show a preview under the pointer.
    pub accepts_move: bool,
    /// A lesson to mark.
    pub lesson: Option<Diagram>,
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
