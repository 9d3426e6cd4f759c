//! Learning from a finished game: explain the result, and keep the explanation.

use std::collections::BTreeMap;

use ai_api::{Board, Cell, Direction, Host, Lesson, Result, Store};

use super::index::{Fit, Threats};
use super::memory::Fingerprint;
use super::point::Point;
use super::shape::{Need, Shape};
use super::{Pattern, Patterns, wording};
use crate::record::Record;

/// The longest win that becomes a lesson. Longer ones are seldom met again, and more often wrong.
pub const LONGEST_WIN: u8 = 6;
/// How many of the shortest threats are tried as the start of an explanation.
const THREATS_TRIED: usize = 6;

/// What a lesson needs of the board's cells.
type Needs = BTreeMap<Point, Need>;

/// A lesson as it was found on the board.
struct Finding {
    needs: Needs,
    cell: Cell,
    moves: u8,
}

/// Takes the winning line, then walks back through the game. Returns the new lessons.
pub fn draw_lessons(
    knowledge: &mut Patterns,
    game: &Board,
    number: u64,
    host: &dyn Host,
) -> Result<Vec<Lesson>> {
    let mut lessons = Vec::new();
    for finding in lines(game) {
        lessons.extend(keep(knowledge, finding, number, host)?);
    }
    let mut board = game.clone();
    while let Some(cell) = board.undo() {
        if let Some(finding) = decisive(knowledge, &board, cell) {
            // The earliest lesson says most about why the game went as it did.
            lessons.splice(0..0, keep(knowledge, finding, number, host)?);
        }
    }
    Ok(lessons)
}

/// Each winning line, less any one of its cells, is a win in one.
fn lines(game: &Board) -> Vec<Finding> {
    let rules = game.rules();
    let mut findings = Vec::new();
    for run in game.winning_lines() {
        let line = &run[..rules.line().into()];
        let mut needs: Needs = line.iter().map(|&cell| (cell.into(), Need::Held)).collect();
        let direction =
            Direction::ALL.into_iter().find(|&way| rules.step(line[0], way, 1) == Some(line[1]));
        if rules.exact()
            && let Some((x, y)) = direction.map(Direction::offset)
        {
            needs.insert(Point { x: -x, y: -y }.seen_from(line[0]), Need::NotHeld);
            needs.insert(Point { x, y }.seen_from(line[line.len() - 1]), Need::NotHeld);
        }
        // A piece that has fallen cannot have a free cell under it.
        let supports =
            |cell: &Cell| rules.gravity() && line.contains(&Cell::new(cell.column, cell.row + 1));
        let gaps = line.iter().filter(|cell| !supports(cell));
        findings.extend(gaps.map(|&cell| Finding { needs: needs.clone(), cell, moves: 1 }));
    }
    // The move that was really played speaks for those like it.
    findings.sort_by_key(|finding| Some(finding.cell) != game.last_move());
    findings
}

/// If every reply to `cell` leaves its player a known win, the lesson that says so in advance.
fn decisive(knowledge: &Patterns, before: &Board, cell: Cell) -> Option<Finding> {
    let after = before.after(cell);
    if after.outcome().is_some() {
        return None;
    }
    let threats = Threats::new(&knowledge.index, &after);
    let explanations = threats
        .standing
        .iter()
        .take(THREATS_TRIED)
        .filter_map(|threat| explain(&threats, threat, &after));
    let (moves, needs) = explanations.min_by_key(|(moves, needs)| (*moves, needs.len()))?;
    let known = knowledge.index.fits(before, before.to_move());
    // A win that was there already, or that this move had no part in, is nothing new.
    let had_a_part = needs.keys().any(|point| {
        point.x == cell.column.into()
            && (point.y == cell.row.into() || before.rules().gravity() && point.y > cell.row.into())
    });
    let was_known =
        known.iter().any(|fit| fit.moves < moves || (fit.moves == moves && fit.cell == cell));
    if !had_a_part || was_known || moves > LONGEST_WIN {
        return None;
    }
    // The move is taken back, so the cells that it and the reply opened are not playable yet.
    let earlier = |(point, need): (Point, Need)| match (need, point.on(before.rules())) {
        (Need::Playable | Need::Above, Some(cell)) if before.is_legal(cell) => {
            (point, Need::Playable)
        }
        (Need::Playable | Need::Above, _) => (point, Need::Above),
        _ => (point, need),
    };
    Some(Finding { needs: needs.into_iter().map(earlier).collect(), cell, moves })
}

/// Merges `threat` with a win that follows each defence against it. `None` if a defence holds.
fn explain(threats: &Threats, threat: &Fit, board: &Board) -> Option<(u8, Needs)> {
    let mut longest = threat.moves;
    let mut needs = Needs::new();
    merge(&mut needs, threat);
    for defence in threat.defences(board.rules()) {
        let mut wins = threats.after(defence).peekable();
        let allowed = wins.peek()?.moves.max(longest);
        let added = |fit: &Fit| fit.needs().filter(|(_, point)| !needs.contains_key(point)).count();
        let win = wins.take_while(|fit| fit.moves <= allowed).min_by_key(added)?;
        merge(&mut needs, &win);
        longest = allowed;
    }
    Some((longest + 1, needs))
}

fn merge(needs: &mut Needs, fit: &Fit) {
    for (need, point) in fit.needs() {
        let known = needs.entry(point).or_insert(need);
        *known = need.min(*known);
    }
}

/// Adds a lesson, unless it is known.
fn keep(
    knowledge: &mut Patterns,
    finding: Finding,
    number: u64,
    host: &dyn Host,
) -> Result<Option<Lesson>> {
    let Finding { needs, cell, moves } = finding;
    let store = host.store();
    let shape = Shape::new(needs.into_iter().map(|(point, need)| (need, point.relative_to(cell))));
    let pattern =
        Pattern { shape: shape.canonical(knowledge.rules), moves, record: Record::new(number) };
    if store.get(pattern.key().as_bytes()).is_some() {
        return Ok(None);
    }
    pattern.save(store)?;
    let fit = Fit { moves, shape: &shape, cell, lesson: knowledge.patterns.len() };
    let text = wording::finding(host, knowledge.rules, &pattern, &fit);
    knowledge.add(pattern);
    Ok(Some(knowledge.placed(&fit, text)))
}

/// Bans the loser's moves as far back as they are proven to lose. Returns the ply of the earliest
/// that is newly banned.
pub fn ban_losing_moves(
    knowledge: &mut Patterns,
    game: &Board,
    store: &dyn Store,
) -> Result<Option<usize>> {
    let mut board = game.clone();
    let mut earliest = None;
    let mut is_won = !board.winning_lines().is_empty();
    while is_won && board.undo().is_some() && !board.moves().is_empty() {
        if !knowledge.lost.contains(Fingerprint::of(&board)) {
            knowledge.lost.set(&board, String::new(), store)?;
            earliest = Some(board.moves().len() - 1);
        }
        board.undo();
        is_won = every_move_loses(knowledge, &board);
    }
    Ok(earliest)
}

/// Whether each move is banned or allows a win in one. Those lessons, unlike longer ones, are sure.
fn every_move_loses(knowledge: &Patterns, board: &Board) -> bool {
    let threats = Threats::new(&knowledge.index, board);
    let position = Fingerprint::of(board);
    let allows_a_win = |cell| {
        !board.would_win(cell, board.to_move())
            && threats.after(cell).next().is_some_and(|fit| fit.moves == 1)
    };
    board
        .legal_moves()
        .all(|cell| knowledge.lost.contains(position.after(cell)) || allows_a_win(cell))
}
