//! What is said once a game is over: the moments that mattered, and whom to play next.

use ai_api::Board;
use inarow_arena::ladder;
use inarow_base::job::{Background, Job};
use inarow_coach::course::LessonLink;
use inarow_coach::landmarks::{self, Moment};
use inarow_game::{EngineSpec, Game};
use inarow_store::SavedGame;

use crate::practice::beaten_opponent;

#[derive(Debug, Default)]
pub struct Epilogue {
    /// At most two, in their order. They are found off the window's thread.
    pub moments: Vec<Moment>,
    /// The finished game that the moments are of, and the search for them.
    search: Option<(Board, Job)>,
}

impl Epilogue {
    /// Looks for the moments of `game` if it has just ended, and forgets those of any other.
    pub(super) fn follow(&mut self, game: &Game, background: &Background<Vec<Moment>>) {
        if game.is_over() && self.search.as_ref().is_some_and(|(board, _)| board == game.board()) {
            return;
        }
        *self = Epilogue::default();
        if game.is_over() {
            let searched = game.clone();
            let job = background.spawn(move |token, deliver| {
                deliver(landmarks::moments(&searched, &|| token.is_cancelled()));
            });
            self.search = Some((game.board().clone(), job));
        }
    }

    /// The lesson for the mistake among the moments, if a person made it.
    pub fn lesson(&self, game: &Game) -> Option<LessonLink> {
        let is_person = |side| game.player(side).agent.is_person();
        LessonLink::to_moments(game.rules(), &self.moments, is_person)
    }
}

/// The rung above the one that a person has beaten in this game.
pub(super) fn next_rung(saved: &SavedGame) -> Option<EngineSpec> {
    let rules = saved.game.rules();
    let place = ladder::place_of(rules, &beaten_opponent(&saved.summary())?)?;
    Some(ladder::rungs(rules).get(place + 1)?.engine.clone())
}
