//! Reading the games of a PSQ file.

use ai_api::{BySide, Side};
use inarow_game::{Ending, Reason};

use super::syntax::{
    Line, SEPARATORS, ending_of, fields, is_code, is_result, league_rules, lines, resembles_a_move,
    size, trim,
};
use crate::replay::{Replay, cell_at, usual_rules};
use crate::{Contents, MoveError, Options, Record, Result, RulesHint, Warning, label};

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    let mut lines = lines(text);

    while let Some((number, line)) = lines.next() {
        if size(line).is_some() {
            let body = lines.clone().take_while(|(_, line)| size(line).is_none());
            let body = body.filter(|(_, line)| !line.starts_with('#'));
            let game = read_game((number, line), body, options.rules, &mut contents);
            contents.add(game)?;
        } else if contents.count() == 0 {
            contents.leave_out(number);
        }
    }
    Ok(contents)
}

fn read_game<'a>(
    (number, header): Line,
    body: impl Iterator<Item = Line<'a>> + Clone,
    hint: RulesHint,
    contents: &mut Contents,
) -> Result<Record> {
    let usual = usual_rules(size(header).unwrap_or_default()).map_err(|it| it.at(number))?;
    // The rules are on the last line, so the moves wait for it.
    let (count, after_moves) = count_moves(body.clone());
    let trailer = Trailer::read(after_moves, count, contents);
    let result = trailer.as_ref().ok().and_then(|trailer| trailer.result);
    let mut replay = match result.and_then(|(_, league)| league_rules(league, usual)) {
        Some(rules) => Replay::named(rules, hint),
        None => Replay::understood(usual, hint),
    };
    let is_complete = trailer.as_ref().is_ok_and(|it| it.has_code || it.result.is_some());
    let mut times = Vec::new();
    let mut illegal = None;
    for (played, (number, line)) in body.take(count).enumerate() {
        let is_last = played + 1 == count;
        if is_last && is_result(line) && replay.board.outcome().is_some() {
            contents.leave_out(number);
            break;
        }
        match play(&mut replay, line) {
            Ok(time) => times.push(time),
            // The referee writes down the move that an engine forfeits by.
            Err(error @ (MoveError::Occupied { .. } | MoveError::OffBoard { .. }))
                if is_last && is_complete && replay.board.outcome().is_none() =>
            {
                illegal = Some(error);
            }
            Err(error) => return Err(error.at(number, played)),
        }
    }
    let mut record = replay.into_record();
    let second_name_began = header.split(SEPARATORS).nth(2).map(trim) == Some("1");
    let names = trailer?.names;
    record.set_names(if second_name_began { names.swapped() } else { names });
    // A game that was not timed has 0 for every move.
    if times.iter().flatten().any(|&time| time > 0) {
        record.set_times(times);
    }
    if let Some(error) = illegal {
        record.warn(Warning::IllegalLastMove(error));
        record.end(Ending::win(!record.board().to_move(), Reason::Forfeit));
    } else if let Some((result, _)) = result {
        let ending = ending_of(record.board(), result);
        if (result == 0) != ending.winner.is_none() {
            record.warn(Warning::ResultContradicted);
        }
        record.end(ending);
    }
    Ok(record)
}

/// How many lines are moves, and the lines after them. A `result,league` there resembles a move.
fn count_moves<'a>(
    mut body: impl Iterator<Item = Line<'a>>,
) -> (usize, impl Iterator<Item = Line<'a>>) {
    let mut count = 0;
    let mut all_timed = true;
    let mut may_be_result = None;
    let mut after = None;
    for (number, line) in &mut body {
        if !resembles_a_move(line) {
            after = Some((number, line));
            break;
        }
        let fields = fields(line);
        may_be_result = (fields.is_none() || (all_timed && count > 0)).then_some((number, line));
        all_timed &= fields.is_some_and(|(_, _, time)| time.is_some());
        count += 1;
    }
    let result = may_be_result.filter(|(_, line)| is_result(line));
    (count - usize::from(result.is_some()), result.into_iter().chain(after).chain(body))
}

/// Plays the move on a line, and returns its time.
fn play(replay: &mut Replay, line: &str) -> Result<Option<u32>, MoveError> {
    let rules = replay.board.rules();
    let (x, y, time) = fields(line).ok_or_else(|| MoveError::unreadable(line))?;
    replay.play(cell_at(rules, [-1, -1], [x, y])?)?;
    Ok(time.and_then(|time| time.parse().ok()))
}

/// What follows the moves.
#[derive(Default)]
struct Trailer<'a> {
    names: BySide<Option<String>>,
    has_code: bool,
    /// The result's number, and the league.
    result: Option<(i32, &'a str)>,
}

impl<'a> Trailer<'a> {
    /// Reads the lines after the moves. Two lines are names only if an error code follows them.
    fn read(
        lines: impl Iterator<Item = Line<'a>>,
        played: usize,
        contents: &mut Contents,
    ) -> Result<Trailer<'a>> {
        let mut trailer = Trailer::default();
        let mut before_code = Vec::new();
        let damaged = |(number, line): Line| Err(MoveError::unreadable(line).at(number, played));
        let mut lines = lines.peekable();
        while let Some((number, line)) = lines.next() {
            // Without the code before it, `1,15` may be a move that was cut short.
            let is_sure = trailer.has_code || fields(line).is_none();
            if trailer.result.is_none() && is_result(line) && is_sure {
                let (result, league) = line.split_once(SEPARATORS).unwrap_or_default();
                trailer.result = trim(result).parse().ok().map(|result| (result, trim(league)));
            } else if trailer.has_code {
                contents.leave_out(number);
            } else if is_code(line) {
                trailer.has_code = true;
                if let [(_, first), (_, second)] = before_code[..] {
                    trailer.names = BySide::new(label(first), label(second));
                    before_code.clear();
                } else if lines.peek().is_some_and(|(_, next)| is_further_move(next)) {
                    // A bare number among the moves is a damaged one.
                    return damaged((number, line));
                }
            } else if is_further_move(line)
                && let Some(&stray) = before_code.first()
            {
                return damaged(stray);
            } else if before_code.len() <= Side::BOTH.len() {
                before_code.push((number, line));
            } else {
                contents.leave_out(number);
            }
        }
        for (number, _) in before_code {
            contents.leave_out(number);
        }
        Ok(trailer)
    }
}

fn is_further_move(line: &str) -> bool {
    fields(line).is_some() && !is_result(line)
}
