//! A game's nodes as a tree of moves. The main line must be playable. A variation is played as far
//! as it can be, and the rest is kept as text.

use std::mem::take;

use ai_api::{Board, Cell};
use inarow_game::boards::take_back_to;
use inarow_game::{Game, NodeId, Notes, Tree};

use super::clocks::{Clocks, TIME_TAKEN, time_left_property};
use super::header::{Header, header_id};
use super::notes::{Gathered, UNPLAYABLE};
use super::points::{Allowance, Colour, move_point, write_point};
use super::stones::{MOVES, Place, REMOVAL, Stones, colour_of, is_edit, is_move};
use super::syntax::{Node, Scanner, printable};
use crate::details::read_seconds;
use crate::replay::exchanged_if;
use crate::{Record, Result, RulesHint, Warning};

/// Reads the game at `scanner`, whose syntax has been checked.
pub fn read(
    mut scanner: Scanner,
    header: &mut Header,
    hint: RulesHint,
    allowance: &mut Allowance,
) -> Result<Record> {
    let mut stones = Stones::new(header.take_replay(hint)?, header.take_first_colour());
    let time_control = header.take_time_control();
    let MainLine { gathered, forks } = MainLine::read(&mut scanner, header, &mut stones)?;

    let mut builder = Builder {
        tree: Tree::default(),
        board: stones.board().clone(),
        path: vec![(NodeId::ROOT, Clocks::at_start(time_control))],
        white_began: stones.white_began(),
        main_line: stones.board().moves(),
        game_info: Gathered::default(),
        kept_text: false,
        allowance,
    };
    let mut gathered = gathered.into_iter();
    builder.annotate(gathered.next().unwrap_or_default());
    for (&cell, gathered) in stones.board().moves().iter().zip(gathered) {
        builder.add(cell);
        builder.annotate(gathered);
    }
    builder.read_variations(scanner, forks.into_iter().map(|fork| stones.locate(fork)).collect());

    let mut game = Game::with_played_tree(stones.board().clone(), builder.tree);
    game.details_mut().white_began = stones.white_began();
    game.details_mut().time_control = time_control;
    let mut record = Record::new(game, None);
    for warning in stones.warnings() {
        record.warn(warning);
    }
    if builder.kept_text && !record.warnings.contains(&Warning::EditsAfterTheEnd) {
        record.warn(Warning::VariationsNotShown);
    }
    Ok(record)
}

struct MainLine<'a> {
    /// The properties of the start, and then of each move.
    gathered: Vec<Gathered<'a>>,
    /// Where each of its parentheses opened, but for the game's own.
    forks: Vec<Place>,
}

impl<'a> MainLine<'a> {
    /// Reads up to the first closing parenthesis, or to where a commentary edits the finished game.
    fn read(
        scanner: &mut Scanner<'a>,
        header: &Header,
        stones: &mut Stones,
    ) -> Result<MainLine<'a>> {
        let mut gathered = Vec::<Gathered>::new();
        let mut forks = Vec::new();
        let mut moves_left = header.moves;
        scanner.take('(');
        loop {
            let before = scanner.clone();
            let Some(node) = scanner.node() else {
                if !scanner.take('(') {
                    break;
                }
                forks.push(stones.place());
                continue;
            };
            let is_over = stones.board().outcome().is_some()
                || (moves_left == 0 && header.stated_ending().is_some());
            let has_begun = !stones.board().moves().is_empty();
            if is_over && has_begun && node.properties().any(|property| is_edit(&property)) {
                stones.warn(Warning::EditsAfterTheEnd);
                *scanner = before;
                break;
            }
            // Stones first: the other properties are about the move, wherever they stand.
            let mut others = Vec::new();
            for property in node.properties() {
                moves_left -= usize::from(is_move(&property));
                if !stones.apply(&property)? && header_id(&property.id).is_none() {
                    others.push(property);
                }
            }
            let plies = stones.board().moves().len();
            gathered.resize_with(plies + 1, Gathered::default);
            for property in others {
                gathered[plies].add(property);
            }
        }
        stones.settle(None)?;
        gathered.resize_with(stones.board().moves().len() + 1, Gathered::default);
        Ok(MainLine { gathered, forks })
    }
}

/// Where a variation starts: after some moves, and without some of the main line's set-up stones.
type Fork<'s> = (usize, &'s [(Cell, Colour)]);

enum NodeKind {
    NoStones,
    Move(Cell),
    Unplayable,
}

struct Builder<'a, 'b> {
    tree: Tree,
    board: Board,
    /// The nodes from the root to the one that `board` shows, once the main line has been added.
    path: Vec<(NodeId, Clocks)>,
    white_began: bool,
    main_line: &'b [Cell],
    /// The players or the result of a variation that still repeats the main line. They wait for its
    /// first own move, since on the main line a saved file would give them to the game.
    game_info: Gathered<'a>,
    /// Some variation could not be played.
    kept_text: bool,
    allowance: &'b mut Allowance,
}

