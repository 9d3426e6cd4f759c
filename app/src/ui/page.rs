//! Widgets that several pages are made with.

use adw::prelude::*;

/// The least that every window fits in.
pub const SMALLEST_SIZE: (i32, i32) = (360, 294);

/// A window beside the game. Escape hides it, and it is kept for the next time.
pub fn window(title: &str, (width, height): (i32, i32)) -> adw::Window {
    let window = adw::Window::builder().title(title).hide_on_close(true).build();
    window.set_default_size(width, height);
    window.set_size_request(SMALLEST_SIZE.0, SMALLEST_SIZE.1);
    let keys = gtk::ShortcutController::new();
    let trigger = gtk::ShortcutTrigger::parse_string("Escape|<Control>w");
    keys.add_shortcut(gtk::Shortcut::new(trigger, Some(gtk::NamedAction::new("window.close"))));
    window.add_controller(keys);
    window
}

pub fn boxed_list() -> gtk::ListBox {
    let list = gtk::ListBox::builder().selection_mode(gtk::SelectionMode::None);
    list.css_classes(["boxed-list"]).build()
}

pub fn empty(list: &gtk::ListBox) {
    while let Some(row) = list.row_at_index(0) {
        list.remove(&row);
    }
}

pub trait Shrinking: IsA<gtk::Button> {
    /// For a button that must not widen a narrow window, however long or large the text.
    fn set_shrinking_label(&self, text: &str) {
        self.set_label(text);
        let label = self.child().and_downcast::<gtk::Label>();
        label.inspect(|label| label.set_ellipsize(gtk::pango::EllipsizeMode::End));
    }
}

impl<B: IsA<gtk::Button>> Shrinking for B {}

/// Makes `toggle` show and hide what has folded away.
pub fn bind_flap(flap: &adw::Flap, toggle: &gtk::ToggleButton) {
    flap.bind_property("reveal-flap", toggle, "active").sync_create().bidirectional().build();
}
