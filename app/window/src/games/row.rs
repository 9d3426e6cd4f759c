//! A game in the list. Its picture is read from the store only once the row is drawn.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::glib;
use gtk::prelude::*;
use inarow_base::job::{Job, Queue};
use inarow_game::{Aids, GameResult, Reason};
use inarow_host::Catalog;
use inarow_model::library::Library;
use inarow_store::{GameId, GameSummary, Listed, Look, SavedGame};
use tr::tr;

use super::Input;
use crate::board::appearance::Appearance;
use crate::board::{Scene, picture};
use crate::services::Services;
use crate::widgets::accessible::Accessible;
use crate::widgets::layout;
use crate::wording::{self, Roster};

const PICTURE_SIDE: i32 = 64;

struct Row {
    services: Rc<Services>,
    reader: Rc<Queue<Library>>,
    /// The game that it shows, and the reading of its picture.
    game: RefCell<Option<(GameId, Option<Job>)>>,
    open: gtk::Button,
    picture: gtk::DrawingArea,
    headline: gtk::Label,
    facts: gtk::Label,
    when: gtk::Label,
}

pub fn factory(services: &Rc<Services>, page: &relm4::Sender<Input>) -> gtk::SignalListItemFactory {
    let (factory, services, page) =
        (gtk::SignalListItemFactory::new(), services.clone(), page.clone());
    let reader = Rc::new(Queue::new(services.library.clone()));
    factory.connect_setup(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let (row, widget) = Row::new(&services, &reader, &page);
        item.set_activatable(false);
        item.set_child(Some(&widget));
        // Its buttons take the focus instead. GTK 4.8 gives it a holder only after this set-up.
        widget.connect_map(|row| _ = row.parent().inspect(|holder| holder.set_focusable(false)));
        item.connect_item_notify(move |item| {
            let object = item.item().and_downcast::<glib::BoxedAnyObject>();
            object.inspect(|object| row.show(&object.borrow()));
        });
    });
    factory
}

impl Row {
    fn new(
        services: &Rc<Services>,
        reader: &Rc<Queue<Library>>,
        page: &relm4::Sender<Input>,
    ) -> (Rc<Row>, gtk::Box) {
        relm4::view! {
            widget = gtk::Box {
                add_css_class: "card",

                #[name = "open"]
                gtk::Button {
                    set_hexpand: true,
                    set_css_classes: &["flat", "game"],

                    gtk::Grid {
                        set_column_spacing: 12,
                        set_row_homogeneous: true,

                        #[name = "picture"]
                        attach[0, 0, 1, 3] = &layout::decoration(PICTURE_SIDE, PICTURE_SIDE) -> gtk::DrawingArea,
                        #[name = "headline"]
                        attach[1, 0, 1, 1] = &layout::line() -> gtk::Label {
                            add_css_class: "heading",
                        },
                        #[name = "facts"]
                        attach[1, 1, 1, 1] = &layout::line() -> gtk::Label {
                            add_css_class: "caption",
                        },
                        #[name = "when"]
                        attach[1, 2, 1, 1] = &layout::line() -> gtk::Label {
                            set_css_classes: &["caption", "dim-label"],
                        },
                    },
                },
                #[name = "delete"]
                gtk::Button {
                    set_icon_name: "user-trash-symbolic",
                    set_icon_label: &tr!("Delete"),
                    set_valign: gtk::Align::Center,
                    set_css_classes: &["flat", "delete"],
                },
            }
        }
        let (services, reader, game) = (services.clone(), reader.clone(), RefCell::default());
        let row = Rc::new(Row { services, reader, game, open, picture, headline, facts, when });
        for (button, message) in [(&row.open, Input::Open as fn(_) -> _), (&delete, Input::Delete)]
        {
            let (row, page) = (Rc::downgrade(&row), page.clone());
            button.connect_clicked(move |_| {
                let id = row.upgrade().and_then(|row| Some(row.game.borrow().as_ref()?.0));
                id.inspect(|&id| page.emit(message(id)));
            });
        }
        (row, widget)
    }

