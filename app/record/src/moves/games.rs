//! Which lines of a move list make up which game.

use ai_api::{BySide, Cell, Rules};
use inarow_game::Ending;

use super::header::HeaderFields;
use super::tokens::{Kind, MAX_MOVES, Token};
use super::written::Written;
use crate::replay::{board_that_agrees, exchanged_if};
use crate::{Contents, FileError, MoveError, Options, Record, Result, RulesHint, Warning};

/// The most moves on one line of a game that is written down the page.
pub const MOST_ON_A_SHORT_LINE: usize = 2;

/// What the lines above some games say of them.
#[derive(Default)]
pub struct Heading {
    pub names: BySide<Option<String>>,
    /// The names are Black's and White's, whoever began.
    pub names_are_by_colour: bool,
    pub date: Option<String>,
}

pub struct Games {
    pub rules: Rules,
    /// Neither the text nor the user has named the rules.
    pub assumed: bool,
    pub heading: Heading,
    pub contents: Contents,
    options: Options,
    /// The header's fields, which are for the next game only.
    header_fields: HeaderFields,
    /// A `# game:` line has had no moves yet. Without any it is the empty board.
    announced: bool,
    /// The lines since the last header, while they could still be one game.
    lines: Vec<Written>,
    each_line_is_a_game: bool,
    /// The first line since the last header that may be a damaged move, and the first in the text.
    unsure: Option<(usize, MoveError)>,
    first_unsure: Option<(usize, MoveError)>,
    /// The line on which a column 0 is first played.
    column_zero: Option<usize>,
    has_last_column: bool,
}

impl Games {
    pub fn new(rules: Rules, options: Options, contents: Contents) -> Games {
        Games {
            rules,
            assumed: !matches!(options.rules, RulesHint::Given(_)),
            heading: Heading::default(),
            contents,
            options,
            header_fields: HeaderFields::default(),
            announced: false,
            lines: Vec::new(),
            each_line_is_a_game: false,
            unsure: None,
            first_unsure: None,
            column_zero: None,
            has_last_column: false,
        }
    }

    /// Takes the rules of a `# game:` line.
    pub fn announce(&mut self, rules: Rules) {
        self.rules = rules;
        self.assumed = false;
        self.announced = true;
        self.unsure = None;
    }

    pub fn note(&mut self, key: &str, value: &str) {
        // Anywhere else, a field could be about the game above or the one below.
        if self.lines.is_empty() && (self.announced || self.contents.count() == 0) {
            self.header_fields.note(key, value);
        }
    }

    /// Ends the game that the last line belongs to, and says whether there is one.
    pub fn end(&mut self, ending: Ending) -> bool {
        let Some(last) = self.lines.last_mut() else { return false };
        last.ending = Some(ending);
        true
    }

    /// Passes over a line that may be a damaged move. `cell` is the one that it begins with.
    pub fn add_unsure(&mut self, line: usize, word: &str, cell: Option<Cell>) {
        self.contents.leave_out(line);
        // A line about a stone that is on the board cannot be a move.
        if cell.is_some_and(|cell| self.lines.iter().any(|above| above.has_stone_on(cell))) {
            return;
        }
        let unsure = self.unsure.get_or_insert_with(|| (line, MoveError::unreadable(word)));
        self.first_unsure.get_or_insert_with(|| unsure.clone());
    }

    pub fn add_tokens(&mut self, number: usize, tokens: &[Token]) -> Result {
        if let Some(Kind::MoveNumber { number: written, is_reply }) =
            tokens.first().map(|it| it.kind)
            && let Some(last) = self.lines.last_mut()
            && (written > 1 || is_reply || self.options.join)
        {
            last.extend(self.rules, number, tokens);
            return Ok(());
        }
        self.add_line(Written::of_tokens(self.rules, number, tokens))
    }

    /// Adds a line that may go on from those before it.
    pub fn add_line(&mut self, written: Written) -> Result {
        if self.options.join
            && let Some(last) = self.lines.last_mut()
        {
            last.append(&written);
            return Ok(());
        }
        self.each_line_is_a_game |= self.lines.iter().map(Written::len).sum::<usize>() >= MAX_MOVES;
        if self.each_line_is_a_game {
            self.add_each_line()?;
        }
        self.lines.push(written);
        Ok(())
    }

    /// Says that no line goes on from another, unless the user has said that they do.
    pub fn keep_lines_apart(&mut self) {
        self.each_line_is_a_game = true;
    }

    /// Adds a line that begins a game, whatever came before it.
    pub fn add_game(&mut self, written: Written) -> Result {
        self.each_line_is_a_game = true;
        self.add_each_line()?;
        self.lines.push(written);
        Ok(())
    }

