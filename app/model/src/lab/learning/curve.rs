//! The learning curve: exams, the training score beside them, the ladder, and the run before.

use ai_api::Rules;
use inarow_arena::training::{self, Exam};
use inarow_base::job::{Background, Job};
use inarow_game::{EngineSpec, Tally};
use inarow_host::Catalog;
use inarow_store::ExamResult;
use tr::tr;

use super::Event;
use super::subject::{Record, Subject};
use crate::wording;

const MOST_POINTS: usize = 40;
/// A point stands for at least this many games, once there are enough for a line.
const GAMES_A_POINT: usize = 10;
const RECENT_GAMES: usize = 50;

/// A number of games, and the score after them.
type Point = (f64, f64);

/// All that the learning curve shows. A caption is empty when its line is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub exams: Vec<Point>,
    pub training: Vec<Point>,
    /// The exams of the run before.
    pub earlier: Vec<Point>,
    /// The name and the score of each examiner, the best first.
    pub baselines: Vec<(String, f64)>,
    pub exam_caption: String,
    pub training_caption: String,
    pub earlier_caption: String,
}

#[derive(Default)]
pub struct Curve {
    subject: Option<(EngineSpec, Rules)>,
    run: Run,
    earlier: Run,
    baselines: Baselines,
}

/// The curve from knowing nothing until now, or until it was forgotten.
#[derive(Default)]
struct Run {
    record: Record,
    /// The options that the user changed, in words.
    options: String,
}

/// What the examiners themselves score in their exam.
#[derive(Default)]
struct Baselines {
    examiners: String,
    scores: Vec<(EngineSpec, Tally)>,
    _measuring: Job,
}

impl Curve {
    pub(super) fn begin_run(&mut self, options: String) {
        self.run.options = options;
    }

    pub(super) fn update(
        &mut self,
        subject: &Subject,
        record: Record,
        background: &Background<Event>,
    ) {
        let current = Some((subject.pupil.clone(), subject.rules));
        let has_forgotten = record.games < self.run.record.games;
        if self.subject != current {
            *self = Curve { subject: current, ..Curve::default() };
        } else if has_forgotten && !self.run.record.exams.is_empty() {
            self.earlier = std::mem::take(&mut self.run);
        }
        if let Some(last) = record.exams.last()
            && last.examiners != self.baselines.examiners
        {
            self.baselines = Baselines::measure(subject, &last.examiners, background);
        }
        self.run.record = record;
    }

    pub(super) fn set_baselines(&mut self, mut scores: Vec<(EngineSpec, Tally)>) {
        scores.sort_by(|(_, a), (_, b)| b.score().total_cmp(&a.score()));
        self.baselines.scores = scores;
    }

    pub(super) fn chart(&self, catalog: &Catalog) -> Chart {
        let named =
            |(spec, tally): &(_, Tally)| (wording::engine_name(catalog, spec), tally.score());
        Chart {
            exams: points(&self.run.record.exams, |it| it.exam),
            training: self.training_points(),
            earlier: points(&self.earlier.record.exams, |it| it.exam),
            baselines: self.baselines.scores.iter().map(named).collect(),
            exam_caption: self.exam_caption(catalog),
            training_caption: self.training_caption(),
            earlier_caption: self.earlier_caption(),
        }
    }

    /// Self-training's games are only counted, so their scores come with the exams.
    fn is_self_taught(&self) -> bool {
        self.run.record.games > self.run.record.results.len() as u64
    }

    fn training_points(&self) -> Vec<Point> {
        let Record { results, exams, .. } = &self.run.record;
        if self.is_self_taught() {
            return points(exams, |it| it.training);
        }
        let games = results.len();
        let count = if games < 2 * GAMES_A_POINT {
            games
        } else {
            (games / GAMES_A_POINT).min(MOST_POINTS)
        };
        let tallies: Vec<_> = results.iter().map(|&result| Tally::from_iter([result])).collect();
        let curve = training::curve(&tallies, count as u32);
        curve.into_iter().map(|(game, tally)| (game.into(), tally.score())).collect()
    }

    fn training_caption(&self) -> String {
        let Record { games, results, .. } = &self.run.record;
        let counts = wording::tally(results.iter().rev().take(RECENT_GAMES).copied().collect());
        match *games as usize {
            0 => tr!("Its score will be plotted here as it plays."),
            games if self.is_self_taught() => {
                tr!("{n} game. Against itself it stays near 50%, however strong it gets."
                    | "{n} games. Against itself it stays near 50%, however strong it gets."
                        % games)
            }
            games @ ..=RECENT_GAMES => {
                tr!("{n} game: {counts}" | "{n} games: {counts}" % games, counts)
            }
            games => tr!(
                "{n} game. Of the last {recent}: {counts}"
                    | "{n} games. Of the last {recent}: {counts}" % games,
                recent = RECENT_GAMES,
                counts
            ),
        }
    }

    fn exam_caption(&self, catalog: &Catalog) -> String {
        let Some(last) = self.run.record.exams.last() else { return String::new() };
        let specs = last.examiners.split(' ').filter_map(|it| it.parse().ok());
        let names: Vec<_> = specs.map(|spec| wording::engine_name(catalog, &spec)).collect();
        self.run.with_options(tr!(
            "Exam: {percent}% from varied openings, against {names}",
            percent = percent(last),
            names = names.join(" · ")
        ))
    }

    fn earlier_caption(&self) -> String {
        let Some(last) = self.earlier.record.exams.last() else { return String::new() };
        self.earlier.with_options(tr!("The run before: {percent}%", percent = percent(last)))
    }
}

impl Run {
    fn with_options(&self, caption: String) -> String {
        if self.options.is_empty() { caption } else { format!("{caption} ({})", self.options) }
    }
}

impl Baselines {
    fn measure(subject: &Subject, examiners: &str, background: &Background<Event>) -> Baselines {
        let Subject { launcher, rules, .. } = subject.clone();
        let measured = examiners.to_owned();
        let job = background.spawn(move |token, deliver| {
            // A failure only leaves the baselines out: the exam itself reports it.
            let scores = Exam::baselines(&launcher, rules, &measured, &|| token.is_cancelled());
            deliver(Event::Baselines(scores.unwrap_or_default()));
        });
        Baselines { examiners: examiners.to_owned(), scores: Vec::new(), _measuring: job }
    }
}

fn percent(result: &ExamResult) -> f64 {
    (100.0 * result.exam.score()).round()
}

fn points(exams: &[ExamResult], tally: fn(&ExamResult) -> Tally) -> Vec<Point> {
    let played = exams.iter().filter(|it| tally(it).games() > 0);
    played.map(|it| (it.games as f64, tally(it).score())).collect()
}
