//! A room while it is served: who is looking, and telling each of what concerns them.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ai_api::Rules;
use hyper::StatusCode;
use inarow_arena::viewer::Page;
use inarow_base::translation;
use inarow_coach::landmarks::Moment;
use inarow_game::Reason;
use inarow_host::{EngineError, Launcher};
use inarow_record::{self as record, Format};
use inarow_store::Look;
use serde::Serialize;
use tokio::task;

use super::connections::most_watchers;
use super::line::Line;
use super::room_engines::Engines;
use super::table_host::find_moments;
use super::{Place, Venue};
use crate::gate::Secret;
use crate::keeper::KeeperError;
use crate::page;
use crate::room::view::{self, Overseer};
use crate::room::{Journal, Link, MOST_MEMBERS, MemberId, Role};
use crate::table::{Action, Refused, Request};
use crate::view::{Onlooker, View};

/// The overview is large and many see it, so moves reach it no more often than this.
const OVERVIEW_PACE: Duration = Duration::from_millis(200);
const OVERVIEW_PATH: &str = "room";

#[derive(Clone, Debug, Serialize)]
pub struct RoomLinks {
    pub url: String,
    pub join: String,
    pub watch: String,
    pub host: String,
}

impl RoomLinks {
    pub fn of(Journal { place, door, .. }: &Journal) -> RoomLinks {
        RoomLinks {
            url: place.url(),
            join: place.link("", &door.join),
            watch: place.link(OVERVIEW_PATH, &door.watch),
            host: place.link(OVERVIEW_PATH, &door.host),
        }
    }
}

pub struct RoomHost {
    pub journal: RefCell<Journal>,
    join_link: String,
    report: Box<dyn Fn(String)>,
    engines: RefCell<Engines>,
    pupils: RefCell<HashMap<MemberId, Rc<Line>>>,
    teacher: Rc<Line>,
    watchers: Rc<Line>,
    /// The watchers' present view, in each language that has been asked for.
    overviews: RefCell<HashMap<Option<&'static str>, Rc<str>>>,
    /// When the overview first lagged behind the room.
    stale_since: Cell<Option<Instant>>,
    /// The moments of finished games, by their indices.
    moments: RefCell<HashMap<usize, Vec<Moment>>>,
}

impl RoomHost {
    pub fn new(journal: Journal, launcher: Launcher, report: Box<dyn Fn(String)>) -> RoomHost {
        RoomHost {
            join_link: RoomLinks::of(&journal).join,
            journal: journal.into(),
            report,
            engines: Engines::new(launcher).into(),
            pupils: RefCell::default(),
            teacher: Line::of_person(),
            watchers: Line::of_many(most_watchers()),
            overviews: RefCell::default(),
            stale_since: Cell::new(None),
            moments: RefCell::default(),
        }
    }

    fn is_away(&self, id: MemberId) -> bool {
        self.pupils.borrow().get(&id).is_some_and(|line| line.is_away())
    }

    fn check(&self, written: Result<(), KeeperError>) {
        if let Err(error) = written {
            (self.report)(error.to_string());
        }
    }

    /// Writes the roll. Those who only knock cause no writing, so they cannot fill the disk.
    fn write_roll(&self) {
        self.welcome_back();
        self.forget_strangers();
        self.check(self.journal.borrow_mut().write(None));
    }

    /// Moves the token and the waiting pages of each pupil who has come back to their earlier place.
    fn welcome_back(&self) {
        let journal = &mut *self.journal.borrow_mut();
        let mut pupils = self.pupils.borrow_mut();
        for (newcomer, earlier) in journal.room.returned.drain(..) {
            journal.door.hand_over(newcomer, earlier);
            if let Some(line) = pupils.remove(&newcomer) {
                pupils.insert(earlier, line);
            }
        }
    }

    fn forget_strangers(&self) {
        let journal = &mut *self.journal.borrow_mut();
        let members = &journal.room.roll.members;
        journal.door.keep_only(|id| members.contains_key(&id));
        self.pupils.borrow_mut().retain(|id, _| members.contains_key(id));
    }

    /// Writes a game, and then tells those whom it concerns.
    fn publish_game(self: &Rc<Self>, index: usize) {
        self.check(self.journal.borrow_mut().write(Some(index)));
        self.announce_game(index);
        let journal = self.journal.borrow();
        let table = &journal.room.tables[index];
        if !table.game().is_over() {
            return;
        }
        let host = self.clone();
        find_moments(table, move |found| {
            host.moments.borrow_mut().insert(index, found);
            host.announce_game(index);
        });
        if journal.room.is_round_over() {
            self.check(journal.write_report());
            self.announce_to_pupils();
        }
    }

