//! A game in little memory, for files that hold very many.

use ai_api::{BySide, Cell, Rules, SetUp, Side};
use inarow_game::{Game, NodeId};

use super::{Format, Result, label, write};

#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    pub rules: Rules,
    pub set_up: Option<Box<SetUp>>,
    pub moves: Box<[Cell]>,
    pub names: BySide<Option<String>>,
    pub date: Option<String>,
    /// The name of the opening rule, or whatever else the file calls its rules.
    pub rule: Option<String>,
    /// The winner, or `Some(None)` for a draw.
    pub result: Option<Option<Side>>,
    /// All of the game.
    pub sgf: Box<str>,
}

impl Brief {
    pub fn of(game: &Game) -> Result<Brief> {
        let named_rule = || label(game.tree().notes(NodeId::ROOT).unknown_values("RU").first()?);
        Ok(Brief {
            rules: game.rules(),
            set_up: game.board().set_up().cloned().map(Box::new),
            moves: game.board().moves().into(),
            names: BySide::from_fn(|side| game.player(side).label()),
            date: game.details().date.clone(),
            rule: game.opening_rule().map(|rule| rule.title().to_owned()).or_else(named_rule),
            result: game.ending().map(|ending| ending.winner),
            sgf: write(game, Format::Sgf)?.as_str().into(),
        })
    }

    /// The first four digits of the date that stand together, however it is spelled.
    pub fn year(&self) -> Option<u16> {
        let mut numbers = self.date.as_deref()?.split(|c: char| !c.is_ascii_digit());
        numbers.find_map(|number| number.get(..4))?.parse().ok().filter(|&year| year > 0)
    }
}
