//! The grammar of one line of a move list.
//!
//! ```text
//! line   = set-up moves | field | [label ":"] moves | ending | prose
//! moves  = { [move-number] [colour] (cell | columns) ["swap"] } [ending] [remark]
//! ending = "1-0" | "0-1" | "1/2-1/2" | colour ("wins" | "loses" | "resigns") | "draw"
//! ```
//!
//! A remark is any words after the last cell. Columns take none, since any text may hold digits.

use ai_api::Cell;
use inarow_game::{Ending, Reason};

use super::fields::Field;
use super::tokens::{Kind, Token, Tokens, split_cell_or_pass, without_comment};
use super::words;

const SIDES: &[&str] = &["first", "second"];
/// The fewest digits after a label that are columns. Fewer are more likely a count, as in `Moves:
/// 42`.
pub const LEAST_LABELLED_COLUMNS: usize = 3;

pub enum Line<'a> {
    /// A set-up such as `first=h8,i9 second=j7 turn=first`, with the moves that follow it.
    SetUp(&'a str, Moves<'a>),
    Field(Field),
    Moves(Moves<'a>),
    Ending(Ending),
    /// A line that begins like moves, but may as well be a sentence or a date.
    Unsure(Unsure<'a>),
    /// A bracket is not closed, so the remark would pass for moves on the next line.
    OpenRemark,
    Prose,
}

#[derive(Default)]
pub struct Moves<'a> {
    /// The moves' tokens. A word among them refuses their game.
    pub tokens: Vec<Token<'a>>,
    /// The ending, whose winner is a colour: Black is the first side.
    pub ending: Option<Ending>,
    /// Some of the line's text is left out.
    pub has_remark: bool,
    /// A label says that a game begins here.
    pub is_labelled: bool,
}

pub struct Unsure<'a> {
    /// The first thing on the line that is not a move.
    pub word: &'a str,
    /// The cell that the line begins with.
    pub cell: Option<Cell>,
    pub begins_with_digit: bool,
}

impl Moves<'_> {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        cells_of(&self.tokens)
    }

    pub fn has_cells(&self) -> bool {
        self.cells().next().is_some()
    }
}

pub fn cells_of(tokens: &[Token]) -> impl Iterator<Item = Cell> {
    tokens.iter().filter_map(|token| match token.kind {
        Kind::Cell(cell) => Some(cell),
        _ => None,
    })
}

