//! Judgement without search: how good a position is, and how promising a move.
//!
//! The search asks only [`evaluate`] and [`appeal`], and no rule or proof rests on either.

use std::array::from_fn;
use std::sync::{Arc, OnceLock};

use ai_api::Rules;

use crate::pattern::{Pattern, Threat};
use crate::point::{GRID_SIDE, Point};
use crate::position::Position;
use crate::score::MOST_ESTIMATE;
use crate::weights::{
    self, DANGERS, FARTHEST, MAKE, PROXIMITY, SITUATION, SITUATIONS, SPOIL, Section, VALUE, Weights,
};

type ByPattern = [[i16; 2]; Pattern::LIMIT];
/// By columns apart, then by rows apart.
type BySeparation = [[i16; GRID_SIDE]; GRID_SIDE];

/// [`Weights`], summed for each pattern.
#[derive(Debug)]
pub struct Model {
    /// For each owner: what it adds for each side, were that side to move.
    values: Box<[[[i32; 2]; Pattern::LIMIT]; 2]>,
    /// For each side to move. Sides that play alike share one, which spares the cache.
    tastes: [Arc<Taste>; 2],
}

/// All of the model that only the side to move needs.
#[derive(Debug)]
struct Taste {
    situations: [i16; SITUATIONS],
    /// For each danger: of making it, and of spoiling it.
    appeals: [ByPattern; DANGERS],
    /// For each danger, and for the last move and the one before.
    proximities: [[BySeparation; 2]; DANGERS],
}

impl Model {
    /// From one set of weights, or one for each side to move, for games like `rules`.
    pub fn new(sets: &[Weights], rules: Rules) -> Model {
        let features = [weights::features(rules.renju()), weights::features(false)];
        let weights = |mover: usize| &sets[mover % sets.len()];
        let sum = |mover, owner: usize, pattern: usize, section: Section, row| {
            let columns = features[owner].get(pattern).into_iter().flatten();
            let terms = columns.map(|&column| weights(mover).0[section.at(row, column)]);
            terms.fold(0, i16::saturating_add)
        };
        let value = |owner, pattern| {
            from_fn(|mover| sum(mover, owner, pattern, VALUE, usize::from(mover != owner)).into())
        };
        let taste = |mover: usize| {
            let weight = |place: usize| weights(mover).0[place];
            let appeal = |danger, pattern| {
                let (own, other) = (mover, 1 - mover);
                [sum(mover, own, pattern, MAKE, danger), sum(mover, other, pattern, SPOIL, danger)]
            };
            let by_separation = |danger, ago| {
                from_fn(|columns| from_fn(|rows| weight(proximity(danger, ago, (columns, rows)))))
            };
            Arc::new(Taste {
                situations: from_fn(|situation| weight(SITUATION.at(0, situation))),
                appeals: from_fn(|danger| from_fn(|pattern| appeal(danger, pattern))),
                proximities: from_fn(|danger| from_fn(|ago| by_separation(danger, ago))),
            })
        };
        let first = taste(0);
        let second = if sets.len() > 1 || rules.renju() { taste(1) } else { first.clone() };
        let values = Box::new(from_fn(|owner| from_fn(|pattern| value(owner, pattern))));
        Model { values, tastes: [first, second] }
    }

    /// The model that the plugin plays these rules with. It is built on first use.
    pub fn of(rules: Rules) -> &'static Model {
        static MODELS: [OnceLock<Model>; 2] = [const { OnceLock::new() }; 2];
        const TEXTS: [&str; 2] = [
            include_str!("../../../data/tactician.weights"),
            include_str!("../../../data/tactician-renju.weights"),
        ];
        let index = usize::from(rules.renju());
        MODELS[index].get_or_init(|| {
            let sets = weights::parse_sets(TEXTS[index]);
            Model::new(&sets.expect("the bundled weights are well formed"), rules)
        })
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
    let threats = taste(position).situations[situation(position)];
    (position.worth() + i32::from(threats)).clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
}

fn taste<'a>(position: &Position<'a>) -> &'a Taste {
    &position.model().tastes[position.to_move() as usize]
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
    let (taste, mover) = (taste(position), position.to_move());
    let (danger, latest) = (position.danger() as usize, position.latest_moves());
    let (appeals, proximities) = (&taste.appeals[danger], &taste.proximities[danger]);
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
