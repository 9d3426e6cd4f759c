//! The parsers of all that is not a game file, on mutated input.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ai_api::{Rules, notation};
use inarow_arena::tournament::{Entries, Openings};
use inarow_base::{Folders, po_file};
use inarow_game::gomocup::{self, yixin};
use inarow_host::FileKind;
use inarow_model::practice::SetFolder;
use inarow_store::collections::{Collections, Filter, explore};
use inarow_store::{Export, Reporter, SettingsFile};
use rand::seq::IndexedRandom;
use tempfile::{NamedTempFile, TempDir};
use tr::Translator;

use crate::downloads::zipped;
use crate::mutation::fuzz;
use crate::support::FIRST_FREE;

const QUICK_INPUTS: u64 = 1_000;

#[test]
fn fuzz_exported_knowledge() {
    let sample = r#"{"format":"inarow-knowledge","version":1,"knowledge":[{"engine":"a","game":"7x6x4,gravity",
        "results":{"b":"LDW"},"self_played":3,"entries":{"k":"v"},"hex_entries":{"ff00":"03"}}]}"#;
    let pieces = r#"{|}|[|]|:|null|\u0000|\ud800|,exact|renju|../"#;
    fuzz(QUICK_INPUTS, &[sample], pieces, |input, _| {
        let Ok(export) = Export::read(input) else { return false };
        let again = Export::read(export.to_json().unwrap().as_bytes()).unwrap();
        assert!(again.entries() <= export.entries());
        true
    });
}

#[test]
fn fuzz_settings() {
    let samples = [
        include_str!("../stored/0.1.0/settings.toml"),
        "window = { width = 900, height = 640 }\noptions.solver.threads = '2'\n[form]\ngame = 'gomoku'\n\
         names = ['Ann', 'Bo']\n[form.choices.gomoku]\nopening = 'swap2'\n\
         clock = { base_ms = 4000, increment_ms = 10 }\nopponent = 'tactician:hard'",
    ];
    let home = TempDir::new().unwrap();
    let folders = Folders { config: home.path().to_owned(), ..Folders::from_environment() };
    let path = SettingsFile::path(&folders);
    let refused = Arc::new(AtomicBool::new(false));
    let flag = refused.clone();
    let report: Reporter = Arc::new(move |_| flag.store(true, Ordering::Relaxed));
    fuzz(QUICK_INPUTS, &samples, "[|]|=|'|.|true|renju|custom|26x26x26|pro|:|1e9", |input, _| {
        fs::write(&path, input).unwrap();
        let (file, settings) = SettingsFile::open(&folders, &report);
        if refused.swap(false, Ordering::Relaxed) {
            let aside = path.with_extension("toml.damaged");
            assert_eq!(fs::read(&path).or_else(|_| fs::read(&aside)).unwrap(), input);
            let _ = fs::remove_file(aside);
            return false;
        }
        file.save(&settings).unwrap();
        let again = SettingsFile::open(&folders, &report).1;
        assert!(again == settings && again.form.rules() == settings.form.rules());
        true
    });
}

#[test]
fn fuzz_openings() {
    let samples = ["h8 i9 j7\n# two\r\n0,0, 1,-1, 2,1\nh8i9 # x", "4453\n44\n1 2 3"];
    let file = NamedTempFile::new().unwrap();
    let pieces = "pass|a1|z26|-7,7|1.|first=a1|second=b2|turn=second|;";
    fuzz(QUICK_INPUTS, &samples, pieces, |input, random| {
        fs::write(&file, input).unwrap();
        let rules = *[Rules::GOMOKU, Rules::FOUR_IN_A_ROW, Rules::RENJU].choose(random).unwrap();
        let Ok(openings) = Openings::read(file.path(), rules) else { return false };
        assert!((0..8).all(|index| openings.board(index).unwrap().outcome().is_none()));
        true
    });
}

#[test]
fn fuzz_a_plugins_catalogue() {
    let sample = r#"msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n>=2 || !(n<5) ? 1 : 2;\n"

#, fuzzy
#| msgid "b"
msgctxt "c"
msgid "a"
msgstr "б\t"

msgid "one"
msgid_plural "many"
msgstr[0] "x"
msgstr[1] "y"
msgstr[2] "z"
"#;
    let pieces = "\\|%0|(|)|?|:|!|msgid |msgstr[|]|msgid_plural |\n#~ |#: |\u{a0}|n";
    fuzz(QUICK_INPUTS, &[sample], pieces, |input, _| {
        let Ok(Ok(catalogue)) = str::from_utf8(input).map(po_file::parse) else { return false };
        catalogue.translate("a", None);
        for count in [0, 1, 2, 11, u64::MAX] {
            catalogue.ntranslate(count, "one", "many", None);
        }
        true
    });
}

