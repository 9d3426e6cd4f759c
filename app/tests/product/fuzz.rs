//! What only the program itself reads, on mutated input.

use std::fs;

use inarow_arena::tournament::Journal;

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
