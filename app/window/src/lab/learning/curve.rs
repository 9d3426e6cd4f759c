//! The card of the learning curve.

use inarow_model::lab::learning::Chart;

use super::plot::{self, Series};
use crate::board::paint::Canvas;
use crate::prelude::*;

pub struct Curve {
    pub chart: Chart,
}

#[relm4::component(pub)]
impl SimpleComponent for Curve {
    type Init = ();
    type Input = Chart;
    /// The user wants to begin again from nothing.
    type Output = ();

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,
            set_css_classes: &["card", "padded"],

            gtk::Box {
                set_spacing: 6,

                layout::line("heading") -> gtk::Label {
                    set_label: &tr!("Learning Curve"),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("New Run…"),
                    set_tooltip: &tr!("Begin again from nothing, and keep this curve to compare"),
                    #[watch]
                    set_sensitive: !model.chart.exam_caption.is_empty(),
                    output_on_click: (&sender, || ()),
                },
            },
            layout::picture(&tr!("Share of the points, game by game")) -> gtk::DrawingArea {
                set_content_height: 150,
                set_vexpand: true,
                #[watch]
                set_draw_func: plot::drawing(model.chart.clone()),
            },
            #[template]
            Key(Series::Exam) {
                #[watch]
                set_visible: !model.chart.exam_caption.is_empty(),
                #[template_child]
                text {
                    #[watch]
                    set_label: &model.chart.exam_caption,
                },
            },
            #[template]
            Key(Series::Training) {
                #[template_child]
                text {
                    #[watch]
                    set_label: &model.chart.training_caption,
                },
            },
            #[template]
            Key(Series::Earlier) {
                #[watch]
                set_visible: !model.chart.earlier_caption.is_empty(),
                #[template_child]
                text {
                    #[watch]
                    set_label: &model.chart.earlier_caption,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Curve { chart: Chart::default() };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, chart: Chart, _: ComponentSender<Self>) {
        self.chart = chart;
    }
}

/// A line of the legend.
#[relm4::widget_template(pub)]
impl WidgetTemplate for Key {
    type Init = Series;

    view! {
        gtk::Box {
            set_spacing: 6,

            layout::decoration(24, 16) -> gtk::DrawingArea {
                set_valign: Align::Start,
                set_draw_func: move |_, cairo, _, _| init.draw(Canvas(cairo), &[(3.0, 8.0), (21.0, 8.0)]),
            },
            #[name = "text"]
            layout::paragraph("caption") -> gtk::Label {
                set_hexpand: true,
            },
        }
    }
}
