//! Finds out what a Gomocup engine is called, and whether it has the Yixin extensions.

use ai_api::Rules;
use inarow_game::gomocup::split_command;
use tr::tr;

use super::{Brain, OPTIONAL_ANSWER_TIMEOUT};
use crate::file_kind::program_id;
use crate::text::plain_line;
use crate::{Abilities, Fault, FileKind, LevelInfo, PluginInfo};

impl Brain {
    pub(super) fn greet(&mut self) -> Result<(), Fault> {
        let mut about = None;
        let mut hear = |line: &str| {
            if line.contains('=') {
                about.get_or_insert_with(|| line.to_owned());
            }
        };
        self.pipe.send("ABOUT");
        self.pipe.wait(OPTIONAL_ANSWER_TIMEOUT, |line| {
            hear(line);
            let word = split_command(line).0;
            (line.contains('=') || word == "UNKNOWN" || word == "ERROR").then_some(())
        })?;
        // An engine that is still loading answers ABOUT late, but before this.
        let has_board = self.start(Rules::GOMOKU, &mut hear)?;
        self.answers_about = about.is_some();
        let speaks_yixin = has_board && self.answers_about && self.shows_fouls()?;
        self.info = describe(program_id(&self.program), &about.unwrap_or_default());
        self.info.abilities.set(Abilities::ANALYZE, speaks_yixin);
        Ok(())
    }

    /// Tries `YXSHOWFORBID`, the one Yixin command that has an answer and starts no search.
    fn shows_fouls(&mut self) -> Result<bool, Fault> {
        let mut shown = false;
        self.pipe.send("YXSHOWFORBID\nABOUT");
        let heard = self.pipe.wait(OPTIONAL_ANSWER_TIMEOUT, |line| {
            shown |= split_command(line).0 == "FORBID";
            line.contains('=').then_some(())
        });
        if heard != Ok(Some(())) {
            self.replace()?;
        }
        Ok(shown)
    }
}

fn describe(id: String, about: &str) -> PluginInfo {
    PluginInfo {
        name: about_field(about, "name").unwrap_or_else(|| id.clone()),
        version: about_field(about, "version").unwrap_or_default(),
        description: match about_field(about, "author") {
            Some(author) => tr!("A Gomocup engine by {author}", author),
            None => tr!("A Gomocup engine"),
        },
        levels: vec![LevelInfo {
            id: "full".into(),
            name: tr!("Full Strength"),
            description: String::new(),
        }],

        // The engine itself is asked about each rule.
        abilities: Abilities::RENJU | Abilities::CARO,
        kind: FileKind::Program,
        id,
        ..PluginInfo::default()
    }
}

/// Reads one field of a line such as `name="Brain", version="1.0"`.
fn about_field(about: &str, key: &str) -> Option<String> {
    let mut parts = about.split('"');
    let mut fields = std::iter::from_fn(|| parts.next().zip(parts.next()));
    let (_, value) =
        fields.find(|(label, _)| label.trim_matches([' ', ',', '=']).eq_ignore_ascii_case(key))?;
    Some(plain_line(value)).filter(|value| !value.is_empty())
}
