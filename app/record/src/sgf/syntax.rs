//! SGF's trees, read without recursion and without being built.

use std::borrow::Cow;
use std::iter::from_fn;

use crate::{FileError, MAX_NESTING, RecordError, Result, quote};

const QUOTED_BYTES: usize = 128;
/// The properties that hold points or numbers. Any other may hold text.
const NOT_TEXT: [&str; 8] = ["B", "W", "AB", "AW", "AE", "PL", "SZ", "GM"];
/// How far past a bare `]` in a name its real end is looked for.
const BRACKET_REACH: usize = 256;

/// What stands between two brackets.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// The text, still escaped.
    pub raw: &'a str,
    pub line: usize,
}

impl Value<'_> {
    pub fn text(&self) -> String {
        unescape(self.raw, false)
    }
}

/// Removes the escapes. Those of colons can be kept, since a bare colon parts a value in two.
pub fn unescape(raw: &str, keep_escaped_colons: bool) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut characters = raw.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some('\n') | None => {}
                Some(':') if keep_escaped_colons => text += r"\:",
                Some(escaped) => text.push(printable(escaped)),
            },
            other => text.push(printable(other)),
        }
    }
    text
}

pub fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace(']', r"\]")
}

/// Replaces a character that a terminal would obey.
pub fn printable(character: char) -> char {
    if !character.is_control() || matches!(character, '\n' | '\t') {
        character
    } else if character.is_whitespace() {
        ' '
    } else {
        char::REPLACEMENT_CHARACTER
    }
}

pub struct Property<'a> {
    /// The name in capitals.
    pub id: Cow<'a, str>,
    name: &'a str,
    values: Scanner<'a>,
}

impl<'a> Property<'a> {
    pub fn values(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        let mut scanner = self.values.clone();
        let name = self.name;
        from_fn(move || scanner.value(name).ok()?)
    }
}

/// One node of a game whose syntax has been checked.
pub struct Node<'a>(Scanner<'a>);

impl<'a> Node<'a> {
    pub fn properties(&self) -> impl Iterator<Item = Property<'a>> + use<'a> {
        let mut scanner = self.0.clone();
        from_fn(move || scanner.property().ok()?)
    }
}

/// The error for a value that the text ends in.
struct Unclosed;

/// What the syntax of one game turned out to be.
pub enum Checked {
    Whole,
    /// The game's text as far as that is whole, with the parentheses that it lacks.
    CutShort(String),
    Damaged(RecordError),
}

