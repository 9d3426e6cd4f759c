//! Finds every place where a lesson fits.
//!
//! All orientations of all lessons share one tree of questions about the pieces around a move. Most
//! moves fail the first question, so the time grows far more slowly than the number of lessons.

use std::cmp::Ordering;

use ai_api::{Board, Cell, Rules, Side};

use super::point::Point;
use super::shape::{MAX_SIDE, Need, Shape};

/// The row length of a [`View`]: so wide that a shape over one edge does not come back at the
/// other.
const STRIDE: i32 = 64;
const _: () = assert!(STRIDE as usize >= Rules::MAX_SIDE as usize + MAX_SIDE);

/// One orientation of one lesson.
struct Variant {
    shape: Shape,
    lesson: usize,
    moves: u8,
}

#[derive(Default)]
struct Node {
    /// The variants that need no more pieces.
    complete: Vec<usize>,
    questions: Vec<Question>,
}

struct Question {
    offset: i32,
    /// The node to go on to if the side has a piece there.
    next: usize,
}

pub struct Index {
    nodes: Vec<Node>,
    variants: Vec<Variant>,
    /// The variants that win at once.
    last_moves: Vec<usize>,
}

/// A lesson at a place where it applies: playing `cell` wins in `moves` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit<'a> {
    pub moves: u8,
    pub shape: &'a Shape,
    pub cell: Cell,
    pub lesson: usize,
}

impl Fit<'_> {
    /// What it needs of the board's cells, its move included.
    pub fn needs(&self) -> impl Iterator<Item = (Need, Point)> {
        let around =
            self.shape.needs().iter().map(|&(need, point)| (need, point.seen_from(self.cell)));
        around.chain([(Need::Playable, self.cell.into())])
    }

    /// The replies that spoil it.
    pub fn defences(&self, rules: Rules) -> impl Iterator<Item = Cell> {
        self.needs()
            .filter(|&(need, _)| need == Need::Playable)
            .filter_map(move |(_, point)| point.on(rules))
    }

    /// Orders the shortest win first, then the simplest. The rest only makes the order definite.
    fn compare(&self, other: &Fit) -> Ordering {
        let key = |fit: &Fit| (fit.moves, fit.shape.needs().len(), fit.cell);
        key(self).cmp(&key(other)).then_with(|| self.shape.cmp(other.shape))
    }
}

impl Index {
    pub fn new() -> Index {
        Index { nodes: vec![Node::default()], variants: Vec::new(), last_moves: Vec::new() }
    }

    pub fn add(&mut self, rules: Rules, lesson: usize, shape: &Shape, moves: u8) {
        for shape in shape.orientations(rules) {
            let held = shape.needs().iter().take_while(|&&(need, _)| need == Need::Held);
            let leaf = held.fold(0, |node, &(_, point)| self.follow(node, place(point)));
            self.nodes[leaf].complete.push(self.variants.len());
            if moves == 1 {
                self.last_moves.push(self.variants.len());
            }
            self.variants.push(Variant { shape, lesson, moves });
        }
    }

    fn follow(&mut self, node: usize, offset: i32) -> usize {
        let next = self.nodes.len();
        let questions = &mut self.nodes[node].questions;
        if let Some(known) = questions.iter().find(|known| known.offset == offset) {
            return known.next;
        }
        questions.push(Question { offset, next });
        self.nodes.push(Node::default());
        next
    }

    /// How much a piece on `cell` does towards the wins in one that it knows, or against the
    /// opponent's. Each that is still possible there counts, and the more the nearer it is.
    pub fn promise(&self, board: &Board, cell: Cell) -> u32 {
        let nearness = |shape: &Shape, side: Side| {
            let mut held = 0_u32;
            for &(_, point) in shape.needs().iter().filter(|&&(need, _)| need == Need::Held) {
                let Some(wanted) = point.seen_from(cell).on(board.rules()) else { return 0 };
                match board.get(wanted) {
                    Some(owner) if owner == side => held += 1,
                    Some(_) => return 0,
                    None => {}
                }
            }
            (held + 1).pow(2)
        };
        let shapes = self.last_moves.iter().map(|&variant| &self.variants[variant].shape);
        shapes.flat_map(|shape| Side::BOTH.map(|side| nearness(shape, side))).sum()
    }

    /// The known wins that `side` would have if it were to move, the shortest first.
    pub fn fits(&self, board: &Board, side: Side) -> Vec<Fit<'_>> {
        let view = View::new(board, side);
        let mut fits = Vec::new();
        let mut waiting = Vec::new();
        for cell in board.rules().cells() {
            let origin = place(cell.into());
            if view.meets(origin, Need::Playable) {
                waiting.push(0);
            }
            while let Some(node) = waiting.pop() {
                let Node { complete, questions } = &self.nodes[node];
                for &variant in complete {
                    let Variant { ref shape, lesson, moves } = self.variants[variant];
                    let mut needs = shape.needs().iter().rev();
                    if needs.all(|&(need, point)| view.meets(origin + place(point), need)) {
                        fits.push(Fit { moves, shape, cell, lesson });
                    }
                }
                for question in questions {
                    if view.meets(origin + question.offset, Need::Held) {
                        waiting.push(question.next);
                    }
                }
            }
        }
        fits.sort_unstable_by(Fit::compare);
        fits
    }
}

/// For each cell, the needs that it meets for one side.
struct View([u8; STRIDE as usize * Rules::MAX_SIDE as usize]);

impl View {
    fn new(board: &Board, side: Side) -> View {
        let mut view = View([bit(Need::NotHeld); _]);
        for cell in board.rules().cells() {
            view.0[place(cell.into()) as usize] = match board.get(cell) {
                Some(owner) if owner == side => bit(Need::Held),
                Some(_) => bit(Need::NotHeld),
                None if board.is_legal(cell) => bit(Need::NotHeld) | bit(Need::Playable),
                None => bit(Need::NotHeld) | bit(Need::Above),
            };
        }
        view
    }

    fn meets(&self, place: i32, need: Need) -> bool {
        self.0.get(place as usize).unwrap_or(&bit(Need::NotHeld)) & bit(need) != 0
    }
}

fn place(point: Point) -> i32 {
    point.y * STRIDE + point.x
}

fn bit(need: Need) -> u8 {
    1 << need as u8
}

/// The known wins of the side that is not to move, and what is left of them after each reply.
pub struct Threats<'a> {
    index: &'a Index,
    board: &'a Board,
    pub standing: Vec<Fit<'a>>,
}

impl<'a> Threats<'a> {
    pub fn new(index: &'a Index, board: &'a Board) -> Self {
        Threats { index, board, standing: index.fits(board, !board.to_move()) }
    }

    /// The known wins that are left after `reply`, the shortest first.
    pub fn after(&self, reply: Cell) -> Box<dyn Iterator<Item = Fit<'a>> + '_> {
        let rules = self.board.rules();
        if rules.gravity() {
            // A piece also opens the cell above it, so new lessons may fit.
            let board = self.board.after(reply);
            Box::new(self.index.fits(&board, board.to_move()).into_iter())
        } else {
            let survives = move |fit: &Fit| fit.defences(rules).all(|cell| cell != reply);
            Box::new(self.standing.iter().copied().filter(survives))
        }
    }
}
