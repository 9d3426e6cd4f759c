//! Signs of where a game comes from, which matter when it does not state its rules.

use ai_api::Rules;

use super::stones::{QUEST_FOURTH, QUEST_OPENING};
use super::syntax::Property;
use crate::replay::usual_rules;

const GO_SIZES: [u8; 3] = [9, 13, 19];
const GO_RULES: [&str; 9] =
    ["japanese", "chinese", "korean", "aga", "nz", "new", "goe", "ing", "tromp"];
/// The value of `GM` for five in a row.
const GOMOKU: &str = "4";

#[derive(Clone, Default)]
pub struct Origin {
    pub is_gomoku_quest: bool,
    /// The board that `SZ` gives, as the usual game on it.
    pub size: Option<Rules>,
    says_gomoku: bool,
    has_go_rules: bool,
    has_komi: bool,
    /// A handicap, or a win by points and a half.
    has_what_only_go_has: bool,
}

impl Origin {
    pub fn note(&mut self, property: &Property) {
        let text = || property.values().next().map_or("", |value| value.raw.trim());
        let number = |text: &str| text.replace(',', ".").parse::<f32>().unwrap_or(0.0);
        match &*property.id {
            QUEST_OPENING | QUEST_FOURTH => self.is_gomoku_quest = true,
            "GN" | "PC" => {
                self.is_gomoku_quest |= text().replace(' ', "").eq_ignore_ascii_case("gomokuquest");
            }
            "SZ" => self.size = self.size.or(usual_rules(text()).ok()),
            "GM" => self.says_gomoku |= text() == GOMOKU,
            "RU" => {
                let name = text().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
                self.has_go_rules |= GO_RULES.iter().any(|go| go.eq_ignore_ascii_case(name));
            }
            "KM" => self.has_komi |= number(text()) != 0.0,
            "HA" => self.has_what_only_go_has |= number(text()) >= 2.0,
            "RE" => {
                let margin = text().split_once('+').map_or(0.0, |(_, margin)| number(margin));
                self.has_what_only_go_has |= margin.fract() > 0.0;
            }
            _ => {}
        }
    }

    /// Whether the properties are those of Go. One sign alone proves nothing, since editors for Go
    /// write `GM[1]`, a komi or their rules for five in a row too.
    pub fn is_like_go(&self) -> bool {
        let is_go_size =
            |size: Rules| size.width() == size.height() && GO_SIZES.contains(&size.width());
        !self.says_gomoku
            && self.size.is_none_or(is_go_size)
            && ((self.has_go_rules && self.has_komi) || self.has_what_only_go_has)
    }
}
