//! Marks for a class: each student plays the same opponents from the same openings, and is set the
//! same puzzles. `docs/teaching.md` describes it.

mod exam;
mod mark_book;
mod page;
mod puzzles;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc;
use std::thread;

use exam::{Exam, Paper};
use inarow_coach::puzzle::Puzzle;
use inarow_game::EngineSpec;
use inarow_host::{Engine, EngineError, Launcher};
use mark_book::MarkBook;
pub use mark_book::TABLE;
use serde::{Deserialize, Serialize};

use crate::class::{Class, ClassError, Submission, Unpacked};
use crate::tournament::{Entrant, Plan};

#[derive(Debug, thiserror::Error)]
pub enum GradingError {
    #[error(transparent)]
    Class(#[from] ClassError),
    #[error(transparent)]
    Opponent(#[from] EngineError),
    #[error("{0} holds nobody's work")]
    Empty(PathBuf),
    #[error("there are no bundled puzzles of {0}")]
    NoPuzzles(ai_api::Rules),
    #[error("cannot use {0} for the report: {1}")]
    Unusable(PathBuf, &'static str),
    #[error("cannot write the report: {0}")]
    Writing(#[from] io::Error),
}

/// One student's marks. The fields are part of the command line's contract.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub name: String,
    /// Whether the program loaded, and made every move legally and in time.
    pub passed: bool,
    /// Its first fault.
    pub error: Option<String>,
    pub against: Vec<Score>,
    /// The share that it solved, if puzzles were set.
    pub puzzles: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub engine: String,
    pub score: f64,
}

/// What every student is asked to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Terms {
    plan: Plan,
    opponents: Vec<Entrant>,
    has_puzzles: bool,
}

pub struct Grading {
    launcher: Launcher,
    terms: Terms,
    submissions: Vec<Submission>,
    /// The files that are nobody's work.
    pub passed_over: Vec<PathBuf>,
    book: Option<MarkBook>,
    /// Keeps the students' files, if they are in a temporary folder.
    _unpacked: Unpacked,
}

impl Grading {
    /// Reads the download, and tries the opponents. A `report` that was begun on the same terms
    /// goes on.
    pub fn prepare(
        mut launcher: Launcher,
        download: &Path,
        plan: Plan,
        opponents: &[EngineSpec],
        has_puzzles: bool,
        report: Option<&Path>,
    ) -> Result<Grading, GradingError> {
        if has_puzzles && Puzzle::numbered(plan.rules).is_empty() {
            return Err(GradingError::NoPuzzles(plan.rules));
        }
        let mut terms = Terms { plan, opponents: Vec::new(), has_puzzles };
        for given in opponents {
            let engine = Engine::start(&launcher, given, terms.plan.rules)?;
            for board in terms.plan.openings.first(terms.plan.games_a_pair.div_ceil(2) as usize) {
                engine.accepts(&board)?;
            }
            terms.opponents.push(Entrant::of(given, &engine));
        }
        let mut unpacked = Unpacked::for_report(report);
        let Class { submissions, passed_over, lists } = Class::read(download, &mut unpacked)?;
        if submissions.is_empty() {
            return Err(GradingError::Empty(download.to_owned()));
        }
        let book = report.map(|folder| MarkBook::open(folder, &terms, &submissions)).transpose()?;

        let programs = submissions.iter().filter_map(|it| it.program.as_deref().ok());
        let files = programs.chain(opponents.iter().filter_map(EngineSpec::path));
        launcher.sandbox.entrants = files.flat_map(std::path::absolute).collect();
        launcher.sandbox.entrant_folders = lists.iter().flat_map(|it| it.canonicalize()).collect();
        Ok(Grading { launcher, terms, submissions, passed_over, book, _unpacked: unpacked })
    }

    pub fn students(&self) -> usize {
        self.submissions.len()
    }

    /// Grades `jobs` students at a time, and calls `progress` for each with the end of its log.
    /// Returns the grades in the download's order, without those that a cancel has left undone.
    pub fn run(
        &mut self,
        jobs: usize,
        cancelled: &(dyn Fn() -> bool + Sync),
        mut progress: impl FnMut(&str),
    ) -> Result<Vec<Grade>, GradingError> {
        let Grading { launcher, terms, submissions, book, .. } = self;
        let earlier = |index| book.as_ref()?.earlier(index).cloned();
        let mut grades: Vec<Option<Grade>> = (0..submissions.len()).map(earlier).collect();
        for _ in grades.iter().flatten() {
            progress("");
        }
        let due = Vec::from_iter((0..grades.len()).filter(|&index| grades[index].is_none()));
        let next = AtomicUsize::new(0);
        let has_failed = AtomicBool::new(false);
        let exam = Exam { launcher, terms, cancelled: &|| has_failed.load(Relaxed) || cancelled() };
        let (sender, papers) = mpsc::channel();
        let ended = thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, jobs) {
                let take_next = || due.get(next.fetch_add(1, Relaxed));
                let sit = |index: usize| exam.sit(&submissions[index]).transpose();
                scope.spawn(move || {
                    while let Some(&index) = take_next()
                        && let Some(paper) = sit(index)
                    {
                        let _ = sender.send((index, paper));
                    }
                });
            }
            let mut collect = || -> Result<(), GradingError> {
                for (index, paper) in &papers {
                    let paper: Paper = paper?;
                    let grade = paper.grade(&submissions[index].name, terms);
                    if let Some(book) = book {
                        let page = page::render(terms, &grade, &paper).map_err(io::Error::other)?;
                        book.add(index, &grade, &page)?;
                    }
                    progress(&paper.log);
                    grades[index] = Some(grade);
                }
                Ok(())
            };
            let collected = collect();
            has_failed.store(collected.is_err(), Relaxed);
            collected
        });
        ended?;
        if let Some(book) = book {
            book.write_table(&grades)?;
        }
        Ok(grades.into_iter().flatten().collect())
    }
}
