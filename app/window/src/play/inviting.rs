//! Handing the page over to a game with a guest, and taking it back.

use inarow_model::library::OpenGame;
use inarow_model::play::Command;
use inarow_model::play::session::Event;
use inarow_net::{Snapshot, Table};

use super::visit::VisitPage;
use super::{Input, PlayPage};
use crate::prelude::*;

impl PlayPage {
    pub(super) fn invite(&mut self, sender: &ComponentSender<Self>) {
        self.execute(Command::Session(Event::Stop), sender);
        self.execute(Command::Analysis(false), sender);
        let Some(play) = &self.play else { return };
        let Some(game) = play.game_for_guest() else { return };
        let stored = if game.is_blank() { None } else { play.open_game() };
        let table = Table::with_game(game);
        let snapshot = Snapshot { table, moments: Vec::new(), is_guest_away: false, stored };
        let init = (self.context.clone(), self.library.clone(), self.transfer.clone(), snapshot);
        self.show_visit(Some(
            VisitPage::builder().launch(init).forward(sender.input_sender(), Input::Visit),
        ));
    }

    /// Puts the game that was left unfinished on the board, stopped.
    pub(super) fn end_visit(
        &mut self,
        unfinished: Option<OpenGame>,
        sender: &ComponentSender<Self>,
    ) {
        self.show_visit(None);
        if let Some(game) = unfinished {
            self.execute(Command::TakeUp(game), sender);
        }
        self.execute(Command::Session(Event::Stop), sender);
    }

    fn show_visit(&mut self, visit: Option<Controller<VisitPage>>) {
        self.visit_place.set_child(visit.as_ref().map(ComponentController::widget));
        self.visit_place.set_visible(visit.is_some());
        self.visit = visit;
    }
}
