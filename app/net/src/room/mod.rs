//! A class's tournament: who is in it, who meets whom, and their tables. It never reads a clock.

mod door;
mod journal;
mod pairing;
mod report;
mod roll;
#[cfg(test)]
mod tests;
pub mod view;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Instant;

pub use door::{Door, Link, Role};
use inarow_arena::ladder;

use inarow_record as record;
use itertools::Itertools;
pub use journal::Journal;
use roll::System;
pub use roll::{MOST_MEMBERS, MOST_SWISS_ROUNDS, Meeting, Member, MemberId, Roll, State};
use serde::{Deserialize, Serialize};

use crate::table::{Action, Guest, Refused, Request, Table, Terms};

/// Each round's serials begin above all of the last round's.
const SERIALS_A_ROUND: u64 = 1 << 32;

/// What the teacher asks. Each names what it is for, so that one that comes twice counts once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Admit(MemberId),
    /// Admits all who have a name, up to this one.
    AdmitAll(MemberId),
    Dismiss(MemberId),
    /// Seats the engine of this rung of the ladder.
    Seat(usize),
    RoundRobin,
    Swiss(u32),
    /// Begins the round that has this number.
    Round(u32),
    /// Ends the game that has this index, with a winner or as a draw.
    Decide(usize, Option<Guest>),
}

#[derive(Clone, Debug)]
pub struct Room {
    pub terms: Terms,
    pub roll: Roll,
    /// A table for each of the roll's meetings.
    pub tables: Vec<Table>,
    /// Each newcomer who has just been given an earlier place, with that place. Their token must follow.
    pub returned: Vec<(MemberId, MemberId)>,
}

/// A line of the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranked {
    pub id: MemberId,
    /// Equal points share a place.
    pub place: usize,
    pub half_points: u32,
}

impl Room {
    /// Sets a table for each meeting, with no move made.
    pub fn new(terms: Terms, roll: Roll) -> Room {
        let mut room = Room { terms, roll, tables: Vec::new(), returned: Vec::new() };
        room.set_tables();
        room
    }

    /// Lets a person wait at the door, unless the room is full.
    pub fn knock(&mut self) -> Option<MemberId> {
        self.enrol(Member { name: String::new(), engine: None, state: State::Knocking })
    }

    /// The index of the member's game in this round, and their place at it.
    pub fn seat_of(&self, id: MemberId) -> Option<(usize, Guest)> {
        self.current().find_map(|index| {
            let members = self.roll.meetings[index].members;
            Some((index, Guest::BOTH.into_iter().find(|&guest| members[guest as usize] == id)?))
        })
    }

    /// The indices of this round's games.
    pub fn current(&self) -> std::ops::Range<usize> {
        let meetings = &self.roll.meetings;
        meetings.partition_point(|it| it.round < self.roll.round)..meetings.len()
    }

    /// How many rounds there are, once the tournament has begun.
    pub fn rounds(&self) -> Option<u32> {
        Some(match self.roll.system.as_ref()? {
            _ if self.roll.is_exhausted => self.roll.round,
            System::RoundRobin(circle) => circle.len().next_multiple_of(2) as u32 - 1,
            System::Swiss(rounds) => *rounds,
        })
    }

    pub fn is_round_over(&self) -> bool {
        self.tables[self.current()].iter().all(|table| table.game().is_over())
    }

    pub fn is_over(&self) -> bool {
        self.rounds() == Some(self.roll.round) && self.is_round_over()
    }

    /// The members who are not engines.
    pub fn people(&self) -> Vec<MemberId> {
        self.roll.members.iter().filter(|(_, it)| it.engine.is_none()).map(|(&id, _)| id).collect()
    }

    pub fn playing(&self) -> Vec<MemberId> {
        let members = self.roll.members.iter();
        members.filter(|(_, it)| it.state == State::Playing).map(|(&id, _)| id).collect()
    }

