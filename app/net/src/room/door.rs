//! The secrets of a room's three links, and the tokens that they have been traded for.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::MemberId;
use crate::gate::Secret;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Pupil(MemberId),
    Teacher,
    Watcher,
}

#[derive(Clone, Copy)]
pub enum Link {
    Join,
    Watch,
    Host,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Door {
    pub join: Secret,
    /// The watchers' invitation, which is their token too.
    pub watch: Secret,
    /// The teacher's invitation, which works once.
    pub host: Secret,
    /// Whose each token is, by its digest.
    tokens: HashMap<String, Role>,
}

impl Door {
    pub fn fresh() -> Door {
        let watch = Secret::fresh();
        let tokens = HashMap::from([(watch.digest(), Role::Watcher)]);
        Door { join: Secret::fresh(), watch, host: Secret::fresh(), tokens }
    }

    pub fn link_of(&self, invitation: &Secret) -> Option<Link> {
        let links =
            [(&self.join, Link::Join), (&self.watch, Link::Watch), (&self.host, Link::Host)];
        links.into_iter().find(|(secret, _)| *secret == invitation).map(|(_, link)| link)
    }

    pub fn role_of(&self, token: &Secret) -> Option<Role> {
        self.tokens.get(&token.digest()).copied()
    }

    pub fn has_teacher(&self) -> bool {
        self.tokens.values().any(|&role| role == Role::Teacher)
    }

    pub fn grant(&mut self, token: &Secret, role: Role) {
        self.tokens.insert(token.digest(), role);
    }

    /// Gives the place of the pupil `earlier` to the token of `newcomer`, and to no other.
    pub fn hand_over(&mut self, newcomer: MemberId, earlier: MemberId) {
        self.keep_only(|id| id != earlier);
        for role in self.tokens.values_mut().filter(|role| **role == Role::Pupil(newcomer)) {
            *role = Role::Pupil(earlier);
        }
    }

    /// Withdraws the tokens of the pupils who are no longer members.
    pub fn keep_only(&mut self, is_member: impl Fn(MemberId) -> bool) {
        self.tokens.retain(|_, role| !matches!(*role, Role::Pupil(id) if !is_member(id)));
    }
}
