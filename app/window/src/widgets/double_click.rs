use gtk::prelude::*;

/// Ignores the second click of a double-click in `widget`, since the first may have changed what is
/// under the pointer.
pub fn count_once(widget: &impl IsA<gtk::Widget>) {
    let clicks = gtk::GestureClick::new();
    clicks.set_propagation_phase(gtk::PropagationPhase::Capture);
    let last = std::cell::Cell::new(None);
    clicks.connect_pressed(move |clicks, _, x, y| {
        let Some(settings) = clicks.widget().map(|widget| widget.settings()) else { return };
        // GTK's own count starts again once a button inside has claimed a click.
        let now = clicks.current_event_time();
        let is_repeat = last.get().is_some_and(|(then, last_x, last_y): (u32, f64, f64)| {
            now.wrapping_sub(then) < settings.gtk_double_click_time().unsigned_abs()
                && (x - last_x).hypot(y - last_y) <= settings.gtk_double_click_distance().into()
        });
        if is_repeat {
            last.set(None);
            clicks.set_state(gtk::EventSequenceState::Claimed);
        } else {
            last.set(Some((now, x, y)));
        }
    });
    widget.add_controller(clicks);
}
