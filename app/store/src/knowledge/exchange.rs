//! Knowledge as a JSON file, to read, keep or pass on. `docs/storage.md` gives the format.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::Path;

use ai_api::Rules;
use ai_api::abi::INAROW_STORE_MAX_ENTRY;
use inarow_base::{text_file, whole_file};
use inarow_game::{GameResult, is_id};
use inarow_record::ending_of;
use redb::{ReadableTable, WriteTransaction};
use serde::{Deserialize, Serialize};
use tr::tr;

use super::tables::{self, REVISIONS, Tables};
use super::{Entry, Knowledge, Namespace, Results, Revision, Selection};
use crate::StoreError;
use crate::database::Result;

const FORMAT: &str = "inarow-knowledge";
const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 256 << 20;
/// The entries whose keys begin so are one network, which cannot be merged with another.
const NETWORK_PREFIX: &[u8] = b"network";
/// The endings of the games, pictures and reports that this program reads or writes.
const OTHER_ENDINGS: [&str; 12] =
    ["sgf", "psq", "lib", "pos", "rec", "rif", "bdt", "sav", "png", "svg", "html", "csv"];

/// What an import does with a stored network when the file holds another for the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnNetwork {
    /// Nothing of that plugin and game is imported.
    Keep,
    /// All that is stored for that plugin and game makes way for the file's.
    Replace,
}

#[derive(Debug, Default)]
pub struct Imported {
    /// How many entries were added.
    pub entries: u64,
    /// The namespaces where the file's network was another than the stored one.
    pub clashes: Vec<Namespace>,
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("{}", tr!("it is not a knowledge file of In a Row"))]
    OtherFormat,
    #[error("{}", tr!("it is of version {detail}, and this program reads version {version}", detail = .0, version = VERSION))]
    OtherVersion(u32),
    #[error("{}", tr!("it is not valid: {detail}", detail = .0))]
    Malformed(#[from] serde_json::Error),
}

#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u32,
}

/// Some namespaces, whole and checked.
#[derive(Debug, Serialize, Deserialize)]
pub struct Export {
    format: String,
    version: u32,
    knowledge: Vec<Section>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "WrittenSection", into = "WrittenSection")]
struct Section {
    namespace: Namespace,
    entries: Vec<Entry>,
    results: Results,
    self_played: u64,
}

#[derive(Serialize, Deserialize)]
struct WrittenSection {
    engine: String,
    game: Rules,
    #[serde(default)]
    results: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    self_played: Option<u64>,
    entries: BTreeMap<String, String>,
    /// The entries that are not text.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    hex_entries: BTreeMap<String, String>,
}

impl From<Section> for WrittenSection {
    fn from(Section { namespace, entries: all, results, self_played }: Section) -> WrittenSection {
        let mut entries = BTreeMap::new();
        let mut hex_entries = BTreeMap::new();
        let as_text =
            |bytes| str::from_utf8(bytes).ok().filter(|text| !text.contains(char::is_control));
        for (key, value) in &all {
            match as_text(key).zip(as_text(value)) {
                Some((key, value)) => entries.insert(key.to_owned(), value.to_owned()),
                None => hex_entries.insert(hex::encode(key), hex::encode(value)),
            };
        }
        let letters = |(level, results): (String, Vec<GameResult>)| {
            (level, results.into_iter().map(GameResult::letter).collect())
        };
        let results = results.into_iter().map(letters).collect();
        WrittenSection {
            engine: namespace.plugin,
            game: namespace.rules,
            results,
            self_played: (self_played > 0).then_some(self_played),
            entries,
            hex_entries,
        }
    }
}

impl TryFrom<WrittenSection> for Section {
    type Error = String;

    fn try_from(written: WrittenSection) -> Result<Section, String> {
        if let Some(id) = written.results.keys().chain([&written.engine]).find(|id| !is_id(id)) {
            return Err(format!("{id:?} is not the id of a plugin or a level"));
        }
        let mut entries: Vec<Entry> =
            written.entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
        for (key, value) in &written.hex_entries {
            let decode =
                |text| hex::decode(text).map_err(|error| tr!("in hex_entries: {error}", error));
            entries.push((decode(key)?, decode(value)?));
        }
        if entries
            .iter()
            .any(|(key, value)| key.len() + value.len() > INAROW_STORE_MAX_ENTRY as usize)
        {
            return Err(tr!(
                "an entry is over the limit of {limit} MiB",
                limit = INAROW_STORE_MAX_ENTRY >> 20
            ));
        }
        let parse = |(level, letters): (String, String)| {
            let results: Option<Vec<_>> = letters.chars().map(GameResult::from_letter).collect();
            Ok((level, results.ok_or(tr!("a result is not W, L or D"))?))
        };
        let results = written.results.into_iter().map(parse).collect::<Result<_, String>>()?;
        Ok(Section {
            namespace: Namespace { plugin: written.engine, rules: written.game },
            entries,
            results,
            self_played: written.self_played.unwrap_or_default(),
        })
    }
}

impl Export {
    pub fn open(path: &Path) -> Result<Export, ImportError> {
        Export::parse(&text_file::open(path, MAX_FILE_BYTES)?)
    }