    /// Adds a game with rules of its own.
    pub fn add_apart(&mut self, rules: Rules, written: Written) -> Result {
        self.close()?;
        self.announced = false;
        let board = written.play(rules, false);
        self.contents.add(board.map(|board| Record::new(board, written.warning)))
    }

    pub fn close_announced(&mut self) -> Result {
        if self.announced && self.lines.is_empty() {
            let mut empty = Written::default();
            if let Some((line, error)) = self.unsure.take() {
                empty.spoil(line, error);
            }
            self.lines.push(empty);
        }
        self.close()
    }

    /// Turns the lines since the last header into games.
    pub fn close(&mut self) -> Result {
        if self.lines.is_empty() {
            return Ok(());
        }
        let is_down_the_page = self.join_if_one_game();
        // Move numbers would show that a move is missing. Without them, nothing else does.
        if let Some((line, error)) = self.unsure.take()
            && let [game] = &mut self.lines[..]
            && !game.numbered
            && (is_down_the_page || (game.first_line()..game.last_line()).contains(&line))
        {
            game.spoil(line, error);
        }
        self.add_each_line()?;
        self.heading = Heading::default();
        self.announced = false;
        self.each_line_is_a_game = false;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Contents> {
        self.close_announced()?;
        // Counted from 0, the lines without a 0 would be other games, so none can be trusted.
        if let Some(line) = self.column_zero
            && !self.has_last_column
        {
            return Err(FileError::ColumnZero.at(line));
        }
        match self.first_unsure {
            Some((line, error)) if self.contents.count() == 0 => {
                Err(FileError::NotMoves(error).at(line))
            }
            _ => Ok(self.contents),
        }
    }

    /// Joins the lines if all are short, or if together they make one finished game. Says whether
    /// short lines were joined.
    fn join_if_one_game(&mut self) -> bool {
        let [first, later @ ..] = &self.lines[..] else { return false };
        let has_ended = self.lines[..later.len()].iter().any(|line| line.ending.is_some());
        if later.is_empty() || has_ended || later.iter().any(|line| line.numbered) {
            return false;
        }
        let mut joined = first.clone();
        for line in later {
            joined.append(line);
        }
        let first_line = first.first_line();
        let longest = self.lines.iter().map(Written::len).max().unwrap_or(0);
        let all_short = longest <= MOST_ON_A_SHORT_LINE;
        match joined.play(self.rules, self.options.from_zero) {
            Ok(board) if all_short || board.outcome().is_some() => {}
            Ok(_) => {
                self.contents.warn(Warning::MayBeOneGame { first_line });
                return false;
            }
            // Openings repeat their first moves. A slip further down belongs to one game.
            Err(_) if all_short && !later[0].clashes_with(first) => {}
            Err(_) => return false,
        }
        joined.warning = (longest > 1).then_some(Warning::LinesJoined { first_line });
        self.lines = vec![joined];
        all_short
    }

    fn add_each_line(&mut self) -> Result {
        for written in std::mem::take(&mut self.lines) {
            if self.rules.gravity() && !self.options.from_zero {
                self.column_zero = self.column_zero.or(written.line_of(0));
                self.has_last_column |= written.line_of(self.rules.width().into()).is_some();
            }
            let header_fields = std::mem::take(&mut self.header_fields);
            let read = self.play(written, header_fields);
            self.contents.add(read)?;
        }
        Ok(())
    }

    fn play(&self, written: Written, header_fields: HeaderFields) -> Result<Record> {
        let mut board = written.play(self.rules, self.options.from_zero)?;
        let white_began = written.white_began();
        let by_side = |ending: Ending| Ending {
            winner: ending.winner.map(|colour| exchanged_if(white_began, colour)),
            ..ending
        };
        let ending = header_fields.ending().or(written.ending.map(by_side));
        if self.assumed
            && !white_began
            && let Some(ending) = &ending
        {
            board = board_that_agrees(&board, ending).unwrap_or(board);
        }
        let mut record = Record::new(board, written.warning);
        if self.assumed {
            record.warn(Warning::RulesAssumed(record.rules()));
        }
        let names = self.heading.names.clone();
        let are_swapped = white_began && self.heading.names_are_by_colour;
        record.set_names(if are_swapped { names.swapped() } else { names });
        record.details_mut().date.clone_from(&self.heading.date);
        record.details_mut().white_began = white_began;
        if let Some(ending) = ending {
            record.end(ending);
        }
        header_fields.describe(&mut record);
        Ok(record)
    }
}
