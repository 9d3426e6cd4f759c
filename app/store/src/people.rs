//! The people who share the computer. Each has a folder, with their games and their progress.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use inarow_base::{Folders, create_private_folder, whole_file};
use inarow_game::form::Form;
use serde::{Deserialize, Serialize};

use super::{StoreError, micros_since_1970};

/// The name of a person's folder. The ids of people who were added later are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PersonId(u64);

impl PersonId {
    /// The person who is always there, and whose stores lie in the data folder itself.
    pub const FIRST: PersonId = PersonId(0);

    pub fn fresh() -> PersonId {
        PersonId(micros_since_1970())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    #[serde(skip)]
    pub id: PersonId,
    pub name: String,
    /// The form as they left it when they made way for someone else.
    pub form: Form,
}

/// Where the people are kept.
#[derive(Clone, Debug)]
pub struct PeopleFolder(Folders);

impl PeopleFolder {
    pub fn new(folders: &Folders) -> PeopleFolder {
        PeopleFolder(folders.clone())
    }

    /// Everyone, in the order in which they were added. Whoever's file cannot be read has no name,
    /// and keeps their games and progress.
    pub fn list(&self) -> Vec<Person> {
        let mut ids = vec![PersonId::FIRST];
        for entry in fs::read_dir(self.root()).into_iter().flatten().flatten() {
            let id = entry.file_name().to_string_lossy().parse().map(PersonId);
            ids.extend(id.ok().filter(|&id| self.folder(id).is_dir()));
        }
        ids.sort();
        ids.dedup();
        let read = |id| {
            let bytes = fs::read(self.file(id)).unwrap_or_default();
            Person { id, ..toml::from_slice(&bytes).unwrap_or_default() }
        };
        ids.into_iter().map(read).collect()
    }

    /// The folders in which the stores of a person's games and progress are opened.
    pub fn folders_of(&self, id: PersonId) -> Folders {
        let mut folders = self.0.clone();
        if id != PersonId::FIRST {
            folders.data = self.folder(id);
        }
        folders
    }

    pub fn save(&self, person: &Person) -> Result<(), StoreError> {
        let file = self.file(person.id);
        let write = || {
            create_private_folder(&self.folder(person.id))?;
            whole_file::replace(&file, toml::to_string(person).map_err(io::Error::other)?)
        };
        write().map_err(|error| StoreError::write(&file, error))
    }

    /// Deletes a person who was added, with their games and progress.
    pub fn remove(&self, id: PersonId) -> Result<(), StoreError> {
        let folder = self.folder(id);
        match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(StoreError::write(&folder, error))
            }
            _ => Ok(()),
        }
    }

    fn root(&self) -> PathBuf {
        self.0.data.join("people")
    }

    fn folder(&self, id: PersonId) -> PathBuf {
        self.root().join(id.0.to_string())
    }

    fn file(&self, id: PersonId) -> PathBuf {
        self.folder(id).join("person.toml")
    }
}
