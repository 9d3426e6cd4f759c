use std::fs::File;
use std::thread;

use tempfile::TempDir;

use super::*;

const NOTES: TableDefinition<u32, &str> = TableDefinition::new("notes");

fn no_reports() -> Reporter {
    Arc::new(|error| panic!("reported: {error}"))
}

fn on_disk(folder: &TempDir, schema: u32) -> Database {
    Database::new(folder.path().join("notes.redb"), schema, no_reports())
}

fn put(database: &Database, key: u32, note: &str) -> Result<(), StoreError> {
    database.write(|transaction| Ok(transaction.open_table(NOTES)?.insert(key, note).map(drop)?))
}

fn keys(database: &Database) -> Vec<u32> {
    let read = |transaction: &ReadTransaction| {
        transaction.open_table(NOTES)?.iter()?.map(|row| Ok(row?.0.value())).collect()
    };
    database.read(read).unwrap()
}

fn bytes(database: &Database) -> Vec<u8> {
    fs::read(&database.file.path).unwrap()
}

fn holds(database: &Database, text: &str) -> bool {
    String::from_utf8_lossy(&bytes(database)).contains(text)
}

#[test]
fn writing_resumes_after_any_failure() {
    let disk = MemoryDisk::default();
    let database = Database::in_memory(&disk, 1, no_reports());
    for (key, failing) in (0..).zip([Failing::Writes, Failing::Syncs, Failing::Writes]) {
        disk.fail(failing);
        assert!(put(&database, key, "note").is_err() && put(&database, key, "note").is_err());
        disk.fail(Failing::Nothing);
        put(&database, key, "note").unwrap();
    }
    drop(database);
    assert_eq!(keys(&Database::in_memory(&disk, 1, no_reports())), [0, 1, 2]);
}

#[test]
fn what_is_erased_leaves_the_file_and_a_waiting_writer_follows_to_the_new_one() {
    let folder = TempDir::new().unwrap();
    let database = on_disk(&folder, 1);
    let other = on_disk(&folder, 1);
    put(&database, 1, "a secret").unwrap();
    put(&other, 2, "harmless").unwrap();
    assert!(holds(&database, "a secret"));
    thread::scope(|scope| {
        let remove = |transaction: &WriteTransaction| {
            scope.spawn(|| put(&other, 3, "meanwhile").unwrap());
            Ok(transaction.open_table(NOTES)?.remove(1).map(drop)?)
        };
        database.erase(remove, |remainder| remainder.keep(NOTES)).unwrap();
    });
    assert!(!holds(&database, "a secret"));
    assert_eq!([keys(&database), keys(&other)], [[2, 3], [2, 3]]);
}

#[test]
fn an_erasure_that_would_lose_a_table_does_nothing() {
    let folder = TempDir::new().unwrap();
    let database = on_disk(&folder, 1);
    put(&database, 1, "note").unwrap();
    assert!(database.erase(|_| Ok(()), |_| Ok(())).is_err());
    assert_eq!(keys(&database), [1]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_older_file_is_read_untouched_then_migrated_and_its_release_stops_writing() {
    let folder = TempDir::new().unwrap();
    let older = on_disk(&folder, 1);
    let newer = on_disk(&folder, 2);
    assert_eq!(newer.stored_schema(), Ok(None));
    put(&older, 1, "note").unwrap();
    let before = bytes(&older);
    assert_eq!((newer.stored_schema(), keys(&newer)), (Ok(Some(1)), vec![1]));
    assert!(bytes(&older) == before);

    newer.write(|transaction| set_schema(transaction, schema(transaction)? + 1)).unwrap();
    assert!(matches!(put(&older, 2, "note"), Err(StoreError::Newer { .. })));
    newer.remove().unwrap();
    assert_eq!(newer.stored_schema(), Ok(None));
}

#[test]
fn a_writer_that_never_lets_go_is_named_and_does_not_stop_readers() {
    let folder = TempDir::new().unwrap();
    let [stuck, open_already, new] = [1; 3].map(|schema| on_disk(&folder, schema));
    put(&open_already, 1, "note").unwrap();
    let transaction = stuck.begin_write().unwrap();
    for database in [&open_already, &new] {
        assert!(put(database, 2, "note").unwrap_err().to_string().contains("Ctrl+Z"));
        assert_eq!(keys(database), [1]);
    }
    drop(transaction);
    put(&new, 2, "note").unwrap();
}

#[test]
fn a_locked_folder_stops_only_setting_aside() {
    let folder = TempDir::new().unwrap();
    let lock = File::open(&folder).unwrap();
    lock.lock().unwrap();
    let database = on_disk(&folder, 1);
    put(&database, 1, "note").unwrap();
    let refusal = database.file.set_aside(database.file.inode(), "test".into()).unwrap_err();
    assert!(refusal.to_string().contains("Ctrl+Z"));
    assert_eq!(keys(&database), [1]);
}

/// A database in use, and the bytes of an earlier state of it that holds the keys below 50.
fn with_backup(folder: &TempDir) -> (Database, Vec<u8>) {
    let database = on_disk(folder, 1);
    for key in 0..50 {
        put(&database, key, &"old".repeat(500)).unwrap();
    }
    let backup = bytes(&database);
    for key in 25..100 {
        put(&database, key, &"new".repeat(500)).unwrap();
    }
    (database, backup)
}

#[test]
fn a_backup_copied_in_between_transactions_is_used() {
    let folder = TempDir::new().unwrap();
    let (database, backup) = with_backup(&folder);
    let reader = on_disk(&folder, 1);
    assert_eq!(keys(&reader).len(), 100);
    fs::write(&database.file.path, &backup).unwrap();
    assert_eq!([keys(&database).len(), keys(&reader).len()], [50, 50]);
    put(&database, 50, "note").unwrap();
    drop((database, reader));
    assert_eq!(keys(&on_disk(&folder, 1)).len(), 51);
}

#[test]
fn a_backup_copied_in_during_a_transaction_is_not_written_to() {
    let folder = TempDir::new().unwrap();
    let (database, backup) = with_backup(&folder);
    let written = database.write(|transaction| {
        transaction.open_table(NOTES)?.insert(100, "note")?;
        Ok(fs::write(&database.file.path, &backup)?)
    });
    assert!(written.unwrap_err().to_string().contains("overwritten"));
    assert!(bytes(&database) == backup);
    assert_eq!(keys(&database).len(), 50);
}

#[test]
fn a_backup_that_is_half_copied_in_is_neither_written_to_nor_set_aside() {
    for pages in [0, 1, 8, 20] {
        let folder = TempDir::new().unwrap();
        let (database, backup) = with_backup(&folder);
        let part = &backup[..pages * 4096];
        fs::write(&database.file.path, part).unwrap();
        assert!(put(&database, 100, "note").is_err() && put(&database, 100, "note").is_err());
        assert!(bytes(&database) == part, "{pages} pages were changed");
        fs::write(&database.file.path, &backup).unwrap();
        assert_eq!(keys(&database).len(), 50);
    }
}
