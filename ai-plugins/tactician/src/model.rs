//! Judgement without search: how good a position is, and how promising a move.

use std::sync::LazyLock;

use crate::pattern::{Pattern, Threat};
use crate::point::Point;
use crate::position::Position;
use crate::score::MOST_ESTIMATE;
use crate::weights::{
    self, DANGERS, FARTHEST, MAKE, PROXIMITY, SITUATION, SPOIL, Section, VALUE, Weights,
};

type ByPattern = [[i16; 2]; Pattern::LIMIT];

/// [`Weights`], summed for each pattern.
#[derive(Debug)]
pub struct Model {
    weights: Weights,
    /// When its owner is to move, and when not.
    values: Box<ByPattern>,
    /// For each danger: of making it, and of spoiling it.
    appeals: Box<[ByPattern; DANGERS]>,
}

impl Model {
    pub fn new(weights: Weights) -> Model {
        let mut values = Box::new([[0; 2]; Pattern::LIMIT]);
        let mut appeals = Box::new([[[0; 2]; Pattern::LIMIT]; DANGERS]);
        for (pattern, shapes) in Pattern::all() {
            let features: Vec<usize> = weights::features(shapes, pattern.threat()).collect();
            let sum = |section: Section, row| {
                let terms = features.iter().map(|&feature| weights.0[section.at(row, feature)]);
                terms.fold(0, i16::saturating_add)
            };
            values[pattern.index()] = [sum(VALUE, 0), sum(VALUE, 1)];
            for (danger, appeals) in appeals.iter_mut().enumerate() {
                appeals[pattern.index()] = [sum(MAKE, danger), sum(SPOIL, danger)];
            }
        }
        Model { weights, values, appeals }
    }

    /// The model that the plugin plays with. It is built on first use.
    pub fn bundled() -> &'static Model {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            let text = include_str!("../../../data/tactician.weights");
            Model::new(text.parse().expect("the bundled weights are well formed"))
        });
        &MODEL
    }

    /// What a cell with these patterns of the two sides adds for each side, were it to move.
    pub fn worth(&self, patterns: [Pattern; 2]) -> [i32; 2] {
        let value = |side: usize, role: usize| i32::from(self.values[patterns[side].index()][role]);
        [value(0, 0) + value(1, 1), value(1, 0) + value(0, 1)]
    }
}

/// The estimated score of a position in which neither side can make a five.
pub fn evaluate(position: &Position) -> i32 {
    let threats = position.model().weights.0[SITUATION.at(0, situation(position))];
    (position.worth() + i32::from(threats)).clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
}

/// Which of the stronger threats each side has in hand, a bit for each.
pub fn situation(position: &Position) -> usize {
    let (mover, waiter) = (position.to_move(), !position.to_move());
    let telling = [
        (mover, Threat::Three),
        (mover, Threat::DoubleThree),
        (mover, Threat::FourAndMore),
        (waiter, Threat::Three),
        (waiter, Threat::DoubleThree),
        (waiter, Threat::FourAndMore),
        (waiter, Threat::FourThree),
        (waiter, Threat::OpenFour),
    ];
    let bit = |(side, threat)| usize::from(position.can_make(side, threat));
    telling.into_iter().fold(0, |bits, threat| bits << 1 | bit(threat))
}

/// Rates the moves of a position. A move is best with odds in proportion to e to the power of its
/// appeal over [`LOGIT`](crate::score::LOGIT).
pub fn appeal<'a>(position: &'a Position) -> impl Fn(Point) -> i32 + 'a {
    let (model, mover) = (position.model(), position.to_move());
    let (danger, latest) = (position.danger() as usize, position.latest_moves());
    let appeals = &model.appeals[danger];
    move |point| {
        let made = appeals[position.pattern(mover, point).index()][0];
        let spoilt = appeals[position.pattern(!mover, point).index()][1];
        let [last, before] = proximities(point, latest, danger);
        let (last, before) = (model.weights.0[last], model.weights.0[before]);
        i32::from(made) + i32::from(spoilt) + i32::from(last) + i32::from(before)
    }
}

/// The places of the weights for where `point` lies from the two `latest` moves.
#[inline]
pub fn proximities(point: Point, latest: [Option<Point>; 2], danger: usize) -> [usize; 2] {
    let place = |ago: usize| {
        let (columns, rows) = point.separation(latest[ago].unwrap_or(point));
        let separation = weights::unordered_pair(columns.min(FARTHEST), rows.min(FARTHEST));
        PROXIMITY.at(2 * danger + ago, separation)
    };
    [place(0), place(1)]
}
