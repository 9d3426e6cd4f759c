//! The `INFO` lines in which a Yixin engine shows its search: a block for each variation.

use std::fmt::Write;

use ai_api::{Board, Evaluation, MoveValue, Rules, Value};
use itertools::Itertools;

use super::{cell, coordinates, numbers, split_command};

/// An estimate keeps this far from 0 and 1, which would read as certainty.
const LEAST_DOUBT: f32 = 0.01;

/// Writes the blocks for the best `count` moves.
pub fn describe(rules: Rules, evaluation: &Evaluation, count: usize) -> String {
    let mut text = String::new();
    let count = count.min(evaluation.moves.len());
    for (rank, valued) in evaluation.moves[..count].iter().enumerate() {
        let (eval, chance) = match valued.value {
            Value::Win(plies) => (format!("+M{plies}"), 1.0),
            Value::Loss(plies) => (format!("-M{plies}"), 0.0),
            Value::Estimate(chance) => (valued.score.unwrap_or(0).to_string(), chance),
            Value::Draw | Value::Unknown => ("0".to_owned(), 0.5),
        };
        let is_main = evaluation.line.first() == Some(&valued.cell);
        let line = if is_main { &evaluation.line[..] } else { &[valued.cell] };
        let line = line.iter().map(|&cell| coordinates(rules, cell)).join(" ");
        let Evaluation { depth, nodes, .. } = evaluation;
        let _ = write!(
            text,
            "INFO PV {rank}\nINFO NUMPV {count}\nINFO DEPTH {depth}\nINFO NODES {nodes}\n\
             INFO EVAL {eval}\nINFO WINRATE {chance:.4}\nINFO BESTLINE {line}\nINFO PV DONE\n"
        );
    }
    text
}

/// Gathers the blocks about one position into evaluations.
pub struct Reader<'a> {
    board: &'a Board,
    lines: usize,
    block: Block,
    found: Evaluation,
}

#[derive(Default)]
struct Block {
    rank: usize,
    eval: String,
    chance: Option<f32>,
    line: String,
}

impl<'a> Reader<'a> {
    /// Creates a reader that keeps the best `lines` moves.
    pub fn new(board: &'a Board, lines: usize) -> Reader<'a> {
        Reader { board, lines, block: Block::default(), found: Evaluation::default() }
    }

    /// Reads a line. If it ends a block with a legal move, returns all that is known.
    pub fn read(&mut self, line: &str) -> Option<&Evaluation> {
        let (word, info) = split_command(line);
        if word != "INFO" {
            return None;
        }
        let (key, value) = split_command(info);
        match key.as_str() {
            "PV" if value.eq_ignore_ascii_case("DONE") => return self.end_block(),
            "PV" => self.block = Block { rank: value.parse().ok()?, ..Block::default() },
            "DEPTH" => self.found.depth = value.parse().ok()?,
            "NODES" | "TOTALNODES" => self.found.nodes = self.found.nodes.max(value.parse().ok()?),
            "EVAL" => self.block.eval = value.to_ascii_uppercase(),
            "WINRATE" => self.block.chance = value.parse().ok().filter(|it: &f32| it.is_finite()),
            "BESTLINE" => self.block.line = value.to_owned(),
            _ => {}
        }
        None
    }

    /// Takes in the finished block, which replaces what an earlier depth said of its move.
    fn end_block(&mut self) -> Option<&Evaluation> {
        let block = std::mem::take(&mut self.block);
        let mut ahead = self.board.clone();
        let cells = block.line.split_whitespace();
        let cells = cells.map_while(|point| cell(self.board.rules(), numbers(point)?));
        let line: Vec<_> = cells.take_while(|&cell| ahead.try_play(cell).is_ok()).collect();
        let valued = MoveValue {
            cell: *line.first()?,
            value: block.value(),
            score: block.eval.parse().ok(),
        };
        let moves = &mut self.found.moves;
        moves.retain(|other| other.cell != valued.cell);
        let rank = block.rank.min(moves.len());
        moves.insert(rank, valued);
        moves.truncate(self.lines);
        self.found.value = moves[0].value;
        if rank == 0 {
            self.found.line = line;
        } else if self.found.line.first() != Some(&moves[0].cell) {
            self.found.line = vec![moves[0].cell];
        }
        Some(&self.found)
    }
}

impl Block {
    /// The value of the block's move. A win of no stated length, `+M*`, is only an estimate.
    fn value(&self) -> Value {
        let plies = |sign| self.eval.strip_prefix(sign)?.parse().ok();
        let estimate = self.chance.map(|it| it.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT));
        let proof = plies("+M").map(Value::Win).or(plies("-M").map(Value::Loss));
        proof.or(estimate.map(Value::Estimate)).unwrap_or_default()
    }
}
