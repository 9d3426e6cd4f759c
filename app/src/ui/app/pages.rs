//! The windows beside the game. Each is made when it is first opened.

use std::sync::Arc;

use adw::prelude::*;
use ai_api::BySide;
use inarow_core::game::form::Role;
use inarow_core::host::Catalog;
use inarow_core::play::session::FinishedGame;
use relm4::prelude::*;
use tr::tr;

use super::{App, Arrival, Message, Transfer};
use crate::ui::appearance::Appearance;
use crate::ui::history::{self, HistoryPage};
use crate::ui::knowledge::{self, KnowledgePage, Surroundings};
use crate::ui::plugins::{self, PluginsPage};
use crate::ui::preferences::{self, PreferencesWindow};
use crate::ui::review::{self, Coach, Retry, ReviewPage, Subject};
use crate::ui::tournament::{self, TournamentPage};
use crate::ui::{about, help, shortcuts, wording};

#[derive(Debug)]
pub enum Page {
    History,
    Knowledge,
    Tournament,
    Plugins,
    Preferences,
    Shortcuts,
    Help,
    About,
}

#[derive(Default)]
pub struct Pages {
    history: Option<Controller<HistoryPage>>,
    review: Option<Controller<ReviewPage>>,
    /// The game under review, while the plugins have yet to be asked who can analyse it.
    pub uncoached: Option<ai_api::Board>,
    knowledge: Option<Controller<KnowledgePage>>,
    tournament: Option<Controller<TournamentPage>>,
    plugins: Option<Controller<PluginsPage>>,
    preferences: Option<Controller<PreferencesWindow>>,
    shortcuts: Option<adw::Window>,
    help: Option<adw::Window>,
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

    pub fn tell_history(&self, input: history::Input) {
        self.history.as_ref().inspect(|page| page.emit(input));
    }

    pub fn tell_review(&self, input: review::Input) {
        self.review.as_ref().inspect(|page| page.emit(input));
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
        let (catalog, input) = (self.catalog.clone(), sender.input_sender());
        let engines = || backend.launcher.clone();
        let window: &gtk::Window = match page {
            Page::About => return about::present(root),
            Page::Help => pages.help.get_or_insert_with(help::window).upcast_ref(),
            Page::Shortcuts => pages.shortcuts.get_or_insert_with(shortcuts::window).upcast_ref(),
            Page::Preferences => {
                let page = pages.preferences.get_or_insert_with(|| {
                    let init = (preferences, backend.launcher.knowledge.clone());
                    PreferencesWindow::builder().launch(init).forward(input, Message::Preferences)
                });
                page.emit(preferences::Input::Coaches(catalog, self.settings.coach.clone()));
                page.widget().upcast_ref()
            }
            Page::History => {
                let page = pages.history.get_or_insert_with(|| {
                    HistoryPage::builder()
                        .launch(backend.history.clone())
                        .forward(input, Message::History)
                });
                page.emit(history::Input::Open(catalog, preferences.look));
                page.widget().upcast_ref()
            }
            Page::Plugins => {
                let page = pages.plugins.get_or_insert_with(|| {
                    PluginsPage::builder().launch(backend.launcher.clone()).detach()
                });
                page.emit(plugins::Input::Show(catalog));
                page.widget().upcast_ref()
            }
            Page::Tournament => {
                let page = pages
                    .tournament
                    .get_or_insert_with(|| TournamentPage::builder().launch(engines()).detach());
                page.emit(tournament::Input::Open(catalog, form.rules(), preferences.look));
                page.widget().upcast_ref()
            }
            Page::Knowledge => {
                let page = pages
                    .knowledge
                    .get_or_insert_with(|| KnowledgePage::builder().launch(engines()).detach());
                let (rules, opponent) = (form.rules(), form.engine(Role::Opponent, &catalog));
                page.emit(knowledge::Input::Open(Surroundings {
                    catalog,
                    preferences,
                    rules,
                    opponent,
                }));
                page.widget().upcast_ref()
            }
        };
        // The larger pages can stand beside the board, or behind it.
        let is_small = matches!(page, Page::Help | Page::Shortcuts | Page::Preferences);
        window.set_transient_for(Some(root).filter(|_| is_small));
        present(window);
    }

    /// Opens the review of a game from the history, or of the one on the board.
    pub(super) fn review(&mut self, game: Option<FinishedGame>, sender: &ComponentSender<Self>) {
        let subject = Box::new(self.subject(game));
        self.pages.uncoached = Some(subject.game.clone());
        let page = match self.pages.review.take() {
            Some(page) => {
                page.emit(review::Input::Open(subject));
                page
            }
            None => ReviewPage::builder().launch(subject).forward(sender.input_sender(), |retry| {
                let Retry(board, setup) = retry;
                Message::Transfer(Transfer::Offer(Box::new(Arrival::Retry(board, setup))))
            }),
        };
        present(self.pages.review.insert(page).widget().upcast_ref());
    }

    fn subject(&self, kept: Option<FinishedGame>) -> Subject {
        let preferences = self.settings.preferences;
        let (appearance, setup, game) = match kept {
            Some(kept) => {
                (Appearance::of(preferences.look, &kept.setup()), Some(kept.setup()), kept.board)
            }
            None => {
                let setup =
                    Some(self.session.setup().clone()).filter(|_| !self.session.is_borrowed());
                (self.appearance(), setup, self.session.board().clone())
            }
        };
        let names = match &setup {
            Some(setup) => wording::full_names(setup, appearance, &self.catalog),
            None => {
                let (named, piece) =
                    (self.record().names, |side| wording::piece_name(appearance.piece(side)));
                BySide::from_fn(|side| named[side].clone().unwrap_or_else(|| piece(side)))
            }
        };
        Subject { game, appearance, names, setup, preferences }
    }

    /// Gives the review its coach, once the plugins have been asked about its rules.
    pub(super) fn assign_coach(&mut self) {
        let is_surveyed = |game: &mut ai_api::Board| self.catalog.games.contains(&game.rules());
        let Some((game, backend)) =
            self.pages.uncoached.take_if(is_surveyed).zip(self.backend.as_ref())
        else {
            return;
        };
        let coach = self.coach_for(&game).map(|spec| Coach {
            name: wording::plugin_name(&self.catalog, &spec),
            spec,
            launcher: backend.launcher.clone(),
        });
        self.pages.tell_review(review::Input::Coach(
            coach.map(Box::new).ok_or(tr!("No plugin analyses this game.")),
        ));
    }
}

fn present(window: &gtk::Window) {
    window.set_application(Some(&relm4::main_application()));
    window.present();
}
