//! The stores, on real files: whole, damaged, newer and unwritable.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use ai_api::Rules;
use inarow_base::Folders;
use inarow_game::EngineSpec;
use inarow_game::form::{Edit, Preset, Role};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::*;

/// Where a redb file states its format, once for each of its two commit slots.
const FORMAT_VERSION_BYTES: [usize; 2] = [64, 192];

struct Home {
    folders: Folders,
    reports: Arc<Mutex<Vec<StoreError>>>,
    _root: TempDir,
}

impl Home {
    fn new() -> Home {
        let root = TempDir::new().unwrap();
        let path = root.path().to_owned();
        let folders =
            Folders { data: path.clone(), config: path.clone(), logs: path, plugins: vec![] };
        Home { folders, reports: Arc::default(), _root: root }
    }

    fn reporter(&self) -> Reporter {
        let reports = Arc::clone(&self.reports);
        Arc::new(move |error| reports.lock().unwrap().push(error))
    }

    fn take_reports(&self) -> Vec<StoreError> {
        std::mem::take(&mut self.reports.lock().unwrap())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folders.data.join(name)
    }

    /// Writes a file that has not changed for a long time, so is not taken for a copy under way.
    fn plant(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.file(name), bytes).unwrap();
        fs::File::open(self.file(name)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.file(name)).unwrap()
    }

    fn knowledge(&self) -> Knowledge {
        Knowledge::new(&self.folders, self.reporter())
    }

    fn settings(&self) -> (SettingsFile, Settings) {
        SettingsFile::open(&self.folders, &self.reporter())
    }

    /// The bytes of the one file that was reported as set aside, if there was one.
    fn take_set_aside(&self) -> Option<Vec<u8>> {
        match &self.take_reports()[..] {
            [] => None,
            [StoreError::SetAside { aside, .. }] => Some(fs::read(aside).unwrap()),
            other => panic!("unexpected reports: {other:?}"),
        }
    }
}

fn namespace(plugin: &str, rules: Rules) -> Namespace {
    Namespace { plugin: plugin.to_owned(), rules }
}

fn small() -> Namespace {
    namespace("a", Rules::TIC_TAC_TOE)
}

fn put(
    knowledge: &Knowledge,
    namespace: &Namespace,
    keys: std::ops::Range<u8>,
) -> Result<Revision, StoreError> {
    knowledge.update(namespace, None, |_| {
        Ok(Update {
            changes: keys.map(|key| (vec![key], Some(vec![key; 100]))).collect(),
            ..Update::default()
        })
    })
}

fn entries(knowledge: &Knowledge, namespace: &Namespace) -> Vec<Entry> {
    knowledge.newer_than(namespace, None).unwrap().entries
}

#[test]
fn namespaces_are_private_and_are_cleared_by_selection() {
    let home = Home::new();
    let all = [small(), namespace("a", Rules::GOMOKU), namespace("b", Rules::GOMOKU)];
    for (count, namespace) in (1..).zip(&all) {
        put(&home.knowledge(), namespace, 0..count).unwrap();
    }
    let knowledge = home.knowledge();
    let counts = || all.each_ref().map(|namespace| entries(&knowledge, namespace).len());
    assert_eq!(counts(), [1, 2, 3]);
    let selection = Selection { plugin: Some("a".into()), rules: Some(Rules::GOMOKU) };
    assert_eq!(knowledge.clear(&selection), Ok(2));
    assert_eq!(counts(), [1, 0, 3]);
    assert_eq!(knowledge.clear(&Selection::default()), Ok(4));
    assert_eq!(knowledge.summaries(&Selection::default()), Ok(vec![]));
}

#[test]
fn a_writer_is_shown_what_another_wrote_meanwhile() {
    let home = Home::new();
    let one = home.knowledge();
    let other = home.knowledge();
    let known = Some(put(&one, &small(), 0..1).unwrap());
    assert_eq!(one.newer_than(&small(), known), None);
    put(&other, &small(), 1..2).unwrap();
    let mut shown = None;
    one.update::<StoreError>(&small(), known, |newer| {
        shown = newer;
        Ok(Update::default())
    })
    .unwrap();
    assert_eq!(shown.unwrap().entries.len(), 2);
}

#[test]
fn a_damaged_knowledge_base_reads_back_right_or_is_set_aside_unchanged() {
    let source = Home::new();
    put(&source.knowledge(), &small(), 0..200).unwrap();
    let whole = source.read("knowledge.redb");
    let expected = entries(&source.knowledge(), &small());
    let used: Vec<usize> = (0..whole.len()).filter(|&at| whole[at] != 0).collect();

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let truncated = [0, 1, 100, 4096, whole.len() / 2].map(|length| whole[..length].to_vec());
    let flipped = (0..120).map(|round| {
        let mut bytes = whole.clone();
        let at = if round < 40 {
            rng.random_range(0..320)
        } else {
            used[rng.random_range(0..used.len())]
        };
        let at = if FORMAT_VERSION_BYTES.contains(&at) { at + 1 } else { at };
        bytes[at] ^= rng.random_range(1..=255);
        bytes
    });
    let mut set_aside = 0;
    for damaged in truncated.into_iter().chain([b"plain text".to_vec()]).chain(flipped) {
        let home = Home::new();
        home.plant("knowledge.redb", &damaged);
        let knowledge = home.knowledge();
        let found = entries(&knowledge, &small());
        match home.take_set_aside() {
            Some(kept) => {
                assert!(kept == damaged && found.is_empty());
                set_aside += 1;
            }
            None => assert!(found == expected, "{} entries read back", found.len()),
        }
        put(&knowledge, &small(), 0..1).unwrap();
    }
    assert!(set_aside > 50, "only {set_aside} were set aside");
}

