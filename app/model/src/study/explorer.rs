//! The explorer: what the games of a collection did in the position on the board.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ai_api::{Board, Rules, Side};
use inarow_base::job::{Background, Job, Queue, lock};

use inarow_record::RulesHint;
use inarow_store::collections::{
    Answer, Collection, CollectionError, Collections, Filter, Found, Imported, Progress, explore,
};
use tr::tr;

use super::event::Effect;
use crate::library::{Library, OpenGame};
use crate::wording::capitalised;

/// How many of a position's games are listed.
const MOST_GAMES: usize = 20;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    OwnGames,
    Collection(String),
}

#[derive(Debug)]
pub enum ExplorerEvent {
    Switch,
    Source(Source),
    Player(String),
    Side(Option<Side>),
    Rule(String),
    Years(String),
    /// Plays the move, or opens the game, that has this place in the answer.
    Play(usize),
    Open(usize),
    /// These files have been chosen, and their collection needs a name.
    Chosen(Vec<PathBuf>),
    Import(String, Vec<PathBuf>),
    CancelImport,
    Export(PathBuf),
    Remove,

    Answered(Box<Findings>),
    Fetched(OpenGame, Box<Found>),
    Importing(Progress),
    Imported(String, Result<Imported, CollectionError>),
    Exported(Result<usize, CollectionError>),
    Removed(Result<(), CollectionError>),
}

/// What is known of a position, and of the collections.
#[derive(Debug)]
pub struct Findings {
    pub collections: Vec<String>,
    pub source: Source,
    pub rule_names: Vec<String>,
    /// The kind of game that the collection has most of, if it has none of the kind that was asked about.
    pub other_game: Option<Rules>,
    pub board: Board,
    pub answer: Result<Answer, String>,
}

#[derive(Clone, PartialEq)]
struct Question {
    /// `None` until the user has chosen.
    source: Option<Source>,
    board: Board,
    filter: Filter,
}

pub struct Explorer {
    pub is_shown: bool,
    pub filter: Filter,
    /// Whether the years that were typed can be read. Others filter nothing.
    pub has_good_years: bool,
    pub findings: Option<Findings>,
    importing: Option<(Progress, Job)>,
    source: Option<Source>,
    // The job comes first, so that it is cancelled before its queue is waited for.
    asked: Option<(Question, Job)>,
    reader: Queue<Reader>,
    collections: Collections,
    background: Background<ExplorerEvent>,
}

/// Keeps the collection in use open, off the window's thread.
struct Reader {
    collections: Collections,
    library: Library,
    open: Option<(Source, Rules, Collection)>,
}

impl Explorer {
    pub(super) fn new(
        collections: Collections,
        library: Library,
        background: Background<ExplorerEvent>,
    ) -> Explorer {
        Explorer {
            is_shown: false,
            filter: Filter::default(),
            has_good_years: true,
            findings: None,
            importing: None,
            source: None,
            asked: None,
            reader: Queue::new(Reader { collections: collections.clone(), library, open: None }),
            collections,
            background,
        }
    }

    pub fn import_progress(&self) -> Option<Progress> {
        self.importing.as_ref().map(|&(progress, _)| progress)
    }

    /// The collection in view, unless that is the person's own games.
    pub fn collection(&self) -> Option<&str> {
        match &self.findings.as_ref()?.source {
            Source::Collection(name) => Some(name),
            Source::OwnGames => None,
        }
    }

    /// The answer, if it is about `board`.
    pub(super) fn answer_for(&self, board: &Board) -> Option<&Answer> {
        self.findings.as_ref().filter(|findings| findings.board == *board)?.answer.as_ref().ok()
    }

    /// Has the collections read anew for the next answer.
    pub(super) fn refresh(&mut self) {
        self.asked = None;
        self.reader.push(|reader| reader.open = None);
    }

    /// Asks about `board`, unless that has been done.
    pub(super) fn follow(&mut self, board: &Board) {
        let question = Question {
            source: self.source.clone(),
            board: board.clone(),
            filter: self.filter.clone(),
        };
        if !self.is_shown || self.asked.as_ref().is_some_and(|(asked, _)| *asked == question) {
            return;
        }
        let background = self.background.clone();
        let asked = question.clone();
        let job = self.reader.job(move |reader, token| {
            background.deliver(token, ExplorerEvent::Answered(Box::new(reader.answer(asked))));
        });
        self.asked = Some((question, job));
    }

    /// Opens a game of the answer, which then comes as [`ExplorerEvent::Fetched`].
    pub(super) fn fetch(&self, found: Found) {
        let background = self.background.clone();
        self.reader.push(move |reader| {
            background
                .send(ExplorerEvent::Fetched(reader.library.look_at(&found.game), Box::new(found)));
        });
    }

