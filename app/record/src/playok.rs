//! PlayOK's records: PGN's tags, then numbered moves. The tags and the result name seats, and
//! the colours are chosen in the course of the opening.

use std::iter::from_fn;

use ai_api::{BySide, Cell, Side};
use inarow_game::{Clock, NodeId, TimeControl};
use itertools::Itertools;

use super::details::{read_result, read_seconds};
use super::moves::split_cell_or_pass;
use super::replay::{Replay, usual_rules};
use super::{
    Contents, FileError, MoveError, Options, Record, Result, RulesHint, Warning, append, label,
    quote, remark,
};

const GAME_TYPE: &str = "GameType";
const GOMOKU: &str = "61";
const USUAL_SIZE: &str = "15";
const SEATS: BySide<&str> = BySide::new("Black", "White");
const SKIP: &str = "--";
const UNFINISHED: &str = "*";
/// Swap2's longest opening. By its end each seat has its colour.
const OPENING_STONES: usize = 5;
/// The most tags of one game, so that looking one up stays quick.
const MAX_TAGS: usize = 64;
/// Tags that SGF has a property for. Any other goes into its game comment.
const PROPERTIES: [(&str, &str); 3] = [("Event", "EV"), ("Site", "PC"), ("Round", "RO")];

/// A seat, known by the side that it would be if nobody swapped.
type Seat = Side;

#[derive(Clone, Copy)]
enum Token<'a> {
    Tag(&'a str, &'a str),
    Comment(&'a str),
    Word(&'a str),
}

pub fn start(text: &str) -> Option<usize> {
    text.match_indices('[').map(|(at, _)| at).find(|&at| {
        let name = text[at + 1..].split_at_checked(GAME_TYPE.len());
        name.is_some_and(|(name, rest)| {
            name.eq_ignore_ascii_case(GAME_TYPE) && rest.trim_start().starts_with('"')
        })
    })
}

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    let mut tokens = tokens(text).peekable();

    let is_not_a_tag = |(_, token): &(usize, Token)| !matches!(token, Token::Tag(..));
    loop {
        for line in from_fn(|| tokens.next_if(is_not_a_tag)).map(|(line, _)| line).dedup() {
            contents.leave_out(line);
        }
        let mut tags = Tags::default();
        while let Some(&(line, Token::Tag(name, value))) = tokens.peek()
            && !tags.has(name)
            && tags.0.len() < MAX_TAGS
        {
            tags.0.push((line, name, value));
            tokens.next();
        }
        if tags.0.is_empty() {
            return Ok(contents);
        }
        let game = read_game(tags, from_fn(|| tokens.next_if(is_not_a_tag)), options.rules);
        if game.is_err() {
            while tokens.next_if(is_not_a_tag).is_some() {}
        }
        contents.add(game)?;
    }
}

/// A game's tags, each with its line, name and value.
#[derive(Default)]
struct Tags<'a>(Vec<(usize, &'a str, &'a str)>);

impl<'a> Tags<'a> {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(_, known, _)| known.eq_ignore_ascii_case(name))
    }

    /// Removes a tag, if `parse` understands it.
    fn take<T>(&mut self, name: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let at = self.0.iter().position(|(_, known, _)| known.eq_ignore_ascii_case(name))?;
        let value = parse(self.0[at].2)?;
        self.0.remove(at);
        Some(value)
    }

    fn take_replay(&mut self, hint: RulesHint) -> Result<Replay> {
        let line = self.0[0].0;
        let text = self.take(GAME_TYPE, Some).unwrap_or(GOMOKU);
        let mut fields = text.split(',').map(str::trim);
        if fields.next() != Some(GOMOKU) {
            return Err(FileError::OtherGameType { text: quote(text) }.at(line));
        }
        let usual = usual_rules(fields.next().unwrap_or(USUAL_SIZE));
        Ok(Replay::understood(usual.map_err(|error| error.at(line))?.with_exact(true), hint))
    }

    fn describe(mut self, record: &mut Record, black: Seat) {
        for seat in Side::BOTH {
            record.player_mut(side_of(seat, black)).name = self.take(SEATS[seat], label);
        }
        record.details_mut().date = self.take("Date", |date| label(&date.replace('.', "-")));
        let base_ms = self.take("TimeControl", |time| read_seconds(time).filter(|&it| it > 0));
        record.details_mut().time_control =
            base_ms.map(|base_ms| TimeControl::Clock(Clock { base_ms, increment_ms: 0 }));
        self.0.retain(|(_, _, value)| !["", "?", "-", UNFINISHED].contains(value));
        let mut unknown = Vec::new();
        for (name, id) in PROPERTIES {
            if let Some(text) = self.take(name, remark) {
                unknown.push((id.to_owned(), vec![text]));
            }
        }
        let others = self
            .0
            .iter()
            .filter_map(|(_, name, text)| remark(&format!("{name}: {text}")))
            .join("\n");
        if !others.is_empty() {
            unknown.push(("GC".to_owned(), vec![others]));
        }
        record.notes_mut(NodeId::ROOT).unknown = unknown;
    }
}

