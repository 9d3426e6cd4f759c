//! The card under a finished game: the result and why, the moments that mattered, and what to do next.

use ai_api::Side;
use inarow_arena::ladder::Animal;
use inarow_coach::course::LessonLink;
use inarow_coach::{Voice, landmarks};
use inarow_game::Game;

use crate::actions::{Acting, PlayAction};
use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub animal: Option<Animal>,
    pub headline: String,
    pub reason: String,
    pub moments: Vec<Moment>,
    pub lesson: Option<LessonLink>,
    /// The name of the opponent to go on to.
    pub next_opponent: Option<String>,
    pub is_narrow: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// The number of its move.
    pub number: usize,
    pub text: String,
    pub kind: Kind,
}

impl Moment {
    /// `mistake` says what kind a mistake of each side is.
    pub fn of(
        found: &landmarks::Moment,
        game: &Game,
        voice: &Voice,
        mistake: impl Fn(Side) -> Kind,
    ) -> Moment {
        let side = game.board().side_at(found.ply);
        let (text, kind) = match &found.remark {
            landmarks::Remark::Praise(praise) => (praise.sentence(voice, side), Kind::Praise),
            landmarks::Remark::Blame(blame) => (blame.sentence(voice), mistake(side)),
        };
        Moment { number: found.ply + 1, text, kind }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Praise,
    Mistake,
    OpponentsMistake,
}

#[derive(Debug)]
pub enum Output {
    PlayAgain,
    NextOpponent,
    Learn,
    /// Shows the game after so many of its moves.
    Look(usize),
}

#[derive(Default)]
pub struct ResultCard {
    summary: Summary,
    moments: gtk::Box,
}

#[relm4::component(pub)]
impl SimpleComponent for ResultCard {
    type Init = ();
    type Input = Summary;
    type Output = Output;

    view! {
        gtk::Box::builder().accessible_role(AccessibleRole::Group).build() -> gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,
            set_accessible_name: &tr!("Result"),
            set_css_classes: &["card", "result"],

            gtk::Box {
                set_spacing: 12,

                portrait::new(44) -> gtk::Image {
                    #[watch]
                    set_animal: model.summary.animal,
                },
                gtk::Box {
                    set_orientation: Vertical,
                    set_hexpand: true,
                    set_valign: Align::Center,

                    layout::paragraph("title-3") -> gtk::Label {
                        #[watch]
                        set_label: &model.summary.headline,
                    },
                    layout::paragraph("dim-label") -> gtk::Label {
                        #[watch]
                        set_label_or_hide: &model.summary.reason,
                    },
                },
            },
            #[local_ref]
            moments -> gtk::Box {
                set_orientation: Vertical,
            },
            gtk::Button {
                set_css_classes: &["flat", "moment", "accent"],
                #[watch]
                set_visible: model.summary.lesson.is_some(),
                #[watch]
                set_accessible_name: &model.lesson_label(),
                output_on_click: (&sender, || Output::Learn),

                layout::paragraph("heading") -> gtk::Label {
                    #[watch]
                    set_label: &model.lesson_label(),
                },
            },
            gtk::Box {
                set_spacing: 6,
                add_css_class: "buttons",
                #[watch]
                set_orientation: if model.summary.is_narrow { Vertical } else { Horizontal },

                gtk::Button {
                    add_css_class: "suggested-action",
                    #[watch]
                    set_visible: model.summary.next_opponent.is_some(),
                    #[watch]
                    set_shrinking_label: &tr!("Play {name}", name = model.summary.next_opponent.clone().unwrap_or_default()),
                    output_on_click: (&sender, || Output::NextOpponent),
                },
                gtk::Box {
                    set_spacing: 6,
                    #[watch]
                    set_homogeneous: model.summary.is_narrow,

                    gtk::Button {
                        set_shrinking_label: &tr!("Play Again"),
                        #[watch]
                        set_class_active: ("suggested-action", model.summary.next_opponent.is_none()),
                        output_on_click: (&sender, || Output::PlayAgain),
                    },
                    gtk::Button {
                        set_shrinking_label: &tr!("Review"),
                        set_action: PlayAction::Review,
                    },
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = ResultCard::default();
        let moments = &model.moments;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, summary: Summary, sender: ComponentSender<Self>) {
        if summary.moments != self.summary.moments {
            self.moments.remove_all();
            for moment in &summary.moments {
                self.moments.append(&moment_button(moment, sender.output_sender().clone()));
            }
        }
        self.summary = summary;
    }
}

impl ResultCard {
    fn lesson_label(&self) -> String {
        self.summary.lesson.map(wording::lesson_link).unwrap_or_default()
    }
}

fn moment_button(moment: &Moment, page: Sender<Output>) -> gtk::Button {
    let number = moment.number;
    let text = tr!("Move {number}: {sentence}", number, sentence = moment.text);
    let (icon, colour) = match moment.kind {
        Kind::Praise => ("starred-symbolic", "success"),
        Kind::Mistake => ("dialog-warning-symbolic", "warning"),
        Kind::OpponentsMistake => ("dialog-information-symbolic", "dim-label"),
    };
    relm4::view! {
        button = gtk::Button {
            set_css_classes: &["flat", "moment"],
            set_tooltip: &tr!("Show this move"),
            connect_clicked => move |_| page.emit(Output::Look(number)),

            gtk::Box {
                set_spacing: 9,

                gtk::Image {
                    set_icon_name: Some(icon),
                    add_css_class: colour,
                },
                layout::paragraph("") -> gtk::Label {
                    set_hexpand: true,
                    set_label: &text,
                },
            },
        }
    }
    button.set_accessible_name(&text);
    button
}
