//! The window's language. Catalogues are built in, so they work wherever the program is installed.
//!
//! Source marks its text with `tr!`. Until a language is activated all of it stays English, which
//! the commands rely on.

use std::borrow::Cow;
use std::cell::Cell;
use std::path::Path;
use std::sync::OnceLock;

use tr::{MoTranslator, Translator};

use crate::{po_file, text_file};

/// Each language but English, with its catalogue.
type Catalogues = &'static [(&'static str, &'static str)];

/// The crates that have text. `tr` keeps a translator for each crate.
const CRATES: [&str; 11] = [
    "inarow_base",
    "inarow_game",
    "inarow_record",
    "inarow_store",
    "inarow_host",
    "inarow_coach",
    "inarow_arena",
    "inarow_model",
    "inarow_share",
    "inarow_net",
    "inarow_window",
];
pub const EXTENSION: &str = "po";
/// Tells a plugin's process which language is active.
pub const VARIABLE: &str = "INAROW_LANGUAGE";
const MAX_CATALOGUE_BYTES: u64 = 16 << 20;
const ENGLISH: [&str; 2] = ["en", "C"];

static LANGUAGES: OnceLock<Vec<Language>> = OnceLock::new();
static ACTIVE: OnceLock<&Language> = OnceLock::new();
static PLUGINS_OWN: OnceLock<MoTranslator> = OnceLock::new();

thread_local! {
/// The language of the guest who is being answered on this thread, in place of the active one.
/// The inner `None` is English.
static GUESTS: Cell<Option<Option<&'static Language>>> = const { Cell::new(None) };
}

struct Language {
    name: &'static str,
    text: &'static str,
    /// It is read when it is first needed.
    catalogue: OnceLock<Option<MoTranslator>>,
}

/// Translates into the language of the moment.
struct Interpreter;

impl Translator for Interpreter {
    fn translate<'a>(&'a self, text: &'a str, context: Option<&'a str>) -> Cow<'a, str> {
        catalogue().map_or(text.into(), |catalogue| catalogue.translate(text, context))
    }

    fn ntranslate<'a>(
        &'a self,
        count: u64,
        one: &'a str,
        many: &'a str,
        context: Option<&'a str>,
    ) -> Cow<'a, str> {
        let english = if count == 1 { one } else { many };
        catalogue()
            .map_or(english.into(), |catalogue| catalogue.ntranslate(count, one, many, context))
    }
}

/// Says which languages the program has. `main` does this first.
pub fn register(catalogues: Catalogues) {
    let unread = |&(name, text)| Language { name, text, catalogue: OnceLock::new() };
    LANGUAGES.get_or_init(|| catalogues.iter().map(unread).collect());
    for name in CRATES {
        tr::internal::set_translator(name, Interpreter);
    }
}

/// Turns to the first of the `wanted` languages that the program has.
pub fn activate<'a>(wanted: impl IntoIterator<Item = &'a str>) {
    if let Some(language) = find(wanted) {
        ACTIVE.get_or_init(|| language);
    }
}

/// Does `speak` in the first of the `wanted` languages that the program has, whichever is active.
/// They are a browser's tags, such as `zh-Hans-CN`, of which only the first part counts.
pub fn in_language<'a, T>(
    wanted: impl IntoIterator<Item = &'a str>,
    speak: impl FnOnce() -> T,
) -> T {
    let with_our_region = |tag: &'a str| {
        let language = without_region(tag);
        let mut names = LANGUAGES.get().into_iter().flatten().map(|known| known.name);
        names.find(|name| without_region(name) == language).unwrap_or(language)
    };
    let before = GUESTS.replace(Some(find(wanted.into_iter().map(with_our_region))));
    let said = speak();
    GUESTS.set(before);
    said
}

/// The language that is spoken now, unless it is English.
pub fn language() -> Option<&'static str> {
    Some(spoken()?.name)
}

/// Translates text that the program reads from its own data, where `tr!` cannot mark it.
pub fn of_data(text: &str) -> String {
    Interpreter.translate(text, None).into_owned()
}

fn find<'a>(wanted: impl IntoIterator<Item = &'a str>) -> Option<&'static Language> {
    let languages = LANGUAGES.get()?;
    let mut before_english = wanted.into_iter().take_while(|name| !ENGLISH.contains(name));
    before_english.find_map(|name| languages.iter().find(|known| known.name == name))
}

fn without_region(name: &str) -> &str {
    name.split(['-', '_']).next().unwrap_or(name)
}

fn spoken() -> Option<&'static Language> {
    GUESTS.get().unwrap_or(ACTIVE.get().copied())
}

fn catalogue() -> Option<&'static MoTranslator> {
    let language = spoken()?;
    language.catalogue.get_or_init(|| po_file::parse(language.text).ok()).as_ref()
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
    let catalogues = PLUGINS_OWN.get().into_iter().chain(catalogue());
    let mut found = catalogues.map(|catalogue| match plural {
        Some((plural, count)) => catalogue.ntranslate(count, text, plural, None),
        None => catalogue.translate(text, None),
    });
    found.find(|found| !found.is_empty() && found != english).unwrap_or(english.into()).into_owned()
}
