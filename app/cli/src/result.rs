//! How a game ended, in JSON.

use inarow_game::{Ending, Reason};
use serde::Serialize;

#[derive(Serialize)]
pub struct ResultJson {
    result: Option<&'static str>,
    reason: Option<Reason>,
}

impl From<Option<Ending>> for ResultJson {
    fn from(ending: Option<Ending>) -> ResultJson {
        let result = ending.as_ref().map(Ending::result_name);
        ResultJson { result, reason: ending.and_then(|ending| ending.reason) }
    }
}
