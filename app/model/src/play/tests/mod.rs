//! Play and Study on the same games, in one window or two, against a ledger of what people entered.

mod ledger;

use std::time::Instant;

use ai_api::{Board, BySide, Rules, Side};
use inarow_game::{Agent, Game, Mark, NodeId, Tree};
use inarow_store::GameId;
use inarow_store::database::{Failing, MemoryDisk};
use ledger::{Fact, Family, Ledger, What, facts_of};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::session::Event;
use super::stored::UnfinishedGames;
use super::table::{Outcome, Table};
use super::{Lineup, Session};
use crate::library::{Library, OpenGame};
use crate::study::{Deletion, Study};

fn lineup() -> Lineup {
    let players = BySide::new(Agent::Person.into(), Agent::Guest.into());
    Lineup { rules: Rules::TIC_TAC_TOE, players, clock: None, opening: None }
}

/// A file with variations, comments and a date. It is the same for the same number.
fn file(number: u64) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(number);
    let mut tree = Tree::default();
    for line in 0..3 {
        let mut board = Board::new(lineup().rules);
        let mut node = NodeId::ROOT;
        for _ in 0..rng.random_range(1..9) {
            let Some(cell) = board.legal_moves().choose(&mut rng) else { break };
            board.play(cell);
            node = tree.add(node, cell, None);
        }
        tree.notes_mut(node).comment = format!("file{number}line{line}");
    }
    let mut game = Game::with_tree(Board::new(lineup().rules), tree).unwrap();
    game.details_mut().date = Some(format!("200{number}"));
    game.player_mut(Side::First).name = number.is_multiple_of(2).then(|| "Ann".into());
    game
}

/// A toast stays on offer for ever here, and may be pressed at any later time.
enum Toast {
    MoveDeleted(Deletion, Vec<Fact>),
    GameDeleted(OpenGame, Vec<Fact>),
    PutAway(OpenGame),
}

struct Window {
    library: Library,
    table: Table,
    study: Option<Study>,
    toasts: Vec<Toast>,
    /// Every game that it has had, so that one which parts can be followed to its new key.
    seen: Vec<(OpenGame, Family)>,
}

impl Window {
    fn open(library: Library) -> Window {
        let session = Session::new(lineup(), GameId::fresh(), Instant::now());
        let table = Table::new(session, library.clone());
        Window { library, table, study: None, toasts: Vec::new(), seen: Vec::new() }
    }
}

struct Run {
    disk: MemoryDisk,
    windows: Vec<Window>,
    /// The window that acts.
    acting: usize,
    ledger: Ledger,
    rng: Xoshiro256PlusPlus,
    failed_writes: usize,
}

impl Run {
    fn new(seed: u64, windows: usize) -> Run {
        let disk = MemoryDisk::default();
        let library = Library::in_memory(&disk);
        let windows = (0..windows).map(|_| Window::open(library.of_another_window())).collect();
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Run { disk, windows, acting: 0, ledger: Ledger::default(), rng, failed_writes: 0 }
    }

    fn window(&mut self) -> &mut Window {
        &mut self.windows[self.acting]
    }

    fn family(&mut self, game: &OpenGame) -> Family {
        if let Some((_, family)) = self.window().seen.iter().find(|(seen, _)| seen == game) {
            return *family;
        }
        let family = self.ledger.family_of(game.id());
        self.window().seen.push((game.clone(), family));
        family
    }

    fn act(&mut self) {
        if self.rng.random_bool(0.3) {
            self.acting = self.rng.random_range(0..self.windows.len());
        }
        match self.rng.random_range(0..100) {
            0..40 => self.act_in_play(),
            40..75 => self.act_in_study(),
            75..80 => self.window().study = self.window().table.open_game().map(Study::new),
            80..88 => self.act_in_games(),
            88..90 => self.open_file(),
            90 => {
                let game = self.window().library.begin_study(Board::new(lineup().rules));
                self.window().study = Some(Study::new(game));
            }
            91..95 => self.press_toast(),
            95..97 => {
                self.disk.fail([Failing::Writes, Failing::Syncs][self.rng.random_range(0..2)]);
            }
            _ => self.heal_and_check(),
        }
        let window = &self.windows[self.acting];
        let in_view =
            [window.table.open_game(), window.study.as_ref().map(|it| it.open_game().clone())];
        for game in in_view.into_iter().flatten() {
            if game.whole().game.tree().is_empty() {
                let family = self.family(&game);
                self.ledger.gone(family);
            }
        }
        // The saver's thread may fall behind.
        if self.rng.random_bool(0.8) {
            self.flush(self.acting);
        }
    }

