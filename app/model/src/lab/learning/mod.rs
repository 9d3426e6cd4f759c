//! What a plugin has learned, how it has fared, and its training.

mod choices;
mod curve;
mod heat_map;
mod subject;
#[cfg(test)]
mod tests;
mod trainer;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, Lesson, Rules};
pub use curve::{Chart, Curve};
pub use heat_map::HeatMap;
use inarow_arena::training::{News, TrainingError};
use inarow_base::job::Background;
use inarow_game::form::Edit;
use inarow_game::{EngineSpec, Tally};
use inarow_host::{Catalog, EngineError, Launcher, OptionInfo};
pub use subject::Forget;
use subject::{Contents, Subject};
use tr::tr;
pub use trainer::{Opponent, Setting, Trainer};

use crate::play::{Command, session};
use crate::{Options, wording};

/// During training, the knowledge is read again no more often than this.
const LIVE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub enum Event {
    /// The page has come into view. Play's form has this game and this opponent.
    Shown(Rules, EngineSpec),
    Hidden,
    Catalog(Arc<Catalog>),
    ThinkingTime(Duration),
    /// The knowledge may have changed.
    Refresh,
    Game(Rules),
    Pupil(EngineSpec),
    Set(Setting),
    StartOrStop,
    Stop,
    PlayPupil,
    /// A click on the heat map.
    Place(Cell),
    TakeBack,
    Forget(Forget),

    Read(Box<Subject>, Result<Box<Contents>, EngineError>),
    Forgot(Result<(), EngineError>),
    Training(News),
    Trained(Result<(), TrainingError>),
    Baselines(Vec<(EngineSpec, Tally)>),
}

#[derive(Debug)]
pub enum Effect {
    ShowChoices {
        games: Options<Rules>,
        pupils: Options<EngineSpec>,
        opponents: Options<Opponent>,
    },
    /// The pupil's options, each with its value.
    ShowOptions(Vec<(OptionInfo, f64)>),
    ShowLessons(Vec<Lesson>),
    ShowHeatMap,
    ClearReplay,
    /// A training game to watch, and how many the run had played by then.
    Replay(Board, u32),
    Play(Vec<Command>),
}

pub struct Model {
    pub trainer: Trainer,
    pub curve: Curve,
    pub heat_map: HeatMap,
    /// What the pupil says of its knowledge as a whole.
    pub summary: String,
    pub failure: Option<String>,

    launcher: Launcher,
    background: Background<Event>,
    catalog: Arc<Catalog>,
    thinking_time: Duration,
    is_shown: bool,
    /// The game and the opponent that Play had when this page was last shown.
    followed: Option<(Rules, EngineSpec)>,
    rules: Rules,
    pupil: Option<EngineSpec>,
    /// One read runs at a time. `is_stale` asks for another after it.
    is_reading: bool,
    is_stale: bool,
    read_at: Instant,
}

