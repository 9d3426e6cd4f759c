//! Accessible names and states. The gtk4 crate offers these only from GTK 4.10, though they date
//! from 4.0.

#![allow(unsafe_code, reason = "the bindings are missing for GTK 4.8")]

use std::ffi::c_int;

use gtk::ffi::{GTK_ACCESSIBLE_PROPERTY_LABEL, GTK_ACCESSIBLE_STATE_DISABLED, GtkWidget};
use gtk::glib::gobject_ffi::GValue;
use gtk::glib::translate::ToGlibPtr;
use gtk::prelude::*;

unsafe extern "C" {
    fn gtk_accessible_update_property_value(
        accessible: *mut GtkWidget,
        count: c_int,
        properties: *const c_int,
        values: *const GValue,
    );
    fn gtk_accessible_update_state_value(
        accessible: *mut GtkWidget,
        count: c_int,
        states: *const c_int,
        values: *const GValue,
    );
}

pub trait Accessible: IsA<gtk::Widget> {
    /// Sets what a screen reader calls the widget.
    fn set_accessible_name(&self, name: &str) {
        let (widget, value) = (self.as_ref().as_ptr(), name.to_value());
        // SAFETY: every widget is a GtkAccessible, and the label property takes one string.
        unsafe {
            let property = GTK_ACCESSIBLE_PROPERTY_LABEL;
            gtk_accessible_update_property_value(widget, 1, &property, value.to_glib_none().0);
        }
    }

    /// The same for a drop-down, whose focus goes to a button inside it.
    fn set_drop_down_name(&self, name: &str) {
        self.set_accessible_name(name);
        self.first_child().inspect(|button| button.set_accessible_name(name));
    }

    /// Tells screen readers which widgets in here are greyed out. GTK does not when that comes from
    /// a parent.
    fn expose_sensitivity(&self) {
        let (widget, value) = (self.as_ref().as_ptr(), (!self.is_sensitive()).to_value());
        // SAFETY: every widget is a GtkAccessible, and the disabled state takes one boolean.
        unsafe {
            let state = GTK_ACCESSIBLE_STATE_DISABLED;
            gtk_accessible_update_state_value(widget, 1, &state, value.to_glib_none().0);
        }
        let children = std::iter::successors(self.first_child(), |child| child.next_sibling());
        children.for_each(|child| child.expose_sensitivity());
    }
}

impl<W: IsA<gtk::Widget>> Accessible for W {}
