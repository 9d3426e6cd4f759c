//! Move lists: `h8 i9 j7` or `4453`, perhaps under `# key: value` lines.

mod game;
mod header;
mod line;
mod reader;

use ai_api::{Cell, Rules, notation};
use header::GAME;
use line::Token;
use reader::Reader;

use super::error::quote;
use super::{FileProblem, MAX_GAMES, Record, RecordError, RulesHint, find_line, plain};

const MAX_RULES_CHARACTERS: usize = 400;

/// Only a list that states its rules has a mark to be known by.
pub fn start(text: &str) -> Option<usize> {
    find_line(text, &['#'], |line| stated_rules(line).is_some_and(|rules| rules.is_ok()))
}

pub fn read(text: &str, hint: RulesHint) -> Result<Vec<Record>, RecordError> {
    let has_cells = cells(text.lines()).next().is_some();
    let read_as = |rules| Reader::read(text, rules, has_cells);
    let preferred_error = match hint {
        RulesHint::Given(rules) => return read_as(rules),
        RulesHint::Preferred(rules) => match read_as(rules) {
            Ok(games) if !games.is_empty() => return Ok(games),
            other => other.err().map(|error| (rules, error)),
        },
        RulesHint::None => None,
    };

    // Only the moves above the first `# game:` line need their rules worked out.
    let bare = || text.lines().take_while(|line| stated_rules(line).is_none());
    let outside = |rules: Rules| cells(bare()).find(|&(_, cell)| !rules.contains(cell));
    if !has_cells {
        read_as(Rules::FOUR_IN_A_ROW)
    } else if outside(Rules::TIC_TAC_TOE).is_none() {
        read_as(Rules::TIC_TAC_TOE)
    } else if let Some((line, cell)) = outside(Rules::GOMOKU) {
        Err(match preferred_error {
            Some((rules, error)) if rules.contains(cell) => error,
            _ => FileProblem::UnnamedBoard { cell }.at(line),
        })
    } else {
        read_as(Rules::GOMOKU)
    }
}

/// Each cell with its line. A text with too many games is not searched to its end.
fn cells<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (usize, Cell)> {
    let tokens =
        |line| line::set_up(line).map_or_else(|| line::moves(line), line::SetUpLine::cells);
    let with_moves = (1..).zip(lines.map(tokens)).filter(|(_, moves)| !moves.is_empty());
    with_moves.take(MAX_GAMES).flat_map(|(number, moves)| {
        moves.into_iter().filter_map(move |token| match token {
            Token::Cell(cell) => Some((number, cell)),
            _ => None,
        })
    })
}

pub fn write(game: &Record) -> String {
    header::write(game) + &notation::format_position(game.board()) + "\n"
}

/// The rules on a `# game:` line. A title there, such as “my best yet”, is only a comment.
fn stated_rules(line: &str) -> Option<Result<Rules, FileProblem>> {
    let (_, value) = line::header(line).filter(|(key, _)| key.eq_ignore_ascii_case(GAME))?;
    let name = plain(value, MAX_RULES_CHARACTERS);
    match name.parse() {
        Ok(rules) => Some(Ok(rules)),
        Err(_) if name.split(',').next()?.contains(' ') => None,
        Err(_) => Some(Err(FileProblem::UnknownRules { text: quote(value) })),
    }
}
