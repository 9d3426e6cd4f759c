//! Training games going by, slowed down to be watched.

use std::time::Duration;

use ai_api::Board;

use super::heat_map::BOARD_HEIGHT;
use crate::board::{Scene, picture};
use crate::prelude::*;

const A_MOVE: Duration = Duration::from_millis(90);
const AT_THE_END: Duration = Duration::from_millis(700);
/// A longer game goes by several moves at a time.
const MOST_STEPS: usize = 40;

#[derive(Debug)]
pub enum Input {
    Clear(Board, Appearance),
    /// A game, and how many the run had played by then. It is shown next, unless a later one comes.
    Offer(Board, u32),
    Step,
}

#[derive(Default)]
pub struct Replay {
    scene: Option<Scene>,
    shown: Option<(Board, u32)>,
    next: Option<(Board, u32)>,
    is_going: bool,
    timer: Timer,
}

#[relm4::component(pub)]
impl SimpleComponent for Replay {
    type Init = ();
    type Input = Input;
    type Output = ();

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,
            set_css_classes: &["card", "padded"],

            append: &layout::heading(&tr!("Training Games")),
            #[name = "area"]
            layout::decoration(0, BOARD_HEIGHT) -> gtk::DrawingArea {
                set_vexpand: true,
            },
            layout::paragraph("caption") -> gtk::Label {
                #[watch]
                set_label: &match &model.shown {
                    Some((_, number)) => tr!("One of the first {n} game of this run" | "One of the first {n} games of this run" % *number),
                    None => tr!("Its games go by here while it trains."),
                },
            },
        }
    }

    fn post_view() {
        if let Some(scene) = model.scene.clone() {
            area.set_draw_func(picture::thumbnail(scene));
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Replay::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Clear(board, appearance) => {
                *self = Replay { scene: Some(Scene::plain(board, appearance)), ..Replay::default() }
            }
            Input::Offer(game, number) => {
                self.next = Some((game, number));
                if !self.is_going {
                    self.step(&sender);
                }
            }
            Input::Step => self.step(&sender),
        }
    }
}

impl Replay {
    fn step(&mut self, sender: &ComponentSender<Self>) {
        let Some(Scene { board, .. }) = &mut self.scene else { return };
        if self.shown.as_ref().is_none_or(|(game, _)| game == board) {
            let Some(next) = self.next.take() else {
                self.is_going = false;
                return;
            };
            *board = next.0.clone();
            while board.undo().is_some() {}
            self.shown = Some(next);
        }
        let moves = self.shown.as_ref().map_or(&[][..], |(game, _)| game.moves());
        let coming = moves.iter().skip(board.moves().len()).take(moves.len().div_ceil(MOST_STEPS));
        for &cell in coming {
            board.play(cell);
        }
        let wait = if board.moves().len() < moves.len() { A_MOVE } else { AT_THE_END };
        self.timer.send(wait, sender.input_sender(), Input::Step);
        self.is_going = true;
    }
}
