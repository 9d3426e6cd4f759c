//! The toolkit, which nearly every part of the window imports whole.

pub use adw::prelude::*;
pub use gtk::Orientation::{Horizontal, Vertical};
pub use gtk::pango::{EllipsizeMode, WrapMode};
pub use gtk::{AccessibleRole, Align, PolicyType, cairo, gdk, gio, glib, pango};
pub use inarow_model::appearance::Appearance;
pub use inarow_model::wording;
pub use itertools::Itertools;
pub use relm4::prelude::*;
pub use relm4::{RelmRemoveAllExt, Sender};
pub use tr::tr;

pub use crate::widgets::accessible::Accessible;
pub use crate::widgets::layout::{ButtonHelpers, DrawFn, LabelHelpers};
pub use crate::widgets::picker::Picker;
pub use crate::widgets::portrait::{self, Portrait};
pub use crate::widgets::timer::Timer;
pub use crate::widgets::{confirm, double_click, file_chooser, layout, menus, speech};
