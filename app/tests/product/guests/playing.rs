//! Whole games between a desktop in English and a phone in Russian, each with a reload and a dropped connection.

use super::Served;
use super::browser::Browser;
use crate::support::{Home, wait_until};

const ENTER: &str = "\u{e007}";
const RIGHT: &str = "\u{e014}";

/// Reloads the phone, and then kills the server and brings it back.
fn interrupt(served: Served, home: &Home, phone: &Browser) -> Served {
    phone.reload();
    phone.see("Скачать партию");
    drop(served);
    phone.see("Нет связи");
    Served::start(home, "--resume")
}

fn wait_for_result(home: &Home, result: &str) {
    wait_until("the result is stored", || {
        home.json("history")
            .as_array()
            .is_some_and(|games| games.iter().any(|it| it["result"] == result))
    });
}

#[test]
fn three_games_are_played_to_their_ends_by_mouse_keyboard_and_touch() {
    let desktop = Browser::desktop();
    let phone = Browser::phone();
    for play in [tic_tac_toe, four_in_a_row_on_the_clock, renju_with_swap2] {
        play(&desktop, &phone);
        let is_whole = "return document.documentElement.scrollWidth <= 360 \
            && performance.getEntriesByType('resource').every((it) => it.name.startsWith(location.origin))";
        assert_eq!(phone.run(is_whole), true);
    }
}

#[test]
fn guests_play_through_a_tournament_opening_and_a_restart() {
    let browsers = [Browser::desktop(), Browser::desktop()];
    let [one, two] = &browsers;
    let home = Home::new();
    let served = Served::start(&home, "--game renju --opening yamaguchi");
    one.open(served.seat(0));
    two.open(served.seat(1));
    for (cell, next) in
        [("h8", "central 3×3"), ("h9", "central 5×5"), ("i9", "How many fifth moves")]
    {
        one.click(&format!("{cell}, empty"));
        one.see(next);
    }
    one.click("2");
    two.see("Kagetsu (D4)");
    two.click("Take White");
    two.see("The colours are settled");
    two.click("i8, empty");
    one.see("Offer 2 fifth moves");
    one.click("g7, empty");
    one.see("Offer 1 fifth move");
    drop(served);
    let _served = Served::start(&home, "--resume");
    one.reload();
    one.see("Offer 1 fifth move");
    one.run("document.querySelector('[aria-label^=j10]').click()");
    one.see("j10 is symmetrical to g7");
    one.click("j11, empty");
    two.click("j11, on offer");
    one.see("Player 2’s Turn");
    wait_until("the move is stored", || home.json("history")[0]["moves"] == "h8 h9 i9 i8 j11");
}

fn tic_tac_toe(desktop: &Browser, phone: &Browser) {
    let home = Home::new();
    let served = Served::start(&home, "--game tictactoe");
    desktop.open(served.seat(0));
    desktop.see("Not here yet");
    phone.open(served.seat(0));
    phone.see("Эта ссылка не работает");
    phone.open(served.seat(1));
    desktop.type_in("Your name", &format!("<b>Ann</b>{ENTER}"));
    phone.see("<b>Ann</b>");
    desktop.click("b2, empty");
    phone.click("c1, пусто");
    phone.click("Вернуть ход");
    desktop.click("Accept");
    phone.click("b1, пусто");
    desktop.click("a1, empty");
    phone.see("Ваш ход");
    let _served = interrupt(served, &home, phone);
    phone.click("a2, пусто");
    desktop.click("c3, empty");
    desktop.see("You Win");
    phone.see("Вы проиграли");
    phone.see("грозил выиграть на c3");
    wait_for_result(&home, "first");
    phone.click("Реванш");
    desktop.click("Accept");
    phone.see("Ваш ход");
}

fn four_in_a_row_on_the_clock(desktop: &Browser, phone: &Browser) {
    let home = Home::new();
    let served = Served::start(&home, "--game connect4 --clock 600+2");
    desktop.open(served.seat(0));
    phone.open(served.seat(1));
    phone.see("10:00");
    desktop.type_in("d6, empty", &format!("{RIGHT}{ENTER}"));
    phone.click("a6, пусто");
    desktop.see("Your Turn");
    let _served = interrupt(served, &home, phone);
    desktop.click("Offer Draw");
    phone.click("Отклонить");
    desktop.see("Player 2 says no.");
    for row in [2, 3] {
        desktop.type_in(&format!("e{row}, empty"), "5");
        phone.click("a6, пусто");
    }
    desktop.click("e4, empty");
    phone.see("4 в ряд");
    wait_for_result(&home, "first");
}

fn renju_with_swap2(desktop: &Browser, phone: &Browser) {
    let tap_twice = |cell: &str| {
        phone.click(&format!("{cell}, пусто"));
        phone.see("Нажмите ещё раз");
        phone.click(&format!("{cell}, пусто"));
    };
    let home = Home::new();
    let served = Served::start(&home, "--game renju --opening swap2");
    desktop.open(served.seat(0));
    phone.open(served.seat(1));
    for (cell, next) in
        [("f8", "Place 2 stones"), ("a1", "Place 1 stone"), ("g8", "Player 2’s Turn")]
    {
        desktop.click(&format!("{cell}, empty"));
        desktop.see(next);
    }
    phone.click("Ещё два камня");
    tap_twice("c1");
    desktop.see("Player 2’s Turn");
    wait_until("the stone shows", || {
        phone.run("return document.querySelectorAll('#board .ghost').length") == 0
    });
    tap_twice("h9");
    desktop.see("Take White");
    let _served = interrupt(served, &home, phone);
    desktop.click("Take White");
    desktop.see("The colours are settled");
    desktop.click("e1, empty");
    tap_twice("h10");
    desktop.click("b1, empty");
    phone.see("Ваш ход");
    assert_eq!(
        phone.run("return document.querySelectorAll('[aria-label^=\"h8, запрещ\"]').length"),
        1
    );
    tap_twice("o15");
    desktop.click("d1, empty");
    desktop.see("You Win");
    wait_for_result(&home, "second");
}
