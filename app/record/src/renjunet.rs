//! RenjuNet's database (`.rif`): XML, in which games refer to players, tournaments and rules by id.

use std::collections::HashMap;

use ai_api::{BySide, Rules, Side};
use itertools::Itertools;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::moves::split_cell_or_pass;
use super::replay::Replay;
use super::{
    Contents, FileError, Options, Record, RecordError, Result, RulesHint, label, plain, remark,
};

/// How far into a file its first element is looked for.
const HEAD_BYTES: usize = 64 << 10;
const GOMOKU_CATEGORY: &str = "2";

pub fn is_one(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    head.trim_start().starts_with('<') && (head.contains("<database") || head.contains("bresult="))
}

/// An element's attributes, and the text of its children, by their names.
#[derive(Default)]
struct Fields(Vec<(String, String)>);

/// The rules, players and tournaments, by the element's name and its id.
type Tables = HashMap<(&'static str, String), Fields>;

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    // Games may come before what they refer to, so they wait for a second reading.
    let mut tables = Tables::new();
    // Any damage is met again by the second reading.
    let _ = each_element(text, &["rule", "player", "tournament"], |name, _, fields| {
        tables.insert((name, fields.get("id").to_owned()), fields);
        Ok(())
    });
    let add = |_, line, game| contents.add(read_game(&game, line, &tables, options.rules));
    match each_element(text, &["game"], add) {
        Ok(true) => {}
        Ok(false) => contents.add(Err(FileError::Unclosed.at(text.lines().count())))?,
        // The games before the damage are good.
        Err(error @ RecordError::Line { .. }) => contents.add(Err(error))?,
        Err(error) => return Err(error),
    }
    Ok(contents)
}

fn read_game(game: &Fields, line: usize, tables: &Tables, hint: RulesHint) -> Result<Record> {
    let unknown = Fields::default();
    let find = |name, id: &str| tables.get(&(name, id.to_owned())).unwrap_or(&unknown);
    let tournament = find("tournament", game.get("tournament"));
    let rule = find(
        "rule",
        [game, tournament].iter().map(|it| it.get("rule")).find(|id| !id.is_empty()).unwrap_or(""),
    );
    let mut replay = match rule.get("category") {
        GOMOKU_CATEGORY => Replay::named(Rules::GOMOKU.with_exact(true), hint),
        "" => Replay::understood(Rules::RENJU, hint),
        _ => Replay::named(Rules::RENJU, hint),
    };
    for word in game.get("move").split_whitespace() {
        let cell =
            split_cell_or_pass(word).filter(|(_, rest)| rest.is_empty()).map(|(cell, _)| cell);
        replay.play_written(line, word, cell)?;
    }

    let mut record = replay.into_record();
    let name = |colour| {
        let player = find("player", game.get(colour));
        label(&format!("{} {}", player.get("name"), player.get("surname")))
    };
    record.set_names(BySide::new(name("black"), name("white")));
    record.details_mut().date = date_of(tournament);
    match game.get("bresult").parse() {
        Ok(1.0_f32) => record.end_with(Some(Side::First)),
        Ok(0.5) => record.end_with(None),
        Ok(0.0) => record.end_with(Some(Side::Second)),
        _ => {}
    }
    record.keep("EV", tournament.get("name"));
    record.keep("RO", game.get("round"));
    record.keep("RU", rule.get("name"));
    let opening = ["swap", "alt"].into_iter().filter(|name| !game.get(name).is_empty());
    record.keep("GC", &opening.map(|name| format!("{name}: {}", game.get(name))).join(", "));
    if let Some(info) = remark(game.get("info")) {
        let end = record.tree().main_line_end();
        record.notes_mut(end).comment = info;
    }
    Ok(record)
}

fn date_of(tournament: &Fields) -> Option<String> {
    let mut dates = ["start", "end", "year"].into_iter().map(|name| tournament.get(name));
    label(dates.find(|date| !date.is_empty() && !date.starts_with('0'))?)
}

impl Fields {
    fn of(element: &BytesStart) -> Fields {
        let mut fields = Fields::default();
        for attribute in element.attributes().with_checks(false).flatten() {
            fields.push(attribute.key.as_ref(), &attribute.value);
        }
        fields
    }

    fn push(&mut self, name: &str, raw: &str) {
        // An `&` that begins no entity stands for itself.
        let text = unescape(raw).unwrap_or(raw.into());
        self.0.push((name.to_owned(), text.trim().to_owned()));
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(known, _)| known == name).map_or("", |(_, text)| text)
    }
}

/// Gives `take` the name, the line and the fields of each `wanted` element. Returns whether the
/// database is closed at its end.
fn each_element(
    text: &str,
    wanted: &[&'static str],
    mut take: impl FnMut(&'static str, usize, Fields) -> Result,
) -> Result<bool> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut lines = LineCount { text, offset: 0, line: 1 };
    let mut open: Option<(&'static str, usize, Fields)> = None;
    let mut inner_text = String::new();
    let mut is_closed = false;
    loop {
        let event = reader.read_event().map_err(|error| {
            let reason = plain(&error.to_string(), 200);
            FileError::Xml { reason }.at(lines.at(reader.error_position()))
        });
        match (event?, &mut open) {
            (Event::Start(element), None) => {
                if let Some(&name) = wanted.iter().find(|&&name| element.name().as_ref() == name) {
                    open = Some((name, lines.at(reader.buffer_position()), Fields::of(&element)));
                }
            }
            (Event::Start(_), Some(_)) => inner_text.clear(),
            (Event::Text(part), Some(_)) => inner_text += &part,
            (Event::CData(part), Some(_)) => inner_text += &part.replace('&', "&amp;"),
            (Event::GeneralRef(entity), Some(_)) => inner_text += &format!("&{};", &*entity),
            (Event::End(element), Some((name, _, fields))) if element.name().as_ref() != *name => {
                fields.push(element.name().as_ref(), &inner_text);
            }
            (Event::End(element), _) => {
                is_closed = element.name().as_ref() == "database";
                if let Some((name, line, fields)) = open.take() {
                    take(name, line, fields)?;
                }
            }
            (Event::Eof, _) => return Ok(is_closed),
            _ => {}
        }
    }
}

/// Counts lines as the reading goes on.
struct LineCount<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl LineCount<'_> {
    fn at(&mut self, offset: u64) -> usize {
        let offset = (offset as usize).clamp(self.offset, self.text.len());
        self.line += memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.offset..offset]).count();
        self.offset = offset;
        self.line
    }
}
