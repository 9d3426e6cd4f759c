//! Takes the user's paths out of text that will be handed to others.

use std::path::Path;

const QUOTES: [char; 3] = ['\'', '"', '`'];
const PATH_STARTS: [&str; 4] = ["/", "~/", "./", "../"];

/// Puts the bare name of a file in place of its path, and `…` in place of a folder's.
pub fn without_paths(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let before = plain.chars().next_back();
        if before.is_some_and(char::is_alphanumeric) || !starts_with_path(rest) {
            plain.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        }
        let quoted = before.filter(|it| QUOTES.contains(it)).and_then(|quote| rest.find(quote));
        let (path, after) = rest.split_at(quoted.unwrap_or_else(|| bare_length(rest)));
        let path = Path::new(path);
        match path.extension().and(path.file_name()) {
            Some(name) => plain += &name.to_string_lossy(),
            None => plain.push('…'),
        }
        rest = after;
    }
    plain
}

/// Whether `text` begins with a path. A slash alone, or before a colon, is Python's division.
fn starts_with_path(text: &str) -> bool {
    let after = PATH_STARTS.iter().find_map(|start| text.strip_prefix(start));
    let name = after.map(|after| after.trim_start_matches('/')).unwrap_or_default();
    name.starts_with(|c: char| c.is_alphanumeric() || c == '.' || c == '_')
}

/// The length of the path without quotes that `text` begins with. Folders may have spaces in
/// their names, so it runs to the last word with a slash, short of the next path.
fn bare_length(text: &str) -> usize {
    let mut length = 0;
    let mut end = 0;
    for word in text.split_inclusive(' ') {
        if end > 0 && starts_with_path(word.trim_start_matches(QUOTES)) {
            break;
        } else if word.contains('/') {
            length = end + word.trim_end_matches([' ', ':', ',', ';', ')']).len();
        }
        end += word.len();
    }
    length
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_go_and_other_slashes_stay() {
        for (text, expected) in [
            (
                "denied: '/home/Ms North/class/a b.txt' (it.py, line 2)",
                "denied: 'a b.txt' (it.py, line 2)",
            ),
            ("cannot open /home/Ms North/class/net.bin: denied", "cannot open net.bin: denied"),
            ("from /home/north to ~/marks/all.csv", "from … to all.csv"),
            ("no plugin \"./class/бот.py\" (file:///home/north/)", "no plugin \"бот.py\" (file:…)"),
            ("operand for /: 1/0, a / b, bob/main.py", "operand for /: 1/0, a / b, bob/main.py"),
        ] {
            assert_eq!(super::without_paths(text), expected);
        }
    }
}
