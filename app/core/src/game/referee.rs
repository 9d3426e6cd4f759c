//! Conducts one game. It never reads a clock: each action carries its time.

use std::time::{Duration, Instant};

use ai_api::{Board, Cell, IllegalMove, Side};

use super::{Clock, Ending, Game, Reason, TimeControl, whole_ms};

#[derive(Clone, Debug)]
pub enum Action {
    /// Starts the clock of the side to move.
    Resume,
    Pause,
    Move(Cell),
    Resign(Side),
    /// With what the side did wrong.
    Forfeit(Side, String),
    AgreeToDraw,
    /// Only lets the referee see the time. See [`Referee::wake_at`].
    Wake,
}

#[derive(Clone, Debug)]
pub struct Referee {
    game: Game,
    /// Since when the side to move has been thinking, beyond the game's `pending_ms`.
    thinking_since: Option<Instant>,
}

impl Referee {
    /// It is paused.
    pub fn new(game: Game) -> Referee {
        Referee { game, thinking_since: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// For the players and the marks. Moves and endings are [actions](Referee::act).
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// The side whose time is running: none while the game is paused, or once it is over.
    pub fn on_turn(&self) -> Option<Side> {
        self.thinking_since.map(|_| self.board().to_move())
    }

    /// An action that comes after the flag fell loses on time, and is then refused.
    pub fn act(&mut self, action: Action, now: Instant) -> Result<(), IllegalMove> {
        let side = self.board().to_move();
        if self.wake_at().is_some_and(|deadline| now >= deadline) {
            self.end(Ending::win(!side, Reason::Time), now);
        }
        if self.game.is_over() {
            return Err(IllegalMove::GameOver);
        }
        match action {
            Action::Resume => _ = self.thinking_since.get_or_insert(now),
            Action::Pause => self.pause(now),
            Action::Move(cell) => {
                self.game.play(cell, Some(whole_ms(self.thought(now))))?;
                self.thinking_since = Some(now).filter(|_| !self.game.is_over());
            }
            Action::Resign(loser) => self.end(Ending::win(!loser, Reason::Resignation), now),
            Action::Forfeit(loser, remark) => {
                let ending = Ending::win(!loser, Reason::Forfeit);
                self.end(Ending { remark: Some(remark), ..ending }, now);
            }
            Action::AgreeToDraw => self.end(Ending::draw(Reason::Agreement), now),
            Action::Wake => {}
        }
        Ok(())
    }

    /// When the running clock runs out.
    pub fn wake_at(&self) -> Option<Instant> {
        let since = self.thinking_since?;
        since.checked_add(self.time_left(self.board().to_move(), since)?)
    }

    /// `None` in a game without a clock.
    pub fn time_left(&self, side: Side, now: Instant) -> Option<Duration> {
        let (clock, board, tree) = (self.clock()?, self.board(), self.game.tree());
        let played = tree.main_line().enumerate().skip(self.game.opening_plies);
        let own = played.filter(|&(ply, _)| board.side_at(ply) == side);
        let left = own.fold(clock.base(), |left, (_, id)| {
            let taken = Duration::from_millis(tree.time_ms(id).unwrap_or(0).into());
            left.saturating_sub(taken) + clock.increment()
        });
        Some(if side == board.to_move() { left.saturating_sub(self.thought(now)) } else { left })
    }

    /// What an engine that would like `wanted` can spend on the move without losing on time.
    pub fn allowance(&self, wanted: Duration, now: Instant) -> Duration {
        let timed = self.clock().zip(self.time_left(self.board().to_move(), now));
        timed.map_or(wanted, |(clock, left)| wanted.min(clock.allowance(left)))
    }

    fn clock(&self) -> Option<Clock> {
        match self.game.time_control? {
            TimeControl::Clock(clock) => Some(clock),
            TimeControl::MoveMs(_) => None,
        }
    }

    /// The time spent on the move to come.
    fn thought(&self, now: Instant) -> Duration {
        let running = self.thinking_since.map(|since| now.saturating_duration_since(since));
        Duration::from_millis(self.game.pending_ms.into()) + running.unwrap_or_default()
    }

    fn pause(&mut self, now: Instant) {
        self.game.pending_ms = whole_ms(self.thought(now));
        self.thinking_since = None;
    }

    fn end(&mut self, ending: Ending, now: Instant) {
        self.pause(now);
        self.game.declare(ending);
    }
}
