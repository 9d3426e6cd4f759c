//! The History page: the finished games, and the results by game and opponent.

mod rows;

use std::sync::Arc;

use adw::prelude::*;
use inarow_core::game::Tally;
use inarow_core::host::Catalog;
use inarow_core::play::session::FinishedGame;
use inarow_core::store::{History, KeptGame, Look, Pairing, StoreError};
use relm4::prelude::*;
use rows::Rows;
use tr::tr;

use super::accessible::Accessible;
use super::{confirm, page, wording};

/// There can be any number, and each is a row of several widgets.
const GAMES_AT_A_TIME: usize = 12;

#[derive(Debug)]
pub enum Input {
    Open(Arc<Catalog>, Look),
    /// Games may have been added.
    Refresh,
    More,
    AskToDelete(KeptGame),
    AskToClear,
    /// One game, or all.
    Delete(Option<KeptGame>),
}

#[derive(Debug)]
pub enum Output {
    Review(FinishedGame),
    Replay(FinishedGame),
}

#[derive(Debug, Default)]
pub struct Contents {
    /// The latest.
    games: Vec<KeptGame>,
    total: u64,
    results: Vec<(Pairing, Tally)>,
}

#[derive(Debug)]
pub enum Finished {
    /// With the number of the read.
    Read(u64, Result<Contents, StoreError>),
    Deleted(Result<(), StoreError>),
}

pub struct HistoryPage {
    history: History,
    catalog: Arc<Catalog>,
    look: Look,
    wanted: usize,
    reads: u64,
    /// `None` until the first read is done.
    contents: Option<Contents>,
    trouble: Option<String>,
    games: gtk::ListBox,
    /// Holds a group for each game.
    results: gtk::Box,
}

#[relm4::component(pub)]
impl Component for HistoryPage {
    type Init = History;
    type Input = Input;
    type Output = Output;
    type CommandOutput = Finished;

