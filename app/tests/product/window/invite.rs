//! The window against a guest on a phone, who comes by the QR code on the screen.

use std::net::TcpStream;

use super::{Desktop, Window};
use crate::guests::browser::Browser;
use crate::support::{eventually, wait_until};

fn desktop_at(game: &str, choices: &str) -> Desktop {
    Desktop::with_settings(&format!(
        "invite_at = '127.0.0.1'\nform.game = '{game}'\nform.choices.{game} = {{ players = 'two', {choices} }}"
    ))
}

#[track_caller]
fn scan(desktop: &Desktop) -> String {
    let decode = || {
        let screen = desktop.screenshot();
        let pixels = screen.read_pixel_bytes();
        let [width, height, row, pixel] =
            [screen.width(), screen.height(), screen.rowstride(), screen.n_channels()]
                .map(|it| it as usize);
        let grey = |x, y| pixels[y * row + x * pixel];
        let mut image = rqrr::PreparedImage::prepare_from_greyscale(width, height, grey);
        Some(image.detect_grids().first()?.decode().ok()?.1)
    };
    eventually(decode).expect("a QR code is on the screen")
}

fn invite(desktop: &Desktop, window: &Window, phone: &Browser) -> String {
    window.click("Invite");
    window.see("Scan to Play");
    let link = scan(desktop);
    phone.open(&link);
    window.see_no("Scan to Play");
    link
}

/// Reloads the phone and cuts it off, while the host plays `cell`.
fn play_unseen(window: &Window, phone: &Browser, cell: &str) {
    window.see("Your Turn");
    phone.reload();
    phone.see("Скачать партию");
    phone.set_offline(true);
    window.click(&format!("{cell}, empty"));
    phone.see("Нет связи");
    phone.set_offline(false);
}

#[track_caller]
fn only_game(desktop: &Desktop, result: &str) -> String {
    wait_until("the result is stored", || desktop.home.json("history")[0]["result"] == result);
    let games = desktop.stored_games();
    assert_eq!(games.len(), 1);
    games[0].clone()
}

#[test]
fn tic_tac_toe_is_played_through_a_restart_and_has_no_study_until_it_is_over() {
    let desktop = desktop_at("tictactoe", "");
    let phone = Browser::phone();
    let window = Window::open(&desktop);
    invite(&desktop, &window, &phone);
    window.click("b2, empty");
    phone.click("b1, пусто");
    window.see("b1, O");
    window.keys("ctrl+r");
    window.see("Study opens when the game with your guest is over");
    wait_until("both moves are stored", || desktop.home.json("history")[0]["moves"] == "b2 b1");
    drop(window);

    let window = Window::open(&desktop);
    window.see("b1, O");
    let link = invite(&desktop, &window, &phone);
    play_unseen(&window, &phone, "a1");
    phone.click("a2, пусто");
    window.see("a2, O");
    window.click("c3, empty");
    phone.see("Вы проиграли");
    window.see("You Win");
    assert!(only_game(&desktop, "first").contains("b2 b1 a1 a2 c3"));
    phone.click("Реванш");
    window.click("Accept");
    phone.see("Ваш ход");
    window.click("Stop Sharing");
    phone.see("больше не");
    window.see_no("Stop Sharing");
    assert!(TcpStream::connect(link.split('/').nth(2).unwrap()).is_err());
}

#[test]
fn four_in_a_row_is_played_on_the_clock() {
    let desktop = desktop_at("connect4", "clock = { base_ms = 600000, increment_ms = 0 }");
    let phone = Browser::phone();
    let window = Window::open(&desktop);
    invite(&desktop, &window, &phone);
    phone.see("10:00");
    window.click("d1, empty");
    phone.click("a6, пусто");
    play_unseen(&window, &phone, "d2");
    for row in [3, 4] {
        phone.click("a6, пусто");
        window.see_pieces(2 * row - 2);
        window.click(&format!("d{row}, empty"));
        window.see_pieces(2 * row - 1);
    }
    phone.see("4 в ряд");
    only_game(&desktop, "first");
}

#[test]
fn renju_is_played_with_swap2() {
    let desktop = desktop_at("renju", "opening = 'swap2'");
    let phone = Browser::phone();
    let window = Window::start_until(&desktop, Window::command(&desktop, ""), "Invite");
    invite(&desktop, &window, &phone);
    for (count, cell) in ["h8", "a1", "h9"].into_iter().enumerate() {
        window.click(&format!("{cell}, empty"));
        window.see_pieces(count + 1);
    }
    phone.click("Мои — Чёрные");
    play_unseen(&window, &phone, "b1");
    for (cell, answer) in [("h10", "c1"), ("o15", "d1"), ("m15", "e1")] {
        phone.click(&format!("{cell}, пусто"));
        phone.see("Нажмите ещё раз");
        phone.click(&format!("{cell}, пусто"));
        window.see(&format!("{cell}, Black"));
        window.click(&format!("{answer}, empty"));
    }
    window.see("You Win");
    only_game(&desktop, "second");
}

#[test]
fn the_lab_opens_a_room_at_its_code_and_resumes_it_at_the_same_one() {
    let desktop = desktop_at("gomoku", "");
    let window = Window::open(&desktop);
    window.keys("alt+4");
    window.click("Room");
    window.activate("Open the Room");
    window.see("0 Players");
    let link = scan(&desktop);
    drop(window);
    let window = Window::open(&desktop);
    window.keys("alt+4");
    window.click("Room");
    window.activate("Resume the Last Room");
    window.see(&link);
    assert!(TcpStream::connect(link.split('/').nth(2).unwrap()).is_ok());
}
