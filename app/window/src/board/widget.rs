//! The widget: holds the scene, places the cells, and stacks the painted layers.

use std::cell::{Cell as Slot, OnceCell, RefCell};
use std::time::Instant;

use ai_api::{Cell, Rules};
use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use inarow_game::boards::move_at;
use tr::tr;

use super::animation::Animation;
use super::cache::{Cache, paint};
use super::cells::Cells;
use super::geometry::Geometry;
use super::layers::Painter;
use super::{Scene, confetti};
use crate::board::paint::Point;
use crate::widgets::accessible::Accessible;

const SMALLEST_SIDE: i32 = 90;

glib::wrapper! {
    pub struct BoardWidget(ObjectSubclass<State>)
        @extends gtk::Widget,
        @implements gtk::Buildable, gtk::ConstraintTarget;
}

#[derive(Default)]
pub struct State {
    scene: RefCell<Option<Scene>>,
    cells: RefCell<Option<Cells>>,
    animation: RefCell<Animation>,
    ticking: Slot<bool>,
    hovered: Slot<Option<Cell>>,
    /// Whether the keyboard was used more lately than the pointer.
    by_keyboard: Slot<bool>,
    cache: RefCell<Option<Cache>>,
    chosen: OnceCell<relm4::Sender<Cell>>,
}

impl Default for BoardWidget {
    fn default() -> BoardWidget {
        glib::Object::builder()
            .property("vexpand", true)
            .property("overflow", gtk::Overflow::Hidden)
            .build()
    }
}

impl BoardWidget {
    pub fn connect_chosen(&self, sender: relm4::Sender<Cell>) {
        self.imp().chosen.get_or_init(|| sender);
    }

    pub fn choose(&self, cell: Cell) {
        if let Some(sender) = self.imp().chosen.get() {
            sender.emit(cell);
        }
    }

    pub fn show_scene(&self, scene: Scene) {
        let state = self.imp();
        if state.scene.borrow().as_ref() == Some(&scene) {
            return;
        }
        let placed_by = state.geometry();
        match state.scene.replace(Some(scene.clone())) {
            Some(old) if self.settings().is_gtk_enable_animations() => {
                state.animation.borrow_mut().follow(&old, &scene, Instant::now());
                self.keep_ticking();
            }
            _ => drop(state.animation.take()),
        }
        let mut cells = state.cells.take().filter(|cells| cells.rules == scene.board.rules());
        cells.get_or_insert_with(|| self.new_cells(scene.board.rules())).rename(&scene);
        state.cells.replace(cells);
        if state.geometry() != placed_by {
            self.queue_allocate();
        }
        self.queue_draw();
    }

    fn new_cells(&self, rules: Rules) -> Cells {
        self.imp().hovered.set(None);
        let board = self.downgrade();
        Cells::new(self.upcast_ref(), rules, move |cell| {
            if let Some(board) = board.upgrade() {
                board.move_cursor(cell, false);
                board.choose(cell);
            }
        })
    }

    fn keep_ticking(&self) {
        if !self.imp().ticking.replace(true) {
            self.add_tick_callback(|board, _| {
                let going_on = board.imp().animation.borrow_mut().advance(Instant::now());
                board.imp().ticking.set(going_on);
                board.queue_draw();
                going_on.into()
            });
        }
    }

    /// Where a cell of the game is shown.
    pub fn place_of(&self, cell: Cell) -> Option<Cell> {
        self.imp()
            .scene
            .borrow()
            .as_ref()
            .map(|scene| scene.turned.apply(scene.board.rules(), cell))
    }

    pub fn cursor(&self) -> Option<(Rules, Cell)> {
        self.imp().cells.borrow().as_ref().map(|cells| (cells.rules, cells.cursor))
    }

    /// Whether the arrow keys are at work on the board.
    pub fn shows_cursor(&self) -> bool {
        self.imp().visible_cursor().is_some()
    }

    pub fn focus_cursor(&self) {
        if let Some((_, cursor)) = self.cursor() {
            self.move_cursor(cursor, self.imp().by_keyboard.get() || self.focus_is_visible());
        }
    }

    pub fn move_cursor(&self, to: Cell, by_keyboard: bool) {
        let buttons = self.imp().cells.borrow_mut().as_mut().and_then(|cells| {
            let from = std::mem::replace(&mut cells.cursor, to);
            cells.button(from).zip(cells.button(to))
        });
        if let Some((from, to)) = buttons {
            to.set_focusable(true);
            to.grab_focus();
            from.set_focusable(from == to);
        }
        self.imp().by_keyboard.set(by_keyboard);
        self.queue_draw();
    }

    pub fn point_at(&self, point: Option<Point>) {
        let state = self.imp();
        let cell = point.and_then(|point| state.geometry()?.cell_at(point));
        if state.hovered.replace(cell) != cell {
            state.by_keyboard.set(state.by_keyboard.get() && cell.is_none());
            self.queue_draw();
        }
    }

