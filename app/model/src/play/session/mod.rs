//! The game on the board: a state machine that takes events and returns effects. It does no I/O,
//! and never reads a clock. It knows only the moves that are played: variations and notes stay in
//! the library.

mod draws;
mod event;
mod switching;
#[cfg(test)]
mod tests;
mod undo;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use ai_api::{Board, BySide, Cell, Rules, Side, notation};
pub use draws::DrawOffer;
pub use event::{Cue, Effect, Event, Objection, Ticket};
use inarow_game::boards::move_at;
use inarow_game::{Action, Game, Player, Referee, Refusal, Seat, Step, Tally, lone_person};
use inarow_store::{Filing, GameId, SavedGame, Scores, State};

use super::seating::Lineup;
use crate::library::Progress;

#[derive(Debug)]
pub struct Session {
    lineup: Lineup,
    referee: Referee,
    filing: Filing,
    /// The game as it was before each undo, the next to redo last.
    undone: Vec<Game>,
    /// The unfinished games of other rules, each to be shown when its rules are chosen.
    stopped: HashMap<Rules, SavedGame>,
    /// Whether the game on the board has stopped only because it went out of sight.
    resumes_when_shown: bool,
    last_id: GameId,
    scores: Scores,
    /// The position in which a draw was last declined.
    declined_at: Option<Board>,
    /// What an engine has for a move in a game without a clock.
    pub thinking_time: Duration,
    awaited: Option<Ticket>,
    last_ticket: Ticket,
    /// The time of the event in hand.
    now: Instant,
    effects: Vec<Effect>,
}

impl Session {
    /// A stopped session with a blank board. Its games are numbered on from `last_id`.
    pub fn new(lineup: Lineup, last_id: GameId, now: Instant) -> Session {
        let mut session = Session {
            referee: Referee::new(Game::new(lineup.rules)),
            lineup,
            filing: Filing::default(),
            undone: Vec::new(),
            stopped: HashMap::new(),
            resumes_when_shown: false,
            last_id,
            scores: Scores::default(),
            declined_at: None,
            thinking_time: Duration::from_secs(1),
            awaited: None,
            last_ticket: Ticket::default(),
            now,
            effects: Vec::new(),
        };
        session.clear_board();
        session
    }

    pub fn game(&self) -> &Game {
        self.referee.game()
    }

    pub fn board(&self) -> &Board {
        self.referee.board()
    }

    pub fn filing(&self) -> &Filing {
        &self.filing
    }

    pub fn saved(&self) -> SavedGame {
        SavedGame { game: self.game().clone(), filing: self.filing.clone() }
    }

    /// Whether this game is on the board, or waits for its rules to be chosen.
    pub fn has_game(&self, id: GameId) -> bool {
        self.filing.id == id || self.stopped.values().any(|saved| saved.filing.id == id)
    }

    /// The players of the game on the board. In a stopped game they are those who would go on with it.
    pub fn players(&self) -> BySide<Player> {
        if self.is_in_play() || self.game().is_over() || self.filing.imported {
            self.game().players()
        } else {
            self.players_to_continue()
        }
    }

    /// Whether the game is running and not over. The form is locked meanwhile.
    pub fn is_in_play(&self) -> bool {
        self.referee.on_turn().is_some()
    }

    /// The person's side, when one person plays an engine here.
    pub fn lone_person(&self) -> Option<Side> {
        if self.filing.imported { None } else { lone_person(&self.players()) }
    }

    /// Whether a person would make the moves of `side`, now or on continuing.
    pub fn is_person(&self, side: Side) -> bool {
        if self.is_in_play() {
            self.game().player(side).agent.is_person()
        } else {
            self.players_to_continue()[side].agent.is_person()
        }
    }

    /// Whether the next move or choice is a person's.
    pub fn is_persons_turn(&self) -> bool {
        self.is_person(self.game().side_on_turn())
    }

    /// The request that an engine is working on.
    pub fn awaited(&self) -> Option<Ticket> {
        self.awaited
    }

    pub fn time_left(&self, side: Side, now: Instant) -> Option<Duration> {
        self.referee.time_left(self.game().seat_of(side), now)
    }

    /// When to send [`Event::Wake`].
    pub fn wake_at(&self) -> Option<Instant> {
        self.referee.flag_falls_at()
    }

