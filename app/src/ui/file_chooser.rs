use std::path::PathBuf;

use gtk::prelude::*;

/// Asks for a file or a folder. `name` is the one suggested for a new file.
pub fn ask(
    parent: &impl IsA<gtk::Window>,
    action: gtk::FileChooserAction,
    (title, verb, name): (&str, &str, Option<&str>),
    chosen: impl Fn(PathBuf) + 'static,
) {
    let chooser = gtk::FileChooserNative::new(Some(title), Some(parent), action, Some(verb), None);
    chooser.set_modal(true);
    name.inspect(|name| chooser.set_current_name(name));
    // A native dialog closes with its last reference, so it holds one until it is answered.
    let alive = std::cell::Cell::new(Some(chooser.clone()));
    chooser.connect_response(move |chooser, response| {
        let path = chooser.file().and_then(|file| file.path());
        path.into_iter().filter(|_| response == gtk::ResponseType::Accept).for_each(&chosen);
        alive.take();
    });
    chooser.show();
}
