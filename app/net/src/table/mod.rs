//! Two guests, and the games between them. Like the referee, the table never reads a clock.

mod action;
mod stored;
#[cfg(test)]
mod tests;

use std::ops::Not;
use std::time::{Duration, Instant};

pub use action::{Action, Proposal, Refused, Request};
use ai_api::{BySide, Cell, Rules, Side};
use inarow_game::boards::move_at;
use inarow_game::{
    Action as Move, Agent, Clock, Ending, Game, Offer, OpeningRule, Player, Reason, Referee, Seat,
    Step, TimeControl,
};
use inarow_record as record;
use serde::{Deserialize, Serialize};
pub use stored::StoredTable;

/// The most time that a move gets back for its way through the network.
const MOST_LAG: Duration = Duration::from_millis(300);

/// One of the two people. They keep this through a swap of colours and a rematch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guest {
    One,
    Two,
}

impl Guest {
    pub const BOTH: [Guest; 2] = [Guest::One, Guest::Two];
}

impl Not for Guest {
    type Output = Guest;

    fn not(self) -> Guest {
        if self == Guest::One { Guest::Two } else { Guest::One }
    }
}

/// What every game at a table is played with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub rules: Rules,
    pub clock: Option<Clock>,
    pub opening: Option<OpeningRule>,
}

/// What lasts from game to game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Standing {
    /// It rises with every step, take-back, ending and answer to an offer.
    pub serial: u64,
    /// How many games came before the one on the board. The guests begin them in turns.
    pub round: u32,
    names: [Option<String>; 2],
    earlier_wins: [u32; 2],
    /// Whether it is a game of a tournament, which has its own names and no rematch.
    is_paired: bool,
}

#[derive(Clone, Debug)]
pub struct Table {
    terms: Terms,
    standing: Standing,
    referee: Referee,
    /// Which guests have come since the table was set up. No clock runs before both have.
    arrived: [bool; 2],
    wants_rematch: Option<Guest>,
    /// The guest whose offer was declined in this position. They cannot make another in it.
    declined: Option<Guest>,
    turn_began: Option<Instant>,
}

impl Terms {
    fn new_game(self) -> Game {
        let mut game = Game::opening_with(self.rules, self.opening);
        game.details_mut().time_control = self.clock.map(TimeControl::Clock);
        game
    }
}

impl Table {
    pub fn new(terms: Terms) -> Table {
        Table::resumed(terms, Standing::default(), terms.new_game())
    }

    /// Sets up a game of a tournament, with serials from `serial` on. The first guest begins.
    pub(crate) fn paired(terms: Terms, names: [String; 2], serial: u64) -> Table {
        let standing =
            Standing { serial, names: names.map(Some), is_paired: true, ..Standing::default() };
        Table::resumed(terms, standing, terms.new_game())
    }

    /// Takes over a game between two people. The first guest is the one who is not [`Agent::Guest`].
    pub fn with_game(game: Game) -> Table {
        let details = game.details();
        let clock = match details.time_control {
            Some(TimeControl::Clock(clock)) => Some(clock),
            _ => None,
        };
        let terms = Terms { rules: game.rules(), clock, opening: game.opening_rule() };
        let first = if game.seated(Seat::A).agent == Agent::Guest { Seat::B } else { Seat::A };
        let names = [first, !first].map(|seat| game.seated(seat).name.clone());
        let standing = Standing { round: (first == Seat::B).into(), names, ..Standing::default() };
        Table::resumed(terms, standing, game)
    }

    /// Goes on with a game. The serial stays, so a move that a page has been trying to send is still taken.
    pub(crate) fn resumed(terms: Terms, standing: Standing, game: Game) -> Table {
        let referee = Referee::new(game);
        let mut table = Table {
            terms,
            standing,
            referee,
            arrived: [false; 2],
            wants_rematch: None,
            declined: None,
            turn_began: None,
        };
        table.name_players();
        table
    }

    pub fn terms(&self) -> Terms {
        self.terms
    }

    pub fn game(&self) -> &Game {
        self.referee.game()
    }

    pub fn serial(&self) -> u64 {
        self.standing.serial
    }

    pub(crate) fn standing(&self) -> &Standing {
        &self.standing
    }

    /// Whether red began this game. With discs the first guest is yellow, whoever begins.
    pub fn red_began(&self) -> bool {
        self.seat_of(Guest::One) == Seat::B
    }

    pub fn is_paired(&self) -> bool {
        self.standing.is_paired
    }

    /// The winner, once there is one.
    pub fn winner(&self) -> Option<Guest> {
        Some(self.guest_on(self.game().ending()?.winner?))
    }

