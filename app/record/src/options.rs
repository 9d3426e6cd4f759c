//! What the user can say about a file that does not say it itself.

use ai_api::Rules;
use inarow_game::boards::is_five_in_a_row;

/// The rules for a file that does not state its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RulesHint {
    /// Rules that the user named. They also complete a file that states only their size.
    Given(Rules),
    /// Rules for a bare move list, if it can be played under them.
    Preferred(Rules),
    #[default]
    None,
}

impl RulesHint {
    /// For files that are added to the game in view. Many do not say which five in a row they are,
    /// and the user is looking at the one that they mean.
    pub fn in_view(rules: Rules) -> RulesHint {
        if is_five_in_a_row(rules) { RulesHint::Given(rules) } else { RulesHint::Preferred(rules) }
    }
}

/// How to read a file. All but the rules concern move lists only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub rules: RulesHint,
    /// Each line ends in a score.
    pub scored: bool,
    /// Columns count from 0, and so do `x,y` pairs, from the top left.
    pub from_zero: bool,
    /// The lines are one game.
    pub join: bool,
}

/// An option that a file may have been meant to be read with. Only the user can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Scored,
    FromZero,
    Join,
}

impl Options {
    #[must_use]
    pub fn with(self, doubt: Doubt) -> Options {
        match doubt {
            Doubt::Scored => Options { scored: true, ..self },
            Doubt::FromZero => Options { from_zero: true, ..self },
            Doubt::Join => Options { join: true, ..self },
        }
    }
}

impl From<RulesHint> for Options {
    fn from(rules: RulesHint) -> Options {
        Options { rules, ..Options::default() }
    }
}
