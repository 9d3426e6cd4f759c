//! A line as tokens. Punctuation only parts them, and `(…)`, `{…}` and `# …` are left out.

use std::borrow::Cow;

use ai_api::{Cell, Rules, Side, notation};

use super::words;
use crate::details::read_result;

/// The most moves that are kept of a game. It is more than the largest board holds with a pass
/// between its stones, so a longer line still fails when it is played.
pub const MAX_MOVES: usize = 2 * Rules::MAX_SIDE as usize * Rules::MAX_SIDE as usize + 3;
/// Enough tokens for each move, its number and its colour.
const MAX_TOKENS: usize = 3 * MAX_MOVES;
const MAX_NUMBER_DIGITS: usize = 3;
const PASS: &str = "pass";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Cell(Cell),
    /// One column or several, depending on the board's width.
    Digits,
    /// `3.` or `3)`. A reply, `3...`, is the second move of a numbered pair.
    MoveNumber {
        number: u32,
        is_reply: bool,
    },
    Colour(Side),
    Swap,
    /// The winner in `1-0` or `B+R`, or `None` for a draw.
    Result(Option<Side>),
    Word,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

#[derive(Default)]
pub struct Tokens<'a> {
    pub list: Vec<Token<'a>>,
    /// Something in brackets was left out.
    pub has_remark: bool,
    /// A bracket is not closed on this line.
    pub has_open_remark: bool,
}

impl Token<'_> {
    pub fn is_cell(&self) -> bool {
        matches!(self.kind, Kind::Cell(_))
    }

    /// Whether this is a word such as `jj7`.
    pub fn is_damaged_cell(&self) -> bool {
        self.kind == Kind::Word
            && self.text.starts_with(char::is_alphabetic)
            && self.text.contains(char::is_numeric)
    }

    pub fn is_move_number(&self) -> bool {
        matches!(self.kind, Kind::MoveNumber { .. })
    }

    pub fn is_colour(&self) -> bool {
        matches!(self.kind, Kind::Colour(_))
    }
}

impl<'a> Tokens<'a> {
    pub fn of(line: &'a str) -> Tokens<'a> {
        let mut tokens = Tokens::default();
        let mut rest = without_comment(line).trim();
        while !rest.is_empty() && tokens.list.len() < MAX_TOKENS {
            let (plain, bracketed) = rest.split_at(rest.find(['(', '{']).unwrap_or(rest.len()));
            tokens.add_words(plain);
            if bracketed.is_empty() {
                break;
            }
            let Some(after) = after_remark(bracketed) else {
                tokens.has_open_remark = true;
                tokens.push(Kind::Word, bracketed);
                break;
            };
            tokens.has_remark = true;
            rest = after;
        }
        tokens
    }

    fn push(&mut self, kind: Kind, text: &'a str) {
        if self.list.len() < MAX_TOKENS {
            self.list.push(Token { kind, text });
        }
    }

    fn add_words(&mut self, text: &'a str) {
        let words = text.split(parts_words).filter(|word| word.contains(char::is_alphanumeric));
        for word in words.take(MAX_TOKENS) {
            if let Some(winner) = result(word) {
                self.push(Kind::Result(winner), word);
            } else if word.contains(char::is_alphabetic) {
                self.add_lettered(word);
            } else {
                self.add_numeric(word, word.len() == text.len());
            }
        }
    }

    /// Adds a word such as `4453`, `3.`, `3.4` or `4-4-5`. A date, a time or a score stays a word.
    fn add_numeric(&mut self, word: &'a str, is_alone: bool) {
        let bare = word.trim_start_matches(['>', '*', '•']).trim_end_matches(['!', '?', '*']);
        let (digits, after) = split_digits(bare);
        let numbered = move_number(digits, after);
        let groups = || bare.split(|c: char| !c.is_numeric()).filter(|group| !group.is_empty());
        if digits.is_empty() {
            self.push(Kind::Word, word);
        } else if let Some((number, "")) = numbered {
            self.push(number, digits);
        } else if after.is_empty() || after == "." {
            self.push(Kind::Digits, digits);
        } else if groups().all(|group| group.len() == 1) && groups().nth(2).is_some() {
            for group in groups().take(MAX_TOKENS) {
                self.push(Kind::Digits, group);
            }
        } else if let Some((number, column)) = numbered
            && column.len() == 1
            && is_digits(column)
            && !after.starts_with(':')
            && !is_alone
        {
            self.push(number, digits);
            self.push(Kind::Digits, column);
        } else {
            self.push(Kind::Word, word);
        }
    }

    /// Adds a word such as `h8i9`, `12.h8!`, `B:h8` or `h8→i9`. One with too few cells stays a
    /// word.
    fn add_lettered(&mut self, word: &'a str) {
        let start = self.list.len();
        let mut rest = word;
        while let Some((chunk, after)) = next_chunk(rest)
            && self.list.len() < MAX_TOKENS
        {
            match move_number(chunk, after) {
                Some((number, _)) => self.push(number, chunk),
                None => self.add_chunk(chunk),
            }
            rest = after;
        }
        let parts = &self.list[start..];
        let cells = parts.iter().filter(|part| part.is_cell()).count();
        let has_stranger = parts.iter().any(|part| part.kind == Kind::Word)
            || parts.last().is_some_and(|last| last.kind == Kind::Digits && cells > 0);
        if has_stranger && cells < 2 && parts.len() > 1 && !parts[0].is_move_number() {
            self.list.truncate(start);
            self.push(Kind::Word, word);
        }
    }

    /// Adds a run of letters and digits with no punctuation between them.
    fn add_chunk(&mut self, chunk: &'a str) {
        if is_digits(chunk) {
            return self.push(Kind::Digits, chunk);
        }
        if let Some(side) = words::colour(chunk) {
            return self.push(Kind::Colour(side), chunk);
        }
        if words::is(words::SWAP, chunk) {
            return self.push(Kind::Swap, chunk);
        }
        let start = self.list.len();
        let mut rest = chunk;
        // The colour of `Bh8`.
        if let [b'B' | b'W', b'a'..=b'z', b'1'..=b'9', ..] = chunk.as_bytes()
            && let Some(side) = words::colour(&chunk[..1])
        {
            self.push(Kind::Colour(side), &chunk[..1]);
            rest = &chunk[1..];
        }
        while let Some((cell, after)) = split_cell_or_pass(rest) {
            self.push(Kind::Cell(cell), &rest[..rest.len() - after.len()]);
            rest = after;
        }
        if rest.is_empty() {
            return;
        }
        if self.list.len() < start + 2 {
            self.list.truncate(start);
            rest = chunk;
        }
        self.push(Kind::Word, rest);
    }
}

/// Each line that is not blank, with its number. The full-width characters of East Asian keyboards
/// become ASCII, except in `#` lines, which hold names.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let narrow = |c| match c {
        '！'..='～' => char::from(b'!' + (u32::from(c) - u32::from('！')) as u8),
        _ => c,
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.map(move |(number, line)| {
        if line.is_ascii() || line.trim_start().starts_with('#') {
            (number, Cow::Borrowed(line))
        } else {
            (number, Cow::Owned(line.chars().map(narrow).collect()))
        }
    })
}

