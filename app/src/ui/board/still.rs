//! The parts of the picture that stay the same from frame to frame, kept as pixels.
//!
//! The pieces are kept a row at a time, so that a move repaints one row however full the board is.

use ai_api::{Cell, Side};
use gtk::prelude::*;
use gtk::{cairo, graphene, gsk};

use super::geometry::Geometry;
use super::layers::Painter;
use crate::ui::appearance::{Appearance, Style};
use crate::ui::paint::{Canvas, Palette, Rectangle};

/// All but the moves that decides what the pixels are.
#[derive(PartialEq)]
struct Conditions {
    geometry: Geometry,
    palette: Palette,
    appearance: Appearance,
    move_numbers: bool,
    scale: i32,
}

pub struct Still {
    conditions: Conditions,
    pub ground: Option<gsk::RenderNode>,
    pub rack: Option<gsk::RenderNode>,
    /// Each side's piece, to be copied: a stone's shading is slow to paint.
    stamps: [Option<cairo::ImageSurface>; 2],
    rows: Vec<Row>,
}

#[derive(Clone, Default)]
struct Row {
    moves: Vec<(usize, Cell)>,
    node: Option<gsk::RenderNode>,
}

impl Still {
    /// `kept` if it still fits, or else a new one.
    pub fn renewed(kept: Option<Still>, painter: &Painter, scale: i32) -> Still {
        let (scene, geometry) = (painter.scene, painter.geometry);
        let conditions = Conditions {
            geometry,
            palette: painter.palette,
            appearance: scene.appearance,
            move_numbers: scene.move_numbers,
            scale,
        };
        if let Some(kept) = kept.filter(|kept| kept.conditions == conditions) {
            return kept;
        }
        let stamp = |side: Side| {
            let anywhere = Cell::new(0, 0);
            pixels(geometry.square(anywhere), scale, |canvas| {
                painter.put(canvas, scene.appearance.piece(side), geometry.centre(anywhere), 1.0)
            })
        };
        let rack = || frozen(geometry.frame, scale, |canvas| painter.rack(canvas));
        Still {
            conditions,
            ground: frozen(geometry.whole(), scale, |canvas| painter.ground(canvas)),
            rack: (painter.style() == Style::Discs).then(rack).flatten(),
            stamps: Side::BOTH.map(stamp),
            rows: vec![Row::default(); scene.board.rules().height().into()],
        }
    }

    /// The first `settled` pieces.
    pub fn pieces(&mut self, painter: &Painter, settled: usize) -> Vec<Option<gsk::RenderNode>> {
        let mut wanted = vec![Vec::new(); self.rows.len()];
        for (ply, &cell) in painter.scene.board.moves()[..settled].iter().enumerate() {
            wanted[usize::from(cell.row)].push((ply, cell));
        }
        for (index, moves) in wanted.into_iter().enumerate() {
            if self.rows[index].moves != moves {
                self.rows[index] = Row { node: self.paint_row(painter, &moves), moves };
            }
        }
        self.rows.iter().map(|row| row.node.clone()).collect()
    }

    fn paint_row(&self, painter: &Painter, moves: &[(usize, Cell)]) -> Option<gsk::RenderNode> {
        let (geometry, &(_, any)) = (painter.geometry, moves.first()?);
        let area = Rectangle { y: geometry.square(any).y, height: geometry.pitch, ..geometry.grid };
        frozen(area, self.conditions.scale, |canvas| {
            for &(ply, cell) in moves {
                if let Some(stamp) = &self.stamps[Side::at_ply(ply) as usize] {
                    canvas.stamp(stamp, geometry.square(cell));
                }
            }
            painter.move_numbers(canvas, moves.iter().map(|&(ply, _)| ply));
        })
    }
}

/// Paints one layer. A small `area` keeps the part of the window that is redrawn small.
pub fn paint(area: Rectangle, draw: impl FnOnce(Canvas)) -> Option<gsk::RenderNode> {
    let bounds =
        graphene::Rect::new(area.x as f32, area.y as f32, area.width as f32, area.height as f32);
    let snapshot = gtk::Snapshot::new();
    draw(Canvas(&snapshot.append_cairo(&bounds)));
    snapshot.to_node()
}

/// `area` lies on whole pixels.
fn pixels(area: Rectangle, scale: i32, draw: impl FnOnce(Canvas)) -> Option<cairo::ImageSurface> {
    let (width, height) = (area.width as i32 * scale, area.height as i32 * scale);
    let surface = cairo::ImageSurface::create(cairo::Format::ARgb32, width, height).ok()?;
    surface.set_device_scale(scale.into(), scale.into());
    let context = cairo::Context::new(&surface).ok()?;
    context.translate(-area.x, -area.y);
    draw(Canvas(&context));
    Some(surface)
}

/// A layer that only copies pixels. It is no texture, because GTK 4.8's cairo renderer converts a
/// whole texture for every frame, however little of it is redrawn.
fn frozen(area: Rectangle, scale: i32, draw: impl FnOnce(Canvas)) -> Option<gsk::RenderNode> {
    let pixels = pixels(area, scale, draw)?;
    paint(area, |canvas| canvas.stamp(&pixels, area))
}
