//! How long a run is, and when its exams come.

use std::time::Duration;

const MOST_STAGES: u64 = 10;
const GAMES_A_STAGE: u64 = 50;
/// The fewest games in any exam. The score of fewer is mostly chance.
pub(super) const LEAST_EXAM: u32 = 24;
/// The most games in an exam along the way, and in the last one.
pub(super) const USUAL_EXAM: u32 = 120;
const FINAL_EXAM: u32 = 400;
/// The time that even the shortest timed run has for its exams along the way.
const EXAM_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Games(u32),
    /// The time of training. The exams take their own.
    Time(Duration),
}

/// How long one exam is. It ends at either limit, but never before [`LEAST_EXAM`] games.
#[derive(Clone, Copy, Debug)]
pub(super) struct ExamSize {
    pub games: u32,
    pub time: Duration,
}

/// Training up to a point of the run, and then an exam.
pub(super) struct Stage {
    pub games: u32,
    pub time: Duration,
    pub exam_size: ExamSize,
    /// The exam is left out once the run's exams have taken this long, as against a slow opponent.
    pub exams_allowed: Duration,
}

impl Length {
    /// The stages of a run. The first has no training. With `is_quick`, for a pupil that learns
    /// most in its first moments, the early ones are short.
    pub(super) fn stages(self, is_quick: bool) -> impl Iterator<Item = Stage> {
        let count = match self {
            Length::Games(games) => (u64::from(games) / GAMES_A_STAGE).clamp(1, MOST_STAGES),
            Length::Time(time) => time.as_secs().clamp(1, MOST_STAGES),
        };
        let power = if is_quick { 3 } else { 1 };
        (0..=count).map(move |stage| {
            let done = stage.pow(power);
            let all = count.pow(power).max(1);
            let is_final = stage == count;
            let mut stage = Stage {
                games: u32::MAX,
                time: Duration::MAX,
                exam_size: self.exam_size(is_final),
                exams_allowed: Duration::MAX,
            };
            match self {
                Length::Games(games) => {
                    stage.games = (u64::from(games) * done).div_ceil(all) as u32;
                }
                Length::Time(time) => {
                    stage.time = time / all as u32 * done as u32;
                    if !is_final {
                        stage.exams_allowed = time.max(EXAM_PATIENCE);
                    }
                }
            }
            stage
        })
    }

    /// An exam in proportion to the run, but long enough to tell something.
    fn exam_size(self, is_final: bool) -> ExamSize {
        let (share, least, most) =
            if is_final { (5, 2 * LEAST_EXAM, FINAL_EXAM) } else { (20, LEAST_EXAM, USUAL_EXAM) };
        match self {
            Length::Games(games) => {
                ExamSize { games: (games / share).clamp(least, most), time: Duration::MAX }
            }
            Length::Time(time) => {
                ExamSize { games: most, time: time / if is_final { 4 } else { 20 } }
            }
        }
    }
    pub(super) fn share_done(self, games: u32, spent: Duration) -> f64 {
        match self {
            Length::Games(all) => f64::from(games) / f64::from(all.max(1)),
            Length::Time(all) => spent.div_duration_f64(all).min(1.0),
        }
    }
}