    /// Those who wait at the door, and have given a name.
    pub fn knocking(&self) -> Vec<MemberId> {
        let is_waiting = |it: &Member| it.state == State::Knocking && !it.name.is_empty();
        self.roll.members.iter().filter(|(_, it)| is_waiting(it)).map(|(&id, _)| id).collect()
    }

    /// The place that someone at the door had before, if they have come back on another device.
    pub fn earlier_place(&self, id: MemberId) -> Option<MemberId> {
        let newcomer = self.roll.members.get(&id).filter(|it| it.state == State::Knocking)?;
        let mut namesakes = self.namesakes(id, &newcomer.name);
        namesakes.find(|(_, it)| it.state != State::Knocking).map(|(other, _)| other)
    }

    /// Everyone who has been admitted, the most points first.
    pub fn standings(&self) -> Vec<Ranked> {
        let admitted = self.roll.members.iter().filter(|(_, it)| it.state != State::Knocking);
        let mut halves: BTreeMap<MemberId, u32> = admitted.map(|(&id, _)| (id, 0)).collect();
        let mut give = |id, count| *halves.entry(id).or_default() += count;
        for &id in &self.roll.byes {
            give(id, 2);
        }
        for (meeting, table) in self.roll.meetings.iter().zip(&self.tables) {
            match table.winner() {
                Some(winner) => give(meeting.members[winner as usize], 2),
                None if table.game().is_over() => {
                    for id in meeting.members {
                        give(id, 1);
                    }
                }
                None => {}
            }
        }
        let ranked = halves.iter().map(|(&id, &half_points)| {
            let place = 1 + halves.values().filter(|&&other| other > half_points).count();
            Ranked { id, place, half_points }
        });
        ranked.sorted_by_key(|it| Reverse(it.half_points)).collect()
    }

    /// Does what a member asks, or nothing at all. Returns the index of the game that it changed, if it changed one.
    pub fn act(
        &mut self,
        id: MemberId,
        request: Request,
        now: Instant,
    ) -> Result<Option<usize>, Refused> {
        if let Action::Name(typed) = &request.action {
            self.rename(id, typed)?;
            return Ok(None);
        }
        let (index, guest) = self.seat_of(id).ok_or(Refused::NotOpen)?;
        let table = &mut self.tables[index];
        table.act(guest, request, now)?;
        let opponent = self.roll.meetings[index].members[!guest as usize];
        if let Some((_, proposal)) = table.offer()
            && self.roll.members[&opponent].engine.is_some()
        {
            table.act(!guest, Request::local(table.serial(), Action::Decline(proposal)), now)?;
        }
        Ok(Some(index))
    }

    /// Does what the teacher asks, or nothing at all. Returns the index of the game that it changed, if it changed one.
    pub fn obey(&mut self, order: Order, now: Instant) -> Result<Option<usize>, Refused> {
        let can_begin = self.can_begin();
        match order {
            Order::Admit(id) => {
                let member = self.roll.members.get(&id).filter(|it| !it.name.is_empty());
                member.ok_or(Refused::NotOpen)?;
                self.admit(id);
            }
            Order::AdmitAll(last) => {
                for id in self.knocking().into_iter().filter(|&id| id <= last) {
                    self.admit(id);
                }
            }
            Order::Dismiss(id) => self.dismiss(id),
            Order::Seat(rung) => self.seat_engine(rung)?,
            Order::RoundRobin if can_begin => self.begin(System::RoundRobin(self.playing())),
            Order::Swiss(rounds @ 1..=MOST_SWISS_ROUNDS) if can_begin => {
                self.begin(System::Swiss(rounds));
            }
            Order::Round(number) if self.next_round() == Some(number) => self.begin_round(),
            Order::Decide(index, winner)
                if self.tables.get(index).is_some_and(|it| !it.game().is_over()) =>
            {
                self.tables[index].decide(winner, None, now);
                return Ok(Some(index));
            }
            _ => return Err(Refused::NotOpen),
        }
        Ok(None)
    }

