use adw::prelude::*;
use tr::tr;

/// Asks before a risky step, and calls `proceed` if the user presses `verb`.
pub fn ask(
    parent: &impl IsA<gtk::Window>,
    heading: &str,
    body: &str,
    verb: &str,
    proceed: impl Fn() + 'static,
) {
    let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
    dialog.add_responses(&[("cancel", &tr!("Cancel")), ("proceed", verb)]);
    dialog.set_response_appearance("proceed", adw::ResponseAppearance::Destructive);
    dialog.set_default_response(Some("cancel"));
    dialog.set_close_response("cancel");
    dialog.connect_response(Some("proceed"), move |_, _| proceed());
    dialog.present();
}

pub fn tell(parent: &impl IsA<gtk::Window>, heading: &str, body: &str) {
    let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
    dialog.add_response("close", &tr!("Close"));
    dialog.present();
}

/// Says why a change that the user asked for was not made.
pub fn tell_unchanged(parent: &impl IsA<gtk::Window>, reason: &str) {
    tell(parent, &tr!("Nothing Was Changed"), reason);
}