impl<'a> Builder<'a, '_> {
    fn read_variations(&mut self, mut scanner: Scanner<'a>, mut forks: Vec<Fork>) {
        let mut absent: &[_] = &[];
        loop {
            if scanner.take('(') {
                forks.push((self.board.moves().len(), absent));
            } else if scanner.take(')') {
                let Some(fork) = forks.pop() else { return };
                take_back_to(&mut self.board, fork.0);
                self.path.truncate(fork.0 + 1);
                absent = fork.1;
                self.game_info = Gathered::default();
            } else {
                self.read_sequence(&mut scanner, absent);
            }
        }
    }

    /// Reads the nodes up to the next parenthesis. Those before the first move are about that move.
    fn read_sequence(&mut self, scanner: &mut Scanner<'a>, absent: &[(Cell, Colour)]) {
        let may_play = absent.is_empty();
        let mut gathered = Gathered::default();
        let mut moved = false;
        let mut unplayed = scanner.clone();
        let mut playable = true;
        while let Some(node) = scanner.node() {
            match self.kind_of(&node) {
                NodeKind::NoStones => {}
                NodeKind::Move(cell) if may_play => {
                    if moved {
                        self.annotate_variation(take(&mut gathered));
                    }
                    self.add(cell);
                    self.board.play(cell);
                    moved = true;
                }
                _ => {
                    playable = false;
                    break;
                }
            }
            let others = node.properties().filter(|property| colour_of(MOVES, property).is_none());
            for property in others {
                gathered.add(property);
            }
            if moved {
                unplayed = scanner.clone();
            }
        }
        if moved {
            self.annotate_variation(take(&mut gathered));
        }
        if !playable || !gathered.is_empty() {
            *scanner = unplayed;
            self.keep_as_text(scanner.rest_of_variation(), absent);
        }
    }

    fn annotate_variation(&mut self, mut gathered: Gathered<'a>) {
        if self.main_line.starts_with(self.board.moves()) {
            self.game_info.append(gathered.take_game_info());
        } else {
            gathered.append(take(&mut self.game_info));
        }
        self.annotate(gathered);
    }

    fn kind_of(&self, node: &Node) -> NodeKind {
        let mut kind = NodeKind::NoStones;
        for property in node.properties() {
            if !is_edit(&property) && !is_move(&property) {
                continue;
            }
            let Some(colour) = colour_of(MOVES, &property) else { return NodeKind::Unplayable };
            let in_turn = colour == exchanged_if(self.white_began, self.board.to_move());
            for value in property.values() {
                kind = match (kind, move_point(self.board.rules(), value.raw)) {
                    (NodeKind::NoStones, Ok(cell)) if in_turn && self.board.is_legal(cell) => {
                        NodeKind::Move(cell)
                    }
                    _ => return NodeKind::Unplayable,
                };
            }
        }
        kind
    }

    fn keep_as_text(&mut self, variation: &str, absent: &[(Cell, Colour)]) {
        self.kept_text = true;
        let mut text = String::new();
        // The variation is written back after the whole set-up, so it must first remove what it
        // never had.
        if !absent.is_empty() && self.allowance.spend(absent.len()) {
            let point = |&(cell, _): &_| format!("[{}]", write_point(self.board.rules(), cell));
            text = format!(";{REMOVAL}{}", absent.iter().map(point).collect::<String>());
        }
        text.extend(variation.chars().map(printable));
        let unknown = &mut self.tree.notes_mut(self.node()).unknown;
        match unknown.last_mut() {
            Some((id, variations)) if id == UNPLAYABLE => variations.push(text),
            _ => unknown.push((UNPLAYABLE.to_owned(), vec![text])),
        }
    }

    fn node(&self) -> NodeId {
        self.path[self.path.len() - 1].0
    }

    fn add(&mut self, cell: Cell) {
        let (parent, clocks) = self.path[self.path.len() - 1];
        self.path.push((self.tree.add(parent, cell, None), clocks));
    }

    /// Gives the current node its time and its notes.
    fn annotate(&mut self, mut gathered: Gathered) {
        let plies = self.path.len() - 1;
        let (node, clocks) = &mut self.path[plies];
        if *node != NodeId::ROOT {
            let colour = exchanged_if(self.white_began, self.board.side_at(plies - 1));
            let by_clock = |left: &str| clocks.taken_to_leave(colour, read_seconds(left)?);
            let taken = gathered.take(TIME_TAKEN, |time| time.parse().ok());
            let taken = taken.or_else(|| gathered.take(time_left_property(colour), by_clock));
            self.tree.set_time_ms(*node, taken);
            *clocks = clocks.after(colour, taken);
        }
        let notes = gathered.into_notes(self.board.rules(), self.allowance);
        if notes != Notes::default() {
            *self.tree.notes_mut(*node) = notes;
        }
    }
}
