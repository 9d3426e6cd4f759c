//! Judgement without search: how good a position is, and how promising a move.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::pattern::{Pattern, Threat};
use crate::point::{GRID_SIDE, Point};
use crate::position::Position;
use crate::score::MOST_ESTIMATE;
use crate::weights::{
    self, DANGERS, FARTHEST, MAKE, PROXIMITY, SITUATION, SPOIL, Section, VALUE, Weights,
};

type ByPattern = [[i16; 2]; Pattern::LIMIT];
/// By columns apart, then by rows apart.
type BySeparation = [[i16; GRID_SIDE]; GRID_SIDE];

/// [`Weights`], summed for each pattern.
#[derive(Debug)]
pub struct Model {
    weights: Weights,
    /// For each owner: what it adds for each side, were that side to move.
    values: Box<[[[i32; 2]; Pattern::LIMIT]; 2]>,
    /// For each danger: of making it, and of spoiling it.
    appeals: Box<[ByPattern; DANGERS]>,
    /// For each danger, and for the last move and the one before.
    proximities: Box<[[BySeparation; 2]; DANGERS]>,
}

impl Model {
    pub fn new(weights: Weights) -> Model {
        let mut values = Box::new([[[0; 2]; Pattern::LIMIT]; 2]);
        let mut appeals = Box::new([[[0; 2]; Pattern::LIMIT]; DANGERS]);
        for (pattern, shapes) in Pattern::all() {
            let features: Vec<usize> = weights::features(shapes, pattern.threat()).collect();
            let sum = |section: Section, row| {
                let terms = features.iter().map(|&feature| weights.0[section.at(row, feature)]);
                terms.fold(0, i16::saturating_add)
            };
            let (to_move, waiting) = (sum(VALUE, 0).into(), sum(VALUE, 1).into());
            values[0][pattern.index()] = [to_move, waiting];
            values[1][pattern.index()] = [waiting, to_move];
            for (danger, appeals) in appeals.iter_mut().enumerate() {
                appeals[pattern.index()] = [sum(MAKE, danger), sum(SPOIL, danger)];
            }
        }
        let by_separation = |danger, ago| {
            from_fn(|columns| from_fn(|rows| weights.0[proximity(danger, ago, (columns, rows))]))
        };
        let proximities = Box::new(from_fn(|danger| from_fn(|ago| by_separation(danger, ago))));
        Model { weights, values, appeals, proximities }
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
        let (first, second) =
            (self.values[0][patterns[0].index()], self.values[1][patterns[1].index()]);
        [first[0] + second[0], first[1] + second[1]]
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
    let (appeals, proximities) = (&model.appeals[danger], &model.proximities[danger]);
    move |point| {
        let made = appeals[position.pattern(mover, point).index()][0];
        let spoilt = appeals[position.pattern(!mover, point).index()][1];
        let near = |ago: usize| {
            let (columns, rows) = point.separation(latest[ago].unwrap_or(point));
            i32::from(proximities[ago][columns][rows])
        };
        i32::from(made) + i32::from(spoilt) + near(0) + near(1)
    }
}

/// The places of the weights for where `point` lies from the two `latest` moves.
pub fn proximities(point: Point, latest: [Option<Point>; 2], danger: usize) -> [usize; 2] {
    [0, 1].map(|ago| proximity(danger, ago, point.separation(latest[ago].unwrap_or(point))))
}

fn proximity(danger: usize, ago: usize, (columns, rows): (usize, usize)) -> usize {
    let separation = weights::unordered_pair(columns.min(FARTHEST), rows.min(FARTHEST));
    PROXIMITY.at(2 * danger + ago, separation)
}
