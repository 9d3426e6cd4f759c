//! The card of Find Win: the three questions, and the answer to the chosen one.

use inarow_coach::forced_win::Question;
use inarow_model::study::{Event, Report};

use crate::prelude::*;

#[derive(Debug, Default)]
pub struct FinderCard {
    pub question: Option<Question>,
    pub report: Report,
    pub is_searching: bool,
    /// The move that the card's button plays.
    pub next_move: Option<ai_api::Cell>,
    pub is_narrow: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for FinderCard {
    type Init = ();
    type Input = FinderCard;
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
                gtk::Spinner {
                    #[watch]
                    set_spinning: model.is_searching,
                    #[watch]
                    set_visible: model.is_searching,
                },
            },
            layout::paragraph("") -> gtk::Label {
                set_vexpand: true,
                set_ellipsize: EllipsizeMode::End,
                set_lines: 3,
                #[watch]
                set_label: &model.report.text,
            },
            gtk::Box {
                set_spacing: 6,
                #[watch]
                set_orientation: if model.is_narrow { Vertical } else { Horizontal },

                #[name = "questions"]
                gtk::Box {
                    add_css_class: "linked",
                },
                gtk::Button {
                    set_hexpand: true,
                    set_halign: Align::End,
                    set_focus_on_click: false,
                    #[watch]
                    set_visible: model.next_move.is_some(),
                    #[watch]
                    set_shrinking_label: &model.next_move.map(|cell| tr!("Play {cell}", cell)).unwrap_or_default(),
                    output_on_click: (&sender, || Event::PlayFound),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = FinderCard::default();
        let widgets = view_output!();
        for question in Question::ALL {
            let (label, tooltip) = match question {
                Question::Win => (tr!("Win"), tr!("Has the side to move a forced win?")),
                Question::Threat => (tr!("Threat"), tr!("What is threatened?")),
                Question::Defences => (tr!("Defences"), tr!("Which moves stop the threat?")),
            };
            let button = gtk::ToggleButton::builder().focus_on_click(false).build();
            button.set_shrinking_label(&label);
            button.set_tooltip(&tooltip);
            let page = sender.output_sender().clone();
            button.connect_clicked(move |_| page.emit(Event::Ask(question)));
            widgets.questions.append(&button);
        }
        ComponentParts { model, widgets }
    }

    fn post_view() {
        let buttons = questions.observe_children();
        for (button, question) in buttons.iter::<glib::Object>().flatten().zip(Question::ALL) {
            button.set_property("active", self.question == Some(question));
        }
        let Report { heading: title, text } = &self.report;
        if self.is_searching {
            heading.set_label(title);
        } else {
            speech::head_card(heading, title, text);
        }
    }

    fn update(&mut self, state: FinderCard, _: ComponentSender<Self>) {
        *self = state;
    }
}
