//! How the coach speaks on the command line, where no board has numbered columns.

use ai_api::{Rules, Side};
use inarow_coach::{Naming, Voice};
use inarow_model::appearance::Appearance;
use inarow_model::wording;
use inarow_store::Look;

/// Calls the side `you` so, and any other by its pieces.
pub fn speaking_to(you: Option<Side>, rules: Rules, white_began: bool) -> Voice {
    let appearance = Appearance::plain(Look::Automatic, rules).swapped_if(white_began);
    Voice { naming: Naming::BY_CELL, ..wording::voice_by_pieces(rules, appearance, you) }
}
