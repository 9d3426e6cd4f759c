//! The Smart Game Format, which holds any game whole.

mod clocks;
mod header;
mod notes;
mod points;
mod stones;
mod syntax;
mod tree;
mod write;

use encoding_rs::Encoding;
use header::Header;
use points::Allowance;
use syntax::Scanner;
pub use syntax::start;
pub use write::write;

use super::{RecordError, RulesHint, add_game};
use crate::game::Game;

/// How far into a file its `CA` is looked for.
const HEADER_BYTES: usize = 4 << 10;

/// The text in the encoding that `CA` names. Files often name the wrong one, so it must fit, and
/// UTF-8 outranks it.
pub fn decode_as_declared(bytes: &[u8]) -> Option<String> {
    let header = &bytes[..bytes.len().min(HEADER_BYTES)];
    let start = header.windows(3).position(|name| name.eq_ignore_ascii_case(b"CA["))?;
    let label = header[start + 3..].split(|&byte| byte == b']').next()?;
    let encoding = Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())?;
    let (text, _, malformed) = encoding.decode(bytes);
    (!malformed && str::from_utf8(bytes).is_err()).then(|| text.into_owned())
}

pub fn read(text: &str, hint: RulesHint) -> Result<Vec<Game>, RecordError> {
    let (mut scanner, mut games) = (Scanner::new(text), Vec::new());
    let mut allowance = Allowance::default();
    while scanner.find_game() {
        // The size may come after the first stones, so they wait for a second reading.
        let (again, mut header) = (scanner.clone(), Header::default());
        scanner.check_game(|property| header.note(&property))?;
        if header.has_properties {
            let mut game = tree::read(again, &mut header, hint, &mut allowance)?;
            header.describe(&mut game);
            add_game(&mut games, game)?;
        }
    }
    Ok(games)
}
