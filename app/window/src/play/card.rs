//! One player: the piece, the name, the clock and the score.

use inarow_arena::ladder::Animal;
use inarow_model::appearance::Piece;

use crate::board::paint::pieces;
use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub piece: Option<Piece>,
    pub animal: Option<Animal>,
    pub name: String,
    /// The engine behind an animal, which only a screen reader says.
    pub engine: String,
    /// An engine's level, or else the piece's name.
    pub detail: String,
    pub wins: Option<u32>,
    pub clock: Option<String>,
    pub is_short_of_time: bool,
    /// Whether the player is to move, or has won.
    pub is_featured: bool,
    pub is_thinking: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Card {
    type Init = ();
    type Input = Card;
    type Output = ();

    view! {
        gtk::Box::builder().accessible_role(AccessibleRole::Group).build() -> gtk::Box {
            set_spacing: 6,
            set_css_classes: &["card", "player"],
            #[watch]
            set_class_active: ("featured", model.is_featured),
            #[watch]
            set_accessible_name: &model.spoken(),

            gtk::Overlay {
                set_valign: Align::Center,
                set_size_request: (38, 38),

                portrait::new(38) -> gtk::Image {
                    #[watch]
                    set_animal: model.animal,
                },
                add_overlay = &layout::decoration(0, 0) -> gtk::DrawingArea {
                    set_halign: Align::End,
                    set_valign: Align::End,
                    #[watch]
                    set_size_request: (model.piece_size(), model.piece_size()),
                    #[watch]
                    set_draw_func: pieces::icon(model.piece),
                },
            },
            gtk::Box {
                set_orientation: Vertical,
                set_valign: Align::Center,
                set_hexpand: true,

                layout::two_lines("heading") -> gtk::Label {
                    #[watch]
                    set_label: &model.name,
                },
                gtk::Box {
                    set_spacing: 4,
                    #[watch]
                    set_visible: model.clock.is_some() || !model.detail.is_empty() || model.is_thinking,

                    layout::line("detail numeric") -> gtk::Label {
                        #[watch]
                        set_label: model.clock.as_ref().unwrap_or(&model.detail),
                        #[watch]
                        set_class_active: ("clock", model.clock.is_some()),
                        #[watch]
                        set_class_active: ("short", model.is_short_of_time),
                    },
                    gtk::Spinner {
                        #[watch]
                        set_spinning: model.is_thinking,
                        #[watch]
                        set_visible: model.is_thinking,
                    },
                },
            },
            gtk::Label {
                set_tooltip: &tr!("Games won"),
                set_css_classes: &["title-2", "numeric"],
                #[watch]
                set_label: &model.wins.map(|wins| wins.to_string()).unwrap_or_default(),
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Card::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, card: Card, _: ComponentSender<Self>) {
        *self = card;
    }
}

impl Card {
    /// Beside an animal, the piece is a badge.
    fn piece_size(&self) -> i32 {
        if self.animal.is_some() { 16 } else { 36 }
    }

    fn spoken(&self) -> String {
        let wins = self.wins.map(|wins| tr!("{n} win" | "{n} wins" % wins));
        let parts = [
            self.name.clone(),
            if self.animal.is_some() { self.engine.clone() } else { self.detail.clone() },
        ]
        .into_iter()
        .chain(wins);
        parts.filter(|part| !part.is_empty()).join(", ")
    }
}
