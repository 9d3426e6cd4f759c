//! How natural a move looks at a glance, with no look ahead.

use ai_api::{Board, Cell, Direction, Side, Window};

/// What it is worth to add to a line of one's own that then lacks no, one, two or more pieces.
const BUILDING: [u32; 4] = [40, 9, 4, 2];
/// What it is worth to spoil a line of the opponent's that lacks one, two, three or more pieces.
const SPOILING: [u32; 4] = [20, 6, 2, 1];

pub struct Intuition<'a> {
    board: &'a Board,
    appeal: Vec<u32>,
}

impl<'a> Intuition<'a> {
    /// The view of the side to move, who does not notice lines in the `overlooked` direction.
    pub fn new(board: &'a Board, overlooked: Option<Direction>) -> Intuition<'a> {
        let rules = board.rules();
        let side = board.to_move();
        let mut appeal = vec![1; rules.cell_count()];
        for Window { direction, cells, .. } in rules.windows() {
            if Some(direction) == overlooked {
                continue;
            }
            let worth =
                worth(board, &cells, side, BUILDING) + worth(board, &cells, !side, SPOILING);
            for cell in cells {
                appeal[rules.index(cell)] += worth;
            }
        }
        Intuition { board, appeal }
    }

    /// A cell's appeal: at least 1, and higher on more lines that are nearer to complete.
    pub fn appeal(&self, cell: Cell) -> u32 {
        self.appeal[self.board.rules().index(cell)]
    }
}

/// What `line` is worth if `side` can still complete it.
fn worth(board: &Board, line: &[Cell], side: Side, by_lack: [u32; 4]) -> u32 {
    if line.iter().any(|&cell| board.get(cell) == Some(!side)) {
        return 0;
    }
    let free = line.iter().filter(|&&cell| board.get(cell).is_none()).count();
    by_lack[free.clamp(1, by_lack.len()) - 1]
}
