//! How a forced win works, read off its line.

use ai_api::{Board, Cell, Mark, Outcome};
use inarow_game::boards::is_five_in_a_row;
use tr::tr;

use super::threats::{Fork, Marks, OpenThree, threat_marks, winning_cells};
use super::{Motif, Naming};

/// An idea that shows later than this in a line does not explain its first move.
const MOST_QUIET_MOVES: usize = 1;
/// Most long games end in a zugzwang, so one that is further off than this explains nothing.
const MOST_PLIES_TO_ZUGZWANG: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combination {
    pub motif: Motif,
    /// The move that shows the motif, or else the cell of the threat that decides.
    pub cell: Cell,
    /// Where the motif then threatens, if it is a fork.
    pub threats: Vec<Cell>,
    pub marks: Marks,
    /// Whether the idea shows with the first move of the line.
    pub is_immediate: bool,
}

impl Combination {
    /// Reads a line. Returns `None` unless it takes the side to move to a win, by an idea that has a name.
    pub fn of(board: &Board, line: &[Cell]) -> Option<Combination> {
        let mut boards = vec![board.clone()];
        for &cell in line {
            boards.push(boards.last().filter(|last| last.is_legal(cell))?.after(cell));
        }
        let end = boards.pop()?;
        if end.outcome() != Some(Outcome::Win(board.to_move())) || line.len() < 3 {
            return None;
        }
        // A loser who has no move but a foul ends the game a move early.
        let (boards, line) = match end.foul() {
            Some(_) => (&boards[..], line),
            None => (&boards[..line.len() - 1], &line[..line.len() - 1]),
        };
        let mut starts = (0..line.len()).step_by(2).take(MOST_QUIET_MOVES + 1);
        let found = by_zugzwang(boards, line, &end).or_else(|| {
            starts.find_map(|start| {
                let found = by_threats(&boards[start..], &line[start..])?;
                Some(Combination {
                    is_immediate: found.is_immediate && found.cell == line[0],
                    ..found
                })
            })
        })?;
        let is_shown =
            |&(cell, mark): &(Cell, Mark)| board.get(cell).is_some() == (mark == Mark::Winner);
        Some(Combination { marks: found.marks.into_iter().filter(is_shown).collect(), ..found })
    }

    pub(super) fn of_fork(board: &Board, fork: Fork) -> Combination {
        let marks = fork.marks(board);
        Combination {
            motif: fork.motif,
            cell: fork.cell,
            threats: fork.threats,
            marks,
            is_immediate: true,
        }
    }

    /// How the win works, unless that shows only later, and so cannot be seen on the board.
    pub fn sentence(&self, naming: Naming) -> Option<String> {
        if !self.is_immediate {
            return None;
        }
        let cell = naming.subject(self.cell);
        let played = naming.playing(self.cell);
        let place = naming.place(self.cell);
        let row = self.cell.row + 1;
        Some(match (self.motif, &self.threats[..]) {
            (Motif::FoulTrap, &[block, ..]) => {
                tr!(
                    "{cell} makes a four whose only block, {block}, is forbidden to Black.",
                    cell,
                    block
                )
            }
            (_, &[one, other, ..]) => tr!(
                "{cell} makes two threats at once, {places}, and only one can be blocked.",
                cell,
                places = naming.places([one, other])
            ),
            (Motif::FourThree, _) => tr!("{cell} makes a four and an open three at once.", cell),
            (Motif::DoubleThree, _) => tr!("{cell} makes two open threes at once.", cell),
            (Motif::ContinuousFours, _) => tr!("From {played} on, each move is a four.", played),
            (Motif::ContinuousThreats, _) => {
                tr!("{cell} begins a chain of fours and open threes.", cell)
            }
            (Motif::OddThreat, _) => tr!(
                "The odd threat {place}, on row {row}, decides: the other side runs out of safe moves, and must play under it.",
                place,
                row
            ),
            (Motif::EvenThreat, _) => tr!(
                "The even threat {place}, on row {row}, decides: the other side runs out of safe moves, and must play under it.",
                place,
                row
            ),
            _ => tr!("From {played} on, each move is a threat that must be blocked.", played),
        })
    }
}

