//! ShowRenju's `.bdt`: a game a line, as `tournament=[black,white,result,moves,other fifth move,swap,comment]`.

use ai_api::{BySide, Cell, Rules, Side};
use itertools::Itertools;

use super::replay::Replay;
use super::{Contents, FileError, Options, Record, Result, RulesHint, find_line, label, remark};

const RESULTS: [(&str, Option<Option<Side>>); 4] = [
    ("+", Some(Some(Side::First))),
    ("-", Some(Some(Side::Second))),
    ("=", Some(None)),
    ("", None),
];

struct Line<'a> {
    tournament: &'a str,
    names: [&'a str; 2],
    result: Option<Option<Side>>,
    moves: &'a str,
    other_fifth: &'a str,
    swap: &'a str,
    comment: &'a str,
}

pub fn start(head: &str) -> Option<usize> {
    find_line(head, &['='], |line| {
        !line.starts_with('#')
            && Line::of(line)
                .is_some_and(|it| it.moves.bytes().all(|byte| byte.is_ascii_hexdigit()))
    })
}

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    for (number, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        match Line::of(text) {
            Some(line) => contents.add(line.play(number, options.rules))?,
            None if text.contains("=[") => contents.add(Err(FileError::NotShowRenju.at(number)))?,
            None => contents.leave_out(number),
        }
    }
    Ok(contents)
}

impl Line<'_> {
    fn of(text: &str) -> Option<Line<'_>> {
        let (tournament, game) = text.split_once("=[")?;
        let fields = game.splitn(7, ',').map(str::trim);
        let [black, white, result, moves, other_fifth, swap, comment] = fields.collect_array()?;
        Some(Line {
            tournament: tournament.trim_matches([',', ' ']),
            names: [black, white],
            result: RESULTS.iter().find(|(sign, _)| *sign == result)?.1,
            moves,
            other_fifth,
            swap,
            comment: comment.strip_suffix(']').unwrap_or(comment),
        })
    }

    fn play(&self, number: usize, hint: RulesHint) -> Result<Record> {
        let mut replay = Replay::understood(Rules::RENJU, hint);
        for digits in &self.moves.chars().chunks(2) {
            let digits = String::from_iter(digits);
            replay.play_written(number, &digits, read_cell(&digits))?;
        }
        let mut record = replay.into_record();
        record.set_names(BySide::new(label(self.names[0]), label(self.names[1])));
        if let Some(winner) = self.result {
            record.end_with(winner);
        }
        let is_year =
            |text: &str| text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_digit());
        let (year, event) =
            self.tournament.split_once(',').filter(|(year, _)| is_year(year)).unzip();
        record.details_mut().date = year.and_then(label);
        record.keep("EV", event.unwrap_or(self.tournament));
        let opening = [("swap", self.swap), ("alt", self.other_fifth)].into_iter();
        let known = opening.filter(|(_, text)| !["", "?"].contains(text));
        record.keep("GC", &known.map(|(name, text)| format!("{name}: {text}")).join(", "));
        if let Some(comment) = remark(self.comment) {
            let end = record.tree().main_line_end();
            record.notes_mut(end).comment = comment;
        }
        Ok(record)
    }
}

/// Reads two hexadecimal digits from 1: the column, and the row from the bottom.
fn read_cell(digits: &str) -> Option<Cell> {
    match digits.chars().map(|digit| digit.to_digit(16)).collect_array()? {
        [Some(0), Some(0)] => Some(Cell::PASS),
        [column, row] => Some(Cell::new(column?.checked_sub(1)? as u8, row?.checked_sub(1)? as u8)),
    }
}
