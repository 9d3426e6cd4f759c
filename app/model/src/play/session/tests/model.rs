//! The session and the library together, against a plain list of games.

use inarow_game::GameResult;
use inarow_store::database::{Failing, MemoryDisk};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::library::Library;
use crate::play::stored::UnfinishedGames;
use crate::play::table::Table;

const GAMES: [&str; 2] = ["tictactoe", "4x4x3,gravity"];
const CLOCK: Clock = Clock::of_seconds(30, 1);

#[derive(Clone, Debug)]
struct Plain {
    board: Board,
    ending: Option<Ending>,
    is_person: [bool; 2],
    is_timed: bool,
    /// The seconds spent on each move, and last on the one to come.
    seconds: Vec<u64>,
}

impl Plain {
    fn is_blank(&self) -> bool {
        self.board.moves().is_empty() && self.ending.is_none()
    }

    fn is_unfinished(&self) -> bool {
        !self.is_blank() && self.ending.is_none()
    }

    fn seconds_left(&self) -> u64 {
        let own = self.seconds.iter().rev().step_by(2);
        (30 + own.len() as u64 - 1).saturating_sub(own.sum())
    }
}

fn facts(board: &Board, ending: Option<Ending>) -> (String, Option<Ending>) {
    (format!("{} {}", board.rules(), notation::format_position(board)), ending)
}

struct Model {
    games: Vec<Plain>,
    current: usize,
    /// The game to go back to, by its rules.
    waiting: HashMap<Rules, usize>,
    lineup: Lineup,
    is_running: bool,
    undone: Vec<Plain>,
    /// Each finished position of each game that had an engine in it.
    taught: Vec<(usize, Board)>,
}

impl Model {
    fn game(&mut self) -> &mut Plain {
        &mut self.games[self.current]
    }

    fn is_in_play(&mut self) -> bool {
        self.is_running && self.game().ending.is_none()
    }

    fn people(&self) -> [bool; 2] {
        Side::BOTH.map(|side| self.lineup.players[side].agent.is_person())
    }

    fn show(&mut self, index: usize) {
        self.current = index;
        self.is_running = false;
        self.undone.clear();
    }

    fn add_game(&mut self) {
        let board = Board::new(self.lineup.rules);
        let is_timed = self.lineup.clock.is_some();
        let is_person = self.people();
        self.games.push(Plain { board, ending: None, is_person, is_timed, seconds: vec![0] });
        self.show(self.games.len() - 1);
    }

    fn leave(&mut self) {
        if self.game().is_unfinished() {
            self.waiting.insert(self.lineup.rules, self.current);
        }
    }

    fn configure(&mut self, lineup: Lineup) {
        if self.is_in_play() || lineup == self.lineup {
            return;
        }
        let is_other = lineup.rules != self.lineup.rules;
        if is_other {
            self.leave();
        }
        self.lineup = lineup;
        match self.waiting.remove(&self.lineup.rules) {
            Some(index) => self.show(index),
            None if is_other || !self.game().is_unfinished() => self.add_game(),
            None => {}
        }
    }

    fn resume(&mut self) {
        self.game().is_person = self.people();
        self.is_running = true;
    }

    fn play(&mut self, cell: Cell) {
        self.undone.clear();
        let game = self.game();
        game.board.play(cell);
        game.seconds.push(0);
        game.ending = Ending::shown_by(&game.board);
        let is_over = game.ending.is_some();
        let board = game.board.clone();
        let lesson = (self.current, board);
        if is_over && !self.taught.contains(&lesson) {
            self.taught.push(lesson);
        }
    }

    fn lose(&mut self, side: Side, reason: Reason) {
        self.undone.clear();
        self.game().ending = Some(Ending::win(!side, reason));
    }

    fn wait(&mut self, seconds: u64) {
        if self.is_in_play() {
            let game = self.game();
            *game.seconds.last_mut().unwrap() += seconds;
            if game.is_timed && game.seconds_left() == 0 {
                let side = game.board.to_move();
                self.lose(side, Reason::Time);
            }
        }
    }