impl Model {
    pub fn new(
        launcher: Launcher,
        catalog: Arc<Catalog>,
        thinking_time: Duration,
        background: Background<Event>,
    ) -> Model {
        Model {
            trainer: Trainer::default(),
            curve: Curve::default(),
            heat_map: HeatMap::new(Rules::TIC_TAC_TOE),
            summary: String::new(),
            failure: None,
            launcher,
            background,
            catalog,
            thinking_time,
            is_shown: false,
            followed: None,
            rules: Rules::TIC_TAC_TOE,
            pupil: None,
            is_reading: false,
            is_stale: false,
            read_at: Instant::now(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn has_pupil(&self) -> bool {
        self.pupil.is_some()
    }

    pub fn chart(&self) -> Chart {
        self.curve.chart(&self.catalog)
    }

    /// What to ask before the pupil forgets one game, or all.
    pub fn warning(&self, forget: &Forget) -> Option<String> {
        let name = wording::plugin_name(&self.catalog, self.pupil.as_ref()?);
        match forget {
            Forget::Lessons(_) => None,
            Forget::AllGames => Some(tr!(
                "{name} will forget all that it has learned about every game, at every level. This cannot be undone.",
                name
            )),
            Forget::ThisGame => Some(tr!(
                "{name} will forget all that it has learned about {game}, at every level. This cannot be undone.",
                name,
                game = wording::rules_name(self.rules)
            )),
        }
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Shown(rules, opponent) => return self.follow_play(rules, opponent),
            Event::Hidden => self.is_shown = false,
            Event::Catalog(catalog) => {
                self.catalog = catalog;
                return self.choose(self.rules, self.pupil.clone());
            }
            Event::ThinkingTime(time) => self.thinking_time = time,
            Event::Refresh => self.read(),
            Event::Game(rules) => return self.choose(rules, self.pupil.clone()),
            Event::Pupil(pupil) => return self.choose(self.rules, Some(pupil)),
            Event::Set(setting) => self.trainer.set(setting),
            Event::StartOrStop if !self.trainer.is_running() => self.start(),
            Event::StartOrStop | Event::Stop => self.trainer.stop(),
            // All that the pupil has learned must be stored before it plays.
            Event::PlayPupil if self.trainer.is_running() => self.trainer.stop_to_play(),
            Event::PlayPupil => return self.play_pupil(),
            Event::Place(cell) => return self.move_heat_map(|map| map.place(cell)),
            Event::TakeBack => return self.move_heat_map(HeatMap::take_back),
            Event::Forget(what) => self.forget(what),
            Event::Read(subject, contents) => return self.take_contents(&subject, contents),
            Event::Forgot(result) => {
                self.failure = result.err().as_ref().map(wording::engine_failure);
                self.read();
            }
            Event::Training(news) => return self.take_news(news),
            Event::Trained(result) => return self.end_training(result),
            Event::Baselines(scores) => self.curve.set_baselines(scores),
        }
        Vec::new()
    }

    fn subject(&self) -> Option<Subject> {
        let pupil = self.pupil.clone()?;
        let budget = Budget::of_time(self.thinking_time);
        Some(Subject { pupil, rules: self.rules, budget, launcher: self.launcher.clone() })
    }

    /// Turns to the game and the opponent of Play if they have changed, unless a pupil is at work.
    fn follow_play(&mut self, rules: Rules, opponent: EngineSpec) -> Vec<Effect> {
        self.is_shown = true;
        let played = Some((rules, opponent.clone()));
        let has_changed = self.followed != played;
        self.followed = played;
        if has_changed && !self.trainer.is_running() {
            return self.choose(rules, Some(opponent));
        }
        self.read();
        Vec::new()
    }

    fn choose(&mut self, rules: Rules, wanted: Option<EngineSpec>) -> Vec<Effect> {
        let mut effects = Vec::new();
        let pupils = choices::pupils(&self.catalog, rules, wanted.as_ref());
        if rules != self.rules || pupils.chosen != self.pupil {
            self.rules = rules;
            self.pupil = pupils.chosen.clone();
            self.heat_map = HeatMap::new(rules);
            self.trainer.stop();
            effects.extend([Effect::ClearReplay, Effect::ShowHeatMap]);
        }
        self.failure = None;
        let opponents = choices::opponents(&self.catalog, rules, self.pupil.as_ref());
        self.trainer.set(Setting::Opponent(opponents.chosen.clone().flatten()));
        let listing = self.pupil.as_ref().and_then(|pupil| self.catalog.find(&pupil.plugin));
        let info = listing.map(|listing| &listing.info);
        if self.trainer.turn_to(info, &self.launcher.default_options) {
            effects.push(Effect::ShowOptions(self.trainer.options().to_vec()));
        }
        let games = Options { named: wording::games(&self.catalog), chosen: Some(rules) };
        effects.push(Effect::ShowChoices { games, pupils, opponents });
        self.read();
        effects
    }

    fn start(&mut self) {
        let Some(subject) = self.subject() else { return };
        self.failure = None;
        self.curve.begin_run(self.trainer.changed_options());
        self.trainer.start(subject, &self.background);
    }

    fn take_news(&mut self, news: News) -> Vec<Effect> {
        self.trainer.follow(&news);
        match news {
            News::Played { games, sample: Some(game), .. }
                if self.is_shown && game.rules() == self.rules =>
            {
                return vec![Effect::Replay(game, games)];
            }
            News::Stored(_) | News::Examined(_) if self.read_at.elapsed() >= LIVE_INTERVAL => {
                self.read();
            }
            _ => {}
        }
        Vec::new()
    }

    fn end_training(&mut self, result: Result<(), TrainingError>) -> Vec<Effect> {
        self.failure = result.err().map(|error| match error {
            TrainingError::Engine(error) => wording::engine_failure(&error),
            other => wording::capitalised(&other.to_string()),
        });
        self.read();
        let wants_game = self.trainer.end();
        if wants_game { self.play_pupil() } else { Vec::new() }
    }

    fn play_pupil(&self) -> Vec<Effect> {
        let Some(pupil) = self.pupil.clone() else { return Vec::new() };
        let mut commands = vec![Command::Session(session::Event::Stop)];
        commands.extend(Edit::facing(pupil, self.rules).map(Command::Edit));
        commands.push(Command::Session(session::Event::Start));
        vec![Effect::Play(commands)]
    }

    fn move_heat_map(&mut self, change: impl FnOnce(&mut HeatMap)) -> Vec<Effect> {
        let before = self.heat_map.position().clone();
        change(&mut self.heat_map);
        if *self.heat_map.position() != before {
            self.read();
        }
        vec![Effect::ShowHeatMap]
    }

    fn forget(&mut self, what: Forget) {
        self.trainer.stop();
        if let Some(subject) = self.subject() {
            self.background.run(move || Event::Forgot(subject.forget(&what)));
        }
    }

    fn read(&mut self) {
        self.is_stale = self.is_reading;
        if self.is_reading || !self.is_shown {
            return;
        }
        let Some(subject) = self.subject() else { return };
        self.is_reading = true;
        self.read_at = Instant::now();
        let position = self.heat_map.position().clone();
        self.background.run(move || {
            let contents = subject.read(position).map(Box::new);
            Event::Read(Box::new(subject), contents)
        });
    }

    fn take_contents(
        &mut self,
        subject: &Subject,
        contents: Result<Box<Contents>, EngineError>,
    ) -> Vec<Effect> {
        let Contents { syllabus, record, opinion } = *contents.unwrap_or_else(|error| {
            self.failure = Some(wording::engine_failure(&error));
            Box::default()
        });
        self.summary = syllabus.summary.join(" ");
        self.curve.update(subject, record, &self.background);
        self.heat_map.set_opinion(opinion);
        self.is_reading = false;
        if self.is_stale {
            self.read();
        }
        vec![Effect::ShowLessons(syllabus.lessons), Effect::ShowHeatMap]
    }
}
