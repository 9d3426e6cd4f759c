//! Text that Helvetica has no letters for, drawn as outlines from one of the system's fonts.

use std::collections::HashMap;

use fontdb::{Database, FaceInfo, ID, Style, Weight};
use inarow_base::translation;
use pdf_writer::Content;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Face, UnicodeBuffer};

use super::paper::{Point, Type};

/// The system's fonts, which are listed only when a text needs one.
#[derive(Default)]
pub struct Lettering {
    fonts: Option<Database>,
    /// The font for each text, plain or bold. A sheet repeats a few captions many times.
    chosen: HashMap<(String, bool), Option<ID>>,
}

impl Lettering {
    /// Writes from `start` on. Returns `None` if no font has all the letters.
    pub fn write(
        &mut self,
        content: &mut Content,
        text: &str,
        start: Point,
        style: Type,
    ) -> Option<()> {
        let fonts = self.fonts.get_or_insert_with(|| {
            let mut fonts = Database::new();
            fonts.load_system_fonts();
            fonts
        });
        let key = (text.to_owned(), style.is_bold);
        let font =
            (*self.chosen.entry(key).or_insert_with(|| font_for(fonts, text, style.is_bold)))?;
        fonts.with_face_data(font, |bytes, index| {
            draw(content, &Face::from_slice(bytes, index)?, text, start, style);
            Some(())
        })?
    }
}

/// The plainest font that has every letter of `text`.
fn font_for(fonts: &Database, text: &str, is_bold: bool) -> Option<ID> {
    let weight = if is_bold { Weight::BOLD } else { Weight::NORMAL };
    // Chinese and Japanese draw some of the same characters differently.
    let region = if translation::language() == Some("ja") { "jp" } else { "sc" };
    let oddness = |face: &&FaceInfo| {
        let name = face.post_script_name.to_lowercase();
        let is_plain = face.style == Style::Normal && !face.monospaced;
        let is_sans = name.contains("sans") && !name.contains("mono");
        (!is_plain, !is_sans, face.weight.0.abs_diff(weight.0), !name.contains(region), name.len())
    };
    let mut faces = Vec::from_iter(fonts.faces());
    faces.sort_by_cached_key(oddness);
    let has_letters = |bytes: &[u8], index| {
        Face::from_slice(bytes, index)
            .is_some_and(|face| text.chars().all(|letter| face.glyph_index(letter).is_some()))
    };
    let mut ids = faces.into_iter().map(|face| face.id);
    ids.find(|&id| fonts.with_face_data(id, has_letters) == Some(true))
}

fn draw(content: &mut Content, face: &Face, text: &str, (x, y): Point, style: Type) {
    let mut letters = UnicodeBuffer::new();
    letters.push_str(text);
    let glyphs = rustybuzz::shape(face, &[], letters);
    let scale = style.size / face.units_per_em() as f32;
    let mut advance = 0;
    content.set_fill_gray(style.shade);
    for (glyph, place) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()) {
        let left = x + scale * (advance + place.x_offset) as f32;
        let baseline = y + scale * place.y_offset as f32;
        content.save_state().transform([scale, 0.0, 0.0, scale, left, baseline]);
        let mut pen = Pen { content, at: (0.0, 0.0) };
        if face.outline_glyph(GlyphId(glyph.glyph_id as u16), &mut pen).is_some() {
            content.fill_nonzero();
        }
        content.restore_state();
        advance += place.x_advance;
    }
}

struct Pen<'a> {
    content: &'a mut Content,
    at: Point,
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.content.move_to(x, y);
        self.at = (x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.content.line_to(x, y);
        self.at = (x, y);
    }

    /// PDF has only cubic curves. The same curve has its handles two thirds of the way to this one.
    fn quad_to(&mut self, handle_x: f32, handle_y: f32, x: f32, y: f32) {
        let toward = |end: f32, handle: f32| end + (handle - end) * 2.0 / 3.0;
        let (from_x, from_y) = self.at;
        self.curve_to(
            toward(from_x, handle_x),
            toward(from_y, handle_y),
            toward(x, handle_x),
            toward(y, handle_y),
            x,
            y,
        );
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.content.cubic_to(x1, y1, x2, y2, x, y);
        self.at = (x, y);
    }

    fn close(&mut self) {
        self.content.close_path();
    }
}
