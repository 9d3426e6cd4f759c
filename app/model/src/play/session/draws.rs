//! Offers of a draw, to a person or an engine.

use ai_api::Side;
use inarow_game::{Action, Offer, Seat, Task};

use super::{Effect, Session};

/// How an offer of a draw stands, with the side that it was made to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawOffer {
    Open(Side),
    Declined(Side),
}

impl Session {
    /// A draw can be offered on a person's turn, once in each position.
    pub fn can_offer_draw(&self) -> bool {
        let is_to_move = self.is_persons_turn() && self.game().turn().task == Task::Move;
        self.can_resign() && is_to_move && self.draw_offer().is_none()
    }

    pub fn draw_offer(&self) -> Option<DrawOffer> {
        if let Some(seat) = self.seat_to_answer() {
            Some(DrawOffer::Open(self.game().side_of(seat)))
        } else if self.is_in_play() && self.declined_at.as_ref() == Some(self.board()) {
            Some(DrawOffer::Declined(!self.game().side_on_turn()))
        } else {
            None
        }
    }

    pub(super) fn offer_draw(&mut self) {
        let seat = self.game().turn().seat;
        if self.referee.act(seat, Action::Offer(Offer::Draw), self.now).is_ok()
            && let Some(engine) = self.game().seated(!seat).agent.engine().cloned()
        {
            self.effects.push(Effect::WeighDraw { engine, board: self.board().clone() });
        }
    }

    pub(super) fn answer_draw(&mut self, accepts: bool) {
        let Some(seat) = self.seat_to_answer() else { return };
        if accepts {
            self.act(seat, Action::Accept);
        } else if self.referee.act(seat, Action::Decline, self.now).is_ok()
            && seat != self.game().turn().seat
        {
            self.declined_at = Some(self.board().clone());
        }
    }

    /// Withdraws an offer, since a stopped game may go on with other players.
    pub(super) fn drop_draw_offer(&mut self) {
        if let Some(seat) = self.seat_to_answer() {
            let _ = self.referee.act(seat, Action::Decline, self.now);
        }
    }

    fn seat_to_answer(&self) -> Option<Seat> {
        match self.referee.offer()? {
            (offerer, Offer::Draw) => Some(!offerer),
            (_, Offer::TakeBack) => None,
        }
    }
}
