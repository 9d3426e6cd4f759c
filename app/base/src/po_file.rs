//! Reads a gettext catalogue, and refuses what the libraries under it would misread or panic at.

use std::{io, mem};

use rspolib::errors::SyntaxError;
use rspolib::{AsBytes, MOFile};
use tr::MoTranslator;

const MAX_PLURAL_RULE_BYTES: usize = 500;
/// The keywords of an entry with a plural, in their order. No language has more than six forms.
const PLURAL_KEYWORDS: [&str; 7] =
    ["msgid_plural", "msgstr[0]", "msgstr[1]", "msgstr[2]", "msgstr[3]", "msgstr[4]", "msgstr[5]"];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("line {0} lacks a quote")]
    Quotes(usize),
    #[error("line {0} has a keyword that is unknown or out of order")]
    Keyword(usize),
    #[error("it ends without a `msgstr`")]
    Unfinished,
    #[error("its plural rule is too long, or may divide by zero")]
    PluralRule,
    #[error("its header is not understood: {0}")]
    Header(String),
}

pub fn parse(catalogue: &str) -> Result<MoTranslator, Error> {
    // `tr` overlooks a plural rule that follows a space, which is how editors write it.
    let entries = checked_entries(catalogue)?.replacen("; plural=", ";plural=", 1);
    let source = rspolib::pofile(entries.as_str())?;
    if source.metadata.get("Plural-Forms").is_some_and(|rule| !is_sound(rule)) {
        return Err(Error::PluralRule);
    }
    // `tr` reads a `.po` only from a path, but the compiled form from memory.
    MoTranslator::from_vec_u8(MOFile::from(&source).as_bytes().into_owned())
        .map_err(|error| Error::Header(error.to_string()))
}

/// Blanks the comments but `fuzzy`, and checks the rest: the parser takes a text's first and last
/// bytes for its quotes without looking, and panics at a keyword that is out of order.
fn checked_entries(catalogue: &str) -> Result<String, Error> {
    let mut lines: Vec<&str> = catalogue.lines().map(str::trim).collect();
    let mut last = "";
    let mut is_fuzzy = false;
    let mut id_is_empty = true;
    for index in 0..lines.len() {
        let line = mem::take(&mut lines[index]);
        if line.is_empty() || line.starts_with('#') {
            is_fuzzy |= line.starts_with("#,") && line.contains("fuzzy");
            is_fuzzy &= !line.starts_with("#~");
            continue;
        }
        let quoted =
            line.split_once('"').and_then(|(it, rest)| Some((it, rest.strip_suffix('"')?)));
        let (keyword, text) = quoted.ok_or(Error::Quotes(index + 1))?;
        let keyword = keyword.trim_ascii_end();
        let between_entries = last.is_empty() || last.starts_with("msgstr");
        let is_in_order = match keyword {
            "" => !last.is_empty(),
            "msgctxt" => between_entries,
            "msgid" => between_entries || last == "msgctxt",
            "msgid_plural" => last == "msgid" && !id_is_empty,
            "msgstr" => last == "msgid",
            _ => PLURAL_KEYWORDS.windows(2).any(|pair| pair == [last, keyword]),
        };
        if !is_in_order {
            return Err(Error::Keyword(index + 1));
        }
        if mem::take(&mut is_fuzzy) && between_entries && matches!(keyword, "msgctxt" | "msgid") {
            lines[index - 1] = "#, fuzzy";
        }
        id_is_empty = text.is_empty() && (id_is_empty || !keyword.is_empty());
        last = if keyword.is_empty() { last } else { keyword };
        lines[index] = line;
    }
    if last.starts_with("msgstr") { Ok(lines.join("\n")) } else { Err(Error::Unfinished) }
}

/// Whether a plural rule is safe for `tr`, which reads it by recursion and would divide by zero if one told it to.
fn is_sound(plural_rule: &str) -> bool {
    let is_positive =
        |divisor: &str| divisor.trim_start().starts_with(|it| matches!(it, '1'..='9'));
    plural_rule.len() <= MAX_PLURAL_RULE_BYTES && plural_rule.split('%').skip(1).all(is_positive)
}