#[derive(Clone)]
pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    /// Some game is never closed, so a variation that begins like a game is the next game.
    is_unbalanced: bool,
    /// The last line on which punctuation that means nothing in SGF has been passed over.
    filler_line: Option<usize>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text, line: 1, is_unbalanced: false, filler_line: None }
    }

    /// A scanner of another text that counts its lines from here.
    pub fn over<'b>(&self, text: &'b str) -> Scanner<'b> {
        Scanner { line: self.line, ..Scanner::new(text) }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    /// Passes over any text before the next game, and says whether there is one.
    pub fn find_game(&mut self, mut leave_out: impl FnMut(usize)) -> bool {
        let first_line = self.line;
        let start = start(self.rest);
        let lines = (first_line..).zip(self.advance(start.unwrap_or(self.rest.len())).lines());
        for (line, text) in lines {
            if !text.trim().is_empty() {
                leave_out(line);
            }
        }
        start.is_some()
    }

    /// A line of the game just checked on which stray punctuation was passed over, if there is one.
    pub fn take_filler_line(&mut self) -> Option<usize> {
        self.filler_line.take()
    }

    /// Checks the game that was found to its end, and gives `visit` its main line's properties.
    pub fn check_game(&mut self, mut visit: impl FnMut(Property<'a>) -> Result) -> Result<Checked> {
        let text = self.rest;
        let mut depth = 0;
        // The main line takes the first branch each time, so it ends where any branch first does.
        let mut on_main_line = true;
        let mut damage = None;
        // The place and the depth of the first variation that may be a game.
        let mut next_game = None;
        let (end, depth) = loop {
            self.skip_space();
            let here = self.clone();
            if self.take('(') {
                if depth > 0 && next_game.is_none() && self.begins_like_a_game() {
                    if self.is_unbalanced {
                        *self = here.clone();
                        break (here.rest.len(), depth);
                    }
                    next_game = Some((here, depth, damage.is_some()));
                }
                depth += 1;
                if depth > MAX_NESTING {
                    return Err(FileError::TooDeep.at(self.line));
                }
            } else if self.take(')') {
                depth -= 1;
                on_main_line = false;
                if depth == 0 {
                    return Ok(damage.map_or(Checked::Whole, Checked::Damaged));
                }
            } else if !self.take(';') {
                match self.property() {
                    Ok(Some(property)) if on_main_line => damage = damage.or(visit(property).err()),
                    Ok(Some(_)) => {}
                    Ok(None) if !is_unfinished_name(self.rest) => {
                        damage = damage.or_else(|| Some(here.not_sgf()));
                        self.advance(self.rest.find(['(', ')', ';']).unwrap_or(self.rest.len()));
                    }
                    // The text ends here, perhaps amid a property.
                    _ => match next_game {
                        Some((next, depth, was_damaged)) => {
                            *self = Scanner { is_unbalanced: true, ..next };
                            if !was_damaged {
                                damage = None;
                            }
                            break (self.rest.len(), depth);
                        }
                        None => {
                            self.advance(self.rest.len());
                            break (here.rest.len(), depth);
                        }
                    },
                }
            }
        };
        Ok(match damage {
            Some(error) => Checked::Damaged(error),
            None => Checked::CutShort(text[..text.len() - end].to_owned() + &")".repeat(depth)),
        })
    }

    fn not_sgf(&self) -> RecordError {
        // A file of many games may be one long line.
        let start = &self.rest[..self.rest.floor_char_boundary(QUOTED_BYTES)];
        let line = start.lines().next().unwrap_or_default();
        FileError::NotSgf { text: quote(line) }.at(self.line)
    }

    /// Whether the node that comes next opens with a property that only a game's first node has.
    fn begins_like_a_game(&self) -> bool {
        let name = self.rest.trim_start().strip_prefix(';').map(str::trim_start);
        name.and_then(property_name).is_some_and(|name| ["FF", "GM", "SZ", "CA"].contains(&name))
    }

    /// Passes `sign`, if it comes next.
    pub fn take(&mut self, sign: char) -> bool {
        self.skip_space();
        let is_next = self.rest.starts_with(sign);
        if is_next {
            self.advance(1);
        }
        is_next
    }

    /// The next node, unless a parenthesis comes first. Some programs leave out the semicolon.
    pub fn node(&mut self) -> Option<Node<'a>> {
        let has_semicolon = self.take(';');
        let node = Node(self.clone());
        let properties = from_fn(|| self.property().ok()?).count();
        (has_semicolon || properties > 0).then_some(node)
    }

    /// The text up to the parenthesis that closes the current variation.
    pub fn rest_of_variation(&mut self) -> &'a str {
        let text = self.rest;
        let mut depth = 0;
        loop {
            if self.take('(') {
                depth += 1;
            } else if depth > 0 && self.take(')') {
                depth -= 1;
            } else if self.node().is_none() {
                return text[..text.len() - self.rest.len()].trim();
            }
        }
    }

    fn property(&mut self) -> Result<Option<Property<'a>>, Unclosed> {
        self.skip_space();
        let Some(name) = property_name(self.rest) else { return Ok(None) };
        self.advance(name.len());
        let values = self.clone();
        while self.value(name)?.is_some() {}
        Ok(Some(Property { id: id(name), name, values }))
    }

    fn value(&mut self, name: &str) -> Result<Option<Value<'a>>, Unclosed> {
        self.skip_space();
        if !self.rest.starts_with('[') {
            return Ok(None);
        }
        let line = self.line;
        let end = value_end(self.rest, name).ok_or(Unclosed)?;
        Ok(Some(Value { raw: &self.advance(end + 1)[1..end], line }))
    }

    /// Passes over white space, and over filler such as a line of dashes.
    fn skip_space(&mut self) {
        if self.rest.starts_with(is_syntax) {
            return;
        }
        self.advance(self.rest.len() - self.rest.trim_start().len());
        let filler = self.rest.len() - after_filler(self.rest).len();
        if filler > 0 {
            self.filler_line = Some(self.line);
            self.advance(filler);
        }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        passed
    }
}

fn is_syntax(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']' | ';') || character.is_alphanumeric()
}

fn after_filler(text: &str) -> &str {
    text.trim_start_matches(|character| !is_syntax(character))
}

fn is_unfinished_name(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim_start().is_empty()
}

