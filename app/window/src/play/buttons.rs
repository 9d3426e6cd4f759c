//! The row of buttons under the board: whatever can be done with the game now.

use ai_api::{BySide, Cell, Side};
use inarow_game::Choice;
use inarow_model::appearance::Piece;
use inarow_model::play::session::Event;

use crate::actions::{Acting, PlayAction};
use crate::prelude::*;

#[derive(Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Blank,
    InPlay,
    /// A person must choose in the opening.
    Choosing(Vec<Choice>),
    Stopped,
    Over,
}

#[derive(Debug, Default)]
pub struct Buttons {
    pub stage: Stage,
    pub people: usize,
    pub can_resign: bool,
    /// `None` in a game without passes.
    pub can_pass: Option<bool>,
    pub pieces: Option<BySide<Piece>>,
    /// In a narrow window the form's own Start is out of sight.
    pub is_narrow: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Buttons {
    type Init = ();
    type Input = Buttons;
    type Output = Event;

    view! {
        gtk::Box {
            set_halign: Align::Center,
            set_spacing: 6,
            add_css_class: "buttons",

            gtk::Button {
                add_css_class: "suggested-action",
                #[watch]
                set_shrinking_label: &if model.stage == Stage::Over { tr!("Play Again") } else { tr!("Start Game") },
                #[watch]
                set_visible: model.stage == Stage::Over || (model.stage == Stage::Blank && model.is_narrow),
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
                set_visible: model.stage == Stage::Over || (model.stage == Stage::Stopped && !model.is_narrow),
            },
            gtk::Button {
                set_shrinking_label: &tr!("Hint"),
                set_action: PlayAction::Hint,
                set_focus_on_click: false,
                #[watch]
                set_visible: model.is_coached() && model.people > 0,
            },
            gtk::ToggleButton {
                set_shrinking_label: &tr!("Analysis"),
                set_action: PlayAction::Analysis,
                set_focus_on_click: false,
                #[watch]
                set_visible: model.is_coached(),
            },
            gtk::Button {
                #[watch]
                set_shrinking_label: &model.taking(Side::First),
                #[watch]
                set_visible: model.offers(Choice::Take(Side::First)),
                output_on_click: (&sender, || Event::Choose(Choice::Take(Side::First))),
            },
            gtk::Button {
                #[watch]
                set_shrinking_label: &model.taking(Side::Second),
                #[watch]
                set_visible: model.offers(Choice::Take(Side::Second)),
                output_on_click: (&sender, || Event::Choose(Choice::Take(Side::Second))),
            },
            gtk::Button {
                set_shrinking_label: &tr!("Place Two More"),
                #[watch]
                set_visible: model.offers(Choice::PlaceTwo),
                output_on_click: (&sender, || Event::Choose(Choice::PlaceTwo)),
            },
            gtk::Button {
                set_shrinking_label: &tr!("Pass"),
                set_focus_on_click: false,
                #[watch]
                set_visible: model.stage == Stage::InPlay && model.people > 0 && model.can_pass.is_some(),
                #[watch]
                set_sensitive: model.can_pass == Some(true),
                output_on_click: (&sender, || Event::Place(Cell::PASS)),
            },
            gtk::Button {
                #[watch]
                set_shrinking_label: &if model.is_narrow { tr!("Draw") } else { tr!("Agree a Draw") },
                #[watch]
                set_visible: model.stage == Stage::InPlay && model.people == 2,
                #[watch]
                set_sensitive: model.can_resign,
                output_on_click: (&sender, || Event::AgreeToDraw),
            },
            gtk::Button {
                set_shrinking_label: &tr!("Resign"),
                #[watch]
                set_visible: model.stage == Stage::InPlay && model.people > 0,
                #[watch]
                set_sensitive: model.can_resign,
                output_on_click: (&sender, || Event::Resign),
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
    fn is_coached(&self) -> bool {
        !matches!(self.stage, Stage::Over | Stage::Choosing(_))
    }

    fn offers(&self, choice: Choice) -> bool {
        matches!(&self.stage, Stage::Choosing(choices) if choices.contains(&choice))
    }

    fn taking(&self, side: Side) -> String {
        let piece = self.pieces.map(|pieces| wording::piece_name(pieces[side]));
        tr!("Take {piece}", piece = piece.unwrap_or_default())
    }
}
