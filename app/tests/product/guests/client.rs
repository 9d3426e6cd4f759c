//! A guest without a browser.

use serde_json::{Value, json};

use super::Served;
use super::http::ask;
use crate::support::Json;

pub struct Client {
    address: String,
    pub authorization: String,
}

impl Client {
    /// Uses a link, with a token that is `digit` throughout.
    pub fn join(served: &Served, link: &str, digit: &str) -> Result<Client, u16> {
        let joining =
            json!({ "invitation": link.split_once('#').unwrap().1, "token": digit.repeat(32) });
        let (status, body) = ask(served.address(), "POST /join", &[], &joining.to_string());
        let answer: Value = serde_json::from_str(&body).map_err(|_| status)?;
        let authorization = format!("Authorization: Bearer {}", answer["token"].text());
        let client = Client { address: served.address().to_owned(), authorization };
        client.view();
        Ok(client)
    }

    pub fn view(&self) -> Value {
        serde_json::from_str(&ask(&self.address, "GET /view", &[&self.authorization], "").1)
            .unwrap()
    }

    pub fn request(&self, action: Value) -> String {
        json!({ "serial": self.view()["serial"], "action": action }).to_string()
    }

    pub fn act(&self, action: Value) -> u16 {
        self.post(&self.request(action))
    }

    pub fn post(&self, body: &str) -> u16 {
        ask(&self.address, "POST /act", &[&self.authorization], body).0
    }
}
