//! The window's language. Catalogues are built in, so they work wherever the program is installed.
//!
//! Source marks its text with `tr!`. Until a language is activated all of it stays English, which
//! the commands rely on.

use std::panic;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rspolib::{AsBytes, MOFile};
use tr::{MoTranslator, Translator};

use crate::text_file;

/// Each language but English, with its catalogue.
pub const CATALOGUES: &[(&str, &str)] = &[("ru", include_str!("../../../data/po/ru.po"))];
pub(crate) const EXTENSION: &str = "po";
/// Tells a plugin's process which language is active.
pub(crate) const VARIABLE: &str = "INAROW_LANGUAGE";
const MAX_CATALOGUE_BYTES: u64 = 16 << 20;
const MAX_PLURAL_RULE_BYTES: usize = 500;
const ENGLISH: [&str; 2] = ["en", "C"];

static ACTIVE: OnceLock<(&str, Arc<MoTranslator>)> = OnceLock::new();
static PLUGINS_OWN: OnceLock<MoTranslator> = OnceLock::new();

/// Turns to the first of the `wanted` languages that there is. A crate that has text of its own
/// passes the result to `tr::set_translator!`.
pub fn activate<'a>(wanted: impl IntoIterator<Item = &'a str>) -> Option<Arc<MoTranslator>> {
    let mut before_english = wanted.into_iter().take_while(|name| !ENGLISH.contains(name));
    let &(language, text) =
        before_english.find_map(|name| CATALOGUES.iter().find(|(known, _)| *known == name))?;
    let catalogue = Arc::new(parse(text)?);
    let (_, active) = ACTIVE.get_or_init(|| (language, catalogue));
    tr::set_translator!(Arc::clone(active));
    Some(Arc::clone(active))
}

/// The active language, unless it is English.
pub(crate) fn language() -> Option<&'static str> {
    ACTIVE.get().map(|&(language, _)| language)
}

/// Takes up the catalogue that lies beside a plugin's file, if there is one in the active language.
pub(crate) fn adopt_plugins_own(file: &Path) {
    let path = language().map(|language| file.with_extension(format!("{language}.{EXTENSION}")));
    let Some(path) = path.filter(|path| path.exists()) else { return };
    match text_file::open(&path, MAX_CATALOGUE_BYTES).ok().as_deref().and_then(parse) {
        Some(catalogue) => _ = PLUGINS_OWN.get_or_init(|| catalogue),
        None => eprintln!("{} is left out: `msgfmt --check` tells what is wrong", path.display()),
    }
}

/// Translates a plugin's text, by its own catalogue or else the application's.
pub(crate) fn for_plugin(text: &str, plural: Option<(&str, u64)>) -> String {
    let english = plural.filter(|&(_, count)| count != 1).map_or(text, |(plural, _)| plural);
    let catalogues = PLUGINS_OWN.get().into_iter().chain(ACTIVE.get().map(|(_, active)| &**active));
    let mut found = catalogues.map(|catalogue| match plural {
        Some((plural, count)) => catalogue.ntranslate(count, text, plural, None),
        None => catalogue.translate(text, None),
    });
    found.find(|found| !found.is_empty() && found != english).unwrap_or(english.into()).into_owned()
}

/// Reads the text of a `.po` file.
pub fn parse(catalogue: &str) -> Option<MoTranslator> {
    // No language has ten plural forms, and the parser makes room for as many as an index says.
    if catalogue.split("msgstr[").skip(1).any(|index| index.get(1..2) != Some("]")) {
        return None;
    }
    // The parser panics at an unclosed quote.
    panic::catch_unwind(|| compile(catalogue)).ok()?
}

/// `tr` reads a rule by recursion, and would divide by zero if one told it to.
fn is_sound(plural_rule: &str) -> bool {
    let is_positive =
        |divisor: &str| divisor.trim_start().starts_with(|it| matches!(it, '1'..='9'));
    plural_rule.len() <= MAX_PLURAL_RULE_BYTES && plural_rule.split('%').skip(1).all(is_positive)
}

fn compile(catalogue: &str) -> Option<MoTranslator> {
    // `tr` overlooks a plural rule that follows a space, which is how editors write it.
    let source = rspolib::pofile(catalogue.replacen("; plural=", ";plural=", 1).as_str()).ok()?;
    if source.metadata.get("Plural-Forms").is_some_and(|rule| !is_sound(rule)) {
        return None;
    }
    // It reads a `.po` only from a path, but the compiled form from memory.
    MoTranslator::from_vec_u8(MOFile::from(&source).as_bytes().into_owned()).ok()
}
