//! `inarow serve`, asked by plain clients and played in a real browser.

pub mod browser;
pub mod client;
mod full_disk;
mod fuzz;
mod guards;
mod http;
mod playing;
mod room;
mod storm;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use client::Client;
use serde_json::{Value, json};

use crate::support::{Home, Json};

/// What the servers of a home have written to standard error.
const LOG: &str = "serve.log";

/// A running server, which is killed when this is dropped.
pub struct Served {
    process: Child,
    pub links: Value,
}

impl Served {
    pub fn start(home: &Home, words: &str) -> Served {
        Served::try_start(home, words).expect("it prints its links")
    }

    /// `None` if the command ends with an error of its own.
    fn try_start(home: &Home, words: &str) -> Option<Served> {
        let mut command = home.command(&format!("serve {words} --json"));
        let log = File::options().append(true).create(true).open(home.path(LOG)).unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let Some(line) = BufReader::new(process.stdout.take().unwrap()).lines().next() else {
            assert_eq!(process.wait().unwrap().code(), Some(1), "{}", home.read(LOG));
            return None;
        };
        Some(Served { links: serde_json::from_str(&line.unwrap()).unwrap(), process })
    }

    /// Comes in by one of a room's links, or as a watcher.
    pub fn enter(&self, link: &str, digits: &str) -> Client {
        Client::join(self.links[link].text(), digits).unwrap()
    }

    /// Comes into a room and gives a name.
    pub fn knock(&self, name: &str, digits: &str) -> Client {
        let pupil = self.enter("join", digits);
        assert_eq!(pupil.act(json!({ "name": name })), 200);
        pupil
    }

    pub fn seat_both(&self) -> [Client; 2] {
        [(0, "1"), (1, "2")].map(|(place, digits)| Client::join(self.seat(place), digits).unwrap())
    }

    fn address(&self) -> &str {
        self.links["url"].text().trim_start_matches("http://").trim_end_matches('/')
    }

    fn seat(&self, place: usize) -> &str {
        self.links["seats"][place].text()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
