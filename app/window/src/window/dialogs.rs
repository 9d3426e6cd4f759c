//! The few windows of their own. Each is made when it is first opened, and kept.

use std::cell::OnceCell;

use inarow_coach::Motif;

use super::help::Help;
use super::parts::Parts;
use super::shortcuts;
use crate::preferences::PreferencesWindow;
use crate::prelude::*;

#[derive(Default)]
pub struct Dialogs {
    preferences: OnceCell<Controller<PreferencesWindow>>,
    shortcuts: OnceCell<adw::Window>,
    help: OnceCell<Help>,
}

impl Dialogs {
    pub fn preferences(&self, parts: &Parts) {
        let dialog = self.preferences.get_or_init(|| {
            let init = (parts.context.clone(), parts.library.clone(), parts.journal.clone());
            PreferencesWindow::builder().launch(init).detach()
        });
        present(dialog.widget(), &parts.context.shell.window);
    }

    pub fn shortcuts(&self, parent: &adw::ApplicationWindow) {
        present(self.shortcuts.get_or_init(shortcuts::window), parent);
    }

    pub fn help(&self, parent: &adw::ApplicationWindow, motif: Option<Motif>) {
        let help = self.help.get_or_init(Help::new);
        match motif {
            Some(motif) => help.explain(motif),
            None => help.show_index(),
        }
        present(&help.window, parent);
    }
}

fn present(dialog: &impl IsA<gtk::Window>, parent: &adw::ApplicationWindow) {
    dialog.set_transient_for(Some(parent));
    dialog.present();
}
