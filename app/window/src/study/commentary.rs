//! The card under the board, with the coach's comment.

use inarow_model::study::{Comment, Event, View};

use super::badge;
use crate::prelude::*;

#[derive(Debug, Default)]
pub struct Commentary {
    pub comment: Comment,
    pub view: View,
    /// What a person or a file says here.
    pub note: String,
    /// The moves by which the library has this position elsewhere.
    pub twin: Option<String>,
    pub is_narrow: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Commentary {
    type Init = ();
    type Input = Commentary;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,

            gtk::Box {
                set_spacing: 9,

                #[name = "heading"]
                gtk::Label {
                    set_wrap: true,
                    set_xalign: 0.0,
                    add_css_class: "heading",
                },
                #[name = "badge"]
                gtk::Label {
                    set_valign: Align::Center,
                },
                gtk::Button {
                    set_hexpand: true,
                    set_halign: Align::End,
                    set_css_classes: &["flat", "link", "twin"],
                    set_shrinking_label: &tr!("Also Reached Elsewhere"),
                    #[watch]
                    set_visible: model.twin.is_some(),
                    #[watch]
                    set_tooltip_text: model.twin.as_deref(),
                    output_on_click: (&sender, || Event::GoToTwin),
                },
            },
            layout::paragraph("") -> gtk::Label {
                set_vexpand: true,
                #[watch]
                set_label: &model.comment.text,
            },
            layout::paragraph("note") -> gtk::Label {
                set_ellipsize: EllipsizeMode::End,
                set_lines: 4,
                #[watch]
                set_visible: !model.note.is_empty(),
                #[watch]
                set_label: &model.note.split_whitespace().take(300).join(" "),
            },
            gtk::Box {
                set_spacing: 6,
                #[watch]
                set_orientation: if model.is_narrow { Vertical } else { Horizontal },

                gtk::Box {
                    set_spacing: 6,
                    set_homogeneous: true,

                    gtk::ToggleButton {
                        set_shrinking_label: &tr!("Punishing Line"),
                        set_tooltip: &tr!("Then step through it with Next Move"),
                        set_focus_on_click: false,
                        #[watch]
                        set_visible: !model.comment.punishment.is_empty(),
                        #[watch]
                        #[block_signal(punishment)]
                        set_active: matches!(model.view, View::Punishment(_)),
                        connect_toggled[sender] => move |button| choose(&sender, button, View::Punishment(0)) @punishment,
                    },
                    gtk::ToggleButton {
                        set_shrinking_label: &tr!("Better Move"),
                        set_focus_on_click: false,
                        #[watch]
                        set_visible: model.comment.better.is_some(),
                        #[watch]
                        #[block_signal(better)]
                        set_active: model.view == View::BetterMove,
                        connect_toggled[sender] => move |button| choose(&sender, button, View::BetterMove) @better,
                    },
                },
                gtk::Button {
                    set_hexpand: true,
                    set_halign: Align::End,
                    set_css_classes: &["flat", "link"],
                    set_tooltip: &tr!("Practise this in the course"),
                    #[watch]
                    set_visible: model.comment.lesson.is_some(),
                    #[watch]
                    set_shrinking_label: &model.comment.lesson.map(wording::lesson_link).unwrap_or_default(),
                    output_on_click: (&sender, || Event::Explain),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Commentary::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn post_view() {
        let Comment { heading: title, text, badge: grade, .. } = &self.comment;
        badge::show(grade.as_ref(), badge);
        speech::head_card(heading, title, text);
    }

    fn update(&mut self, state: Commentary, _: ComponentSender<Self>) {
        *self = state;
    }
}

fn choose(sender: &ComponentSender<Commentary>, button: &gtk::ToggleButton, view: View) {
    sender.output_sender().emit(Event::View(if button.is_active() { view } else { View::Played }));
}