    fn undo(&mut self) {
        let before = self.game().clone();
        let game = self.game();
        let mut goes_on = game.ending.take().is_none() || game.board.outcome().is_some();
        while goes_on {
            if game.board.undo().is_none() {
                return *game = before;
            }
            game.seconds.pop();
            goes_on = !game.is_person[game.board.to_move() as usize];
        }
        *game.seconds.last_mut().unwrap() = 0;
        self.undone.push(before);
    }
}

struct Run {
    table: Table,
    model: Model,
    disk: MemoryDisk,
    now: Instant,
    store: Library,
    /// The session's name for each of the model's games.
    ids: HashMap<usize, GameId>,
    failed_writes: usize,
}

impl Run {
    fn new() -> Run {
        let disk = MemoryDisk::default();
        let lineup = lineup(GAMES[0], "pe");
        let mut model = Model {
            games: Vec::new(),
            current: 0,
            waiting: HashMap::new(),
            lineup: lineup.clone(),
            is_running: false,
            undone: Vec::new(),
            taught: Vec::new(),
        };
        model.add_game();
        let now = Instant::now();
        let store = Library::in_memory(&disk);
        let table = Table::new(Session::new(lineup, GameId::default(), now), store.clone());
        Run { now, table, model, disk, store, ids: HashMap::new(), failed_writes: 0 }
    }

    fn send(&mut self, event: Event) -> usize {
        let effects = self.table.handle(event, self.now).effects;
        self.failed_writes += usize::from(self.store.flush().is_err());
        teachings(&effects)
    }

    fn act(&mut self, rng: &mut Xoshiro256PlusPlus) {
        let model = &mut self.model;
        let is_in_play = model.is_in_play();
        let game = model.game().clone();
        let side = game.board.to_move();
        let lessons = model.taught.len();
        let event = match rng.random_range(0..100) {
            0..5 => {
                model.add_game();
                model.resume();
                Event::Start
            }
            5..9 => {
                model.is_running &= !is_in_play;
                Event::Stop
            }
            9..17 => {
                if !is_in_play && game.is_unfinished() {
                    let was_seated = self.table.session().game().players();
                    model.resume();
                    self.send(Event::Continue);
                    if self.table.session().game().players() != was_seated {
                        self.model.undone.clear();
                    }
                }
                Event::Continue
            }
            17..24 => {
                let seats = ["pe", "ep", "pp", "ee"].choose(rng).unwrap();
                let clock = rng.random_bool(0.5).then_some(CLOCK);
                let lineup = Lineup { clock, ..lineup(GAMES.choose(rng).unwrap(), seats) };
                model.configure(lineup.clone());
                Event::Configure(lineup)
            }
            24..32 => {
                model.undo();
                Event::Undo
            }
            32..38 => {
                if let Some(game) = model.undone.pop() {
                    *model.game() = game;
                }
                Event::Redo
            }
            38..40 => {
                let loser = [side, !side].into_iter().find(|&it| game.is_person[it as usize]);
                if let Some(loser) = loser
                    && is_in_play
                    && game.is_unfinished()
                {
                    model.lose(loser, Reason::Resignation);
                }
                Event::Resign
            }
            40..48 => {
                let seconds = rng.random_range(0..25);
                self.now += Duration::from_secs(seconds);
                model.wait(seconds);
                Event::Wake
            }
            48..51 => return self.take_up(rng),
            51..55 => {
                let failures =
                    [Failing::Nothing, Failing::Nothing, Failing::Writes, Failing::Syncs];
                return self.disk.fail(*failures.choose(rng).unwrap());
            }
            _ => {
                let Some(cell) = game.board.legal_moves().choose(rng) else { return };
                if !is_in_play && game.is_blank() && model.people()[0] {
                    model.resume();
                }
                if model.is_in_play() {
                    model.play(cell);
                }
                move_event(self.table.session(), cell)
            }
        };
        let taught = self.send(event);
        let engines = self.model.game().is_person.iter().filter(|&&is_person| !is_person).count();
        assert_eq!(taught, engines * (self.model.taught.len() - lessons));
    }

