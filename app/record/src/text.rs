//! Finding things in a file's text, and making pieces of it fit to show.

pub use inarow_base::plain_text::one_line as plain;

use crate::MAX_NAME_CHARACTERS;

const MAX_REMARK_CHARACTERS: usize = 400;
const QUOTED_CHARACTERS: usize = 24;

/// Where the first line that is `wanted` starts. Only lines that hold one of `marks` are tried.
pub fn find_line(text: &str, marks: &[char], wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let mut end = 0;
    loop {
        let mark = end + text[end..].find(marks)?;
        let start = text[..mark].rfind('\n').map_or(0, |before| before + 1);
        end = text[mark..].find('\n').map_or(text.len(), |length| mark + length);
        if wanted(&text[start..end]) {
            return Some(start);
        }
    }
}

/// Cleans a name or a date. Programs write `?` for one that they do not know.
pub fn label(text: &str) -> Option<String> {
    Some(plain(text, MAX_NAME_CHARACTERS)).filter(|text| !text.is_empty() && text != "?")
}

pub fn remark(text: &str) -> Option<String> {
    Some(plain(text, MAX_REMARK_CHARACTERS)).filter(|text| !text.is_empty())
}

/// Adds `more` to a comment, after `separator` if both have text.
pub fn append(comment: &mut String, separator: &str, more: &str) {
    if !comment.is_empty() && !more.is_empty() {
        comment.push_str(separator);
    }
    comment.push_str(more);
}

/// The start of `text`, fit to show in a message.
pub fn quote(text: &str) -> String {
    plain(text, QUOTED_CHARACTERS)
}
