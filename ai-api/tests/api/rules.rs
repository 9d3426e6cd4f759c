//! The rules and the notation, against examples and against a naive reference.

use std::collections::{BTreeSet, HashMap};

use ai_api::{Board, Cell, Outcome, Rules, Side, notation};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::cases;

/// Looks at every place a line could be, and shares no code with `Board`.
struct Reference {
    rules: Rules,
    pieces: HashMap<(i32, i32), Side>,
}

impl Reference {
    fn cells(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let width = i32::from(self.rules.width());
        let height = i32::from(self.rules.height());
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    fn winning_cells(&self) -> BTreeSet<(i32, i32)> {
        let length = i32::from(self.rules.line());
        let mut found = BTreeSet::new();
        for (&(x, y), side) in &self.pieces {
            for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let at = |step| (x + dx * step, y + dy * step);
                let held = |step| self.pieces.get(&at(step)) == Some(side);
                if (0..length).all(held) && !(self.rules.exact() && (held(-1) || held(length))) {
                    found.extend((0..length).map(at));
                }
            }
        }
        found
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.winning_cells().first() {
            Some(cell) => Some(Outcome::Win(self.pieces[cell])),
            None if self.cells().all(|cell| self.pieces.contains_key(&cell)) => Some(Outcome::Draw),
            None => None,
        }
    }

    fn legal_moves(&self) -> Vec<(i32, i32)> {
        let taken = |x, y| self.pieces.contains_key(&(x, y));
        let rests = |x, y| !self.rules.gravity() || (0..y).all(|below| taken(x, below));
        let going_on = self.outcome().is_none();
        self.cells().filter(|&(x, y)| going_on && !taken(x, y) && rests(x, y)).collect()
    }
}

fn coordinates(cell: Cell) -> (i32, i32) {
    (cell.column.into(), cell.row.into())
}

fn any_rules(rng: &mut Xoshiro256PlusPlus) -> Rules {
    let mut side = || {
        let range = if rng.random_ratio(6, 7) { 3..=9 } else { 10..=26 };
        rng.random_range(range)
    };
    let width = side();
    let height = side();
    let line = rng.random_range(3..=7).min(width.max(height));
    Rules::new(width, height, line).unwrap().with_gravity(rng.random()).with_exact(rng.random())
}

fn any_game(mut rng: Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(any_rules(&mut rng));
    for _ in 0..rng.random_range(0..160) {
        let Some(cell) = board.legal_moves().choose(&mut rng) else { break };
        board.play(cell);
    }
    board
}

#[test]
fn every_position_agrees_with_the_reference() {
    for game in cases().map(any_game) {
        let mut board = Board::new(game.rules());
        let mut reference = Reference { rules: game.rules(), pieces: HashMap::new() };
        for &cell in game.moves() {
            reference.pieces.insert(coordinates(cell), board.to_move());
            board.play(cell);
            assert_eq!(board.outcome(), reference.outcome(), "{board:?}");
            let legal: Vec<_> = board.legal_moves().map(coordinates).collect();
            assert_eq!(legal, reference.legal_moves(), "{board:?}");
        }
        let winning = board.winning_lines().concat().into_iter().map(coordinates);
        assert_eq!(BTreeSet::from_iter(winning), reference.winning_cells(), "{board:?}");
    }
}

#[test]
fn undo_restores_the_earlier_board() {
    for mut board in cases().map(any_game) {
        while board.undo().is_some() {
            assert_eq!(board, Board::from_moves(board.rules(), board.moves().to_vec()).unwrap());
        }
    }
}

#[test]
fn what_is_written_reads_back() {
    for board in cases().map(any_game) {
        let rules = board.rules();
        assert_eq!(rules.to_string().parse(), Ok(rules));
        assert_eq!(notation::parse(rules, &notation::format(rules, board.moves())), Ok(board));
    }
}

