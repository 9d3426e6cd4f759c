//! `inarow grade`.

use std::fs;

use crate::downloads::zipped;
use crate::support::{Disk, FIRST_FREE, Home, Json, wait_until};

const TERMS: &str = "--game connect4 --games 6 --against classic:random --against classic:smart";

fn talker(secret: &str) -> String {
    format!("print('{secret}', __file__)\n{FIRST_FREE}")
}

#[test]
fn each_broken_program_gets_its_reason_and_changes_no_other_mark() {
    let broken = [
        ("crashes", "def choose_move(request): 1 / 0", "ZeroDivisionError"),
        ("exits", "import os\ndef choose_move(request): os._exit(3)", "3"),
        ("floods", "def choose_move(request):\n while True: print('x' * 9999)", "output"),
        ("hangs", "import time\ndef choose_move(request): time.sleep(99)", "reserve"),
        ("lacks", "import torchvision99\ndef choose_move(request): pass", "torchvision99"),
        ("strays", "def choose_move(request): return (9, 9)", "off the board"),
    ];
    let home = Home::with_file("sound.py", FIRST_FREE);
    let mut files = vec![("sound.py".to_owned(), FIRST_FREE), ("absent/report.pdf".to_owned(), "")];
    files.extend(broken.map(|(name, code, _)| (format!("{name}/agent.py"), code)));
    let files = Vec::from_iter(files.iter().map(|(name, code)| (name.as_str(), code.as_bytes())));
    home.write("class.zip", zipped(&files));

    let grades = home.json(&format!("grade class.zip {TERMS} --puzzles"));
    for (name, _, reason) in broken.into_iter().chain([("absent", "", "no program")]) {
        let grade = grades.row("name", name);
        assert!(grade["passed"] == false && grade["error"].text().contains(reason), "{grade}");
        assert_eq!(grade["against"].column("score"), [0.0, 0.0]);
        assert_eq!(grade["puzzles"], 0.0);
    }
    let alone = home.json(&format!("grade sound.py {TERMS} --puzzles"));
    assert_eq!(*grades.row("name", "sound"), alone[0]);
    assert!(alone[0]["passed"] == true && alone[0]["against"][0]["score"].number() > 0.0);
}

#[test]
fn a_program_that_sees_three_moves_solves_more_puzzles_than_one_that_sees_none() {
    let home = Home::with_file("class/blind.py", FIRST_FREE);
    home.write("class/negamax.py", include_str!("../../../data/python/examples/negamax.py"));
    let grades = home.json("grade class --game connect4 --games 1 --time 2000 --puzzles");
    let [blind, seeing] = [0, 1].map(|student| grades[student]["puzzles"].number());
    assert!(blind < 0.15 && seeing > 0.25 && seeing < 1.0, "{grades}");
    home.refuses("grade class --game 5x5x4 --puzzles", "no bundled puzzles");
}

#[test]
fn a_page_holds_only_its_own_student_and_names_stay_text() {
    let names = ["=cmd|' calc'!A0", "<img src=x onerror=alert(1)>", "Alex North"];
    let home = Home::new();
    for (number, name) in names.iter().enumerate() {
        let file = format!("class/{name}_{number}_assignsubmission_file/agent.py");
        home.write(&file, talker(&format!("secret{number}")));
    }
    home.json(&format!("grade class {TERMS} --report out"));
    let table = home.read("out/grades.csv");
    assert!(table.starts_with("\u{feff}name,passed,classic:random,classic:smart,error,page\n"));
    assert!(table.contains("\n'=cmd|"), "{table}");

    let pages = Vec::from_iter(table.lines().skip(1).map(|row| row.rsplit(',').next().unwrap()));
    for (page, own) in pages.iter().zip([1, 0, 2]) {
        let html = home.read(&format!("out/{page}"));
        for (number, mark) in ["calc", "onerror=alert", "North"].iter().enumerate() {
            assert_eq!(html.contains(mark), number == own, "{mark} in {page}");
            assert_eq!(html.contains(&format!("secret{number}")), number == own);
        }
        assert!(!html.contains("<img") && !html.contains(home.path("").to_str().unwrap()));
    }
}

#[test]
fn after_a_kill_it_goes_on_and_grades_again_only_what_has_changed() {
    let slow = format!("import time\ntime.sleep(0.2)\n{FIRST_FREE}");
    let home = Home::new();
    for number in 0..6 {
        home.write(&format!("class/s{number}/main.py"), &slow);
    }
    let whole = home.json(&format!("grade class {TERMS}"));
    let command = format!("grade class {TERMS} -j 1 --report class/out");
    let lines = || {
        fs::read_to_string(home.path("class/out/grading.jsonl")).unwrap_or_default().lines().count()
    };
    let running = home.start(&command);
    wait_until("a student is graded", || lines() > 1);
    drop(running);
    assert_eq!((home.json(&command), lines()), (whole, 7));

    home.write("class/s3/weights.bin", "new");
    home.json(&command);
    assert_eq!(lines(), 8);
    home.refuses(&format!("{command} --seed 2"), "other settings");
    home.write("mine/grades.csv", "the teacher's own");
    home.refuses("grade class --game connect4 --report mine", "would replace");
}

#[test]
fn a_student_sees_what_their_script_prints() {
    let home = Home::with_file("mine.py", talker("thinking\\x1b[2J"));
    for command in ["move ./mine.py 4 --game connect4", "grade mine.py --game connect4 --games 1"] {
        let ran = home.run(command);
        assert!(ran.status == 0 && ran.err.contains("thinking [2J"), "{ran:?}");
    }
}

#[test]
#[ignore = "mounts a file system"]
fn on_a_full_disk_it_stops_with_the_cause_and_later_goes_on() {
    let home = Home::with_file("class/ann.py", FIRST_FREE);
    let disk = Disk::mount(&home);
    let command = format!("grade class {TERMS} --report .local/out");
    home.json(&command);
    home.write("class/bo.py", talker("hello"));
    disk.fill();
    home.fails(&command, "No space left");
    disk.free();
    assert_eq!(home.json(&command), home.json(&format!("grade class {TERMS}")));
    assert_eq!(home.read(".local/out/grades.csv").lines().count(), 3);
}
