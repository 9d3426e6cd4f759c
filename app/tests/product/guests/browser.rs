//! Chromium, driven through its WebDriver.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};

use super::http::ask;
use crate::support::{Home, Json, eventually};

const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

pub struct Browser {
    driver: Child,
    address: String,
    session: String,
    _home: Home,
}

impl Browser {
    pub fn desktop() -> Browser {
        Browser::start(
            &[],
            json!({ "args": ["--headless", "--window-size=1000,900", "--accept-lang=en"] }),
        )
    }

    /// A touch screen of 360 × 640, in Russian.
    pub fn phone() -> Browser {
        let metrics = json!({ "width": 360, "height": 640, "pixelRatio": 2, "touch": true });
        Browser::start(
            &[],
            json!({ "args": ["--headless", "--accept-lang=ru"], "mobileEmulation": { "deviceMetrics": metrics } }),
        )
    }

    /// A window on this display, which a screen reader on this bus can read.
    pub fn on_screen(display: &str, bus: &str) -> Browser {
        let environment = [
            ("DISPLAY", display),
            ("DBUS_SESSION_BUS_ADDRESS", bus),
            ("ACCESSIBILITY_ENABLED", "1"),
        ];
        Browser::start(
            &environment,
            json!({ "args": ["--force-renderer-accessibility", "--accept-lang=en"] }),
        )
    }

    fn start(environment: &[(&str, &str)], mut options: Value) -> Browser {
        let home = Home::new();
        let mut command = home.program("chromedriver");
        command.envs(environment.iter().copied());
        command.arg("--port=0").env("TMPDIR", home.path("")).process_group(0);
        let mut driver = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let started = lines.find(|line| line.contains("started successfully")).unwrap();
        let address =
            format!("127.0.0.1:{}", started.trim_end_matches('.').rsplit(' ').next().unwrap());

        let arguments = options["args"].as_array_mut().unwrap();
        arguments.extend(
            ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
                .map(Value::from),
        );
        if geteuid().is_root() {
            arguments.push("--no-sandbox".into());
        }
        let mut browser = Browser { driver, address, session: String::new(), _home: home };
        let wanted =
            json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } });
        browser.session = format!("/{}", browser.post("", wanted)["sessionId"].text());
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let (_, answer) = ask(
            &self.address,
            &format!("POST /session{}{path}", self.session),
            &[],
            &body.to_string(),
        );
        serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
    }

    pub fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    /// Cuts the browser off from the network, or gives that back.
    pub fn set_offline(&self, offline: bool) {
        let conditions = json!({ "offline": offline, "latency": 0, "throughput": 0 });
        self.post("/chromium/network_conditions", json!({ "network_conditions": conditions }));
    }

    pub fn run(&self, script: &str) -> Value {
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    #[track_caller]
    pub fn see(&self, part: &str) {
        let text = || self.run("return document.body.innerText");
        let seen = eventually(|| text().as_str()?.contains(part).then_some(()));
        assert!(seen.is_some(), "never saw {part:?} in {}", text());
    }

    /// Waits for a control that has this name and can be used, and returns its path.
    #[track_caller]
    fn control(&self, name: &str) -> String {
        let path = format!(
            "//*[(self::button or self::input) and not(@aria-disabled='true') and (@aria-label='{name}' or text()='{name}')]"
        );
        let find = || {
            self.post("/elements", json!({ "using": "xpath", "value": path }))
                .as_array()?
                .last()
                .cloned()
        };
        let found = eventually(find).unwrap_or_else(|| panic!("never saw {name:?}"));
        format!("/element/{}", found[ELEMENT].text())
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        // A view may replace the control between finding and clicking it.
        let clicked = eventually(|| {
            self.post(&format!("{}/click", self.control(name)), json!({})).is_null().then_some(())
        });
        assert!(clicked.is_some(), "could not click {name:?}");
    }

    #[track_caller]
    pub fn type_in(&self, name: &str, keys: &str) {
        self.post(&format!("{}/value", self.control(name)), json!({ "text": keys }));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.driver), Signal::KILL);
        let _ = self.driver.wait();
    }
}
