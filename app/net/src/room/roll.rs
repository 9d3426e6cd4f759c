//! Who is in a room, and who has met whom.

use std::collections::BTreeMap;

use inarow_game::EngineSpec;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// How many people and engines a room holds, with those who wait to come in.
pub const MOST_MEMBERS: usize = 256;
pub const MOST_SWISS_ROUNDS: u32 = 30;

/// Members are numbered in the order of their coming.
pub type MemberId = u32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// It is empty until one has been typed.
    pub name: String,
    pub engine: Option<EngineSpec>,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Knocking,
    Playing,
    /// They keep their points, and sit out until they are admitted again.
    Out,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum System {
    /// Those who were there at the start, each of whom meets all the others.
    RoundRobin(Vec<MemberId>),
    Swiss(u32),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Meeting {
    pub round: u32,
    /// The first begins.
    pub members: [MemberId; 2],
}

/// All of a room but its games.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Roll {
    pub members: BTreeMap<MemberId, Member>,
    pub(super) next_id: MemberId,
    pub(super) system: Option<System>,
    /// Rounds are numbered from 1.
    pub round: u32,
    /// Whether the rounds ended early, since nobody was left to pair.
    pub(super) is_exhausted: bool,
    pub meetings: Vec<Meeting>,
    /// Those who got a point as the odd one out of a Swiss round.
    pub(super) byes: Vec<MemberId>,
}

impl Roll {
    /// Whether a room could have come to this, which one from a damaged file may not.
    pub(super) fn is_possible(&self) -> bool {
        let is_admitted =
            |id: &MemberId| self.members.get(id).is_some_and(|it| it.state != State::Knocking);
        let most_rounds = match &self.system {
            None => 0,
            Some(System::Swiss(rounds @ 1..=MOST_SWISS_ROUNDS)) => *rounds as usize,
            Some(System::RoundRobin(circle))
                if circle.len() >= 2
                    && circle.iter().all_unique()
                    && circle.iter().all(is_admitted) =>
            {
                circle.len()
            }
            Some(_) => return false,
        };
        let is_held = |&Meeting { round, members: [one, other] }: &Meeting| {
            (1..=self.round).contains(&round)
                && one != other
                && is_admitted(&one)
                && is_admitted(&other)
        };
        self.round as usize <= most_rounds
            && self.members.len() <= MOST_MEMBERS
            && self.next_id < MemberId::MAX / 2
            && self.members.keys().all(|&id| id <= self.next_id)
            && self.meetings.is_sorted_by_key(|meeting| meeting.round)
            && self.meetings.iter().all(is_held)
            && self.byes.len() <= self.round as usize
            && self.byes.iter().all(is_admitted)
    }
}
