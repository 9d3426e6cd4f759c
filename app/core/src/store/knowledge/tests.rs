use super::*;
use crate::store::database::{Failing, MemoryDisk};

#[test]
fn a_failed_commit_stores_nothing_and_the_next_succeeds() {
    let disk = MemoryDisk::default();
    let report: Reporter = Arc::new(|error| panic!("reported: {error}"));
    let knowledge = Knowledge(Arc::new(Database::in_memory(&disk, SCHEMA, report)));
    let namespace = Namespace { plugin: "a".into(), rules: Rules::TIC_TAC_TOE };
    let learn = |key: u8| {
        knowledge.update::<StoreError>(&namespace, None, |_| {
            let changes = vec![(vec![key], Some(vec![key]))];
            Ok(Update { changes, level: "top".into(), results: vec![GameResult::Win] })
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
