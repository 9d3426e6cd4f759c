//! Quitting, or handing the window to another person, which first makes sure that no game would be lost.

use std::sync::Arc;

use inarow_model::library::Saver;
use inarow_store::PersonId;

use crate::prelude::*;
use crate::shared::{Request, background};
use crate::transfer::Transfer;

/// Writes what is unsaved, and then leaves or asks what to do about the rest. `next` takes the window.
pub fn begin(saver: Arc<Saver>, transfer: Transfer, next: Option<PersonId>) {
    background::run(
        move || saver.finish(),
        move |is_written| {
            if is_written || transfer.library.unsaved_work().is_empty() {
                transfer.context.shell.request(Request::Leave(next));
            } else {
                ask(transfer, next);
            }
        },
    );
}

fn ask(transfer: Transfer, next: Option<PersonId>) {
    let count = transfer.library.unsaved_work().len();
    let body = tr!(
        "{n} game has moves or notes that could not be stored. Save it to a file, or they will be lost."
            | "{n} games have moves or notes that could not be stored. Save them to a file, or they will be lost."
                % count
    );
    let dialog = confirm::question(
        &transfer.context.shell.window,
        &tr!("Save Changes?"),
        &body,
        &[("discard", &tr!("Discard")), ("save", &tr!("Save As…"))],
    );
    dialog.set_response_appearance("discard", adw::ResponseAppearance::Destructive);
    dialog.set_response_appearance("save", adw::ResponseAppearance::Suggested);

    dialog.connect_response(None, move |_, response| match response {
        "discard" => transfer.context.shell.request(Request::Leave(next)),
        "save" => {
            let shell = transfer.context.shell.clone();
            transfer.rescue_unsaved(move || shell.request(Request::Leave(next)));
        }
        _ => {}
    });
    dialog.present();
}
