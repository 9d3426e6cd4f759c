//! The search. It leaves out only the moves that cannot matter in the moves that are left.

use ai_api::Side;

use crate::position::Position;
use crate::{Exhausted, Result};

const TABLE_ENTRIES: usize = 1 << 17;

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// There is no win of this length.
    too_short: u8,
    /// There is one of this length, unless it is 0.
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
        let (ranks, table) =
            (vec![0; position.rules.cell_count()], vec![Entry::default(); TABLE_ENTRIES]);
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

    /// With the attacker to move.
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
        let mut entry = Some(self.table[slot]).filter(|it| it.key == key).unwrap_or_default();
        if length <= entry.too_short.into() {
            return Ok(false);
        }
        if (1..=length).contains(&entry.enough.into()) {
            // The proof that is taken on trust may rest on a foul.
            self.position.fouls_met += u64::from(self.position.rules.renju());
            return Ok(true);
        }
        let wins = self.try_attacks(attacker, length)?;
        *(if wins { &mut entry.enough } else { &mut entry.too_short }) = length as u8;
        self.table[slot] = Entry { key, ..entry };
        Ok(wins)
    }

    fn try_attacks(&mut self, attacker: Side, length: u32) -> Result<bool> {
        let start = self.moves.len();
        if !self.gather_blocks(!attacker) {
            self.gather_attacks(attacker, length);
        }
        let killer = &mut self.ranks[self.killers[length as usize]];
        *killer *= 16;
        let winner = self
            .first_that(start, attacker, |search| search.all_replies_lose(attacker, length - 1))?;
        winner.inspect(|&cell| self.killers[length as usize] = cell);
        Ok(winner.is_some())
    }

    /// With the defender to move.
    pub fn all_replies_lose(&mut self, attacker: Side, length: u32) -> Result<bool> {
        let (defender, start) = (!attacker, self.moves.len());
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
            match self.position.fouls_met == fouls_met {
                true => self.gather_defences(attacker, threat),
                false => self.gather_all(defender),
            }
        }
        let holds = |search: &mut Search| match search.position.rules.gravity() {
            true => Ok(!search.wins(attacker, length)?),
            false => Ok(search.shortest_win(attacker, length)?.is_none()),
        };
        Ok(self.first_that(start, defender, holds)?.is_none())
    }

    /// Tries only the stone that spoils the most. It leaves less to search than a pass does.
    fn obvious_defence_holds(&mut self, attacker: Side, length: u32) -> Result<bool> {
        let start = self.moves.len();
        (2..=length.min(3)).for_each(|lacking| self.gather_windows(attacker, lacking));
        let Search { moves, ranks, .. } = self;
        let ranked =
            moves.drain(start..).map(|(_, it)| (std::mem::take(&mut ranks[usize::from(it)]), it));
        ranked.max().inspect(|&(rank, cell)| raise(moves, ranks, cell.into(), rank));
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
            let (rank, cell) = (self.moves[index].0, usize::from(self.moves[index].1));
            if rank == 0 || found != Ok(None) {
                break;
            }
            if !self.position.is_foul(cell, side) {
                self.position.place(cell, side);
                found = test(self).map(|passes| passes.then_some(cell));
                self.position.remove(cell, side);
            }
        }
        self.moves.truncate(start);
        found
    }

    /// The answers to the threats of `side`, if it has any.
    fn gather_blocks(&mut self, side: Side) -> bool {
        let Search { position, moves, ranks, .. } = self;
        let start = moves.len();
        position.each_threat(side, |window, cell| {
            raise(moves, ranks, cell, 2);
            caro_ends(position, window).for_each(|end| raise(moves, ranks, end, 1));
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
        let (rules, start) = (self.position.rules, self.moves.len());
        if rules.gravity() {
            return self.gather_all(attacker);
        }
        (2..=length).for_each(|lacking| self.gather_windows(attacker, lacking));
        if length > 3 {
            // The first move may have to forestall a counter-attack.
            (2..length).for_each(|lacking| self.gather_windows(!attacker, lacking));
        } else if !(rules.renju() && attacker == Side::Second) {
            // Without a foul to force, it takes two threats at once to win. A fork needs two windows.
            // A move that threatens nothing yet must leave two forks that no one stone stops, which
            // takes four windows, two of them through that move.
            let (threatening, preparing) = (weight(2), weight(3));
            let mut standing = 0;
            self.position.each_window(attacker, 2, |_| standing += 1);
            let least = match length {
                2 => 2 * threatening,
                _ => preparing * (4 - standing.min(2)),
            };
            for &(_, cell) in &self.moves[start..] {
                let rank = &mut self.ranks[usize::from(cell)];
                *rank *= u32::from(*rank >= least);
            }
        }
    }

    /// The moves that could disturb a win of `length`: in its windows, or by a counter-attack.
    fn gather_defences(&mut self, attacker: Side, length: u32) {
        for lacking in 2..=length {
            self.gather_windows(attacker, lacking);
            self.gather_windows(!attacker, lacking);
            let Search { position, moves, ranks, .. } = self;
            if position.rules.caro() {
                position.each_window(attacker, lacking, |window| {
                    caro_ends(position, window).for_each(|end| raise(moves, ranks, end, 1));
                });
            }
        }
    }

    fn gather_windows(&mut self, side: Side, lacking: u32) {
        let Search { position, moves, ranks, .. } = self;
        position.each_window(side, lacking, |window| {
            position.free_cells(window).for_each(|cell| raise(moves, ranks, cell, weight(lacking)));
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

/// In Caro a line is also stopped from beyond its ends.
fn caro_ends(position: &Position, window: usize) -> impl Iterator<Item = usize> {
    let ends = position.windows.all[window].ends.into_iter().flatten().map(usize::from);
    ends.filter(|&end| position.rules.caro() && position.is_free(end))
}
