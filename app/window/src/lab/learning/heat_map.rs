//! The card that shows what the pupil thinks of each move.

use gtk::prelude::*;
use inarow_model::appearance::Appearance;
use inarow_model::lab::learning::{self, Event};
use relm4::prelude::*;
use tr::tr;

use crate::board::{self, Board, Notes, Scene};
use crate::widgets::accessible::Accessible;
use crate::widgets::layout;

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
                set_label: &model.words,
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
                    set_sensitive: model.has_moves,
                    connect_clicked[sender] => move |_| sender.output_sender().emit(Event::TakeBack),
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
