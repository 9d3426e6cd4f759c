//! The edits that a person has made to one game in Study, to undo and redo.
//!
//! A change holds only what it touched, and is made or taken back as an edit like any other. So it
//! costs the same in any tree, and leaves alone what Play or another window has done since.

use std::collections::VecDeque;
use std::sync::Arc;

use ai_api::{BySide, Cell};
use inarow_game::{Addition, Branch, Mark, Tree, TreeEdit};
use inarow_store::SavedGame;

use crate::library::OpenGame;

const MOST_CHANGES: usize = 1000;

/// A part of a game, before a change and after it.
#[derive(Clone, Debug)]
pub struct Versions<T> {
    pub old: T,
    pub new: T,
}

impl<T> Versions<T> {
    fn reversed(self) -> Versions<T> {
        Versions { old: self.new, new: self.old }
    }
}

/// One step of undo. `after` is the moves to its position.
#[derive(Clone, Debug)]
pub enum Change {
    /// Moves have come. With `main_line`, that has changed along with them.
    Add {
        branch: Arc<Branch>,
        main_line: Option<Versions<Vec<Cell>>>,
    },
    Remove {
        branch: Arc<Branch>,
        main_line: Option<Versions<Vec<Cell>>>,
    },
    Comment {
        after: Vec<Cell>,
        text: Versions<String>,
    },
    Mark {
        after: Vec<Cell>,
        cell: Cell,
        mark: Versions<Option<Mark>>,
    },
    /// A line has moved among its alternatives.
    Order {
        moves: Vec<Cell>,
        ranks: Versions<Vec<usize>>,
        main_line: Option<Versions<Vec<Cell>>>,
    },
    Merge(Arc<Addition>),
    Unmerge(Arc<Addition>),
}

impl Change {
    /// The change that takes this one back.
    pub fn reversed(self) -> Change {
        match self {
            Change::Add { branch, main_line } => {
                Change::Remove { branch, main_line: main_line.map(Versions::reversed) }
            }
            Change::Remove { branch, main_line } => {
                Change::Add { branch, main_line: main_line.map(Versions::reversed) }
            }
            Change::Comment { after, text } => Change::Comment { after, text: text.reversed() },
            Change::Mark { after, cell, mark } => {
                Change::Mark { after, cell, mark: mark.reversed() }
            }
            Change::Order { moves, ranks, main_line } => Change::Order {
                moves,
                ranks: ranks.reversed(),
                main_line: main_line.map(Versions::reversed),
            },
            Change::Merge(addition) => Change::Unmerge(addition),
            Change::Unmerge(addition) => Change::Merge(addition),
        }
    }

    /// The moves to the position that shows what the change has done.
    pub fn place(&self) -> &[Cell] {
        match self {
            Change::Add { branch, .. } => branch.moves(),
            Change::Remove { branch, .. } => stem(branch),
            Change::Comment { after, .. } | Change::Mark { after, .. } => after,
            Change::Order { moves, .. } => moves,
            Change::Merge(_) | Change::Unmerge(_) => &[],
        }
    }

    pub fn make(&self, game: &OpenGame) {
        match self {
            Change::Add { branch, main_line } => {
                game.edit(TreeEdit::Graft(Branch::clone(branch)));
                move_main_line(game, main_line.as_ref());
            }
            Change::Remove { branch, main_line } => {
                game.edit(TreeEdit::Prune(Branch::clone(branch)));
                // A move stays if somebody else has added to it.
                if !game.has_written(branch.moves()) {
                    move_main_line(game, main_line.as_ref());
                }
            }
            Change::Comment { after, text } => {
                let Versions { old, new } = text.clone();
                game.edit(TreeEdit::Comment { after: after.clone(), old, new });
            }
            Change::Mark { after, cell, mark } => {
                let Versions { old, new } = mark.clone();
                game.edit(TreeEdit::Mark { after: after.clone(), cell: *cell, old, new });
            }
            Change::Order { moves, ranks, main_line } => {
                game.edit(TreeEdit::Order { moves: moves.clone(), ranks: ranks.new.clone() });
                move_main_line(game, main_line.as_ref());
            }
            Change::Merge(addition) => game.edit(addition.edit()),
            Change::Unmerge(addition) => game.edit(TreeEdit::Unmerge(Addition::clone(addition))),
        }
    }

