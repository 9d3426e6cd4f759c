//! A game as SGF, without recursion.

use std::collections::BTreeMap;

use ai_api::BySide;
use inarow_game::{Game, NodeId};

use super::clocks::{Clocks, TIME_TAKEN, time_left_property};
use super::header::{self, BEGAN};
use super::notes::{self, UNPLAYABLE};
use super::points::{BLACK, letter, write_point};
use super::stones::{SET_UP_STONES, TURN, first_colour};
use super::syntax::escape;
use crate::details::write_seconds;
use crate::replay::exchanged_if;

const MOVES_A_LINE: usize = 12;

enum Step<'a> {
    /// A move, with the number of moves and the clocks before it.
    Move(NodeId, usize, Clocks),
    Text(&'a str),
}

struct Writer<'a> {
    game: &'a Game,
    main_line_end: NodeId,
    text: String,
    /// What is still to be written, the next last.
    steps: Vec<Step<'a>>,
}

pub fn write(game: &Game) -> String {
    let main_line_end = game.tree().main_line().last().unwrap_or(NodeId::ROOT);
    let mut writer = Writer { game, main_line_end, text: "(;".into(), steps: Vec::new() };
    writer.write_root();
    while let Some(step) = writer.steps.pop() {
        match step {
            Step::Move(id, ply, clocks) => writer.write_move(id, ply, clocks),
            Step::Text(text) => writer.text += text,
        }
    }
    writer.text + ")\n"
}

impl Writer<'_> {
    fn write_root(&mut self) {
        let game = self.game;
        let mut notes = notes::write(game.rules(), game.tree().notes(NodeId::ROOT));
        for (id, value) in header::write(game) {
            notes.remove(id);
            self.write_property(id, &escape(&value));
        }
        self.write_set_up();
        self.write_notes(notes);
        self.plan_children(NodeId::ROOT, 0, Clocks::at_start(game.details().time_control));
    }

    fn write_set_up(&mut self) {
        let board = self.game.board();
        let white_began = self.game.details().white_began;
        let stones = BySide::from_fn(|colour| {
            board
                .set_up()
                .map_or(&[][..], |set_up| &set_up.stones()[exchanged_if(white_began, colour)])
        });
        for (id, colour) in SET_UP_STONES {
            for (index, &cell) in stones[colour].iter().enumerate() {
                let id = if index == 0 { id } else { "" };
                self.write_property(id, &write_point(board.rules(), cell));
            }
        }
        let turn = exchanged_if(white_began, board.side_at(0));
        if board.set_up().is_some() || turn != BLACK {
            self.write_property(TURN, letter(turn));
        }
        let began = exchanged_if(white_began, BLACK);
        let counts = BySide::from_fn(|colour| stones[colour].len());
        if first_colour(board.rules(), counts, turn) != began {
            self.write_property(BEGAN, letter(began));
        }
    }

    fn write_move(&mut self, id: NodeId, ply: usize, clocks: Clocks) {
        let game = self.game;
        let tree = game.tree();
        let colour = exchanged_if(game.details().white_began, game.board().side_at(ply));
        if ply.is_multiple_of(MOVES_A_LINE) && !self.text.ends_with('(') {
            self.text.push('\n');
        }
        self.text.push(';');
        self.write_property(letter(colour), &write_point(game.rules(), tree.cell(id)));
        let mut notes = notes::write(game.rules(), tree.notes(id));
        if let Some(taken) = tree.time_ms(id) {
            let left_id = time_left_property(colour);
            if !notes.contains_key(left_id)
                && let Some(left) = clocks.left_after(colour, taken)
            {
                self.write_property(left_id, &write_seconds(left));
            } else {
                notes.insert(TIME_TAKEN, format!("[{taken}]"));
            }
        }
        self.write_notes(notes);
        self.plan_children(id, ply + 1, clocks.after(colour, tree.time_ms(id)));
    }

    fn plan_children(&mut self, parent: NodeId, ply: usize, clocks: Clocks) {
        let tree = self.game.tree();
        let unplayable = tree.notes(parent).unknown.iter().filter(|(id, _)| id == UNPLAYABLE);
        let mut branches: Vec<_> =
            tree.children(parent).map(|id| Step::Move(id, ply, clocks)).collect();
        let moves = branches.len();
        branches.extend(unplayable.flat_map(|(_, texts)| texts).map(|text| Step::Text(text)));
        if parent == self.main_line_end && !branches.is_empty() {
            // An empty first branch ends the main line here.
            branches.insert(0, Step::Text(";"));
        }
        if moves == 1 && branches.len() == 1 {
            self.steps.extend(branches);
        } else {
            let enclosed = |branch| [Step::Text(")"), branch, Step::Text("\n(")];
            self.steps.extend(branches.into_iter().rev().flat_map(enclosed));
        }
    }

    fn write_property(&mut self, id: &str, value: &str) {
        self.text.extend([id, "[", value, "]"]);
    }

    fn write_notes(&mut self, notes: BTreeMap<&str, String>) {
        for (id, values) in notes {
            self.text.extend([id, &values]);
        }
    }
}