    fn show(self: &Rc<Self>, Listed { id, played_at, summary }: &Listed) {
        let catalog = self.services.catalog();
        let (headline, facts) = (headline(summary, &catalog), facts(summary, &catalog));
        let when =
            Vec::from_iter(date(*played_at).into_iter().chain(aids(summary.aids))).join(" · ");
        self.open.set_accessible_name(&headline);
        self.open.set_accessible_description(&format!("{facts}. {when}"));
        self.open.set_tooltip_text(Some(&if summary.ending.is_some() {
            tr!("Review")
        } else {
            tr!("Continue")
        }));
        self.headline.set_label(&headline);
        self.facts.set_label(&facts);
        self.facts.set_css_classes(if summary.ending.is_some() {
            &["caption"]
        } else {
            &["caption-heading", "accent"]
        });
        self.when.set_label(&when);
        self.game.replace(Some((*id, None)));
        let row = Rc::downgrade(self);
        self.picture.set_draw_func(move |area, _, _, _| {
            // The list keeps many more rows than it shows, and hides the rest.
            row.upgrade().filter(|_| area.is_mapped()).inspect(Row::read_picture);
        });
    }

    fn read_picture(self: &Rc<Self>) {
        let Some((id, reading @ None)) = &mut *self.game.borrow_mut() else { return };
        let (id, row, (sender, read)) = (*id, Rc::downgrade(self), relm4::channel());
        *reading = Some(
            self.reader
                .job(move |library, token| drop(sender.send((library.get_played(id), token)))),
        );
        relm4::spawn_local(async move {
            if let Some((Ok(Some(SavedGame { game, filing })), token)) = read.recv().await
                && let Some(row) = row.upgrade().filter(|_| !token.is_cancelled())
            {
                let appearance = Appearance::of(row.services.preferences().look, &game, &filing);
                row.picture.set_draw_func(picture::thumbnail(Scene::plain(
                    game.board().clone(),
                    appearance,
                )));
            }
        });
    }
}

fn roster<'a>(game: &GameSummary, catalog: &'a Catalog) -> Roster<'a> {
    let appearance = Appearance::plain(Look::Automatic, game.rules);
    Roster { players: game.players.clone(), appearance, catalog }
}

pub fn headline(game: &GameSummary, catalog: &Catalog) -> String {
    let roster = roster(game, catalog);
    let names = roster.full_names();
    let Some(ending) = &game.ending else { return wording::versus(&names) };
    match (roster.you(), ending.winner) {
        (Some(you), _) => {
            let opponent = &names[!you];
            match ending.result_for(you) {
                GameResult::Win => tr!("Won against {opponent}", opponent),
                GameResult::Loss => tr!("Lost to {opponent}", opponent),
                GameResult::Draw => tr!("Drew with {opponent}", opponent),
            }
        }
        (None, Some(side)) => {
            tr!("{winner} beat {loser}", winner = names[side], loser = names[!side])
        }
        (None, None) => tr!("Draw: {players}", players = wording::versus(&names)),
    }
}

/// The game, and anything about its end that its picture does not show.
pub fn facts(game: &GameSummary, catalog: &Catalog) -> String {
    let state = match &game.ending {
        None => Some(tr!("Unfinished")),
        Some(ending) if matches!(ending.reason, Some(Reason::Line | Reason::Full)) => None,
        Some(ending) => roster(game, catalog).reason(ending, game.rules),
    };
    Vec::from_iter([wording::rules_name(game.rules)].into_iter().chain(state)).join(" · ")
}

fn date(micros: u64) -> Option<String> {
    let moment = glib::DateTime::from_unix_local((micros / 1_000_000).try_into().ok()?).ok()?;
    Some(moment.format(&tr!("%Y-%m-%d %H:%M")).ok()?.into())
}

fn aids(Aids { hints, undo, set_up }: Aids) -> impl Iterator<Item = String> {
    let marks = [
        (hints, tr!("With hints")),
        (undo, tr!("With undo")),
        (set_up, tr!("From a given position")),
    ];
    marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark))
}