    fn focus_is_visible(&self) -> bool {
        self.root()
            .and_downcast::<gtk::Window>()
            .is_some_and(|window| window.is_active() && window.gets_focus_visible())
    }
}

impl State {
    fn geometry(&self) -> Option<Geometry> {
        let (width, height) = (self.obj().width().into(), self.obj().height().into());
        self.scene.borrow().as_ref().map(|scene| Geometry::fit(scene, width, height))
    }

    /// The cursor's cell, while it should be seen.
    fn visible_cursor(&self) -> Option<Cell> {
        let board = self.obj();
        let focused = board.state_flags().contains(gtk::StateFlags::FOCUS_WITHIN);
        let (_, cell) = board.cursor()?;
        (focused && self.by_keyboard.get()).then_some(cell)
    }

    fn previewed(&self, scene: &Scene) -> Option<Cell> {
        if !scene.accepts_move {
            return None;
        }
        let cell = self.visible_cursor().or(self.hovered.get())?;
        let board = &scene.board;
        move_at(board, cell)
            .filter(|&cell| board.is_legal(cell) && !scene.forbidden.contains(&cell))
    }
}

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &str = "InARowBoard";
    type Type = BoardWidget;
    type ParentType = gtk::Widget;

    fn class_init(class: &mut Self::Class) {
        class.set_css_name("board");
        class.set_accessible_role(gtk::AccessibleRole::Group);
    }
}

impl ObjectImpl for State {
    fn constructed(&self) {
        self.parent_constructed();
        self.obj().set_accessible_name(&tr!("Board"));
        for property in ["dark", "high-contrast"] {
            let board = self.obj().downgrade();
            adw::StyleManager::default().connect_notify_local(Some(property), move |_, _| {
                if let Some(board) = board.upgrade() {
                    board.queue_draw();
                }
            });
        }
    }

    fn dispose(&self) {
        self.cells.take();
    }
}

impl WidgetImpl for State {
    fn measure(&self, _: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
        (SMALLEST_SIDE, SMALLEST_SIDE, -1, -1)
    }

    fn size_allocate(&self, _: i32, _: i32, _: i32) {
        if let (Some(cells), Some(geometry)) = (&*self.cells.borrow(), self.geometry()) {
            cells.allocate(&geometry);
        }
    }

    /// Shows the cursor when the board is reached with Tab.
    fn focus(&self, direction: gtk::DirectionType) -> bool {
        self.by_keyboard.set(self.by_keyboard.get() || self.obj().is_mapped());
        self.parent_focus(direction)
    }

    fn snapshot(&self, snapshot: &gtk::Snapshot) {
        let (Some(scene), Some(geometry)) = (&*self.scene.borrow(), self.geometry()) else {
            return;
        };
        let painter = Painter::on(&*self.obj(), scene, geometry);
        let animation = self.animation.borrow();
        let now = Instant::now();
        let moves = scene.board.moves();
        let arrivals = animation.arrivals(now);
        let settled = moves.len() - arrivals.len();
        let is_at_rest = arrivals.is_empty();
        let mut cache = Cache::renewed(self.cache.take(), &painter, self.obj().scale_factor());
        let last_move = if is_at_rest { painter.last_move() } else { None };
        let last_square = last_move.map(|last| geometry.square(last));

        let mut layers = vec![cache.ground.clone()];
        layers.extend(last_square.map(|area| paint(area, |it| painter.under_last_move(it))));
        layers.extend(cache.pieces(&painter, settled));
        for (ply, progress) in (settled..).zip(arrivals) {
            if let Some(progress) = progress
                && scene.board.rules().contains(moves[ply])
            {
                let area = painter.approach(moves[ply]);
                layers.push(paint(area, |canvas| painter.arriving(canvas, ply, progress)));
            }
        }
        if is_at_rest && let Some(cell) = self.previewed(scene) {
            layers.push(paint(geometry.square(cell), |canvas| painter.preview(canvas, cell)));
        }
        layers.push(cache.rack.clone());
        layers.extend(last_square.map(|area| paint(area, |it| painter.over_last_move(it))));
        if painter.has_winning_line() {
            layers.push(match animation.winning_line(now) {
                Some(1.0) => cache.victory(&painter),
                Some(progress) => paint(geometry.whole(), |it| painter.victory(it, progress)),
                None => None,
            });
        }
        self.cache.replace(Some(cache));
        if is_at_rest && painter.has_notes() {
            layers.push(paint(geometry.frame, |canvas| painter.notes(canvas)));
        }
        if let Some(cursor) = self.visible_cursor()
            && scene.board.outcome().is_none()
        {
            // Where pieces fall, the cursor stands where the piece would land.
            let cell = move_at(&scene.board, cursor).unwrap_or(cursor);
            layers.push(paint(geometry.square(cell).grown(2.0), |it| painter.cursor(it, cell)));
        }
        for layer in layers.into_iter().flatten() {
            snapshot.append_node(layer);
        }
        if let Some(progress) = animation.celebration(now) {
            confetti::throw(snapshot, geometry.frame, progress);
        }
    }
}
