//! A class's tournament: time limits, broken entrants, the report, and going on after a stop.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, SystemTime};

use serde_json::Value;

use crate::support::{FIRST_FREE, Home, Json, Running, wait_until};

fn sleeper(seconds: f64) -> String {
    format!(
        "import time\ndef choose_move(request):\n time.sleep({seconds})\n return request.board.legal_moves()[0]"
    )
}

fn standing<'a>(result: &'a Value, engine: &str) -> &'a Value {
    result["standings"].row("engine", engine)
}

fn logs(home: &Home, report: &str) -> String {
    home.read_all(&format!("{report}/logs")).concat()
}

/// Takes the last game out of a tournament's journal, as if it had been cut short.
fn drop_last_game(home: &Home, report: &str) {
    let file = format!("{report}/journal.jsonl");
    let journal = home.read(&file);
    home.write(&file, &journal[..=journal.trim_end().rfind('\n').unwrap()]);
}

fn games(home: &Home, report: &str) -> Value {
    serde_json::from_str::<Value>(&home.read(&format!("{report}/results.json"))).unwrap()["games"]
        .take()
}

#[test]
fn a_slow_move_is_reported_and_loses_only_past_the_margin() {
    let home = Home::with_file("slow.py", sleeper(0.1));
    let words = "match ./slow.py defender --game tictactoe --games 1 --time 10";
    let lenient = home.json(&format!("{words} --margin 60000"));
    let slow = standing(&lenient, "slow:normal");
    assert!(slow["overruns"].as_u64() >= Some(3) && slow["forfeits"] == 0, "{slow}");
    assert!(slow["mean_ms"].as_f64() >= Some(100.0), "{slow}");

    let strict = home.json(&format!("{words} --margin 20 --save out"));
    assert_eq!(standing(&strict, "slow:normal")["forfeits"], 1);
    let saved = home.json("convert out/game-00001.txt --to moves");
    assert_eq!([&saved["result"], &saved["reason"]], ["second", "time"]);
    let lifted = home.json(&format!("{words} --margin 20 --debug"));
    assert_eq!(standing(&lifted, "slow:normal")["forfeits"], 0);
}

#[test]
fn a_clock_runs_out_over_several_moves_and_sets_each_moves_time() {
    let home = Home::with_file(
        "slow.py",
        sleeper(0.4).replace(" time.sleep", " print(request.time)\n time.sleep"),
    );
    home.json("match ./slow.py defender --game five --games 1 --clock 1+0.01 --save out");
    let saved = home.read("out/game-00001.txt");
    assert!(saved.contains("# reason: time") && saved.contains("time-control: 1+0.01"), "{saved}");
    assert_eq!(home.log("slow.py").lines().next(), Some("0.06"));
    for clock in ["0+1", "-1", "5+", "nan", "1e99"] {
        home.refuses(
            &format!("match classic defender --game five --games 1 --clock={clock}"),
            "such as 10+0.1",
        );
    }
}

#[test]
fn random_openings_vary_follow_the_seed_and_are_played_both_ways() {
    let home = Home::new();
    for report in ["a", "b"] {
        home.json(&format!(
            "match classic defender --game connect4 --games 20 --random-openings --seed 3 --report {report}"
        ));
    }
    let played = games(&home, "a");
    assert_eq!(played, games(&home, "b"));
    let opening =
        |game: &Value| game["moves"].text()[..game["opening_plies"].count() as usize].to_owned();
    let pairs = played.rows().chunks(2).map(|pair| {
        assert!(opening(&pair[0]) == opening(&pair[1]) && pair[0]["first"] == pair[1]["second"]);
        opening(&pair[0])
    });
    assert_eq!(HashSet::<_>::from_iter(pairs).len(), 10);
}

#[test]
fn a_saved_game_has_what_replays_it() {
    let home = Home::new();
    home.json("match classic:random classic:random --game connect4 --games 1 --save out");
    let saved = home.read("out/game-00001.txt");
    let seed = saved.lines().find_map(|line| line.strip_prefix("# seed: ")).unwrap();
    let moves = Vec::from_iter(saved.lines().last().unwrap().replace(' ', "").chars());
    let before = (0..moves.len()).map(|ply| String::from_iter(&moves[..ply]) + "\n");
    let words = format!("move classic:random - --game connect4 --seed {seed}");
    let replayed = home.run_with(&words, String::from_iter(before)).out.replace('\n', "");
    assert!(replayed == String::from_iter(moves) && saved.contains("# times-ms: "), "{saved}");
}

