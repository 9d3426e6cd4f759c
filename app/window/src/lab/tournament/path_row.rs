//! A row that holds a file or a folder, with one button to choose it and to clear it.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::prelude::*;
use crate::widgets::file_chooser::Question;

/// `blank` is shown while nothing is chosen. `question` makes the dialog from a title and a verb.
pub fn new(
    title: String,
    blank: String,
    question: fn(&str, &str) -> Question,
    changed: impl Fn(Option<PathBuf>) + 'static,
) -> adw::ActionRow {
    let row = adw::ActionRow::builder().title(title).build();
    let button = gtk::Button::builder().valign(Align::Center).build();
    row.add_suffix(&button);
    let state = Rc::new(PathRow {
        row: row.clone(),
        button: button.clone(),
        blank,
        has_path: Cell::new(false),
        changed: Box::new(changed),
    });
    state.show(None);
    button.connect_clicked(move |button| {
        if state.has_path.get() {
            state.change(None);
        } else if let Some(window) = button.toplevel_window() {
            let state = state.clone();
            question(&state.row.title(), &tr!("Choose"))
                .ask(&window, move |path| state.change(Some(path)));
        }
    });
    row
}

struct PathRow {
    row: adw::ActionRow,
    button: gtk::Button,
    blank: String,
    has_path: Cell<bool>,
    changed: Box<dyn Fn(Option<PathBuf>)>,
}

impl PathRow {
    fn change(&self, path: Option<PathBuf>) {
        self.show(path.as_ref());
        (self.changed)(path);
    }

    fn show(&self, path: Option<&PathBuf>) {
        let (text, verb) = match path {
            Some(path) => (path.display().to_string(), tr!("Clear")),
            None => (self.blank.clone(), tr!("Choose…")),
        };
        self.has_path.set(path.is_some());
        self.row.set_subtitle(&glib::markup_escape_text(&text));
        self.button.set_label(&verb);
        self.button.set_accessible_name(&format!("{}: {verb}", self.row.title()));
    }
}
