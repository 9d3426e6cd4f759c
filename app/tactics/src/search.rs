//! The search. It leaves out only the moves that cannot matter in the moves that are left.

use ai_api::Side;

use crate::position::Position;
use crate::{Exhausted, Result};

const TABLE_ENTRIES: usize = 1 << 17;

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// The greatest length that is known to be too short for a win.
    too_short: u8,
    /// A length that is known to be enough for a win, or 0.
    enough: u8,
}

pub struct Search {
    pub position: Position,
    pub nodes_left: u64,
    table: Vec<Entry>,
    /// The moves to try at every node on the path, each with its rank.
    moves: Vec<(u32, u16)>,
    /// The rank of each cell while moves are gathered, and otherwise 0.
    ranks: Vec<u32>,
    /// For each length, the move that last won in it. It often wins against other replies too.
    killers: [usize; 256],
}

impl Search {
    pub fn new(position: Position, nodes_left: u64) -> Search {
        let ranks = vec![0; position.rules.cell_count()];
        let table = vec![Entry::default(); TABLE_ENTRIES];
        Search { position, nodes_left, table, moves: Vec::new(), ranks, killers: [0; 256] }
    }

    pub fn shortest_win(&mut self, attacker: Side, limit: u32) -> Result<Option<u32>> {
        for length in 1..=limit.min(u8::MAX.into()) {
            if self.wins(attacker, length)? {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    /// Whether the attacker, who is to move, wins in `length` moves.
    fn wins(&mut self, attacker: Side, length: u32) -> Result<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Exhausted)?;
        let has_threat = self.position.has_threat(attacker);
        if has_threat || length == 1 {
            return Ok(has_threat);
        }
        if length == 2 {
            return self.try_attacks(attacker, length);
        }
        let key = self.position.key ^ attacker as u64;
        let slot = key as usize % TABLE_ENTRIES;
        let mut entry = self.table[slot];
        if entry.key != key {
            entry = Entry { key, ..Entry::default() };
        }
        if length <= entry.too_short.into() {
            return Ok(false);
        }
        if (1..=length).contains(&entry.enough.into()) {
            // The proof that is taken on trust may rest on a foul.
            self.position.fouls_met += u64::from(self.position.rules.renju());
            return Ok(true);
        }
        let wins = self.try_attacks(attacker, length)?;
        if wins {
            entry.enough = length as u8;
        } else {
            entry.too_short = length as u8;
        }
        self.table[slot] = entry;
        Ok(wins)
    }

    fn try_attacks(&mut self, attacker: Side, length: u32) -> Result<bool> {
        let start = self.moves.len();
        if !self.gather_blocks(!attacker) {
            self.gather_attacks(attacker, length);
        }
        self.ranks[self.killers[length as usize]] *= 16;
        let winner = self
            .first_that(start, attacker, |search| search.all_replies_lose(attacker, length - 1))?;
        if let Some(cell) = winner {
            self.killers[length as usize] = cell;
        }
        Ok(winner.is_some())
    }

    /// Whether the defender, who is to move, loses to `length` moves whatever it plays.
    pub fn all_replies_lose(&mut self, attacker: Side, length: u32) -> Result<bool> {
        let defender = !attacker;
        let start = self.moves.len();
        if length == 0 || self.position.has_threat(defender) {
            return Ok(false);
        }
        if self.gather_blocks(attacker) {
            // Any other reply loses at once.
        } else if self.position.rules.gravity() {
            // Having to move can lose, so every reply is tried.
            self.gather_all(defender);
            if self.moves.len() == start {
                return Ok(false);
            }
        } else {
            if length > 2 && self.obvious_defence_holds(attacker, length)? {
                return Ok(false);
            }
            // A stone out of the way is as good as a pass.
            let fouls_met = self.position.fouls_met;
            let Some(threat) = self.shortest_win(attacker, length)? else { return Ok(false) };
            if self.position.fouls_met == fouls_met {
                self.gather_defences(attacker, threat);
            } else {
                self.gather_all(defender);
            }
        }
        let holds = |search: &mut Search| {
            if search.position.rules.gravity() {
                Ok(!search.wins(attacker, length)?)
            } else {
                Ok(search.shortest_win(attacker, length)?.is_none())
            }
        };
        Ok(self.first_that(start, defender, holds)?.is_none())
    }

    /// Tries only the stone that spoils the most. It leaves less to search than a pass does.
    fn obvious_defence_holds(&mut self, attacker: Side, length: u32) -> Result<bool> {
        let start = self.moves.len();
        for lacking in 2..=length.min(3) {
            self.gather_windows(attacker, lacking);
        }
        let Search { moves, ranks, .. } = self;
        let mut best = None;
        for (_, cell) in moves.drain(start..) {
            let rank = std::mem::take(&mut ranks[usize::from(cell)]);
            best = best.max(Some((rank, cell)));
        }
        if let Some((rank, cell)) = best {
            raise(moves, ranks, cell.into(), rank);
        }
        let holds = |search: &mut Search| Ok(search.shortest_win(attacker, length)?.is_none());
        Ok(self.first_that(start, !attacker, holds)?.is_some())
    }

    /// Plays the moves gathered since `start`, the highest in rank first, until one passes `test`.
    fn first_that(
        &mut self,
        start: usize,
        side: Side,
        mut test: impl FnMut(&mut Search) -> Result<bool>,
    ) -> Result<Option<usize>> {
        for (rank, cell) in &mut self.moves[start..] {
            *rank = std::mem::take(&mut self.ranks[usize::from(*cell)]);
        }
        self.moves[start..].sort_unstable_by(|one, other| other.cmp(one));
        let mut found = Ok(None);
        for index in start..self.moves.len() {
            let rank = self.moves[index].0;
            let cell = usize::from(self.moves[index].1);
            if rank == 0 || found != Ok(None) {
                break;
            }
            if !self.position.is_foul(cell, side) {
                self.position.place(cell, side);
                found = test(self).map(|passes| if passes { Some(cell) } else { None });
                self.position.remove(cell, side);
            }
        }
        self.moves.truncate(start);
        found
    }

    /// Gathers the answers to the threats of `side`, and returns whether it has any.
    fn gather_blocks(&mut self, side: Side) -> bool {
        let Search { position, moves, ranks, .. } = self;
        let start = moves.len();
        position.each_threat(side, |window, cell| {
            raise(moves, ranks, cell, 2);
            for end in caro_ends(position, window) {
                raise(moves, ranks, end, 1);
            }
        });
        moves.len() > start
    }

    fn gather_all(&mut self, side: Side) {
        let Search { position, moves, ranks, .. } = self;
        for cell in (0..ranks.len()).filter(|&cell| position.is_playable(cell)) {
            raise(moves, ranks, cell, 1 + position.promise(cell, side) as u32);
        }
    }

    fn gather_attacks(&mut self, attacker: Side, length: u32) {
        let rules = self.position.rules;
        let start = self.moves.len();
        if rules.gravity() {
            self.gather_all(attacker);
            return;
        }
        for lacking in 2..=length {
            self.gather_windows(attacker, lacking);
        }
        if length > 3 {
            // The first move may have to forestall a counter-attack.
            for lacking in 2..length {
                self.gather_windows(!attacker, lacking);
            }
        } else if !(rules.renju() && attacker == Side::Second) {
            // Without a foul to force, it takes two threats at once to win. A fork needs two
            // windows. A move that threatens nothing yet must leave two forks that no one stone
            // stops, which takes four windows, two of them through that move.
            let threatening = weight(2);
            let preparing = weight(3);
            let mut standing = 0;
            self.position.each_window(attacker, 2, |_| standing += 1);
            let least = match length {
                2 => 2 * threatening,
                _ => preparing * (4 - standing.min(2)),
            };
            for &(_, cell) in &self.moves[start..] {
                let rank = &mut self.ranks[usize::from(cell)];
                if *rank < least {
                    *rank = 0;
                }
            }
        }
    }

    /// Gathers the moves that could disturb a win of `length`: in its windows, or by a
    /// counter-attack.
    fn gather_defences(&mut self, attacker: Side, length: u32) {
        for lacking in 2..=length {
            self.gather_windows(attacker, lacking);
            self.gather_windows(!attacker, lacking);
            let Search { position, moves, ranks, .. } = self;
            if position.rules.caro() {
                position.each_window(attacker, lacking, |window| {
                    for end in caro_ends(position, window) {
                        raise(moves, ranks, end, 1);
                    }
                });
            }
        }
    }

    fn gather_windows(&mut self, side: Side, lacking: u32) {
        let Search { position, moves, ranks, .. } = self;
        position.each_window(side, lacking, |window| {
            for cell in position.free_cells(window) {
                raise(moves, ranks, cell, weight(lacking));
            }
        });
    }
}

/// What a window that lacks so many stones adds to the rank of its cells.
const fn weight(lacking: u32) -> u32 {
    match lacking {
        ..=2 => 256,
        3 => 48,
        4 => 6,
        _ => 1,
    }
}

fn raise(moves: &mut Vec<(u32, u16)>, ranks: &mut [u32], cell: usize, by: u32) {
    if ranks[cell] == 0 {
        moves.push((0, cell as u16));
    }
    ranks[cell] += by;
}

/// The free cells beyond a window's ends, where a stone also stops a line in Caro.
fn caro_ends(position: &Position, window: usize) -> impl Iterator<Item = usize> {
    let ends = position.windows.all[window].ends.into_iter().flatten().map(usize::from);
    ends.filter(|&end| position.rules.caro() && position.is_free(end))
}
