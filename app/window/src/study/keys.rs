use gtk::glib::Propagation;
use gtk::prelude::*;
use inarow_model::study::{Event, ExplorerEvent};

use crate::board::BoardWidget;

/// The keys of Study. They come ahead of the focused widget, which would move the focus instead.
/// A text field, a radio button and the board's cursor keep their own keys.
pub fn controller(page: &relm4::Sender<Event>, board: &BoardWidget) -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    type Make = fn() -> Event;
    // Each row has the keys, whether the focused widget may keep them, and their event.
    let inputs: [(&str, bool, Make); 17] = [
        ("Left", true, || Event::Step(-1)),
        ("Right", true, || Event::Step(1)),
        ("Home", true, || Event::Step(isize::MIN)),
        ("End", true, || Event::Step(isize::MAX)),
        ("Up", true, || Event::Variation(-1)),
        ("Down", true, || Event::Variation(1)),
        ("Page_Up", false, || Event::Step(-1)),
        ("Page_Down", false, || Event::Step(1)),
        ("Delete", true, || Event::Delete),
        ("<Control>z", false, || Event::Undo),
        ("<Control><Shift>z", false, || Event::Redo),
        ("F2", false, || Event::SwitchNotes),
        ("F3", false, || Event::SwitchFinder),
        ("F4", false, || Event::Explorer(ExplorerEvent::Switch)),
        ("F5", false, || Event::SwitchLines),
        ("<Control>f", false, || Event::SwitchSearch),
        ("Escape|<Alt>Left", false, || Event::Escape),
    ];
    for (keys, gives_way, input) in inputs {
        let page = page.clone();
        let board = board.downgrade();
        let action = gtk::CallbackAction::new(move |widget, _| {
            let focus = widget.root().and_then(|root| root.focus());
            // An open list or menu takes all its keys.
            if focus.as_ref().is_some_and(|it| it.ancestor(gtk::Popover::static_type()).is_some()) {
                return Propagation::Proceed;
            }
            let is_wanted = focus.is_some_and(|it| {
                it.is::<gtk::TextView>() || it.is::<gtk::Text>() || it.is::<gtk::CheckButton>()
            }) || keys != "Delete"
                && board.upgrade().is_some_and(|board| board.shows_cursor());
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
