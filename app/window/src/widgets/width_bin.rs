//! A container that says how much room there is. libadwaita has breakpoints only from 1.4.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::glib;

use super::layout::SMALLEST_SIZE;

/// The window's width, measured in text, so that large text folds things away sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// One column.
    Narrow,
    Medium,
    /// There is room for a list of moves too.
    Wide,
}

impl Width {
    pub fn of(pixels: i32) -> Width {
        const USUAL_DPI: f64 = 96.0 * 1024.0;
        let dpi = gtk::Settings::default().map_or(-1, |settings| settings.gtk_xft_dpi());
        match f64::from(pixels) / (f64::from(dpi) / USUAL_DPI).max(1.0) {
            ..790.0 => Width::Narrow,
            ..1000.0 => Width::Medium,
            _ => Width::Wide,
        }
    }
}

glib::wrapper! {
    pub struct WidthBin(ObjectSubclass<Inner>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Buildable, gtk::ConstraintTarget;
}

impl WidthBin {
    /// `changed` is called during layout, when no widget may change, so it should send a message.
    pub fn new(changed: impl Fn(Width) + 'static) -> WidthBin {
        let bin: WidthBin = glib::Object::new();
        bin.set_layout_manager(None::<gtk::LayoutManager>);
        bin.imp().changed.get_or_init(|| Box::new(changed));
        bin
    }
}

#[derive(Default)]
pub struct Inner {
    width: Cell<Option<Width>>,
    changed: OnceCell<Box<dyn Fn(Width)>>,
}

#[glib::object_subclass]
impl ObjectSubclass for Inner {
    const NAME: &'static str = "InARowWidthBin";
    type Type = WidthBin;
    type ParentType = adw::Bin;
}

impl ObjectImpl for Inner {}
impl BinImpl for Inner {}

impl WidgetImpl for Inner {
    fn request_mode(&self) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::ConstantSize
    }

    /// Nothing inside can change the window's size.
    fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
        let (width, height) = SMALLEST_SIZE;
        let least = if orientation == gtk::Orientation::Horizontal { width } else { height };
        (least, least, -1, -1)
    }

    fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
        let class = Width::of(width);
        if self.width.replace(Some(class)) != Some(class)
            && let Some(changed) = self.changed.get()
        {
            changed(class);
        }
        if let Some(child) = self.obj().first_child() {
            // For the one frame before the child has adapted.
            let width = width.max(child.measure(gtk::Orientation::Horizontal, -1).0);
            let height = height.max(child.measure(gtk::Orientation::Vertical, width).0);
            child.allocate(width, height, baseline, None);
        }
    }
}
