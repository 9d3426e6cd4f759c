//! Piskvork's format: a header, then `x,y,ms` a line from 1 at the top left, then perhaps two
//! names, an error code and `result,league`.

mod write;

use ai_api::{Board, BySide, Rules, Side};
pub use write::{as_moves, keeps_details, keeps_ending, write};

use super::replay::{Replay, from_top_left, rules_named, usual_rules};
use super::{
    Contents, MoveProblem, Options, Record, RecordError, RulesHint, Warning, find_line, label,
};
use inarow_game::{Ending, Reason};

const SIGNATURE: &str = "Piskvorky";
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// The first number of `result,league`.
const RESULTS: std::ops::RangeInclusive<i32> = 0..=3;
/// Gomocup draws a game of renju at this many stones.
const MOVE_LIMIT: usize = 200;

/// A line's number and its trimmed text.
type Line<'a> = (usize, &'a str);

pub fn start(text: &str) -> Option<usize> {
    find_line(text, &['P', 'p'], |line| size(trim(line)).is_some())
}

/// Those that are not blank.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines().map(trim)).filter(|(_, line)| !line.is_empty())
}

pub fn read(text: &str, options: Options) -> Result<Contents, RecordError> {
    let (mut lines, mut contents) = (lines(text), Contents::default());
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
) -> Result<Record, RecordError> {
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
    let (mut times, mut illegal) = (Vec::new(), None);
    for (played, (number, line)) in body.take(count).enumerate() {
        let is_last = played + 1 == count;
        if is_last && is_result(line) && replay.board.outcome().is_some() {
            contents.leave_out(number);
            break;
        }
        match play(&mut replay, line) {
            Ok(time) => times.push(time),
            // The referee writes down the move that an engine forfeits by.
            Err(problem @ (MoveProblem::Occupied { .. } | MoveProblem::OffBoard { .. }))
                if is_last && is_complete && replay.board.outcome().is_none() =>
            {
                illegal = Some(problem);
            }
            Err(problem) => return Err(problem.at(number, played)),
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
    if let Some(problem) = illegal {
        record.warn(Warning::IllegalLastMove(problem));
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
    let (mut count, mut all_timed, mut may_be_result) = (0, true, None);
    let after = body.find(|&(number, line)| {
        let fields = fields(line);
        if fields.is_none() && !resembles_a_move(line) {
            return true;
        }
        may_be_result = (fields.is_none() || (all_timed && count > 0)).then_some((number, line));
        all_timed &= fields.is_some_and(|(_, _, time)| time.is_some());
        count += 1;
        false
    });
    let result = may_be_result.filter(|(_, line)| is_result(line));
    (count - usize::from(result.is_some()), result.into_iter().chain(after).chain(body))
}

/// Plays the move on a line, and returns its time.
fn play(replay: &mut Replay, line: &str) -> Result<Option<u32>, MoveProblem> {
    let rules = replay.board.rules();
    let (x, y, time) = fields(line).ok_or_else(|| MoveProblem::unreadable(line))?;
    let cell = from_top_left(rules, [x.saturating_sub(1), y.saturating_sub(1)]);
    replay.play(cell.ok_or_else(|| MoveProblem::off_board(&format!("{x},{y}"), rules))?)?;
    Ok(time.and_then(|time| time.parse().ok()))
}

/// A league's number is no rule, as it would be in SGF.
fn league_rules(league: &str, usual: Rules) -> Option<Rules> {
    rules_named(league.trim_matches(|c: char| !c.is_alphabetic()), usual)
}

/// The result counts in the order of the pairing, not of colours, so it only tells a draw.
fn ending_of(board: &Board, result: i32) -> Ending {
    Ending::shown_by(board).unwrap_or_else(|| match result {
        0 if board.stone_count() >= MOVE_LIMIT => Ending::draw(Reason::MoveLimit),
        0 => Ending { winner: None, reason: None, remark: None },
        _ => Ending::win(!board.to_move(), Reason::Forfeit),
    })
}

/// What follows the moves.
#[derive(Default)]
struct Trailer<'a> {
    names: BySide<Option<String>>,
    has_code: bool,
    /// With the league.
    result: Option<(i32, &'a str)>,
}

impl<'a> Trailer<'a> {
    /// Only the error code after the names tells them from any other text.
    fn read(
        lines: impl Iterator<Item = Line<'a>>,
        played: usize,
        contents: &mut Contents,
    ) -> Result<Trailer<'a>, RecordError> {
        let (mut trailer, mut before_code) = (Trailer::default(), Vec::new());
        let damaged = |(number, line): Line| Err(MoveProblem::unreadable(line).at(number, played));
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
            } else if let Some(&stray) = before_code.first().filter(|_| is_further_move(line)) {
                return damaged(stray);
            } else if before_code.len() <= Side::BOTH.len() {
                before_code.push((number, line));
            } else {
                contents.leave_out(number);
            }
        }
        before_code.into_iter().for_each(|(number, _)| contents.leave_out(number));
        Ok(trailer)
    }
}

/// Without the quotes and empty cells that a spreadsheet adds.
pub fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '"').trim_end_matches(SEPARATORS)
}

/// The size in a header line.
fn size(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked(SIGNATURE.len())?;
    let size = rest.trim_start().split([',', ';', '\t', '"']).next()?;
    let is_size = size.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    (word.eq_ignore_ascii_case(SIGNATURE) && is_size).then_some(size)
}

/// `x`, `y` and the time, if one follows. A move number before them is passed over.
fn fields(line: &str) -> Option<(i32, i32, Option<&str>)> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']);
    let mut fields = unnumbered.unwrap_or(line).trim_start().split(SEPARATORS).map(trim);
    Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?, fields.next()))
}

fn resembles_a_move(line: &str) -> bool {
    fields(line).is_some() || line.split_once(SEPARATORS).is_some_and(|(x, _)| is_code(trim(x)))
}

fn is_further_move(line: &str) -> bool {
    fields(line).is_some() && !is_result(line)
}

fn is_result(line: &str) -> bool {
    line.split_once(SEPARATORS).is_some_and(|(result, league)| {
        trim(result).parse().is_ok_and(|result| RESULTS.contains(&result))
            && !league.contains(SEPARATORS)
    })
}

fn is_code(line: &str) -> bool {
    line.parse::<i32>().is_ok()
}

fn is_name(line: &str) -> bool {
    let is_other = resembles_a_move(line) || is_code(line) || size(line).is_some();
    !(is_other || line.is_empty() || line.starts_with('#'))
}