    /// Brings back any unfinished game, as the Games page does.
    fn take_up(&mut self, rng: &mut Xoshiro256PlusPlus) {
        let model = &mut self.model;
        let others = (0..model.games.len()).filter(|&index| index != model.current);
        let Some(index) = others.filter(|&it| model.games[it].is_unfinished()).choose(rng) else {
            return;
        };
        // A failing disk cannot be opened again to be read.
        let Ok(game) = self.store.open(self.ids[&index]) else { return };
        let game = game.expect("an unfinished game is in the store");
        model.leave();
        model.lineup = lineup(&game.whole().game.rules().to_string(), "pe");
        model.waiting.remove(&model.lineup.rules);
        model.show(index);
        let lineup = model.lineup.clone();
        self.table.take_up(game, lineup, self.now);
    }

    fn check_board(&mut self) {
        let session = self.table.session();
        self.ids.insert(self.model.current, session.filing().id);
        let is_in_play = self.model.is_in_play();
        let game = self.model.game();
        assert_eq!((session.board(), session.game().ending()), (&game.board, game.ending.clone()));
        assert_eq!(session.is_in_play(), is_in_play);
        let side = game.board.to_move();
        assert_eq!(session.awaited().is_some(), is_in_play && !game.is_person[side as usize]);
        let left = session.time_left(side, self.now).map(|left| left.as_secs());
        assert_eq!(left, game.is_timed.then(|| game.seconds_left()));
    }

    fn check_store(&self, store: &Library) {
        let listed = store.list().unwrap();
        let stored = store.get_each(&listed).map(|saved| saved.unwrap().game);
        let mut stored: Vec<_> = stored.map(|game| facts(game.board(), game.ending())).collect();
        let played = self.model.games.iter().filter(|game| !game.is_blank());
        let mut played: Vec<_> =
            played.map(|game| facts(&game.board, game.ending.clone())).collect();
        for games in [&mut stored, &mut played] {
            games.sort_by_cached_key(|facts| format!("{facts:?}"));
        }
        assert_eq!(stored, played);

        let scores = Scores::of(&listed).0;
        let counted: u32 = scores.values().map(|score| score.tally.games()).sum();
        assert_eq!(counted as usize, played.iter().filter(|(_, ending)| ending.is_some()).count());
        let against_engine = scores.iter().filter(|(it, _)| lone_person(&it.players).is_some());
        let won = self.model.games.iter().filter(|game| {
            let person = Side::BOTH
                .into_iter()
                .find(|&side| game.is_person == Side::BOTH.map(|it| it == side));
            person
                .zip(game.ending.as_ref())
                .is_some_and(|(side, it)| it.result_for(side) == GameResult::Win)
        });
        assert_eq!(
            against_engine.map(|(_, it)| it.tally.wins as usize).sum::<usize>(),
            won.count()
        );
    }
}

#[test]
fn no_game_is_lost_or_counted_twice_in_100_000_random_actions() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut reasons = Vec::new();
    let mut failed_writes = 0;
    for _ in 0..250 {
        let mut run = Run::new();
        for number in 1..=400 {
            run.act(&mut rng);
            run.check_board();
            if number % 100 == 0 {
                // Before what failed has been written.
                run.disk.fail(Failing::Nothing);
                run.check_store(&run.store);
            }
        }
        run.store.flush().unwrap();
        run.store.close();
        let reopened = Library::in_memory(&run.disk);
        run.check_store(&reopened);

        run.model.leave();
        let mut waiting = run.model.waiting.values().map(|index| run.ids[index]);
        let leftovers = UnfinishedGames::find(&reopened, &reopened.list().unwrap()).games;
        assert!(waiting.all(|id| leftovers.iter().any(|game| game.id() == id)));
        reasons.extend(run.model.games.iter().filter_map(|game| game.ending.as_ref()?.reason));
        failed_writes += run.failed_writes;
    }
    for reason in [Reason::Line, Reason::Full, Reason::Resignation, Reason::Time] {
        assert!(reasons.iter().filter(|&&it| it == reason).count() > 10, "{reason:?}");
    }
    assert!(failed_writes > 10_000, "{failed_writes}");
}
