//! A guest without a browser.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::{Value, json};

use super::http::ask;
use crate::support::Json;

pub struct Client {
    address: String,
    pub authorization: String,
}

impl Client {
    /// Uses a link, with a token that ends in these hexadecimal digits.
    pub fn join(link: &str, digits: &str) -> Result<Client, u16> {
        let address = link.split('/').nth(2).unwrap();
        let invitation = link.split_once('#').unwrap().1;
        let joining = json!({ "invitation": invitation, "token": format!("{digits:0>32}") });
        let (status, body) = ask(address, "POST /join", &[], &joining.to_string());
        let answer: Value = serde_json::from_str(&body).map_err(|_| status)?;
        let authorization = format!("Authorization: Bearer {}", answer["token"].text());
        let client = Client { address: address.to_owned(), authorization };
        client.view();
        Ok(client)
    }

    /// It is null once the token has been withdrawn.
    pub fn view(&self) -> Value {
        let (status, body) = ask(&self.address, "GET /view", &[&self.authorization], "");
        if status == 401 { Value::Null } else { serde_json::from_str(&body).unwrap() }
    }

    pub fn request(&self, action: Value) -> String {
        json!({ "serial": self.view()["serial"], "action": action }).to_string()
    }

    pub fn act(&self, action: Value) -> u16 {
        self.post(&self.request(action))
    }

    /// Plays a cell or presses a button by chance, if the view has either.
    pub fn act_at_random(&self, rng: &mut impl Rng) -> Option<u16> {
        let view = self.view();
        let cell = view["legal"].as_array()?.choose(rng).map(|cell| json!({ "play": cell }));
        let button = view["buttons"].rows().choose(rng).map(|button| button["action"].clone());
        let action = if rng.random_ratio(1, 8) {
            button.or(cell)
        } else {
            cell.or(button.filter(|it| it != "resign"))
        };
        Some(self.act(action?))
    }

    pub fn post(&self, body: &str) -> u16 {
        ask(&self.address, "POST /act", &[&self.authorization], body).0
    }
}