pub fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

/// What follows the bracket that closes the one that `text` begins with.
fn after_remark(text: &str) -> Option<&str> {
    let (open, close) = if text.starts_with('(') { ('(', ')') } else { ('{', '}') };
    let mut depth = 0_usize;
    for (at, character) in text.char_indices() {
        if character == open {
            depth += 1;
        } else if character == close {
            depth -= 1;
            if depth == 0 {
                return Some(&text[at + 1..]);
            }
        }
    }
    None
}

/// Whether `c` parts words, even numbers. Other punctuation between digits may belong to a date.
fn parts_words(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace() || ",;|\"'`[]“”«»、。\u{200b}\u{1a}".contains(c))
}

fn result(word: &str) -> Option<Option<Side>> {
    match word.split_once('+') {
        Some((colour @ ("B" | "W"), how)) if how.chars().all(char::is_alphabetic) => {
            Some(words::colour(colour))
        }
        _ => read_result(word.trim_end_matches('.')),
    }
}

/// The first run of letters and digits of one script, and what follows it.
fn next_chunk(text: &str) -> Option<(&str, &str)> {
    let text = &text[text.find(char::is_alphanumeric)?..];
    let is_ascii = text.as_bytes()[0].is_ascii();
    let end = text.find(|c: char| !c.is_alphanumeric() || c.is_ascii() != is_ascii);
    Some(text.split_at(end.unwrap_or(text.len())))
}

/// The move number that `digits` are, if `after` begins with its mark, and what follows the mark.
fn move_number<'a>(digits: &str, after: &'a str) -> Option<(Kind, &'a str)> {
    if !is_digits(digits) || digits.len() > MAX_NUMBER_DIGITS {
        return None;
    }
    let rest = after.strip_prefix(['.', ')', ':', '…'])?.trim_start_matches(['.', '…']);
    let is_reply = after.len() - rest.len() > 1;
    Some((Kind::MoveNumber { number: digits.parse().ok()?, is_reply }, rest))
}

pub fn split_cell_or_pass(text: &str) -> Option<(Cell, &str)> {
    if text.get(..PASS.len()).is_some_and(|start| start.eq_ignore_ascii_case(PASS)) {
        return Some((Cell::PASS, &text[PASS.len()..]));
    }
    notation::split_cell(text)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
