//! The guest's page. It holds nothing of the game but its rules, so it needs no token.

use ai_api::{Rules, Side};
use inarow_arena::viewer::{self, Page};
use inarow_model::appearance::Appearance;
use inarow_model::wording;
use inarow_store::Look;
use serde_json::json;
use tr::tr;

const PAGE: Page = Page {
    body: include_str!("../../../data/guest/page.html"),
    style: include_str!("../../../data/guest/style.css"),
    script: include_str!("../../../data/guest/script.js"),
    is_served: true,
};

/// The page's own policy, and what only a header can say: that no other page may frame it.
pub fn policy() -> String {
    format!("{}; frame-ancestors 'none'", PAGE.policy())
}

pub fn render(rules: Rules) -> viewer::Result<String> {
    let appearance = Appearance::plain(Look::Automatic, rules);
    let pieces = Side::BOTH.map(|side| appearance.piece(side));
    let context = json!({
        "title": wording::rules_name(rules),
        "rules": wording::rules_summary(rules),
        "words": {
            "name": tr!("Your name"),
            "download": tr!("Download the Game"),
            "cancel": tr!("Cancel"),
            "script": tr!("This page needs JavaScript."),
        },
    });
    let data = json!({
        "width": rules.width(),
        "height": rules.height(),
        "gravity": rules.gravity(),
        "look": appearance.style,
        "pieces": pieces,
        "words": {
            "pieces": pieces.map(wording::piece_name),
            "empty": tr!("empty"),
            "forbidden": tr!("forbidden"),
            "aim": tr!("Tap again to play there."),
            "offline": tr!("No connection. Trying again…"),
            "refused": tr!("This link does not work. It may have been used on another device."),
            "full": tr!("Too many people are watching. Trying again…"),
        },
    });
    PAGE.render(context, &data)
}
