//! One line of a move list: a header, moves, or text to pass over.

use ai_api::{Cell, Rules, Side};

use crate::record::details::read_result;

/// More than the largest board holds with a pass between its stones, so that a longer line still
/// fails when it is played.
pub const MAX_MOVES: usize = 2 * Rules::MAX_SIDE as usize * Rules::MAX_SIDE as usize + 3;
/// Each move with its number, and some words around them.
const MAX_WORDS: usize = 3 * MAX_MOVES;
const SIDES: [&str; 2] = ["first", "second"];
const PASS: &str = "pass";
const UNFINISHED: &str = "*";
/// Fewer moves than this among other words are more likely a remark.
pub const LEAST_AMONG_WORDS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    Cell(Cell),
    /// One column or several, depending on the board's width.
    Digits(&'a str),
    MoveNumber(u32),
    Word(&'a str),
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }

    /// No run of columns has a 0 in it.
    fn is_year(&self) -> bool {
        matches!(self, Token::Digits(digits) if digits.len() > 2 && digits.contains('0'))
    }
}

/// The key and the value of `# key: value`.
pub fn header(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.trim_start().strip_prefix('#')?.split_once(':')?;
    Some((key.trim(), value.trim()))
}

/// A line such as `first=h8,i9 second=j7 turn=first k6`.
pub struct SetUpLine<'a> {
    pub set_up: &'a str,
    pub moves: Vec<Token<'a>>,
}

impl<'a> SetUpLine<'a> {
    /// The stones and the moves together.
    pub fn cells(self) -> Vec<Token<'a>> {
        let stones = self.set_up.split('=').flat_map(tokens).take(MAX_WORDS);
        stones.chain(self.moves).collect()
    }
}

/// `None` for any other line, such as “first=Ann”.
pub fn set_up(line: &str) -> Option<SetUpLine<'_>> {
    let line = line.split('#').next()?.trim_start();
    let is_one_of =
        |word: &str, names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(word));
    let is_part = |word: &str| match word.split_once('=') {
        Some((name, stones)) if is_one_of(name, &SIDES) => split_cell(stones).is_some(),
        Some((name, side)) => is_one_of(name, &["turn"]) && is_one_of(side, &SIDES),
        None => false,
    };
    let words = line.split_inclusive(char::is_whitespace);
    let parts = words.take_while(|word| word.contains('=') || word.trim().is_empty());
    let (set_up, moves) = line.split_at(parts.map(str::len).sum());
    set_up.split_whitespace().any(is_part).then(|| SetUpLine { set_up, moves: tokens(moves) })
}

/// The moves on a line, or none if it is prose. A word stays among them where it is more likely a
/// damaged move than a remark, so that the game is refused and not read short.
pub fn moves(line: &str) -> Vec<Token<'_>> {
    let only_passes = || line.split_whitespace().all(|word| word.eq_ignore_ascii_case(PASS));
    if !line.bytes().any(|byte| byte.is_ascii_digit()) && !only_passes() {
        return Vec::new();
    }
    let mut tokens = tokens(line);
    if tokens.iter().any(|token| matches!(token, Token::Cell(_))) {
        number_moves(&mut tokens);
    }
    if tokens.iter().all(|token| token.word().is_none()) {
        return if count_moves(&tokens) > 0 { tokens } else { Vec::new() };
    }
    let core = without_label_and_remark(&tokens);
    if !core.is_empty() && are_moves(core, &tokens) { core.to_vec() } else { Vec::new() }
}

/// The result that a line ends in, and whether that is all it says.
pub fn result(line: &str) -> Option<(Option<Side>, bool)> {
    let mut words = line.split('#').next()?.split(separates).filter(|word| !word.is_empty());
    Some((read_result(words.next_back()?)?, words.next().is_none()))
}

/// Whether a line of moves says more than its moves.
pub fn has_remark(line: &str) -> bool {
    let mut words = line.split('#').next().unwrap_or_default().split(|c: char| !c.is_alphabetic());
    words.any(|word| word.chars().nth(1).is_some() && !word.eq_ignore_ascii_case(PASS))
        || outside_comments(line).nth(1).is_some()
}

/// The middle of “Moves: h8 i9 j7 and Black resigned”.
fn without_label_and_remark<'t, 'a>(line: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_label = |token: &Token| token.word().is_some_and(|word| word.ends_with(':'));
    let is_plain = |word: &str| word.len() > 1 && !word.contains(char::is_numeric);
    let rest = &line[line.iter().rposition(is_label).map_or(0, |label| label + 1)..];
    let remark = rest.iter().rev().take_while(|token| token.word().is_some_and(is_plain));
    &rest[..rest.len() - remark.count()]
}

