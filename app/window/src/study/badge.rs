use gtk::prelude::*;
use inarow_model::study::Badge;

/// Makes `label` the badge, or hides it if there is none.
pub fn show(badge: Option<&Badge>, label: &gtk::Label) {
    label.set_visible(badge.is_some());
    let (text, style) = match badge {
        Some(Badge::Proven(text)) => (text.as_str(), "proven"),
        Some(Badge::Estimated(text)) => (text.as_str(), "estimated"),
        Some(Badge::Quiet(text)) => (text.as_str(), "quiet"),
        None => ("", "quiet"),
    };
    label.set_label(text);
    label.set_css_classes(&["badge", "caption-heading", style]);
}