    fn announce_game(&self, index: usize) {
        let pupils = self.pupils.borrow();
        let members = self.journal.borrow().room.roll.meetings[index].members;
        for line in members.iter().filter_map(|id| pupils.get(id)) {
            line.announce();
        }
        self.outdate_overview();
    }

    fn announce_to_pupils(&self) {
        for line in self.pupils.borrow().values() {
            line.announce();
        }
    }

    fn outdate_overview(&self) {
        self.stale_since.update(|since| since.or_else(|| Some(Instant::now())));
    }

    fn announce_overview(&self) {
        self.stale_since.set(None);
        self.overviews.borrow_mut().clear();
        self.teacher.announce();
        self.watchers.announce();
    }

    /// Makes room by forgetting someone who never gave a name and has gone.
    fn knock(&self) -> Option<MemberId> {
        let room = &mut self.journal.borrow_mut().room;
        if room.roll.members.len() >= MOST_MEMBERS {
            let mut members = room.roll.members.iter();
            let (&gone, _) = members.find(|(id, it)| it.name.is_empty() && self.is_away(**id))?;
            room.dismiss(gone);
        }
        let id = room.knock()?;
        self.line(Role::Pupil(id));
        Some(id)
    }

    fn pupils_view(&self, id: MemberId) -> View {
        let room = &self.journal.borrow().room;
        let moments = self.moments.borrow();
        let at_table = room.seat_of(id).map(|(index, guest)| {
            let onlooker = Onlooker {
                table: &room.tables[index],
                you: Some(guest),
                is_away: room.roll.meetings[index].members.map(|id| self.is_away(id)),
                moments: moments.get(&index).map_or(&[], Vec::as_slice),
                look: Look::Automatic,
            };
            onlooker.view(Instant::now())
        });
        view::of_pupil(room, id, at_table)
    }

    fn overview(&self, line: &Line, join: Option<String>) -> Rc<str> {
        let room = &self.journal.borrow().room;
        line.stamp(Overseer { room, join, is_away: &|id| self.is_away(id) }.overview())
    }

    /// Seats the engines at this round's tables, and asks those that are on turn.
    fn prompt_engines(self: &Rc<Self>) {
        let room = &mut self.journal.borrow_mut().room;
        let seated =
            room.roll.members.iter().filter_map(|(&id, it)| Some((id, it.engine.clone()?)));
        for (id, spec) in Vec::from_iter(seated) {
            let Some((index, guest)) = room.seat_of(id) else { continue };
            let table = &mut room.tables[index];
            table.arrive(guest, Instant::now());
            if table.on_turn() == Some(guest)
                && let Some(answer) = self.engines.borrow_mut().ask(id, &spec, table)
            {
                let host = self.clone();
                let serial = table.serial();
                task::spawn_local(async move {
                    if let Ok(reply) = answer.await {
                        host.take_engines_reply(index, serial, reply);
                    }
                });
            }
        }
    }

    fn take_engines_reply(
        self: &Rc<Self>,
        index: usize,
        serial: u64,
        reply: Result<Vec<Action>, EngineError>,
    ) {
        {
            let table = &mut self.journal.borrow_mut().room.tables[index];
            if table.serial() != serial {
                return;
            }
            let Some(guest) = table.on_turn() else { return };
            let now = Instant::now();
            let mut act = |action| table.act(guest, Request::local(table.serial(), action), now);
            let played = reply.map_err(|error| error.to_string()).and_then(|actions| {
                actions.into_iter().try_for_each(&mut act).map_err(Refused::sentence)
            });
            if let Err(fault) = played {
                (self.report)(fault);
                table.decide(Some(!guest), Some(Reason::Forfeit), now);
            }
        }
        self.publish_game(index);
        self.prompt_engines();
    }
}

impl Venue for RoomHost {
    type Role = Role;

    fn place(&self) -> Place {
        self.journal.borrow().place.clone()
    }

    fn rules(&self) -> Rules {
        self.journal.borrow().room.terms.rules
    }

