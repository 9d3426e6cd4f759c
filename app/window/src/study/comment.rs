//! What the coach says about the move on the board.

use ai_api::{Board, Cell, Diagram};
use inarow_coach::{Advice, Grade, Judgement, MOST_PLIES_SHOWN, Motif, Naming};
use inarow_model::study::Study;
use tr::tr;

use super::analysis::{Analysis, Stage};
use crate::board::Notes;
use crate::board::appearance::Appearance;
use crate::wording;

/// What the board shows of a flagged move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Played,
    /// With so many moves of that line made.
    Punishment(usize),
    BetterMove,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Badge {
    pub text: String,
    /// Solid for what is certain and outlined for an estimate, as on the board.
    style: &'static str,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comment {
    pub heading: String,
    pub badge: Option<Badge>,
    pub text: String,
    pub motif: Option<Motif>,
    pub diagram: Option<Diagram>,
    pub punishment: Vec<Cell>,
    pub better: Option<Advice>,
}

impl Badge {
    pub fn of(judgement: &Judgement) -> Option<Badge> {
        let (text, style) = match (judgement.oversight, judgement.slip.map(|slip| slip.grade)) {
            (Some(oversight), _) => (oversight.title(), "proven"),
            _ if judgement.is_deep() => (tr!("Deep Flaw"), "quiet"),
            (None, grade) => (
                wording::grade(grade?),
                if grade? == Grade::Mistake { "proven" } else { "estimated" },
            ),
        };
        Some(Badge { text, style })
    }

    pub fn show(badge: Option<&Badge>, label: &gtk::Label) {
        use gtk::prelude::*;
        label.set_visible(badge.is_some());
        label.set_label(badge.map_or("", |badge| &badge.text));
        badge.inspect(|badge| label.set_css_classes(&["badge", "caption-heading", badge.style]));
    }
}

impl Comment {
    /// `favourite` is the live analysis's move for the position.
    pub fn on(
        study: &Study,
        analysis: &Analysis,
        favourite: Option<&Advice>,
        look: Appearance,
    ) -> Comment {
        let (board, plies) = (study.board(), study.plies());
        let next_move = || {
            favourite.map(|advice| {
                let piece = wording::piece_name(look.piece(board.to_move()));
                tr!("{piece} to move: {advice}", piece, advice)
            })
        };
        let Some(cell) = board.last_move() else {
            let text = match study.line() {
                [] => next_move().unwrap_or_else(|| tr!("Try any move on the board.")),
                _ => {
                    tr!("Step through the moves with the arrow keys, or try any move on the board.")
                }
            };
            return Comment { heading: tr!("Start of the Game"), text, ..Comment::default() };
        };
        let piece = wording::piece_name(look.piece(!board.to_move()));
        let heading = tr!(
            "Move {plies}: {piece}, {cell}",
            plies,
            piece,
            cell = Naming::of(board.rules()).playing(cell)
        );
        let comment = match plies <= study.shared_plies() {
            true => Comment::on_played(analysis, plies - 1),
            false => Comment {
                badge: Some(Badge { text: tr!("Variation"), style: "quiet" }),
                text: board
                    .outcome()
                    .map(|_| tr!("This variation ends here."))
                    .or_else(next_move)
                    .unwrap_or_default(),
                motif: favourite.and_then(|advice| advice.motif),
                ..Comment::default()
            },
        };
        Comment { heading, ..comment }
    }

    fn on_played(Analysis { review, judgements, stage, .. }: &Analysis, ply: usize) -> Comment {
        let judgement = &judgements[ply];
        let Some(blame) = review.blame(ply, judgement) else {
            let merit = review.merit(ply, judgement);
            let text = match (&merit, stage) {
                (Some(merit), _) => merit.to_string(),
                (None, Stage::Failed(trouble)) => trouble.clone(),
                (None, _) => tr!("This move has not been analysed."),
            };
            return Comment {
                text,
                motif: merit.and_then(|merit| merit.motif),
                ..Comment::default()
            };
        };
        let better = review.remedy(ply).or_else(|| review.better(ply, judgement));
        let sentences = [
            Some(blame.to_string()),
            judgement.is_deep().then(|| tr!("That shows only many moves later.")),
            better.as_ref().map(|advice| tr!("Better: {advice}", advice)),
        ];
        Comment {
            heading: String::new(),
            badge: Badge::of(judgement),
            text: Vec::from_iter(sentences.into_iter().flatten()).join(" "),
            motif: blame.motif,
            diagram: Some(blame.diagram),
            punishment: blame.line,
            better,
        }
    }

    /// The position to show in place of `board`, and what to write over it.
    pub fn illustration(&self, mut board: Board, view: View) -> (Board, Notes) {
        let (diagram, line) = match (view, &self.better) {
            (View::BetterMove, Some(advice)) => {
                board.undo();
                (Some(advice.diagram.clone()), advice.line.clone())
            }
            (View::Punishment(made), _) => {
                let (made, coming) = self.punishment.split_at(made.min(self.punishment.len()));
                made.iter().for_each(|&cell| _ = board.try_play(cell));
                (
                    self.diagram.clone().filter(|_| made.is_empty()),
                    coming.iter().copied().take(MOST_PLIES_SHOWN).collect(),
                )
            }
            _ => (self.diagram.clone(), Vec::new()),
        };
        (board, Notes { diagram, line, ..Notes::default() })
    }
}
