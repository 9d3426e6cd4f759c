//! The celebration of a win.

use gtk::graphene;

use super::paint::{Rectangle, hex, scatter};
use crate::prelude::*;

const FLAKES: u32 = 110;
const COLOURS: [u32; 6] = [0xf6d32d, 0xed333b, 0x33d17a, 0x62a0ea, 0xc061cb, 0xff7800];

/// Draws flakes thrown up from the two lower corners of `frame`, with `progress` from 0 to 1. They are plain
/// nodes, since a painted layer as large as the window would be slow.
pub fn throw(snapshot: &gtk::Snapshot, frame: Rectangle, progress: f64) {
    // The air stops a flake soon, and then it only sinks.
    let flown = 1.0 - (-6.0 * progress).exp();
    let fade = (4.0 * (1.0 - progress)).min(1.0);
    let size = (frame.height / 50.0).max(7.0);
    for flake in 0..FLAKES {
        let random = |series| scatter(flake, series);
        let across =
            (0.03 + 0.75 * random(0)) * flown + 0.012 * (14.0 * progress + 6.0 * random(2)).sin();
        let across = if flake % 2 == 0 { across } else { 1.0 - across };
        let up = (0.35 + 0.8 * random(1)) * flown - (0.35 + 0.3 * random(3)) * progress.powf(1.5);
        let (x, y) = (frame.x + across * frame.width, frame.y + (1.0 - up) * frame.height);
        let turn = 12.0 * progress * (0.5 + random(4)) + 6.0 * random(2);
        let colour = hex(COLOURS[flake as usize / 2 % COLOURS.len()]).faded(fade);
        let (red, green, blue, alpha) = colour.rgba();
        let (width, height) = (size as f32, (0.6 * size * turn.cos().abs()).max(1.0) as f32);
        snapshot.save();
        snapshot.translate(&graphene::Point::new(x as f32, y as f32));
        snapshot.rotate(40.0 * turn as f32);
        snapshot.append_color(
            &gdk::RGBA::new(red as f32, green as f32, blue as f32, alpha as f32),
            &graphene::Rect::new(-width / 2.0, -height / 2.0, width, height),
        );
        snapshot.restore();
    }
}
