//! The tree of variations. Only the part in view is drawn, so its size does not matter.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use ai_api::Side;
use inarow_game::NodeId;
use inarow_model::study::{Event, Layout, Spot};

use crate::board::paint::{Canvas, Palette, Point, Rectangle, pieces};
use crate::prelude::*;

const HEIGHT: i32 = 120;
const PITCH: f64 = 24.0;
/// As many as the side panel has room for.
const COLUMNS: f64 = 11.0;

#[derive(Debug)]
pub struct State {
    pub layout: Arc<Layout>,
    pub plies: usize,
    pub node: NodeId,
    pub starter: Side,
    pub appearance: Appearance,
}

#[derive(Default)]
struct Drawing {
    state: RefCell<Option<State>>,
    /// The point of the whole tree that is at the top left corner.
    origin: Cell<Point>,
}

pub struct TreeView {
    pub area: gtk::DrawingArea,
    drawing: Rc<Drawing>,
}

impl TreeView {
    /// A click turns to a move, and dragging or scrolling moves the view.
    pub fn new(page: &Sender<Event>) -> TreeView {
        let area = layout::picture(&tr!("Tree of variations"));
        let drawing = Rc::new(Drawing::default());

        let drawn = drawing.clone();
        area.set_draw_func(move |_, cairo, width, height| {
            drawn.draw(Canvas(cairo), width.into(), height.into());
        });

        let drag = gtk::GestureDrag::new();
        let start = Rc::new(Cell::new((0.0, 0.0)));
        let held = drawing.clone();
        let began = start.clone();
        drag.connect_drag_begin(move |_, _, _| began.set(held.origin.get()));
        let dragged = drawing.clone();
        drag.connect_drag_update(move |drag, x, y| {
            dragged.pan(drag.widget(), start.get(), (-x, -y));
        });
        let clicked = drawing.clone();
        let page = page.clone();
        drag.connect_drag_end(move |drag, x, y| {
            let is_click = x.hypot(y) < PITCH / 4.0;
            if is_click
                && let Some(moves) = drag.start_point().and_then(|point| clicked.moves_at(point))
            {
                page.emit(Event::GoTo(moves));
            }
        });
        area.add_controller(drag);
        let scroll = gtk::EventControllerScroll::new(gtk::EventControllerScrollFlags::BOTH_AXES);
        let scrolled = drawing.clone();
        scroll.connect_scroll(move |scroll, x, y| {
            scrolled.pan(scroll.widget(), scrolled.origin.get(), (x * PITCH, y * PITCH));
            glib::Propagation::Stop
        });
        area.add_controller(scroll);
        TreeView { area, drawing }
    }

    pub fn show(&self, state: State) {
        self.area.set_visible(state.layout.lanes() > 1);
        self.area.set_content_height(HEIGHT.min(PITCH as i32 * state.layout.lanes() as i32));
        let has_moved = self
            .drawing
            .state
            .borrow()
            .as_ref()
            .is_none_or(|old| (old.plies, old.node) != (state.plies, state.node));
        let place = centre(state.plies, state.layout.lane_of(state.plies, state.node).unwrap_or(0));
        self.drawing.state.replace(Some(state));
        if has_moved {
            self.drawing.pan(None, place, (-0.6 * COLUMNS * PITCH, -f64::from(HEIGHT) / 2.0));
        }
        self.area.queue_draw();
    }
}

fn centre(plies: usize, lane: u32) -> Point {
    ((plies as f64 + 0.5) * PITCH, (f64::from(lane) + 0.5) * PITCH)
}

impl Drawing {
    fn pan(&self, area: Option<gtk::Widget>, from: Point, by: Point) {
        let Some(State { layout, .. }) = &*self.state.borrow() else { return };
        let right = (layout.columns.len() as f64 - COLUMNS) * PITCH;
        let bottom = f64::from(layout.lanes()) * PITCH - f64::from(HEIGHT);
        self.origin
            .set(((from.0 + by.0).min(right).max(0.0), (from.1 + by.1).min(bottom).max(0.0)));
        if let Some(area) = area {
            area.queue_draw();
        }
    }

    /// The moves to the spot that is drawn at this point.
    fn moves_at(&self, (x, y): Point) -> Option<Vec<ai_api::Cell>> {
        let state = self.state.borrow();
        let layout = &state.as_ref()?.layout;
        let (left, top) = self.origin.get();
        let column = layout.columns.get(((left + x) / PITCH) as usize)?;
        let lane = ((top + y) / PITCH) as u32;
        Some(layout.moves_to(column.iter().find(|spot| spot.lane == lane)?))
    }

    fn draw(&self, canvas: Canvas, width: f64, height: f64) {
        let Some(state) = &*self.state.borrow() else { return };
        let palette = Palette::current();
        let (left, top) = self.origin.get();
        let highest = (top / PITCH) as u32;
        let lowest = ((top + height) / PITCH) as u32;
        let place = |plies, lane: u32| {
            let (x, y) = centre(plies, lane.clamp(highest.saturating_sub(1), lowest + 2));
            (x - left, y - top)
        };
        let columns = state.layout.columns.iter().enumerate().skip((left / PITCH) as usize);
        let shown: Vec<(usize, &Spot)> = columns
            .take((width / PITCH) as usize + 3)
            .flat_map(|(plies, column)| {
                // This includes the first spot below the view, whose line may pass through it.
                let spots = &column[column.partition_point(|spot| spot.lane < highest)..];
                let count = spots.partition_point(|spot| spot.lane <= lowest) + 1;
                spots.iter().take(count).map(move |spot| (plies, spot))
            })
            .collect();
        for &(plies, spot) in shown.iter().filter(|(plies, _)| *plies > 0) {
            let (from, to) = (place(plies - 1, spot.parents_lane), place(plies, spot.lane));
            let elbow = from.0 + PITCH / 2.0;
            canvas
                .line(from, (elbow, from.1))
                .line((elbow, from.1), (elbow, to.1))
                .line((elbow, to.1), to);
            if spot.is_folded {
                canvas.line(to, (to.0 + 0.45 * PITCH, to.1));
            }
        }
        canvas.stroke(palette.label, 1.0);
        for (plies, spot) in shown {
            let mover = if plies % 2 == 1 { state.starter } else { !state.starter };
            canvas.at(place(plies, spot.lane), PITCH, |canvas| {
                if spot.node == state.node {
                    let frame = Rectangle::centred(0.92);
                    canvas.rounded(frame, 0.2).fill(palette.lesson.faded(0.25));
                    canvas.rounded(frame, 0.2).stroke(palette.lesson, 0.07);
                }
                match plies {
                    0 => canvas.circle((0.0, 0.0), 0.14).fill(palette.label),
                    _ => canvas.at((0.0, 0.0), 0.75, |canvas| {
                        pieces::draw(canvas, &palette, state.appearance.piece(mover), 1.0);
                    }),
                }
                if spot.has_notes {
                    canvas.circle((0.3, -0.3), 0.13).fill(palette.lesson);
                }
            });
        }
    }
}