    /// Handles what does not touch the game in view, which has these rules.
    pub(super) fn handle(&mut self, event: ExplorerEvent, rules: Rules) -> Option<Effect> {
        let failure = |heading, error: CollectionError| {
            Some(Effect::Failure(heading, capitalised(&error.to_string())))
        };
        match event {
            ExplorerEvent::Switch => {
                self.is_shown = !self.is_shown;
                self.refresh();
            }
            ExplorerEvent::Source(source) => self.turn_to(Some(source)),
            ExplorerEvent::Player(player) => self.filter.player = player,
            ExplorerEvent::Side(side) => self.filter.side = side,
            ExplorerEvent::Rule(rule) => self.filter.rule = rule,
            ExplorerEvent::Years(text) => {
                self.filter.years =
                    if text.trim().is_empty() { None } else { Filter::read_years(&text) };
                self.has_good_years = text.trim().is_empty() || self.filter.years.is_some();
            }
            ExplorerEvent::Chosen(files) if files.is_empty() => {}
            ExplorerEvent::Chosen(_) | ExplorerEvent::Import(..) if self.importing.is_some() => {
                return Some(Effect::Toast(tr!("Another import is under way")));
            }
            ExplorerEvent::Chosen(files) => {
                let name = inarow_base::named_files::name_after(files.first()?);
                return Some(Effect::NameCollection(files, name));
            }
            ExplorerEvent::Import(name, files) => self.import(name.trim().to_owned(), files, rules),
            ExplorerEvent::CancelImport => self.importing.as_ref()?.1.cancel(),
            ExplorerEvent::Export(path) => {
                self.run(move |collections, name| {
                    ExplorerEvent::Exported(collections.export(name, &path))
                });
            }
            ExplorerEvent::Remove => {
                self.run(|collections, name| ExplorerEvent::Removed(collections.remove(name)));
            }

            ExplorerEvent::Answered(findings) => self.findings = Some(*findings),
            ExplorerEvent::Importing(progress) => self.importing.as_mut()?.0 = progress,
            ExplorerEvent::Imported(name, result) => {
                self.importing = None;
                return match result {
                    Ok(report) => {
                        if report.imported + report.duplicates > 0 {
                            self.turn_to(Some(Source::Collection(name)));
                        }
                        Some(Effect::Imported(report))
                    }
                    Err(CollectionError::Cancelled) => Some(Effect::Toast(tr!("Import cancelled"))),
                    Err(error) => failure(tr!("Nothing Was Imported"), error),
                };
            }
            ExplorerEvent::Exported(Ok(count)) => {
                return Some(Effect::Toast(
                    tr!("Exported {n} game" | "Exported {n} games" % count),
                ));
            }
            ExplorerEvent::Exported(Err(error)) => {
                return failure(tr!("Nothing Was Exported"), error);
            }
            ExplorerEvent::Removed(Ok(())) => self.turn_to(None),
            ExplorerEvent::Removed(Err(error)) => {
                return failure(tr!("Nothing Was Changed"), error);
            }
            ExplorerEvent::Play(_) | ExplorerEvent::Open(_) | ExplorerEvent::Fetched(..) => {}
        }
        None
    }

    fn turn_to(&mut self, source: Option<Source>) {
        self.source = source;
        self.filter.rule.clear();
        self.refresh();
    }

    /// Does something to the collection in view.
    fn run(&self, work: impl FnOnce(&Collections, &str) -> ExplorerEvent + Send + 'static) {
        if let Some(name) = self.collection().map(str::to_owned) {
            let collections = self.collections.clone();
            self.background.run(move || work(&collections, &name));
        }
    }

    fn import(&mut self, name: String, files: Vec<PathBuf>, rules: Rules) {
        let hint = RulesHint::in_view(rules);
        let collections = self.collections.clone();
        let background = self.background.clone();
        let job = self.background.spawn_to_the_end(move |token, deliver| {
            let token = token.clone();
            let last_told = Mutex::new(Instant::now());
            let goes_on = move |progress| {
                let mut last_told = lock(&last_told);
                if last_told.elapsed() > PROGRESS_INTERVAL {
                    *last_told = Instant::now();
                    background.send(ExplorerEvent::Importing(progress));
                }
                !token.is_cancelled()
            };
            let result = collections.import(&name, &files, hint.into(), Arc::new(goes_on));
            deliver(ExplorerEvent::Imported(name, result));
        });
        self.importing = Some((Progress::default(), job));
    }
}

impl Reader {
    fn answer(&mut self, Question { source, board, filter }: Question) -> Findings {
        let rules = board.rules();
        let names = self.collections.names();
        let has_game = |name: &&String| {
            self.collections.open(name).is_ok_and(|it| it.games().contains_key(&rules))
        };
        let source = source.unwrap_or_else(|| match &self.open {
            Some((source, open_for, _)) if *open_for == rules => source.clone(),
            _ => names.iter().find(has_game).cloned().map_or(Source::OwnGames, Source::Collection),
        });
        let mut rule_names = Vec::new();
        let mut other_game = None;
        let answer = self.open(&source, rules).and_then(|collection| {
            rule_names = collection.rule_names().to_vec();
            rule_names.sort();
            if !collection.games().contains_key(&rules) {
                other_game = collection
                    .games()
                    .iter()
                    .max_by_key(|&(_, count)| count)
                    .map(|(&rules, _)| rules);
            }
            Ok(explore(std::slice::from_ref(collection), &board, &filter, MOST_GAMES)?)
        });
        let answer = answer.map_err(|error| capitalised(&error.to_string()));
        Findings { collections: names, source, rule_names, other_game, board, answer }
    }

    fn open(&mut self, source: &Source, rules: Rules) -> Result<&Collection, CollectionError> {
        let open = match self.open.take().filter(|open| open.0 == *source && open.1 == rules) {
            Some(open) => open,
            None => match source {
                Source::OwnGames => (source.clone(), rules, self.library.as_collection(rules)?),
                Source::Collection(name) => (source.clone(), rules, self.collections.open(name)?),
            },
        };
        Ok(&self.open.insert(open).2)
    }
}