    fn flush(&mut self, index: usize) {
        let window = &self.windows[index];
        if window.library.flush().is_err() {
            self.failed_writes += 1;
            return;
        }
        self.ledger.written(index);
        for (game, family) in &window.seen {
            self.ledger.families.insert(game.id(), *family);
        }
    }

    fn drive(&mut self, act: impl FnOnce(&mut Table, Instant) -> Outcome) {
        let outcome = act(&mut self.window().table, Instant::now());
        self.window().toasts.extend(outcome.put_away.map(Toast::PutAway));
        if let Some(game) = self.window().table.open_game() {
            self.family(&game);
        }
    }

    fn act_in_play(&mut self) {
        self.drive(|table, now| table.handle(Event::Wake, now));
        let before = self.window().table.session().game().clone();
        let event = match (
            self.rng.random_range(0..20),
            before.board().legal_moves().choose(&mut self.rng),
        ) {
            (0, _) => Event::Start,
            (1, _) => Event::Stop,
            (2..5, _) => Event::Continue,
            (5, _) => Event::Resign,
            (6..10, _) => Event::Undo,
            (10..12, _) | (_, None) => Event::Redo,
            (_, Some(cell)) => Event::Place(cell),
        };
        self.drive(|table, now| table.handle(event.clone(), now));
        let Some(game) = self.window().table.open_game() else { return };
        let family = self.family(&game);
        let after = self.window().table.session().game().clone();
        if before.board() == after.board() && before.ending() == after.ending() {
            return;
        }
        match event {
            Event::Place(_) | Event::Resign => self.ledger.played(self.acting, family, &after),
            _ => self.ledger.taken_back(self.acting, family),
        }
        if self.windows.len() == 1 && !game.played().0.filing.imported {
            self.ledger.sole_results.insert(family, after.ending());
        }
    }

    fn act_in_study(&mut self) {
        let Some(mut study) = self.window().study.take() else { return };
        study.catch_up();
        // Games cannot be reached while Study covers it.
        if study.open_game().is_deleted() {
            return;
        }
        let family = self.family(study.open_game());
        let here = study.board().moves().to_vec();
        let seen = facts_of(family, study.game());
        let seen_here = seen.iter().filter(|fact| fact.after == here);
        let fact = |what| Fact { family, after: here.clone(), what };
        let cell = study.board().legal_moves().choose(&mut self.rng);
        match (self.rng.random_range(0..20), cell) {
            (0..3, _) => study.seek_in_game(self.rng.random_range(0..10)),
            (3..5, _) => study.switch_variation(1),
            (5..7, _) => study.step(self.rng.random_range(-2..=1i8).into()),
            (7..9, _) => {
                if let Some(deletion) = study.delete() {
                    let below = seen.iter().filter(|fact| fact.after.starts_with(&here));
                    let facts = self.ledger.deleted(self.acting, below.cloned());
                    self.window().toasts.push(Toast::MoveDeleted(deletion, facts));
                }
            }
            (9, _) => {
                let words = seen_here.filter(|fact| matches!(fact.what, What::Word(_)));
                self.ledger.deleted(self.acting, words.cloned());
                study.rewrite_comment(study.notes().comment.clone(), String::new());
            }
            (10..13, _) | (_, None) => {
                let word = format!("w{:08x}", self.rng.random::<u32>());
                let old = study.notes().comment.clone();
                study.rewrite_comment(old.clone(), format!("{old} {word}"));
                self.ledger.entered(self.acting, [fact(What::Word(word))]);
            }
            (13, Some(cell)) => {
                let circle = fact(What::Mark(cell, Mark::Circle));
                if seen.contains(&circle) {
                    self.ledger.deleted(self.acting, [circle]);
                } else {
                    self.ledger.entered(self.acting, [circle]);
                }
                study.toggle_mark(cell, Mark::Circle);
            }
            (_, Some(cell)) => {
                study.play(cell);
                let tried = Fact { family, after: [&here[..], &[cell]].concat(), what: What::Move };
                if !seen.contains(&tried) {
                    self.ledger.entered(self.acting, [tried]);
                }
            }
        }
        self.window().study = Some(study);
    }

