//! Self-training through the host: exams, repeatability, checkpoints, and exchange.

use serde_json::Value;

use crate::support::{Home, Json, wait_until};

fn train(home: &Home, words: &str) -> Value {
    home.json(&format!("train apprentice --game connect4 {words}"))
}

fn opinion(home: &Home) -> Value {
    home.json("analyze apprentice:instinct 4453 --game connect4 --seed 1")["moves"].clone()
}

#[test]
fn its_exams_rise_while_its_score_against_itself_stays_level() {
    let trained = Home::new().json("train apprentice --game tictactoe --games 2000 --seed 1");
    let exams = trained["exam_curve"].rows();
    let first = &exams[0];
    let last = exams.last().unwrap();
    assert_eq!((&first["games"], &last["games"]), (&0.into(), &trained["games"]));
    assert_eq!((&trained["against"], &trained["exam"]), (&trained["engine"], &last["score"]));
    assert!(last["score"].number() > first["score"].number() + 0.15, "{trained}");
    assert!((0.45..0.55).contains(&trained["score"].number()), "{trained}");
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
        let home = Home::with_file("openings", "44\n4453");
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
    let training = home.start("train apprentice --game connect4 --seconds 1000 --no-exam");
    wait_until("a checkpoint is made", || home.games_learned() > 0);
    drop(training);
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
        home.refuses(&format!("train apprentice --game connect4 {words}"), "--seconds");
    }
}
