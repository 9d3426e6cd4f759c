//! A game in the list. Its picture is read from the store only once the row is drawn.

use std::cell::RefCell;
use std::rc::Rc;

use inarow_base::job::{Job, Queue};
use inarow_model::games::{Event, aids, facts, headline};
use inarow_model::library::Library;
use inarow_store::{GameId, Listed, SavedGame};

use crate::board::{Scene, picture};
use crate::prelude::*;
use crate::shared::{Context, background};

const PICTURE_SIDE: i32 = 64;

/// What all rows use.
pub struct Rows {
    pub context: Context,
    pub reader: Queue<Library>,
    pub page: Sender<Event>,
}

struct Row {
    rows: Rc<Rows>,
    /// The game that the row shows, and the job that reads its picture.
    game: RefCell<Option<(GameId, Option<Job>)>>,
    open: gtk::Button,
    picture: gtk::DrawingArea,
    headline: gtk::Label,
    facts: gtk::Label,
    when: gtk::Label,
}

pub fn factory(rows: Rows) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    let rows = Rc::new(rows);
    factory.connect_setup(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let (row, widget) = Row::new(rows.clone());
        item.set_activatable(false);
        item.set_child(Some(&widget));
        // The row's buttons take the focus. GTK 4.8 gives it a holder only after this set-up.
        widget.connect_map(|row| {
            if let Some(holder) = row.parent() {
                holder.set_focusable(false);
            }
        });
        item.connect_item_notify(move |item| {
            if let Some(object) = item.item().and_downcast::<glib::BoxedAnyObject>() {
                row.show(&object.borrow());
            }
        });
    });
    factory
}

impl Row {
    fn new(rows: Rc<Rows>) -> (Rc<Row>, gtk::Box) {
        relm4::view! {
            widget = gtk::Box {
                add_css_class: "card",

                #[name = "open"]
                gtk::Button {
                    set_hexpand: true,
                    set_css_classes: &["flat", "game"],

                    gtk::Box {
                        set_spacing: 12,

                        #[name = "picture"]
                        layout::decoration(PICTURE_SIDE, PICTURE_SIDE) -> gtk::DrawingArea,
                        gtk::Box {
                            set_orientation: Vertical,
                            set_spacing: 4,
                            set_valign: Align::Center,

                            #[name = "headline"]
                            layout::two_lines("heading") -> gtk::Label,
                            #[name = "facts"]
                            layout::two_lines("caption") -> gtk::Label,
                            #[name = "when"]
                            layout::two_lines("caption dim-label") -> gtk::Label,
                        },
                    },
                },
                #[name = "delete"]
                gtk::Button {
                    set_icon_name: "user-trash-symbolic",
                    set_icon_label: &tr!("Delete"),
                    set_valign: Align::Center,
                    set_css_classes: &["flat", "delete"],
                },
            }
        }
        let game = RefCell::default();
        let row = Rc::new(Row { rows, game, open, picture, headline, facts, when });
        row.report_clicks(&row.open, Event::Open);
        row.report_clicks(&delete, Event::Delete);
        (row, widget)
    }

    fn report_clicks(self: &Rc<Self>, button: &gtk::Button, event: fn(GameId) -> Event) {
        let row = Rc::downgrade(self);
        button.connect_clicked(move |_| {
            if let Some(row) = row.upgrade()
                && let Some((id, _)) = *row.game.borrow()
            {
                row.rows.page.emit(event(id));
            }
        });
    }

    fn show(self: &Rc<Self>, Listed { id, played_at, summary }: &Listed) {
        let catalog = self.rows.context.catalog();
        let headline = headline(summary, &catalog);
        let facts = facts(summary, &catalog);
        let when = date(*played_at).into_iter().chain(aids(summary.aids)).join(" · ");
        self.open.set_accessible_name(&headline);
        self.open.set_accessible_description(&format!("{facts}. {when}"));
        self.headline.set_label(&headline);
        self.facts.set_label(&facts);
        self.when.set_label(&when);
        if summary.ending.is_some() {
            self.open.set_tooltip(&tr!("Review"));
            self.facts.set_css_classes(&["caption"]);
        } else {
            self.open.set_tooltip(&tr!("Continue"));
            self.facts.set_css_classes(&["caption-heading", "accent"]);
        }
        self.game.replace(Some((*id, None)));
        let row = Rc::downgrade(self);
        self.picture.set_draw_func(move |area, _, _, _| {
            // The list keeps many more rows than it shows, and hides the rest.
            if area.is_mapped()
                && let Some(row) = row.upgrade()
            {
                row.read_picture();
            }
        });
    }

    fn read_picture(&self) {
        let Some((id, reading @ None)) = &mut *self.game.borrow_mut() else { return };
        let id = *id;
        let area = self.picture.clone();
        let look = self.rows.context.preferences().look;
        let facts = self.facts.clone();
        let results = background::calling(move |SavedGame { game, filing }| {
            let scene = Scene::plain(game.board().clone(), Appearance::of(look, &game, &filing));
            area.set_draw_func(picture::thumbnail(scene));
            if let Some(opening) = wording::opening_name(game.board()) {
                facts.set_label(&format!("{} · {opening}", facts.label()));
            }
        });
        *reading = Some(self.rows.reader.job(move |library, token| {
            if let Ok(Some(saved)) = library.get_played(id) {
                results.deliver(token, saved);
            }
        }));
    }
}

fn date(micros: u64) -> Option<String> {
    let moment = glib::DateTime::from_unix_local((micros / 1_000_000).try_into().ok()?).ok()?;
    Some(moment.format(&tr!("%Y-%m-%d %H:%M")).ok()?.into())
}