    /// The results between the players on the board, counted for the first. A game from elsewhere
    /// has none.
    pub fn score(&self) -> Option<Tally> {
        if self.filing.imported {
            return None;
        }
        let score = self.scores.between(self.game().rules(), &self.players());
        Some(score.map(|score| score.tally).unwrap_or_default())
    }

    /// Whether a person can move now. A move on a blank, stopped board starts the game.
    pub fn accepts_move(&self) -> bool {
        (self.is_in_play() || self.game().is_blank()) && self.is_persons_turn()
    }

    pub fn can_continue(&self) -> bool {
        !self.is_in_play() && self.is_unfinished()
    }

    /// Whether a person is playing a game that has begun.
    pub fn can_resign(&self) -> bool {
        self.is_in_play() && self.is_unfinished() && self.is_person(self.resigner())
    }

    fn resigner(&self) -> Side {
        self.lone_person().unwrap_or(self.game().side_on_turn())
    }

    pub fn handle(&mut self, event: Event, now: Instant) -> Vec<Effect> {
        self.now = now;
        // No event may save a game whose flag has fallen.
        if self.wake_at().is_some_and(|deadline| now >= deadline) {
            self.referee.check_clock(now);
            self.record(Progress::NewStep);
        }
        match event {
            Event::Configure(lineup) if !self.is_in_play() && lineup != self.lineup => {
                self.configure(lineup);
            }
            Event::New | Event::Again | Event::Start => {
                self.put_away();
                self.clear_board();
                if matches!(event, Event::Start)
                    || (matches!(event, Event::Again) && !self.accepts_move())
                {
                    self.run();
                }
            }
            Event::Stop if self.is_in_play() => self.stop(),
            Event::Continue if self.can_continue() => self.run(),
            Event::Place(cell) if self.accepts_move() => self.place(cell),
            Event::Choose(choice) if self.accepts_move() => self.take(Step::Choose(choice)),
            Event::Resign if self.can_resign() => {
                self.act(self.game().seat_of(self.resigner()), Action::Resign);
            }
            Event::OfferDraw if self.can_offer_draw() => self.offer_draw(),
            Event::AnswerDraw(accepts) => self.answer_draw(accepts),
            Event::Undo => self.undo(),
            Event::Redo => self.redo(),
            Event::Hidden if self.wake_at().is_some() => {
                self.stop();
                self.resumes_when_shown = true;
            }
            Event::Shown if self.resumes_when_shown && !self.game().is_over() => self.run(),
            Event::PlayOn(game, lineup) => self.play_on(*game, lineup),
            Event::TakeUp(saved, lineup) => self.take_up(*saved, lineup),
            Event::Changed(saved) => self.replace(*saved),
            Event::Renamed { old, new } => self.rename(old, new),
            Event::Restore(games) => self.restore(games),
            Event::Deleted(id) => self.forget(id),
            Event::Scored(scores) => self.rescore(scores),
            Event::Helped if !self.game().details().aids.hints && !self.game().is_over() => {
                self.referee.aids_mut().hints = true;
                self.save(Progress::None);
            }
            Event::EngineMoved(ticket, steps) if self.awaited == Some(ticket) => {
                self.take_engines_steps(steps);
            }
            Event::EngineFailed(ticket) if self.awaited == Some(ticket) => self.stop(),
            _ => {}
        }
        std::mem::take(&mut self.effects)
    }

    fn is_unfinished(&self) -> bool {
        !self.game().is_blank() && !self.game().is_over()
    }

    fn run(&mut self) {
        let players = self.players_to_continue();
        if self.filing.imported || players != self.game().players() {
            // Redoing up to the end would credit these players with another pair's game.
            self.undone.clear();
            if self.filing.imported && !self.game().is_blank() {
                self.referee.aids_mut().set_up = true;
            }
            self.filing.imported = false;
            self.referee.set_players(players);
        }
        self.resumes_when_shown = false;
        self.filing.state = State::Running;
        self.referee.resume(self.now);
        self.record(Progress::None);
    }

    /// The lineup's players by colour. Of two people, whoever has played here so far keeps theirs.
    fn players_to_continue(&self) -> BySide<Player> {
        let players = self.lineup.players.clone();
        let is_swapped = if players.first.agent.is_person() && players.second.agent.is_person() {
            let [first, second] = Side::BOTH.map(|side| &self.game().player(side).agent);
            *second == players.first.agent && first != second
        } else {
            self.game().is_swapped()
        };
        if is_swapped { players.swapped() } else { players }
    }

