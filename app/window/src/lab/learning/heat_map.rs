//! The card that shows what the pupil thinks of each move.

use inarow_model::lab::learning::{self, Event};

use crate::board::{self, Board, Notes, Scene};
use crate::prelude::*;

pub const BOARD_HEIGHT: i32 = 230;

#[derive(Debug)]
pub struct Opinion {
    scene: Scene,
    words: String,
}

impl Opinion {
    pub fn of(map: &learning::HeatMap, appearance: Appearance) -> Opinion {
        let scene = Scene {
            heat: map.chances().collect(),
            notes: Notes { values: map.tagged().to_vec(), ..Notes::default() },
            accepts_move: map.position().outcome().is_none(),
            ..Scene::plain(map.position().clone(), appearance).with_fouls()
        };
        Opinion { scene, words: map.opinion() }
    }
}

pub struct HeatMap {
    words: String,
    has_moves: bool,
    board: Controller<Board>,
}

#[relm4::component(pub)]
impl SimpleComponent for HeatMap {
    type Init = ();
    type Input = Opinion;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,
            set_css_classes: &["card", "padded"],

            layout::line("heading") -> gtk::Label {
                set_label: &tr!("What It Thinks of Each Move"),
            },
            append: model.board.widget(),
            layout::paragraph("caption") -> gtk::Label {
                #[watch]
                set_label: &model.words,
            },
            gtk::Box {
                set_spacing: 6,

                layout::line("caption dim-label") -> gtk::Label {
                    set_label: &tr!("Click to try other positions."),
                },
                gtk::Button {
                    set_icon_name: "edit-undo-symbolic",
                    set_icon_label: &tr!("Take Back a Move"),
                    add_css_class: "flat",
                    #[watch]
                    set_sensitive: model.has_moves,
                    output_on_click: (&sender, || Event::TakeBack),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let board = Board::builder().launch(()).forward(sender.output_sender(), Event::Place);
        board.widget().set_height_request(BOARD_HEIGHT);
        let model = HeatMap { words: String::new(), has_moves: false, board };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, Opinion { scene, words }: Opinion, _: ComponentSender<Self>) {
        self.words = words;
        self.has_moves = !scene.board.moves().is_empty();
        self.board.emit(board::Input::Show(scene));
    }
}
