//! Above the board: a card for each player, and between them how the game stands.

use super::card::Card;
use crate::prelude::*;

/// How many of the grid's equal columns a card takes, and the status between the cards.
const CARD: i32 = 4;
const STATUS: i32 = 3;

#[derive(Debug, Default)]
pub struct Standing {
    /// The cards from left to right.
    pub cards: [Card; 2],
    pub status: String,
    /// The draws between these players.
    pub detail: String,
    /// The status for a screen reader, which needs the last move too.
    pub spoken: String,
    /// What the clock of the side to move shows, as a sentence. It is said once a turn.
    pub time_left: Option<String>,
    pub is_short_of_time: bool,
    pub is_over: bool,
    pub is_narrow: bool,
}

pub struct Scoreboard {
    standing: Standing,
    cards: [Controller<Card>; 2],
    grid: gtk::Grid,
    status: gtk::Box,
}

#[relm4::component(pub)]
impl SimpleComponent for Scoreboard {
    type Init = ();
    type Input = Standing;
    type Output = ();

    view! {
        adw::Clamp {
            set_maximum_size: 720,
            set_tightening_threshold: 720,

            #[local_ref]
            grid -> gtk::Grid {
                set_column_homogeneous: true,
                set_column_spacing: 6,
                set_row_spacing: 6,
                set_hexpand: false,

                attach: (model.cards[0].widget(), 0, 0, CARD, 1),
                #[local_ref]
                attach[CARD, 0, STATUS, 1] = status -> gtk::Box {
                    set_orientation: Vertical,
                    set_valign: Align::Center,
                    add_css_class: "status",
                    #[watch]
                    set_class_active: ("over", model.standing.is_over),

                    layout::centred("title-2") -> gtk::Label {
                        #[watch]
                        set_label: &model.standing.status,
                    },
                    layout::centred("caption numeric") -> gtk::Label {
                        #[watch]
                        set_label: &model.standing.detail,
                    },
                },
                attach: (model.cards[1].widget(), CARD + STATUS, 0, CARD, 1),
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Scoreboard {
            standing: Standing::default(),
            cards: [(); 2].map(|()| Card::builder().launch(()).detach()),
            grid: gtk::Grid::new(),
            status: gtk::Box::builder().accessible_role(AccessibleRole::Status).build(),
        };
        let grid = &model.grid;
        let status = &model.status;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, standing: Standing, _: ComponentSender<Self>) {
        if standing.spoken != self.standing.spoken {
            self.status.set_accessible_name(&standing.spoken);
            speech::announce(&self.status, &standing.spoken);
            if let Some(left) = &standing.time_left {
                speech::announce(&self.status, left);
            }
        } else if standing.is_short_of_time && !self.standing.is_short_of_time {
            speech::announce(&self.status, &tr!("Time is running out"));
        }
        if standing.is_narrow != self.standing.is_narrow {
            self.arrange(standing.is_narrow);
        }
        for ((card, old), new) in self.cards.iter().zip(&self.standing.cards).zip(&standing.cards) {
            if old != new {
                card.emit(new.clone());
            }
        }
        self.standing = standing;
    }
}

impl Scoreboard {
    /// In a narrow window the status goes under the cards.
    fn arrange(&self, is_narrow: bool) {
        let status = &self.status;
        let right = self.cards[1].widget();
        let (column, row, span) = if is_narrow { (0, 1, 2 * CARD) } else { (CARD, 0, STATUS) };
        self.grid.remove(status);
        self.grid.remove(right);
        self.grid.attach(status, column, row, span, 1);
        self.grid.attach(right, if is_narrow { CARD } else { CARD + STATUS }, 0, CARD, 1);
    }
}
