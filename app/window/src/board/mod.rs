//! The board: one widget that paints the game, with an invisible button over each cell.

mod animation;
mod cache;
mod cells;
mod confetti;
mod geometry;
mod ground;
mod heat;
mod input;
mod layers;
pub mod legend;
pub mod marks;
mod notes;
pub mod paint;
pub mod picture;
mod turning;
mod victory;
mod widget;

use ai_api::{Cell, Diagram, MoveValue, Symmetry};
use inarow_model::study::StoredMove;
use inarow_store::Preferences;
pub use input::take_digits;
pub use widget::BoardWidget;

use crate::prelude::*;

/// All that decides how the board looks.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub board: ai_api::Board,
    pub appearance: Appearance,
    pub coordinates: bool,
    pub move_numbers: bool,
    /// Whether to show a preview under the pointer.
    pub accepts_move: bool,
    /// Whether a person has won. It is celebrated as it becomes so.
    pub is_triumph: bool,
    pub forbidden: Vec<Cell>,
    /// The share of the point that each move is thought to be worth, drawn as a heat map.
    pub heat: Box<[(Cell, f32)]>,
    pub notes: Notes,
    /// How the game was turned to make this scene. The cells keep their names in the game.
    pub turned: Symmetry,
}

/// What is written over the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub diagram: Option<Diagram>,
    /// Moves that could follow.
    pub line: Vec<Cell>,
    /// The values of moves, the best first.
    pub values: Vec<MoveValue>,
    /// The marks that a person or a file has put there.
    pub marks: Vec<(Cell, inarow_game::Mark)>,
    /// The moves that a library has from here.
    pub stored: Vec<StoredMove>,
    /// The fifth moves that are on offer.
    pub offers: Vec<Cell>,
    /// The side of the central square in which the next stone must go.
    pub central_square: Option<u8>,
}

impl Notes {
    /// Marks on cells, and moves that could follow.
    pub fn of(diagram: Option<Diagram>, line: Vec<Cell>) -> Notes {
        Notes { diagram, line, ..Notes::default() }
    }
}

impl Scene {
    /// A scene of the pieces and nothing else.
    pub fn plain(board: ai_api::Board, appearance: Appearance) -> Scene {
        Scene {
            board,
            appearance,
            coordinates: false,
            move_numbers: false,
            accepts_move: false,
            is_triumph: false,
            forbidden: Vec::new(),
            heat: Box::default(),
            notes: Notes::default(),
            turned: Symmetry::IDENTITY,
        }
    }

    /// A scene with the coordinates and numbers that the user likes.
    pub fn labelled(board: ai_api::Board, appearance: Appearance, liked: &Preferences) -> Scene {
        let Preferences { coordinates, move_numbers, .. } = *liked;
        Scene { coordinates, move_numbers, ..Scene::plain(board, appearance).with_fouls() }
    }

    pub fn with_fouls(self) -> Scene {
        Scene { forbidden: self.board.forbidden_cells().map(|(cell, _)| cell).collect(), ..self }
    }
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every message is a scene")]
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