#[test]
fn fuzz_a_plugin_files_headers() {
    let file = NamedTempFile::new().unwrap();
    let source = NamedTempFile::new().unwrap();
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-nostdlib", "-s", "-Wl,-n", "-xc"]).arg(source.path());
    assert!(compiler.arg("-o").arg(file.path()).status().unwrap().success());
    fuzz(QUICK_INPUTS, &[fs::read(&file).unwrap()], "\x7fELF|MZ|#!", |input, _| {
        fs::write(&file, input).unwrap();
        FileKind::of(file.path()).is_ok()
    });
}

#[test]
fn fuzz_a_gomocup_engines_lines() {
    let sample = "INFO PV 0\nINFO DEPTH 9\nINFO NODES 12\nINFO EVAL +M5\nINFO WINRATE 0.9\n\
                  INFO BESTLINE 7,8 6,6\nINFO PV DONE\nINFO PV 1\nINFO EVAL -31\nINFO BESTLINE 0,14\nINFO PV DONE\n7,8 3, 4";
    let board = notation::parse(Rules::RENJU, "h8 i9").unwrap();
    fuzz(QUICK_INPUTS, &[sample], "NaN|inf|-M|-1,-1|7,7|INFO PV DONE\n", |input, _| {
        let mut reader = yixin::Reader::new(&board, 3);
        let mut blocks = 0;
        for line in gomocup::lines(input) {
            for point in gomocup::points(&line).into_iter().flatten() {
                if let Some(cell) = gomocup::cell(Rules::RENJU, point) {
                    assert_eq!(gomocup::point(Rules::RENJU, cell), point);
                }
            }
            if let Some(evaluation) = reader.read(&line) {
                assert!(evaluation.moves.iter().all(|valued| board.is_legal(valued.cell)));
                blocks += 1;
            }
        }
        blocks == 2
    });
}

#[test]
fn fuzz_a_problem_set() {
    let home = TempDir::new().unwrap();
    let folders = Folders { data: home.path().to_owned(), ..Folders::from_environment() };
    fs::create_dir(home.path().join("problem-sets")).unwrap();
    let sample = include_str!("../stored/0.3.0/problem-sets/Forks.json");
    fuzz(
        QUICK_INPUTS,
        &[sample],
        "null|{|[]|renju|gomoku|first=a1|turn=second|pass|h8|4",
        |input, _| {
            fs::write(home.path().join("problem-sets/set.json"), input).unwrap();
            let Ok(set) = SetFolder::new(&folders).list().remove(0) else { return false };
            for problem in set.problems {
                let mut board = problem.start;
                assert!(problem.solution.into_iter().all(|cell| board.try_play(cell).is_ok()));
            }
            true
        },
    );
}

#[test]
fn fuzz_a_collection() {
    let home = TempDir::new().unwrap();
    let collections =
        Collections::new(&Folders { data: home.path().to_owned(), ..Folders::from_environment() });
    let games = home.path().join("games.txt");
    fs::write(&games, "# game: renju\n# first: Ann\n# date: 2020\nh8 h9 i9\nh8 g7").unwrap();
    collections.import("club", &[games], Default::default(), Arc::new(|_| true)).unwrap();
    let file = home.path().join("collections/club.collection");
    let sample = fs::read(&file).unwrap();
    let filter = Filter { player: "a".into(), ..Filter::default() };
    fuzz(QUICK_INPUTS, &[&sample], "\x7f|renju|gomoku|;B[aa]", |input, _| {
        // A file of another length is refused at once.
        let mut input = input.to_vec();
        input.resize(sample.len(), b' ');
        fs::write(&file, input).unwrap();
        let Ok(collection) = collections.open("club") else { return false };
        let club = [collection];
        ["", "h8", "h8 h9"].into_iter().all(|moves| {
            explore(&club, &notation::parse(Rules::RENJU, moves).unwrap(), &filter, 2).is_ok()
        })
    });
}

#[test]
fn fuzz_a_classes_download() {
    let own = zipped(&[("work/main.py", FIRST_FREE.as_bytes())]);
    let sample = zipped(&[
        ("Ann_1_assignsubmission_file/agent.py", FIRST_FREE.as_bytes()),
        ("bo_LATE_2_3_work.zip", &own),
    ]);
    let home = TempDir::new().unwrap();
    let file = home.path().join("class.zip");
    fuzz(QUICK_INPUTS / 5, &[sample], "../|/|\\|PK|_|.zip|.py", |input, _| {
        fs::write(&file, input).unwrap();
        let report = home.path().join("report");
        let is_read =
            Entries::new(Some(&report), true).add_class(&file, &"classic".parse().unwrap()).is_ok();
        let _ = fs::remove_dir_all(report);
        assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
        is_read
    });
}
