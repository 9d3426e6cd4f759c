//! Who gets in: the secrets in the links, and the tokens that they are traded for.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::table::Guest;

/// 128 random bits, in hexadecimal.
#[derive(Clone, Serialize, Deserialize)]
pub struct Secret(String);

impl Secret {
    pub fn fresh() -> Secret {
        Secret(hex::encode(rand::random::<[u8; 16]>()))
    }

    pub fn parse(text: &str) -> Option<Secret> {
        hex::decode_to_slice(text, &mut [0; 16]).ok()?;
        Some(Secret(text.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A key by which the secret can be found, but not told.
    pub fn digest(&self) -> String {
        hex::encode(Sha256::digest(&self.0))
    }
}

/// Digests are compared, so that the time that it takes tells nothing of either secret.
impl PartialEq for Secret {
    fn eq(&self, other: &Secret) -> bool {
        Sha256::digest(&self.0) == Sha256::digest(&other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player(Guest),
    Watcher,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Gate {
    pub invitations: [Secret; 2],
    /// The watchers' invitation, which is their token too.
    pub watch: Secret,
    /// The token of each guest who has used their invitation.
    tokens: [Option<Secret>; 2],
}

impl Gate {
    pub fn fresh() -> Gate {
        Gate {
            invitations: [Secret::fresh(), Secret::fresh()],
            watch: Secret::fresh(),
            tokens: [None, None],
        }
    }

    /// Trades an invitation for a seat, under a token that the page has drawn. Only that token can
    /// repeat this, which it must if the answer was lost.
    pub fn admit(&mut self, invitation: &Secret, token: Secret) -> Option<Role> {
        if *invitation == self.watch {
            return Some(Role::Watcher);
        }
        let guest =
            Guest::BOTH.into_iter().find(|&it| self.invitations[it as usize] == *invitation)?;
        let role = Role::Player(guest);
        match (self.role_of(&token), &self.tokens[guest as usize]) {
            (Some(held), _) if held == role => {}
            (None, None) => self.tokens[guest as usize] = Some(token),
            _ => return None,
        }
        Some(role)
    }

    pub fn role_of(&self, token: &Secret) -> Option<Role> {
        if *token == self.watch {
            return Some(Role::Watcher);
        }
        Guest::BOTH
            .into_iter()
            .find(|&it| self.tokens[it as usize].as_ref() == Some(token))
            .map(Role::Player)
    }
}
