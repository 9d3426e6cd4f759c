//! From a file, a stream or pasted text to the reader of its format.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use inarow_base::text_file;

use super::{
    Contents, MAX_FILE_BYTES, Options, RecordError, Result, Warning, Watcher, contest, kaggle,
    moves, playok, playok_link, psq, rec, renjunet, renlib, sgf, showrenju, yixin,
};

/// How far into a file the signs of the less common formats are looked for.
const HEAD_BYTES: usize = 64 << 10;

/// Reads a file. A pipe or a device, which could block for ever, is refused.
pub fn read_file(path: &Path, options: impl Into<Options>) -> Result<Contents> {
    read_path(path, options.into(), &Contents::default())
}

/// Reads a file that may hold very many games. One in which all are refused is no error.
pub fn read_briefs(path: &Path, options: impl Into<Options>, watcher: Watcher) -> Result<Contents> {
    read_path(path, options.into(), &Contents::of_briefs(watcher))
}

fn read_path(path: &Path, options: Options, blank: &Contents) -> Result<Contents> {
    let bytes = match path.metadata()? {
        file if file.is_file() => text_file::open_bytes(path, MAX_FILE_BYTES)?,
        folder if folder.is_dir() => return Err(RecordError::Folder),
        _ => return Err(RecordError::NotAFile),
    };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    read_bytes(&bytes, &extension, options, blank)
}

/// Reads a stream, such as standard input.
pub fn read(input: impl Read, options: impl Into<Options>) -> Result<Contents> {
    read_bytes(
        &text_file::read_bytes(input, MAX_FILE_BYTES)?,
        "",
        options.into(),
        &Contents::default(),
    )
}

/// Reads pasted text.
pub fn read_text(text: &str, options: impl Into<Options>) -> Result<Contents> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(RecordError::TooLarge);
    }
    parse(text, options.into(), &Contents::default())
}

fn read_bytes(
    bytes: &[u8],
    extension: &str,
    options: Options,
    blank: &Contents,
) -> Result<Contents> {
    let hint = options.rules;
    let finish = |read| {
        let mut contents = blank.blank();
        contents.add(read)?;
        contents.finish(hint)
    };
    if renlib::has_signature(bytes) {
        return finish(renlib::read(bytes, hint));
    }
    // The other binary files have no signature, and a short text can pass for one. So they are
    // tried first under their own ending, and otherwise last.
    let unsigned = |extension: &str| match extension {
        "pos" => Some(renlib::read_pos(bytes, hint)),
        "lib" if renlib::may_be_bare(bytes) => Some(renlib::read(bytes, hint)),
        _ => None,
    };
    let by_ending = match unsigned(extension) {
        Some(Ok(record)) => return finish(Ok(record)),
        failed => failed.and_then(Result::err),
    };
    decode_and_parse(bytes, options, blank).or_else(|error| {
        let mut records = ["pos", "lib"].into_iter().filter_map(|ending| unsigned(ending)?.ok());
        match (records.find(renlib::is_whole), error) {
            (Some(record), _) => finish(Ok(record)),
            (None, error @ (RecordError::NoGame | RecordError::ZeroBytes)) => {
                Err(by_ending.unwrap_or(error))
            }
            (None, error) => Err(error),
        }
    })
}

fn decode_and_parse(bytes: &[u8], options: Options, blank: &Contents) -> Result<Contents> {
    if let Some(text) = sgf::decode_as_declared(bytes) {
        return parse(&text, options, blank);
    }
    let mut contents = parse(&text_file::decode(bytes), options, blank)?;
    if text_file::is_guessed(bytes) {
        contents.warn(Warning::EncodingGuessed);
    }
    Ok(contents)
}

fn parse(text: &str, options: Options, blank: &Contents) -> Result<Contents> {
    type Reader = fn(&str, Options, Contents) -> Result<Contents>;
    let text = with_plain_line_ends(text);
    if renjunet::is_one(&text) {
        return renjunet::read(&text, options, blank.blank())?.finish(options.rules);
    }
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let starts: [(Reader, _); 9] = [
        (moves::read, moves::start(&text)),
        (sgf::read, sgf::start(&text)),
        (psq::read, psq::start(&text)),
        (playok::read, playok::start(&text)),
        (kaggle::read, kaggle::start(&text)),
        (contest::read, contest::start(head)),
        (showrenju::read, showrenju::start(head)),
        (yixin::read, yixin::start(head)),
        (playok_link::read, playok_link::start(head)),
    ];
    // The format is the one whose sign comes first, since a comment or a name can quote another.
    let found = starts.into_iter().filter_map(|(read, start)| Some((read, start?)));
    let first = found.min_by_key(|&(_, start)| start);

    let read = match first {
        Some((read, _)) => read,
        None if sgf::is_fragment(&text) => sgf::read_fragment,
        None if rec::is_one(&text) => rec::read,
        None => moves::read,
    };
    read(&text, options, blank.blank())?.finish(options.rules)
}

/// Makes every line end in `\n`, and removes the byte-order marks at the seams of joined files.
fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for (old, new) in [("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", "")] {
        if text.contains(old) {
            text = Cow::Owned(text.replace(old, new));
        }
    }
    text
}
