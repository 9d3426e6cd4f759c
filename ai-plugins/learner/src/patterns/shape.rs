//! The shape of a lesson: what it needs of the cells around its move.
//!
//! As text it is rows from the top, such as `X*X` or `o../o../*oX`. `*` is the move, `.` is a cell
//! that does not matter, and the other letters are those of [`Need`].

use std::fmt;

use ai_api::{Cell, Diagram, Mark, Rules, Symmetry};

use super::point::Point;

const MOVE: char = '*';
const ANYTHING: char = '.';
/// The longest side of a shape: the largest board, and a cell past each edge for an exact line.
pub const MAX_SIDE: usize = Rules::MAX_SIDE as usize + 2;

/// What a lesson needs of one cell. The most telling needs come first, and are checked first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Need {
    /// The winner has a piece here.
    Held,
    /// A piece can be played here now.
    Playable,
    /// Under gravity: it is free, above a playable cell.
    Above,
    /// Under the exact rule: the winner has no piece here. It may be off the board.
    NotHeld,
}

const LETTERS: [(Need, char); 4] =
    [(Need::Held, 'X'), (Need::Playable, 'o'), (Need::Above, '^'), (Need::NotHeld, '-')];

/// Needs at points around the move, which is at the origin and must be playable.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape(Vec<(Need, Point)>);

impl Shape {
    pub fn new(needs: impl IntoIterator<Item = (Need, Point)>) -> Shape {
        let mut needs: Vec<_> =
            needs.into_iter().filter(|&(_, point)| point != Point::ORIGIN).collect();
        needs.sort_by_key(|&(need, point)| (need, point.x.abs().max(point.y.abs()), point));
        Shape(needs)
    }

    pub fn needs(&self) -> &[(Need, Point)] {
        &self.0
    }

    pub fn count(&self, need: Need) -> usize {
        self.0.iter().filter(|&&(other, _)| other == need).count()
    }

    /// Each different way it can be turned under `rules`, in a fixed order.
    pub fn orientations(&self, rules: Rules) -> Vec<Shape> {
        let turned = |symmetry: Symmetry| {
            Shape::new(self.0.iter().map(|&(need, point)| (need, point.turned(symmetry))))
        };
        let mut shapes: Vec<Shape> = Symmetry::of_patterns(rules).map(turned).collect();
        shapes.sort();
        shapes.dedup();
        shapes
    }

    /// The orientation that stands for all of them: lying flat, and resting on its pieces.
    pub fn canonical(&self, rules: Rules) -> Shape {
        let orientations = self.orientations(rules).into_iter();
        orientations.min_by_key(|shape| shape.bounds().2).unwrap_or_else(|| self.clone())
    }

    /// The bottom left corner, the width and the height.
    fn bounds(&self) -> (Point, i32, i32) {
        let span = |along: fn(Point) -> i32| {
            let places = self.0.iter().map(|&(_, point)| along(point));
            (places.clone().fold(0, i32::min), places.fold(0, i32::max))
        };
        let (left, right) = span(|point| point.x);
        let (bottom, top) = span(|point| point.y);
        (Point { x: left, y: bottom }, right - left + 1, top - bottom + 1)
    }

    pub fn parse(text: &str) -> Option<Shape> {
        let mut needs = Vec::new();
        let mut moves = Vec::new();
        for (row, line) in text.rsplit('/').enumerate() {
            for (column, letter) in line.chars().enumerate() {
                if column.max(row) >= MAX_SIDE {
                    return None;
                }
                let cell = Cell::new(column as u8, row as u8);
                if letter == MOVE {
                    moves.push(cell);
                } else if letter != ANYTHING {
                    let &(need, _) = LETTERS.iter().find(|&&(_, known)| known == letter)?;
                    needs.push((need, Point::from(cell)));
                }
            }
        }
        let [origin] = moves[..] else { return None };
        Some(Shape::new(needs.into_iter().map(|(need, point)| (need, point.relative_to(origin)))))
    }

    /// The marks with the move on `origin`. Points may be off the board.
    pub fn marks(&self, rules: Rules, origin: Cell) -> impl Iterator<Item = (Point, Mark)> {
        let mark = move |need| match need {
            Need::Held => Mark::Winner,
            Need::Playable if rules.gravity() => Mark::Playable,
            Need::Playable | Need::Above => Mark::Free,
            Need::NotHeld => Mark::NotWinner,
        };
        let needs = self.0.iter().map(move |&(need, point)| (point.seen_from(origin), mark(need)));
        needs.chain([(origin.into(), Mark::Move)])
    }

    /// The shape on a grid that is just large enough for it.
    pub fn diagram(&self, rules: Rules) -> Diagram {
        let (corner, width, height) = self.bounds();
        let marks = self.marks(rules, Cell::new(-corner.x as u8, -corner.y as u8));
        let marks = marks.map(|(Point { x, y }, mark)| (Cell::new(x as u8, y as u8), mark));
        Diagram { width: width as u8, height: height as u8, marks: marks.collect() }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (corner, width, height) = self.bounds();
        let mut rows = vec![vec![ANYTHING; width as usize]; height as usize];
        let letters = self.0.iter().map(|&(need, point)| (point, LETTERS[need as usize].1));
        for (point, letter) in letters.chain([(Point::ORIGIN, MOVE)]) {
            rows[(point.y - corner.y) as usize][(point.x - corner.x) as usize] = letter;
        }
        let lines: Vec<String> = rows.iter().rev().map(String::from_iter).collect();
        f.write_str(&lines.join("/"))
    }
}