    pub fn can_begin(&self) -> bool {
        self.roll.system.is_none() && self.playing().len() >= 2
    }

    /// The number of the round that can begin now.
    pub fn next_round(&self) -> Option<u32> {
        let next = self.roll.round + 1;
        (next <= self.rounds()? && self.is_round_over() && self.playing().len() >= 2)
            .then_some(next)
    }

    /// Forgets a member who has taken no part. Any other sits out from the next round on.
    pub fn dismiss(&mut self, id: MemberId) {
        let Some(member) = self.roll.members.get_mut(&id) else { return };
        if member.state == State::Knocking || self.roll.system.is_none() {
            self.roll.members.remove(&id);
        } else {
            member.state = State::Out;
        }
    }

    fn admit(&mut self, mut id: MemberId) {
        if let Some(earlier) = self.earlier_place(id) {
            self.roll.members.remove(&id);
            self.returned.push((id, earlier));
            id = earlier;
        }
        if let Some(member) = self.roll.members.get_mut(&id) {
            member.state = State::Playing;
        }
    }

    /// The members other than `id` who have this name, in any case.
    fn namesakes(&self, id: MemberId, name: &str) -> impl Iterator<Item = (MemberId, &Member)> {
        let name = name.to_lowercase();
        let members = self.roll.members.iter().map(|(&other, member)| (other, member));
        members.filter(move |(other, it)| *other != id && it.name.to_lowercase() == name)
    }

    fn enrol(&mut self, member: Member) -> Option<MemberId> {
        if self.roll.members.len() >= MOST_MEMBERS {
            return None;
        }
        self.roll.next_id += 1;
        self.roll.members.insert(self.roll.next_id, member);
        Some(self.roll.next_id)
    }

    /// A name is final once the teacher has accepted it. That of a pupil who sits out can be asked for.
    fn rename(&mut self, id: MemberId, typed: &str) -> Result<(), Refused> {
        let name = record::label(typed).unwrap_or_default();
        let is_taken =
            self.namesakes(id, &name).any(|(_, it)| it.state != State::Out || it.engine.is_some());
        match self.roll.members.get_mut(&id) {
            _ if is_taken && !name.is_empty() => return Err(Refused::NameTaken),
            Some(member) if member.state == State::Knocking => member.name = name,
            _ => return Err(Refused::NotOpen),
        }
        Ok(())
    }

    fn seat_engine(&mut self, rung: usize) -> Result<(), Refused> {
        let engine = &ladder::rungs(self.terms.rules).get(rung).ok_or(Refused::NotOpen)?.engine;
        let name = engine.to_string();
        if self.roll.members.values().any(|member| member.name == name) {
            return Err(Refused::NotOpen);
        }
        let member = Member { name, engine: Some(engine.clone()), state: State::Playing };
        self.enrol(member).map(drop).ok_or(Refused::NotOpen)
    }

    fn begin(&mut self, system: System) {
        self.roll.system = Some(system);
        self.begin_round();
    }

    fn begin_round(&mut self) {
        let Some(rounds) = self.rounds() else { return };
        // Those who have left may leave a round of a round robin empty.
        for round in self.roll.round + 1..=rounds {
            let (pairs, bye) = pairing::of_round(self, round);
            if !pairs.is_empty() {
                self.roll.round = round;
                self.roll
                    .meetings
                    .extend(pairs.into_iter().map(|members| Meeting { round, members }));
                self.roll.byes.extend(bye);
                return self.set_tables();
            }
        }
        self.roll.is_exhausted = true;
    }

    fn set_tables(&mut self) {
        for Meeting { round, members } in &self.roll.meetings[self.tables.len()..] {
            let name =
                |id| self.roll.members.get(&id).map(|it| it.name.clone()).unwrap_or_default();
            let serial = u64::from(*round) * SERIALS_A_ROUND;
            self.tables.push(Table::paired(self.terms, members.map(name), serial));
        }
    }
}