#[test]
fn a_folder_of_mixed_entrants_gets_the_right_standings_and_a_report() {
    let home = Home::with_file(
        "class/Ada.py",
        format!("NAME = '=1+1 <b>'\nprint('</script><i>')\n{FIRST_FREE}"),
    );
    home.write("class/bob/main.py", FIRST_FREE);
    home.copy_plugin("pbrain-noisy", "class/pbrain-noisy");
    home.write("class/hangs.py", sleeper(3600.0));
    for id in ["segfault", "greedy", "wrong-abi"] {
        home.copy_plugin(id, format!("class/{id}.so"));
    }
    home.write("class/typo.py", "def choose_move(request)");
    home.write("class/essay.txt", "");
    let words = "match class --game five --games 2 --time 10 --margin 1500 -j 4 --sandbox --memory-limit 64";
    home.fails(words, "typo.py raised SyntaxError");

    let ran = home.run(&format!("{words} --skip-broken --report out --json"));
    ran.reported(0, "essay.txt\" is passed over");
    let result = ran.json();
    // Each of the three broken ones loses every game but those where another of them moves first.
    for broken in ["hangs:normal", "segfault:only", "greedy:only"] {
        let row = standing(&result, broken);
        assert_eq!([&row["place"], &row["wins"], &row["forfeits"]], [4, 2, 8], "{row}");
    }
    for sound in ["ada:normal", "bob:normal", "noisy:full"] {
        assert_eq!(standing(&result, sound)["forfeits"], 0);
    }
    assert_eq!(result["skipped"].rows().len(), 2);

    let page = home.read("out/index.html");
    for text in ["=1+1 &lt;b&gt;", "limit of 64 MiB", "SyntaxError", "ABI"] {
        assert!(page.contains(text), "{text}");
    }
    assert!(!page.contains("<i>") && page.matches("</script>").count() == 2);
    assert!(home.read("out/standings.csv").contains(",ada:normal,'=1+1 <b>,"));
    assert_eq!(home.read("out/games.csv").lines().count(), 31);
}

#[test]
fn what_is_handed_out_holds_no_log_and_no_path() {
    let home = Home::new();
    let folder = "Ms North/marking";
    let secret = "print('private' + ' remark')\n";
    let opens = "def choose_move(request): open(__file__ + '/weights.bin')  # my trick\n";
    home.write(&format!("{folder}/opens.py"), format!("{secret}{opens}"));
    home.write(&format!("{folder}/broken.py"), format!("{secret}raise ValueError(__file__)"));
    for twin in ["one", "two"] {
        home.copy_plugin("narrow", format!("{folder}/{twin}.so"));
    }
    let mut command = home.command("match --game tictactoe --games 2 --skip-broken");
    command.args(["--report", "out", "--save", "saved"]).arg(home.path(folder));
    let ran = command.arg(home.path(&format!("{folder}/missing.py"))).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");

    let report = ["index.html", "results.json", "standings.csv", "games.csv"];
    let root = home.path("").file_name().unwrap().to_str().unwrap().to_owned();
    for text in home
        .read_all("saved")
        .into_iter()
        .chain(report.map(|name| home.read(&format!("out/{name}"))))
    {
        for private in [&root, "North", "marking", "private remark", "my trick"] {
            assert!(!text.contains(private), "{private} is in {text}");
        }
    }
    let results = home.read("out/results.json");
    for public in ["NotADirectoryError", "'weights.bin'", "broken.py", "one:only", "two:only"] {
        assert!(results.contains(public), "{public}: {results}");
    }
    for private in ["out/logs", "out/journal.jsonl"] {
        assert_eq!(fs::metadata(home.path(private)).unwrap().mode() & 0o077, 0, "{private}");
    }
}

#[test]
fn namesakes_have_their_own_names_and_logs() {
    let home = Home::new();
    for name in ["a", "b"] {
        home.write(&format!("{name}/bot.py"), format!("print('{name}')\n{FIRST_FREE}"));
    }
    let ran = home.run("match a/bot.py b/bot.py --game tictactoe --games 2 --report out");
    assert!(ran.out.contains("a-bot:normal") && ran.out.contains("b-bot:normal"), "{ran:?}");
    let mut logs = home.read_all("out/logs");
    logs.sort();
    assert_eq!(logs, ["a\n", "b\n"]);
}

