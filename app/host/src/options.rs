//! The options that a plugin declares, and their values as text.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tr::tr;

/// A level of a plugin, or one choice of an option.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelInfo {
    pub id: String,
    pub name: String,
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OptionInfo {
    pub id: String,
    pub name: String,
    pub description: String,
    pub kind: OptionKind,
    /// As in the ABI, every value is a number: 0 or 1 for a switch, and the index of a choice.
    pub initial: f64,
}

/// Equality is total, since an option with a number that is not finite is refused on loading.
impl Eq for OptionInfo {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OptionKind {
    Switch,
    Integer(f64, f64),
    Real(f64, f64),
    Choice(Vec<LevelInfo>),
}

#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("{}", tr!("{plugin} has no options", plugin = .0))]
    HasNone(String),
    #[error("{}", tr!("{plugin} has no option {name}: it has {names}", plugin, name = format!("{name:?}"), names))]
    Name { plugin: String, name: String, names: String },
    #[error("{}", tr!("the option {name} of {plugin} cannot be {value}: it takes {values}", plugin, name, value = format!("{value:?}"), values))]
    Value { plugin: String, name: String, value: String, values: String },
}

impl OptionInfo {
    pub fn allows(&self, value: f64) -> bool {
        let (least, most) = match self.kind {
            OptionKind::Switch => (0.0, 1.0),
            OptionKind::Integer(least, most) | OptionKind::Real(least, most) => (least, most),
            OptionKind::Choice(ref choices) => (0.0, choices.len() as f64 - 1.0),
        };
        (most - least).is_finite()
            && (least..=most).contains(&value)
            && (value.fract() == 0.0 || matches!(self.kind, OptionKind::Real(..)))
    }

    pub fn parse(&self, text: &str) -> Option<f64> {
        let text = text.trim().to_ascii_lowercase();
        let value = match (&self.kind, text.as_str()) {
            (OptionKind::Switch, "on" | "true" | "yes" | "1") => 1.0,
            (OptionKind::Switch, "off" | "false" | "no" | "0") => 0.0,
            (OptionKind::Switch, _) => return None,
            (OptionKind::Choice(choices), _) => choices.iter().position(|it| it.id == text)? as f64,
            _ => text.parse().ok()?,
        };
        self.allows(value).then_some(value)
    }

    /// Writes an allowed value as [`parse`](Self::parse) reads it.
    pub fn spell(&self, value: f64) -> String {
        match &self.kind {
            OptionKind::Switch => if value == 0.0 { "off" } else { "on" }.to_owned(),
            OptionKind::Choice(choices) => choices[value as usize].id.clone(),
            _ => value.to_string(),
        }
    }

    /// Every value of a switch or a choice, and both ends of a number's range.
    pub fn extremes(&self) -> Vec<f64> {
        match self.kind {
            OptionKind::Switch => vec![0.0, 1.0],
            OptionKind::Integer(least, most) | OptionKind::Real(least, most) => vec![least, most],
            OptionKind::Choice(ref choices) => (0..choices.len()).map(|it| it as f64).collect(),
        }
    }

    /// Describes the allowed values in words.
    pub fn values(&self) -> String {
        match self.kind {
            OptionKind::Integer(least, most) => {
                tr!("a whole number from {least} to {most}", least, most)
            }
            OptionKind::Real(least, most) => tr!("a number from {least} to {most}", least, most),
            _ => self.extremes().into_iter().map(|value| self.spell(value)).join(", "),
        }
    }
}
