//! Scores, always for the side to move.

/// The score that multiplies the odds of winning by e.
pub const LOGIT: f32 = 200.0;
/// The furthest that an estimate gets from zero.
pub const MOST_ESTIMATE: i32 = 6000;
/// A number beyond every score.
pub const INFINITE: i32 = WIN + 1;

const WIN: i32 = 30_000;
const LEAST_WIN: i32 = WIN - 1000;

/// A proven win whose five is the move numbered `plies`, counted from 1.
pub fn win_in(plies: usize) -> i32 {
    WIN - plies as i32
}

pub fn is_win(score: i32) -> bool {
    score >= LEAST_WIN
}

pub fn is_loss(score: i32) -> bool {
    score <= -LEAST_WIN
}

/// For a proven win or loss, the most plies that the proof takes.
pub fn plies_to_end(score: i32) -> Option<u32> {
    if is_win(score.abs()) { Some((WIN - score.abs()) as u32) } else { None }
}

/// The same result, counted from `plies` earlier in the game.
pub fn seen_from_earlier(score: i32, plies: i32) -> i32 {
    if is_win(score.abs()) { score - score.signum() * plies } else { score }
}

/// The result that the network means by a score, from 0 for a loss to 1 for a win.
pub fn chances(score: i32) -> f32 {
    logistic(score as f32 / LOGIT)
}

/// The result that follows a search's score, on average. The best of many estimates is too high
/// and too sure, by amounts that `selfplay calibration` checks.
pub fn calibrated_chances(score: i32) -> f32 {
    const OPTIMISM: f32 = 30.0;
    const SEARCH_LOGIT: f32 = 240.0;
    logistic((score as f32 - OPTIMISM) / SEARCH_LOGIT)
}

fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
