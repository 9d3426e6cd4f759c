//! `collection`, `explore`, `merge` and `sheet`.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use ai_api::{Rules, notation};
use serde_json::json;

use crate::support::{Disk, Home, Json, random_games};

const DATABASE: &str = include_str!("../inputs/renjunet.rif");
/// Black wins by fours, by threats, and not at all.
pub const PROBLEMS: &str = "# game: renju
f8 e8 g8 a1 h8 o1 i6 a15 i7 o15
first=h8,i8,j9,j10 second=a1,o1,a15,o15 turn=first
h8 h9
";

#[test]
fn a_database_and_a_folder_are_imported_once_and_explored_from_any_side() {
    let home = Home::with_file("club/all.rif", DATABASE);
    home.write(
        "club/more/one.txt",
        "# game: renju\n# first: Robin East\n# date: 2019\nh8 g7 g9 a1\nh8 h8",
    );
    home.write("club/notes.txt", "Nothing here");
    let report = home.json("collection import club --name Club");
    assert_eq!((report["imported"].count(), report["duplicates"].count()), (4, 0));
    let skipped = report["skipped"].to_string();
    assert!(
        skipped.contains("one.txt: game 2: line 5") && skipped.contains("notes.txt: no game"),
        "{skipped}"
    );
    let again = home.json("collection import club/all.rif --name Club");
    assert_eq!(again, json!({ "imported": 0, "duplicates": 3, "skipped": [] }));

    let games = |rest: &str| home.json(&format!("explore h8 --game renju {rest}"))["games"].count();
    let filters = [
        "",
        "--collection mine",
        "--player north --as second",
        "--rule taraguchi10",
        "--year -2020",
    ];
    assert_eq!(filters.map(games), [3, 0, 1, 1, 1]);
    assert_eq!(
        home.json("explore h8_g9_i9 --game renju --collection Club"),
        json!({ "games": 2, "opening": "Hogetsu (I7)", "moves": [
            { "move": "j10", "games": 1, "first": 1, "draws": 0, "second": 0 },
            { "move": "a15", "games": 1, "first": 0, "draws": 0, "second": 0 },
        ] })
    );

    home.json("collection export Club all.sgf");
    assert_eq!(home.json("collection import all.sgf --name Club")["duplicates"], 4);
    assert_eq!(
        home.json("collection list"),
        json!([{ "name": "Club", "games": 4, "by_game": { "renju": 3, "15x15x5,exact": 1 } }])
    );
    home.fails("collection export Club .local/share/inarow/collections/Club", "keeps its own data");
    home.refuses("collection import club --name ../up", "no /");
    home.refuses("collection import club/notes.txt --name Notes", "no game was imported");
    home.json("collection remove Club");
    home.refuses("explore h8 --game renju --collection Club", "no collection called");
    assert_eq!(home.json("history"), json!([]));
}

#[test]
fn a_killed_import_leaves_the_collection_as_it_was_or_whole() {
    let home = Home::with_file("few.rif", DATABASE);
    let lines = random_games(Rules::FOUR_IN_A_ROW, 1)
        .take(3000)
        .map(|board| notation::format_position(&board) + "\n");
    home.write("many.txt", String::from_iter(lines));
    home.json("collection import few.rif --name club");
    let folder = home.path(".local/share/inarow/collections");
    let before = fs::read(folder.join("club.collection")).unwrap();
    let mut seen = Vec::new();
    for delay_ms in [0, 0, 1, 3, 10, 30, 100] {
        fs::write(folder.join("club.collection"), &before).unwrap();
        let _ = fs::remove_file(folder.join(".importing"));
        let mut import = home.start("collection import many.txt --name club");
        while !folder.join(".importing").exists() && import.0.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(200));
        }
        sleep(Duration::from_millis(delay_ms));
        drop(import);
        seen.push(fs::read(folder.join("club.collection")).unwrap());
    }
    home.json("collection import many.txt --name club");
    let whole = fs::read(folder.join("club.collection")).unwrap();
    assert!(seen.contains(&before) && seen.iter().all(|file| *file == before || *file == whole));
}

