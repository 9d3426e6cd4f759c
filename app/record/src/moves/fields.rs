//! Labelled lines that describe a game, such as `Rule: Renju` and `Black: Ann`.

use ai_api::{Rules, Side};

use super::tokens::{Kind, Token, Tokens};
use super::words;
use crate::replay::{rules_named, same_size, usual_on, usual_rules};
use crate::{FileError, RulesHint, label, plain, quote};

const MAX_RULES_CHARACTERS: usize = 64;
/// Everyday names of our games, without spaces or hyphens.
const OTHER_NAMES: [(&str, Rules); 5] = [
    ("connectfour", Rules::FOUR_IN_A_ROW),
    ("fourinarow", Rules::FOUR_IN_A_ROW),
    ("4inarow", Rules::FOUR_IN_A_ROW),
    ("noughtsandcrosses", Rules::TIC_TAC_TOE),
    ("крестикинолики", Rules::TIC_TAC_TOE),
];
/// Names of five in a row, and of its openings, that say nothing of six in a row or of fouls.
const VAGUE_NAMES: &[&str] =
    &["gomoku", "fiveinarow", "swap", "swap2", "pro", "longpro", "гомоку", "五子棋"];
/// Names of rules that need no label when they stand alone on a line.
const TITLES: &[&str] = &["renju", "caro", "рэндзю", "连珠", "連珠"];

#[derive(Clone)]
pub enum Field {
    /// The name of the rules.
    Rules(String),
    /// The usual game on a board of that size.
    Size(Rules),
    /// The name of the player of a colour.
    Name(Side, Option<String>),
    Date(Option<String>),
}

impl Field {
    pub fn on(line: &str) -> Option<Field> {
        let trim = |text| str::trim_matches(text, |c: char| !c.is_alphanumeric());
        let rules = |name| Some(Field::Rules(plain(trim(name), MAX_RULES_CHARACTERS)));
        let Some((key, value)) = line.split_once([':', '=']) else {
            return if words::is(TITLES, trim(line)) { rules(line) } else { None };
        };
        let key = trim(key);
        let text = value.trim_matches(|c: char| c.is_whitespace() || ",;\"*".contains(c));
        if words::is(words::RULES, key) || (words::is(&["game"], key) && is_game(trim(value))) {
            rules(value)
        } else if words::is(words::SIZE, key) || (words::is(&["board"], key) && is_area(value)) {
            usual_rules(trim(value)).ok().map(Field::Size)
        } else if words::is(words::DATE, key) {
            Some(Field::Date(label(text)))
        } else {
            let colour = words::colour(key)?;
            if is_name(text) { Some(Field::Name(colour, label(text))) } else { None }
        }
    }
}

/// What the fields so far have said of the rules.
#[derive(Default)]
pub struct Description {
    pub name: Option<String>,
    pub size: Option<Rules>,
}

impl Description {
    /// The rules, and whether some of them are assumed. `has_cells` says how the moves are written.
    pub fn rules(&self, hint: RulesHint, has_cells: bool) -> Result<(Rules, bool), FileError> {
        let given = match hint {
            RulesHint::Given(given) => Some(given),
            _ => None,
        };
        let usual = self.size.or(given.map(usual_on)).unwrap_or(Rules::GOMOKU);
        if let Some(name) = self.name.as_deref().filter(|name| !is_vague(name)) {
            let own = own_name(name).filter(|&own| self.size.is_none_or(|it| same_size(it, own)));
            return match own.or_else(|| rules_named(name, usual)) {
                Some(rules) => Ok((rules, false)),
                None => Err(FileError::UnknownRules { text: quote(name) }),
            };
        }
        if let Some(given) = given.filter(|&given| same_size(given, usual)) {
            return Ok((given, false));
        }
        let four = Rules::FOUR_IN_A_ROW;
        let falling = Rules::new(usual.width().into(), usual.height().into(), four.line().into());
        match falling {
            Ok(rules) if self.name.is_none() && (!has_cells || same_size(usual, four)) => {
                Ok((rules.with_gravity(true), true))
            }
            _ => Ok((usual, true)),
        }
    }
}

fn squeezed(name: &str) -> String {
    plain(name, MAX_RULES_CHARACTERS).to_lowercase().replace([' ', '-', '_'], "")
}

/// Our own spelling of the rules, or an everyday name of one of our games.
fn own_name(name: &str) -> Option<Rules> {
    let name = squeezed(name);
    let other = OTHER_NAMES.iter().find(|(other, _)| *other == name);
    other.map(|&(_, rules)| rules).or_else(|| name.parse().ok())
}

fn is_vague(name: &str) -> bool {
    let name = squeezed(name);
    let opening = name.strip_prefix("gomoku").filter(|rest| !rest.is_empty());
    VAGUE_NAMES.contains(&opening.unwrap_or(&name))
}

/// Whether the text after `Game:` names rules, and is not a title, a number or the moves.
fn is_game(text: &str) -> bool {
    own_name(text).is_some() || is_vague(text)
}

/// Whether the text after `Board:` is a size. A single number is more likely a table's.
fn is_area(text: &str) -> bool {
    text.contains(['x', 'X', '×'])
}

/// Whether the text after a colour is a name, and not moves or a score.
fn is_name(text: &str) -> bool {
    let tokens = Tokens::of(text).list;
    let begins_with_word = tokens.first().is_some_and(|first| {
        first.kind == Kind::Word && first.text.starts_with(char::is_alphabetic)
    });
    let is_verdict = words::is(words::WINS, text) || words::is(words::RESIGNS, text);
    begins_with_word && !is_verdict && !text.contains(':') && !tokens.iter().any(Token::is_cell)
}
