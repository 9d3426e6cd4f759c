//! The results by game and players.

use std::cmp::Reverse;
use std::sync::Arc;

use gtk::prelude::*;
use inarow_game::Tally;
use inarow_host::Catalog;
use inarow_store::{Look, Pairing, Scores};
use relm4::prelude::*;
use tr::tr;

use crate::board::appearance::Appearance;
use crate::widgets::accessible::Accessible;
use crate::widgets::layout;
use crate::wording::{self, Roster};

/// Those who have played each other least are left out past this many.
const MOST_ROWS: usize = 100;

#[derive(PartialEq)]
struct Line {
    /// The game's name, over its first line.
    heading: Option<String>,
    players: String,
    tally: Tally,
}

#[relm4::factory]
impl FactoryComponent for Line {
    type Init = Line;
    type Input = ();
    type Output = ();
    type CommandOutput = ();
    type ParentWidget = gtk::Box;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 3,

            layout::line() -> gtk::Label {
                set_margin_top: 9,
                set_margin_bottom: 3,
                add_css_class: "heading",
                set_visible: self.heading.is_some(),
                set_label: self.heading.as_deref().unwrap_or_default(),
            },
            gtk::Box {
                layout::line() -> gtk::Label {
                    set_label: &self.players,
                    set_tooltip: &self.players,
                },
                gtk::Label {
                    set_label: &format!("{:.0}%", 100.0 * self.tally.score()),
                    set_tooltip: &tr!("Share of the points"),
                    set_css_classes: &["numeric", "dim-label"],
                },
            },
            gtk::ProgressBar {
                set_fraction: self.tally.score(),
                set_accessible_name: &tr!("Share of the points"),
            },
            layout::line() -> gtk::Label {
                set_label: &wording::tally(self.tally),
                set_css_classes: &["caption", "dim-label"],
            },
        }
    }

    fn init_model(line: Line, _: &DynamicIndex, _: FactorySender<Self>) -> Line {
        line
    }
}

pub struct Results {
    lines: FactoryVecDeque<Line>,
}

#[relm4::component(pub)]
impl SimpleComponent for Results {
    type Init = ();
    type Input = (Scores, Arc<Catalog>);
    type Output = ();

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: gtk::PolicyType::Never,
            set_width_request: 300,
            set_hexpand: false,
            add_css_class: "form",

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_margin_all: 18,

                layout::line() -> gtk::Label {
                    set_label: &tr!("Results"),
                    add_css_class: "title-3",
                },
                layout::paragraph() -> gtk::Label {
                    set_label: &tr!("No game has been finished yet."),
                    set_margin_top: 6,
                    add_css_class: "dim-label",
                    #[watch]
                    set_visible: model.lines.is_empty(),
                },
                #[local_ref]
                lines -> gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 12,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Results { lines: FactoryVecDeque::builder().launch_default().detach() };
        let lines = model.lines.widget();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, (Scores(scores), catalog): Self::Input, _: ComponentSender<Self>) {
        let mut scores = Vec::from_iter(scores);
        scores.sort_by(|(one, its), (other, their)| {
            let rank = |Pairing { rules, players }: &Pairing, games| {
                (Reverse(games), *rules, players.first.clone(), players.second.clone())
            };
            rank(one, its.tally.games()).cmp(&rank(other, their.tally.games()))
        });
        scores.truncate(MOST_ROWS);
        scores.sort_by_key(|(pairing, _)| pairing.rules);
        let mut last_rules = None;
        let wanted =
            Vec::from_iter(scores.into_iter().map(|(Pairing { rules, players }, score)| {
                let roster = Roster {
                    players,
                    appearance: Appearance::plain(Look::Automatic, rules),
                    catalog: &catalog,
                };
                let heading =
                    (last_rules.replace(rules) != Some(rules)).then(|| wording::rules_name(rules));
                Line { heading, players: wording::versus(&roster.full_names()), tally: score.tally }
            }));
        if !self.lines.iter().eq(&wanted) {
            let mut lines = self.lines.guard();
            lines.clear();
            wanted.into_iter().for_each(|line| _ = lines.push_back(line));
        }
    }
}
