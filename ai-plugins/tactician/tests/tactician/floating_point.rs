//! The network as the trainer defines it: in floating point, from the board, with no tables.

use std::collections::HashMap;

use ai_api::{Board, Cell, Side};
use tactician::position::Position;

/// The sizes of a player's parameters, in the file's order: three tables, then seven layers.
const SIZES: [usize; 10] =
    [64 * 32, 3 * 32, 6 * 49, 87 * 64, 65 * 64, 65 * 64, 65 * 32, 33 * 32, 33, 33 * 64];

type Player = [Vec<f32>; 10];

fn layer(parameters: &[f32], inputs: &[f32]) -> Vec<f32> {
    let (weights, biases) =
        parameters.split_at(parameters.len() / (inputs.len() + 1) * inputs.len());
    weights.chunks(inputs.len()).zip(biases).map(|(row, bias)| dot(row, inputs) + bias).collect()
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn add(left: &[f32], right: &[f32]) -> Vec<f32> {
    left.iter().zip(right).map(|(left, right)| left + right).collect()
}

fn relu(numbers: Vec<f32>) -> Vec<f32> {
    numbers.into_iter().map(|number| number.max(0.0)).collect()
}

/// The inputs for a line, in which 0 is free, 1 own, 2 the opponent's and 3 off the board.
fn line_inputs(line: &[usize]) -> Vec<f32> {
    let cells = line.iter().flat_map(|&cell| (0..4).map(move |kind| cell == kind));
    let runs = [1, 2].into_iter().flat_map(|side| {
        line.windows(5).flat_map(move |run| {
            let count = |kind| run.iter().filter(|&&cell| cell == kind).count();
            (0..5).map(move |stones| count(side) == stones && count(0) == 5 - stones)
        })
    });
    cells.chain(runs).map(f32::from).collect()
}

fn channels(player: &Player, side: Side, board: &Board, position: &Position, at: Cell) -> Vec<f32> {
    let threat = |side| position.threat(side, at.into()) as usize;
    let mut sum = player[0][32 * (8 * threat(!side) + threat(side))..][..32].to_vec();
    for (columns, rows) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let content = |steps: i32| {
            let column = i32::from(at.column);
            let row = i32::from(at.row);
            let cell = board.rules().cell_at(column + steps * columns, row + steps * rows);
            cell.map_or(3, |cell| board.get(cell).map_or(0, |owner| 1 + usize::from(owner != side)))
        };
        let [forwards, backwards] =
            [1, -1].map(|way| (-4..=4).map(|steps| content(way * steps)).collect::<Vec<_>>());
        if forwards.contains(&1) || forwards.contains(&2) {
            let read = |line| relu(layer(&player[3], &line_inputs(line)));
            let hidden = relu(layer(&player[4], &add(&read(&forwards), &read(&backwards))));
            sum = add(&sum, &layer(&player[5], &hidden)[32 * usize::from(columns * rows != 0)..]);
        }
    }
    sum.into_iter().map(|channel| channel.clamp(0.0, 1023.0 / 128.0)).collect()
}

/// The logits of the value, and of each free cell as the move.
pub fn judge(file: &[u8], board: &Board) -> (f32, HashMap<Cell, f32>) {
    let mut numbers = file.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).cycle();
    let players = Side::BOTH.map(|_| SIZES.map(|size| numbers.by_ref().take(size).collect()));
    let mover = board.to_move();
    let position = Position::new(board);
    let both = |cell| {
        [mover, !mover].map(|side| channels(&players[side as usize], side, board, &position, cell))
    };
    let free = board.rules().cells().filter(|&cell| board.get(cell).is_none());
    let cells: Vec<_> = free.map(|cell| (cell, both(cell).concat())).collect();

    let player = &players[mover as usize];
    let danger = position.danger() as usize;
    let pool: Vec<f32> =
        (0..64).map(|at| cells.iter().map(|(_, channels)| channels[at] / 8.0).sum()).collect();
    let summary = relu(add(&layer(&player[6], &pool), &player[1][32 * danger..]));
    let value = layer(&player[8], &add(&relu(layer(&player[7], &summary)), &summary))[0];
    let taste = layer(&player[9], &summary);
    let proximity = |cell: Cell, ago: usize| {
        let from = board.moves().iter().rev().nth(ago).unwrap_or(&cell);
        let apart = [cell.column.abs_diff(from.column), cell.row.abs_diff(from.row)];
        let [one, other] = apart.map(|apart| usize::from(apart.min(6)));
        player[2][49 * (2 * danger + ago) + 7 * one.max(other) + one.min(other)]
    };
    let appeal = |cell, channels| dot(&taste, channels) + proximity(cell, 0) + proximity(cell, 1);
    (value, cells.iter().map(|(cell, channels)| (*cell, appeal(*cell, channels))).collect())
}
