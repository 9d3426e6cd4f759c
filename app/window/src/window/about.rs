use crate::prelude::*;

pub const APP_ID: &str = "app.inarow.InARow";

pub fn present(parent: &impl IsA<gtk::Window>) {
    adw::AboutWindow::builder()
        .transient_for(parent)
        .application_name(wording::app_name())
        .application_icon(APP_ID)
        .version(env!("CARGO_PKG_VERSION"))
        .developer_name(tr!("The In a Row authors"))
        .comments(tr!(
            "Tic-tac-toe, four in a row and five in a row, against a friend or an AI plugin."
        ))
        .license_type(gtk::License::MitX11)
        .build()
        .present();
}