/// Finds a zugzwang. `boards[n]` is the position before `line[n]`, and the winning move is left out.
fn by_zugzwang(boards: &[Board], line: &[Cell], end: &Board) -> Option<Combination> {
    let last_turn = boards.last()?;
    let winner = boards[0].to_move();
    let cell = end.last_move()?;
    let gives_way = |reply| !winning_cells(&last_turn.after(reply), winner).is_empty();
    let is_zugzwang = last_turn.rules().gravity()
        && winning_cells(last_turn, winner).is_empty()
        && last_turn.legal_moves().all(gives_way);
    let motif = match cell.row % 2 {
        _ if line.len() == 2 || !boards[1].would_win(cell, winner) => Motif::Zugzwang,
        // Rows are counted from 1.
        0 => Motif::OddThreat,
        _ => Motif::EvenThreat,
    };
    let marks = threat_marks(last_turn, &[cell], winner);
    let is_telling = motif != Motif::Zugzwang || line.len() <= MOST_PLIES_TO_ZUGZWANG;
    (is_zugzwang && is_telling).then_some(Combination {
        motif,
        cell,
        threats: Vec::new(),
        marks,
        is_immediate: motif != Motif::Zugzwang,
    })
}

fn by_threats(boards: &[Board], line: &[Cell]) -> Option<Combination> {
    let board = &boards[0];
    let cell = line[0];
    let winner = board.to_move();
    if let Some(fork) = Fork::at(board, cell) {
        return Some(Combination::of_fork(board, fork));
    }
    // The loser's turns, with what each faces.
    let turns = boards.iter().skip(1).step_by(2);
    let turns: Vec<_> =
        turns.map(|turn| (turn, winning_cells(turn, winner), OpenThree::facing(turn))).collect();
    let (first_turn, fours, threes) = turns.first()?;
    let mut new_threes: Vec<_> = threes.iter().filter(|it| it.stones.contains(&cell)).collect();
    new_threes.sort_by_key(|three| &three.stones);
    new_threes.dedup_by_key(|three| &three.stones);
    let crosses = |one: &&OpenThree| {
        let shared =
            |other: &&OpenThree| one.stones.iter().filter(|it| other.stones.contains(it)).count();
        new_threes.iter().any(|other| shared(other) == 1)
    };
    let before_last = &boards[boards.len() - 2];
    if let Some(fork) = Fork::at(before_last, line[line.len() - 2])
        && fork.motif == Motif::FoulTrap
    {
        return Some(Combination::of_fork(before_last, fork));
    }
    if turns.iter().any(|(_, fours, threes)| fours.is_empty() && threes.is_empty()) {
        return None;
    }
    let motif = if !is_five_in_a_row(board.rules()) {
        Motif::ForcingSequence
    } else if turns.len() == 2
        && !fours.is_empty()
        && new_threes.iter().any(|it| it.extension != fours[0])
    {
        Motif::FourThree
    } else if fours.is_empty() && new_threes.iter().any(crosses) {
        Motif::DoubleThree
    } else if turns.iter().all(|(_, fours, _)| !fours.is_empty()) {
        Motif::ContinuousFours
    } else {
        Motif::ContinuousThreats
    };
    let mut marks = threat_marks(first_turn, fours, winner);
    marks.extend(new_threes.iter().flat_map(|three| three.marks()));
    marks.retain(|&(marked, mark)| mark == Mark::Winner && marked != cell);
    marks.push((cell, Mark::Free));
    // The move may be only a block, which leaves an older three to do the threatening.
    let is_immediate = !fours.is_empty() || !new_threes.is_empty();
    Some(Combination { motif, cell, threats: Vec::new(), marks, is_immediate })
}