#[test]
fn a_second_damaged_file_does_not_replace_the_first() {
    let home = Home::new();
    for text in ["one", "two"] {
        fs::write(home.file("games.redb"), text).unwrap();
        assert_eq!(
            GamesFile::new(&home.folders, home.reporter()).read(Reader::list),
            Ok(Vec::new())
        );
    }
    assert_eq!(home.read("games.redb.damaged"), b"one");
    assert_eq!(home.read("games.redb.damaged-2"), b"two");
}

#[test]
fn a_newer_knowledge_base_is_left_untouched() {
    let home = Home::new();
    let path = home.file("knowledge.redb");
    database::Database::new(path.clone(), 99, home.reporter()).write(|_| Ok(())).unwrap();
    let before = home.read("knowledge.redb");

    let newer = StoreError::Newer { path: path.clone() };
    assert_eq!(entries(&home.knowledge(), &small()), []);
    assert_eq!(home.take_reports(), std::slice::from_ref(&newer));
    assert_eq!(put(&home.knowledge(), &small(), 0..1), Err(newer));
    assert!(home.read("knowledge.redb") == before);
}

#[test]
fn a_knowledge_base_in_a_newer_file_format_is_left_untouched() {
    let home = Home::new();
    let path = home.file("knowledge.redb");
    put(&home.knowledge(), &small(), 0..1).unwrap();
    let mut bytes = home.read("knowledge.redb");
    for at in FORMAT_VERSION_BYTES {
        bytes[at] += 1;
    }
    home.plant("knowledge.redb", &bytes);
    let newer = StoreError::Newer { path: path.clone() };
    assert_eq!(put(&home.knowledge(), &small(), 0..1), Err(newer));
    assert!(home.read("knowledge.redb") == bytes);
}

#[test]
fn cleared_knowledge_is_not_in_the_file_and_the_rest_is() {
    let home = Home::new();
    let knowledge = home.knowledge();
    let kept = namespace("b", Rules::GOMOKU);
    put(&knowledge, &small(), 7..8).unwrap();
    let revision = put(&knowledge, &kept, 8..9).unwrap();
    let holds = |byte: u8| home.read("knowledge.redb").windows(100).any(|run| run == [byte; 100]);
    assert!(holds(7));
    knowledge.clear(&Selection { plugin: Some("a".into()), rules: None }).unwrap();
    assert!(!holds(7) && holds(8));
    assert_eq!(knowledge.newer_than(&kept, Some(revision)), None);
}

#[test]
fn with_nowhere_to_write_reading_is_empty_and_saving_says_why() {
    let mut home = Home::new();
    home.plant("file", "");
    home.folders.data = home.file("file/inarow");
    home.folders.config = home.folders.data.clone();
    assert_eq!(entries(&home.knowledge(), &small()), []);
    assert!(matches!(put(&home.knowledge(), &small(), 0..1), Err(StoreError::Write { .. })));
    let (file, settings) = home.settings();
    assert!(matches!(file.save(&settings), Err(StoreError::Write { .. })));
}

#[test]
fn settings_come_back() {
    let home = Home::new();
    let (file, mut settings) = home.settings();
    settings.preferences.look = Look::Stones;
    settings.form.apply(Edit::Game(Preset::Connect4));
    settings.form.apply(Edit::Engine(Role::Opponent, EngineSpec::new("mine", Some("top"))));
    file.save(&settings).unwrap();
    assert_eq!(home.settings().1, settings);
}

#[test]
fn hand_edited_settings_are_read_or_set_aside_with_the_line() {
    let home = Home::new();
    home.plant(
        "settings.toml",
        "\u{feff}# mine\r\n[preferences]\r\nsound = false\r\nextra = 1\r\n",
    );
    assert!(!home.settings().1.preferences.sound);
    assert_eq!(home.take_reports(), []);

    for bad in ["[preferences]\nsound = maybe", "[form.choices.five]\nopponent = './evil.so'"] {
        home.plant("settings.toml", bad);
        assert_eq!(home.settings().1, Settings::default());
        assert!(home.reports.lock().unwrap()[0].to_string().contains("line 2"));
        assert_eq!(home.take_set_aside().unwrap(), bad.as_bytes());
    }
}

#[test]
fn newer_settings_are_left_untouched() {
    let home = Home::new();
    let text = "version = 2\npreferences = 'another shape'\n";
    home.plant("settings.toml", text);
    let (file, settings) = home.settings();
    assert!(matches!(file.save(&settings), Err(StoreError::Newer { .. })));
    assert_eq!(home.read("settings.toml"), text.as_bytes());
}
