//! Accessible names and states. The gtk4 crate offers these only from GTK 4.10, though they date
//! from 4.0.

#![allow(unsafe_code, reason = "the bindings are missing for GTK 4.8")]

use std::ffi::c_int;

use gtk::ffi::{
    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, GTK_ACCESSIBLE_PROPERTY_LABEL,
    GTK_ACCESSIBLE_RELATION_LABELLED_BY, GTK_ACCESSIBLE_STATE_DISABLED,
    GTK_ACCESSIBLE_STATE_HIDDEN, GtkWidget,
};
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
    fn gtk_accessible_reset_relation(accessible: *mut GtkWidget, relation: c_int);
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
        // GTK labels a button with its icon or text, and a drop-down with its row. That outranks a name.
        forget_label(self.as_ref());
        set_text(self.as_ref(), GTK_ACCESSIBLE_PROPERTY_LABEL, name);
    }

    /// Sets what a screen reader says after the name.
    fn set_accessible_description(&self, description: &str) {
        set_text(self.as_ref(), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description);
    }

    /// Names a button that has only an icon, for the pointer and for a screen reader.
    fn set_icon_label(&self, name: &str) {
        self.set_tooltip_text(Some(name));
        self.set_accessible_name(name);
    }

    /// Names a drop-down, and what is chosen in it. In GTK 4.8 a button inside it has the focus.
    fn set_drop_down_names(&self, name: &str, chosen: &str) {
        self.set_accessible_name(name);
        self.set_accessible_description(chosen);
        if let Some(button) = self.first_child() {
            button.set_accessible_name(chosen);
        }
    }

    /// Tells screen readers which widgets in here are greyed out. GTK does not when that comes from
    /// a parent.
    fn expose_sensitivity(&self) {
        set_state(self.as_ref(), GTK_ACCESSIBLE_STATE_DISABLED, !self.is_sensitive());
        for child in std::iter::successors(self.first_child(), |child| child.next_sibling()) {
            child.expose_sensitivity();
        }
    }

    /// Hides a stack's page from screen readers while another shows, which GTK 4.8 does not do.
    fn expose_only_while_shown(&self) {
        set_state(self.as_ref(), GTK_ACCESSIBLE_STATE_HIDDEN, !self.is_mapped());
        self.as_ref().connect_map(|page| set_state(page, GTK_ACCESSIBLE_STATE_HIDDEN, false));
        self.as_ref().connect_unmap(|page| set_state(page, GTK_ACCESSIBLE_STATE_HIDDEN, true));
    }
}

impl<W: IsA<gtk::Widget>> Accessible for W {}

fn set_text(widget: &gtk::Widget, property: c_int, text: &str) {
    let value = text.to_value();
    // SAFETY: every widget is a GtkAccessible, and the label and the description take one string.
    unsafe {
        gtk_accessible_update_property_value(widget.as_ptr(), 1, &property, value.to_glib_none().0);
    }
}

fn forget_label(widget: &gtk::Widget) {
    // SAFETY: every widget is a GtkAccessible.
    unsafe { gtk_accessible_reset_relation(widget.as_ptr(), GTK_ACCESSIBLE_RELATION_LABELLED_BY) };
}

fn set_state(widget: &gtk::Widget, state: c_int, holds: bool) {
    let value = holds.to_value();
    // SAFETY: every widget is a GtkAccessible, and the disabled and hidden states take one boolean.
    unsafe {
        gtk_accessible_update_state_value(widget.as_ptr(), 1, &state, value.to_glib_none().0);
    }
}
