//! Installing a plugin, from the file chooser or from a drop on a window.

use std::path::{Path, PathBuf};

use adw::prelude::*;
use gtk::{gdk, gio};
use inarow_core::host::{FileKind, user_folder};

use crate::ui::confirm;

pub fn accept_drops(window: &impl IsA<gtk::Window>, folder: PathBuf) {
    let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
    let parent = window.as_ref().downgrade();
    target.connect_drop(move |_, value, _, _| {
        let file = value.get::<gio::File>().ok().and_then(|file| file.path());
        parent.upgrade().zip(file).inspect(|(parent, file)| offer(parent, &folder, file)).is_some()
    });
    window.as_ref().add_controller(target);
}

/// Nothing of the file runs before the user has agreed.
pub fn offer(parent: &gtk::Window, folder: &Path, file: &Path) {
    let name = file.file_name().unwrap_or_default().display();
    if let Err(fault) = FileKind::of(file) {
        return confirm::tell(parent, "Not a Plugin", &format!("{name} {fault}."));
    }
    let replaces = if user_folder::destination(folder, file).exists() {
        " It will replace the plugin file of the same name."
    } else {
        ""
    };
    let body = format!(
        "{name} is a program. It will run with your rights, and can read or change any of your files. \
         Install it only if you trust where it came from.{replaces}"
    );
    let (window, folder, file) = (parent.clone(), folder.to_owned(), file.to_owned());
    confirm::ask(parent, "Install This Plugin?", &body, "Install", move || {
        let (window, folder, file) = (window.clone(), folder.clone(), file.clone());
        relm4::spawn_local(async move {
            if let Ok(Err(error)) =
                gio::spawn_blocking(move || user_folder::install(&folder, &file)).await
            {
                confirm::tell(&window, "The Plugin Was Not Installed", &error.to_string());
            }
        });
    });
}
