//! The results by game and players.

use inarow_model::games::ResultLine;

use crate::prelude::*;

fn row(line: &ResultLine) -> gtk::Box {
    relm4::view! {
        row = gtk::Box {
            set_orientation: Vertical,
            set_spacing: 3,

            layout::line("heading") -> gtk::Label {
                set_margin_top: 9,
                set_margin_bottom: 3,
                set_label_or_hide: line.heading.as_deref().unwrap_or_default(),
            },
            gtk::Box {
                layout::line("") -> gtk::Label {
                    set_label: &line.players,
                    set_tooltip: &line.players,
                },
                gtk::Label {
                    set_label: &format!("{:.0}%", 100.0 * line.tally.score()),
                    set_tooltip: &tr!("Share of the points"),
                    set_css_classes: &["numeric", "dim-label"],
                },
            },
            gtk::ProgressBar {
                set_fraction: line.tally.score(),
                set_accessible_name: &tr!("Share of the points"),
            },
            layout::line("caption dim-label") -> gtk::Label {
                set_label: &wording::tally(line.tally),
            },
        }
    }

    row
}

pub struct Results {
    lines: Vec<ResultLine>,
    rows: gtk::Box,
}

#[relm4::component(pub)]
impl SimpleComponent for Results {
    type Init = ();
    type Input = Vec<ResultLine>;
    type Output = ();

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: PolicyType::Never,
            set_width_request: 300,
            set_hexpand: false,
            add_css_class: "form",

            gtk::Box {
                set_orientation: Vertical,
                set_margin_all: 18,

                layout::line("title-3") -> gtk::Label {
                    set_label: &tr!("Results"),
                },
                layout::paragraph("dim-label") -> gtk::Label {
                    set_label: &tr!("No game has been finished yet."),
                    set_margin_top: 6,
                    #[watch]
                    set_visible: model.lines.is_empty(),
                },
                #[local_ref]
                rows -> gtk::Box {
                    set_orientation: Vertical,
                    set_spacing: 12,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Results { lines: Vec::new(), rows: gtk::Box::default() };
        let rows = &model.rows;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, wanted: Vec<ResultLine>, _: ComponentSender<Self>) {
        if self.lines != wanted {
            self.rows.remove_all();
            for line in &wanted {
                self.rows.append(&row(line));
            }
            self.lines = wanted;
        }
    }
}
