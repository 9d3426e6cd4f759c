//! Self-training through the host: exams, repeatability, checkpoints, and exchange.

use std::process::Stdio;

use serde_json::Value;

use crate::support::{Home, wait_until};

fn train(home: &Home, words: &str) -> Value {
    home.json(&format!("train apprentice --game connect4 {words}"))
}

fn opinion(home: &Home) -> Value {
    home.json("analyze apprentice:instinct 4453 --game connect4 --seed 1")["moves"].clone()
}

#[test]
fn its_exams_rise_while_its_score_against_itself_stays_level() {
    let trained = Home::new().json("train apprentice --game tictactoe --games 2000 --seed 1");
    let exams = trained["exam_curve"].as_array().unwrap();
    let (first, last) = (&exams[0], exams.last().unwrap());
    assert_eq!((&first["games"], &last["games"]), (&0.into(), &trained["games"]));
    assert_eq!((&trained["against"], &trained["exam"]), (&trained["engine"], &last["score"]));
    assert!(last["score"].as_f64().unwrap() > first["score"].as_f64().unwrap() + 0.15, "{trained}");
    assert!((0.45..0.55).contains(&trained["score"].as_f64().unwrap()), "{trained}");
}

#[test]
fn one_seed_gives_the_same_weights_and_exams_teach_it_nothing() {
    let learned = |words: &str| {
        let home = Home::new();
        train(&home, &format!("--games 200 {words}"));
        home.exported()["hex_entries"].clone()
    };
    let examined = learned("--seed 1");
    assert!(examined.is_object() && examined == learned("--seed 1 --no-exam"));
    assert!(examined != learned("--seed 2 --no-exam"));
}

#[test]
fn its_options_and_a_file_of_openings_change_what_it_learns() {
    let learned = |engine: &str, words: &str| {
        let home = Home::new();
        home.write("openings", "44\n4453");
        home.json(&format!("train {engine} --game connect4 --games 50 --seed 1 --no-exam {words}"));
        opinion(&home)
    };
    let usual = learned("apprentice", "");
    assert_ne!(usual, learned("apprentice,rate=0.05", ""));
    assert_ne!(usual, learned("apprentice,exploration=0.5", ""));
    assert_ne!(usual, learned("apprentice", "--openings openings"));
}

#[test]
fn a_kill_leaves_a_whole_checkpoint_that_training_goes_on_from() {
    let home = Home::new();
    let blank = opinion(&home);
    let mut command = home.command("train apprentice --game connect4 --seconds 1000 --no-exam");
    let mut training = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until("a checkpoint is made", || home.games_learned() > 0);
    training.kill().unwrap();
    training.wait().unwrap();
    let kept = home.games_learned();
    assert_ne!(opinion(&home), blank);
    train(&home, "--games 10 --no-exam");
    assert_eq!(home.games_learned(), kept + 10);
}

#[test]
fn an_import_keeps_ones_own_network_unless_told_to_replace_it() {
    let novice = Home::new();
    let expert = Home::new();
    let blank = opinion(&novice);
    train(&novice, "--games 50 --seed 1 --no-exam");
    train(&expert, "--games 100 --seed 2 --no-exam");
    let own = novice.exported();
    novice.write("expert.json", expert.run("knowledge export -").out);

    let kept = novice.run("knowledge import expert.json");
    assert!(kept.status == 0 && kept.err.contains("give --replace"), "{kept:?}");
    assert_eq!(novice.exported(), own);

    let replaced = novice.json("knowledge import expert.json --replace");
    assert_eq!(replaced["replaced"][0]["engine"], "apprentice");
    assert_eq!(novice.exported(), expert.exported());
    assert_eq!(novice.run("knowledge import expert.json").err, "");

    novice.json("knowledge clear --yes");
    assert_eq!(opinion(&novice), blank);
    novice.json("knowledge import expert.json");
    assert_eq!(opinion(&novice), opinion(&expert));
}

#[test]
fn a_length_is_needed_and_must_make_sense() {
    let home = Home::new();
    for words in ["", "--seconds 0", "--seconds nan", "--seconds 1e99", "--seconds 1 --games 1"] {
        assert_eq!(
            home.run(&format!("train apprentice --game connect4 {words}")).status,
            2,
            "{words}"
        );
    }
}
