//! Show Search: an engine's search of one position, to look through and to step through.

mod replay;
mod words;

use std::sync::Arc;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Worth};
use inarow_base::job::{Background, Job};
use inarow_coach::Naming;
use inarow_game::EngineSpec;
use inarow_host::{
    Catalog, Engine, EngineError, Launcher, OptionInfo, OptionKind, PluginInfo, SearchTree,
};
use itertools::Itertools;
pub use replay::{MOST_IN_A_ROW, Replay, Row};
use tr::tr;

use crate::{Options, wording};

const TIME: Duration = Duration::from_secs(3);
/// The searches that are compared all have this seed, so that only their switches differ.
const SEED: u64 = 1;
/// The most switches of one engine that it is also run without.
const MOST_SWITCHES: usize = 3;

#[derive(Debug)]
pub enum Event {
    Engine(EngineSpec),
    /// Shows the variant with this index.
    Variant(usize),
    Searched(usize, Box<Result<Searched, EngineError>>),
    Step(isize),
    Seek(usize),
    PlayOrPause,
    /// It is time for the next step of a replay.
    Tick,
    Unfold(usize),
    Closed,
}

#[derive(Debug)]
pub struct Searched {
    tree: SearchTree,
    used_all_its_time: bool,
}

/// The engine as it is, or with one of its switches off.
pub struct Variant {
    pub title: String,
    /// What its search cost, once that is known.
    pub cost: String,
    found: Option<Result<Replay, String>>,
}

/// One position of the tree.
pub struct Card {
    pub node: usize,
    pub board: Board,
    /// The move that leads there. The root has none.
    pub last_move: String,
    pub worth: String,
    pub visits: String,
    pub is_cut_off: bool,
    /// Whether the last step was about it.
    pub is_current: bool,
}

pub struct Model {
    launcher: Launcher,
    background: Background<Event>,
    catalog: Arc<Catalog>,
    pub board: Board,
    engine: Option<EngineSpec>,
    pub variants: Vec<Variant>,
    pub shown: usize,
    pub is_playing: bool,
    job: Job,
}

impl Model {
    pub fn new(launcher: Launcher, board: Board, background: Background<Event>) -> Model {
        Model {
            launcher,
            background,
            catalog: Arc::default(),
            board,
            engine: None,
            variants: Vec::new(),
            shown: 0,
            is_playing: false,
            job: Job::default(),
        }
    }

    /// Searches `board`, which is not over, with the engine of last time if that plays its game.
    pub fn open(&mut self, board: Board, catalog: Arc<Catalog>) {
        self.board = board;
        self.catalog = catalog;
        let mut offered = self.engines().named.into_iter().map(|(spec, _)| spec);
        let first = offered.clone().next();
        self.engine = offered.find(|spec| Some(spec) == self.engine.as_ref()).or(first);
        self.search();
    }

