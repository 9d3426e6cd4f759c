//! Accessible names. The gtk4 crate offers these only from GTK 4.10, though they date from 4.0.

#![allow(unsafe_code, reason = "the binding is missing for GTK 4.8")]

use std::ffi::c_int;

use gtk::ffi::{GTK_ACCESSIBLE_PROPERTY_LABEL, GtkWidget};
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
}

pub trait AccessibleName {
    /// Sets what a screen reader calls the widget.
    fn set_accessible_name(&self, name: &str);

    /// The same for a drop-down or a menu button, whose focus goes to a button inside it.
    fn set_opener_name(&self, name: &str);
}

impl<W: IsA<gtk::Widget>> AccessibleName for W {
    fn set_opener_name(&self, name: &str) {
        self.set_accessible_name(name);
        self.first_child().inspect(|button| button.set_accessible_name(name));
    }

    fn set_accessible_name(&self, name: &str) {
        let (widget, value) = (self.as_ref().as_ptr(), name.to_value());
        // SAFETY: every widget is a GtkAccessible, and the label property takes one string.
        unsafe {
            let property = GTK_ACCESSIBLE_PROPERTY_LABEL;
            gtk_accessible_update_property_value(widget, 1, &property, value.to_glib_none().0);
        }
    }
}