    pub fn read(input: impl Read) -> Result<Export, ImportError> {
        Export::parse(&text_file::read(input, MAX_FILE_BYTES)?)
    }

    fn parse(text: &str) -> Result<Export, ImportError> {
        if !text.trim_start().starts_with('{') {
            return Err(ImportError::OtherFormat);
        }
        match serde_json::from_str(text)? {
            Header { format, .. } if format != FORMAT => Err(ImportError::OtherFormat),
            Header { version: VERSION, .. } => Ok(serde_json::from_str(text)?),
            Header { version, .. } => Err(ImportError::OtherVersion(version)),
        }
    }

    pub fn entries(&self) -> u64 {
        self.knowledge.iter().map(|section| section.entries.len() as u64).sum()
    }

    /// The export as text. It is always within the limit of an import, so that whatever is exported can be imported.
    pub fn to_json(&self) -> io::Result<String> {
        self.json_within(MAX_FILE_BYTES)
    }

    pub(super) fn json_within(&self, most_bytes: u64) -> io::Result<String> {
        // Indented for people, unless that makes it too large.
        for write in [serde_json::to_string_pretty, serde_json::to_string] {
            let text = write(self)?;
            if (text.len() as u64) < most_bytes {
                return Ok(text + "\n");
            }
        }
        Err(io::Error::other(tr!(
            "it would be over the limit of {limit} MiB for an import: export one engine or game at a time, with “inarow knowledge export”",
            limit = most_bytes >> 20
        )))
    }

    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        if let Some(ending) = ending_of(path)
            && OTHER_ENDINGS.contains(&ending.as_str())
        {
            let reason =
                tr!("knowledge is not written as .{ending}: end the name in .json", ending);
            return Err(StoreError::write(path, reason));
        }
        self.to_json()
            .and_then(|text| whole_file::replace_file(path, &text))
            .map_err(|error| StoreError::write(path, error))
    }
}

impl Knowledge {
    pub fn export(&self, selection: &Selection) -> Result<Export, StoreError> {
        let knowledge = self.0.read(|transaction| {
            let section = |namespace| {
                let tables = Tables::of(&namespace);
                let entries = tables::all_entries(&transaction.open_table(tables.entries())?)?;
                let results = tables::all_results(&transaction.open_table(tables.results())?)?;
                Ok(Section {
                    namespace,
                    entries,
                    results,
                    self_played: tables.self_played(transaction)?,
                })
            };
            tables::selected(&transaction.open_table(REVISIONS)?, selection)?
                .into_iter()
                .map(section)
                .collect()
        })?;
        Ok(Export { format: FORMAT.to_owned(), version: VERSION, knowledge })
    }

    /// Adds the selected entries whose keys are new, all or none. A level's results are taken only
    /// if it has none of its own. Where the file and the store each have a network, `own` decides.
    pub fn import(
        &self,
        export: &Export,
        selection: &Selection,
        own: OwnNetwork,
    ) -> Result<Imported, StoreError> {
        self.0.write(|transaction| {
            let mut imported = Imported::default();
            for section in &export.knowledge {
                if !selection.contains(&section.namespace) {
                    continue;
                }
                let tables = Tables::of(&section.namespace);
                if has_other_network(transaction, &tables, section)? {
                    imported.clashes.push(section.namespace.clone());
                    match own {
                        OwnNetwork::Keep => continue,
                        OwnNetwork::Replace => tables.delete(transaction)?,
                    }
                }
                imported.entries += merge(transaction, &tables, section)?;
            }
            Ok(imported)
        })
    }
}

/// Whether the store and `section` each have some part of a network that the other lacks.
fn has_other_network(
    transaction: &WriteTransaction,
    tables: &Tables,
    section: &Section,
) -> Result<bool> {
    if tables.revision(&transaction.open_table(REVISIONS)?)? == Revision::default() {
        return Ok(false);
    }
    let stored = tables::all_entries(&transaction.open_table(tables.entries())?)?;
    let own = network_in(&stored);
    let offered = network_in(&section.entries);
    Ok(!own.is_subset(&offered) && !offered.is_subset(&own))
}

fn network_in(entries: &[Entry]) -> BTreeSet<&Entry> {
    entries.iter().filter(|(key, _)| key.starts_with(NETWORK_PREFIX)).collect()
}

/// Returns how many entries were new.
fn merge(transaction: &WriteTransaction, tables: &Tables, section: &Section) -> Result<u64> {
    tables.revise(transaction)?;
    tables.change_self_played(transaction, |own| own.max(section.self_played))?;
    let mut added = 0;
    let mut table = transaction.open_table(tables.entries())?;
    for (key, value) in &section.entries {
        if table.get(key.as_slice())?.is_none() {
            table.insert(key.as_slice(), value.as_slice())?;
            added += 1;
        }
    }
    for (level, results) in &section.results {
        if tables::games_played(&transaction.open_table(tables.results())?, level)? == 0 {
            tables.append_results(transaction, level, results)?;
        }
    }
    Ok(added)
}
