//! Conducts one game. It never reads a clock: each action carries its time.

use std::time::{Duration, Instant};

use ai_api::{Board, Cell, IllegalMove, Side};

use super::{Choice, Clock, Ending, Game, Reason, Refusal, Step, TimeControl, whole_ms};

#[derive(Clone, Debug)]
pub enum Action {
    /// Starts the clock of the side to move.
    Resume,
    Pause,
    Move(Cell),
    Choose(Choice),
    Resign(Side),
    /// With what the side did wrong.
    Forfeit(Side, String),
    AgreeToDraw,
    /// Only lets the referee see the time. See [`Referee::wake_at`].
    Wake,
}

impl From<Step> for Action {
    fn from(step: Step) -> Action {
        match step {
            Step::Move(cell) => Action::Move(cell),
            Step::Choose(choice) => Action::Choose(choice),
        }
    }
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

    /// The player whose time is running: none while the game is paused, or once it is over.
    /// [`Game::turn`] says what that player must do.
    pub fn on_turn(&self) -> Option<Side> {
        self.thinking_since.map(|_| self.player())
    }

    /// An action that comes after the flag fell loses on time, and is then refused.
    pub fn act(&mut self, action: Action, now: Instant) -> Result<(), Refusal> {
        let side = self.player();
        if self.wake_at().is_some_and(|deadline| now >= deadline) {
            self.end(Ending::win(!side, Reason::Time), now);
        }
        if self.game.is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        match action {
            Action::Resume => _ = self.thinking_since.get_or_insert(now),
            Action::Pause => self.pause(now),
            Action::Move(cell) => self.take(Step::Move(cell), now)?,
            Action::Choose(choice) => self.take(Step::Choose(choice), now)?,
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
        since.checked_add(self.time_left(self.player(), since)?)
    }

    /// `None` in a game without a clock.
    pub fn time_left(&self, side: Side, now: Instant) -> Option<Duration> {
        let (clock, game, tree) = (self.clock()?, &self.game, self.game.tree());
        let played = tree.main_line().enumerate().skip(self.game.opening_plies);
        let own = played.filter(|&(ply, _)| game.player_at(ply) == side);
        let moves = own.map(|(ply, id)| (ply, tree.time_ms(id).unwrap_or(0)));
        let mut steps: Vec<_> = game.choice_times(side).chain(moves).collect();
        steps.sort_by_key(|&(ply, _)| ply);
        let left = steps.into_iter().fold(clock.base(), |left, (_, taken_ms)| {
            left.saturating_sub(Duration::from_millis(taken_ms.into())) + clock.increment()
        });
        Some(if side == self.player() { left.saturating_sub(self.thought(now)) } else { left })
    }

    /// What an engine that would like `wanted` can spend on the move without losing on time.
    pub fn allowance(&self, wanted: Duration, now: Instant) -> Duration {
        let timed = self.clock().zip(self.time_left(self.player(), now));
        timed.map_or(wanted, |(clock, left)| wanted.min(clock.allowance(left)))
    }

    fn player(&self) -> Side {
        self.game.turn().player
    }

    fn take(&mut self, step: Step, now: Instant) -> Result<(), Refusal> {
        self.game.take(step, whole_ms(self.thought(now)))?;
        self.thinking_since = Some(now).filter(|_| !self.game.is_over());
        Ok(())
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
