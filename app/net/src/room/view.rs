//! What a room shows: to a pupil who has no game, and to the teacher and the projector.

use inarow_arena::ladder;
use inarow_arena::tournament::report::points;
use inarow_arena::viewer::cell_number;
use inarow_model::wording::{self, isolated};
use inarow_store::Look;
use itertools::Itertools;
use serde::Serialize;
use tr::tr;

use super::{MOST_SWISS_ROUNDS, Member, MemberId, Order, Ranked, Room, SERIALS_A_ROUND, State};
use crate::qr::qr_code;
use crate::table::Guest;
use crate::view::{Button, Onlooker, View};

/// Every board of the round, and the standings.
#[derive(Serialize)]
pub struct Overview {
    status: String,
    boards: Vec<Board>,
    standings: Vec<Row>,
    teacher: Option<Desk>,
}

#[derive(Serialize)]
struct Board {
    serial: u64,
    /// The players, by their sides.
    names: [String; 2],
    status: String,
    stones: Vec<(i32, u8)>,
    latest: Option<i32>,
    won: Vec<i32>,
    buttons: Vec<Button<Order>>,
}

#[derive(Serialize)]
struct Row {
    place: String,
    name: String,
    points: String,
    detail: String,
    buttons: Vec<Button<Order>>,
}

/// What only the teacher sees.
#[derive(Serialize)]
struct Desk {
    link: String,
    /// The link's QR code, as rows of 0 and 1.
    code: Vec<String>,
    knocking: Vec<Row>,
    buttons: Vec<Button<Order>>,
    /// The usual number of rounds of a Swiss and the most, while one can begin.
    swiss: Option<(u32, u32)>,
    /// The rungs of the ladder that can be seated.
    engines: Vec<(usize, String)>,
    has_report: bool,
}

/// Which round it is.
pub fn progress(room: &Room) -> String {
    match room.rounds() {
        None => tr!("{n} Player" | "{n} Players" % room.playing().len()),
        Some(_) if room.is_over() => tr!("The Tournament Is Over"),
        Some(rounds) => tr!("Round {round} of {rounds}", round = room.roll.round, rounds),
    }
}

/// What a pupil sees. `at_table` is the view of their game, if they have one.
pub fn of_pupil(room: &Room, id: MemberId, at_table: Option<View>) -> View {
    let Some(member) = room.roll.members.get(&id) else { return View::default() };
    let mut view = at_table.unwrap_or_else(|| in_lobby(room, member));
    view.note = isolated(&member.name);
    // Standings take a look at every game, which a move should not wait for.
    if room.rounds().is_some() {
        view.note = progress(room);
        if room.seat_of(id).is_none_or(|(index, _)| room.tables[index].game().is_over())
            && let Some(own) = room.standings().iter().find(|it| it.id == id)
        {
            let place = tr!(
                "Place {place}, points: {points}",
                place = own.place,
                points = points(own.half_points)
            );
            view.note = format!("{} · {place}", view.note);
        }
    }
    view
}

fn in_lobby(room: &Room, member: &Member) -> View {
    let (status, remark) = match member.state {
        State::Knocking if member.name.is_empty() => {
            (tr!("Welcome"), tr!("Type your name, and your teacher will let you in."))
        }
        State::Knocking => (tr!("Welcome"), tr!("Waiting for your teacher to let you in…")),
        _ if room.is_over() => (tr!("Thank You for Playing"), String::new()),
        State::Out => (tr!("You Are Sitting Out"), tr!("Ask your teacher if you want to play on.")),
        State::Playing if room.rounds().is_none() => {
            (tr!("You Are In"), tr!("Your board will appear here when the first round begins."))
        }
        State::Playing => {
            (tr!("No Game This Round"), tr!("Your board will appear here in a later round."))
        }
    };
    View {
        serial: u64::from(room.roll.round) * SERIALS_A_ROUND,
        spoken: status.clone(),
        status,
        remark,
        name: (member.state == State::Knocking).then(|| member.name.clone()),
        ..View::default()
    }
}

/// A room as the teacher or a watcher sees it.
pub struct Overseer<'a> {
    pub room: &'a Room,
    /// The pupils' link, which only the teacher is shown.
    pub join: Option<String>,
    pub is_away: &'a dyn Fn(MemberId) -> bool,
}

