//! Quitting, which first makes sure that no game would be lost.

use std::rc::Rc;

use adw::prelude::*;
use tr::tr;

use crate::services::{Request, Services, in_background};
use crate::transfer;

/// Writes what is unsaved, and then closes the window or asks what to do about the rest.
pub fn begin(services: &Rc<Services>) {
    let saver = services.saver.clone();
    let services = services.clone();
    in_background(
        move || saver.finish(),
        move |is_written| {
            if is_written || services.library.unsaved_work().is_empty() {
                services.request(Request::Close);
            } else {
                ask(&services);
            }
        },
    );
}

fn ask(services: &Rc<Services>) {
    let count = services.library.unsaved_work().len();
    let body = tr!(
        "{n} game has moves or notes that could not be stored. Save it to a file, or they will be lost."
            | "{n} games have moves or notes that could not be stored. Save them to a file, or they will be lost."
                % count
    );
    let dialog =
        adw::MessageDialog::new(Some(&services.window), Some(&tr!("Save Changes?")), Some(&body));
    dialog.add_responses(&[
        ("cancel", &tr!("Cancel")),
        ("discard", &tr!("Discard")),
        ("save", &tr!("Save As…")),
    ]);
    dialog.set_response_appearance("discard", adw::ResponseAppearance::Destructive);
    dialog.set_response_appearance("save", adw::ResponseAppearance::Suggested);
    dialog.set_default_response(Some("save"));
    dialog.set_close_response("cancel");
    let services = services.clone();
    dialog.connect_response(None, move |_, response| match response {
        "discard" => services.request(Request::Close),
        "save" => {
            let owner = services.clone();
            transfer::rescue_unsaved(&services, move || owner.request(Request::Close));
        }
        _ => {}
    });
    dialog.present();
}
