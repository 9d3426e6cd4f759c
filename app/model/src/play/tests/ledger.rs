//! What people have entered and not deleted. It knows nothing of how the library keeps it.

use std::collections::{BTreeSet, HashMap, HashSet};

use ai_api::{Cell, Side};
use inarow_game::{Ending, Game, Mark, NodeId};
use inarow_store::{GameId, SavedGame};

use crate::library::Library;

/// A game, with any that have parted from it in another window.
pub type Family = GameId;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub family: Family,
    pub after: Vec<Cell>,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum What {
    Move,
    Word(String),
    Mark(Cell, Mark),
    Date(String),
}

pub fn facts_of(family: Family, game: &Game) -> BTreeSet<Fact> {
    let tree = game.tree();
    let mut facts = BTreeSet::new();
    for node in [NodeId::ROOT].into_iter().chain(tree.walk().map(|(_, node)| node)) {
        let after = tree.moves_to(node);
        let notes = tree.notes(node);
        let words = notes.comment.split_whitespace().map(|word| What::Word(word.into()));
        let marks = notes.marks.iter().map(|(cell, mark)| What::Mark(*cell, mark.clone()));
        let own = if node == NodeId::ROOT {
            game.details().date.clone().map(What::Date)
        } else {
            Some(What::Move)
        };
        for what in words.chain(marks).chain(own) {
            facts.insert(Fact { family, after: after.clone(), what });
        }
    }
    facts
}

type Play = (Vec<Cell>, Option<Ending>);

fn play_of(game: &Game) -> Play {
    (game.board().moves().to_vec(), game.ending())
}

#[derive(Default)]
pub struct Ledger {
    pub families: HashMap<GameId, Family>,
    pub required: BTreeSet<Fact>,
    /// With one window: how each game stood when it was last changed in Play.
    pub sole_results: HashMap<Family, Option<Ending>>,
    /// The latest move of each window in each game, unless anyone has undone a move since.
    latest_moves: HashMap<(usize, Family), Play>,
    /// Each time that a game was ended by a new move, and not by redo.
    endings: Vec<(Family, Play)>,
    dates: HashMap<GameId, u64>,
    /// The games that may have another date than at the last check.
    played_on: HashSet<Family>,
    /// Deletions that a window has yet to write. They may still undo what another window enters.
    coming_deletions: Vec<(usize, Family, Option<Fact>)>,
    /// The same for undos, which may take back a move that another window plays again.
    coming_undos: Vec<(usize, Family)>,
}

impl Ledger {
    pub fn family_of(&mut self, id: GameId) -> Family {
        *self.families.entry(id).or_insert(id)
    }

    fn is_doomed(&self, window: usize, family: Family, fact: Option<&Fact>) -> bool {
        self.coming_deletions.iter().any(|(deleter, doomed, part)| {
            *deleter != window && *doomed == family && (part.is_none() || part.as_ref() == fact)
        })
    }

    pub fn entered(&mut self, window: usize, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            if !self.is_doomed(window, fact.family, Some(&fact)) {
                self.required.insert(fact);
            }
        }
    }

    /// Returns what an undo must bring back.
    pub fn deleted(&mut self, window: usize, facts: impl IntoIterator<Item = Fact>) -> Vec<Fact> {
        let mut required = Vec::new();
        for fact in facts {
            required.extend(self.required.take(&fact));
            self.coming_deletions.push((window, fact.family, Some(fact)));
        }
        required
    }

    pub fn deleted_game(
        &mut self,
        window: usize,
        family: Family,
        seen: BTreeSet<Fact>,
    ) -> Vec<Fact> {
        let required = self.deleted(window, seen);
        self.required.retain(|fact| fact.family != family);
        self.coming_deletions.push((window, family, None));
        self.sole_results.remove(&family);
        self.gone(family);
        self.taken_back(window, family);
        required
    }

    /// If it is opened again, or stored again by a window that still has it, it has a new date.
    pub fn gone(&mut self, family: Family) {
        self.played_on.insert(family);
    }

    pub fn written(&mut self, window: usize) {
        self.coming_deletions.retain(|(deleter, ..)| *deleter != window);
        self.coming_undos.retain(|(undoer, _)| *undoer != window);
    }

    pub fn played(&mut self, window: usize, family: Family, game: &Game) {
        self.played_on.insert(family);
        if !self.coming_undos.iter().any(|&(undoer, game)| undoer != window && game == family) {
            self.latest_moves.insert((window, family), play_of(game));
        }
        if game.is_over() {
            self.endings.push((family, play_of(game)));
        }
    }

    pub fn taken_back(&mut self, window: usize, family: Family) {
        self.coming_undos.push((window, family));
        self.latest_moves.retain(|(_, played), _| *played != family);
    }

    pub fn parted_games(&self) -> usize {
        self.families.iter().filter(|(id, family)| id != family).count()
    }

    pub fn results_played(&self, winner: Side) -> usize {
        let is_won = |ending: &Ending| ending.winner == Some(winner);
        self.endings.iter().filter(|(_, (_, ending))| ending.as_ref().is_some_and(is_won)).count()
    }

    pub fn check(&mut self, library: &Library, windows: usize) {
        let listed = library.list().unwrap();
        let mut stored: Vec<(Family, SavedGame)> = Vec::new();
        for saved in library.get_each(&listed).map(Result::unwrap) {
            stored.push((self.family_of(saved.filing.id), saved));
        }
        let of_family =
            |family| stored.iter().filter(move |(own, _)| *own == family).map(|it| &it.1);

        let facts =
            stored.iter().flat_map(|(family, saved)| facts_of(*family, &saved.game)).collect();
        assert_eq!(self.required.difference(&facts).next(), None, "it was lost");

        for (&(_, family), (moves, ending)) in &self.latest_moves {
            let has_it = |saved: &SavedGame| match ending {
                Some(_) => play_of(&saved.game) == (moves.clone(), ending.clone()),
                None => saved.game.board().moves().starts_with(moves),
            };
            assert!(of_family(family).any(has_it), "the moves {moves:?} of {family:?} were lost");
        }
        for (&family, ending) in &self.sole_results {
            assert_eq!(of_family(family).find_map(|saved| saved.game.ending()), *ending);
        }

        let mut uncounted = self.endings.clone();
        for (family, saved) in &stored {
            assert!(windows > 1 || of_family(*family).count() == 1, "a game is there twice");
            if saved.summary().result().is_some() {
                let result = (*family, play_of(&saved.game));
                let place = uncounted.iter().position(|played| *played == result);
                uncounted
                    .swap_remove(place.expect("a result counts more often than it was played"));
            }
        }

        let dates =
            stored.iter().map(|(_, saved)| (saved.filing.id, saved.filing.played_at)).collect();
        for (id, date) in std::mem::replace(&mut self.dates, dates) {
            if !self.played_on.contains(&self.families[&id]) {
                assert_eq!(self.dates.get(&id).unwrap_or(&date), &date, "{id:?}");
            }
        }
        self.played_on.clear();
    }
}