    fn stop(&mut self) {
        self.pause_as(State::Stopped);
    }

    fn pause_as(&mut self, state: State) {
        self.drop_draw_offer();
        self.filing.state = state;
        self.referee.pause(self.now);
        self.record(Progress::None);
    }

    fn place(&mut self, cell: Cell) {
        let board = self.board();
        let Some(cell) = move_at(board, cell) else { return };
        let step = self.game().step_at(cell);
        match (self.game().check(step), board.would_foul(cell, board.to_move())) {
            (Err(Refusal::Illegal(_)), _) => {}
            (Err(refusal), _) => self.effects.push(Effect::Object(Objection::Opening(refusal))),
            (Ok(()), Some(foul)) => self.effects.push(Effect::Object(Objection::Foul(cell, foul))),
            (Ok(()), None) => {
                if !self.is_in_play() {
                    self.run();
                }
                self.take(step);
            }
        }
    }

    /// Takes all the steps, or stops the game if any is not allowed.
    fn take_engines_steps(&mut self, steps: Vec<Step>) {
        self.awaited = None;
        let mut rehearsal = self.game().clone();
        if steps.iter().any(|&step| rehearsal.take(step, 0).is_err()) {
            return self.stop();
        }
        for step in steps {
            self.take(step);
        }
    }

    fn take(&mut self, step: Step) {
        if self.game().check(step).is_ok() {
            self.effects.push(Effect::Sound(Cue::Move));
            self.undone.clear();
            self.act(self.game().turn().seat, Action::Take(step));
        }
    }

    fn act(&mut self, seat: Seat, action: Action) {
        if self.referee.act(seat, action, self.now).is_ok() {
            self.record(Progress::NewStep);
        }
    }

    /// Runs after the referee has acted: finishes the game if it is over, and then settles.
    fn record(&mut self, progress: Progress) {
        let is_over = self.game().is_over();
        if is_over {
            self.finish();
        }
        self.settle(progress, is_over);
    }

    fn finish(&mut self) {
        self.undone.clear();
        self.effects.push(Effect::Sound(match self.game().ending().and_then(|it| it.winner) {
            None => Cue::Draw,
            Some(winner) if self.lone_person() == Some(!winner) => Cue::Loss,
            Some(_) => Cue::Win,
        }));
        // A plugin can be shown only a game that ended on the board.
        let position = notation::format_position(self.board());
        if self.game().is_declared_over() || self.filing.taught.contains(&position) {
            return;
        }
        for side in Side::BOTH {
            if let Some(engine) = self.game().player(side).agent.engine().cloned() {
                self.effects.push(Effect::Teach { engine, board: self.board().clone(), side });
            }
        }
        self.filing.taught.push(position);
    }

    /// Cancels the request to an engine, makes a new one if an engine is on turn, and saves the game.
    fn settle(&mut self, progress: Progress, changes_result: bool) {
        self.cancel_request();
        if let Some(seat) = self.referee.on_turn()
            && let Some(engine) = self.game().seated(seat).agent.engine().cloned()
        {
            self.last_ticket.0 += 1;
            self.awaited = Some(self.last_ticket);
            self.effects.push(Effect::Ask {
                ticket: self.last_ticket,
                engine,
                game: Box::new(self.game().clone()),
                time: self.time_for_engine(),
            });
        }
        self.save(progress);
        if changes_result {
            self.effects.push(Effect::Recount);
        }
    }

    /// On a clock, an engine spends its share of what is left, however much that is.
    fn time_for_engine(&self) -> Duration {
        let has_clock = self.wake_at().is_some();
        if has_clock { self.referee.allowance(Duration::MAX, self.now) } else { self.thinking_time }
    }

    fn cancel_request(&mut self) {
        if self.awaited.take().is_some() {
            self.effects.push(Effect::Cancel);
        }
    }

    fn save(&mut self, progress: Progress) {
        // A blank game is in the store only if undo has made it blank.
        if !self.game().is_blank() || self.game().details().aids.undo {
            self.effects.push(Effect::Save(Box::new(self.saved()), progress));
        }
    }
}
