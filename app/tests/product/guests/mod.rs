//! `inarow serve`, asked by plain clients and played in a real browser.

pub mod browser;
mod client;
mod guards;
mod http;
mod playing;
mod room;

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::{Home, Json};

/// A running server, which is killed when this is dropped.
struct Served {
    process: Child,
    links: Value,
}

impl Served {
    fn start(home: &Home, words: &str) -> Served {
        let mut process =
            home.command(&format!("serve {words} --json")).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        Served {
            links: serde_json::from_str(&line.expect("it prints its links").unwrap()).unwrap(),
            process,
        }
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
