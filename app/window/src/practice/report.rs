//! The side panel: the game, the ratings, the next opponent, and the motifs most often missed.

use std::sync::Arc;

use ai_api::Rules;
use inarow_host::Catalog;
use inarow_model::Options;
use inarow_model::practice::{Event, Progress, Rating};
use inarow_store::micros_since_1970;

use super::chart;
use crate::prelude::*;

const MOST_MOTIFS: usize = 4;
/// A rating that is less sure than this is still a guess.
const SETTLED_DEVIATION: f64 = 150.0;

#[derive(Debug)]
pub struct State {
    pub progress: Progress,
    /// The games to choose from.
    pub games: Vec<Rules>,
    pub catalog: Arc<Catalog>,
}

pub struct Report {
    games: Picker<Rules>,
    puzzles: RatingRow,
    play: RatingRow,
    opponent: adw::ActionRow,
    motifs: gtk::ListBox,
}

struct RatingRow {
    row: gtk::ListBoxRow,
    title: String,
    number: gtk::Label,
    detail: gtk::Label,
    chart: gtk::DrawingArea,
}

#[relm4::component(pub)]
impl SimpleComponent for Report {
    type Init = ();
    type Input = State;
    type Output = Event;

    view! {
        gtk::ScrolledWindow {
            set_width_request: 304,
            set_hexpand: false,
            set_hscrollbar_policy: PolicyType::Never,
            add_css_class: "form",

            gtk::Box {
                set_orientation: Vertical,
                set_spacing: 12,
                set_margin_all: 12,

                layout::boxed_list() -> gtk::ListBox {
                    append: &model.games.row,
                    append: &study_row,
                },
                layout::boxed_list() -> gtk::ListBox {
                    append: &model.puzzles.row,
                    append: &model.play.row,
                    append: &model.opponent,
                },
                layout::paragraph("caption dim-label") -> gtk::Label {
                    set_label: &tr!("The scale is In a Row’s own. Games with hints or undo are not rated."),
                },
                layout::heading(&tr!("Most Often Missed")) -> gtk::Label {
                    #[watch]
                    set_visible: model.motifs.row_at_index(0).is_some(),
                },
                #[local_ref]
                motifs -> gtk::ListBox {
                    #[watch]
                    set_visible: model.motifs.row_at_index(0).is_some(),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let link = |title: String, input: fn() -> Event| {
            let page = sender.output_sender().clone();
            layout::link_row(&title, move || page.emit(input()))
        };
        let model = Report {
            games: Picker::new(tr!("Game"), sender.output_sender(), Event::Game),
            puzzles: RatingRow::new(tr!("Puzzle Rating")),
            play: RatingRow::new(tr!("Playing Rating")),
            opponent: link(tr!("Play Your Next Opponent"), || Event::Challenge),
            motifs: layout::boxed_list(),
        };
        let motifs = &model.motifs;
        let study_row = link(tr!("Empty Study Board"), || Event::StudyBoard);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, State { progress, games, catalog }: State, sender: ComponentSender<Self>) {
        let named = games.into_iter().map(|rules| (rules, wording::rules_name(rules))).collect();
        self.games.show(Options { named, chosen: Some(progress.rules) });
        let mut detail = vec![tr!("{n} solved" | "{n} solved" % progress.solved_count())];
        let due = progress.due(micros_since_1970()).len();
        if due > 0 {
            detail.push(tr!("{n} oversight to retry" | "{n} oversights to retry" % due));
        }
        self.puzzles.show(&progress.puzzle_ratings, detail.join(" · "));
        self.play.show(
            &progress.play_ratings,
            tr!("{n} rated game" | "{n} rated games" % progress.play_ratings.len() - 1),
        );

        let opponent = progress.next_opponent();
        self.opponent.set_visible(opponent.is_some());
        if let Some((engine, rating)) = opponent {
            let name = wording::engine_name(&catalog, &engine);
            self.opponent.set_subtitle(&glib::markup_escape_text(&format!("{name} · {rating}")));
        }
        layout::empty(&self.motifs);
        for (motif, count) in progress.missed_motifs().into_iter().take(MOST_MOTIFS) {
            let page = sender.output_sender().clone();
            let row = layout::link_row(&motif.title(), move || page.emit(Event::Explain(motif)));
            row.set_subtitle(&tr!("{n} time" | "{n} times" % count));
            self.motifs.append(&row);
        }
    }
}

impl RatingRow {
    fn new(title: String) -> RatingRow {
        relm4::view! {
            row = gtk::ListBoxRow {
                set_activatable: false,

                gtk::Grid {
                    add_css_class: "padded",

                    attach[0, 0, 1, 1] = &layout::line("") -> gtk::Label {
                        set_label: &title,
                    },
                    #[name = "detail"]
                    attach[0, 1, 1, 1] = &layout::paragraph("caption dim-label") -> gtk::Label,
                    #[name = "number"]
                    attach[1, 0, 1, 2] = &gtk::Label {
                        set_css_classes: &["title-2", "numeric"],
                    },
                    #[name = "chart"]
                    attach[0, 2, 2, 1] = &layout::decoration(0, 48) -> gtk::DrawingArea {
                        set_margin_top: 6,
                    },
                },
            }
        }
        RatingRow { row, title, number, detail, chart }
    }

    fn show(&self, ratings: &[Rating], detail: String) {
        let Some(now) = ratings.last() else { return };
        let doubt = if now.deviation > SETTLED_DEVIATION { "?" } else { "" };
        self.number.set_label(&format!("{:.0}{doubt}", now.rating));
        self.number.set_tooltip_text(Some(&tr!(
            "Give or take {points}",
            points = (2.0 * now.deviation).round()
        )));
        self.detail.set_label(&detail);
        self.chart.set_draw_func(chart::plot(ratings));
        self.row.set_accessible_name(&format!("{}: {:.0}", self.title, now.rating));
    }
}
