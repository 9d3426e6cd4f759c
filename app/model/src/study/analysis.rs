//! The review of the game as it was played, which a job fills in.

use inarow_base::job::{Background, Job};
use inarow_coach::{Found, Grade, Judgement, Review, ReviewBudget, examine};
use inarow_game::{EngineSpec, Game};
use inarow_host::{Catalog, Engine, EngineError, Launcher};
use tr::tr;

use crate::wording;

pub struct Analysis {
    pub review: Review,
    pub judgements: Vec<Judgement>,
    pub stage: Stage,
    coach_name: String,
    job: Option<Job>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Stage {
    /// The plugins have yet to say which of them can analyse this game.
    Waiting,
    Running,
    Cancelled,
    Complete,
    Failed(String),
}

/// What the review's job delivers.
#[derive(Debug)]
pub enum Progress {
    Found(Found),
    Finished(Result<(), EngineError>),
}

impl Analysis {
    pub fn of(game: &Game) -> Analysis {
        let review = Review::new(game.board().clone(), game.imposed_plies());
        Analysis {
            judgements: review.judgements(),
            review,
            stage: Stage::Cancelled,
            coach_name: String::new(),
            job: None,
        }
    }

    /// Keeps what is known of the moves that `game` still has, and stops the review.
    pub(super) fn follow(&mut self, game: &Game) {
        self.review.follow(game.board());
        self.judgements = self.review.judgements();
        self.stage = Stage::Cancelled;
        self.job = None;
    }

    /// Starts or resumes the review. It finds the oversights first, since they need no plugin.
    pub(super) fn start(
        &mut self,
        game: &Game,
        coach: Option<EngineSpec>,
        catalog: &Catalog,
        launcher: Launcher,
        background: &Background<Progress>,
    ) {
        self.follow(game);
        let rules = game.rules();
        self.stage = if let Some(coach) = &coach {
            self.coach_name = wording::plugin_name(catalog, coach);
            Stage::Running
        } else if catalog.games.contains(&rules) {
            Stage::Failed(tr!("No plugin can analyse this game."))
        } else {
            Stage::Waiting
        };
        let mut review = self.review.clone();
        self.job = Some(background.spawn(move |token, deliver| {
            let cancelled = || token.is_cancelled();
            let mut found = |found: &Found| deliver(Progress::Found(found.clone()));
            review.search_moves(&cancelled, &mut found);
            if let Some(coach) = coach
                && !cancelled()
            {
                let budget = ReviewBudget::brisk(review.game());
                let result = Engine::start(&launcher, &coach, rules).and_then(|mut engine| {
                    examine(&mut engine, review, budget, &cancelled, &mut found)?;
                    Ok(())
                });
                deliver(Progress::Finished(result));
            }
        }));
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Waiting | Stage::Running)
    }

    pub(super) fn cancel(&mut self) {
        if self.is_under_way() {
            self.stage = Stage::Cancelled;
            self.job = None;
        }
    }

    pub(super) fn take(&mut self, progress: Progress) {
        match progress {
            Progress::Found(found) => {
                self.review.take(found);
                self.judgements = self.review.judgements();
            }
            Progress::Finished(Ok(())) => self.stage = Stage::Complete,
            Progress::Finished(Err(error)) => {
                self.stage = Stage::Failed(wording::engine_failure(&error));
            }
        }
    }

    pub fn share_done(&self) -> f64 {
        self.review.analysed_positions() as f64 / (self.review.open_positions() + 1) as f64
    }

    /// Says who analysed the game, or how far the analysis has got.
    pub fn footnote(&self) -> String {
        if self.stage == Stage::Complete {
            return tr!("Analysis by {coach}", coach = self.coach_name);
        }
        let done = self.review.analysed_positions();
        tr!("Positions analysed: {done} of {all}", done, all = self.review.open_positions())
    }

    /// Counts a side's slips in words.
    pub fn tally(&self, side: ai_api::Side) -> String {
        let [mut oversights, mut mistakes, mut doubtful] = [0; 3];
        for (ply, judgement) in self.judgements.iter().enumerate() {
            if self.review.game().side_at(ply) != side || !judgement.is_flagged() {
                continue;
            }
            if judgement.oversight.is_some() {
                oversights += 1;
            } else if judgement.slip.is_some_and(|slip| slip.grade == Grade::Mistake) {
                mistakes += 1;
            } else {
                doubtful += 1;
            }
        }
        let mut counts = Vec::new();
        if oversights > 0 {
            counts.push(tr!("{n} oversight" | "{n} oversights" % oversights));
        }
        if mistakes > 0 || oversights == 0 {
            counts.push(tr!("{n} mistake" | "{n} mistakes" % mistakes));
        }
        if doubtful > 0 {
            counts.push(tr!("{n} doubtful move" | "{n} doubtful moves" % doubtful));
        }
        counts.join(", ")
    }
}
