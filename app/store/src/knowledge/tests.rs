use super::*;
use crate::database::{Failing, MemoryDisk};

#[test]
fn a_failed_commit_stores_nothing_and_the_next_succeeds() {
    let disk = MemoryDisk::default();
    let report: Reporter = Arc::new(|error| panic!("reported: {error}"));
    let knowledge = Knowledge(Arc::new(Database::in_memory(&disk, SCHEMA, report)));
    let namespace = Namespace { plugin: "a".into(), rules: Rules::TIC_TAC_TOE };
    let learn = |key: u8| {
        knowledge.update::<StoreError>(&namespace, None, |_| {
            let changes = vec![(vec![key], Some(vec![key]))];
            Ok(Update {
                changes,
                level: "top".into(),
                results: vec![GameResult::Win],
                self_played: 0,
            })
        })
    };
    learn(1).unwrap();
    disk.fail(Failing::Writes);
    assert!(matches!(learn(2), Err(StoreError::Write { .. })));
    disk.fail(Failing::Nothing);
    learn(3).unwrap();
    let entries = knowledge.newer_than(&namespace, None).unwrap().entries;
    assert_eq!(entries, [(vec![1], vec![1]), (vec![3], vec![3])]);
    assert_eq!(knowledge.results(&namespace).unwrap()["top"].len(), 2);
}

#[test]
fn an_export_drops_its_indentation_to_stay_importable_or_is_refused() {
    let compact = r#"{"format":"inarow-knowledge","version":1,"knowledge":[{"engine":"a","game":"five","results":{},"entries":{"k":"v"}}]}"#;
    let export = Export::read(compact.as_bytes()).unwrap();
    let length = compact.len() as u64;
    assert!(export.json_within(2 * length).unwrap().contains("\n  "));
    assert_eq!(export.json_within(length + 1).unwrap().trim_end(), compact);
    assert!(export.json_within(length).unwrap_err().to_string().contains("one engine or game"));
}
