//! `inarow serve --room`.

use std::fs;
use std::net::TcpListener;

use serde_json::{Value, json};

use super::Served;
use super::browser::Browser;
use super::client::Client;
use crate::support::{Home, Json, wait_until};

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
    let teacher = served.enter("host", "a");
    let watcher = served.enter("watch", "b");
    assert_eq!(Client::join(served.links["host"].text(), "c").err(), Some(401));
    let pupils = ["1", "2", "3", "4", "5", "6"].map(|digit| served.enter("join", digit));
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

#[test]
fn at_another_address_or_on_another_phone_a_pupil_comes_back_to_their_game() {
    let home = Home::new();
    let served = Served::start(&home, "--game tictactoe --room");
    let teacher = served.enter("host", "a");
    let ann = served.knock("Ann", "1");
    served.knock("Bo", "2");
    assert_eq!([r#"{"admit-all":2}"#, r#""round-robin""#].map(|it| teacher.post(it)), [200; 2]);
    assert_eq!(ann.act(json!({ "play": 4 })), 200);
    let old_address = served.address().to_owned();
    drop(served);

    let _taken = TcpListener::bind(old_address).unwrap();
    home.fails("serve --resume", "give --listen");
    let served = Served::start(&home, "--resume --listen 127.0.0.1:0");
    let teacher = served.enter("host", "b");
    assert_eq!(teacher.view()["standings"].column("detail"), ["Sitting out"; 2]);
    let phone = Browser::phone();
    phone.open(served.links["join"].text());
    phone.type_in("Ваше имя", "bo\u{e007}");
    let ann = served.knock("Ann", "3");
    wait_until("both knock", || {
        teacher.view()["teacher"]["knocking"].column("detail") == ["Coming back"; 2]
    });
    assert!(ann.view()["cards"].rows().is_empty());
    assert_eq!(teacher.post(r#"{"admit-all":9}"#), 200);
    phone.click("a1, пусто");
    wait_until("Bo has moved", || ann.view()["stones"].rows().len() == 2);

    let spare = served.enter("join", "4");
    assert_eq!(spare.act(json!({ "name": "Ann" })), 409);
    assert_eq!(teacher.post(r#"{"dismiss":1}"#), 200);
    assert_eq!([spare.act(json!({ "name": "Ann" })), teacher.post(r#"{"admit-all":9}"#)], [200; 2]);
    assert!(ann.view().is_null() && spare.act(json!({ "play": 8 })) == 200);
    assert_eq!(teacher.view()["standings"].column("name"), ["Ann", "Bo"]);
}

#[test]
fn of_a_table_and_a_room_the_later_is_resumed() {
    let home = Home::new();
    for kind in ["", "--room", ""] {
        let links = Served::start(&home, &format!("--game tictactoe {kind}")).links.clone();
        assert_eq!(Served::start(&home, "--resume").links, links);
    }
}
