use gtk::glib::Propagation;
use gtk::prelude::*;

use super::Input;
use crate::board::BoardWidget;

/// Ahead of the focused widget, which would move the focus instead. But a text field keeps its
/// keys, and so do radio buttons and the board's cursor.
pub fn controller(page: &relm4::Sender<Input>, board: &BoardWidget) -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    type Make = fn() -> Input;
    let inputs: [(&str, bool, Make); 11] = [
        ("Left", true, || Input::Step(-1)),
        ("Right", true, || Input::Step(1)),
        ("Home", true, || Input::Step(isize::MIN)),
        ("End", true, || Input::Step(isize::MAX)),
        ("Up", true, || Input::Variation(-1)),
        ("Down", true, || Input::Variation(1)),
        ("Page_Up", false, || Input::Step(-1)),
        ("Page_Down", false, || Input::Step(1)),
        ("Delete", true, || Input::Delete),
        ("F2", false, || Input::SwitchNotes),
        ("Escape|<Alt>Left", false, || Input::Escape),
    ];
    for (keys, gives_way, input) in inputs {
        let (page, board) = (page.clone(), board.downgrade());
        let action = gtk::CallbackAction::new(move |widget, _| {
            let focus = widget.root().and_then(|root| root.focus());
            let is_wanted = focus
                .is_some_and(|it| it.is::<gtk::TextView>() || it.is::<gtk::CheckButton>())
                || keys != "Delete" && board.upgrade().is_some_and(|board| board.shows_cursor());
            if gives_way && is_wanted {
                return Propagation::Proceed;
            }
            page.emit(input());
            Propagation::Stop
        });
        let trigger = gtk::ShortcutTrigger::parse_string(keys);
        controller.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
    }
    controller
}
