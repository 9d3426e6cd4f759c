//! The `.rec` of the early Gomocups: two names, then `x,y,ms` a line from 0 at the top left.

use ai_api::{BySide, Rules};

use super::psq::{SEPARATORS, lines, trim};
use super::replay::{Replay, from_top_left, usual_rules};
use super::{Contents, MoveProblem, Options, Record, RecordError, RulesHint, label, moves};

const SIZE: &str = "20";
/// The two names, and a heading above them.
const MOST_BEFORE_MOVES: usize = 8;

/// It has no signature. Lines of three numbers could also be columns, unless one is no column.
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

pub fn read(text: &str, options: Options) -> Result<Contents, RecordError> {
    let mut contents = Contents::default();
    let game = read_game(text, options.rules, &mut contents);
    contents.add(game).map(|()| contents)
}

fn read_game(text: &str, hint: RulesHint, contents: &mut Contents) -> Result<Record, RecordError> {
    let mut replay = match hint {
        RulesHint::Given(rules) => Replay::stated(rules),
        _ => Replay::understood(usual_rules(SIZE).map_err(|problem| problem.at(1))?, hint),
    };
    let rules = replay.board.rules();
    let (mut heading, mut times, mut stray) = (Vec::new(), Vec::new(), None);
    for (number, line) in lines(text).filter(|(_, line)| !line.starts_with('#')) {
        let played = replay.played();
        match (fields(line), stray) {
            (None, _) if is_damaged_move(line, played) => {
                return Err(MoveProblem::unreadable(line).at(number, played));
            }
            (None, _) if played == 0 => heading.push((number, line)),
            (None, _) => {
                stray.get_or_insert((number, line));
                contents.leave_out(number);
            }
            (Some(_), Some((number, line))) => {
                return Err(MoveProblem::unreadable(line).at(number, played));
            }
            (Some([x, y, time]), None) => {
                times.push(time.try_into().ok());
                from_top_left(rules, [x, y])
                    .ok_or_else(|| MoveProblem::off_board(&format!("{x},{y}"), rules))
                    .and_then(|cell| replay.play(cell))
                    .map_err(|problem| problem.at(number, played))?;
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

/// A first move that passed for a name would exchange the colours.
fn is_damaged_move(line: &str, played: usize) -> bool {
    let numbers = line.split(SEPARATORS).filter(|field| trim(field).parse::<i32>().is_ok());
    numbers.count() > 1 || (played > 0 && line.starts_with(|c: char| c.is_ascii_digit()))
}