#[test]
fn a_tournament_that_was_killed_goes_on_to_the_same_games_in_the_sandbox() {
    let home = Home::new();
    // While the file `gate` exists, the script stalls after 30 moves. Only the sandbox sets TMPDIR.
    let source = "import os, random, time
def choose_move(request):
    print('inside' if 'TMPDIR' in os.environ else 'in the open')
    choose_move.calls = getattr(choose_move, 'calls', 0) + 1
    while choose_move.calls > 30 and os.path.exists(os.path.dirname(__file__) + '/gate'): time.sleep(0.01)
    return random.choice(request.board.legal_moves())";
    home.write("bot/bot.py", source);
    let words = "match bot/bot.py classic:random defender --game connect4 --games 10 --time 600000 --random-openings --seed 1";
    let whole = home.json(&format!("{words} --no-sandbox --report whole"));

    home.write("bot/gate", "");
    let mut command = home.command(&format!("{words} --report out"));
    let running = Running(command.env("TMPDIR", home.path("")).spawn().unwrap());
    let journal = || fs::read_to_string(home.path("out/journal.jsonl")).unwrap_or_default();
    wait_until("two games are kept", || journal().lines().count() > 2);
    assert!(home.run("match --resume out").err.contains("being played now"));
    drop(running);
    assert!(journal().lines().count() < 31);
    home.write("out/journal.jsonl", journal() + "{\"number\":3");
    fs::remove_file(home.path("bot/gate")).unwrap();

    home.refuses(&format!("{words} --report out"), "already holds a tournament");
    home.refuses(&format!("{words} --margin 5 --resume out"), "other entrants or settings");
    home.refuses("match --resume bot", "holds no tournament");
    for again in ["match --resume out -j 2".to_owned(), format!("{words} --resume out")] {
        assert_eq!(home.json(&again)["pairs"], whole["pairs"]);
        assert_eq!((games(&home, "out"), journal().lines().count()), (games(&home, "whole"), 31));
    }
    assert!(logs(&home, "whole").contains("in the open"));
    assert!(!logs(&home, "out").contains("in the open"));

    home.write("out/journal.jsonl", journal().replacen("{\"number\":2,", "{\"number\":99,", 1));
    assert!(home.run("match --resume out").err.contains("line 3 of journal.jsonl is damaged"));
}

#[test]
fn going_on_takes_the_sandbox_from_the_command_and_refuses_an_entrant_that_has_changed() {
    let source = "import os, order\nprint('inside' if 'TMPDIR' in os.environ else 'outside')\n";
    let home = Home::with_file("bot/main.py", format!("{source}{FIRST_FREE}"));
    home.write("bot/order.py", "");
    home.json("match bot/main.py classic --game tictactoe --games 2 --no-sandbox --report out");
    for flag in ["", "--no-sandbox", "--debug"] {
        drop_last_game(&home, "out");
        home.json(&format!("match --resume out {flag}"));
    }
    assert_eq!(logs(&home, "out"), "outside\ninside\noutside\ninside\n");

    drop_last_game(&home, "out");
    for file in ["bot/main.py", "bot/order.py"] {
        let before = home.read(file);
        home.write(file, format!("{before}\nBETTER = True"));
        home.refuses("match --resume out", "bot:normal has changed");
        home.write(file, before);
    }
    home.json("match --resume out");
}

#[test]
fn a_journal_of_0_2_0_goes_on_in_the_sandbox_and_its_report_loses_its_paths() {
    let home = Home::new();
    let released = include_str!("../stored/0.2.0/journal.jsonl");
    home.write("plain/journal.jsonl", released);
    home.json("match --resume plain");
    assert_eq!(games(&home, "plain").rows().len(), 4);

    // 0.2.0 wrote the path of an entrant that had a namesake, and ran it outside the sandbox.
    home.write("class/bot.py", format!("import os\nprint('TMPDIR' in os.environ)\n{FIRST_FREE}"));
    let entrant = format!("[{:?},\"normal\",[]]", home.path("class/bot.py"));
    home.write("out/journal.jsonl", released.replace(r#"["classic","random",[]]"#, &entrant));
    assert_eq!(home.pair("--resume out")["b"], "bot:normal");
    assert_eq!(logs(&home, "out"), "True\n");

    let file = fs::File::options().write(true).open(home.path("class/bot.py")).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert!(home.run("match --resume out").err.contains("has changed"));
}

#[test]
fn a_report_replaces_nothing() {
    let home = Home::with_file("site/index.html", "precious");
    let ran = home.run("match classic defender --game tictactoe --games 1 --report site");
    assert!(ran.status == 2 && home.read("site/index.html") == "precious", "{ran:?}");
}