impl Overseer<'_> {
    pub fn overview(&self) -> Overview {
        let room = self.room;
        Overview {
            status: progress(room),
            boards: room.current().map(|index| self.board(index)).collect(),
            standings: room.standings().into_iter().map(|it| self.ranked(it)).collect(),
            teacher: self.join.clone().map(|link| self.desk(link)),
        }
    }

    fn board(&self, index: usize) -> Board {
        let table = &self.room.tables[index];
        let board = table.game().board();
        let number = |cell| cell_number(board.rules(), cell);
        let onlooker =
            Onlooker { table, you: None, is_away: [false; 2], moments: &[], look: Look::Automatic };
        let decide = |winner: Option<Guest>| {
            let label = match winner {
                Some(guest) => tr!("{name} Wins", name = onlooker.name(guest)),
                None => tr!("Draw"),
            };
            let question = Some(tr!("End this game with that result?"));
            Button { question, ..Button::new(label, Order::Decide(index, winner), false) }
        };
        let buttons = if self.join.is_some() && !table.game().is_over() {
            [Some(Guest::One), None, Some(Guest::Two)].map(decide).into()
        } else {
            Vec::new()
        };
        Board {
            serial: table.serial(),
            names: ai_api::Side::BOTH.map(|side| onlooker.name(table.guest_on(side))),
            status: [onlooker.status()].into_iter().chain(wording::opening_name(board)).join(" · "),
            stones: board.stones().map(|(cell, side)| (number(cell), side as u8)).collect(),
            latest: board.last_move().map(number),
            won: board.winning_lines().into_iter().flatten().map(number).collect(),
            buttons,
        }
    }

    fn ranked(&self, Ranked { id, place, half_points }: Ranked) -> Row {
        let row = self.row(id);
        if self.room.rounds().is_none() {
            return row;
        }
        Row { place: place.to_string(), points: points(half_points), ..row }
    }

    fn row(&self, id: MemberId) -> Row {
        let member = &self.room.roll.members[&id];
        let animal =
            member.engine.as_ref().and_then(|it| ladder::animal_of(self.room.terms.rules, it));
        let detail = match member.state {
            State::Out => tr!("Sitting out"),
            State::Knocking if self.room.earlier_place(id).is_some() => tr!("Coming back"),
            _ if (self.is_away)(id) => tr!("Away"),
            _ => animal.map(ladder::Animal::name).unwrap_or_default(),
        };
        let admit = Button::new(tr!("Admit"), Order::Admit(id), member.state == State::Knocking);
        let remove = Button::new(tr!("Remove"), Order::Dismiss(id), false);
        let buttons = match member.state {
            _ if self.join.is_none() || self.room.is_over() => vec![],
            State::Knocking => vec![admit, remove],
            State::Playing => {
                let question = Some(tr!(
                    "Leave {name} out of the coming rounds?",
                    name = isolated(&member.name)
                ));
                vec![Button { question, ..remove }]
            }
            State::Out => vec![admit],
        };
        Row {
            place: String::new(),
            name: member.name.clone(),
            points: String::new(),
            detail,
            buttons,
        }
    }

    fn desk(&self, link: String) -> Desk {
        let room = self.room;
        let members = &room.roll.members;
        let knocking = room.knocking();
        let players = room.playing().len();
        let can_begin = room.can_begin();
        let buttons = [
            knocking.last().map(|&last| Button::new(tr!("Admit All"), Order::AdmitAll(last), true)),
            can_begin.then(|| Button::new(tr!("Start Round Robin"), Order::RoundRobin, false)),
            room.next_round().map(|next| Button::new(tr!("Next Round"), Order::Round(next), true)),
        ];
        let rungs = ladder::rungs(room.terms.rules).iter().enumerate().filter(|(_, rung)| {
            !room.is_over() && members.values().all(|it| it.engine.as_ref() != Some(&rung.engine))
        });
        let digits =
            |row: &Vec<bool>| row.iter().map(|&dark| if dark { '1' } else { '0' }).collect();
        Desk {
            code: qr_code(&link).iter().map(digits).collect(),
            link,
            knocking: knocking.into_iter().map(|id| self.row(id)).collect(),
            buttons: buttons.into_iter().flatten().collect(),
            // So many rounds leave one player who has won them all.
            swiss: can_begin.then(|| (players.next_power_of_two().ilog2(), MOST_SWISS_ROUNDS)),
            engines: rungs
                .map(|(place, it)| (place, format!("{} · {}", it.animal.name(), it.engine)))
                .collect(),
            has_report: room.tables.iter().any(|table| table.game().is_over()),
        }
    }
}