    /// Whether `tree` still has what the change begins from. If not, somebody else has deleted or
    /// replaced that, and their work stands.
    fn fits(&self, tree: &Tree) -> bool {
        let notes_after = |moves| tree.find(moves).map(|node| tree.notes(node));
        match self {
            Change::Add { branch, .. } => tree.find(stem(branch)).is_some(),
            Change::Remove { branch, .. } => tree.find(branch.moves()).is_some(),
            Change::Order { moves, .. } => tree.find(moves).is_some(),
            Change::Merge(_) | Change::Unmerge(_) => true,
            Change::Comment { after, text } => {
                notes_after(after).is_some_and(|notes| has_paragraphs(&notes.comment, &text.old))
            }
            Change::Mark { after, cell, mark } => notes_after(after).is_some_and(|notes| {
                let mut there = notes.marks.iter().filter(|(marked, _)| marked == cell);
                match &mark.old {
                    Some(old) => there.any(|(_, mark)| mark == old),
                    None => there.next().is_none(),
                }
            }),
        }
    }

    /// Takes in `next` if it goes on typing the same word, or erasing. Returns whether it does.
    fn absorb(&mut self, next: &Change) -> bool {
        let (Change::Comment { after, text }, Change::Comment { after: place, text: typed }) =
            (self, next)
        else {
            return false;
        };
        let growth = |text: &Versions<String>| text.new.len().cmp(&text.old.len());
        let begins_word = growth(typed).is_gt() && text.new.ends_with(char::is_whitespace);
        let goes_on = after == place && text.new == typed.old && growth(text) == growth(typed);
        if goes_on && !begins_word {
            text.new.clone_from(&typed.new);
            return true;
        }
        false
    }
}

/// The moves to the position that a branch hangs from.
fn stem(branch: &Branch) -> &[Cell] {
    branch.moves().split_last().map_or(&[], |(_, stem)| stem)
}

fn has_paragraphs(comment: &str, text: &str) -> bool {
    text.is_empty() || format!("\n\n{comment}\n\n").contains(&format!("\n\n{text}\n\n"))
}

/// Gives the game its new main line, unless that has changed or been played on meanwhile.
fn move_main_line(game: &OpenGame, main_line: Option<&Versions<Vec<Cell>>>) {
    let (played, _) = game.played();
    if let Some(Versions { old, new }) = main_line
        && is_open_ended(&played)
        && played.game.board().moves() == old
    {
        game.set_main_line(new);
    }
}

/// Whether the main line is a line like any other, and no record of what somebody played.
pub fn is_open_ended(SavedGame { game, filing }: &SavedGame) -> bool {
    filing.imported && game.names() == BySide::default() && !game.is_declared_over()
}

/// Both lists have the changes as they were first made, and the nearest to the present last.
#[derive(Debug, Default)]
pub struct History {
    done: VecDeque<Change>,
    undone: Vec<Change>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Notes a change that has just been made.
    pub fn record(&mut self, change: Change) {
        let follows_undo = self.can_redo();
        self.undone.clear();
        if !follows_undo && self.done.back_mut().is_some_and(|last| last.absorb(&change)) {
            return;
        }
        if self.done.len() == MOST_CHANGES {
            self.done.pop_front();
        }
        self.done.push_back(change);
    }

    /// The change to make to `tree` for an undo. Those that no longer fit it are dropped.
    pub fn step_back(&mut self, tree: &Tree) -> Option<Change> {
        while let Some(change) = self.done.pop_back() {
            let reversed = change.clone().reversed();
            if reversed.fits(tree) {
                self.undone.push(change);
                return Some(reversed);
            }
        }
        None
    }

    /// The change to make to `tree` for a redo. Those that no longer fit it are dropped.
    pub fn step_forward(&mut self, tree: &Tree) -> Option<Change> {
        while let Some(change) = self.undone.pop() {
            if change.fits(tree) {
                self.done.push_back(change.clone());
                return Some(change);
            }
        }
        None
    }

    /// Forgets a deletion that has been taken back out of turn.
    pub fn forget_removal(&mut self, removed: &Arc<Branch>) {
        self.done.retain(|change| match change {
            Change::Remove { branch, .. } => !Arc::ptr_eq(branch, removed),
            _ => true,
        });
    }
}