/// A property's name in capitals. Old files spell `AB` as `AddBlack`, and typed ones as `ab`.
fn id(name: &str) -> Cow<'_, str> {
    match name.bytes().filter(u8::is_ascii_uppercase).count() {
        capitals if capitals == name.len() => name.into(),
        capitals if capitals == 0 || name.len() == 2 => name.to_ascii_uppercase().into(),
        _ => name.chars().filter(char::is_ascii_uppercase).collect(),
    }
}

/// Where a game opens, as against a parenthesis in the text around it.
pub fn start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(offset, _)| offset).find(|&offset| {
        let inside = text[offset + 1..].trim_start();
        match inside.strip_prefix(';').map(str::trim_start) {
            Some(node) => {
                node.starts_with([';', '(', ')']) || property_name(after_filler(node)).is_some()
            }
            None => {
                inside.starts_with("((((")
                    || begins_with_move(inside)
                    || property_name(inside).is_some_and(|name| name.len() == 2)
            }
        }
    })
}

/// Whether `text` begins with a move such as `B[hh]`.
pub fn begins_with_move(text: &str) -> bool {
    match text.as_bytes() {
        [b'B' | b'W' | b'b' | b'w', b'[', x, y, b']', ..] => {
            x.is_ascii_alphabetic() && y.is_ascii_alphabetic()
        }
        _ => false,
    }
}

/// The letters that `text` begins with, if a value follows them.
fn property_name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (!name.is_empty() && rest.trim_start().starts_with('[')).then_some(name)
}

/// Where the value that `text` begins with is closed. Some programs do not escape `]` in text, so
/// there the first one may not be the end.
fn value_end(text: &str, name: &str) -> Option<usize> {
    let first = next_bracket(text, 1)?;
    if NOT_TEXT.iter().any(|id| name.eq_ignore_ascii_case(id)) {
        return Some(first);
    }
    if let Some(end) = balanced_end(text, first) {
        return Some(end);
    }
    // The end is then the first `]` that SGF follows, unless that would swallow a move.
    let is_comment = ["C", "GC"].iter().any(|id| name.eq_ignore_ascii_case(id));
    let mut end = first;
    while !goes_on_as_sgf(&text[end + 1..]) {
        let Some(next) = next_bracket(text, end + 1) else {
            return if is_comment { None } else { Some(first) };
        };
        let between = &text[end + 1..=next];
        if holds_move(between) || (!is_comment && between.contains(['[', ';', '(', '\n'])) {
            break;
        }
        end = next;
    }
    Some(end)
}

/// The first `]` from `start` on that is not escaped.
fn next_bracket(text: &str, mut start: usize) -> Option<usize> {
    loop {
        let at = start + memchr::memchr2(b'\\', b']', text.as_bytes().get(start..)?)?;
        if text.as_bytes()[at] == b']' {
            return Some(at);
        }
        start = at + 2;
    }
}

/// The end of a value such as `[North[3d]]`, whose `first` bracket closes one inside it. In correct
/// SGF there is none, since each later `]` has its own `[`.
fn balanced_end(text: &str, first: usize) -> Option<usize> {
    let opened = |part: &str| part.matches('[').count();
    let mut depth = opened(&text[..first]) - 1;
    let reach = &text[..text.floor_char_boundary(first + BRACKET_REACH)];
    let mut end = first;
    while depth > 0 {
        let next = next_bracket(reach, end + 1)?;
        let between = &text[end + 1..=next];
        if holds_move(between) {
            return None;
        }
        depth = depth + opened(between) - 1;
        end = next;
    }
    (end > first && goes_on_as_sgf(&text[end + 1..])).then_some(end)
}

fn goes_on_as_sgf(text: &str) -> bool {
    let text = text.trim_start();
    // Within a line, punctuation more likely belongs to a comment, as in `[1]. (See below)`.
    let node = after_filler(text).strip_prefix(';').map(str::trim_start);
    text.is_empty()
        || text.starts_with([';', '(', ')', '['])
        || property_name(text).is_some()
        || node.and_then(property_name).is_some()
        || ends_game(after_filler(text))
}

/// Whether only closing parentheses come before the end of the text or the next tree.
fn ends_game(text: &str) -> bool {
    let after = text.trim_start_matches(|c: char| c == ')' || c.is_whitespace());
    text.starts_with(')') && (after.is_empty() || after.starts_with("(;"))
}

/// Whether `text`, which ends in a `]`, ends in a node's move.
fn holds_move(text: &str) -> bool {
    text.rsplit_once(';').is_some_and(|(_, node)| begins_with_move(node.trim_start()))
}
