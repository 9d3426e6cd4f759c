//! Text from users, files and plugins, made safe to show.

/// Whether a terminal would obey a character, or it turns the text around it backwards.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// One line of at most `most` characters, without control characters.
pub fn one_line(text: &str, most: usize) -> String {
    let harmless = text.chars().map(|c| if is_unsafe(c) { ' ' } else { c });
    harmless.skip_while(|c| c.is_whitespace()).take(most).collect::<String>().trim_end().to_owned()
}

/// The text without control characters, except its line breaks.
pub fn lines(text: &str) -> String {
    text.replace(|c| c != '\n' && is_unsafe(c), " ")
}
