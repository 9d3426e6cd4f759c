//! The pointer and the keyboard.

use ai_api::Cell;
use gtk::gdk::{Key, ModifierType};
use gtk::glib::Propagation;

use super::widget::BoardWidget;
use crate::prelude::*;

pub fn connect(board: &BoardWidget, chosen: Sender<Cell>) {
    board.connect_chosen(chosen);

    let motion = gtk::EventControllerMotion::new();
    motion.connect_motion(glib::clone!(
        #[weak]
        board,
        move |_, x, y| board.point_at(Some((x, y)))
    ));
    motion.connect_leave(glib::clone!(
        #[weak]
        board,
        move |_| board.point_at(None)
    ));
    board.add_controller(motion);

    let focus = gtk::EventControllerFocus::new();
    focus.connect_contains_focus_notify(glib::clone!(
        #[weak]
        board,
        move |_| board.queue_draw()
    ));
    board.add_controller(focus);

    // Ahead of the focused button, which would answer Enter only after a delay.
    board.add_controller(keys(board, gtk::PropagationPhase::Capture, |_| true));
}

/// Lets a digit drop a piece wherever on `page` the focus is, except in a field that takes it.
pub fn take_digits(board: &BoardWidget, page: &impl IsA<gtk::Widget>) {
    let is_digit = |key: Key| key.to_unicode().is_some_and(|it| it.is_ascii_digit());
    page.add_controller(keys(board, gtk::PropagationPhase::Bubble, is_digit));
}

fn keys(
    board: &BoardWidget,
    phase: gtk::PropagationPhase,
    is_wanted: fn(Key) -> bool,
) -> gtk::EventControllerKey {
    let keys = gtk::EventControllerKey::new();
    let board = board.downgrade();
    keys.set_propagation_phase(phase);
    keys.connect_key_pressed(move |_, key, _, modifiers| {
        let is_shortcut = modifiers.intersects(ModifierType::CONTROL_MASK | ModifierType::ALT_MASK);
        if is_shortcut || !is_wanted(key) {
            return Propagation::Proceed;
        }
        let is_handled = board.upgrade().and_then(|board| press(&board, key)).is_some();
        if is_handled { Propagation::Stop } else { Propagation::Proceed }
    });
    keys
}

/// Acts on a key. Returns `None` for one that means nothing here.
fn press(board: &BoardWidget, key: Key) -> Option<()> {
    let (rules, cursor) = board.cursor()?;
    let (column, row) = (i32::from(cursor.column), i32::from(cursor.row));
    let (target, plays) = match key {
        Key::Left | Key::KP_Left => (rules.cell_at(column - 1, row), false),
        Key::Right | Key::KP_Right => (rules.cell_at(column + 1, row), false),
        Key::Up | Key::KP_Up => (rules.cell_at(column, row + 1), false),
        Key::Down | Key::KP_Down => (rules.cell_at(column, row - 1), false),
        Key::Home => (rules.cell_at(0, row), false),
        Key::End => (rules.cell_at(i32::from(rules.width()) - 1, row), false),
        Key::Return | Key::KP_Enter | Key::space => (Some(cursor), true),
        _ if !rules.gravity() => return None,
        _ => {
            let digit = key.to_unicode()?.to_digit(10)?;
            // 0 follows 9 on the keyboard, so it is the tenth column.
            (board.place_of(rules.cell_at((digit as i32 + 9) % 10, row)?), true)
        }
    };
    board.move_cursor(target.unwrap_or(cursor), true);
    if plays && let Some(cell) = target {
        board.choose(cell);
    }
    Some(())
}