#[test]
fn any_text_is_a_game_or_an_error_with_its_place() {
    for mut rng in cases() {
        let mut text = String::new();
        for _ in 0..rng.random_range(0..=6) {
            text.push(char::from(*b"abcd0123456789 ,".choose(&mut rng).unwrap()));
        }
        for _ in 0..rng.random_range(0..=6) {
            text.push(if rng.random() { rng.random() } else { rng.random_range('\0'..='\u{ff}') });
        }
        if let Err(error) = notation::parse(any_rules(&mut rng), &text) {
            assert!(error.to_string().starts_with("move "), "{text:?}");
        }
    }
}

fn play(game: &str, position: &str) -> Result<Board, String> {
    notation::parse(game.parse().unwrap(), position).map_err(|error| error.to_string())
}

#[test]
fn joining_three_and_two_into_six_wins_unless_the_rules_say_exact() {
    let six = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";
    assert_eq!(play("gomoku", six).unwrap().outcome(), Some(Outcome::Win(Side::First)));
    assert_eq!(play("gomoku,exact", six).unwrap().outcome(), None);
}

#[test]
fn a_win_on_the_last_cell_is_a_win() {
    let board = play("tictactoe", "a1 b1 c1 a2 b2 c2 b3 a3 c3").unwrap();
    assert_eq!(board.to_string(), "OXX\nOXO\nXOX\n");
    assert_eq!(board.outcome(), Some(Outcome::Win(Side::First)));
}

#[test]
fn spelling_does_not_matter() {
    for text in ["h8i9j10", "H8,I9,J10", "  h8\ti9 , j10\r\n", "\u{feff}h8 i9j10"] {
        assert_eq!(play("gomoku", text), play("gomoku", "h8 i9 j10"), "{text:?}");
    }
    assert_eq!(play("connect4", "4, 4 53"), play("connect4", "d1 d2 e1 c1"));
    assert_eq!(
        play("12x6x4,gravity", "12 1").unwrap().moves(),
        [Cell::new(11, 0), Cell::new(0, 0)]
    );
}

#[test]
fn a_cell_is_read_by_itself() {
    assert_eq!("H10".parse(), Ok(Cell::new(7, 9)));
    assert_eq!("pass".parse(), Ok(Cell::PASS));
    let error = "h8i9".parse::<Cell>().unwrap_err();
    assert_eq!(error.to_string(), "\"h8i9\" is not a cell such as b2");
}

#[test]
fn an_error_names_its_cause_and_place() {
    for (game, position, message) in [
        ("connect4", "4444444", "move 7: column 4 is full"),
        ("connect4", "48", "move 2: there is no column 8: they run from 1 to 7"),
        ("connect4", "12121212", "move 8: the game is already over"),
        ("connect4", "d2", "move 1: d2 has a free cell below it"),
        ("connect4", "4?", "move 2: \"?\" is not a column number"),
        ("tictactoe", "b2 b2", "move 2: b2 is occupied"),
        ("tictactoe", "d1", "move 1: d1 is off the board"),
        ("tictactoe", "a0", "move 1: \"a0\" is not a cell such as b2"),
        ("tictactoe", "b2 ж1", "move 2: \"ж1\" is not a cell such as b2"),
    ] {
        assert_eq!(play(game, position).unwrap_err(), message);
    }
}

#[test]
fn rules_past_a_limit_are_refused_by_naming_it() {
    for (game, message) in [
        ("27x5x4", "a board is 3 to 26 cells a side, not 27"),
        ("5x2x3", "a board is 3 to 26 cells a side, not 2"),
        ("4x6x7", "on this board a line is 3 to 6 long, not 7"),
        ("4x4x3,pente", "unknown option \"pente\": use gravity, exact, renju or caro"),
        ("4x4x3,renju", "renju is five in a row, and takes no other option"),
        ("renju,exact", "renju is five in a row, and takes no other option"),
        ("caro,renju", "renju is five in a row, and takes no other option"),
        ("caro,gravity", "caro is five in a row, and takes no other option than exact"),
    ] {
        assert_eq!(game.parse::<Rules>().unwrap_err().to_string(), message);
    }
}
