//! The window's language. Catalogues are built in, so they work wherever the program is installed.
//!
//! Source marks its text with `tr!`. Until a language is activated all of it stays English, which
//! the commands rely on.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use tr::{MoTranslator, Translator};

use crate::{po_file, text_file};

/// Each language but English, with its catalogue.
type Catalogues = &'static [(&'static str, &'static str)];

/// The crates that have text. `tr` keeps a translator for each crate.
const CRATES: [&str; 9] = [
    "inarow_base",
    "inarow_game",
    "inarow_record",
    "inarow_store",
    "inarow_host",
    "inarow_coach",
    "inarow_arena",
    "inarow_model",
    "inarow_window",
];
pub const EXTENSION: &str = "po";
/// Tells a plugin's process which language is active.
pub const VARIABLE: &str = "INAROW_LANGUAGE";
const MAX_CATALOGUE_BYTES: u64 = 16 << 20;
const ENGLISH: [&str; 2] = ["en", "C"];

static CATALOGUES: OnceLock<Catalogues> = OnceLock::new();
static ACTIVE: OnceLock<(&str, Arc<MoTranslator>)> = OnceLock::new();
static PLUGINS_OWN: OnceLock<MoTranslator> = OnceLock::new();

/// Says which languages the program has. `main` does this first.
pub fn register(catalogues: Catalogues) {
    CATALOGUES.get_or_init(|| catalogues);
}

/// Turns to the first of the `wanted` languages that the program has.
pub fn activate<'a>(wanted: impl IntoIterator<Item = &'a str>) {
    let catalogues = CATALOGUES.get().copied().unwrap_or_default();
    let mut before_english = wanted.into_iter().take_while(|name| !ENGLISH.contains(name));
    let found = before_english.find_map(|name| catalogues.iter().find(|(known, _)| *known == name));
    let Some(&(language, text)) = found else { return };
    let Ok(catalogue) = po_file::parse(text) else { return };
    let (_, active) = ACTIVE.get_or_init(|| (language, Arc::new(catalogue)));
    for name in CRATES {
        tr::internal::set_translator(name, Arc::clone(active));
    }
}

/// The active language, unless it is English.
pub fn language() -> Option<&'static str> {
    ACTIVE.get().map(|&(language, _)| language)
}

/// Translates text that the program reads from its own data, where `tr!` cannot mark it.
pub fn of_data(text: &str) -> String {
    match ACTIVE.get() {
        Some((_, catalogue)) => catalogue.translate(text, None).into_owned(),
        None => text.to_owned(),
    }
}

/// Takes up the catalogue that lies beside a plugin's file, if there is one in the active language.
pub fn adopt_plugins_own(file: &Path) {
    let path = language().map(|language| file.with_extension(format!("{language}.{EXTENSION}")));
    let Some(path) = path.filter(|path| path.exists()) else { return };
    let text = text_file::open(&path, MAX_CATALOGUE_BYTES).map_err(po_file::Error::from);
    match text.and_then(|text| po_file::parse(&text)) {
        Ok(catalogue) => {
            PLUGINS_OWN.get_or_init(|| catalogue);
        }
        Err(error) => eprintln!("{} is left out: {error}", path.display()),
    }
}

/// Translates a plugin's text, by its own catalogue or else the application's.
pub fn for_plugin(text: &str, plural: Option<(&str, u64)>) -> String {
    let english = match plural {
        Some((plural, count)) if count != 1 => plural,
        _ => text,
    };
    let catalogues = PLUGINS_OWN.get().into_iter().chain(ACTIVE.get().map(|(_, active)| &**active));
    let mut found = catalogues.map(|catalogue| match plural {
        Some((plural, count)) => catalogue.ntranslate(count, text, plural, None),
        None => catalogue.translate(text, None),
    });
    found.find(|found| !found.is_empty() && found != english).unwrap_or(english.into()).into_owned()
}
