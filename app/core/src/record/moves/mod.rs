//! Move lists: `h8 i9 j7` or `4453`, perhaps under `# key: value` lines.

mod colours;
mod games;
mod header;
mod line;
mod links;
mod numbers;
mod position;
mod reader;
mod written;

use ai_api::{Cell, Rules, notation};
use header::GAME;
use line::Token;
pub use line::split_cell;
use numbers::Pairs;
pub use position::{PositionError, read_opening, read_position};
use reader::{Reader, Survey};

use super::error::quote;
use super::{Contents, FileProblem, MAX_GAMES, Options, RecordError, RulesHint, find_line, plain};
use crate::game::Game;

const MAX_RULES_CHARACTERS: usize = 400;

/// Only a list that states its rules has a mark to be known by.
pub fn start(text: &str) -> Option<usize> {
    find_line(text, &['#'], |line| stated_rules(line).is_some_and(|rules| rules.is_ok()))
}

pub fn has_moves(line: &str) -> bool {
    !line::moves(line).is_empty()
}

pub fn read(text: &str, options: Options) -> Result<Contents, RecordError> {
    let pairs = || text.lines().filter_map(Pairs::on);
    let has_cells = cells(text.lines()).next().is_some();
    let no_columns = matches!(options.rules, RulesHint::Given(rules) if !rules.gravity());
    let has_offsets = !has_cells && pairs().any(|pairs| pairs.show_offsets(no_columns));
    let has_pairs = options.from_zero && pairs().any(|pairs| pairs.are_coordinates());
    let read_as = |rules| Reader::read(text, rules, options, Survey { has_cells, has_offsets });
    // Numbers that count from 0 show by their form whether they are columns.
    let suits = |rules: Rules| !options.from_zero || has_cells || has_pairs != rules.gravity();
    let preferred = match options.rules {
        RulesHint::Given(rules) => return read_as(rules),
        RulesHint::Preferred(rules) if suits(rules) => match read_as(rules) {
            Ok(read) if !read.is_empty() && read.refused.is_empty() => return Ok(read),
            other => Some((rules, other)),
        },
        _ => None,
    };

    // Only the moves above the first `# game:` line need their rules worked out.
    let bare = || cells(text.lines().take_while(|line| stated_rules(line).is_none()));
    let outside = |rules: Rules| bare().find(|&(_, it)| it != Cell::PASS && !rules.contains(it));
    let usual = if !has_cells {
        if has_pairs { Rules::GOMOKU } else { Rules::FOUR_IN_A_ROW }
    } else if let Some((line, cell)) = outside(Rules::GOMOKU) {
        return match preferred {
            Some((rules, read)) if rules.contains(cell) => read,
            _ => Err(FileProblem::UnnamedBoard { cell }.at(line)),
        };
    } else if bare().any(|(_, cell)| cell == Cell::PASS) {
        Rules::RENJU
    } else if outside(Rules::TIC_TAC_TOE).is_none() {
        Rules::TIC_TAC_TOE
    } else {
        Rules::GOMOKU
    };
    let usual = read_as(usual)?;
    Ok(match preferred {
        Some((_, Ok(read))) if !read.is_empty() && read.len() >= usual.len() => read,
        _ => usual,
    })
}

/// Each cell with its line. A text with too many games is not searched to its end.
fn cells<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (usize, Cell)> {
    let tokens = |line| match (line::set_up(line), colours::moves_of_one_side(line)) {
        (Some(set_up), _) => set_up.cells(),
        (_, Some((_, moves))) => moves,
        _ => line::moves(line),
    };
    let with_moves = (1..).zip(lines.map(tokens)).filter(|(_, moves)| !moves.is_empty());
    with_moves.take(MAX_GAMES).flat_map(|(number, moves)| {
        moves.into_iter().filter_map(move |token| match token {
            Token::Cell(cell) => Some((number, cell)),
            _ => None,
        })
    })
}

pub fn write(game: &Game) -> String {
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
