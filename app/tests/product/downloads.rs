//! A class's download as course sites hand it over, and zips that must not be unpacked.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{FIRST_FREE, Home, Json, PLUGINS};

const AGENT: &str = "def agent(obs, config):\n return obs.board.index(0) % config.columns\n";
/// It runs only with a module and a file of data beside it.
const WITH_FILES: &str = "import helper, os\nopen(os.path.dirname(__file__) + '/net.bin')\n\
                          def choose_move(request): return helper.pick(request.board)\n";
const HELPER: &str = "def pick(board): return board.legal_moves()[-1]\n";

/// Every file is marked as executable, as from a Windows drive.
pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o777)).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn entrants(home: &Home, download: &str) -> Vec<String> {
    let result = home.json(&format!("match {download} --game connect4 --games 2"));
    assert!(result["standings"].column("forfeits").iter().all(|count| count == 0), "{result}");
    let mut names =
        Vec::from_iter(result["standings"].rows().iter().map(|it| it["engine"].text().to_owned()));
    names.sort();
    names
}

#[test]
fn each_site_s_download_gives_its_students_as_a_folder_and_as_a_zip() {
    let with_shebang = format!("#!/usr/bin/env python3\n{AGENT}");
    let own_zip =
        zipped(&[("work\\main.py", with_shebang.as_bytes()), ("__MACOSX/work/._main.py", b"\0")]);
    let moodle: &[(&str, &[u8])] = &[
        ("Alex North_101_assignsubmission_file/agent.py", AGENT.as_bytes()),
        ("Alex North_101_assignsubmission_file/main.py", b"print('a trial')"),
        ("Alex North_104_assignsubmission_file_bot.py", FIRST_FREE.as_bytes()),
        ("Сэм Юг_102_assignsubmission_file/hw/src/mine.py", WITH_FILES.as_bytes()),
        ("Сэм Юг_102_assignsubmission_file/hw/src/helper.py", HELPER.as_bytes()),
        ("Сэм Юг_102_assignsubmission_file/hw/src/net.bin", b"1"),
        ("Сэм Юг_102_assignsubmission_file/hw/test_mine.py", AGENT.as_bytes()),
        ("East, Robin_103_assignsubmission_file/connect4.zip", &own_zip),
        ("No Body_105_assignsubmission_file/report.pdf", b"%PDF"),
    ];
    let canvas: &[(&str, &[u8])] = &[
        ("eastrobin_2003_90004_connect4.zip", &own_zip),
        ("northalex_2001_90002_report.pdf", b"%PDF"),
        ("northalex_2001_90001_agent.py", AGENT.as_bytes()),
        ("southsam_LATE_2002_90003_mine-1.py", WITH_FILES.as_bytes()),
        ("southsam_LATE_2002_90005_helper-1.py", HELPER.as_bytes()),
        ("southsam_LATE_2002_90006_net-1.bin", b"1"),
    ];
    let classroom: &[(&str, &[u8])] = &[
        ("all/c4-alexnorth/agent.py", AGENT.as_bytes()),
        ("all/c4-alexnorth/test_agent.py", b"from agent import agent"),
        ("all/c4-sam.zip", &own_zip),
        ("all/c4-reast7/src/bot.py", AGENT.as_bytes()),
    ];
    for (files, students) in [
        (moodle, &["Alex North (101)", "Alex North (104)", "East, Robin", "Сэм Юг"][..]),
        (canvas, &["eastrobin", "northalex", "southsam"]),
        (classroom, &["c4-alexnorth:normal", "c4-reast7", "c4-sam"]),
    ] {
        let home = Home::with_file("class.zip", zipped(files));
        for (name, content) in files {
            home.write(&format!("class/{name}"), content);
        }
        assert_eq!(entrants(&home, "class"), students);
        assert_eq!(entrants(&home, "class.zip"), students);
    }
}

#[test]
fn a_tournament_from_a_zip_goes_on_from_its_report() {
    let files: &[(&str, &[u8])] =
        &[("a_1_100_x.py", AGENT.as_bytes()), ("b_2_200_x.py", FIRST_FREE.as_bytes())];
    let home = Home::with_file("class.zip", zipped(files));
    let command = "match classic:random class.zip --gauntlet --game connect4 --games 2";
    let whole = home.json(&format!("{command} --report out"));
    assert_eq!(whole["pairs"].column("a"), ["classic:random"; 2]);
    assert_eq!(whole["pairs"].column("b"), ["a", "b"]);
    for again in [format!("{command} --resume out"), "match --resume out".to_owned()] {
        let journal = home.read("out/journal.jsonl");
        home.write("out/journal.jsonl", journal.lines().next().unwrap().to_owned() + "\n");
        assert_eq!(home.json(&again)["pairs"], whole["pairs"]);
    }
    home.refuses(
        "match nobody class.zip --gauntlet --skip-broken --game connect4 --games 2",
        "nobody",
    );
}

#[test]
fn a_zip_that_climbs_links_or_swells_is_refused_and_writes_nothing() {
    let mut with_link = ZipWriter::new(Cursor::new(Vec::new()));
    with_link.add_symlink("main.py", "../../secret", SimpleFileOptions::default()).unwrap();
    // The sizes in the zip's two lists of entries are replaced.
    let claiming = |size: u32| {
        let mut zip = zipped(&[("main.py", &[b'#'; 0x1234])]);
        for place in 0..zip.len() - 4 {
            if zip[place..place + 4] == 0x1234_u32.to_le_bytes() {
                zip[place..place + 4].copy_from_slice(&size.to_le_bytes());
            }
        }
        zip
    };
    let home = Home::new();
    let outside = home.path("escaped.py").display().to_string();
    let cases = [
        ("climbs", zipped(&[("a/../../../../../escaped.py", b"")]), "leads out of its folder"),
        ("cut", zipped(&[("main.py", b"")])[..40].to_vec(), "cannot read cut.zip"),
        ("lies", claiming(10), "cannot read lies.zip"),
        ("links", with_link.finish().unwrap().into_inner(), "main.py is a link"),
        ("roots", zipped(&[(&outside, b"")]), "leads out of its folder"),
        ("swells", claiming(3 << 30), "over the limit of 256 MiB"),
    ];
    home.write("class/sound.py", FIRST_FREE);
    for (name, zip, _) in &cases {
        home.write(&format!("class/{name}.zip"), zip);
    }
    let grades = home.json("grade class --game connect4 --games 2 --report out");
    assert_eq!(grades.row("name", "sound")["passed"], true);
    for (name, _, reason) in cases {
        let error = grades.row("name", name)["error"].text();
        assert!(error.contains(reason), "{name}: {error}");
        if name != "swells" {
            home.refuses(
                &format!("match class/{name}.zip --game connect4 --games 2"),
                "cannot read",
            );
        }
    }
    assert_eq!(home.tool("find", &[".", "-name", "escaped.py", "-o", "-name", "main.py"]), "");
}

#[test]
fn a_plugin_of_several_files_installs_and_replaces_its_older_copy() {
    let home = Home::with_file("sparrow/main.py", WITH_FILES);
    home.write("sparrow/helper.py", HELPER);
    home.write("sparrow/net.bin", "1");
    home.write(&format!("{PLUGINS}/sparrow/stale.txt"), "");
    home.json("install sparrow");
    home.prints("move sparrow 4 --game connect4", "7");
    assert!(!home.path(&format!("{PLUGINS}/sparrow/stale.txt")).exists());
    home.refuses("install sparrow/net.bin", "net.bin");
    home.refuses("install .", "holds no main.py");
}
