//! The level `patterns`: general lessons, and an exact memory that corrects them.
//!
//! It knows which moves are legal and nothing else. With an empty store it plays at random.

mod choice;
mod experience;
mod index;
mod memory;
mod point;
mod shape;
mod study;
mod wording;

use std::collections::BTreeSet;

use ai_api::{Board, Cell, Diagram, FinishedGame, Host, Lesson, Result, Rules, Store, Syllabus};
use experience::Experience;
use index::{Fit, Index};
use memory::Positions;
use shape::Shape;

use crate::record::{self, Record};
use crate::{Method, turns};

const PREFIX: &str = "lesson ";

/// Whoever holds the pieces of `shape`, and is to move, wins in `moves` moves.
/// It is stored as `lesson X*X` with the value `wins in 1, game 1, used 0`.
struct Pattern {
    shape: Shape,
    moves: u8,
    record: Record,
}

impl Pattern {
    fn parse(shape: &str, value: &str) -> Option<Pattern> {
        let (moves, record) = value.strip_prefix("wins in ")?.split_once(", ")?;
        let moves = moves.parse().ok().filter(|moves| (1..=study::LONGEST_WIN).contains(moves))?;
        let pattern =
            Pattern { shape: Shape::parse(shape)?, moves, record: Record::parse(record)? };
        // A shape that is spelled another way would be saved and forgotten under another key.
        if pattern.shape.to_string() == shape { Some(pattern) } else { None }
    }

    fn key(&self) -> String {
        format!("{PREFIX}{}", self.shape)
    }

    fn save(&self, store: &dyn Store) -> Result<()> {
        let value = format!("wins in {}, {}", self.moves, self.record);
        store.put(self.key().as_bytes(), value.as_bytes())
    }
}

pub struct Patterns {
    rules: Rules,
    patterns: Vec<Pattern>,
    index: Index,
    /// Exact memory: positions that are lost for the side that has just moved. Lessons overlook
    /// counter-threats, so they can be wrong. These are not.
    lost: Positions,
    experience: Experience,
}

impl Patterns {
    pub fn load(rules: Rules, store: &dyn Store) -> Patterns {
        let lost = Positions::load("lost ", rules, store);
        let experience = Experience::load(rules, store);
        let mut loaded =
            Patterns { rules, patterns: Vec::new(), index: Index::new(), lost, experience };
        for (shape, value) in record::entries(store, PREFIX) {
            if let Some(pattern) = Pattern::parse(&shape, &value) {
                loaded.add(pattern);
            }
        }
        loaded
    }

    fn add(&mut self, pattern: Pattern) {
        self.index.add(self.rules, self.patterns.len(), &pattern.shape, pattern.moves);
        self.patterns.push(pattern);
    }

    /// A lesson as it lies on the board.
    fn placed(&self, fit: &Fit, text: String) -> Lesson {
        let marks = fit
            .shape
            .marks(self.rules, fit.cell)
            .filter_map(|(point, mark)| Some((point.on(self.rules)?, mark)));
        let pattern = &self.patterns[fit.lesson];
        pattern.record.lesson(pattern.key(), text, Diagram::on_board(self.rules, marks))
    }

    fn count_uses(&mut self, game: &FinishedGame, store: &dyn Store) -> Result<()> {
        let mut used = BTreeSet::new();
        for (board, played) in turns(game.board).filter(|(board, _)| board.to_move() == game.side) {
            if let Some(lesson) = choice::reason(self, &board, played).map(|(_, fit)| fit.lesson) {
                self.patterns[lesson].record.count_use();
                used.insert(lesson);
            }
        }
        for lesson in used {
            self.patterns[lesson].save(store)?;
        }
        Ok(())
    }
}

impl Method for Patterns {
    fn choices(&self, board: &Board) -> Vec<Cell> {
        choice::best_moves(self, board)
    }

    fn reason(&self, board: &Board, played: Cell, host: &dyn Host) -> Option<Lesson> {
        let (purpose, fit) = choice::reason(self, board, played)?;
        Some(self.placed(&fit, wording::reason(host, purpose, &self.patterns[fit.lesson])))
    }

    fn learn(&mut self, game: &FinishedGame, number: u64, host: &dyn Host) -> Result<Vec<Lesson>> {
        let store = host.store();
        self.count_uses(game, store)?;
        self.experience.learn(game, store)?;
        let mut lessons = study::draw_lessons(self, game.board, number, host)?;
        let mistake = study::ban_losing_moves(self, game.board, store)?;
        if let Some(mistake) = mistake
            && game.is_lost()
        {
            lessons.push(wording::mistake(host, game.board, mistake, number));
        }
        Ok(lessons)
    }

    fn syllabus(&self, host: &dyn Host) -> Syllabus {
        let mut patterns: Vec<&Pattern> = self.patterns.iter().collect();
        patterns.sort_by_key(|pattern| (pattern.record.game, pattern.moves, &pattern.shape));
        let lesson = |pattern: &&Pattern| {
            let text = wording::lesson(host, self.rules, pattern);
            pattern.record.lesson(pattern.key(), text, pattern.shape.diagram(self.rules))
        };
        Syllabus {
            summary: wording::memory(host, self.lost.len()).into_iter().collect(),
            lessons: patterns.iter().map(lesson).collect(),
        }
    }
}
