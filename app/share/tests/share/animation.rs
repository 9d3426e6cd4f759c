use ai_api::{Board, Cell, Rules, Side};
use inarow_model::appearance::{Appearance, Style};
use inarow_store::Look;

use crate::board;

/// What is to be seen after one frame.
#[derive(Clone)]
struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
    delay: u16,
    /// The number of pixels in the frame's own rectangle.
    area: usize,
}

fn play(gif: &[u8], mut look_at: impl FnMut(&Picture)) {
    let mut options = gif::DecodeOptions::new();
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(gif).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let table = decoder.global_palette().unwrap().as_chunks::<3>().0.to_vec();
    let width = usize::from(decoder.width());
    let pixels = vec![[255, 0, 255]; width * usize::from(decoder.height())];
    let mut picture = Picture { width, pixels, delay: 0, area: 0 };
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            for (x, &entry) in (usize::from(frame.left)..).zip(row) {
                if Some(entry) != frame.transparent {
                    picture.pixels[y * width + x] = table[usize::from(entry)];
                }
            }
        }
        picture.delay = frame.delay;
        picture.area = frame.buffer.len();
        look_at(&picture);
    }
}

fn pictures(end: &Board, look: Look) -> Vec<Picture> {
    let gif = inarow_share::animation(end, Appearance::plain(look, end.rules())).unwrap();
    let mut pictures = Vec::new();
    play(&gif, |picture| pictures.push(picture.clone()));
    pictures
}

impl Picture {
    /// The colour at a point that is given in cells from the middle of `cell`.
    fn at(&self, rules: Rules, style: Style, cell: Cell, (right, down): (f64, f64)) -> [i32; 3] {
        let rim = match style {
            Style::Marks => 0.06,
            Style::Discs => 0.22,
            Style::Stones => 0.3,
        };
        let columns = f64::from(rules.width());
        let pitch = ((self.width - 16) as f64 / (columns + 2.0 * rim)).round();
        let border = (self.width as f64 - columns * pitch) / 2.0;
        let x = border + (f64::from(cell.column) + 0.5 + right) * pitch;
        let y = border + (f64::from(rules.height() - cell.row) - 0.5 + down) * pitch;
        self.pixels[y as usize * self.width + x as usize].map(i32::from)
    }

    /// Whose piece is on a cell, going by its colour.
    fn owner(&self, rules: Rules, style: Style, cell: Cell) -> Option<Side> {
        let point = if style == Style::Marks { (0.177, 0.177) } else { (0.08, 0.08) };
        let point = if style == Style::Discs { (0.0, 0.0) } else { point };
        let [red, green, blue] = self.at(rules, style, cell, point);
        let (first, second) = match style {
            Style::Marks => (blue > red + 60, red > blue + 60),
            Style::Discs => (green > blue + 60, red > green + 60),
            Style::Stones => (red < 70, blue > 140),
        };
        match (first, second) {
            (true, _) => Some(Side::First),
            (_, true) => Some(Side::Second),
            _ => None,
        }
    }

    #[track_caller]
    fn assert_shows(&self, board: &Board, style: Style) {
        for cell in board.rules().cells() {
            let owner = self.owner(board.rules(), style, cell);
            assert_eq!(owner, board.get(cell), "{cell} after {:?} as {style:?}", board.moves());
        }
    }
}

#[test]
fn each_frame_shows_the_position_after_its_move_in_every_look() {
    let games = [
        board("tictactoe", "b2 b1 a1 c2 c3"),
        board("connect4", "12234334544"),
        board("renju", "h8 pass i9 a1 pass pass"),
        board("5x9x4", "first=a1,e9 second=c5 turn=second b2 b3"),
        board("3x3x3", ""),
    ];
    for end in games {
        for look in [Look::Marks, Look::Discs, Look::Stones] {
            let style = Appearance::plain(look, end.rules()).style;
            let pictures = pictures(&end, look);
            assert_eq!(pictures.len(), end.moves().len() + 1);
            let mut board = end.clone();
            for picture in pictures.iter().rev() {
                picture.assert_shows(&board, style);
                assert_eq!(picture.delay, if board == end { 400 } else { 70 });
                board.undo();
            }
            assert!(!pictures[0].pixels.contains(&[255, 0, 255]), "a loop must begin afresh");
        }
    }
}

#[test]
fn only_the_last_move_is_ringed_and_then_the_winning_line() {
    let end = board("connect4", "12121272");
    let pictures = pictures(&end, Look::Discs);
    let ringed = |picture: &Picture| {
        let is_ringed = |&cell: &Cell| {
            picture.at(end.rules(), Style::Discs, cell, (0.42, 0.0)).iter().all(|&it| it > 240)
        };
        end.rules().cells().filter(is_ringed).collect::<Vec<_>>()
    };
    assert_eq!(ringed(&pictures[0]), []);
    for (picture, &cell) in pictures[1..8].iter().zip(end.moves()) {
        assert_eq!(ringed(picture), [cell]);
    }
    assert_eq!(ringed(&pictures[8]), [0, 1, 2, 3].map(|row| Cell::new(1, row)));
    assert!(pictures[2].area < pictures[0].area / 20);
}

#[test]
fn a_full_board_of_the_largest_size_stays_small() {
    let mut end = board("26x26x26", "");
    let mut cells: Vec<Cell> = end.rules().cells().collect();
    // Otherwise each column would be of one colour, and win.
    cells[..26].reverse();
    for index in 0..cells.len() {
        end.play(cells[index * 3 % cells.len()]);
    }
    let gif = inarow_share::animation(&end, Appearance::plain(Look::Stones, end.rules())).unwrap();
    assert!(gif.len() < 1_000_000, "{}", gif.len());
    let mut frames = 0;
    play(&gif, |picture| {
        if frames == cells.len() {
            picture.assert_shows(&end, Style::Stones);
        }
        frames += 1;
    });
    assert_eq!(frames, cells.len() + 1);
}
