//! What the review says about the move on the board.

use gtk::prelude::*;
use inarow_core::coach::{Advice, Blame, Grade, Judgement, Naming, Review};
use inarow_core::game::{Game, NodeId};
use relm4::prelude::*;
use tr::tr;

use crate::ui::board::Notes;
use crate::ui::board::appearance::Appearance;
use crate::ui::widgets::layout::{self, Shrinking};
use crate::ui::wording;

/// What the board shows of a slip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Played,
    Punishment,
    BetterMove,
}

#[derive(Debug, Default)]
pub struct Comment {
    plies: usize,
    heading: String,
    text: String,
    /// What the game's file says here.
    note: String,
    slip: Option<(Grade, Blame, Advice)>,
}

impl Comment {
    /// On the last of the first `plies` moves.
    pub fn on(
        game: &Game,
        review: &Review,
        judgements: &[Judgement],
        plies: usize,
        look: Appearance,
    ) -> Comment {
        let node = game.tree().main_line().take(plies).last().unwrap_or(NodeId::ROOT);
        let note = game.tree().notes(node).comment.clone();
        let Some(ply) = plies.checked_sub(1) else {
            let text = tr!("Step through the moves with the arrow keys.");
            return Comment { heading: tr!("Start of the Game"), text, note, ..Comment::default() };
        };
        let judgement = &judgements[ply];
        let piece = wording::piece_name(look.piece(game.board().side_at(ply)));
        let heading = tr!(
            "Move {plies}: {piece}, {cell}",
            plies,
            piece,
            cell = Naming::of(game.rules()).playing(judgement.cell)
        );
        match judgement.slip.zip(review.blame(ply, judgement)) {
            Some((slip, (blame, advice))) => Comment {
                plies,
                heading,
                note,
                text: format!("{blame} {}", tr!("Better: {advice}", advice)),
                slip: Some((slip.grade, blame, advice)),
            },
            None => {
                let merit = review.merit(ply, judgement).map(|advice| advice.to_string());
                let text = merit.unwrap_or_else(|| tr!("This move has not been analysed."));
                Comment { plies, heading, text, note, slip: None }
            }
        }
    }

    /// How many moves to put on the board, and what to write over them.
    pub fn illustration(&self, view: View) -> (usize, Notes) {
        let Some((_, blame, advice)) = &self.slip else { return (self.plies, Notes::default()) };
        let (plies, diagram, line) = match view {
            View::Played => (self.plies, &blame.diagram, &[][..]),
            View::Punishment => (self.plies, &blame.diagram, &blame.line[..]),
            View::BetterMove => (self.plies - 1, &advice.diagram, &[][..]),
        };
        (plies, Notes { diagram: Some(diagram.clone()), line: line.into(), values: Vec::new() })
    }
}

#[derive(Debug, Default)]
pub struct State {
    pub comment: Comment,
    pub view: View,
    /// Why there is no analysis.
    pub trouble: Option<String>,
}

pub struct Commentary {
    state: State,
}

#[relm4::component(pub)]
impl SimpleComponent for Commentary {
    type Init = ();
    type Input = State;
    type Output = View;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            set_vexpand: false,
            set_css_classes: &["card", "padded", "commentary"],

            gtk::Box {
                set_spacing: 9,

                gtk::Label {
                    set_ellipsize: gtk::pango::EllipsizeMode::End,
                    add_css_class: "heading",
                    #[watch]
                    set_label: &model.state.comment.heading,
                },
                gtk::Label {
                    #[watch]
                    set_visible: model.grade().is_some(),
                    #[watch]
                    set_label: &model.grade().map(wording::grade).unwrap_or_default(),
                    #[watch]
                    set_css_classes: &super::move_list::badge_classes(model.grade()),
                },
            },
            gtk::Label {
                set_xalign: 0.0,
                set_yalign: 0.0,
                set_vexpand: true,
                set_wrap: true,
                set_wrap_mode: gtk::pango::WrapMode::WordChar,
                #[watch]
                set_label: model.state.trouble.as_ref().unwrap_or(&model.state.comment.text),
                #[watch]
                set_class_active: ("error", model.state.trouble.is_some()),
            },
            layout::paragraph() -> gtk::Label {
                set_selectable: true,
                set_can_focus: false,
                add_css_class: "note",
                #[watch]
                set_visible: !model.state.comment.note.is_empty(),
                #[watch]
                set_label: &model.state.comment.note,
            },
            gtk::Box {
                set_spacing: 6,
                #[watch]
                set_visible: model.grade().is_some(),

                gtk::ToggleButton {
                    set_shrinking_label: &tr!("Punishing Line"),
                    #[watch]
                    set_sensitive: model.state.comment.slip.as_ref().is_some_and(|(_, blame, _)| !blame.line.is_empty()),
                    #[watch]
                    #[block_signal(punishment)]
                    set_active: model.state.view == View::Punishment,
                    connect_toggled[sender] => move |button| choose(&sender, button, View::Punishment) @punishment,
                },
                gtk::ToggleButton {
                    set_shrinking_label: &tr!("Better Move"),
                    #[watch]
                    #[block_signal(better)]
                    set_active: model.state.view == View::BetterMove,
                    connect_toggled[sender] => move |button| choose(&sender, button, View::BetterMove) @better,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Commentary { state: State::default() };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: State, _: ComponentSender<Self>) {
        self.state = state;
    }
}

impl Commentary {
    fn grade(&self) -> Option<Grade> {
        self.state.comment.slip.as_ref().map(|&(grade, ..)| grade)
    }
}

fn choose(sender: &ComponentSender<Commentary>, button: &gtk::ToggleButton, view: View) {
    sender.output_sender().emit(if button.is_active() { view } else { View::Played });
}
