//! What a plugin can read in the sandbox: enough for ordinary programs, and nothing of another's.

use crate::support::{FIRST_FREE, Home, Json, PLUGINS};

/// A script that first reads a file, given from its own folder.
fn reading(file: &str) -> String {
    format!("import pathlib\n(pathlib.Path(__file__).parent / '{file}').read_text()\n{FIRST_FREE}")
}

#[track_caller]
fn plays(home: &Home, engine: &str) -> bool {
    let ran = home.run(&format!("move {engine} _ --game five"));
    assert!(ran.status == 0 || ran.err.contains("inarow trust"), "{ran:?}");
    ran.status == 0
}

#[test]
fn a_folder_is_a_scripts_own_only_by_its_name_and_never_when_it_is_for_many_things() {
    for (script, is_own) in [
        ("bot/main.py", true),
        ("bot/agent.py", true),
        ("bot/submission.py", true),
        ("bot/bot.py", true),
        ("bot/other.py", false),
        ("./main.py", false),
        ("Downloads/main.py", false),
        ("Downloads/downloads.py", false),
        ("Documents/submission.py", false),
    ] {
        let home = Home::with_file(script, reading("notes.txt"));
        home.write(&format!("{}/notes.txt", script.split('/').next().unwrap()), "");
        assert_eq!(plays(&home, script), is_own, "{script}");
    }
}

#[test]
fn elsewhere_a_script_has_the_modules_that_it_imports_and_no_more() {
    for folder in ["Downloads", PLUGINS] {
        let home = Home::new();
        let write = |file: &str, text: &str| home.write(&format!("{folder}/{file}"), text);
        write("search.py", "import os, tables.small\n");
        write("tables/__init__.py", "");
        write("tables/small.py", "from . import large\nfrom constants import SIZE\n");
        write("tables/large.py", "");
        write("constants.py", "SIZE = 1\n");
        write("bot.py", &format!("import search\n{FIRST_FREE}"));
        assert!(plays(&home, &format!("{folder}/bot.py")), "{folder}");
        assert!(!home.run("engines").out.contains("search"));

        write("diary.py", "");
        write("reader.py", &reading("diary.py"));
        write(
            "lister.py",
            &format!("import os\nos.listdir(os.path.dirname(__file__))\n{FIRST_FREE}"),
        );
        write("copier.py", "from bot import choose_move");
        for script in ["reader.py", "lister.py", "copier.py"] {
            assert!(!plays(&home, &format!("{folder}/{script}")), "{folder}/{script}");
        }
    }
}

#[test]
fn no_entrant_can_read_another_whatever_it_is_called() {
    let home =
        Home::with_file("class/honest.py", "def play(seen, rules): return seen.board.index(0)");
    home.write("class/tidy.py", format!("import order\n{FIRST_FREE}"));
    home.write("class/order.py", "COLUMNS = [3, 2, 4]");
    home.write("class/importer.py", "from honest import play");
    for name in ["main", "class", "agent"] {
        home.write(&format!("class/{name}.py"), reading("honest.py"));
    }
    home.write("class/nested/main.py", reading("../honest.py"));
    let result = home.json("match class --game connect4 --games 1 --skip-broken");
    let skipped = result["skipped"].rows();
    assert!(skipped.iter().all(|it| it["error"].text().contains("PermissionError")));
    assert_eq!((skipped.len(), result["pairs"].rows().len()), (5, 1), "{result}");

    home.fails("match class/main.py class/honest.py --game connect4 --games 1", "PermissionError");
}

#[test]
fn a_script_can_use_numpy_sqlite_and_packages_of_the_users() {
    let home = Home::new();
    let packages = home.tool("python3", &["-m", "site", "--user-site"]);
    home.write(&format!("{packages}/installed.py"), "");
    let source = "import installed, numpy, sqlite3, subprocess, tempfile
assert numpy.arange(4).sum() == 6 and open('weights.txt').read() == '1'
with sqlite3.connect('cache.db') as cache: cache.execute('create table seen (position)')
with tempfile.TemporaryDirectory(): subprocess.run('true', check=True)\n";
    home.write("bot/bot.py", format!("{source}{FIRST_FREE}"));
    home.write("bot/weights.txt", "1");
    assert!(plays(&home, "bot/bot.py"), "{}", home.log("bot.py"));
}

#[test]
fn what_the_sandbox_refuses_a_script_is_named() {
    for (source, refused) in [
        ("import socket; socket.socket()", "the sandbox keeps it from the network"),
        ("import multiprocessing; multiprocessing.Lock()", "the shared memory"),
        ("import os; os.chmod('.', 0o777)", "does not allow that system call"),
    ] {
        let home = Home::with_file("it.py", source);
        let ran = home.run("move ./it.py _ --game five");
        assert!(ran.err.contains(refused) && ran.err.contains("inarow trust"), "{ran:?}");
    }
}

#[test]
fn gomocup_engines_in_node_and_java_play_with_their_files() {
    let home = Home::with_file("node/source/brain.js", include_str!("../plugins/brain.js"));
    home.write_program("node/pbrain-one", "#!/bin/sh\nexec node \"${0%/*}/source/brain.js\"");
    home.write("java/Brain.java", include_str!("../plugins/Brain.java"));
    home.tool("javac", &["java/Brain.java"]);
    home.write_program("java/pbrain-one", "#!/bin/sh\nexec java -cp . Brain");
    for runtime in ["node", "java"] {
        home.write(&format!("{runtime}/data/book.txt"), "3,4");
        let ran = home.run(&format!("move {runtime}/pbrain-one _ --game gomoku --time 60000"));
        assert_eq!(ran.out, "d11", "{ran:?}\n{}", home.log("pbrain-one"));
    }
}

#[test]
fn a_gomocup_engine_reads_the_data_beside_it_unless_another_plugin_is_there_too() {
    let home = Home::new();
    home.copy_plugin("pbrain-modelled", "engine/pbrain-modelled");
    home.write("engine/model.bin", "weights");
    home.write("engine/train.py", "print('a tool')");
    assert!(plays(&home, "engine/pbrain-modelled"));
    home.write("engine/rival.py", FIRST_FREE);
    assert!(!plays(&home, "engine/pbrain-modelled"));
}
