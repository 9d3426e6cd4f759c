//! Opening rules, which take away the first player's advantage. Each is a table of who does what.

use std::fmt;
use std::str::FromStr;

use ai_api::{Rules, Side};
use serde::{Deserialize, Serialize};

use crate::boards::is_five_in_a_row;
use crate::{Area, Choice};

/// The shortest side of a board that reaches beyond the central 5×5.
const SMALLEST_SIDE: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpeningRule {
    Pro,
    Swap2,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

/// A row of a rule's table. A side stands for the player who has that colour at the time.
#[derive(Debug)]
pub(crate) enum Stage {
    /// Whoever has the colour to move plays a stone, in the area if one is given.
    Move(Option<Area>),
    /// This player places a stone, whichever colour is to move.
    Place(Side, Option<Area>),
    /// This player takes either colour.
    Swap(Side),
    /// This player decides. Each choice comes with the rest of the table.
    Choose(Side, &'static [(Choice, Stages)]),
    /// This player says how many fifth moves are to be offered, up to this many.
    Declare(Side, u8),
    /// Black offers fifth moves, one at a time.
    Offer,
    /// White places the one that stays.
    Pick,
}

pub(crate) type Stages = &'static [Stage];

const BLACK: Side = Side::First;
const WHITE: Side = Side::Second;

const PRO: Stages = &[
    Stage::Move(Some(Area::Centre)),
    Stage::Move(None),
    Stage::Move(Some(Area::OutsideCentralFive)),
];

const SWAP2: Stages = &[
    Stage::Place(BLACK, None),
    Stage::Place(BLACK, None),
    Stage::Place(BLACK, None),
    Stage::Choose(
        WHITE,
        &[
            (Choice::Take(BLACK), &[]),
            (Choice::Take(WHITE), &[]),
            (Choice::PlaceTwo, SWAP2_TWO_MORE),
        ],
    ),
];

const SWAP2_TWO_MORE: Stages =
    &[Stage::Place(WHITE, None), Stage::Place(WHITE, None), Stage::Swap(BLACK)];

/// The three stones of one of renju's 26 openings.
const FIRST_STONE: Stage = Stage::Place(BLACK, Some(Area::Centre));
const SECOND_STONE: Stage = Stage::Place(BLACK, Some(Area::Central(3)));
const THIRD_STONE: Stage = Stage::Place(BLACK, Some(Area::Central(5)));

const RIF: Stages = &[
    FIRST_STONE,
    SECOND_STONE,
    THIRD_STONE,
    Stage::Swap(WHITE),
    Stage::Move(None),
    Stage::Offer,
    Stage::Pick,
];

// The rule's text sets no limit on the number. This is the highest that other programs allow.
const YAMAGUCHI: Stages = &[
    FIRST_STONE,
    SECOND_STONE,
    THIRD_STONE,
    Stage::Declare(BLACK, 12),
    Stage::Swap(WHITE),
    Stage::Move(None),
    Stage::Offer,
    Stage::Pick,
];

const SOOSYRV_8: Stages = &[
    FIRST_STONE,
    SECOND_STONE,
    THIRD_STONE,
    Stage::Swap(WHITE),
    Stage::Move(None),
    Stage::Declare(WHITE, 8),
    Stage::Swap(BLACK),
    Stage::Offer,
    Stage::Pick,
];

const TARAGUCHI_10: Stages = &[
    Stage::Move(Some(Area::Centre)),
    Stage::Swap(WHITE),
    Stage::Move(Some(Area::Central(3))),
    Stage::Swap(BLACK),
    Stage::Move(Some(Area::Central(5))),
    Stage::Swap(WHITE),
    Stage::Move(Some(Area::Central(7))),
    Stage::Choose(
        BLACK,
        &[
            (Choice::Take(BLACK), TARAGUCHI_ONE_FIFTH),
            (Choice::Take(WHITE), TARAGUCHI_ONE_FIFTH),
            (Choice::OfferTen, &[Stage::Offer, Stage::Pick]),
        ],
    ),
];

const TARAGUCHI_ONE_FIFTH: Stages = &[Stage::Move(Some(Area::Central(9))), Stage::Swap(WHITE)];

impl OpeningRule {
    pub const ALL: [OpeningRule; 6] = [
        OpeningRule::Pro,
        OpeningRule::Swap2,
        OpeningRule::Rif,
        OpeningRule::Yamaguchi,
        OpeningRule::Soosyrv8,
        OpeningRule::Taraguchi10,
    ];

    /// The opening rules that a game can have.
    pub fn of_game(rules: Rules) -> Vec<OpeningRule> {
        OpeningRule::ALL.into_iter().filter(|rule| rule.fits(rules)).collect()
    }

    pub fn fits(self, rules: Rules) -> bool {
        if self.is_for_renju() {
            return rules == Rules::RENJU;
        }
        is_five_in_a_row(rules) && rules.width().min(rules.height()) >= SMALLEST_SIDE
    }

    /// Whether it is one of the rules of renju's tournaments.
    pub fn is_for_renju(self) -> bool {
        !matches!(self, OpeningRule::Pro | OpeningRule::Swap2)
    }

    pub(crate) fn stages(self) -> Stages {
        match self {
            OpeningRule::Pro => PRO,
            OpeningRule::Swap2 => SWAP2,
            OpeningRule::Rif => RIF,
            OpeningRule::Yamaguchi => YAMAGUCHI,
            OpeningRule::Soosyrv8 => SOOSYRV_8,
            OpeningRule::Taraguchi10 => TARAGUCHI_10,
        }
    }

    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            OpeningRule::Pro => "pro",
            OpeningRule::Swap2 => "swap2",
            OpeningRule::Rif => "rif",
            OpeningRule::Yamaguchi => "yamaguchi",
            OpeningRule::Soosyrv8 => "soosyrv8",
            OpeningRule::Taraguchi10 => "taraguchi10",
        }
    }

    /// The name in the window.
    pub fn title(self) -> &'static str {
        match self {
            OpeningRule::Pro => "Pro",
            OpeningRule::Swap2 => "Swap2",
            OpeningRule::Rif => "RIF",
            OpeningRule::Yamaguchi => "Yamaguchi",
            OpeningRule::Soosyrv8 => "Soosõrv-8",
            OpeningRule::Taraguchi10 => "Taraguchi-10",
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OpeningRule {
    type Err = &'static str;

    /// Reads the name or the title, with or without a hyphen.
    fn from_str(text: &str) -> Result<OpeningRule, Self::Err> {
        let name = text.to_lowercase().replace('-', "").replace('õ', "y");
        let found = OpeningRule::ALL.into_iter().find(|rule| rule.name() == name);
        found.ok_or(
            "an opening rule is pro or swap2, or in renju rif, yamaguchi, soosyrv8 or taraguchi10",
        )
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
