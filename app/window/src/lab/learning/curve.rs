//! The card of the learning curve.

use gtk::prelude::*;
use inarow_model::lab::learning::Chart;
use relm4::prelude::*;
use tr::tr;

use super::plot::{self, Series};
use crate::board::paint::Canvas;
use crate::widgets::accessible::Accessible;
use crate::widgets::layout::{self, Shrinking};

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
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            set_css_classes: &["card", "padded"],

            gtk::Box {
                set_spacing: 6,

                layout::line() -> gtk::Label {
                    set_label: &tr!("Learning Curve"),
                    add_css_class: "heading",
                },
                gtk::Button {
                    set_shrinking_label: &tr!("New Run…"),
                    set_tooltip_text: Some(&tr!("Begin again from nothing, and keep this curve to compare")),
                    #[watch]
                    set_sensitive: !model.chart.exam_caption.is_empty(),
                    connect_clicked[sender] => move |_| sender.output_sender().emit(()),
                },
            },
            gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img).build() -> gtk::DrawingArea {
                set_accessible_name: &tr!("Share of the points, game by game"),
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
                set_valign: gtk::Align::Start,
                set_draw_func: move |_, cairo, _, _| init.draw(Canvas(cairo), &[(3.0, 8.0), (21.0, 8.0)]),
            },
            #[name = "text"]
            layout::paragraph() -> gtk::Label {
                set_hexpand: true,
                add_css_class: "caption",
            },
        }
    }
}