    pub fn name(&self, guest: Guest) -> Option<&str> {
        self.standing.names[guest as usize].as_deref()
    }

    pub fn has_arrived(&self, guest: Guest) -> bool {
        self.arrived[guest as usize]
    }

    pub fn side_of(&self, guest: Guest) -> Side {
        self.game().side_of(self.seat_of(guest))
    }

    pub fn guest_on(&self, side: Side) -> Guest {
        if self.side_of(Guest::One) == side { Guest::One } else { Guest::Two }
    }

    /// The guest who is to act, unless the game is over.
    pub fn on_turn(&self) -> Option<Guest> {
        if self.game().is_over() { None } else { Some(self.guest_on(self.game().side_on_turn())) }
    }

    /// A guest's wins, the game on the board included.
    pub fn wins(&self, guest: Guest) -> u32 {
        self.standing.earlier_wins[guest as usize] + u32::from(self.winner() == Some(guest))
    }

    pub fn time_left(&self, guest: Guest, now: Instant) -> Option<Duration> {
        self.referee.time_left(self.seat_of(guest), now)
    }

    pub fn is_clock_running(&self, guest: Guest) -> bool {
        self.referee.on_turn() == Some(self.seat_of(guest))
    }

    /// The offer that waits for an answer, and who made it.
    pub fn offer(&self) -> Option<(Guest, Proposal)> {
        if let Some(guest) = self.wants_rematch {
            return Some((guest, Proposal::Rematch));
        }
        let (seat, offer) = self.referee.offer()?;
        let proposal = if offer == Offer::Draw { Proposal::Draw } else { Proposal::TakeBack };
        Some((self.guest_on(self.game().side_of(seat)), proposal))
    }

    pub fn was_declined(&self, guest: Guest) -> bool {
        self.declined == Some(guest)
    }

    pub fn can_offer(&self, guest: Guest, proposal: Proposal) -> bool {
        let game = self.game();
        let applies = match proposal {
            Proposal::Draw => !game.is_over() && !game.is_blank(),
            Proposal::TakeBack => {
                !game.is_over() && game.steps().iter().any(|it| it.seat == self.seat_of(guest))
            }
            Proposal::Rematch => game.is_over() && !self.is_paired(),
        };
        applies && self.offer().is_none() && !self.was_declined(guest)
    }

    pub fn arrive(&mut self, guest: Guest, now: Instant) {
        self.arrived[guest as usize] = true;
        self.run_clock(now);
    }

    /// Stops the clocks, for the table to be put away.
    pub fn adjourn(&mut self, now: Instant) {
        self.arrived = [false; 2];
        self.run_clock(now);
    }

    /// How much of `wanted` the guest on turn can afford to think.
    pub(crate) fn allowance(&self, wanted: Duration, now: Instant) -> Duration {
        self.referee.allowance(wanted, now)
    }

    /// Ends the game from outside, with a winner or as a draw.
    pub(crate) fn decide(&mut self, winner: Option<Guest>, reason: Option<Reason>, now: Instant) {
        self.referee.pause(now);
        let mut game = self.game().clone();
        if !game.is_over() {
            let winner = winner.map(|guest| self.side_of(guest));
            game.declare(Ending { winner, reason, remark: None });
        }
        self.referee = Referee::new(game);
        self.advance();
    }

    /// When to call [`wake`](Table::wake). A move that was made in time may still be on its way before that.
    pub fn wake_at(&self) -> Option<Instant> {
        Some(self.referee.flag_falls_at()? + MOST_LAG)
    }

    /// Ends the game if a clock has run out. Returns whether it has.
    pub fn wake(&mut self, now: Instant) -> bool {
        let is_due = self.wake_at().is_some_and(|due| now >= due);
        if is_due {
            self.referee.check_clock(now);
            self.advance();
        }
        is_due
    }

    /// Does what a guest asks, or nothing at all.
    pub fn act(&mut self, guest: Guest, request: Request, now: Instant) -> Result<(), Refused> {
        if let Action::Name(typed) = &request.action
            && !self.is_paired()
        {
            self.standing.names[guest as usize] = record::label(typed);
            self.name_players();
            return Ok(());
        }
        if request.serial != self.serial() {
            return Err(Refused::Stale);
        }
        let mut changed = self.clone();
        changed.perform(guest, request, now)?;
        *self = changed;
        Ok(())
    }

