//! When each new piece arrives. The game never waits for this: it only decides what is painted.

use std::time::{Duration, Instant};

use inarow_model::appearance::Style;

use super::Scene;

const STROKE: Duration = Duration::from_millis(170);
const FALL_OF_ONE_ROW: Duration = Duration::from_millis(150);
const WINNING_LINE: Duration = Duration::from_millis(450);
const CELEBRATION: Duration = Duration::from_millis(1900);
/// Pieces arrive in turn, unless the picture would fall further behind the game than this.
const LONGEST_WAIT: Duration = Duration::from_millis(300);
/// More new moves than a move and its reply are a different game, which just appears.
const MOST_ARRIVALS: usize = 2;

#[derive(Clone, Copy)]
struct Span {
    start: Instant,
    end: Instant,
}

impl Span {
    /// Runs from 0 to 1, and is `None` before the span starts.
    fn progress(self, now: Instant) -> Option<f64> {
        let elapsed = now.checked_duration_since(self.start)?;
        Some(elapsed.div_duration_f64(self.end - self.start).min(1.0))
    }
}

#[derive(Default)]
pub struct Animation {
    /// The arrivals of the last moves on the board, in order.
    arrivals: Vec<Span>,
    winning_line: Option<Span>,
    celebration: Option<Span>,
}

impl Animation {
    /// Plans for the moves that lead from `old` to `new`. Any other change is shown at once.
    pub fn follow(&mut self, old: &Scene, new: &Scene, now: Instant) {
        let added = new.board.moves().strip_prefix(old.board.moves());
        let rules = new.board.rules();
        let added = match added {
            Some(added) if old.board.rules() == rules && added.len() <= MOST_ARRIVALS => added,
            _ => {
                *self = Animation::default();
                return;
            }
        };
        for cell in added {
            let length = if rules.gravity() {
                FALL_OF_ONE_ROW.mul_f64(f64::from(rules.height().saturating_sub(cell.row)).sqrt())
            } else {
                STROKE
            };
            let start =
                self.arrivals.last().map_or(now, |last| last.end.clamp(now, now + LONGEST_WAIT));
            let end = start + length;
            self.arrivals.push(Span { start, end });
            self.winning_line =
                new.board.outcome().map(|_| Span { start: end, end: end + WINNING_LINE });
        }
        if new.is_triumph != old.is_triumph {
            let start = self.arrivals.last().map_or(now, |last| last.end);
            self.celebration = new.is_triumph.then_some(Span { start, end: start + CELEBRATION });
        }
    }

    /// Forgets what has ended, and says whether anything is left.
    pub fn advance(&mut self, now: Instant) -> bool {
        let ended = self.arrivals.iter().take_while(|span| span.end <= now).count();
        self.arrivals.drain(..ended);
        self.winning_line.take_if(|span| span.end <= now);
        self.celebration.take_if(|span| span.end <= now);
        !self.arrivals.is_empty() || self.winning_line.or(self.celebration).is_some()
    }

    /// The progress of each piece that has not settled; `None` while it waits its turn.
    pub fn arrivals(&self, now: Instant) -> Vec<Option<f64>> {
        self.arrivals.iter().map(|span| span.progress(now)).collect()
    }

    pub fn winning_line(&self, now: Instant) -> Option<f64> {
        self.winning_line.map_or(Some(1.0), |span| span.progress(now))
    }

    pub fn celebration(&self, now: Instant) -> Option<f64> {
        self.celebration?.progress(now)
    }
}

/// A pen slows down at the end of its stroke, but a stone gathers speed until it hits the board.
pub fn place(style: Style, progress: f64) -> f64 {
    if style == Style::Marks { ease_out(progress) } else { progress.powi(2) }
}

pub fn ease_out(progress: f64) -> f64 {
    1.0 - (1.0 - progress).powi(2)
}

/// The share of the drop that is done: a free fall, and one small bounce.
pub fn fall(progress: f64) -> f64 {
    const LANDING: f64 = 0.76;
    const BOUNCE: f64 = 0.035;
    if progress < LANDING {
        (progress / LANDING).powi(2)
    } else {
        let bounce = (progress - LANDING) / (1.0 - LANDING);
        1.0 - BOUNCE * 4.0 * bounce * (1.0 - bounce)
    }
}
