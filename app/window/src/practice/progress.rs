//! How far a person has come: lessons, opponents, ratings, and the motifs most often missed.

use std::sync::Arc;

use inarow_coach::course::LessonLink;
use inarow_host::Catalog;
use inarow_model::practice::{Event, Part, Progress, Rating};
use inarow_store::micros_since_1970;

use super::chart;
use crate::prelude::*;

const MOST_MOTIFS: usize = 4;
/// A rating that is less sure than this is still a guess.
const SETTLED_DEVIATION: f64 = 150.0;

#[derive(Debug)]
pub struct State {
    pub progress: Progress,
    /// How many lessons are finished, and how many opponents beaten, in words.
    pub lessons: String,
    pub rungs: String,
    pub catalog: Arc<Catalog>,
}

pub struct Report {
    column: gtk::Box,
}

impl SimpleComponent for Report {
    type Init = ();
    type Input = State;
    type Output = Event;
    type Root = adw::Bin;
    type Widgets = ();

    fn init_root() -> adw::Bin {
        adw::Bin::new()
    }

    fn init((): (), root: adw::Bin, _: ComponentSender<Self>) -> ComponentParts<Self> {
        let (page, column) = layout::scrolling_column();
        root.set_child(Some(&page));
        ComponentParts { model: Report { column }, widgets: () }
    }

    fn update(
        &mut self,
        State { progress, lessons, rungs, catalog }: State,
        sender: ComponentSender<Self>,
    ) {
        let page = sender.output_sender();
        self.column.remove_all();
        let parts = layout::boxed_list();
        parts.append(&link(&lessons, "", page, || Event::Show(Part::Course)));
        parts.append(&link(&rungs, "", page, || Event::Show(Part::Ladder)));
        self.column.append(&parts);

        self.column.append(&ratings(&progress, &catalog, page));
        let note = layout::paragraph("caption dim-label");
        note.set_label(&tr!(
            "The scale is In a Row’s own. Games with hints or undo are not rated."
        ));
        self.column.append(&note);

        let motifs = layout::boxed_list();
        let missed = progress.missed_motifs().into_iter();
        let taught = missed
            .filter_map(|(it, count)| Some((it, count, LessonLink::to_motif(progress.rules, it)?)));
        for (motif, count, lesson) in taught.take(MOST_MOTIFS) {
            let detail = format!(
                "{} · {}",
                tr!("{n} time" | "{n} times" % count),
                wording::lesson_link(lesson)
            );
            motifs.append(&link(&motif.title(), &detail, page, move || Event::OpenLesson(lesson)));
        }
        if motifs.row_at_index(0).is_some() {
            self.column.append(&layout::heading(&tr!("Most Often Missed")));
            self.column.append(&motifs);
        }
    }
}

fn link(
    title: &str,
    detail: &str,
    page: &Sender<Event>,
    event: impl Fn() -> Event + 'static,
) -> adw::ActionRow {
    let page = page.clone();
    let row = layout::link_row(&glib::markup_escape_text(title), move || page.emit(event()));
    row.set_subtitle(&glib::markup_escape_text(detail));
    row
}

fn ratings(progress: &Progress, catalog: &Catalog, page: &Sender<Event>) -> gtk::ListBox {
    let list = layout::boxed_list();
    let mut detail = vec![tr!("{n} solved" | "{n} solved" % progress.solved_count())];
    let due = progress.due(micros_since_1970()).len();
    if due > 0 {
        detail.push(tr!("{n} oversight to retry" | "{n} oversights to retry" % due));
    }
    list.append(&rating_row(&tr!("Puzzle Rating"), &detail.join(" · "), &progress.puzzle_ratings));
    let games = tr!("{n} rated game" | "{n} rated games" % progress.play_ratings.len() - 1);
    list.append(&rating_row(&tr!("Playing Rating"), &games, &progress.play_ratings));
    if let Some((engine, rating)) = progress.next_opponent() {
        let detail =
            format!("{} · {rating}", wording::opponent_name(catalog, progress.rules, &engine));
        list.append(&link(&tr!("Play Your Next Opponent"), &detail, page, move || {
            Event::Challenge(engine.clone())
        }));
    }
    list
}

/// `ratings` begins with a newcomer's, which is shown only once something has changed it.
fn rating_row(title: &str, detail: &str, ratings: &[Rating]) -> gtk::ListBoxRow {
    relm4::view! {
        row = gtk::ListBoxRow {
            set_activatable: false,

            gtk::Grid {
                add_css_class: "padded",

                attach[0, 0, 1, 1] = &layout::paragraph("") -> gtk::Label {
                    set_hexpand: true,
                    set_label: title,
                },
                attach[0, 1, 1, 1] = &layout::paragraph("caption dim-label") -> gtk::Label {
                    set_label: detail,
                },
                #[name = "number"]
                attach[1, 0, 1, 2] = &gtk::Label {
                    set_label: "–",
                    set_css_classes: &["title-2", "numeric"],
                },
                attach[0, 2, 2, 1] = &layout::decoration(0, 48) -> gtk::DrawingArea {
                    set_margin_top: 6,
                    set_visible: ratings.len() > 1,
                    set_draw_func: chart::plot(ratings),
                },
            },
        }
    }
    if let [_, .., now] = ratings {
        let doubt = if now.deviation > SETTLED_DEVIATION { "?" } else { "" };
        number.set_label(&format!("{:.0}{doubt}", now.rating));
        number.set_tooltip(&tr!("Give or take {points}", points = (2.0 * now.deviation).round()));
        row.set_accessible_name(&format!("{title}: {:.0}", now.rating));
    } else {
        row.set_accessible_name(&format!("{title}: {}", tr!("none yet")));
    }
    row
}
