//! `settings.toml`: the form and the window as they were left, and the preferences.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use inarow_base::{Folders, whole_file};
use inarow_game::form::Form;
use serde::{Deserialize, Serialize};
use tr::tr;

use super::PersonId;
use super::error::{Reporter, StoreError, set_aside};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The id of the plugin that coaches wherever it can. `None` leaves it to the defaults.
    pub coach: Option<String>,
    /// Who was at the window last. The form is theirs.
    pub person: PersonId,
    /// The address of this computer that was last chosen for guests.
    pub invite_at: Option<IpAddr>,
    pub preferences: Preferences,
    pub window: WindowSize,
    pub form: Form,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: PluginOptions,
}

/// For each plugin's id, the options that were changed, as the command line spells them.
pub type PluginOptions = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowSize {
    pub width: i32,
    pub height: i32,
    pub maximized: bool,
}

impl WindowSize {
    /// Clamps the size. One that no screen has, from an edited file, would abort the program.
    pub fn within_limits(self) -> WindowSize {
        let [width, height] = [self.width, self.height].map(|side| side.clamp(1, 8192));
        WindowSize { width, height, ..self }
    }
}

impl Default for WindowSize {
    fn default() -> WindowSize {
        WindowSize { width: 1080, height: 720, maximized: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub sound: bool,
    pub look: Look,
    pub coordinates: bool,
    pub move_numbers: bool,
    pub thinking_ms: u32,
    /// Whether the form shows beside the board, in a window that has room for both.
    pub form_shown: bool,
}

impl Preferences {
    pub const THINKING_MS: RangeInclusive<u32> = 100..=60_000;

    pub fn thinking_time(&self) -> Duration {
        let (least, most) = Preferences::THINKING_MS.into_inner();
        Duration::from_millis(self.thinking_ms.clamp(least, most).into())
    }
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            sound: true,
            look: Look::Automatic,
            coordinates: true,
            move_numbers: false,
            thinking_ms: 1000,
            form_shown: true,
        }
    }
}

/// How the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    /// The one that suits the game.
    Automatic,
    Marks,
    Discs,
    Stones,
}

#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    version: u32,
}

pub struct SettingsFile {
    path: PathBuf,
    /// Why the file that is there must not be replaced.
    protected: Option<StoreError>,
}

impl Settings {
    /// Gives a plugin's option a value, or its initial one for `None`.
    pub fn set_option(&mut self, plugin: String, name: String, value: Option<String>) {
        let own = self.options.entry(plugin).or_default();
        match value {
            Some(value) => own.insert(name, value),
            None => own.remove(&name),
        };
        self.options.retain(|_, own| !own.is_empty());
    }
}

impl SettingsFile {
    pub fn path(folders: &Folders) -> PathBuf {
        folders.config.join("settings.toml")
    }

    /// Reads the settings. If it cannot, it reports why and gives the defaults.
    pub fn open(folders: &Folders, report: &Reporter) -> (SettingsFile, Settings) {
        let mut file = SettingsFile { path: SettingsFile::path(folders), protected: None };
        let settings = file.read(report).unwrap_or_else(|error| {
            report(error.clone());
            file.protected = Some(error);
            Settings::default()
        });
        (file, settings)
    }

    fn read(&self, report: &Reporter) -> Result<Settings, StoreError> {
        let bytes = match fs::read(&self.path) {
            Ok(bytes) => bytes,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Settings::default());
            }
            Err(error) => return Err(StoreError::read(&self.path, error)),
        };
        if toml::from_slice(&bytes).is_ok_and(|Header { version }| version > VERSION) {
            return Err(StoreError::Newer { path: self.path.clone() });
        }
        toml::from_slice(&bytes).or_else(|error| {
            let before = error.span().and_then(|span| bytes.get(..span.start));
            let line = before.map(|before| {
                tr!("line {line}: ", line = before.split(|&byte| byte == b'\n').count())
            });
            let reason = format!("{}{}", line.unwrap_or_default(), error.message());
            set_aside(&self.path, reason, report).map(|()| Settings::default())
        })
    }

    pub fn save(&self, settings: &Settings) -> Result<(), StoreError> {
        match &self.protected {
            Some(error) => Err(error.clone()),
            None => self.replace(settings).map_err(|error| StoreError::write(&self.path, error)),
        }
    }

    fn replace(&self, settings: &Settings) -> io::Result<()> {
        if let Some(folder) = self.path.parent() {
            inarow_base::create_private_folder(folder)?;
        }
        let text = toml::to_string(settings).map_err(io::Error::other)?;
        whole_file::replace(&self.path, format!("version = {VERSION}\n\n{text}"))
    }
}
