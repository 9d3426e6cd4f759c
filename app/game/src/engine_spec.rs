use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub const MAX_ID_BYTES: usize = 64;

/// Whether `text` can be the id of a plugin or a level.
pub fn is_id(text: &str) -> bool {
    let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    (1..=MAX_ID_BYTES).contains(&text.len()) && text.bytes().all(allowed)
}

/// How an engine names its plugin.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PluginRef {
    Id(String),
    /// A path, which always contains `/`. Only a command line gives one.
    Path(PathBuf),
}

impl PluginRef {
    /// Names a file. A bare name gains `./`, so that it does not read back as an id.
    pub fn path(file: impl AsRef<Path>) -> PluginRef {
        let file = file.as_ref();
        let has_slash = file.as_os_str().as_encoded_bytes().contains(&b'/');
        PluginRef::Path(if has_slash { file.to_owned() } else { Path::new(".").join(file) })
    }
}

impl From<&str> for PluginRef {
    fn from(text: &str) -> PluginRef {
        if text.contains('/') { PluginRef::Path(text.into()) } else { PluginRef::Id(text.into()) }
    }
}

impl PartialEq<str> for PluginRef {
    fn eq(&self, id: &str) -> bool {
        matches!(self, PluginRef::Id(own) if own == id)
    }
}

impl fmt::Display for PluginRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PluginRef::Id(id) => id.fmt(f),
            PluginRef::Path(path) => path.display().fmt(f),
        }
    }
}

/// A plugin, one of its levels and its options, written `ID[:LEVEL][,NAME=VALUE…]`.
///
/// A stored one never has a path, so that no file can make the application load a library.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct EngineSpec {
    pub plugin: PluginRef,
    /// `None` means the plugin's strongest level.
    pub level: Option<String>,
    /// Names and values, as they were written.
    pub options: Vec<(String, String)>,
}

impl EngineSpec {
    pub fn new(plugin: &str, level: Option<&str>) -> EngineSpec {
        EngineSpec { plugin: plugin.into(), level: level.map(str::to_owned), options: Vec::new() }
    }

    /// The library's path, when it is named by one.
    pub fn path(&self) -> Option<&Path> {
        match &self.plugin {
            PluginRef::Id(_) => None,
            PluginRef::Path(path) => Some(path),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error(
        "{0:?} is not an engine: write ID, ID:LEVEL or a path, and then any options as ,NAME=VALUE"
    )]
    Malformed(String),
    #[error("{0:?} is a path, where only a plugin's id may stand")]
    StoredPath(String),
}

impl FromStr for EngineSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<EngineSpec, SpecError> {
        let malformed = || SpecError::Malformed(text.to_owned());
        let mut rest = text;
        let mut options = Vec::new();
        // A comma or a colon before the last slash belongs to a folder's name.
        while let Some((before, option)) = rest.rsplit_once(',').filter(|it| !it.1.contains('/'))
            && let Some((name, value)) = option.split_once('=')
        {
            options.insert(0, (name.to_owned(), value.to_owned()));
            rest = before;
        }
        if rest.contains(',') && !rest.contains(['/', '.']) {
            return Err(malformed());
        }
        let (plugin, level) = match rest.rsplit_once(':') {
            Some((plugin, level)) if !level.contains('/') => (plugin, Some(level)),
            _ => (rest, None),
        };
        if plugin.is_empty() || level == Some("") {
            return Err(malformed());
        }
        Ok(EngineSpec { options, ..EngineSpec::new(plugin, level) })
    }
}

impl TryFrom<String> for EngineSpec {
    type Error = SpecError;

    fn try_from(text: String) -> Result<EngineSpec, SpecError> {
        if text.contains('/') { Err(SpecError::StoredPath(text)) } else { text.parse() }
    }
}

impl From<EngineSpec> for String {
    fn from(spec: EngineSpec) -> String {
        spec.to_string()
    }
}

impl fmt::Display for EngineSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.plugin)?;
        if let Some(level) = &self.level {
            write!(f, ":{level}")?;
        }
        self.options.iter().try_for_each(|(name, value)| write!(f, ",{name}={value}"))
    }
}
