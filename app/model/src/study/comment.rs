//! What the coach says about the move on the board.

use ai_api::{Board, Cell, Diagram};
use inarow_coach::course::LessonLink;
use inarow_coach::{Advice, Grade, Judgement, MOST_PLIES_SHOWN, Naming, Reason, Voice};
use tr::tr;

use super::analysis::{Analysis, Stage};
use super::place::Study;
use crate::appearance::Appearance;
use crate::wording;

/// What the board shows of a flagged move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Played,
    /// The punishing line, with so many of its moves made.
    Punishment(usize),
    BetterMove,
}

/// A word beside a move. As on the board, a proof and an estimate look different.
#[derive(Debug, PartialEq, Eq)]
pub enum Badge {
    Proven(String),
    Estimated(String),
    Quiet(String),
    Praised(String),
}

#[derive(Debug, Default)]
pub struct Comment {
    pub heading: String,
    pub badge: Option<Badge>,
    pub text: String,
    /// The lesson on the idea that the text speaks of.
    pub lesson: Option<LessonLink>,
    pub diagram: Option<Diagram>,
    pub punishment: Vec<Cell>,
    pub better: Option<Advice>,
}

/// A position, and what the coach marks on it.
pub struct Illustration {
    pub board: Board,
    pub diagram: Option<Diagram>,
    /// Moves that could follow.
    pub line: Vec<Cell>,
}

impl Badge {
    pub fn of(judgement: &Judgement) -> Option<Badge> {
        if let Some(oversight) = judgement.oversight {
            return Some(Badge::Proven(oversight.title()));
        }
        if judgement.praise.is_some() {
            return Some(Badge::Praised(tr!("Good Move")));
        }
        Some(match judgement.slip?.grade {
            _ if judgement.is_deep() => Badge::Quiet(tr!("Hard to See")),
            Grade::Mistake => Badge::Proven(tr!("Mistake")),
            Grade::Doubtful => Badge::Estimated(tr!("Doubtful")),
        })
    }
}

impl Comment {
    /// `favourite` is the live analysis's best move in the position.
    pub(super) fn on(
        study: &Study,
        analysis: &Analysis,
        favourite: Option<&Advice>,
        appearance: Appearance,
        voice: &Voice,
    ) -> Comment {
        let board = study.board();
        let piece_of = |side| wording::piece_name(appearance.piece(side));
        let next_move = favourite.map(|advice| {
            tr!(
                "{piece} to move: {advice}",
                piece = piece_of(board.to_move()),
                advice = advice.sentence(voice)
            )
        });
        let Some(cell) = board.last_move() else {
            let text = if study.line().is_empty() {
                next_move.unwrap_or_else(|| tr!("Try any move on the board."))
            } else {
                tr!("Step through the moves with the arrow keys, or try any move on the board.")
            };
            return Comment { heading: tr!("Start of the Game"), text, ..Comment::default() };
        };
        let heading = tr!(
            "Move {plies}: {piece}, {cell}",
            plies = study.plies(),
            piece = piece_of(!board.to_move()),
            cell = Naming::of(board.rules()).playing(cell)
        );
        if study.plies() <= study.shared_plies() {
            return Comment { heading, ..Comment::on_played(analysis, study.plies() - 1, voice) };
        }
        let text = match board.outcome() {
            Some(_) => tr!("This variation ends here."),
            None => next_move.unwrap_or_default(),
        };
        Comment {
            heading,
            badge: Some(Badge::Quiet(tr!("Variation"))),
            text,
            lesson: favourite.and_then(|advice| LessonLink::to_motif(board.rules(), advice.motif?)),
            ..Comment::default()
        }
    }

    fn on_played(
        Analysis { review, judgements, stage, .. }: &Analysis,
        ply: usize,
        voice: &Voice,
    ) -> Comment {
        let rules = review.game().rules();
        let judgement = &judgements[ply];
        let Some(blame) = review.blame(ply, judgement) else {
            let merit = review.merit(ply, judgement);
            let praise =
                judgement.praise.map(|praise| praise.sentence(voice, review.game().side_at(ply)));
            let text = match (praise, &merit, stage) {
                (Some(praise), ..) => praise,
                (None, Some(merit), _) => merit.sentence(voice),
                (None, None, Stage::Failed(failure)) => failure.clone(),
                (None, None, _) => tr!("This move has not been analysed."),
            };
            let lesson = merit.and_then(|merit| LessonLink::to_motif(rules, merit.motif?));
            return Comment { badge: Badge::of(judgement), text, lesson, ..Comment::default() };
        };
        let better = review.remedy(ply).or_else(|| review.better(ply, judgement));
        let mut sentences = vec![blame.sentence(voice)];
        if let Some(advice) = &better
            && !matches!(advice.reason, Reason::LooksBest | Reason::Unknown)
        {
            sentences.push(tr!("Better: {advice}", advice = advice.sentence(voice)));
        }
        Comment {
            heading: String::new(),
            badge: Badge::of(judgement),
            text: sentences.join(" "),
            lesson: LessonLink::to_mistake(rules, &blame),
            diagram: Some(blame.diagram),
            punishment: blame.line,
            better,
        }
    }

    /// What to show in place of `board`, the position that this comment is on.
    pub(super) fn illustrate(self, mut board: Board, view: View) -> Illustration {
        match (view, self.better) {
            (View::BetterMove, Some(advice)) => {
                board.undo();
                Illustration { board, diagram: Some(advice.diagram), line: advice.line }
            }
            (View::Punishment(count), _) => {
                let (made, coming) = self.punishment.split_at(count.min(self.punishment.len()));
                for &cell in made {
                    let _ = board.try_play(cell);
                }
                let diagram = if made.is_empty() { self.diagram } else { None };
                let line = coming.iter().copied().take(MOST_PLIES_SHOWN).collect();
                Illustration { board, diagram, line }
            }
            _ => Illustration { board, diagram: self.diagram, line: Vec::new() },
        }
    }
}
