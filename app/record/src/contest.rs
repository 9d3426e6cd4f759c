//! The record of the Chinese computer games contest: `{[C5][first][second][result][date and place][event];B(H,8)}`.

use ai_api::{BySide, Cell, Rules, Side};

use super::moves::split_cell_or_pass;
use super::replay::Replay;
use super::{
    Contents, MoveError, Options, Record, Result, RulesHint, Warning, find_line, label, quote,
};

const TAG: &str = "[C5]";
const RESULTS: [(&str, Option<Side>); 4] =
    [("先手胜", Some(Side::First)), ("后手胜", Some(Side::Second)), ("和棋", None), ("平局", None)];

pub fn start(head: &str) -> Option<usize> {
    find_line(head, &['{'], |line| {
        line.trim_start().strip_prefix('{').and_then(after_tag).is_some()
    })
}

fn after_tag(text: &str) -> Option<&str> {
    let (tag, rest) = text.trim_start().split_at_checked(TAG.len())?;
    tag.eq_ignore_ascii_case(TAG).then_some(rest)
}

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    let mut line = 1;
    for part in text.split('{') {
        let (record, after) = part.split_once('}').unzip();
        let stray = match after_tag(record.unwrap_or(part)) {
            Some(game) => {
                let mut read = read_game(game, line, options.rules);
                if let (Ok(record), None) = (&mut read, after) {
                    record.warn(Warning::CutShort);
                }
                contents.add(read)?;
                after.unwrap_or_default()
            }
            None => part,
        };
        let before_stray = &part[..part.len() - stray.trim_start().len()];
        if !stray.trim().is_empty() {
            contents.leave_out(line + before_stray.matches('\n').count());
        }
        line += part.matches('\n').count();
    }
    Ok(contents)
}

fn read_game(mut text: &str, line: usize, hint: RulesHint) -> Result<Record> {
    let mut fields = Vec::new();
    while let Some((field, rest)) =
        text.trim_start().strip_prefix('[').and_then(|it| it.split_once(']'))
    {
        fields.push(field.trim());
        text = rest;
    }
    let mut replay = Replay::understood(Rules::RENJU, hint);
    for word in text.split([';', '；']).map(str::trim).filter(|word| !word.is_empty()) {
        let stone = read_stone(word);
        if stone.is_some_and(|(side, _)| side != replay.board.to_move()) {
            return Err(MoveError::OutOfTurn.at(line, replay.played()));
        }
        replay.play_written(line, word, stone.map(|(_, cell)| cell))?;
    }

    let mut record = replay.into_record();
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    record.set_names(BySide::new(label(field(0)), label(field(1))));
    match RESULTS.iter().find(|(text, _)| *text == field(2)) {
        Some(&(_, winner)) => record.end_with(winner),
        None if field(2).is_empty() => {}
        None => record.warn(Warning::ResultNotUnderstood(quote(field(2)))),
    }
    let (date, time_and_place) = field(3).split_once(' ').unwrap_or((field(3), ""));
    record.details_mut().date = label(date);
    record.keep("PC", time_and_place);
    record.keep("EV", field(4));
    Ok(record)
}

/// Reads `B(H,8)`. A verdict such as `MARK[1]` may follow.
fn read_stone(word: &str) -> Option<(Side, Cell)> {
    let (colour, rest) = word.split_once(['(', '（'])?;
    let (point, verdict) = rest.split_once([')', '）'])?;
    let side = match colour.trim() {
        "B" | "b" => Side::First,
        "W" | "w" => Side::Second,
        _ => return None,
    };
    // Another stone after it means that a `;` is missing, and must not be lost.
    if verdict.contains(['(', '（']) {
        return None;
    }
    match split_cell_or_pass(&point.replace([',', '，', ' '], "").to_lowercase())? {
        (cell, "") => Some((side, cell)),
        _ => None,
    }
}
