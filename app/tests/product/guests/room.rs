//! `inarow serve --room`.

use std::fs;

use serde_json::{Value, json};

use super::Served;
use super::browser::Browser;
use super::client::Client;
use crate::support::{Home, Json, wait_until};

fn enter(served: &Served, link: &str, digit: &str) -> Client {
    Client::join(served, served.links[link].text(), digit).unwrap()
}

fn results(home: &Home) -> Value {
    let mut rooms = fs::read_dir(home.path(".local/share/inarow/rooms")).unwrap();
    let file = rooms.next().unwrap().unwrap().path().join("report/results.json");
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

#[test]
fn a_teacher_admits_a_pupil_seats_an_engine_and_ends_a_game_and_the_projector_shows_it() {
    let home = Home::new();
    let served = Served::start(&home, "--game tictactoe --room");
    let teacher = Browser::desktop();
    let phone = Browser::phone();
    teacher.open(served.links["host"].text());
    teacher.see(served.links["join"].text());
    phone.open(served.links["join"].text());
    phone.type_in("Ваше имя", "<b>Ann\u{e007}");
    teacher.click("Admit All");
    teacher.see("1 Player");
    teacher.click("Seat Engine");
    teacher.click("Start Round Robin");
    phone.click("b2, пусто");
    let stones = "return document.querySelectorAll('#boards svg:not(.piece) .body').length";
    wait_until("the engine has answered", || teacher.run(stones) == 2);
    teacher.click("<b>Ann Wins");
    teacher.click("<b>Ann Wins");
    phone.see("Вы победили");
    teacher.open(served.links["watch"].text());
    teacher.see("The Tournament Is Over");
    assert_eq!(teacher.run("return document.querySelectorAll('main button:not([id])').length"), 0);
    let first = &results(&home)["standings"][0];
    assert!(first["engine"] == "<b>Ann" && first["points"] == 1.0, "{first}");
}

#[test]
fn each_link_gives_only_its_own_rights_and_after_a_kill_the_round_goes_on_with_every_move() {
    let home = Home::new();
    let served = Served::start(&home, "--game gomoku --room --clock 600+1");
    let teacher = enter(&served, "host", "a");
    let watcher = enter(&served, "watch", "b");
    assert_eq!(Client::join(&served, served.links["host"].text(), "c").err(), Some(401));
    let pupils = ["1", "2", "3", "4", "5", "6"].map(|digit| enter(&served, "join", digit));
    for (number, pupil) in pupils.iter().enumerate() {
        assert_eq!(pupil.act(json!({ "name": format!("Pupil {number}") })), 200);
    }
    let admit = r#"{"admit-all":4}"#;
    assert_eq!([&pupils[0], &watcher, &teacher].map(|it| it.post(admit)), [400, 403, 200]);
    assert_eq!([r#"{"dismiss":6}"#, r#"{"swiss":2}"#].map(|it| teacher.post(it)), [200; 2]);
    assert_eq!([4, 5].map(|it| pupils[it].post(r#"{"serial":0,"action":"pass"}"#)), [409, 401]);
    assert!(pupils[4].view()["cards"].rows().is_empty());
    assert!(!watcher.view().to_string().contains("http"));

    let play = |cell: usize| {
        let on_turn =
            Vec::from_iter(pupils[..4].iter().filter(|it| it.view()["status"] == "Your Turn"));
        assert_eq!(
            Vec::from_iter(on_turn.iter().map(|it| it.act(json!({ "play": cell })))),
            [200; 2]
        );
    };
    for cell in [0, 15, 1, 16, 2] {
        play(cell);
    }
    let links = served.links.clone();
    drop(served);
    let served = Served::start(&home, "--resume");
    assert_eq!(served.links, links);
    for cell in [17, 3, 18, 4] {
        play(cell);
    }
    let games = results(&home)["games"].clone();
    assert!(
        games.rows().len() == 2 && games[1]["moves"] == "a1 a2 b1 b2 c1 c2 d1 d2 e1",
        "{games}"
    );
    assert_eq!([teacher.post(r#"{"round":2}"#), teacher.post(r#"{"round":2}"#)], [200, 409]);
    play(112);
}