impl<'a> Line<'a> {
    /// Parses a line that is not blank, a comment or a link.
    pub fn parse(text: &'a str) -> Line<'a> {
        let text = without_comment(text).trim();
        if let Some((set_up, rest)) = split_set_up(text) {
            let Tokens { list, has_remark, .. } = Tokens::of(rest);
            return Line::SetUp(set_up, Moves { tokens: list, has_remark, ..Moves::default() });
        }
        if let Some(field) = Field::on(text) {
            return Line::Field(field);
        }
        let labelled = text.split_once([':', '=']).and_then(|(label, rest)| labelled(label, rest));
        labelled.unwrap_or_else(|| unlabelled(Tokens::of(text)))
    }
}

pub fn has_moves(line: &str) -> bool {
    matches!(Line::parse(line), Line::Moves(_))
}

/// A line's set-up and the rest of it. `None` for any other line, such as “first=Ann”.
pub fn split_set_up(line: &str) -> Option<(&str, &str)> {
    let line = without_comment(line).trim_start();
    let is_part = |word: &str| match word.split_once('=') {
        Some((name, stones)) if words::is(SIDES, name) => split_cell_or_pass(stones).is_some(),
        Some((name, side)) => name.eq_ignore_ascii_case("turn") && words::is(SIDES, side),
        None => false,
    };
    let words = line.split_inclusive(char::is_whitespace);
    let parts = words.take_while(|word| word.contains('=') || word.trim().is_empty());
    let (set_up, rest) = line.split_at(parts.map(str::len).sum());
    set_up.split_whitespace().any(is_part).then_some((set_up, rest))
}

/// Parses the rest of a line, if its label is a known one.
fn labelled<'a>(label: &'a str, rest: &'a str) -> Option<Line<'a>> {
    let label = Tokens::of(label).list;
    let is = |known, token: &Token| words::is(known, token.text);
    let mut tokens = Tokens::of(rest);
    match label[..] {
        [word] if is(words::RESULT, &word) => return Some(ending_alone(&tokens.list)),
        [word, digits] if is(words::MOVE, &word) && digits.kind == Kind::Digits => {
            let kind = Kind::MoveNumber { number: digits.text.parse().ok()?, is_reply: false };
            tokens.list.insert(0, Token { kind, ..digits });
            return Some(unlabelled(tokens));
        }
        _ => {}
    }
    let names_moves = |token: &Token| is(words::MOVES, token) || is(words::GAME, token);
    let is_wholly_known = label.iter().any(names_moves)
        && label.iter().all(|it| names_moves(it) || is(words::MOVE, it) || it.kind == Kind::Digits);
    let is_title = label.iter().any(|token| is(words::GAME, token))
        && !label.iter().any(|token| token.is_colour() || token.is_cell());
    if !is_wholly_known && !is_title {
        return None;
    }
    let mut moves = match unlabelled(tokens) {
        Line::Moves(moves) => moves,
        line @ (Line::Unsure(_) | Line::OpenRemark) if is_wholly_known => return Some(line),
        _ => return Some(Line::Prose),
    };
    let digits = moves.tokens.iter().filter(|token| token.kind == Kind::Digits);
    let columns: usize = digits.map(|token| token.text.len()).sum();
    let are_moves = if is_wholly_known {
        moves.has_cells() || columns >= LEAST_LABELLED_COLUMNS
    } else {
        moves.cells().count() > 1
    };
    if !are_moves {
        return Some(Line::Unsure(Unsure {
            word: rest.trim(),
            cell: None,
            begins_with_digit: true,
        }));
    }
    moves.is_labelled = true;
    moves.has_remark |= !is_wholly_known;
    Some(Line::Moves(moves))
}

fn unlabelled(tokens: Tokens) -> Line {
    let Tokens { mut list, has_remark, has_open_remark } = tokens;
    if has_open_remark
        && list.iter().all(|it| it.kind != Kind::Word || it.text.starts_with(['(', '{']))
    {
        return Line::OpenRemark;
    }
    let has_cells = list.iter().any(Token::is_cell);
    if has_cells {
        number_cells(&mut list);
    } else {
        end_in_column(&mut list);
    }
    let Some(last_move) = list.iter().rposition(|token| is_move(token, has_cells)) else {
        return without_moves(&list);
    };
    // What follows at once and looks like a mistyped move is an error, not a remark.
    let after = &list[last_move + 1..];
    let is_damaged = after.first().is_some_and(is_damaged_move) && split_ending(after).0.is_none();
    let tail = list.split_off(last_move + 1 + usize::from(is_damaged));
    disown_strays(&mut list);
    let (ending, remark) = split_ending(&tail);
    let remark_word = remark.iter().find(|token| !is_about_the_end(token));

    if !are_surely_moves(&list, remark, has_cells) {
        let first = list[0];
        let stranger = list.iter().find(|token| token.kind == Kind::Word).or(remark_word);
        return match stranger {
            Some(word) if is_move(&first, has_cells) || may_hold_moves(first.text) => {
                unsure(first, word.text)
            }
            _ => Line::Prose,
        };
    }
    if !has_cells && let Some(word) = remark_word {
        list.push(Token { kind: Kind::Word, ..*word });
    }
    let has_remark = has_remark || !remark.is_empty();
    Line::Moves(Moves { tokens: list, ending, has_remark, is_labelled: false })
}

fn is_move(token: &Token, among_cells: bool) -> bool {
    if among_cells { token.is_cell() } else { token.kind == Kind::Digits }
}

/// Whether a line is moves, even damaged ones, and not a sentence: it has no unknown word, or
/// begins with a numbered move or with two moves, or has more cells than words.
fn are_surely_moves(body: &[Token], remark: &[Token], has_cells: bool) -> bool {
    let is_word = |token: &&Token| token.kind == Kind::Word;
    let strays = body.iter().filter(is_word).count();
    let remark_words = remark.iter().filter(|token| !is_about_the_end(token)).count();
    let opening = Vec::from_iter(body.iter().take_while(|token| !is_word(token)));
    let opening_moves = opening.iter().filter(|token| is_move(token, has_cells)).count();
    if strays + remark_words == 0 || (opening_moves > 0 && body[0].is_move_number()) {
        true
    } else if has_cells {
        opening_moves > 1 || cells_of(body).count() > strays + remark_words
    } else {
        // Numbers before a word are as likely a table's row.
        opening_moves > 1 && strays > 0
    }
}

fn without_moves<'a>(tokens: &[Token<'a>]) -> Line<'a> {
    match *tokens {
        [number, word, ..] if number.is_move_number() && word.is_damaged_cell() => {
            let tokens = vec![number, Token { kind: Kind::Word, ..word }];
            Line::Moves(Moves { tokens, ..Moves::default() })
        }
        [first] if first.is_move_number() => unsure(first, first.text),
        [first, ..] if first.kind == Kind::Word && may_hold_moves(first.text) => {
            unsure(first, first.text)
        }
        _ => ending_alone(tokens),
    }
}

