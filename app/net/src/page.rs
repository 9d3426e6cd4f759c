//! The pages. They hold nothing of a game but its rules, so they need no token.

use ai_api::{Rules, Side};
use inarow_arena::viewer::{self, Page};
use inarow_model::appearance::Appearance;
use inarow_model::wording;
use inarow_store::Look;
use serde_json::json;
use tr::tr;

/// One game, for a player or a watcher.
pub const GUEST: Page = Page {
    body: include_str!("../../../data/guest/page.html"),
    style: concat!(
        include_str!("../../../data/guest/common.css"),
        include_str!("../../../data/guest/style.css")
    ),
    script: concat!(
        include_str!("../../../data/guest/common.js"),
        include_str!("../../../data/guest/script.js")
    ),
    is_served: true,
};

/// Every game of a room, for a teacher or a projector.
pub const ROOM: Page = Page {
    body: include_str!("../../../data/room/page.html"),
    style: concat!(
        include_str!("../../../data/guest/common.css"),
        include_str!("../../../data/room/style.css")
    ),
    script: concat!(
        include_str!("../../../data/guest/common.js"),
        include_str!("../../../data/room/script.js")
    ),
    is_served: true,
};

/// The page's own policy, and what only a header can say: that no other page may frame it.
pub fn policy(page: &Page) -> String {
    format!("{}; frame-ancestors 'none'", page.policy())
}

pub fn render(page: &Page, rules: Rules) -> viewer::Result<String> {
    let appearance = Appearance::plain(Look::Automatic, rules);
    let context = json!({
        "title": wording::rules_name(rules),
        "rules": wording::rules_summary(rules),
        "words": {
            "name": tr!("Your name"),
            "join": tr!("Join"),
            "download": tr!("Download the Game"),
            "cancel": tr!("Cancel"),
            "script": tr!("This page needs JavaScript."),
            "scan": tr!("Scan to Join"),
            "plain": tr!("On a local network the traffic is plain HTTP, which others there can read."),
            "waiting": tr!("Waiting to Come In"),
            "standings": tr!("Standings"),
            "rounds": tr!("Rounds"),
            "swiss": tr!("Start Swiss"),
            "engine": tr!("Engine"),
            "seat": tr!("Seat Engine"),
            "report": tr!("Download the Report"),
        },
    });
    let data = json!({
        "width": rules.width(),
        "height": rules.height(),
        "gravity": rules.gravity(),
        "look": appearance.style,
        "pieces": Side::BOTH.map(|side| appearance.piece(side)),
        "words": {
            "empty": tr!("empty"),
            "forbidden": tr!("forbidden"),
    "offered": tr!("on offer"),
            "aim": tr!("Tap again to play there."),
            "offline": tr!("No connection. Trying again…"),
            "refused": tr!("This link does not work. It may have been used on another device."),
            "full": tr!("There is no room for more people. Trying again…"),
        },
    });
    page.render(context, &data)
}
