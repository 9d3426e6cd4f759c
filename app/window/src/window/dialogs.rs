//! The few windows of their own. Each is made when it is first opened, and kept.

use std::cell::OnceCell;

use super::help::Help;
use super::parts::Parts;
use super::people::PeopleWindow;
use super::shortcuts;
use crate::preferences::PreferencesWindow;
use crate::prelude::*;

#[derive(Default)]
pub struct Dialogs {
    preferences: OnceCell<Controller<PreferencesWindow>>,
    people: OnceCell<Controller<PeopleWindow>>,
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

    pub fn people(&self, parts: &Parts) {
        let shell = &parts.context.shell;
        let dialog = self.people.get_or_init(|| {
            PeopleWindow::builder().launch((parts.people.clone(), shell.clone())).detach()
        });
        present(dialog.widget(), &shell.window);
    }

    /// Drops the windows that hold a person's stores.
    pub fn forget_person(&mut self) {
        if let Some(preferences) = self.preferences.take() {
            preferences.widget().destroy();
        }
    }

    pub fn help(&self, parent: &adw::ApplicationWindow) {
        let help = self.help.get_or_init(Help::new);
        help.show_index();
        present(&help.window, parent);
    }
}

fn present(dialog: &impl IsA<gtk::Window>, parent: &adw::ApplicationWindow) {
    let (width, height) = dialog.default_size();
    dialog.set_default_size(width.min(parent.width()), height);
    dialog.set_transient_for(Some(parent));
    dialog.present();
}
