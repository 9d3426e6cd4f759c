//! Sway, whose one screen is the X server's, so that the same pointer, keys and pictures serve.

use std::fs;
use std::path::PathBuf;

use super::desktop::Server;
use crate::support::{Home, eventually};

const CONFIGURATION: &str = r#"
xwayland disable
swaybg_command -
output * resolution 1100x900
focus_follows_mouse no
default_floating_border none
for_window [app_id=".*"] floating enable
for_window [title="^In a Row$"] move position 0 0
exec echo "$SWAYSOCK"
"#;

pub struct Compositor {
    pub socket: PathBuf,
    pub control: PathBuf,
    _server: Server,
}

impl Compositor {
    pub fn start(home: &Home, display: &str) -> Compositor {
        home.write("sway.conf", CONFIGURATION);
        // Sway refuses to run as root.
        let mut sway = home.program("unshare");
        sway.args(["--map-user=1000", "--map-group=1000", "sway", "--config", "sway.conf"]);
        sway.env("DISPLAY", display).env("XDG_RUNTIME_DIR", home.path(""));
        sway.env("WLR_BACKENDS", "x11").env("WLR_RENDERER", "pixman");
        let (server, control) = Server::start(&mut sway);
        let socket = home.path("wayland-1");
        eventually(|| fs::metadata(&socket).ok()).expect("sway starts");
        Compositor { socket, control: control.into(), _server: server }
    }
}
