//! The neural network, in integers.
//!
//! Each free cell has channels, which tables give from its lines. Their sum over the board goes
//! through a small head, for a score and for a vector that rates the cells as moves. The plan is
//! that of Rapfi's Mixnet (arXiv 2503.13178), without its convolutions.

pub(crate) mod cells;
pub(crate) mod head;
mod parameters;

use std::sync::OnceLock;

use ai_api::{Rules, Side};

use self::cells::Cells;
use self::head::Head;
use self::parameters::Player;

const OWN_CHANNELS: usize = 32;
pub(crate) const CHANNELS: usize = 2 * OWN_CHANNELS;
const HEAD_WIDTH: usize = 32;
/// The number of kinds of [`Danger`](crate::tactics::Danger).
const DANGERS: usize = 3;
/// The most rows or columns apart that the network tells from each other.
const FARTHEST: usize = 6;
const SEPARATIONS: usize = (FARTHEST + 1) * (FARTHEST + 1);

#[derive(Debug)]
pub struct Network {
    pub(crate) cells: Cells,
    /// A head for each side to move.
    pub(crate) heads: Box<[Head; 2]>,
}

impl Network {
    /// Reads a file that the trainer wrote.
    pub fn read(file: &[u8]) -> Result<Network, String> {
        let players = Player::read_all(file)?;
        let head = |side: Side| Head::new(&players[side as usize % players.len()], side);
        Ok(Network { cells: Cells::bake(&players), heads: Box::new(Side::BOTH.map(head)) })
    }

    /// The network that the plugin plays these rules with. It is built on first use.
    pub fn of(rules: Rules) -> &'static Network {
        static NETWORKS: [OnceLock<Network>; 3] = [const { OnceLock::new() }; 3];
        const FILES: [&[u8]; 3] = [
            include_bytes!(concat!(env!("NETWORKS"), "/tactician.network")),
            include_bytes!(concat!(env!("NETWORKS"), "/tactician-renju.network")),
            include_bytes!(concat!(env!("NETWORKS"), "/tactician-caro.network")),
        ];
        let index = if rules.caro() { 2 } else { usize::from(rules.renju()) };
        NETWORKS[index]
            .get_or_init(|| Network::read(FILES[index]).expect("the bundled networks are whole"))
    }
}

/// A number in fixed point, with so many binary places.
fn to_fixed(number: f32, places: u32) -> i32 {
    (number * (1 << places) as f32 + 0.5f32.copysign(number)) as i32
}
