//! What several pages use.

pub mod accessible;
pub mod confirm;
pub mod double_click;
pub mod file_chooser;
pub mod invitation;
pub mod layout;
pub mod lazy;
pub mod menus;
pub mod picker;
pub mod portrait;
pub mod radio_group;
pub mod speech;
pub mod timer;
pub mod toasts;
pub mod width_bin;

/// Lets a signal handler, which GTK may call again, use up what it has captured. Later calls do nothing.
pub fn once<T>(call: impl FnOnce(T)) -> impl Fn(T) {
    let call = std::cell::Cell::new(Some(call));
    move |value| {
        if let Some(call) = call.take() {
            call(value);
        }
    }
}
