use inarow_model::study::Badge;

use crate::prelude::*;

/// Makes `label` the badge, or hides it if there is none.
pub fn show(badge: Option<&Badge>, label: &gtk::Label) {
    let (text, style) = match badge {
        Some(Badge::Proven(text)) => (text.as_str(), "proven"),
        Some(Badge::Estimated(text)) => (text.as_str(), "estimated"),
        Some(Badge::Quiet(text)) => (text.as_str(), "quiet"),
        Some(Badge::Praised(text)) => (text.as_str(), "praised"),
        None => ("", "quiet"),
    };
    label.set_label_or_hide(text);
    label.set_css_classes(&["badge", "caption-heading", style]);
}
