//! What the server refuses, and that a refusal changes nothing and stalls nobody.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::json;

use super::Served;
use super::client::Client;
use super::http::{ask, read_answer};
use crate::support::{Home, Json, wait_until};

#[test]
fn a_request_without_the_right_token_host_origin_serial_or_size_changes_nothing() {
    let home = Home::new();
    let served = Served::start(&home, "--game tictactoe");
    let address = served.address();
    assert!(address.starts_with("127.0.0.1:"));
    let [first, second] = served.seat_both();
    let watcher = Client::join(served.links["watch"].text(), "3").unwrap();
    let stale = first.request(json!({ "play": 8 }));
    assert_eq!([first.act(json!({ "play": 4 })), second.act(json!({ "play": 0 }))], [200; 2]);

    let before = watcher.view();
    let play = first.request(json!({ "play": 8 }));
    let own = first.authorization.as_str();
    let invitation = format!("Authorization: Bearer {}", served.seat(0).split_once('#').unwrap().1);
    let oversized = play.clone() + &" ".repeat(1024);
    for (headers, body, status) in [
        (&[][..], &play, 401),
        (&[&*invitation], &play, 401),
        (&[&*second.authorization], &play, 409),
        (&[&*watcher.authorization], &play, 403),
        (&[own, "Host: elsewhere.example"], &play, 403),
        (&[own, "Origin: http://elsewhere.example"], &play, 403),
        (&[own, "Origin: null"], &play, 403),
        (&[own], &stale, 409),
        (&[own], &oversized, 413),
        (&[own], &play.replace('8', "-8"), 400),
    ] {
        assert_eq!(ask(address, "POST /act", headers, body).0, status, "{headers:?}");
    }
    for (start, status) in [("GET /view", 401), ("GET /download", 401), ("GET /../table.json", 404)]
    {
        assert_eq!(ask(address, start, &[], "").0, status);
    }
    assert_eq!(Client::join(served.seat(0), "4").err(), Some(401));
    assert_eq!(Client::join(served.seat(0), "2").err(), Some(401));
    for field in ["serial", "stones", "status"] {
        assert_eq!(watcher.view()[field], before[field]);
    }
    assert!(Client::join(served.seat(0), "1").is_ok());
    assert_eq!([(); 2].map(|()| ask(address, "POST /act", &[own], &play).0), [200, 409]);
}

#[test]
fn clients_that_send_slowly_keep_no_guest_out_even_when_they_take_every_connection() {
    let home = Home::new();
    let served = Served::start(&home, "--game tictactoe");
    let limit = getrlimit(Resource::Nofile);
    let raised = Rlimit { current: limit.maximum, ..limit };
    setrlimit(Resource::Nofile, raised).unwrap();
    let connect = |text: &str| {
        let mut stream = TcpStream::connect(served.address()).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    };
    let _slow: Vec<_> = (0..2200).map(|_| connect("GET / HTTP/1.1\r\nHo")).collect();
    let slow_body = connect(&format!(
        "POST /join HTTP/1.1\r\nHost: {}\r\nContent-Length: 99\r\n\r\n{{",
        served.address()
    ));
    let [first, second] = served.seat_both();
    assert_eq!([first.act(json!({ "play": 4 })), second.act(json!({ "play": 0 }))], [200; 2]);
    assert_eq!(read_answer(slow_body).0, 408);
}

#[test]
fn after_a_kill_the_game_goes_on_at_its_address_with_its_names_swap_and_tokens_and_is_stored() {
    let home = Home::new();
    home.fails("serve --resume", "there is no game to resume");
    let served = Served::start(&home, "--game gomoku --opening swap2 --clock 600+1");
    home.fails("serve --resume", "still being served");
    let [first, second] = served.seat_both();
    first.act(json!({ "name": "<b>Ann]" }));
    for cell in [112, 113, 114] {
        first.act(json!({ "play": cell }));
    }
    let stale = first.request(json!({ "play": 0 }));
    assert_eq!(second.act(second.view()["buttons"][0]["action"].clone()), 200);
    let links = served.links.clone();
    drop(served);

    let served = Served::start(&home, "--resume");
    assert_eq!(served.links, links);
    assert_eq!(ask(served.address(), "POST /act", &[&first.authorization], &stale).0, 409);
    let view = first.view();
    assert!(view["stones"].rows().len() == 3 && view["status"] == "Your Turn", "{view}");
    assert!(
        view["cards"][0]["name"] == "<b>Ann]" && view["cards"][0]["detail"] == "White",
        "{view}"
    );
    assert_eq!([first.act(json!({ "play": 0 })), second.act(json!("resign"))], [200; 2]);
    wait_until("the game is stored", || home.json("history")[0]["reason"] == "resignation");
    let stored = home.json("history");
    assert!(
        stored.rows().len() == 1
            && stored[0]["second"] == "<b>Ann]"
            && stored[0]["moves"] == "h8 i8 j8 a1",
        "{stored}"
    );
}

#[test]
fn behind_a_proxy_the_links_have_its_address_and_the_page_is_small_and_in_the_guests_language() {
    let home = Home::new();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let served = Served::start(
        &home,
        &format!("--game renju --listen {port} --public-url https://Club.example:443/play"),
    );
    assert!(served.seat(0).starts_with("https://club.example/play/#"));
    let headers = [
        "Host: club.example",
        "Origin: https://club.example",
        "Accept-Language: de, ru-RU;q=0.8, en;q=0.5",
    ];
    let (status, page) = ask(&port.to_string(), "GET /", &headers, "");
    assert!(
        status == 200
            && page.len() < 100_000
            && page.contains("Рэндзю")
            && page.contains("default-src 'none'")
    );
    for (wanted, tag, name) in
        [("zh-Hans-CN", "zh-CN", "连珠"), ("ja,ru", "ja", "連珠"), ("en-GB,ja", "en", "Renju")]
    {
        let language = format!("Accept-Language: {wanted}");
        let (_, page) = ask(&port.to_string(), "GET /", &[headers[0], &language], "");
        assert!(page.contains(&format!("lang=\"{tag}\"")) && page.contains(name), "{wanted}");
    }
    home.refuses("serve --game connect4 --opening pro", "is for five in a row");
}
