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
use syntax::{Checked, Scanner};
pub use syntax::{printable, start};
pub use write::write;

use super::{Contents, MAX_NESTING, Options, Record, RecordError, RulesHint, Warning};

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

/// Whether the reader would refuse the game in `text` for its depth. Moves nest no deeper than a
/// game is long, but a variation that was kept as text can be at the limit already.
pub fn is_nested_too_deep(text: &str) -> bool {
    let parentheses = memchr::memchr_iter(b'(', text.as_bytes()).count();
    parentheses > MAX_NESTING && Scanner::new(text).check_game(|_| Ok(())).is_err()
}

pub fn read(text: &str, options: Options) -> Result<Contents, RecordError> {
    let (mut scanner, mut contents) = (Scanner::new(text), Contents::default());
    let mut allowance = Allowance::default();
    while scanner.find_game(|line| contents.leave_out(line)) {
        if let Some(game) = read_game(&mut scanner, options.rules, &mut allowance)? {
            contents.add(game)?;
        }
    }
    Ok(contents)
}

/// The outer error refuses the file, and the inner one the game. `None` is an empty tree.
fn read_game(
    scanner: &mut Scanner,
    hint: RulesHint,
    allowance: &mut Allowance,
) -> Result<Option<Result<Record, RecordError>>, RecordError> {
    // The size may come after the first stones, so they wait for a second reading.
    let (again, mut header) = (scanner.clone(), Header::default());
    Ok(match scanner.check_game(|property| header.note(&property))? {
        Checked::Damaged(error) => Some(Err(error)),
        Checked::CutShort(closed) => {
            let mut read = read_game(&mut again.over(&closed), hint, allowance)?;
            read.iter_mut().flatten().for_each(|record| record.warn(Warning::CutShort));
            read
        }
        Checked::Whole if !header.has_properties => None,
        Checked::Whole => {
            Some(tree::read(again, &mut header, hint, allowance).map(|mut record| {
                header.describe(&mut record);
                record
            }))
        }
    })
}
