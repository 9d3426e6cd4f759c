//! The results by game and players.

use gtk::prelude::*;
use inarow_model::games::ResultLine;
use inarow_model::wording;
use relm4::prelude::*;
use tr::tr;

use crate::widgets::accessible::Accessible;
use crate::widgets::layout;

struct Line(ResultLine);

#[relm4::factory]
impl FactoryComponent for Line {
    type Init = ResultLine;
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
                set_visible: self.0.heading.is_some(),
                set_label: self.0.heading.as_deref().unwrap_or_default(),
            },
            gtk::Box {
                layout::line() -> gtk::Label {
                    set_label: &self.0.players,
                    set_tooltip: &self.0.players,
                },
                gtk::Label {
                    set_label: &format!("{:.0}%", 100.0 * self.0.tally.score()),
                    set_tooltip: &tr!("Share of the points"),
                    set_css_classes: &["numeric", "dim-label"],
                },
            },
            gtk::ProgressBar {
                set_fraction: self.0.tally.score(),
                set_accessible_name: &tr!("Share of the points"),
            },
            layout::line() -> gtk::Label {
                set_label: &wording::tally(self.0.tally),
                set_css_classes: &["caption", "dim-label"],
            },
        }
    }

    fn init_model(line: ResultLine, _: &DynamicIndex, _: FactorySender<Self>) -> Line {
        Line(line)
    }
}

pub struct Results {
    lines: FactoryVecDeque<Line>,
}

#[relm4::component(pub)]
impl SimpleComponent for Results {
    type Init = ();
    type Input = Vec<ResultLine>;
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

    fn update(&mut self, wanted: Vec<ResultLine>, _: ComponentSender<Self>) {
        if !self.lines.iter().map(|line| &line.0).eq(&wanted) {
            let mut lines = self.lines.guard();
            lines.clear();
            for line in wanted {
                lines.push_back(line);
            }
        }
    }
}
