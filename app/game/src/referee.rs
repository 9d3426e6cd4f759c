//! Conducts one game. The referee never reads a clock: each call carries its time.

use std::time::{Duration, Instant};

use ai_api::{Board, BySide, IllegalMove};

use crate::{
    Aids, Clock, Ending, Game, Player, Reason, Refusal, Seat, Step, TimeControl, whole_ms,
};

/// What a player asks of the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Take(Step),
    Resign,
    /// Makes an offer, in place of any that is open.
    Offer(Offer),
    /// Accepts the other player's offer.
    Accept,
    Decline,
}

/// What needs the consent of both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Draw,
    /// Taking back an ending off the board, or else all from the offering player's latest step on.
    TakeBack,
}

#[derive(Clone, Debug)]
pub struct Referee {
    game: Game,
    /// When the clock of the player on turn was started. `None` while the clocks are stopped.
    thinking_since: Option<Instant>,
    offer: Option<(Seat, Offer)>,
}

impl Referee {
    /// Creates a referee whose clocks are stopped.
    pub fn new(game: Game) -> Referee {
        Referee { game, thinking_since: None, offer: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// Hands the colours to other players.
    pub fn set_players(&mut self, players: BySide<Player>) {
        self.game.set_players(players);
    }

    pub fn aids_mut(&mut self) -> &mut Aids {
        &mut self.game.details_mut().aids
    }

    /// The seat whose time is running. There is none while the game is paused, or once it is over.
    pub fn on_turn(&self) -> Option<Seat> {
        self.thinking_since?;
        Some(self.game.turn().seat)
    }

    /// The offer that waits for an answer, and who made it.
    pub fn offer(&self) -> Option<(Seat, Offer)> {
        self.offer
    }

    /// Starts the clock of the player on turn, unless the game is over.
    pub fn resume(&mut self, now: Instant) {
        self.check_clock(now);
        if !self.game.is_over() {
            self.thinking_since.get_or_insert(now);
        }
    }

    pub fn pause(&mut self, now: Instant) {
        self.check_clock(now);
        self.stop_clock(now);
    }

    /// Ends the game if the running clock has run out.
    pub fn check_clock(&mut self, now: Instant) {
        if self.flag_falls_at().is_some_and(|deadline| now >= deadline) {
            self.lose(self.game.turn().seat, Reason::Time, now);
        }
    }

    /// Does what `seat` asks for, if it may. An action that comes after the flag fell is too late.
    pub fn act(&mut self, seat: Seat, action: Action, now: Instant) -> Result<(), Refusal> {
        self.check_clock(now);
        match action {
            Action::Offer(Offer::TakeBack) => {
                self.steps_kept_for(seat).ok_or(Refusal::NoSuchChoice)?;
                self.offer = Some((seat, Offer::TakeBack));
            }
            Action::Accept => match self.take_offer_to(seat)? {
                Offer::Draw => self.end(Ending::draw(Reason::Agreement), now),
                Offer::TakeBack => self.take_back_for(!seat, now),
            },
            Action::Decline => {
                self.take_offer_to(seat)?;
            }
            _ if self.game.is_over() => return Err(IllegalMove::GameOver.into()),
            Action::Offer(Offer::Draw) => self.offer = Some((seat, Offer::Draw)),
            Action::Resign => self.lose(seat, Reason::Resignation, now),
            Action::Take(step) => self.take(seat, step, now)?,
        }
        Ok(())
    }

    /// When the running clock runs out.
    pub fn flag_falls_at(&self) -> Option<Instant> {
        let since = self.thinking_since?;
        since.checked_add(self.time_left(self.game.turn().seat, since)?)
    }

    /// What a seat's clock shows. `None` in a game without a clock.
    pub fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let clock = self.clock()?;
        let mut left = clock.base();
        let played = self.game.steps().iter().skip(self.game.details().opening_plies);
        for taken in played.filter(|taken| taken.seat == seat) {
            let spent = Duration::from_millis(taken.time_ms.unwrap_or(0).into());
            left = left.saturating_sub(spent) + clock.increment();
        }
        if seat == self.game.turn().seat {
            left = left.saturating_sub(self.time_on_this_turn(now));
        }
        Some(left)
    }

    /// What an engine that would like `wanted` can spend on the move without losing on time.
    pub fn allowance(&self, wanted: Duration, now: Instant) -> Duration {
        match self.clock().zip(self.time_left(self.game.turn().seat, now)) {
            Some((clock, left)) => wanted.min(clock.allowance(left)),
            None => wanted,
        }
    }

    fn take(&mut self, seat: Seat, step: Step, now: Instant) -> Result<(), Refusal> {
        if seat != self.game.turn().seat {
            return Err(Refusal::OutOfTurn);
        }
        self.game.take(step, whole_ms(self.time_on_this_turn(now)))?;
        // A player may offer a draw and then move. Any other step turns an offer down.
        if self.game.is_over() || self.offer != Some((seat, Offer::Draw)) {
            self.offer = None;
        }
        self.thinking_since = if self.game.is_over() { None } else { Some(now) };
        Ok(())
    }

    fn take_offer_to(&mut self, seat: Seat) -> Result<Offer, Refusal> {
        let offer = self.offer.take_if(|(offerer, _)| *offerer != seat);
        offer.map(|(_, offer)| offer).ok_or(Refusal::NoSuchChoice)
    }

    /// How many steps a take-back for `seat` leaves, if there is anything to take back.
    fn steps_kept_for(&self, seat: Seat) -> Option<usize> {
        if self.game.is_declared_over() {
            return Some(self.game.steps().len());
        }
        self.game.steps().iter().rposition(|taken| taken.seat == seat)
    }

    /// Takes back the latest step of `seat` and restarts the turn. Stopped clocks stay stopped.
    fn take_back_for(&mut self, seat: Seat, now: Instant) {
        if let Some(count) = self.steps_kept_for(seat) {
            self.game.keep_steps(count);
        }
        if let Some(since) = &mut self.thinking_since {
            *since = now;
        }
    }

    fn clock(&self) -> Option<Clock> {
        match self.game.details().time_control? {
            TimeControl::Clock(clock) => Some(clock),
            TimeControl::MoveMs(_) => None,
        }
    }

    fn time_on_this_turn(&self, now: Instant) -> Duration {
        let running = self.thinking_since.map(|since| now.saturating_duration_since(since));
        Duration::from_millis(self.game.details().pending_ms.into()) + running.unwrap_or_default()
    }

    fn stop_clock(&mut self, now: Instant) {
        self.game.details_mut().pending_ms = whole_ms(self.time_on_this_turn(now));
        self.thinking_since = None;
    }

    fn lose(&mut self, loser: Seat, reason: Reason, now: Instant) {
        self.end(Ending::win(self.game.side_of(!loser), reason), now);
    }

    fn end(&mut self, ending: Ending, now: Instant) {
        self.stop_clock(now);
        self.offer = None;
        self.game.declare(ending);
    }
}
