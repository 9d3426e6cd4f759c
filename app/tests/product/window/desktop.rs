//! A private X server and session bus, and with `TEST_WAYLAND` a compositor.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use gtk::gdk_pixbuf::Pixbuf;
use inarow_base::Folders;
use inarow_store::{Journal, PeopleFolder};
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;

use super::compositor::Compositor;
use crate::support::{Home, Json};

/// What the window that ran last wrote to standard error.
pub const LOG: &str = "window.log";

pub struct Desktop {
    pub home: Home,
    pub display: String,
    pub bus: String,
    pub compositor: Option<Compositor>,
    _servers: [Server; 2],
}

/// A process that is ended, with all that it started, when this is dropped.
pub struct Server(pub Child);

impl Server {
    /// Starts a server, and returns it with the first line that it prints, which is where it listens.
    pub fn start(command: &mut Command) -> (Server, String) {
        let started = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child =
            started.unwrap_or_else(|error| panic!("{command:?}: {error}; `make test` installs it"));
        let mut address = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        (Server(child), address.trim().to_owned())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}

pub fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

impl Desktop {
    pub fn with_settings(toml: &str) -> Desktop {
        let desktop = Desktop::new();
        desktop.settings(toml);
        desktop
    }

    /// A desktop with animations switched off, since painting them is most of a test's work.
    pub fn new() -> Desktop {
        let desktop = Desktop::animated();
        desktop.home.write(".config/gtk-4.0/settings.ini", "[Settings]\ngtk-enable-animations=0");
        desktop
    }

    pub fn animated() -> Desktop {
        let home = Home::new();
        let arguments = "-displayfd 1 -screen 0 1100x900x24 -nolisten tcp -noreset".split(' ');
        let (x_server, number) = Server::start(home.program("Xvfb").args(arguments));
        let mut daemon = home.program("dbus-daemon");
        daemon.args(["--session", "--print-address"]).env("XDG_RUNTIME_DIR", home.path(""));
        let (bus_daemon, bus) = Server::start(&mut daemon);
        let display = format!(":{number}");
        let compositor = setting("TEST_WAYLAND").map(|_| Compositor::start(&home, &display));
        Desktop { home, display, bus, compositor, _servers: [bus_daemon, x_server] }
    }

    /// A desktop whose window starts at tic-tac-toe, with these further settings.
    pub fn at_tic_tac_toe(toml: &str) -> Desktop {
        Desktop::with_settings(&format!("form.game = 'tictactoe'\n{toml}"))
    }

    pub fn for_two_players(game: &str) -> Desktop {
        Desktop::with_settings(&format!("[form]\ngame = '{game}'\nchoices.{game}.players = 'two'"))
    }

    /// The positions of the stored games, the earliest first.
    pub fn stored_games(&self) -> Vec<String> {
        let games = self.home.json("history");
        games.as_array().unwrap().iter().map(|it| it["moves"].as_str().unwrap().into()).collect()
    }

    /// Each person's name, their games' moves, and the keys of their progress.
    pub fn stored_by_person(&self) -> Vec<(String, Vec<Value>, Vec<u64>)> {
        let data = self.home.path(".local/share/inarow");
        let people = PeopleFolder::new(&Folders { data, ..Folders::from_environment() });
        let mut stored = Vec::new();
        for person in people.list() {
            let flag = if person.name.is_empty() {
                String::new()
            } else {
                format!("--person {}", person.name.replace(' ', "_"))
            };
            let games = self.home.json(&format!("history {flag}")).column("moves");
            let journal = Journal::new(
                &people.folders_of(person.id),
                Arc::new(|trouble| panic!("{trouble}")),
            );
            let entries = journal.entries::<Value>().unwrap();
            stored.push((person.name, games, entries.keys().map(|key| key.0).collect()));
        }
        stored
    }

    /// All stored games as SGF, with their variations and notes.
    pub fn exported(&self) -> String {
        self.home.run("history export all.sgf");
        std::fs::read_to_string(self.home.path("all.sgf")).unwrap_or_default()
    }

    /// Writes the settings that the window will start with.
    pub fn settings(&self, toml: &str) {
        self.home.write(".config/inarow/settings.toml", toml);
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        self.home
            .program(program)
            .env("DISPLAY", &self.display)
            .args(arguments)
            .output()
            .unwrap()
            .stdout
    }

    pub fn screenshot(&self) -> Pixbuf {
        let png = self.run("import", &["-silent", "-window", "root", "png24:-"]);
        Pixbuf::from_read(std::io::Cursor::new(png)).unwrap()
    }
}
