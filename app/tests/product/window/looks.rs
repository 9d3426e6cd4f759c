//! What is on the screen, in pixels, and the pages beside the game.

use super::{Desktop, State, Window};
use crate::support::wait_until;

type Extents = (i32, i32, i32, i32);

/// The brightness of each pixel of an area, from 0 to 255.
fn brightness(
    desktop: &Desktop,
    (left, top, width, height): Extents,
) -> impl Fn(f64, f64) -> i32 + use<> {
    let screen = desktop.screenshot();
    let bytes = screen.read_pixel_bytes();
    let stride = screen.rowstride();
    let channels = screen.n_channels();
    move |across, down| {
        let (x, y) =
            (left + (across * f64::from(width)) as i32, top + (down * f64::from(height)) as i32);
        bytes[(y * stride + x * channels) as usize..][..3]
            .iter()
            .map(|&channel| i32::from(channel))
            .sum::<i32>()
            / 3
    }
}

/// Which points of a grid over `area` are much darker than the point `reference`.
fn dark_marks(desktop: &Desktop, area: Extents, reference: (f64, f64)) -> Vec<bool> {
    let at = brightness(desktop, area);
    let points = (0..1600)
        .map(|index| (0.25 + f64::from(index % 40) / 80.0, 0.25 + f64::from(index / 40) / 80.0));
    points.map(|(x, y)| at(x, y) < at(reference.0, reference.1) - 20).collect()
}

#[test]
fn the_two_discs_differ_in_shape_and_not_only_in_colour() {
    let desktop = Desktop::animated();
    desktop.settings("[form]\ngame = 'connect4'\nchoices.connect4.players = 'two'");
    let window = Window::open(&desktop);
    window.keys("1 2 7");
    let discs = ["a1, Yellow", "b1, Red"].map(|name| window.see(name).extents().unwrap());
    wait_until("both discs have landed, each with a mark of its own", || {
        let [yellow, red] = discs.map(|disc| dark_marks(&desktop, disc, (0.5, 0.5)));
        let only_in = |one: &[bool], other: &[bool]| {
            one.iter().zip(other).filter(|&(&a, &b)| a && !b).count()
        };
        only_in(&yellow, &red) > 60 && only_in(&red, &yellow) > 60
    });
}

#[test]
fn coordinates_and_move_numbers_are_drawn_when_switched_on() {
    let picture = |preferences: &str| {
        let desktop = Desktop::new();
        desktop.settings(&format!("form.game = 'tictactoe'\n[preferences]\nlook = 'stones'\n{preferences}\n[form.choices.tictactoe]\nplayers = 'two'"));
        let window = Window::open(&desktop);
        window.keys("Return Left Return Down");
        let (stone, (x, y, side, _)) = (
            window.see("b2, Black").extents().unwrap(),
            window.see("b1, empty").extents().unwrap(),
        );
        wait_until("the stone is drawn", || brightness(&desktop, stone)(0.5, 0.85) < 60);
        let on_stone = brightness(&desktop, stone);
        let below = brightness(&desktop, (x, y + side * 13 / 10 + 7, side, 12));
        let across = || (0..200).map(|step| 0.3 + f64::from(step) / 500.0);
        (across().any(|x| below(x, 0.5) < 180), across().any(|x| on_stone(x, 0.5) > 220))
    };
    assert_eq!(picture("coordinates = true\nmove_numbers = false"), (true, false));
    assert_eq!(picture("coordinates = false\nmove_numbers = true"), (false, true));
}

#[test]
fn in_a_narrow_window_the_form_folds_away_and_the_board_fits() {
    let desktop = Desktop::at_tic_tac_toe("");
    let window = Window::open(&desktop);
    window.resize(370, 640);
    window.see("Game Setup");
    wait_until("the board fits", || {
        let (x, y, side, _) = window.see("c1, empty").extents().unwrap();
        side > 45 && x + side < 370 && y + side < 640
    });
    window.click("Game Setup");
    window.choose("Computer");
    window.activate("Start Game");
    window.see_pieces(1);
    window.control("Game Setup", State::Pressed, false);
    window.keys("ctrl+shift+h");
    let (x, _, width, _) = window.control("Delete", State::Sensitive, true).extents().unwrap();
    assert!(x + width < 370);
}

#[test]
fn help_gives_the_rules_and_the_keys_are_listed() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop);
    window.keys("F1");
    window.focus("Help");
    window.keys("Tab Tab Return");
    window.see_text("Five or more in a row wins");
    window.focus("In a Row");
    window.keys("ctrl+question");
    window.see("Drop a Disc in a Column");
}
