//! What a screen reader says unasked.

#![allow(unsafe_code, reason = "GTK's function is looked up at run time, as 4.8 lacks it")]

use std::cell::RefCell;
use std::ffi::{c_char, c_int};
use std::time::Duration;

use gtk::ffi::GtkWidget;
use gtk::glib;
use gtk::glib::translate::ToGlibPtr;
use gtk::prelude::*;

use super::accessible::Accessible;

/// A move of the focus silences what was said before it, and one sentence can replace another. So
/// all that one action has to say is gathered for this long.
const GATHERING: Duration = Duration::from_millis(150);
/// GTK introduces the program to screen readers only after the window has shown.
const INTRODUCTION: Duration = Duration::from_millis(700);

thread_local! {
    static GATHERED: RefCell<Vec<String>> = RefCell::default();
    /// The widget whose description holds the last announcement.
    static DESCRIBED: glib::WeakRef<gtk::Widget> = glib::WeakRef::new();
}

/// Has a screen reader say `text`, for the window of `source`.
pub fn announce(source: &impl IsA<gtk::Widget>, text: &str) {
    let Some(window) = source.root() else { return };
    if GATHERED.with_borrow(Vec::is_empty) {
        glib::timeout_add_local_once(GATHERING, move || say(&window, &GATHERED.take().join(". ")));
    }
    GATHERED.with_borrow_mut(|gathered| gathered.push(text.trim_end_matches('.').to_owned()));
}

/// Gives a card its heading. If that is new and can be seen, it is said, and `text` after it.
pub fn head_card(heading: &gtk::Label, title: &str, text: &str) {
    if heading.label() != title {
        heading.set_label(title);
        if heading.is_mapped() {
            announce(heading, &format!("{title}. {text}"));
        }
    }
}

/// Tells again where the focus is in a window that has just shown. Orca stays silent until it knows.
pub fn repeat_first_focus(window: &impl IsA<gtk::Root>) {
    let window = window.clone().upcast();
    glib::timeout_add_local_once(INTRODUCTION, move || {
        let focus = window.focus();
        window.set_focus(gtk::Widget::NONE);
        window.set_focus(focus.as_ref());
    });
}

/// GTK can announce from 4.14 on. Before, the one sure way is to change the description of the
/// widget that has the focus.
fn say(window: &gtk::Root, text: &str) {
    type Announce = unsafe extern "C" fn(*mut GtkWidget, *const c_char, c_int);
    const MEDIUM_PRIORITY: c_int = 1;
    // GTK drops what a widget says until a screen reader has visited it, so the window speaks. The
    // test backend would crash on that.
    if glib::Type::from_name("GtkTestATContext").is_some() || !window.is_visible() {
        return;
    }
    let program = libloading::os::unix::Library::this();
    // SAFETY: this is that function's type, and it copies the text.
    unsafe {
        if let Ok(announce) = program.get::<Announce>(c"gtk_accessible_announce") {
            return announce(window.as_ptr().cast(), text.to_glib_none().0, MEDIUM_PRIORITY);
        }
    }
    let focus = window.focus();
    DESCRIBED.with(|described| {
        if let Some(earlier) = described.upgrade() {
            earlier.set_accessible_description("");
        }
        described.set(focus.as_ref());
    });
    if let Some(focus) = focus {
        focus.set_accessible_description(text);
    }
}
