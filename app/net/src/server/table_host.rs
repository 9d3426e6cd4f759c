//! A table while it is served: who is looking, and telling them of each change.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use ai_api::Rules;
use hyper::StatusCode;
use inarow_arena::viewer::Page;
use inarow_coach::landmarks::{self, Moment};
use inarow_record::{self as record, Format};
use inarow_store::Look;
use serde::Serialize;
use tokio::task;
use tr::tr;

use super::connections::most_watchers;
use super::line::Line;
use super::{Place, Venue};
use crate::gate::{Role, Secret};
use crate::keeper::Sitting;
use crate::page;
use crate::table::{Guest, Refused, Request, Table};
use crate::view::{Onlooker, View};

/// What is given to the guests.
#[derive(Clone, Debug, Serialize)]
pub struct Links {
    pub url: String,
    /// The first seat moves first.
    pub seats: [String; 2],
    pub watch: String,
}

impl Links {
    pub fn of(Sitting { place, gate, .. }: &Sitting) -> Links {
        let link = |secret| place.link("", secret);
        Links {
            url: place.url(),
            seats: gate.invitations.each_ref().map(link),
            watch: link(&gate.watch),
        }
    }
}

pub struct TableHost {
    sitting: RefCell<Sitting>,
    keep: Box<dyn Fn(&Sitting)>,
    players: [Rc<Line>; 2],
    watchers: Rc<Line>,
    /// The moments of a finished game, with the game's round. They are empty while they are sought.
    moments: RefCell<Option<(u32, Vec<Moment>)>>,
    is_closed: Cell<bool>,
}

impl TableHost {
    /// `keep` is shown each change before any guest is.
    pub fn new(sitting: Sitting, keep: Box<dyn Fn(&Sitting)>) -> TableHost {
        TableHost {
            sitting: sitting.into(),
            keep,
            players: Guest::BOTH.map(|_| Line::of_person()),
            watchers: Line::of_many(most_watchers()),
            moments: RefCell::default(),
            is_closed: Cell::new(false),
        }
    }

    /// Shows `look` the table as `role` sees it.
    pub fn look<T>(&self, role: Role, look: impl FnOnce(Onlooker) -> T) -> T {
        let table = &self.sitting.borrow().table;
        let moments = self.moments.borrow();
        let moments = moments.as_ref().filter(|(round, _)| *round == table.standing().round);
        look(Onlooker {
            table,
            you: if let Role::Player(guest) = role { Some(guest) } else { None },
            is_away: self.players.each_ref().map(|line| line.is_away()),
            moments: moments.map_or(&[], |(_, moments)| moments),
            look: Look::Automatic,
        })
    }

    pub fn perform(self: &Rc<Self>, guest: Guest, request: Request) -> Result<(), Refused> {
        if self.is_closed.get() {
            return Err(Refused::NotOpen);
        }
        self.sitting.borrow_mut().table.act(guest, request, Instant::now())?;
        self.publish();
        self.seek_moments();
        Ok(())
    }

    /// Tells the guests that the table will not come back.
    pub fn close(&self) {
        self.is_closed.set(true);
        self.adjourn();
    }

    fn publish(&self) {
        (self.keep)(&self.sitting.borrow());
        self.announce();
    }

    fn announce(&self) {
        for line in self.players.iter().chain([&self.watchers]) {
            line.announce();
        }
    }

    /// Has the coach look at a game that has just ended.
    fn seek_moments(self: &Rc<Self>) {
        let table = &self.sitting.borrow().table;
        let round = table.standing().round;
        let is_sought = self.moments.borrow().as_ref().is_some_and(|(of, _)| *of == round);
        if !table.game().is_over() || is_sought {
            return;
        }
        self.moments.replace(Some((round, Vec::new())));
        let host = self.clone();
        find_moments(table, move |found| {
            if let Some((of, moments)) = &mut *host.moments.borrow_mut()
                && *of == round
            {
                *moments = found;
                host.announce();
            }
        });
    }
}

/// Looks for the moments that mattered on another thread, and gives them to `then` on this one.
pub fn find_moments(table: &Table, then: impl FnOnce(Vec<Moment>) + 'static) {
    let game = table.game().clone();
    task::spawn_local(async move {
        let found = task::spawn_blocking(move || landmarks::moments(&game, &|| false)).await;
        then(found.unwrap_or_default());
    });
}

impl Venue for TableHost {
    type Role = Role;

    fn place(&self) -> Place {
        self.sitting.borrow().place.clone()
    }

    fn rules(&self) -> Rules {
        self.sitting.borrow().table.terms().rules
    }

    fn page(&self, path: &str) -> Option<&'static Page> {
        (path == "/").then_some(&page::GUEST)
    }

    fn admit(&self, invitation: Secret, token: Secret) -> Result<Secret, StatusCode> {
        let is_known = self.role_of(&token).is_some();
        let role = self.sitting.borrow_mut().gate.admit(&invitation, token.clone());
        if role.ok_or(StatusCode::UNAUTHORIZED)? == Role::Watcher {
            return Ok(invitation);
        }
        if !is_known {
            (self.keep)(&self.sitting.borrow());
        }
        Ok(token)
    }

    fn role_of(&self, token: &Secret) -> Option<Role> {
        self.sitting.borrow().gate.role_of(token)
    }

    fn line(&self, role: Role) -> Rc<Line> {
        match role {
            Role::Player(guest) => self.players[guest as usize].clone(),
            Role::Watcher => self.watchers.clone(),
        }
    }

    fn notice(&self, role: Role, was_away: bool) {
        let table = &mut self.sitting.borrow_mut().table;
        if let Role::Player(guest) = role
            && (was_away || !table.has_arrived(guest))
            && !self.is_closed.get()
        {
            table.arrive(guest, Instant::now());
            self.announce();
        }
    }

    fn view(&self, role: Role) -> Rc<str> {
        let mut view = self.look(role, |onlooker| onlooker.view(Instant::now()));
        if self.is_closed.get() {
            let remark = tr!("Your host has stopped sharing.");
            view =
                View { remark, legal: vec![], buttons: vec![], name: None, is_last: true, ..view };
        }
        self.line(role).stamp(view)
    }

    fn act(self: &Rc<Self>, role: Role, body: &[u8]) -> Result<Result<(), Refused>, StatusCode> {
        let Role::Player(guest) = role else { return Err(StatusCode::FORBIDDEN) };
        let request = serde_json::from_slice(body).map_err(|_| StatusCode::BAD_REQUEST)?;
        Ok(self.perform(guest, request))
    }

    fn download(&self, _: Role) -> Option<String> {
        record::write(self.sitting.borrow().table.game(), Format::Sgf).ok()
    }

    fn tick(self: &Rc<Self>) {
        if self.sitting.borrow_mut().table.wake(Instant::now()) {
            self.publish();
        }
        for line in &self.players {
            if line.check_silence() {
                self.announce();
            }
        }
        self.seek_moments();
    }

    fn adjourn(&self) {
        self.sitting.borrow_mut().table.adjourn(Instant::now());
        self.publish();
    }
}
