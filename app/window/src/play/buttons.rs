//! The buttons under the board: whatever can be done with a game that is not over.

use ai_api::Cell;
use inarow_model::play::session::Event;

use crate::actions::{Acting, Action, PlayAction};
use crate::prelude::*;

#[derive(Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Blank,
    InPlay,
    /// A person must choose in the opening.
    Choosing,
    Stopped,
    Over,
}

#[derive(Debug, Default)]
pub struct Buttons {
    pub stage: Stage,
    pub people: usize,
    pub can_hint: bool,
    pub can_invite: bool,
    pub can_resign: bool,
    pub can_offer_draw: bool,
    /// Whether a person has been offered a draw.
    pub awaits_answer: bool,
    /// `None` in a game without passes.
    pub can_pass: Option<bool>,

    /// Whether the form's own Start is out of sight.
    pub is_form_hidden: bool,
    pub is_narrow: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Buttons {
    type Init = ();
    type Input = Buttons;
    type Output = Event;

    view! {
        gtk::Box {
            set_spacing: 6,
            set_halign: Align::Center,
            add_css_class: "buttons",
            #[watch]
            set_orientation: if model.is_narrow { Vertical } else { Horizontal },
            #[watch]
            set_visible: !matches!(model.stage, Stage::Over | Stage::Choosing),

            gtk::Box {
                set_spacing: 6,
                set_halign: Align::Center,

                gtk::Button {
                    set_shrinking_label: &tr!("Hint"),
                    connect_clicked => |button| drop(button.activate_action(&Action::from(PlayAction::Hint).name(), None)),
                    #[watch]
                    set_sensitive: model.can_hint,
                    set_focus_on_click: false,
                    #[watch]
                    set_visible: model.people > 0,
                },
                gtk::ToggleButton {
                    set_shrinking_label: &tr!("Analysis"),
                    set_action: PlayAction::Analysis,
                    set_focus_on_click: false,
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Pass"),
                    set_focus_on_click: false,
                    #[watch]
                    set_visible: model.is_played() && model.can_pass.is_some(),
                    #[watch]
                    set_sensitive: model.can_pass == Some(true),
                    output_on_click: (&sender, || Event::Place(Cell::PASS)),
                },
            },
            gtk::Box {
                set_spacing: 6,
                set_halign: Align::Center,

                gtk::Button {
                    set_shrinking_label: &tr!("Start Game"),
                    add_css_class: "suggested-action",
                    #[watch]
                    set_visible: model.stage == Stage::Blank && model.is_form_hidden,
                    output_on_click: (&sender, || Event::Start),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Continue"),
                    add_css_class: "suggested-action",
                    #[watch]
                    set_visible: model.stage == Stage::Stopped,
                    output_on_click: (&sender, || Event::Continue),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Review"),
                    set_action: PlayAction::Review,
                    #[watch]
                    set_visible: model.stage == Stage::Stopped,
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Invite"),
                    set_tooltip: &tr!("Play a friend on their phone"),
                    set_action: PlayAction::Invite,
                    #[watch]
                    set_visible: model.can_invite,
                },

                gtk::Button {
                    set_shrinking_label: &tr!("Offer Draw"),
                    set_focus_on_click: false,
                    #[watch]
                    set_visible: model.is_played() && !model.awaits_answer,
                    #[watch]
                    set_sensitive: model.can_offer_draw,
                    output_on_click: (&sender, || Event::OfferDraw),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Resign"),
                    #[watch]
                    set_visible: model.is_played() && !model.awaits_answer,
                    #[watch]
                    set_sensitive: model.can_resign,
                    output_on_click: (&sender, || Event::Resign),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Accept Draw"),
                    set_focus_on_click: false,
                    #[watch]
                    set_visible: model.awaits_answer,
                    output_on_click: (&sender, || Event::AnswerDraw(true)),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Decline"),
                    set_focus_on_click: false,
                    #[watch]
                    set_visible: model.awaits_answer,
                    output_on_click: (&sender, || Event::AnswerDraw(false)),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Buttons::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: Buttons, _: ComponentSender<Self>) {
        *self = state;
    }
}

impl Buttons {
    /// Whether a person is playing.
    fn is_played(&self) -> bool {
        self.stage == Stage::InPlay && self.people > 0
    }
}
