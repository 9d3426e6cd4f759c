//! Opening rules, which take away the first player's advantage. Each is a table of who does what.

use std::fmt;
use std::str::FromStr;

use ai_api::{Rules, Side};
use serde::{Deserialize, Serialize};

use crate::boards::is_five_in_a_row;
use crate::{Area, Choice, Seat, Step};

/// The shortest side of a board that reaches beyond the central 5×5.
const SMALLEST_SIDE: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpeningRule {
    Pro,
    Swap2,
}

/// A row of a rule's table: one step.
#[derive(Debug)]
pub(crate) enum Stage {
    /// Whoever has the colour to move plays a stone, in the area if one is given.
    Move(Option<Area>),
    /// This seat places a stone, whichever colour is to move.
    Place(Seat),
    /// This seat decides. Each choice comes with the rest of the table.
    Choose(Seat, &'static [(Choice, Stages)]),
}

pub(crate) type Stages = &'static [Stage];

const TAKE_BLACK: (Choice, Stages) = (Choice::Take(Side::First), &[]);
const TAKE_WHITE: (Choice, Stages) = (Choice::Take(Side::Second), &[]);

const PRO: Stages = &[
    Stage::Move(Some(Area::Centre)),
    Stage::Move(None),
    Stage::Move(Some(Area::OutsideCentralFive)),
];

const SWAP2: Stages = &[
    Stage::Place(Seat::A),
    Stage::Place(Seat::A),
    Stage::Place(Seat::A),
    Stage::Choose(Seat::B, &[TAKE_BLACK, TAKE_WHITE, (Choice::PlaceTwo, SWAP2_TWO_MORE)]),
];

const SWAP2_TWO_MORE: Stages = &[
    Stage::Place(Seat::B),
    Stage::Place(Seat::B),
    Stage::Choose(Seat::A, &[TAKE_BLACK, TAKE_WHITE]),
];

impl OpeningRule {
    pub const ALL: [OpeningRule; 2] = [OpeningRule::Pro, OpeningRule::Swap2];

    /// Whether a game with these rules can have an opening rule.
    pub fn fits(rules: Rules) -> bool {
        is_five_in_a_row(rules) && rules.width().min(rules.height()) >= SMALLEST_SIDE
    }

    pub(crate) fn stages(self) -> Stages {
        match self {
            OpeningRule::Pro => PRO,
            OpeningRule::Swap2 => SWAP2,
        }
    }

    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            OpeningRule::Pro => "pro",
            OpeningRule::Swap2 => "swap2",
        }
    }

    /// The name in the window.
    pub fn title(self) -> &'static str {
        match self {
            OpeningRule::Pro => "Pro",
            OpeningRule::Swap2 => "Swap2",
        }
    }
}

/// What is left of a table after `step`. A step that the table does not expect ends the opening.
pub(crate) fn stages_after(stages: Stages, step: Step) -> Stages {
    match (stages, step) {
        ([Stage::Move(_) | Stage::Place(_), rest @ ..], Step::Move(_)) => rest,
        ([Stage::Choose(_, options), ..], Step::Choose(choice)) => {
            let chosen = options.iter().find(|(option, _)| *option == choice);
            chosen.map_or(&[], |(_, rest)| rest)
        }
        _ => &[],
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OpeningRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<OpeningRule, Self::Err> {
        let named = |rule: &OpeningRule| rule.name().eq_ignore_ascii_case(text);
        OpeningRule::ALL.into_iter().find(named).ok_or("an opening rule is pro or swap2")
    }
}

/// An opening as files and the store keep it, beside a plain list of moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub rule: OpeningRule,
    /// The choices in their order, each with the milliseconds that it took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<(Choice, u32)>,
}
