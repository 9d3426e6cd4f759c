//! The window's language. Catalogues are built in, so they work wherever the program is installed.
//!
//! Source marks its text with `tr!`. Until a language is activated all of it stays English, which
//! the commands rely on.

use std::sync::{Arc, OnceLock};

use tr::{PoTranslator, Translator};

/// Each language but English, with its catalogue.
pub const CATALOGUES: &[(&str, &str)] = &[("ru", include_str!("../../../data/po/ru.po"))];
const ENGLISH: [&str; 2] = ["en", "C"];

static ACTIVE: OnceLock<(&str, Arc<PoTranslator>)> = OnceLock::new();

/// Turns to the first of the `wanted` languages that there is. A crate that has text of its own
/// passes the result to `tr::set_translator!`.
pub fn activate<'a>(wanted: impl IntoIterator<Item = &'a str>) -> Option<Arc<PoTranslator>> {
    let mut before_english = wanted.into_iter().take_while(|name| !ENGLISH.contains(name));
    let &(language, text) =
        before_english.find_map(|name| CATALOGUES.iter().find(|(known, _)| *known == name))?;
    let catalogue = Arc::new(parse(text)?);
    let (_, active) = ACTIVE.get_or_init(|| (language, catalogue));
    tr::set_translator!(Arc::clone(active));
    Some(Arc::clone(active))
}

/// The active language, unless it is English.
pub fn language() -> Option<&'static str> {
    ACTIVE.get().map(|&(language, _)| language)
}

/// Translates text that is not written out at the place where it is shown.
pub fn lookup(text: &str) -> String {
    ACTIVE.get().map_or(text.into(), |(_, active)| active.translate(text, None)).into_owned()
}

pub fn parse(catalogue: &str) -> Option<PoTranslator> {
    // The parser overlooks a plural rule that follows a space, which is how editors write it.
    PoTranslator::from_vec_u8(catalogue.replacen("; plural=", ";plural=", 1).into_bytes()).ok()
}
