//! Text from users, files and plugins, made safe to show.

/// One line of at most `most` characters, with nothing that a terminal would obey or that turns
/// the text around it backwards.
pub fn one_line(text: &str, most: usize) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let harmless = text.chars().map(|c| if steers(c) { ' ' } else { c });
    harmless.skip_while(|c| c.is_whitespace()).take(most).collect::<String>().trim_end().to_owned()
}
