//! The review of the game as it was played, filled in from a thread of its own.

use std::rc::Rc;

use inarow_base::job::{Job, Token};
use inarow_coach::{self as coach, Found, Judgement, Review, ReviewBudget, examine};
use inarow_game::{EngineSpec, Game};
use inarow_host::{Engine, EngineError};
use tr::tr;

use super::News;
use crate::services::Services;
use crate::wording;

pub struct Analysis {
    pub review: Review,
    pub judgements: Vec<Judgement>,
    pub stage: Stage,
    coach: String,
    job: Option<Job>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Stage {
    /// The plugins have yet to say who can do it.
    Waiting,
    Running,
    Cancelled,
    Complete,
    Failed(String),
}

pub fn coach_of(services: &Services, game: &Game) -> Option<EngineSpec> {
    coach::choose(&services.catalog(), game.rules(), services.settings().coach.as_deref())
}

impl Analysis {
    pub fn of(game: &Game) -> Analysis {
        let review = Review::new(game.board().clone(), game.imposed_plies());
        Analysis {
            judgements: review.judgements(),
            review,
            stage: Stage::Cancelled,
            coach: String::new(),
            job: None,
        }
    }

    /// Goes on from what is known. The oversights come first, and need no plugin.
    pub fn start(
        &mut self,
        game: &Game,
        services: &Rc<Services>,
        page: &relm4::Sender<(Token, News)>,
    ) {
        self.review.follow(game.board());
        self.judgements = self.review.judgements();
        let (catalog, coach, rules) = (services.catalog(), coach_of(services, game), game.rules());
        self.stage = match &coach {
            Some(_) => Stage::Running,
            None if catalog.games.contains(&rules) => {
                Stage::Failed(tr!("No plugin can analyse this game."))
            }
            None => Stage::Waiting,
        };
        services.want_surveyed(rules);
        self.coach = coach.iter().map(|spec| wording::plugin_name(&catalog, spec)).collect();
        let (mut review, launcher, page) =
            (self.review.clone(), services.launcher.clone(), page.clone());
        self.job = Some(Job::spawn(move |token| {
            let (cancelled, tell) =
                (|| token.is_cancelled(), |news| drop(page.send((token.clone(), news))));
            let mut found = |found: &Found| tell(News::Found(found.clone()));
            review.spot_oversights(&cancelled, &mut found);
            let Some(coach) = coach.filter(|_| !cancelled()) else { return };
            let pace = ReviewBudget::brisk(review.game());
            tell(News::Reviewed(Engine::start(&launcher, &coach, rules).and_then(|mut engine| {
                Ok(examine(&mut engine, review, pace, &cancelled, &mut found).map(drop)?)
            })));
        }));
    }

    pub fn cancel(&mut self) {
        if matches!(self.stage, Stage::Waiting | Stage::Running) {
            (self.stage, self.job) = (Stage::Cancelled, None);
        }
    }

    pub fn take(&mut self, found: Found) {
        self.review.take(found);
        self.judgements = self.review.judgements();
    }

    pub fn finish(&mut self, result: Result<(), EngineError>) {
        self.stage = result.map_or_else(
            |error| Stage::Failed(wording::engine_trouble(&error)),
            |()| Stage::Complete,
        );
    }

    pub fn share_done(&self) -> f64 {
        self.review.analysed_positions() as f64 / (self.review.open_positions() + 1) as f64
    }

    /// Who analysed or how far it has got, and the label of the button that starts or cancels it.
    pub fn footnote(&self) -> (String, Option<String>) {
        let (done, all) = (self.review.analysed_positions(), self.review.open_positions());
        let progress = tr!("Positions analysed: {done} of {all}", done, all);
        match &self.stage {
            Stage::Waiting | Stage::Running => (progress, Some(tr!("Cancel"))),
            Stage::Cancelled | Stage::Failed(_) => (progress, Some(tr!("Analyse"))),
            Stage::Complete => (tr!("Analysis by {coach}", coach = self.coach), None),
        }
    }
}
