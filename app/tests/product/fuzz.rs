//! What only the program itself reads, on mutated input.

use std::fs;
use std::time::Instant;

use ai_api::Rules;
use inarow_arena::tournament::Journal;
use inarow_game::OpeningRule;
use inarow_net::{Guest, Request, Table, Terms};
use rand::RngExt;

use crate::mutation::fuzz;
use crate::support::Home;

#[test]
fn fuzz_a_managers_commands_to_pbrain() {
    let samples = [
        "ABOUT\nINFO rule 4\nINFO timeout_turn 30\nSTART 15\nBEGIN\nTURN 0,0\nTAKEBACK 0,0\nPLAY 1,1\nRESTART",
        "RECTSTART 9,7\nINFO time_left 900\nBOARD\n1,1,1\n2,2,2\nDONE\nYXBOARD\n3,3,2\nDONE\nYXSHOWFORBID\nYXNBEST 2",
        "START 7\nINFO max_memory 1\nSWAP2BOARD\n3,3\n0,0\n3,4\nDONE\nTURN 6,6",
    ];
    let home = Home::new();
    let pieces = "DONE\n|TURN -1,-1\n|BEGIN\n|INFO rule 8\n|START 5\n|START 26\n|YXSTOP\n";
    fuzz(20, &samples, pieces, |input, _| {
        let ran = home.run_with("pbrain classic:smart", input);
        assert!(ran.status == 0 && !ran.out.contains("panicked"), "{ran:?}");
        !ran.out.contains("ERROR")
    });
}

#[test]
fn fuzz_a_tournaments_journal() {
    let home = Home::with_file("openings", "a1\nb2");
    home.json("match classic:smart classic:random --game tictactoe --games 2 --openings openings --report out");
    let file = home.path("out/journal.jsonl");
    let sample = fs::read(&file).unwrap();
    fuzz(100, &[sample], "null|{|}|[]|:|-|1e99|true|resignation|999999999", |input, _| {
        fs::write(&file, input).unwrap();
        // Where games are left to play, a mutant may ask for any number of them.
        let opened = Journal::open(&home.path("out")).map(|(_, terms)| terms.plan.games_a_pair);
        if matches!(opened, Ok(..=2)) {
            let ran = home.run("match --resume out");
            assert!(ran.status <= 2 && !ran.err.contains("panicked"), "{ran:?}");
        }
        opened.is_ok()
    });
}

#[test]
fn fuzz_a_guests_actions() {
    let samples = [
        r#"{"serial":0,"action":{"play":112},"thought_ms":4000000000}"#,
        r#"{"serial":3,"action":{"choose":{"take":"Second"}}}"#,
        r#"{"serial":0,"action":{"name":"A\u0000nn \u202e"}}"#,
        r#"{"serial":1,"action":{"offer":"take-back"}}"#,
        r#"{"serial":1,"action":{"accept":"draw"}}"#,
    ];
    let clock = "1+1".parse().ok();
    let terms = Terms { rules: Rules::RENJU, clock, opening: Some(OpeningRule::Swap2) };
    let mut table = Table::new(terms);
    fuzz(
        20_000,
        &samples,
        r#""pass"|"resign"|"rematch"|decline|null|[|{|\ud800"#,
        |input, random| {
            let Ok(mut request) = serde_json::from_slice::<Request>(input) else { return false };
            if random.random() {
                request.serial = table.serial();
            }
            let guest = Guest::BOTH[random.random_range(0..2)];
            table.arrive(guest, Instant::now());
            let before = table.serial();
            let is_refused = table.act(guest, request, Instant::now()).is_err();
            assert!(!is_refused || table.serial() == before);
            assert!(table.name(guest).is_none_or(|name| !name.contains(char::is_control)));
            if table.game().is_over() {
                table = Table::new(terms);
            }
            true
        },
    );
}