    fn page(&self, path: &str) -> Option<&'static Page> {
        match path.strip_prefix('/')? {
            "" => Some(&page::GUEST),
            OVERVIEW_PATH => Some(&page::ROOM),
            _ => None,
        }
    }

    fn admit(&self, invitation: Secret, token: Secret) -> Result<Secret, StatusCode> {
        let link = self.journal.borrow().door.link_of(&invitation);
        let role = match (link, self.role_of(&token)) {
            (Some(Link::Watch), _) => return Ok(invitation),
            // The answer to the first asking was lost, or the page was loaded again.
            (Some(Link::Join), Some(Role::Pupil(_))) | (Some(Link::Host), Some(Role::Teacher)) => {
                return Ok(token);
            }
            (Some(Link::Host), None) if !self.journal.borrow().door.has_teacher() => Role::Teacher,
            (Some(Link::Join), None) => {
                Role::Pupil(self.knock().ok_or(StatusCode::SERVICE_UNAVAILABLE)?)
            }
            _ => return Err(StatusCode::UNAUTHORIZED),
        };
        self.journal.borrow_mut().door.grant(&token, role);
        if role == Role::Teacher {
            self.write_roll();
        } else {
            self.forget_strangers();
        }
        Ok(token)
    }

    fn role_of(&self, token: &Secret) -> Option<Role> {
        self.journal.borrow().door.role_of(token)
    }

    fn line(&self, role: Role) -> Rc<Line> {
        match role {
            Role::Pupil(id) => {
                self.pupils.borrow_mut().entry(id).or_insert_with(Line::of_person).clone()
            }
            Role::Teacher => self.teacher.clone(),
            Role::Watcher => self.watchers.clone(),
        }
    }

    fn notice(&self, role: Role, was_away: bool) {
        let Role::Pupil(id) = role else { return };
        if was_away {
            self.outdate_overview();
        }
        let Some((index, guest)) = self.journal.borrow().room.seat_of(id) else { return };
        if was_away || !self.journal.borrow().room.tables[index].has_arrived(guest) {
            self.journal.borrow_mut().room.tables[index].arrive(guest, Instant::now());
            self.announce_game(index);
        }
    }

    fn view(&self, role: Role) -> Rc<str> {
        match role {
            Role::Pupil(id) => self.line(role).stamp(self.pupils_view(id)),
            Role::Teacher => self.overview(&self.teacher, Some(self.join_link.clone())),
            Role::Watcher => {
                let mut overviews = self.overviews.borrow_mut();
                let kept = overviews.entry(translation::language());
                kept.or_insert_with(|| self.overview(&self.watchers, None)).clone()
            }
        }
    }

    fn act(self: &Rc<Self>, role: Role, body: &[u8]) -> Result<Result<(), Refused>, StatusCode> {
        let unread = |_| StatusCode::BAD_REQUEST;
        let now = Instant::now();
        let done = {
            let room = &mut self.journal.borrow_mut().room;
            match role {
                Role::Pupil(id) => room.act(id, serde_json::from_slice(body).map_err(unread)?, now),
                Role::Teacher => room.obey(serde_json::from_slice(body).map_err(unread)?, now),
                Role::Watcher => return Err(StatusCode::FORBIDDEN),
            }
        };
        match done {
            Err(refused) => return Ok(Err(refused)),
            Ok(Some(index)) => self.publish_game(index),
            Ok(None) if role == Role::Teacher => {
                self.announce_to_pupils();
                self.write_roll();
            }
            Ok(None) => {
                self.line(role).announce();
                self.outdate_overview();
            }
        }
        if role == Role::Teacher {
            self.announce_overview();
        }
        Ok(Ok(()))
    }

    fn download(&self, role: Role) -> Option<String> {
        let journal = self.journal.borrow();
        match role {
            Role::Pupil(id) => {
                let (index, _) = journal.room.seat_of(id)?;
                record::write(journal.room.tables[index].game(), Format::Sgf).ok()
            }
            Role::Teacher => journal.report_page(),
            Role::Watcher => None,
        }
    }

    fn tick(self: &Rc<Self>) {
        let current = self.journal.borrow().room.current();
        for index in current {
            if self.journal.borrow_mut().room.tables[index].wake(Instant::now()) {
                self.publish_game(index);
            }
        }
        let people = self.journal.borrow().room.people();
        for id in people {
            if self.line(Role::Pupil(id)).check_silence() {
                let seat = self.journal.borrow().room.seat_of(id);
                if let Some((index, _)) = seat {
                    self.announce_game(index);
                }
                self.outdate_overview();
            }
        }
        self.prompt_engines();
        if self.stale_since.get().is_some_and(|since| since.elapsed() >= OVERVIEW_PACE) {
            self.announce_overview();
        }
    }

    fn adjourn(&self) {
        let journal = &mut *self.journal.borrow_mut();
        for index in journal.room.current() {
            journal.room.tables[index].adjourn(Instant::now());
            self.check(journal.write(Some(index)));
        }
        if journal.room.rounds().is_some() {
            self.check(journal.write_report());
        }
    }
}
