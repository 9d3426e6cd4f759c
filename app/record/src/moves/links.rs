//! Links that carry a game's moves. Only their text is read.

use ai_api::Rules;

pub struct Site {
    host: &'static str,
    /// What stands before the moves.
    markers: &'static [&'static str],
    pub rules: Rules,
}

const SITES: [Site; 3] = [
    Site { host: "connect4.gamesolver.org/", markers: &["pos="], rules: Rules::FOUR_IN_A_ROW },
    Site {
        host: "playok.com/p/",
        markers: &["g=gm+", "g=gm%2b", "g=gm%20"],
        rules: Rules::GOMOKU.with_exact(true),
    },
    Site { host: "gomocalc.com/", markers: &["#/"], rules: Rules::GOMOKU },
];

/// Each link to a known site, with its moves if it has any.
pub fn on(line: &str) -> impl Iterator<Item = (&'static Site, Option<&str>)> {
    let line = if line.contains('/') { line } else { "" };
    line.split(|c: char| c.is_whitespace() || "<>()[]\"'".contains(c)).filter_map(|word| {
        let lower = word.to_ascii_lowercase();
        let site = SITES.iter().find(|site| lower.contains(site.host))?;
        let start = site.markers.iter().find_map(|it| Some(lower.find(it)? + it.len()));
        let moves = start.and_then(|start| word[start..].split(['&', '#', '?']).next());
        let moves = moves.map(|moves| moves.trim_end_matches(['.', ',', ';', '!', '/']));
        Some((site, moves.filter(|moves| moves.contains(|c: char| c.is_ascii_digit()))))
    })
}