fn unsure<'a>(first: Token, word: &'a str) -> Line<'a> {
    let begins_with_digit = first.text.starts_with(|c: char| c.is_ascii_digit());
    Line::Unsure(Unsure { word, cell: cells_of(&[first]).next(), begins_with_digit })
}

fn ending_alone<'a>(tokens: &[Token]) -> Line<'a> {
    match split_ending(tokens) {
        (Some(ending), []) => Line::Ending(ending),
        _ => Line::Prose,
    }
}

/// The ending that `tokens` begin with, if any, and the tokens after it.
fn split_ending<'t, 'a>(tokens: &'t [Token<'a>]) -> (Option<Ending>, &'t [Token<'a>]) {
    let ending = |winner, reason| Some(Ending { winner, reason, remark: None });
    match tokens {
        [and, rest @ ..] if and.text.eq_ignore_ascii_case("and") => match split_ending(rest) {
            (None, _) => (None, tokens),
            found => found,
        },
        [Token { kind: Kind::Result(winner), .. }, rest @ ..] => (ending(*winner, None), rest),
        [word, rest @ ..] if words::is(words::DRAW, word.text) => (ending(None, None), rest),
        [Token { kind: Kind::Colour(colour), .. }, verb, rest @ ..] => {
            let other = !*colour;
            if words::is(words::WINS, verb.text) {
                (ending(Some(*colour), None), rest)
            } else if words::is(words::LOSES, verb.text) {
                (ending(Some(other), None), rest)
            } else if words::is(words::RESIGNS, verb.text) {
                (ending(Some(other), Some(Reason::Resignation)), rest)
            } else {
                (None, tokens)
            }
        }
        _ => (None, tokens),
    }
}

/// Whether a token is a known word that names no winner, as in “k6 resigns”, or a last move number
/// with no move yet.
fn is_about_the_end(token: &Token) -> bool {
    let known = [words::WINS, words::LOSES, words::RESIGNS, words::UNFINISHED, words::SWAP];
    token.is_move_number() || known.iter().any(|known| words::is(known, token.text))
}

/// Whether a token is like `jj7`, or is a letter that has lost its number.
fn is_damaged_move(token: &Token) -> bool {
    let is_letter = token.text.chars().count() == 1 && token.text.starts_with(char::is_alphabetic);
    token.is_damaged_cell() || is_letter
}

/// Whether a word is like `jj7` or `445x3`, and not a date or a time.
fn may_hold_moves(word: &str) -> bool {
    word.contains(char::is_alphabetic)
        && word.contains(char::is_numeric)
        && word.chars().all(char::is_alphanumeric)
}

/// Makes a move number of each bare number that stands before a move.
fn number_cells(tokens: &mut [Token]) {
    for at in 1..tokens.len() {
        let begins_move = tokens[at].is_cell() || tokens[at].is_colour();
        let before = &mut tokens[at - 1];
        if begins_move
            && before.kind == Kind::Digits
            && let Ok(number) = before.text.parse()
        {
            before.kind = Kind::MoveNumber { number, is_reply: false };
        }
    }
}

/// Makes a column of the last number in `4 4 5 3.` or `445.`, whose full stop ends a sentence.
fn end_in_column(tokens: &mut [Token]) {
    let Some((last, earlier)) = tokens.split_last_mut() else { return };
    let is_list = !earlier.is_empty() || last.text.len() >= LEAST_LABELLED_COLUMNS;
    if last.is_move_number() && is_list && !earlier.iter().any(Token::is_move_number) {
        last.kind = Kind::Digits;
    }
}

/// Makes a word of each token that has no place amid these moves.
fn disown_strays(tokens: &mut [Token]) {
    let has_cells = tokens.iter().any(Token::is_cell);
    // Colours stand before the moves from the first on, or else name the choice of a swap.
    let is_coloured = tokens.iter().find(|it| !it.is_move_number()).is_some_and(Token::is_colour);
    let last = tokens.len() - 1;
    let mut follows_swap = false;
    for (at, token) in tokens.iter_mut().enumerate() {
        match token.kind {
            Kind::Colour(_) if follows_swap && !is_coloured => token.kind = Kind::Swap,
            Kind::Colour(_) if !is_coloured || at == last => token.kind = Kind::Word,
            Kind::Digits if has_cells => token.kind = Kind::Word,
            // `Red: 1523` is more likely a rating.
            Kind::Digits if is_coloured && token.text.len() > 1 => token.kind = Kind::Word,
            Kind::Result(_) => token.kind = Kind::Word,
            _ => {}
        }
        follows_swap = token.kind == Kind::Swap;
    }
}