    fn act_in_games(&mut self) {
        let library = self.window().library.clone();
        // A failing disk cannot be opened again to be read.
        let Ok(listed) = library.list() else { return };
        let Some(listed) = listed[..listed.len().min(3)].choose(&mut self.rng) else { return };
        let Ok(Some(game)) = library.open(listed.id) else { return };
        let family = self.family(&game);
        match self.rng.random_range(0..8) {
            0 => {
                let seen = facts_of(family, &game.whole().game);
                let facts = self.ledger.deleted_game(self.acting, family, seen);
                game.delete();
                self.window().toasts.push(Toast::GameDeleted(game, facts));
            }
            1..4 => self.window().study = Some(Study::new(game)),
            _ => self.drive(|table, now| table.take_up(game, lineup(), now)),
        }
    }

    fn open_file(&mut self) {
        let file = file(self.rng.random_range(0..4));
        let library = self.window().library.clone();
        let game = library.import(&file);
        if library.list().is_ok() {
            assert_eq!(library.import(&file), game);
            let family = self.family(&game);
            self.ledger.entered(self.acting, facts_of(family, &file));
        }
        self.drive(|table, now| table.take_up(game, lineup(), now));
    }

    fn press_toast(&mut self) {
        let count = self.window().toasts.len();
        let Some(index) = (count.saturating_sub(3)..count).choose(&mut self.rng) else { return };
        match self.window().toasts.remove(index) {
            Toast::MoveDeleted(deletion, facts) => {
                deletion.undo();
                if !deletion.game.is_deleted() {
                    self.ledger.entered(self.acting, facts);
                }
            }
            Toast::GameDeleted(game, facts) => {
                game.restore();
                let family = self.family(&game);
                self.ledger.gone(family);
                self.ledger.entered(self.acting, facts);
            }
            Toast::PutAway(game) if game.is_deleted() => {}
            Toast::PutAway(game) => self.drive(|table, now| table.take_up(game, lineup(), now)),
        }
    }

    /// Everything is written and checked, and now and then a window is started anew.
    fn heal_and_check(&mut self) {
        self.disk.fail(Failing::Nothing);
        for index in 0..self.windows.len() {
            self.flush(index);
            assert_eq!(self.windows[index].library.unsaved_work(), []);
        }
        let reader = self.window().library.of_another_window();
        self.ledger.check(&reader, self.windows.len());
        if self.rng.random_bool(0.3) {
            let games = UnfinishedGames::find(&reader, &reader.list().unwrap()).games;
            *self.window() = Window::open(reader);
            self.drive(|table, now| table.restore(games, now));
        }
    }
}

#[test]
fn nothing_that_a_person_entered_is_lost_and_no_result_counts_twice() {
    let runs = std::env::var("MODEL_RUNS").map_or(60, |runs| runs.parse().unwrap());
    let mut failed_writes = 0;
    let mut facts = 0;
    let mut parted = 0;
    let mut wins = 0;
    for seed in 0..runs {
        println!("seed {seed}");
        let mut run = Run::new(seed, if seed % 3 == 0 { 1 } else { 2 });
        for _ in 0..400 {
            run.act();
        }
        run.heal_and_check();
        failed_writes += run.failed_writes;
        facts += run.ledger.required.len();
        parted += run.ledger.parted_games();
        wins += run.ledger.results_played(Side::First);
    }
    assert!(failed_writes > 1000 && facts > 1000, "{failed_writes} {facts}");
    assert!(parted > 5 && wins > 50, "{parted} {wins}");
}