    fn perform(&mut self, guest: Guest, request: Request, now: Instant) -> Result<(), Refused> {
        let seat = self.seat_of(guest);
        let sent = self.time_sent(request.thought_ms, now);
        let is_offered = |proposal| self.offer() == Some((!guest, proposal));
        match request.action {
            Action::Play(number) => {
                let cell = self.cell_to_play(number)?;
                self.take(seat, self.game().step_at(cell), sent, now)?;
            }
            Action::Pass => self.take(seat, Step::Move(Cell::PASS), sent, now)?,
            Action::Choose(choice) => self.take(seat, Step::Choose(choice), sent, now)?,
            Action::Resign if !self.game().is_blank() => {
                self.referee.act(seat, Move::Resign, now)?;
            }
            // An offer leaves the serial alone, so that a move which crosses it is not refused.
            Action::Offer(proposal) if self.can_offer(guest, proposal) => {
                match proposal {
                    Proposal::Draw => self.referee.act(seat, Move::Offer(Offer::Draw), now)?,
                    Proposal::TakeBack => {
                        self.referee.act(seat, Move::Offer(Offer::TakeBack), now)?;
                    }
                    Proposal::Rematch => self.wants_rematch = Some(guest),
                }
                return Ok(());
            }
            // Both may ask for a rematch at the same moment.
            Action::Accept(Proposal::Rematch) | Action::Offer(Proposal::Rematch)
                if is_offered(Proposal::Rematch) =>
            {
                self.begin_rematch();
            }
            Action::Accept(proposal) if is_offered(proposal) => {
                self.referee.act(seat, Move::Accept, now)?;
                self.referee.aids_mut().undo |= proposal == Proposal::TakeBack;
                self.turn_began = Some(now);
            }
            Action::Decline(proposal) if is_offered(proposal) => {
                if self.wants_rematch.take().is_none() {
                    self.referee.act(seat, Move::Decline, now)?;
                }
                self.advance();
                self.declined = Some(!guest);
                return Ok(());
            }
            _ => return Err(Refused::NotOpen),
        }
        self.advance();
        self.run_clock(now);
        Ok(())
    }

    fn cell_to_play(&self, number: usize) -> Result<Cell, Refused> {
        let board = self.referee.board();
        let cell = board
            .rules()
            .cells()
            .nth(number)
            .and_then(|it| move_at(board, it))
            .ok_or(Refused::NotOpen)?;
        match board.would_foul(cell, board.to_move()) {
            Some(foul) if board.is_legal(cell) => Err(Refused::Foul(cell, foul)),
            _ => Ok(cell),
        }
    }

    /// The guest's clock stops when they `sent` the step, and the other's starts only `now`.
    fn take(&mut self, seat: Seat, step: Step, sent: Instant, now: Instant) -> Result<(), Refused> {
        self.referee.act(seat, Move::Take(step), sent)?;
        self.referee.pause(sent);
        self.turn_began = Some(now);
        Ok(())
    }

    /// When a step that arrives `now` was made, as far as the guest's word is taken for it.
    fn time_sent(&self, thought_ms: Option<u32>, now: Instant) -> Instant {
        let (Some(began), Some(thought_ms)) = (self.turn_began, thought_ms) else { return now };
        let lag = now
            .saturating_duration_since(began)
            .saturating_sub(Duration::from_millis(thought_ms.into()));
        now - lag.min(MOST_LAG)
    }

    fn begin_rematch(&mut self) {
        self.standing.earlier_wins = Guest::BOTH.map(|guest| self.wins(guest));
        self.standing.round += 1;
        self.referee = Referee::new(self.terms.new_game());
        self.wants_rematch = None;
        self.turn_began = None;
        self.name_players();
    }

    fn advance(&mut self) {
        self.standing.serial += 1;
        self.declined = None;
    }

    /// A clock runs from the first stone on, once both guests have come.
    fn run_clock(&mut self, now: Instant) {
        let was_over = self.game().is_over();
        if self.arrived != [true; 2] || self.game().is_blank() {
            self.referee.pause(now);
        } else if self.referee.on_turn().is_none() {
            self.referee.resume(now);
        }
        if self.game().is_over() != was_over {
            self.advance();
        }
    }

    fn seat_of(&self, guest: Guest) -> Seat {
        if (guest == Guest::One) == self.standing.round.is_multiple_of(2) {
            Seat::A
        } else {
            Seat::B
        }
    }

    fn name_players(&mut self) {
        let players = BySide::from_fn(|side| {
            let guest = self.guest_on(side);
            let agent = if guest == Guest::One { Agent::Person } else { Agent::Guest };
            Player { name: self.name(guest).map(str::to_owned), agent }
        });
        self.referee.set_players(players);
    }
}
