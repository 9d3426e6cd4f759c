//! Files from the user: chosen in a dialog, or dropped on a window.

use std::path::PathBuf;

use gtk::prelude::*;
use gtk::{gdk, gio};
use tr::tr;

pub struct Question {
    action: gtk::FileChooserAction,
    title: String,
    verb: String,
    name: Option<String>,
    /// The name and the extension of each kind of file.
    kinds: Vec<(String, &'static str)>,
}

impl Question {
    pub fn new(action: gtk::FileChooserAction, title: String, verb: String) -> Question {
        Question { action, title, verb, name: None, kinds: Vec::new() }
    }

    /// Suggests a name for a new file.
    pub fn named(self, name: String) -> Question {
        Question { name: Some(name), ..self }
    }

    pub fn of_kinds(self, kinds: impl IntoIterator<Item = (String, &'static str)>) -> Question {
        Question { kinds: kinds.into_iter().collect(), ..self }
    }
}

/// Asks for a file or a folder.
pub fn ask(parent: &impl IsA<gtk::Window>, question: Question, chosen: impl Fn(PathBuf) + 'static) {
    let Question { action, title, verb, name, kinds } = question;
    let chooser = gtk::FileChooserNative::new(
        Some(&title),
        Some(parent),
        action,
        Some(&verb),
        Some(&tr!("Cancel")),
    );
    chooser.set_modal(true);
    if let Some(name) = &name {
        chooser.set_current_name(name);
    }
    for (kind, extension) in kinds {
        let filter = gtk::FileFilter::new();
        filter.set_name(Some(&format!("{kind} (.{extension})")));
        filter.add_suffix(extension);
        chooser.add_filter(&filter);
        if name.as_ref().is_some_and(|name| name.ends_with(extension)) {
            chooser.set_filter(&filter);
        }
    }
    // A native dialog closes with its last reference, so it holds one until it is answered.
    let alive = std::cell::Cell::new(Some(chooser.clone()));
    chooser.connect_response(move |chooser, response| {
        if response == gtk::ResponseType::Accept
            && let Some(path) = chooser.file().and_then(|file| file.path())
        {
            chosen(path);
        }
        alive.take();
    });
    chooser.show();
}

pub fn accept_drops(
    window: &impl IsA<gtk::Window>,
    dropped: impl Fn(&gtk::Window, PathBuf) + 'static,
) {
    let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
    let parent = window.as_ref().downgrade();
    target.connect_drop(move |_, value, _, _| {
        let file = value.get::<gio::File>().ok().and_then(|file| file.path());
        let Some((parent, file)) = parent.upgrade().zip(file) else { return false };
        dropped(&parent, file);
        true
    });
    window.as_ref().add_controller(target);
}
