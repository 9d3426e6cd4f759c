//! A cache of the layers that stay the same from frame to frame.
//!
//! The pieces are cached a row at a time, so that a move repaints one row however full the board is.

use ai_api::{Board, Cell, Side, Symmetry};
use gtk::{graphene, gsk};
use inarow_model::appearance::Style;

use super::geometry::Geometry;
use super::layers::{Painter, Placed};
use crate::board::paint::{Canvas, Palette, Rectangle};
use crate::prelude::*;

/// What decides the pixels, apart from the moves.
#[derive(PartialEq)]
struct Conditions {
    geometry: Geometry,
    palette: Palette,
    appearance: Appearance,
    move_numbers: bool,
    turned: Symmetry,
    scale: i32,
}

pub struct Cache {
    conditions: Conditions,
    pub ground: Option<gsk::RenderNode>,
    pub rack: Option<gsk::RenderNode>,
    /// Each side's piece, to be copied: a stone's shading is slow to paint.
    stamps: [Option<cairo::ImageSurface>; 2],
    rows: Vec<Row>,
    /// The layer of the winning line, and the board that it was painted for.
    victory: Option<(Board, Option<gsk::RenderNode>)>,
}

#[derive(Clone, Default)]
struct Row {
    pieces: Vec<Placed>,
    node: Option<gsk::RenderNode>,
}

impl Cache {
    /// Returns `kept` if its conditions still hold, or else a new cache.
    pub fn renewed(kept: Option<Cache>, painter: &Painter, scale: i32) -> Cache {
        let Painter { scene, geometry, .. } = *painter;
        let conditions = Conditions {
            geometry,
            palette: painter.palette,
            appearance: scene.appearance,
            move_numbers: scene.move_numbers,
            turned: scene.turned,
            scale,
        };
        if let Some(kept) = kept.filter(|kept| kept.conditions == conditions) {
            return kept;
        }
        let stamp = |side: Side| {
            let anywhere = Cell::new(0, 0);
            pixels(geometry.square(anywhere), scale, |canvas| {
                painter.put(canvas, scene.appearance.piece(side), geometry.centre(anywhere), 1.0);
            })
        };
        let rack = || rasterised(geometry.frame, scale, |canvas| painter.rack(canvas));
        Cache {
            conditions,
            ground: rasterised(geometry.whole(), scale, |canvas| painter.ground(canvas)),
            rack: (painter.style() == Style::Discs).then(rack).flatten(),
            stamps: Side::BOTH.map(stamp),
            victory: None,
            rows: vec![Row::default(); scene.board.rules().height().into()],
        }
    }

    /// The rows of the pieces that are there after `settled` moves.
    pub fn pieces(&mut self, painter: &Painter, settled: usize) -> Vec<Option<gsk::RenderNode>> {
        let mut wanted = vec![Vec::new(); self.rows.len()];
        for piece in painter.placed(settled) {
            wanted[usize::from(piece.cell.row)].push(piece);
        }
        for (index, pieces) in wanted.into_iter().enumerate() {
            if self.rows[index].pieces != pieces {
                self.rows[index] = Row { node: self.paint_row(painter, &pieces), pieces };
            }
        }
        self.rows.iter().map(|row| row.node.clone()).collect()
    }

    pub fn victory(&mut self, painter: &Painter) -> Option<gsk::RenderNode> {
        let board = &painter.scene.board;
        let area = painter.geometry.whole();
        self.victory.take_if(|(lit, _)| lit != board);
        let scale = self.conditions.scale;
        let make =
            || (board.clone(), rasterised(area, scale, |canvas| painter.victory(canvas, 1.0)));
        self.victory.get_or_insert_with(make).1.clone()
    }

    fn paint_row(&self, painter: &Painter, pieces: &[Placed]) -> Option<gsk::RenderNode> {
        let geometry = painter.geometry;
        let any = pieces.first()?.cell;
        let area = Rectangle { y: geometry.square(any).y, height: geometry.pitch, ..geometry.grid };
        rasterised(area, self.conditions.scale, |canvas| {
            for &Placed { cell, side, .. } in pieces {
                if let Some(stamp) = &self.stamps[side as usize] {
                    canvas.stamp(stamp, geometry.square(cell));
                }
            }
            painter.move_numbers(canvas, pieces);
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

/// Paints `area`, which must lie on whole pixels, into an image.
fn pixels(area: Rectangle, scale: i32, draw: impl FnOnce(Canvas)) -> Option<cairo::ImageSurface> {
    let (width, height) = (area.width as i32 * scale, area.height as i32 * scale);
    let surface = cairo::ImageSurface::create(cairo::Format::ARgb32, width, height).ok()?;
    surface.set_device_scale(scale.into(), scale.into());
    let context = cairo::Context::new(&surface).ok()?;
    context.translate(-area.x, -area.y);
    draw(Canvas(&context));
    Some(surface)
}

/// A layer that only copies pixels. It is not a texture, because GTK 4.8's cairo renderer converts a
/// whole texture for every frame, however little of it is redrawn.
fn rasterised(area: Rectangle, scale: i32, draw: impl FnOnce(Canvas)) -> Option<gsk::RenderNode> {
    let pixels = pixels(area, scale, draw)?;
    paint(area, |canvas| canvas.stamp(&pixels, area))
}
