//! What Show Search says of a position and of a step.

use ai_api::Worth;
use tr::tr;

/// A position's worth, short enough to stand under its board.
pub fn worth(worth: Worth) -> String {
    match worth {
        Worth::Unknown => "?".to_owned(),
        Worth::Value(value) => number(value),
        // Nothing lies beyond a win or a loss.
        Worth::AtLeast(value @ f64::INFINITY) | Worth::AtMost(value @ f64::NEG_INFINITY) => {
            number(value)
        }
        Worth::AtLeast(value) => format!("≥ {}", number(value)),
        Worth::AtMost(value) => format!("≤ {}", number(value)),
        Worth::CutOff => tr!("Cut Off"),
    }
}

fn number(value: f64) -> String {
    let text = match value {
        f64::INFINITY => return tr!("Win"),
        f64::NEG_INFINITY => return tr!("Loss"),
        // Adding zero makes a negative zero plain.
        _ if value.fract() == 0.0 && value.abs() < 1e9 => format!("{}", value + 0.0),
        _ if value.abs() < 1e6 => format!("{value:.2}"),
        _ => format!("{value:.2e}"),
    };
    text.replace('-', "−")
}

pub fn visits(count: u64) -> String {
    tr!("{n} visit" | "{n} visits" % count)
}

/// A sentence on a step. `line` names the moves to its position, and is empty at the root.
pub fn step(line: &str, found: Worth) -> String {
    let position = if line.is_empty() { tr!("the start") } else { line.to_owned() };
    match found {
        Worth::Unknown => tr!("It looks at {position}.", position),
        Worth::Value(value) => {
            tr!("The value of {position} is {value}.", position, value = number(value))
        }
        Worth::AtLeast(value) => {
            tr!("The value of {position} is {value} or more.", position, value = number(value))
        }
        Worth::AtMost(value) => {
            tr!("The value of {position} is {value} or less.", position, value = number(value))
        }
        Worth::CutOff => tr!("It cuts off {position}, which cannot change its choice.", position),
    }
}
