//! Shapes and text on the pages of a PDF, in black and white. Points count from the bottom left.

use encoding_rs::WINDOWS_1252;
use pdf_writer::{Content, Name, Str};

use super::lettering::Lettering;

pub type Point = (f32, f32);

/// Every viewer has Helvetica, so no font is embedded. It has only the letters of western Europe.
pub const FONTS: [(Name, Name); 2] =
    [(Name(b"F"), Name(b"Helvetica")), (Name(b"B"), Name(b"Helvetica-Bold"))];
pub const BLACK: f32 = 0.0;
pub const GREY: f32 = 0.4;
pub const WHITE: f32 = 1.0;
/// The width of a digit, and the height of its middle, in units of the font's size.
const DIGIT_WIDTH: f32 = 0.556;
const DIGIT_MIDDLE: f32 = 0.35;
/// How far a Bézier curve's handles reach for a quarter of a circle.
const HANDLE: f32 = 0.5523;

#[derive(Clone, Copy)]
pub struct Type {
    pub size: f32,
    pub is_bold: bool,
    pub shade: f32,
}

pub struct Paper {
    content: Content,
    lettering: Lettering,
}

impl Paper {
    pub fn new() -> Paper {
        Paper { content: Content::new(), lettering: Lettering::default() }
    }

    /// Returns the page's drawing, and begins an empty one.
    pub fn finish_page(&mut self) -> Vec<u8> {
        std::mem::replace(&mut self.content, Content::new()).finish().to_vec()
    }

    pub fn line(&mut self, from: Point, to: Point, width: f32) {
        self.content.set_line_width(width).move_to(from.0, from.1).line_to(to.0, to.1).stroke();
    }

    pub fn frame(&mut self, corner: Point, (width, height): Point, line_width: f32) {
        self.content.set_line_width(line_width).rect(corner.0, corner.1, width, height).stroke();
    }

    /// A circle of this shade, with a black edge.
    pub fn disc(&mut self, (x, y): Point, radius: f32, shade: f32) {
        self.content.set_line_width(0.6).set_fill_gray(shade).move_to(x + radius, y);
        let ways = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
        for (from, to) in ways.iter().zip(&ways[1..]) {
            let at = |from_share: f32, to_share: f32| {
                (
                    x + radius * (from_share * from.0 + to_share * to.0),
                    y + radius * (from_share * from.1 + to_share * to.1),
                )
            };
            let [first, second, end] = [at(1.0, HANDLE), at(HANDLE, 1.0), at(0.0, 1.0)];
            self.content.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
        }
        self.content.close_path().fill_nonzero_and_stroke();
    }

    /// Writes from a point on. A letter that no font of the system has becomes a question mark.
    pub fn text(&mut self, text: &str, (x, y): Point, style: Type) {
        let is_in_helvetica = |text: &str| !WINDOWS_1252.encode(text).2;
        if !is_in_helvetica(text)
            && self.lettering.write(&mut self.content, text, (x, y), style).is_some()
        {
            return;
        }
        let text = text.replace(|letter: char| !is_in_helvetica(&letter.to_string()), "?");
        let font = FONTS[usize::from(style.is_bold)].0;
        self.content.set_fill_gray(style.shade).begin_text().set_font(font, style.size);
        self.content.next_line(x, y).show(Str(&WINDOWS_1252.encode(&text).0)).end_text();
    }

    /// Writes a number or a letter around `centre`.
    pub fn sign(&mut self, text: &str, (x, y): Point, style: Type) {
        let width = DIGIT_WIDTH * style.size * text.len() as f32;
        self.text(text, (x - width / 2.0, y - DIGIT_MIDDLE * style.size), style);
    }
}
