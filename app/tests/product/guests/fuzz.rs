//! What a table and a room are resumed from, on mutated input.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use super::client::Client;
use super::storm::orders_in;
use super::{LOG, Served};
use crate::mutation::fuzz;
use crate::support::{Home, Json};

const PIECES: &str = "null|true|[]|{}|,|;B[aa]|out|knocking|One|Two|2|3|9";

/// The file that has this name in the one subfolder of `folder`.
fn kept_file(home: &Home, folder: &str, name: &str) -> PathBuf {
    let mut folders = fs::read_dir(home.path(&format!(".local/share/inarow/{folder}"))).unwrap();
    folders.next().unwrap().unwrap().path().join(name)
}

/// A mutant may name any address, so the server is told its own.
fn resume(home: &Home) -> Option<Served> {
    home.write(LOG, "");
    Served::try_start(home, "--resume --listen 127.0.0.1:0")
        .filter(|it| it.address().starts_with("127.0.0.1:"))
}

#[test]
fn fuzz_a_tables_file() {
    let home = Home::new();
    let served = Served::start(&home, "--game 7x7x5 --opening swap2 --clock 600+1");
    let [first, _] = served.seat_both();
    for cell in 0..3 {
        first.act(json!({ "play": cell }));
    }
    drop(served);
    let file = kept_file(&home, "serving", "table.json");
    fuzz(60, &[fs::read(&file).unwrap()], PIECES, |input, random| {
        fs::write(&file, input).unwrap();
        let Some(served) = resume(&home) else { return false };
        for (place, digits) in [(0, "1"), (1, "2")] {
            if let Ok(guest) = Client::join(served.seat(place), digits) {
                guest.act_at_random(random);
            }
        }
        assert!(!home.read(LOG).contains("panicked"), "{}", home.read(LOG));
        true
    });
}

#[test]
fn fuzz_a_rooms_journal() {
    let samples = [json!("round-robin"), json!({ "swiss": 3 })].map(|start| {
        let home = Home::new();
        let served = Served::start(&home, "--game tictactoe --room");
        let teacher = served.enter("host", "a");
        for digit in ["1", "2", "3"] {
            served.knock(digit, digit);
        }
        for order in [json!({ "admit-all": 3 }), start, json!({ "decide": [0, "One"] })] {
            assert_eq!(teacher.post(&order.to_string()), 200);
        }
        // Only the last line of each kind counts.
        let journal = fs::read_to_string(kept_file(&home, "rooms", "room.jsonl")).unwrap();
        let lines = Vec::from_iter(journal.lines());
        lines[lines.len() - 2..].join("\n")
    });
    let home = Home::new();
    fuzz(60, &samples, PIECES, |input, _| {
        home.write(".local/share/inarow/rooms/1/room.jsonl", input);
        let Some(served) = resume(&home) else { return false };
        if let Ok(teacher) = Client::join(served.links["host"].text(), "a") {
            // Those who sit out are admitted, then a round begins, and then its games are ended.
            for (part, wanted) in
                [("standings", "admit"), ("teacher", "round"), ("boards", "decide")]
            {
                let orders = orders_in(&teacher.view()[part]);
                for order in orders.iter().filter(|order| order.get(wanted).is_some()) {
                    teacher.post(&order.to_string());
                }
            }
        }
        assert!(!home.read(LOG).contains("panicked"), "{}", home.read(LOG));
        true
    });
}
