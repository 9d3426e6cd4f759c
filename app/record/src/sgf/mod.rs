//! The Smart Game Format, which holds any game whole.

mod clocks;
mod header;
mod notes;
mod origin;
mod points;
mod stones;
mod syntax;
mod tree;
mod write;

use ai_api::Rules;
use encoding_rs::Encoding;
use header::Header;
use points::Allowance;
use syntax::{Checked, Scanner, begins_with_move};
pub use syntax::{printable, start};
pub use write::write;

use super::replay::{board_that_agrees, same_size, usual_of_size};
use super::{Contents, FileError, MAX_NESTING, Options, Record, Result, RulesHint, Warning};

/// How far into a file its `CA` is looked for.
const HEADER_BYTES: usize = 4 << 10;

/// Decodes in the encoding that `CA` names. Files often name the wrong one, so the bytes must fit
/// it, and must not be UTF-8.
pub fn decode_as_declared(bytes: &[u8]) -> Option<String> {
    let header = &bytes[..bytes.len().min(HEADER_BYTES)];
    let start = header.windows(3).position(|name| name.eq_ignore_ascii_case(b"CA["))?;
    let label = header[start + 3..].split(|&byte| byte == b']').next()?;
    let encoding = Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())?;
    let (text, _, malformed) = encoding.decode(bytes);
    if malformed || str::from_utf8(bytes).is_ok() { None } else { Some(text.into_owned()) }
}

/// Whether the reader would refuse the game in `text` for its depth. Moves nest no deeper than a
/// game is long, but a variation that was kept as text can be at the limit already.
pub fn is_nested_too_deep(text: &str) -> bool {
    let parentheses = memchr::memchr_iter(b'(', text.as_bytes()).count();
    parentheses > MAX_NESTING && Scanner::new(text).check_game(|_| Ok(())).is_err()
}

/// Whether `text` is nodes without their parentheses, as people copy them out of a file.
pub fn is_fragment(text: &str) -> bool {
    let text = text.trim_start();
    let node = text.strip_prefix(';').unwrap_or(text).trim_start();
    begins_with_move(node) || ["FF[", "GM[", "SZ["].iter().any(|start| node.starts_with(start))
}

pub fn read_fragment(text: &str, options: Options, contents: Contents) -> Result<Contents> {
    read(&format!("({})", text.trim_end().trim_end_matches(')')), options, contents)
}

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    let mut scanner = Scanner::new(text);

    let mut allowance = Allowance::default();
    while scanner.find_game(|line| contents.leave_out(line)) {
        if let Some(game) = read_game(&mut scanner, options.rules, &mut allowance)? {
            contents.add(game)?;
        }
        if let Some(line) = scanner.take_filler_line() {
            contents.leave_out(line);
        }
    }
    Ok(contents)
}

/// Reads the next game, which is `None` if its tree is empty. The outer error refuses the file, and
/// the inner one the game.
fn read_game(
    scanner: &mut Scanner,
    hint: RulesHint,
    allowance: &mut Allowance,
) -> Result<Option<Result<Record>>> {
    // The size may come after the first stones, so they wait for a second reading.
    let again = scanner.clone();
    let mut header = Header::default();
    Ok(match scanner.check_game(|property| header.note(&property))? {
        Checked::Damaged(error) => Some(Err(error)),
        Checked::CutShort(closed) => {
            let mut read = read_game(&mut again.over(&closed), hint, allowance)?;
            if let Some(Ok(record)) = &mut read {
                record.warn(Warning::CutShort);
            }
            read
        }
        Checked::Whole if !header.has_properties => None,
        Checked::Whole => Some(read_checked(&again, header, hint, allowance)),
    })
}

/// Reads a game whose syntax is checked. If its rules are only assumed, its other properties may
/// correct them or refuse it.
fn read_checked(
    scanner: &Scanner,
    mut header: Header,
    hint: RulesHint,
    allowance: &mut Allowance,
) -> Result<Record> {
    let mut play = |mut header: Header| {
        let mut record = tree::read(scanner.clone(), &mut header, hint, allowance)?;
        header.describe(&mut record);
        Ok(record)
    };
    let read = play(header.clone());
    if let Some(rules) = board_of_go(&header, &read, hint) {
        return Err(FileError::Go { rules }.at(scanner.line()));
    }
    let record = read?;
    if record.has_assumed_rules()
        && !record.details().white_began
        && let Some(stated) = header.stated_ending()
        && let Some(board) = board_that_agrees(record.board(), &stated)
    {
        header.likelier_rules = Some(board.rules());
        return play(header);
    }
    Ok(record)
}

/// The board of the game, if it is Go. One that ends in five in a row is not, whatever wrote it.
fn board_of_go(header: &Header, read: &Result<Record>, hint: RulesHint) -> Option<Rules> {
    if !header.origin.is_like_go() {
        return None;
    }
    let size = header.origin.size;
    let board = size.or(usual_of_size(19, 19))?;
    if matches!(hint, RulesHint::Given(given) if same_size(given, board)) {
        return None;
    }
    let is_go = match read {
        Ok(record) => {
            size.is_some() && record.has_assumed_rules() && record.board().outcome().is_none()
        }
        Err(_) => true,
    };
    is_go.then_some(board)
}