    pub fn engines(&self) -> Options<EngineSpec> {
        let named = wording::engines(&self.catalog, self.board.rules(), PluginInfo::shows_search);
        Options { named, chosen: self.engine.clone() }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Engine(spec) => {
                self.engine = Some(spec);
                self.search();
            }
            Event::Variant(index) => {
                self.shown = index;
                self.is_playing = false;
            }
            Event::Searched(index, searched) => self.receive(index, *searched),
            Event::Step(by) => {
                self.is_playing = false;
                self.change(|replay| replay.seek(replay.taken().saturating_add_signed(by)));
            }
            Event::Seek(taken) => self.change(|replay| replay.seek(taken)),
            Event::PlayOrPause => {
                self.is_playing = !self.is_playing;
                if self.is_playing && self.is_at_the_end() {
                    self.change(|replay| replay.seek(0));
                }
            }
            Event::Tick if self.is_playing => {
                self.change(|replay| replay.seek(replay.taken() + 1));
                self.is_playing = !self.is_at_the_end();
            }
            Event::Tick => {}
            Event::Unfold(node) => {
                self.is_playing = false;
                self.change(|replay| replay.unfold(node));
            }
            Event::Closed => {
                self.job.cancel();
                self.variants.clear();
                self.is_playing = false;
            }
        }
    }

    pub fn replay(&self) -> Option<&Replay> {
        self.variants.get(self.shown)?.found.as_ref()?.as_ref().ok()
    }

    /// A sentence on the last step, or on why there is none.
    pub fn status(&self) -> String {
        let replay = match self.variants.get(self.shown).map(|variant| &variant.found) {
            None => return tr!("No engine shows its search of this game."),
            Some(None) => return tr!("Searching…"),
            Some(Some(Err(failure))) => return failure.clone(),
            Some(Some(Ok(replay))) => replay,
        };
        let naming = Naming::of(self.board.rules());
        if let Some(step) = replay.step() {
            let line =
                replay.tree.line(step.node).into_iter().map(|cell| naming.label(cell)).join(" → ");
            return words::step(&line, step.worth);
        } else if replay.taken() == 0 {
            return tr!("The search has not begun.");
        }
        let mut sentences =
            vec![tr!("It plays {cell}.", cell = naming.playing(replay.tree.chosen))];
        if let Some(depth) = replay.tree.depth_limit {
            sentences.push(tr!("The tree is kept to a depth of {depth}.", depth));
        }
        if replay.tree.has_more_steps {
            sentences.push(tr!("Its last steps cannot be replayed."));
        }
        sentences.join(" ")
    }

    pub fn card(&self, replay: &Replay, node: usize) -> Card {
        let line = replay.tree.line(node);
        let (worth, visits) = replay.known(node);
        let naming = Naming::of(self.board.rules());
        Card {
            node,
            board: line.iter().fold(self.board.clone(), |board, &cell| board.after(cell)),
            last_move: line.last().map(|&cell| naming.subject(cell)).unwrap_or_default(),
            worth: words::worth(worth),
            visits: if visits == 0 { String::new() } else { words::visits(visits) },
            is_cut_off: worth == Worth::CutOff,
            is_current: replay.step().is_some_and(|step| step.node == node),
        }
    }

    fn is_at_the_end(&self) -> bool {
        self.replay().is_none_or(|replay| replay.taken() == replay.end())
    }

    fn change(&mut self, change: impl FnOnce(&mut Replay)) {
        if let Some(Variant { found: Some(Ok(replay)), .. }) = self.variants.get_mut(self.shown) {
            change(replay);
        }
    }

    fn search(&mut self) {
        self.handle(Event::Closed);
        self.shown = 0;
        let Some(spec) = self.engine.clone() else { return };
        let Some(listing) = self.catalog.find(&spec.plugin) else { return };
        let options = listing.info.options.iter();
        let switches = options.filter(|it| it.kind == OptionKind::Switch && it.initial != 0.0);
        let switches = Vec::from_iter(switches.take(MOST_SWITCHES));

        let mut specs = Vec::new();
        for off in [None].into_iter().chain(switches.iter().map(Some)) {
            let setting = |it: &&OptionInfo| {
                (it.id.clone(), it.spell(if Some(it) == off { 0.0 } else { 1.0 }))
            };
            specs.push(EngineSpec {
                options: switches.iter().map(setting).collect(),
                ..spec.clone()
            });
            let title = match off {
                Some(switch) => tr!("{switch} Off", switch = wording::isolated(&switch.name)),
                None => tr!("As It Plays"),
            };
            self.variants.push(Variant { title, cost: "…".to_owned(), found: None });
        }
        let launcher = self.launcher.clone();
        let board = self.board.clone();
        self.job = self.background.spawn(move |token, deliver| {
            for (index, spec) in specs.iter().enumerate() {
                if !token.is_cancelled() {
                    let searched = search(&launcher, spec, &board, &|| token.is_cancelled());
                    deliver(Event::Searched(index, Box::new(searched)));
                }
            }
        });
    }

    fn receive(&mut self, index: usize, searched: Result<Searched, EngineError>) {
        let Some(variant) = self.variants.get_mut(index) else { return };
        match searched {
            Ok(Searched { tree, used_all_its_time }) => {
                let visits = words::visits(tree.nodes[SearchTree::ROOT].visits);
                variant.cost =
                    if used_all_its_time { tr!("{visits}, out of time", visits) } else { visits };
                variant.found = Some(Ok(Replay::new(tree)));
            }
            Err(error) => {
                variant.cost = "—".to_owned();
                variant.found = Some(Err(wording::engine_failure(&error)));
            }
        }
    }
}

fn search(
    launcher: &Launcher,
    spec: &EngineSpec,
    board: &Board,
    cancelled: &dyn Fn() -> bool,
) -> Result<Searched, EngineError> {
    let mut engine = Engine::start(launcher, spec, board.rules())?;
    engine.accepts(board)?;
    let began = Instant::now();
    let tree = engine.show_search(board, SEED, Budget::of_time(TIME), cancelled)?;
    Ok(Searched { tree, used_all_its_time: began.elapsed() >= TIME })
}

#[cfg(test)]
mod tests;
