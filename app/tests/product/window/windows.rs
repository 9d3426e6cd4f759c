//! Finding, focusing and sizing the program's windows: through X, or through the compositor.

use std::fs;

use serde_json::Value;

use super::desktop::{Desktop, LOG};

const MAIN: &str = "In a Row";

impl Desktop {
    /// The ids of the windows that show, the earliest first: all, or those with this title.
    pub fn windows(&self, title: Option<&str>) -> Vec<u64> {
        let mut ids = Vec::from_iter(match (&self.compositor, title) {
            (Some(_), _) => {
                let windows = self.wayland_windows().into_iter();
                let named = windows.filter(|it| title.is_none_or(|title| it["name"] == title));
                named.filter_map(|it| it["id"].as_u64()).collect()
            }
            (None, Some(title)) => self.x_search("--name", &format!("^{title}$")),
            (None, None) => self.x_search("--class", "inarow"),
        });
        ids.sort();
        ids
    }

    /// All but the main window. Under X its menus are among them, with its title.
    pub fn dialogs(&self) -> Vec<u64> {
        let main = self.windows(Some(MAIN)).first().copied();
        self.windows(None).into_iter().filter(|&id| Some(id) != main).collect()
    }

    pub fn has_dialog_or_menu(&self) -> bool {
        !self.dialogs().is_empty() || self.compositor.is_some() && self.has_wayland_menu()
    }

    pub fn has_menu(&self) -> bool {
        match self.compositor {
            Some(_) => self.has_wayland_menu(),
            None => self.windows(Some(MAIN)).len() > 1,
        }
    }

    pub fn focus(&self, id: u64) {
        match self.compositor {
            Some(_) => self.sway(&[&format!("[con_id={id}] focus")]),
            None => self.run("xdotool", &["windowfocus", "--sync", &id.to_string()]),
        };
    }

    /// Resizes the window that has the focus.
    pub fn resize(&self, width: u32, height: u32) {
        let [width, height] = [width, height].map(|side| side.to_string());
        match self.compositor {
            Some(_) => self.sway(&["resize set", &width, &height, ", move position 0 0"]),
            None => self.run("xdotool", &["getwindowfocus", "windowsize", &width, &height]),
        };
    }

    /// The size of the window that has the focus, as `WIDTHxHEIGHT`.
    pub fn size(&self) -> String {
        if self.compositor.is_some() {
            let window = self.wayland_windows().into_iter().find(|it| it["focused"] == true);
            let area = &window.unwrap()["rect"];
            return format!("{}x{}", area["width"], area["height"]);
        }
        let geometry = self.run("xdotool", &["getwindowfocus", "getwindowgeometry"]);
        String::from_utf8(geometry).unwrap().split_whitespace().last().unwrap().to_owned()
    }

    fn x_search(&self, key: &str, pattern: &str) -> Vec<u64> {
        let found = self.run("xdotool", &["search", "--onlyvisible", key, pattern]);
        String::from_utf8(found).unwrap().lines().map(|id| id.parse().unwrap()).collect()
    }

    fn sway(&self, words: &[&str]) -> Vec<u8> {
        let socket = self.compositor.as_ref().unwrap().control.to_str().unwrap();
        self.run("swaymsg", &[&["--socket", socket], words].concat())
    }

    fn wayland_windows(&self) -> Vec<Value> {
        let mut tree: Value = serde_json::from_slice(&self.sway(&["-t", "get_tree"])).unwrap();
        // The first output is the scratchpad.
        serde_json::from_value(tree["nodes"][1]["nodes"][0]["floating_nodes"].take()).unwrap()
    }

    /// The compositor does not list menus, so they are counted in the program's log of the protocol.
    fn has_wayland_menu(&self) -> bool {
        let log = fs::read_to_string(self.home.path(LOG)).unwrap();
        let count =
            |call| log.lines().filter(|it| it.contains("xdg_popup") && it.contains(call)).count();
        count(".get_popup(") > count(".destroy(")
    }
}