/// Whether `core`, which is part of `line`, is moves, even damaged ones, and not a sentence.
fn are_moves(core: &[Token], line: &[Token]) -> bool {
    if let [Token::Word(word)] = core {
        return is_damaged_moves(word, line.len() == 1);
    }
    let years = core.iter().filter(|token| token.is_year()).count();
    let strangers = years + core.iter().filter_map(Token::word).count();
    let numbered = matches!(core, [Token::MoveNumber(_), Token::Cell(_) | Token::Digits(_), ..]);
    // “j7 k6 resigns” and “h4 wins”, but not “h4 was the mistake”.
    let leading = matches!(line, [Token::Cell(_), Token::Cell(_), ..] | [Token::Cell(_), _]);
    if leading || (numbered && years == 0) {
        true
    } else if strangers == 0 {
        count_moves(core) >= LEAST_AMONG_WORDS
    } else {
        core.len() - strangers > line.iter().filter_map(Token::word).count() + years
    }
}

pub fn count_moves(tokens: &[Token]) -> usize {
    let count = |token: &Token| match token {
        Token::Cell(_) => 1,
        Token::Digits(digits) => digits.len(),
        Token::MoveNumber(_) | Token::Word(_) => 0,
    };
    tokens.iter().map(count).sum()
}

/// Among cells, a bare number before one can only be a move number.
fn number_moves(tokens: &mut [Token]) {
    for at in 1..tokens.len() {
        if let [Token::Digits(digits), Token::Cell(_)] = tokens[at - 1..=at]
            && let Ok(number) = digits.parse()
        {
            tokens[at - 1] = Token::MoveNumber(number);
        }
    }
}

/// `h8i9jj7` or `445x3`, or `jj7` on a line of its own.
fn is_damaged_moves(word: &str, alone: bool) -> bool {
    let two_cells = split_cell(word).and_then(|(_, rest)| split_cell(rest)).is_some();
    let (digits, rest) = split_digits(word);
    let columns = digits.len() > 2 && !digits.contains('0') && !rest.starts_with(['-', '.', '/']);
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let near_cell = letters.len() < word.len()
        && letters.chars().count() <= 2
        && letters.chars().all(char::is_alphabetic);
    two_cells || columns || (alone && near_cell)
}

fn separates(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || ",;|\"'`[]“”\u{200b}\u{1a}".contains(c))
}

pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let words = outside_comments(line).flat_map(|part| part.split(separates));
    let mut tokens = Vec::new();
    for word in words.filter(|word| !["", UNFINISHED].contains(word) && read_result(word).is_none())
    {
        let before = tokens.len();
        if split_word(word, &mut tokens).is_none() {
            tokens.truncate(before);
            tokens.push(Token::Word(word));
        }
        if tokens.len() >= MAX_WORDS {
            break;
        }
    }
    tokens
}

/// The parts of a line before `#`, and outside `(…)` and `{…}`.
fn outside_comments(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split('#').next().unwrap_or_default().split(['(', '{']);
    parts.enumerate().map(|(index, part)| match part.split_once([')', '}']) {
        Some((_, after)) if index > 0 => after,
        _ => part,
    })
}

/// `h8i9`, `h8-i9`, `12.h8!`, `4453`, `4-4-5` or `3.`; `None` for any other word.
fn split_word<'a>(word: &'a str, tokens: &mut Vec<Token<'a>>) -> Option<()> {
    // A mail program's quoting, or a list's bullet.
    if word.chars().all(|c| ">-–—•".contains(c)) {
        return Some(());
    }
    if word.len() > 3 && word.split('-').all(|part| part.len() == 1 && is_digits(part)) {
        tokens.extend(word.split('-').take(MAX_MOVES).map(Token::Digits));
        return Some(());
    }
    let (digits, after) = split_digits(word);
    let mut rest = word;
    if let Some(after) =
        after.strip_prefix(['.', ')', ':']).filter(|_| (1..=3).contains(&digits.len()))
    {
        // Not the time of day.
        if word[digits.len()..].starts_with(':') && after.starts_with(|c: char| c.is_ascii_digit())
        {
            return None;
        }
        tokens.push(Token::MoveNumber(digits.parse().ok()?));
        rest = after.trim_start_matches('.');
    }
    rest = rest.trim_end_matches(['.', '!', '?']);
    if is_digits(rest) {
        tokens.push(Token::Digits(rest));
        return Some(());
    }
    while !rest.is_empty() && tokens.len() < MAX_WORDS {
        let (cell, after) = split_cell(rest)?;
        tokens.push(Token::Cell(cell));
        rest = after.trim_start_matches(['-', '–', '!', '?']);
    }
    Some(())
}

pub fn split_cell(text: &str) -> Option<(Cell, &str)> {
    if text.get(..PASS.len()).is_some_and(|start| start.eq_ignore_ascii_case(PASS)) {
        return Some((Cell::PASS, &text[PASS.len()..]));
    }
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let (digits, rest) = split_digits(&text[1..]);
    Some((Cell::new(letter - b'a', digits.parse::<u8>().ok()?.checked_sub(1)?), rest))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
