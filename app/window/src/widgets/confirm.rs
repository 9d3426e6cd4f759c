//! Dialogs that ask or tell the user something.

use adw::prelude::*;
use inarow_model::wording;
use tr::tr;

/// Makes a dialog with Cancel and `responses`, each an id and a label. Enter chooses the last.
pub fn question(
    parent: &impl IsA<gtk::Window>,
    heading: &str,
    body: &str,
    responses: &[(&str, &str)],
) -> adw::MessageDialog {
    let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
    dialog.add_response("cancel", &tr!("Cancel"));
    dialog.add_responses(responses);
    dialog.set_default_response(responses.last().map(|&(id, _)| id));
    dialog.set_close_response("cancel");
    dialog
}

/// Shows `fields` in a dialog, and calls `open` if the user presses Open.
pub fn ask_to_open(
    parent: &impl IsA<gtk::Window>,
    heading: &str,
    body: &str,
    fields: &impl IsA<gtk::Widget>,
    open: impl FnOnce() + 'static,
) -> adw::MessageDialog {
    let dialog = question(parent, heading, body, &[("open", &tr!("Open"))]);
    dialog.set_response_appearance("open", adw::ResponseAppearance::Suggested);
    dialog.set_extra_child(Some(fields));
    on_response(&dialog, "open", open);
    dialog.present();
    dialog
}

pub fn on_response(dialog: &adw::MessageDialog, response: &str, then: impl FnOnce() + 'static) {
    let then = super::once(|()| then());
    dialog.connect_response(Some(response), move |_, _| then(()));
}

/// Asks before a risky step, and calls `proceed` if the user presses `verb`.
pub fn ask(
    parent: &impl IsA<gtk::Window>,
    heading: &str,
    body: &str,
    verb: &str,
    proceed: impl FnOnce() + 'static,
) {
    let dialog = question(parent, heading, body, &[("proceed", verb)]);
    dialog.set_response_appearance("proceed", adw::ResponseAppearance::Destructive);
    dialog.set_default_response(Some("cancel"));
    on_response(&dialog, "proceed", proceed);
    dialog.present();
}

/// Asks before a collection or a set of problems is removed.
pub fn ask_to_remove_shared(
    parent: &impl IsA<gtk::Window>,
    name: &str,
    remove: impl FnOnce() + 'static,
) {
    let heading = tr!("Remove “{name}”?", name = wording::isolated(name));
    let body = tr!("It goes for everyone at this computer. The files that it was made from stay.");
    ask(parent, &heading, &body, &tr!("Remove"), remove);
}

pub fn tell(parent: &impl IsA<gtk::Window>, heading: &str, body: &str) {
    let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
    dialog.add_response("close", &tr!("Close"));
    dialog.present();
}

/// Tells the user something that has a list of details, which may be long.
pub fn tell_list(parent: &impl IsA<gtk::Window>, heading: &str, body: &str, lines: &[String]) {
    const MOST_LINES: usize = 500;
    let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
    if !lines.is_empty() {
        let mut text = lines[..lines.len().min(MOST_LINES)].join("\n");
        if lines.len() > MOST_LINES {
            text += "\n…";
        }
        let label = super::layout::paragraph("");
        label.set_label(&inarow_base::plain_text::lines(&text));
        let list =
            gtk::ScrolledWindow::builder().child(&label).hscrollbar_policy(gtk::PolicyType::Never);
        let list = list.propagate_natural_height(true).max_content_height(220).width_request(260);
        dialog.set_extra_child(Some(&list.build()));
    }
    dialog.add_response("close", &tr!("Close"));
    dialog.present();
}

/// Says why a change that the user asked for was not made.
pub fn tell_unchanged(parent: &impl IsA<gtk::Window>, reason: &str) {
    tell(parent, &tr!("Nothing Was Changed"), reason);
}
