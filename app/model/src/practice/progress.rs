//! What the journal says of a player at one game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ai_api::{Rules, notation, scramble};
use inarow_arena::{ladder, strength};
use inarow_coach::course::{Course, Lesson};
use inarow_coach::problem::Problem;
use inarow_coach::puzzle::Puzzle;
use inarow_coach::{Goal, Motif};
use inarow_game::EngineSpec;
use inarow_game::form::Preset;
use itertools::Itertools;
use skillratings::Outcomes;
pub use skillratings::glicko2::Glicko2Rating as Rating;
use skillratings::glicko2::{Glicko2Config, glicko2};

use super::entry::Entry;

const NEWCOMER: Rating = Rating { rating: 900.0, deviation: 350.0, volatility: 0.06 };
/// No rating falls below that of the weakest opponent.
const LOWEST_RATING: f64 = 400.0;
/// Until so many puzzles are solved, the next is a win in one.
const FIRST_PUZZLES: usize = 3;
/// However high the rating, a puzzle is at most this much harder for each that has been solved.
const STEEPEST_RISE: u32 = 50;
/// The puzzle of the day is for everyone, so it has no more moves than this.
const MOST_DAILY_MOVES: u32 = 3;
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
    /// The ids of the lessons that were finished.
    learned: BTreeSet<String>,
    /// The positions of the problems that were solved, of any set.
    solved_problems: BTreeSet<String>,
    /// The places of the rungs that were beaten.
    beaten: BTreeSet<usize>,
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
            learned: BTreeSet::new(),
            solved_problems: BTreeSet::new(),
            beaten: BTreeSet::new(),
        };
        let mut timed = Vec::new();
        for entry in entries {
            if let Entry::Played { time, game, .. }
            | Entry::Tried { time, game, .. }
            | Entry::Learned { time, game, .. }
            | Entry::Solved { time, game, .. } = *entry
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

    /// The named games, and any others that have been played.
    pub fn games<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Vec<Rules> {
        let played = entries.into_iter().filter_map(|entry| match entry {
            Entry::Played { game, rated, oversights, .. }
                if rated.is_some() || !oversights.is_empty() =>
            {
                Some(*game)
            }
            _ => None,
        });
        Preset::ALL.into_iter().filter_map(Preset::rules).chain(played).unique().collect()
    }

    fn add(&mut self, entry: &Entry) {
        match entry {
            Entry::Played { time, rated, oversights, beaten, .. } => {
                self.beaten.extend(beaten.as_ref().and_then(|it| ladder::place_of(self.rules, it)));
                if let Some((opponent, score)) = *rated {
                    rate(&mut self.play_ratings, opponent, score);
                }
                for puzzle in oversights {
                    self.miss(puzzle);
                    let drill = Drill { puzzle: puzzle.clone(), successes: 0, due: Some(*time) };
                    self.drills.insert(puzzle.position.clone(), drill);
                }
            }
            &Entry::Tried { time, ref puzzle, solved, unrated, .. } => {
                if !solved {
                    self.miss(puzzle);
                }
                if let Some(rating) = puzzle.rating {
                    if self.tried.insert(puzzle.position.clone(), (solved, time)).is_none()
                        && !unrated
                    {
                        rate(&mut self.puzzle_ratings, rating, solved.into());
                    }
                } else if let Some(drill) = self.drills.get_mut(&puzzle.position) {
                    drill.successes = if solved && !unrated { drill.successes + 1 } else { 0 };
                    drill.due = INTERVALS.get(drill.successes).map(|wait| time + wait);
                }
            }
            Entry::Learned { lesson, .. } => {
                self.learned.insert(lesson.clone());
            }
            Entry::Solved { position, .. } => {
                self.solved_problems.insert(position.clone());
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
    /// Once all have been tried, the failed ones come first. A newcomer begins with wins in one.
    pub fn next_puzzle(
        &self,
        after: Option<&Puzzle>,
        theme: Option<Motif>,
        skipped: &[String],
        now: u64,
    ) -> Option<Puzzle> {
        let solved = self.solved_count();
        let is_new = solved < FIRST_PUZZLES && theme.is_none();
        let is_fresh = |puzzle: &Puzzle| !skipped.contains(&puzzle.position);
        let has_theme = |puzzle: &&Puzzle| theme.is_none() || puzzle.theme == theme;
        let mut due = self.due(now).into_iter().filter(has_theme);
        let has_bundled = Puzzle::bundled(self.rules).next().is_some();
        let own =
            due.find(|puzzle| is_fresh(puzzle) && (puzzle.moves == 1 || !is_new || !has_bundled));

        let highest = LOWEST_RATING as u32 + STEEPEST_RISE * solved as u32;
        let wanted = highest.min(latest(&self.puzzle_ratings).rating as u32);
        let bundled = Puzzle::bundled(self.rules).filter(has_theme).min_by_key(|puzzle| {
            (
                !is_fresh(puzzle),
                self.tried.get(&puzzle.position).copied(),
                is_new && puzzle.goal != Goal::Win(1),
                puzzle.rating.map(|it| it.abs_diff(wanted)),
            )
        });
        let is_after_own = after.is_some_and(|last| last.rating.is_none());
        if is_after_own { bundled.or(own) } else { own.or(bundled) }.cloned()
    }

    /// The same puzzle for everyone on one `day`, which is counted from any fixed date.
    pub fn daily_puzzle(&self, day: u64) -> Option<&'static Puzzle> {
        let is_fit = |puzzle: &&Puzzle| (2..=MOST_DAILY_MOVES).contains(&puzzle.moves);
        let fit: Vec<_> = Puzzle::bundled(self.rules).filter(is_fit).collect();
        fit.get(scramble(day).checked_rem(fit.len() as u64)? as usize).copied()
    }

    /// The themes of the bundled puzzles.
    pub fn themes(&self) -> BTreeSet<Motif> {
        Puzzle::bundled(self.rules).filter_map(|puzzle| puzzle.theme).collect()
    }

    pub fn has_solved(&self, puzzle: &Puzzle) -> bool {
        self.tried.get(&puzzle.position).is_some_and(|&(solved, _)| solved)
    }

    pub fn has_solved_problem(&self, problem: &Problem) -> bool {
        self.solved_problems.contains(&notation::format_position(&problem.start))
    }

    pub fn has_learned(&self, lesson: &Lesson) -> bool {
        self.learned.contains(&lesson.id)
    }

    /// The place of the first lesson that has not been finished.
    pub fn next_lesson(&self, course: &Course) -> Option<usize> {
        course.lessons.iter().position(|lesson| !self.has_learned(lesson))
    }

    pub fn has_beaten(&self, place: usize) -> bool {
        self.beaten.contains(&place)
    }

    /// The place of the rung above the highest that was beaten.
    pub fn next_rung(&self) -> Option<usize> {
        let next = self.beaten.last().map_or(0, |highest| highest + 1);
        if next < ladder::rungs(self.rules).len() { Some(next) } else { None }
    }

    pub fn solved_count(&self) -> usize {
        self.tried.values().filter(|(solved, _)| *solved).count()
    }

    /// The motifs that were missed in games and puzzles, the most frequent first.
    pub fn missed_motifs(&self) -> Vec<(Motif, u32)> {
        self.missed.clone().into_iter().sorted_by_key(|&(_, count)| Reverse(count)).collect()
    }

    /// The measured engine whose rating is nearest to the player's, once they have one.
    pub fn next_opponent(&self) -> Option<(EngineSpec, u32)> {
        let [_, .., rating] = self.play_ratings[..] else { return None };
        strength::nearest(self.rules, rating.rating as u32)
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
    let (new, _) = glicko2(&latest(ratings), &opponent, &outcome, &Glicko2Config::new());
    ratings.push(Rating { rating: new.rating.max(LOWEST_RATING), ..new });
}
