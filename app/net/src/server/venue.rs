//! What the server asks of a table or a room.

use std::rc::Rc;

use ai_api::Rules;
use hyper::StatusCode;
use inarow_arena::viewer::Page;

use super::Place;
use super::line::Line;
use crate::gate::Secret;
use crate::table::Refused;

pub trait Venue: 'static {
    /// Who a token belongs to.
    type Role: Copy;

    fn place(&self) -> Place;

    fn rules(&self) -> Rules;

    fn page(&self, path: &str) -> Option<&'static Page>;

    /// Takes an invitation and the token that the page has drawn. Returns the token that the page is to use.
    fn admit(&self, invitation: Secret, token: Secret) -> Result<Secret, StatusCode>;

    fn role_of(&self, token: &Secret) -> Option<Self::Role>;

    fn line(&self, role: Self::Role) -> Rc<Line>;

    /// Hears that someone's page has begun to wait for a view.
    fn notice(&self, role: Self::Role, was_away: bool);

    /// What someone sees, as JSON, in the language of the moment.
    fn view(&self, role: Self::Role) -> Rc<str>;

    /// Does what the JSON in `body` asks. The outer error is for a request that no page would send.
    fn act(
        self: &Rc<Self>,
        role: Self::Role,
        body: &[u8],
    ) -> Result<Result<(), Refused>, StatusCode>;

    /// The one file that someone can take home.
    fn download(&self, role: Self::Role) -> Option<String>;

    /// Does what the passing of time calls for.
    fn tick(self: &Rc<Self>);

    /// Stops the clocks, and writes what is left.
    fn adjourn(&self);
}
