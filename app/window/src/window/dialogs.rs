//! The few windows of their own. Each is made when it is first opened, and kept.

use std::cell::OnceCell;
use std::rc::Rc;

use adw::prelude::*;
use inarow_coach::Motif;
use relm4::prelude::*;

use super::help::Help;
use super::shortcuts;
use crate::preferences::PreferencesWindow;
use crate::services::Services;

#[derive(Default)]
pub struct Dialogs {
    preferences: OnceCell<Controller<PreferencesWindow>>,
    shortcuts: OnceCell<adw::Window>,
    help: OnceCell<Help>,
}

impl Dialogs {
    pub fn preferences(&self, services: &Rc<Services>) {
        let make = || PreferencesWindow::builder().launch(services.clone()).detach();
        present(self.preferences.get_or_init(make).widget(), services);
    }

    pub fn shortcuts(&self, services: &Services) {
        present(self.shortcuts.get_or_init(shortcuts::window), services);
    }

    pub fn help(&self, services: &Services, motif: Option<Motif>) {
        let help = self.help.get_or_init(Help::new);
        motif.map_or_else(|| help.show_index(), |motif| help.explain(motif));
        present(&help.window, services);
    }
}

fn present(dialog: &impl IsA<gtk::Window>, services: &Services) {
    dialog.set_transient_for(Some(&services.window));
    dialog.present();
}
