//! The `.rec` of the early Gomocups: two names, then `x,y,ms` a line from 0 at the top left.

use ai_api::{BySide, Rules};

use super::psq::{SEPARATORS, lines, trim};
use super::replay::{Replay, cell_at, usual_rules};
use super::{Contents, MoveError, Options, Record, Result, RulesHint, label, moves};

const SIZE: &str = "20";
/// The most lines before the moves: two names, and a heading above them.
const MOST_BEFORE_MOVES: usize = 8;

/// Whether `text` is in this format, which has no signature. Lines of three numbers could also be
/// columns, unless one number is no column.
pub fn is_one(text: &str) -> bool {
    let lines = || lines(text).map(|(_, line)| line).filter(|line| !line.starts_with('#'));
    let Some(heading) = lines().take(MOST_BEFORE_MOVES + 1).position(|line| fields(line).is_some())
    else {
        return false;
    };
    let is_column = |number: &i32| (1..=Rules::FOUR_IN_A_ROW.width().into()).contains(number);
    // A table's heading has a name for each column.
    let is_table = lines().take(heading).last().is_some_and(|above| {
        above.split(SEPARATORS).filter(|name| name.contains(char::is_alphabetic)).count() == 3
    });
    heading >= 2
        && !is_table
        && !lines().take(heading).all(moves::has_moves)
        && lines().skip(heading).map_while(fields).any(|line| !line.iter().all(is_column))
}

pub fn read(text: &str, options: Options, mut contents: Contents) -> Result<Contents> {
    let game = read_game(text, options.rules, &mut contents);
    contents.add(game)?;
    Ok(contents)
}

fn read_game(text: &str, hint: RulesHint, contents: &mut Contents) -> Result<Record> {
    let mut replay = match hint {
        RulesHint::Given(rules) => Replay::stated(rules),
        _ => Replay::understood(usual_rules(SIZE).map_err(|error| error.at(1))?, hint),
    };
    let rules = replay.board.rules();
    let mut heading = Vec::new();
    let mut times = Vec::new();
    let mut stray = None;
    for (number, line) in lines(text).filter(|(_, line)| !line.starts_with('#')) {
        let played = replay.played();
        match (fields(line), stray) {
            (None, _) if is_damaged_move(line, played) => {
                return Err(MoveError::unreadable(line).at(number, played));
            }
            (None, _) if played == 0 => heading.push((number, line)),
            (None, _) => {
                stray.get_or_insert((number, line));
                contents.leave_out(number);
            }
            (Some(_), Some((number, line))) => {
                return Err(MoveError::unreadable(line).at(number, played));
            }
            (Some([x, y, time]), None) => {
                times.push(time.try_into().ok());
                cell_at(rules, [0, 0], [x, y])
                    .and_then(|cell| replay.play(cell))
                    .map_err(|error| error.at(number, played))?;
            }
        }
    }
    let mut record = replay.into_record();
    if let [above @ .., (_, first), (_, second)] = &heading[..] {
        for &(number, _) in above {
            contents.leave_out(number);
        }
        record.set_names(BySide::new(label(first), label(second)));
    }
    record.set_times(times);
    Ok(record)
}

fn fields(line: &str) -> Option<[i32; 3]> {
    let mut fields = line.split(SEPARATORS).map(|field| trim(field).parse().ok());
    let numbers = [fields.next()??, fields.next()??, fields.next()??];
    (fields.next().is_none() && numbers[2] >= 0).then_some(numbers)
}

/// Whether a line is a broken move. A first move that passed for a name would exchange the colours.
fn is_damaged_move(line: &str, played: usize) -> bool {
    let numbers = line.split(SEPARATORS).filter(|field| trim(field).parse::<i32>().is_ok());
    numbers.count() > 1 || (played > 0 && line.starts_with(|c: char| c.is_ascii_digit()))
}
