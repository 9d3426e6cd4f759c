use gtk::prelude::*;

use super::{APP_ID, APP_NAME};

pub fn present(parent: &impl IsA<gtk::Window>) {
    adw::AboutWindow::builder()
        .transient_for(parent)
        .application_name(APP_NAME)
        .application_icon(APP_ID)
        .version(env!("CARGO_PKG_VERSION"))
        .developer_name("The In a Row authors")
        .comments("Tic-tac-toe, four in a row and five in a row, against a friend or an AI plugin.")
        .license_type(gtk::License::MitX11)
        .build()
        .present();
}
