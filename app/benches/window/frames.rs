//! How long a frame takes with a full 26×26 board: all of GTK's layout and painting.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use ai_api::Rules;
use gtk::prelude::*;
use inarow_model::appearance::Appearance;
use inarow_store::Look;
use inarow_window::board::{BoardWidget, Scene};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::shared::{Result, random_game};
use super::spread;

/// Makes the benchmark do this part, which needs a display of its own from the start.
pub const ARGUMENT: &str = "--frames";
const FRAMES: usize = 60;
/// The board's share of the window at its usual size.
const SIZE: (i32, i32) = (580, 510);

pub fn measure() -> Result {
    inarow_window::choose_renderer();
    adw::init()?;
    let board = BoardWidget::default();
    board.settings().set_gtk_enable_animations(false);
    let window =
        gtk::Window::builder().child(&board).default_width(SIZE.0).default_height(SIZE.1).build();
    window.present();
    let clock = window.frame_clock().ok_or("the window has no clock")?;
    let began = Rc::new(RefCell::new(Instant::now()));
    let times = Rc::new(RefCell::new(Vec::new()));
    let begin = Rc::clone(&began);
    let record = Rc::clone(&times);
    clock.connect_before_paint(move |_| _ = begin.replace(Instant::now()));
    clock.connect_after_paint(move |_| record.borrow_mut().push(began.borrow().elapsed()));
    let frames_of = |scenes: [Scene; 2]| {
        let mut frames = Vec::new();
        for scene in scenes.iter().cycle().take(FRAMES) {
            board.show_scene(scene.clone());
            while times.borrow().is_empty() {
                gtk::glib::MainContext::default().iteration(true);
            }
            frames.append(&mut times.borrow_mut());
        }
        spread(frames.split_off(4)).1
    };

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let rules = Rules::new(26, 26, 26)?;
    let [full, another] = [(); 2].map(|()| random_game(rules, &mut rng));
    let mut short_of_one = full.clone();
    short_of_one.undo();
    for look in [Look::Stones, Look::Marks, Look::Discs] {
        let scene = |board: &ai_api::Board, unlabelled: bool| Scene {
            coordinates: !unlabelled,
            ..Scene::plain(board.clone(), Appearance::plain(look, board.rules()))
        };
        println!("a frame with {} {look:?}:", full.moves().len());
        let after_move = frames_of([scene(&full, false), scene(&short_of_one, false)]);
        println!("  after a move: {after_move}");
        let other_game = frames_of([scene(&full, false), scene(&another, false)]);
        println!("  with every piece changed: {other_game}");
        let anew = frames_of([scene(&full, false), scene(&full, true)]);
        println!("  with nothing kept, as after a resize: {anew}");
    }
    Ok(())
}