fn side_of(seat: Seat, black: Seat) -> Side {
    if seat == black { Side::First } else { Side::Second }
}

fn read_game<'a>(
    mut tags: Tags,
    tokens: impl Iterator<Item = (usize, Token<'a>)>,
    hint: RulesHint,
) -> Result<Record> {
    let mut table = Table { replay: tags.take_replay(hint)?, turns: 0, black: Side::First };
    let mut result = tags.take("Result", read_result);
    let mut comments = Vec::new();
    let mut closed = false;
    for (line, token) in tokens {
        let played = table.replay.played();
        match token {
            Token::Word(word) if word == UNFINISHED || read_result(word).is_some() => {
                result = read_result(word).or(result);
                closed = true;
                break;
            }
            Token::Word(word) => table.take_turn(word).map_err(|it| it.at(line, played))?,
            Token::Comment(text) => comments.extend(remark(text).map(|text| (played, text))),
            Token::Tag(..) => {}
        }
    }
    let mut record = table.replay.into_record();
    let nodes = Vec::from_iter([NodeId::ROOT].into_iter().chain(record.tree().main_line()));
    for (ply, text) in comments {
        append(&mut record.notes_mut(nodes[ply]).comment, "\n", &text);
    }
    if !closed && !record.is_over() {
        record.warn(Warning::CutShort);
    }
    if let Some(seat) = result {
        record.end_with(seat.map(|seat| side_of(seat, table.black)));
    }
    tags.describe(&mut record, table.black);
    Ok(record)
}

/// A game in progress. The seats take turns at stones, at choosing a colour, and at doing nothing.
struct Table {
    replay: Replay,
    turns: usize,
    black: Seat,
}

impl Table {
    fn take_turn(&mut self, mut word: &str) -> Result<(), MoveError> {
        if let Some((number, rest)) = word.split_once('.')
            && let Ok(written) = number.parse::<u32>()
        {
            // A word that was lost would exchange the seats.
            if written as usize != self.turns / 2 + 1 {
                return Err(MoveError::Misnumbered { written });
            }
            word = rest.trim_start_matches('.');
        }
        let seat = Side::at_ply(self.turns);
        let colour = Side::BOTH.into_iter().find(|&side| SEATS[side].eq_ignore_ascii_case(word));
        if word.is_empty() {
            return Ok(());
        }
        if let Some(colour) = colour {
            self.give(seat, colour)?;
        } else if let Some((cell, "")) = split_cell_or_pass(word)
            && cell != Cell::PASS
        {
            self.give(seat, self.replay.board.to_move())?;
            self.replay.play(cell)?;
        } else if word != SKIP {
            return Err(MoveError::unreadable(word));
        }
        self.turns += 1;
        Ok(())
    }

    fn give(&mut self, seat: Seat, colour: Side) -> Result<(), MoveError> {
        let black = if colour == Side::First { seat } else { !seat };
        if black != self.black && self.replay.played() > OPENING_STONES {
            return Err(MoveError::OutOfTurn);
        }
        self.black = black;
        Ok(())
    }
}

/// The tokens, each with its line. A line break counts as a space, even inside a tag.
fn tokens(text: &str) -> impl Iterator<Item = (usize, Token<'_>)> {
    let mut rest = text;
    let mut line = 1;
    let breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
    from_fn(move || {
        let next = rest.trim_start();
        let first = next.chars().next()?;
        line += breaks(&rest[..rest.len() - next.len()]);
        let (token, after) = tag(next).or_else(|| comment(next)).unwrap_or_else(|| {
            let ends = |c: char| c.is_whitespace() || c == '[' || c == '{';
            let length = next[first.len_utf8()..].find(ends).map(|at| at + first.len_utf8());
            let (word, after) = next.split_at(length.unwrap_or(next.len()));
            (Token::Word(word), after)
        });
        let found = (line, token);
        line += breaks(&next[..next.len() - after.len()]);
        rest = after;
        Some(found)
    })
}

/// Splits `[Name "value"]` from what follows it.
fn tag(text: &str) -> Option<(Token<'_>, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let (value, rest) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
    Some((Token::Tag(name, value.trim()), rest.trim_start().strip_prefix(']')?))
}

fn comment(text: &str) -> Option<(Token<'_>, &str)> {
    let inside = text.strip_prefix('{')?;
    let (comment, rest) = inside.split_at(inside.find(['{', '}'])?);
    Some((Token::Comment(comment), rest.strip_prefix('}')?))
}