#[test]
fn games_and_libraries_merge_into_one_tree() {
    let home = Home::with_file("a.sgf", "(;RU[renju]PB[Ann];B[hh]C[One];W[hg]TR[aa])");
    home.write("b.txt", "h8 i9\nh8 h9 h10");
    home.write("c.txt", "4453");
    home.write("merged.lib", home.command("merge a.sgf b.txt --to lib").output().unwrap().stdout);
    home.write("again.lib", home.command("convert merged.lib --to lib").output().unwrap().stdout);
    for words in ["merge a.sgf b.txt --to sgf", "merge again.lib a.sgf --to sgf"] {
        let merged = home.run(words).out.replace('\n', "");
        assert!(merged.ends_with("renju];B[hh]C[One](;W[hg]TR[aa];B[hf])(;W[ig]))"), "{merged}");
    }
    home.refuses("merge a.sgf c.txt --to sgf", "c.txt: game 1: it is connect4");
    home.refuses("convert c.txt --to lib", "only five in a row on 15×15");
}

#[test]
fn a_sheet_has_its_title_in_any_script() {
    let home = Home::with_file("problems.txt", "445");
    let ink = |title: &str| {
        assert_eq!(home.run(&format!("sheet problems.txt sheet.pdf --title {title}")).status, 0);
        home.tool("pdftoppm", &["-mono", "-l", "1", "-H", "140", "sheet.pdf", "top"]);
        assert!(!home.tool("pdftotext", &["sheet.pdf", "-"]).contains("??"));
        std::fs::read(home.path("top-1.pbm")).unwrap().iter().map(|it| it.count_ones()).sum::<u32>()
    };
    assert!(ink("ЗадачиЗадачи") > ink("Задачи") + 200);
}

#[test]
fn a_sheet_has_the_tasks_first_and_the_answers_last() {
    let home = Home::with_file("Club night.txt", PROBLEMS.repeat(3));
    let ran = home.run("sheet Club_night.txt sheet.pdf --json");
    assert_eq!(ran.json(), json!({ "pages": 3, "diagrams": 9 }));
    ran.reported(0, "position 3: no win was found");
    let text = home.tool("pdftotext", &["-layout", "sheet.pdf", "-"]);
    let (tasks, answers) = text.split_once("Answers").unwrap();
    for task in
        ["Club night", "VCF", "Black to Win by Fours", "Black to Win by Threats", "Black to Move"]
    {
        assert!(tasks.contains(task), "{task} in {tasks}");
    }
    assert!(answers.contains("i8") && !tasks.contains("i8") && answers.contains("No Win Found"));

    home.write("columns.txt", "445\n4455");
    assert_eq!(home.json("sheet columns.txt columns.pdf")["diagrams"], 2);
    home.refuses("sheet columns.txt columns.txt", "end the name in .pdf");
}

#[test]
#[ignore = "mounts a file system"]
fn an_import_on_a_full_disk_changes_nothing_and_leaves_nothing() {
    let home = Home::with_file("few.rif", DATABASE);
    let disk = Disk::mount(&home);
    let lines = random_games(Rules::FOUR_IN_A_ROW, 1)
        .take(300)
        .map(|board| notation::format_position(&board) + "\n");
    home.write("many.txt", String::from_iter(lines));
    home.json("collection import few.rif --name club");
    disk.fill();
    home.fails("collection import many.txt --name club", "No space left");
    assert_eq!(home.json("collection list")[0]["games"], 3);
    assert_eq!(fs::read_dir(home.path(".local/share/inarow/collections")).unwrap().count(), 1);
    disk.free();
    assert_eq!(home.json("collection import many.txt --name club")["imported"], 300);
}
