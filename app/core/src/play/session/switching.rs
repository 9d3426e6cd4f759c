//! One game leaves the board and another comes. None is lost on the way.

use ai_api::{BySide, Side};

use super::{Effect, Session};
use crate::game::{Action, Agent, Game, Player, Referee, TimeControl};
use crate::play::Lineup;
use crate::store::{Filing, GameId, SavedGame, Scores, State};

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

    pub(super) fn import(&mut self, game: Game, lineup: Lineup) {
        let filing = match *self.game() == game && self.filing.imported {
            true => self.filing.clone(),
            false => {
                let red_began = !game.is_over() && lineup.players.second.agent == Agent::Person;
                Filing { id: self.new_id(), red_began, imported: true, ..Filing::default() }
            }
        };
        self.take_up(SavedGame { game, filing }, lineup);
    }

    pub(super) fn take_up(&mut self, saved: SavedGame, lineup: Lineup) {
        if self.is_in_play() {
            self.stop();
        }
        let id = saved.filing.id;
        if id == self.filing.id && self.board().moves().starts_with(saved.game.board().moves()) {
            // It is on the board already, and may have gone on since it was read.
            return self.lineup = lineup;
        }
        if self.is_unfinished() && id != self.filing.id {
            self.effects.push(Effect::PutAway(self.filing.id));
        }
        self.set_aside();
        if let Some(mut other) = self.stopped.remove(&lineup.rules).filter(|it| it.filing.id != id)
        {
            other.filing.state = State::PutAway;
            self.effects.push(Effect::Save(Box::new(other)));
        }
        self.lineup = lineup;
        self.show(saved);
        if self.game().is_blank() {
            self.clear_board();
        } else if !self.game().is_over() {
            self.save();
        }
    }

    pub(super) fn annotate(&mut self, studied: SavedGame) {
        if studied.filing.id != self.filing.id {
            let waiting = self.stopped.values_mut().find(|it| it.filing.id == studied.filing.id);
            waiting.into_iter().for_each(|waiting| waiting.game = studied.game.clone());
            return self.effects.push(Effect::Save(Box::new(studied)));
        }
        self.undone.retain_mut(|later| later.annotate_from(&studied.game));
        if self.filing.imported {
            self.referee = Referee::new(studied.game);
        } else {
            self.referee.game_mut().annotate_from(&studied.game);
        }
        self.effects.push(Effect::Save(Box::new(self.saved())));
    }

    pub(super) fn restore(&mut self, games: Vec<SavedGame>) {
        for saved in games {
            if saved.game.rules() != self.lineup.rules {
                self.stopped.entry(saved.game.rules()).or_insert(saved);
            } else if self.game().is_blank() && !self.is_in_play() && !self.can_redo() {
                // A clock must not run before its player is back.
                let runs =
                    saved.filing.state == State::Running && saved.game.time_control.is_none();
                self.show(saved);
                if runs {
                    self.run();
                    // Nothing has changed, and another window may have the game too.
                    self.effects.retain(|effect| !matches!(effect, Effect::Save(_)));
                }
            }
        }
    }

    pub(super) fn forget(&mut self, id: Option<GameId>) {
        let is_gone = |filing: &Filing| id.is_none_or(|id| id == filing.id);
        self.stopped.retain(|_, saved| !is_gone(&saved.filing));
        if is_gone(&self.filing) {
            self.clear_board();
        }
    }

    pub(super) fn rescore(&mut self, scores: Scores) {
        self.scores = scores;
        if self.game().is_blank() && !self.is_in_play() && !self.game().aids.any() {
            self.clear_board();
        }
    }

    /// For the game that a new one replaces.
    pub(super) fn put_away(&mut self) {
        if self.is_unfinished() {
            self.filing.state = State::PutAway;
            self.act(Action::Pause);
            self.effects.push(Effect::PutAway(self.filing.id));
        }
    }

    /// A blank, stopped game between the lineup's players.
    pub(super) fn clear_board(&mut self) {
        let mut game = Game::opening_with(self.lineup.rules, self.lineup.opening);
        game.seat(self.players_to_begin());
        game.time_control = self.lineup.clock.map(TimeControl::Clock);
        let red_began = game.agents.second == Agent::Person;
        let filing = Filing { id: self.new_id(), red_began, ..Filing::default() };
        self.show(SavedGame { game, filing });
    }

    /// Of two people, whoever moved second in their last finished game begins.
    fn players_to_begin(&self) -> BySide<Player> {
        let Lineup { rules, players, .. } = self.lineup.clone();
        if players.second.agent != Agent::Guest {
            return players;
        }
        let (game, swapped) = (self.game(), players.clone().swapped());
        let is_theirs = game.rules() == rules && [&players, &swapped].contains(&&game.players());
        // The scores may not have heard of the game on the board yet.
        let host_began = match game.is_over() && is_theirs {
            true => game.starting_players() == players,
            false => {
                self.scores.between(rules, &players).is_some_and(|it| it.last_side == Side::First)
            }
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
        self.referee = Referee::new(game);
        self.filing = Filing { state: State::Stopped, ..filing };
    }

    fn new_id(&mut self) -> GameId {
        self.last_id = self.last_id.next();
        self.last_id
    }
}
