//! Finding a comment, a label or a position in the tree.

use ai_api::{Symmetry, notation};
use inarow_game::{Game, Mark, NodeId, Notes, Twin};
use itertools::Itertools;
use tr::tr;

#[derive(Debug, Default)]
pub struct Search {
    text: String,
    /// The place of the match that was turned to, and how many there were.
    place: usize,
    count: usize,
}

impl Search {
    pub(super) fn new(text: String) -> Search {
        Search { text, ..Search::default() }
    }

    /// Moves so many matches on, and from the last to the first.
    pub(super) fn step(&mut self, game: &Game, steps: isize) -> Option<Twin> {
        let matches = self.matches(game);
        self.count = matches.len();
        self.place =
            (self.place as isize + steps).checked_rem_euclid(self.count as isize)? as usize;
        Some(matches[self.place])
    }

    pub fn status(&self) -> String {
        if self.text.trim().is_empty() {
            tr!("Type words of a comment or a label, or the moves of a position.")
        } else if self.count == 0 {
            tr!("Nothing was found.")
        } else {
            tr!("{done} of {all}", done = self.place + 1, all = self.count)
        }
    }

    fn matches(&self, game: &Game) -> Vec<Twin> {
        let wanted = self.text.trim().to_lowercase();
        if wanted.is_empty() {
            return Vec::new();
        }
        let tree = game.tree();
        let start = notation::format_position(&game.board_at(0));
        let position = notation::parse(game.rules(), &format!("{start} {wanted}"));
        let positions = position.map(|board| tree.twins(&board)).unwrap_or_default();
        let nodes = [NodeId::ROOT].into_iter().chain(tree.walk().map(|(_, node)| node));
        let noted = nodes.filter(|&node| says(tree.notes(node), &wanted));
        let noted = noted.map(|node| Twin { node, symmetry: Symmetry::IDENTITY });
        positions.into_iter().chain(noted).unique_by(|twin| twin.node).collect()
    }
}

fn says(notes: &Notes, wanted: &str) -> bool {
    let is_label = |mark: &Mark| matches!(mark, Mark::Label(text) if text.to_lowercase() == wanted);
    notes.marks.iter().any(|(_, mark)| is_label(mark))
        || notes.comment.to_lowercase().contains(wanted)
}
