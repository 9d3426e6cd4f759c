//! Files from the user: chosen in a dialog, or dropped on a window.

use std::path::PathBuf;

use gtk::prelude::*;
use gtk::{gdk, gio};
use tr::tr;

/// A dialog that asks for a file or a folder.
pub struct Question(gtk::FileChooserNative);

pub fn open(title: &str, verb: &str) -> Question {
    Question::new(gtk::FileChooserAction::Open, title, verb)
}

pub fn folder(title: &str, verb: &str) -> Question {
    Question::new(gtk::FileChooserAction::SelectFolder, title, verb)
}

/// Suggests `name`, and offers `kinds`: the name and the extension of each kind of file.
pub fn save(
    title: &str,
    verb: &str,
    name: &str,
    kinds: impl IntoIterator<Item = (String, &'static str)>,
) -> Question {
    let Question(chooser) = Question::new(gtk::FileChooserAction::Save, title, verb);
    chooser.set_current_name(name);
    for (kind, extension) in kinds {
        let filter = gtk::FileFilter::new();
        filter.set_name(Some(&format!("{kind} (.{extension})")));
        filter.add_suffix(extension);
        chooser.add_filter(&filter);
        if name.ends_with(extension) {
            chooser.set_filter(&filter);
        }
    }
    Question(chooser)
}

impl Question {
    fn new(action: gtk::FileChooserAction, title: &str, verb: &str) -> Question {
        Question(gtk::FileChooserNative::new(
            Some(title),
            gtk::Window::NONE,
            action,
            Some(verb),
            Some(&tr!("Cancel")),
        ))
    }

    pub fn ask(self, parent: &impl IsA<gtk::Window>, chosen: impl FnOnce(PathBuf) + 'static) {
        self.show(parent, |chooser| {
            if let Some(path) = chooser.file().and_then(|file| file.path()) {
                chosen(path);
            }
        });
    }

    pub fn ask_for_several(
        self,
        parent: &impl IsA<gtk::Window>,
        chosen: impl FnOnce(Vec<PathBuf>) + 'static,
    ) {
        self.0.set_select_multiple(true);
        self.show(parent, |chooser| {
            chosen(
                chooser
                    .files()
                    .iter::<gio::File>()
                    .flatten()
                    .filter_map(|file| file.path())
                    .collect(),
            );
        });
    }

    fn show(
        self,
        parent: &impl IsA<gtk::Window>,
        accepted: impl FnOnce(gtk::FileChooserNative) + 'static,
    ) {
        let Question(chooser) = self;
        chooser.set_transient_for(Some(parent));
        chooser.set_modal(true);
        // A native dialog closes with its last reference, so it holds one until it is answered.
        let alive = chooser.clone();
        let answer = super::once(move |response| {
            if response == gtk::ResponseType::Accept {
                accepted(alive);
            }
        });
        chooser.connect_response(move |_, response| answer(response));
        chooser.show();
    }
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
