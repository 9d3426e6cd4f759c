//! How a board with a set-up reaches a plugin: as moves, as it is, or not at all.

use ai_api::Board;

use super::Engine;
use crate::protocol::Position;
use crate::{Abilities, Catalog, EngineError, Fault, PluginError};

impl Engine {
    /// Whether this engine can be asked about `board`, and so about all that follows from it.
    /// A refusal is [`EngineError::Refused`], and leaves the engine ready for another board.
    pub fn accepts(&self, board: &Board) -> Result<(), EngineError> {
        Ok(self.position(board).map(drop)?)
    }

    /// Turns a board into what the child is sent. Every call uses this, so none can forget the
    /// rule.
    pub(super) fn position(&self, board: &Board) -> Result<Position, PluginError> {
        if board.set_up().is_some()
            && let Some(game) = board.as_moves()
        {
            Ok(Position::from(&game))
        } else if board.set_up().is_none() || self.info.abilities.contains(Abilities::SET_UPS) {
            Ok(Position::from(board))
        } else {
            let instead = self.stand_in.get_or_init(|| self.find_stand_in()).clone();
            Err(PluginError::new(&self.info.name, Fault::TakesNoSetUps { instead }))
        }
    }

    /// The id of a plugin that takes set-ups in this game, and lacks fewest of this one's
    /// abilities.
    fn find_stand_in(&self) -> Option<String> {
        let catalog = Catalog::survey(&self.launcher, &[self.rules()]);
        let plugins = catalog.supporting(self.rules()).map(|listing| &listing.info);
        let able = plugins.filter(|other| other.abilities.contains(Abilities::SET_UPS));
        let closest =
            able.min_by_key(|other| (self.info.abilities - other.abilities).iter().count());
        closest.map(|other| other.id.clone())
    }
}
