//! `history` and `position`.

use std::thread::sleep;
use std::time::Instant;

use serde_json::json;

use crate::support::{Home, Json};

const GAMES: [(&str, &str); 2] = [("tictactoe", "a1 b1 b2 c1 c3"), ("connect4", "1212121")];

/// A home with `count` finished games, as release 0.1.0 stored them.
fn home_with_old_history(count: usize) -> Home {
    let home = Home::with_file(".local/share/inarow/plugins/.keep", "");
    let database = redb::Database::create(home.path(".local/share/inarow/history.redb")).unwrap();
    let transaction = database.begin_write().unwrap();
    let meta = redb::TableDefinition::<&str, u32>::new("meta");
    transaction.open_table(meta).unwrap().insert("schema", 1).unwrap();
    let mut rows =
        transaction.open_table(redb::TableDefinition::<u64, &str>::new("games")).unwrap();
    for (number, (game, moves)) in (0..).zip(GAMES.iter().cycle().take(count)) {
        let engines = json!({ "first": null, "second": "classic:smart" });
        let row = json!({ "game": game, "moves": moves, "engines": engines, "ended": 1_700_000_000 + number });
        rows.insert(number, &*row.to_string()).unwrap();
    }
    drop(rows);
    transaction.commit().unwrap();
    home
}

#[test]
fn games_are_listed_and_exported_to_files_that_open_again() {
    let home = home_with_old_history(3);
    let listed = home.json("history --game connect4");
    let expected = json!([{
        "game": "connect4", "first": null, "second": "classic:smart", "date": "2023-11-14",
        "moves": "1212121", "result": "first", "reason": "line",
    }]);
    assert_eq!(listed, expected);
    for file in ["all.sgf", "all.txt"] {
        assert_eq!(home.json(&format!("history export {file}"))["exported"], 3);
        let read = home.run(&format!("convert {file} --to moves"));
        assert_eq!(read.out, "a1 b1 b2 c1 c3\n1212121\na1 b1 b2 c1 c3");
    }
    let refused = home.run("history export .local/share/inarow/games.redb");
    assert_ne!(refused.status, 0);
    assert!(home.run("history export -").err.contains("needs a file's name"));
    assert_eq!(home.json("history --game connect4"), expected);
}

#[test]
fn an_export_takes_no_ending_of_another_format() {
    let home = home_with_old_history(1);
    home.write("x.lib", "precious");
    home.refuses("history export x.lib", ".sgf, .txt or .psq");
    assert_eq!(home.read("x.lib"), "precious");
}

#[test]
fn a_kill_at_any_moment_of_the_migration_loses_nothing() {
    const KILLS: u32 = 12;
    let undisturbed = home_with_old_history(1000);
    let start = Instant::now();
    undisturbed.json("history --game gomoku");
    let span = start.elapsed();
    let whole = undisturbed.json("history");
    assert_eq!(whole.rows().len(), 1000);
    for moment in 1..=KILLS {
        let home = home_with_old_history(1000);
        let migrating = home.start("history");
        sleep(span * moment / KILLS);
        drop(migrating);
        let after = home.run("history --json");
        assert_eq!(after.err, "");
        assert!(after.json() == whole);
    }
}

#[test]
fn a_position_is_drawn_with_how_it_stands() {
    let home = Home::new();
    let drawn = home.run("position first=a1,b2_second=c1_turn=first --game tictactoe");
    assert_eq!(drawn.out, " 3 . . .\n 2 . X .\n 1 X . O\n   a b c\nX to move");
    let ended = json!({ "to_move": null, "result": "first", "reason": "line", "forbidden": [], "opening": null });
    assert_eq!(home.json("position 1212121 --game connect4"), ended);
    let streamed = home.run_with("position - --game connect4 --json", "4\n9\n");
    let lines: Vec<_> = streamed.out.lines().collect();
    assert!(streamed.status == 2 && lines[0].contains("second") && lines[1].contains("error"));
}
