//! One game leaves the board and another comes. None is lost on the way.

use ai_api::{BySide, Side};
use inarow_game::{Agent, Game, Player, Referee, TimeControl};
use inarow_store::{Filing, GameId, SavedGame, Scores, State};

use super::Session;
use super::event::Effect;
use crate::library::Progress;
use crate::play::seating::Lineup;

impl Session {
    pub(super) fn configure(&mut self, lineup: Lineup) {
        let is_other_game = lineup.rules != self.lineup.rules;
        self.lineup = lineup;
        if is_other_game {
            self.set_aside();
            match self.stopped.remove(&self.lineup.rules) {
                Some(saved) => self.show(saved),
                None => self.clear_board(),
            }
        } else if self.game().is_blank() || (self.game().is_over() && !self.filing.imported) {
            self.clear_board();
        }
    }

    pub(super) fn play_on(&mut self, mut game: Game, lineup: Lineup) {
        game.details_mut().aids.set_up = !game.is_blank();
        let filing = self.new_filing(&lineup.players.second);
        self.take_up(SavedGame { game, filing }, lineup);
        if !self.game().is_over() {
            self.run();
        }
    }

    pub(super) fn take_up(&mut self, saved: SavedGame, lineup: Lineup) {
        if self.is_in_play() {
            self.stop();
        }
        let id = saved.filing.id;
        if id == self.filing.id {
            self.lineup = lineup;
            return;
        }
        if self.is_unfinished() {
            self.effects.push(Effect::PutAway(self.filing.id));
        }
        self.set_aside();
        if let Some(mut other) = self.stopped.remove(&lineup.rules).filter(|it| it.filing.id != id)
        {
            other.filing.state = State::PutAway;
            self.effects.push(Effect::Save(Box::new(other), Progress::None));
        }
        self.lineup = lineup;
        self.show(saved);
        if self.game().is_blank() {
            self.clear_board();
        } else if !self.game().is_over() {
            self.save(Progress::None);
        }
    }

    /// Replaces a game that was changed elsewhere, and stops it so that nobody moves unawares.
    pub(super) fn replace(&mut self, saved: SavedGame) {
        if saved.filing.id == self.filing.id {
            self.show(saved);
        } else if self.has_game(saved.filing.id) {
            self.stopped.remove(&saved.game.rules());
            if !saved.game.is_over() && !saved.game.is_blank() {
                self.stopped.insert(saved.game.rules(), saved);
            }
        }
    }

    pub(super) fn rename(&mut self, old: GameId, new: GameId) {
        let waiting = self.stopped.values_mut().map(|saved| &mut saved.filing);
        for filing in waiting.chain([&mut self.filing]) {
            if filing.id == old {
                filing.id = new;
            }
        }
    }

    pub(super) fn restore(&mut self, games: Vec<SavedGame>) {
        for saved in games {
            if saved.game.rules() != self.lineup.rules {
                self.stopped.entry(saved.game.rules()).or_insert(saved);
            } else if self.game().is_blank() && !self.is_in_play() && !self.can_redo() {
                // A clock must not run before its player is back.
                let runs = saved.filing.state == State::Running
                    && saved.game.details().time_control.is_none();
                self.show(saved);
                if runs {
                    self.run();
                    // Nothing has changed, and another window may have the game too.
                    self.effects.retain(|effect| !matches!(effect, Effect::Save(..)));
                }
            }
        }
    }

    pub(super) fn forget(&mut self, id: GameId) {
        self.stopped.retain(|_, saved| saved.filing.id != id);
        if self.filing.id == id {
            self.clear_board();
        }
    }

    pub(super) fn rescore(&mut self, scores: Scores) {
        self.scores = scores;
        let has_begun =
            self.is_in_play() || self.resumes_when_shown || self.game().details().aids.any();
        if self.game().is_blank() && !has_begun {
            self.clear_board();
        }
    }

    /// Puts away an unfinished game, for a new one to take its place.
    pub(super) fn put_away(&mut self) {
        if self.is_unfinished() {
            self.pause_as(State::PutAway);
            self.effects.push(Effect::PutAway(self.filing.id));
        }
    }

    /// Shows a blank, stopped game between the lineup's players.
    pub(super) fn clear_board(&mut self) {
        let mut game = Game::opening_with(self.lineup.rules, self.lineup.opening);
        game.set_players(self.players_to_begin());
        game.details_mut().time_control = self.lineup.clock.map(TimeControl::Clock);
        let filing = self.new_filing(game.player(Side::Second));
        self.show(SavedGame { game, filing });
    }

    /// Of two people, whoever moved second in their last finished game begins.
    fn players_to_begin(&self) -> BySide<Player> {
        let Lineup { rules, players, .. } = self.lineup.clone();
        if players.second.agent != Agent::Guest {
            return players;
        }
        let game = self.game();
        let swapped = players.clone().swapped();
        let is_theirs = game.rules() == rules && [&players, &swapped].contains(&&game.players());
        // The scores may not have heard of the game on the board yet.
        let host_began = if game.is_over() && is_theirs {
            game.starting_players() == players
        } else {
            self.scores.between(rules, &players).is_some_and(|it| it.last_side == Side::First)
        };
        if host_began { swapped } else { players }
    }

    /// Keeps the game, which is stopped, for when its rules are chosen again.
    fn set_aside(&mut self) {
        if self.is_unfinished() {
            self.stopped.insert(self.game().rules(), self.saved());
        }
    }

    fn show(&mut self, SavedGame { game, filing }: SavedGame) {
        self.cancel_request();
        self.undone.clear();
        self.resumes_when_shown = false;
        self.declined_at = None;
        self.referee = Referee::new(game);
        self.filing = Filing { state: State::Stopped, ..filing };
    }

    fn new_filing(&mut self, second: &Player) -> Filing {
        self.last_id = self.last_id.next();
        Filing { id: self.last_id, red_began: second.agent == Agent::Person, ..Filing::default() }
    }
}
