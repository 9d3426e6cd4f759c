//! What the journal says of a player at one game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ai_api::Rules;
use inarow_arena::strength;
use inarow_coach::Motif;
use inarow_coach::puzzle::Puzzle;
use inarow_game::EngineSpec;
use itertools::Itertools;
use skillratings::Outcomes;
pub use skillratings::glicko2::Glicko2Rating as Rating;
use skillratings::glicko2::{Glicko2Config, glicko2};

use super::entry::Entry;

const NEWCOMER: Rating = Rating { rating: 900.0, deviation: 350.0, volatility: 0.06 };
/// How unsure the ratings of puzzles and engines are taken to be.
const GIVEN_DEVIATION: f64 = 80.0;
const MINUTE: u64 = 60_000_000;
const DAY: u64 = 24 * 60 * MINUTE;
/// The wait after a failure, and after each success in a row. Past the last, it is learned.
const INTERVALS: [u64; 6] = [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY];

#[derive(Clone, Debug)]
pub struct Progress {
    pub rules: Rules,
    /// The history of each rating, which begins with a newcomer's.
    pub puzzle_ratings: Vec<Rating>,
    pub play_ratings: Vec<Rating>,
    /// The player's oversights, by their positions.
    drills: BTreeMap<String, Drill>,
    /// The bundled puzzles that have been tried: whether last with success, and when.
    tried: BTreeMap<String, (bool, u64)>,
    missed: BTreeMap<Motif, u32>,
}

#[derive(Clone, Debug)]
struct Drill {
    puzzle: Puzzle,
    successes: usize,
    due: Option<u64>,
}

impl Progress {
    pub fn of<'a>(rules: Rules, entries: impl IntoIterator<Item = &'a Entry>) -> Progress {
        let mut progress = Progress {
            rules,
            puzzle_ratings: vec![NEWCOMER],
            play_ratings: vec![NEWCOMER],
            drills: BTreeMap::new(),
            tried: BTreeMap::new(),
            missed: BTreeMap::new(),
        };
        let mut timed = Vec::new();
        for entry in entries {
            if let Entry::Played { time, game, .. } | Entry::Tried { time, game, .. } = *entry
                && game == rules
            {
                timed.push((time, entry));
            }
        }
        timed.sort_by_key(|&(time, _)| time);
        for (_, entry) in timed {
            progress.add(entry);
        }
        progress
    }

    /// The games that have puzzles, and any others that have been played.
    pub fn games<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<Rules> {
        let played = entries.into_iter().filter_map(|entry| match entry {
            Entry::Played { game, rated, oversights, .. }
                if rated.is_some() || !oversights.is_empty() =>
            {
                Some(*game)
            }
            _ => None,
        });
        Puzzle::games().into_iter().chain(played).unique().collect()
    }

    fn add(&mut self, entry: &Entry) {
        match entry {
            Entry::Played { time, rated, oversights, .. } => {
                if let Some((opponent, score)) = *rated {
                    rate(&mut self.play_ratings, opponent, score);
                }
                for puzzle in oversights {
                    self.miss(puzzle);
                    let drill = Drill { puzzle: puzzle.clone(), successes: 0, due: Some(*time) };
                    self.drills.insert(puzzle.position.clone(), drill);
                }
            }
            &Entry::Tried { time, ref puzzle, solved, .. } => {
                if !solved {
                    self.miss(puzzle);
                }
                if let Some(rating) = puzzle.rating {
                    if self.tried.insert(puzzle.position.clone(), (solved, time)).is_none() {
                        rate(&mut self.puzzle_ratings, rating, solved.into());
                    }
                } else if let Some(drill) = self.drills.get_mut(&puzzle.position) {
                    drill.successes = if solved { drill.successes + 1 } else { 0 };
                    drill.due = INTERVALS.get(drill.successes).map(|wait| time + wait);
                }
            }
            Entry::Forgot { .. } | Entry::Cleared => {}
        }
    }

    fn miss(&mut self, puzzle: &Puzzle) {
        if let Some(motif) = puzzle.theme {
            *self.missed.entry(motif).or_default() += 1;
        }
    }

    /// The oversights that are due, the latest first.
    pub fn due(&self, now: u64) -> Vec<&Puzzle> {
        let due = self.drills.values().filter(|it| it.due.is_some_and(|due| due <= now));
        due.sorted_by_key(|drill| Reverse(drill.due)).map(|drill| &drill.puzzle).collect()
    }

    /// Oversights that are due take turns with the untried puzzle nearest to the player's rating.
    /// Once all have been tried, the failed ones come first.
    pub fn next_puzzle(
        &self,
        after: Option<&Puzzle>,
        skipped: &[String],
        now: u64,
    ) -> Option<Puzzle> {
        let is_fresh = |puzzle: &Puzzle| !skipped.contains(&puzzle.position);
        let own = self.due(now).into_iter().find(|puzzle| is_fresh(puzzle)).cloned();
        let rating = latest(&self.puzzle_ratings).rating as u32;
        let bundled = Puzzle::bundled(self.rules).into_iter().min_by_key(|puzzle| {
            (
                !is_fresh(puzzle),
                self.tried.get(&puzzle.position).copied(),
                puzzle.rating.map(|it| it.abs_diff(rating)),
            )
        });
        if after.is_some_and(|last| last.rating.is_none()) {
            bundled.or(own)
        } else {
            own.or(bundled)
        }
    }

    pub fn solved_count(&self) -> usize {
        self.tried.values().filter(|(solved, _)| *solved).count()
    }

    /// The motifs that were missed in games and puzzles, the most frequent first.
    pub fn missed_motifs(&self) -> Vec<(Motif, u32)> {
        self.missed.clone().into_iter().sorted_by_key(|&(_, count)| Reverse(count)).collect()
    }

    /// The measured engine whose rating is nearest to the player's.
    pub fn next_opponent(&self) -> Option<(EngineSpec, u32)> {
        let rating = latest(&self.play_ratings).rating as u32;
        strength::ladder(self.rules).into_iter().min_by_key(|(_, theirs)| theirs.abs_diff(rating))
    }
}

fn latest(ratings: &[Rating]) -> Rating {
    ratings.last().copied().unwrap_or(NEWCOMER)
}

fn rate(ratings: &mut Vec<Rating>, opponent: u32, score: f64) {
    let opponent = Rating { rating: opponent.into(), deviation: GIVEN_DEVIATION, ..NEWCOMER };
    let outcome = match score {
        1.0 => Outcomes::WIN,
        0.0 => Outcomes::LOSS,
        _ => Outcomes::DRAW,
    };
    ratings.push(glicko2(&latest(ratings), &opponent, &outcome, &Glicko2Config::new()).0);
}
