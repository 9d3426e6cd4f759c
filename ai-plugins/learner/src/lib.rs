//! An opponent that starts out knowing nothing, and learns from its games. `docs/learner.md`
//! explains the method.

mod original;
mod patterns;
mod record;
#[cfg(test)]
mod tests;
mod ways;

use ai_api::{
    Board, Cell, FinishedGame, Host, Learning, Lesson, Lessons, Level, Plugin, Request, Result,
    Rules, Store, Syllabus, export_plugin,
};
use original::Original;
use patterns::Patterns;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// A way to learn. Each level is one.
trait Method {
    /// The moves that it cannot tell apart. It plays one of them at random.
    fn choices(&self, board: &Board) -> Vec<Cell>;

    /// The lesson that makes `played` its choice on `board`.
    fn reason(&self, board: &Board, played: Cell, host: &dyn Host) -> Option<Lesson>;

    /// Learns from the game with this `number`, and returns the new lessons, placed on its board.
    fn learn(&mut self, game: &FinishedGame, number: u64, host: &dyn Host) -> Result<Vec<Lesson>>;

    fn syllabus(&self, host: &dyn Host) -> Syllabus;
}

#[derive(Default)]
struct Learner {
    /// One level's knowledge, which is read from the store once and then kept in step with it.
    loaded: Option<Loaded>,
    recap: Vec<Lesson>,
}

struct Loaded {
    /// The rules, the level and the store's generation that it was read for.
    from: (Rules, String, u64),
    method: Box<dyn Method>,
}

impl Learner {
    fn method(&mut self, rules: Rules, level: &str, store: &dyn Store) -> &mut dyn Method {
        let from = (rules, level.to_owned(), store.generation());
        if self.loaded.as_ref().is_some_and(|loaded| loaded.from != from) {
            self.loaded = None;
        }
        let loaded = self.loaded.get_or_insert_with(|| match level {
            "original" => Loaded { from, method: Box::new(Original::load(rules, store)) },
            _ => Loaded { from, method: Box::new(Patterns::load(rules, store)) },
        });
        &mut *loaded.method
    }
}

impl Plugin for Learner {
    const ID: &str = "learner";
    const NAME: &str = "Learner";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Starts out at random and learns from every game";
    const LEVELS: &[Level] = &[
        Level::new("original", "Original", "Remembers each defeat, and tries not to repeat it"),
        Level::new("patterns", "Patterns", "Works out what won each game, and sees it anywhere"),
    ];

    fn choose_move(&mut self, request: &Request, host: &dyn Host) -> Result<Cell> {
        if request.board.fair_moves().next() == Some(Cell::PASS) {
            return Ok(Cell::PASS);
        }
        let method = self.method(request.board.rules(), request.level, host.store());
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed);
        Ok(*method.choices(request.board).choose(&mut rng).ok_or("no legal move")?)
    }
}

impl Learning for Learner {
    fn learn(&mut self, game: &FinishedGame, host: &dyn Host) -> Result<Vec<String>> {
        // Positions are stored as the stones that were played in turn to reach them.
        if game.board.set_up().is_some() || game.board.moves().contains(&Cell::PASS) {
            self.recap.clear();
            return Ok(Vec::new());
        }
        let store = host.store();
        let number = record::next_game_number(game.level, store)?;
        self.recap =
            self.method(game.board.rules(), game.level, store).learn(game, number, host)?;
        Ok(self.recap.iter().map(|lesson| lesson.text.clone()).collect())
    }
}

impl Lessons for Learner {
    fn list(&mut self, rules: Rules, level: &str, host: &dyn Host) -> Result<Syllabus> {
        let method = self.method(rules, level, host.store());
        let mut syllabus = method.syllabus(host);
        syllabus.summary.splice(0..0, ways::summary(host, rules, method));
        Ok(syllabus)
    }

    fn explain(&mut self, board: &Board, level: &str, host: &dyn Host) -> Result<Option<Lesson>> {
        let mut before = board.clone();
        let played = before.undo().unwrap_or(Cell::PASS);
        if played == Cell::PASS {
            return Ok(None);
        }
        Ok(self.method(board.rules(), level, host.store()).reason(&before, played, host))
    }

    fn recap(&mut self) -> Vec<Lesson> {
        self.recap.clone()
    }

    /// A lesson's id is its key in the store.
    fn forget(&mut self, _rules: Rules, id: &[u8], host: &dyn Host) -> Result<()> {
        self.loaded = None;
        host.store().remove(id)
    }
}

export_plugin!(Learner, learning, lessons, set_ups, renju, caro);

/// The positions of a game in which a move was made, each with that move.
fn turns(game: &Board) -> impl Iterator<Item = (Board, Cell)> {
    game.moves().iter().scan(Board::new(game.rules()), |board, &cell| {
        let before = board.clone();
        board.play(cell);
        Some((before, cell))
    })
}
