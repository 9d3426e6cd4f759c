//! Installing a plugin, from the file chooser or from a drop on a window.

use std::path::Path;

use inarow_host::{FileKind, finding, sandbox, user_folder};

use crate::prelude::*;
use crate::shared::background;

/// Asks whether to install a plugin's file or folder. Nothing of it runs before the user has agreed.
pub fn offer(parent: &gtk::Window, folder: &Path, file: &Path) {
    let name = file.file_name().unwrap_or_default().display();
    if file.is_dir() {
        if finding::entry_points(file).is_empty() {
            let body = tr!("{name} holds no main.py, and no plugin that is named after it.", name);
            return confirm::tell(parent, &tr!("Not a Plugin"), &body);
        }
    } else if let Err(fault) = FileKind::of(file) {
        return confirm::tell(parent, &tr!("Not a Plugin"), &format!("{name} {fault}."));
    }
    let mut body = if sandbox::is_available() {
        tr!(
            "{name} is a program. It will run in a sandbox, away from your files and the network, \
             until you trust it.",
            name
        )
    } else {
        tr!(
            "This system cannot enforce the sandbox, so {name} will not run until you trust it.",
            name
        )
    };
    if user_folder::destination(folder, file).exists() {
        body = format!("{body} {}", tr!("It will replace the plugin of the same name."));
    }
    let window = parent.clone();
    let folder = folder.to_owned();
    let file = file.to_owned();
    confirm::ask(parent, &tr!("Install This Plugin?"), &body, &tr!("Install"), move || {
        background::run(
            move || user_folder::install(&folder, &file),
            move |installed| {
                if let Err(error) = installed {
                    confirm::tell(
                        &window,
                        &tr!("The Plugin Was Not Installed"),
                        &error.to_string(),
                    );
                }
            },
        );
    });
}
