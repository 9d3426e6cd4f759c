//! The windows beside the game. Each is made when it is first opened.

use std::sync::Arc;

use adw::prelude::*;
use inarow_core::form::Role;
use inarow_core::host::Catalog;
use relm4::prelude::*;

use super::{App, Message};
use crate::ui::about;
use crate::ui::help::Help;
use crate::ui::knowledge::{self, KnowledgePage, Surroundings};
use crate::ui::plugins::{self, PluginsPage};
use crate::ui::preferences::PreferencesWindow;
use crate::ui::tournament::{self, TournamentPage};

#[derive(Debug)]
pub enum Page {
    Knowledge,
    Tournament,
    Plugins,
    Preferences,
    Help,
    About,
}

#[derive(Default)]
pub struct Pages {
    knowledge: Option<Controller<KnowledgePage>>,
    tournament: Option<Controller<TournamentPage>>,
    plugins: Option<Controller<PluginsPage>>,
    preferences: Option<Controller<PreferencesWindow>>,
    help: Option<Controller<Help>>,
}

impl Pages {
    pub fn tell_plugins(&self, catalog: &Arc<Catalog>) {
        self.tell_knowledge(knowledge::Input::PluginsChanged(catalog.clone()));
        self.plugins.as_ref().inspect(|page| page.emit(plugins::Input::Show(catalog.clone())));
        self.tournament
            .as_ref()
            .inspect(|page| page.emit(tournament::Input::PluginsChanged(catalog.clone())));
    }

    pub fn tell_knowledge(&self, input: knowledge::Input) {
        self.knowledge.as_ref().inspect(|page| page.emit(input));
    }
}

impl App {
    pub(super) fn open(
        &mut self,
        page: Page,
        root: &adw::ApplicationWindow,
        sender: &ComponentSender<Self>,
    ) {
        let (Some(backend), pages) = (&self.backend, &mut self.pages) else { return };
        let (form, preferences) = (&self.settings.form, self.settings.preferences);
        let window: &gtk::Window = match page {
            Page::About => return about::present(root),
            Page::Help => pages
                .help
                .get_or_insert_with(|| Help::builder().launch(()).detach())
                .widget()
                .upcast_ref(),
            Page::Preferences => {
                let launch = || {
                    let window = PreferencesWindow::builder()
                        .launch((preferences, backend.knowledge.clone()));
                    window.forward(sender.input_sender(), Message::Preferences)
                };
                pages.preferences.get_or_insert_with(launch).widget().upcast_ref()
            }
            Page::Plugins => {
                let page = pages.plugins.get_or_insert_with(|| {
                    PluginsPage::builder().launch(backend.launcher.clone()).detach()
                });
                page.emit(plugins::Input::Show(self.catalog.clone()));
                page.widget().upcast_ref()
            }
            Page::Tournament => {
                let init = (backend.launcher.clone(), backend.knowledge.clone());
                let page = pages
                    .tournament
                    .get_or_insert_with(|| TournamentPage::builder().launch(init).detach());
                page.emit(tournament::Input::Open(
                    self.catalog.clone(),
                    form.rules(),
                    preferences.look,
                ));
                page.widget().upcast_ref()
            }
            Page::Knowledge => {
                let init = (backend.launcher.clone(), backend.knowledge.clone());
                let page = pages
                    .knowledge
                    .get_or_insert_with(|| KnowledgePage::builder().launch(init).detach());
                page.emit(knowledge::Input::Open(Surroundings {
                    catalog: self.catalog.clone(),
                    preferences,
                    rules: form.rules(),
                    opponent: form.engine(Role::Opponent, &self.catalog),
                }));
                page.widget().upcast_ref()
            }
        };
        // The larger pages can stand beside the board, or behind it.
        window.set_transient_for(
            Some(root).filter(|_| matches!(page, Page::Help | Page::Preferences)),
        );
        window.set_application(root.application().as_ref());
        window.present();
    }
}