    view! {
        page::window(&tr!("History"), (640, 720)) -> adw::Window {
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    #[wrap(Some)]
                    set_title_widget = &gtk::StackSwitcher {
                        set_stack: Some(&tabs),
                        set_accessible_name: &tr!("History"),
                        #[watch]
                        set_sensitive: model.total() > 0,
                    },
                    pack_start = &gtk::Button {
                        set_icon_name: "edit-clear-all-symbolic",
                        set_icon_label: &tr!("Clear History"),
                        #[watch]
                        set_sensitive: model.total() > 0,
                        connect_clicked => Input::AskToClear,
                    },
                },
                adw::StatusPage {
                    set_vexpand: true,
                    set_icon_name: Some("document-open-recent-symbolic"),
                    #[watch]
                    set_title: &if model.trouble.is_some() { tr!("History Cannot Be Read") } else { tr!("No Games Yet") },
                    #[watch]
                    set_description: Some(&gtk::glib::markup_escape_text(&model.trouble.clone().unwrap_or_else(|| {
                        tr!("Every game that you finish will appear here, to replay and review.")
                    }))),
                    #[watch]
                    set_visible: model.contents.is_some() && model.total() == 0,
                },
                #[name = "tabs"]
                gtk::Stack {
                    set_vexpand: true,
                    #[watch]
                    set_visible: model.total() > 0,

                    add_titled[None, &tr!("Games")] = &gtk::ScrolledWindow {
                        set_hscrollbar_policy: gtk::PolicyType::Never,
                        connect_edge_reached[sender] => move |_, edge| {
                            if edge == gtk::PositionType::Bottom {
                                sender.input(Input::More);
                            }
                        },

                        adw::Clamp {
                            gtk::Box {
                                set_orientation: gtk::Orientation::Vertical,
                                set_spacing: 12,
                                set_margin_all: 12,
                                set_margin_top: 18,

                                gtk::Label {
                                    set_xalign: 0.0,
                                    add_css_class: "heading",
                                    #[watch]
                                    set_label: &tr!("{n} Game" | "{n} Games" % model.total()),
                                },
                                append: &model.games,
                                gtk::Button {
                                    set_label: &tr!("Show More"),
                                    set_halign: gtk::Align::Center,
                                    add_css_class: "pill",
                                    #[watch]
                                    set_visible: model.total() > model.wanted as u64,
                                    connect_clicked => Input::More,
                                },
                            },
                        },
                    },
                    add_titled[None, &tr!("Results")] = &gtk::ScrolledWindow {
                        set_hscrollbar_policy: gtk::PolicyType::Never,

                        adw::Clamp {
                            set_child: Some(&model.results),
                        },
                    },
                },
            },
        }
    }

    fn init(
        history: History,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let results = gtk::Box::new(gtk::Orientation::Vertical, 18);
        results.set_margin_all(12);
        let model = HistoryPage {
            history,
            catalog: Arc::default(),
            look: Look::Automatic,
            wanted: GAMES_AT_A_TIME,
            reads: 0,
            contents: None,
            trouble: None,
            games: page::boxed_list(),
            results,
        };
        model.games.set_accessible_name(&tr!("Games"));
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let delete = |game: Option<KeptGame>| {
            let input = sender.input_sender().clone();
            move || input.emit(Input::Delete(game.clone()))
        };
        match input {
            Input::Open(catalog, look) => {
                (self.catalog, self.look, self.wanted) = (catalog, look, GAMES_AT_A_TIME);
                self.contents = None;
                self.read(&sender);
            }
            Input::Refresh if root.is_visible() => self.read(&sender),
            Input::More if self.total() > self.wanted as u64 => {
                self.wanted += GAMES_AT_A_TIME;
                self.read(&sender);
            }
            Input::Refresh | Input::More => {}
            Input::AskToDelete(game) => {
                let body = tr!("It will no longer count in the results. This cannot be undone.");
                confirm::ask(
                    root,
                    &tr!("Delete This Game?"),
                    &body,
                    &tr!("Delete"),
                    delete(Some(game)),
                );
            }
            Input::AskToClear => {
                let body = tr!("{n} game will be deleted, with its result. This cannot be undone."
                    | "{n} games will be deleted, with their results. This cannot be undone."
                        % self.total());
                confirm::ask(root, &tr!("Clear History?"), &body, &tr!("Clear"), delete(None));
            }
            Input::Delete(game) => {
                let history = self.history.clone();
                sender.spawn_oneshot_command(move || {
                    Finished::Deleted(
                        game.map_or_else(|| history.clear(), |it| history.delete(&it)),
                    )
                });
            }
        }
    }

    fn update_cmd(&mut self, finished: Finished, sender: ComponentSender<Self>, root: &Self::Root) {
        match finished {
            Finished::Read(number, _) if number != self.reads => {}
            Finished::Read(_, result) => {
                self.trouble = result.as_ref().err().map(wording::store_trouble);
                self.list(result.unwrap_or_default(), &sender);
            }
            Finished::Deleted(Ok(())) => self.read(&sender),
            Finished::Deleted(Err(error)) => {
                confirm::tell(root, &tr!("Nothing Was Changed"), &wording::store_trouble(&error))
            }
        }
    }
}

impl HistoryPage {
    fn total(&self) -> u64 {
        self.contents.as_ref().map_or(0, |contents| contents.total)
    }

    fn read(&mut self, sender: &ComponentSender<Self>) {
        self.reads += 1;
        let (history, wanted, number) = (self.history.clone(), self.wanted, self.reads);
        let read = move || {
            let games = history.latest(wanted)?;
            Ok(Contents { games, total: history.count()?, results: history.results()? })
        };
        sender.spawn_oneshot_command(move || Finished::Read(number, read()));
    }

    /// Rows that are still right stay, so that the list keeps its place and the focus.
    fn list(&mut self, contents: Contents, sender: &ComponentSender<Self>) {
        let rows = Rows { catalog: &self.catalog, look: self.look, page: sender };
        let mut listed = self.contents.take().map(|old| old.games).unwrap_or_default();
        if listed.is_empty() {
            page::empty(&self.games);
        }
        for index in (0..listed.len()).rev() {
            if !contents.games.contains(&listed[index]) {
                listed.remove(index);
                self.games.row_at_index(index as i32).inspect(|row| self.games.remove(row));
            }
        }
        for (index, game) in (0..).zip(&contents.games).filter(|(_, game)| !listed.contains(game)) {
            self.games.insert(&rows.game(game), index);
        }
        relm4::RelmRemoveAllExt::remove_all(&self.results);
        rows.results(&contents.results).for_each(|group| self.results.append(&group));
        self.contents = Some(contents);
    }
}
